// Which thread takes which element.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!g = !tirx.tensor<64xf32>
!s = !tirx.tensor<64xf32, shared>

// Vectors of four would leave half the warp idle, so they are of two.
// CHECK-LABEL: @even
// CHECK-NOT:  scf.if
// CHECK:      tirx_ptx.ld global.v2.b32(
// CHECK:      tirx_ptx.st shared.v2.b32(
// CHECK-NEXT: tirx.return
tirx.func private @even(%s: !s, %a: !g) {
  tirx_tile.copy warp %s, %a : !s, !g
  tirx.return
}

// -----

!g = !tirx.tensor<140xf32>
!s = !tirx.tensor<140xf32, shared>

// No width is even, so of 35 of the widest, three lanes take a second, 128 further.
// CHECK-LABEL: @uneven
// CHECK: %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK: %[[FIRST:.*]] = arith.muli %[[LANE]], %c4_i32
// CHECK: tirx_ptx.ld global.v4.b32(
// CHECK: %[[MORE:.*]] = arith.cmpi slt, %[[LANE]], %c3_i32
// CHECK: scf.if %[[MORE]] {
// CHECK:   arith.addi %[[FIRST]], %c128_i32
// CHECK:   tirx_ptx.ld global.v4.b32(
tirx.func private @uneven(%s: !s, %a: !g) {
  tirx_tile.copy warp %s, %a : !s, !g
  tirx.return
}

// -----

!g = !tirx.tensor<4224xf32>
!s = !tirx.tensor<4224xf32, shared>

// More than 32 rounds are a loop.
// CHECK-LABEL: @loop
// CHECK: scf.for %[[ROUND:.*]] = %c0_i32 to %c33_i32 step %c1_i32
// CHECK:   arith.muli %[[ROUND]], %c128_i32
// CHECK:   tirx_ptx.ld global.v4.b32(
tirx.func private @loop(%s: !s, %a: !g) {
  tirx_tile.copy warp %s, %a : !s, !g
  tirx.return
}

// -----

!g = !tirx.tensor<2x4xf16>
!aligned = !tirx.tensor<2x4xf16, shared, align = 8>
!shifted = !tirx.tensor<2x4xf16, shared, offset = 2>
!padded = !tirx.tensor<2x4xf16, shared, strides = [5, 1]>
!swizzled = !tirx.tensor<2x4xf16, shared, layout = <(8) : (1), swizzle(1, 1, 1)>>

// A pointer's alignment, an offset, a stride and a swizzle each narrow the 16 bytes.
// CHECK-LABEL: @narrower
// CHECK-COUNT-2: tirx_ptx.st shared.v2.b32(
// CHECK-COUNT-4: tirx_ptx.st shared.b32(
// CHECK-COUNT-8: tirx_ptx.st shared.b16(
// CHECK-COUNT-4: tirx_ptx.st shared.b32(
// CHECK-NEXT:    tirx.return
tirx.func private @narrower(%a: !g, %p: !aligned, %q: !shifted, %r: !padded, %s: !swizzled) {
  tirx_tile.copy thread %p, %a : !aligned, !g
  tirx_tile.copy thread %q, %a : !shifted, !g
  tirx_tile.copy thread %r, %a : !padded, !g
  tirx_tile.copy thread %s, %a : !swizzled, !g
  tirx.return
}

// -----

!g = !tirx.tensor<4x8xf32, strides = [1, 4]>
!s = !tirx.tensor<4x8xf32, shared>

// Neighbouring lanes take neighbours in global memory, whichever way the copy goes.
// CHECK-LABEL: @coalesced
// CHECK: %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK: %[[PLACE:.*]] = tirx.address_of %{{.*}}[%[[LANE]]] : !tirx.ptr<f32>
// CHECK: tirx_ptx.ld global.b32(%[[PLACE]])
// CHECK: tirx_ptx.st global.b32(%[[PLACE]],
tirx.func private @coalesced(%s: !s, %a: !g) {
  tirx_tile.copy warp %s, %a : !s, !g
  tirx_tile.copy warp %a, %s : !g, !s
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>
!low = !tirx.tensor<8xf32, local, layout = <(8) : (1@laneid)>>
!copies = !tirx.tensor<8xf32, local, layout = <(8) : (1@laneid), replica (4) : (8@laneid)>>

// Only the lanes that a layout names load, and a replica names more.
// CHECK-LABEL: @owners
// CHECK:      %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:      %[[OWNS:.*]] = arith.cmpi slt, %[[LANE]], %c8_i32
// CHECK:      scf.if %[[OWNS]] {
// CHECK:        tirx_ptx.ld global.b32(
// CHECK:        tirx.store {{.*}}local>
// CHECK-NEXT: }
// CHECK-NOT:  scf.if
// CHECK:      tirx_ptx.ld global.b32(
tirx.func private @owners(%a: !g, %low: !low, %copies: !copies) {
  tirx_tile.copy warp %low, %a : !low, !g
  tirx_tile.copy warp %copies, %a : !copies, !g
  tirx.return
}

// -----

!g = !tirx.tensor<256xf32>
!nested = !tirx.tensor<256xf32, local, layout = <(2, 4, 32) : (1@wgid, 1@wid_in_wg, 1@laneid)>>
!warps = !tirx.tensor<256xf32, local, layout = <(8, 32) : (1@warpid, 1@laneid)>>
!flat = !tirx.tensor<256xf32, local, layout = <(256) : (1@tx)>>

// All axes within a CTA count threads, so each of these has element t in thread t.
// CHECK-LABEL: @axes
// CHECK:         %[[T:.*]] = tirx.floor_mod %{{.*}}, %c256_i32
// CHECK:         %[[FROM:.*]] = tirx.address_of %{{.*}}[%[[T]]]
// CHECK-COUNT-3: tirx_ptx.ld global.b32(%[[FROM]])
tirx.func @axes(%a: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [256]
    %nested = tirx.alloc_tensor : !nested
    %warps = tirx.alloc_tensor : !warps
    %flat = tirx.alloc_tensor : !flat
    tirx_tile.copy cta %nested, %a : !nested, !g
    tirx_tile.copy cta %warps, %a : !warps, !g
    tirx_tile.copy cta %flat, %a : !flat, !g
  }
  tirx.return
}

// -----

!g = !tirx.tensor<4x16xf32>
!row = !tirx.tensor<16xf32>
!halves = !tirx.tensor<16xf16, shared>
!overlap = !tirx.tensor<4x16xf32, local, layout = <(4, 16) : (8@laneid, 1@laneid)>>
!wide = !tirx.tensor<4x16xf32, local, layout = <(64) : (1@tid_in_wg)>>
!lanes = !tirx.tensor<32xf32, local, layout = <(32) : (1@laneid)>>
!nibbles = !tirx.tensor<16xi4>
!shifted = !tirx.tensor<16xi4, shared, offset = 1>
tirx.func private @refused(%a: !g, %row: !row, %halves: !halves, %overlap: !overlap, %wide: !wide,
                           %lanes: !lanes, %nibbles: !nibbles, %shifted: !shifted) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it cannot convert 'f32' to 'f16'}}
  tirx_tile.copy warp %halves, %row via "vec_auto" : !halves, !row
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it cannot copy 16 elements to 64}}
  tirx_tile.copy warp %a, %row via "vec_auto" : !g, !row
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{no 8 bits are adjacent and aligned on both sides}}
  tirx_tile.copy warp %shifted, %nibbles via "vec_auto" : !shifted, !nibbles
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the thread strides of a layout do not nest}}
  tirx_tile.copy warp %overlap, %a via "vec_auto" : !overlap, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a layout spans 64 threads, but a warp has 32}}
  tirx_tile.copy warp %wide, %a via "vec_auto" : !wide, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the number of threads in a CTA is not constant}}
  tirx_tile.copy cta %wide, %a via "vec_auto" : !wide, !g
  %c16 = arith.constant 16 : i32
  %upper = tirx.region %lanes[%c16 for %c16] : !lanes
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a region starts in the middle of its threads}}
  tirx_tile.copy warp %upper, %row via "vec_auto" : !tirx.region<!lanes>, !row
  tirx.return
}

// -----

!rows = !tirx.tensor<2x3xf32, strides = [4, 1]>
!pairs = !tirx.tensor<3x2xf32, shared, strides = [4, 1]>

// Runs of three have no digit in common with runs of two.
tirx.func private @no_common_digits(%s: !pairs, %a: !rows) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the layouts cannot be cut to the same digits}}
  tirx_tile.copy warp %s, %a via "vec_auto" : !pairs, !rows
  tirx.return
}
