// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // A scalar conversion's register may be wider than its type.
  // CHECK-LABEL: func @scalars(
  tirx.func @scalars(%x: f32, %d: f64, %l: i64) {
    // CHECK: "cvt.rzi.ftz.s32.f32 $0, $1;", "=r,f"
    %0 = tirx_ptx.cvt rzi.ftz.s32.f32(%x) : (f32) -> i32
    // CHECK: "cvt.rn.f16.f64 $0, $1;", "=h,d"
    %1 = tirx_ptx.cvt rn.f16.f64(%d) : (f64) -> f16
    // CHECK: "cvt.sat.u8.s64 $0, $1;", "=r,l"
    %2 = tirx_ptx.cvt sat.u8.s64(%l) : (i64) -> i32
    // CHECK: "cvt.rna.tf32.f32 $0, $1;", "=r,f"
    %3 = tirx_ptx.cvt rna.tf32.f32(%x) : (f32) -> i32
    tirx.return
  }

  // A pair comes from two sources, and lies in one register.
  // CHECK-LABEL: func @pairs(
  tirx.func @pairs(%x: f32, %y: f32, %i: i32) {
    // CHECK: "cvt.rn.relu.bf16x2.f32 $0, $1, $2;", "=r,f,f" %arg0, %arg1
    %0 = tirx_ptx.cvt rn.relu.bf16x2.f32(%x, %y) : (f32, f32) -> vector<2xbf16>
    // CHECK: "cvt.rn.satfinite.e4m3x2.f32 $0, $1, $2;", "=h,f,f"
    %fp8 = tirx_ptx.cvt rn.satfinite.e4m3x2.f32(%x, %y) : (f32, f32) -> i16
    // CHECK: "cvt.rn.f16x2.e4m3x2 $0, $1;", "=r,h"
    %1 = tirx_ptx.cvt rn.f16x2.e4m3x2(%fp8) : (i16) -> vector<2xf16>
    // CHECK: "cvt.pack.sat.u8.s32.b32 $0, $1, $2, $3;", "=r,r,r,r"
    %2 = tirx_ptx.cvt.pack sat.u8.s32.b32(%i, %i, %i) : (i32, i32, i32) -> i32
    tirx.return
  }
}

// -----

// fp4 and stochastic rounding came with Blackwell, the latter for only two chips.
gpu.module @kernels {
  tirx.func @too_new(%x: f32, %i: i32) {
    // expected-error @below {{'cvt.rn.satfinite.e2m1x2.f32' needs the sm_100a family}}
    %0 = tirx_ptx.cvt rn.satfinite.e2m1x2.f32(%x, %x) : (f32, f32) -> i8
    // expected-error @below {{'cvt.rs.f16x2.f32' needs sm_100a or sm_103a, but the target is sm_90}}
    %1 = tirx_ptx.cvt rs.f16x2.f32(%x, %x, %i) : (f32, f32, i32) -> i32
    tirx.return
  }
}

// -----

// Narrowing says how it rounds.
tirx.func @unrounded_narrowing(%d: f64) {
  // expected-error @below {{atype '.f64' with dtype '.f32' needs '.rn', '.rz', '.rm' or '.rp'}}
  %0 = tirx_ptx.cvt f32.f64(%d) : (f64) -> f32
  tirx.return
}

// -----

// Widening is exact.
tirx.func @rounded_widening(%x: f32) {
  // expected-error @below {{'.rn' with dtype '.f64' with atype '.f32' is not allowed}}
  %0 = tirx_ptx.cvt rn.f64.f32(%x) : (f32) -> f64
  tirx.return
}

// -----

// Every s16 fits an s32.
tirx.func @idle_saturation(%s: i16) {
  // expected-error @below {{'.sat' with atype '.s16' with dtype '.s32' is not allowed}}
  %0 = tirx_ptx.cvt sat.s32.s16(%s) : (i16) -> i32
  tirx.return
}

// -----

// A conversion to fp8 always saturates.
tirx.func @unsaturated_fp8(%x: f32) {
  // expected-error @below {{after 'cvt.rn', but got '.e4m3x2'}}
  %0 = tirx_ptx.cvt rn.e4m3x2.f32(%x, %x) : (f32, f32) -> i16
  tirx.return
}

// -----

// A pair takes two floats.
tirx.func @half_a_pair(%x: f32) {
  // expected-error @below {{expects 2 operands and 1 results, but got 1 and 1}}
  %0 = tirx_ptx.cvt rn.f16x2.f32(%x) : (f32) -> i32
  tirx.return
}

// -----

// Unlike a scalar, a pair fills its register.
tirx.func @wide_pair(%i: i32) {
  // expected-error @below {{expects 'a' to be any type of 16 bits, but got i32}}
  %0 = tirx_ptx.cvt rn.f16x2.e5m2x2(%i) : (i32) -> i32
  tirx.return
}
