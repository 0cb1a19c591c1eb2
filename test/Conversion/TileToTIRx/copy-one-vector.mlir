// The variants vec_16b to vec_256b: one access, for which the author vouches.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!g = !tirx.tensor<8xf16>
!r = !tirx.tensor<8xf16, local>

// A load takes its hints, and its words go to the registers as they are.
// CHECK-LABEL: @load
// CHECK:      %[[FROM:.*]] = tirx.data %arg1
// CHECK:      %[[W:.*]]:4 = tirx_ptx.ld "global.nc.L1::no_allocate.L2::256B.v4.b32"(%[[FROM]])
// CHECK:      %[[V:.*]] = vector.from_elements %[[W]]#0, %[[W]]#1, %[[W]]#2, %[[W]]#3
// CHECK:      tirx.store %[[V]], {{.*}} {alignment = 2 : i64} : !tirx.ptr<vector<4xi32>, local>
tirx.func private @load(%r: !r, %a: !g) {
  tirx_tile.copy thread %r, %a via "vec_128b"
      with (cache = "nc", l1_evict = "L1::no_allocate", prefetch_size = "L2::256B") : !r, !g
  tirx.return
}

// -----

!r16 = !tirx.tensor<2xi8, local>
!s16 = !tirx.tensor<2xi8, shared>
!s32 = !tirx.tensor<2xf16, shared>
!g32 = !tirx.tensor<2xf16>
!r64 = !tirx.tensor<1xf64, local>
!g64 = !tirx.tensor<1xf64>
!g256 = !tirx.tensor<8xf32>

// Each other width, with words of at most 32 bits.
// CHECK-LABEL: @widths
tirx.func private @widths(%r16: !r16, %s16: !s16, %s32: !s32, %g32: !g32, %r64: !r64, %g64: !g64,
                          %to: !g256, %from: !g256) {
  // CHECK: %[[HALF:.*]] = tirx.load {{.*}} : !tirx.ptr<i16, local>
  // CHECK: tirx_ptx.st shared.b16(%{{.*}}, %[[HALF]])
  tirx_tile.copy thread %s16, %r16 via "vec_16b" : !s16, !r16
  // CHECK: %[[WORD:.*]] = tirx_ptx.ld shared.b32(
  // CHECK: tirx_ptx.st global.b32(%{{.*}}, %[[WORD]])
  tirx_tile.copy thread %g32, %s32 via "vec_32b" : !g32, !s32
  // CHECK: tirx.load {{.*}} : !tirx.ptr<vector<2xi32>, local>
  // CHECK: tirx_ptx.st global.v2.b32(
  tirx_tile.copy thread %g64, %r64 via "vec_64b" : !g64, !r64
  // CHECK: %[[W:.*]]:8 = tirx_ptx.ld "global.L2::evict_first.v8.b32"(
  // CHECK: tirx_ptx.st global.v8.b32(%{{.*}}, %[[W]]#0, {{.*}}, %[[W]]#7)
  tirx_tile.copy thread %to, %from via "vec_256b" with (l2_evict = "L2::evict_first") : !g256, !g256
  tirx.return
}

// -----

!g = !tirx.tensor<64xf32>
!r = !tirx.tensor<4xf32, local>

// Nothing is known of the start, and it is trusted to be aligned.
// CHECK-LABEL: @trusted
// CHECK:      %[[FROM:.*]] = tirx.address_of %{{.*}}[%arg2] : !tirx.ptr<f32>
// CHECK-NEXT: tirx_ptx.ld global.v4.b32(%[[FROM]])
tirx.func private @trusted(%r: !r, %a: !g, %i: i32) {
  %c4 = arith.constant 4 : i32
  %from = tirx.region %a[%i for %c4] : !g
  tirx_tile.copy thread %r, %from via "vec_128b" : !r, !tirx.region<!g>
  tirx.return
}

// -----

!g = !tirx.tensor<4xf32>
!r = !tirx.tensor<4xf32, local>
!t = !tirx.tensor<4xf32, tmem>
!odd = !tirx.tensor<1xvector<3xf16>>
!wide = !tirx.tensor<1xvector<8xf32>>
tirx.func private @refused(%a: !g, %r: !r, %t: !t, %odd: !odd, %wide: !wide) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_128b' declined: its scope must be 'thread'}}
  tirx_tile.copy warp %r, %a via "vec_128b" : !r, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_64b' declined: the tile has 128 bits, not 64}}
  tirx_tile.copy thread %r, %a via "vec_64b" : !r, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_128b' declined: both tiles are 'local'}}
  tirx_tile.copy thread %r, %r via "vec_128b" : !r, !r
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_128b' declined: tensor memory is only reached by 'copy_async'}}
  tirx_tile.copy thread %r, %t via "vec_128b" : !r, !t
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_64b' declined: no access has the size of an element}}
  tirx_tile.copy thread %odd, %odd via "vec_64b" : !odd, !odd
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_256b' declined: no access has the size of an element}}
  tirx_tile.copy thread %wide, %wide via "vec_256b" : !wide, !wide
  // PTX has this hint only for 256 bits, and the instruction's own verifier says so.
  // expected-error @+1 {{'tirx_ptx.ld' op has illegal modifiers}}
  tirx_tile.copy thread %r, %a via "vec_128b" with (l2_evict = "L2::evict_last") : !r, !g
  tirx.return
}
