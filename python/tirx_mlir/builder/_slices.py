"""Turns Python's subscripts and slices into the start and the extent of each dimension."""

from typing import Any, NamedTuple

from tirx_mlir import _core
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._trace import current, fail
from tirx_mlir.builder._values import Value, dtype_of

#: Values times integers, with the constant under None: `2 * i + 3` is `{i: 2, None: 3}`.
Sum = dict[_core.Value | None, int]

_LINEAR = "arith.addi", "arith.subi", "arith.muli"
_MAX_TERMS = 64


class Span(NamedTuple):
    """Each is an int or a value."""

    start: Any
    extent: Any
    #: How constant bounds pass the end of a constant size, if they do.
    overhang: str | None = None


def _combine(lhs: Sum, rhs: Sum, factor: int) -> Sum:
    total = {key: lhs.get(key, 0) + factor * rhs.get(key, 0) for key in lhs | rhs}
    return {key: count for key, count in total.items() if count}


def _sum_of_op(op: _core.Operation, lhs: Sum, rhs: Sum) -> Sum | None:
    if op.name != "arith.muli":
        total = _combine(lhs, rhs, 1 if op.name == "arith.addi" else -1)
        return total if len(total) <= _MAX_TERMS else None
    for factor, other in (lhs, rhs), (rhs, lhs):
        if factor.keys() <= {None}:
            return _combine({}, other, factor.get(None, 0))
    return None


def _sum_of(root: _core.Value) -> Sum:
    """Visits each op once, and without recursion, as a Python loop can make long chains."""
    known, waiting = current().sums, [root]
    while waiting:
        op = (value := waiting[-1]).owner
        if value in known:
            waiting.pop()
        elif op.name not in _LINEAR:
            is_constant = op.name == "arith.constant"
            known[value] = {None: int(op.attributes["value"])} if is_constant else {value: 1}
        elif missing := [operand for operand in op.operands if operand not in known]:
            waiting += missing
        else:
            total = _sum_of_op(op, *(known[operand] for operand in op.operands))
            known[value] = {value: 1} if total is None else total
    return known[root]


def _constant_difference(high: Any, low: Any) -> int | None:
    trace = current()
    sums: list[Sum] = [_sum_of(n.ir) if isinstance(n, Value) else {None: n} for n in (high, low)]
    difference, heads = _combine(sums[0], sums[1], -1), set[_core.Value]()
    # In a loop, the bounds may be variables that it will turn out not to change.
    while head := next((key for key in difference if key in trace.probably), None):
        heads.add(head)
        difference = _combine(difference, _sum_of(trace.probably[head]), difference.pop(head))
    if difference.keys() - {None}:
        return None
    trace.taken_as_fixed |= heads
    return difference.get(None, 0)


def _position(given: Any) -> Any:
    if (dtype := dtype_of(given)).is_float or dtype.lanes != 1:
        fail(f"expected an integer, but got {dtype}")
    return as_python(given)


def index_within(given: Any, size: Any) -> Any:
    """A negative constant counts from the end."""
    if not isinstance(index := _position(given), int):
        return index
    if isinstance(size, int) and not -size <= index < size:
        fail(f"the index {index} is out of bounds")
    return size + index if index < 0 else index


def _bound(given: Any, default: Any, size: Any) -> Any:
    if given is None:
        return default
    if not isinstance(bound := _position(given), int) or bound >= 0:
        return bound
    return max(size + bound, 0) if isinstance(size, int) else size + bound


def span_of(entry: Any, size: Any) -> Span:
    """Nothing is cut off at the end, as masked copies and TMA take regions that pass it."""
    if not isinstance(entry, slice):
        return Span(index_within(entry, size), 1)
    if isinstance(entry.step, Value) or entry.step not in (None, 1):
        fail("a region has no step")
    start, stop = _bound(entry.start, 0, size), _bound(entry.stop, size, size)
    overhang = None
    if isinstance(size, int) and any(isinstance(n, int) and n > size for n in (start, stop)):
        shown = (n if isinstance(n, int) else "..." for n in (start, stop))
        overhang = "the slice {}:{} passes the end of a dimension of {}".format(*shown, size)
    # Tile ops need a constant extent, as that of `i * 64 : (i + 1) * 64` is.
    extent = _constant_difference(stop, start)
    return Span(start, stop - start if extent is None else max(extent, 0), overhang)
