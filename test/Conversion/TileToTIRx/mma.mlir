// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_80 --tirx-simplify --split-input-file \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx

// A thread keeps its part of A row by row: 0-1 and 2-3 of the upper, 4-5 and 6-7 of the lower.
// The instruction wants the two rows for the first half of K, and then for the second.
// CHECK-LABEL: @m16n8k16
// CHECK: %[[C:.*]] = tirx.data %arg3
// CHECK: %[[C0:.*]] = tirx.load %[[C]][%c0_i32]
// CHECK: %[[C1:.*]] = tirx.load %[[C]][%c2_i32]
// CHECK: %[[C2:.*]] = tirx.load %[[C]][%c1_i32]
// CHECK: %[[C3:.*]] = tirx.load %[[C]][%c3_i32]
// CHECK: %[[A:.*]] = tirx.data %arg1
// CHECK: %[[A0:.*]] = tirx.load
// CHECK: tirx.address_of %[[A]][%c4_i32]
// CHECK: %[[A1:.*]] = tirx.load
// CHECK: tirx.address_of %[[A]][%c2_i32]
// CHECK: %[[A2:.*]] = tirx.load
// CHECK: tirx.address_of %[[A]][%c6_i32]
// CHECK: %[[A3:.*]] = tirx.load
// CHECK: %[[B:.*]] = tirx.data %arg2
// CHECK: %[[B0:.*]] = tirx.load
// CHECK: tirx.address_of %[[B]][%c2_i32]
// CHECK: %[[B1:.*]] = tirx.load
// CHECK: %[[R:.*]]:4 = tirx_ptx.mma sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
// CHECK-SAME: (%[[A0]], %[[A1]], %[[A2]], %[[A3]], %[[B0]], %[[B1]],
// CHECK-SAME: %[[C0]], %[[C1]], %[[C2]], %[[C3]])
// CHECK: %[[D:.*]] = tirx.data %arg0
// CHECK: tirx.store %[[R]]#0, %[[D]][%c0_i32]
// CHECK: tirx.store %[[R]]#1, %[[D]][%c1_i32]
// CHECK: tirx.store %[[R]]#2, %[[D]][%c2_i32]
// CHECK: tirx.store %[[R]]#3, %[[D]][%c3_i32]
!a = !tirx.tensor<16x16xf16, local, layout = <(2, 8, 2, 4, 2) : (4, 4@laneid, 2, 1@laneid, 1)>>
!b = !tirx.tensor<16x8xf16, local, layout = <(2, 4, 2, 8) : (2, 1@laneid, 1, 4@laneid)>>
!c = !tirx.tensor<16x8xf32, local, layout = <(2, 8, 4, 2) : (1, 4@laneid, 1@laneid, 2)>>
!d = !tirx.tensor<16x8xf32, local, layout = <(2, 8, 4, 2) : (2, 4@laneid, 1@laneid, 1)>>
tirx.func private @m16n8k16(%d: !d, %a: !a, %b: !b, %c: !c) {
  tirx_tile.gemm warp %d, %a, %b, %c : !d, !a, !b, !c
  tirx.return
}

// -----

!a = !tirx.tensor<16x8xbf16, local, layout = <(2, 8, 4, 2) : (2, 4@laneid, 1@laneid, 1)>>
!b = !tirx.tensor<8x8xbf16, local, layout = <(4, 2, 8) : (1@laneid, 1, 4@laneid)>>
!d = !tirx.tensor<16x8xf32, local, layout = <(2, 8, 4, 2) : (2, 4@laneid, 1@laneid, 1)>>

// With a beta of 0, here an integer, C is not read. A K of 8 has its own instruction.
// CHECK-LABEL: @no_addend
// CHECK: %[[ZERO:.*]] = arith.constant 0.0
// CHECK-NOT: tirx.data %arg3
// CHECK: %[[R:.*]]:4 = tirx_ptx.mma sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32
// CHECK-SAME: (%{{[0-9]+}}, %{{[0-9]+}}, %{{[0-9]+}}, %[[ZERO]], %[[ZERO]], %[[ZERO]], %[[ZERO]])
// CHECK: tirx.store %[[R]]#0
tirx.func private @no_addend(%d: !d, %a: !a, %b: !b, %c: !d) {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0 : i32
  tirx_tile.gemm warp %d, %a, %b, %c, %one, %zero : !d, !a, !b, !d, f32, i32
  tirx.return
}

// Alpha must not scale C, so the product starts from 0, and beta * C is added after it.
// CHECK-LABEL: @factors
// CHECK: %[[ZERO:.*]] = arith.constant 0.0
// CHECK: %[[BETA:.*]] = arith.extf %arg4 : f16 to f32
// CHECK: %[[C0:.*]] = tirx.load %{{.*}}[%c0_i32] : !tirx.ptr<f32, local>
// CHECK: %[[ADDEND:.*]] = arith.mulf %[[C0]], %[[BETA]]
// CHECK: %[[R:.*]]:4 = tirx_ptx.mma {{.*}}, %[[ZERO]], %[[ZERO]], %[[ZERO]], %[[ZERO]])
// CHECK: %[[D0:.*]] = math.fma %[[R]]#0, %arg3, %[[ADDEND]]
// CHECK: tirx.store %[[D0]], %{{.*}}[%c0_i32]
tirx.func private @factors(%d: !d, %a: !a, %b: !b, %alpha: f32, %beta: f16) {
  tirx_tile.gemm warp %d, %a, %b, %d, %alpha, %beta : !d, !a, !b, !d, f32, f16
  tirx.return
}

// A is given as K by M, and B as N by K. Neighbours along K lie 2 apart in A, and are packed.
// CHECK-LABEL: @transposed
// CHECK: %[[A:.*]] = tirx.data %arg1
// CHECK: %[[LOW:.*]] = tirx.load %[[A]][%c0_i32] : !tirx.ptr<bf16, local>
// CHECK: %[[HIGH:.*]] = tirx.load %[[A]][%c2_i32]
// CHECK: %[[PAIR:.*]] = vector.from_elements %[[LOW]], %[[HIGH]]
// CHECK: %[[A0:.*]] = tirx.reinterpret %[[PAIR]]
// CHECK: tirx.load %[[A]][%c1_i32]
// CHECK: tirx.load %[[A]][%c3_i32]
// CHECK: tirx_ptx.mma sync.aligned.m16n8k8.{{.*}}(%[[A0]],
!at = !tirx.tensor<8x16xbf16, local, layout = <(4, 2, 2, 8) : (1@laneid, 2, 1, 4@laneid)>>
!bt = !tirx.tensor<8x8xbf16, local, layout = <(8, 4, 2) : (4@laneid, 1@laneid, 1)>>
tirx.func private @transposed(%d: !d, %a: !at, %b: !bt) {
  tirx_tile.gemm warp %d, %a, %b, %d {transpose_a, transpose_b} : !d, !at, !bt, !d
  tirx.return
}

// -----

// Each of four warps has 16 rows, and all of B. Two blocks of N each chain two steps of K.
// CHECK-LABEL: @blocks
// CHECK: %[[R:.*]]:4 = tirx_ptx.mma sync.aligned.m16n8k16
// CHECK: %[[S:.*]]:4 = tirx_ptx.mma {{.*}}, %[[R]]#0, %[[R]]#1, %[[R]]#2, %[[R]]#3)
// CHECK: tirx.store %[[S]]#0, %{{.*}}[%c0_i32]
// CHECK: %[[R:.*]]:4 = tirx_ptx.mma sync.aligned.m16n8k16
// CHECK: %[[S:.*]]:4 = tirx_ptx.mma {{.*}}, %[[R]]#0, %[[R]]#1, %[[R]]#2, %[[R]]#3)
// CHECK: tirx.store %[[S]]#0, %{{.*}}[%c4_i32]
// CHECK: tirx.store %[[S]]#3, %{{.*}}[%c7_i32]
!a = !tirx.tensor<64x32xf16, local,
    layout = <(4, 2, 8, 4, 4, 2) : (1@wid_in_wg, 8, 4@laneid, 2, 1@laneid, 1)>>
!b = !tirx.tensor<32x16xf16, local, layout = <(4, 4, 2, 2, 8) : (2, 1@laneid, 1, 8, 4@laneid)>>
!d = !tirx.tensor<64x16xf32, local,
    layout = <(4, 2, 8, 2, 4, 2) : (1@wid_in_wg, 2, 4@laneid, 4, 1@laneid, 1)>>
tirx.func private @blocks(%d: !d, %a: !a, %b: !b) {
  tirx_tile.gemm warpgroup %d, %a, %b, %d : !d, !a, !b, !d
  tirx.return
}
