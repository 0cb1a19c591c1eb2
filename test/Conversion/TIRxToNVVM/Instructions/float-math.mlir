// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_80 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // None of these has effects, so LLVM may merge and delete them.
  // CHECK-LABEL: func @functions(
  tirx.func @functions(%x: f32, %d: f64, %h2: vector<2xf16>) {
    // CHECK: llvm.inline_asm {tirx.memory = "none"} "ex2.approx.ftz.f32 $0, $1;", "=f,f"
    %0 = tirx_ptx.ex2 approx.ftz.f32(%x) : (f32) -> f32
    // CHECK: "rcp.approx.ftz.f64 $0, $1;", "=d,d"
    %1 = tirx_ptx.rcp approx.ftz.f64(%d) : (f64) -> f64
    // CHECK: "sqrt.rp.f32 $0, $1;", "=f,f"
    %2 = tirx_ptx.sqrt rp.f32(%x) : (f32) -> f32
    // CHECK: "tanh.approx.f16x2 $0, $1;", "=r,r"
    %3 = tirx_ptx.tanh approx.f16x2(%h2) : (vector<2xf16>) -> vector<2xf16>
    // CHECK: "testp.subnormal.f64 $0, $1;", "=b,d"
    %4 = tirx_ptx.testp subnormal.f64(%d) : (f64) -> i1
    tirx.return
  }
}

// -----

// Functions of bf16 came with Hopper.
gpu.module @kernels {
  tirx.func @too_new(%b: bf16) {
    // expected-error @below {{'ex2.approx.ftz.bf16' needs sm_90 or later, but the target is sm_80}}
    %0 = tirx_ptx.ex2 approx.ftz.bf16(%b) : (bf16) -> bf16
    // expected-error @below {{'tanh.approx.bf16' needs sm_90 or later}}
    %1 = tirx_ptx.tanh approx.bf16(%b) : (bf16) -> bf16
    tirx.return
  }
}

// -----

// There is only an approximate sine.
tirx.func @exact_sine(%x: f32) {
  // expected-error @below {{expects '.approx' after 'sin', but got '.f32'}}
  %0 = tirx_ptx.sin f32(%x) : (f32) -> f32
  tirx.return
}

// -----

// The approximate reciprocal of f64 always flushes.
tirx.func @unflushed_reciprocal(%d: f64) {
  // expected-error @below {{'.f64' with '.approx' needs '.ftz'}}
  %0 = tirx_ptx.rcp approx.f64(%d) : (f64) -> f64
  tirx.return
}

// -----

// The operand has the instruction's width.
tirx.func @wrong_width(%d: f64) {
  // expected-error @below {{expects 'a' to be f32, but got f64}}
  %0 = tirx_ptx.lg2 approx.f32(%d) : (f64) -> f32
  tirx.return
}

// -----

// `copysign` takes a sign and a magnitude.
tirx.func @no_magnitude(%x: f32) {
  // expected-error @below {{expects 2 operands and 1 results, but got 1 and 1}}
  %0 = tirx_ptx.copysign f32(%x) : (f32) -> f32
  tirx.return
}
