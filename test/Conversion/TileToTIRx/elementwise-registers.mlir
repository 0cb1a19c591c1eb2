// The variant reg: each thread works on its own registers.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!rows = !tirx.tensor<2x2xi32, local>
!columns = !tirx.tensor<2x2xi32, local, layout = <(2, 2) : (1, 2)>>

// A copy between layouts swaps the registers 1 and 2.
// CHECK-LABEL: @copy
// CHECK:      %[[FROM:.*]] = tirx.data %arg1
// CHECK:      tirx.load %[[FROM]][%c0_i32]
// CHECK:      tirx.store %{{.*}}, %[[TO:.*]][%c0_i32]
// CHECK-NEXT: %[[X:.*]] = tirx.load %[[FROM]][%c2_i32]
// CHECK-NEXT: tirx.store %[[X]], %[[TO]][%c1_i32]
// CHECK-NEXT: %[[Y:.*]] = tirx.load %[[FROM]][%c1_i32]
// CHECK-NEXT: tirx.store %[[Y]], %[[TO]][%c2_i32]
// CHECK-NEXT: %[[Z:.*]] = tirx.load %[[FROM]][%c3_i32]
// CHECK-NEXT: tirx.store %[[Z]], %[[TO]][%c3_i32]
// CHECK-NEXT: tirx.return
tirx.func private @copy(%to: !rows, %from: !columns) {
  tirx_tile.copy thread %to, %from : !rows, !columns
  tirx.return
}

// -----

!tile = !tirx.tensor<32x2xi32, local, layout = <(32, 2) : (1@laneid, 1)>>
!column = !tirx.tensor<32x1xi32, local, layout = <(32) : (1@laneid)>>
!row = !tirx.tensor<1x1x2xi32, local>

// Each lane has one element of the column, and all of the row. There is no barrier.
// CHECK-LABEL: @broadcast
// CHECK:      %[[COLUMN:.*]] = tirx.data %arg1
// CHECK:      tirx.load %[[COLUMN]][%c0_i32]
// CHECK:      tirx.load %[[ROW:.*]][%c0_i32]
// CHECK:      tirx.store %{{.*}}, %[[TO:.*]][%c0_i32]
// CHECK-NEXT: %[[X:.*]] = tirx.load %[[COLUMN]][%c0_i32]
// CHECK-NEXT: %[[Y:.*]] = tirx.load %[[ROW]][%c1_i32]
// CHECK-NEXT: %[[Z:.*]] = arith.subi %[[X]], %[[Y]]
// CHECK-NEXT: tirx.store %[[Z]], %[[TO]][%c1_i32]
// CHECK-NEXT: tirx.return
tirx.func private @broadcast(%t: !tile, %column: !column, %row: !row) {
  tirx_tile.sub warp %t, %column, %row : !tile, !column, !row
  tirx.return
}

// -----

!tile = !tirx.tensor<32x2xf32, local, layout = <(32, 2) : (1@laneid, 1)>>

// The condition sees the lane as the row, and the register as the column.
// CHECK-LABEL: @select
// CHECK: %[[ROW:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK: %[[FIRST:.*]] = arith.cmpi sgt, %[[ROW]], %c0_i32
// CHECK: %[[X:.*]] = arith.select %[[FIRST]], %arg1, %arg2
// CHECK: tirx.store %[[X]], %{{.*}}[%c0_i32]
// CHECK: %[[SECOND:.*]] = arith.cmpi sgt, %[[ROW]], %c1_i32
// CHECK: %[[Y:.*]] = arith.select %[[SECOND]], %arg1, %arg2
// CHECK: tirx.store %[[Y]], %{{.*}}[%c1_i32]
tirx.func private @select(%t: !tile, %x: f32, %y: f32) {
  tirx_tile.select warp %t, %x, %y : !tile, f32, f32 {
  ^bb0(%row: i32, %column: i32):
    %below = arith.cmpi sgt, %row, %column : i32
    tirx_tile.yield %below
  }
  tirx.return
}

// -----

!pair = !tirx.tensor<2xf32, local>
!halves = !tirx.tensor<2xbf16, local>
!three = !tirx.tensor<3xf32, local>
!apart = !tirx.tensor<2xf32, local, layout = <(2) : (2)>>

// From sm_100, adjacent f32 go in pairs, and a scalar is in both halves.
// CHECK-LABEL: @pairs
// CHECK: %[[BOTH:.*]] = vector.broadcast %arg2 : f32 to vector<2xf32>
// CHECK: arith.addf %{{.*}}, %[[BOTH]] : vector<2xf32>
// CHECK: tirx_ptx.fma rz.f32x2({{.*}}) : (i64, i64, i64) -> i64
// CHECK: arith.truncf %{{.*}} : vector<2xf32> to vector<2xbf16>
tirx.func private @pairs(%p: !pair, %h: !halves, %x: f32) {
  tirx_tile.add thread %p, %p, %x : !pair, !pair, f32
  tirx_tile.fma thread %p, %p, %p, %x with (rounding_mode = "rz") : !pair, !pair, !pair, f32
  tirx_tile.cast thread %h, %p : !halves, !pair
  tirx.return
}

// Not so an odd number, a source with gaps, or an op that has no such instruction.
// CHECK-LABEL: @no_pairs
// CHECK-COUNT-3: arith.addf {{.*}} : f32
// CHECK-COUNT-2: arith.mulf {{.*}} : f32
// CHECK-COUNT-2: arith.maxnumf {{.*}} : f32
tirx.func private @no_pairs(%t: !three, %p: !pair, %apart: !apart) {
  tirx_tile.add thread %t, %t, %t : !three, !three, !three
  tirx_tile.mul thread %p, %p, %apart : !pair, !pair, !apart
  tirx_tile.maximum thread %p, %p, %apart : !pair, !pair, !apart
  tirx.return
}

// -----

!own = !tirx.tensor<32x32xf32, local>
!rows = !tirx.tensor<32x32xf32, local, layout = <(32, 32) : (1@laneid, 1)>>
!columns = !tirx.tensor<32x32xf32, local, layout = <(32, 32) : (1, 1@laneid)>>
!swizzled = !tirx.tensor<32x32xf32, local, layout = <(1024) : (1), swizzle(2, 3, 3)>>
!s = !tirx.tensor<32x32xf32, shared>
tirx.func private @refused(%own: !own, %rows: !rows, %columns: !columns, %z: !swizzled, %s: !s) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{not all tiles are 'local', with no swizzle}}
  tirx_tile.exp warp %rows, %s via "reg" : !rows, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{not all tiles are 'local', with no swizzle}}
  tirx_tile.exp thread %own, %z via "reg" : !own, !swizzled
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{an element and its result are in different threads}}
  tirx_tile.copy warp %rows, %columns via "reg" : !rows, !columns
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{an element and its result are in different threads}}
  tirx_tile.exp warp %own, %rows via "reg" : !own, !rows
  tirx.return
}

// -----

!batch = !tirx.tensor<2x2x3xf32, local>
!tile = !tirx.tensor<2x3xf32, local>
!across = !tirx.tensor<2x3xf32, local, layout = <(3, 2) : (1, 3)>>
!turned = !tirx.tensor<2x3xf32, local, layout = <(2, 3) : (1, 2)>>
tirx.func private @refused_layouts(%batch: !batch, %t: !tile, %across: !across, %turned: !turned) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the layout of a source that is broadcast does not line up with its shape}}
  tirx_tile.exp thread %batch, %across via "reg" : !batch, !across
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the layouts cannot be cut to the same digits}}
  tirx_tile.add thread %t, %across, %turned via "reg" : !tile, !across, !turned
  tirx.return
}
