// The boxes that `tma_auto` finds. Sizes, boxes and coordinates come innermost
// first, and strides are in bytes. tma-options.mlir has the options.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --tirx-simplify \
// RUN:   --split-input-file | sed 's/_i64 : i64//g' \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx --implicit-check-not=encode_tensor_map

// The host makes the map, and the region's start is the coordinates. The swizzle of 128 bytes
// repeats after 1024, so the tile is aligned to that.
// CHECK-LABEL: @load
// CHECK: %[[DATA:.*]] = tirx.data %arg0
// CHECK: %[[MAP:.*]] = tirx.alloc_tensor_map
// CHECK: tirx.encode_tensor_map %[[MAP]], %[[DATA]] sizes [%c192, %c256] strides [%c384]
// CHECK-SAME: box [%c64_i32, %c32_i32] element_strides [%c1_i32, %c1_i32]
// CHECK-SAME: {element_type = f16, l2_promotion = 2 : i64, swizzle = 3 : i64}
// CHECK: tirx.device_entry
// CHECK: %[[S:.*]] = tirx.alloc_tensor : !tirx.tensor<32x64xf16, shared, align = 1024,
// CHECK: %[[BAR:.*]] = tirx.shared_address
// CHECK: %[[ADDRESS:.*]] = tirx.reinterpret %[[MAP]]
// CHECK: %[[TO:.*]] = tirx.data %[[S]]
// CHECK: tirx_ptx.cp.async.bulk.tensor
// CHECK-SAME: "2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes"
// CHECK-SAME: (%[[TO]], %[[ADDRESS]], %c128_i32, %arg1, %[[BAR]])
!matrix = !tirx.tensor<256x192xf16>
!tile = !tirx.tensor<32x64xf16, shared, layout = <(2048) : (1), swizzle(3, 3, 3)>>
!bar = !tirx.tensor<1xi64, shared>
tirx.func @load(%g: !matrix, %row: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %c32 = arith.constant 32 : i32
    %c64 = arith.constant 64 : i32
    %c128 = arith.constant 128 : i32
    %s = tirx.alloc_tensor : !tile
    %bar = tirx.alloc_tensor : !bar
    %part = tirx.region %g[%row for %c32, %c128 for %c64] : !matrix
    tirx_tile.copy_async thread %s, %part with (mbar = %bar : !bar) : !tile, !tirx.region<!matrix>
  }
  tirx.return
}

// -----

// A tile two swizzles wide is one box: the 384 columns are cut into 6 of 64, of which column 128
// starts the third. A store has the tile last.
// CHECK-LABEL: @two_swizzles_wide
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c64, %c48, %c6] strides [%c768, %c128]
// CHECK-SAME: box [%c64_i32, %c16_i32, %c2_i32]
// CHECK: %[[MAP:.*]] = tirx.reinterpret
// CHECK: %[[FROM:.*]] = tirx.data
// CHECK: tirx_ptx.cp.async.bulk.tensor "3d.global.shared::cta.tile.bulk_group"
// CHECK-SAME: (%[[MAP]], %c0_i32, %arg1, %c2_i32, %[[FROM]])
!matrix = !tirx.tensor<48x384xf16>
!tile = !tirx.tensor<16x128xf16, shared, layout = <(16, 2, 64) : (64, 1024, 1), swizzle(3, 3, 3)>>
tirx.func @two_swizzles_wide(%g: !matrix, %row: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %c16 = arith.constant 16 : i32
    %c128 = arith.constant 128 : i32
    %s = tirx.alloc_tensor : !tile
    %part = tirx.region %g[%row for %c16, %c128 for %c128] : !matrix
    tirx_tile.copy_async thread %part, %s : !tirx.region<!matrix>, !tile
  }
  tirx.return
}

// -----

// Where shared memory has gaps, the box is repeated.
// CHECK-LABEL: @gaps
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c32, %c8, %c2] strides [%c128, %c1024]
// CHECK-SAME: box [%c32_i32, %c8_i32, %c1_i32]
// CHECK: %[[FIRST:.*]] = tirx.data %{{.*}} shared
// CHECK: tirx_ptx.cp.async.bulk.tensor {{.*}}, %c0_i32, %c0_i32, %c0_i32, %[[FIRST]])
// CHECK: %[[SECOND:.*]] = tirx.address_of %[[FIRST]][%c1024_i32]
// CHECK: tirx_ptx.cp.async.bulk.tensor {{.*}}, %c0_i32, %c0_i32, %c1_i32, %[[SECOND]])
!dense = !tirx.tensor<2x8x32xf32>
!tile = !tirx.tensor<2x8x32xf32, shared, strides = [1024, 32, 1]>
tirx.func @gaps(%g: !dense) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !tile
    tirx_tile.copy_async thread %g, %s : !dense, !tile
  }
  tirx.return
}

// -----

// Six dimensions are too many for a map, but those that are copied whole can be joined.
// CHECK-LABEL: @joined
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c256] strides [] box [%c256_i32]
// CHECK: tirx_ptx.cp.async.bulk.tensor "1d.global{{.*}}"(%{{[0-9]+}}, %c0_i32, %{{[0-9]+}})
!dense = !tirx.tensor<2x2x2x2x2x8xf16>
!tile = !tirx.tensor<256xf16, shared>
tirx.func @joined(%g: !dense) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !tile
    tirx_tile.copy_async thread %g, %s : !dense, !tile
  }
  tirx.return
}

// -----

// A box has at most 256 elements along a dimension, so a longer one is cut in two.
// CHECK-LABEL: @long
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c256, %c4] strides [%c1024]
// CHECK-SAME: box [%c256_i32, %c4_i32]
// CHECK: tirx_ptx.cp.async.bulk.tensor "2d.global{{.*}}, %c0_i32, %c0_i32,
!vector = !tirx.tensor<1024xf32>
!tile = !tirx.tensor<1024xf32, shared>
tirx.func @long(%g: !vector) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !tile
    tirx_tile.copy_async thread %g, %s : !vector, !tile
  }
  tirx.return
}

// -----

// 257 rows cannot be cut into equal parts, and go one by one in a loop.
// CHECK-LABEL: @prime
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c64, %c257] {{.*}} box [%c64_i32, %c1_i32]
// CHECK: scf.for %[[ROW:.*]] = %c0_i32 to %c257_i32
// CHECK: %[[AT:.*]] = arith.muli %[[ROW]], %c64_i32
// CHECK: %[[FROM:.*]] = tirx.address_of %{{.*}}[%[[AT]]]
// CHECK: tirx_ptx.cp.async.bulk.tensor {{.*}}, %c0_i32, %[[ROW]], %[[FROM]])
!matrix = !tirx.tensor<257x64xf16>
!tile = !tirx.tensor<257x64xf16, shared>
tirx.func @prime(%g: !matrix) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !tile
    tirx_tile.copy_async thread %g, %s : !matrix, !tile
  }
  tirx.return
}

// -----

// Each iter of a layout in global memory is a dimension, and its offset moves the map's start.
// CHECK-LABEL: @tiled_tensor
// CHECK: %[[DATA:.*]] = tirx.address_of %{{.*}}[%c8]
// CHECK: tirx.encode_tensor_map %{{.*}}, %[[DATA]] sizes [%c32, %c2, %c16]
// CHECK-SAME: strides [%c1024, %c64] box [%c32_i32, %c2_i32, %c16_i32]
// CHECK: tirx_ptx.cp.async.bulk.tensor "3d.global{{.*}}, %c0_i32, %c0_i32, %c0_i32,
!matrix = !tirx.tensor<16x64xf16, layout = <(16, 2, 32) : (32, 512, 1), offset (8)>>
!tile = !tirx.tensor<16x64xf16, shared>
tirx.func @tiled_tensor(%g: !matrix) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !tile
    tirx_tile.copy_async thread %g, %s : !matrix, !tile
  }
  tirx.return
}

// -----

// The host reads a size that is not constant. Copies that need the same map share it.
// CHECK-LABEL: @symbolic
// CHECK: %[[ROWS:.*]] = tirx.symbol %arg0
// CHECK: tirx.encode_tensor_map {{.*}} sizes [%c64, %[[ROWS]] : i64] strides [%c128]
// CHECK: tirx.device_entry
// CHECK: tirx_ptx.cp.async.bulk.tensor {{.*}}(%[[MAP:[0-9]+]], %c0_i32, %c0_i32,
// CHECK: tirx_ptx.cp.async.bulk.tensor {{.*}}(%[[MAP]], %c0_i32, %c8_i32,
!matrix = !tirx.tensor<?x64xf16>
!tile = !tirx.tensor<8x64xf16, shared>
tirx.func @symbolic(%g: !matrix) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %c0 = arith.constant 0 : i32
    %c8 = arith.constant 8 : i32
    %c64 = arith.constant 64 : i32
    %s = tirx.alloc_tensor : !tile
    %first = tirx.region %g[%c0 for %c8, %c0 for %c64] : !matrix
    %second = tirx.region %g[%c8 for %c8, %c0 for %c64] : !matrix
    tirx_tile.copy_async thread %first, %s : !tirx.region<!matrix>, !tile
    tirx_tile.copy_async thread %second, %s : !tirx.region<!matrix>, !tile
  }
  tirx.return
}

// -----

// Through a view, it is the allocation that gets aligned: to 256 for a swizzle of 32 bytes.
// CHECK-LABEL: @view
// CHECK: tirx.encode_tensor_map {{.*}} swizzle = 1 : i64
// CHECK: tirx.alloc_tensor : !tirx.tensor<256xi8, shared, align = 256>
// CHECK: tirx_ptx.cp.async.bulk.tensor
!matrix = !tirx.tensor<8x16xf16>
!bytes = !tirx.tensor<256xi8, shared>
!tile = !tirx.tensor<8x16xf16, shared, layout = <(128) : (1), swizzle(3, 1, 3)>>
tirx.func @view(%g: !matrix) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %pool = tirx.alloc_tensor : !bytes
    %p = tirx.data %pool : !bytes
    %q = tirx.reinterpret %p : !tirx.ptr<i8, shared> to !tirx.ptr<f16, shared>
    %s = tirx.decl_tensor %q : !tirx.ptr<f16, shared> -> !tile
    tirx_tile.copy_async thread %g, %s : !matrix, !tile
  }
  tirx.return
}
