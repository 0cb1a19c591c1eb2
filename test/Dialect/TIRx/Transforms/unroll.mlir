// RUN: tirx-opt %s --tirx-unroll | FileCheck %s

// The inner bound is only constant once the outer loop is expanded.
// CHECK-LABEL: @triangle
// CHECK-NOT: scf.for
// CHECK: "use"(%c2_i32, %c0_i32)
// CHECK-NEXT: "use"(%c4_i32, %c0_i32)
// CHECK-NEXT: "use"(%c4_i32, %c2_i32)
// CHECK-NEXT: tirx.return
tirx.func @triangle() {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  scf.for %i = %c0 to %c5 step %c2 : i32 {
    scf.for %j = %c0 to %i step %c2 : i32 {
      tirx.call extern "use"(%i, %j) : (i32, i32) -> ()
    } {tirx.unroll}
  } {tirx.unroll}
  tirx.return
}

// CHECK-LABEL: @registers
// CHECK-COUNT-3: tirx.store %arg1, %{{.*}}[%c
// CHECK: scf.for
// CHECK: } {tirx.unroll_hint = 1 : i64}
// CHECK: scf.for
// CHECK-NEXT: tirx.store %arg1, %arg0
tirx.func @registers(%global: !tirx.tensor<3xf32>, %x: f32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %local = tirx.alloc_tensor : !tirx.tensor<3xf32, local>
  scf.for %i = %c0 to %c3 step %c1 : i32 {
    tirx.store %x, %local[%i] : !tirx.tensor<3xf32, local>
  }
  scf.for %i = %c0 to %c3 step %c1 : i32 {
    tirx.store %x, %local[%i] : !tirx.tensor<3xf32, local>
  } {tirx.unroll_hint = 1}
  scf.for %i = %c0 to %c3 step %c1 : i32 {
    tirx.store %x, %global[%i] : !tirx.tensor<3xf32>
  }
  tirx.return
}
