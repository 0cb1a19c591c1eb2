// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --verify-diagnostics

!t = !tirx.tensor<32x2xf32, tmem, layout = <(32, 2) : (1@TLane, 1@TCol)>>
!own = !tirx.tensor<32x2xf32, local, layout = <(32, 2) : (1@laneid, 1)>>

// A warp or a warpgroup moves one type between tensor memory and its registers.
!s = !tirx.tensor<32x2xf32, shared>
!ints = !tirx.tensor<32x2xi32, local, layout = <(32, 2) : (1@laneid, 1)>>
tirx.func private @what_it_copies(%t: !t, %own: !own, %s: !s, %ints: !ints) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it copies only between tensor memory and 'local'}}
  tirx_tile.copy_async warp %s, %t via "tmem<->local" : !s, !t
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it cannot convert 'f32' to 'i32'}}
  tirx_tile.copy_async warp %ints, %t via "tmem<->local" : !ints, !t
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{its scope must be 'warp' or 'warpgroup'}}
  tirx_tile.copy_async thread %own, %t via "tmem<->local" : !own, !t
  tirx.return
}

// An element of two cells, and a pair of halves that starts in the middle of one.
!t_f64 = !tirx.tensor<32xf64, tmem, layout = <(32) : (1@TLane)>>
!own_f64 = !tirx.tensor<32xf64, local, layout = <(32) : (1@laneid)>>
!t_f16 = !tirx.tensor<32x2xf16, tmem, layout = <(32, 2) : (1@TLane, 1@TCol), offset (1@TCol)>>
!own_f16 = !tirx.tensor<32x2xf16, local, layout = <(32, 2) : (1@laneid, 1)>>
tirx.func private @cells(%a: !own_f64, %b: !t_f64, %c: !own_f16, %d: !t_f16) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the elements do not fill whole cells of 32 bits}}
  tirx_tile.copy_async warp %a, %b via "tmem<->local" : !own_f64, !t_f64
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the elements do not fill whole cells of 32 bits}}
  tirx_tile.copy_async warp %c, %d via "tmem<->local" : !own_f16, !t_f16
  tirx.return
}

// No shape gives a thread two adjacent lanes.
!pairs = !tirx.tensor<32x2xf32, local, layout = <(16, 2, 2) : (2@laneid, 1, 1@laneid)>>
tirx.func private @no_shape(%own: !pairs, %t: !t) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the threads do not hold the elements as any shape of 'tcgen05.ld' has them}}
  tirx_tile.copy_async warp %own, %t via "tmem<->local" : !pairs, !t
  tirx.return
}

!all = !tirx.tensor<128xf32, tmem, layout = <(128) : (1@TLane)>>
!late = !tirx.tensor<128xf32, tmem, layout = <(128) : (1@TLane), offset (32@TLane)>>
!in_order = !tirx.tensor<128xf32, local, layout = <(128) : (1@tid_in_wg)>>
!in_turns = !tirx.tensor<128xf32, local, layout = <(32, 4) : (1@laneid, 1@wid_in_wg)>>
tirx.func private @warpgroup(%all: !all, %late: !late, %in_order: !in_order, %in_turns: !in_turns) {
  // The four warps take the lanes in turns.
  // expected-error @+2 {{no variant}}
  // expected-note-re @+1 {{a warp can reach only its own 32 lanes of tensor memory{{$}}}}
  tirx_tile.copy_async warpgroup %in_turns, %all via "tmem<->local" : !in_turns, !all
  // Each would take the lanes of the next.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{only its own 32 lanes of tensor memory, but the tile starts in lane 32}}
  tirx_tile.copy_async warpgroup %in_order, %late via "tmem<->local" : !in_order, !late
  tirx.return
}

// A tile of one element has no digits.
!cell = !tirx.tensor<1xf32, tmem, layout = <(1) : (1@TLane)>>
!register = !tirx.tensor<1xf32, local, layout = <(32, 4) : (1@laneid, 1@wid_in_wg)>>
tirx.func private @one_element(%register: !register, %cell: !cell) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a warp can reach only its own 32 lanes of tensor memory}}
  tirx_tile.copy_async warpgroup %register, %cell via "tmem<->local" : !register, !cell
  tirx.return
}

!one = !tirx.tensor<32xf32, local, layout = <(32) : (1@laneid)>>
tirx.func @warp(%address: i32, %n: i32) {
  tirx.device_entry {
    %warp = tirx.scope_id warp in cta [2]
    %lane = tirx.scope_id thread in warp [32]
    %c0 = arith.constant 0 : i32
    %c32 = arith.constant 32 : i32
    %c64 = arith.constant 64 : i32
    %p = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
    %all = tirx.decl_tensor %p : !tirx.ptr<f32, tmem> -> !all
    %own = tirx.alloc_tensor : !one
    // Warp 1 also runs this.
    %first = tirx.region %all[%c0 for %c32] : !all
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{only its own 32 lanes of tensor memory, but the tile starts in lane 0}}
    tirx_tile.copy_async warp %own, %first via "tmem<->local" : !one, !tirx.region<!all>
    // Whichever of the two warps runs this, it is not warp 2.
    %is_chosen = arith.cmpi eq, %warp, %n : i32
    scf.if %is_chosen {
      %third = tirx.region %all[%c64 for %c32] : !all
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{only its own 32 lanes of tensor memory, but the tile starts in lane 64}}
      tirx_tile.copy_async warp %own, %third via "tmem<->local" : !one, !tirx.region<!all>
    }
  }
  tirx.return
}
