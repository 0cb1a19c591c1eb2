// The layouts that no tensor map, or no box, can describe.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --split-input-file \
// RUN:   --verify-diagnostics

!s = !tirx.tensor<8x32xf16, shared>
!shifted = !tirx.tensor<8x32xf16, offset = 4>
!padded = !tirx.tensor<8x32xf16, strides = [36, 1]>
!columns = !tirx.tensor<8x32xf16, strides = [1, 8]>
!swizzled = !tirx.tensor<8x32xf16, layout = <(256) : (1), swizzle(3, 2, 3)>>
!wide = !tirx.tensor<8x64xf16>
tirx.func @global_memory(%shifted: !shifted, %padded: !padded, %columns: !columns,
                         %swizzled: !swizzled, %wide: !wide) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // An offset of 8 bytes.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the tensor does not start at a multiple of 16 bytes}}
    tirx_tile.copy_async thread %shifted, %s via "tma_auto" : !shifted, !s
    // Rows 72 bytes apart.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a stride in global memory is not a multiple of 16 bytes}}
    tirx_tile.copy_async thread %padded, %s via "tma_auto" : !padded, !s
    // TMA does not transpose.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the elements that are adjacent in shared memory are not so in global memory}}
    tirx_tile.copy_async thread %columns, %s via "tma_auto" : !columns, !s
    // It swizzles only shared memory.
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the layout in global memory is not made of strides}}
    tirx_tile.copy_async thread %swizzled, %s via "tma_auto" : !swizzled, !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the layout in global memory is not made of strides}}
    tirx_tile.copy_async thread %swizzled, %s via "tma_explicit" : !swizzled, !s
    // A region from byte 8 of its rows.
    %c0 = arith.constant 0 : i32
    %c4 = arith.constant 4 : i32
    %c8 = arith.constant 8 : i32
    %c32 = arith.constant 32 : i32
    %part = tirx.region %wide[%c0 for %c8, %c4 for %c32] : !wide
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the box does not start at a multiple of 16 bytes in global memory}}
    tirx_tile.copy_async thread %part, %s via "tma_auto" : !tirx.region<!wide>, !s
  }
  tirx.return
}

// -----

!g = !tirx.tensor<8x32xf16>
!shifted = !tirx.tensor<8x32xf16, shared, layout = <(256) : (1), offset (32)>>
!padded = !tirx.tensor<8x32xf16, shared, strides = [40, 1]>
!spread = !tirx.tensor<8x32xf16, shared, strides = [64, 2]>
!odd_swizzle = !tirx.tensor<8x32xf16, shared, layout = <(256) : (1), swizzle(2, 2, 3)>>
!swizzle_32 = !tirx.tensor<8x32xf16, shared, layout = <(256) : (1), swizzle(3, 1, 3)>>
!swizzle_128 = !tirx.tensor<8x32xf16, shared, layout = <(256) : (1), swizzle(3, 3, 3)>>
!out_of_phase = !tirx.tensor<8x32xf16, shared, offset = 64,
    layout = <(256) : (1), swizzle(3, 2, 3)>>
tirx.func @shared_memory(%g: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    // An offset of 64 bytes.
    %shifted = tirx.alloc_tensor : !shifted
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the tile does not start at a multiple of 128 bytes in shared memory}}
    tirx_tile.copy_async thread %g, %shifted via "tma_auto" : !g, !shifted
    // Rows 80 bytes apart are not one box, and cannot each start one.
    %padded = tirx.alloc_tensor : !padded
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the tile in shared memory is not row-major}}
    tirx_tile.copy_async thread %g, %padded via "tma_explicit" : !g, !padded
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the boxes would not start at multiples of 128 bytes in shared memory}}
    tirx_tile.copy_async thread %g, %padded via "tma_auto" : !g, !padded
    // A gap after each element.
    %spread = tirx.alloc_tensor : !spread
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{no 16 bytes are adjacent in shared memory}}
    tirx_tile.copy_async thread %g, %spread via "tma_auto" : !g, !spread
    // The hardware swizzles chunks of 16 bytes, not of 8.
    %odd = tirx.alloc_tensor : !odd_swizzle
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the swizzle is not one of the hardware's}}
    tirx_tile.copy_async thread %g, %odd via "tma_auto" : !g, !odd_swizzle
    // It swizzles addresses, so a view 128 bytes in would see another pattern.
    %p = tirx.data %spread : !spread
    %late = tirx.decl_tensor %p : !tirx.ptr<f16, shared> -> !out_of_phase
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a swizzled tensor must start at a multiple of 512 bytes}}
    tirx_tile.copy_async thread %g, %late via "tma_auto" : !g, !out_of_phase
    // Rows of 64 bytes, in swizzles of 32 and of 128.
    %narrow = tirx.alloc_tensor : !swizzle_32
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a row of the box is wider than the swizzle}}
    tirx_tile.copy_async thread %g, %narrow via "tma_explicit" : !g, !swizzle_32
    %wide = tirx.alloc_tensor : !swizzle_128
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the rows of the box are narrower than the swizzle}}
    tirx_tile.copy_async thread %g, %wide via "tma_explicit" : !g, !swizzle_128
  }
  tirx.return
}

// -----

// `tma_explicit` neither joins nor cuts dimensions.
!s = !tirx.tensor<512xf16, shared>
!deep = !tirx.tensor<2x2x2x2x4x8xf16>
!long = !tirx.tensor<512xf16>
!thin = !tirx.tensor<128x4xf16>
tirx.func @literal(%deep: !deep, %long: !long, %thin: !thin) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a tensor map has 1 to 5 dimensions, not 6}}
    tirx_tile.copy_async thread %deep, %s via "tma_explicit" : !deep, !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a box has at most 256 elements along a dimension}}
    tirx_tile.copy_async thread %long, %s via "tma_explicit" : !long, !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a row of the box is not a multiple of 16 bytes}}
    tirx_tile.copy_async thread %thin, %s via "tma_explicit" : !thin, !s
  }
  tirx.return
}

// -----

// 24 elements do not divide a block of 32.
!g = !tirx.tensor<64xf16, layout = <(2, 32) : (512, 1)>>
!s = !tirx.tensor<24xf16, shared>
tirx.func @across_blocks(%g: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %c0 = arith.constant 0 : i32
    %c24 = arith.constant 24 : i32
    %s = tirx.alloc_tensor : !s
    %part = tirx.region %g[%c0 for %c24] : !g
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the region cuts across the tiles of global memory}}
    tirx_tile.copy_async thread %part, %s via "tma_auto" : !tirx.region<!g>, !s
  }
  tirx.return
}

// -----

// Rows of 3 on one side, and of 8 on the other.
!g = !tirx.tensor<3x8xf32, strides = [16, 1]>
!s = !tirx.tensor<8x3xf32, shared, strides = [4, 1]>
tirx.func @other_rows(%g: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{the layouts cannot be cut to the same digits}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" : !g, !s
  }
  tirx.return
}

// -----

// The tile needs the 20 columns cut into eights. Uncut, the boxes would be only 64 bytes apart.
!g = !tirx.tensor<4x20xf16, strides = [24, 1]>
!s = !tirx.tensor<4x16xf16, shared, layout = <(4, 2, 8) : (8, 32, 1)>>
tirx.func @uneven_cut(%g: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %c0 = arith.constant 0 : i32
    %c4 = arith.constant 4 : i32
    %c16 = arith.constant 16 : i32
    %s = tirx.alloc_tensor : !s
    %part = tirx.region %g[%c0 for %c4, %c0 for %c16] : !g
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{a size or a start is not a multiple of 8}}
    tirx_tile.copy_async thread %part, %s via "tma_auto" : !tirx.region<!g>, !s
  }
  tirx.return
}

// -----

// The driver takes no stride of 2^40 bytes.
!g = !tirx.tensor<2x128xi8, strides = [1099511627776, 1]>
!s = !tirx.tensor<2x128xi8, shared>
tirx.func @huge_stride(%g: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+1 {{expects strides from 0 to 1099511627775, but got 1099511627776}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" : !g, !s
  }
  tirx.return
}
