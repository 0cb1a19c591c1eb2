"""Random TIRx kernels, each with a Python function that runs one of its threads."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

import numbers_model as model
import numpy as np
import tvm_ir
from expressions import Expression, Expressions, binary, compare, constant, select
from tvm import tirx

THREADS, SIZE, POOL_BYTES = 32, 8, 64
TYPES = [dtype for dtype in [*model.NUMBERS, "bool"] if dtype != "float4_e2m1fn"]


class Statement(NamedTuple):
    node: Any
    #: Changes the state of a thread. It returns the name of an early exit, if it takes one.
    run: Callable


class Array:
    """A thread's own row of a parameter, or a local tensor. The state holds it in NumPy."""

    def __init__(self, buffer, dtype, size, row=()):
        self.buffer, self.dtype, self.size, self.row = buffer, dtype, size, row

    def load(self, index):
        convert = float if self.dtype in model.FLOATS else bool if self.dtype == "bool" else int
        return Expression(
            tirx.BufferLoad(self.buffer, [*self.row, index.node]),
            lambda state: [convert(state[self][at]) for at in index.evaluate(state)],
        )

    def store(self, index, value):
        def run(state):
            for at, lane in zip(index.evaluate(state), value.evaluate(state), strict=True):
                state[self][at] = lane

        return Statement(tirx.BufferStore(self.buffer, value.node, [*self.row, index.node]), run)


def sequence(statements):
    def run(state):
        return next(filter(None, (statement.run(state) for statement in statements)), None)

    return Statement(tvm_ir.sequence([statement.node for statement in statements]), run)


def loop(variable, values, body, node):
    def run(state):
        for value in values(state):
            state[variable] = value
            if (way_out := body.run(state)) in ("break", "exit"):
                return way_out if way_out == "exit" else None
        return None

    return Statement(node, run)


class Program:
    def __init__(self, seed, types=TYPES):
        """There is a parameter of each of `types`."""
        self.types = types
        self.random = random = Random(seed)
        self.thread = tirx.Var("thread", "int32")
        self.parameters = [
            Array(tirx.decl_buffer((THREADS, SIZE), dtype), dtype, SIZE, [self.thread])
            for dtype in self.types
        ]
        pool = tirx.decl_buffer((POOL_BYTES // 8,), "uint64", scope="local")
        self.views, opening = [], [tirx.AllocBuffer(pool)]
        for dtype in ["uint64", *random.sample(model.INTEGERS + model.WIDE_FLOATS, 3)]:
            size = 8 * POOL_BYTES // model.bits(dtype)
            self.views.append(Array(tirx.decl_buffer((size,), dtype, scope="local"), dtype, size))
            opening.append(tirx.DeclBuffer(self.views[-1].buffer, data=pool.data))
        self.expressions = Expressions(random, self.parameters + self.views)
        self.bind("int32", self.thread)

        words, given = self.views[0], self.parameters[self.types.index("uint64")]
        places = [constant("int32", place) for place in range(SIZE)]
        fill = [words.store(place, given.load(place)) for place in places]
        spill = [given.store(place, words.load(place)) for place in places]
        self.body = sequence([*fill, self.block(3, in_loop=False, length=6), *spill])
        buffers = [array.buffer for array in self.parameters]
        self.function = tvm_ir.kernel(buffers, [*opening, self.body.node], THREADS, self.thread)

    def bind(self, dtype, variable):
        value = Expression(variable, lambda state: [state[variable]])
        self.expressions.variables.append((dtype, value))
        return value

    def assignment(self, _depth, _in_loop):
        array = self.random.choice(self.parameters + self.views * 2)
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
        return Statement(
            tirx.Bind(variable, value.node),
            lambda state: state.update({variable: value.evaluate(state)[0]}),
        )

    def branch(self, depth, in_loop):
        condition = self.expressions.draw("bool", 1, 2)
        then, otherwise = self.block(depth - 1, in_loop), self.block(depth - 1, in_loop)
        return Statement(
            tirx.IfThenElse(condition.node, then.node, otherwise.node),
            lambda state: (then if condition.evaluate(state)[0] else otherwise).run(state),
        )

    def early_exit(self, _depth, in_loop):
        way = self.random.choice(["break", "continue", "exit"]) if in_loop else "exit"
        call = {"break": tirx.break_loop, "continue": tirx.continue_loop}.get(way)
        node = tirx.Evaluate(call() if call else tirx.call_intrin("", "tirx.thread_return"))
        value = self.expressions.draw("int32", 1, 2)
        remainder = binary("FloorMod", "int32", value, constant("int32", 5))
        condition = compare("EQ", remainder, constant("int32", 3))
        return Statement(
            tirx.IfThenElse(condition.node, node, None),
            lambda state: way if condition.evaluate(state)[0] else None,
        )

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

    def vectorized_loop(self, _depth, _in_loop):
        target = self.random.choice(
            [array for array in self.views if array.dtype in model.INTEGERS]
        )
        source = self.parameters[self.types.index(target.dtype)]
        variable, lanes = tirx.Var("lane", "int32"), self.random.choice([2, 4, 8])
        index = Expression(variable, lambda state: [state[variable]])
        name = self.random.choice(["bitwise_xor", "Min", "Max"])
        body = target.store(
            index, binary(name, target.dtype, source.load(index), target.load(index))
        )
        node = tirx.For(variable, 0, lanes, tirx.ForKind.VECTORIZED, body.node)
        return loop(variable, lambda _: range(lanes), body, node)

    def block(self, depth, in_loop, length=2, variable=None):
        visible = list(self.expressions.variables)
        if variable is not None:
            self.bind("int32", variable)
        kinds = [self.assignment] * 5 + [self.binding, self.early_exit, self.vectorized_loop]
        kinds += [self.branch, self.counted_loop, self.counted_loop, self.while_loop] * (depth > 0)
        statements = [self.random.choice(kinds)(depth, in_loop) for _ in range(length)]
        self.expressions.variables = visible
        return sequence(statements)

    def draw_arguments(self):
        return [
            np.array(
                [model.draw(self.random, dtype) for _ in range(THREADS * SIZE)],
                model.numpy_type(dtype),
            ).reshape(THREADS, SIZE)
            for dtype in self.types
        ]

    def evaluate(self, arguments):
        for thread in range(THREADS):
            pool = np.zeros(POOL_BYTES, np.uint8)
            state = {view: pool.view(model.numpy_type(view.dtype)) for view in self.views}
            state |= {
                array: rows[thread] for array, rows in zip(self.parameters, arguments, strict=True)
            }
            self.body.run(state | {self.thread: thread})
