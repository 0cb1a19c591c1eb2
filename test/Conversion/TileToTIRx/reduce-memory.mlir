// The variant shared: a group of lanes for each result.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!t = !tirx.tensor<16x4xf32, shared>
!r = !tirx.tensor<16xf32, shared>

// Eight groups of four lanes take 16 rows in two rounds. A group's first lane stores.
// CHECK-LABEL: @rows
// CHECK:      %[[T:.*]] = tirx.floor_mod %{{.*}}, %c32_i32
// CHECK:      %[[LANE:.*]] = tirx.floor_mod %[[T]], %c4_i32
// CHECK:      %[[GROUP:.*]] = arith.floordivsi %[[T]], %c4_i32
// CHECK:      scf.for %[[ROUND:.*]] = %c0_i32 to %c2_i32
// CHECK-NOT:    scf.if
// CHECK:        %[[X:.*]] = arith.muli %[[ROUND]], %c32_i32
// CHECK:        %[[Y:.*]] = arith.muli %[[GROUP]], %c4_i32
// CHECK:        %[[ROW:.*]] = arith.addi %[[X]], %[[Y]]
// CHECK:        %[[FROM:.*]] = arith.addi %[[ROW]], %[[LANE]]
// CHECK:        tirx.load %{{.*}}[%[[FROM]]] : !tirx.ptr<f32, shared>
// CHECK:        tirx.shuffle xor %{{.*}}, %c1_i32
// CHECK:        %[[OTHER:.*]] = tirx.shuffle xor %[[OWN:.*]], %c2_i32
// CHECK-NEXT:   %[[SUM:.*]] = arith.addf %[[OWN]], %[[OTHER]]
// CHECK-NEXT:   %[[FIRST:.*]] = arith.cmpi slt, %[[LANE]], %c1_i32
// CHECK-NEXT:   scf.if %[[FIRST]] {
// CHECK:          %[[BASE:.*]] = arith.muli %[[ROUND]], %c8_i32
// CHECK:          %[[TO:.*]] = arith.addi %[[BASE]], %[[GROUP]]
// CHECK:          tirx.store %[[SUM]], %{{.*}}[%[[TO]]]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: tirx.sync warp
tirx.func private @rows(%r: !r, %t: !t) {
  tirx_tile.sum warp %r, %t : !r, !t
  tirx.return
}

// -----

!t = !tirx.tensor<3x5xf32>
!r = !tirx.tensor<5xf32>

// Five columns of three leave groups and lanes idle, which still shuffle.
// CHECK-LABEL: @ragged
// CHECK:      %[[LEAST:.*]] = arith.constant -3.40282347E+38 : f32
// CHECK:      %[[LANE:.*]] = tirx.floor_mod %{{.*}}, %c4_i32
// CHECK:      tirx.store %[[LEAST]],
// CHECK:      %[[WORKS:.*]] = arith.cmpi slt, %{{.*}}, %c5_i32
// CHECK:      scf.if %[[WORKS]] {
// CHECK:        %[[READS:.*]] = arith.cmpi slt, %[[LANE]], %c3_i32
// CHECK:        scf.if %[[READS]] {
// CHECK:          arith.muli %[[LANE]], %c5_i32
// CHECK:          arith.maxnumf
// CHECK:        }
// CHECK-NEXT: }
// CHECK:      tirx.shuffle xor %{{.*}}, %c2_i32
// CHECK-NEXT: %[[MAX:.*]] = arith.maxnumf
// CHECK-NEXT: scf.if %[[WORKS]] {
// CHECK:        %[[OLD:.*]] = tirx.load %[[R:.*]][%[[TO:.*]]] : !tirx.ptr<f32>
// CHECK-NEXT:   %[[NEW:.*]] = arith.maxnumf %[[OLD]], %[[MAX]]
// CHECK-NEXT:   tirx.store %[[NEW]], %[[R]][%[[TO]]]
tirx.func private @ragged(%r: !r, %t: !t) {
  tirx_tile.max warp %r, %t {axes = array<i64: 0>, accumulate} : !r, !t
  tirx.return
}

// -----

!t = !tirx.tensor<40xf32, shared>
!r = !tirx.tensor<1xf32, shared>

// One thread loops over the row, with no shuffle and no barrier.
// CHECK-LABEL: @one_thread
// CHECK:     %[[MOST:.*]] = arith.constant 3.40282347E+38 : f32
// CHECK:     tirx.store %[[MOST]],
// CHECK:     scf.for %[[I:.*]] = %c0_i32 to %c40_i32
// CHECK:       tirx.load %{{.*}}[%[[I]]] : !tirx.ptr<f32, shared>
// CHECK:       arith.minnumf
// CHECK-NOT: tirx.{{shuffle|sync}}
// CHECK:     tirx.return
tirx.func private @one_thread(%r: !r, %t: !t) {
  tirx_tile.min thread %r, %t : !r, !t
  tirx.return
}

// -----

!i = !tirx.tensor<1xi16, shared>
!u = !tirx.tensor<1xui16, shared>

// Integers start from the other end of their range.
// CHECK-LABEL: @identities
// CHECK: tirx.store %c-32768_i16,
// CHECK: arith.maxsi
// CHECK: tirx.store %c32767_i16,
// CHECK: arith.minsi
// CHECK: tirx.store %c0_i16,
// CHECK: arith.maxui
// CHECK: tirx.store %c-1_i16,
// CHECK: arith.minui
tirx.func private @identities(%i: !i, %u: !u) {
  tirx_tile.max thread %i, %i : !i, !i
  tirx_tile.min thread %i, %i : !i, !i
  tirx_tile.max thread %u, %u : !u, !u
  tirx_tile.min thread %u, %u : !u, !u
  tirx.return
}

// -----

!s = !tirx.tensor<8xf32, shared>
!r = !tirx.tensor<1xf32, local>
!nibble = !tirx.tensor<1xi4, shared>
tirx.func private @refused(%r: !r, %s: !s, %nibble: !nibble) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'shared' declined: both tiles must be in shared or global memory}}
  tirx_tile.sum warp %r, %s via "shared" : !r, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'shared' declined: both tiles must have one type, and no narrow float}}
  tirx_tile.sum warp %nibble, %nibble via "shared" : !nibble, !nibble
  tirx.return
}
