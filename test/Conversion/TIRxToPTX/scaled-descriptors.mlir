// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_103a --canonicalize --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// The operands are: to, two unused, M, N, K, transpose A and B, CTA group, negate A and B, sparse.
//
// Bits 7-9 are A's type, 10-12 B's, 17-22 N / 8, and 27-28 M / 128. Bit 23 says that the scales are
// ue8m0, and bit 31 that K is 96.
// CHECK-LABEL: func @formats(
tirx.func @formats(%to: !tirx.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c8 = arith.constant 8 : i32
  %c32 = arith.constant 32 : i32
  %c64 = arith.constant 64 : i32
  %c96 = arith.constant 96 : i32
  %c128 = arith.constant 128 : i32
  %c256 = arith.constant 256 : i32
  %false = arith.constant false
  // e4m3 is 0, and e3m2 is 4.
  // CHECK: tirx.store %c[[#0x08A01000]]_i32, %arg0[%c0_i32]
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float32", "float8_e4m3fn", "float6_e3m2fn", "float8_e8m0fnu", "float8_e8m0fnu"](
      %to, %c0, %c0, %c128, %c128, %c32, %false, %false, %c1, %false, %false, %false)
      : (!tirx.ptr<i32>, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  // Where both are e2m1, that is 1.
  // CHECK-NEXT: tirx.store %c[[#0x10400480]]_i32,
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float32", "float4_e2m1fn", "float4_e2m1fn", "float8_e4m3fn", "float8_e4m3fn"](
      %to, %c0, %c0, %c256, %c256, %c64, %false, %false, %c2, %false, %false, %false)
      : (!tirx.ptr<i32>, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  // CHECK-NEXT: tirx.store %c[[#%d,0x88820480 - 0x100000000]]_i32,
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float32", "float4_e2m1fn", "float4_e2m1fn", "float8_e8m0fnu", "float8_e8m0fnu"](
      %to, %c0, %c0, %c128, %c8, %c96, %false, %false, %c1, %false, %false, %false)
      : (!tirx.ptr<i32>, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  tirx.return
}

// The id of A's scales is in bits 29-30, and that of B's in 4-5.
// CHECK-LABEL: func @scale_ids(
tirx.func @scale_ids(%to: !tirx.ptr<i32>, %id: i32) {
  // CHECK: %[[OLD:.*]] = tirx.load %arg0[%c0_i32]
  // CHECK-DAG: %[[CLEARED:.*]] = arith.andi %[[OLD]], %c[[#%d,0x9FFFFFCF - 0x100000000]]_i32
  // CHECK-DAG: %[[A:.*]] = arith.shli %arg1, %c29_i32
  // CHECK-DAG: %[[B:.*]] = arith.shli %arg1, %c4_i32
  // CHECK-DAG: %[[WITH_A:.*]] = arith.ori %[[CLEARED]], %[[A]]
  // CHECK: %[[NEW:.*]] = arith.ori %[[WITH_A]], %[[B]]
  // CHECK-NEXT: tirx.store %[[NEW]], %arg0[%c0_i32]
  tirx.call intrinsic "cuda.runtime_instr_desc"(%to, %id) : (!tirx.ptr<i32>, i32) -> ()
  tirx.return
}

// -----

// Only fp4 takes e4m3 scales, and the sum is always f32.
tirx.func @bad_types(%p: !tirx.ptr) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c32 = arith.constant 32 : i32
  %c128 = arith.constant 128 : i32
  %false = arith.constant false
  // expected-error @below {{expects a float32 result, and fp8, fp6 or fp4 with float8_e8m0fnu scales or fp4 with float8_e4m3fn scales}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float32", "float8_e5m2", "float8_e5m2", "float8_e4m3fn", "float8_e4m3fn"](
      %p, %c0, %c0, %c128, %c128, %c32, %false, %false, %c1, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  // expected-error @below {{expects a float32 result}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float16", "float8_e5m2", "float8_e5m2", "float8_e8m0fnu", "float8_e8m0fnu"](
      %p, %c0, %c0, %c128, %c128, %c32, %false, %false, %c1, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  // expected-error @below {{cannot multiply float8_e5m2 by tf32}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float32", "float8_e5m2", "tf32", "float8_e8m0fnu", "float8_e8m0fnu"](
      %p, %c0, %c0, %c128, %c128, %c32, %false, %false, %c1, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  tirx.return
}

// One CTA has 128 rows. K is 96 only where each CTA has that many.
tirx.func @bad_shapes(%p: !tirx.ptr) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c32 = arith.constant 32 : i32
  %c64 = arith.constant 64 : i32
  %c96 = arith.constant 96 : i32
  %c128 = arith.constant 128 : i32
  %false = arith.constant false
  // expected-error @below {{expects M among [128], N a multiple of 8 up to 256, and K among [32], but got 64x64x32}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float32", "float8_e5m2", "float8_e5m2", "float8_e8m0fnu", "float8_e8m0fnu"](
      %p, %c0, %c0, %c64, %c64, %c32, %false, %false, %c1, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  // expected-error @below {{expects M among [256, 128], N a multiple of 16 up to 256, and K among [64], but got 128x64x96}}
  tirx.call intrinsic "cuda.tcgen05_encode_instr_descriptor_block_scaled"
      ["float32", "float4_e2m1fn", "float4_e2m1fn", "float8_e8m0fnu", "float8_e8m0fnu"](
      %p, %c0, %c0, %c128, %c64, %c96, %false, %false, %c2, %false, %false, %false)
      : (!tirx.ptr, i32, i32, i32, i32, i32, i1, i1, i32, i1, i1, i1) -> ()
  tirx.return
}
