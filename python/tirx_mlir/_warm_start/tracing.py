"""Tells which code runs on this thread, without displacing a debugger or a profiler."""

import importlib.util
import inspect
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, Protocol, TypeVar

from tirx_mlir._warm_start import origins
from tirx_mlir._warm_start.origins import Namespace

T = TypeVar("T")

_IMPORT_MODULE = importlib.import_module.__code__


class Listener(Protocol):
    def code_starts(self, code: CodeType, namespace: Namespace) -> None:
        """Is called once for each function, before it first runs."""

    def module_ends(self, code: CodeType, namespace: Namespace) -> None:
        """The body of a module that is not a library's has run."""

    def module_is_asked_for(self, name: str) -> None:
        """By a call of `importlib.import_module`."""


def _is_module_body(frame: FrameType) -> bool:
    if frame.f_code.co_flags & inspect.CO_OPTIMIZED or frame.f_code.co_name != "<module>":
        return False
    return frame.f_back is not None and frame.f_back.f_code.co_name == "_call_with_frames_removed"


class Tracer:
    def __init__(self, listener: Listener) -> None:
        #: The bodies of the modules that are being imported, outermost first.
        self.imports: list[FrameType] = []
        #: What a library does while it is imported says nothing about the kernel.
        self.is_importing_library = False
        #: Why some code may have run unseen.
        self.gap: str | None = None
        self._listener = listener
        # Hashing code is slow. It is kept so that its id is not used again.
        self._seen: dict[int, CodeType] = {}

    def run(self, function: Callable[[], T]) -> T:
        # Python has one slot for a tracer and one for a profiler. Either can report calls.
        if sys.gettrace() is None:
            get, install = sys.gettrace, sys.settrace
        elif sys.getprofile() is None:
            get, install = sys.getprofile, sys.setprofile
        else:
            self.gap = "both a tracer and a profiler are running"
            return function()
        seen, notice = self._seen, self._notice

        def hook(frame: FrameType, event: str, _argument: object) -> Any:
            if event == "call":
                if id(frame.f_code) not in seen and not self.is_importing_library and notice(frame):
                    return hook
            elif event == "return" and self.imports and frame is self.imports[-1]:
                self._end_import(frame)
            return None

        install(hook)
        try:
            return function()
        finally:
            if get() is hook:
                install(None)
            else:
                self.gap = "a debugger or a profiler took over while it ran"

    def _notice(self, frame: FrameType) -> bool:
        """Says whether the end of the frame is of interest too."""
        code, namespace = frame.f_code, frame.f_globals
        if code is _IMPORT_MODULE:
            name, package = frame.f_locals["name"], frame.f_locals["package"]
            if isinstance(name, str) and (package or not name.startswith(".")):
                self._listener.module_is_asked_for(importlib.util.resolve_name(name, package))
            return False
        self._seen[id(code)] = code
        if not _is_module_body(frame):
            self._listener.code_starts(code, namespace)
            return False
        self.imports.append(frame)
        self.is_importing_library = origins.is_library(origins.name_of(namespace))
        return True

    def _end_import(self, frame: FrameType) -> None:
        self.imports.pop()
        if self.is_importing_library:
            self.is_importing_library = False
        else:
            self._listener.module_ends(frame.f_code, frame.f_globals)
