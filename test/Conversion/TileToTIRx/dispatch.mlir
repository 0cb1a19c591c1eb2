// Where a tile op may stand, and what is left when one variant after another is tried.

// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_80 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

!g = !tirx.tensor<8xf32>
tirx.func @on_the_host(%a: !g, %x: f32) {
  // expected-error @+1 {{must be in a kernel, or in a private function}}
  tirx_tile.fill thread %a, %x : !g, f32
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>
tirx.func @no_launch(%a: !g, %x: f32) {
  // expected-error @+1 {{has no geometry; run --tirx-infer-launch first}}
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    tirx_tile.fill thread %a, %x : !g, f32
  }
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>
tirx.func @unknown_block(%a: !g, %x: f32, %n: i32) {
  tirx.device_entry grid [%n] block [%n] {
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the number of threads in a CTA is not constant}}
    tirx_tile.fill cta %a, %x via "smem" : !g, f32
  }
  tirx.return
}

// -----

!one = !tirx.tensor<1xf32, local>
!row = !tirx.tensor<8xf32, shared>
!s = !tirx.tensor<8x8xf16, shared>
!r = !tirx.tensor<8x8xf16, local, layout = <(8, 4, 2) : (4@laneid, 1@laneid, 1)>>
tirx.func private @nothing_fits(%one: !one, %row: !row, %s: !s, %r: !r) {
  // expected-error @+4 {{no variant can lower 'tirx_tile.sum' for sm_80}}
  // expected-note @+3 {{'packed_add_sum' declined: it needs sm_100, but the GPU is sm_80}}
  // expected-note @+2 {{'local' declined: both tiles must be 'local'}}
  // expected-note @+1 {{'shared' declined: both tiles must be in shared or global memory}}
  tirx_tile.sum thread %one, %row : !one, !row
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'3input_maxmin' declined: it needs sm_100, but the GPU is sm_80}}
  tirx_tile.max thread %one, %row via "3input_maxmin" : !one, !row
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'ldstmatrix' declined: it needs sm_90, but the GPU is sm_80}}
  tirx_tile.copy warp %s, %r via "ldstmatrix" : !s, !r
  // A variant belongs to some ops only.
  // expected-error @+1 {{has no variant "packed_add_sum"; it has 3input_maxmin, local, shared}}
  tirx_tile.max thread %one, %row via "packed_add_sum" : !one, !row
  tirx.return
}

// -----

!g = !tirx.tensor<64xf32>
!r = !tirx.tensor<4xf32, local>

// The extent (i + 4) - i is constant here. No region is left, and nothing of what
// was tried before.
// CHECK-LABEL: @late_extent
// CHECK:      arith.subi
// CHECK-NOT:  tirx.region
// CHECK:      tirx_ptx.ld global.v4.b32(
// CHECK-NOT:  tirx_tile
tirx.func private @late_extent(%r: !r, %a: !g, %i: i32) {
  %c4 = arith.constant 4 : i32
  %end = arith.addi %i, %c4 : i32
  %four = arith.subi %end, %i : i32
  %from = tirx.region %a[%c4 for %four] : !g
  tirx_tile.copy thread %r, %from : !r, !tirx.region<!g>
  tirx.return
}

// -----

!g = !tirx.tensor<64xf32>
!box = !tirx.region<!g>

// So the constraints that the verifier could not check are checked now.
tirx.func private @late_mismatch(%a: !g, %i: i32) {
  %c4 = arith.constant 4 : i32
  %end = arith.addi %i, %c4 : i32
  %four = arith.subi %end, %i : i32
  %r = tirx.region %a[%i for %four] : !g
  // expected-error @+1 {{cannot copy a tile of shape [4] to one of [64]}}
  tirx_tile.copy thread %a, %r : !g, !box
  // expected-error @+1 {{cannot broadcast a source of shape [64] to [4]}}
  tirx_tile.exp thread %r, %a : !box, !g
  // expected-error @+1 {{reduces a tile of shape [64] to 1 elements, but the result has 4}}
  tirx_tile.sum thread %r, %a : !box, !g
  tirx.return
}

// -----

!s = !tirx.tensor<8x8xf16, shared>
!r = !tirx.tensor<8x8xf16, local, layout = <(8, 8) : (1@laneid, 1)>>

// ldstmatrix builds a condition before it declines. Only that of vec_auto is left.
// CHECK-LABEL: @no_leftovers
// CHECK:     %[[OWNS:.*]] = arith.cmpi slt
// CHECK-NOT: arith.cmpi
// CHECK:     scf.if %[[OWNS]]
// CHECK:       tirx_ptx.ld shared.v4.b32(
tirx.func private @no_leftovers(%r: !r, %s: !s) {
  tirx_tile.copy warp %r, %s : !r, !s
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>

// vec_256b would fit, but is tried only if it is forced.
// CHECK-LABEL: @not_forced
// CHECK-COUNT-2: tirx_ptx.ld global.v4.b32(
tirx.func private @not_forced(%to: !g, %from: !g) {
  tirx_tile.copy thread %to, %from : !g, !g
  tirx.return
}
