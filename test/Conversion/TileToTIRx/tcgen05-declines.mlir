// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_100a --split-input-file --verify-diagnostics

// Matrices of so many rows, and results of so many rows and 64 columns.
!s16 = !tirx.tensor<16x16xf16, shared, layout = <(256) : (1), swizzle(3, 1, 3)>>
!s32 = !tirx.tensor<32x16xf16, shared, layout = <(512) : (1), swizzle(3, 1, 3)>>
!s64 = !tirx.tensor<64x16xf16, shared, layout = <(1024) : (1), swizzle(3, 1, 3)>>
!s128 = !tirx.tensor<128x16xf16, shared, layout = <(2048) : (1), swizzle(3, 1, 3)>>
!c16 = !tirx.tensor<16x64xf32, tmem, layout = <(16, 64) : (1@TLane, 1@TCol)>>
!c32 = !tirx.tensor<32x64xf32, tmem, layout = <(32, 64) : (1@TLane, 1@TCol)>>
!c64 = !tirx.tensor<64x64xf32, tmem, layout = <(64, 64) : (1@TLane, 1@TCol)>>
!c = !tirx.tensor<128x64xf32, tmem, layout = <(128, 64) : (1@TLane, 1@TCol)>>

!in_shared = !tirx.tensor<128x64xf32, shared>
!plain = !tirx.tensor<128x16xf16, shared>
!unknown = !tirx.tensor<?x16xf16, shared>
tirx.func private @operands(%c: !c, %a: !s128, %b: !s64, %s: !in_shared, %plain: !plain,
                            %unknown: !unknown, %p: i1) {
  // One thread issues it.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{its scope must be 'thread' or 'warp'}}
  tirx_tile.gemm_async warpgroup %c, %a, %b, %p via "tcgen05" : !c, !s128, !s64, i1
  // C is in shared memory.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the result is not in tensor memory}}
  tirx_tile.gemm_async thread %s, %a, %b, %p via "tcgen05" : !in_shared, !s128, !s64, i1
  // Unswizzled rows of A lie 32 bytes apart, and not 16.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{blocks of 128x16 are not made of eight lines of 16 bytes}}
  tirx_tile.gemm_async thread %c, %plain, %b, %p via "tcgen05" : !c, !plain, !s64, i1
  // The shape is a constant.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the extent of dimension 0 of a tile is not constant}}
  tirx_tile.gemm_async thread %c, %unknown, %b, %p via "tcgen05" : !c, !unknown, !s64, i1
  tirx.return
}

!a_f32 = !tirx.tensor<128x4xf32, shared>
!b_f32 = !tirx.tensor<64x4xf32, shared>
tirx.func private @f32(%c: !c, %a: !a_f32, %b: !b_f32, %p: i1) {
  // To lose precision must be asked for.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it multiplies f16, bf16, fp8, f32 with the option 'is_AB_tf32', or scaled fp8 or fp4, into f32}}
  tirx_tile.gemm_async thread %c, %a, %b, %p via "tcgen05" : !c, !a_f32, !b_f32, i1
  // A step of K is 32 bytes.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{K must be a multiple of 8}}
  tirx_tile.gemm_async thread %c, %a, %b, %p via "tcgen05" with (is_AB_tf32 = 1)
      : !c, !a_f32, !b_f32, i1
  tirx.return
}

tirx.func private @rows(%c16: !c16, %c32: !c32, %c: !c, %s16: !s16, %s32: !s32, %s64: !s64,
                        %s128: !s128, %p: i1) {
  // No instruction has 16.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a CTA must have 32, 64 or 128 rows, not 16}}
  tirx_tile.gemm_async thread %c16, %s16, %s64, %p via "tcgen05" : !c16, !s16, !s64, i1
  // 32 rows without `.ws`, and `.ws` in a pair.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'weight_stationary', which 32 rows need, goes with one CTA and no scales}}
  tirx_tile.gemm_async thread %c32, %s32, %s64, %p via "tcgen05" : !c32, !s32, !s64, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'weight_stationary', which 32 rows need, goes with one CTA and no scales}}
  tirx_tile.gemm_async thread %c, %s128, %s32, %p via "tcgen05"
      with (weight_stationary = 1, cta_group = 2) : !c, !s128, !s32, i1
  // `mma_m` counts the rows of both CTAs.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'mma_m' must be 256}}
  tirx_tile.gemm_async thread %c, %s128, %s32, %p via "tcgen05" with (mma_m = 128, cta_group = 2)
      : !c, !s128, !s32, i1
  // A value that the option does not list is an error.
  // expected-error @+1 {{expects the option 'cta_group' to be one of [1, 2], but got 4}}
  tirx_tile.gemm_async thread %c, %s128, %s16, %p via "tcgen05" with (cta_group = 4)
      : !c, !s128, !s16, i1
  tirx.return
}

!spread = !tirx.tensor<64x64xf32, tmem, layout = <(64, 64) : (1@TLane, 2@TCol)>>
!side_by_side = !tirx.tensor<2x64x32xf32, tmem, layout = <(2, 64, 32) : (32@TCol, 1@TLane, 1@TCol)>>
tirx.func private @layouts(%c32: !c32, %c64: !c64, %spread: !spread, %two: !side_by_side,
                           %s32: !s32, %s64: !s64, %p: i1) {
  // Every other column.
  // expected-error @+2 {{no variant}}
  // expected-note-re @+1 {{the result does not lie as the tensor core writes it{{.}}'c' would fit with the layout 'tcgen05_d'}}
  tirx_tile.gemm_async thread %spread, %s64, %s64, %p via "tcgen05" : !spread, !s64, !s64, i1
  // A pair, and `.ws`, fill all 128 lanes.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the result does not lie as the tensor core writes it, with half of N in the upper 64 lanes}}
  tirx_tile.gemm_async thread %c64, %s64, %s32, %p via "tcgen05" with (cta_group = 2)
      : !c64, !s64, !s32, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the result does not lie as the tensor core writes it, with a quarter of N in each 32 lanes}}
  tirx_tile.gemm_async thread %c32, %s32, %s64, %p via "tcgen05" with (weight_stationary = 1)
      : !c32, !s32, !s64, i1
  // Two halves count as one matrix only if they lie 64 lanes apart.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a matrix has 3 dimensions}}
  tirx_tile.gemm_async thread %two, %s64, %s64, %p via "tcgen05" : !side_by_side, !s64, !s64, i1
  tirx.return
}

// Only a result that has 16 lanes of each warp may start in lane 16.
!from_16 = !tirx.tensor<64x64xf32, tmem, layout = <(64, 64) : (1@TLane, 1@TCol), offset (16@TLane)>>
!from_8 = !tirx.tensor<64x64xf32, tmem,
    layout = <(4, 16, 64) : (32@TLane, 1@TLane, 1@TCol), offset (8@TLane)>>
tirx.func private @first_lane(%x: !from_16, %y: !from_8, %s: !s64, %p: i1) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the result must start in lane 0, not 16}}
  tirx_tile.gemm_async thread %x, %s, %s, %p via "tcgen05" : !from_16, !s64, !s64, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the result must start in lane 0 or 16, not 8}}
  tirx_tile.gemm_async thread %y, %s, %s, %p via "tcgen05" : !from_8, !s64, !s64, i1
  tirx.return
}

!s257 = !tirx.tensor<257x16xf16, shared>
!prime = !tirx.tensor<128x257xf32, tmem, layout = <(128, 257) : (1@TLane, 1@TCol)>>
!folded = !tirx.tensor<64x32xf32, tmem, layout = <(64, 2, 16) : (1@TLane, 64@TLane, 1@TCol)>>
tirx.func private @columns(%c: !c, %prime: !prime, %folded: !folded, %s32: !s32, %s64: !s64,
                           %s128: !s128, %s257: !s257, %p: i1) {
  // 257 has no parts, and in a pair each CTA needs 8 rows of B.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{declined: N must be made of equal parts of at most 256 columns, which are multiples of 8}}
  tirx_tile.gemm_async thread %prime, %s128, %s257, %p via "tcgen05" : !prime, !s128, !s257, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{declined: N must be made of equal parts of at most 256 columns, which are multiples of 16}}
  tirx_tile.gemm_async thread %c, %s128, %s32, %p via "tcgen05" with (mma_n = 8, cta_group = 2)
      : !c, !s128, !s32, i1
  // `.ws` has three widths, and a folded result is one instruction whatever `mma_n` says.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{with 'weight_stationary', N must be made of equal parts of 64, 128 or 256}}
  tirx_tile.gemm_async thread %c, %s128, %s64, %p via "tcgen05"
      with (weight_stationary = 1, mma_n = 32) : !c, !s128, !s64, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{with 'weight_stationary', N must be 64, 128 or 256}}
  tirx_tile.gemm_async thread %folded, %s64, %s32, %p via "tcgen05" : !folded, !s64, !s32, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{with 'weight_stationary', N must be 64, 128 or 256}}
  tirx_tile.gemm_async thread %folded, %s64, %s32, %p via "tcgen05" with (mma_n = 16)
      : !folded, !s64, !s32, i1
  tirx.return
}

// Eight columns of fp8 are only half of the 16 bytes that are transposed at once.
!c8 = !tirx.tensor<128x8xf32, tmem, layout = <(128, 8) : (1@TLane, 1@TCol)>>
!a_fp8 = !tirx.tensor<128x32xf8E5M2, shared, layout = <(4096) : (1), swizzle(4, 1, 3)>>
!b_fp8 = !tirx.tensor<32x8xf8E5M2, shared, strides = [16, 1]>
tirx.func private @transposed_fp8(%c: !c8, %a: !a_fp8, %b: !b_fp8, %p: i1) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{with a transposed B of 8 bits, N must be made of equal parts of at most 256 columns, which are multiples of 16}}
  tirx_tile.gemm_async thread %c, %a, %b, %p via "tcgen05" {transpose_b} : !c8, !a_fp8, !b_fp8, i1
  tirx.return
}

!once = !tirx.tensor<64x16xf16, tmem, layout = <(64, 16) : (1@TLane, 1@TCol)>>
!odd = !tirx.tensor<64x16xf16, tmem, layout = <(64, 16) : (1@TLane, 1@TCol), offset (1@TCol)>>
!halves = !tirx.tensor<64x64xf32, tmem, layout = <(64, 2, 32) : (1@TLane, 64@TLane, 1@TCol)>>
tirx.func private @a_in_tensor_memory(%c: !c64, %h: !halves, %a: !once, %odd: !odd, %b: !s64, %p: i1) {
  // The upper half of the result has no A in its lanes.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{A does not lie in the lanes of the result, with K along the columns}}
  tirx_tile.gemm_async thread %h, %a, %b, %p via "tcgen05" : !halves, !once, !s64, i1
  // An address cannot name the second half of a cell.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{A does not start at a whole cell of 32 bits}}
  tirx_tile.gemm_async thread %c, %odd, %b, %p via "tcgen05" : !c64, !odd, !s64, i1
  tirx.return
}

// -----

// These fit, and each case changes them.
!c = !tirx.tensor<128x128xf32, tmem, layout = <(128, 128) : (1@TLane, 1@TCol)>>
!m = !tirx.tensor<128x64xf4E2M1FN, shared, layout = <(8192) : (1), swizzle(5, 1, 3)>>
!f = !tirx.tensor<128x2xf8E8M0FNU, tmem,
    layout = <(4, 32, 2) : (4@TCol, 1@TLane, 1@TCol), replica (4) : (32@TLane)>>

!c64 = !tirx.tensor<64x128xf32, tmem, layout = <(64, 128) : (1@TLane, 1@TCol)>>
!m64 = !tirx.tensor<64x64xf4E2M1FN, shared, layout = <(4096) : (1), swizzle(5, 1, 3)>>
!folded = !tirx.tensor<64x128xf32, tmem, layout = <(64, 2, 64) : (1@TLane, 64@TLane, 1@TCol)>>
tirx.func private @scaled_shapes(%c: !c, %m: !m, %f: !f, %c64: !c64, %m64: !m64, %folded: !folded,
                                 %p: i1) {
  // fp4 has no product without factors.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{or scaled fp8 or fp4, into f32}}
  tirx_tile.gemm_async thread %c, %m, %m, %p via "tcgen05" : !c, !m, !m, i1
  // With them, there is no `.ws`, and no M of 64.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{goes with one CTA and no scales}}
  tirx_tile.gemm_async thread %c, %m, %m, %f, %f, %p via "tcgen05" with (weight_stationary = 1)
      : !c, !m, !m, !f, !f, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a scaled product has 128 rows for each CTA}}
  tirx_tile.gemm_async thread %c64, %m64, %m, %f, %f, %p via "tcgen05" : !c64, !m64, !m, !f, !f, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a scaled product has 128 rows for each CTA}}
  tirx_tile.gemm_async thread %folded, %m64, %m64, %f, %f, %p via "tcgen05" with (cta_group = 2)
      : !folded, !m64, !m64, !f, !f, i1
  // A part of N cannot start in the middle of a column of factors.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{as scale factors come 32 to a column, N must be made of equal parts of at most 256 columns, which are multiples of 32}}
  tirx_tile.gemm_async thread %c, %m, %m, %f, %f, %p via "tcgen05" with (mma_n = 16)
      : !c, !m, !m, !f, !f, i1
  tirx.return
}

!once = !tirx.tensor<128x2xf8E8M0FNU, tmem, layout = <(4, 32, 2) : (4@TCol, 1@TLane, 1@TCol)>>
!odd = !tirx.tensor<128x2xf8E8M0FNU, tmem,
    layout = <(4, 32, 2) : (4@TCol, 1@TLane, 1@TCol), replica (4) : (32@TLane), offset (1@TCol)>>
!threes = !tirx.tensor<129x2xf8E8M0FNU, tmem, layout = <(86, 3) : (1@TLane, 1@TCol)>>
tirx.func private @factors(%c: !c, %m: !m, %f: !f, %once: !once, %odd: !odd, %threes: !threes, %p: i1) {
  // Only the first warp has them.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the scale factors are not in tensor memory, with 2 for each row and instruction, 32 rows to a column, and a copy for each warp}}
  tirx_tile.gemm_async thread %c, %m, %m, %once, %f, %p via "tcgen05" : !c, !m, !m, !once, !f, i1
  // A pair of factors starts at byte 0 or 2 of a cell.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the scale factors must start in lane 0, at a multiple of 2 bytes}}
  tirx_tile.gemm_async thread %c, %m, %m, %f, %odd, %p via "tcgen05" : !c, !m, !m, !f, !odd, i1
  // Runs of 3 elements, in rows of 2.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a layout does not line up with the rows of its matrix}}
  tirx_tile.gemm_async thread %c, %m, %m, %f, %threes, %p via "tcgen05"
      : !c, !m, !m, !f, !threes, i1
  tirx.return
}
