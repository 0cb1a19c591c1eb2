// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // The register class follows the width, and a wide product has twice that of its factors.
  // CHECK-LABEL: func @integers(
  tirx.func @integers(%i: i32, %j: i32, %s: i16) {
    // CHECK: "add.sat.s32 $0, $1, $2;", "=r,r,r"
    %0 = tirx_ptx.add sat.s32(%i, %j) : (i32, i32) -> i32
    // CHECK: "mul.wide.u32 $0, $1, $2;", "=l,r,r"
    %1 = tirx_ptx.mul wide.u32(%i, %j) : (i32, i32) -> i64
    // CHECK: "mad.wide.s16 $0, $1, $2, $3;", "=r,h,h,r"
    %2 = tirx_ptx.mad wide.s16(%s, %s, %i) : (i16, i16, i32) -> i32
    // CHECK: "dp4a.u32.s32 $0, $1, $2, $3;", "=r,r,r,r"
    %3 = tirx_ptx.dp4a u32.s32(%i, %j, %i) : (i32, i32, i32) -> i32
    tirx.return
  }

  // Only f32 and f64 have float registers: halves travel as bits.
  // CHECK-LABEL: func @floats(
  tirx.func @floats(%x: f32, %d: f64, %b: bf16, %h2: vector<2xf16>) {
    // CHECK: "fma.rz.ftz.sat.f32 $0, $1, $2, $3;", "=f,f,f,f"
    %0 = tirx_ptx.fma rz.ftz.sat.f32(%x, %x, %x) : (f32, f32, f32) -> f32
    // CHECK: "div.rn.f64 $0, $1, $2;", "=d,d,d"
    %1 = tirx_ptx.div rn.f64(%d, %d) : (f64, f64) -> f64
    // CHECK: "max.NaN.bf16 $0, $1, $2;", "=h,h,h"
    %2 = tirx_ptx.max NaN.bf16(%b, %b) : (bf16, bf16) -> bf16
    // CHECK: "mul.rn.f16x2 $0, $1, $2;", "=r,r,r"
    %3 = tirx_ptx.mul rn.f16x2(%h2, %h2) : (vector<2xf16>, vector<2xf16>) -> vector<2xf16>
    tirx.return
  }
}

// -----

// These came with Blackwell, or with a later ISA.
gpu.module @kernels {
  tirx.func @too_new(%l: i64, %h: f16, %x: f32) {
    // expected-error @below {{'add.rn.f32x2' needs sm_100 or later, but the target is sm_90}}
    %0 = tirx_ptx.add rn.f32x2(%l, %l) : (i64, i64) -> i64
    // expected-error @below {{'add.f32.f16' needs sm_100 or later}}
    %1 = tirx_ptx.add f32.f16(%h, %x) : (f16, f32) -> f32
    // expected-error @below {{'min.f32' needs sm_100 or later}}
    %2 = tirx_ptx.min f32(%x, %x, %x) : (f32, f32, f32) -> f32
    // expected-error @below {{'clmad.lo.u64' needs PTX ISA 9.3}}
    %3 = tirx_ptx.clmad lo.u64(%l, %l, %l) : (i64, i64, i64) -> i64
    tirx.return
  }
}

// -----

// Of the integers, only s32 saturates.
tirx.func @unsigned_saturation(%i: i32) {
  // expected-error @below {{'.sat' needs '.s32'}}
  %0 = tirx_ptx.add sat.u32(%i, %i) : (i32, i32) -> i32
  tirx.return
}

// -----

// There is no approximate division of f64.
tirx.func @approximate_double(%d: f64) {
  // expected-error @below {{'.approx' needs '.f32'}}
  %0 = tirx_ptx.div approx.f64(%d, %d) : (f64, f64) -> f64
  tirx.return
}

// -----

// `fma` has no default rounding.
tirx.func @no_rounding(%x: f32) {
  // expected-error @below {{expects '.rn', '.rz', '.rm' or '.rp' after 'fma', but got '.f32'}}
  %0 = tirx_ptx.fma f32(%x, %x, %x) : (f32, f32, f32) -> f32
  tirx.return
}

// -----

// A wide product does not fit the type of its factors.
tirx.func @narrow_product(%i: i32) {
  // expected-error @below {{expects 'd' to be an integer of 64 bits, but got i32}}
  %0 = tirx_ptx.mul wide.s32(%i, %i) : (i32, i32) -> i32
  tirx.return
}

// -----

// `mad` has three sources.
tirx.func @no_addend(%i: i32) {
  // expected-error @below {{expects 3 operands and 1 results, but got 2 and 1}}
  %0 = tirx_ptx.mad lo.s32(%i, %i) : (i32, i32) -> i32
  tirx.return
}
