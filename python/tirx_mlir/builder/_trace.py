"""The module that is being built, and where in the author's code that is."""

import bisect
import contextlib
import dis
import functools
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, NoReturn

from tirx_mlir import _core

if TYPE_CHECKING:
    from tirx_mlir._core import Place

#: A call's dictionary.
Attrs = Mapping[str, Any] | None

_MAX_FRAMES = 32
_MAX_LOOKAHEAD = 128


@dataclass
class Scope:
    """A block that ops are being added to."""

    block: _core.Block
    #: The op that holds it.
    op: _core.Operation | None = None
    #: The labels that `break_` and `continue_` leave, in the body of a loop.
    labels: dict[str, _core.Value] = field(default_factory=dict)
    #: The `scf.if` that an `else_` would belong to.
    open_if: _core.Operation | None = None


@dataclass
class Trace:
    builder: _core.Builder = field(default_factory=_core.Builder)
    scopes: list[Scope] = field(default_factory=list)
    #: The symbol of each function that has been started.
    symbols: dict[object, str] = field(default_factory=dict)
    #: A subscript is loaded at once, but may only be a destination.
    loads: list[_core.Value] = field(default_factory=list)


active: ContextVar[Trace] = ContextVar("trace")


def current() -> Trace:
    if (trace := active.get(None)) is None:
        raise _core.Error("ops can only be made inside a function of tirx_mlir.builder")
    return trace


@functools.lru_cache(maxsize=256)
def _instructions(code: CodeType) -> tuple[list[int], list[dis.Instruction]]:
    found = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    return [each.offset for each in found], found


def _find_variable(following: Iterable[dis.Instruction]) -> str:
    """The variable that gets the value on top of the stack, as in `a, b = f(), g()`."""
    above = 0
    for step in following:
        if step.opname.startswith(("STORE_FAST", "STORE_DEREF")):
            # From Python 3.13, one instruction may store two variables.
            names = [step.argval] if isinstance(step.argval, str) else step.argval
            stored = names[: step.opname.count("STORE")]
            if above < len(stored):
                return str(stored[above])
            above += dis.stack_effect(step.opcode, step.arg)
        elif step.opname == "SWAP" and step.arg and above < step.arg:
            above = step.arg - 1 - above if above in (0, step.arg - 1) else above
        else:
            above += dis.stack_effect(step.opcode, step.arg)
            if above < 1 or step.opcode in dis.hasjrel:
                break
    return ""


def _describe(frame: FrameType, *, named: bool) -> tuple[str, tuple[str, int, int]]:
    """The variable that the running expression is going to be assigned to, and its place."""
    offsets, instructions = _instructions(frame.f_code)
    index = bisect.bisect_right(offsets, frame.f_lasti) - 1
    running = instructions[index]
    name = _find_variable(instructions[index + 1 : index + _MAX_LOOKAHEAD]) if named else ""
    column = running.positions.col_offset if running.positions else None
    return name, (frame.f_code.co_filename, frame.f_lineno, (column or 0) + 1)


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(("tirx_mlir.", "contextlib"))


def here(*, named: bool = False) -> "Place":
    """The author's innermost frames, up to where the builder called them."""
    frames: list[tuple[str, tuple[str, int, int]]] = []
    frame: FrameType | None = sys._getframe(1)
    while frame and len(frames) < _MAX_FRAMES and not (frames and _is_ours(frame)):
        if not _is_ours(frame):
            frames.append(_describe(frame, named=named and not frames))
        frame = frame.f_back
    return frames[0][0] if frames else "", [place for _, place in frames]


def fail(message: str) -> NoReturn:
    trace = active.get(None)
    (trace.builder if trace else _core.Builder()).fail(message, here())


def emit(
    name: str,
    operands: Sequence[_core.Value] = (),
    types: Sequence[str] = (),
    attributes: Mapping[str, Any] | None = None,
    *,
    regions: int = 0,
    named: bool = False,
    place: "Place | None" = None,
) -> _core.Operation:
    """Adds an op. An attribute that is True is a flag; None and False are left out."""
    trace = current()
    given = {
        key: None if value is True else value
        for key, value in (attributes or {}).items()
        if value is not None and value is not False
    }
    scope = trace.scopes[-1]
    scope.open_if = None
    place = place or here(named=named)
    return trace.builder.create(scope.block, name, operands, types, given, regions, place)


def dictionary(attrs: Attrs) -> dict[str, Any]:
    """The attribute that holds a call's dictionary."""
    return {"attrs": dict(attrs)} if attrs else {}


def segments(*groups: Sequence[object]) -> dict[str, bytes]:
    """The attribute that says how many operands each of an op's lists has."""
    sizes = ", ".join(str(len(group)) for group in groups)
    return {"operandSegmentSizes": f"array<i32: {sizes}>".encode()}


def integers(numbers: Sequence[int]) -> bytes:
    return f"array<i64{': ' * bool(numbers)}{', '.join(f'{n:d}' for n in numbers)}>".encode()


@contextlib.contextmanager
def inside(
    op: _core.Operation, region: int = 0, arguments: Sequence[tuple[str, "Place"]] = ()
) -> Iterator[Scope]:
    """Adds ops to a new block of `op`."""
    trace = current()
    scope = Scope(trace.builder.add_block(op, region, arguments), op)
    trace.scopes.append(scope)
    yield scope
    if (left := trace.scopes.pop()) is not scope and left.op:
        place = left.op.location
        trace.builder.fail(
            "Python left this loop while it was being built; use break_()",
            ("", [(place.file or "", place.line or 0, place.column or 0)]),
        )
