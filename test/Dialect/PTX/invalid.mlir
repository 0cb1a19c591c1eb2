// RUN: tirx-opt %s --split-input-file --verify-diagnostics

tirx.func @unknown_modifier(%a: f32) {
  // expected-error @below {{unknown PTX modifier '.less'}}
  %p = tirx_ptx.setp less.f32(%a, %a) : (f32, f32) -> i1
  tirx.return
}

// -----

tirx.func @missing_type(%a: f32) {
  // expected-error @below {{'.f32', '.f64', '.f16', '.bf16', '.f16x2' or '.bf16x2' after 'setp.lt'}}
  %p = tirx_ptx.setp lt(%a, %a) : (f32, f32) -> i1
  tirx.return
}

// -----

tirx.func @ordered_bits(%a: i32) {
  // expected-error @below {{'.b32' needs '.eq' or '.ne'}}
  %p = tirx_ptx.setp lt.b32(%a, %a) : (i32, i32) -> i1
  tirx.return
}

// -----

tirx.func @unordered_integers(%a: i32) {
  // expected-error @below {{'.ltu' needs '.f32'}}
  %p = tirx_ptx.setp ltu.s32(%a, %a) : (i32, i32) -> i1
  tirx.return
}

// -----

tirx.func @flushed_doubles(%a: f64) {
  // expected-error @below {{'.ftz' needs '.f32'}}
  %p = tirx_ptx.setp lt.ftz.f64(%a, %a) : (f64, f64) -> i1
  tirx.return
}

// -----

tirx.func @missing_predicate(%a: i32) {
  // expected-error @below {{expects 3 operands and 1 results, but got 2 and 1}}
  %p = tirx_ptx.setp lt.and.s32(%a, %a) : (i32, i32) -> i1
  tirx.return
}

// -----

tirx.func @integer_predicate(%a: f32, %c: i32) {
  // expected-error @below {{expects 'c' to be i1, but got i32}}
  %d = tirx_ptx.selp f32(%a, %a, %c) : (f32, f32, i32) -> f32
  tirx.return
}

// -----

tirx.func @wide_shared_address(%a: i64) {
  // expected-error @below {{expects 'a' to be a pointer or i32, but got i64}}
  %d = tirx_ptx.ld shared.b32(%a) : (i64) -> i32
  tirx.return
}

// -----

tirx.func @ordering_without_scope(%a: !tirx.ptr) {
  // expected-error @below {{'.acquire' needs '.cta', '.cluster', '.gpu' or '.sys'}}
  %d = tirx_ptx.ld acquire.global.b32(%a) : (!tirx.ptr) -> i32
  tirx.return
}

// -----

tirx.func @all_lanes_sunk(%a: !tirx.ptr) {
  // expected-error @below {{cannot sink those lanes}}
  tirx_ptx.st global.v4.b64(%a) {sinks = array<i32: 0, 1, 2, 3>} : (!tirx.ptr) -> ()
  tirx.return
}
