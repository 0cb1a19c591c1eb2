"""What rewritten expressions call. Each is Python's own until it meets a kernel value."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from tirx_mlir import _core
from tirx_mlir.builder import _control
from tirx_mlir.builder._flow.branches import Branch, as_scalar_condition
from tirx_mlir.builder._flow.callers import find_surroundings
from tirx_mlir.builder._flow.merging import Merger, merged_dtype
from tirx_mlir.builder._flow.phis import before
from tirx_mlir.builder._flow.policy import Conflict
from tirx_mlir.builder._flow.site import Site, Statement, Variables
from tirx_mlir.builder._flow.structure import (
    is_number,
)
from tirx_mlir.builder._trace import active, current, emit, fail, here
from tirx_mlir.builder._values import BOOL, Value, convert, result_of

#: These give a defined value for any defined operands.
_TOTAL = {f"arith.{name}" for name in ("constant", "cmpi", "cmpf", "andi", "ori", "xori", "select")}
#: These may give poison, which is harmless until something depends on it.
_HARMLESS = {
    f"arith.{name}" for name in ("addi", "subi", "muli", "shli", "shrsi", "shrui", "extsi")
}
_DIVISIONS = "arith.floordivsi", "arith.divui", "arith.remui", "tirx.floor_mod"


@dataclass
class Choice:
    """An expression on a kernel value, whose arms are being traced."""

    frame: FrameType
    site: Site
    branch: Branch
    #: "and", "or" or "if".
    kind: str
    first: Any = None


@dataclass
class _Chosen:
    """What the first arm gave, where Python itself chose it. It is true, whatever it holds."""

    value: Any


def is_kernel_value(value: object) -> bool:
    return isinstance(value, Value)


def truth(value: Any) -> Any:
    return Value(as_scalar_condition(value), BOOL) if isinstance(value, Value) else bool(value)


def not_(value: Any) -> Any:
    return ~truth(value) if isinstance(value, Value) else not value


def assert_(condition: Value, message: object) -> None:
    _control.assert_(truth(condition), str(message))


def _begin(site: Site, naming: Callable[[], object], condition: Value, kind: str) -> Choice:
    surroundings = find_surroundings(Statement(site, Variables(naming)), is_plain=True)
    choice = Choice(sys._getframe(2), site, Branch(condition, surroundings, is_plain=True), kind)
    current().choices.append(choice)
    return choice


def _pending(site: Site) -> Choice | None:
    trace = active.get(None)
    last = trace.choices[-1] if trace and trace.choices else None
    return last if last and last.site is site and last.frame is sys._getframe(2) else None


def _can_run_early(op: _core.Operation) -> bool:
    if op.name in _DIVISIONS:
        divisor = op.operands[1].owner
        return divisor.name == "arith.constant" and divisor.attributes["value"] > 0
    return op.name in _TOTAL or op.name in _HARMLESS


def _flatten(
    choice: Choice, arms: list[list[_core.Operation]], values: list[Any], dtype: Any
) -> Value:
    """Computes both arms, as that does no harm."""
    builder, op = current().builder, choice.branch.op
    condition, moved = op.operands[0], [each for arm in arms for each in arm[:-1]]
    for each in moved:
        builder.move_before(each, op)
    builder.erase(op)
    if choice.kind != "if" and dtype == BOOL and all(each.name in _TOTAL for each in moved):
        name, other = (
            ("arith.andi", values[0]) if choice.kind == "and" else ("arith.ori", values[1])
        )
        return result_of(name, [condition, convert(other, BOOL).ir], BOOL)
    return result_of("arith.select", [condition, *(convert(v, dtype).ir for v in values)], dtype)


def _as_expression(choice: Choice, values: list[Any]) -> Value:
    """Unlike the result of an `scf.if`, this can be evaluated when tile ops are lowered."""
    dtype, branch, builder = merged_dtype(values, promotes=True), choice.branch, current().builder
    arms = [block.operations for block in branch.blocks]
    if all(_can_run_early(op) for arm in arms for op in arm[:-1]):
        return _flatten(choice, arms, values, dtype)
    op = emit("tirx.if_then_else", branch.op.operands, [dtype.text], regions=2, named=True)
    builder.take_regions(op, branch.op)
    builder.erase(branch.op)
    for block, arm, value in zip(branch.blocks, arms, values, strict=True):
        with before(arm[-1], branch.place):
            ir = convert(value, dtype).ir
        builder.erase(arm[-1])
        builder.create(block, "tirx.yield", [ir], [], {}, 0, branch.place)
    return Value(op.results[0], dtype)


def _finish(choice: Choice) -> Any:
    current().choices.pop()
    branch = choice.branch
    branch.close()
    values = [path.result for path in branch.paths]
    are_scalars = all(isinstance(each, Value) or is_number(each) for each in values)
    try:
        if are_scalars and len(values) == 2 and not branch.meeting.phis:
            return _as_expression(choice, values)
        merger = Merger(branch.meeting, branch.place, promotes=True)
        results = {path: path.result for path in branch.paths}
        return merger.merge(results, here(named=True)[0]) if results else None
    except Conflict as conflict:
        problem = f"this expression {conflict}"
    fail(problem)


def begin_and(site: Site, naming: Callable[[], object], first: Any) -> Any:
    if not isinstance(first, Value):
        return first
    _begin(site, naming, first, "and").first = False if first.dtype == BOOL else first
    return True


def begin_or(site: Site, naming: Callable[[], object], first: Any) -> Any:
    if not isinstance(first, Value):
        return first
    branch = _begin(site, naming, first, "or").branch
    branch.end_arm(True if first.dtype == BOOL else first)
    branch.begin_second_arm()
    return False


def end_logic(site: Site, last: Any) -> Any:
    if not (choice := _pending(site)):
        return last
    choice.branch.end_arm(last)
    if choice.kind == "and":
        choice.branch.begin_second_arm()
        choice.branch.end_arm(choice.first)
    return _finish(choice)


def begin_choice(site: Site, naming: Callable[[], object], condition: Any) -> Any:
    return _begin(site, naming, condition, "if") if isinstance(condition, Value) else condition


def next_arm(site: Site, first: Any) -> _Chosen | None:
    """`first` is `site` if the first arm was skipped. None lets the second one run."""
    if not (choice := _pending(site)):
        return None if first is site else _Chosen(first)
    choice.branch.end_arm(first)
    choice.branch.begin_second_arm()
    return None


def end_choice(site: Site, last: Any) -> Any:
    if not (choice := _pending(site)):
        return last.value if type(last) is _Chosen else last
    choice.branch.end_arm(last)
    return _finish(choice)
