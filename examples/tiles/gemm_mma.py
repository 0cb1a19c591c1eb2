"""C = A B^T for sm_80: `cp.async`, `ldmatrix` and `mma`, with two buffers."""

from typing import Any

from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.cuda.tile_primitive.tma_utils import mma_shared_layout
from tvm.tirx.layout import S, TileLayout, laneid

M, N, K = 128, 128, 32


def fragment(rows: int, columns: int) -> Any:
    """8x8 matrices, in each of which lane `l` holds two adjacent elements of row `l / 4`."""
    extents = (rows // 8, 8, columns // 8, 4, 2)
    return TileLayout(S[extents : (columns // 4, 4 @ laneid, 2, 1 @ laneid, 1)])


def gemm_mma(m: int, n: int, k: int) -> Any:
    """The sizes are multiples of the tile's. Each of four warps has a 64x64 quarter of it."""
    # The swizzle spreads the eight rows that `ldmatrix` reads over all banks.
    staged = mma_shared_layout("float16", 2, (2, M, K))

    @T.prim_func
    def gemm_mma(a: T.handle, b: T.handle, c: T.handle) -> None:
        A = T.match_buffer(a, (m, k), "float16")
        B = T.match_buffer(b, (n, k), "float16")
        C = T.match_buffer(c, (m, n), "float32")
        T.device_entry()
        x, y = T.cta_id([m // M, n // N])
        warp = T.warp_id([4])
        T.lane_id([32])
        As = T.alloc_buffer((2, M, K), "float16", scope="shared", layout=staged)
        Bs = T.alloc_buffer((2, N, K), "float16", scope="shared", layout=staged)
        Ar = T.alloc_buffer((64, K), "float16", scope="local", layout=fragment(64, K))
        Br = T.alloc_buffer((64, K), "float16", scope="local", layout=fragment(64, K))
        sums = T.alloc_buffer((64, 64), "float32", scope="local", layout=fragment(64, 64))
        top = T.meta_var(warp // 2 * 64)
        left = T.meta_var(warp % 2 * 64)

        Tx.warp.zero(sums)
        # Each trip starts to fetch one tile, and multiplies the one before it.
        for i in range(k // K + 1):
            if i < k // K:
                Tx.cta.copy_async(As[i % 2, :, :], A[x * M : x * M + M, i * K : i * K + K])
                Tx.cta.copy_async(Bs[i % 2, :, :], B[y * N : y * N + N, i * K : i * K + K])
            T.ptx.cp.async_.commit_group()
            if i > 0:
                T.ptx.cp.async_.wait_group(1)
                T.cuda.cta_sync()
                Tx.warp.copy(Ar, As[(i - 1) % 2, top : top + 64, :])
                Tx.warp.copy(Br, Bs[(i - 1) % 2, left : left + 64, :])
                Tx.warp.gemm(sums, Ar, Br, sums, transpose_B=True, beta=1.0)
                T.cuda.cta_sync()
        Tx.warp.copy(C[x * M + top : x * M + top + 64, y * N + left : y * N + left + 64], sums)

    return gemm_mma
