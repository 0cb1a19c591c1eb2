// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// A special register is read at its own width, and resized to the result.
// CHECK-LABEL: func @registers(
tirx.func @registers() {
  // CHECK-NEXT: nvvm.read.ptx.sreg.tid.y : i32
  %0 = tirx.call intrinsic "cuda.mov_sreg" ["tid.y"]() : () -> i32
  // CHECK-NEXT: %[[MASK:.*]] = nvvm.read.ptx.sreg.lanemask.lt : i32
  // CHECK-NEXT: arith.extui %[[MASK]] : i32 to i64
  %1 = tirx.call intrinsic "cuda.mov_sreg" ["lanemask_lt"]() : () -> i64
  // CHECK-NEXT: %[[TIME:.*]] = nvvm.read.ptx.sreg.globaltimer : i64
  // CHECK-NEXT: arith.trunci %[[TIME]] : i64 to i32
  %2 = tirx.call intrinsic "cuda.mov_sreg" ["globaltimer"]() : () -> i32
  // CHECK-NEXT: nvvm.read.ptx.sreg.clock64 : i64
  %3 = tirx.call intrinsic "cuda.clock64"() : () -> i64
  tirx.return
}

// (z * ntid.y + y) * ntid.x + x
// CHECK-LABEL: func @thread_rank(
tirx.func @thread_rank() {
  // CHECK-DAG: %[[X:.*]] = nvvm.read.ptx.sreg.tid.x
  // CHECK-DAG: %[[Y:.*]] = nvvm.read.ptx.sreg.tid.y
  // CHECK-DAG: %[[Z:.*]] = nvvm.read.ptx.sreg.tid.z
  // CHECK-DAG: %[[WIDTH:.*]] = nvvm.read.ptx.sreg.ntid.x
  // CHECK-DAG: %[[HEIGHT:.*]] = nvvm.read.ptx.sreg.ntid.y
  // CHECK-DAG: %[[PLANES:.*]] = arith.muli %[[Z]], %[[HEIGHT]]
  // CHECK-DAG: %[[ROW:.*]] = arith.addi %[[PLANES]], %[[Y]]
  // CHECK-DAG: %[[ROWS:.*]] = arith.muli %[[ROW]], %[[WIDTH]]
  // CHECK: arith.addi %[[ROWS]], %[[X]]
  %0 = tirx.call intrinsic "cuda.thread_rank"() : () -> i32
  tirx.return
}

// A false condition traps.
// CHECK-LABEL: func @trap(
tirx.func @trap(%c: i1) {
  // CHECK: %[[FAILED:.*]] = arith.cmpi eq, %arg0, %false
  // CHECK-NEXT: scf.if %[[FAILED]]
  // CHECK-NEXT: tirx_ptx.trap()
  tirx.call intrinsic "cuda.trap_when_assert_failed"(%c) : (i1) -> ()
  tirx.return
}

// One thread writes the header. Each group starts at 1 + its number, which is in its tag from bit 12.
// CHECK-LABEL: func @timer_init(
tirx.func @timer_init(%log: !tirx.ptr<i64>, %tag: !tirx.ptr<i64>, %position: !tirx.ptr<i32>,
    %groups: i32, %group: i32) {
  // CHECK: scf.if
  // CHECK: %[[GROUPS:.*]] = arith.extui %arg3 : i32 to i64
  // CHECK: %[[HIGH:.*]] = arith.shli %[[GROUPS]], %c32_i64
  // CHECK: %[[HEADER:.*]] = arith.ori %[[HIGH]],
  // CHECK: tirx.store %[[HEADER]], %arg0[%c0_i32
  // CHECK: %[[BEFORE:.*]] = arith.muli %{{.*}}, %arg3
  // CHECK-NEXT: %[[NUMBER:.*]] = arith.addi %[[BEFORE]], %arg4
  // CHECK: %[[START:.*]] = arith.addi %[[NUMBER]], %c1_i32
  // CHECK: tirx.store %[[START]], %arg2[%c0_i32
  // CHECK-NEXT: %[[WIDE:.*]] = arith.extui %[[NUMBER]]
  // CHECK: %[[TAG:.*]] = arith.shli %[[WIDE]], %c12_i64
  // CHECK: tirx.store %[[TAG]], %arg1[%c0_i32
  tirx.call intrinsic "cuda.timer_init"(%log, %tag, %position, %groups, %group)
      : (!tirx.ptr<i64>, !tirx.ptr<i64>, !tirx.ptr<i32>, i32, i32) -> ()
  tirx.return
}

// The leader logs the time above the tag and event << 2, and moves on. The fence follows the mark.
// CHECK-LABEL: func @timer_start(
tirx.func @timer_start(%event: i32, %log: !tirx.ptr<i64>, %tag: !tirx.ptr<i64>,
    %position: !tirx.ptr<i32>, %stride: i32, %leader: i1) {
  // CHECK-NEXT: scf.if %arg5
  // CHECK: %[[EVENT:.*]] = arith.shli %arg0, %c2_i32
  // CHECK: arith.ori %[[EVENT]], %c0_i32
  // CHECK: nvvm.read.ptx.sreg.globaltimer.lo
  // CHECK: %[[TAG:.*]] = tirx.load %arg2[
  // CHECK-NEXT: %[[ENTRY:.*]] = arith.ori %{{.*}}, %[[TAG]]
  // CHECK: %[[AT:.*]] = tirx.load %arg3[
  // CHECK-NEXT: %[[INDEX:.*]] = arith.extui %[[AT]]
  // CHECK-NEXT: tirx.store %[[ENTRY]], %arg1[%[[INDEX]] : i64]
  // CHECK-NEXT: %[[NEXT:.*]] = arith.addi %[[AT]], %arg4
  // CHECK: tirx.store %[[NEXT]], %arg3[
  // CHECK-NEXT: }
  // CHECK-NEXT: tirx_ptx.fence sc.cta()
  tirx.call intrinsic "cuda.timer_start"(%event, %log, %tag, %position, %stride, %leader)
      : (i32, !tirx.ptr<i64>, !tirx.ptr<i64>, !tirx.ptr<i32>, i32, i1) -> ()
  tirx.return
}

// An end is marked 1, and the last entry 3 with no event. Their fences come first.
// CHECK-LABEL: func @timer_end(
tirx.func @timer_end(%event: i32, %p: !tirx.ptr, %stride: i32, %leader: i1) {
  // CHECK-NEXT: tirx_ptx.fence sc.cta()
  // CHECK-NEXT: scf.if %arg3
  // CHECK: %[[EVENT:.*]] = arith.shli %arg0, %c2_i32
  // CHECK: arith.ori %[[EVENT]], %c1_i32
  tirx.call intrinsic "cuda.timer_end"(%event, %p, %p, %p, %stride, %leader)
      : (i32, !tirx.ptr, !tirx.ptr, !tirx.ptr, i32, i1) -> ()
  // CHECK: tirx_ptx.fence sc.cta()
  // CHECK-NEXT: scf.if %arg3
  // CHECK: arith.ori %c0_i32{{.*}}, %c3_i32
  // CHECK-NOT: tirx_ptx.fence
  tirx.call intrinsic "cuda.timer_finalize"(%p, %p, %p, %stride, %leader)
      : (!tirx.ptr, !tirx.ptr, !tirx.ptr, i32, i1) -> ()
  tirx.return
}

// -----

// A register is one that NVVM knows.
tirx.func @unknown_register() {
  // expected-error @below {{'cuda.mov_sreg' cannot read the special register '%nothing'}}
  %0 = tirx.call intrinsic "cuda.mov_sreg" ["nothing"]() : () -> i32
  tirx.return
}
