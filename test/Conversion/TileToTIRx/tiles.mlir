// Where the elements of a tile lie. One thread fills it, so each store shows a place.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!t = !tirx.tensor<4x8xf32, shared, strides = [11, 2], offset = 100>

// Strides: (1, 3) is at 100 + 11 + 6, and (2, 3) is 11 further.
// CHECK-LABEL: @strides
// CHECK:      tirx.store %arg1, %{{.*}}[%c117_i32]
// CHECK-NEXT: tirx.store %arg1, %{{.*}}[%c128_i32]
// CHECK-NEXT: tirx.return
tirx.func private @strides(%t: !t, %x: f32) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %r = tirx.region %t[%c1 for %c2, %c3 for %c1] : !t
  tirx_tile.fill thread %r, %x : !tirx.region<!t>, f32
  tirx.return
}

// -----

!t = !tirx.tensor<16xf32, shared, layout = <(4, 4) : (100, 3), offset (1)>>

// Elements 7 and 8 lie in two runs of a layout, at 100 + 9 + 1 and 200 + 1.
// CHECK-LABEL: @runs
// CHECK:      tirx.store %arg1, %{{.*}}[%c110_i32]
// CHECK-NEXT: tirx.store %arg1, %{{.*}}[%c201_i32]
tirx.func private @runs(%t: !t, %x: f32) {
  %c2 = arith.constant 2 : i32
  %c7 = arith.constant 7 : i32
  %r = tirx.region %t[%c7 for %c2] : !t
  tirx_tile.fill thread %r, %x : !tirx.region<!t>, f32
  tirx.return
}

// -----

!t = !tirx.tensor<8x32xf32, shared, offset = 1000, layout = <(8, 32) : (32, 1), swizzle(2, 3, 3)>>

// The swizzle takes (5, 9) from 169 to 189, and the tensor's offset comes after it.
// CHECK-LABEL: @swizzle
// CHECK: tirx.store %arg1, %{{.*}}[%c1189_i32]
tirx.func private @swizzle(%t: !t, %x: f32) {
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c9 = arith.constant 9 : i32
  %r = tirx.region %t[%c5 for %c1, %c9 for %c1] : !t
  tirx_tile.fill thread %r, %x : !tirx.region<!t>, f32
  tirx.return
}

// -----

!t = !tirx.tensor<2x3xf32, local, layout = <(3, 2) : (1, 10)>>

// A whole tile may have a layout whose runs cross its rows.
// CHECK-LABEL: @across_rows
// CHECK:      tirx.store %arg1, %{{.*}}[%c2_i32]
// CHECK-NEXT: tirx.store %arg1, %{{.*}}[%c10_i32]
tirx.func private @across_rows(%t: !t, %x: f32) {
  tirx_tile.fill thread %t, %x : !t, f32
  tirx.return
}

// -----

!open = !tirx.tensor<?x?xf32>
!tall = !tirx.tensor<?x2xf32, layout = <(8, 2) : (6, 3)>>

// The length of a row comes from the caller, and the offset needs 64 bits.
// CHECK-LABEL: @symbolic_size
// CHECK: %[[N:.*]] = tirx.symbol %arg0{{.*}}1
// CHECK: %[[ROW:.*]] = arith.extsi %arg2 : i32 to i64
// CHECK: %[[PLACE:.*]] = arith.muli %[[ROW]], %[[N]] overflow<nsw> : i64
// CHECK: tirx.store %arg1, %{{.*}}[%[[PLACE]] : i64]
tirx.func private @symbolic_size(%t: !open, %x: f32, %i: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = tirx.region %t[%i for %c1, %c0 for %c1] : !open
  tirx_tile.fill thread %r, %x : !tirx.region<!open>, f32
  tirx.return
}

// The number of rows has no say: (20, 1) is at 6 * 20 + 3.
// CHECK-LABEL: @symbolic_rows
// CHECK: tirx.store %arg1, %{{.*}}[%c123_i
tirx.func private @symbolic_rows(%t: !tall, %x: f32) {
  %c1 = arith.constant 1 : i32
  %c20 = arith.constant 20 : i32
  %r = tirx.region %t[%c20 for %c1, %c1 for %c1] : !tall
  tirx_tile.fill thread %r, %x : !tirx.region<!tall>, f32
  tirx.return
}

// -----

!pool = !tirx.tensor<?xf32, shared.dyn>
!view = !tirx.tensor<2xf32, shared.dyn, layout = <(2) : (?), offset (?)>>

// Symbols come from the op that binds the tensor: a size, and a stride of 7 from 3.
// CHECK-LABEL: @bound_symbols
// CHECK:      tirx.store {{.*}} : !tirx.ptr<vector<2xf32>, shared.dyn>
// CHECK:      tirx.store %arg0, %{{.*}}[%c3_i32]
// CHECK-NEXT: tirx.store %arg0, %{{.*}}[%c10_i32]
tirx.func @bound_symbols(%x: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %c2 = arith.constant 2 : i32
    %c3 = arith.constant 3 : i32
    %c7 = arith.constant 7 : i32
    %pool = tirx.alloc_tensor symbols [%c2] : !pool
    tirx_tile.fill thread %pool, %x : !pool, f32
    %data = tirx.data %pool : !pool
    %view = tirx.decl_tensor %data symbols [%c7, %c3] : !tirx.ptr<f32, shared.dyn> -> !view
    tirx_tile.fill thread %view, %x : !view, f32
  }
  tirx.return
}

// -----

!t = !tirx.tensor<16xf32, layout = <(4, 4) : (8, 1)>>
!across = !tirx.tensor<2x3xf32, layout = <(3, 2) : (1, 3)>>
!huge = !tirx.tensor<4096x4097xf32>
tirx.func private @refused_regions(%t: !t, %across: !across, %huge: !huge, %box: !tirx.region<!t>,
                                   %x: f32, %i: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a region must come straight from a 'tirx.region'}}
  tirx_tile.fill thread %box, %x via "smem" : !tirx.region<!t>, f32
  %unknown = tirx.region %across[%c0 for %c2, %c0 for %i] : !across
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the extent of dimension 1 of a tile is not constant}}
  tirx_tile.fill thread %unknown, %x via "smem" : !tirx.region<!across>, f32
  %empty = tirx.region %t[%c0 for %c0] : !t
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a tile must have from 1 to 16777216 elements}}
  tirx_tile.fill thread %empty, %x via "smem" : !tirx.region<!t>, f32
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a tile must have from 1 to 16777216 elements}}
  tirx_tile.fill thread %huge, %x via "smem" : !huge, f32
  %part = tirx.region %across[%c0 for %c1, %c0 for %c2] : !across
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a layout does not line up with its tensor's shape}}
  tirx_tile.fill thread %part, %x via "smem" : !tirx.region<!across>, f32
  %anywhere = tirx.region %t[%i for %c2] : !t
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{dimension 0 of a region may cut across the runs of its layout}}
  tirx_tile.fill thread %anywhere, %x via "smem" : !tirx.region<!t>, f32
  tirx.return
}

// -----

!flat = !tirx.tensor<4x4xf32, layout = <(16) : (?)>>
!other = !tirx.tensor<4x4xf32, layout = <(2, 8) : (?, 1)>>
!ctas = !tirx.tensor<2x4xf32, shared, layout = <(2, 4) : (1@cbx, 1)>>
!spread = !tirx.tensor<32xf32, shared, layout = <(32) : (1@laneid)>>
!lanes = !tirx.tensor<32xf32, shared, layout = <(32) : (1@TLane)>>
!many = !tirx.tensor<4097xf32, local>
tirx.func private @refused_layouts(%flat: !flat, %other: !other, %ctas: !ctas, %spread: !spread,
                                   %lanes: !lanes, %many: !many, %x: f32) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a symbolic layout must have one iter for each dimension, and no replica}}
  tirx_tile.fill warp %flat, %x via "smem" : !flat, f32
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a symbolic layout does not have its tensor's sizes}}
  tirx_tile.fill warp %other, %x via "smem" : !other, f32
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a layout has an axis across CTAs}}
  tirx_tile.fill warp %ctas, %x via "smem" : !ctas, f32
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{only a 'local' tensor can be spread over threads}}
  tirx_tile.fill warp %spread, %x via "smem" : !spread, f32
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{only tensor memory has lanes}}
  tirx_tile.fill warp %lanes, %x via "smem" : !lanes, f32
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a thread holds more than 4096 elements of a tile}}
  tirx_tile.fill warp %many, %x via "reg" : !many, f32
  tirx.return
}

// -----

!four = !tirx.tensor<4x8xf32, tmem>
!row = !tirx.tensor<1x8xf32, shared>

// A gather lets sizes differ, which no other variant expects.
tirx.func private @refused_sizes(%to: !four, %from: !row, %i: i32) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{one tile has 32 elements, and another 8}}
  tirx_tile.copy_async thread %to, %from via "smem->tmem" with (gather4 = %i : i32) : !four, !row
  tirx.return
}
