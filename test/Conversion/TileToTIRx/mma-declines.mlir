// `gemm` has one variant, so nothing needs to force it.

// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_80 --verify-diagnostics

// These fit, and each case changes them.
!a = !tirx.tensor<16x8xf16, local, layout = <(2, 8, 4, 2) : (2, 4@laneid, 1@laneid, 1)>>
!b = !tirx.tensor<8x8xf16, local, layout = <(4, 2, 8) : (1@laneid, 1, 4@laneid)>>
!d = !tirx.tensor<16x8xf32, local, layout = <(2, 8, 4, 2) : (2, 4@laneid, 1@laneid, 1)>>

// `mma.sync` is an instruction of a warp, on registers.
!shared = !tirx.tensor<8x8xf16, shared>
tirx.func private @scopes(%d: !d, %a: !a, %b: !b, %shared: !shared) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs a whole warp, but its scope is 'thread'}}
  tirx_tile.gemm thread %d, %a, %b, %d : !d, !a, !b, !d
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{all operands must be 'local', with no swizzle}}
  tirx_tile.gemm warp %d, %a, %shared, %d : !d, !a, !shared, !d
  tirx.return
}

// Two types of input, and a result of f16.
!b_bf16 = !tirx.tensor<8x8xbf16, local, layout = <(4, 2, 8) : (1@laneid, 1, 4@laneid)>>
tirx.func private @types(%d: !d, %a: !a, %b: !b, %other: !b_bf16) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it multiplies only f16 or bf16 into f32}}
  tirx_tile.gemm warp %d, %a, %other, %d : !d, !a, !b_bf16, !d
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it multiplies only f16 or bf16 into f32}}
  tirx_tile.gemm warp %a, %a, %b, %d : !a, !a, !b, !d
  tirx.return
}

// Runs of 3 elements, in rows of 8.
!threes = !tirx.tensor<6x8xf16, local, layout = <(16, 3) : (1@laneid, 1)>>
!a6 = !tirx.tensor<16x6xf16, local, layout = <(16, 2, 3) : (1@laneid, 16@laneid, 1)>>
!b6 = !tirx.tensor<6x8xf16, local, layout = <(3, 2, 8) : (1, 1@laneid, 4@laneid)>>
tirx.func private @digits(%d: !d, %a: !a6, %threes: !threes, %b: !b6) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a layout does not line up with the rows of its matrix}}
  tirx_tile.gemm warp %d, %a, %threes, %d : !d, !a6, !threes, !d
  // K is 2 times 3 in A, and 3 times 2 in B.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the operands disagree on the extent or the layout of K}}
  tirx_tile.gemm warp %d, %a, %b, %d : !d, !a6, !b6, !d
  tirx.return
}

!adjacent_rows = !tirx.tensor<16x8xf32, local, layout = <(8, 2, 4, 2) : (4@laneid, 2, 1@laneid, 1)>>
!all_columns = !tirx.tensor<8x8xf16, local, layout = <(4, 2, 8) : (1@laneid, 1, 2)>>
!other_k = !tirx.tensor<8x8xf16, local, layout = <(2, 4, 8) : (1, 1@laneid, 4@laneid)>>
tirx.func private @fragments(%d: !d, %a: !a, %b: !b, %c: !adjacent_rows, %x: !all_columns,
                             %y: !other_k) {
  // A thread has rows 8 apart of A and D, but adjacent ones of C.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{along M, the threads do not hold the fragments of an m16n8 instruction}}
  tirx_tile.gemm warp %d, %a, %b, %c : !d, !a, !b, !adjacent_rows
  // It has all columns of B, and not one.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{along N, the threads do not hold the fragments of an m16n8 instruction}}
  tirx_tile.gemm warp %d, %a, %x, %d : !d, !a, !all_columns, !d
  // It has other places along K in B than in A.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{along K, the threads do not hold the fragments of an m16n8 instruction}}
  tirx_tile.gemm warp %d, %a, %y, %d : !d, !a, !other_k, !d
  tirx.return
}

// An N of 4 is half an instruction.
!b4 = !tirx.tensor<8x4xf16, local, layout = <(4, 2, 4) : (1@laneid, 1, 8@laneid)>>
!d4 = !tirx.tensor<16x4xf32, local, layout = <(2, 8, 4) : (1, 4@laneid, 1@laneid)>>
tirx.func private @single_columns(%d: !d4, %a: !a, %b: !b4) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a thread does not hold pairs of columns of the result}}
  tirx_tile.gemm warp %d, %a, %b, %d : !d4, !a, !b4, !d4
  tirx.return
}
