"""What TIRx's scalar types and operators mean, in exact Python arithmetic."""

import functools
import math
import operator
from fractions import Fraction
from random import Random

import ml_dtypes
import numpy as np

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
WIDE_FLOATS = ["float16", "bfloat16", "float32", "float64"]
NARROW_FLOATS = ["float8_e4m3fn", "float8_e5m2", "float6_e2m3fn", "float6_e3m2fn", "float4_e2m1fn"]
FLOATS = WIDE_FLOATS + NARROW_FLOATS
NUMBERS = INTEGERS + FLOATS


@functools.cache
def numpy_type(dtype):
    return np.dtype(getattr(ml_dtypes, dtype, dtype))


def bits(dtype):
    return 8 * numpy_type(dtype).itemsize


def wrap(dtype, value):
    span = 1 << bits(dtype)
    low = 0 if dtype[0] == "u" else -span // 2
    return (value - low) % span + low


@functools.cache
def float_format(dtype):
    limits = ml_dtypes.finfo(numpy_type(dtype))
    return limits.bits, float(limits.max), int(limits.minexp), int(limits.nmant)


def round_float(dtype, value):
    """To nearest, ties to even. Narrow floats saturate, and those with no NaN give their most."""
    width, largest, min_exponent, mantissa_bits = float_format(dtype)
    if value != value:
        return largest if width < 8 else value
    if value == 0:
        return float(value)
    magnitude = abs(value)
    if magnitude <= 2 * largest and magnitude != math.inf:
        step = max(math.frexp(value)[1] - 1, min_exponent) - mantissa_bits
        # Scaling a float by a power of two is exact.
        is_float = isinstance(value, float)
        steps = math.ldexp(magnitude, -step) if is_float else magnitude / Fraction(2) ** step
        magnitude = math.ldexp(round(steps), step)
    if magnitude > largest:
        magnitude = largest if dtype in NARROW_FLOATS else math.inf
    return math.copysign(magnitude, value)


def flush(value):
    """What f32 arithmetic makes of `value` under flush-to-zero."""
    return math.copysign(0, value) if abs(value) < 2**-126 else value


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
    width, _, min_exponent, _ = float_format(dtype)
    special = random.choice([0.0, -0.0, 1.0, 0.5, math.inf, -math.inf, math.nan])
    with np.errstate(all="ignore"):
        raw = np.array(random.getrandbits(width), f"uint{bits(dtype)}").view(numpy_type(dtype))
    tiny = math.ldexp(random.uniform(-2, 2), random.choice([min_exponent, -126]))
    choices = [special, float(raw), tiny, *[random.uniform(-300, 300)] * 2]
    return round_float(dtype, random.choice(choices))


@functools.cache
def samples(dtype):
    """Many such values, as an array to pick from."""
    random = Random(dtype)
    return np.array([draw(random, dtype) for _ in range(4096)], numpy_type(dtype))
