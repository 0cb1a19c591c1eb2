// RUN: tirx-opt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// CHECK-LABEL: @there_and_back(%arg0
// CHECK-NEXT: return %arg0
func.func @there_and_back(%m: memref<?xi32>) -> memref<?xi32> {
  %t = tirx.from_memref %m : memref<?xi32> to !tirx.tensor<?xui32>
  %back = tirx.to_memref %t : !tirx.tensor<?xui32> to memref<?xi32>
  return %back : memref<?xi32>
}

// -----

func.func @strides(%m: memref<4x4xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{expects the tensor to have the shape, strides and offset of}}
  %t = tirx.from_memref %m : memref<4x4xf32, strided<[8, 1]>> to !tirx.tensor<4x4xf32>
  return
}

// -----

func.func @scope(%m: memref<4xf32, #gpu.address_space<workgroup>>) {
  // expected-error @+1 {{in the scope 'global'}}
  %t = tirx.from_memref %m : memref<4xf32, #gpu.address_space<workgroup>> to !tirx.tensor<4xf32>
  return
}

// -----

func.func @packed(%t: !tirx.tensor<4xi4>) {
  // expected-error @+1 {{which a memref stores otherwise}}
  %m = tirx.to_memref %t : !tirx.tensor<4xi4> to memref<4xi4>
  return
}

// -----

func.func @symbols(%p: !tirx.ptr<f32>) {
  // expected-error @+1 {{expects 1 symbols, but got 0}}
  %m = tirx.to_memref %p : !tirx.ptr<f32> to memref<?xf32>
  return
}

// -----

// A view converts nothing.
func.func @elements(%m: memref<4xf32>) {
  // expected-error @below {{cannot view 'f32' as 'i32'}}
  %t = tirx.from_memref %m : memref<4xf32> to !tirx.tensor<4xi32>
  return
}

// -----

// A memref pads a vector of three lanes.
func.func @three_lanes(%m: memref<4xvector<3xf32>>) {
  // expected-error @below {{cannot view 'vector<3xf32>', which a memref stores otherwise}}
  %t = tirx.from_memref %m : memref<4xvector<3xf32>> to !tirx.tensor<4xvector<3xf32>>
  return
}

// -----

// A numbered memory space has no scope.
func.func @numbered_space(%m: memref<4xf32, 3>) {
  // expected-error @below {{cannot view 'memref<4xf32, 3>' in the scope 'shared'}}
  %t = tirx.from_memref %m : memref<4xf32, 3> to !tirx.tensor<4xf32, shared>
  return
}

// -----

// No memref lies in tensor memory.
func.func @tensor_memory(%m: memref<4xf32>) {
  // expected-error @below {{cannot view 'memref<4xf32>' in the scope 'tmem'}}
  %t = tirx.from_memref %m : memref<4xf32> to !tirx.tensor<4xf32, tmem>
  return
}

// -----

// Private memory is local, and global memory global.
// CHECK-LABEL: @spaces
// CHECK-NEXT: tirx.from_memref %arg0 {{.*}} to !tirx.tensor<4xf32, local>
// CHECK-NEXT: tirx.from_memref %arg1 {{.*}} to !tirx.tensor<4xf32>
!private = memref<4xf32, #gpu.address_space<private>>
!global = memref<4xf32, #gpu.address_space<global>>
func.func @spaces(%p: !private, %g: !global) -> (!tirx.tensor<4xf32, local>, !tirx.tensor<4xf32>) {
  %a = tirx.from_memref %p : !private to !tirx.tensor<4xf32, local>
  %b = tirx.from_memref %g : !global to !tirx.tensor<4xf32>
  return %a, %b : !tirx.tensor<4xf32, local>, !tirx.tensor<4xf32>
}

// -----

// Through a pointer the size may change, so the pair of views stays.
// CHECK-LABEL: @through_a_pointer
// CHECK-NEXT: %[[P:.*]] = tirx.from_memref
// CHECK-NEXT: tirx.to_memref %[[P]] symbols[%arg1]
func.func @through_a_pointer(%m: memref<?xi32>, %n: i64) -> memref<?xi32> {
  %p = tirx.from_memref %m : memref<?xi32> to !tirx.ptr<i32>
  %back = tirx.to_memref %p symbols [%n] : !tirx.ptr<i32> to memref<?xi32>
  return %back : memref<?xi32>
}
