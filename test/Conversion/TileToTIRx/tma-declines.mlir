// The tiles and the options that TMA refuses. tma-box-declines.mlir has the
// limits of a tensor map, and tma-select-declines.mlir those of `src_selector`.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --verify-diagnostics

!g = !tirx.tensor<32xf32>
!s = !tirx.tensor<32xf32, shared>

// A function that is not a kernel has nowhere to encode a map.
tirx.func private @no_host(%g: !g, %s: !s) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{only a kernel has host code that can make a tensor map}}
  tirx_tile.copy_async thread %g, %s via "tma_auto" : !g, !s
  tirx.return
}

!g_i32 = !tirx.tensor<32xi32>
!s_i32 = !tirx.tensor<32xi32, shared>
!g_f16 = !tirx.tensor<32xf16>
!g_i128 = !tirx.tensor<32xi128>
!s_i128 = !tirx.tensor<32xi128, shared>
tirx.func @tiles(%g: !g, %ints: !g_i32, %halves: !g_f16, %huge: !g_i128, %n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // Both are shared.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it copies only between global and shared memory}}
    tirx_tile.copy_async thread %s, %s via "tma_auto" : !s, !s
    // One thread issues it.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{its scope must be 'thread'}}
    tirx_tile.copy_async cta %g, %s via "tma_auto" : !g, !s
    // `tma_auto` wants one type, and `tma_explicit` only as many bits.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the tiles differ in their size or element type}}
    tirx_tile.copy_async thread %ints, %s via "tma_auto" : !g_i32, !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the tiles differ in their size or element type}}
    tirx_tile.copy_async thread %halves, %s via "tma_explicit" : !g_f16, !s
    // The driver's widest type has 64 bits.
    %h = tirx.alloc_tensor : !s_i128
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a tensor map has no elements like 'i128'}}
    tirx_tile.copy_async thread %huge, %h via "tma_auto" : !g_i128, !s_i128
    // Only a load may start before the tensor.
    %before = arith.constant -4 : i32
    %c32 = arith.constant 32 : i32
    %early = tirx.region %g[%before for %c32] : !g
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a store cannot start at a negative coordinate}}
    tirx_tile.copy_async thread %early, %s via "tma_explicit" : !tirx.region<!g>, !s
    // The box is a constant.
    %some = tirx.region %g[%c32 for %n] : !g
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the extent of dimension 0 of a tile is not constant}}
    tirx_tile.copy_async thread %some, %s via "tma_explicit" : !tirx.region<!g>, !s
  }
  tirx.return
}

tirx.func @options(%g: !g, %ints: !g_i32, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    %i = tirx.alloc_tensor : !s_i32
    // Loads and stores each have options of their own.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a load needs 'mbar', and cannot reduce}}
    tirx_tile.copy_async thread %s, %g via "tma_auto" : !s, !g
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a load needs 'mbar', and cannot reduce}}
    tirx_tile.copy_async thread %s, %g via "tma_auto"
        with (use_tma_reduce = "add", mbar = %bar : i32) : !s, !g
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a store takes neither 'mbar' nor 'cta_mask'}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (mbar = %bar : i32) : !g, !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a store takes neither 'mbar' nor 'cta_mask'}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (cta_mask = 3) : !g, !s
    // A cluster has at most 16 CTAs.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'cta_mask' has more than 16 bits}}
    tirx_tile.copy_async thread %s, %g via "tma_auto" with (cta_mask = 65536, mbar = %bar : i32)
        : !s, !g
    // Integers have neither tf32 nor NaN, and a store fills nothing.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'tma_dtype' can only make f32 "tf32"}}
    tirx_tile.copy_async thread %i, %ints via "tma_auto" with (tma_dtype = "tf32") : !s_i32, !g_i32
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'oob' can be "nan" only for loads of floats}}
    tirx_tile.copy_async thread %i, %ints via "tma_auto" with (oob = "nan") : !s_i32, !g_i32
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'oob' can be "nan" only for loads of floats}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (oob = "nan") : !g, !s
    // These are not in the table of `cp.reduce.async.bulk.tensor`.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it has no reduction 'max' of 'f32'}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (use_tma_reduce = "max") : !g, !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it has no reduction 'or' of 'f32'}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (use_tma_reduce = "or") : !g, !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it has no reduction 'dec' of 'i32'}}
    tirx_tile.copy_async thread %ints, %i via "tma_auto" with (use_tma_reduce = "dec")
        : !g_i32, !s_i32
  }
  tirx.return
}

// A value that the option does not list is an error.
tirx.func @unlisted(%g: !g, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+1 {{'cta_group' to be one of [1, 2], but got 4}}
    tirx_tile.copy_async thread %s, %g via "tma_auto" with (cta_group = 4, mbar = %bar : i32)
        : !s, !g
    // expected-error @+1 {{'cache_hint' to be one of [evict_normal, evict_first, evict_last], but got "keep"}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (cache_hint = "keep") : !g, !s
    // expected-error @+1 {{'oob' to be one of [zero, nan], but got "one"}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (oob = "one") : !g, !s
    // expected-error @+1 {{'tma_dtype' to be one of [tf32, tfloat32], but got "f16"}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (tma_dtype = "f16") : !g, !s
    // expected-error @+1 {{'use_tma_reduce' to be one of [add, min, max, inc, dec, and, or, xor], but got "mul"}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (use_tma_reduce = "mul") : !g, !s
    // expected-error @+1 {{'tensormap_l2_promotion' to be one of [none, L2::none, L2::64B, L2::128B, L2::256B], but got "L2::32B"}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (tensormap_l2_promotion = "L2::32B")
        : !g, !s
    // expected-error @+1 {{'tensormap_l2_promotion' to be one of [0, 1, 2, 3], but got 4}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" with (tensormap_l2_promotion = 4) : !g, !s
  }
  tirx.return
}

!row = !tirx.tensor<1x8xf32>
tirx.func @gather(%row: !row, %flat: !tirx.tensor<8xf32>, %i: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // `tma_auto` chooses its own box.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{only loads by 'tma_explicit' gather or select}}
    tirx_tile.copy_async thread %s, %row via "tma_auto" with (gather4 = %i : i32) : !s, !row
    // Too few rows, and a source that is no matrix.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'gather4' takes four rows, and one row of a matrix}}
    tirx_tile.copy_async thread %s, %row via "tma_explicit" with (gather4 = %i : i32) : !s, !row
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{'gather4' takes four rows, and one row of a matrix}}
    tirx_tile.copy_async thread %s, %flat via "tma_explicit"
        with (gather4 = %i : i32, gather4 = %i : i32, gather4 = %i : i32, gather4 = %i : i32)
        : !s, !tirx.tensor<8xf32>
  }
  tirx.return
}

// The host cannot make a map of a tensor whose address the kernel loads.
tirx.func @unknown_to_the_host(%p: !tirx.ptr<f32>, %offsets: !tirx.tensor<1xi32>) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-note @+1 {{it depends on this value of the kernel}}
    %offset = tirx.load %offsets[%t] : !tirx.tensor<1xi32>
    %start = tirx.address_of %p[%offset] : !tirx.ptr<f32>
    %g = tirx.decl_tensor %start : !tirx.ptr<f32> -> !g
    // expected-error @+1 {{what a tensor map describes must be known before the launch}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" : !g, !s
  }
  tirx.return
}
