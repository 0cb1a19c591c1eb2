// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90a --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s
// RUN: not tirx-opt %s --convert-tirx-to-nvvm=chip=sm_100a --split-input-file 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LACKS

gpu.module @kernels {
  // The accumulators are read and written in place. Signs and transposes are immediates.
  // CHECK-LABEL: func @from_shared(
  tirx.func @from_shared(%x: f32, %descA: i64, %descB: i64, %keep: i1) {
    %cm1 = arith.constant -1 : i32
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    // CHECK: tirx.convergent{{.*}}"wgmma.fence.sync.aligned;", "~{memory}"
    // LACKS: error: 'wgmma.fence.sync.aligned' needs sm_90a, but the target is sm_100a
    tirx_ptx.wgmma.fence sync.aligned()
    // CHECK: "wgmma.mma_async.sync.aligned.m64n8k16.f32.bf16.bf16 {$0, $1, $2, $3}, $8, $9, $10, 1, -1, 0, 1;"
    // CHECK-SAME: "=f,=f,=f,=f,0,1,2,3,l,l,b,~{memory}"
    %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.bf16.bf16(
        %x, %x, %x, %x, %descA, %descB, %keep, %c1, %cm1, %c0, %c1)
        : (f32, f32, f32, f32, i64, i64, i1, i32, i32, i32, i32) -> (f32, f32, f32, f32)
    // CHECK: "wgmma.commit_group.sync.aligned;", "~{memory}"
    tirx_ptx.wgmma.commit_group sync.aligned()
    // CHECK: "wgmma.wait_group.sync.aligned 0;", "~{memory}"
    tirx_ptx.wgmma.wait_group sync.aligned(%c0) : (i32) -> ()
    tirx.return
  }

  // An A in registers cannot be transposed, and sums of f16 take half the registers.
  // CHECK-LABEL: func @from_registers(
  tirx.func @from_registers(%i: i32, %j: i32, %descB: i64, %keep: i1) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    // CHECK: "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {$0, $1}, {$4, $5, $6, $7}, $8, $9, 1, 1, 0;"
    // CHECK-SAME: "=r,=r,0,1,r,r,r,r,l,b,~{memory}"
    %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f16.f16.f16(
        %i, %i, %j, %j, %j, %j, %descB, %keep, %c1, %c1, %c0)
        : (i32, i32, i32, i32, i32, i32, i64, i1, i32, i32, i32) -> (i32, i32)
    tirx.return
  }
}

// -----

// A sign is 1 or -1.
gpu.module @kernels {
  tirx.func @zero_sign(%i: i32, %desc: i64, %keep: i1) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    // expected-error @below {{expects 'signB' to be one of [-1, 1], but got 0}}
    %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f16.e4m3.e5m2(
        %i, %i, %desc, %desc, %keep, %c1, %c0) : (i32, i32, i64, i64, i1, i32, i32) -> (i32, i32)
    tirx.return
  }
}

// -----

// Products of bf16 are summed in f32.
tirx.func @half_sum() {
  // expected-error @below {{expects '.f16' after 'wgmma.mma_async.sync.aligned.m64n8k16.f16', but got '.bf16'}}
  tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f16.bf16.bf16()
  tirx.return
}

// -----

// Integers have no signs to give.
tirx.func @signed_integers(%i: i32, %desc: i64, %keep: i1) {
  %c1 = arith.constant 1 : i32
  // expected-error @below {{expects 7 operands and 4 results, but got 9 and 4}}
  %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.s32.s8.u8(
      %i, %i, %i, %i, %desc, %desc, %keep, %c1, %c1)
      : (i32, i32, i32, i32, i64, i64, i1, i32, i32) -> (i32, i32, i32, i32)
  tirx.return
}

// -----

// A descriptor has 64 bits.
tirx.func @short_descriptor(%i: i32, %desc: i64, %smem: i32, %keep: i1) {
  // expected-error @below {{expects 'b' to be any type of 64 bits, but got i32}}
  %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.s32.s8.u8(
      %i, %i, %i, %i, %desc, %smem, %keep)
      : (i32, i32, i32, i32, i64, i32, i1) -> (i32, i32, i32, i32)
  tirx.return
}
