// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 --split-input-file | FileCheck %s

// Only intrinsics are expanded.
// CHECK-LABEL: func @other_callees(
tirx.func @other_callees(%x: f32) {
  // CHECK-NEXT: tirx.call extern "exp"(%arg0)
  %0 = tirx.call extern "exp"(%x) : (f32) -> f32
  tirx.return
}

// Each op that a call becomes has its dictionary, also inside regions, but for constants.
// CHECK-LABEL: func @dictionary(
tirx.func @dictionary(%c: i1) {
  // CHECK-NEXT: arith.constant false{{$}}
  // CHECK-NEXT: arith.cmpi eq, {{.*}} {tirx.attrs = {stage = 1 : i64}}
  // CHECK-NEXT: scf.if
  // CHECK-NEXT: tirx_ptx.trap() attrs {stage = 1 : i64}
  // CHECK-NEXT: } {tirx.attrs = {stage = 1 : i64}}
  tirx.call intrinsic "cuda.trap_when_assert_failed"(%c) attrs {stage = 1} : (i1) -> ()
  tirx.return
}

// A call that becomes nothing leaves an op only if there is a dictionary to hold.
// CHECK-LABEL: func @nothing(
tirx.func @nothing(%c: i1) -> i1 {
  // CHECK-NEXT: %[[HELD:.*]] = tirx.reinterpret %arg0 attrs {stage = 2 : i64} : i1 to i1
  // CHECK-NEXT: tirx.return %[[HELD]]
  %0 = tirx.call intrinsic "likely"(%c) : (i1) -> i1
  %1 = tirx.call intrinsic "likely"(%0) attrs {stage = 2} : (i1) -> i1
  tirx.return %1 : i1
}

// -----

// By default, the float mode is that of the module.
module attributes {tirx.ftz} {
  // CHECK-LABEL: func @flushing(
  tirx.func @flushing(%x: f32) {
    // CHECK-NEXT: tirx_ptx.div approx.ftz.f32
    %0 = tirx.call intrinsic "cuda.fdividef"(%x, %x) : (f32, f32) -> f32
    tirx.return
  }
}
