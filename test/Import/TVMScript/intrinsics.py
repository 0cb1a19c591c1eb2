# RUN: %import %inputs/intrinsics.json | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T


@I.ir_module
class Module:
    # CHECK-LABEL: @math(
    @T.prim_func
    def math(x: T.float32, y: T.float32, u: T.uint32, tiny: T.float8_e5m2):
        # CHECK-NEXT: %power = math.powf %x, %y
        power: T.let = T.pow(x, y)
        # CHECK-NEXT: %even = math.roundeven %x
        even: T.let = T.round(x)
        # CHECK-NEXT: %ones = math.ctpop %u
        ones: T.let = T.popcount(u)
        # CHECK-NEXT: %[[WIDE:.*]] = tirx.narrow_cast %tiny : f8E5M2 to f32
        # CHECK-NEXT: %[[ROOT:.*]] = math.sqrt %[[WIDE]] : f32
        # CHECK-NEXT: %root = tirx.narrow_cast %[[ROOT]] : f32 to f8E5M2
        root: T.let = T.sqrt(tiny)

    # Arguments are converted as C++ would convert them.
    # CHECK-LABEL: @arguments(
    @T.prim_func
    def arguments(p: T.handle("float32"), shared: T.uint32, i: T.int32, byte: T.uint8):
        T.device_entry()
        # CHECK:      %[[I:.*]] = arith.sitofp %i : i32 to f32
        # CHECK-NEXT: tirx.call intrinsic "cuda.atomic_add"(%p, %[[I]])
        T.cuda.atomic_add(p, i)
        # CHECK:      %[[BYTE:.*]] = arith.extui %byte : i8 to i32
        # CHECK-NEXT: tirx.call intrinsic "cuda.printf" ["%d %d"](%[[BYTE]], %i)
        T.cuda.printf("%d %d", byte, i)
        # CHECK-NEXT: tirx.call intrinsic "cuda.mbarrier_wait"(%shared, %i)
        T.cuda.mbarrier_wait(shared, i)
        # CHECK-NEXT: tirx.call intrinsic "cuda.mov_sreg" ["clock64"]() : () -> i64
        now: T.let = T.cuda.mov_sreg(64, "clock64")

    # CHECK-LABEL: @warps(
    @T.prim_func
    def warps(x: T.float32, i: T.int32, u: T.uint32, width: T.int32):
        T.device_entry()
        # CHECK:      %mask = tirx.call intrinsic "cuda.__activemask"
        mask: T.let = T.tvm_warp_activemask()
        # CHECK:      tirx.call intrinsic "cuda.__shfl_xor_sync"(%mask, %x, %i, %width)
        other: T.let = T.tvm_warp_shuffle_xor(mask, x, i, width, 32)
        # The sign moves into the name of the reduction.
        # CHECK:      tirx.call intrinsic "cuda.warp_reduce" ["max"](%i,
        signed: T.let = T.cuda.warp_reduce(i, "max")
        # CHECK:      tirx.call intrinsic "cuda.warp_reduce" ["umax"](%u,
        unsigned: T.let = T.cuda.warp_reduce(u, "max")
        # CHECK-NEXT: tirx.call intrinsic "cuda.warp_sync"
        T.tvm_storage_sync("warp")
        # CHECK-NEXT: tirx.call intrinsic "cuda.cta_sync"
        T.tvm_storage_sync("shared")

    # CHECK-LABEL: @read_only(
    @T.prim_func
    def read_only(p: T.handle("float32"), first: T.handle("float32"), second: T.handle("float32")):
        T.device_entry()
        # CHECK:      %one = tirx.call intrinsic "cuda.ldg"(%p) {{.*}} -> f32
        one: T.let = T.cuda.ldg(p, "float32")
        # CHECK-NEXT: %[[PAIR:.*]] = tirx.call intrinsic "cuda.ldg"(%p) {{.*}} -> vector<2xf32>
        # CHECK:      %[[X:.*]] = vector.extract %[[PAIR]][0]
        # CHECK-NEXT: %[[Y:.*]] = vector.extract %[[PAIR]][1]
        # CHECK-NEXT: tirx.store %[[X]], %first[
        # CHECK-NEXT: tirx.store %[[Y]], %second[
        T.cuda.ldg(p, "float32", dst=(first, second), vec="v2")

    # A wait polls with relaxed loads, and acquires once at the end.
    # CHECK-LABEL: @waits(
    @T.prim_func
    def waits(flag: T.handle("uint32"), goal: T.uint32):
        T.device_entry()
        seen = T.alloc_local((1,), "uint32")
        # CHECK:      scf.while
        # CHECK:        %[[WORD:.*]] = tirx_ptx.ld relaxed.sys.global.u32(%flag)
        # CHECK-NEXT:   tirx.store %[[WORD]], %seen[
        # CHECK:        %[[DONE:.*]] = arith.cmpi uge, %{{.*}}, %goal
        # CHECK:        %[[AGAIN:.*]] = arith.xori %[[DONE]], %true
        # CHECK-NEXT:   scf.condition(%[[AGAIN]])
        # CHECK:        tirx_ptx.nanosleep u32(%c50_i32)
        # CHECK:      } attributes {tirx.unroll_hint = 1 : i64}
        # CHECK-NEXT: tirx_ptx.ld acquire.sys.global.u32(%flag)
        T.cuda.wait_until(seen[0], flag, seen[0] >= goal, scope="sys", backoff_ns=50)
