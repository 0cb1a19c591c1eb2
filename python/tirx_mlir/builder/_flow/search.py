"""Finds the part of Python's state that a branch or a loop could change.

That is the variables which its text names, and all that they lead to: lists, dictionaries, the
author's objects, and the closures and globals of the author's functions.
"""

import collections
import dis
import enum
import functools
import inspect
import itertools
import operator
import random
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from tirx_mlir._warm_start import bytecode
from tirx_mlir.builder._flow.authors import is_authors
from tirx_mlir.builder._flow.site import Statement
from tirx_mlir.builder._flow.state import (
    KERNEL_OBJECTS,
    Attributes,
    ClassAttributes,
    Global,
    Holder,
    Items,
    Local,
    Opaque,
    Variable,
)

_ATOMS = frozenset({bool, bytes, float, int, str, type(None)})
_MAX_ARRAY_BYTES = 1 << 20


def _progress(generator: Any) -> object:
    frame = generator.gi_frame
    return frame and (frame.f_lasti, [*map(id, frame.f_locals.values())])


def _summariser(value: Any) -> Callable[[Any], object] | None:
    if isinstance(value, set):
        return lambda members: frozenset(map(id, members))
    if isinstance(value, bytearray):
        return bytes
    if isinstance(value, types.GeneratorType):
        return None if value.gi_running else _progress
    if isinstance(value, itertools.count):
        return repr
    if type(value) is random.Random:
        return random.Random.getstate
    if str(type(value).__module__).startswith("numpy.random") and hasattr(value, "bit_generator"):
        return lambda generator: repr(generator.bit_generator.state)
    if hasattr(type(value), "__length_hint__"):
        return operator.length_hint
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.ndarray) and value.nbytes <= _MAX_ARRAY_BYTES:
        return lambda array: array.tobytes()
    return None


class Mentions(NamedTuple):
    names: frozenset[str]
    assigned: frozenset[str]


@functools.lru_cache(maxsize=1024)
def _mentions(code: types.CodeType) -> Mentions:
    """The globals and attributes that it names, and the variables of others that it assigns."""
    codes = bytecode.nested(code)
    stores = {
        dis.opmap[f"{verb}_{kind}"] for verb in ("STORE", "DELETE") for kind in ("DEREF", "GLOBAL")
    }
    assigning = [each for each in codes if not stores.isdisjoint(each.co_code[::2])]
    steps = (step for each in assigning for step in dis.get_instructions(each))
    return Mentions(
        frozenset(name for each in codes for name in each.co_names),
        frozenset(step.argval for step in steps if step.opcode in stores),
    )


def _has_watched_attributes(kind: type) -> bool:
    # A pipeline may hold kernel values, as the author's own objects do.
    home = str(kind.__module__)
    is_open = (
        kind is types.SimpleNamespace or home == "tirx_mlir.builder._pipeline" or is_authors(home)
    )
    return is_open and not issubclass(kind, enum.Enum | BaseException)


class Search:
    """Finds the holders that can be reached from some roots."""

    def __init__(self) -> None:
        self.holders: dict[Holder, Holder] = {}
        self._seen: dict[int, object] = {}
        self._waiting: collections.deque[tuple[Any, str, str]] = collections.deque()

    def add_value(self, value: Any, path: str = "", root: str = "") -> None:
        is_leaf = type(value) in _ATOMS or issubclass(type(value), KERNEL_OBJECTS)
        if not is_leaf and id(value) not in self._seen:
            self._seen[id(value)] = value
            self._waiting.append((value, path, root))

    def _add_holder(self, holder: Holder, root: str) -> Holder:
        if holder not in self.holders:
            self.holders[holder], holder.root = holder, root
            for key, value in holder.read().items() if not isinstance(holder, Opaque) else ():
                if type(value) not in _ATOMS and not issubclass(type(value), KERNEL_OBJECTS):
                    self.add_value(value, holder.describe(key), root)
        return self.holders[holder]

    def add_variable(self, variable: Variable, *, is_assigned: bool, root: str = "") -> Variable:
        known = self._add_holder(variable, root or variable.path)
        assert isinstance(known, Variable)
        known.is_assigned |= is_assigned
        return known

    def add_globals(self, namespace: dict[str, Any], mentions: Mentions, root: str = "") -> None:
        """Also follows `module.name`, for the author's modules."""
        namespaces = [namespace]
        for each in namespaces:
            for name in sorted((mentions.names & each.keys()) | mentions.assigned):
                value = each.get(name)
                if not issubclass(type(value), types.ModuleType):
                    is_assigned = each is namespace and name in mentions.assigned
                    self.add_variable(Global(each, name), is_assigned=is_assigned, root=root)
                elif is_authors(vars(value).get("__name__")):
                    namespaces += [vars(value)] * all(vars(value) is not n for n in namespaces)

    def add_statement(self, statement: Statement) -> None:
        site, cells = statement.site, statement.variables.cells
        for name in sorted(site.names & cells.keys()):
            self.add_variable(Local(cells[name], name), is_assigned=name in site.binds)
        names = (site.names - cells.keys()) | site.attributes
        assigned = frozenset(site.binds.keys() - cells.keys())
        self.add_globals(statement.variables.globals, Mentions(names, assigned))

    def _follow_function(self, function: types.FunctionType, root: str) -> None:
        if not is_authors(function.__globals__.get("__name__")):
            return self.add_value(vars(function).get("__wrapped__"), root=root)
        code = function.__code__
        mentions = _mentions(code)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            is_assigned = name in mentions.assigned
            variable = self.add_variable(Local(cell, name), is_assigned=is_assigned, root=root)
            variable.is_captured = True
        # What it assigns may be variables of its own.
        assigned = mentions.assigned & mentions.names - {*code.co_freevars, *code.co_cellvars}
        self.add_globals(function.__globals__, Mentions(mentions.names, assigned), root)
        for default in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            self.add_value(default, f"a default of {function.__name__}", root)
        for name, value in vars(function).items():
            self.add_value(value, f"{function.__name__}.{name}", root)

    def _parts(self, value: Any) -> Iterator[Any]:
        """Of what cannot change itself."""
        if isinstance(value, types.MethodType | staticmethod | classmethod):
            yield from (value.__func__, getattr(value, "__self__", None))
        elif isinstance(value, types.BuiltinMethodType):
            yield value.__self__
        elif isinstance(value, functools.partial):
            yield from (value.func, *value.args, *value.keywords.values())
        elif isinstance(value, property):
            yield from (value.fget, value.fset)
        elif isinstance(value, types.GeneratorType):
            yield from inspect.getgeneratorlocals(value).values() if not value.gi_running else ()
        elif isinstance(value, type):
            yield from value.__bases__

    def _follow(self, value: Any, path: str, root: str) -> None:
        kind = type(value)
        if kind is types.FunctionType:
            return self._follow_function(value, root)
        if kind is types.ModuleType or (
            issubclass(kind, type) and not is_authors(value.__module__)
        ):
            return None
        if issubclass(kind, type) and not issubclass(value, enum.Enum):
            self._add_holder(ClassAttributes(value, path), root)
        elif issubclass(kind, tuple):
            for index, item in enumerate(value):
                self.add_value(item, f"{path}[{index}]", root)
        elif issubclass(kind, list | collections.deque):
            self._add_holder(Items(value, path), root)
        elif issubclass(kind, dict):
            self._add_holder(Holder(value, path), root)
        elif summarise := _summariser(value):
            self._add_holder(Opaque(value, path, summarise), root)
        if not issubclass(kind, type) and _has_watched_attributes(kind):
            self._add_holder(Attributes(value, path), root)
            self.add_value(kind, kind.__name__, root)
        for part in self._parts(value):
            self.add_value(part, path, root)
        return None

    def finish(self) -> Iterable[Holder]:
        while self._waiting:
            self._follow(*self._waiting.popleft())
        return self.holders.keys()
