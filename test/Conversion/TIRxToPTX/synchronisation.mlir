// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 --canonicalize | FileCheck %s
// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_80 --canonicalize | FileCheck %s --check-prefix=SM80

// The CTA meets at barrier 0, and a warpgroup at the one that it names.
// CHECK-LABEL: func @barriers(
tirx.func @barriers(%id: i32) {
  // CHECK: tirx_ptx.bar sync(%c0_i32)
  tirx.call intrinsic "cuda.cta_sync"() : () -> ()
  // CHECK-NEXT: tirx_ptx.bar.warp.sync(%c-1_i32)
  tirx.call intrinsic "cuda.warp_sync"() : () -> ()
  // CHECK-NEXT: tirx_ptx.bar sync(%arg0, %c128_i32)
  tirx.call intrinsic "cuda.warpgroup_sync"(%id) : (i32) -> ()
  // CHECK-NEXT: tirx_ptx.barrier.cluster arrive.aligned()
  // CHECK-NEXT: tirx_ptx.barrier.cluster wait.aligned()
  tirx.call intrinsic "cuda.cluster_sync"() : () -> ()
  tirx.return
}

// `__threadfence` is sequentially consistent.
// CHECK-LABEL: func @fence_and_sleep(
tirx.func @fence_and_sleep(%n: i32) {
  // CHECK-NEXT: tirx_ptx.fence sc.gpu()
  tirx.call intrinsic "cuda.thread_fence"() : () -> ()
  // CHECK-NEXT: tirx_ptx.nanosleep u32(%arg0)
  tirx.call intrinsic "cuda.nano_sleep"(%n) : (i32) -> ()
  tirx.return
}

// A predicate that comes back is widened to 0 or 1.
// CHECK-LABEL: func @predicates(
tirx.func @predicates(%c: i1) {
  // CHECK: %[[ALL:.*]] = tirx_ptx.bar red.and.pred(%c0_i32, %arg0)
  // CHECK-NEXT: arith.extui %[[ALL]] : i1 to i32
  %all = tirx.call intrinsic "cuda.syncthreads_and"(%c) : (i1) -> i32
  // CHECK-NEXT: %[[ANY:.*]] = tirx_ptx.bar red.or.pred(%c0_i32, %arg0)
  // CHECK-NEXT: arith.extui %[[ANY]] : i1 to i32
  %any = tirx.call intrinsic "cuda.syncthreads_or"(%c) : (i1) -> i32
  // CHECK-NEXT: %[[ELECTED:.*]]:2 = tirx_ptx.elect.sync(%c-1_i32)
  // CHECK-NEXT: arith.extui %[[ELECTED]]#1 : i1 to i32
  %leader = tirx.call intrinsic "cuda.elect_sync"() : () -> i32
  tirx.call extern "use"(%all, %any, %leader) : (i32, i32, i32) -> ()
  tirx.return
}

// Within the CTA, a try lasts up to 10 ms. Before Hopper there is only a test, in a loop.
// CHECK-LABEL: func @wait(
// SM80-LABEL: func @wait(
tirx.func @wait(%p: !tirx.ptr, %phase: i32) {
  // CHECK: %[[WIDE:.*]] = tirx_ptx.cvta to.shared.u64(%arg0)
  // CHECK-NEXT: %[[MBAR:.*]] = arith.trunci %[[WIDE]] : i64 to i32
  // CHECK-NEXT: tirx_ptx.mbarrier.wait "parity.acquire.cta.shared::cta.b64"
  // CHECK-SAME: (%[[MBAR]], %arg1, %c10000000_i32)
  // SM80: scf.while
  // SM80-NEXT: %[[DONE:.*]] = tirx_ptx.mbarrier.test_wait parity.acquire.cta.shared.b64(%{{.*}}, %arg1)
  // SM80-NEXT: %[[AGAIN:.*]] = arith.xori %[[DONE]], %true
  // SM80-NEXT: scf.condition(%[[AGAIN]])
  // SM80: tirx.unroll_hint = 1
  tirx.call intrinsic "cuda.mbarrier_wait"(%p, %phase) : (!tirx.ptr, i32) -> ()
  tirx.return
}

// An `i32` already is a shared address.
// CHECK-LABEL: func @wait_in_cluster(
tirx.func @wait_in_cluster(%mbar: i32, %phase: i32) {
  // CHECK-NEXT: tirx_ptx.mbarrier.wait "parity.acquire.cluster.shared::cta.b64"(%arg0, %arg1)
  tirx.call intrinsic "cuda.mbarrier_wait_acquire_cluster"(%mbar, %phase) : (i32, i32) -> ()
  tirx.return
}

// Between two barriers, one thread of each CTA adds to a counter, and waits for its top bit to flip.
// The first CTA adds 2^31 - (n - 1), and the others 1.
// CHECK-LABEL: func @grid(
tirx.func @grid() {
  // CHECK: tirx_ptx.bar sync(%c0_i32)
  // CHECK: nvvm.read.ptx.sreg.tid.x
  // CHECK: scf.if
  // CHECK-DAG: %[[LOW:.*]] = nvvm.read.ptx.sreg.envreg2
  // CHECK-DAG: %[[HIGH:.*]] = nvvm.read.ptx.sreg.envreg1
  // CHECK: vector.from_elements %[[LOW]], %[[HIGH]]
  // CHECK: %[[MISSING:.*]] = arith.cmpi eq, %[[WORKSPACE:.*]], %c0_i64
  // CHECK-NEXT: scf.if %[[MISSING]]
  // CHECK-NEXT: tirx_ptx.trap()
  // CHECK: %[[COUNTER:.*]] = arith.addi %[[WORKSPACE]], %c4_i64
  // CHECK: %[[FIRST:.*]] = arith.cmpi eq, %{{.*}}, %c0_i32
  // CHECK: %[[REST:.*]] = arith.subi %c-2147483647_i32,
  // CHECK-NEXT: %[[SHARE:.*]] = arith.select %[[FIRST]], %[[REST]], %c1_i32
  // CHECK-NEXT: %[[BEFORE:.*]] = tirx_ptx.atom release.gpu.add.u32(%[[COUNTER]], %[[SHARE]])
  // CHECK-NEXT: scf.while
  // CHECK-NEXT: %[[NOW:.*]] = tirx_ptx.ld acquire.gpu.u32(%[[COUNTER]])
  // CHECK-NEXT: %[[CHANGED:.*]] = arith.xori %[[NOW]], %[[BEFORE]]
  // CHECK-NEXT: %[[AGAIN:.*]] = arith.cmpi sge, %[[CHANGED]], %c0_i32
  // CHECK-NEXT: scf.condition(%[[AGAIN]])
  // CHECK: tirx_ptx.bar sync(%c0_i32)
  // CHECK-NEXT: tirx.return
  tirx.call intrinsic "cuda.grid_sync"() : () -> ()
  tirx.return
}
