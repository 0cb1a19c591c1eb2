"""C = A B^T for sm_100a. One thread feeds TMA, and one has the tensor core multiply."""

from typing import Any

from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.layout import S, TCol, TileLayout, TLane, tid_in_wg

M, N, K, STAGES = 128, 128, 64, 4

# A row of the result is a lane of tensor memory, and then the registers of one thread.
IN_LANES = TileLayout(S[(M, N) : (1 @ TLane, 1 @ TCol)])
IN_THREADS = TileLayout(S[(M, N) : (1 @ tid_in_wg, 1)])
COMMIT = "tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64"


def gemm_tcgen05(m: int, n: int, k: int) -> Any:
    """The sizes are multiples of the tile's."""

    @T.prim_func
    def gemm_tcgen05(a: T.handle, b: T.handle, c: T.handle) -> None:
        A = T.match_buffer(a, (m, k), "bfloat16")
        B = T.match_buffer(b, (n, k), "bfloat16")
        C = T.match_buffer(c, (m, n), "bfloat16")
        T.device_entry()
        x, y = T.cta_id([m // M, n // N])
        warp = T.warp_id([4])
        lane = T.lane_id([32])

        pool = T.SMEMPool()
        As = pool.alloc_tcgen05_mma_AB((STAGES, M, K), "bfloat16")
        Bs = pool.alloc_tcgen05_mma_AB((STAGES, N, K), "bfloat16")
        full = pool.alloc((STAGES,), "uint64", align=8)
        empty = pool.alloc((STAGES,), "uint64", align=8)
        done = pool.alloc((1,), "uint64", align=8)
        slot = pool.alloc((1,), "uint32", align=4)
        pool.commit()
        if warp == 0:
            T.ptx.tcgen05.alloc.cta_group__1.sync.aligned.shared__cta.b32(
                slot.ptr_to([0]), T.uint32(N)
            )
            T.ptx.tcgen05.relinquish_alloc_permit.cta_group__1.sync.aligned()
        elif warp == 1 and lane == 0:
            for s in range(STAGES):
                T.ptx.mbarrier.init.shared.b64(full.ptr_to([s]), T.uint32(1))
                T.ptx.mbarrier.init.shared.b64(empty.ptr_to([s]), T.uint32(1))
            T.ptx.mbarrier.init.shared.b64(done.ptr_to([0]), T.uint32(1))
            T.ptx.fence.proxy.async_.shared__cta()
        T.cuda.cta_sync()
        address: T.let = slot[0]
        sums = T.decl_buffer(
            (M, N), "float32", scope="tmem", allocated_addr=address, layout=IN_LANES
        )

        if warp == 0 and lane == 0:
            for i in T.serial(k // K, unroll=False):
                s = T.meta_var(i % STAGES)
                bar = T.meta_var(full.ptr_to([s]))
                T.cuda.mbarrier_wait(empty.ptr_to([s]), i // STAGES % 2 ^ 1)
                T.ptx.mbarrier.arrive.expect_tx.shared.b64(bar, T.uint32((M + N) * K * 2))
                Tx.copy_async(As[s, :, :], A[x * M : x * M + M, i * K : i * K + K], mbar=bar)
                Tx.copy_async(Bs[s, :, :], B[y * N : y * N + N, i * K : i * K + K], mbar=bar)
        elif warp == 1 and lane == 0:
            for i in T.serial(k // K, unroll=False):
                s = T.meta_var(i % STAGES)
                T.cuda.mbarrier_wait(full.ptr_to([s]), i // STAGES % 2)
                T.ptx.tcgen05.fence__after_thread_sync()
                Tx.gemm_async(sums, As[s, :, :], Bs[s, :, :], accum=i > 0)
                # The tensor core itself hands the stage back, once it has read it.
                T.ptx[COMMIT](empty.ptr_to([s]))
            T.ptx[COMMIT](done.ptr_to([0]))
        T.cuda.warp_sync()

        row = T.alloc_buffer((M, N), "float32", scope="local", layout=IN_THREADS)
        out = T.alloc_buffer((M, N), "bfloat16", scope="local", layout=IN_THREADS)
        T.cuda.mbarrier_wait(done.ptr_to([0]), 0)
        T.ptx.tcgen05.fence__after_thread_sync()
        Tx.wg.copy_async(row, sums)
        T.ptx.tcgen05.wait__ld.sync.aligned()
        Tx.wg.cast(out, row)
        Tx.wg.copy(C[x * M : x * M + M, y * N : y * N + N], out)
        T.cuda.cta_sync()
        if warp == 0:
            T.ptx.tcgen05.dealloc.cta_group__1.sync.aligned.b32(address, T.uint32(N))

    return gemm_tcgen05
