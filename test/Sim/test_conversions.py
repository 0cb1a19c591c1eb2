"""`cvt` gives what NumPy and ml_dtypes do, in the forms that take all lanes at once too."""

import ml_dtypes
import numpy as np
import pytest
from hand_written import assert_same_bits, compute

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

F, U8, U16, U32 = np.float32, np.uint8, np.uint16, np.uint32
HALVES = {"f16": np.float16, "bf16": ml_dtypes.bfloat16}
NARROW = {
    "e4m3": ml_dtypes.float8_e4m3fn,
    "e5m2": ml_dtypes.float8_e5m2,
    "e2m3": ml_dtypes.float6_e2m3fn,
    "e3m2": ml_dtypes.float6_e3m2fn,
    "e2m1": ml_dtypes.float4_e2m1fn,
}
ALL_16_BITS = np.arange(2**16, dtype=U16)
#: Every tie of every narrower format, and the f32 on either side of it.
SINGLES = (np.arange(0, 2**32, 2**12)[::3, None] + [-1, 0, 1]).astype(U32).view(F).ravel()


def random(dtype, count=2048, seed=0):
    return np.random.default_rng(seed).integers(0, np.iinfo(dtype).max, count, dtype, True)


def spread(count=2048, seed=0):
    """Both signs, from below the subnormals of f16 to above its largest number."""
    generator = np.random.default_rng(seed)
    return (generator.normal(size=count) * 2.0 ** generator.integers(-26, 18, count)).astype(F)


def saturate(values, dtype):
    largest = float(ml_dtypes.finfo(dtype).max)
    has_nan = np.isnan(F("nan").astype(dtype))
    values = values if has_nan else np.nan_to_num(values, nan=largest)
    return values.clip(-largest, largest).astype(dtype)


def convert_to_narrow(instruction, name, count=2, **columns):
    """Gives a column for each element of the result, the lowest first."""
    bits = 4 if name == "e2m1" else 8
    packed = compute(instruction, f"u{count * bits // 8}", **columns)
    fields = packed[:, None] >> np.arange(count) * bits & 2**bits - 1
    return fields.astype(U8).view(NARROW[name]).T


def list_magnitudes(dtype):
    """The finite ones, in order."""
    codes = np.arange(2 ** (ml_dtypes.finfo(dtype).bits - 1), dtype=f"u{np.dtype(dtype).itemsize}")
    values = codes.view(dtype).astype(float)
    return values[np.isfinite(values)]


def round_up_by_chance(values, fractions, dtype):
    """Toward zero, unless what is lost and `fractions` make a whole step. This saturates."""
    steps = list_magnitudes(dtype)
    below = np.minimum(np.searchsorted(steps, abs(values), "right") - 1, len(steps) - 2)
    lost = (abs(values) - steps[below]) / (steps[below + 1] - steps[below])
    return np.copysign(steps[below + (lost + fractions >= 1)], values).astype(dtype)


@pytest.mark.parametrize("name", HALVES)
def test_every_half_widens(name):
    halves = ALL_16_BITS.view(HALVES[name])
    assert_same_bits(compute(f"cvt.f32.{name} d, a", F, a=halves), halves.astype(F))


@pytest.mark.parametrize("name", HALVES)
def test_singles_round_to_halves(name):
    dtype = HALVES[name]
    assert_same_bits(compute(f"cvt.rn.{name}.f32 d, a", dtype, a=SINGLES), SINGLES.astype(dtype))
    a, b = SINGLES[::7], -SINGLES[::7]
    pairs = compute(f"cvt.rn.relu.satfinite.{name}x2.f32 d, a, b", U32, a=a, b=b).view(dtype)
    assert_same_bits(pairs[1::2], saturate(np.where(a <= 0, F(0), a), dtype))
    assert_same_bits(pairs[::2], saturate(np.where(b <= 0, F(0), b), dtype))


@pytest.mark.parametrize("name", NARROW)
@pytest.mark.parametrize("half", HALVES)
def test_every_half_narrows(half, name):
    halves = ALL_16_BITS.view(HALVES[half])
    instruction = f"cvt.rn.satfinite.{name}x2.{half}x2 d, a"
    actual = convert_to_narrow(instruction, name, a=halves.view(U32))
    assert_same_bits(actual.T.ravel(), saturate(halves.astype(F), NARROW[name]))


@pytest.mark.parametrize("name", NARROW)
def test_every_narrow_float_widens_with_every_scale(name):
    codes = (ALL_16_BITS % 2 ** ml_dtypes.finfo(NARROW[name]).bits).astype(U8)
    values = codes.view(NARROW[name]).astype(float)
    packed = codes[::2] | codes[1::2] << 4 if name == "e2m1" else codes.view(U16)
    actual = compute(f"cvt.rn.f16x2.{name}x2 d, a", U32, a=packed).view(np.float16)
    assert_same_bits(actual, values.astype(np.float16))
    scales = (ALL_16_BITS // 256 + ALL_16_BITS % 2 * 5).astype(U8)
    instruction = f"cvt.rn.scaled::n2::ue8m0.bf16x2.{name}x2 d, a, b"
    actual = compute(instruction, U32, a=packed, b=scales.view(U16)).view(HALVES["bf16"])
    factors = scales.view(ml_dtypes.float8_e8m0fnu).astype(float)
    assert_same_bits(actual, (values * factors).astype(F).astype(HALVES["bf16"]))


@pytest.mark.parametrize("name", NARROW)
def test_narrowing_toward_zero_with_one_scale_and_no_negative_zero(name):
    a, b, scales = spread(), spread(seed=1), 117 + random(U8) % 20
    a[0], scales[0] = 1e-38, 0
    instruction = f"cvt.rz.satfinite.pzo.scaled::n1::ue8m0.{name}x2.f32 d, a, b, c"
    for actual, source in zip(
        convert_to_narrow(instruction, name, a=a, b=b, c=scales), (b, a), strict=True
    ):
        flushed = np.where(abs(source) < 2.0**-126, 0, source.astype(float))
        expected = round_up_by_chance(flushed / 2.0 ** (scales - 127.0), 0, NARROW[name])
        assert_same_bits(actual, (expected.astype(F) + 0).astype(NARROW[name]))


@pytest.mark.parametrize(("name", "bits"), [("f16", 13), ("bf16", 16)])
def test_stochastic_rounding_to_halves(name, bits):
    a, b, chance = spread(), spread(seed=1), random(U16, 4096) >> 16 - bits
    instruction = f"cvt.rs.satfinite.{name}x2.f32 d, a, b, c"
    actual = compute(instruction, U32, a=a, b=b, c=chance.view(U32)).view(HALVES[name])
    values = np.stack([b, a], axis=1).ravel()
    assert_same_bits(actual, round_up_by_chance(values, chance / 2**bits, HALVES[name]))


def test_stochastic_rounding_may_overflow():
    a, chance = F([65520, 65520, np.nan]), U32([0x0FFF, 0x1000, 0])
    actual = compute("cvt.rs.f16x2.f32 d, a, a, c", U32, a=a, c=chance).view(np.float16)
    assert_same_bits(actual[::2], np.float16([65504, np.inf, np.nan]))


@pytest.mark.parametrize("name", NARROW)
def test_stochastic_rounding_of_four(name):
    sources = {key: spread(seed=seed) for seed, key in enumerate("feba")}
    chance = random(U32)
    instruction = f"cvt.rs.satfinite.{name}x4.f32 d, {{a, b, e, f}}, c"
    actual = convert_to_narrow(instruction, name, 4, c=chance, **sources)
    bits = np.unpackbits(chance.view(U8), bitorder="little").reshape(-1, 4, 8)
    pairs = [[0, 2], [1, 3]] if name == "e2m1" else [[0, 1], [2, 3]]
    weights = 2.0 ** np.arange(-16, 0)
    fractions = [
        bits[:, pair].reshape(-1, 16) @ weights[::way] for pair in pairs for way in (1, -1)
    ]
    for column, source, fraction in zip(actual, sources.values(), fractions, strict=True):
        assert_same_bits(column, round_up_by_chance(source, fraction, NARROW[name]))


def test_fixed_point():
    values = np.append(np.arange(-600, 600) / 256, [np.nan, -np.inf]).astype(F)
    scales = 126 + random(U8, len(values)) % 3
    factors = 2.0 ** (scales - 127.0)
    columns = {"a": values[1::2].copy(), "b": values[::2].copy(), "c": scales.view(U16)}
    instruction = "cvt.rn.satfinite.scaled::n2::ue8m0.s2f6x2.f32 d, a, b, c"
    fixed = compute(instruction, U16, "sm_100a", **columns)
    expected = np.nan_to_num(np.rint(values / factors * 64), nan=127).clip(-128, 127)
    np.testing.assert_array_equal(fixed.view(np.int8), expected)
    instruction = "cvt.rn.relu.scaled::n2::ue8m0.bf16x2.s2f6x2 d, a, c"
    back = compute(instruction, U32, "sm_100a", a=fixed, c=scales.view(U16)).view(HALVES["bf16"])
    np.testing.assert_array_equal(back.astype(float), np.maximum(expected, 0) / 64 * factors)


def test_ue5m3():
    exponents, mantissas = np.divmod(np.arange(255), 8)
    steps = (mantissas / 8 + (exponents > 0)) * 2.0 ** (np.maximum(exponents, 1) - 15)
    codes = np.arange(256, dtype=U8).view(U16)
    wide = compute("cvt.rn.bf16x2.ue5m3x2 d, a", U32, a=codes).view(HALVES["bf16"])
    np.testing.assert_array_equal(wide.astype(float), [*steps, np.nan])
    a = abs(spread())
    actual = compute("cvt.rp.satfinite.ue5m3x2.f32 d, a, a", U16, a=a) & 0xFF
    np.testing.assert_array_equal(actual, np.searchsorted(steps, a).clip(max=254))


@pytest.mark.parametrize(
    ("mode", "function"), [("rni", np.rint), ("rzi", np.trunc), ("rmi", np.floor), ("rpi", np.ceil)]
)
def test_rounding_to_integers(mode, function):
    a = SINGLES[::5].copy()
    assert_same_bits(compute(f"cvt.{mode}.f32.f32 d, a", F, a=a), function(a))
    expected = np.nan_to_num(function(a).astype(float)).clip(-(2**31), 2**31 - 1)
    np.testing.assert_array_equal(compute(f"cvt.{mode}.s32.f32 d, a", np.int32, a=a), expected)


@pytest.mark.parametrize("name", ["s8", "u16", "s32", "u32"])
def test_integers_round_to_singles(name):
    size = int(name[1:]) // 8
    a = random(f"u{size}").view(f"{name[0].replace('s', 'i')}{size}")
    assert_same_bits(compute(f"cvt.rn.f32.{name} d, a", F, a=a), a.astype(F))


def test_a_conversion_that_the_isa_lacks():
    with pytest.raises(RuntimeError, match="does not have this instruction for these types"):
        compute("cvt.rs.f16.f32 d, a, a", U16, a=F([1]))
