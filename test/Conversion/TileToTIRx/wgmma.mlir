// The descriptors count 16 bytes. Their `leading` and `stride` are the offsets
// LBO and SBO of the PTX ISA's "Canonical Layouts".

// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_90a --tirx-simplify --split-input-file \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx

// Eight rows of 64 bytes are a stride of 32. The second step of K is 32 bytes on, and always
// accumulates. The last four operands are the signs of A and B, and whether each is transposed.
// CHECK-LABEL: @along_k
// CHECK: %[[P:.*]] = tirx.data %arg2
// CHECK: %[[B:.*]] = tirx.matrix_descriptor wgmma %[[P]] leading %c1_i32 stride %c0_i32
// CHECK: %[[P:.*]] = tirx.data %arg1
// CHECK: %[[A:.*]] = tirx.matrix_descriptor wgmma %[[P]] leading %c1_i32 stride %c32_i32
// CHECK-SAME: swizzle %c2_i32
// CHECK: tirx_ptx.wgmma.fence sync.aligned()
// CHECK: %[[R:.*]]:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.f16.f16(
// CHECK-SAME: %[[A]], %[[B]], %arg3, %c1_i32, %c1_i32, %c0_i32, %c0_i32)
// CHECK: %[[A_2:.*]] = arith.addi %[[A]], %c2_i64
// CHECK: %[[B_2:.*]] = arith.addi %[[B]], %c2_i64
// CHECK: %[[S:.*]]:4 = tirx_ptx.wgmma.mma_async {{.*}}(%[[R]]#0, %[[R]]#1, %[[R]]#2, %[[R]]#3,
// CHECK-SAME: %[[A_2]], %[[B_2]], %true,
// CHECK: tirx.store %[[S]]#0, %{{.*}}[%c0_i32]
// CHECK: tirx.store %[[S]]#1, %{{.*}}[%c2_i32]
// CHECK: tirx.store %[[S]]#2, %{{.*}}[%c1_i32]
// CHECK: tirx.store %[[S]]#3, %{{.*}}[%c3_i32]
!a = !tirx.tensor<64x32xf16, shared, layout = <(2048) : (1), swizzle(3, 2, 3)>>
!b = !tirx.tensor<8x32xf16, shared, layout = <(256) : (1), swizzle(3, 2, 3)>>
!c = !tirx.tensor<64x8xf32, local,
    layout = <(4, 2, 8, 4, 2) : (1@wid_in_wg, 1, 4@laneid, 1@laneid, 2)>>
tirx.func private @along_k(%c: !c, %a: !a, %b: !b, %adds: i1) {
  tirx_tile.gemm_async warpgroup %c, %a, %b, %adds : !c, !a, !b, i1
  tirx.return
}

// -----

// Both are adjacent along M or N. Swizzled, LBO steps along N (2048 bytes) and SBO along K (1024).
// Unswizzled, LBO steps along K (1024 bytes) and SBO along M (128).
// CHECK-LABEL: @transposed
// CHECK: %[[B:.*]] = tirx.matrix_descriptor {{.*}} leading %c128_i32 stride %c64_i32 swizzle %c3_i32
// CHECK: %[[A:.*]] = tirx.matrix_descriptor {{.*}} leading %c64_i32 stride %c8_i32 swizzle %c0_i32
// CHECK: tirx_ptx.wgmma.fence
// CHECK: tirx_ptx.wgmma.mma_async sync.aligned.m64n128k16.f32.bf16.bf16(
// CHECK-SAME: %[[A]], %[[B]], %arg3, %c1_i32, %c1_i32, %c1_i32, %c1_i32)
!a = !tirx.tensor<16x64xbf16, shared, layout = <(2, 8, 8, 8) : (512, 8, 64, 1)>>
!b = !tirx.tensor<16x128xbf16, shared, layout = <(16, 2, 64) : (64, 1024, 1), swizzle(3, 3, 3)>>
!c = !tirx.tensor<64x128xf32, local,
    layout = <(4, 2, 8, 16, 4, 2) : (1@wid_in_wg, 2, 4@laneid, 4, 1@laneid, 1)>>
tirx.func private @transposed(%c: !c, %a: !a, %b: !b, %adds: i1) {
  tirx_tile.gemm_async warpgroup %c, %a, %b, %adds {transpose_a, transpose_b} : !c, !a, !b, i1
  tirx.return
}

// -----

!c = !tirx.tensor<64x8xf32, local,
    layout = <(4, 2, 8, 4, 2) : (1@wid_in_wg, 2, 4@laneid, 1@laneid, 1)>>

// A in registers is read before the fence: both rows for one half of K, and then for the other.
// Only B can be transposed.
// CHECK-LABEL: @registers
// CHECK: %[[B:.*]] = tirx.matrix_descriptor
// CHECK: %[[A:.*]] = tirx.data %arg1
// CHECK: %[[A0:.*]] = tirx.load
// CHECK: tirx.address_of %[[A]][%c4_i32]
// CHECK: %[[A1:.*]] = tirx.load
// CHECK: tirx.address_of %[[A]][%c2_i32]
// CHECK: %[[A2:.*]] = tirx.load
// CHECK: tirx.address_of %[[A]][%c6_i32]
// CHECK: %[[A3:.*]] = tirx.load
// CHECK: tirx_ptx.wgmma.fence
// CHECK: tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.f16.f16(
// CHECK-SAME: %[[A0]], %[[A1]], %[[A2]], %[[A3]], %[[B]], %arg3, %c1_i32, %c1_i32, %c0_i32)
!own = !tirx.tensor<64x16xf16, local,
    layout = <(4, 2, 8, 2, 4, 2) : (1@wid_in_wg, 4, 4@laneid, 2, 1@laneid, 1)>>
!b = !tirx.tensor<8x16xf16, shared, layout = <(128) : (1), swizzle(3, 1, 3)>>
tirx.func private @registers(%c: !c, %a: !own, %b: !b, %adds: i1) {
  tirx_tile.gemm_async warpgroup %c, %a, %b, %adds : !c, !own, !b, i1
  tirx.return
}

// Unswizzled and adjacent along K, LBO steps along K (128 bytes) and SBO along M (256).
// There is no transposing of tf32, so no operand for it.
// CHECK-LABEL: @tf32
// CHECK: %[[B:.*]] = tirx.matrix_descriptor
// CHECK: %[[A:.*]] = tirx.matrix_descriptor {{.*}} leading %c8_i32 stride %c16_i32 swizzle %c0_i32
// CHECK: tirx_ptx.wgmma.fence
// CHECK: tirx_ptx.wgmma.mma_async sync.aligned.m64n8k8.f32.tf32.tf32(
// CHECK-SAME: %[[A]], %[[B]], %arg3, %c1_i32, %c1_i32)
!a_f32 = !tirx.tensor<64x8xf32, shared, layout = <(8, 8, 2, 4) : (64, 4, 32, 1)>>
!b_f32 = !tirx.tensor<8x8xf32, shared, layout = <(8, 2, 4) : (4, 32, 1)>>
tirx.func private @tf32(%c: !c, %a: !a_f32, %b: !b_f32, %adds: i1) {
  tirx_tile.gemm_async warpgroup %c, %a, %b, %adds with (is_AB_tf32 = 1) : !c, !a_f32, !b_f32, i1
  tirx.return
}

// The two kinds of fp8 may be mixed, and a dimension of extent 1 does not count.
// CHECK-LABEL: @fp8
// CHECK: tirx_ptx.wgmma.fence
// CHECK: tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f32.e4m3.e5m2(
// CHECK-SAME: %arg3, %c1_i32, %c1_i32)
!a_fp8 = !tirx.tensor<1x64x32xf8E4M3FN, shared, layout = <(2048) : (1), swizzle(4, 1, 3)>>
!b_fp8 = !tirx.tensor<8x32xf8E5M2, shared, layout = <(256) : (1), swizzle(4, 1, 3)>>
tirx.func private @fp8(%c: !c, %a: !a_fp8, %b: !b_fp8, %adds: i1) {
  tirx_tile.gemm_async warpgroup %c, %a, %b, %adds : !c, !a_fp8, !b_fp8, i1
  tirx.return
}

// -----

// 128 by 264 is two by three blocks of 64 by 88. A row of A or B is 32 bytes, or 2 of a descriptor.
// CHECK-LABEL: @blocks
// CHECK: %[[B:.*]] = tirx.matrix_descriptor
// CHECK: %[[A:.*]] = tirx.matrix_descriptor
// CHECK: tirx_ptx.wgmma.fence
// CHECK: tirx_ptx.wgmma.mma_async sync.aligned.m64n88k16{{.*}}, %[[A]], %[[B]], %arg3,
// CHECK: %[[B_2:.*]] = arith.addi %[[B]], %c176_i64
// CHECK: %[[R:.*]]:44 = tirx_ptx.wgmma.mma_async {{.*}}, %[[A]], %[[B_2]], %arg3,
// CHECK-NEXT: tirx.store %[[R]]#0, %{{.*}}[%c44_i32]
// CHECK: %[[B_3:.*]] = arith.addi %[[B]], %c352_i64
// CHECK: tirx_ptx.wgmma.mma_async {{.*}}, %[[A]], %[[B_3]], %arg3,
// CHECK: %[[A_2:.*]] = arith.addi %[[A]], %c128_i64
// CHECK: %[[R:.*]]:44 = tirx_ptx.wgmma.mma_async {{.*}}, %[[A_2]], %[[B]], %arg3,
// CHECK-NEXT: tirx.store %[[R]]#0, %{{.*}}[%c132_i32]
// CHECK: tirx_ptx.wgmma.mma_async {{.*}}, %[[A_2]], %[[B_2]], %arg3,
// CHECK: tirx_ptx.wgmma.mma_async {{.*}}, %[[A_2]], %[[B_3]], %arg3,
!a = !tirx.tensor<128x16xf16, shared, layout = <(2048) : (1), swizzle(3, 1, 3)>>
!b = !tirx.tensor<264x16xf16, shared, layout = <(4224) : (1), swizzle(3, 1, 3)>>
!c = !tirx.tensor<128x264xf32, local,
    layout = <(2, 4, 2, 8, 33, 4, 2) : (132, 1@wid_in_wg, 2, 4@laneid, 4, 1@laneid, 1)>>
tirx.func private @blocks(%c: !c, %a: !a, %b: !b, %adds: i1) {
  tirx_tile.gemm_async warpgroup %c, %a, %b, %adds : !c, !a, !b, i1
  tirx.return
}
