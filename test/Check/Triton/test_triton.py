"""Kernels whose synchronisation is another compiler's are clean, and compute the right values."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import replay
from cases.attention import attend
from cases.case import Data, wide
from tirx_mlir import _core, _simulation

import tools

pytestmark = pytest.mark.sweep

ROWS = 256
#: An instruction that shows the kernel to be what its name says.
BUILDS = {
    (80, "pointers"): "cp.async.cg",
    (90, "pointers"): "wgmma.mma_async",
    (90, "descriptors"): "cp.async.bulk.tensor",
    (90, "specialised"): "setmaxnreg",
    (100, "pointers"): "tcgen05.mma",
    (100, "descriptors"): "cp.async.bulk.tensor",
    (100, "specialised"): "setmaxnreg",
}


def gemm(data):
    a, b = (data.normal((ROWS, 512), "float16", scale=0.25) for _ in range(2))
    return [a, b, data.output((ROWS, ROWS), "float16")], [ROWS, 512], wide(a) @ wide(b).T


def attention(data):
    q, k, v = (data.normal((ROWS, 64), "float16") for _ in range(3))
    return [q, k, v, data.output(q.shape, "float16")], [ROWS], attend(q, k, v, 0.125)


@pytest.mark.parametrize("build", BUILDS, ids=lambda build: f"sm_{build[0]}-{build[1]}")
@pytest.mark.parametrize("kernel", [gemm, attention])
def test_clean_and_right(kernel, build, tmp_path):
    python = tools.ROOT / ".venv-triton/bin/python"
    script = Path(__file__).with_name("triton_kernels.py")
    environment = os.environ | {"TRITON_CACHE_DIR": str(tmp_path)}
    printed = tools.run(str(python), script, kernel.__name__, *map(str, build), env=environment)
    built = json.loads(printed.stdout)
    assert BUILDS[build] in built["ptx"]

    for seed in range(4):
        data, blocks = Data(), ROWS // 128
        arrays, sizes, expected = kernel(data)
        scratch = data.zeros(max(built["scratch"] * blocks, 1), "uint8")
        memory = [*arrays, scratch]
        *pointers, spare = ({"address": (n + 1) << replay.ADDRESS_BITS} for n in range(len(memory)))
        call = {"call": "launch", "name": kernel.__name__, "shared": built["shared"]}
        call |= {"grid": [blocks, 1, 1], "block": [built["threads"], 1, 1]}
        call |= {"parameters": [*pointers, *sizes, spare, 0]}
        driver = replay.simulator(_core.simulator_driver())
        addresses = [array.ctypes.data for array in memory]
        launch = replay.prepare(driver, built["ptx"].encode(), built["ptx"], [call], addresses)
        _simulation.run(launch, [], memory, seed, 10**7, check=True)
        np.testing.assert_allclose(arrays[-1], expected, atol=1e-2)
