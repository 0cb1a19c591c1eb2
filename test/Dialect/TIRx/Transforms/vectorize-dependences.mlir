// RUN: tirx-opt %s --tirx-vectorize | FileCheck %s

!row = !tirx.tensor<64xi32>

// Calls with effects stay in the order of the trips.
// CHECK-LABEL: @effects
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @effects(%a: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    tirx.store %i, %a[%i] : !row
    tirx.call extern "log"() : () -> ()
  } {tirx.vectorize}
  tirx.return
}

// So do volatile accesses.
// CHECK-LABEL: @volatile
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @volatile(%a: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    tirx.store volatile %i, %a[%i] : !row
  } {tirx.vectorize}
  tirx.return
}

// `cuda.ldg` reads only what the kernel never writes.
// CHECK-LABEL: @read_only
// CHECK-NOT: scf.for
// CHECK: tirx.store {{.*}}, vector<2xi32>
tirx.func @read_only(%a: !row, %p: !tirx.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %x = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr<i32>) -> i32
    tirx.store %x, %a[%i] : !row
  } {tirx.vectorize}
  tirx.return
}

// A subscript that is written out twice is one subscript.
// CHECK-LABEL: @same_expression
// CHECK-NOT: scf.for
// CHECK: tirx.store {{.*}}, vector<2xi32>
tirx.func @same_expression(%a: !row, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %sum = arith.addi %n, %n : i32
    %base = arith.muli %sum, %n : i32
    %from = arith.addi %base, %i : i32
    %x = tirx.load %a[%from] : !row
    %same = arith.addi %n, %n : i32
    %again = arith.muli %same, %n : i32
    %to = arith.addi %i, %again : i32
    tirx.store %x, %a[%to] : !row
  } {tirx.vectorize}
  tirx.return
}

// Subscripts an unknown distance apart may meet.
// CHECK-LABEL: @unknown_distance
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @unknown_distance(%a: !row, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %from = arith.subi %i, %n : i32
    %x = tirx.load %a[%from] : !row
    tirx.store %x, %a[%i] : !row
  } {tirx.vectorize}
  tirx.return
}

// Even and odd elements never do.
// CHECK-LABEL: @interleaved
// CHECK-NOT: scf.for
// CHECK-COUNT-2: tirx.load
// CHECK-COUNT-2: tirx.store
tirx.func @interleaved(%a: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %even = arith.muli %i, %c2 : i32
    %odd = arith.addi %even, %c1 : i32
    %wide = arith.extsi %odd : i32 to i64
    %x = tirx.load %a[%even] : !row
    tirx.store %x, %a[%wide : i64] : !row
  } {tirx.vectorize}
  tirx.return
}

// Subscripts that are loaded may repeat, as in a histogram.
// CHECK-LABEL: @loaded_subscript
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @loaded_subscript(%a: !row, %bins: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %bin = tirx.load %bins[%i] : !row
    %old = tirx.load %a[%bin] : !row
    %new = arith.addi %old, %c1 : i32
    tirx.store %new, %a[%bin] : !row
  } {tirx.vectorize}
  tirx.return
}

// With a stride of zero, all subscripts are one element.
// CHECK-LABEL: @zero_stride
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @zero_stride(%a: !tirx.tensor<2xi32, layout = <(2) : (0)>>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %old = tirx.load %a[%i] : !tirx.tensor<2xi32, layout = <(2) : (0)>>
    %new = arith.addi %old, %c1 : i32
    tirx.store %new, %a[%i] : !tirx.tensor<2xi32, layout = <(2) : (0)>>
  } {tirx.vectorize}
  tirx.return
}

// A view may overlap the tensor whose data it has.
// CHECK-LABEL: @view
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @view(%a: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %data = tirx.data %a : !row
  %next = tirx.decl_tensor %data : !tirx.ptr<i32> -> !tirx.tensor<8xi32, offset = 1>
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %x = tirx.load %a[%i] : !row
    tirx.store %x, %next[%i] : !tirx.tensor<8xi32, offset = 1>
  } {tirx.vectorize}
  tirx.return
}

// A pointer made from an integer may point into any parameter.
// CHECK-LABEL: @unknown_pointer
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @unknown_pointer(%a: !row, %address: i64) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %p = tirx.reinterpret %address : i64 to !tirx.ptr<i32>
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %x = tirx.load %a[%i] : !row
    tirx.store %x, %p[%i] : !tirx.ptr<i32>
  } {tirx.vectorize}
  tirx.return
}

// It cannot point into a tensor whose address is never taken.
// CHECK-LABEL: @out_of_reach
// CHECK-NOT: scf.for
// CHECK: tirx.store {{.*}}, vector<2xi32>
tirx.func @out_of_reach(%address: i64) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %p = tirx.reinterpret %address : i64 to !tirx.ptr<i32>
  %t = tirx.alloc_tensor : !tirx.tensor<2xi32, local>
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %x = tirx.load %p[%i] : !tirx.ptr<i32>
    tirx.store %x, %t[%i] : !tirx.tensor<2xi32, local>
  } {tirx.vectorize}
  tirx.return
}

// A trip may be the last.
// CHECK-LABEL: @early_exit
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @early_exit(%a: !row, %stop: i1) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  tirx.block %break {
    scf.for %i = %c0 to %c2 step %c1 : i32 {
      tirx.store %i, %a[%i] : !row
      scf.if %stop {
        tirx.leave %break
      }
    } {tirx.vectorize}
  }
  tirx.return
}
