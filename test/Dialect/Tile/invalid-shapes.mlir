// The shapes of copies, elementwise ops and reductions.

// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// (C5) of `copy`: 15 elements are not 8, and do not broadcast.
!to = !tirx.tensor<8xf32>
!from = !tirx.tensor<3x5xi8>
tirx.func private @copy(%to: !to, %from: !from) {
  // expected-error @+1 {{cannot copy a tile of shape [3, 5] to one of [8]}}
  tirx_tile.copy thread %to, %from : !to, !from
  tirx.return
}

// -----

// (C5) of `copy`: only the source broadcasts.
!to = !tirx.tensor<8xf32>
!from = !tirx.tensor<4x8xf32>
tirx.func private @copy_to_a_row(%to: !to, %from: !from) {
  // expected-error @+1 {{cannot copy a tile of shape [4, 8] to one of [8]}}
  tirx_tile.copy thread %to, %from : !to, !from
  tirx.return
}

// -----

// (C5) of `copy`: a region has its extents, and not its tensor's sizes.
!t = !tirx.tensor<8xf32>
tirx.func private @region(%t: !t, %i: i32) {
  %c4 = arith.constant 4 : i32
  %r = tirx.region %t[%i for %c4] : !t
  // expected-error @+1 {{cannot copy a tile of shape [4] to one of [8]}}
  tirx_tile.copy thread %t, %r : !t, !tirx.region<!t>
  tirx.return
}

// -----

// (C5) of `copy_async`: neither as many elements nor as many bits, and no broadcast.
!to = !tirx.tensor<4x8xf32, shared>
!from = !tirx.tensor<8xf16>
tirx.func private @copy_async(%to: !to, %from: !from) {
  // expected-error @+1 {{cannot copy a tile of shape [8] to one of [4, 8]}}
  tirx_tile.copy_async thread %to, %from : !to, !from
  tirx.return
}

// -----

// (C5) of `copy_async`: a gather fills four rows.
!to = !tirx.tensor<2x8xf32, shared>
!from = !tirx.tensor<1x8xf32>
tirx.func private @gather(%to: !to, %from: !from, %i: i32) {
  // expected-error @+1 {{cannot copy a tile of shape [1, 8] to one of [2, 8]}}
  tirx_tile.copy_async thread %to, %from with (gather4 = %i : i32) : !to, !from
  tirx.return
}

// -----

// (C5) of `permute_layout`, which does not broadcast.
!to = !tirx.tensor<4x8xf32, shared>
!from = !tirx.tensor<8xf32, shared>
tirx.func private @permute_layout(%to: !to, %from: !from) {
  // expected-error @+1 {{cannot copy a tile of shape [8] to one of [4, 8]}}
  tirx_tile.permute_layout warp %to, %from : !to, !from
  tirx.return
}

// -----

// (C5) of an elementwise op: dimensions line up from the last.
!t = !tirx.tensor<4x8xf32>
!column = !tirx.tensor<4xf32>
tirx.func private @broadcast(%t: !t, %column: !column) {
  // expected-error @+1 {{cannot broadcast a source of shape [4] to [4, 8]}}
  tirx_tile.add thread %t, %t, %column : !t, !t, !column
  tirx.return
}

// -----

// (C5) Unlike a copy, it does not reshape.
!to = !tirx.tensor<32xf32>
!from = !tirx.tensor<4x8xf16>
tirx.func private @reshape(%to: !to, %from: !from) {
  // expected-error @+1 {{cannot broadcast a source of shape [4, 8] to [32]}}
  tirx_tile.cast thread %to, %from : !to, !from
  tirx.return
}

// -----

// (C5) An unknown size does not excuse a wrong one, even in a bias.
!t = !tirx.tensor<4x8xf32>
!bias = !tirx.tensor<?x7xf32>
tirx.func private @bias(%t: !t, %bias: !bias, %x: f32) {
  // expected-error @+1 {{cannot broadcast a source of shape [?, 7] to [4, 8]}}
  tirx_tile.exp thread %t, %t, %x, %bias : !t, !t, f32, !bias
  tirx.return
}

// -----

// (C5) of a reduction: past the last axis.
!r = !tirx.tensor<4xf32>
!t = !tirx.tensor<4x8xf32>
tirx.func private @axis(%r: !r, %t: !t) {
  // expected-error @+1 {{cannot reduce axis 2 of 2 dimensions}}
  tirx_tile.sum thread %r, %t {axes = array<i64: 2>} : !r, !t
  tirx.return
}

// -----

// (C5) Before the first.
!r = !tirx.tensor<4xf32>
!t = !tirx.tensor<4x8xf32>
tirx.func private @negative_axis(%r: !r, %t: !t) {
  // expected-error @+1 {{cannot reduce axis -3 of 2 dimensions}}
  tirx_tile.reduce_negate thread %r, %t {axes = array<i64: -3>, reduction = "max"} : !r, !t
  tirx.return
}

// -----

// (C5) A tensor with no dimensions has no last one.
!t = !tirx.tensor<f32>
tirx.func private @no_axis(%t: !t) {
  // expected-error @+1 {{cannot reduce axis -1 of 0 dimensions}}
  tirx_tile.min thread %t, %t : !t, !t
  tirx.return
}

// -----

// (C6) With no layouts, threads have no parts.
!r = !tirx.tensor<8xf32, local>
!t = !tirx.tensor<4x8xf32, local>
tirx.func private @result(%r: !r, %t: !t) {
  // expected-error @+1 {{reduces a tile of shape [4, 8] to 4 elements, but the result has 8}}
  tirx_tile.max thread %r, %t : !r, !t
  tirx.return
}

// -----

// (C6) Nor have they in memory.
!r = !tirx.tensor<8xf32, shared, layout = <(8) : (1)>>
!t = !tirx.tensor<4x8xf32, shared>
tirx.func private @parts_in_memory(%r: !r, %t: !t) {
  // expected-error @+1 {{to 4 elements, but the result has 8}}
  tirx_tile.sum warp %r, %t : !r, !t
  tirx.return
}

// -----

// (C6) Parts must divide the source.
!r = !tirx.tensor<12xf32, local>
!t = !tirx.tensor<4x8xf32, local, layout = <(32) : (1@laneid)>>
tirx.func private @uneven_parts(%r: !r, %t: !t) {
  // expected-error @+1 {{to 4 elements, but the result has 12}}
  tirx_tile.sum warp %r, %t : !r, !t
  tirx.return
}

// -----

// (C5) of a fused op counts the axes of `destination`, and not of a source.
!t = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<4xf32>
!x = !tirx.tensor<1x4x8xf32>
tirx.func private @fused_axis(%t: !t, %r: !r, %x: !x) {
  // expected-error @+1 {{cannot reduce axis 2 of 2 dimensions}}
  tirx_tile.unary_reduce thread %t, %r, %x {axes = array<i64: 2>, function = "exp", reduction = "sum"}
      : !t, !r, !x
  tirx.return
}

// -----

// (C6) of a fused op.
!t = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<8xf32>
tirx.func private @fused_result(%t: !t, %r: !r) {
  // expected-error @+1 {{reduces a tile of shape [4, 8] to 4 elements, but the result has 8}}
  tirx_tile.binary_reduce thread %t, %r, %t, %t {function = "mul", reduction = "sum"}
      : !t, !r, !t, !t
  tirx.return
}

// -----

// (C7) of a fused op.
!t = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<4xf32>
tirx.func private @fused_source(%t: !t, %r: !r) {
  // expected-error @+1 {{cannot broadcast a source of shape [4] to [4, 8]}}
  tirx_tile.binary_reduce thread %t, %r, %t, %r {function = "sub", reduction = "sum"}
      : !t, !r, !t, !r
  tirx.return
}
