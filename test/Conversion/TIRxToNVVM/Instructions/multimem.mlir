// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s
// RUN: not tirx-opt %s --convert-tirx-to-nvvm=chip=sm_89 --split-input-file 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LACKS

gpu.module @kernels {
  // Integers are scalars, and floats may be vectors.
  // CHECK-LABEL: func @accesses(
  tirx.func @accesses(%p: !tirx.ptr, %x: f32, %i: i32) {
    // CHECK: "multimem.ld_reduce.acquire.sys.global.min.s64 $0, [$1];", "=l,l,~{memory}"
    %0 = tirx_ptx.multimem.ld_reduce acquire.sys.global.min.s64(%p) : (!tirx.ptr) -> i64
    // CHECK: "multimem.ld_reduce.add.acc::f32.v2.bf16x2 {$0, $1}, [$2];", "=r,=r,l,~{memory}"
    %1:2 = tirx_ptx.multimem.ld_reduce "add.acc::f32.v2.bf16x2"(%p) : (!tirx.ptr) -> (i32, i32)
    // CHECK: "multimem.st.v2.f32 [$0], {$1, $2};", "l,f,f,~{memory}"
    // LACKS: error: 'multimem.st.v2.f32' needs sm_90 or later, but the target is sm_89
    tirx_ptx.multimem.st v2.f32(%p, %x, %x) : (!tirx.ptr, f32, f32) -> ()
    // CHECK: "multimem.red.release.sys.add.u32 [$0], $1;", "l,r,~{memory}"
    tirx_ptx.multimem.red release.sys.add.u32(%p, %i) : (!tirx.ptr, i32) -> ()
    tirx.return
  }
}

// -----

// f32 is only summed.
tirx.func @float_minimum(%p: !tirx.ptr) {
  // expected-error @below {{'.f32' needs '.add'}}
  %0 = tirx_ptx.multimem.ld_reduce min.f32(%p) : (!tirx.ptr) -> f32
  tirx.return
}

// -----

// An access has at least 32 bits.
tirx.func @lone_half(%p: !tirx.ptr, %h: f16) {
  // expected-error @below {{'.f16' needs '.v2', '.v4' or '.v8'}}
  tirx_ptx.multimem.st f16(%p, %h) : (!tirx.ptr, f16) -> ()
  tirx.return
}

// -----

// A vector is spread out into its lanes.
tirx.func @short_vector(%p: !tirx.ptr, %x4: vector<4xf32>) {
  // expected-error @below {{expects 5 operands and 0 results, but got 2 and 0}}
  tirx_ptx.multimem.st v4.f32(%p, %x4) : (!tirx.ptr, vector<4xf32>) -> ()
  tirx.return
}

// -----

// A multimem address is global.
tirx.func @shared_address(%smem: i32, %i: i32) {
  // expected-error @below {{expects 'a' to be a pointer or i64, but got i32}}
  tirx_ptx.multimem.red add.u32(%smem, %i) : (i32, i32) -> ()
  tirx.return
}
