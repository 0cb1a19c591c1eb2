// The variant vec_auto. partition.mlir has how it picks a width between memories.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!g = !tirx.tensor<4x64xf32>
!s = !tirx.tensor<4x32xf32, shared>

// Thread t takes row t / 8 from column 32 + 4 * (t % 8), and no barrier follows.
// CHECK-LABEL: @global_to_shared
// CHECK:      tirx.scope_id
// CHECK:      %[[CHUNK:.*]] = tirx.floor_mod %[[T:.*]], %c8_i32
// CHECK:      %[[ROW:.*]] = arith.floordivsi %[[T]], %c8_i32
// CHECK:      %[[X:.*]] = arith.muli %[[CHUNK]], %c4_i32
// CHECK:      %[[Y:.*]] = arith.muli %[[ROW]], %c64_i32
// CHECK:      %[[XY:.*]] = arith.addi %[[X]], %[[Y]]
// CHECK:      %[[START:.*]] = arith.addi %[[XY]], %c32_i32
// CHECK:      %[[FROM:.*]] = tirx.address_of %{{.*}}[%[[START]]] : !tirx.ptr<f32>
// CHECK:      %[[W:.*]]:4 = tirx_ptx.ld global.cg.v4.b32(%[[FROM]])
// CHECK:      %[[PLACE:.*]] = arith.muli %[[T]], %c4_i32
// CHECK:      %[[TO:.*]] = tirx.address_of %{{.*}}[%[[PLACE]]] : !tirx.ptr<f32, shared>
// CHECK:      tirx_ptx.st shared.v4.b32(%[[TO]], %[[W]]#0, %[[W]]#1, %[[W]]#2, %[[W]]#3)
// CHECK-NEXT: }
tirx.func @global_to_shared(%a: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %s = tirx.alloc_tensor : !s
    %c0 = arith.constant 0 : i32
    %c4 = arith.constant 4 : i32
    %c32 = arith.constant 32 : i32
    %right = tirx.region %a[%c0 for %c4, %c32 for %c32] : !g
    tirx_tile.copy cta %s, %right with (cache = "cg") : !s, !tirx.region<!g>
  }
  tirx.return
}

// -----

!g = !tirx.tensor<32x8xf32>
!r = !tirx.tensor<32x8xf32, local, layout = <(32, 8) : (1@laneid, 1)>>

// A lane's row is two vectors, at 8 * lane and 4 more, for registers 0 and 4.
// CHECK-LABEL: @to_registers
// CHECK:      %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:      %[[ROW:.*]] = arith.muli %[[LANE]], %c8_i32
// CHECK:      %[[FIRST:.*]] = tirx.address_of %[[A:.*]][%[[ROW]]]
// CHECK:      tirx_ptx.ld global.v4.b32(%[[FIRST]])
// CHECK:      %[[R:.*]] = tirx.data %arg0
// CHECK:      tirx.reinterpret %[[R]]
// CHECK:      %[[NEXT:.*]] = arith.addi %[[ROW]], %c4_i32
// CHECK:      %[[SECOND:.*]] = tirx.address_of %[[A]][%[[NEXT]]]
// CHECK:      tirx_ptx.ld global.v4.b32(%[[SECOND]])
// CHECK:      tirx.address_of %[[R]][%c4_i32]
// CHECK:      tirx.store
// CHECK-NEXT: tirx.return
tirx.func private @to_registers(%r: !r, %a: !g) {
  tirx_tile.copy warp %r, %a : !r, !g
  tirx.return
}

// -----

!s = !tirx.tensor<2x32xf32, shared>
!r = !tirx.tensor<2x32xf32, local, layout = <(2, 32) : (1, 1@laneid)>>

// A lane's column is not adjacent in memory, so it stores at lane and lane + 32.
// CHECK-LABEL: @from_registers
// CHECK:      %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:      %[[FIRST:.*]] = tirx.address_of %[[S:.*]][%[[LANE]]]
// CHECK:      tirx_ptx.st shared.b32(%[[FIRST]],
// CHECK:      tirx.address_of %{{.*}}[%c1_i32] : !tirx.ptr<f32, local>
// CHECK:      %[[BELOW:.*]] = arith.addi %[[LANE]], %c32_i32
// CHECK:      %[[SECOND:.*]] = tirx.address_of %[[S]][%[[BELOW]]]
// CHECK:      tirx_ptx.st shared.b32(%[[SECOND]],
// CHECK-NEXT: tirx.return
tirx.func private @from_registers(%s: !s, %r: !r) {
  tirx_tile.copy warp %s, %r : !s, !r
  tirx.return
}

// -----

!g = !tirx.tensor<2xf32, strides = [0]>
!r = !tirx.tensor<2xf32, local>

// One element that stands for two is loaded for each register, and not as a vector.
// CHECK-LABEL: @repeated
// CHECK:         %[[A:.*]] = tirx.data %arg1
// CHECK-COUNT-2: tirx_ptx.ld global.b32(%[[A]])
tirx.func private @repeated(%r: !r, %a: !g) {
  tirx_tile.copy thread %r, %a : !r, !g
  tirx.return
}

// -----

!byte = !tirx.tensor<1xi8>
!own_byte = !tirx.tensor<1xi8, local>
!pair = !tirx.tensor<2xf4E2M1FN>
!own_pair = !tirx.tensor<2xf4E2M1FN, local>

// Below 16 bits there are plain accesses, and two nibbles move as their byte.
// CHECK-LABEL: @bytes
// CHECK:      %[[BYTE:.*]] = tirx.load {{.*}} : !tirx.ptr<i8>
// CHECK:      tirx.store %[[BYTE]], {{.*}} : !tirx.ptr<i8, local>
// CHECK:      %[[PAIR:.*]] = tirx.load {{.*}} {alignment = 1 : i64} : !tirx.ptr<i8, local>
// CHECK:      tirx.store %[[PAIR]], {{.*}} {alignment = 1 : i64} : !tirx.ptr<i8>
// CHECK-NEXT: tirx.return
tirx.func private @bytes(%a: !byte, %r: !own_byte, %b: !pair, %q: !own_pair) {
  tirx_tile.copy thread %r, %a : !own_byte, !byte
  tirx_tile.copy thread %b, %q : !pair, !own_pair
  tirx.return
}

// -----

!s = !tirx.tensor<32xf32, shared>
!same = !tirx.tensor<32xf32, strides = [0]>
!t = !tirx.tensor<32xf32, tmem>
!nibbles = !tirx.tensor<32xi4>
!one_each = !tirx.tensor<32xi4, local, layout = <(32) : (1@laneid)>>
tirx.func private @refused(%s: !s, %same: !same, %t: !t, %nibbles: !nibbles, %r: !one_each) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_auto' declined: the tiles may overlap}}
  tirx_tile.copy warp %s, %s via "vec_auto" : !s, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_auto' declined: the source repeats its elements}}
  tirx_tile.copy thread %s, %same via "vec_auto" : !s, !same
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_auto' declined: tensor memory is only reached by 'copy_async'}}
  tirx_tile.copy warp %t, %s via "vec_auto" : !t, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'vec_auto' declined: threads would write parts of the same byte}}
  tirx_tile.copy warp %nibbles, %r via "vec_auto" : !nibbles, !one_each
  tirx.return
}
