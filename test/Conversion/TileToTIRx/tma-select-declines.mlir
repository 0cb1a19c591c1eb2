// The tensors that `src_selector` refuses.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --verify-diagnostics

!g = !tirx.tensor<32xf32>
!s = !tirx.tensor<32xf32, shared>

// A store has one destination.
tirx.func @store(%g: !g, %p: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{only loads by 'tma_explicit' gather or select}}
    tirx_tile.copy_async thread %g, %s via "tma_explicit"
        with (src_selector = %p : i1, src_selector = %g : !g) : !g, !s
  }
  tirx.return
}

// A tensor comes after its condition.
tirx.func @no_condition(%g: !g, %other: !g, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'src_selector' must have pairs of a condition and a tensor like the source}}
    tirx_tile.copy_async thread %s, %g via "tma_explicit"
        with (mbar = %bar : i32, src_selector = %other : !g) : !s, !g
  }
  tirx.return
}

// It has the source's element type.
!ints = !tirx.tensor<32xi32>
tirx.func @other_type(%g: !g, %other: !ints, %p: i1, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'src_selector' must have pairs of a condition and a tensor like the source}}
    tirx_tile.copy_async thread %s, %g via "tma_explicit"
        with (mbar = %bar : i32, src_selector = %p : i1, src_selector = %other : !ints) : !s, !g
  }
  tirx.return
}

// The source's region must be one of its layout too.
!uneven = !tirx.tensor<48xf32, layout = <(2, 24) : (32, 1)>>
tirx.func @no_region(%g: !g, %other: !uneven, %p: i1, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{dimension 0 of a region may cut across the runs of its layout}}
    tirx_tile.copy_async thread %s, %g via "tma_explicit"
        with (mbar = %bar : i32, src_selector = %p : i1, src_selector = %other : !uneven) : !s, !g
  }
  tirx.return
}

// That region must be a legal box.
!spread = !tirx.tensor<32xf32, strides = [2]>
tirx.func @no_box(%g: !g, %other: !spread, %p: i1, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the elements that are adjacent in shared memory are not so in global memory}}
    tirx_tile.copy_async thread %s, %g via "tma_explicit"
        with (mbar = %bar : i32, src_selector = %p : i1, src_selector = %other : !spread) : !s, !g
  }
  tirx.return
}

// The driver must take its size.
!endless = !tirx.tensor<4294967300xf32>
tirx.func @no_map(%g: !g, %other: !endless, %p: i1, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+1 {{expects sizes from 1 to 4294967296, but got 4294967300}}
    tirx_tile.copy_async thread %s, %g via "tma_explicit"
        with (mbar = %bar : i32, src_selector = %p : i1, src_selector = %other : !endless) : !s, !g
  }
  tirx.return
}
