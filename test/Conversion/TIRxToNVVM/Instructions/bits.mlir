// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_75 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // Amounts, positions and counts have 32 bits whatever the type.
  // CHECK-LABEL: func @fields(
  tirx.func @fields(%l: i64, %n: i32, %i: i32) {
    // CHECK: "shr.s64 $0, $1, $2;", "=l,l,r"
    %0 = tirx_ptx.shr s64(%l, %n) : (i64, i32) -> i64
    // CHECK: "shf.l.wrap.b32 $0, $1, $2, $3;", "=r,r,r,r"
    %1 = tirx_ptx.shf l.wrap.b32(%i, %i, %n) : (i32, i32, i32) -> i32
    // CHECK: "popc.b64 $0, $1;", "=r,l"
    %2 = tirx_ptx.popc b64(%l) : (i64) -> i32
    // CHECK: "bfi.b64 $0, $1, $2, $3, $4;", "=l,l,l,r,r"
    %3 = tirx_ptx.bfi b64(%l, %l, %i, %n) : (i64, i64, i32, i32) -> i64
    // CHECK: "prmt.b32.rc8 $0, $1, $2, $3;", "=r,r,r,r"
    %4 = tirx_ptx.prmt b32.rc8(%i, %i, %n) : (i32, i32, i32) -> i32
    tirx.return
  }

  // The truth table is an immediate. With a predicate, the word may be left out.
  // CHECK-LABEL: func @logic(
  tirx.func @logic(%c: i1, %i: i32, %j: i32, %k: i32) {
    %c150 = arith.constant 150 : i32
    // CHECK: "xor.pred $0, $1, $2;", "=b,b,b"
    %0 = tirx_ptx.xor pred(%c, %c) : (i1, i1) -> i1
    // CHECK: "lop3.b32 $0, $1, $2, $3, 150;", "=r,r,r,r"
    %1 = tirx_ptx.lop3 b32(%i, %j, %k, %c150) : (i32, i32, i32, i32) -> i32
    // CHECK: "lop3.or.b32 $0|$1, $2, $3, $4, 150, $5;", "=r,=b,r,r,r,b"
    %2:2 = tirx_ptx.lop3 or.b32(%i, %j, %k, %c150, %c) : (i32, i32, i32, i32, i1) -> (i32, i1)
    // CHECK: "lop3.and.b32 _|$0, $1, $2, $3, 150, $4;", "=b,r,r,r,b"
    %3 = tirx_ptx.lop3 and.b32(%i, %j, %k, %c150, %c) : (i32, i32, i32, i32, i1) -> i1
    tirx.return
  }
}

// -----

// A truth table is a constant of eight bits.
gpu.module @kernels {
  tirx.func @tables(%i: i32) {
    %c256 = arith.constant 256 : i32
    // expected-error @below {{254, 255], but got 256}}
    %0 = tirx_ptx.lop3 b32(%i, %i, %i, %c256) : (i32, i32, i32, i32) -> i32
    // expected-error @below {{'lop3.b32' expects 'table' to be a constant}}
    %1 = tirx_ptx.lop3 b32(%i, %i, %i, %i) : (i32, i32, i32, i32) -> i32
    tirx.return
  }
}

// -----

// A left shift has no sign.
tirx.func @signed_left_shift(%i: i32) {
  // expected-error @below {{expects '.b16', '.b32' or '.b64' after 'shl', but got '.s32'}}
  %0 = tirx_ptx.shl s32(%i, %i) : (i32, i32) -> i32
  tirx.return
}

// -----

// A count has 32 bits even for b64.
tirx.func @wide_count(%l: i64) {
  // expected-error @below {{expects 'd' to be an integer of 32 bits, but got i64}}
  %0 = tirx_ptx.clz b64(%l) : (i64) -> i64
  tirx.return
}

// -----

// A field has a start and a length.
tirx.func @no_length(%i: i32) {
  // expected-error @below {{expects 3 operands and 1 results, but got 2 and 1}}
  %0 = tirx_ptx.bfe u32(%i, %i) : (i32, i32) -> i32
  tirx.return
}
