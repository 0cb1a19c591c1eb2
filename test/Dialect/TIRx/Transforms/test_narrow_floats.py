"""The integer expansion of fp8, fp6 and fp4 casts, against ml_dtypes."""

import execute
import ml_dtypes
import numpy as np
import pytest

FORMATS = {
    "f8E3M4": "float8_e3m4",
    "f8E4M3": "float8_e4m3",
    "f8E4M3B11FNUZ": "float8_e4m3b11fnuz",
    "f8E4M3FN": "float8_e4m3fn",
    "f8E4M3FNUZ": "float8_e4m3fnuz",
    "f8E5M2": "float8_e5m2",
    "f8E5M2FNUZ": "float8_e5m2fnuz",
    "f8E8M0FNU": "float8_e8m0fnu",
    "f6E2M3FN": "float6_e2m3fn",
    "f6E3M2FN": "float6_e3m2fn",
    "f4E2M1FN": "float4_e2m1fn",
}


def all_values(type_):
    dtype = getattr(ml_dtypes, FORMATS[type_])
    return np.arange(1 << ml_dtypes.finfo(dtype).bits, dtype=np.uint8).view(dtype)


def cast(source, target, values, output, count):
    body = f"%y = tirx.narrow_cast %x0 : {source} to {target}"
    execute.run_thread(execute.elementwise(body, [source], target, count), values, output)


@pytest.mark.parametrize("type_", FORMATS)
def test_widening_is_exact(type_):
    values = all_values(type_)
    stored = values.view(np.uint8)
    if type_.startswith("f4"):
        stored = stored[0::2] | stored[1::2] << 4
    actual = np.zeros(len(values), np.float32)
    cast(type_, "f32", stored, actual, len(values))
    np.testing.assert_array_equal(actual, values.astype(np.float32))


@pytest.mark.parametrize("type_", FORMATS)
def test_narrowing_rounds_and_saturates(type_):
    dtype = all_values(type_).dtype
    exact = all_values(type_).astype(np.float64)
    exact = np.unique(exact[np.isfinite(exact)])
    points = np.concatenate([exact, (exact[1:] + exact[:-1]) / 2]).astype(np.float32)
    beside = [np.nextafter(points, np.float32(way)) for way in (-np.inf, np.inf)]
    inputs = np.concatenate([points, *beside, np.float32([np.inf, -np.inf, 3e38])])

    stored = np.zeros(len(inputs), np.uint8)
    cast("f32", type_, inputs, stored, len(inputs))
    if type_.startswith("f4"):
        stored = np.stack([stored & 15, stored >> 4], axis=1).ravel()[: len(inputs)]
    if type_ == "f8E8M0FNU":
        expected = exact[np.minimum(np.searchsorted(exact, np.abs(inputs)), len(exact) - 1)]
    else:
        expected = np.clip(inputs, exact[0], exact[-1]).astype(dtype).astype(np.float64)
    np.testing.assert_array_equal(stored.view(dtype).astype(np.float64), expected)
