// `tcgen05.mma`. An address in tensor memory is lane * 65536 + column, and a
// descriptor of a matrix counts 16 bytes. tcgen05-scaled.mlir has scale factors.

// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_100a --tirx-simplify --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx

// Rows of 32 bytes: one step of K, and 2 of a descriptor.
!s32 = !tirx.tensor<32x16xf16, shared, layout = <(512) : (1), swizzle(3, 1, 3)>>
!s64 = !tirx.tensor<64x16xf16, shared, layout = <(1024) : (1), swizzle(3, 1, 3)>>
!s128 = !tirx.tensor<128x16xf16, shared, layout = <(2048) : (1), swizzle(3, 1, 3)>>
!c = !tirx.tensor<128x64xf32, tmem, layout = <(128, 64) : (1@TLane, 1@TCol)>>

// The second step of K is 32 bytes on, and always accumulates. The four zeros disable no lane.
// CHECK-LABEL: @along_k
// CHECK: %[[P:.*]] = tirx.data %arg2
// CHECK: %[[B:.*]] = tirx.matrix_descriptor tcgen05 %[[P]] leading %c1_i32 stride %c32_i32
// CHECK-SAME: swizzle %c2_i32
// CHECK: %[[P:.*]] = tirx.data %arg1
// CHECK: %[[A:.*]] = tirx.matrix_descriptor tcgen05 %[[P]] leading %c1_i32 stride %c32_i32
// CHECK: %[[I:.*]] = tirx.instruction_descriptor[128, 64, 16] : bf16, bf16 -> f32
// CHECK: %[[C:.*]] = tirx.reinterpret %{{.*}} : !tirx.ptr<f32, tmem> to i32
// CHECK: tirx_ptx.tcgen05.mma "cta_group::1.kind::f16"
// CHECK-SAME: (%[[C]], %[[A]], %[[B]], %[[I]], %c0_i32, %c0_i32, %c0_i32, %c0_i32, %arg3)
// CHECK: %[[A_2:.*]] = arith.addi %[[A]], %c2_i64
// CHECK: %[[B_2:.*]] = arith.addi %[[B]], %c2_i64
// CHECK: tirx_ptx.tcgen05.mma {{.*}}(%[[C]], %[[A_2]], %[[B_2]], %[[I]], {{.*}}, %true)
!a = !tirx.tensor<128x32xbf16, shared, layout = <(4096) : (1), swizzle(3, 2, 3)>>
!b = !tirx.tensor<64x32xbf16, shared, layout = <(2048) : (1), swizzle(3, 2, 3)>>
tirx.func private @along_k(%c: !c, %a: !a, %b: !b, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds : !c, !a, !b, i1
  tirx.return
}

// A warp elects one thread to issue it. `smem_desc` is taken without a warning.
// CHECK-LABEL: @warp
// CHECK: %[[ELECTED:.*]] = tirx.elect
// CHECK: scf.if %[[ELECTED]] {
// CHECK-NOT: {{^ *[}]}}
// CHECK: tirx_ptx.tcgen05.mma
// CHECK-NEXT: }
tirx.func private @warp(%c: !c, %a: !s128, %b: !s64, %adds: i1) {
  tirx_tile.gemm_async warp %c, %a, %b, %adds with (smem_desc = "hoist") : !c, !s128, !s64, i1
  tirx.return
}

// `mma_n` cuts N. The second part is 32 columns and 32 rows of B on, and starts its own sum.
// CHECK-LABEL: @parts
// CHECK: tirx.instruction_descriptor[128, 32, 16]
// CHECK: tirx_ptx.tcgen05.mma {{.*}}"(%[[C:[0-9]+]], %[[A:[0-9]+]], %[[B:[0-9]+]], {{.*}}, %arg3)
// CHECK: %[[C_2:.*]] = arith.addi %[[C]], %c32_i32
// CHECK: %[[B_2:.*]] = arith.addi %[[B]], %c64_i64
// CHECK: tirx_ptx.tcgen05.mma {{.*}}(%[[C_2]], %[[A]], %[[B_2]], {{.*}}, %arg3)
tirx.func private @parts(%c: !c, %a: !s128, %b: !s64, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds with (mma_m = 128, mma_n = 32)
      : !c, !s128, !s64, i1
  tirx.return
}

// The widest equal parts of 320 are 160 columns, and with `weight_stationary`, 64.
// CHECK-LABEL: @widest
// CHECK: tirx.instruction_descriptor[128, 160, 16]
// CHECK-COUNT-2: tirx_ptx.tcgen05.mma "cta_group::1.kind::f16"
// CHECK: tirx.instruction_descriptor[128, 64, 16]
// CHECK-COUNT-5: tirx_ptx.tcgen05.mma "ws.cta_group::1.kind::f16"
!wide = !tirx.tensor<128x320xf32, tmem, layout = <(128, 320) : (1@TLane, 1@TCol)>>
!s320 = !tirx.tensor<320x16xf16, shared, layout = <(5120) : (1), swizzle(3, 1, 3)>>
tirx.func private @widest(%c: !wide, %a: !s128, %b: !s320, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds : !wide, !s128, !s320, i1
  tirx_tile.gemm_async thread %c, %a, %b, %adds with (weight_stationary = 1)
      : !wide, !s128, !s320, i1
  tirx.return
}

// 64 rows take 16 lanes of each warp, which may be the upper ones.
// CHECK-LABEL: @upper_lanes
// CHECK: tirx.instruction_descriptor[64, 32, 16]
// CHECK: %[[C:.*]] = arith.addi %{{.*}}, %c[[#mul(16, 65536)]]_i32
// CHECK: tirx_ptx.tcgen05.mma "cta_group::1.kind::f16"(%[[C]],
!upper = !tirx.tensor<64x32xf32, tmem,
    layout = <(4, 16, 32) : (32@TLane, 1@TLane, 1@TCol), offset (16@TLane)>>
tirx.func private @upper_lanes(%c: !upper, %a: !s64, %b: !s32, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds : !upper, !s64, !s32, i1
  tirx.return
}

!halves = !tirx.tensor<64x128xf32, tmem, layout = <(64, 2, 64) : (1@TLane, 64@TLane, 1@TCol)>>
!quarters = !tirx.tensor<32x64xf32, tmem, layout = <(32, 4, 16) : (1@TLane, 32@TLane, 1@TCol)>>

// A result whose N is folded over the lanes implies `.ws`, which has no mask, and cannot be cut.
// CHECK-LABEL: @folded
// CHECK: %[[I:.*]] = tirx.instruction_descriptor[32, 64, 16]
// CHECK: tirx_ptx.tcgen05.mma "ws.cta_group::1.kind::f16"({{.*}}, %[[I]], %arg5)
// CHECK: %[[I:.*]] = tirx.instruction_descriptor[64, 128, 16]
// CHECK: tirx_ptx.tcgen05.mma "ws.cta_group::1.kind::f16"({{.*}}, %[[I]], %arg5)
tirx.func private @folded(%q: !quarters, %h: !halves, %x: !s32, %y: !s64, %z: !s128, %adds: i1) {
  tirx_tile.gemm_async thread %q, %x, %y, %adds : !quarters, !s32, !s64, i1
  // expected-warning @+1 {{'mma_n' has no effect: a result with this layout takes one instruction for all of N}}
  tirx_tile.gemm_async thread %h, %y, %z, %adds with (mma_n = 64) : !halves, !s64, !s128, i1
  tirx.return
}

// A pair of CTAs has twice the rows and the masks, and each has half of B.
// CHECK-LABEL: @pair
// CHECK: %[[I:.*]] = tirx.instruction_descriptor[256, 64, 16] {cta_group = 2 : i64}
// CHECK: tirx_ptx.tcgen05.mma "cta_group::2.kind::f16"({{.*}}, %[[I]], {{(%c0_i32, ){8}%arg3}})
tirx.func private @pair(%c: !c, %a: !s128, %b: !s32, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds with (cta_group = 2) : !c, !s128, !s32, i1
  tirx.return
}

// With 64 rows each, a pair folds N in two: a part of 64 takes 32 columns, and 32 rows of each B.
// CHECK-LABEL: @folded_pair
// CHECK: tirx.instruction_descriptor[128, 64, 16] {cta_group = 2 : i64}
// CHECK: tirx_ptx.tcgen05.mma "cta_group::2.kind::f16"(%[[C:[0-9]+]], %[[A:[0-9]+]], %[[B:[0-9]+]],
// CHECK: %[[C_2:.*]] = arith.addi %[[C]], %c32_i32
// CHECK: %[[B_2:.*]] = arith.addi %[[B]], %c64_i64
// CHECK: tirx_ptx.tcgen05.mma {{.*}}(%[[C_2]], %[[A]], %[[B_2]],
tirx.func private @folded_pair(%c: !halves, %a: !s64, %b: !s64, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds with (cta_group = 2, mma_n = 64)
      : !halves, !s64, !s64, i1
  tirx.return
}

// A in tensor memory is an address, and 16 halves are 8 columns.
// CHECK-LABEL: @a_in_tensor_memory
// CHECK: %[[A:.*]] = tirx.reinterpret %{{.*}} : !tirx.ptr<bf16, tmem> to i32
// CHECK: tirx_ptx.tcgen05.mma {{.*}}"(%[[C:[0-9]+]], %[[A]],
// CHECK: %[[A_2:.*]] = arith.addi %[[A]], %c8_i32
// CHECK: tirx_ptx.tcgen05.mma {{.*}}(%[[C]], %[[A_2]],
!cells = !tirx.tensor<128x32xbf16, tmem, layout = <(128, 32) : (1@TLane, 1@TCol)>>
tirx.func private @a_in_tensor_memory(%c: !c, %a: !cells, %b: !b, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds : !c, !cells, !b, i1
  tirx.return
}

// Each half of a folded result needs its own A: a replica, or as for C, a first dimension of 2.
// CHECK-LABEL: @two_copies_of_a
// CHECK: %[[I:.*]] = tirx.instruction_descriptor[64, 128, 16]
// CHECK-COUNT-2: tirx_ptx.tcgen05.mma "ws.{{.*}}, %[[I]], %arg4) : (i32, i32, i64,
!c_3d = !tirx.tensor<2x64x64xf32, tmem, layout = <(2, 64, 64) : (64@TLane, 1@TLane, 1@TCol)>>
!a_3d = !tirx.tensor<2x64x16xf16, tmem, layout = <(2, 64, 16) : (64@TLane, 1@TLane, 1@TCol)>>
!twice = !tirx.tensor<64x16xf16, tmem,
    layout = <(64, 16) : (1@TLane, 1@TCol), replica (2) : (64@TLane)>>
tirx.func private @two_copies_of_a(%c: !c_3d, %x: !a_3d, %y: !twice, %b: !s128, %adds: i1) {
  tirx_tile.gemm_async thread %c, %x, %b, %adds : !c_3d, !a_3d, !s128, i1
  tirx_tile.gemm_async thread %c, %y, %b, %adds : !c_3d, !twice, !s128, i1
  tirx.return
}

// A step of K is 32 bytes of any type.
// CHECK-LABEL: @tf32
// CHECK: tirx.instruction_descriptor[128, 64, 8] : tf32, tf32 -> f32
// CHECK: tirx_ptx.tcgen05.mma "cta_group::1.kind::tf32"
!a_f32 = !tirx.tensor<128x8xf32, shared, layout = <(1024) : (1), swizzle(2, 1, 3)>>
!b_f32 = !tirx.tensor<64x8xf32, shared, layout = <(512) : (1), swizzle(2, 1, 3)>>
tirx.func private @tf32(%c: !c, %a: !a_f32, %b: !b_f32, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds with (is_AB_tf32 = 1) : !c, !a_f32, !b_f32, i1
  tirx.return
}

// Adjacent along N or M, the stride is between groups of eight along K: 512 and 1024 bytes.
// CHECK-LABEL: @transposed_fp8
// CHECK: %[[B:.*]] = tirx.matrix_descriptor {{.*}} stride %c32_i32 swizzle %c2_i32
// CHECK: %[[A:.*]] = tirx.matrix_descriptor {{.*}} stride %c64_i32 swizzle %c3_i32
// CHECK: tirx.instruction_descriptor[128, 64, 32] {transpose_a, transpose_b}
// CHECK-SAME: : f8E4M3FN, f8E5M2 -> f32
// CHECK: tirx_ptx.tcgen05.mma "cta_group::1.kind::f8f6f4"(%{{[0-9]+}}, %[[A]], %[[B]],
!a_fp8 = !tirx.tensor<32x128xf8E4M3FN, shared, layout = <(4096) : (1), swizzle(4, 3, 3)>>
!b_fp8 = !tirx.tensor<32x64xf8E5M2, shared, layout = <(2048) : (1), swizzle(4, 2, 3)>>
tirx.func private @transposed_fp8(%c: !c, %a: !a_fp8, %b: !b_fp8, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %adds {transpose_a, transpose_b}
      : !c, !a_fp8, !b_fp8, i1
  tirx.return
}
