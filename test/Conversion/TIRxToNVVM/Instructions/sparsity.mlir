// RUN: tirx-opt %s --convert-tirx-to-nvvm="chip=sm_107a isa-version=94" --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s
// RUN: not tirx-opt %s --convert-tirx-to-nvvm="chip=sm_107f isa-version=94" --split-input-file \
// RUN:   2>&1 | FileCheck %s --check-prefix=LACKS

gpu.module @kernels {
  // Four words of halves become two, and a word of indices.
  // CHECK-LABEL: func @compress(
  tirx.func @compress(%i: i32, %n: i32) {
    // CHECK: "spcompress.b16.b2.sp::2:4.x2 {$0}, {$1, $2}, {$3, $4, $5, $6}, $7;"
    // LACKS: error: 'spcompress.b16.b2.sp::2:4.x2' needs sm_107a, but the target is sm_107f
    %0:3 = tirx_ptx.spcompress "b16.b2.sp::2:4.x2"(%i, %i, %i, %i, %n)
        : (i32, i32, i32, i32, i32) -> (i32, i32, i32)
    tirx.return
  }

  // Two groups of four halves are four words. Their kept halves are two, and the indices one.
  // CHECK-LABEL: func @decompress(
  tirx.func @decompress(%meta: i32, %i: i32) {
    // CHECK: "spdecompress.b16.b2.sp::2:4.x2 {$0, $1, $2, $3}, {$4}, {$5, $6};"
    %0:4 = tirx_ptx.spdecompress "b16.b2.sp::2:4.x2"(%meta, %i, %i)
        : (i32, i32, i32) -> (i32, i32, i32, i32)
    tirx.return
  }
}

// -----

// Only 2:4 is compressed.
tirx.func @other_ratio(%i: i32, %n: i32) {
  // expected-error @below {{expects '.sp::2:4' after 'spcompress.b16.b2', but got '.sp::1:4'}}
  %0:2 = tirx_ptx.spcompress "b16.b2.sp::1:4.x1"(%i, %i, %n) : (i32, i32, i32) -> (i32, i32)
  tirx.return
}

// -----

// One group of sixteen bytes is four words.
tirx.func @short_result(%meta: i32, %i: i32) {
  // expected-error @below {{expects 2 operands and 4 results, but got 2 and 2}}
  %0:2 = tirx_ptx.spdecompress "b8.b4.sp::1:16.x1"(%meta, %i) : (i32, i32) -> (i32, i32)
  tirx.return
}

// -----

// Even one kept half takes a word.
tirx.func @half_a_word(%meta: i32, %h: f16) {
  // expected-error @below {{expects 'kept' to be any type of 32 bits, but got f16}}
  %0 = tirx_ptx.spdecompress "b16.b2.sp::1:2.x1"(%meta, %h) : (i32, f16) -> i32
  tirx.return
}
