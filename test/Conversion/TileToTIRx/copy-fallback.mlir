// The variant fallback: a scalar loop in one thread.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!g = !tirx.tensor<8x1x16xf32>
!s = !tirx.tensor<3x5xf32, shared>

// There is a loop for each extent but 1, and it may be unknown. Forcing it is no warning.
// CHECK-LABEL: @loops
// CHECK-NOT:  scf.if
// CHECK:      scf.for %[[I:.*]] = %c0_i32 to %c3_i32 step %c1_i32
// CHECK-NEXT:   scf.for %[[J:.*]] = %c0_i32 to %c5_i32 step %c1_i32
// CHECK-NEXT:     %[[ROW:.*]] = arith.addi %[[I]], %c2_i32
// CHECK-NEXT:     %[[COLUMN:.*]] = arith.addi %arg2, %[[J]]
// CHECK-NEXT:     %[[X:.*]] = tirx.load %arg1[%[[ROW]], %c0_i32, %[[COLUMN]]]
// CHECK-NEXT:     tirx.store %[[X]], %arg0[%[[I]], %[[J]]]
tirx.func private @loops(%s: !s, %a: !g, %column: i32, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %from = tirx.region %a[%c2 for %c3, %c0 for %c1, %column for %n] : !g
  tirx_tile.copy thread %s, %from via "fallback" : !s, !tirx.region<!g>
  tirx.return
}

// -----

!g = !tirx.tensor<?xf32>

// Only this variant takes a size that is not constant. The warning says why.
// CHECK-LABEL: @chosen
// CHECK: %[[N:.*]] = tirx.symbol %arg0
// CHECK: %[[T:.*]] = tirx.thread_rank
// CHECK: %[[FIRST:.*]] = arith.cmpi eq, %[[T]], %c0_i32
// CHECK: scf.if %[[FIRST]] {
// CHECK:   scf.for %{{.*}} = %c0_i64 to %[[N]]
tirx.func private @chosen(%to: !g, %from: !g) {
  // expected-warning @+5 {{'tirx_tile.copy' falls back to a scalar loop in one thread}}
  // expected-note @+4 {{'exchange' declined: the extent of dimension 0 of a tile is not constant}}
  // expected-note @+3 {{'ldstmatrix' declined: the extent of dimension 0 of a tile is not constant}}
  // expected-note @+2 {{'vec_auto' declined: the extent of dimension 0 of a tile is not constant}}
  // expected-note @+1 {{'reg' declined: the extent of dimension 0 of a tile is not constant}}
  tirx_tile.copy cta %to, %from : !g, !g
  tirx.return
}

// -----

!g = !tirx.tensor<4xf32>

// Of threads 40 to 63, the first does it. That is lane 8 of its warp.
// CHECK-LABEL: @first_active
// CHECK: scf.if
// CHECK:   %[[THREAD:.*]] = arith.cmpi eq, %{{.*}}, %c40_i32
// CHECK:   scf.if %[[THREAD]]
// CHECK:   %[[L:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:   %[[LANE:.*]] = arith.cmpi eq, %[[L]], %c8_i32
// CHECK:   scf.if %[[LANE]]
tirx.func @first_active(%to: !g, %from: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [64]
    %c40 = arith.constant 40 : i32
    %late = arith.cmpi sge, %t, %c40 : i32
    scf.if %late {
      tirx_tile.copy cta %to, %from via "fallback" : !g, !g
      tirx_tile.copy warp %to, %from via "fallback" : !g, !g
    }
  }
  tirx.return
}

// -----

!g = !tirx.tensor<32xf32>
!halves = !tirx.tensor<32xf16>
!square = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<32xf32, local, layout = <(32) : (1@laneid)>>
!t = !tirx.tensor<32xf32, tmem>
tirx.func private @refused(%a: !g, %halves: !halves, %square: !square, %r: !r, %t: !t) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{one thread cannot reach all of a tile}}
  tirx_tile.copy warp %r, %a via "fallback" : !r, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{one thread cannot reach all of a tile}}
  tirx_tile.copy warp %a, %t via "fallback" : !g, !t
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the tiles differ in their shape or element type}}
  tirx_tile.copy warp %a, %halves via "fallback" : !g, !halves
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the tiles differ in their shape or element type}}
  tirx_tile.copy warp %a, %square via "fallback" : !g, !square
  tirx.return
}
