"""Branches and loops. The Python inside each runs once, whatever the kernel will do."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from tirx_mlir import _core
from tirx_mlir.builder._trace import Attrs, Scope, current, dictionary, emit, fail, here, inside
from tirx_mlir.builder._types import DType
from tirx_mlir.builder._values import INT32, Value, as_condition, common_dtype, convert


@contextlib.contextmanager
def if_(condition: Any) -> Iterator[None]:
    """`with if_(condition):`"""
    op = emit("scf.if", [as_condition(condition)], regions=2)
    with inside(op):
        yield
        emit("scf.yield")
    current().scopes[-1].open_if = op


@contextlib.contextmanager
def else_() -> Iterator[None]:
    """`with else_():`, right after an `if_`."""
    scope = current().scopes[-1]
    op, scope.open_if = scope.open_if, None
    if op is None:
        fail("else_ must follow an if_ at once")
    with inside(op, 1):
        yield
        emit("scf.yield")


def if_then_else(
    condition: Any, then: Callable[[], Any], otherwise: Callable[[], Any], *, attrs: Attrs = None
) -> Value:
    """Computes only the chosen value, as a guarded load needs. `then` gives the dtype."""
    operands, attributes = [as_condition(condition)], dictionary(attrs)
    op = emit("tirx.if_then_else", operands, ["none"], attributes, regions=2, named=True)
    dtype: DType | None = None
    for region, arm in enumerate((then, otherwise)):
        with inside(op, region):
            value = convert(arm(), dtype)
            dtype = value.dtype
            current().builder.set_type(op.results[0], dtype.text)
            emit("tirx.yield", [value.ir])
    return Value(op.results[0], value.dtype)


@contextlib.contextmanager
def _loop_body(loop: _core.Operation, region: int, *arguments: Any) -> Iterator[Scope]:
    """The exits of a loop are labelled blocks, which are only made if something leaves them."""
    trace = current()
    with inside(loop, region, arguments) as scope:
        body = scope.block
        yield scope
        if trace.scopes[-1] is scope:
            if "continue" in scope.labels:
                emit("tirx.yield")
            scope.block = body
            emit("scf.yield")


def _leave(kind: str) -> None:
    trace = current()
    depth = len(trace.scopes) - 1
    while (loop := trace.scopes[depth].op) and loop.name not in ("scf.for", "scf.while"):
        depth = 0 if loop.name in ("tirx.func", "tirx.device_entry") else depth - 1
    if loop is None:
        fail(f"{kind}_ is not inside a loop")
    scope = trace.scopes[depth]
    if kind not in scope.labels:
        builder, place = trace.builder, here()
        around = trace.scopes[depth - 1] if kind == "break" else scope
        op = builder.create(around.block, "tirx.block", [], [], {}, 1, place)
        block = builder.add_block(op, 0, [("!tirx.label", place)])
        scope.labels[kind] = block.arguments[0]
        if kind == "break":
            builder.move(loop, block)
            builder.create(block, "tirx.yield", [], [], {}, 0, place)
        else:
            builder.move_earlier_ops(op, block)
            scope.block = block
    emit("tirx.leave", [scope.labels[kind]])


def break_() -> None:
    """Leaves the innermost loop."""
    _leave("break")


def continue_() -> None:
    """Goes on with the next trip of the innermost loop."""
    _leave("continue")


def _count(start: Any, stop: Any, step: Any, attributes: dict[str, Any]) -> Iterator[Value]:
    if stop is None:
        start, stop = 0, start
    dtype = common_dtype(start, stop, step)
    dtype = INT32 if dtype.bits < 32 else dtype
    if dtype.is_float:
        fail("a loop counts integers")
    if not isinstance(step, Value) and step == 0:
        fail("the step of a loop cannot be zero")
    # `scf.for` counts upward, so it is given the negatives.
    is_downward = not isinstance(step, Value) and step < 0
    if is_downward and dtype.kind == "uint":
        fail(f"a loop over {dtype} cannot have a negative step")
    bounds = [convert(bound, dtype) for bound in (start, stop, -step if is_downward else step)]
    if is_downward:
        bounds[:2] = [-bound for bound in bounds[:2]]
    attributes |= {"unsignedCmp": dtype.kind == "uint"}
    loop = emit("scf.for", [bound.ir for bound in bounds], [], attributes, regions=1)
    with _loop_body(loop, 0, (dtype.text, here(named=True))) as scope:
        index = Value(scope.block.arguments[0], dtype)
        yield -index if is_downward else index


def range(
    start: Any, stop: Any = None, step: Any = 1, *, unroll: bool | int | None = None
) -> Iterator[Value]:
    """`for i in range(n):` is a loop of the kernel's. `unroll` is a hint to the back end."""
    return _count(start, stop, step, {"tirx.unroll_hint": 1 if unroll is False else unroll})


def unroll(start: Any, stop: Any = None, step: Any = 1) -> Iterator[Value]:
    """A loop that the compiler expands."""
    return _count(start, stop, step, {"tirx.unroll": True})


def vectorized(start: Any, stop: Any = None) -> Iterator[Value]:
    """A loop whose trips become the lanes of vectors."""
    return _count(start, stop, 1, {"tirx.vectorize": True})


@contextlib.contextmanager
def while_(condition: Callable[[], Any]) -> Iterator[None]:
    """`with while_(lambda: condition):`"""
    if not callable(condition):
        fail("the condition is computed on each trip, so it must be a lambda")
    loop = emit("scf.while", regions=2)
    with inside(loop):
        emit("scf.condition", [as_condition(condition())])
    with _loop_body(loop, 1):
        yield


def exit() -> None:
    """Ends this thread."""
    emit("tirx.exit")


def assert_(condition: Any, message: str) -> None:
    """Stops the launch with `message` unless `condition` holds."""
    emit("tirx.assert", [as_condition(condition)], [], {"message": message})
