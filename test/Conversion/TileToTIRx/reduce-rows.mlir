// The variants packed_add_sum and 3input_maxmin, for one thread's row of f32.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!one = !tirx.tensor<1xf32, local>
!row = !tirx.tensor<17xf32, local>

// Elements 8 to 15 join 0 to 7 in pairs, the odd one joins alone, and three more
// instructions leave one pair.
// CHECK-LABEL: @pairs
// CHECK:         %[[X0:.*]] = tirx.load %[[ROW:.*]][%c0_i32]
// CHECK:         %[[X1:.*]] = tirx.load %[[ROW]][%c1_i32]
// CHECK:         %[[X8:.*]] = tirx.load %[[ROW]][%c8_i32]
// CHECK:         %[[X9:.*]] = tirx.load %[[ROW]][%c9_i32]
// CHECK:         %[[X16:.*]] = tirx.load %[[ROW]][%c16_i32]
// CHECK:         %[[OLD:.*]] = tirx.load %[[TO:.*]][%c0_i32]
// CHECK:         %[[FIRST:.*]] = arith.addf %[[X0]], %[[OLD]]
// CHECK:         vector.from_elements %[[FIRST]], %[[X1]]
// CHECK:         vector.from_elements %[[X8]], %[[X9]]
// CHECK-COUNT-4: tirx_ptx.add rn.f32x2(
// CHECK:         arith.addf %{{.*}}, %[[X16]]
// CHECK-COUNT-3: tirx_ptx.add rn.f32x2(
// CHECK-NOT:     tirx_ptx.add
// CHECK:         %[[LOW:.*]] = vector.extract %[[LAST:.*]][0]
// CHECK-NEXT:    %[[HIGH:.*]] = vector.extract %[[LAST]][1]
// CHECK-NEXT:    %[[SUM:.*]] = arith.addf %[[LOW]], %[[HIGH]]
// CHECK-NEXT:    tirx.store %[[SUM]], %[[TO]][%c0_i32]
tirx.func private @pairs(%r: !one, %t: !row) {
  tirx_tile.sum thread %r, %t {accumulate} : !one, !row
  tirx.return
}

// -----

!one = !tirx.tensor<1xf32, local>
!row = !tirx.tensor<8xf32, local>

// Of eight, each result joins the queue, and two are left for the last.
// CHECK-LABEL: @threes
// CHECK:      %[[X0:.*]] = tirx.load
// CHECK-NEXT: %[[X1:.*]] = tirx.load
// CHECK-NEXT: %[[X2:.*]] = tirx.load
// CHECK-NEXT: %[[X3:.*]] = tirx.load
// CHECK-NEXT: %[[X4:.*]] = tirx.load
// CHECK-NEXT: %[[X5:.*]] = tirx.load
// CHECK-NEXT: %[[X6:.*]] = tirx.load
// CHECK-NEXT: %[[X7:.*]] = tirx.load
// CHECK-NEXT: %[[A:.*]] = tirx_ptx.max f32(%[[X0]], %[[X1]], %[[X2]])
// CHECK-NEXT: %[[B:.*]] = tirx_ptx.max f32(%[[X3]], %[[X4]], %[[X5]])
// CHECK-NEXT: %[[C:.*]] = tirx_ptx.max f32(%[[X6]], %[[X7]], %[[A]])
// CHECK-NEXT: %[[D:.*]] = tirx_ptx.max f32(%[[B]], %[[C]])
// CHECK:      tirx.store %[[D]],
tirx.func private @threes(%r: !one, %t: !row) {
  tirx_tile.max thread %r, %t : !one, !row
  tirx.return
}

// What the destination holds is a ninth.
// CHECK-LABEL: @nine
// CHECK:      %[[TO:.*]] = tirx.data %arg0
// CHECK-NEXT: %[[OLD:.*]] = tirx.load %[[TO]]
// CHECK-NEXT: %[[A:.*]] = tirx_ptx.min f32(
// CHECK-NEXT: %[[B:.*]] = tirx_ptx.min f32(
// CHECK-NEXT: %[[C:.*]] = tirx_ptx.min f32(%{{.*}}, %{{.*}}, %[[OLD]])
// CHECK-NEXT: %[[D:.*]] = tirx_ptx.min f32(%[[A]], %[[B]], %[[C]])
// CHECK-NEXT: tirx.store %[[D]], %[[TO]]
tirx.func private @nine(%r: !one, %t: !row) {
  tirx_tile.min thread %r, %t {accumulate} : !one, !row
  tirx.return
}

// -----

!one = !tirx.tensor<1xf32, local>
!two = !tirx.tensor<2xf32, local>
!row = !tirx.tensor<8xf32, local>
!short = !tirx.tensor<7xf32, local>
!rows = !tirx.tensor<2x8xf32, local>
!lanes = !tirx.tensor<8xf32, local, layout = <(8) : (1@laneid)>>
!s = !tirx.tensor<8xf32, shared>
!int = !tirx.tensor<1xi32, local>
!ints = !tirx.tensor<8xi32, local>
tirx.func private @refused(%one: !one, %two: !two, %row: !row, %short: !short, %rows: !rows,
                           %lanes: !lanes, %s: !s, %int: !int, %ints: !ints) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'packed_add_sum' declined: it reduces only eight or more f32 of one thread to one}}
  tirx_tile.sum thread %one, %short via "packed_add_sum" : !one, !short
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it reduces only eight or more f32 of one thread to one}}
  tirx_tile.sum thread %two, %rows via "packed_add_sum" : !two, !rows
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it reduces only eight or more f32 of one thread to one}}
  tirx_tile.sum thread %int, %ints via "packed_add_sum" : !int, !ints
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'3input_maxmin' declined: it reduces only eight or more f32 of one thread to one}}
  tirx_tile.max warp %one, %row via "3input_maxmin" : !one, !row
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it reduces only eight or more f32 of one thread to one}}
  tirx_tile.min thread %one, %lanes via "3input_maxmin" : !one, !lanes
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it reduces only eight or more f32 of one thread to one}}
  tirx_tile.min thread %one, %s via "3input_maxmin" : !one, !s
  tirx.return
}
