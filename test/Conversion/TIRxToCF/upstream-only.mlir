// A pass must load the dialects that it needs, as its input may name none of ours.

// RUN: tirx-opt %s --convert-tirx-to-cf | FileCheck %s --check-prefix=BRANCHES
// RUN: tirx-opt %s --tirx-unroll | FileCheck %s --check-prefix=LOOP

// BRANCHES: cf.cond_br
// LOOP: scf.for
func.func @count(%n: i32) {
  %c1 = arith.constant 1 : i32
  scf.for %i = %c1 to %n step %c1 : i32 {
  }
  return
}
