"""The part of Python's state that a branch or a loop could change.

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
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from tirx_mlir._warm_start import bytecode
from tirx_mlir.builder._flow.authors import is_authors
from tirx_mlir.builder._flow.site import Statement, contents_of
from tirx_mlir.builder._memory import Pointer, Region, Tensor, TensorMap
from tirx_mlir.builder._values import Value

if TYPE_CHECKING:
    from tirx_mlir.builder._flow.bare import BareFrame

#: What a holder has, by name, index or key.
Contents = dict[Any, Any]

#: What exists only when the kernel runs.
KERNEL_OBJECTS = Value, Pointer, Region, Tensor, TensorMap
_ATOMS = frozenset({bool, bytes, float, int, str, type(None)})
_MAX_ARRAY_BYTES = 1 << 20


class Holder:
    """Something whose contents can be replaced."""

    #: The variable from which it was reached.
    root = ""

    def __init__(self, target: Any, path: str, identity: object = None) -> None:
        self.target, self.path, self._identity = target, path, identity or id(target)

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Holder) and self._identity == other._identity

    def read(self) -> Contents:
        return dict(self.target)

    def write(self, contents: Contents) -> None:
        self.target.clear()
        self.target.update(contents)

    def describe(self, key: Any) -> str:
        return f"{self.path}[{key!r}]"


class Variable(Holder):
    """A local or a global. Its only key is its name, and an unbound one has none."""

    #: Whether code that may run here assigns to it.
    is_assigned = False

    def describe(self, key: Any) -> str:
        return self.path


class Local(Variable):
    def read(self) -> Contents:
        return {self.path: value for value in contents_of(self.target)}

    def write(self, contents: Contents) -> None:
        for value in contents.values():
            self.target.cell_contents = value
        if not contents and contents_of(self.target):
            del self.target.cell_contents


class Global(Variable):
    def __init__(self, namespace: dict[str, Any], name: str) -> None:
        super().__init__(namespace, name, (id(namespace), name))

    def read(self) -> Contents:
        return {self.path: self.target[self.path]} if self.path in self.target else {}

    def write(self, contents: Contents) -> None:
        self.target.pop(self.path, None)
        self.target.update(contents)


class Items(Holder):
    """Of a list or a deque."""

    def read(self) -> Contents:
        return dict(enumerate(self.target))

    def write(self, contents: Contents) -> None:
        self.target.clear()
        self.target.extend(contents.values())


@functools.lru_cache(maxsize=256)
def _slots(kind: type) -> dict[str, Any]:
    members = (item for base in kind.__mro__ for item in vars(base).items())
    return {name: each for name, each in members if isinstance(each, types.MemberDescriptorType)}


class Attributes(Holder):
    """Of an instance. Its own `__setattr__` is passed over."""

    def __init__(self, target: Any, path: str) -> None:
        super().__init__(target, path, ("attributes", id(target)))
        self._slots = {} if isinstance(target, types.SimpleNamespace) else _slots(type(target))

    def _dictionary(self) -> Contents:
        has_one = type(self.target).__dictoffset__ != 0
        return vars(self.target) if has_one else {}

    def read(self) -> Contents:
        found = dict(self._dictionary())
        for name, slot in self._slots.items():
            try:
                found[name] = slot.__get__(self.target)
            except AttributeError:
                continue
        return found

    def write(self, contents: Contents) -> None:
        for name in (self.read().keys() - contents.keys()) & self._slots.keys():
            self._slots[name].__delete__(self.target)
        (dictionary := self._dictionary()).clear()
        for name, value in contents.items():
            if name in self._slots:
                self._slots[name].__set__(self.target, value)
            else:
                dictionary[name] = value

    def describe(self, key: Any) -> str:
        return f"{self.path}.{key}"


class ClassAttributes(Holder):
    def read(self) -> Contents:
        members = vars(self.target).items()
        return {k: v for k, v in members if k[:2] != "__" or isinstance(v, types.FunctionType)}

    def write(self, contents: Contents) -> None:
        now = self.read()
        for name in now.keys() - contents.keys():
            delattr(self.target, name)
        for name, value in contents.items():
            if name not in now or now[name] is not value:
                setattr(self.target, name, value)

    def describe(self, key: Any) -> str:
        return f"{self.target.__name__}.{key}"


class Opaque(Holder):
    """Something, such as an iterator, of which a change can be seen but not undone."""

    def __init__(self, target: Any, path: str, summarise: Callable[[Any], object]) -> None:
        super().__init__(target, path)
        self._summarise, self._last = summarise, summarise(target)

    def read(self) -> Contents:
        if (now := self._summarise(self.target)) != self._last:
            self._last = now
        return {"": self._last}

    def write(self, contents: Contents) -> None:
        pass

    def describe(self, key: Any) -> str:
        return self.path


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
    if hasattr(type(value), "__length_hint__"):
        return operator.length_hint
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.ndarray) and value.nbytes <= _MAX_ARRAY_BYTES:
        return lambda array: array.tobytes()
    return None


class _Mentions(NamedTuple):
    names: frozenset[str]
    assigned: frozenset[str]


@functools.lru_cache(maxsize=1024)
def _mentions(code: types.CodeType) -> _Mentions:
    """The globals and attributes that it names, and the variables of others that it assigns."""
    codes = bytecode.nested(code)
    stores = {
        dis.opmap[f"{verb}_{kind}"] for verb in ("STORE", "DELETE") for kind in ("DEREF", "GLOBAL")
    }
    assigning = [each for each in codes if not stores.isdisjoint(each.co_code[::2])]
    steps = (step for each in assigning for step in dis.get_instructions(each))
    return _Mentions(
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

    def add_variable(self, variable: Variable, *, is_assigned: bool, root: str = "") -> None:
        known = self._add_holder(variable, root or variable.path)
        assert isinstance(known, Variable)
        known.is_assigned |= is_assigned

    def add_globals(self, namespace: dict[str, Any], mentions: _Mentions, root: str = "") -> None:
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
        self.add_globals(statement.variables.globals, _Mentions(names, assigned))

    def _follow_function(self, function: types.FunctionType, root: str) -> None:
        if not is_authors(function.__globals__.get("__name__")):
            return self.add_value(vars(function).get("__wrapped__"), root=root)
        code = function.__code__
        mentions = _mentions(code)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self.add_variable(Local(cell, name), is_assigned=name in mentions.assigned, root=root)
        # What it assigns may be variables of its own.
        assigned = mentions.assigned & mentions.names - {*code.co_freevars, *code.co_cellvars}
        self.add_globals(function.__globals__, _Mentions(mentions.names, assigned), root)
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


#: What each holder had at one moment.
State = dict[Holder, Contents]


def is_unchanged(old: Contents, new: Contents) -> bool:
    return (
        len(old) == len(new)
        and all(map(operator.is_, old.values(), new.values()))
        and (old.keys() == new.keys())
    )


def read_all(holders: Iterable[Holder]) -> State:
    return {holder: holder.read() for holder in holders}


def write_all(state: State) -> None:
    for holder, contents in state.items():
        if not is_unchanged(holder.read(), contents):
            holder.write(contents)


@dataclass
class Surroundings:
    """The statement that a branch or a loop belongs to.

    There are several if it is in a generator, and a `for` or a `with` takes what that yields.
    """

    statements: list[Statement]
    #: Those that could not be rewritten, as they have no source.
    bare: list["BareFrame"] = field(default_factory=list)

    def find_holders(self, *also: Any) -> list[Holder]:
        search = Search()
        for statement in self.statements:
            search.add_statement(statement)
        for frame in self.bare:
            for name, value in frame.locals.items():
                search.add_value(value, name, name)
        for value in also:
            search.add_value(value, "the result")
        return list(search.finish())

    def is_live(self, holder: Holder, *, after: bool = True, each_trip: bool = False) -> bool:
        """Whether a variable may be read after the statement, or in a later trip of it."""
        for statement in self.statements:
            name, site, variables = holder.path, statement.site, statement.variables
            if variables.cells.get(name) is holder.target and name not in variables.outer:
                # A generator's own loop or branch may end while its consumer goes on.
                goes_on = each_trip or statement is not self.statements[-1]
                is_read_later = (after or not each_trip) and name in site.live_after
                return is_read_later or (goes_on and name in site.live_each_trip)
        return True

    def can_be_reached(self, holder: Holder, *also: Any, each_trip: bool = False) -> bool:
        """Whether any code that is still to run could see what `holder` has."""
        if isinstance(holder, Variable):
            return self.is_live(holder, each_trip=each_trip)
        if self.bare:
            return True
        search = Search()
        for statement in self.statements:
            variables, site = statement.variables, statement.site
            for name, cell in variables.cells.items():
                if self.is_live(variable := Local(cell, name), each_trip=each_trip):
                    search.add_variable(variable, is_assigned=False)
            names = (site.names - variables.cells.keys()) | site.attributes
            search.add_globals(variables.globals, _Mentions(names, frozenset()))
            also += tuple(variables.given)
        for value in also:
            search.add_value(value)
        return holder in search.finish()

    def line_of(self, holder: Holder) -> tuple[str, int]:
        """The file and the line that most likely changed it."""
        for statement in reversed(self.statements):
            site = statement.site
            line = site.binds.get(holder.path) if isinstance(holder, Variable) else None
            if line := line or site.alters.get(holder.root):
                return statement.variables.file, line
        if not self.statements:
            return self.bare[0].file, self.bare[0].line
        return self.statements[-1].variables.file, self.statements[-1].site.line
