// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 | FileCheck %s

// A descriptor has the allocated and aligned pointers, the offset, the sizes and the strides.

gpu.module @kernels {
  // The data is the aligned pointer, made generic.
  // CHECK-LABEL: func @from_shared(
  tirx.func @from_shared(%m: memref<8xf32, #gpu.address_space<workgroup>>) {
    // CHECK: %[[ALIGNED:.*]] = llvm.extractvalue %{{.*}}[1]
    // CHECK-NEXT: llvm.addrspacecast %[[ALIGNED]] : !llvm.ptr<3> to !llvm.ptr
    %p = tirx.from_memref %m : memref<8xf32, #gpu.address_space<workgroup>> to !tirx.ptr<f32, shared>
    tirx.return
  }

  // Without a layout, a stride is the product of the sizes after it.
  // CHECK-LABEL: func @to_row_major(
  tirx.func @to_row_major(%p: !tirx.ptr<f32, shared>, %columns: i64) {
    // CHECK: %[[DATA:.*]] = llvm.addrspacecast %arg0 : !llvm.ptr to !llvm.ptr<3>
    // CHECK-NEXT: llvm.insertvalue %[[DATA]], %{{.*}}[0]
    // CHECK-NEXT: llvm.insertvalue %[[DATA]], %{{.*}}[1]
    // CHECK-DAG: %[[ROWS:.*]] = llvm.mlir.constant(4 : index)
    // CHECK-DAG: %[[ONE:.*]] = llvm.mlir.constant(1 : index)
    // CHECK-DAG: %[[ZERO:.*]] = llvm.mlir.constant(0 : index)
    // CHECK-DAG: %[[STRIDE:.*]] = llvm.mul %[[ONE]], %arg1
    // CHECK-DAG: llvm.insertvalue %[[ZERO]], %{{.*}}[2]
    // CHECK-DAG: llvm.insertvalue %[[ROWS]], %{{.*}}[3, 0]
    // CHECK-DAG: llvm.insertvalue %arg1, %{{.*}}[3, 1]
    // CHECK-DAG: llvm.insertvalue %[[STRIDE]], %{{.*}}[4, 0]
    // CHECK-DAG: llvm.insertvalue %[[ONE]], %{{.*}}[4, 1]
    %m = tirx.to_memref %p symbols [%columns]
        : !tirx.ptr<f32, shared> to memref<4x?xf32, #gpu.address_space<workgroup>>
    tirx.return
  }

  // Symbols go to the sizes, then the strides, then the offset.
  // CHECK-LABEL: func @to_strided(
  tirx.func @to_strided(%p: !tirx.ptr<f32>, %size: i64, %stride: i64, %offset: i64) {
    // CHECK-NOT: llvm.addrspacecast
    // CHECK: llvm.insertvalue %arg1, %{{.*}}[3, 0]
    // CHECK-NEXT: llvm.insertvalue %arg2, %{{.*}}[4, 0]
    // CHECK-NEXT: llvm.insertvalue %arg3, %{{.*}}[2]
    %m = tirx.to_memref %p symbols [%size, %stride, %offset]
        : !tirx.ptr<f32> to memref<?xf32, strided<[?], offset: ?>>
    tirx.return
  }
}
