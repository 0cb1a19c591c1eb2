"""Arithmetic on packed and mixed types, and on bits, gives what NumPy does."""

import operator

import ml_dtypes
import numpy as np
import pytest
from hand_written import assert_same_bits, compute, run

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

F, U16, U32, U64 = np.float32, np.uint16, np.uint32, np.uint64
HALVES = {"f16": np.float16, "bf16": ml_dtypes.bfloat16}
OPERATORS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}


def bits(dtype, columns, count=4096):
    size = np.dtype(dtype).itemsize
    return np.frombuffer(np.random.default_rng(0).bytes(columns * count * size), dtype).reshape(
        columns, -1
    )


def normal(dtype, seed):
    return np.random.default_rng(seed).normal(size=1024).astype(dtype)


@pytest.mark.parametrize("half", HALVES)
@pytest.mark.parametrize(
    ("name", "function"), [*OPERATORS.items(), ("min", np.fmin), ("max", np.fmax)]
)
def test_pairs_of_halves(name, function, half):
    a, b = bits(HALVES[half], 2, 2**16)
    actual = compute(f"{name}.{half}x2 d, a, b", U32, a=a.view(U32), b=b.view(U32))
    # `fmin` passes over quiet NaNs only.
    wide = [np.where(x != x, np.nan, x.astype(float)) for x in (a, b)]
    assert_same_bits(actual.view(a.dtype), function(*wide).astype(a.dtype))


@pytest.mark.parametrize("half", HALVES)
def test_every_power_of_two(half):
    a = np.arange(2**16, dtype=U16).view(HALVES[half])
    flushes = half == "bf16"
    actual = compute(f"ex2.approx{'.ftz' * flushes}.{half}x2 d, a", U32, a=a.view(U32))
    expected = np.exp2(a.astype(float)).astype(a.dtype)
    expected[flushes & (expected.astype(float) < 2.0**-126)] = 0
    assert_same_bits(actual.view(a.dtype), expected)


def test_powers_of_two_are_correctly_rounded():
    a = np.append(np.linspace(-160, 140, 50001), [np.nan, np.inf, -np.inf, 1e30]).astype(F)
    assert_same_bits(compute("ex2.approx.f32 d, a", F, a=a), np.exp2(a.astype(float)).astype(F))


@pytest.mark.parametrize(
    ("instruction", "operands", "expected"),
    [
        # The product is a tie, which an addend far below f64's last place decides.
        ("fma.rn.bf16 d, a, b, c", [0x3F88, 0x3F88, 0x0080], 0x3F91),
        ("fma.rn.bf16 d, a, b, c", [0x3F88, 0x3F88, 0x8080], 0x3F90),
        ("fma.rn.oob.f16 d, a, b, c", [0x3C00, 0x7FF7, 0x3C00], 0),
        ("fma.rn.oob.f16 d, a, b, c", [0x3C00, 0x7FFF, 0x3C00], 0x7FFF),
        ("fma.rn.oob.f16 d, a, b, c", [0x3C00, 0x3C00, 0x3C00], 0x4000),
        ("mul.sat.f16 d, a, b", [0x0400, 0x3800], 0x0200),
        ("mul.ftz.sat.f16 d, a, b", [0x0400, 0x3800], 0),
        ("min.f16 d, a, b", [0x0000, 0x8000], 0x8000),
    ],
)
def test_edge_of_halves(instruction, operands, expected):
    columns = {name: U16([value]) for name, value in zip("abc", operands, strict=False)}
    assert compute(instruction, U16, **columns) == expected


def test_a_widened_zero_keeps_its_sign_when_rounding_down():
    assert compute("add.rm.f32.f16 d, a, b", U32, a=U16([0]), b=F([0])) == 0


@pytest.mark.parametrize("half", HALVES)
def test_pairs_that_widen(half):
    a, b, c = normal(HALVES[half], 0), normal(F, 1), normal(F, 2)
    columns = {"a": a.view(U32), "b": b.view(U64), "c": c.view(U64)}
    actual = compute(f"sub.f32x2.{half}x2.f32x2 d, a, b", U64, **columns)
    assert_same_bits(actual.view(F), a.astype(F) - b)
    actual = compute(f"fma.rn.f32x2.{half}x2.f32x2.f32x2 d, a, b, c", U64, **columns)
    assert_same_bits(actual.view(F), (a.astype(float) * b + c).astype(F))


@pytest.mark.parametrize(
    "opcode", ["add.rz.ftz.f16x2", "sub.rz.bf16x2", "mul.ftz.rz.f16x2", "mul.rz.bf16x2"]
)
def test_pairs_that_narrow(opcode):
    dtype = HALVES[opcode.split(".")[-1].removesuffix("x2")]
    a, b = normal(F, 0), normal(F, 1)
    actual = compute(f"{opcode}.f32x2.f32x2 d, a, b", U32, a=a.view(U64), b=b.view(U64))
    exact = OPERATORS[opcode[:3]](a.astype(float), b)
    nearest = exact.astype(dtype)
    expected = (nearest.view(U16) - (abs(nearest.astype(float)) > abs(exact))).view(dtype)
    expected[abs(exact) < float(ml_dtypes.finfo(dtype).tiny)] *= 0
    assert_same_bits(actual.view(dtype), expected)


@pytest.mark.parametrize(("own", "other"), [("f16", "bf16"), ("bf16", "f16")])
def test_a_product_of_unlike_halves(own, other):
    a, b = normal(HALVES[own], 0), normal(HALVES[other], 1)
    actual = compute(f"mul.{own}x2.{own}x2.{other}x2 d, a, b", U32, a=a.view(U32), b=b.view(U32))
    assert_same_bits(actual.view(a.dtype), a * b.astype(F).astype(a.dtype))


@pytest.mark.parametrize("name", ["eq", "ne", "lt", "le", "gt", "ge"])
def test_comparisons(name):
    a, b = bits(U32, 2) & 0x81808180
    function = getattr(operator, name)
    for type_, dtype in {"u8x4": "u1", "s8x4": "i1", "u16x2": "u2", "s16x2": "i2"}.items():
        actual = compute(f"set.{name}.{type_} d, a, b", U32, a=a, b=b).view(f"i{dtype[1]}")
        np.testing.assert_array_equal(actual, -1 * function(a.view(dtype), b.view(dtype)))
    for type_, dtype in {"u32": "u4", "s32": "i4", "f32": "f4"}.items():
        text = f"setp.lt.u32 q, t, 999; setp.{name}.xor.{type_} p, a, b, !q; selp.b32 d, 1, 0, p"
        expected = function(a.view(dtype), b.view(dtype)) ^ (np.arange(len(a)) >= 999)
        np.testing.assert_array_equal(compute(text, U32, a=a, b=b), expected)


@pytest.mark.parametrize(("half", "shift"), [("lo", 0), ("hi", 64)])
def test_products_without_carries(half, shift):
    a, b, c = bits(U64, 3, 32)
    digits = [x[:, None] >> np.arange(64, dtype=U64) & 1 for x in (a, b)]
    products = [np.append(np.convolve(x, y) % 2, U64(0)) for x, y in zip(*digits, strict=True)]
    expected = (np.array(products)[:, shift : shift + 64] << np.arange(64, dtype=U64)).sum(axis=1)
    actual = compute(f"clmad.{half}.u64 d, a, b, c", U64, a=a, b=b, c=c)
    np.testing.assert_array_equal(actual, expected ^ c)


@pytest.mark.parametrize(("name", "function"), [("and", operator.and_), ("or", operator.or_)])
def test_a_truth_table_sets_a_predicate(name, function):
    a, b, c = bits(U32, 3, 64) & 1
    text = f"setp.lt.u32 q, t, 32; lop3.{name}.b32 r1|p, a, b, c, 0x78, q; selp.b32 d, 2, r1, p"
    value = a ^ (b & c)
    expected = np.where(function(value != 0, np.arange(64) < 32), 2, value)
    np.testing.assert_array_equal(compute(text, U32, a=a, b=b, c=c), expected)


@pytest.mark.parametrize("operation", range(4))
@pytest.mark.parametrize(
    ("code", "dtype"), [(1, np.int8), (3, ml_dtypes.float8_e4m3fn), (0, np.float16)]
)
def test_compression_and_back(code, dtype, operation):
    size = np.dtype(dtype).itemsize
    a, b = bits(U32, 2, 512)
    groups = np.stack([a, b], axis=1).view(dtype).reshape(-1, 4)
    values = abs(groups.astype(float)) if operation & 1 else groups.astype(float)
    ranks = np.where(values == 0, np.copysign(1e-30, values), values) * (1 if operation & 2 else -1)
    kept = np.sort(np.argsort(np.nan_to_num(ranks, nan=-np.inf), kind="stable")[:, :2])
    shape = f"b{8 * size}.b4.sp::2:4"
    compress = (
        f"mov.b32 r3, {code << 2 | operation}; spcompress.{shape}.x1 {{r1}}, {{r2}}, {{a, b}}, r3"
    )
    indices = compute(f"{compress}; mov.b32 d, r1", U32, a=a, b=b)
    np.testing.assert_array_equal(indices, kept.reshape(512, -1) @ 16 ** np.arange(4 // size))
    expand = f"spdecompress.{shape}.x{2 // size} {{r4, r5}}, {{r1}}, {{r2}}; mov.b64 d, {{r4, r5}}"
    expected = np.where((kept[:, :, None] == np.arange(4)).any(axis=1), groups.view(f"u{size}"), 0)
    np.testing.assert_array_equal(
        compute(f"{compress}; {expand}", U64, a=a, b=b).view(f"u{size}"), expected.ravel()
    )


@pytest.mark.parametrize(
    ("instruction", "message"),
    [
        ("spcompress.b16.b2.sp::2:4.x1 {r1}, {d}, {a, a}, a", "0x8 names no type of 16 bits"),
        ("spdecompress.b8.b4.sp::1:4.x1 {d}, {a}, {r1}", "the index 8 is past its group of 4"),
        ("mov.u32 d, %gridid", "does not have this instruction with the operand '%gridid'"),
    ],
)
def test_refusal(instruction, message):
    with pytest.raises(RuntimeError, match=message):
        compute(instruction, U32, a=U32([8]))


def test_special_registers():
    names = ["tid.x", "tid.y", "tid.z", "nwarpid", "total_smem_size", "aggr_smem_size"]
    body = "mov.u32 r0, %warpid; mov.u32 r1, %laneid; mad.lo.u32 r0, r0, 32, r1; mov.u32 r1, s;"
    body += "mad.wide.u32 out, r0, 24, out;"
    body += "".join(
        f"mov.u32 r1, %{name}; st.u32 [out+{4 * i}], r1;" for i, name in enumerate(names)
    )
    out = np.zeros((105, 6), U32)
    run(body, out, out, arch="sm_90a", block=[3, 5, 7], shared=8)
    expected = [[x, y, z, 64, 16512, 17536] for z, y, x in np.ndindex(7, 5, 3)]
    np.testing.assert_array_equal(out, expected)
