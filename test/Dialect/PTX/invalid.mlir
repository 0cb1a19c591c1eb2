// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// Where the modifiers end too soon, all forms say what could follow.
tirx.func @missing_type(%x: f32) {
  // expected-error @below {{'.f32', '.f64', '.f16', '.bf16', '.f16x2' or '.bf16x2' after 'setp.lt'}}
  %0 = tirx_ptx.setp lt(%x, %x) : (f32, f32) -> i1
  tirx.return
}

// -----

// There may be none at all.
tirx.func @no_modifiers(%i: i32) {
  // expected-error @below {{expects '.b32' or '.b64' after 'popc'}}
  %0 = tirx_ptx.popc(%i) : (i32) -> i32
  tirx.return
}

// -----

// Nothing may follow the last.
tirx.func @surplus_modifier(%i: i32) {
  // expected-error @below {{expects nothing after 'popc.b32', but got '.b32'}}
  %0 = tirx_ptx.popc b32.b32(%i) : (i32) -> i32
  tirx.return
}

// -----

// Modifiers come in the order of the ISA.
tirx.func @wrong_order(%x: f32) {
  // expected-error @below {{expects nothing after 'sin.approx.f32', but got '.ftz'}}
  %0 = tirx_ptx.sin approx.f32.ftz(%x) : (f32) -> f32
  tirx.return
}

// -----

// A rule names what the modifier needs.
tirx.func @needs_another(%d: f64) {
  // expected-error @below {{has illegal modifiers: '.approx' needs '.f32'}}
  %0 = tirx_ptx.sqrt approx.f64(%d) : (f64) -> f64
  tirx.return
}

// -----

// Or what it cannot go with.
tirx.func @excludes_another(%d: f64) {
  // expected-error @below {{has illegal modifiers: '.ftz' with '.f64' is not allowed}}
  %0 = tirx_ptx.add ftz.f64(%d, %d) : (f64, f64) -> f64
  tirx.return
}

// -----

// The counts follow from the modifiers.
tirx.func @too_few_operands(%i: i32) {
  // expected-error @below {{expects 3 operands and 1 results, but got 2 and 1}}
  %0 = tirx_ptx.setp lt.and.s32(%i, %i) : (i32, i32) -> i1
  tirx.return
}

// -----

// A destination is a result even if nothing uses it.
tirx.func @no_result(%p: !tirx.ptr) {
  // expected-error @below {{expects 1 operands and 1 results, but got 1 and 0}}
  tirx_ptx.ld b32(%p) : (!tirx.ptr) -> ()
  tirx.return
}

// -----

// The form with these counts is nearer than the first, so its types are named.
tirx.func @nearest_form(%id: i32, %l: i64) {
  // expected-error @below {{expects 'threads' to be an integer of 32 bits, but got i64}}
  tirx_ptx.bar sync(%id, %l) : (i32, i64) -> ()
  tirx.return
}

// -----

// An immediate is an integer of any width.
tirx.func @float_immediate(%x: f32) {
  // expected-error @below {{expects 'pending' to be an integer, but got f32}}
  tirx_ptx.cp.async.wait_group(%x) : (f32) -> ()
  tirx.return
}

// -----

// An integer address has the width of its state space.
tirx.func @wide_shared_address(%l: i64) {
  // expected-error @below {{expects 'a' to be a pointer or i32, but got i64}}
  %0 = tirx_ptx.ld shared.b32(%l) : (i64) -> i32
  tirx.return
}

// -----

// A pointer into tensor memory is no generic address.
tirx.func @tensor_memory_as_generic(%t: !tirx.ptr<f32, tmem>) {
  // expected-error @below {{expects 'a' to be a pointer or i64, but got !tirx.ptr<f32, tmem>}}
  %0 = tirx_ptx.ld b32(%t) : (!tirx.ptr<f32, tmem>) -> i32
  tirx.return
}

// -----

// Tensor memory has addresses of 32 bits.
tirx.func @wide_tensor_memory(%l: i64, %desc: i64) {
  // expected-error @below {{expects 'address' to be a 'tmem' pointer or i32, but got i64}}
  tirx_ptx.tcgen05.cp "cta_group::1.4x256b"(%l, %desc) : (i64, i64) -> ()
  tirx.return
}

// -----

// A predicate is `i1`.
tirx.func @integer_predicate(%byte: i8) {
  // expected-error @below {{expects 'a' to be i1, but got i8}}
  %0 = tirx_ptx.not pred(%byte) : (i8) -> i1
  tirx.return
}

// -----

// Bits take any type, but of their width.
tirx.func @wrong_bits(%h: f16) {
  // expected-error @below {{expects 'a' to be any type of 32 bits, but got f16}}
  %0 = tirx_ptx.not b32(%h) : (f16) -> i32
  tirx.return
}

// -----

// Four bools are stored in 32 bits, but are not 32 bits.
tirx.func @padded_bits(%v: vector<4xi1>) {
  // expected-error @below {{expects 'a' to be any type of 32 bits, but got vector<4xi1>}}
  %0 = tirx_ptx.not b32(%v) : (vector<4xi1>) -> i32
  tirx.return
}

// -----

// A wider register is still a power of two.
tirx.func @odd_register(%v: vector<3xf16>, %p: !tirx.ptr) {
  // expected-error @below {{expects 'b' to be any type of 16 bits or more, but got vector<3xf16>}}
  tirx_ptx.st b16(%p, %v) : (!tirx.ptr, vector<3xf16>) -> ()
  tirx.return
}

// -----

// Only an integer may be wider than a float access.
tirx.func @wider_float(%p: !tirx.ptr) {
  // expected-error @below {{expects 'd' to be f32, but got f64}}
  %0 = tirx_ptx.ld f32(%p) : (!tirx.ptr) -> f64
  tirx.return
}

// -----

// A signed or unsigned type takes no float.
tirx.func @float_as_integer(%x: f32) {
  // expected-error @below {{expects 'a' to be an integer of 32 bits, but got f32}}
  %0 = tirx_ptx.neg s32(%x) : (f32) -> i32
  tirx.return
}

// -----

// One lane at least is stored.
tirx.func @all_lanes_sunk(%p: !tirx.ptr) {
  // expected-error @below {{cannot sink those lanes}}
  tirx_ptx.st global.v4.b64(%p) {sinks = array<i32: 0, 1, 2, 3>} : (!tirx.ptr) -> ()
  tirx.return
}

// -----

// Only vectors of 256 bits have sinks.
tirx.func @sink_in_short_vector(%p: !tirx.ptr, %i: i32) {
  // expected-error @below {{cannot sink those lanes}}
  tirx_ptx.st v2.b32(%p, %i) {sinks = array<i32: 0>} : (!tirx.ptr, i32) -> ()
  tirx.return
}

// -----

// Only the generic form can preserve a result without a guard.
tirx.func @unguarded(%x: f32) {
  // expected-error @below {{can only preserve results under a guard}}
  %0 = "tirx_ptx.abs"(%x, %x) <{modifiers = #tirx_ptx.modifiers<f32>,
                                operandSegmentSizes = array<i32: 1, 0, 1>}> : (f32, f32) -> f32
  tirx.return
}

// -----

// Or preserve a value of another type.
tirx.func @preserves_another_type(%x: f32, %guard: i1, %i: i32) {
  // expected-error @below {{expects one preserved value for each result, of its type}}
  %0 = "tirx_ptx.abs"(%x, %guard, %i)
      <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 1, 1, 1>}>
      : (f32, i1, i32) -> f32
  tirx.return
}
