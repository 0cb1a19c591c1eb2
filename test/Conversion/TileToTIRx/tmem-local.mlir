// `tcgen05.ld` and `tcgen05.st`. An address in tensor memory is
// lane * 65536 + column.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --tirx-simplify \
// RUN:   --split-input-file | FileCheck %s --implicit-check-not=tirx_ptx

// Each thread loads the row of its lane, and each warp starts 32 lanes after the one before.
// CHECK-LABEL: @rows
// CHECK: %[[WARP:.*]] = tirx.scope_id warp in warpgroup
// CHECK: %[[LANES:.*]] = arith.muli %[[WARP]], %c[[#mul(32, 65536)]]_i32
// CHECK: %[[AT:.*]] = arith.addi %{{.*}}, %[[LANES]]
// CHECK: %[[R:.*]]:2 = tirx_ptx.tcgen05.ld sync.aligned.32x32b.x2.b32(%[[AT]])
// CHECK: tirx.store %[[R]]#0, %{{.*}}[%c0_i32]
// CHECK: tirx.store %[[R]]#1, %{{.*}}[%c1_i32]
!cells = !tirx.tensor<128x2xf32, tmem, layout = <(128, 2) : (1@TLane, 1@TCol)>>
!own = !tirx.tensor<128x2xf32, local, layout = <(128, 2) : (1@tid_in_wg, 1)>>
tirx.func @rows(%address: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %p = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
    %cells = tirx.decl_tensor %p : !tirx.ptr<f32, tmem> -> !cells
    %own = tirx.alloc_tensor : !own
    tirx_tile.copy_async warpgroup %own, %cells : !own, !cells
  }
  tirx.return
}

// -----

// A store of halves takes them in pairs, and half 16 lies in column 8.
// CHECK-LABEL: @halves
// CHECK: %[[AT:.*]] = arith.addi %{{.*}}, %c8_i32
// CHECK: %[[OWN:.*]] = tirx.data %arg1
// CHECK: %[[LOW:.*]] = tirx.load {{.*}} !tirx.ptr<i32, local>
// CHECK: tirx.address_of %[[OWN]][%c2_i32]
// CHECK: %[[HIGH:.*]] = tirx.load {{.*}} !tirx.ptr<i32, local>
// CHECK: tirx_ptx.tcgen05.st sync.aligned.32x32b.x2.b32(%[[AT]], %[[LOW]], %[[HIGH]])
!cells = !tirx.tensor<32x4xf16, tmem, layout = <(32, 4) : (1@TLane, 1@TCol), offset (16@TCol)>>
!own = !tirx.tensor<32x4xf16, local, layout = <(32, 4) : (1@laneid, 1)>>
tirx.func private @halves(%cells: !cells, %own: !own) {
  tirx_tile.copy_async warp %cells, %own : !cells, !own
  tirx.return
}

// -----

// An instruction has at most 128 registers.
// CHECK-LABEL: @wide
// CHECK: tirx_ptx.tcgen05.ld sync.aligned.32x32b.x128.b32(%[[AT:[0-9]+]])
// CHECK: %[[NEXT:.*]] = arith.addi %[[AT]], %c128_i32
// CHECK: %[[R:.*]]:128 = tirx_ptx.tcgen05.ld sync.aligned.32x32b.x128.b32(%[[NEXT]])
// CHECK: tirx.store %[[R]]#127, %{{.*}}[%c255_i32]
!cells = !tirx.tensor<32x256xf32, tmem, layout = <(32, 256) : (1@TLane, 1@TCol)>>
!own = !tirx.tensor<32x256xf32, local, layout = <(32, 256) : (1@laneid, 1)>>
tirx.func private @wide(%cells: !cells, %own: !own) {
  tirx_tile.copy_async warp %own, %cells : !own, !cells
  tirx.return
}

// -----

// The fragment of `mma` is the shape 16x256b, so 32 rows take two, 16 lanes apart.
// CHECK-LABEL: @pairs_of_columns
// CHECK: tirx_ptx.tcgen05.ld sync.aligned.16x256b.x1.b32(%[[AT:[0-9]+]])
// CHECK: %[[NEXT:.*]] = arith.addi %[[AT]], %c[[#mul(16, 65536)]]_i32
// CHECK: %[[R:.*]]:4 = tirx_ptx.tcgen05.ld sync.aligned.16x256b.x1.b32(%[[NEXT]])
// CHECK: tirx.store %[[R]]#0, %{{.*}}[%c4_i32]
// CHECK: tirx.store %[[R]]#1, %{{.*}}[%c5_i32]
// CHECK: tirx.store %[[R]]#2, %{{.*}}[%c6_i32]
// CHECK: tirx.store %[[R]]#3, %{{.*}}[%c7_i32]
!cells = !tirx.tensor<32x8xf32, tmem, layout = <(32, 8) : (1@TLane, 1@TCol)>>
!own = !tirx.tensor<32x8xf32, local, layout = <(4, 8, 4, 2) : (2, 4@laneid, 1@laneid, 1)>>
tirx.func private @pairs_of_columns(%cells: !cells, %own: !own) {
  tirx_tile.copy_async warp %own, %cells : !own, !cells
  tirx.return
}

// -----

// In 16x128b the registers alternate between two rows. This tile keeps each row's together.
// CHECK-LABEL: @single_columns
// CHECK: %[[R:.*]]:4 = tirx_ptx.tcgen05.ld sync.aligned.16x128b.x2.b32(
// CHECK: tirx.store %[[R]]#0, %{{.*}}[%c0_i32]
// CHECK: tirx.store %[[R]]#1, %{{.*}}[%c2_i32]
// CHECK: tirx.store %[[R]]#2, %{{.*}}[%c1_i32]
// CHECK: tirx.store %[[R]]#3, %{{.*}}[%c3_i32]
!cells = !tirx.tensor<16x8xf32, tmem, layout = <(16, 8) : (1@TLane, 1@TCol)>>
!own = !tirx.tensor<16x8xf32, local, layout = <(2, 8, 2, 4) : (2, 4@laneid, 1, 1@laneid)>>
tirx.func private @single_columns(%cells: !cells, %own: !own) {
  tirx_tile.copy_async warp %own, %cells : !own, !cells
  tirx.return
}

// -----

// In 16x64b a thread has one row, and odd threads have the last eight.
// CHECK-LABEL: @one_cell
// CHECK: tirx_ptx.tcgen05.st sync.aligned.16x64b.x1.b32(
!cells = !tirx.tensor<16x2xf32, tmem, layout = <(16, 2) : (1@TLane, 1@TCol)>>
!own = !tirx.tensor<16x2xf32, local, layout = <(2, 8, 2) : (1@laneid, 4@laneid, 2@laneid)>>
tirx.func private @one_cell(%cells: !cells, %own: !own) {
  tirx_tile.copy_async warp %cells, %own : !cells, !own
  tirx.return
}

// -----

// A window of 64 lanes means the lower 16 of each warp's 32.
// CHECK-LABEL: @window
// CHECK: %[[WARP:.*]] = tirx.scope_id warp in warpgroup
// CHECK: %[[LANES:.*]] = arith.muli %[[WARP]], %c[[#mul(32, 65536)]]_i32
// CHECK: %[[AT:.*]] = arith.addi %{{.*}}, %[[LANES]]
// CHECK: tirx_ptx.tcgen05.ld sync.aligned.16x256b.x1.b32(%[[AT]])
!cells = !tirx.tensor<64x8xf32, tmem, layout = <(64, 8) : (1@TLane, 1@TCol)>>
!own = !tirx.tensor<64x8xf32, local,
    layout = <(4, 2, 8, 4, 2) : (1@wid_in_wg, 2, 4@laneid, 1@laneid, 1)>>
tirx.func @window(%address: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %p = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
    %cells = tirx.decl_tensor %p : !tirx.ptr<f32, tmem> -> !cells
    %own = tirx.alloc_tensor : !own
    tirx_tile.copy_async warpgroup %own, %cells : !own, !cells
  }
  tirx.return
}

// -----

// Warp 6 is the third of its warpgroup, and may name lanes 64 to 95. A start that is not
// constant is trusted.
// CHECK-LABEL: @own_lanes
// CHECK: scf.if
// CHECK: %[[AT:.*]] = arith.addi %{{.*}}, %c[[#mul(64, 65536)]]_i32
// CHECK: tirx_ptx.tcgen05.ld sync.aligned.32x32b.x1.b32(%[[AT]])
// CHECK: }
// CHECK: %[[LANES:.*]] = arith.muli %arg1, %c[[#mul(32, 65536)]]_i32
// CHECK: %[[AT:.*]] = arith.addi %{{.*}}, %[[LANES]]
// CHECK: tirx_ptx.tcgen05.ld sync.aligned.32x32b.x1.b32(%[[AT]])
!cells = !tirx.tensor<128xf32, tmem, layout = <(128) : (1@TLane)>>
!own = !tirx.tensor<32xf32, local, layout = <(32) : (1@laneid)>>
tirx.func @own_lanes(%address: i32, %quarter: i32) {
  tirx.device_entry {
    %warp = tirx.scope_id warp in cta [8]
    %lane = tirx.scope_id thread in warp [32]
    %c6 = arith.constant 6 : i32
    %c32 = arith.constant 32 : i32
    %c64 = arith.constant 64 : i32
    %p = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
    %cells = tirx.decl_tensor %p : !tirx.ptr<f32, tmem> -> !cells
    %own = tirx.alloc_tensor : !own
    %is_owner = arith.cmpi eq, %warp, %c6 : i32
    scf.if %is_owner {
      %third = tirx.region %cells[%c64 for %c32] : !cells
      tirx_tile.copy_async warp %own, %third : !own, !tirx.region<!cells>
    }
    %first = arith.muli %quarter, %c32 : i32
    %some = tirx.region %cells[%first for %c32] : !cells
    tirx_tile.copy_async warp %own, %some : !own, !tirx.region<!cells>
  }
  tirx.return
}
