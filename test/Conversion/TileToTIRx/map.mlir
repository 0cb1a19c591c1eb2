// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse | FileCheck %s

!x = !tirx.tensor<2x2xf16, local>
!rows = !tirx.tensor<2x1xf32, local>
!y = !tirx.tensor<2x2xi32, local>

// The region is copied for each element, whose indices are constants here.
// CHECK-LABEL: @indices
// CHECK:       tirx.store %c0_i32,
// CHECK:       tirx.store %c-1_i32,
// CHECK:       tirx.store %c1_i32,
// CHECK:       tirx.store %c0_i32,
tirx.func private @indices(%y: !y) {
  tirx_tile.map thread %y : !y {
  ^bb0(%i: i32, %j: i32):
    %difference = arith.subi %i, %j : i32
    tirx_tile.yield %difference : i32
  }
  tirx.return
}

// Each source keeps its own type.
// CHECK-LABEL: @sources
// CHECK:       %[[X:.*]] = tirx.load {{.*}} !tirx.ptr<f16, local>
// CHECK:       %[[ROW:.*]] = tirx.load {{.*}} !tirx.ptr<f32, local>
// CHECK:       %[[WIDE:.*]] = arith.extf %[[X]]
// CHECK:       %[[SUM:.*]] = arith.addf %[[WIDE]], %[[ROW]]
// CHECK:       %[[WHOLE:.*]] = arith.fptosi %[[SUM]]
// CHECK:       tirx.store %[[WHOLE]]
tirx.func private @sources(%y: !y, %x: !x, %rows: !rows) {
  tirx_tile.map thread %y, %x, %rows : !y, !x, !rows {
  ^bb0(%element: f16, %row: f32, %i: i32, %j: i32):
    %wide = arith.extf %element : f16 to f32
    %sum = arith.addf %wide, %row : f32
    %whole = arith.fptosi %sum : f32 to i32
    tirx_tile.yield %whole : i32
  }
  tirx.return
}

// One instruction rounds two results, so the last conversion is done for a pair.
// CHECK-LABEL:   @rounded
// CHECK-COUNT-2: arith.truncf %{{.*}} : vector<2xf32> to vector<2xf16>
// CHECK-NOT:     arith.truncf
tirx.func private @rounded(%x: !x, %rows: !rows) {
  tirx_tile.map thread %x, %rows : !x, !rows {
  ^bb0(%row: f32, %i: i32, %j: i32):
    %half = arith.truncf %row : f32 to f16
    tirx_tile.yield %half : f16
  }
  tirx.return
}
