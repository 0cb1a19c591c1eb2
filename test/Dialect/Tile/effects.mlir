// Upstream's analyses learn which tile an op reads and writes. Here, a store is
// forwarded to a load unless something between may write its memory.

// RUN: mlir-opt %s --load-dialect-plugin=%tirx_plugin --affine-scalrep | FileCheck %s

!tile = !tirx.tensor<8xf32>

// CHECK-LABEL: @tiles
func.func @tiles(%x: f32, %address: i32) -> (f32, f32, f32, f32, f32) {
  %mine = memref.alloc() : memref<8xf32>
  %other = memref.alloc() : memref<8xf32>
  %a = tirx.from_memref %mine : memref<8xf32> to !tile
  %b = tirx.from_memref %other : memref<8xf32> to !tile

  // A source is only read, and a copy has no barrier.
  // CHECK: tirx_tile.copy cta
  // CHECK-NEXT: tirx_tile.add thread
  // CHECK-NOT: affine.load
  affine.store %x, %mine[0] : memref<8xf32>
  tirx_tile.copy cta %b, %a : !tile, !tile
  tirx_tile.add thread %b, %a, %x : !tile, !tile, f32
  %0 = affine.load %mine[0] : memref<8xf32>

  // CHECK: tirx_tile.fill
  // CHECK-NEXT: %[[WRITTEN:.*]] = affine.load
  affine.store %x, %mine[1] : memref<8xf32>
  tirx_tile.fill thread %a, %x : !tile, f32
  %1 = affine.load %mine[1] : memref<8xf32>

  // This one ends with a barrier, after which other threads' writes show.
  // CHECK: tirx_tile.exp cta
  // CHECK-NEXT: %[[SYNCHRONISED:.*]] = affine.load
  affine.store %x, %mine[2] : memref<8xf32>
  tirx_tile.exp cta %b, %b : !tile, !tile
  %2 = affine.load %mine[2] : memref<8xf32>

  // An option may be written, and an integer may be the address of anything.
  // CHECK: tirx_tile.copy_async
  // CHECK-NEXT: %[[OPTION:.*]] = affine.load
  // CHECK: tirx_tile.copy_async
  // CHECK-NEXT: %[[ANYWHERE:.*]] = affine.load
  affine.store %x, %mine[3] : memref<8xf32>
  tirx_tile.copy_async thread %b, %b with (mbar = %a : !tile) : !tile, !tile
  %3 = affine.load %mine[3] : memref<8xf32>
  affine.store %x, %mine[4] : memref<8xf32>
  tirx_tile.copy_async thread %b, %b with (mbar = %address : i32) : !tile, !tile
  %4 = affine.load %mine[4] : memref<8xf32>

  // CHECK: return %arg0, %[[WRITTEN]], %[[SYNCHRONISED]], %[[OPTION]], %[[ANYWHERE]]
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// A store that is overwritten is dead, unless the op between reads it.
// CHECK-LABEL: @accumulate
// CHECK-NOT: affine.store
// CHECK: tirx_tile.sum
// CHECK-NEXT: affine.store
// CHECK-NEXT: tirx_tile.sum {{.*}}accumulate
// CHECK-NEXT: affine.store
func.func @accumulate(%x: f32) -> memref<1xf32> {
  %total = memref.alloc() : memref<1xf32>
  %sum = tirx.from_memref %total : memref<1xf32> to !tirx.tensor<1xf32>
  %row = tirx.alloc_tensor : !tirx.tensor<8xf32, local>
  affine.store %x, %total[0] : memref<1xf32>
  tirx_tile.sum thread %sum, %row : !tirx.tensor<1xf32>, !tirx.tensor<8xf32, local>
  affine.store %x, %total[0] : memref<1xf32>
  tirx_tile.sum thread %sum, %row {accumulate} : !tirx.tensor<1xf32>, !tirx.tensor<8xf32, local>
  affine.store %x, %total[0] : memref<1xf32>
  return %total : memref<1xf32>
}
