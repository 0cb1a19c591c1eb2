"""Watches `os.environ` and `open` while a kernel is built, and puts both back afterwards."""

import builtins
import contextlib
import io
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tirx_mlir._warm_start.tracing import Tracer

#: The variables through which an author gives options to TVM's compile.
_SETTING_PREFIX = "TVM_CUDA_"

#: Variables by name. None stands for one that is not set.
Variables = dict[str, str | None]


def _import_depth() -> int:
    stack = traceback.walk_stack(sys._getframe())
    return sum(frame.f_code.co_name == "_load_unlocked" for frame, _ in stack)


@dataclass(eq=False)
class Watch:
    """What one build has taken from its surroundings, and what it has changed in them."""

    #: Says what is being imported. Without one, nothing is going to be stored.
    tracer: Tracer | None = None
    #: The `TVM_CUDA_*` variables that it set, which only its own thread sees.
    settings: Variables = field(default_factory=dict)
    variables: Variables = field(default_factory=dict)
    #: The names of all variables, if it went through them.
    listing: list[str] | None = None
    read_files: set[str] = field(default_factory=set)
    written_files: set[str] = field(default_factory=set)
    written_variables: set[str] = field(default_factory=set)
    #: Why the above may be incomplete.
    gap: str | None = None
    #: How many imports were under way when it began.
    import_depth: int = field(default_factory=_import_depth)


class _Own(threading.local):
    def __init__(self) -> None:
        #: The builds of this thread, outermost first.
        self.watches: list[Watch] = []


_own = _Own()
_lock = threading.Lock()
_active: list[Watch] = []
_restorations = contextlib.ExitStack()


def is_recording() -> bool:
    """Whether this thread is inside a build that is going to be stored."""
    return any(watch.tracer for watch in _own.watches)


def _concerned() -> list[Watch]:
    """A thread that builds nothing itself may be working for any build."""
    if not _own.watches:
        return list(_active)
    return [w for w in _own.watches if w.tracer and not w.tracer.pauses]


def _settings() -> Variables:
    return {name: value for watch in _own.watches for name, value in watch.settings.items()}


def _divert(name: str, value: str | None) -> bool:
    """Notes a write, and says whether to keep it from the process."""
    if not name.startswith(_SETTING_PREFIX):
        for watch in _own.watches:
            watch.written_variables.add(name)
        return False
    if not _own.watches:
        for watch in list(_active):
            watch.gap = f"another thread changed {name} while it ran"
        return False
    _own.watches[-1].settings[name] = value
    # A module is imported only once, so what it sets has to stay for its other kernels.
    return _import_depth() == _own.watches[-1].import_depth


class _WatchedEnviron(os._Environ):  # type: ignore[type-arg]
    """All other methods of the mapping go through these."""

    def __getitem__(self, key: Any) -> Any:
        encoded, name = self.encodekey(key), os.fsdecode(key)
        if name in (settings := _settings()):
            if (setting := settings[name]) is None:
                raise KeyError(key)
            return self.decodevalue(os.fsencode(setting))
        found = vars(self)["_data"].get(encoded)
        for watch in _concerned():
            if name not in watch.written_variables:
                watch.variables.setdefault(name, None if found is None else os.fsdecode(found))
        return super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        if not _divert(os.fsdecode(self.encodekey(key)), os.fsdecode(self.encodevalue(value))):
            super().__setitem__(key, value)

    def __delitem__(self, key: Any) -> None:
        self[key]  # raises KeyError
        if not _divert(os.fsdecode(key), None):
            super().__delitem__(key)

    def __iter__(self) -> Iterator[Any]:
        names = [os.fsdecode(key) for key in super().__iter__()]
        for watch in _concerned():
            watch.listing = watch.listing or sorted(names)
        visible = dict.fromkeys(names, "") | _settings()
        return (self.decodekey(os.fsencode(n)) for n, value in visible.items() if value is not None)


def _watched(original: Callable[..., Any]) -> Callable[..., Any]:
    def watched_open(file: Any, mode: Any = "r", *arguments: Any, **keywords: Any) -> Any:
        if isinstance(file, str | bytes | os.PathLike) and isinstance(mode, str):
            path = os.fsdecode(file)
            for watch in _concerned():
                if "r" not in mode and "a" not in mode:
                    watch.written_files.add(path)
                elif "r" in mode and path not in watch.written_files:
                    watch.read_files.add(path)
        return original(file, mode, *arguments, **keywords)

    return watched_open


def _interpose() -> None:
    # Changing the class also reaches code that holds the mapping itself.
    replacements: list[tuple[object, str, object]] = [
        (mapping, "__class__", _WatchedEnviron)
        for mapping in (os.environ, os.environb)
        if type(mapping) is os._Environ
    ]
    replacements += [(owner, "open", _watched(owner.open)) for owner in (builtins, io)]
    for owner, name, replacement in replacements:
        _restorations.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, replacement)


@contextlib.contextmanager
def watching(watch: Watch) -> Iterator[Watch]:
    with _lock:
        if not _active:
            _interpose()
        _active.append(watch)
    _own.watches.append(watch)
    if not isinstance(os.environ, _WatchedEnviron):
        watch.gap = "os.environ has been replaced"
    try:
        yield watch
    finally:
        _own.watches.pop()
        with _lock:
            _active.remove(watch)
            if not _active:
                _restorations.close()
