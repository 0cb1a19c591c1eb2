// RUN: tirx-opt %s --tirx-apply-layouts | FileCheck %s

// Without strides or a layout, elements are row-major.
// CHECK-LABEL: @row_major
// CHECK-NEXT: %[[P:.*]] = tirx.data %arg0
// CHECK: %[[ROW:.*]] = arith.muli %arg1, %c8_i32 overflow<nsw>
// CHECK-NEXT: %[[AT:.*]] = arith.addi %[[ROW]], %arg2 overflow<nsw>
// CHECK-NEXT: tirx.store %arg3, %[[P]][%[[AT]]] : !tirx.ptr<f32>
tirx.func @row_major(%t: !tirx.tensor<4x8xf32>, %i: i32, %j: i32, %x: f32) {
  tirx.store %x, %t[%i, %j] : !tirx.tensor<4x8xf32>
  tirx.return
}

// Element (2, 3) is at 2 * 1 + 3 * 10 + 100.
// CHECK-LABEL: @strides_and_offset
// CHECK: tirx.address_of %{{.*}}[%c132_i32] : !tirx.ptr<f32>
!columns = !tirx.tensor<4x8xf32, strides = [1, 10], offset = 100>
tirx.func @strides_and_offset(%t: !columns) {
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %p = tirx.address_of %t[%c2, %c3] : !columns
  tirx.return
}

// A tensor without dimensions is its offset.
// CHECK-LABEL: @scalar
// CHECK: tirx.load %{{.*}}[%c7_i32{{.*}}] : !tirx.ptr<f32>
tirx.func @scalar(%t: !tirx.tensor<f32, offset = 7>) {
  %x = tirx.load %t[] : !tirx.tensor<f32, offset = 7>
  tirx.return
}

// Column 6 is the digits (1, 2), so element (3, 6) is at 3 * 4 + 1 * 100 + 2 + 1000.
// CHECK-LABEL: @two_digits_in_a_dimension
// CHECK: tirx.load %{{.*}}[%c1114_i32]
!tiled = !tirx.tensor<4x8xf32, layout = <(4, 2, 4) : (4, 100, 1), offset (1000)>>
tirx.func @two_digits_in_a_dimension(%t: !tiled) {
  %c3 = arith.constant 3 : i32
  %c6 = arith.constant 6 : i32
  %x = tirx.load %t[%c3, %c6] : !tiled
  tirx.return
}

// A digit that two dimensions share is cut in two, so nothing is divided.
// CHECK-LABEL: @two_dimensions_in_a_digit
// CHECK-NOT: arith.{{div|rem}}
// CHECK: arith.muli %arg1, %c16_i32
// CHECK-NOT: arith.{{div|rem}}
// CHECK: arith.muli %arg2, %c2_i32
!spaced = !tirx.tensor<4x8xf32, layout = <(32) : (2)>>
tirx.func @two_dimensions_in_a_digit(%t: !spaced, %i: i32, %j: i32) {
  %x = tirx.load %t[%i, %j] : !spaced
  tirx.return
}

// Digits need not line up with the shape: (1, 2) is number 5, the digits (2, 1), at 2 + 10.
// CHECK-LABEL: @digits_across_dimensions
// CHECK: tirx.load %{{.*}}[%c12_i32]
!across = !tirx.tensor<2x3xf32, layout = <(3, 2) : (1, 10)>>
tirx.func @digits_across_dimensions(%t: !across) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %x = tirx.load %t[%c1, %c2] : !across
  tirx.return
}

// An outer swizzle XORs the low field into the high one, before the tensor's offset: (5 ^ 40) + 1.
// CHECK-LABEL: @outer_swizzle
// CHECK: tirx.load %{{.*}}[%c46_i32]
!outer = !tirx.tensor<64xf32, shared, offset = 1, layout = <(64) : (1), swizzle(0, 3, 3, outer)>>
tirx.func @outer_swizzle(%t: !outer) {
  %c5 = arith.constant 5 : i32
  %x = tirx.load %t[%c5] : !outer
  tirx.return
}

// A declaration goes away. Its operands fill each `?`, and that of a replica is passed over.
// CHECK-LABEL: @declared
// CHECK-NOT: tirx.decl_tensor
// CHECK: %[[P:.*]] = tirx.reinterpret %arg0 : !tirx.ptr to !tirx.ptr<f32>
// CHECK-NOT: tirx.decl_tensor
// CHECK: tirx.load %[[P]][%c23_i32]
!open = !tirx.tensor<4xf32, layout = <(4) : (?), replica (?) : (1), offset (?)>>
tirx.func @declared(%p: !tirx.ptr) {
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c9 = arith.constant 9 : i32
  %c10 = arith.constant 10 : i32
  %t = tirx.decl_tensor %p symbols [%c10, %c9, %c3] : !tirx.ptr -> !open
  %x = tirx.load %t[%c2] : !open
  tirx.return
}

// The symbols of a parameter are read on the host, and the offset that they give has 64 bits.
// CHECK-LABEL: @parameter
// CHECK-DAG: %[[STRIDE:.*]] = tirx.symbol %arg0[1] {{.*}} -> i64
// CHECK-DAG: %[[SIZE:.*]] = tirx.symbol %arg0[0] {{.*}} -> i32
// CHECK: tirx.device_entry
// CHECK-NEXT: %[[WIDE:.*]] = arith.extsi %arg1 : i32 to i64
// CHECK-NEXT: %[[AT:.*]] = arith.muli %[[WIDE]], %[[STRIDE]]
// CHECK-NEXT: tirx.store %[[SIZE]], %{{.*}}[%[[AT]] : i64]
!strided = !tirx.tensor<?xi32, strides = [?]>
tirx.func @parameter(%t: !strided, %i: i32) {
  tirx.device_entry {
    %n = tirx.symbol %t[0] : !strided -> i32
    tirx.store %n, %t[%i] : !strided
  }
  tirx.return
}

// The symbol of an allocation is its operand.
// CHECK-LABEL: @allocated
// CHECK: %[[N:.*]] = arith.extsi %arg0 : i32 to i64
// CHECK: tirx.return %[[N]]
tirx.func @allocated(%n: i32) -> i64 {
  %t = tirx.alloc_tensor symbols [%n] : !tirx.tensor<?xi8, shared.dyn>
  %size = tirx.symbol %t[0] : !tirx.tensor<?xi8, shared.dyn> -> i64
  tirx.return %size : i64
}

// A wide index stays wide in global memory, and is narrowed in any other.
// CHECK-LABEL: @wide_indices
// CHECK: %[[WIDE:.*]] = arith.index_cast %arg2 : index to i64
// CHECK: tirx.load %{{.*}}[%[[WIDE]] : i64] : !tirx.ptr<f32>
// CHECK: %[[NARROW:.*]] = arith.trunci %arg3 : i64 to i32
// CHECK: tirx.load %{{.*}}[%[[NARROW]]] : !tirx.ptr<f32, shared>
tirx.func @wide_indices(%g: !tirx.tensor<4xf32>, %s: !tirx.tensor<4xf32, shared>, %i: index, %j: i64) {
  %x = tirx.load %g[%i : index] : !tirx.tensor<4xf32>
  %y = tirx.load %s[%j : i64] : !tirx.tensor<4xf32, shared>
  tirx.return
}

// A layout can take a small tensor past 31 bits.
// CHECK-LABEL: @far_apart
// CHECK: arith.muli %{{.*}}, %c1073741824_i64
!far = !tirx.tensor<2x4xi8, layout = <(2, 4) : (1, 1073741824)>>
tirx.func @far_apart(%t: !far, %i: i32) {
  %x = tirx.load %t[%i, %i] : !far
  tirx.return
}

// The bounds of a loop can keep a tensor of any size within them.
// CHECK-LABEL: @bounded_by_a_loop
// CHECK: scf.for %[[I:[a-z0-9]+]] =
// CHECK: arith.muli %[[I]], %c256_i32
tirx.func @bounded_by_a_loop(%t: !tirx.tensor<?x256xi8>, %j: i32) {
  %c1 = arith.constant 1 : i32
  %c100 = arith.constant 100 : i32
  scf.for %i = %c1 to %c100 step %c1 : i32 {
    %x = tirx.load %t[%i, %j] : !tirx.tensor<?x256xi8>
  }
  tirx.return
}

// The dictionary of a `tirx.data` stays on a cast of the pointer.
// CHECK-LABEL: @dictionary
// CHECK-NEXT: %[[KEPT:.*]] = tirx.reinterpret %arg0 attrs {stage = 1 : i64}
// CHECK-NEXT: tirx.return %[[KEPT]]
tirx.func @dictionary(%p: !tirx.ptr<f32>) -> !tirx.ptr<f32> {
  %t = tirx.decl_tensor %p : !tirx.ptr<f32> -> !tirx.tensor<4xf32>
  %data = tirx.data %t attrs {stage = 1} : !tirx.tensor<4xf32>
  tirx.return %data : !tirx.ptr<f32>
}

// The size and offset of a memref come from its metadata.
// CHECK-LABEL: @from_memref
// CHECK: %{{.*}}, %[[OFFSET:.*]], %{{.*}}, %{{.*}} = memref.extract_strided_metadata %arg0
// CHECK: %[[WIDE:.*]] = arith.index_cast %[[OFFSET]] : index to i64
// CHECK: %[[P:.*]] = tirx.from_memref %arg0 {{.*}} to !tirx.ptr<f32>
// CHECK: %[[AT:.*]] = arith.addi %arg1, %[[WIDE]]
// CHECK: tirx.load %[[P]][%[[AT]] : i64]
!window = memref<?xf32, strided<[1], offset: ?>>
!view = !tirx.tensor<?xf32, strides = [1], offset = ?>
func.func @from_memref(%m: !window, %i: i64) {
  %t = tirx.from_memref %m : !window to !view
  %x = tirx.load %t[%i : i64] : !view
  return
}

// A memref is made of the tensor's pointer and symbols.
// CHECK-LABEL: @to_memref
// CHECK: tirx.to_memref %arg0 symbols[%arg1, %arg2] : !tirx.ptr<f32> to
func.func @to_memref(%p: !tirx.ptr<f32>, %size: i64, %offset: i64) -> !window {
  %t = tirx.decl_tensor %p symbols [%size : i64, %offset : i64] : !tirx.ptr<f32> -> !view
  %m = tirx.to_memref %t : !view to !window
  return %m : !window
}

// CHECK-LABEL: func @offset_of(
// CHECK: %[[TEN:.*]] = arith.constant 10 : i32
// CHECK: tirx.return %[[TEN]]
tirx.func @offset_of(%t: !tirx.tensor<4x8xf32, layout = <(4, 8) : (1, 4)>>) -> i32 {
  %c2 = arith.constant 2 : i32
  %offset = tirx.offset_of %t[%c2, %c2] : !tirx.tensor<4x8xf32, layout = <(4, 8) : (1, 4)>> -> i32
  tirx.return %offset : i32
}

// What a loop carries has neither the bounds nor the alignment of its index.
// CHECK-LABEL: @carried_by_a_loop
// CHECK: arith.muli %{{.*}}, %c256_i64
// CHECK: tirx.load {{.*}} {alignment = 1 : i64}
tirx.func @carried_by_a_loop(%t: !tirx.tensor<?x256xi8>, %first: i32) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c100 = arith.constant 100 : i32
  %last = scf.for %i = %c0 to %c100 step %c4 iter_args(%k = %first) -> i32 : i32 {
    %x = tirx.load %t[%k, %k] : !tirx.tensor<?x256xi8>, vector<4xi8>
    scf.yield %k : i32
  }
  tirx.return
}
