// RUN: tirx-opt %s --canonicalize | FileCheck %s

// 1 + 2^-24 lies halfway between 1 and the next float, so each rounding shows.
// CHECK-LABEL: func @rounding(
tirx.func @rounding() {
  %one = arith.constant 1.0 : f32
  %tiny = arith.constant 0x33800000 : f32
  // CHECK-DAG: %[[ONE:.*]] = arith.constant 1.000000e+00
  // CHECK-DAG: %[[NEXT:.*]] = arith.constant 1.00000012
  // CHECK: "use"(%[[ONE]], %[[ONE]], %[[ONE]], %[[NEXT]])
  %0 = tirx_ptx.add f32(%one, %tiny) : (f32, f32) -> f32
  %1 = tirx_ptx.add rz.f32(%one, %tiny) : (f32, f32) -> f32
  %2 = tirx_ptx.add rm.f32(%one, %tiny) : (f32, f32) -> f32
  %3 = tirx_ptx.add rp.f32(%one, %tiny) : (f32, f32) -> f32
  tirx.call extern "use"(%0, %1, %2, %3) : (f32, f32, f32, f32) -> ()
  tirx.return
}

// Below zero, rounding down and rounding to zero part ways.
// CHECK-LABEL: func @negative_rounding(
tirx.func @negative_rounding() {
  %one = arith.constant -1.0 : f32
  %tiny = arith.constant 0x33800000 : f32
  // CHECK-DAG: %[[ONE:.*]] = arith.constant -1.000000e+00
  // CHECK-DAG: %[[NEXT:.*]] = arith.constant -1.00000012
  // CHECK: "use"(%[[ONE]], %[[NEXT]])
  %0 = tirx_ptx.sub rz.f32(%one, %tiny) : (f32, f32) -> f32
  %1 = tirx_ptx.sub rm.f32(%one, %tiny) : (f32, f32) -> f32
  tirx.call extern "use"(%0, %1) : (f32, f32) -> ()
  tirx.return
}

// Doubles are folded too.
// CHECK-LABEL: func @product(
tirx.func @product() -> f64 {
  %half = arith.constant 0.5 : f64
  // CHECK-NEXT: arith.constant 2.500000e-01 : f64
  %0 = tirx_ptx.mul f64(%half, %half) : (f64, f64) -> f64
  tirx.return %0 : f64
}

// (1 + 2^-12)^2 - 1 is 2^-11 + 2^-24. Rounding the product would lose the second term.
// CHECK-LABEL: func @fused(
tirx.func @fused() -> f32 {
  %a = arith.constant 0x3F800800 : f32
  %minus_one = arith.constant -1.0 : f32
  // CHECK-NEXT: arith.constant 4.88340855E-4 : f32
  %0 = tirx_ptx.fma rn.f32(%a, %a, %minus_one) : (f32, f32, f32) -> f32
  tirx.return %0 : f32
}

// NaNs and subnormals are left to the GPU, whether they go in or come out.
// CHECK-LABEL: func @special_values(
tirx.func @special_values() {
  %infinity = arith.constant 0x7F800000 : f32
  %subnormal = arith.constant 0x00000001 : f32
  %smallest = arith.constant 0x00800000 : f32
  %half = arith.constant 0.5 : f32
  %almost_one = arith.constant 0x3F7FFFFF : f32
  // CHECK: tirx_ptx.sub f32
  %0 = tirx_ptx.sub f32(%infinity, %infinity) : (f32, f32) -> f32
  // CHECK-NEXT: tirx_ptx.add f32
  %1 = tirx_ptx.add f32(%subnormal, %half) : (f32, f32) -> f32
  // CHECK-NEXT: tirx_ptx.mul f32
  %2 = tirx_ptx.mul f32(%smallest, %half) : (f32, f32) -> f32
  // This one rounds up to the smallest normal number, but may be flushed before.
  // CHECK-NEXT: tirx_ptx.mul ftz.f32
  %3 = tirx_ptx.mul ftz.f32(%smallest, %almost_one) : (f32, f32) -> f32
  tirx.call extern "use"(%0, %1, %2, %3) : (f32, f32, f32, f32) -> ()
  tirx.return
}

// So are saturation, halves and mixed types.
// CHECK-LABEL: func @other_forms(
tirx.func @other_forms() {
  %two = arith.constant 2.0 : f32
  %half = arith.constant 0.5 : f16
  // CHECK: tirx_ptx.add sat.f32
  %0 = tirx_ptx.add sat.f32(%two, %two) : (f32, f32) -> f32
  // CHECK-NEXT: tirx_ptx.add f16
  %1 = tirx_ptx.add f16(%half, %half) : (f16, f16) -> f16
  // CHECK-NEXT: tirx_ptx.add f32.f16
  %2 = tirx_ptx.add f32.f16(%half, %two) : (f16, f32) -> f32
  tirx.call extern "use"(%0, %1, %2) : (f32, f16, f32) -> ()
  tirx.return
}
