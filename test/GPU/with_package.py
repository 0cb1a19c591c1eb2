"""Compiles and launches through the Python package, on a GPU or else in the simulator."""

import copy
from pathlib import Path

import checks
import tirx_mlir
import torch
from tirx_mlir import builder as T


@T.function
def fetch(tiles: T.tensor_map, y: T.tensor((8, 32), "float32")):
    with T.kernel():
        t = T.thread_id(32)
        tile, full = T.alloc((8, 32), "float32", "shared", align=128), T.alloc(1, "int64", "shared")
        with T.if_(t == 0):
            T.ptx.mbarrier_init.shared.b64(full.data, 1)
            T.ptx.fence_proxy["async"]()
            T.ptx.mbarrier_arrive["expect_tx.shared.b64"](full.data, 1024)
            T.ptx.cp_async_bulk_tensor["2d.shared::cta.global.mbarrier::complete_tx::bytes"](
                tile.data, tiles, 32, 8, full.data
            )
        T.cuda.cta_sync()
        T.cuda.mbarrier_wait(full.data, 0)
        for row in range(8):
            y[row, t] = tile[row, t]


def compile_and_run(device):
    def build(program, name):
        if device == "cpu":
            return tirx_mlir.compile(program, arch="sm_90a")[name].simulate
        return tirx_mlir.compile(program)[name]

    checks.wgmma(build(tirx_mlir.load(Path(__file__).with_name("kernels.mlir")), "wgmma"), device)

    x = checks.normal(16, 64, device=device, dtype=torch.float32)
    y = torch.zeros(8, 32, device=device)
    build(fetch, "fetch")(copy.copy(tirx_mlir.TensorMap(x, box=[8, 32])), y)
    assert torch.equal(y, x[8:, 32:])
