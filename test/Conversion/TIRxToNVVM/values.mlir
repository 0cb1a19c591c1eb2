// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 | FileCheck %s

gpu.module @kernels {
  // Numbers of one width are bit casts. fp8 already is its bits.
  // CHECK-LABEL: func @numbers(
  tirx.func @numbers(%i: i32, %byte: i8) -> f8E5M2 {
    // CHECK-NEXT: llvm.bitcast %arg0 : i32 to vector<2xf16>
    %halves = tirx.reinterpret %i : i32 to vector<2xf16>
    // CHECK-NEXT: llvm.return %arg1 : i8
    %fp8 = tirx.reinterpret %byte : i8 to f8E5M2
    tirx.return %fp8 : f8E5M2
  }

  // All pointers are one type, except in tensor memory, where they are `i32`.
  // CHECK-LABEL: func @pointers(
  tirx.func @pointers(%p: !tirx.ptr, %l: i64, %i: i32) -> !tirx.ptr<f32, tmem> {
    // CHECK-NEXT: llvm.ptrtoint %arg0 : !llvm.ptr to i64
    %bits = tirx.reinterpret %p : !tirx.ptr to i64
    // CHECK-NEXT: llvm.inttoptr %arg1 : i64 to !llvm.ptr
    %map = tirx.reinterpret %l : i64 to !tirx.tensor_map
    %shared = tirx.reinterpret %p : !tirx.ptr to !tirx.ptr<f32, shared>
    // CHECK-NEXT: llvm.return %arg2 : i32
    %columns = tirx.reinterpret %i : i32 to !tirx.ptr<f32, tmem>
    tirx.return %columns : !tirx.ptr<f32, tmem>
  }

  // Lanes of fp6 are stored a byte each, so they are padded on the way out and cut on the way in.
  // CHECK-LABEL: func @padded(
  tirx.func @padded(%v: vector<4xf6E2M3FN>, %i: i32) {
    // CHECK-NEXT: %[[PADDED:.*]] = llvm.zext %arg0 : vector<4xi6> to vector<4xi8>
    // CHECK-NEXT: llvm.bitcast %[[PADDED]] : vector<4xi8> to i32
    %word = tirx.reinterpret %v : vector<4xf6E2M3FN> to i32
    // CHECK-NEXT: %[[BYTES:.*]] = llvm.bitcast %arg1 : i32 to vector<4xi8>
    // CHECK-NEXT: llvm.trunc %[[BYTES]] : vector<4xi8> to vector<4xi6>
    %lanes = tirx.reinterpret %i : i32 to vector<4xf6E2M3FN>
    tirx.return
  }

  // An arbitrary value is not poison, which would spread.
  // CHECK-LABEL: func @undefined(
  tirx.func @undefined() {
    // CHECK-NEXT: llvm.mlir.undef : vector<2xf32>
    %any = tirx.undef : vector<2xf32>
    tirx.return
  }

  // An offset counts bytes, and is signed.
  // CHECK-LABEL: func @offsets(
  tirx.func @offsets(%p: !tirx.ptr, %smem: i32, %l: i64, %n: i32) {
    %cm8 = arith.constant -8 : i32
    // CHECK: llvm.getelementptr %arg0[%arg3] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    %0 = tirx_ptx.addr %p, %n : !tirx.ptr
    // CHECK-NEXT: llvm.add %arg1, %arg3 : i32
    %1 = tirx_ptx.addr %smem, %n : i32
    // CHECK-NEXT: %[[WIDE:.*]] = llvm.sext %arg3 : i32 to i64
    // CHECK-NEXT: llvm.add %arg2, %[[WIDE]] : i64
    %2 = tirx_ptx.addr %l, %n : i64
    // CHECK-NEXT: %[[BACK:.*]] = llvm.mlir.constant(-8 : i64)
    // CHECK-NEXT: llvm.add %arg2, %[[BACK]] : i64
    %3 = tirx_ptx.addr %l, %cm8 : i64
    tirx.return
  }

  // A dictionary crosses upstream's patterns, and gets an op to be on where there would be none.
  // CHECK-LABEL: func @dictionaries(
  tirx.func @dictionaries(%x: f32, %p: !tirx.ptr) {
    // CHECK-NEXT: llvm.call @__nv_expf(%arg0) {tirx.attrs = {stage = 1 : i64}}
    %0 = math.exp %x {tirx.attrs = {stage = 1}} : f32
    // CHECK-NEXT: llvm.freeze %arg1 {tirx.attrs = {stage = 2 : i64}}
    %1 = tirx.reinterpret %p attrs {stage = 2} : !tirx.ptr to !tirx.ptr<f32>
    // CHECK-NEXT: llvm.inline_asm {tirx.attrs = {stage = 3 : i64},
    %2 = tirx_ptx.abs f32(%x) attrs {stage = 3} : (f32) -> f32
    tirx.return
  }
}
