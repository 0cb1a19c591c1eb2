"""`bounds_check=True` traps on a subscript that stays in memory but leaves its own tensor."""

import numpy as np
import pytest
import tirx_mlir
from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx


@T.prim_func
def pooled(y: T.Buffer((32,), "float32"), shift: T.int32):
    T.device_entry()
    t = T.thread_id([32])
    pool = T.SMEMPool()
    before = pool.alloc((32,), "float32")
    middle = pool.alloc((32,), "float32")
    after = pool.alloc((32,), "float32")
    pool.commit()
    before[t] = 0.0
    after[t] = 0.0
    T.cuda.cta_sync()
    middle[t + shift] = 1.0
    T.cuda.cta_sync()
    y[t] = before[t] + after[t]


@T.prim_func
def rows(a: T.handle, shift: T.int32):
    n = T.int32()
    table = T.match_buffer(a, (4, n), "float32")
    T.device_entry()
    t = T.thread_id([32])
    table[1, t + shift] = 1.0


@T.prim_func
def tiled(y: T.Buffer((3, 32), "float32"), shift: T.int32):
    T.device_entry()
    T.warp_id([1])
    T.lane_id([32])
    Tx.warp.fill(y[1, shift : shift + 32], 1.0)


@pytest.mark.parametrize("shift", [-1, 1])
@pytest.mark.parametrize(
    ("function", "shape", "name"),
    [(pooled, 32, "middle"), (rows, (4, 32), "(table|a)"), (tiled, (3, 32), "y")],
)
def test_a_subscript_leaves_its_tensor(function, shape, name, shift):
    y = np.zeros(shape, np.float32)
    tirx_mlir.compile(function, arch="sm_90a").simulate(y, shift)
    checked = tirx_mlir.compile(function, arch="sm_90a", bounds_check=True)
    checked.simulate(y, 0)
    with pytest.raises(tirx_mlir.Error, match=rf"test_bounds.py:\d+: .* is outside `{name}`"):
        checked.simulate(y, shift)
