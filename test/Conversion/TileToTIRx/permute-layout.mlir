// The variant warp_xor_swizzle: a warp loads everything, and then stores it.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!g = !tirx.tensor<64xf32>
!s = !tirx.tensor<64xf32, shared>

// With no bank conflict, a lane takes the elements lane and lane + 32 in turn.
// CHECK-LABEL: @in_order
// CHECK:      %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:      %[[X:.*]] = tirx.load %[[FROM:.*]][%[[LANE]]] : !tirx.ptr<f32>
// CHECK-NEXT: %[[NEXT:.*]] = arith.addi %[[LANE]], %c32_i32
// CHECK-NEXT: %[[Y:.*]] = tirx.load %[[FROM]][%[[NEXT]]]
// CHECK-NEXT: tirx.sync warp
// CHECK:      tirx.store %[[X]], %[[TO:.*]][%[[LANE]]] : !tirx.ptr<f32, shared>
// CHECK-NEXT: tirx.store %[[Y]], %[[TO]][%[[NEXT]]]
// CHECK-NEXT: tirx.sync warp
tirx.func private @in_order(%s: !s, %a: !g) {
  tirx_tile.permute_layout warp %s, %a : !s, !g
  tirx.return
}

// -----

!rows = !tirx.tensor<2x32xf32, shared>
!columns = !tirx.tensor<2x32xf32, shared, layout = <(2, 32) : (1, 2)>>

// Lanes l and l + 16 would store to one bank, so the upper half starts with the
// other row. Element (row, lane) moves from 32 * row + lane to 2 * lane + row.
// CHECK-LABEL: @transpose_in_place
// CHECK:      %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:      %[[HALF:.*]] = arith.floordivsi %[[LANE]], %c16_i32
// CHECK:      %[[ROW:.*]] = arith.muli %[[HALF]], %c32_i32
// CHECK:      %[[FROM:.*]] = arith.addi %[[ROW]], %[[LANE]]
// CHECK:      %[[X:.*]] = tirx.load %{{.*}}[%[[FROM]]]
// CHECK:      %[[OTHER:.*]] = arith.xori %[[HALF]], %c1_i32
// CHECK:      arith.muli %[[OTHER]], %c32_i32
// CHECK:      %[[Y:.*]] = tirx.load
// CHECK-NEXT: tirx.sync warp
// CHECK:      %[[COLUMN:.*]] = arith.muli %{{.*}}, %c2_i32
// CHECK:      arith.addi %[[COLUMN]], %[[HALF]]
// CHECK:      tirx.store %[[X]],
// CHECK:      arith.addi %[[COLUMN]], %[[OTHER]]
// CHECK:      tirx.store %[[Y]],
// CHECK-NEXT: tirx.sync warp
tirx.func private @transpose_in_place(%s: !rows) {
  %data = tirx.data %s : !rows
  %view = tirx.decl_tensor %data : !tirx.ptr<f32, shared> -> !columns
  tirx_tile.permute_layout warp %view, %s : !columns, !rows
  tirx.return
}

// -----

!s = !tirx.tensor<32xf32, shared>
!r = !tirx.tensor<32xf32, local>
!ints = !tirx.tensor<32xi32, shared>
!nibbles = !tirx.tensor<32xi4, shared>
!odd = !tirx.tensor<48xf32, shared>
!large = !tirx.tensor<4128xf32, shared>
tirx.func @refused() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [16]
    %s = tirx.alloc_tensor : !s
    %r = tirx.alloc_tensor : !r
    %ints = tirx.alloc_tensor : !ints
    %nibbles = tirx.alloc_tensor : !nibbles
    %odd = tirx.alloc_tensor : !odd
    %large = tirx.alloc_tensor : !large
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'warp_xor_swizzle' declined: it cannot convert 'i32' to 'f32'}}
    tirx_tile.permute_layout warp %s, %ints : !s, !ints
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{its scope must be 'warp'}}
    tirx_tile.permute_layout cta %s, %s : !s, !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it moves only whole bytes of shared or global memory}}
    tirx_tile.permute_layout warp %s, %r : !s, !r
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it moves only whole bytes of shared or global memory}}
    tirx_tile.permute_layout warp %nibbles, %nibbles : !nibbles, !nibbles
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it needs a multiple of 32 elements, up to 4096}}
    tirx_tile.permute_layout warp %odd, %odd : !odd, !odd
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it needs a multiple of 32 elements, up to 4096}}
    tirx_tile.permute_layout warp %large, %large : !large, !large
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it needs all 32 threads of its warp, but only 16 run it}}
    tirx_tile.permute_layout warp %s, %s : !s, !s
  }
  tirx.return
}
