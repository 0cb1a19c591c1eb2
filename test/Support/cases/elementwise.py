import numpy as np

from cases.case import FP8, as_bytes, case, flat, wide


@case("act_and_mul", act="silu", dtype="float16", d=128, num_tokens=16)
def act_and_mul(data):
    x = data.normal((16, 256), "float16")
    gate, up = np.split(wide(x), 2, axis=1)
    data.reference = lambda: [gate / (1 + np.exp(-gate)) * up]
    return [x, data.output((16, 128), "float16")]


@case("mxfp8_quantize", dtype="float16", m=7, k=256, sf_layout="linear")
def mxfp8(data):
    x = data.normal((7, 256), "float16")
    x *= np.exp2(data.random.integers(-6, 6, (7, 1))).astype(np.float16)
    blocks = wide(x).reshape(-1, 32)
    exponents = np.ceil(np.log2(np.abs(blocks).max(axis=1, keepdims=True) / 448))
    data.reference = lambda: [(blocks / np.exp2(exponents)).astype(FP8), exponents + 127]
    results = data.output(blocks.shape, FP8), data.output(exponents.shape, "uint8")
    return [*flat(x), *as_bytes(*results), len(blocks)]
