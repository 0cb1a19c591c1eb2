// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // A local tensor is bytes on the stack, made in the entry block wherever it stands.
  // CHECK-LABEL: func @local(
  tirx.func @local() {
    // CHECK: llvm.alloca %{{.*}} x !llvm.array<24 x i8> {alignment = 64 : i64}
    // CHECK: llvm.br
    cf.br ^later
  ^later:
    %t = tirx.alloc_tensor : !tirx.tensor<2x3xf32, local>
    tirx.return
  }

  // It is aligned to its element at least. Without data, a declaration allocates.
  // CHECK-LABEL: func @aligned(
  tirx.func @aligned() {
    // CHECK-DAG: !llvm.array<32 x i8> {alignment = 16 : i64}
    %vectors = tirx.alloc_tensor : !tirx.tensor<2xvector<4xf32>, local, align = 4>
    // CHECK-DAG: !llvm.array<3 x i8> {alignment = 1 : i64}
    %nibbles = tirx.decl_tensor : !tirx.tensor<5xi4, local, align = 1>
    tirx.return
  }
}

// -----

// A shared tensor is a global of its own, behind a generic pointer. Packed elements are stored by
// atomics, so take whole words. Dynamic shared memory is external, and has no size.
// CHECK-DAG: llvm.mlir.global internal @[[TILE:.*]]() {addr_space = 3 : i32, alignment = 128 : i64} : !llvm.array<256 x i8>
// CHECK-DAG: llvm.mlir.global internal @[[NIBBLES:.*]]() {addr_space = 3 : i32, alignment = 4 : i64} : !llvm.array<8 x i8>
// CHECK-DAG: llvm.mlir.global external @[[POOL:.*]]() {addr_space = 3 : i32, alignment = 64 : i64} : !llvm.array<0 x i8>
gpu.module @kernels {
  tirx.func @shared() {
    // CHECK: %[[ADDRESS:.*]] = llvm.mlir.addressof @[[TILE]] : !llvm.ptr<3>
    // CHECK-NEXT: llvm.addrspacecast %[[ADDRESS]] : !llvm.ptr<3> to !llvm.ptr
    %tile = tirx.alloc_tensor : !tirx.tensor<8x16xf16, shared, align = 128>
    // CHECK: llvm.mlir.addressof @[[NIBBLES]]
    %nibbles = tirx.alloc_tensor : !tirx.tensor<10xi4, shared, align = 1>
    // CHECK: llvm.mlir.addressof @[[POOL]]
    %pool = tirx.alloc_tensor : !tirx.tensor<4096xui8, shared.dyn>
    tirx.return
  }
}

// -----

gpu.module @kernels {
  // A tensor is its data pointer.
  // CHECK-LABEL: func @views(
  tirx.func @views(%p: !tirx.ptr<f32>) -> !tirx.ptr<i32> {
    // CHECK-NEXT: llvm.return %arg0 : !llvm.ptr
    %t = tirx.decl_tensor %p : !tirx.ptr<f32> -> !tirx.tensor<4x4xi32>
    %data = tirx.data %t : !tirx.tensor<4x4xi32>
    tirx.return %data : !tirx.ptr<i32>
  }
}
