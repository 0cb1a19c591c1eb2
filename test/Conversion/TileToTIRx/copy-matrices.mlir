// The variant ldstmatrix. Lanes 8i to 8i + 7 give the rows of matrix i.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!s = !tirx.tensor<8x8xf16, shared>
!r = !tirx.tensor<8x8xf16, local, layout = <(8, 4, 2) : (4@laneid, 1@laneid, 1)>>

// One matrix: lane l names row l % 8.
// CHECK-LABEL: @x1
// CHECK: %[[ROW:.*]] = tirx.floor_mod %{{.*}}, %c8_i32
// CHECK: %[[START:.*]] = arith.muli %[[ROW]], %c8_i32
// CHECK: %[[FROM:.*]] = tirx.address_of %{{.*}}[%[[START]]]
// CHECK: %[[WORD:.*]] = tirx_ptx.ldmatrix sync.aligned.m8n8.x1.shared.b16(%[[FROM]])
// CHECK: tirx.store %[[WORD]], {{.*}} : !tirx.ptr<i32, local>
tirx.func private @x1(%r: !r, %s: !s) {
  tirx_tile.copy warp %r, %s : !r, !s
  tirx.return
}

// -----

!s = !tirx.tensor<8x16xbf16, shared>
!r = !tirx.tensor<8x16xbf16, local, layout = <(8, 2, 4, 2) : (4@laneid, 2, 1@laneid, 1)>>

// Two side by side: row l % 8 of matrix l % 16 / 8, from registers 0 and 2.
// CHECK-LABEL: @store_x2
// CHECK: %[[L:.*]] = tirx.floor_mod %{{.*}}, %c16_i32
// CHECK: %[[ROW:.*]] = tirx.floor_mod %[[L]], %c8_i32
// CHECK: %[[MATRIX:.*]] = arith.floordivsi %[[L]], %c8_i32
// CHECK: %[[Y:.*]] = arith.muli %[[ROW]], %c16_i32
// CHECK: %[[X:.*]] = arith.muli %[[MATRIX]], %c8_i32
// CHECK: %[[START:.*]] = arith.addi %[[Y]], %[[X]]
// CHECK: %[[TO:.*]] = tirx.address_of %{{.*}}[%[[START]]]
// CHECK: %[[LEFT:.*]] = tirx.load
// CHECK: tirx.address_of %{{.*}}[%c2_i32] : !tirx.ptr<bf16, local>
// CHECK: %[[RIGHT:.*]] = tirx.load
// CHECK: tirx_ptx.stmatrix sync.aligned.m8n8.x2.shared.b16(%[[TO]], %[[LEFT]], %[[RIGHT]])
tirx.func private @store_x2(%s: !s, %r: !r) {
  tirx_tile.copy warp %s, %r : !s, !r
  tirx.return
}

// -----

!s = !tirx.tensor<64x8xf16, shared>
!r = !tirx.tensor<64x8xf16, local, layout = <(8, 8, 4, 2) : (2, 4@laneid, 1@laneid, 1)>>

// Eight matrices are two instructions, the second 32 rows and 8 registers on.
// CHECK-LABEL: @x4
// CHECK:     %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:     %[[START:.*]] = arith.muli %[[LANE]], %c8_i32
// CHECK:     %[[FIRST:.*]] = tirx.address_of %[[S:.*]][%[[START]]]
// CHECK:     %[[W:.*]]:4 = tirx_ptx.ldmatrix sync.aligned.m8n8.x4.shared.b16(%[[FIRST]])
// CHECK:     tirx.address_of %[[R:.*]][%c6_i32]
// CHECK:     tirx.store %[[W]]#3,
// CHECK:     %[[NEXT:.*]] = arith.addi %[[START]], %c256_i32
// CHECK:     %[[SECOND:.*]] = tirx.address_of %[[S]][%[[NEXT]]]
// CHECK:     %[[V:.*]]:4 = tirx_ptx.ldmatrix sync.aligned.m8n8.x4.shared.b16(%[[SECOND]])
// CHECK:     tirx.address_of %[[R]][%c8_i32]
// CHECK:     tirx.store %[[V]]#0,
// CHECK-NOT: ldmatrix
tirx.func private @x4(%r: !r, %s: !s) {
  tirx_tile.copy warp %r, %s : !r, !s
  tirx.return
}

// -----

!s = !tirx.tensor<8x8xf16, shared, strides = [24, 1]>
!r = !tirx.tensor<8x8xf16, local, layout = <(4, 2, 8) : (1@laneid, 1, 4@laneid)>>

// A lane holds two elements of a column, and the rows are padded.
// CHECK-LABEL: @transposed
// CHECK: %[[ROW:.*]] = tirx.floor_mod %{{.*}}, %c8_i32
// CHECK: %[[START:.*]] = arith.muli %[[ROW]], %c24_i32
// CHECK: %[[FROM:.*]] = tirx.address_of %{{.*}}[%[[START]]]
// CHECK: tirx_ptx.ldmatrix sync.aligned.m8n8.x1.trans.shared.b16(%[[FROM]])
tirx.func private @transposed(%r: !r, %s: !s) {
  tirx_tile.copy warp %r, %s : !r, !s
  tirx.return
}

// -----

!s = !tirx.tensor<16x8xf16, shared>
!r = !tirx.tensor<16x8xf16, local, layout = <(2, 32, 2) : (1@wid_in_wg, 1@laneid, 1)>>

// The first two warps of a warpgroup have a matrix each, 64 elements apart.
// CHECK-LABEL: @two_warps
// CHECK: %[[T:.*]] = tirx.thread_rank
// CHECK: %[[RANK:.*]] = tirx.floor_mod %[[T]], %c128_i32
// CHECK: %[[OWNS:.*]] = arith.cmpi slt, %[[RANK]], %c64_i32
// CHECK: %[[WARP:.*]] = arith.floordivsi %[[T]], %c32_i32
// CHECK: %[[MATRIX:.*]] = tirx.floor_mod %[[WARP]], %c2_i32
// CHECK: scf.if %[[OWNS]] {
// CHECK:   arith.muli %[[MATRIX]], %c64_i32
// CHECK:   tirx_ptx.ldmatrix sync.aligned.m8n8.x1.shared.b16(
tirx.func private @two_warps(%r: !r, %s: !s) {
  tirx_tile.copy warpgroup %r, %s : !r, !s
  tirx.return
}

// -----

!s = !tirx.tensor<8x8xf16, shared>
!g = !tirx.tensor<8x8xf16>
!padded = !tirx.tensor<8x8xf16, shared, strides = [12, 1]>
!shifted = !tirx.tensor<8x8xf16, shared, offset = 4>
!r = !tirx.tensor<8x8xf16, local, layout = <(8, 4, 2) : (4@laneid, 1@laneid, 1)>>
!rows = !tirx.tensor<8x8xf16, local, layout = <(8, 8) : (1@laneid, 1)>>
!one_quad = !tirx.tensor<8x8xf16, local, layout = <(8, 4, 2) : (2, 1@laneid, 1)>>
!words = !tirx.tensor<8x8xf32, shared>
!own_words = !tirx.tensor<8x8xf32, local, layout = <(8, 4, 2) : (4@laneid, 1@laneid, 1)>>
tirx.func private @refused(%s: !s, %g: !g, %padded: !padded, %shifted: !shifted, %r: !r,
                           %rows: !rows, %quad: !one_quad, %words: !words, %own: !own_words) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it copies only between 'local' and shared memory}}
  tirx_tile.copy warp %r, %g via "ldstmatrix" : !r, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it copies only elements of 16 bits}}
  tirx_tile.copy warp %own, %words via "ldstmatrix" : !own_words, !words
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it cannot convert 'f32' to 'f16'}}
  tirx_tile.copy warp %r, %words via "ldstmatrix" : !r, !words
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a layout spans 32 threads, but a thread has 1}}
  tirx_tile.copy thread %r, %s via "ldstmatrix" : !r, !s
  // The columns are in the wrong lanes, and then the rows.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the registers do not hold fragments of 8x8 matrices}}
  tirx_tile.copy warp %rows, %s via "ldstmatrix" : !rows, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the registers do not hold fragments of 8x8 matrices}}
  tirx_tile.copy warp %quad, %s via "ldstmatrix" : !one_quad, !s
  // Rows are 24 bytes apart, and then start at byte 8.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the rows of the matrices are not aligned to 16 bytes}}
  tirx_tile.copy warp %r, %padded via "ldstmatrix" : !r, !padded
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the rows of the matrices are not aligned to 16 bytes}}
  tirx_tile.copy warp %shifted, %r via "ldstmatrix" : !shifted, !r
  tirx.return
}
