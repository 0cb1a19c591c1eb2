// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_80 --verify-diagnostics

!g = !tirx.tensor<8xf16>
!s = !tirx.tensor<8xf16, shared>

// `cp.async` neither stores, nor converts, nor counts bytes at an mbarrier.
tirx.func private @what_it_copies(%s: !s, %g: !g, %other: !tirx.tensor<8xbf16>, %bar: i32) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it copies only from global to shared memory}}
  tirx_tile.copy_async thread %g, %s via "ldgsts" : !g, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it cannot convert 'bf16' to 'f16'}}
  tirx_tile.copy_async thread %s, %other via "ldgsts" : !s, !tirx.tensor<8xbf16>
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it signals no mbarrier}}
  tirx_tile.copy_async thread %s, %g via "ldgsts" with (mbar = %bar : i32) : !s, !g
  tirx.return
}

// `direct` is one instruction: neither for a warp, nor for 32 bytes.
!long_g = !tirx.tensor<16xf16>
!long_s = !tirx.tensor<16xf16, shared>
tirx.func private @direct(%s: !s, %g: !g, %long_s: !long_s, %long_g: !long_g) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'direct' copies 4, 8 or 16 bytes in one thread}}
  tirx_tile.copy_async warp %s, %g via "ldgsts" with (direct = 1) : !s, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'direct' copies 4, 8 or 16 bytes in one thread}}
  tirx_tile.copy_async thread %long_s, %long_g via "ldgsts" with (direct = 1) : !long_s, !long_g
  tirx.return
}

// It reads at least 4 adjacent bytes.
!spread = !tirx.tensor<8xf16, strides = [2]>
!repeated = !tirx.tensor<8xf16, layout = <(8) : (0)>>
tirx.func private @not_adjacent(%s: !s, %spread: !spread, %repeated: !repeated) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{no 32 bits are adjacent and aligned on both sides}}
  tirx_tile.copy_async thread %s, %spread via "ldgsts" : !s, !spread
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the source repeats its elements}}
  tirx_tile.copy_async thread %s, %repeated via "ldgsts" : !s, !repeated
  tirx.return
}

// A value that the option does not list is an error.
tirx.func private @unlisted(%s: !s, %g: !g) {
  // expected-error @+1 {{expects the option 'prefetch_size' to be one of [-1, 64, 128, 256], but got 32}}
  tirx_tile.copy_async thread %s, %g via "ldgsts" with (prefetch_size = 32) : !s, !g
  // expected-error @+1 {{expects the option 'fill_mode' to be one of [zero], but got "nan"}}
  tirx_tile.copy_async thread %s, %g via "ldgsts" with (fill_mode = "nan") : !s, !g
  tirx.return
}
