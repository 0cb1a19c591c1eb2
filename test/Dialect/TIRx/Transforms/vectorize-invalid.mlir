// RUN: tirx-opt %s --tirx-vectorize --verify-diagnostics

// The trip count is the width of the vectors.
tirx.func @symbolic(%n: i32) {
  %c1 = arith.constant 1 : i32
  // expected-error @below {{a vectorized loop needs a constant trip count}}
  scf.for %i = %c1 to %n step %c1 : i32 {
  } {tirx.vectorize}
  tirx.return
}
