// The shapes of products.

// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// (C5) of `gemm`: too few dimensions.
!m = !tirx.tensor<8x8xf32>
!v = !tirx.tensor<64xf32>
tirx.func private @vector(%m: !m, %v: !v) {
  // expected-error @+1 {{expects 'd' to be a matrix, but its shape is [64]}}
  tirx_tile.gemm warp %v, %m, %m, %m : !v, !m, !m, !m
  tirx.return
}

// -----

// (C5) Too many, once those of extent 1 are dropped.
!m = !tirx.tensor<8x8xf32>
!batch = !tirx.tensor<1x2x8x8xf32>
tirx.func private @batch(%m: !m, %batch: !batch) {
  // expected-error @+1 {{expects 'b' to be a matrix, but its shape is [1, 2, 8, 8]}}
  tirx_tile.gemm warp %m, %m, %batch, %m : !m, !m, !batch, !m
  tirx.return
}

// -----

// (C6) M.
!m = !tirx.tensor<8x8xf32>
!a = !tirx.tensor<16x8xf32>
tirx.func private @m(%m: !m, %a: !a) {
  // expected-error @+1 {{has M = 8 in 'd', but 16 in 'a'}}
  tirx_tile.gemm warp %m, %a, %m, %m : !m, !a, !m, !m
  tirx.return
}

// -----

// (C6) N, where D leaves it open.
!d = !tirx.tensor<8x?xf32>
!m = !tirx.tensor<8x8xf32>
!c = !tirx.tensor<8x16xf32>
tirx.func private @n(%d: !d, %m: !m, %c: !c) {
  // expected-error @+1 {{has N = 8 in 'b', but 16 in 'c'}}
  tirx_tile.gemm warp %d, %m, %m, %c : !d, !m, !m, !c
  tirx.return
}

// -----

// (C6) K, which is the rows of a transposed A.
!m = !tirx.tensor<8x8xf32>
!a = !tirx.tensor<16x8xf32>
tirx.func private @k(%m: !m, %a: !a) {
  // expected-error @+1 {{has K = 16 in 'a', but 8 in 'b'}}
  tirx_tile.gemm warp %m, %a, %m, %m {transpose_a} : !m, !a, !m, !m
  tirx.return
}

// -----

// (C5) of `gemm_async`: only tensor memory has halves.
!c = !tirx.tensor<2x8x4xf32, local>
!m = !tirx.tensor<8x8xf16, shared>
tirx.func private @halves_in_registers(%c: !c, %m: !m, %p: i1) {
  // expected-error @+1 {{expects 'c' to be a matrix, but its shape is [2, 8, 4]}}
  tirx_tile.gemm_async thread %c, %m, %m, %p : !c, !m, !m, i1
  tirx.return
}

// -----

// (C5) There are two copies of A, or one.
!m = !tirx.tensor<8x8xf16, tmem>
!a = !tirx.tensor<4x8x8xf16, tmem>
tirx.func private @four_copies(%m: !m, %a: !a, %p: i1) {
  // expected-error @+1 {{expects 'a' to be a matrix, but its shape is [4, 8, 8]}}
  tirx_tile.gemm_async thread %m, %a, %m, %p : !m, !a, !m, i1
  tirx.return
}

// -----

// (C5) B has no halves.
!m = !tirx.tensor<8x8xf16, tmem>
!b = !tirx.tensor<2x8x8xf16, tmem>
tirx.func private @halves_of_b(%m: !m, %b: !b, %p: i1) {
  // expected-error @+1 {{expects 'b' to be a matrix, but its shape is [2, 8, 8]}}
  tirx_tile.gemm_async thread %m, %m, %b, %p : !m, !m, !b, i1
  tirx.return
}

// -----

// (C5) Scale factors are matrices too.
!m = !tirx.tensor<8x8xf16>
!v = !tirx.tensor<8xf8E8M0FNU>
tirx.func private @scale_a(%m: !m, %v: !v, %p: i1) {
  // expected-error @+1 {{expects 'scaleA' to be a matrix, but its shape is [8]}}
  tirx_tile.gemm_async thread %m, %m, %m, %v, %m, %p : !m, !m, !m, !v, !m, i1
  tirx.return
}

// -----

// (C5) The same for B.
!m = !tirx.tensor<8x8xf16>
!v = !tirx.tensor<8xf8E8M0FNU>
tirx.func private @scale_b(%m: !m, %v: !v, %p: i1) {
  // expected-error @+1 {{expects 'scaleB' to be a matrix, but its shape is [8]}}
  tirx_tile.gemm_async thread %m, %m, %m, %m, %v, %p : !m, !m, !m, !m, !v, i1
  tirx.return
}

// -----

// (C6) M.
!m = !tirx.tensor<8x8xf16>
!a = !tirx.tensor<16x8xf16>
tirx.func private @async_m(%m: !m, %a: !a, %p: i1) {
  // expected-error @+1 {{has M = 8 in 'c', but 16 in 'a'}}
  tirx_tile.gemm_async thread %m, %a, %m, %p : !m, !a, !m, i1
  tirx.return
}

// -----

// (C6) B is N by K, and this one K by N.
!c = !tirx.tensor<8x16xf32>
!a = !tirx.tensor<8x32xf16>
!b = !tirx.tensor<32x16xf16>
tirx.func private @async_n(%c: !c, %a: !a, %b: !b, %p: i1) {
  // expected-error @+1 {{has N = 16 in 'c', but 32 in 'b'}}
  tirx_tile.gemm_async thread %c, %a, %b, %p : !c, !a, !b, i1
  tirx.return
}

// -----

// (C6) A pair of CTAs has twice the N of B.
!m = !tirx.tensor<8x8xf16>
tirx.func private @pair(%m: !m, %p: i1) {
  // expected-error @+1 {{has N = 8 in 'c', but 16 in 'b'}}
  tirx_tile.gemm_async thread %m, %m, %m, %p with (cta_group = 2) : !m, !m, !m, i1
  tirx.return
}

// -----

// (C6) Two halves have twice their N.
!c = !tirx.tensor<2x8x8xf32, tmem>
!m = !tirx.tensor<8x8xf16, shared>
tirx.func private @halves(%c: !c, %m: !m, %p: i1) {
  // expected-error @+1 {{has N = 16 in 'c', but 8 in 'b'}}
  tirx_tile.gemm_async thread %c, %m, %m, %p with (cta_group = 1) : !c, !m, !m, i1
  tirx.return
}

// -----

// (C6) K.
!m = !tirx.tensor<8x8xf16>
!b = !tirx.tensor<8x16xf16>
tirx.func private @async_k(%m: !m, %b: !b, %p: i1) {
  // expected-error @+1 {{has K = 8 in 'a', but 16 in 'b'}}
  tirx_tile.gemm_async thread %m, %m, %b, %p : !m, !m, !b, i1
  tirx.return
}
