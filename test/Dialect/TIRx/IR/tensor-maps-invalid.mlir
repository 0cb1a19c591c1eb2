// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// A map has a dimension.
tirx.func @c1_none(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  // expected-error @below {{expects from 1 to 5 sizes, but got 0}}
  tirx.encode_tensor_map %map, %p sizes [] strides [] box []
      element_strides [] {element_type = f16} : !tirx.ptr
  tirx.return
}

// -----

// It has at most five.
tirx.func @c1_six(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  // expected-error @below {{expects from 1 to 5 sizes, but got 6}}
  tirx.encode_tensor_map %map, %p sizes [%n, %n, %n, %n, %n, %n] strides [] box []
      element_strides [] {element_type = f16} : !tirx.ptr
  tirx.return
}

// -----

// The innermost dimension has no stride.
tirx.func @c1_strides(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  // expected-error @below {{expects 1 strides, and 2 box sizes and element strides}}
  tirx.encode_tensor_map %map, %p sizes [%n, %n] strides [%n, %n] box [%n, %n]
      element_strides [%n, %n] {element_type = f16} : !tirx.ptr
  tirx.return
}

// -----

// Its elements are those of a tensor, or `tf32`.
tirx.func @element_type(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  // expected-error @below {{'tirx.encode_tensor_map' op 'i24' is not a TIRx element type}}
  tirx.encode_tensor_map %map, %p sizes [%n] strides [] box [%n]
      element_strides [%n] {element_type = i24} : !tirx.ptr
  tirx.return
}

// -----

// A constant size is positive.
tirx.func @c2_size(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  // expected-error @below {{expects sizes from 1 to 4294967296, but got 0}}
  tirx.encode_tensor_map %map, %p sizes [%c0] strides [] box [%n]
      element_strides [%n] {element_type = f16} : !tirx.ptr
  tirx.return
}

// -----

// A stride is not negative.
tirx.func @c2_negative_stride(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  %c-16 = arith.constant -16 : i32
  // expected-error @below {{expects strides from 0 to 1099511627775, but got -16}}
  tirx.encode_tensor_map %map, %p sizes [%n, %n] strides [%c-16] box [%n, %n]
      element_strides [%n, %n] {element_type = f16} : !tirx.ptr
  tirx.return
}

// -----

// Rows start on 16 bytes.
tirx.func @c2_stride(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  %c24 = arith.constant 24 : i32
  // expected-error @below {{expects strides to be multiples of 16, but got 24}}
  tirx.encode_tensor_map %map, %p sizes [%n, %n] strides [%c24] box [%n, %n]
      element_strides [%n, %n] {element_type = f16} : !tirx.ptr
  tirx.return
}

// -----

// A box has at most 256 elements a side.
tirx.func @c2_box(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  %c257 = arith.constant 257 : i32
  // expected-error @below {{expects box sizes from 1 to 256, but got 257}}
  tirx.encode_tensor_map %map, %p sizes [%n] strides [] box [%c257]
      element_strides [%n] {element_type = f16} : !tirx.ptr
  tirx.return
}

// -----

// A copy takes at least every eighth element.
tirx.func @c2_element_stride(%map: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  %c9 = arith.constant 9 : i32
  // expected-error @below {{expects element strides from 1 to 8, but got 9}}
  tirx.encode_tensor_map %map, %p sizes [%n] strides [] box [%n]
      element_strides [%c9] {element_type = f16} : !tirx.ptr
  tirx.return
}
