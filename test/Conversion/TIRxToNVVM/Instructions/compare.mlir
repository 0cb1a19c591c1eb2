// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_80 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // Two predicates are joined by `|`, and a boolean operation takes a third.
  // CHECK-LABEL: func @comparisons(
  tirx.func @comparisons(%x: f32, %y: f32, %l: i64, %m: i64, %c: i1, %h2: vector<2xf16>) {
    // CHECK: "setp.ltu.ftz.f32 $0, $1, $2;", "=b,f,f"
    %0 = tirx_ptx.setp ltu.ftz.f32(%x, %y) : (f32, f32) -> i1
    // CHECK: "setp.hi.or.u64 $0|$1, $2, $3, $4;", "=b,=b,l,l,b"
    %1:2 = tirx_ptx.setp hi.or.u64(%l, %m, %c) : (i64, i64, i1) -> (i1, i1)
    // CHECK: "setp.eq.f16x2 $0|$1, $2, $3;", "=b,=b,r,r"
    %2:2 = tirx_ptx.setp eq.f16x2(%h2, %h2) : (vector<2xf16>, vector<2xf16>) -> (i1, i1)
    // CHECK: "set.ge.f32.s64 $0, $1, $2;", "=f,l,l"
    %3 = tirx_ptx.set ge.f32.s64(%l, %m) : (i64, i64) -> f32
    tirx.return
  }

  // What chooses comes last.
  // CHECK-LABEL: func @selections(
  tirx.func @selections(%d: f64, %c: i1, %s: i16, %x: f32) {
    // CHECK: "selp.f64 $0, $1, $2, $3;", "=d,d,d,b"
    %0 = tirx_ptx.selp f64(%d, %d, %c) : (f64, f64, i1) -> f64
    // CHECK: "slct.ftz.u16.f32 $0, $1, $2, $3;", "=h,h,h,f"
    %1 = tirx_ptx.slct ftz.u16.f32(%s, %s, %x) : (i16, i16, f32) -> i16
    tirx.return
  }
}

// -----

// Comparisons of bf16 came with Hopper.
gpu.module @kernels {
  tirx.func @too_new(%b: bf16, %x: f32) {
    // expected-error @below {{'setp.lt.bf16' needs sm_90 or later, but the target is sm_80}}
    %0 = tirx_ptx.setp lt.bf16(%b, %b) : (bf16, bf16) -> i1
    // expected-error @below {{'set.lt.bf16.f32' needs sm_90 or later}}
    %1 = tirx_ptx.set lt.bf16.f32(%x, %x) : (f32, f32) -> bf16
    tirx.return
  }
}

// -----

// Bits have no order.
tirx.func @ordered_bits(%i: i32) {
  // expected-error @below {{'.b32' needs '.eq' or '.ne'}}
  %0 = tirx_ptx.setp lt.b32(%i, %i) : (i32, i32) -> i1
  tirx.return
}

// -----

// Only floats can be unordered.
tirx.func @unordered_integers(%i: i32) {
  // expected-error @below {{'.ltu' needs '.f32'}}
  %0 = tirx_ptx.setp ltu.s32(%i, %i) : (i32, i32) -> i1
  tirx.return
}

// -----

// `lo` is for unsigned integers.
tirx.func @signed_lower(%i: i32) {
  // expected-error @below {{'.lo' needs '.u16', '.u32' or '.u64'}}
  %0 = tirx_ptx.setp lo.s32(%i, %i) : (i32, i32) -> i1
  tirx.return
}

// -----

// f64 is never flushed.
tirx.func @flushed_doubles(%d: f64) {
  // expected-error @below {{'.ftz' needs '.f32'}}
  %0 = tirx_ptx.setp lt.ftz.f64(%d, %d) : (f64, f64) -> i1
  tirx.return
}

// -----

// A packed comparison sets a predicate for each lane.
tirx.func @one_of_two_lanes(%h2: vector<2xf16>) {
  // expected-error @below {{expects 2 operands and 2 results, but got 2 and 1}}
  %0 = tirx_ptx.setp lt.f16x2(%h2, %h2) : (vector<2xf16>, vector<2xf16>) -> i1
  tirx.return
}

// -----

// `selp` chooses by a predicate.
tirx.func @integer_predicate(%x: f32, %i: i32) {
  // expected-error @below {{expects 'c' to be i1, but got i32}}
  %0 = tirx_ptx.selp f32(%x, %x, %i) : (f32, f32, i32) -> f32
  tirx.return
}
