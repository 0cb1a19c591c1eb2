# RUN: %import %inputs/instructions.json | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T


@I.ir_module
class Module:
    # A destination becomes a result and a store.
    # CHECK-LABEL: @destinations(
    @T.prim_func
    def destinations(R: T.Buffer((4,), "uint32"), i: T.int32, j: T.int32, wide: T.uint64):
        T.device_entry()
        # CHECK:      %[[BITS:.*]] = tirx_ptx.popc b64(%wide)
        # CHECK-NEXT: tirx.store %[[BITS]], %R[%i]
        T.ptx.popc.b64(R[i], wide)
        # CHECK-NEXT: %[[HALF:.*]]:2 = tirx_ptx.mov b64(%wide)
        # CHECK-NEXT: tirx.store %[[HALF]]#0, %R[%i]
        # CHECK-NEXT: tirx.store %[[HALF]]#1, %R[%j]
        T.ptx.mov.b64(R[i], R[j], wide)
        # CHECK-NEXT: %[[HALF:.*]]:2 = tirx_ptx.mov b64(%wide)
        # CHECK-NEXT: tirx.store %[[HALF]]#1, %R[%j]
        # CHECK-NOT:  tirx.store
        T.ptx.mov.b64(T.ptx.SINK, R[j], wide)

    # CHECK-LABEL: @guards(
    @T.prim_func
    def guards(R: T.Buffer((4,), "uint32"), i: T.int32, x: T.uint32, p: T.bool, wide: T.uint64):
        T.device_entry()
        # CHECK-NOT:  tirx.load
        # CHECK:      tirx_ptx.brev b32(%x) if %p :
        T.ptx.brev.b32(R[i], x, pred=p)
        # CHECK:      %[[OLD:.*]] = tirx.load %R[%i]
        # CHECK-NEXT: tirx_ptx.brev b32(%x) if %p else %[[OLD]]
        T.ptx.brev.b32(R[i], x, pred=p, preserve_dst=True)
        # CHECK:      %[[OLD:.*]] = tirx.load %R[%i]
        # CHECK-NEXT: %[[SUNK:.*]] = tirx.undef
        # CHECK-NEXT: tirx_ptx.mov b64(%wide) if %p else %[[OLD]], %[[SUNK]]
        T.ptx.mov.b64(R[i], T.ptx.SINK, wide, pred=p, preserve_dst=True)

    # TVM keeps a predicate in an integer.
    # CHECK-LABEL: @registers(
    @T.prim_func
    def registers(R: T.Buffer((4,), "uint32"), i: T.int32, x: T.float32, flag: T.uint32):
        T.device_entry()
        # CHECK:      %[[FLAG:.*]] = arith.cmpi ne, %flag, %c0_i32
        # CHECK-NEXT: %[[HOLDS:.*]] = tirx_ptx.setp lt.and.f32(%x, %x, %[[FLAG]])
        # CHECK-NEXT: %[[WORD:.*]] = arith.extui %[[HOLDS]] : i1 to i32
        # CHECK-NEXT: tirx.store %[[WORD]], %R[%i]
        T.ptx.setp.lt.and_.f32(R[i], x, x, T.ptx.pred(flag))

    # CHECK-LABEL: @memory(
    @T.prim_func
    def memory(R: T.Buffer((4,), "uint32"), p: T.handle, i: T.int32, x: T.uint32, y: T.uint64):
        T.device_entry()
        # CHECK:      %[[ADDRESS:.*]] = tirx_ptx.addr %p, %c16_i32
        # CHECK-NEXT: %[[WORD:.*]] = tirx_ptx.ld acquire.gpu.global.u32(%[[ADDRESS]])
        # CHECK-NEXT: tirx.store %[[WORD]], %R[%i]
        T.ptx.ld.acquire.gpu.global_.u32(R[i], T.ptx.addr(p, 16))
        # CHECK-NEXT: tirx_ptx.st global.v4.b64(%p, %y, %y, %y) {sinks = array<i32: 2>}
        T.ptx["st.global.v4.b64"](p, y, y, T.ptx.SINK, y)
        shared: T.let = T.cuda.cvta_generic_to_shared(p)
        # ptxas takes only a size of 64 bits.
        # CHECK:      %[[SIZE:.*]] = arith.extui %x : i32 to i64
        # CHECK-NEXT: tirx_ptx.st.bulk "weak.shared::cta"(%shared, %[[SIZE]])
        T.ptx.st_bulk.weak.shared__cta(shared, x)
        # CHECK-NEXT: tirx_ptx.mbarrier.arrive expect_tx.shared.b64(%shared, %x)
        T.ptx.mbarrier.arrive.expect_tx.shared.b64(shared, x)
        # CHECK-NEXT: tirx_ptx.fence.proxy "async.shared::cta"()
        T.ptx.fence.proxy.async_.shared__cta()

    # CHECK-LABEL: @conversions(
    @T.prim_func
    def conversions(R: T.Buffer((4,), "uint32"), i: T.int32, x: T.float32, y: T.float32):
        T.device_entry()
        # CHECK:      %[[PAIR:.*]] = tirx_ptx.cvt rn.f16x2.f32(%x, %y)
        # CHECK-NEXT: tirx.store %[[PAIR]], %R[%i]
        T.ptx.cvt.rn.f16x2.f32(R[i], x, y)

    # The record of this one names TVM's entries by a pattern.
    # CHECK-LABEL: @tensor_copies(
    @T.prim_func
    def tensor_copies(tiles: T.handle, shared: T.uint32, i: T.int32, j: T.int32):
        T.device_entry()
        # CHECK: tirx_ptx.cp.async.bulk.tensor "2d.global.shared::cta
        # CHECK-SAME: (%tiles, %i, %j, %shared)
        T.ptx["cp.async.bulk.tensor.2d.global.shared::cta.bulk_group"](tiles, i, j, shared)

    # An operand that is read and written is both loaded and stored.
    # CHECK-LABEL: @accumulators(
    @T.prim_func
    def accumulators(D: T.Buffer((4,), "float32"), a: T.uint64, b: T.uint64, p: T.bool):
        T.device_entry()
        # CHECK-COUNT-4: tirx.load %D[
        # CHECK:         %[[D:.*]]:4 = tirx_ptx.wgmma.mma_async
        # CHECK-NEXT:    tirx.store %[[D]]#0, %D[%c0_i32
        # CHECK:         tirx.store %[[D]]#3, %D[%c3_i32
        T.ptx["wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16"](
            D[0], D[1], D[2], D[3], a, b, p, 1, 1, 0, 0
        )
