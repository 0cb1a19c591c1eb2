"""Branches and loops. The Python inside each runs once, whatever the kernel will do."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from tirx_mlir.builder._flow.branches import Branch, as_scalar_condition
from tirx_mlir.builder._flow.callers import find_surroundings
from tirx_mlir.builder._flow.loops import Loop
from tirx_mlir.builder._flow.search import Search
from tirx_mlir.builder._flow.state import (
    is_unchanged,
    read_all,
)
from tirx_mlir.builder._flow.structure import (
    kernel_objects_in,
)
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._rewrite import rewritten
from tirx_mlir.builder._trace import (
    Attrs,
    close_scope,
    current,
    dictionary,
    emit,
    fail,
    here,
    open_scope,
)
from tirx_mlir.builder._values import (
    INT32,
    Number,
    Value,
    as_condition,
    common_dtype,
    constant_of,
    convert,
)


class Block:
    """What a `with` statement enters."""

    def __init__(self) -> None:
        current().unentered[self] = here()

    def _begin(self) -> None:
        raise NotImplementedError

    def _end(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> None:
        if current().unentered.pop(self, None) is None:
            fail("this has been entered before; make another")
        self._begin()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error is None:
            self._end()

    def __bool__(self) -> NoReturn:
        fail(
            "this belongs in a `with` statement; a plain `if` or `while` takes the condition itself"
        )


class _If(Block):
    def __init__(self, condition: Number) -> None:
        super().__init__()
        self._condition = condition

    def _begin(self) -> None:
        self._branch = Branch(
            self._condition, find_surroundings(None, is_plain=False), is_plain=False
        )

    def _end(self) -> None:
        self._branch.end_arm()
        self._branch.close()
        current().scopes[-1].open_if = self._branch


class _Else(Block):
    def _begin(self) -> None:
        scope = current().scopes[-1]
        branch, scope.open_if = scope.open_if, None
        if branch is None:
            fail("else_ must follow an if_ at once")
        branch.reopen(find_surroundings(None, is_plain=False))
        self._branch = branch

    def _end(self) -> None:
        self._branch.end_arm()
        self._branch.close()


class _While(Block):
    def __init__(self, condition: Callable[[], Number]) -> None:
        super().__init__()
        self._condition = condition

    def _begin(self) -> None:
        surroundings = find_surroundings(None, is_plain=False)
        self._loop = Loop("scf.while", [], {}, surroundings, is_plain=False)
        self._loop.build_test(lambda: call_for_value(self._condition))
        self._loop.begin_body()

    def _end(self) -> None:
        self._loop.close()


def if_(condition: Number) -> Block:
    """`with if_(condition):`"""
    return _If(condition)


def else_() -> Block:
    """`with else_():`, right after an `if_`."""
    return _Else()


def while_(condition: Callable[[], Number]) -> Block:
    """`with while_(lambda: condition):`"""
    if not callable(condition):
        fail("the condition is computed on each trip, so it must be a lambda")
    return _While(condition)


def call_for_value(function: Callable[[], Any]) -> Any:
    """Calls what only gives a value, and so has no way to hand on a variable that it changes."""
    search = Search()
    search.add_value(function)
    old = read_all(search.finish())
    result = rewritten(function)()
    for holder, contents in old.items():
        if not is_unchanged(contents, now := holder.read()):
            for key, value in contents.items():
                if now.get(key) is not value and kernel_objects_in(value):
                    fail(f"this changes '{holder.describe(key)}'; use a plain `if` or `while`")
    return result


def if_then_else(
    condition: Number,
    then: Callable[[], Number],
    otherwise: Callable[[], Number],
    *,
    attrs: Attrs = None,
) -> Value:
    """Computes only the chosen value, as a guarded load needs. The dtype is as for `select`."""
    operands, attributes = [as_scalar_condition(condition)], dictionary(attrs)
    builder, place = current().builder, here(named=True)
    op = emit("tirx.if_then_else", operands, ["none"], attributes, regions=2, place=place)
    scopes, values = [], []
    for region, arm in enumerate((then, otherwise)):
        scopes.append(open_scope(op, region))
        values.append(call_for_value(arm))
        close_scope(scopes[-1])
    dtype = common_dtype(*values)
    builder.set_type(op.results[0], dtype.text)
    for scope, value in zip(scopes, values, strict=True):
        current().scopes.append(scope)
        emit("tirx.yield", [convert(value, dtype).ir])
        close_scope(scope)
    return Value(op.results[0], dtype)


def _leave(kind: str) -> None:
    scopes = current().scopes
    for scope in reversed(scopes):
        if scope.loop or not scope.is_conditional:
            break
    if not (loop := scope.loop):
        fail(f"{kind}_ is not inside a loop")
    if loop.is_plain:
        fail(f"in a plain `while` or `range`, write `{kind}`")
    (loop.exit if kind == "break" else loop.trip).take(None, here())
    scopes[-1].is_dead = True


def break_() -> None:
    """Leaves the innermost loop."""
    _leave("break")


def continue_() -> None:
    """Goes on with the next trip of the innermost loop."""
    _leave("continue")


class Range:
    """Each `for` over it makes a loop of the kernel's."""

    def __init__(
        self,
        start: Number,
        stop: Number | None = None,
        step: Number = 1,
        attributes: dict[str, Any] | None = None,
        *,
        is_plain: bool = False,
    ) -> None:
        self.is_plain, self._attributes = is_plain, attributes or {}
        self._bounds = [*map(as_python, (0, start, step) if stop is None else (start, stop, step))]
        self._started: Iterator[Value] | None = None

    def __iter__(self) -> Iterator[Value]:
        return self._started or self._count()

    def __next__(self) -> Value:
        self._started = iter(self)
        return next(self._started)

    def _count(self) -> Iterator[Value]:
        start, stop, step = self._bounds
        dtype = common_dtype(start, stop, step)
        if dtype.is_float or dtype.lanes != 1:
            fail("a loop counts integers")
        dtype = INT32 if dtype.bits < 32 else dtype
        if (known := constant_of(step)) == 0:
            fail("the step of a loop cannot be zero")
        # `scf.for` counts upward, so it is given the negatives.
        if is_downward := known is not None and known < 0:
            if dtype.kind == "uint":
                fail(f"a loop over {dtype} cannot have a negative step")
            step = -(known or 0)
        bounds = [convert(bound, dtype) for bound in (start, stop, step)]
        if is_downward:
            bounds[:2] = [-bound for bound in bounds[:2]]
        attributes = self._attributes | {"unsignedCmp": dtype.kind == "uint"}
        surroundings = find_surroundings(None, is_plain=self.is_plain, gives_items=True)
        operands = [bound.ir for bound in bounds]
        loop = Loop("scf.for", operands, attributes, surroundings, is_plain=self.is_plain)
        index = Value(loop.begin_body((dtype.text, here(named=True)))[0], dtype)
        yield -index if is_downward else index
        loop.close()


def range(
    start: Number, stop: Number | None = None, step: Number = 1, *, unroll: bool | int | None = None
) -> Range:
    """`for i in range(n):` is a loop of the kernel's. `unroll` is a hint to the back end."""
    unroll = as_python(unroll)
    return Range(start, stop, step, {"tirx.unroll_hint": 1 if unroll is False else unroll})


def unroll(start: Number, stop: Number | None = None, step: Number = 1) -> Range:
    """A loop that the compiler expands."""
    return Range(start, stop, step, {"tirx.unroll": True})


def vectorized(start: Number, stop: Number | None = None) -> Range:
    """A loop whose trips become the lanes of vectors."""
    return Range(start, stop, 1, {"tirx.vectorize": True})


def exit() -> None:
    """Ends this thread."""
    emit("tirx.exit")
    current().exits += 1
    current().scopes[-1].is_dead = True


def assert_(condition: Number, message: str) -> None:
    """Stops the launch with `message` unless `condition` holds."""
    emit("tirx.assert", [as_condition(condition)], [], {"message": message})
