// RUN: tirx-opt %s --tirx-vectorize | FileCheck %s

!row = !tirx.tensor<64xi32>

// The index itself is stored as a vector of its values.
// CHECK-LABEL: @index_as_a_value
// CHECK: %[[LANES:.*]] = arith.constant dense<[0, 1]> : vector<2xi32>
// CHECK-NEXT: tirx.store %[[LANES]], %arg0[%c0_i32]
tirx.func @index_as_a_value(%a: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    tirx.store %i, %a[%i] : !row
  } {tirx.vectorize}
  tirx.return
}

// A value that all trips share is loaded once, and broadcast.
// CHECK-LABEL: @shared_value
// CHECK: %[[X:.*]] = tirx.load %arg1[%c0_i32] : !tirx.tensor<64xi32>{{$}}
// CHECK-NEXT: %[[BOTH:.*]] = vector.broadcast %[[X]] : i32 to vector<2xi32>
// CHECK-NEXT: tirx.store %[[BOTH]], %arg0[%c0_i32]
tirx.func @shared_value(%a: !row, %b: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %x = tirx.load %b[%c0] : !row
    tirx.store %x, %a[%i] : !row
  } {tirx.vectorize}
  tirx.return
}

// Steps are followed through arithmetic: 3i - 2i moves by one.
// CHECK-LABEL: @strides_cancel
// CHECK: tirx.load {{.*}}, vector<2xi32>
tirx.func @strides_cancel(%a: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %thrice = arith.muli %i, %c3 : i32
    %twice = arith.muli %c2, %i : i32
    %at = arith.subi %thrice, %twice : i32
    %x = tirx.load %a[%at] : !row
  } {tirx.vectorize}
  tirx.return
}

// Every other element is loaded alone.
// CHECK-LABEL: @gather
// CHECK: %[[X:.*]] = tirx.load %arg1[%c0_i32]
// CHECK: %[[Y:.*]] = tirx.load %arg1[%c2_i32{{.*}}]
// CHECK: tirx.store %[[X]]
// CHECK: tirx.store %[[Y]]
tirx.func @gather(%a: !row, %b: !row) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  scf.for %i = %c0 to %c4 step %c2 : i32 {
    %x = tirx.load %b[%i] : !row
    %at = arith.divui %i, %c2 : i32
    tirx.store %x, %a[%at] : !row
  } {tirx.vectorize}
  tirx.return
}

// An op without a vector form is repeated on each lane.
// CHECK-LABEL: @call
// CHECK: %[[X:.*]] = tirx.load {{.*}}, vector<2xi32>
// CHECK-NEXT: %[[X0:.*]] = vector.extract %[[X]][0]
// CHECK-NEXT: %[[Y0:.*]] = tirx.call extern pure "f"(%[[X0]])
// CHECK-NEXT: %[[X1:.*]] = vector.extract %[[X]][1]
// CHECK-NEXT: %[[Y1:.*]] = tirx.call extern pure "f"(%[[X1]])
// CHECK-NEXT: %[[Y:.*]] = vector.from_elements %[[Y0]], %[[Y1]]
// CHECK-NEXT: tirx.store %[[Y]]
tirx.func @call(%a: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %x = tirx.load %a[%i] : !row
    %y = tirx.call extern pure "f"(%x) : (i32) -> i32
    tirx.store %y, %a[%i] : !row
  } {tirx.vectorize}
  tirx.return
}

// A widened sum is consecutive only if it cannot have wrapped.
// CHECK-LABEL: @widened
// CHECK: tirx.load %arg0{{.*}}, vector<2xi32>
// CHECK-COUNT-2: tirx.load %arg1{{.*}} : !tirx.tensor<64xi32>{{$}}
tirx.func @widened(%a: !row, %b: !row, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %exact = arith.addi %i, %n overflow<nsw> : i32
    %wide = arith.extsi %exact : i32 to i64
    %x = tirx.load %a[%wide : i64] : !row
    %wrapped = arith.addi %i, %n : i32
    %unsure = arith.extsi %wrapped : i32 to i64
    %y = tirx.load %b[%unsure : i64] : !row
  } {tirx.vectorize}
  tirx.return
}

// A branch or loop that all lanes take alike stays one op around the vectors.
// CHECK-LABEL: @uniform_control_flow
// CHECK: scf.if %arg1
// CHECK-NEXT: scf.for %[[ROW:[a-z0-9]+]] = %c0_i32 to %arg2
// CHECK-NEXT: tirx.load %arg0[%[[ROW]], %c0_i32] {{.*}}, vector<2xi32>
// CHECK-NOT: scf.if
// CHECK: tirx.return
tirx.func @uniform_control_flow(%a: !tirx.tensor<?x2xi32>, %c: i1, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    scf.if %c {
      scf.for %row = %c0 to %n step %c1 : i32 {
        %x = tirx.load %a[%row, %i] : !tirx.tensor<?x2xi32>
      }
    }
  } {tirx.vectorize}
  tirx.return
}

// One that they do not is repeated.
// CHECK-LABEL: @divergent_branch
// CHECK-NOT: scf.for
// CHECK: scf.if
// CHECK-NEXT: tirx.store %arg1, %arg0[%c0_i32]
// CHECK: scf.if
// CHECK-NEXT: tirx.store %arg1, %arg0[%c1_i32{{.*}}]
tirx.func @divergent_branch(%a: !row, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %inside = arith.cmpi slt, %i, %n : i32
    scf.if %inside {
      tirx.store %n, %a[%i] : !row
    }
  } {tirx.vectorize}
  tirx.return
}

// Each lane gets its own copy of what the loop allocates.
// CHECK-LABEL: @temporary
// CHECK-NOT: scf.for
// CHECK: %[[T0:.*]] = tirx.alloc_tensor
// CHECK-NEXT: %[[T1:.*]] = tirx.alloc_tensor
// CHECK: tirx.store %c0_i32, %[[T0]][]
// CHECK: tirx.store %c1_i32{{.*}}, %[[T1]][]
// CHECK: tirx.store {{.*}}, vector<2xi32>
tirx.func @temporary(%a: !row) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    %t = tirx.alloc_tensor : !tirx.tensor<i32, local>
    tirx.store %i, %t[] : !tirx.tensor<i32, local>
    %x = tirx.load %t[] : !tirx.tensor<i32, local>
    tirx.store %x, %a[%i] : !row
  } {tirx.vectorize}
  tirx.return
}

// A loop of more than 256 trips only loses its mark.
// CHECK-LABEL: @too_long
// CHECK: scf.for
// CHECK-NOT: vector
// CHECK: tirx.return
tirx.func @too_long(%a: !tirx.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c257 = arith.constant 257 : i32
  scf.for %i = %c0 to %c257 step %c1 : i32 {
    tirx.store %i, %a[%i] : !tirx.ptr<i32>
  } {tirx.vectorize}
  tirx.return
}
