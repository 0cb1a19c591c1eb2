// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s
// RUN: not tirx-opt %s --convert-tirx-to-nvvm=chip=sm_89 --split-input-file 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LACKS

gpu.module @kernels {
  // The numbers of operands and results say whether `mov` packs or unpacks.
  // CHECK-LABEL: func @moves(
  tirx.func @moves(%i: i32, %x: f32) -> i32 {
    // CHECK: "mov.b64 $0, {$1, $2};", "=l,r,f"
    %pair = tirx_ptx.mov b64(%i, %x) : (i32, f32) -> i64
    // CHECK: "mov.b64 {$0, $1, $2, $3}, $4;", "=h,=h,=h,=h,l"
    %0:4 = tirx_ptx.mov b64(%pair) : (i64) -> (i16, i16, i16, i16)
    // CHECK: "mov.b64 {_, $0}, $1;", "=r,l"
    %halves:2 = tirx_ptx.mov b64(%pair) : (i64) -> (i32, i32)
    tirx.return %halves#1 : i32
  }

  // Addresses are operands like any other, with no brackets.
  // CHECK-LABEL: func @addresses(
  tirx.func @addresses(%l: i64, %p: !tirx.ptr, %smem: i32, %rank: i32) {
    // CHECK: "cvta.shared.u64 $0, $1;", "=l,l"
    %0 = tirx_ptx.cvta shared.u64(%l) : (i64) -> !tirx.ptr
    // CHECK: "isspacep.global $0, $1;", "=b,l"
    %1 = tirx_ptx.isspacep global(%p) : (!tirx.ptr) -> i1
    // CHECK: "mapa.shared::cluster.u32 $0, $1, $2;", "=r,r,r"
    // LACKS: error: 'mapa.shared::cluster.u32' needs sm_90 or later, but the target is sm_89
    %2 = tirx_ptx.mapa "shared::cluster.u32"(%smem, %rank) : (i32, i32) -> i32
    // CHECK: "getctarank.u64 $0, $1;", "=r,l"
    %3 = tirx_ptx.getctarank u64(%p) : (!tirx.ptr) -> i32
    tirx.return
  }
}

// -----

// A generic address has 64 bits.
tirx.func @narrow_generic(%smem: i32, %rank: i32) {
  // expected-error @below {{'.u32' needs '.shared::cluster'}}
  %0 = tirx_ptx.mapa u32(%smem, %rank) : (i32, i32) -> i32
  tirx.return
}

// -----

// The lanes of a pair are equally wide.
tirx.func @uneven_lanes(%i: i32, %s: i16) {
  // expected-error @below {{expects 'a' to be any type of 32 bits, but got i16}}
  %0 = tirx_ptx.mov b64(%i, %s) : (i32, i16) -> i64
  tirx.return
}

// -----

// A register has two lanes or four.
tirx.func @three_lanes(%s: i16) {
  // expected-error @below {{but got 3 and 1}}
  %0 = tirx_ptx.mov b64(%s, %s, %s) : (i16, i16, i16) -> i64
  tirx.return
}
