"""A literal and a loaded value, a scalar and a vector, give the same bits on every GPU."""

import itertools
import operator

import ml_dtypes
import numpy as np
import pytest
import tirx_mlir
from numbers_model import numpy_type
from tirx_mlir import builder as T

ARCHES = ["sm_75", "sm_80", "sm_90a", "sm_100a"]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def to(dtype):
    return lambda a, _: T.DType(dtype).with_lanes(a.dtype.lanes)(a)


def compute_four_ways(operations, dtype, pairs, arch, **mode):
    """For each operation and pair: loaded, as lanes, as literals, and with one literal."""
    count, literal = len(pairs), T.DType(dtype)
    given = np.array(pairs, numpy_type(dtype)).T.copy()

    def as_bits(value):
        return T.uint64(
            T.reinterpret(value, f"uint{value.dtype.bits}") if value.dtype.is_float else value
        )

    @T.function
    def kernel(x: T.tensor((2, count), dtype), y: T.tensor((len(operations), 4, count), "uint64")):
        def store(n, way, i, value):
            is_nan = value != value
            y[n, way, i] = T.select(is_nan, T.uint64(1 << 62), as_bits(value))

        with T.kernel():
            T.thread_id(1)
            for n, operation in enumerate(operations):
                for i in T.range(count, unroll=False):
                    store(n, 0, i, operation(x[0, i], x[1, i]))
                    lanes = (T.vector(x[side, 0], x[side, i]) for side in (0, 1))
                    store(n, 1, i, operation(*lanes).lane(1))
                for i, (a, b) in enumerate(given.T.tolist()):
                    store(n, 2, i, operation(literal(a), literal(b)))
                    store(n, 3, i, operation(x[0, i], literal(b)))

    y = np.zeros((len(operations), 4, count), np.uint64)
    tirx_mlir.compile(kernel, arch=arch, ptxas_options=["-O0"], **mode).simulate(given, y)
    return y


def assert_all_agree(operations, dtype, pairs, **mode):
    results = np.array([compute_four_ways(operations, dtype, pairs, a, **mode) for a in ARCHES])
    for arch, operation, way, pair in np.argwhere(results != results[0, :, :1]):
        pytest.fail(f"operation {operation} of {pairs[pair]}, way {way} on {ARCHES[arch]}")
    return results[0, :, 0]


ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv, operator.lt, T.min, T.max]
ARITHMETIC += [
    T.math.copysign,
    lambda a, b: T.math.fma(a, b, a),
    lambda a, b: T.select(a < b, a, b),
]
UNARY = [
    lambda a, _, f=f: f(a) for f in (operator.neg, abs, T.math.floor, T.math.ceil, T.math.sqrt)
]
CASTS = [*map(to, ["bool", "float16", "bfloat16", "float32", "float64", "float8_e8m0fnu"])]


@pytest.mark.parametrize("ftz", [True, pytest.param(False, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_arithmetic_near_zero(dtype, ftz):
    limits = ml_dtypes.finfo(numpy_type(dtype))
    small, least_normal = 3 * float(limits.smallest_subnormal), float(limits.tiny)
    others = [1.0, -1.0, 0.0, -0.0, 0.5, np.nan]
    pairs = [*itertools.product([-small, least_normal, -0.0], others)]
    results = assert_all_agree(ARITHMETIC, dtype, pairs, ftz=ftz)
    # -small * 1 is flushed only in f32.
    assert results[2, 0] == (1 << limits.bits - 1) + (0 if ftz and dtype == "float32" else 3)


@pytest.mark.parametrize("fast_math", [False, pytest.param(True, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_casts_and_signs_near_zero(dtype, fast_math):
    small = 3 * float(ml_dtypes.finfo(numpy_type(dtype)).smallest_subnormal)
    pairs = [(value, 1.0) for value in (small, -small, 1e-40, -1e-40)]
    assert_all_agree(UNARY + CASTS, dtype, pairs, ftz=True, fast_math=fast_math)


def test_the_least_scale_is_not_flushed_on_its_way_to_f64():
    results = assert_all_agree([to("float64")], "float8_e8m0fnu", [(2.0**-127, 1.0)], ftz=True)
    assert results.view(np.float64) == 2.0**-127


def test_libdevice_computes_a_literal_too():
    functions = [lambda a, _, f=f: f(a) for f in (T.math.exp, T.math.tan, T.math.sinh)]
    pairs = [(value, 0.0) for value in np.linspace(0.1, 9, 12, dtype="f").tolist()]
    results = compute_four_ways(functions, "float32", pairs, "sm_90a")
    assert (results == results[:, :1]).all()


@pytest.mark.parametrize(
    ("dtype", "value", "expected"),
    [
        ("int16", -263, -264),
        ("int32", 2**24 + 2**16 + 1, 2**24 + 2**17),
        ("uint32", 2**31 + 2**23 + 1, 2**31 + 2**24),
        ("int64", -(2**60 + 2**52 + 1), -(2**60 + 2**53)),
        ("uint64", 2**63 + 2**55 + 1, 2**63 + 2**56),
        ("float64", 2**24 + 2**16 + 0.5, 2**24 + 2**17),
    ],
)
def test_bfloat16_is_reached_in_one_rounding(dtype, value, expected):
    """Each value is just past a tie, which an f32 on the way would make a tie."""
    results = assert_all_agree([to("bfloat16")], dtype, [(value, 0)])
    assert float(results.astype(np.uint16).view(ml_dtypes.bfloat16)[0, 0]) == expected


def test_an_fma_of_bfloat16_rounds_once():
    """17 * 17 is a tie, which the least addend breaks."""
    results = assert_all_agree([lambda a, b: T.math.fma(a, a, b)], "bfloat16", [(17, 2.0**-100)])
    assert float(results.astype(np.uint16).view(ml_dtypes.bfloat16)[0, 0]) == 290


@pytest.mark.parametrize("dtype", ["float8_e5m2", "float8_e4m3fn", "float8_e4m3fnuz"])
def test_the_sign_of_a_narrow_float(dtype):
    @T.function
    def signs(x: T.tensor(256, dtype), y: T.tensor((2, 256), dtype)):
        with T.kernel():
            t = T.thread_id(256)
            y[0, t], y[1, t] = -x[t], abs(x[t])

    x = np.arange(256, dtype=np.uint8).view(numpy_type(dtype))
    y = np.zeros((2, 256), x.dtype)
    tirx_mlir.compile(signs, arch="sm_90a").simulate(x, y)
    np.testing.assert_array_equal(y.astype("f"), [-x.astype("f"), abs(x.astype("f"))])


@pytest.mark.parametrize("ftz", [False, True])
@pytest.mark.parametrize("rounding", [None, "rz"])
@pytest.mark.parametrize("arch", ["sm_80", "sm_100a"])
def test_tile_arithmetic_is_the_same_alone_and_in_pairs(arch, rounding, ftz):
    @T.function
    def double(x: T.tensor((2, 8), "float32"), y: T.tensor(9, "float32")):
        with T.kernel():
            T.thread_id(1)
            a, b, total = T.alloc(8, "float32"), T.alloc(8, "float32"), T.alloc(1, "float32")
            for i in range(8):
                a[i], b[i] = x[0, i], x[1, i]
            T.tile.sum(total, b)
            T.tile.add(a, a, b, **({"rounding_mode": rounding} if rounding else {}))
            for i in range(8):
                y[i] = a[i]
            y[8] = total[0]

    x, y = np.zeros((2, 8), "f"), np.zeros(9, "f")
    x[:, 0], x[1, 1] = (1, 0), 1e-40
    x[0, 2], x[1, 2], x[1, 6] = 1, 0.75 * 2**-23, -0.75 * 2**-23
    tirx_mlir.compile(double, arch=arch, ftz=ftz).simulate(x, y)
    assert y[1] == (0 if ftz else x[1, 1])
    assert y[2] == (1 if rounding else 1 + 2**-23)
    x[1, [2, 6]] = 0
    tirx_mlir.compile(double, arch=arch, ftz=ftz).simulate(x, y)
    assert y[8] == (0 if ftz else x[1, 1])
