// RUN: tirx-opt %s --split-input-file --verify-diagnostics --verify-roundtrip | FileCheck %s

// CHECK-LABEL: @syntax
// CHECK-NEXT: tirx.shared_address %arg0 : !tirx.ptr<f16, shared>
// CHECK-NEXT: tirx.matrix_descriptor tcgen05 %arg0 leading %arg1 stride %arg1 swizzle %arg1 :
// CHECK-NEXT: tirx.instruction_descriptor[64, 8, 32] {saturate} : ui8, i8 -> i32
// CHECK-NEXT: tirx.instruction_descriptor[256, 32, 64] {cta_group = 2 : i64}
// CHECK-SAME: : f4E2M1FN, f4E2M1FN -> f32 scaled f8E4M3FN
tirx.func @syntax(%p: !tirx.ptr<f16, shared>, %i: i32) {
  %0 = tirx.shared_address %p : !tirx.ptr<f16, shared>
  %1 = tirx.matrix_descriptor tcgen05 %p leading %i stride %i swizzle %i : !tirx.ptr<f16, shared>
  %2 = tirx.instruction_descriptor [64, 8, 32] {saturate} : ui8, i8 -> i32
  %3 = tirx.instruction_descriptor [256, 32, 64] {cta_group = 2}
      : f4E2M1FN, f4E2M1FN -> f32 scaled f8E4M3FN
  tirx.return
}

// -----

// expected-error @+1 {{cannot multiply float16 by tf32}}
%0 = tirx.instruction_descriptor [128, 8, 16] : f16, tf32 -> f32

// -----

// expected-error @+1 {{expects a CTA group of 1 or 2, but got 4}}
%0 = tirx.instruction_descriptor [128, 8, 16] {cta_group = 4} : f16, f16 -> f32

// -----

// expected-error @+1 {{cannot transpose fp6 or fp4}}
%0 = tirx.instruction_descriptor [128, 8, 32] {transpose_a} : f4E2M1FN, f8E5M2 -> f32

// -----

// expected-error @+1 {{cannot accumulate bfloat16 in float16}}
%0 = tirx.instruction_descriptor [128, 8, 16] : bf16, bf16 -> f16

// -----

// expected-error @+1 {{fp4 with float8_e4m3fn scales}}
%0 = tirx.instruction_descriptor [128, 8, 32] : f8E5M2, f8E5M2 -> f32 scaled f8E4M3FN

// -----

// expected-error @+1 {{negates only floats, and saturates only integers}}
%0 = tirx.instruction_descriptor [128, 8, 16] {saturate} : f16, f16 -> f32

// -----

// expected-error @+1 {{N a multiple of 8 up to 256, and K among [16], but got 128x12x16}}
%0 = tirx.instruction_descriptor [128, 12, 16] : f16, f16 -> f32
