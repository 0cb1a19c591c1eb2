// The verifier refuses only what no lowering could make sense of. With no
// diagnostic expected, each op here asserts that it verifies.

// RUN: tirx-opt %s --verify-roundtrip --split-input-file --verify-diagnostics -o /dev/null

!g = !tirx.tensor<8xf32>
!i = !tirx.tensor<8xi4, shared>
!v = !tirx.tensor<8xvector<2xf16>, local>
tirx.func private @left_to_the_variants(%a: !g, %i: !i, %v: !v, %x: f32) {
  // A variant, options and values of options that only another compiler knows.
  tirx_tile.copy thread %a, %a via "dma" with (burst = [1, 2], gain = %x : f32) : !g, !g
  tirx_tile.copy thread %a, %a with (cache = "banana") : !g, !g
  tirx_tile.copy_async thread %a, %a with (cta_group = 3) : !g, !g
  // An option has a type only on the ops that list it.
  tirx_tile.copy thread %a, %a with (cta_group = "banana") : !g, !g
  // Scopes of threads and of memory, and element types.
  tirx_tile.permute_layout cta %v, %a : !v, !g
  tirx_tile.copy_async warpgroup %a, %v : !g, !v
  tirx_tile.exp warp %i, %v : !i, !v
  tirx.return
}

// -----

!tile = !tirx.tensor<4x8xf32>
!flat = !tirx.tensor<32xf32>
!row = !tirx.tensor<8xf32>
!column = !tirx.tensor<4x1xf32>
!padded = !tirx.tensor<1x1x4x8xf32>
!point = !tirx.tensor<f32>
!bytes = !tirx.tensor<128xui8>
!nibbles = !tirx.tensor<256xf4E2M1FN>
tirx.func private @shapes(%t: !tile, %flat: !flat, %row: !row, %column: !column, %padded: !padded,
                          %point: !point, %bytes: !bytes, %nibbles: !nibbles, %i: i32) {
  // A copy may reshape, or broadcast.
  tirx_tile.copy thread %t, %flat : !tile, !flat
  tirx_tile.permute_layout warp %flat, %t : !flat, !tile
  tirx_tile.copy thread %t, %row : !tile, !row

  // An asynchronous one may count elements, or bits, or four rows for one.
  tirx_tile.copy_async thread %bytes, %t : !bytes, !tile
  tirx_tile.copy_async thread %nibbles, %bytes : !nibbles, !bytes
  tirx_tile.copy_async thread %t, %row
      with (gather4 = %i : i32, gather4 = %i : i32, gather4 = %i : i32, gather4 = %i : i32)
      : !tile, !row

  // Sources broadcast, and may have more leading dimensions of extent 1.
  tirx_tile.fma thread %t, %row, %column, %point : !tile, !row, !column, !point
  tirx_tile.add thread %t, %padded, %t : !tile, !padded, !tile

  // A result may keep its axes, an axis may repeat, and there may be none.
  tirx_tile.sum thread %column, %t {axes = array<i64: 1, -1>} : !column, !tile
  tirx_tile.sum thread %row, %t {axes = array<i64: -2>} : !row, !tile
  tirx_tile.max thread %point, %t {axes = array<i64: 0, 1>} : !point, !tile
  tirx_tile.min thread %flat, %t {axes = array<i64>} : !flat, !tile
  tirx.return
}

// -----

// Each of the four lanes of a row keeps its own part.
!tile = !tirx.tensor<8x8xf32, local, layout = <(8, 4, 2) : (4@laneid, 1@laneid, 1)>>
!open = !tirx.tensor<8x?xf32, local, layout = <(8, ?) : (4@laneid, 1)>>
!parts = !tirx.tensor<8x4xf32, local, layout = <(32) : (1@laneid)>>
tirx.func private @parts(%parts: !parts, %t: !tile, %open: !open) {
  tirx_tile.sum warp %parts, %t : !parts, !tile
  tirx_tile.sum warp %parts, %open : !parts, !open
  tirx.return
}

// -----

!tile = !tirx.tensor<4x8xf32>
!rows = !tirx.tensor<?x8xf32>
!any = !tirx.tensor<?x?x?xf32>
!box = !tirx.region<!tile>
!huge = !tirx.tensor<4294967296x4294967296xf32>
tirx.func private @not_constant(%t: !tile, %rows: !rows, %any: !any, %box: !box, %huge: !huge,
                                %n: i32, %p: i1) {
  // A size that is not constant is taken to fit.
  tirx_tile.copy thread %t, %rows : !tile, !rows
  tirx_tile.copy_async thread %rows, %t : !rows, !tile
  tirx_tile.add thread %t, %rows, %any : !tile, !rows, !any
  tirx_tile.sum thread %t, %rows : !tile, !rows
  tirx_tile.gemm warp %t, %any, %rows, %rows : !tile, !any, !rows, !rows
  tirx_tile.gemm_async thread %any, %rows, %t, %p : !any, !rows, !tile, i1

  // So is an extent, and a region whose extents cannot be seen.
  %r = tirx.region %t[%n for %n, %n for %n] : !tile
  tirx_tile.permute_layout warp %t, %r : !tile, !box
  tirx_tile.sum thread %t, %box : !tile, !box

  // So is a product of sizes that overflows.
  tirx_tile.permute_layout warp %t, %huge : !tile, !huge
  tirx.return
}

// -----

!mn = !tirx.tensor<16x8xf32, local>
!mk = !tirx.tensor<16x32xf16, local>
!km = !tirx.tensor<32x16xf16, local>
!kn = !tirx.tensor<32x8xf16, local>
!nk = !tirx.tensor<8x32xf16, local>
!staged = !tirx.tensor<1x16x1x32xf16, shared>
tirx.func private @transposes(%c: !mn, %mk: !mk, %km: !km, %kn: !kn, %nk: !nk, %staged: !staged,
                              %p: i1) {
  // B is K by N in one product, and N by K in the other.
  tirx_tile.gemm warp %c, %mk, %kn, %c : !mn, !mk, !kn, !mn
  tirx_tile.gemm warp %c, %km, %nk, %c {transpose_a, transpose_b} : !mn, !km, !nk, !mn
  tirx_tile.gemm_async thread %c, %mk, %nk, %p : !mn, !mk, !nk, i1
  tirx_tile.gemm_async thread %c, %km, %kn, %p {transpose_a, transpose_b} : !mn, !km, !kn, i1
  // Dimensions of extent 1 do not count.
  tirx_tile.gemm_async thread %c, %staged, %nk, %p : !mn, !staged, !nk, i1
  tirx.return
}

// -----

!c = !tirx.tensor<64x128xf32, tmem>
!halves = !tirx.tensor<2x64x64xf32, tmem>
!a = !tirx.tensor<64x16xf16, shared>
!copies = !tirx.tensor<2x64x16xf16, tmem>
!b = !tirx.tensor<128x16xf16, shared>
tirx.func private @pairs(%c: !c, %halves: !halves, %a: !a, %copies: !copies, %b: !b, %p: i1, %n: i32) {
  // In tensor memory, C may be two halves of N, and A two copies.
  tirx_tile.gemm_async thread %halves, %copies, %b, %p : !halves, !copies, !b, i1
  // Each CTA of a pair has half of B.
  tirx_tile.gemm_async thread %c, %a, %a, %p with (cta_group = 2) : !c, !a, !a, i1
  // With a group that is unknown or impossible, N is left to the variant.
  tirx_tile.gemm_async thread %c, %a, %a, %p with (cta_group = %n : i32) : !c, !a, !a, i1
  tirx_tile.gemm_async thread %c, %a, %a, %p with (cta_group = 3) : !c, !a, !a, i1
  tirx.return
}
