// RUN: tirx-opt %s --tirx-vectorize --tirx-simplify | FileCheck %s

!matrix = !tirx.tensor<8x8xf32>

// CHECK-LABEL: @row
// CHECK: %[[X:.*]] = tirx.load %arg0[%arg1, %c0_i32] : {{.*}}, vector<4xf32>
// CHECK: %[[Y:.*]] = arith.mulf %[[X]], %{{.*}} : vector<4xf32>
// CHECK: tirx.store %[[Y]], %arg0[%arg1, %c0_i32]
tirx.func @row(%a: !matrix, %row: i32, %scale: f32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %i = %c0 to %c4 step %c1 : i32 {
    %x = tirx.load %a[%row, %i] : !matrix
    %y = arith.mulf %x, %scale : f32
    tirx.store %y, %a[%row, %i] : !matrix
  } {tirx.vectorize}
  tirx.return
}

// CHECK-LABEL: @column
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.constant
// CHECK-NEXT: tirx.store %arg2, %arg0[%c0_i32, %arg1]
// CHECK-NEXT: tirx.store %arg2, %arg0[%c1_i32, %arg1]
tirx.func @column(%a: !matrix, %column: i32, %x: f32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    tirx.store %x, %a[%i, %column] : !matrix
  } {tirx.vectorize}
  tirx.return
}

// CHECK-LABEL: @sum_stays_a_loop
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @sum_stays_a_loop(%a: !matrix, %sum: !tirx.tensor<f32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %i = %c0 to %c4 step %c1 : i32 {
    %x = tirx.load %a[%c0, %i] : !matrix
    %old = tirx.load %sum[] : !tirx.tensor<f32>
    %new = arith.addf %old, %x : f32
    tirx.store %new, %sum[] : !tirx.tensor<f32>
  } {tirx.vectorize}
  tirx.return
}

// CHECK-LABEL: @each_reads_the_one_before
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @each_reads_the_one_before(%a: !matrix, %row: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %i = %c0 to %c4 step %c1 : i32 {
    %next = arith.addi %i, %c1 : i32
    %x = tirx.load %a[%row, %i] : !matrix
    tirx.store %x, %a[%row, %next] : !matrix
  } {tirx.vectorize}
  tirx.return
}

// CHECK-LABEL: @far_enough_apart
// CHECK-NOT: scf.for
// CHECK: tirx.store {{.*}} vector<4xf32>
tirx.func @far_enough_apart(%a: !matrix, %row: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %i = %c0 to %c4 step %c1 : i32 {
    %later = arith.addi %i, %c4 : i32
    %x = tirx.load %a[%row, %i] : !matrix
    tirx.store %x, %a[%row, %later] : !matrix
  } {tirx.vectorize}
  tirx.return
}
