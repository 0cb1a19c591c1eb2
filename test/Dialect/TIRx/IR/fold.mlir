// RUN: tirx-opt %s --canonicalize | FileCheck %s

// A remainder has the sign of the divisor. Nothing is made of a divisor of zero.
// CHECK-LABEL: @floor_mod
// CHECK: %[[UNDEFINED:.*]] = tirx.floor_mod %c-7_i32, %c0_i32
// CHECK-NEXT: "use"(%c2_i32, %c-1_i32, %c0_i32, %c0_i32, %[[UNDEFINED]])
tirx.func @floor_mod(%x: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c-3 = arith.constant -3 : i32
  %c-7 = arith.constant -7 : i32
  %0 = tirx.floor_mod %c-7, %c3 : i32
  %1 = tirx.floor_mod %c-7, %c-3 : i32
  %2 = tirx.floor_mod %c3, %c-3 : i32
  %3 = tirx.floor_mod %x, %c1 : i32
  %4 = tirx.floor_mod %c-7, %c0 : i32
  tirx.call extern "use"(%0, %1, %2, %3, %4) : (i32, i32, i32, i32, i32) -> ()
  tirx.return
}

// The bits of a constant give a float.
// CHECK-LABEL: @constant_bits
// CHECK-NEXT: arith.constant 1.000000e+00 : f16
tirx.func @constant_bits() -> f16 {
  %bits = arith.constant 0x3C00 : i16
  %one = tirx.reinterpret %bits : i16 to f16
  tirx.return %one : f16
}

// Two casts are one cast, or none.
// CHECK-LABEL: @two_casts
// CHECK-NEXT: %[[PAIR:.*]] = tirx.reinterpret %arg0 : f32 to vector<2xf16>
// CHECK-NEXT: "use"(%[[PAIR]], %arg0, %arg0)
tirx.func @two_casts(%x: f32) {
  %bits = tirx.reinterpret %x : f32 to i32
  %pair = tirx.reinterpret %bits : i32 to vector<2xf16>
  %back = tirx.reinterpret %bits : i32 to f32
  %same = tirx.reinterpret %x : f32 to f32
  tirx.call extern "use"(%pair, %back, %same) : (vector<2xf16>, f32, f32) -> ()
  tirx.return
}

// Passing through six bits drops the other two.
// CHECK-LABEL: @padding
// CHECK-NEXT: tirx.reinterpret %arg0 : i8 to f6E2M3FN
// CHECK-NEXT: tirx.reinterpret %{{.*}} : f6E2M3FN to i8
tirx.func @padding(%x: i8) -> i8 {
  %narrow = tirx.reinterpret %x : i8 to f6E2M3FN
  %back = tirx.reinterpret %narrow : f6E2M3FN to i8
  tirx.return %back : i8
}

// A pointer into tensor memory stays a cast of an integer, as a declaration needs.
// CHECK-LABEL: @tensor_memory
// CHECK-NEXT: tirx.reinterpret %arg0 : !tirx.ptr<f32, tmem> to i32
// CHECK-NEXT: tirx.reinterpret %{{.*}} : i32 to !tirx.ptr<f32, tmem>
tirx.func @tensor_memory(%p: !tirx.ptr<f32, tmem>) -> !tirx.ptr<f32, tmem> {
  %address = tirx.reinterpret %p : !tirx.ptr<f32, tmem> to i32
  %back = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
  tirx.return %back : !tirx.ptr<f32, tmem>
}

// An op with a dictionary is never folded away.
// CHECK-LABEL: @dictionaries
// CHECK: tirx.reinterpret %arg0 attrs {a}
// CHECK-NEXT: tirx.address_of %arg0[%c0_i32] attrs {b}
// CHECK: tirx.data %{{.*}} attrs {c}
tirx.func @dictionaries(%p: !tirx.ptr<f32>) {
  %c0 = arith.constant 0 : i32
  %0 = tirx.reinterpret %p attrs {a} : !tirx.ptr<f32> to !tirx.ptr<f32>
  %1 = tirx.address_of %p[%c0] attrs {b} : !tirx.ptr<f32>
  %t = tirx.decl_tensor %p : !tirx.ptr<f32> -> !tirx.tensor<4xf32>
  %2 = tirx.data %t attrs {c} : !tirx.tensor<4xf32>
  tirx.call extern "use"(%0, %1, %2) : (!tirx.ptr<f32>, !tirx.ptr<f32>, !tirx.ptr<f32>) -> ()
  tirx.return
}

// The first element of a pointer is at that pointer.
// CHECK-LABEL: @first_element
// CHECK-NEXT: tirx.return %arg0
tirx.func @first_element(%p: !tirx.ptr<f32>) -> !tirx.ptr<f32> {
  %c0 = arith.constant 0 : i32
  %q = tirx.address_of %p[%c0] : !tirx.ptr<f32>
  tirx.return %q : !tirx.ptr<f32>
}

// A symbol is the operand that supplied it, if that has its type.
// CHECK-LABEL: @symbols
// CHECK: %[[WIDE:.*]] = tirx.symbol %{{.*}}[0] {{.*}} -> i64
// CHECK: "use"(%arg2, %arg1, %[[WIDE]])
!view = !tirx.tensor<?xf32, offset = ?>
tirx.func @symbols(%p: !tirx.ptr<f32>, %n: i32, %offset: i32) {
  %view = tirx.decl_tensor %p symbols [%n, %offset] : !tirx.ptr<f32> -> !view
  %pool = tirx.alloc_tensor symbols [%n] : !tirx.tensor<?xi8, shared.dyn>
  %0 = tirx.symbol %view[1] : !view -> i32
  %1 = tirx.symbol %pool[0] : !tirx.tensor<?xi8, shared.dyn> -> i32
  %2 = tirx.symbol %view[0] : !view -> i64
  tirx.call extern "use"(%0, %1, %2) : (i32, i32, i64) -> ()
  tirx.return
}

// Narrowing rounds ties to even, and saturates even where there is an infinity.
// CHECK-LABEL: @rounding
// CHECK-NEXT: dense<[1.000000e+00, 1.500000e+00, 5.734400e+04, -5.734400e+04, 0x7E]> : vector<5xf8E5M2>
tirx.func @rounding() -> vector<5xf8E5M2> {
  %x = arith.constant dense<[1.125, 1.375, 0x7F800000, -1.0e9, 0x7FC00000]> : vector<5xf32>
  %y = tirx.narrow_cast %x : vector<5xf32> to vector<5xf8E5M2>
  tirx.return %y : vector<5xf8E5M2>
}

// A format without NaN gives its largest value for one.
// CHECK-LABEL: @no_nan
// CHECK-NEXT: arith.constant 6.000000e+00 : f4E2M1FN
tirx.func @no_nan() -> f4E2M1FN {
  %nan = arith.constant 0xFFC00000 : f32
  %y = tirx.narrow_cast %nan : f32 to f4E2M1FN
  tirx.return %y : f4E2M1FN
}

// A scale is the magnitude, rounded up to a power of two from 2^-127 to 2^127.
// CHECK-LABEL: @scales
// CHECK-NEXT: dense<[4.000000e+00, 8.000000e+00, 5.877{{[0-9]+}}e-39, 1.701{{[0-9]+}}e+38]> : vector<4xf8E8M0FNU>
tirx.func @scales() -> vector<4xf8E8M0FNU> {
  %x = arith.constant dense<[4.0, -4.25, 0.0, 0x7F800000]> : vector<4xf32>
  %y = tirx.narrow_cast %x : vector<4xf32> to vector<4xf8E8M0FNU>
  tirx.return %y : vector<4xf8E8M0FNU>
}

// A cast to the same type does nothing.
// CHECK-LABEL: @same_format
// CHECK-NEXT: tirx.return %arg0
tirx.func @same_format(%x: f8E5M2) -> f8E5M2 {
  %y = tirx.narrow_cast %x : f8E5M2 to f8E5M2
  tirx.return %y : f8E5M2
}
