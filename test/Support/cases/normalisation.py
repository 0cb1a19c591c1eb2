import numpy as np

from cases.case import BF16, FP8, as_bytes, case, flat, wide

ROWS, HIDDEN, EPSILON = 5, 384, 1e-6


def normalise(x):
    return x / np.sqrt((x * x).mean(axis=-1, keepdims=True) + EPSILON)


def operands(data, dtype="float16"):
    return data.normal((ROWS, HIDDEN), dtype), data.normal(HIDDEN, dtype)


@case("rmsnorm", hidden_size=128, batch_size=ROWS)
def rmsnorm(data):
    x, weight = data.normal((ROWS, 128), "float16"), data.normal(128, "float16")
    data.reference = lambda: [normalise(wide(x)) * wide(weight)]
    return [*flat(x, weight, data.output(x.shape, "float16")), ROWS]


@case("flashinfer_rmsnorm", M=ROWS, H=HIDDEN, dtype="float16")
def flashinfer_rmsnorm(data):
    x, weight = operands(data)
    data.reference = lambda: [normalise(wide(x)) * wide(weight)]
    return [*flat(x, weight, data.output(x.shape, "float16")), ROWS, EPSILON]


@case("flashinfer_fused_add_rmsnorm", M=ROWS, H=HIDDEN, dtype="float16")
def fused_add_rmsnorm(data):
    x, weight = operands(data)
    residual = data.normal(x.shape, "float16")
    return [*flat(data.updated(x), data.updated(residual), weight), ROWS, EPSILON]


@case("flashinfer_layernorm", M=ROWS, H=HIDDEN)
def layernorm(data):
    x = data.normal((ROWS, HIDDEN), BF16, mean=1)
    gamma, beta = data.normal(HIDDEN, "float32"), data.normal(HIDDEN, "float32")
    data.reference = lambda: [normalise(wide(x) - wide(x).mean(1, keepdims=True)) * gamma + beta]
    return [*flat(data.output(x.shape, BF16), x, gamma, beta), ROWS, EPSILON, HIDDEN, HIDDEN]


@case("flashinfer_qk_rmsnorm", B=3, N=4, H=64, dtype="float16")
def qk_rmsnorm(data):
    x, weight = data.normal((3, 4, 64), "float16"), data.normal(64, "float16")
    return [*flat(x, weight, data.output(x.shape, "float16")), 3, 4, EPSILON, 256, 64, 256, 64]


@case("flashinfer_rmsnorm_quant", M=ROWS, H=HIDDEN, input_dtype="float16")
def rmsnorm_quant(data):
    x, weight = operands(data)
    out = data.output(x.shape, FP8)
    return [*flat(x, weight, out), ROWS, data.given([0.05], "float32"), EPSILON]


@case("flashinfer_rmsnorm_fp4quant", M=ROWS, H=HIDDEN, input_dtype="float16")
def rmsnorm_fp4quant(data):
    x, weight = operands(data)
    outputs = [data.output((ROWS, HIDDEN // share), "uint8") for share in (2, 16)]
    return [*flat(x, weight), *as_bytes(*outputs), data.given([30], "float32"), ROWS, EPSILON]


@case("act_and_mul", act="silu", dtype="float16", d=128, num_tokens=16)
def act_and_mul(data):
    x = data.normal((16, 256), "float16")
    gate, up = np.split(wide(x), 2, axis=1)
    data.reference = lambda: [gate / (1 + np.exp(-gate)) * up]
    return [x, data.output((16, 128), "float16")]
