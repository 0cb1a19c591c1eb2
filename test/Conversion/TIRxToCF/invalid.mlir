// RUN: tirx-opt %s --convert-tirx-to-cf --split-input-file --verify-diagnostics

// A loop that must be expanded is not quietly left a loop.
tirx.func @unroll(%n: i32) {
  // expected-error @below {{still has "tirx.unroll"; run --tirx-unroll first}}
  scf.for %i = %n to %n step %n : i32 {
  } {tirx.unroll}
  tirx.return
}

// -----

// Nor is one that must be vectorized.
tirx.func @vectorize(%n: i32) {
  // expected-error @below {{still has "tirx.vectorize"; run --tirx-vectorize first}}
  scf.for %i = %n to %n step %n : i32 {
  } {tirx.vectorize}
  tirx.return
}

// -----

// Each thread would run all trips of a bound loop.
tirx.func @bind(%n: i32) {
  // expected-error @below {{still has "tirx.bind"; run --tirx-infer-launch first}}
  scf.for %i = %n to %n step %n : i32 {
  } {tirx.bind = #gpu.thread<x>}
  tirx.return
}

// -----

// The body of another dialect's loop must stay one block.
tirx.func @in_one_block(%c: i1) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{'scf.if' op cannot be turned into branches here}}
    scf.if %c {
    }
  }
  tirx.return
}

// -----

// No branch leads out of such a body.
tirx.func @left_from_one_block() {
  // expected-error @below {{'tirx.block' op cannot be turned into branches here}}
  tirx.block %done {
    affine.for %i = 0 to 4 {
      tirx.leave %done
    }
  }
  tirx.return
}
