// RUN: tirx-opt %s --tirx-unroll | FileCheck %s
// RUN: tirx-opt %s --tirx-unroll=max-register-loop-ops=2 | FileCheck %s --check-prefix=SHORT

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
// SHORT-LABEL: @registers
// SHORT-COUNT-3: scf.for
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

// Arithmetic on the indices of a nest still picks registers.
// CHECK-LABEL: @nest_over_registers
// CHECK-NOT: scf.for
// CHECK: tirx.store %arg0, %{{.*}}[%c0_i32]
// CHECK-NEXT: tirx.store %arg0, %{{.*}}[%c1_i32]
// CHECK-NEXT: tirx.store %arg0, %{{.*}}[%c2_i32]
// CHECK-NEXT: tirx.store %arg0, %{{.*}}[%c3_i32]
// SHORT-LABEL: @nest_over_registers
tirx.func @nest_over_registers(%x: f32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %local = tirx.alloc_tensor : !tirx.tensor<4xf32, local>
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    scf.for %j = %c0 to %c2 step %c1 : i32 {
      %row = arith.muli %i, %c2 : i32
      %at = arith.addi %row, %j : i32
      tirx.store %x, %local[%at] : !tirx.tensor<4xf32, local>
    }
  }
  tirx.return
}

// A carried value goes from each copy to the next.
// CHECK-LABEL: @carried
// CHECK: %[[FIRST:.*]] = tirx.call extern "step"(%arg0, %c0_i32)
// CHECK-NEXT: %[[SECOND:.*]] = tirx.call extern "step"(%[[FIRST]], %c1_i32)
// CHECK-NEXT: tirx.return %[[SECOND]]
tirx.func @carried(%x: f32) -> f32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %x) -> f32 : i32 {
    %new = tirx.call extern "step"(%old, %i) : (f32, i32) -> f32
    scf.yield %new : f32
  } {tirx.unroll}
  tirx.return %r : f32
}

// A branch on the index is decided, and its dead arm may hold a loop that cannot be expanded.
// CHECK-LABEL: @decided
// CHECK-NOT: scf.
// CHECK: "use"(%c0_i32)
// CHECK-NEXT: tirx.return
tirx.func @decided(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %i = %c0 to %c1 step %c1 : i32 {
    %later = arith.cmpi sgt, %i, %c0 : i32
    scf.if %later {
      scf.for %j = %c0 to %n step %c1 : i32 {
      } {tirx.unroll}
    } else {
      tirx.call extern "use"(%i) : (i32) -> ()
    }
  } {tirx.unroll}
  tirx.return
}

// What depends on the float mode, or on libdevice, is not folded on the way.
// CHECK-LABEL: @left_to_the_back_end
// CHECK: arith.mulf
// CHECK: arith.divf
// CHECK: math.exp
tirx.func @left_to_the_back_end(%x: f32) {
  %one = arith.constant 1.0 : f32
  %tiny = arith.constant 1.0e-20 : f32
  %subnormal = arith.mulf %tiny, %tiny : f32
  %flushed = arith.divf %x, %one : f32
  %e = math.exp %one : f32
  tirx.call extern "use"(%subnormal, %flushed, %e) : (f32, f32, f32) -> ()
  tirx.return
}
