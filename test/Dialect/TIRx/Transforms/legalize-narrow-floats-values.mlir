// RUN: tirx-opt %s --tirx-legalize-narrow-floats --canonicalize | FileCheck %s

// The pass folds nothing, so canonicalising runs the integer arithmetic that it wrote.

// 17 and 19 are ties, as is 1.5 times the least subnormal. All past 448 saturates.
// CHECK-LABEL: @to_e4m3fn
// CHECK-NEXT: dense<[1.600000e+01, 2.000000e+01, 3.906250e-03, -0.000000e+00, 4.480000e+02, -4.480000e+02, 0x7F]>
tirx.func @to_e4m3fn() -> vector<7xf8E4M3FN> {
  %x = arith.constant dense<[17.0, 19.0, 0.0029296875, -1.0e-9, 1000.0, 0xFF800000, 0x7FC00000]> : vector<7xf32>
  %y = tirx.narrow_cast %x : vector<7xf32> to vector<7xf8E4M3FN>
  tirx.return %y : vector<7xf8E4M3FN>
}

// This f64 is just above a tie, and as an f32 it would be on it.
// CHECK-LABEL: @rounds_once
// CHECK-NEXT: arith.constant 1.800000e+01 : f8E4M3FN
tirx.func @rounds_once() -> f8E4M3FN {
  %x = arith.constant 17.0000000001 : f64
  %y = tirx.narrow_cast %x : f64 to f8E4M3FN
  tirx.return %y : f8E4M3FN
}

// Where the bits of a negative zero mean NaN, a tiny negative number loses its sign.
// CHECK-LABEL: @to_one_zero
// CHECK-NEXT: dense<[0.000000e+00, -2.400000e+02, 0x80]>
tirx.func @to_one_zero() -> vector<3xf8E4M3FNUZ> {
  %x = arith.constant dense<[-1.0e-9, -1000.0, 0x7FC00000]> : vector<3xf32>
  %y = tirx.narrow_cast %x : vector<3xf32> to vector<3xf8E4M3FNUZ>
  tirx.return %y : vector<3xf8E4M3FNUZ>
}

// In a format without NaN, one of either sign becomes the largest value.
// CHECK-LABEL: @to_fp4
// CHECK-NEXT: dense<[5.000000e-01, 2.000000e+00, -6.000000e+00, 6.000000e+00]>
tirx.func @to_fp4() -> vector<4xf4E2M1FN> {
  %x = arith.constant dense<[0.3, 2.5, -7.0, 0xFFC00000]> : vector<4xf32>
  %y = tirx.narrow_cast %x : vector<4xf32> to vector<4xf4E2M1FN>
  tirx.return %y : vector<4xf4E2M1FN>
}

// A scale is the magnitude, rounded up to a power of two that is at least 2^-127.
// CHECK-LABEL: @to_scale
// CHECK-NEXT: dense<[4.000000e+00, 8.000000e+00, 5.877{{[0-9]+}}e-39, 0xFF]>
tirx.func @to_scale() -> vector<4xf8E8M0FNU> {
  %x = arith.constant dense<[4.0, -4.25, 0.0, 0x7FC00000]> : vector<4xf32>
  %y = tirx.narrow_cast %x : vector<4xf32> to vector<4xf8E8M0FNU>
  tirx.return %y : vector<4xf8E8M0FNU>
}

// Widening keeps a normal number, the subnormal 2^-16, an infinity and a NaN.
// CHECK-LABEL: @from_e5m2
// CHECK-NEXT: dense<[-1.500000e+00, 1.52587891E-5, 0xFF800000, 0x7FC00000]>
tirx.func @from_e5m2() -> vector<4xf32> {
  %x = arith.constant dense<[-1.5, 0x01, 0xFC, 0x7E]> : vector<4xf8E5M2>
  %y = tirx.narrow_cast %x : vector<4xf8E5M2> to vector<4xf32>
  tirx.return %y : vector<4xf32>
}

// The bits of a negative zero widen to a NaN, where that is their meaning.
// CHECK-LABEL: @from_one_zero
// CHECK-NEXT: dense<[2.400000e+02, 0x{{[7F]}}FF8000000000000]>
tirx.func @from_one_zero() -> vector<2xf64> {
  %x = arith.constant dense<[0x7F, 0x80]> : vector<2xf8E4M3FNUZ>
  %y = tirx.narrow_cast %x : vector<2xf8E4M3FNUZ> to vector<2xf64>
  tirx.return %y : vector<2xf64>
}

// The least scale is not zero, but a subnormal f32.
// CHECK-LABEL: @from_scale
// CHECK-NEXT: dense<[5.877{{[0-9]+[eE]}}-39, 1.000000e+00, 0x7FC00000]>
tirx.func @from_scale() -> vector<3xf32> {
  %x = arith.constant dense<[0x00, 0x7F, 0xFF]> : vector<3xf8E8M0FNU>
  %y = tirx.narrow_cast %x : vector<3xf8E8M0FNU> to vector<3xf32>
  tirx.return %y : vector<3xf32>
}

// A sum saturates, where `arith.addf` would give NaN.
// CHECK-LABEL: @sum
// CHECK-NEXT: arith.constant 4.480000e+02 : f8E4M3FN
tirx.func @sum() -> f8E4M3FN {
  %x = arith.constant 448.0 : f8E4M3FN
  %y = tirx.narrow_binary add %x, %x : f8E4M3FN
  tirx.return %y : f8E4M3FN
}
