// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_100a --canonicalize --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// The operands are: to, M, N, K, transpose A and B, CTA group, negate A and B, saturate, sparse.
//
// Bit 2 is sparse, 3 saturate, 4-5 D's type, 7-9 A's, 10-12 B's, 13 and 14 negate, 15 and 16
// transpose, 17-22 N / 8, and 24-28 M / 16.
// CHECK-LABEL: func @formats(
tirx.func @formats(%to: !tirx.ptr<i32>) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c8 = arith.constant 8 : i32
  %c16 = arith.constant 16 : i32
  %c24 = arith.constant 24 : i32
  %c32 = arith.constant 32 : i32
  %c64 = arith.constant 64 : i32
  %c128 = arith.constant 128 : i32
  %c256 = arith.constant 256 : i32
  %false = arith.constant false
  %true = arith.constant true
  // f32 is 1, and f16 is 0.
  // CHECK: tirx.store %c[[#0x08400010]]_i32, %arg0[%c0_i32]
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "float16", "float16"](
      %to, %c128, %c256, %c16, %false, %false, %c1, %false, %false, %false, %false)
      : (!tirx.ptr<i32>, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // bf16 is 1. This is sparse, for a pair of CTAs, with A transposed and B negated.
  // CHECK-NEXT: tirx.store %c[[#0x1010C494]]_i32,
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "bfloat16", "bfloat16"](
      %to, %c256, %c64, %c32, %true, %false, %c2, %false, %true, %false, %true)
      : (!tirx.ptr<i32>, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // s32 is 2, s8 is 1, and u8 is 0. This saturates.
  // CHECK-NEXT: tirx.store %c[[#0x040600A8]]_i32,
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["int32", "int8", "uint8"](
      %to, %c64, %c24, %c32, %false, %false, %c1, %false, %false, %true, %false)
      : (!tirx.ptr<i32>, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // e2m1 is 5, and e5m2 is 1. A is negated, and B transposed.
  // CHECK-NEXT: tirx.store %c[[#0x08052680]]_i32,
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor"
      ["float16", "float4_e2m1fn", "float8_e5m2"](
      %to, %c128, %c16, %c32, %false, %true, %c1, %true, %false, %false, %false)
      : (!tirx.ptr<i32>, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // tf32 is 2. M may be 32 for the widths that `.ws` has.
  // CHECK-NEXT: tirx.store %c[[#0x02100910]]_i32,
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "tf32", "tf32"](
      %to, %c32, %c64, %c8, %false, %false, %c1, %false, %false, %false, %false)
      : (!tirx.ptr<i32>, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  tirx.return
}

// -----

// A and B are of one kind, which decides what D may be.
tirx.func @bad_types(%p: !tirx.ptr) {
  %c1 = arith.constant 1 : i32
  %c16 = arith.constant 16 : i32
  %c64 = arith.constant 64 : i32
  %false = arith.constant false
  // expected-error @below {{'cuda.tcgen05_encode_instr_descriptor' cannot multiply float16 by int8}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "float16", "int8"](
      %p, %c64, %c64, %c16, %false, %false, %c1, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{cannot multiply float64 by float64}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "float64", "float64"](
      %p, %c64, %c64, %c16, %false, %false, %c1, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{cannot accumulate bfloat16 in float16}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float16", "bfloat16", "bfloat16"](
      %p, %c64, %c64, %c16, %false, %false, %c1, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  tirx.return
}

// Each flag is a constant, and goes with some types only.
tirx.func @bad_flags(%p: !tirx.ptr, %n: i32, %c: i1) {
  %c1 = arith.constant 1 : i32
  %c32 = arith.constant 32 : i32
  %c64 = arith.constant 64 : i32
  %false = arith.constant false
  %true = arith.constant true
  // expected-error @below {{expects every size and flag to be a constant}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["int32", "int8", "int8"](
      %p, %n, %c64, %c32, %false, %false, %c1, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{expects every size and flag to be a constant}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["int32", "int8", "int8"](
      %p, %c64, %c64, %c32, %false, %false, %c1, %false, %false, %c, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{expects a CTA group of 1 or 2, but got 32}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["int32", "int8", "int8"](
      %p, %c64, %c64, %c32, %false, %false, %c32, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{cannot transpose fp6 or fp4}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor"
      ["float32", "float6_e2m3fn", "float8_e5m2"](
      %p, %c64, %c64, %c32, %true, %false, %c1, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{negates only floats, and saturates only integers}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["int32", "int8", "int8"](
      %p, %c64, %c64, %c32, %false, %false, %c1, %true, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{negates only floats, and saturates only integers}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor"
      ["float32", "float8_e5m2", "float8_e5m2"](
      %p, %c64, %c64, %c32, %false, %false, %c1, %false, %false, %true, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  tirx.return
}

// Sparsity doubles K. A pair of CTAs, wide integers and a transposed B of bytes each coarsen N.
tirx.func @bad_shapes(%p: !tirx.ptr) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c8 = arith.constant 8 : i32
  %c16 = arith.constant 16 : i32
  %c32 = arith.constant 32 : i32
  %c40 = arith.constant 40 : i32
  %c64 = arith.constant 64 : i32
  %false = arith.constant false
  %true = arith.constant true
  // expected-error @below {{expects M among [64, 128], N a multiple of 8 up to 256, and K among [32], but got 64x8x16}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "float16", "float16"](
      %p, %c64, %c8, %c16, %false, %false, %c1, %false, %false, %false, %true)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{expects M among [128, 256], N a multiple of 16 up to 256, and K among [16], but got 64x16x16}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["float32", "float16", "float16"](
      %p, %c64, %c16, %c16, %false, %false, %c2, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{N a multiple of 16 up to 256, and K among [32], but got 64x40x32}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor" ["int32", "int8", "int8"](
      %p, %c64, %c40, %c32, %false, %false, %c1, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  // expected-error @below {{N a multiple of 16 up to 256, and K among [32], but got 64x8x32}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor"
      ["float32", "float8_e5m2", "float8_e5m2"](
      %p, %c64, %c8, %c32, %false, %true, %c1, %false, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i1, i1, i32, i1, i1, i1, i1) -> ()
  tirx.return
}
