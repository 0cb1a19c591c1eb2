// The variant smem: vectors of shared or global memory, dealt out to the threads.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!s = !tirx.tensor<128xf16, shared>
!g = !tirx.tensor<128xf32>

// The wider type sets the vector: four elements at 4 * lane, and then a barrier.
// CHECK-LABEL: @cast
// CHECK:         %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:         %[[PLACE:.*]] = arith.muli %[[LANE]], %c4_i32
// CHECK:         tirx.address_of %{{.*}}[%[[PLACE]]] : !tirx.ptr<f32>
// CHECK:         tirx.load {{.*}} {alignment = 16 : i64} : !tirx.ptr<vector<4xf32>>
// CHECK-COUNT-2: arith.truncf %{{.*}} : vector<2xf32> to vector<2xf16>
// CHECK:         tirx.address_of %{{.*}}[%[[PLACE]]] : !tirx.ptr<f16, shared>
// CHECK:         tirx.store {{.*}} {alignment = 8 : i64} : !tirx.ptr<vector<4xf16>, shared>
// CHECK-NEXT:    tirx.sync warp
tirx.func private @cast(%s: !s, %a: !g) {
  tirx_tile.cast warp %s, %a : !s, !g
  tirx.return
}

// -----

!tile = !tirx.tensor<32x2xf32, shared>
!column = !tirx.tensor<32x1xf32, shared>

// One element of the column serves both of a row. Before sm_100 there are no pairs.
// CHECK-LABEL: @broadcast
// CHECK: %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK: %[[ROW:.*]] = tirx.load {{.*}} : !tirx.ptr<vector<2xf32>, shared>
// CHECK: %[[X:.*]] = vector.extract %[[ROW]][0]
// CHECK: %[[Y:.*]] = vector.extract %[[ROW]][1]
// CHECK: %[[SCALE:.*]] = tirx.load %{{.*}}[%[[LANE]]] : !tirx.ptr<f32, shared>
// CHECK: %[[LEFT:.*]] = arith.mulf %[[X]], %[[SCALE]] : f32
// CHECK: %[[RIGHT:.*]] = arith.mulf %[[Y]], %[[SCALE]] : f32
// CHECK: %[[BOTH:.*]] = vector.from_elements %[[LEFT]], %[[RIGHT]]
// CHECK: tirx.store %[[BOTH]],
tirx.func private @broadcast(%t: !tile, %column: !column) {
  tirx_tile.mul warp %t, %t, %column : !tile, !tile, !column
  tirx.return
}

// -----

!tile = !tirx.tensor<2x2xf32, shared, layout = <(2, 2) : (1, 2)>>

// Memory has (0, 0), (1, 0), (0, 1), (1, 1), of which only the second is below the diagonal.
// CHECK-LABEL: @select
// CHECK:     %[[ALL:.*]] = vector.from_elements %arg2, %arg1, %arg2, %arg2
// CHECK:     tirx.store %[[ALL]],
// CHECK-NOT: tirx.sync
tirx.func private @select(%t: !tile, %x: f32, %y: f32) {
  tirx_tile.select thread %t, %x, %y : !tile, f32, f32 {
  ^bb0(%row: i32, %column: i32):
    %below = arith.cmpi sgt, %row, %column : i32
    tirx_tile.yield %below
  }
  tirx.return
}

// -----

!tile = !tirx.tensor<2x2xf32, shared>

// In rows, that is the third element of one vector.
// CHECK-LABEL: @select_in_a_vector
// CHECK: %[[ALL:.*]] = vector.from_elements %arg2, %arg2, %arg1, %arg2
// CHECK: tirx.store %[[ALL]],
tirx.func private @select_in_a_vector(%t: !tile, %x: f32, %y: f32) {
  tirx_tile.select thread %t, %x, %y : !tile, f32, f32 {
  ^bb0(%row: i32, %column: i32):
    %below = arith.cmpi sgt, %row, %column : i32
    tirx_tile.yield %below
  }
  tirx.return
}

// -----

!s = !tirx.tensor<32xf32, shared>
!r = !tirx.tensor<32xf32, local>
!gaps = !tirx.tensor<32xi4, shared, strides = [2]>
tirx.func private @refused(%s: !s, %r: !r, %gaps: !gaps, %x: f32) {
  // Neither variant mixes registers with memory.
  // expected-error @+3 {{no variant can lower 'tirx_tile.exp' for sm_90}}
  // expected-note @+2 {{'reg' declined: not all tiles are 'local'}}
  // expected-note @+1 {{'smem' declined: not all tiles are in shared or global memory}}
  tirx_tile.exp warp %s, %r : !s, !r
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'smem' declined: the number of threads in a CTA is not constant}}
  tirx_tile.fill cta %s, %x via "smem" : !s, f32
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'smem' declined: no 8 bits are adjacent and aligned on both sides}}
  tirx_tile.fill warp %gaps, %x via "smem" : !gaps, f32
  tirx.return
}
