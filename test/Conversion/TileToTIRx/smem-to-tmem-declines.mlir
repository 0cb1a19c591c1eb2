// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_100a --verify-diagnostics

!t = !tirx.tensor<128x4xf32, tmem, layout = <(128, 4) : (1@TLane, 1@TCol)>>
!s = !tirx.tensor<128x4xf32, shared>

// It copies one way, a tile of known size, from one thread.
!unknown = !tirx.tensor<?x4xf32, shared>
tirx.func private @what_it_copies(%t: !t, %s: !s, %unknown: !unknown) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it copies only from shared to tensor memory}}
  tirx_tile.copy_async thread %s, %t via "smem->tmem" : !s, !t
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the extent of dimension 0 of a tile is not constant}}
  tirx_tile.copy_async thread %t, %unknown via "smem->tmem" : !t, !unknown
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{its scope must be 'thread'}}
  tirx_tile.copy_async warp %t, %s via "smem->tmem" : !t, !s
  tirx.return
}

// It does not convert, and an element must fit in a cell.
!s_f16 = !tirx.tensor<128x4xf16, shared>
!s_f64 = !tirx.tensor<128x4xf64, shared>
!t_f64 = !tirx.tensor<128x4xf64, tmem, layout = <(128, 4) : (1@TLane, 1@TCol)>>
tirx.func private @widths(%t: !t, %halves: !s_f16, %to: !t_f64, %from: !s_f64) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the elements must have one width, of at most 32 bits}}
  tirx_tile.copy_async thread %t, %halves via "smem->tmem" : !t, !s_f16
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the elements must have one width, of at most 32 bits}}
  tirx_tile.copy_async thread %to, %from via "smem->tmem" : !t_f64, !s_f64
  tirx.return
}

tirx.func private @options(%t: !t, %s: !s) {
  // No format of the source is known.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it cannot decompress}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" with (decompress = 1) : !t, !s
  // A shape of 128 rows leaves no warp to get a copy.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'tcgen05.cp' has no such 'shape' and 'multicast'}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem"
      with (shape = "128x128b", multicast = "warpx4") : !t, !s
  // The rows have 128 bits, and no replica.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{declined: the lanes and columns are not those of 'tcgen05.cp'}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" with (shape = "128x256b") : !t, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{declined: the lanes and columns are not those of 'tcgen05.cp'}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" with (multicast = "warpx4") : !t, !s
  tirx.return
}

// A value that the option does not list is an error.
tirx.func private @unlisted(%t: !t, %s: !s) {
  // expected-error @+1 {{'shape' to be one of [128x256b, 128x128b, 64x128b, 32x128b, 4x256b], but got "16x64b"}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" with (shape = "16x64b") : !t, !s
  // expected-error @+1 {{'multicast' to be one of [warpx2::02_13, warpx2::01_23, warpx4], but got "warpx2"}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" with (multicast = "warpx2") : !t, !s
  // expected-error @+1 {{'cta_group' to be one of [1, 2], but got 0}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" with (cta_group = 0) : !t, !s
  tirx.return
}

// With its replica, a tile from lane 64 would end in lane 191.
!late = !tirx.tensor<64x4xf32, tmem,
    layout = <(64, 4) : (1@TLane, 1@TCol), replica (2) : (64@TLane), offset (64@TLane)>>
!half = !tirx.tensor<64x4xf32, shared>
tirx.func private @last_lane(%t: !late, %s: !half) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{from lane 64, a copy of 64x128b would pass the last lane of tensor memory}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" : !late, !half
  tirx.return
}

// Unswizzled rows must be 16 bytes apart. The shapes' reasons are each given once.
!padded = !tirx.tensor<128x4xf32, shared, strides = [8, 1]>
tirx.func private @padded(%t: !t, %s: !padded) {
  // expected-error @+2 {{no variant}}
  // expected-note-re @+1 {{declined: the lanes and columns are not those of 'tcgen05.cp'; or blocks of 128x4 are not made of eight lines of 16 bytes along K, as a tensor core reads them with this swizzle{{.}}'source' would fit with the layout 'swizzled'}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" : !t, !padded
  tirx.return
}
