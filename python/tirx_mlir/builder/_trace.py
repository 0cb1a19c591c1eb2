"""The module that is being built, and where in the author's code that is."""

import bisect
import contextlib
import dis
import linecache
import sys
import warnings
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from tirx_mlir import _core
from tirx_mlir._warnings import CompileWarning
from tirx_mlir.builder._numpy import as_python

if TYPE_CHECKING:
    from tirx_mlir._core import Place
    from tirx_mlir.builder._flow.branches import Branch
    from tirx_mlir.builder._flow.expressions import Choice
    from tirx_mlir.builder._flow.jumps import Target
    from tirx_mlir.builder._flow.loops import Loop
    from tirx_mlir.builder._flow.phis import Meeting
    from tirx_mlir.builder._flow.state import Holder

T = TypeVar("T")

#: A call's dictionary.
Attrs = Mapping[str, Any] | None

#: The package that runs rewritten control flow.
FLOW = "tirx_mlir.builder._flow"
#: These stand between the author's frames where Python itself has nothing.
_GO_BETWEENS = FLOW, "tirx_mlir.builder._rewrite"

_MAX_FRAMES = 32
_MAX_LOOKAHEAD = 128


@dataclass(eq=False)
class Scope:
    """A block that ops are being added to."""

    block: _core.Block
    #: The op that holds it.
    op: _core.Operation | None = None
    #: Whether it is an arm of a branch or the body of a loop, and what that watches.
    is_conditional: bool = False
    holders: Sequence["Holder"] = ()
    loop: "Loop | None" = None
    #: Those whose `tirx.block` is open here, outermost first. `block` is that of the last.
    targets: list["Target"] = field(default_factory=list)
    #: Whether no thread gets this far, and whether that is because of a jump of Python's.
    is_dead: bool = False
    has_jumped: bool = False
    #: The branch that an `else_` would belong to.
    open_if: "Branch | None" = None


@dataclass
class Trace:
    builder: _core.Builder = field(default_factory=_core.Builder)
    scopes: list[Scope] = field(default_factory=list)
    #: The symbol of each function that has been started.
    symbols: dict[object, str] = field(default_factory=dict)
    #: A subscript is loaded at once, but may only be a destination.
    loads: list[_core.Value] = field(default_factory=list)
    #: Values as sums of others, as far as slices have needed them.
    sums: dict[_core.Value, dict[_core.Value | None, int]] = field(default_factory=dict)
    #: Where ops are said to come from, if not from the running frames.
    place: "Place | None" = None
    warnings: set[tuple[str, str, int]] = field(default_factory=set)

    #: The `if_` and the like that have been called, and that no `with` has entered yet.
    unentered: dict[object, "Place"] = field(default_factory=dict)
    #: The `and`, `or` and conditional expressions that are under way.
    choices: list["Choice"] = field(default_factory=list)
    #: How many times a `return` has ended a thread, and how many ways out there are of any kind.
    returns: int = 0
    exits: int = 0
    #: Why a variable has been unbound.
    unbound: dict[str, str] = field(default_factory=dict)
    #: Lists and records that must keep these contents.
    frozen: list[tuple["Holder", dict[Any, Any], "Place"]] = field(default_factory=list)

    #: The places with stand-ins, the stand-ins that are only other values, and those that must not
    #: be used.
    meetings: list["Meeting"] = field(default_factory=list)
    aliases: dict[_core.Value, _core.Value] = field(default_factory=dict)
    forbidden: dict[_core.Value, tuple[str, "Place"]] = field(default_factory=dict)
    #: What each head is unless its loop changes it, and the heads where that was relied on.
    probably: dict[_core.Value, _core.Value] = field(default_factory=dict)
    taken_as_fixed: set[_core.Value] = field(default_factory=set)
    #: By id, each head that its loop did not change, and the object that it replaced.
    originals: dict[int, tuple[object, object]] = field(default_factory=dict)
    #: The same for each value that only brings another out of a branch.
    passed_on: dict[int, tuple[object, object]] = field(default_factory=dict)


active: ContextVar[Trace] = ContextVar("trace")


def current() -> Trace:
    if (trace := active.get(None)) is None:
        raise _core.Error("ops can only be made inside a function of tirx_mlir.builder")
    return trace


def _for_each_code(compute: Callable[[CodeType], T]) -> Callable[[CodeType], T]:
    """Caches by identity, as hashing code takes as long as the code is."""
    known: dict[int, T] = {}

    def cached(code: CodeType) -> T:
        if id(code) not in known:
            known[id(code)] = compute(code)
            weakref.finalize(code, known.pop, id(code), None)
        return known[id(code)]

    return cached


@_for_each_code
def _positions(code: CodeType) -> list[tuple[int | None, ...]]:
    return list(code.co_positions())


@_for_each_code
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


def _instructions_from(code: CodeType, offset: int) -> list[dis.Instruction]:
    offsets, instructions = _instructions(code)
    index = bisect.bisect_right(offsets, offset) - 1
    return instructions[index : index + _MAX_LOOKAHEAD]


def running_instruction(frame: FrameType) -> dis.Instruction:
    return _instructions_from(frame.f_code, frame.f_lasti)[0]


def _position(code: CodeType, offset: int) -> tuple[str, int, int]:
    line, _, column, _ = _positions(code)[offset // 2]
    return code.co_filename, line or code.co_firstlineno, (column or 0) + 1


def _home(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_ours(frame: FrameType) -> bool:
    return _home(frame).startswith(("tirx_mlir.", "contextlib"))


def _authors_frames(frame: FrameType | None) -> list[FrameType]:
    """The innermost ones, up to where the builder called them."""
    frames: list[FrameType] = []
    while frame and len(frames) < _MAX_FRAMES:
        if not _is_ours(frame):
            frames.append(frame)
        elif frames and not _home(frame).startswith(_GO_BETWEENS):
            break
        frame = frame.f_back
    return frames


def here(*, named: bool = False) -> "Place":
    """Where the author's code is. `named` adds the variable that gets the running expression."""
    if (trace := active.get(None)) and trace.place:
        return trace.place
    frames = _authors_frames(sys._getframe(1))
    name = ""
    if named and frames:
        name = _find_variable(_instructions_from(frames[0].f_code, frames[0].f_lasti)[1:])
    places = [_position(frame.f_code, frame.f_lasti) for frame in frames]
    return name if name.isidentifier() else "", places


def is_result_discarded() -> bool:
    """Whether the call of the author's innermost function is a statement."""
    callers = _authors_frames(sys._getframe(1))[1:2]
    later = (_instructions_from(each.f_code, each.f_lasti)[1] for each in callers)
    return any(step.opname == "POP_TOP" for step in later)


def place_of_exception(error: BaseException) -> "Place":
    """Where the author's code raised it."""
    place, traceback = here(), error.__traceback__
    while traceback:
        if not _is_ours(frame := traceback.tb_frame):
            place = "", [_position(frame.f_code, traceback.tb_lasti), *here()[1][1:]]
        traceback = traceback.tb_next
    return place


def line_place(file: str, line: int) -> "Place":
    """The start of the statement on that line."""
    text = linecache.getline(file, line)
    return "", [(file, line, len(text) - len(text.lstrip()) + 1)]


@contextlib.contextmanager
def located(place: "Place") -> Iterator[None]:
    trace = current()
    outer, trace.place = trace.place, place
    yield
    trace.place = outer


def fail(message: str, place: "Place | None" = None) -> NoReturn:
    trace = active.get(None)
    (trace.builder if trace else _core.Builder()).fail(message, place or here())


def warn(message: str, file: str, line: int) -> None:
    """Once for each module."""
    if (message, file, line) not in (given := current().warnings):
        given.add((message, file, line))
        warnings.warn_explicit(message, CompileWarning, file, line)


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
        for key, value in zip(
            attributes or (), map(as_python, (attributes or {}).values()), strict=True
        )
        if value is not None and value is not False
    }
    scope = trace.scopes[-1]
    scope.open_if = None
    place = place or here(named=named)
    return trace.builder.create(scope.block, name, operands, types, given, regions, place)


def dictionary(attrs: Attrs) -> dict[str, Any]:
    """The attribute that holds a call's dictionary."""
    return {"attrs": {key: as_python(value) for key, value in attrs.items()}} if attrs else {}


def segments(*groups: Sequence[object]) -> dict[str, bytes]:
    """The attribute that says how many operands each of an op's lists has."""
    sizes = ", ".join(str(len(group)) for group in groups)
    return {"operandSegmentSizes": f"array<i32: {sizes}>".encode()}


def integers(numbers: Sequence[int]) -> bytes:
    return f"array<i64{': ' * bool(numbers)}{', '.join(f'{n:d}' for n in numbers)}>".encode()


def open_scope(
    op: _core.Operation, region: int = 0, arguments: Sequence[tuple[str, "Place"]] = ()
) -> Scope:
    """From now on, ops are added to a new block of `op`."""
    trace = current()
    trace.scopes.append(Scope(trace.builder.add_block(op, region, arguments), op))
    return trace.scopes[-1]


def place_of_op(op: _core.Operation) -> "Place":
    place = op.location
    return "", [(place.file or "", place.line or 0, place.column or 0)]


def check_innermost(scope: Scope) -> None:
    """Fails if Python has left a branch or a loop inside `scope` without ending it."""
    left = current().scopes[-1]
    if op := left.op if left is not scope else left.targets[0].op if left.targets else None:
        fail(
            "Python left this while it was being built, by an exception, by not finishing a "
            "generator, or by a jump in a function without source; use break_() or exit()",
            place_of_op(op),
        )


def close_scope(scope: Scope) -> None:
    check_innermost(scope)
    current().scopes.pop()


@contextlib.contextmanager
def inside(
    op: _core.Operation, region: int = 0, arguments: Sequence[tuple[str, "Place"]] = ()
) -> Iterator[Scope]:
    """Adds ops to a new block of `op`."""
    scope = open_scope(op, region, arguments)
    yield scope
    close_scope(scope)
