"""Random TIRx expressions, each with a Python function that evaluates it."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numbers_model as model
from tvm import tirx

COMPARISONS = {
    name: getattr(operator, name.lower()) for name in ["EQ", "NE", "LT", "LE", "GT", "GE"]
}


class Expression(NamedTuple):
    node: Any
    #: From the state of a thread to the values of the lanes.
    evaluate: Callable


def with_lanes(dtype, lanes):
    return dtype if lanes == 1 else f"{dtype}x{lanes}"


def combine(build, function, *operands):
    def evaluate(state):
        return list(map(function, *(operand.evaluate(state) for operand in operands)))

    return Expression(build(*(operand.node for operand in operands)), evaluate)


def flushed(a):
    """`a` as an operand or a result of arithmetic, which flushes it if it is an f32."""
    if not str(a.node.ty.dtype).startswith("float32"):
        return a

    def evaluate(state):
        lanes = a.evaluate(state)
        return [*map(model.flush, lanes)] if state["ftz"] else lanes

    return Expression(a.node, evaluate)


def broadcast(scalar, lanes):
    if lanes == 1:
        return scalar
    return Expression(tirx.Broadcast(scalar.node, lanes), lambda s: scalar.evaluate(s) * lanes)


def constant(dtype, value, lanes=1):
    return broadcast(Expression(tirx.const(value, dtype), lambda _: [value]), lanes)


def binary(name, dtype, a, b):
    function = model.operators(dtype)[name]
    # TVM's function refuses literals whose bits are shifted out. Its node does not.
    build = tirx.LShift if name == "shift_left" else getattr(tirx, name)
    operands = flushed(a), flushed(b)
    return flushed(combine(build, lambda x, y: model.cast(dtype, function(x, y)), *operands))


def compare(name, a, b):
    return combine(getattr(tirx, name), COMPARISONS[name], flushed(a), flushed(b))


def select(condition, a, b):
    return combine(tirx.Select, lambda c, x, y: x if c else y, condition, a, b)


def cast(dtype, lanes, a):
    target = with_lanes(dtype, lanes)
    a = flushed(a) if dtype in ("float64", "bool") else a
    result = combine(lambda node: tirx.Cast(target, node), lambda x: model.cast(dtype, x), a)
    return flushed(result) if str(a.node.ty.dtype).startswith("float64") else result


def ramp(base, stride, lanes):
    if lanes == 1:
        return base
    return Expression(
        tirx.Ramp(base.node, stride, lanes),
        lambda state: [base.evaluate(state)[0] + stride * lane for lane in range(lanes)],
    )


class Expressions:
    """Only what TIRx defines is built: nothing divides by zero, overshifts or overflows.

    Fast math is free to fuse and approximate, so with it no floats are multiplied or divided.
    """

    def __init__(self, random, arrays, fast_math):
        self.random, self.arrays, self.fast_math = random, arrays, fast_math
        self.variables = []

    def index(self, size, lanes, depth):
        """A vector's lanes are adjacent and aligned, or else strided."""
        stride = self.random.choice([1, 1, 2]) if 2 * lanes <= size else 1
        span = lanes * stride
        slots = constant("int32", size // span)
        slot = binary("FloorMod", "int32", self.draw("int32", 1, depth - 1), slots)
        return ramp(binary("Mul", "int32", slot, constant("int32", span)), stride, lanes)

    def leaf(self, dtype, lanes, depth):
        choice = self.random.random()
        variables = [value for type_, value in self.variables if type_ == dtype]
        arrays = [array for array in self.arrays if array.dtype == dtype]
        if variables and choice < 0.4:
            return broadcast(self.random.choice(variables), lanes)
        if arrays and choice < 0.85 and depth > -2:
            array = self.random.choice(arrays)
            return array.load(self.index(array.size, lanes, min(depth, 1)))
        if dtype in model.NARROW_FLOATS:
            return cast(dtype, lanes, self.leaf("float32", lanes, depth))
        return constant(dtype, model.draw(self.random, dtype), lanes)

    def arithmetic(self, dtype, lanes, depth):
        loose = ("Mul", "Div") if self.fast_math and dtype in model.FLOATS else ()
        name = self.random.choice([name for name in model.operators(dtype) if name not in loose])
        a, b = self.draw(dtype, lanes, depth), self.draw(dtype, lanes, depth)
        if dtype in model.FLOATS:
            return binary(name, dtype, a, b)
        width, is_signed = model.bits(dtype), dtype.startswith("int")

        def number(value):
            return constant(dtype, value, lanes)

        if "Div" in name or "Mod" in name:
            is_bad = compare("EQ", b, number(0))
            b = select(is_bad, number(7), b)
            if is_signed:
                a = binary("Max", dtype, a, number(1 - (1 << width - 1)))
        elif "shift" in name:
            b = binary("bitwise_and", dtype, b, number(width - 1))
        elif name in ("Add", "Sub", "Mul") and is_signed and width >= 32:
            amount = number(width // 2 if name == "Mul" else 1)
            a, b = (binary("shift_right", dtype, value, amount) for value in (a, b))
        return binary(name, dtype, a, b)

    def conversion(self, dtype, lanes, depth):
        source = self.random.choice([*model.NUMBERS, "bool"])
        value = self.draw(source, lanes, depth)
        if source in model.FLOATS and dtype in model.INTEGERS:
            if source in model.NARROW_FLOATS:
                source, value = "float32", cast("float32", lanes, value)
            high = 2.0 ** min(model.bits(dtype) - 2, 15 if source == "float16" else 64)
            low = -high if dtype.startswith("int") else 0.0
            for name, bound in (("Max", low), ("Min", high)):
                value = binary(name, source, value, constant(source, bound, lanes))
        return cast(dtype, lanes, value)

    def choice(self, dtype, lanes, depth):
        a, b = self.draw(dtype, lanes, depth), self.draw(dtype, lanes, depth)
        if self.random.random() < 0.5:
            return select(self.draw("bool", lanes, depth), a, b)
        condition = self.draw("bool", 1, depth)
        return Expression(
            tirx.if_then_else(condition.node, a.node, b.node),
            lambda state: (a if condition.evaluate(state)[0] else b).evaluate(state),
        )

    def shuffle(self, dtype, lanes, depth):
        parts = [self.draw(dtype, self.random.choice([2, 4]), depth) for _ in range(2)]
        picks = [self.random.randrange(4) for _ in range(lanes)]

        def evaluate(state):
            joined = [value for part in parts for value in part.evaluate(state)]
            return [joined[pick] for pick in picks]

        return Expression(tirx.Shuffle([part.node for part in parts], picks), evaluate)

    def rounding(self, dtype, lanes, depth):
        name, function = self.random.choice(
            [("floor", math.floor), ("ceil", math.ceil), ("trunc", math.trunc), ("round", round)]
        )

        def apply(x):
            return math.copysign(function(x), x) if math.isfinite(x) else x

        value = self.draw(dtype, lanes, depth)
        # TVM rounds a bf16 as an f32.
        wide = flushed(cast("float32", lanes, value) if dtype == "bfloat16" else value)
        result = combine(getattr(tirx, name), apply, wide)
        return cast(dtype, lanes, result) if dtype == "bfloat16" else result

    def comparison(self, _dtype, lanes, depth):
        dtype = self.random.choice(model.NUMBERS)
        a, b = self.draw(dtype, lanes, depth), self.draw(dtype, lanes, depth)
        return compare(self.random.choice(list(COMPARISONS)), a, b)

    def logic(self, dtype, lanes, depth):
        a, b = self.draw(dtype, lanes, depth), self.draw(dtype, lanes, depth)
        if self.random.random() < 0.3:
            a = combine(tirx.Not, operator.not_, a)
        node, function = self.random.choice([(tirx.And, operator.and_), (tirx.Or, operator.or_)])
        return combine(node, function, a, b)

    def draw(self, dtype, lanes, depth):
        if depth <= 0 or self.random.random() < 0.15:
            return self.leaf(dtype, lanes, depth)
        kinds = [self.conversion, self.conversion, self.choice, self.shuffle]
        kinds += [self.comparison, self.logic] * 3 if dtype == "bool" else [self.arithmetic] * 6
        kinds += [self.rounding] * (dtype in model.WIDE_FLOATS)
        return self.random.choice(kinds)(dtype, lanes, depth - 1)
