import numpy as np

from cases.case import FP8, as_bytes, case, flat, wide

ROWS, COLUMNS = 7, 256
CONFIG = {"dtype": "float16", "m": ROWS, "k": COLUMNS, "sf_layout": "linear"}


def values(data):
    x = data.normal((ROWS, COLUMNS), "float16")
    x *= np.exp2(data.random.integers(-6, 6, (ROWS, 1))).astype(np.float16)
    return x


def outputs(data, block):
    return as_bytes(*(data.output((ROWS, COLUMNS // share), "uint8") for share in (2, block)))


@case("mxfp8_quantize", **CONFIG)
def mxfp8(data):
    x = values(data)
    blocks = wide(x).reshape(-1, 32)
    exponents = np.ceil(np.log2(np.abs(blocks).max(axis=1, keepdims=True) / 448))
    data.reference = lambda: [(blocks / np.exp2(exponents)).astype(FP8), exponents + 127]
    results = data.output(blocks.shape, FP8), data.output(exponents.shape, "uint8")
    return [*flat(x), *as_bytes(*results), len(blocks)]


@case("mxfp4_quantize", **CONFIG)
def mxfp4(data):
    return [*flat(values(data)), *outputs(data, 32)]


@case("nvfp4_quantize", **CONFIG)
def nvfp4(data):
    x, scale = values(data), data.given([8], "float32")
    return [*flat(x), *outputs(data, 16), ROWS, x.size // 16, scale]


@case("nvfp4_quantize_per_token", **CONFIG)
def nvfp4_per_token(data):
    x, scale = values(data), data.given([1 / (448 * 6)], "float32")
    return [*flat(x), *outputs(data, 16), data.output(ROWS, "float32"), ROWS, scale]
