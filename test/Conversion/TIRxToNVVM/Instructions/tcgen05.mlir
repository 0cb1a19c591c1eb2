// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_100f --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s
// RUN: not tirx-opt %s --convert-tirx-to-nvvm=chip=sm_120a --split-input-file 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LACKS

gpu.module @kernels {
  // The address of the columns is stored to shared memory, and is a plain operand when they are freed.
  // CHECK-LABEL: func @allocation(
  tirx.func @allocation(%smem: i32, %n: i32, %tmem: i32) {
    // CHECK: "tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [$0], $1;", "r,r,~{memory}"
    // LACKS: needs the sm_100a family or the sm_110a family, but the target is sm_120a
    tirx_ptx.tcgen05.alloc "cta_group::1.sync.aligned.shared::cta.b32"(%smem, %n)
        : (i32, i32) -> ()
    // CHECK: "tcgen05.dealloc.cta_group::1.sync.aligned.b32 $0, $1;", "r,r,~{memory}"
    tirx_ptx.tcgen05.dealloc "cta_group::1.sync.aligned.b32"(%tmem, %n) : (i32, i32) -> ()
    tirx.return
  }

  // 16x128b is two registers a thread. A split shape has an immediate for its second half.
  // CHECK-LABEL: func @accesses(
  tirx.func @accesses(%tmem: !tirx.ptr<f32, tmem>) {
    %c16 = arith.constant 16 : i32
    // CHECK: "tcgen05.ld.sync.aligned.16x128b.x2.b32 {$0, $1, $2, $3}, [$4];", "=f,=f,=f,=f,r,~{memory}"
    %r:4 = tirx_ptx.tcgen05.ld sync.aligned.16x128b.x2.b32(%tmem)
        : (!tirx.ptr<f32, tmem>) -> (f32, f32, f32, f32)
    // CHECK: "tcgen05.wait::ld.sync.aligned;", "~{memory}"
    tirx_ptx.tcgen05.wait "wait::ld.sync.aligned"()
    // CHECK: "tcgen05.st.sync.aligned.16x32bx2.x1.b32 [$0], 16, {$1};", "r,f,~{memory}"
    tirx_ptx.tcgen05.st sync.aligned.16x32bx2.x1.b32(%tmem, %c16, %r#0)
        : (!tirx.ptr<f32, tmem>, i32, f32) -> ()
    // CHECK: "tcgen05.fence::before_thread_sync;", "~{memory}"
    tirx_ptx.tcgen05.fence "fence::before_thread_sync"()
    tirx.return
  }

  // A is a descriptor if it has 64 bits, and an address in tensor memory if 32.
  // CHECK-LABEL: func @products(
  tirx.func @products(%tmem: i32, %descA: i64, %descB: i64, %idesc: i32, %mask: i32, %keep: i1,
      %p: !tirx.ptr, %ctas: i16) {
    // CHECK: "tcgen05.mma.cta_group::1.kind::f16 [$0], $1, $2, $3, {$4, $5, $6, $7}, $8;"
    // CHECK-SAME: "r,l,l,r,r,r,r,r,b,~{memory}"
    tirx_ptx.tcgen05.mma "cta_group::1.kind::f16"(
        %tmem, %descA, %descB, %idesc, %mask, %mask, %mask, %mask, %keep)
        : (i32, i64, i64, i32, i32, i32, i32, i32, i1) -> ()
    // CHECK: "tcgen05.mma.cta_group::1.kind::mxf4.block_scale [$0], [$1], $2, $3, [$4], [$5], $6;"
    // CHECK-SAME: "r,r,l,r,r,r,b,~{memory}"
    tirx_ptx.tcgen05.mma "cta_group::1.kind::mxf4.block_scale"(
        %tmem, %tmem, %descB, %idesc, %tmem, %tmem, %keep)
        : (i32, i32, i64, i32, i32, i32, i1) -> ()
    // CHECK: "tcgen05.commit.cta_group::1.mbarrier::arrive::one.multicast::cluster.b64 [$0], $1;", "l,h,
    tirx_ptx.tcgen05.commit "cta_group::1.mbarrier::arrive::one.multicast::cluster.b64"(%p, %ctas)
        : (!tirx.ptr, i16) -> ()
    tirx.return
  }
}

// -----

// Integer products are not for the whole family, and reducing loads are for later members.
gpu.module @kernels {
  tirx.func @not_lowerable(%tmem: i32, %desc: i64, %idesc: i32, %mask: i32, %keep: i1, %n: i32) {
    // expected-error @below {{needs sm_100a or sm_110a, but the target is sm_100f}}
    tirx_ptx.tcgen05.mma "cta_group::1.kind::i8"(
        %tmem, %desc, %desc, %idesc, %mask, %mask, %mask, %mask, %keep)
        : (i32, i64, i64, i32, i32, i32, i32, i32, i1) -> ()
    // expected-error @below {{needs the sm_103a family or the sm_110a family}}
    %0:3 = tirx_ptx.tcgen05.ld red.sync.aligned.32x32b.x2.max.f32(%tmem) : (i32) -> (f32, f32, f32)
    // expected-error @below {{expects 'split' to be a constant}}
    tirx_ptx.tcgen05.st sync.aligned.16x32bx2.x1.b32(%tmem, %n, %n) : (i32, i32, i32) -> ()
    tirx.return
  }
}

// -----

// An access has at most 128 registers.
tirx.func @too_many_registers(%tmem: i32) {
  // expected-error @below {{'.16x256b' with '.x64' is not allowed}}
  tirx_ptx.tcgen05.ld sync.aligned.16x256b.x64.b32(%tmem) : (i32) -> ()
  tirx.return
}

// -----

// 32 rows are copied to all four warps.
tirx.func @no_multicast(%tmem: i32, %desc: i64) {
  // expected-error @below {{'.32x128b' needs '.warpx4'}}
  tirx_ptx.tcgen05.cp "cta_group::1.32x128b"(%tmem, %desc) : (i32, i64) -> ()
  tirx.return
}

// -----

// A pair of CTAs has eight words of lanes to disable.
tirx.func @short_mask(%tmem: i32, %desc: i64, %idesc: i32, %mask: i32, %keep: i1) {
  // expected-error @below {{expects 13 operands and 0 results, but got 9 and 0}}
  tirx_ptx.tcgen05.mma "cta_group::2.kind::f16"(
      %tmem, %desc, %desc, %idesc, %mask, %mask, %mask, %mask, %keep)
      : (i32, i64, i64, i32, i32, i32, i32, i32, i1) -> ()
  tirx.return
}

// -----

// No generic pointer reaches tensor memory.
tirx.func @generic_pointer(%p: !tirx.ptr) {
  // expected-error @below {{expects 'address' to be a 'tmem' pointer or i32}}
  %0 = tirx_ptx.tcgen05.ld sync.aligned.32x32b.x1.b32(%p) : (!tirx.ptr) -> i32
  tirx.return
}
