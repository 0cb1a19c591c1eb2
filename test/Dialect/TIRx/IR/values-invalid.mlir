// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// Numbers keep their size.
tirx.func @reinterpret_c1(%x: f32) {
  // expected-error @below {{expects types of the same size, but got 'f32' and 'i16'}}
  %y = tirx.reinterpret %x : f32 to i16
  tirx.return
}

// -----

// A pointer has 64 bits.
tirx.func @reinterpret_c2(%x: i32) {
  // expected-error @below {{expects types of the same size, but got 'i32' and '!tirx.ptr'}}
  %y = tirx.reinterpret %x : i32 to !tirx.ptr
  tirx.return
}

// -----

// One into tensor memory has 32.
tirx.func @reinterpret_c2_tensor_memory(%p: !tirx.ptr) {
  // expected-error @below {{expects types of the same size, but got '!tirx.ptr' and '!tirx.ptr<f32, tmem>'}}
  %q = tirx.reinterpret %p : !tirx.ptr to !tirx.ptr<f32, tmem>
  tirx.return
}

// -----

// A float is no address, whatever its size.
tirx.func @reinterpret_c2_float(%x: f64) {
  // expected-error @below {{expects types of the same size, but got 'f64' and '!tirx.ptr'}}
  %p = tirx.reinterpret %x : f64 to !tirx.ptr
  tirx.return
}

// -----

// Wider floats have the casts of `arith`.
tirx.func @narrow_cast_c1(%x: f32) {
  // expected-error @below {{expects fp8, fp6 or fp4 on one side; use 'arith.extf' or 'arith.truncf'}}
  %y = tirx.narrow_cast %x : f32 to f16
  tirx.return
}

// -----

// There are six operations.
tirx.func @narrow_binary(%x: f8E5M2) {
  // expected-error @below {{expected one of [add, sub, mul, div, min, max] for binary operation, got: pow}}
  %y = tirx.narrow_binary pow %x, %x : f8E5M2
  tirx.return
}
