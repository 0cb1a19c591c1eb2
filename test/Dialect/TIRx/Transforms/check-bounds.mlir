// RUN: tirx-opt %s --tirx-check-bounds | FileCheck %s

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

// A region is checked where it is used: rows 2 to 9 do not lie within 8.
// CHECK-LABEL: @region
// CHECK: tirx.region
// CHECK: tirx.assert %false{{.*}}, "a subscript is outside its tensor, whose shape is [8]"
// CHECK-NEXT: tirx_tile.copy thread
!from = !tirx.tensor<8xf32>
!to = !tirx.tensor<8xf32, shared>
tirx.func @region(%a: !from, %s: !to) {
  %c2 = arith.constant 2 : i32
  %c8 = arith.constant 8 : i32
  %r = tirx.region %a[%c2 for %c8] : !from
  tirx_tile.copy thread %s, %r : !to, !tirx.region<!from>
  tirx.return
}

// TMA clips what lies outside a global tensor, so only the shared side is checked.
// CHECK-LABEL: @clipped
// CHECK-NOT: tirx.assert
// CHECK: tirx.assert %{{.*}}, "a subscript is outside `s`
// CHECK-NEXT: tirx_tile.copy_async
tirx.func @clipped(%a: !from, %s: !to loc("s"), %i: i32) {
  %c4 = arith.constant 4 : i32
  %to = tirx.region %s[%i for %c4] : !to
  %from = tirx.region %a[%i for %c4] : !from
  tirx_tile.copy_async thread %to, %from : !tirx.region<!to>, !tirx.region<!from>
  tirx.return
}

// Nothing is asserted of a tensor without dimensions, or of a pool that the launch sizes.
// CHECK-LABEL: @no_bounds
// CHECK-NOT: tirx.assert
// CHECK: tirx.return
tirx.func @no_bounds(%cell: !tirx.tensor<i8>, %i: i32) {
  %pool = tirx.alloc_tensor : !tirx.tensor<0xi8, shared.dyn>
  %x = tirx.load %cell[] : !tirx.tensor<i8>
  tirx.store %x, %pool[%i] : !tirx.tensor<0xi8, shared.dyn>
  tirx.return
}

// A masked copy may hang over the edge of global memory.
// CHECK-LABEL: @masked
// CHECK-NOT: tirx.assert
// CHECK: tirx_tile.copy
// CHECK: tirx.assert
// CHECK: tirx_tile.copy
tirx.func private @masked(%a: !tirx.tensor<?xf32>, %held: !tirx.tensor<4xf32, local>, %i: i32) {
  %c4 = arith.constant 4 : i32
  %part = tirx.region %a[%i for %c4] : !tirx.tensor<?xf32>
  tirx_tile.copy thread %held, %part with (masked = 1)
      : !tirx.tensor<4xf32, local>, !tirx.region<!tirx.tensor<?xf32>>
  tirx_tile.copy thread %held, %part with (masked = 0)
      : !tirx.tensor<4xf32, local>, !tirx.region<!tirx.tensor<?xf32>>
  tirx.return
}
