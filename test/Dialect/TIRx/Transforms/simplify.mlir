// RUN: tirx-opt %s --tirx-unroll --tirx-simplify | FileCheck %s

// CHECK-LABEL: @ordinary
// CHECK-NEXT: arith.constant 9.0
// CHECK-NEXT: tirx.return
tirx.func @ordinary() -> f32 {
  %three = arith.constant 3.0 : f32
  %nine = arith.mulf %three, %three : f32
  tirx.return %nine : f32
}

// Each of these depends on the float mode, or on libdevice.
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
