import re

import ml_dtypes
import numpy as np
import pytest
import tirx_mlir
from tiles.gemm_mma import gemm_mma
from tiles.gemm_tcgen05 import gemm_tcgen05
from tiles.gemm_wgmma import gemm_wgmma
from tiles.softmax import softmax

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")
BF16 = ml_dtypes.bfloat16


def build(function, arch):
    kernel = tirx_mlir.compile(function, arch=arch)
    resources = kernel.resources
    assert (resources.stack, resources.spill_stores, resources.spill_loads) == (0, 0, 0)
    return kernel


@pytest.mark.parametrize("arch", ["sm_80", "sm_100a"])
def test_softmax(arch):
    x = np.random.default_rng(0).normal(0, 4, (8, 1024)).astype(np.float32)
    y = np.zeros_like(x)
    kernel = build(softmax(*x.shape), arch)
    kernel.simulate(x, y)
    powers = np.exp(x - x.max(1, keepdims=True))
    np.testing.assert_allclose(y, powers / powers.sum(1, keepdims=True), rtol=1e-4)
    assert kernel.ptx.count("ld.global.v4") == kernel.ptx.count("st.global.v4") == 8


@pytest.mark.parametrize(
    ("gemm", "arch", "inputs", "output", "instructions"),
    [
        (gemm_mma, "sm_80", np.float16, np.float32, ["cp.async.cg", "m8n8.x4", "m16n8k16"]),
        (gemm_wgmma, "sm_90a", BF16, BF16, ["cp.async.bulk.tensor", "m64n256k16"]),
        (gemm_tcgen05, "sm_100a", BF16, BF16, ["tcgen05.mma", "32x32b.x128"]),
    ],
)
def test_gemm(gemm, arch, inputs, output, instructions):
    m, n, k = 256, 512, 640
    rng = np.random.default_rng(0)
    a, b = (rng.normal(size=(rows, k)).astype(inputs) for rows in (m, n))
    kernel = build(gemm(m, n, k), arch)
    assert all(instruction in kernel.ptx for instruction in instructions)
    expected = a.astype(np.float64) @ b.astype(np.float64).T
    for seed in range(2):
        c = np.zeros((m, n), output)
        kernel.simulate(a, b, c, seed=seed)
        np.testing.assert_allclose(c.astype(np.float64), expected, rtol=2**-8, atol=1e-3)
    build(gemm(8192, 8192, 8192), arch)


def test_explain_names_the_variant_on_the_authors_line(capsys):
    for _ in range(2):
        tirx_mlir.compile(softmax(4, 128), arch="sm_80", explain=True)
        assert re.search(r"softmax.py:\d+:\d+: remark: .* by 'vec_auto'", capsys.readouterr().err)
