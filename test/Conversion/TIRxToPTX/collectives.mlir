// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 --canonicalize --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// The third operand is (32 - width) << 8, with 31 as the last lane unless the shuffle goes up.
// CHECK-LABEL: func @shuffles(
tirx.func @shuffles(%mask: i32, %x: f32, %lane: i32) {
  %c8 = arith.constant 8 : i32
  %c16 = arith.constant 16 : i32
  %c32 = arith.constant 32 : i32
  // CHECK: tirx_ptx.shfl.sync idx.b32(%arg1, %arg2, %c31_i32, %arg0)
  %0 = tirx.call intrinsic "cuda.__shfl_sync"(%mask, %x, %lane, %c32)
      : (i32, f32, i32, i32) -> f32
  // CHECK-NEXT: tirx_ptx.shfl.sync up.b32(%arg1, %arg2, %c[[#0x1800]]_i32, %arg0)
  %1 = tirx.call intrinsic "cuda.__shfl_up_sync"(%mask, %x, %lane, %c8)
      : (i32, f32, i32, i32) -> f32
  // CHECK-NEXT: tirx_ptx.shfl.sync down.b32(%arg1, %arg2, %c[[#0x181F]]_i32, %arg0)
  %2 = tirx.call intrinsic "cuda.__shfl_down_sync"(%mask, %x, %lane, %c8)
      : (i32, f32, i32, i32) -> f32
  // CHECK-NEXT: tirx_ptx.shfl.sync bfly.b32(%arg1, %arg2, %c[[#0x101F]]_i32, %arg0)
  %3 = tirx.call intrinsic "cuda.__shfl_xor_sync"(%mask, %x, %lane, %c16)
      : (i32, f32, i32, i32) -> f32
  tirx.return
}

// A wide value goes a word at a time.
// CHECK-LABEL: func @shuffle_double(
tirx.func @shuffle_double(%mask: i32, %d: f64, %lane: i32) -> f64 {
  %c32 = arith.constant 32 : i32
  // CHECK: tirx.reinterpret %arg1 : f64 to vector<2xi32>
  // CHECK: %[[LOW:.*]] = tirx_ptx.shfl.sync idx.b32
  // CHECK: %[[HIGH:.*]] = tirx_ptx.shfl.sync idx.b32
  // CHECK-NEXT: %[[WORDS:.*]] = vector.from_elements %[[LOW]], %[[HIGH]]
  // CHECK-NEXT: tirx.reinterpret %[[WORDS]] : vector<2xi32> to f64
  %r = tirx.call intrinsic "cuda.__shfl_sync"(%mask, %d, %lane, %c32)
      : (i32, f64, i32, i32) -> f64
  tirx.return %r : f64
}

// A narrow one is widened to a word.
// CHECK-LABEL: func @shuffle_half(
tirx.func @shuffle_half(%mask: i32, %h: f16, %lane: i32) -> f16 {
  %c32 = arith.constant 32 : i32
  // CHECK: %[[WORD:.*]] = arith.extui %{{.*}} : i16 to i32
  // CHECK-NEXT: %[[MOVED:.*]] = tirx_ptx.shfl.sync idx.b32(%[[WORD]],
  // CHECK-NEXT: %[[BITS:.*]] = arith.trunci %[[MOVED]] : i32 to i16
  // CHECK-NEXT: tirx.reinterpret %[[BITS]] : i16 to f16
  %r = tirx.call intrinsic "cuda.__shfl_sync"(%mask, %h, %lane, %c32)
      : (i32, f16, i32, i32) -> f16
  tirx.return %r : f16
}

// A vector that is no whole number of words goes a lane at a time.
// CHECK-LABEL: func @shuffle_odd_vector(
tirx.func @shuffle_odd_vector(%mask: i32, %v: vector<3xi16>, %lane: i32) -> vector<3xi16> {
  %c32 = arith.constant 32 : i32
  // CHECK-COUNT-3: tirx_ptx.shfl.sync idx.b32
  // CHECK-NOT: shfl
  // CHECK: vector.from_elements {{.*}} : vector<3xi16>
  %r = tirx.call intrinsic "cuda.__shfl_sync"(%mask, %v, %lane, %c32)
      : (i32, vector<3xi16>, i32, i32) -> vector<3xi16>
  tirx.return %r : vector<3xi16>
}

// CUDA has the mask first, and PTX last.
// CHECK-LABEL: func @votes(
tirx.func @votes(%mask: i32, %c: i1, %i: i32) -> i32 {
  // CHECK-NEXT: %[[ANY:.*]] = tirx_ptx.vote.sync any.pred(%arg1, %arg0)
  // CHECK-NEXT: arith.extui %[[ANY]] : i1 to i32
  %any = tirx.call intrinsic "cuda.any_sync"(%mask, %c) : (i32, i1) -> i32
  // CHECK-NEXT: tirx_ptx.vote.sync ballot.b32(%arg1, %arg0)
  %0 = tirx.call intrinsic "cuda.ballot_sync"(%mask, %c) : (i32, i1) -> i32
  // CHECK-NEXT: tirx_ptx.redux.sync add.u32(%arg2, %arg0)
  %1 = tirx.call intrinsic "cuda.reduce_add_sync_u32"(%mask, %i) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.redux.sync min.u32(%arg2, %arg0)
  %2 = tirx.call intrinsic "cuda.reduce_min_sync_u32"(%mask, %i) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.activemask b32()
  %3 = tirx.call intrinsic "cuda.__activemask"() : () -> i32
  tirx.return %any : i32
}

// A reduction is a butterfly of halving distances.
// CHECK-LABEL: func @warp_sum(
tirx.func @warp_sum(%x: f32) -> f32 {
  %c4 = arith.constant 4 : i32
  // CHECK: %[[FAR:.*]] = tirx_ptx.shfl.sync bfly.b32(%arg0, %c2_i32, %c31_i32, %c-1_i32)
  // CHECK-NEXT: %[[HALF:.*]] = arith.addf %arg0, %[[FAR]]
  // CHECK-NEXT: %[[NEAR:.*]] = tirx_ptx.shfl.sync bfly.b32(%[[HALF]], %c1_i32, %c31_i32, %c-1_i32)
  // CHECK-NEXT: %[[SUM:.*]] = arith.addf %[[HALF]], %[[NEAR]]
  // CHECK-NEXT: tirx.return %[[SUM]]
  %r = tirx.call intrinsic "cuda.warp_reduce" ["sum"](%x, %c4) : (f32, i32) -> f32
  tirx.return %r : f32
}

// Floats pass over a NaN, as `fminf` does, and integers are signed unless the name says otherwise.
// CHECK-LABEL: func @operations(
tirx.func @operations(%x: f32, %i: i32) {
  %c2 = arith.constant 2 : i32
  // CHECK: arith.minnumf
  %0 = tirx.call intrinsic "cuda.warp_reduce" ["min"](%x, %c2) : (f32, i32) -> f32
  // CHECK: arith.maxnumf
  %1 = tirx.call intrinsic "cuda.warp_reduce" ["max"](%x, %c2) : (f32, i32) -> f32
  // CHECK: arith.minsi
  %2 = tirx.call intrinsic "cuda.warp_reduce" ["min"](%i, %c2) : (i32, i32) -> i32
  // CHECK: arith.maxsi
  %3 = tirx.call intrinsic "cuda.warp_reduce" ["max"](%i, %c2) : (i32, i32) -> i32
  // CHECK: arith.minui
  %4 = tirx.call intrinsic "cuda.warp_reduce" ["umin"](%i, %c2) : (i32, i32) -> i32
  // CHECK: arith.maxui
  %5 = tirx.call intrinsic "cuda.warp_reduce" ["umax"](%i, %c2) : (i32, i32) -> i32
  tirx.call extern "use"(%0, %1, %2, %3, %4, %5) : (f32, f32, i32, i32, i32, i32) -> ()
  tirx.return
}

// Each warp's first lane stores its sum. The second barrier frees the scratch for the next use.
// CHECK-LABEL: func @cta_sum(
tirx.func @cta_sum(%i: i32, %scratch: !tirx.ptr<i32, shared>) -> i32 {
  %c2 = arith.constant 2 : i32
  // CHECK-COUNT-5: tirx_ptx.shfl.sync bfly.b32
  // CHECK-NEXT: %[[OF_WARP:.*]] = arith.addi
  // CHECK-DAG: %[[WARP:.*]] = arith.divui %{{.*}}, %c32_i32
  // CHECK-DAG: %[[LANE:.*]] = arith.remui %{{.*}}, %c32_i32
  // CHECK: %[[FIRST:.*]] = arith.cmpi eq, %[[LANE]], %c0_i32
  // CHECK-NEXT: scf.if %[[FIRST]]
  // CHECK-NEXT: tirx.store %[[OF_WARP]], %arg1[%[[WARP]]]
  // CHECK: tirx_ptx.bar sync(%c0_i32)
  // CHECK-NEXT: %[[SLOT:.*]] = arith.remui %[[LANE]], %c2_i32
  // CHECK-NEXT: %[[PARTIAL:.*]] = tirx.load %arg1[%[[SLOT]]]
  // CHECK-NEXT: tirx_ptx.bar sync(%c0_i32)
  // CHECK-NEXT: %[[OTHER:.*]] = tirx_ptx.shfl.sync bfly.b32(%[[PARTIAL]], %c1_i32,
  // CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[PARTIAL]], %[[OTHER]]
  // CHECK-NEXT: tirx.return %[[SUM]]
  %r = tirx.call intrinsic "cuda.cta_reduce" ["sum"](%i, %c2, %scratch)
      : (i32, i32, !tirx.ptr<i32, shared>) -> i32
  tirx.return %r : i32
}

// -----

// Only ordinary scalars are reduced, by an operation that their type has.
tirx.func @bad_operations(%fp8: f8E4M3FN, %x2: vector<2xf32>, %p: !tirx.ptr, %x: f32, %i: i32) {
  %c32 = arith.constant 32 : i32
  // expected-error @below {{'cuda.warp_reduce' cannot reduce 'vector<2xf32>'}}
  %0 = tirx.call intrinsic "cuda.warp_reduce" ["sum"](%x2, %c32)
      : (vector<2xf32>, i32) -> vector<2xf32>
  // expected-error @below {{'cuda.cta_reduce' cannot reduce 'f8E4M3FN'}}
  %1 = tirx.call intrinsic "cuda.cta_reduce" ["sum"](%fp8, %c32, %p)
      : (f8E4M3FN, i32, !tirx.ptr) -> f8E4M3FN
  // expected-error @below {{'cuda.warp_reduce' has no operation 'umin' for 'f32'}}
  %2 = tirx.call intrinsic "cuda.warp_reduce" ["umin"](%x, %c32) : (f32, i32) -> f32
  // expected-error @below {{'cuda.warp_reduce' has no operation 'product' for 'i32'}}
  %3 = tirx.call intrinsic "cuda.warp_reduce" ["product"](%i, %c32) : (i32, i32) -> i32
  tirx.return
}

// A group is a constant power of two that fits a warp.
tirx.func @bad_sizes(%x: f32, %n: i32, %p: !tirx.ptr) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c64 = arith.constant 64 : i32
  // expected-error @below {{'cuda.warp_reduce' expects the width to be a constant}}
  %0 = tirx.call intrinsic "cuda.warp_reduce" ["sum"](%x, %n) : (f32, i32) -> f32
  // expected-error @below {{expects the width to be a power of two up to 32, but got 0}}
  %1 = tirx.call intrinsic "cuda.warp_reduce" ["sum"](%x, %c0) : (f32, i32) -> f32
  // expected-error @below {{expects the width to be a power of two up to 32, but got 64}}
  %2 = tirx.call intrinsic "cuda.warp_reduce" ["sum"](%x, %c64) : (f32, i32) -> f32
  // expected-error @below {{'cuda.cta_reduce' expects the number of warps to be a constant}}
  %3 = tirx.call intrinsic "cuda.cta_reduce" ["sum"](%x, %n, %p) : (f32, i32, !tirx.ptr) -> f32
  // expected-error @below {{expects the number of warps to be a power of two up to 32, but got 3}}
  %4 = tirx.call intrinsic "cuda.cta_reduce" ["sum"](%x, %c3, %p) : (f32, i32, !tirx.ptr) -> f32
  tirx.return
}
