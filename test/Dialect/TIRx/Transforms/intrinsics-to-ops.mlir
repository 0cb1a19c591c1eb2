// RUN: tirx-opt %s --tirx-intrinsics-to-ops --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @barriers
// CHECK-NEXT: tirx.sync warp{{$}}
// CHECK-NEXT: tirx.sync warpgroup at %arg0
// CHECK-NEXT: tirx.sync cta attrs {stage = 2 : i64}
// CHECK-NEXT: tirx.sync cluster
// CHECK-NEXT: tirx.sync kernel
// CHECK-NEXT: tirx.wait_phase cluster %arg0, %arg0
// CHECK-NEXT: %[[ALL:.*]] = tirx.sync_vote all %arg1
// CHECK-NEXT: %[[NUMBER:.*]] = arith.extui %[[ALL]] : i1 to i32
// CHECK-NEXT: tirx.return %[[NUMBER]]
tirx.func @barriers(%i: i32, %p: i1) -> i32 {
  tirx.call intrinsic "cuda.warp_sync"() : () -> ()
  tirx.call intrinsic "cuda.warpgroup_sync"(%i) : (i32) -> ()
  tirx.call intrinsic "cuda.cta_sync"() attrs {stage = 2} : () -> ()
  tirx.call intrinsic "cuda.cluster_sync"() : () -> ()
  tirx.call intrinsic "cuda.grid_sync"() : () -> ()
  tirx.call intrinsic "cuda.mbarrier_wait_acquire_cluster"(%i, %i) : (i32, i32) -> ()
  %all = tirx.call intrinsic "cuda.syncthreads_and"(%p) : (i1) -> i32
  tirx.return %all : i32
}

// CUDA has the mask first. A call that has no op stays.
// CHECK-LABEL: @lanes
// CHECK: tirx.shuffle up %arg1, %arg2 width %[[EIGHT:.*]] mask %arg0 : f32
// CHECK-NEXT: tirx.masked_reduce umin %arg2 mask %arg0
// CHECK-NEXT: tirx.warp_reduce max %arg1 width 8 attrs {row = true} : f32
// CHECK-NEXT: tirx.call intrinsic "cuda.clock64"
tirx.func @lanes(%mask: i32, %x: f32, %i: i32) {
  %c8 = arith.constant 8 : i32
  %0 = tirx.call intrinsic "cuda.__shfl_up_sync"(%mask, %x, %i, %c8) : (i32, f32, i32, i32) -> f32
  %1 = tirx.call intrinsic "cuda.reduce_min_sync_u32"(%mask, %i) : (i32, i32) -> i32
  %2 = tirx.call intrinsic "cuda.warp_reduce" ["max"](%x, %c8) attrs {row = true} : (f32, i32) -> f32
  %3 = tirx.call intrinsic "cuda.clock64"() : () -> i64
  tirx.return
}

// The intrinsic stores what the op gives.
// CHECK-LABEL: @descriptor
// CHECK: %[[BITS:.*]] = tirx.instruction_descriptor[128, 128, 8] {transpose_b} : tf32, tf32 -> f32
// CHECK: tirx.store %[[BITS]], %arg0[
tirx.func @descriptor(%to: !tirx.ptr<i32, local>) {
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c128 = arith.constant 128 : i32
  %no = arith.constant false
  %yes = arith.constant true
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "tf32", "tf32"](
      %to, %c128, %c128, %c8, %no, %yes, %c1, %no, %no, %no, %no)
      : (!tirx.ptr<i32, local>, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  tirx.return
}

// -----

tirx.func @refusals(%to: !tirx.ptr<i32, local>, %x: f32, %n: i32) {
  %c1 = arith.constant 1 : i32
  %no = arith.constant false
  // expected-error @+1 {{'cuda.warp_reduce' expects the width to be a constant}}
  %0 = tirx.call intrinsic "cuda.warp_reduce" ["sum"](%x, %n) : (f32, i32) -> f32
  // expected-error @+1 {{has the unknown type 'half'}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "half", "half"](
      %to, %c1, %c1, %c1, %no, %no, %c1, %no, %no, %no, %no)
      : (!tirx.ptr<i32, local>, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @+1 {{expects one type for the scales of A and B}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float32", "float4_e2m1fn", "float4_e2m1fn", "float8_e8m0fnu", "float8_e4m3fn"](
      %to, %c1, %c1, %c1, %c1, %c1, %no, %no, %c1, %no, %no, %no)
      : (!tirx.ptr<i32, local>, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  tirx.return
}
