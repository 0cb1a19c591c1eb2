// RUN: tirx-opt %s --split-input-file --verify-diagnostics

tirx.func @missing_callee() {
  // expected-error @below {{calls @nowhere, which is not a 'tirx.func'}}
  tirx.call @nowhere() : () -> ()
  tirx.return
}

// -----

// expected-note @below {{defined here}}
tirx.func @callee(%x: f32) {
  tirx.return
}
tirx.func @wrong_signature(%x: i32) {
  // expected-error @below {{f32}}
  tirx.call @callee(%x) : (i32) -> ()
  tirx.return
}

// -----

tirx.func @unknown_intrinsic() {
  // expected-error @below {{calls the unknown intrinsic "cuda.nothing"}}
  tirx.call intrinsic "cuda.nothing"() : () -> ()
  tirx.return
}

// -----

tirx.func @intrinsic_count(%x: f32) {
  // expected-error @below {{expects 2 operands for 'pow', but got 1}}
  %y = tirx.call intrinsic "pow"(%x) : (f32) -> f32
  tirx.return
}

// -----

tirx.func @intrinsic_type(%x: f32, %y: f64) {
  // expected-error @below {{expects operand #1 of 'pow' to be f32}}
  %z = tirx.call intrinsic "pow"(%x, %y) : (f32, f64) -> f32
  tirx.return
}

// -----

tirx.func @wrong_result(%x: i32) -> f32 {
  // expected-error @below {{expects to return ('f32'), but got ('i32')}}
  tirx.return %x : i32
}

// -----

tirx.func @wrong_yield(%c: i1, %x: f32, %i: i32) {
  %y = tirx.if_then_else %c -> f32 {
    tirx.yield %x : f32
  } else {
    // expected-error @below {{expects to yield ('f32'), but got ('i32')}}
    tirx.yield %i : i32
  }
  tirx.return
}

// -----

tirx.func @label_escapes() {
  tirx.block %done {
    // expected-error @below {{uses a label, which only 'tirx.leave' may}}
    tirx.call extern "keep"(%done) : (!tirx.label) -> ()
  }
  tirx.return
}

// -----

tirx.func @leave_the_host() {
  tirx.block %done {
    tirx.device_entry {
      // expected-error @below {{cannot leave a block of the host from a kernel}}
      tirx.leave %done
    }
  }
  tirx.return
}

// -----

tirx.func @misplaced_attribute(%x: f32) {
  // expected-error @below {{to be a flag on an 'scf.for'}}
  %y = arith.negf %x {tirx.unroll} : f32
  tirx.return
}
