"""Turns a value into text that is the same in every process, and differs if the value does."""

import contextvars
import copyreg
import enum
import functools
import hashlib
import io
import os
import struct
import sys
import threading
import types
from collections.abc import Callable, Iterable
from typing import Any

from tirx_mlir import _core
from tirx_mlir._warm_start import bytecode, languages, origins, rewrites

_SPELLED_BY_REPR = {type(None), bool, str, type(...), type(NotImplemented), range}
_LOCKS = type(threading.Lock()), type(threading.RLock())
_SLOTS = types.GetSetDescriptorType, types.MemberDescriptorType
#: A smaller dict is described faster than it is looked for.
_LARGE = 64
_MEMOISED = type(functools.cache(id))
#: Python adds these to a class as it is used, or they repeat what else the class has.
_CLASS_BOOKKEEPING = {"__annotations_cache__", "__slotnames__", "_abc_impl", "_value2member_map_"}
_CLASS_BOOKKEEPING |= {"__dict__", "__doc__", "__weakref__"}


class Unkeyable(Exception):
    """The argument is the name of a type whose state cannot be read."""


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def _cells(function: types.FunctionType) -> list[types.CellType]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    # That one lets annotations see the members of their class, which is described anyway.
    return [cell for name, cell in cells if name != "__classdict__"]


def _is_made_to_order(kind: type) -> bool:
    """Whether a library made this class for its caller, as `make_dataclass` does."""
    if kind.__module__ in ("abc", "builtins", "types") and "__module__" in vars(kind):
        return not origins.is_library_global(kind.__module__, kind.__name__, kind)
    return "<locals>" in kind.__qualname__


def _is_inert(value: object) -> bool:
    """Whether `value` has no state that a kernel could depend on."""
    if isinstance(value, io.IOBase):
        return value.closed or value in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__)
    return isinstance(value, _LOCKS)


class Describer:
    """Describes values, and collects the code that it meets in them.

    A function is described without the globals that it reads, and a module only by its name.
    Following those is up to the caller, who finds them in `functions` and `modules`.
    """

    def __init__(self) -> None:
        self.functions: list[types.FunctionType] = []
        self.modules: list[types.ModuleType] = []
        #: The macros of TVMScript that see the globals of whoever uses them.
        self.unhygienic: list[types.FunctionType] = []
        #: Each empties the cache of a memoised function.
        self.cache_clearers: list[Callable[[], None]] = []
        #: The modules that define the classes and the native functions that were met.
        self.homes: set[str] = set()
        # The values are kept so that their ids are not used again.
        self._known: dict[int, tuple[object, str]] = {}
        self._enclosing: dict[int, int] = {}
        self._sentinels = 0

    def describe(self, value: Any) -> str:
        kind = type(value)
        if kind in _SPELLED_BY_REPR:
            return repr(value)
        if kind is int:
            return hex(value)
        if kind is float:
            return "float:" + struct.pack("d", value).hex()
        if kind is bytes or kind is bytearray:
            return f"{kind.__name__}:{hashlib.sha256(value).hexdigest()}"
        identity = id(value)
        if known := self._known.get(identity):
            return known[1]
        if identity in self._enclosing:
            return f"cycle:{len(self._enclosing) - self._enclosing[identity]}"
        self._enclosing[identity] = len(self._enclosing)
        try:
            text = digest(self._spell(value))
        finally:
            del self._enclosing[identity]
        self._known[identity] = value, text
        return text

    def _join(self, label: str, parts: Iterable[object]) -> str:
        return f"{label}({','.join(map(self.describe, parts))})"

    def _spell(self, value: Any) -> str:
        kind = type(value)
        if kind is tuple or kind is list:
            return self._join(kind.__name__, value)
        if kind is dict and all(map(languages.is_source_position, value.values())):
            return "dict()"
        if kind is dict and len(value) > _LARGE and (name := languages.public_name(value)):
            return name
        if kind is dict or kind is types.MappingProxyType:
            return self._join(kind.__name__, [*value, *value.values()])
        if kind is set or kind is frozenset:
            return f"{kind.__name__}({','.join(sorted(map(self.describe, value)))})"
        if kind is types.FunctionType:
            return self._spell_function(value)
        if kind is types.CellType:
            try:
                contents = [value.cell_contents]
            except ValueError:
                contents = []
            return self._join("cell", contents)
        if kind is types.CodeType:
            return " ".join(map(bytecode.digest, rewrites.originals_of(value)))
        if issubclass(kind, type):
            return self._spell_class(value)
        if issubclass(kind, types.ModuleType):
            self.modules.append(value)
            return f"module {value.__name__}"
        if value is os.environ or value is os.environb:
            # What is read from it is watched, and meanwhile it has another class.
            return "environment"
        return self._join("object", [kind, *self._state(value)])

    def _spell_function(self, function: types.FunctionType) -> str:
        code, home = function.__code__, origins.name_of(function.__globals__)
        defaults = function.__defaults__, function.__kwdefaults__
        if not origins.is_library(home):
            self.functions.append(function)
            # From Python 3.14, reading the annotations would evaluate them.
            annotations = getattr(function, "__annotate__", None) or function.__annotations__
            parts = function.__name__, code, *defaults, annotations, vars(function)
            return self._join("function", [*parts, *_cells(function)])
        self.homes.add(home)
        label = f"function {home} {function.__name__} {code.co_qualname} {code.co_firstlineno}"
        if code.co_qualname.startswith("singledispatch."):
            return self._join(label, [vars(function).get("registry")])
        if origins.is_library_global(home, function.__name__, function):
            return label
        # A library's decorator may hold the author's function and settings.
        return self._join(label, [*defaults, vars(function), *_cells(function)])

    def _spell_class(self, kind: type) -> str:
        home = str(kind.__module__)
        self.homes.add(home)
        label = f"class {home} {kind.__qualname__}"
        if origins.is_library(home) and not _is_made_to_order(kind):
            return label
        members = {
            name: member for name, member in vars(kind).items() if name not in _CLASS_BOOKKEEPING
        }
        return self._join(label, [type(kind), kind.__bases__, members])

    def _state(self, value: Any) -> list[object]:
        """All that tells `value` from others of its type."""
        if isinstance(value, enum.Enum):
            public = {name: part for name, part in vars(value).items() if name[0] != "_"}
            return [value._name_, value._value_, public]
        if isinstance(value, types.MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, _MEMOISED):
            if not origins.is_library_global(
                value.__module__, vars(value).get("__name__", ""), value
            ):
                self.cache_clearers.append(value.cache_clear)
            return [vars(value)]
        if isinstance(value, property):
            return [value.fget, value.fset, value.fdel]
        if isinstance(value, _SLOTS):
            return [value.__name__]
        if isinstance(value, threading.local):
            # Code that has used a variable of the thread and reset it commonly leaves None.
            return [{name: part for name, part in vars(value).items() if part is not None}]
        if isinstance(value, contextvars.ContextVar):
            try:
                return [value.name, value.get()]
            except LookupError:
                return [value.name]
        if isinstance(value, _core.Module):
            return [value.bytecode()]
        if _is_inert(value):
            return []
        home = str(type(value).__module__)
        if origins.is_library(home) and not origins.is_standard(home):
            members = getattr(value, "__dict__", {})
            if script := languages.as_script(members):
                self.cache_clearers.append(script.clear_cache)
                self.unhygienic += script.unhygienic
                return script.state
            if members and (name := languages.public_name(value)):
                return [name]
        return self._reduce(value)

    def _reduce(self, value: Any) -> list[object]:
        """Asks the value for its state as `copy` and `pickle` do."""
        kind: Any = type(value)
        name = f"{kind.__module__}.{kind.__qualname__}"
        # Only NumPy's arrays give their elements and nothing else.
        if hasattr(kind, "__dlpack__") and not hasattr(kind, "__array_interface__"):
            raise Unkeyable(name)
        reducer: Callable[[Any], Any] | None = copyreg.dispatch_table.get(kind)
        try:
            reduced = reducer(value) if reducer else kind.__reduce_ex__(value, 4)
        except Exception as error:
            raise Unkeyable(name) from error
        # The author's class may leave out of its copies what they can do without.
        attributes = None if origins.is_library(kind.__module__) else object.__getstate__(value)
        if isinstance(reduced, str):
            self.homes.add(home := str(getattr(value, "__module__", None) or kind.__module__))
            return [home, reduced, attributes, getattr(value, "__wrapped__", None)]
        maker, arguments, *optional = reduced
        state, items, pairs = [*optional, None, None, None][:3]
        parts = [maker, arguments, state, list(items or ()), list(pairs or ()), attributes]
        if state is None and len(arguments) == 1 and arguments[0] is kind:
            # Objects without state, such as `object()`, differ only in which one they are.
            self._sentinels += 1
            parts.append(self._sentinels)
        return parts
