// RUN: tirx-opt %s --tirx-unroll --split-input-file --verify-diagnostics

tirx.func @symbolic(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  // expected-error @below {{an unrolled loop needs constant bounds}}
  scf.for %i = %c0 to %n step %c1 : i32 {
  } {tirx.unroll}
  tirx.return
}

// -----

tirx.func @enormous() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.constant 2000000000 : i32
  // expected-error @below {{unrolling this loop passes the limit of 2000000 ops}}
  scf.for %i = %c0 to %n step %c1 : i32 {
  } {tirx.unroll}
  tirx.return
}

// -----

// A loop that counts down is not expanded.
tirx.func @downward() {
  %c4 = arith.constant 4 : i32
  %c-1 = arith.constant -1 : i32
  // expected-error @below {{an unrolled loop needs constant bounds and a constant, positive step}}
  scf.for %i = %c4 to %c-1 step %c-1 : i32 {
  } {tirx.unroll}
  tirx.return
}

// -----

// A nest is measured whole, before anything is copied.
tirx.func @enormous_nest() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.constant 2000 : i32
  // expected-error @below {{unrolling this loop passes the limit of 2000000 ops}}
  scf.for %i = %c0 to %n step %c1 : i32 {
    scf.for %j = %c0 to %n step %c1 : i32 {
    } {tirx.unroll}
  } {tirx.unroll}
  tirx.return
}
