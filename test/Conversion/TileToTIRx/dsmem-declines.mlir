// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_90 --verify-diagnostics

!s = !tirx.tensor<8xf16, shared>

// Both tiles are shared, and of one type.
!g = !tirx.tensor<8xf16>
!other = !tirx.tensor<8xi16, shared>
tirx.func private @what_it_copies(%s: !s, %g: !g, %other: !other) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it copies only from shared to shared memory}}
  tirx_tile.copy_async thread %s, %g via "dsmem" : !s, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it cannot convert 'i16' to 'f16'}}
  tirx_tile.copy_async thread %s, %other via "dsmem" : !s, !other
  tirx.return
}

// Neither option may be left out, and one thread issues the copy.
tirx.func private @how_it_is_issued(%s: !s, %bar: i32) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs the options 'remote_cta_id' and 'mbar'}}
  tirx_tile.copy_async thread %s, %s via "dsmem" with (remote_cta_id = 1) : !s, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs the options 'remote_cta_id' and 'mbar'}}
  tirx_tile.copy_async thread %s, %s via "dsmem" with (mbar = %bar : i32) : !s, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{its scope must be 'thread'}}
  tirx_tile.copy_async warp %s, %s via "dsmem" with (remote_cta_id = 1, mbar = %bar : i32) : !s, !s
  tirx.return
}

// A bulk copy moves aligned multiples of 16 bytes.
!spread = !tirx.tensor<8xf16, shared, strides = [2]>
!shifted = !tirx.tensor<8xf16, shared, offset = 4>
tirx.func private @not_16_bytes(%s: !s, %spread: !spread, %shifted: !shifted, %bar: i32) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{no 16 bytes are adjacent and aligned on both sides}}
  tirx_tile.copy_async thread %s, %spread via "dsmem" with (remote_cta_id = 1, mbar = %bar : i32)
      : !s, !spread
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{no 16 bytes are adjacent and aligned on both sides}}
  tirx_tile.copy_async thread %shifted, %s via "dsmem" with (remote_cta_id = 1, mbar = %bar : i32)
      : !shifted, !s
  tirx.return
}
