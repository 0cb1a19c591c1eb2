// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// A modifier is one that some instruction has.
tirx.func @unknown_modifier(%x: f32) {
  // expected-error @below {{unknown PTX modifier '.less'}}
  %0 = tirx_ptx.setp less.f32(%x, %x) : (f32, f32) -> i1
  tirx.return
}

// -----

// Two dots have an empty modifier between them.
tirx.func @empty_modifier() {
  // expected-error @below {{unknown PTX modifier '.'}}
  tirx_ptx.fence "sc..gpu"()
  tirx.return
}

// -----

// Modifiers that start with a digit need quotes.
tirx.func @unquoted_digit() {
  // expected-error @below {{expected valid keyword or string}}
  tirx_ptx.cp.async.bulk.tensor 2d()
  tirx.return
}

// -----

// So do those with `::`.
tirx.func @unquoted_colons() {
  // expected-error @below {{expected '('}}
  tirx_ptx.fence.proxy async.shared::cta()
  tirx.return
}

// -----

// An immediate is a value too.
tirx.func @literal() {
  // expected-error @below {{expected ')'}}
  tirx_ptx.cp.async.wait_group(0) : (i32) -> ()
  tirx.return
}

// -----

// `if` takes a value.
tirx.func @no_guard() {
  // expected-error @below {{expected SSA operand}}
  tirx_ptx.trap() if : () -> ()
  tirx.return
}

// -----

// `attrs` takes a dictionary.
tirx.func @no_dictionary() {
  // expected-error @below {{invalid kind of attribute specified}}
  tirx_ptx.trap() attrs 3
  tirx.return
}

// -----

// Only an op without operands may leave out its type.
tirx.func @no_type(%n: i32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 0 types}}
  tirx_ptx.nanosleep u32(%n)
  tirx.return
}

// -----

// `else` has a value for each result.
tirx.func @too_few_preserved(%p: !tirx.ptr, %guard: i1, %x: f32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %0:2 = tirx_ptx.ld v2.f32(%p) if %guard else %x : (!tirx.ptr) -> (f32, f32)
  tirx.return
}

// -----

// A guard is a predicate.
// expected-note @below {{prior use here}}
tirx.func @integer_guard(%i: i32) {
  // expected-error @below {{expects different type than prior uses: 'i1' vs 'i32'}}
  tirx_ptx.trap() if %i
  tirx.return
}
