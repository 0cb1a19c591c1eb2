"""Random TIRx statements, each with a Python function that runs it in one thread."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numbers_model as model
import tvm_ir
from expressions import Expression, Expressions, binary, compare, constant, select
from tvm import tirx
from tvm.script import tirx as T

#: What an atomic or a generic access can take.
WORDS = ["int32", "uint32", "uint64"]


class Statement(NamedTuple):
    node: Any
    #: Changes the state of a thread. It returns the name of an early exit, if it takes one.
    run: Callable


class Array:
    """Elements that one thread has to itself. The state holds them in NumPy.

    They are the row `row` of `buffer`, or lie in it from `start` on.
    """

    def __init__(self, buffer, dtype, size, row=(), start=None):
        self.buffer, self.dtype, self.size, self.row, self.start = buffer, dtype, size, row, start

    def subscript(self, index):
        node = index.node
        if self.start is not None and isinstance(node, tirx.Ramp):
            node = tirx.Ramp(self.start + node.base, node.stride, node.lanes)
        elif self.start is not None:
            node = self.start + node
        return [*self.row, node]

    def address(self, index):
        return tirx.address_of(tirx.BufferLoad(self.buffer, self.subscript(index)))

    def load(self, index):
        convert = float if self.dtype in model.FLOATS else bool if self.dtype == "bool" else int
        return Expression(
            tirx.BufferLoad(self.buffer, self.subscript(index)),
            lambda state: [convert(state[self][at]) for at in index.evaluate(state)],
        )

    def store(self, index, value):
        def run(state):
            for at, lane in zip(index.evaluate(state), value.evaluate(state), strict=True):
                state[self][at] = lane

        return Statement(tirx.BufferStore(self.buffer, value.node, self.subscript(index)), run)


def sequence(statements):
    def run(state):
        return next(filter(None, (statement.run(state) for statement in statements)), None)

    return Statement(tvm_ir.sequence([statement.node for statement in statements]), run)


def let(variable, value):
    return Statement(
        tirx.Bind(variable, value.node),
        lambda state: state.update({variable: value.evaluate(state)[0]}),
    )


def when(condition, then):
    return Statement(
        tirx.IfThenElse(condition.node, then.node, None),
        lambda state: then.run(state) if condition.evaluate(state)[0] else None,
    )


def loop(variable, values, body, node):
    def run(state):
        for value in values(state):
            state[variable] = value
            if (way_out := body.run(state)) in ("break", "exit"):
                return way_out if way_out == "exit" else None
        return None

    return Statement(node, run)


def copy(to, source, *, mixes=False):
    """With `mixes`, an integer keeps a trace of what it held."""
    variable = tirx.Var("place", "int32")
    place = Expression(variable, lambda state: [state[variable]])
    value = source.load(place)
    if mixes and to.dtype in model.INTEGERS:
        value = binary("bitwise_xor", to.dtype, value, to.load(place))
    body = to.store(place, value)
    node = tirx.For(variable, 0, to.size, tirx.ForKind.SERIAL, body.node)
    return loop(variable, lambda _: range(to.size), body, node)


class Statements:
    """What a thread does between two barriers."""

    def __init__(self, random, thread, arrays, views, counters, *, fast_math, may_exit):
        """`views` are of one local array. Any thread may add to `counters`, and none reads them."""
        self.random, self.arrays, self.views, self.counters = random, arrays, views, counters
        self.may_exit = may_exit
        self.expressions = Expressions(random, arrays + views, fast_math)
        self.thread = self.bind("int32", thread)

    def bind(self, dtype, variable):
        value = Expression(variable, lambda state: [state[variable]])
        self.expressions.variables.append((dtype, value))
        return value

    def assignment(self, _depth, _in_loop):
        array = self.random.choice(self.arrays + self.views * 2)
        lanes = self.random.choice([1, 1, 2, 4])
        value = self.expressions.draw(array.dtype, lanes, 3)
        if array in self.views and array.dtype in model.FLOATS:
            # The bits of a NaN are not defined, and another view would show them.
            value = select(compare("EQ", value, value), value, constant(array.dtype, 1.0, lanes))
        return array.store(self.expressions.index(array.size, lanes, 1), value)

    def binding(self, _depth, _in_loop):
        dtype = self.random.choice(model.NUMBERS)
        variable, value = tirx.Var("bound", dtype), self.expressions.draw(dtype, 1, 3)
        self.bind(dtype, variable)
        return let(variable, value)

    def branch(self, depth, in_loop):
        condition = self.expressions.draw("bool", 1, 2)
        then, otherwise = self.block(depth - 1, in_loop), self.block(depth - 1, in_loop)
        return Statement(
            tirx.IfThenElse(condition.node, then.node, otherwise.node),
            lambda state: (then if condition.evaluate(state)[0] else otherwise).run(state),
        )

    def early_exit(self, _depth, in_loop):
        way = self.random.choice(["break", "continue"] * in_loop + ["exit"] * self.may_exit)
        call = {"break": tirx.break_loop, "continue": tirx.continue_loop}.get(way)
        node = tirx.Evaluate(call() if call else tirx.call_intrin("", "tirx.thread_return"))
        value = self.expressions.draw("int32", 1, 2)
        remainder = binary("FloorMod", "int32", value, constant("int32", 5))
        condition = compare("EQ", remainder, constant("int32", 3))
        return when(condition, Statement(node, lambda _: way))

    def counted_loop(self, depth, _in_loop):
        kind = self.random.choice([tirx.ForKind.SERIAL, tirx.ForKind.UNROLLED])
        first, step = self.random.randint(-3, 3), self.random.choice([1, 1, 2])
        extent = constant("int32", self.random.randint(1, 4))
        if kind == tirx.ForKind.SERIAL and self.random.random() < 0.6:
            # The bound is read on each trip, and the body may change it.
            extent = binary("FloorMod", "int32", self.expressions.draw("int32", 1, 1), extent)
        variable = tirx.Var("i", "int32")
        body = self.block(depth - 1, in_loop=True, variable=variable)

        def values(state):
            value = first
            while value < first + extent.evaluate(state)[0]:
                yield value
                value += step

        stepping = {"step": tirx.const(step, "int32")} if step != 1 else {}
        node = tirx.For(variable, first, extent.node, kind, body.node, **stepping)
        return loop(variable, values, body, node)

    def short_loop(self, _depth, _in_loop):
        """Small enough to be unrolled in part, as its trips are not known."""
        array, _ = self.word(self.arrays + self.views)
        variable, count = tirx.Var("i", "int32"), tirx.Var("count", "int32")
        trips = self.expressions.index(array.size, 1, 1)
        index = Expression(variable, lambda state: [state[variable]])
        mirrored = binary("Sub", "int32", constant("int32", array.size - 1), index)
        value = binary("bitwise_xor", array.dtype, array.load(index), array.load(mirrored))
        body = array.store(self.random.choice([index, mirrored]), value)
        node = tirx.For(variable, 0, count, tirx.ForKind.SERIAL, body.node)
        return sequence([let(count, trips), loop(variable, lambda s: range(s[count]), body, node)])

    def roles(self):
        """Warps test their number in turn, as those of a specialised kernel do."""
        warp = binary("FloorDiv", "int32", self.thread, constant("int32", 32))
        parts = [
            when(compare("EQ", warp, constant("int32", role)), self.assignment(0, False))
            for role in range(3)
        ]
        # One lane is elected, and which does not matter to a count.
        (totals,), zero = self.counters, constant("int32", 0)
        count = tirx.Evaluate(T.cuda.atomic_add(totals.address(zero), T.cuda.elect_sync()))

        def add(state):
            is_first = self.thread.evaluate(state)[0] % 32 == 0
            state[totals][0] = model.wrap(totals.dtype, int(state[totals][0]) + is_first)

        return sequence([Statement(count, add), *parts])

    def long_block(self):
        """More instructions in a row than the back end is given at once."""
        array, _ = self.word(self.arrays)
        variable = tirx.Var("i", "int32")
        index = Expression(variable, lambda state: [state[variable]])
        place = binary("FloorMod", "int32", index, constant("int32", array.size))
        start = array.load(constant("int32", 0))
        halved = binary("shift_right", array.dtype, start, constant(array.dtype, 1))
        body = array.store(place, binary("bitwise_xor", array.dtype, halved, array.load(place)))
        node = tirx.For(variable, 0, 1000, tirx.ForKind.UNROLLED, body.node)
        return loop(variable, lambda _: range(1000), body, node)

    def while_loop(self, depth, _in_loop):
        counter = Array(tirx.decl_buffer((1,), "int32", scope="local"), "int32", 1)
        zero, one = constant("int32", 0), constant("int32", 1)
        start = binary(
            "FloorMod", "int32", self.expressions.draw("int32", 1, 2), constant("int32", 4)
        )
        count_down = counter.store(zero, binary("Sub", "int32", counter.load(zero), one))
        condition = compare("GT", counter.load(zero), zero)
        body = sequence([count_down, self.block(depth - 1, in_loop=True)])
        allocation = Statement(tirx.AllocBuffer(counter.buffer), lambda s: s.update({counter: [0]}))
        node = tirx.While(condition.node, body.node)
        repeat = loop(None, lambda s: iter(lambda: condition.evaluate(s)[0], False), body, node)
        return sequence([allocation, counter.store(zero, start), repeat])

    def downward_loop(self, depth, _in_loop):
        """The step is negative, or has a sign that only the run shows."""
        step = constant("int32", self.random.choice([-1, -2]))
        if self.random.random() < 0.5:
            step = select(self.expressions.draw("bool", 1, 1), step, constant("int32", 2))
        first, trips = self.random.randint(-3, 3), self.random.randint(0, 3)
        variable, by = tirx.Var("i", "int32"), tirx.Var("step", "int32")
        body = self.block(depth - 1, in_loop=True, variable=variable)
        node = tirx.For(variable, first, by * trips, tirx.ForKind.SERIAL, body.node, step=by)

        def values(state):
            return range(first, first + state[by] * trips, state[by])

        return sequence([let(by, step), loop(variable, values, body, node)])

    def vectorized_loop(self, _depth, _in_loop):
        """Its trips may or may not touch each other's elements."""
        integers = [array for array in self.arrays + self.views if array.dtype in model.INTEGERS]
        target = self.random.choice(integers)
        source = self.random.choice([array for array in integers if array.dtype == target.dtype])
        variable, lanes = tirx.Var("lane", "int32"), self.random.choice([2, 4, 4, 8])
        lane = Expression(variable, lambda state: [state[variable]])

        def index():
            name, number = self.random.choice(
                [("Add", 0)] * 3 + [("Add", self.random.randint(0, 8 - lanes)), ("FloorDiv", 2)]
            )
            return binary(name, "int32", lane, constant("int32", number))

        name, place = self.random.choice(["bitwise_xor", "Min", "Max"]), index()
        value = binary(name, target.dtype, source.load(index()), target.load(place))
        body = target.store(place, value)
        node = tirx.For(variable, 0, lanes, tirx.ForKind.VECTORIZED, body.node)
        return loop(variable, lambda _: range(lanes), body, node)

    def word(self, arrays):
        """One of `arrays`, and an index that is a literal, a value, or counts down by one."""
        array = self.random.choice([array for array in arrays if array.dtype in WORDS])
        index = self.expressions.index(array.size, 1, 1)
        literal = constant("int32", self.random.randrange(array.size))
        downward = binary("Sub", "int32", constant("int32", array.size - 1), index)
        return array, self.random.choice([index, literal, literal, downward])

    def atomic(self, _depth, _in_loop):
        """The value is converted, and the thread's own element is also reached by its subscript."""
        array, index = self.word(self.arrays + self.counters)
        dtype = self.random.choice(model.INTEGERS)
        value = self.expressions.draw(dtype, 1, 1)
        variable = tirx.Var("at", "int32")
        at = Expression(variable, lambda state: [state[variable]])

        def add(state):
            total = int(state[array][state[variable]]) + value.evaluate(state)[0]
            state[array][state[variable]] = model.wrap(array.dtype, total)

        steps = [
            let(variable, index),
            Statement(tirx.Evaluate(T.cuda.atomic_add(array.address(at), value.node)), add),
        ]
        if array not in self.counters:
            other = self.expressions.draw(array.dtype, 1, 0)
            steps.append(array.store(at, binary("bitwise_xor", array.dtype, array.load(at), other)))
        return sequence(steps)

    def through_pointer(self, _depth, _in_loop):
        """An instruction stores through a generic pointer, into one of two arrays."""
        first, index = self.word(self.arrays + self.views)
        alike = [array for array in self.arrays + self.views if array.dtype == first.dtype]
        second, other = self.word(alike)
        condition = self.expressions.draw("bool", 1, 1)
        value = self.expressions.draw(first.dtype, 1, 1)
        then, otherwise = first.store(index, value), second.store(other, value)
        addresses = [
            tirx.reinterpret("uint64", address)
            for address in (first.address(index), second.address(other))
        ]
        store = getattr(T.ptx.st, f"b{model.bits(first.dtype)}")
        return Statement(
            tirx.Evaluate(store(tirx.Select(condition.node, *addresses), value.node)),
            lambda state: (then if condition.evaluate(state)[0] else otherwise).run(state),
        )

    def block(self, depth, in_loop, length=2, variable=None):
        visible = list(self.expressions.variables)
        if variable is not None:
            self.bind("int32", variable)
        kinds = [self.assignment] * 5 + [self.binding, self.vectorized_loop, self.through_pointer]
        kinds += [self.atomic, self.atomic, self.short_loop] + [self.early_exit] * (
            in_loop or self.may_exit
        )
        loops = [self.counted_loop, self.counted_loop, self.downward_loop, self.while_loop]
        kinds += [self.branch, *loops] * (depth > 0)
        statements = [self.random.choice(kinds)(depth, in_loop) for _ in range(length)]
        self.expressions.variables = visible
        return sequence(statements)
