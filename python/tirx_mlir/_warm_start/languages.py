"""The objects of kernel languages that hold far more than a kernel depends on."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from tirx_mlir._warm_start import bytecode, origins

#: The modules that export what a kernel is written with.
_VOCABULARIES = (
    "tirx_mlir.builder",
    "tvm.tirx.script",
    "tvm.backend.cuda.ptx",
    "tvm_tirx.tirx.script",
)
_CAPTURES = {"closure_vars", "_closure_vars"}
#: These change as a script is used, or hold the text of its whole file.
_SCRIPT_BOOKKEEPING = {"_cache", "call_count", "source"}


class Script(NamedTuple):
    """What TVMScript's `inline`, `macro` or `jit` has made of a function."""

    state: list[object]
    clear_cache: Callable[[], None]
    #: The function, if its names are looked up where it is used.
    unhygienic: list[FunctionType]


def as_script(members: dict[str, Any]) -> Script | None:
    """Such an object holds a copy of all globals that its function had when it was defined."""
    captures = [members[name] for name in _CAPTURES & members.keys()]
    if not captures or (function := members.get("func")) is None:
        return None
    codes = bytecode.nested(function.__code__)
    names = {name for code in codes for name in code.co_names + code.co_freevars}
    current = function.__globals__
    # The others are followed from the function.
    rebound = {
        name: value
        for name, value in captures[0].items()
        if name in names and (name not in current or current[name] is not value)
    }
    text = getattr(members.get("source"), "source", None)
    rest = {name: members[name] for name in members if name not in _CAPTURES | _SCRIPT_BOOKKEEPING}
    unhygienic = [] if members.get("hygienic", True) else [function]
    return Script([rebound, text, rest], members.get("_cache", {}).clear, unhygienic)


def public_name(value: object) -> str | None:
    """A language's files stand for what it exports, such as TVM's large table of instructions."""
    for module in _VOCABULARIES:
        for name, member in list((origins.loaded(module) or {}).items()):
            if member is value:
                return f"{module}.{name}"
    return None


def is_source_position(value: object) -> bool:
    """Languages on top of TVM fill tables of these as they go, whatever the kernel."""
    kind = type(value)
    return kind.__name__ in ("SourceName", "Span") and kind.__module__.startswith("tvm")
