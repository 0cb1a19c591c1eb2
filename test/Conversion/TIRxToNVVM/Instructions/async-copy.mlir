// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // The size is an immediate. What follows it is a source size or a predicate, by its type.
  // CHECK-LABEL: func @per_thread(
  tirx.func @per_thread(%smem: i32, %p: !tirx.ptr, %size: i32, %c: i1) {
    %c1 = arith.constant 1 : i32
    %c4 = arith.constant 4 : i32
    %c16 = arith.constant 16 : i32
    // CHECK: "cp.async.ca.shared.global [$0], [$1], 4;", "r,l,~{memory}"
    tirx_ptx.cp.async ca.shared.global(%smem, %p, %c4) : (i32, !tirx.ptr, i32) -> ()
    // CHECK: "cp.async.cg.shared.global [$0], [$1], 16, $2;", "r,l,r,~{memory}"
    tirx_ptx.cp.async cg.shared.global(%smem, %p, %c16, %size) : (i32, !tirx.ptr, i32, i32) -> ()
    // CHECK: "cp.async.cg.shared.global [$0], [$1], 16, $2;", "r,l,b,~{memory}"
    tirx_ptx.cp.async cg.shared.global(%smem, %p, %c16, %c) : (i32, !tirx.ptr, i32, i1) -> ()
    // CHECK: "cp.async.commit_group;", "~{memory}"
    tirx_ptx.cp.async.commit_group()
    // CHECK: "cp.async.wait_group 1;", "~{memory}"
    tirx_ptx.cp.async.wait_group(%c1) : (i32) -> ()
    tirx.return
  }

  // A bulk copy ends at an mbarrier on the way in, and with its group on the way out.
  // CHECK-LABEL: func @bulk(
  tirx.func @bulk(%smem: i32, %p: !tirx.ptr, %size: i32, %mbar: i32, %ctas: i16) {
    %c0 = arith.constant 0 : i32
    // CHECK: "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster
    // CHECK-SAME: [$0], [$1], $2, [$3], $4;", "r,l,r,r,h,~{memory}"
    tirx_ptx.cp.async.bulk "shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"(
        %smem, %p, %size, %mbar, %ctas) : (i32, !tirx.ptr, i32, i32, i16) -> ()
    // CHECK: "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.noftz.f16 [$0], [$1], $2;", "l,r,r,
    tirx_ptx.cp.reduce.async.bulk "global.shared::cta.bulk_group.add.noftz.f16"(%p, %smem, %size)
        : (!tirx.ptr, i32, i32) -> ()
    // CHECK: "cp.async.bulk.wait_group.read 0;"
    tirx_ptx.cp.async.bulk.wait_group read(%c0) : (i32) -> ()
    tirx.return
  }
}

// -----

// `cg` copies only 16 bytes, a count of groups is constant, and byte masks came with Blackwell.
gpu.module @kernels {
  tirx.func @not_lowerable(%smem: i32, %p: !tirx.ptr, %n: i32, %size: i32, %s: i16) {
    %c8 = arith.constant 8 : i32
    // expected-error @below {{'cp.async.cg.shared.global' expects 'size' to be one of [16], but got 8}}
    tirx_ptx.cp.async cg.shared.global(%smem, %p, %c8) : (i32, !tirx.ptr, i32) -> ()
    // expected-error @below {{'cp.async.bulk.wait_group' expects 'pending' to be a constant}}
    tirx_ptx.cp.async.bulk.wait_group(%n) : (i32) -> ()
    // expected-error @below {{needs sm_100 or later, but the target is sm_90}}
    tirx_ptx.cp.async.bulk "global.shared::cta.bulk_group.cp_mask"(%p, %smem, %size, %s)
        : (!tirx.ptr, i32, i32, i16) -> ()
    tirx.return
  }
}

// -----

// `cp.async` only copies into shared memory.
tirx.func @wrong_direction(%p: !tirx.ptr, %smem: i32) {
  %c4 = arith.constant 4 : i32
  // expected-error @below {{expects '.shared' or '.shared::cta' after 'cp.async.ca', but got '.global'}}
  tirx_ptx.cp.async ca.global.shared(%p, %smem, %c4) : (!tirx.ptr, i32, i32) -> ()
  tirx.return
}

// -----

// Sums of halves keep subnormals, and must say so.
tirx.func @flushed_halves(%p: !tirx.ptr, %smem: i32, %size: i32) {
  // expected-error @below {{'.add' with '.f16' needs '.noftz'}}
  tirx_ptx.cp.reduce.async.bulk "global.shared::cta.bulk_group.add.f16"(%p, %smem, %size)
      : (!tirx.ptr, i32, i32) -> ()
  tirx.return
}

// -----

// A copy into shared memory names its mbarrier.
tirx.func @no_mbarrier(%smem: i32, %p: !tirx.ptr, %size: i32) {
  // expected-error @below {{expects 4 operands and 0 results, but got 3 and 0}}
  tirx_ptx.cp.async.bulk "shared::cta.global.mbarrier::complete_tx::bytes"(%smem, %p, %size)
      : (i32, !tirx.ptr, i32) -> ()
  tirx.return
}

// -----

// A global address has 64 bits.
tirx.func @narrow_source(%smem: i32, %i: i32) {
  %c4 = arith.constant 4 : i32
  // expected-error @below {{expects 'src' to be a pointer or i64, but got i32}}
  tirx_ptx.cp.async ca.shared.global(%smem, %i, %c4) : (i32, i32, i32) -> ()
  tirx.return
}
