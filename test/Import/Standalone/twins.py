"""Small kernels in the TVMScript of TVM 0.27 and of the standalone package, with their arguments.

Run in either environment, it saves what they compute in the simulator.
"""

import importlib.util
import sys

import numpy as np
import tirx_mlir


def for_tvm():
    from tvm.script import tirx as T

    @T.prim_func
    def scan(x: T.handle, y: T.handle):
        n = T.int32()
        X = T.match_buffer(x, (n, 64), "float32")
        Y = T.match_buffer(y, (n, 64), "float32")
        T.device_entry()
        row = T.cta_id([n])
        t = T.thread_id([64])
        pool = T.alloc_shared((512,), "uint8")
        staged = T.decl_buffer((64,), "float32", data=pool.data, elem_offset=32, scope="shared")
        staged[t] = T.exp(X[row, t])
        T.cuda.cta_sync()
        total: T.float32 = 0.0
        for i in T.serial(1, t + 1, unroll=False):
            if staged[i] > 9.0:
                break
            if i % 3 == 0:
                continue
            total = total + T.max(staged[i], 1.0)
        Y[row, t] = T.if_then_else(t > 0, total / staged[t - 1], -1.0)

    @T.prim_func
    def lanes(A: T.Buffer((2, 2, 64), "uint32")):
        T.device_entry()
        x, y = T.cta_id([2, 2])
        rank, _ = T.cta_id_in_cluster([2, 1])
        warp = T.warp_id([2])
        lane = T.lane_id([32])
        value: T.uint32 = A[x, y, warp * 32 + lane]
        T.ptx.shfl_sync.bfly.b32(value, value, 1, 31, T.uint32(0xFFFFFFFF))
        T.ptx.brev.b32(value, value, pred=lane < 16, preserve_dst=True)
        while value > 1000:
            value = value >> 3
        A[x, y, warp * 32 + lane] = value + T.uint32(rank * 2 + T.cuda.warp_reduce(lane, "max"))

    @T.prim_func
    def fetch(a: T.handle, out: T.Buffer((16,), "float32"), words: T.Buffer((1,), "uint32")):
        pitch = T.int32()
        A = T.match_buffer(a, (8, 16), "float32", strides=(pitch, 1), layout=None)
        tiles: T.let = T.tvm_stack_alloca("tensormap", 1)
        T.tensormap_encode_tiled(
            tiles, A.data, 16, 8, pitch * 4, 16, 1, 1, 1, descriptor_dtype="float32", rank=2
        )
        T.device_entry()
        _ = T.thread_id([1])
        row = T.alloc_shared((16,), "float32", align=128)
        full = T.alloc_shared((1,), "uint64")
        T.ptx.mbarrier.init.shared.b64(full.data, 1)
        T.ptx.mbarrier.arrive.expect_tx.shared.b64(full.data, 64)
        T.ptx[FETCH](row.data, T.address_of(tiles), 0, 5, full.data)
        T.cuda.mbarrier_wait(full.data, 0)
        for i in T.vectorized(16):
            out[i] = row[i] + A[2, 3]
        T.cuda.tcgen05.encode_instr_descriptor(words.data, **PRODUCT)

    return scan, lanes, fetch


def for_standalone():
    from tvm_tirx.backend.cuda.launch import LaunchConfig
    from tvm_tirx.script import tirx as T

    n, pitch = T.dynamic("n", "int32"), T.dynamic("pitch", "int32")
    shifted, strided = T.TileLayout(T.S[64:1] + 32), T.TileLayout(T.S[(8, 16) : (pitch, 1)])

    @T.function
    def scan(X: T.Tensor((n, 64), "float32"), Y: T.Tensor((n, 64), "float32")):
        T.device_entry(launch=LaunchConfig(grid=n, block=64))
        row = T.cuda.block_idx("x")
        t = T.cuda.thread_idx("x")
        pool = T.alloc_shared((512,), "uint8")
        staged = T.decl_tensor(
            pool.data, ty_args=[T.Tensor((64,), "float32", scope="shared", layout=shifted)]
        )
        staged[t] = T.exp(X[row, t])
        T.cuda.cta_sync()
        total: T.float32 = 0.0
        for i in T.serial(1, t + 1, unroll=False):
            if staged[i] > 9.0:
                break
            if i % 3 == 0:
                continue
            total = total + T.max(staged[i], 1.0)
        Y[row, t] = T.if_then_else(t > 0, total / staged[t - 1], -1.0)

    @T.function
    def lanes(A: T.Tensor((2, 2, 64), "uint32")):
        T.device_entry(launch=LaunchConfig(grid=(2, 2), block=64, cluster=2))
        x = T.cuda.block_idx("x")
        y = T.cuda.block_idx("y")
        lane = T.cuda.lane_id()
        value: T.uint32 = A[x, y, T.cuda.warp_id() * 32 + lane]
        T.ptx.shfl_sync.bfly.b32(value, value, 1, 31, T.uint32(0xFFFFFFFF))
        T.ptx.brev.b32(value, value, pred=lane < 16, preserve_dst=True)
        while value > 1000:
            value = value >> 3
        rank = T.cuda.cluster_cta_id("x") * T.cuda.grid_dim("y")
        A[x, y, T.cuda.linear_thread_id()] = value + T.cast(
            rank + T.cuda.warp_reduce(lane, "max"), "uint32"
        )

    @T.function
    def fetch(
        A: T.Tensor((8, 16), "float32", layout=strided),
        out: T.Tensor((16,), "float32"),
        words: T.Tensor((1,), "uint32"),
    ):
        tiles = T.stack_alloca("tensormap", 1)
        T.cuda.tensormap_encode_tiled(
            tiles, A.data, 16, 8, pitch * 4, 16, 1, 1, 1, descriptor_dtype="float32", rank=2
        )
        T.device_entry(launch=LaunchConfig(grid=1, block=1))
        row = T.alloc_shared((16,), "float32", align=128)
        full = T.alloc_shared((1,), "uint64")
        T.ptx.mbarrier.init.shared.b64(full.data, 1)
        T.ptx.mbarrier.arrive.expect_tx.shared.b64(full.data, 64)
        T.ptx[FETCH](row.data, T.address_of(tiles), 0, 5, full.data)
        T.cuda.mbarrier_wait(full.data, 0)
        for i in T.vectorized(16):
            out[i] = row[i] + A[2, 3]
        T.cuda.tcgen05.encode_instr_descriptor(words.data, **PRODUCT)

    return scan, lanes, fetch


FETCH = "cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes"
PRODUCT = {"d_dtype": "float32", "a_dtype": "bfloat16", "b_dtype": "bfloat16", "M": 128, "N": 64}
PRODUCT |= {"K": 16, "trans_a": False, "trans_b": True}


def make_arguments():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(8, 20)).astype("f")
    return [
        [random.normal(size=(3, 64)).astype("f"), np.zeros((3, 64), "f")],
        [random.integers(0, 2**32, (2, 2, 64), np.uint32)],
        [matrix[:, :16], np.zeros(16, "f"), np.zeros(1, np.uint32)],
    ]


if __name__ == "__main__":
    functions = for_tvm() if importlib.util.find_spec("tvm") else for_standalone()
    arguments = make_arguments()
    for function, arrays in zip(functions, arguments, strict=True):
        tirx_mlir.compile(function, arch="sm_100a", cache=False).simulate(*arrays)
    np.savez(sys.argv[1], *(array for arrays in arguments for array in arrays))
