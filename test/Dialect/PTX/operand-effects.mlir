// Upstream's analyses learn which operand an instruction reads and writes. Here,
// a store is forwarded to a load unless something between may write its memory.

// RUN: mlir-opt %s --load-dialect-plugin=%tirx_plugin --affine-scalrep | FileCheck %s

!view = !tirx.tensor<4xf32>
!ptr = !tirx.ptr<f32>

// CHECK-LABEL: @instructions
func.func @instructions(%x: f32, %address: i64) -> (f32, f32, f32, f32, f32) {
  %mine = memref.alloc() : memref<4xf32>
  %other = memref.alloc() : memref<4xf32>
  %myView = tirx.from_memref %mine : memref<4xf32> to !view
  %otherView = tirx.from_memref %other : memref<4xf32> to !view
  %p = tirx.data %myView : !view
  %q = tirx.data %otherView : !view

  // It reads this memory, and writes another.
  // CHECK: tirx_ptx.st global.f32
  // CHECK-NOT: affine.load
  affine.store %x, %mine[0] : memref<4xf32>
  %read = tirx_ptx.ld global.f32(%p) : (!ptr) -> f32
  tirx_ptx.st global.f32(%q, %read) : (!ptr, f32) -> ()
  %0 = affine.load %mine[0] : memref<4xf32>

  // CHECK: tirx_ptx.st global.f32
  // CHECK-NEXT: %[[WRITTEN:.*]] = affine.load
  affine.store %x, %mine[1] : memref<4xf32>
  tirx_ptx.st global.f32(%p, %read) : (!ptr, f32) -> ()
  %1 = affine.load %mine[1] : memref<4xf32>

  // An ordering concerns all memory.
  // CHECK: tirx_ptx.st release
  // CHECK-NEXT: %[[RELEASED:.*]] = affine.load
  affine.store %x, %mine[2] : memref<4xf32>
  tirx_ptx.st release.gpu.global.f32(%q, %read) : (!ptr, f32) -> ()
  %2 = affine.load %mine[2] : memref<4xf32>

  // An integer may be the address of anything.
  // CHECK: tirx_ptx.st global.f32(%arg1
  // CHECK-NEXT: %[[ANYWHERE:.*]] = affine.load
  affine.store %x, %mine[3] : memref<4xf32>
  tirx_ptx.st global.f32(%address, %read) : (i64, f32) -> ()
  %3 = affine.load %mine[3] : memref<4xf32>

  // CHECK: return %arg0, %[[WRITTEN]], %[[RELEASED]], %[[ANYWHERE]],
  return %0, %1, %2, %3, %read : f32, f32, f32, f32, f32
}
