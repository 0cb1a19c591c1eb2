"""What TIRx's scalar types and operators mean, in exact Python arithmetic."""

import math
import operator
from fractions import Fraction

import ml_dtypes
import numpy as np

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
WIDE_FLOATS = ["float16", "bfloat16", "float32", "float64"]
NARROW_FLOATS = ["float8_e4m3fn", "float8_e5m2", "float6_e2m3fn", "float6_e3m2fn", "float4_e2m1fn"]
FLOATS = WIDE_FLOATS + NARROW_FLOATS
NUMBERS = INTEGERS + FLOATS


def numpy_type(dtype):
    return np.dtype(getattr(ml_dtypes, dtype, dtype))


def bits(dtype):
    return 8 * numpy_type(dtype).itemsize


def wrap(dtype, value):
    low = int(np.iinfo(dtype).min)
    return (value - low) % (1 << bits(dtype)) + low


def round_float(dtype, value):
    """To nearest, ties to even. Narrow floats saturate, and those with no NaN give their most."""
    limits, saturates = ml_dtypes.finfo(numpy_type(dtype)), dtype in NARROW_FLOATS
    largest = float(limits.max)
    if value != value:
        return largest if limits.bits < 8 else value
    if value == 0:
        return float(value)
    magnitude = math.inf
    if not math.isinf(value):
        exponent = max(math.frexp(value)[1] - 1, limits.minexp)
        step = Fraction(2) ** int(exponent - limits.nmant)
        magnitude = round(abs(Fraction(value)) / step) * step
    if magnitude > largest:
        magnitude = largest if saturates else math.inf
    return math.copysign(magnitude, value)


def cast(dtype, value):
    if dtype == "bool":
        return value != 0
    if dtype in INTEGERS:
        return wrap(dtype, int(value))
    # As in CUDA, an integer reaches a narrow float through f32.
    if dtype in NARROW_FLOATS and isinstance(value, int):
        value = round_float("float32", value)
    return round_float(dtype, value)


def truncated_quotient(a, b):
    return int(Fraction(a, b))


def divide(a, b):
    with np.errstate(all="ignore"):
        return float(np.float64(a) / b)


def extremum(choose, dtype):
    """In f16 and bf16, a NaN gives the second operand. Elsewhere it is dropped, and -0 < 0."""

    def apply(a, b):
        if dtype in ("float16", "bfloat16"):
            return a if (a < b if choose is min else a > b) else b
        if a != a or b != b:
            return b if a != a else a
        return choose(a, b, key=lambda value: (value, math.copysign(1, value)))

    return apply


def operators(dtype):
    """By the name of TVM's node. The result is still to be cast to `dtype`."""
    common = {"Add": operator.add, "Sub": operator.sub, "Mul": operator.mul}
    if dtype in FLOATS:
        return common | {"Div": divide, "Min": extremum(min, dtype), "Max": extremum(max, dtype)}
    return common | {
        "Div": truncated_quotient,
        "Mod": lambda a, b: a - truncated_quotient(a, b) * b,
        "FloorDiv": operator.floordiv,
        "FloorMod": operator.mod,
        "Min": min,
        "Max": max,
        "bitwise_and": operator.and_,
        "bitwise_or": operator.or_,
        "bitwise_xor": operator.xor,
        "shift_left": operator.lshift,
        "shift_right": operator.rshift,
    }


def draw(random, dtype):
    """A value that is often an edge case."""
    if dtype == "bool":
        return random.random() < 0.5
    if dtype in INTEGERS:
        power = 1 << random.randrange(bits(dtype))
        choices = [random.randint(-9, 9), power, -power, power - 1, random.getrandbits(64)]
        return wrap(dtype, random.choice(choices))
    special = random.choice([0.0, -0.0, 1.0, 0.5, math.inf, -math.inf, math.nan])
    pattern = random.getrandbits(ml_dtypes.finfo(numpy_type(dtype)).bits)
    with np.errstate(all="ignore"):
        raw = float(np.array(pattern, f"uint{bits(dtype)}").view(numpy_type(dtype)))
    return round_float(dtype, random.choice([special, raw, *[random.uniform(-300, 300)] * 2]))
