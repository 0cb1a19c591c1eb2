// One instruction, whose box is the region. Sizes, boxes and coordinates come
// innermost first, and strides are in bytes. tma-options.mlir has the options.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --tirx-simplify \
// RUN:   --split-input-file | sed 's/_i64 : i64//g' \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx --implicit-check-not=encode_tensor_map

// A load may start before the tensor and end past it, and the tile may have another type.
// CHECK-LABEL: @past_the_edges
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c20, %c10] strides [%c80] box [%c16_i32, %c8_i32]
// CHECK-SAME: {element_type = f32, l2_promotion = 2 : i64}
// CHECK: tirx_ptx.cp.async.bulk.tensor
// CHECK-SAME: "2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes"
// CHECK-SAME: (%{{[0-9]+}}, %{{[0-9]+}}, %c8_i32, %c-2_i32, %arg1)
!matrix = !tirx.tensor<10x20xf32>
!bytes = !tirx.tensor<512xi8, shared>
tirx.func @past_the_edges(%g: !matrix, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %before = arith.constant -2 : i32
    %c8 = arith.constant 8 : i32
    %c16 = arith.constant 16 : i32
    %s = tirx.alloc_tensor : !bytes
    %part = tirx.region %g[%before for %c8, %c8 for %c16] : !matrix
    tirx_tile.copy_async thread %s, %part via "tma_explicit" with (mbar = %bar : i32)
        : !bytes, !tirx.region<!matrix>
  }
  tirx.return
}

// -----

// In a tensor of blocks of 32 columns, column 80 is column 16 of block 2.
// CHECK-LABEL: @within_a_block
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c32, %c4, %c8] strides [%c512, %c64]
// CHECK-SAME: box [%c16_i32, %c1_i32, %c8_i32]
// CHECK: tirx_ptx.cp.async.bulk.tensor "3d.global.shared::cta.tile.bulk_group"
// CHECK-SAME: (%{{[0-9]+}}, %c16_i32, %c2_i32, %c0_i32, %{{[0-9]+}})
!matrix = !tirx.tensor<8x128xf16, layout = <(8, 4, 32) : (32, 256, 1)>>
!tile = !tirx.tensor<8x16xf16, shared>
tirx.func @within_a_block(%g: !matrix) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %c0 = arith.constant 0 : i32
    %c8 = arith.constant 8 : i32
    %c16 = arith.constant 16 : i32
    %c80 = arith.constant 80 : i32
    %s = tirx.alloc_tensor : !tile
    %part = tirx.region %g[%c0 for %c8, %c80 for %c16] : !matrix
    tirx_tile.copy_async thread %part, %s via "tma_explicit" : !tirx.region<!matrix>, !tile
  }
  tirx.return
}

// -----

// To gather, the box is one row, and the four rows follow the column.
// CHECK-LABEL: @gather
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c64, %c9] strides [%c256] box [%c16_i32, %c1_i32]
// CHECK: %[[LAST:.*]] = arith.trunci %arg5 : i64 to i32
// CHECK: tirx_ptx.cp.async.bulk.tensor
// CHECK-SAME: "2d.shared::cluster.global.tile::gather4.mbarrier::complete_tx::bytes"
// CHECK-SAME: (%{{[0-9]+}}, %{{[0-9]+}}, %c32_i32, %arg2, %arg3, %arg4, %[[LAST]], %arg1)
!matrix = !tirx.tensor<9x64xf32>
!tile = !tirx.tensor<4x16xf32, shared>
tirx.func @gather(%g: !matrix, %bar: i32, %i: i32, %j: i32, %k: i32, %l: i64) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c16 = arith.constant 16 : i32
    %c32 = arith.constant 32 : i32
    %s = tirx.alloc_tensor : !tile
    %row = tirx.region %g[%c0 for %c1, %c32 for %c16] : !matrix
    tirx_tile.copy_async thread %s, %row via "tma_explicit" with (mbar = %bar : i32,
        gather4 = %i : i32, gather4 = %j : i32, gather4 = %k : i32, gather4 = %l : i64)
        : !tile, !tirx.region<!matrix>
  }
  tirx.return
}

// -----

// Each tensor that may be the source has its own map, and the first condition has the last word.
// CHECK-LABEL: @select
// CHECK: tirx.encode_tensor_map %[[OF_A:[0-9]+]], {{.*}} sizes [%c32, %c8]
// CHECK: tirx.encode_tensor_map %[[OF_C:[0-9]+]], {{.*}} sizes [%c96, %c10]
// CHECK-SAME: box [%c32_i32, %c8_i32]
// CHECK: tirx.encode_tensor_map %[[OF_B:[0-9]+]], {{.*}} sizes [%c64, %c9]
// CHECK: %[[A:.*]] = tirx.reinterpret %[[OF_A]]
// CHECK: %[[C:.*]] = tirx.reinterpret %[[OF_C]]
// CHECK: %[[ELSE:.*]] = arith.select %arg4, %[[C]], %[[A]]
// CHECK: %[[B:.*]] = tirx.reinterpret %[[OF_B]]
// CHECK: %[[MAP:.*]] = arith.select %arg3, %[[B]], %[[ELSE]]
// CHECK: tirx_ptx.cp.async.bulk.tensor {{.*}}, %[[MAP]], %c0_i32, %c0_i32, %arg5)
!a = !tirx.tensor<8x32xf32>
!b = !tirx.tensor<9x64xf32>
!c = !tirx.tensor<10x96xf32>
!tile = !tirx.tensor<8x32xf32, shared>
tirx.func @select(%a: !a, %b: !b, %c: !c, %use_b: i1, %use_c: i1, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !tile
    tirx_tile.copy_async thread %s, %a via "tma_explicit" with (mbar = %bar : i32,
        src_selector = %use_b : i1, src_selector = %b : !b,
        src_selector = %use_c : i1, src_selector = %c : !c) : !tile, !a
  }
  tirx.return
}
