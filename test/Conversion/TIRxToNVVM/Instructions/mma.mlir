// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_80 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // Each fragment is the matrix's bits over 32 threads: here 4, 4, 2 and 4 registers.
  // CHECK-LABEL: func @dense(
  tirx.func @dense(%i: i32, %x: f32) {
    // CHECK: "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
    // CHECK-SAME: {$0, $1, $2, $3}, {$4, $5, $6, $7}, {$8, $9}, {$10, $11, $12, $13};",
    // CHECK-SAME: "=f,=f,=f,=f,r,r,r,r,r,r,f,f,f,f"
    %0:4 = tirx_ptx.mma sync.aligned.m16n8k16.row.col.f32.f16.f16.f32(
        %i, %i, %i, %i, %i, %i, %x, %x, %x, %x)
        : (i32, i32, i32, i32, i32, i32, f32, f32, f32, f32) -> (f32, f32, f32, f32)
    tirx.return
  }

  // In m8n8k4, a warp does one product of f64, but four of f16.
  // CHECK-LABEL: func @small(
  tirx.func @small(%d: f64, %i: i32) {
    // CHECK: "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {$0, $1}, {$2}, {$3}, {$4, $5};"
    %0:2 = tirx_ptx.mma sync.aligned.m8n8k4.row.col.f64.f64.f64.f64(%d, %d, %d, %d)
        : (f64, f64, f64, f64) -> (f64, f64)
    // CHECK: "mma.sync.aligned.m8n8k4.col.row.f16.f16.f16.f16
    // CHECK-SAME: {$0, $1, $2, $3}, {$4, $5}, {$6, $7}, {$8, $9, $10, $11};"
    %1:4 = tirx_ptx.mma sync.aligned.m8n8k4.col.row.f16.f16.f16.f16(%i, %i, %i, %i, %i, %i, %i, %i)
        : (i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32)
    tirx.return
  }

  // A sparse A has half the registers. The metadata and its selector come last.
  // CHECK-LABEL: func @sparse(
  tirx.func @sparse(%i: i32, %meta: i32) {
    %c3 = arith.constant 3 : i32
    // CHECK: "mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16
    // CHECK-SAME: {$0, $1}, {$2, $3}, {$4, $5}, {$6, $7}, $8, 3;"
    %0:2 = tirx_ptx.mma sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16(
        %i, %i, %i, %i, %i, %i, %meta, %c3) : (i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32)
    tirx.return
  }

  // Each 8x8 matrix is one register.
  // CHECK-LABEL: func @matrices(
  tirx.func @matrices(%smem: i32) {
    // CHECK: "ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {$0, $1}, [$2];", "=r,=r,r,~{memory}"
    %r:2 = tirx_ptx.ldmatrix sync.aligned.m8n8.x2.trans.shared.b16(%smem) : (i32) -> (i32, i32)
    // CHECK: "movmatrix.sync.aligned.m8n8.trans.b16 $0, $1;", "=r,r"
    %0 = tirx_ptx.movmatrix sync.aligned.m8n8.trans.b16(%r#0) : (i32) -> i32
    tirx.return
  }
}

// -----

// Ampere has no fp8 and no `stmatrix`. With K = 32, only two selectors are left.
gpu.module @kernels {
  tirx.func @not_lowerable(%i: i32, %smem: i32, %meta: i32) {
    %c2 = arith.constant 2 : i32
    // expected-error @below {{needs sm_89 or later, but the target is sm_80}}
    %0:2 = tirx_ptx.mma sync.aligned.m16n8k16.row.col.f16.e4m3.e5m2.f16(%i, %i, %i, %i, %i)
        : (i32, i32, i32, i32, i32) -> (i32, i32)
    // expected-error @below {{'stmatrix.sync.aligned.m8n8.x1.shared.b16' needs sm_90 or later}}
    tirx_ptx.stmatrix sync.aligned.m8n8.x1.shared.b16(%smem, %i) : (i32, i32) -> ()
    // expected-error @below {{expects 'selector' to be one of [0, 1], but got 2}}
    %1:2 = tirx_ptx.mma sp.sync.aligned.m16n8k32.row.col.f16.f16.f16.f16(
        %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %meta, %c2)
        : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32)
    tirx.return
  }
}

// -----

// Beyond m8n8k4, A is row-major.
tirx.func @column_major(%i: i32) {
  // expected-error @below {{expects '.row' after 'mma.sync.aligned.m16n8k8', but got '.col'}}
  %0:2 = tirx_ptx.mma sync.aligned.m16n8k8.col.col.f16.f16.f16.f16(%i, %i, %i, %i, %i)
      : (i32, i32, i32, i32, i32) -> (i32, i32)
  tirx.return
}

// -----

// C and D have one type.
tirx.func @mixed_sums(%i: i32, %x: f32) {
  // expected-error @below {{dtype '.f16' needs ctype '.f16'}}
  %0:2 = tirx_ptx.mma sync.aligned.m16n8k8.row.col.f16.f16.f16.f32(%i, %i, %i, %x, %x, %x, %x)
      : (i32, i32, i32, f32, f32, f32, f32) -> (i32, i32)
  tirx.return
}

// -----

// m16n8k8 of f16 takes 2 + 1 + 2 registers.
tirx.func @short_fragment(%i: i32) {
  // expected-error @below {{expects 5 operands and 2 results, but got 4 and 2}}
  %0:2 = tirx_ptx.mma sync.aligned.m16n8k8.row.col.f16.f16.f16.f16(%i, %i, %i, %i)
      : (i32, i32, i32, i32) -> (i32, i32)
  tirx.return
}

// -----

// 16x16 matrices are only loaded transposed.
tirx.func @untransposed_bytes(%smem: i32) {
  // expected-error @below {{'.m16n16' needs '.trans'}}
  %0:2 = tirx_ptx.ldmatrix sync.aligned.m16n16.x1.shared.b8(%smem) : (i32) -> (i32, i32)
  tirx.return
}
