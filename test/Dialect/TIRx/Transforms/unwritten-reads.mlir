// RUN: tirx-opt %s --tirx-apply-layouts --convert-tirx-to-cf --tirx-promote-registers --verify-diagnostics

!cell = !tirx.tensor<i32, local>

tirx.func @written_on_one_side(%out: !tirx.ptr<i32>, %n: i32, %c: i1) {
  %v = tirx.alloc_tensor : !cell loc("v")
  scf.if %c {
    tirx.store %n, %v[] : !cell
  }
  // expected-warning @below {{'v' may be read before it is written}}
  %x = tirx.load %v[] : !cell
  tirx.store %x, %out[%n] : !tirx.ptr<i32>
  tirx.return
}

tirx.func @sum_that_is_never_zeroed(%out: !tirx.ptr<i32>, %n: i32) {
  %sum = tirx.alloc_tensor : !cell
  scf.for %i = %n to %n step %n : i32 {
    // expected-warning @below {{a local tensor may be read before it is written}}
    %old = tirx.load %sum[] : !cell
    %new = arith.addi %old, %i : i32
    tirx.store %new, %sum[] : !cell
  }
  %x = tirx.load %sum[] : !cell
  tirx.store %x, %out[%n] : !tirx.ptr<i32>
  tirx.return
}

tirx.func @read_under_a_condition(%out: !tirx.ptr<i32>, %n: i32, %c: i1) {
  %v = tirx.alloc_tensor : !cell
  scf.if %c {
    tirx.store %n, %v[] : !cell
  }
  scf.if %c {
    %x = tirx.load %v[] : !cell
    tirx.store %x, %out[%n] : !tirx.ptr<i32>
  }
  tirx.return
}

tirx.func @written_in_a_loop(%out: !tirx.ptr<i32>, %n: i32) {
  %v = tirx.alloc_tensor : !cell
  scf.for %i = %n to %n step %n : i32 {
    tirx.store %i, %v[] : !cell
  }
  %x = tirx.load %v[] : !cell
  tirx.store %x, %out[%n] : !tirx.ptr<i32>
  tirx.return
}

tirx.func @masked(%out: !tirx.ptr<i32>, %n: i32, %c: i1) {
  %v = tirx.alloc_tensor : !cell
  scf.if %c {
    tirx.store %n, %v[] : !cell
  }
  %x = tirx.load %v[] : !cell
  %y = arith.select %c, %x, %n : i32
  tirx.store %y, %out[%n] : !tirx.ptr<i32>
  tirx.return
}
