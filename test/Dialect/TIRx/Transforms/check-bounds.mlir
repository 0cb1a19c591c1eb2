// RUN: tirx-opt %s --tirx-check-bounds --cse | FileCheck %s

// CHECK-LABEL: @load
// CHECK-SAME: (%[[A:.*]]: !tirx.tensor<?x64xf32>, %[[I:.*]]: i64)
// CHECK-DAG: %[[ROWS:.*]] = tirx.symbol %[[A]][0]
// CHECK-DAG: %[[LAST:.*]] = arith.subi %[[ROWS]], %c1_i64
// CHECK-DAG: arith.cmpi sge, %[[I]], %c0_i64
// CHECK-DAG: arith.cmpi sle, %[[I]], %[[LAST]]
// A vector of four must start by element 60.
// CHECK-DAG: arith.cmpi sle, %[[I]], %c60_i64
// CHECK: tirx.assert %{{.*}}, "a subscript is outside `a`, whose shape is [?, 64]"
// CHECK-NEXT: tirx.load
tirx.func @load(%a: !tirx.tensor<?x64xf32> loc("a"), %i: i64) {
  %x = tirx.load %a[%i : i64, %i : i64] : !tirx.tensor<?x64xf32>, vector<4xf32>
  tirx.store %x, %a[%i : i64, %i : i64] : !tirx.tensor<?x64xf32>, vector<4xf32>
  tirx.return
}

// CHECK-LABEL: @addresses
// CHECK-NOT: tirx.assert
// CHECK: tirx.address_of %arg0
// CHECK-NOT: tirx.assert
// CHECK: tirx.store
// CHECK: tirx.assert %{{.*}}, "a subscript is outside its tensor, whose shape is [8]"
// CHECK-NEXT: tirx.address_of
tirx.func @addresses(%a: !tirx.tensor<8xi32>, %i: i32) {
  tirx.device_entry {
    %global = tirx.address_of %a[%i] : !tirx.tensor<8xi32>
    tirx.store %i, %global[%i] : !tirx.ptr<i32>
    %s = tirx.alloc_tensor : !tirx.tensor<8xi32, shared>
    %shared = tirx.address_of %s[%i] : !tirx.tensor<8xi32, shared>
    tirx.store %i, %shared[%i] : !tirx.ptr<i32, shared>
  }
  tirx.return
}
