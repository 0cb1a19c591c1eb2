"""C = A B^T for sm_90a. One warp feeds TMA, and two warpgroups run `wgmma`."""

import math
from typing import Any

from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.layout import S, TileLayout, laneid, wid_in_wg

M, N, K, STAGES = 128, 256, 64, 4

# How `wgmma` leaves 64 rows of its result in a warpgroup.
FRAGMENT = TileLayout(S[(4, 2, 8, N // 8, 4, 2) : (1 @ wid_in_wg, 2, 4 @ laneid, 4, 1 @ laneid, 1)])


def gemm_wgmma(m: int, n: int, k: int) -> Any:
    """The sizes are multiples of the tile's."""
    # CTAs that run together cover a band of this many rows of tiles, and so share them in L2.
    band = math.gcd(m // M, 16)

    @T.prim_func
    def gemm_wgmma(a: T.handle, b: T.handle, c: T.handle) -> None:
        A = T.match_buffer(a, (m, k), "bfloat16")
        B = T.match_buffer(b, (n, k), "bfloat16")
        C = T.match_buffer(c, (m, n), "bfloat16")
        T.device_entry()
        T.attr({"tirx.launch_bounds_min_blocks_per_sm": 1})
        x, y, z = T.cta_id([band, n // N, m // M // band])
        group = T.warpgroup_id([3])
        thread = T.thread_id_in_wg([128])
        top = T.meta_var((z * band + x) * M)

        pool = T.SMEMPool()
        As = pool.alloc_tcgen05_mma_AB((STAGES, M, K), "bfloat16")
        Bs = pool.alloc_tcgen05_mma_AB((STAGES, N, K), "bfloat16")
        # A stage is full once its bytes have come, and empty once both consumers have read it.
        full = pool.alloc((STAGES,), "uint64", align=8)
        empty = pool.alloc((STAGES,), "uint64", align=8)
        pool.commit()
        if group == 0 and thread < STAGES:
            T.ptx.mbarrier.init.shared.b64(full.ptr_to([thread]), T.uint32(1))
            T.ptx.mbarrier.init.shared.b64(empty.ptr_to([thread]), T.uint32(2))
            T.ptx.fence.proxy.async_.shared__cta()
        T.cuda.cta_sync()

        if group == 2:
            T.ptx.setmaxnreg.dec.sync.aligned.u32(40)
            if thread == 0:
                for i in T.serial(k // K, unroll=False):
                    s = T.meta_var(i % STAGES)
                    bar = T.meta_var(full.ptr_to([s]))
                    T.cuda.mbarrier_wait(empty.ptr_to([s]), i // STAGES % 2 ^ 1)
                    T.ptx.mbarrier.arrive.expect_tx.shared.b64(bar, T.uint32((M + N) * K * 2))
                    Tx.copy_async(As[s, :, :], A[top : top + M, i * K : i * K + K], mbar=bar)
                    Tx.copy_async(Bs[s, :, :], B[y * N : y * N + N, i * K : i * K + K], mbar=bar)
        else:
            T.ptx.setmaxnreg.inc.sync.aligned.u32(232)
            sums = T.alloc_buffer((64, N), "float32", scope="local", layout=FRAGMENT)
            out = T.alloc_buffer((64, N), "bfloat16", scope="local", layout=FRAGMENT)
            own = T.meta_var(group * 64)
            for i in T.serial(k // K, unroll=False):
                s = T.meta_var(i % STAGES)
                T.cuda.mbarrier_wait(full.ptr_to([s]), i // STAGES % 2)
                Tx.wg.gemm_async(sums, As[s, own : own + 64, :], Bs[s, :, :], accum=i > 0)
                T.ptx.wgmma.commit_group.sync.aligned()
                # This product runs on while the stage of the last one is handed back.
                T.ptx.wgmma.wait_group.sync.aligned(1)
                if i > 0 and thread == 0:
                    T.ptx.mbarrier.arrive.shared.b64(empty.ptr_to([(i - 1) % STAGES]), T.uint32(1))
            T.ptx.wgmma.wait_group.sync.aligned(0)
            Tx.wg.cast(out, sums)
            Tx.wg.copy(C[top + own : top + own + 64, y * N : y * N + N], out)

    return gemm_wgmma
