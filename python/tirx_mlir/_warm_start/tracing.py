"""Tells which code runs on this thread.

It uses Python's hook for profilers. That for tracers belongs to debuggers, and to kernel languages
that follow the author's lines.
"""

import gc
import importlib.util
import sys
import threading
from collections.abc import Callable
from types import CodeType, FrameType, FunctionType, MethodType
from typing import Protocol, TypeVar

from tirx_mlir._warm_start import origins, rewrites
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
    """As opposed to a function, or to what `exec` and `eval` run."""
    if frame.f_code.co_name != "<module>" or frame.f_back is None:
        return False
    return frame.f_back.f_code.co_name == "_call_with_frames_removed"


class Tracer:
    def __init__(self, listener: Listener) -> None:
        #: The bodies of the modules that are being imported, outermost first.
        self.imports: list[FrameType] = []
        #: The import of a library, and the finalisers of old garbage, are no part of the build.
        self.pauses = 0
        #: Why some code may have run unseen.
        self.gap: str | None = None
        self._listener = listener
        # Hashing code is slow. It is kept so that its id is not used again.
        self._seen: dict[int, CodeType] = {}

    def run(self, function: Callable[[], T]) -> T:
        previous = sys.getprofile()
        # One that is written in C could be neither called from here nor put back.
        if not isinstance(previous, FunctionType | MethodType | None):
            self.gap = "a profiler is running"
            return function()
        seen, imports, thread = self._seen, self.imports, threading.get_ident()

        def hook(frame: FrameType, event: str, _argument: object) -> None:
            if event == "call":
                if id(frame.f_code) not in seen and not self.pauses:
                    self._notice(frame)
            elif imports and frame is imports[-1] and event == "return":
                self._end_import(frame)

        def both(frame: FrameType, event: str, argument: object) -> None:
            if previous:
                previous(frame, event, argument)
            hook(frame, event, argument)

        def collecting(phase: str, _details: object) -> None:
            if threading.get_ident() == thread:
                self.pauses += 1 if phase == "start" else -1

        gc.callbacks.append(collecting)
        sys.setprofile(installed := both if previous else hook)
        try:
            return function()
        finally:
            last = sys.getprofile()
            if last is not installed:
                self.gap = "a profiler took over while it ran"
            if last is installed or last is None:
                sys.setprofile(previous)
            gc.callbacks.remove(collecting)

    def has_run(self, code: CodeType) -> bool:
        return id(code) in self._seen

    def _notice(self, frame: FrameType) -> None:
        code, namespace = frame.f_code, frame.f_globals
        if code is _IMPORT_MODULE:
            name, package = frame.f_locals["name"], frame.f_locals["package"]
            if isinstance(name, str) and (package or not name.startswith(".")):
                self._listener.module_is_asked_for(importlib.util.resolve_name(name, package))
            return
        self._seen[id(code)] = code
        if _is_module_body(frame):
            self.imports.append(frame)
            self.pauses += origins.is_library(origins.name_of(namespace))
        else:
            for original in rewrites.originals_of(code):
                self._seen[id(original)] = original
                self._listener.code_starts(original, namespace)

    def _end_import(self, frame: FrameType) -> None:
        self.imports.pop()
        if self.pauses:
            self.pauses -= 1
        else:
            self._listener.module_ends(frame.f_code, frame.f_globals)
