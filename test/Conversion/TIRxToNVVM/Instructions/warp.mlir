// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_80 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // PTX has the mask last, and NVVM first. A shuffle that also gives a predicate is assembly.
  // CHECK-LABEL: func @exchanges(
  tirx.func @exchanges(%i: i32, %lane: i32, %clamp: i32, %mask: i32, %c: i1) {
    // CHECK: nvvm.shfl.sync bfly %arg3, %arg0, %arg1, %arg2
    %0 = tirx_ptx.shfl.sync bfly.b32(%i, %lane, %clamp, %mask) : (i32, i32, i32, i32) -> i32
    // CHECK: tirx.convergent{{.*}}"shfl.sync.up.b32 $0|$1, $2, $3, $4, $5;", "=r,=b,r,r,r,r"
    // CHECK-SAME: %arg0, %arg1, %arg2, %arg3
    %1:2 = tirx_ptx.shfl.sync up.b32(%i, %lane, %clamp, %mask) : (i32, i32, i32, i32) -> (i32, i1)
    // CHECK: nvvm.vote.sync uni %arg3, %arg4 -> i1
    %2 = tirx_ptx.vote.sync uni.pred(%c, %mask) : (i1, i32) -> i1
    tirx.return
  }

  // These are convergent, and clobber no memory.
  // CHECK-LABEL: func @reductions(
  tirx.func @reductions(%l: i64, %mask: i32, %i: i32) {
    // CHECK: tirx.convergent{{.*}}"match.all.sync.b64 $0|$1, $2, $3;", "=r,=b,l,r"
    %0:2 = tirx_ptx.match all.sync.b64(%l, %mask) : (i64, i32) -> (i32, i1)
    // CHECK: tirx.convergent{{.*}}"redux.sync.min.s32 $0, $1, $2;", "=r,r,r"
    %1 = tirx_ptx.redux.sync min.s32(%i, %mask) : (i32, i32) -> i32
    // CHECK: tirx.convergent{{.*}}"activemask.b32 $0;", "=r"
    %2 = tirx_ptx.activemask b32() : () -> i32
    tirx.return
  }
}

// -----

// Elections came with Hopper, and reductions of floats with Blackwell.
gpu.module @kernels {
  tirx.func @too_new(%mask: i32, %x: f32) {
    // expected-error @below {{'elect.sync' needs sm_90 or later, but the target is sm_80}}
    %0:2 = tirx_ptx.elect.sync(%mask) : (i32) -> (i32, i1)
    // expected-error @below {{'redux.sync.max.abs.f32' needs the sm_100a family}}
    %1 = tirx_ptx.redux.sync max.abs.f32(%x, %mask) : (f32, i32) -> f32
    tirx.return
  }
}

// -----

// There is no sum of floats.
tirx.func @float_sum(%x: f32, %mask: i32) {
  // expected-error @below {{expects '.u32' or '.s32' after 'redux.sync.add', but got '.f32'}}
  %0 = tirx_ptx.redux.sync add.f32(%x, %mask) : (f32, i32) -> f32
  tirx.return
}

// -----

// A shuffle moves one word.
tirx.func @wide_shuffle(%l: i64, %lane: i32, %i: i32, %mask: i32) {
  // expected-error @below {{expects 'a' to be any type of 32 bits, but got i64}}
  %0 = tirx_ptx.shfl.sync idx.b32(%l, %lane, %i, %mask) : (i64, i32, i32, i32) -> i64
  tirx.return
}

// -----

// Only `match.all` gives a predicate.
tirx.func @any_with_predicate(%i: i32, %mask: i32) {
  // expected-error @below {{expects 2 operands and 1 results, but got 2 and 2}}
  %0:2 = tirx_ptx.match any.sync.b32(%i, %mask) : (i32, i32) -> (i32, i1)
  tirx.return
}
