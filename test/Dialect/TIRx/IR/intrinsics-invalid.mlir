// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// The name is looked up in the table of intrinsics.
tirx.func @unknown() {
  // expected-error @below {{calls the unknown intrinsic "cuda.nothing"}}
  tirx.call intrinsic "cuda.nothing"() : () -> ()
  tirx.return
}

// -----

// Strings are counted.
tirx.func @strings() {
  // expected-error @below {{expects 1 strings for 'cuda.mov_sreg', but got 0}}
  %r = tirx.call intrinsic "cuda.mov_sreg"() : () -> i32
  tirx.return
}

// -----

// So are operands.
tirx.func @operands(%x: f32) {
  // expected-error @below {{expects 2 operands for 'pow', but got 1}}
  %y = tirx.call intrinsic "pow"(%x) : (f32) -> f32
  tirx.return
}

// -----

// So are results.
tirx.func @results(%x: f32) {
  // expected-error @below {{expects 1 results for 'exp', but got 0}}
  tirx.call intrinsic "exp"(%x) : (f32) -> ()
  tirx.return
}

// -----

// The first operand fixes the type that a call is overloaded on.
tirx.func @overload(%x: f32, %y: f64) {
  // expected-error @below {{expects operand #1 of 'pow' to be f32, but got 'f64'}}
  %z = tirx.call intrinsic "pow"(%x, %y) : (f32, f64) -> f32
  tirx.return
}

// -----

// Math is not defined on fp8.
tirx.func @float(%x: f8E5M2) {
  // expected-error @below {{expects operand #0 of 'exp' to be f16, bf16, f32 or f64, but got 'f8E5M2'}}
  %y = tirx.call intrinsic "exp"(%x) : (f8E5M2) -> f8E5M2
  tirx.return
}

// -----

// Only integers have their bits counted.
tirx.func @integer(%x: f32) {
  // expected-error @below {{expects operand #0 of 'popcount' to be an integer, but got 'f32'}}
  %y = tirx.call intrinsic "popcount"(%x) : (f32) -> f32
  tirx.return
}

// -----

// A pointer is not a number.
tirx.func @number(%p: !tirx.ptr) {
  // expected-error @below {{expects result #0 of 'cuda.ldg' to be a number, but got '!tirx.ptr'}}
  %q = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr) -> !tirx.ptr
  tirx.return
}

// -----

// A special register has one of two widths.
tirx.func @register() {
  // expected-error @below {{expects result #0 of 'cuda.mov_sreg' to be i32 or i64, but got 'i16'}}
  %r = tirx.call intrinsic "cuda.mov_sreg" ["smid"]() : () -> i16
  tirx.return
}

// -----

// An address in tensor memory does not do for a pointer.
tirx.func @pointer(%p: !tirx.ptr<f32, tmem>) {
  // expected-error @below {{expects operand #0 of 'cuda.ldg' to be a pointer, but got '!tirx.ptr<f32, tmem>'}}
  %x = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr<f32, tmem>) -> f32
  tirx.return
}

// -----

// An address in the shared window has 32 bits.
tirx.func @shared_address(%at: i64, %phase: i32) {
  // expected-error @below {{expects operand #0 of 'cuda.mbarrier_wait' to be a pointer or i32, but got 'i64'}}
  tirx.call intrinsic "cuda.mbarrier_wait"(%at, %phase) : (i64, i32) -> ()
  tirx.return
}

// -----

// A test of a vector has an answer for each lane.
tirx.func @mask(%x: vector<2xf32>) {
  // expected-error @below {{expects result #0 of 'isnan' to be vector<2xi1>, but got 'i1'}}
  %b = tirx.call intrinsic "isnan"(%x) : (vector<2xf32>) -> i1
  tirx.return
}

// -----

// Types of one width are told apart.
tirx.func @half(%x: bf16) {
  // expected-error @below {{expects operand #0 of 'cuda.half2float' to be f16, but got 'bf16'}}
  %y = tirx.call intrinsic "cuda.half2float"(%x) : (bf16) -> f32
  tirx.return
}
