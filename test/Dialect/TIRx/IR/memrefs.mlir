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
