// `tcgen05.cp`. An address in tensor memory is lane * 65536 + column, and a
// descriptor counts 16 bytes: `stride` between groups of eight rows, and
// `leading` between the two halves of an unswizzled row.

// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_100a --tirx-simplify --split-input-file \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx

// Rows of 64 bytes take two of the widest shape, 8 columns and 32 bytes apart.
// CHECK-LABEL: @swizzled
// CHECK: %[[P:.*]] = tirx.data %arg1
// CHECK: %[[FROM:.*]] = tirx.matrix_descriptor tcgen05 %[[P]]
// CHECK-SAME: leading %c1_i32 stride %c32_i32 swizzle %c2_i32
// CHECK: %[[TO:.*]] = tirx.reinterpret
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.128x256b"(%[[TO]], %[[FROM]])
// CHECK: %[[TO_2:.*]] = arith.addi %[[TO]], %c8_i32
// CHECK: %[[FROM_2:.*]] = arith.addi %[[FROM]], %c2_i64
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.128x256b"(%[[TO_2]], %[[FROM_2]])
!cells = !tirx.tensor<128x32xf16, tmem, layout = <(128, 32) : (1@TLane, 1@TCol)>>
!tile = !tirx.tensor<128x32xf16, shared, layout = <(4096) : (1), swizzle(3, 2, 3)>>
tirx.func private @swizzled(%to: !cells, %from: !tile) {
  tirx_tile.copy_async thread %to, %from : !cells, !tile
  tirx.return
}

// -----

!cells = !tirx.tensor<128x8xf32, tmem, layout = <(128, 8) : (1@TLane, 1@TCol)>>
!tile = !tirx.tensor<128x8xf32, shared, layout = <(16, 8, 2, 4) : (64, 4, 32, 1)>>

// Blocks of eight rows of 16 bytes lie 128 bytes apart along a row, and 256 down a column.
// CHECK-LABEL: @unswizzled
// CHECK: leading %c8_i32 stride %c16_i32 swizzle %c0_i32
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.128x256b"
tirx.func private @unswizzled(%to: !cells, %from: !tile) {
  tirx_tile.copy_async thread %to, %from : !cells, !tile
  tirx.return
}

// The options ask for a narrower shape, and for a pair of CTAs.
// CHECK-LABEL: @options
// CHECK: %[[FROM:.*]] = tirx.matrix_descriptor {{.*}} stride %c16_i32 swizzle %c0_i32
// CHECK: tirx_ptx.tcgen05.cp "cta_group::2.128x128b"(%[[TO:.*]], %[[FROM]])
// CHECK: %[[TO_2:.*]] = arith.addi %[[TO]], %c4_i32
// CHECK: %[[FROM_2:.*]] = arith.addi %[[FROM]], %c8_i64
// CHECK: tirx_ptx.tcgen05.cp "cta_group::2.128x128b"(%[[TO_2]], %[[FROM_2]])
tirx.func private @options(%to: !cells, %from: !tile) {
  tirx_tile.copy_async thread %to, %from with (shape = "128x128b", cta_group = 2) : !cells, !tile
  tirx.return
}

// -----

// The replica says which warps get the same rows: 0 and 2, 0 and 1, or all four.
// CHECK-LABEL: @multicast
// CHECK: stride %c8_i32 swizzle %c0_i32
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.64x128b.warpx2::02_13"
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.64x128b.warpx2::01_23"
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.32x128b.warpx4"
!far = !tirx.tensor<64x4xf32, tmem,
    layout = <(64, 4) : (1@TLane, 1@TCol), replica (2) : (64@TLane)>>
!near = !tirx.tensor<64x4xf32, tmem,
    layout = <(2, 32, 4) : (64@TLane, 1@TLane, 1@TCol), replica (2) : (32@TLane)>>
!all = !tirx.tensor<32x4xf32, tmem,
    layout = <(32, 4) : (1@TLane, 1@TCol), replica (4) : (32@TLane)>>
!tall = !tirx.tensor<64x4xf32, shared>
!short = !tirx.tensor<32x4xf32, shared>
tirx.func private @multicast(%far: !far, %near: !near, %all: !all, %tall: !tall, %short: !short) {
  tirx_tile.copy_async thread %far, %tall : !far, !tall
  tirx_tile.copy_async thread %near, %tall : !near, !tall
  tirx_tile.copy_async thread %all, %short : !all, !short
  tirx.return
}

// -----

// Four rows go to one lane of each warp. The next four, 128 bytes on, go one lane further.
// CHECK-LABEL: @four_rows
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.4x256b"(%[[TO:.*]], %[[FROM:[0-9]+]])
// CHECK: %[[TO_2:.*]] = arith.addi %[[TO]], %c65536_i32
// CHECK: %[[FROM_2:.*]] = arith.addi %[[FROM]], %c8_i64
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.4x256b"(%[[TO_2]], %[[FROM_2]])
!cells = !tirx.tensor<8x8xf32, tmem, layout = <(2, 4, 8) : (1@TLane, 32@TLane, 1@TCol)>>
!tile = !tirx.tensor<8x8xf32, shared, layout = <(64) : (1), swizzle(2, 1, 3)>>
tirx.func private @four_rows(%to: !cells, %from: !tile) {
  tirx_tile.copy_async thread %to, %from : !cells, !tile
  tirx.return
}

// -----

// What both tiles repeat is copied once.
// CHECK-LABEL: @repeated
// CHECK: tirx_ptx.tcgen05.cp "cta_group::1.128x128b"
!cells = !tirx.tensor<128x2x4xf32, tmem, layout = <(128, 2, 4) : (1@TLane, 0, 1@TCol)>>
!tile = !tirx.tensor<128x2x4xf32, shared, layout = <(128, 2, 4) : (4, 0, 1)>>
tirx.func private @repeated(%to: !cells, %from: !tile) {
  tirx_tile.copy_async thread %to, %from : !cells, !tile
  tirx.return
}
