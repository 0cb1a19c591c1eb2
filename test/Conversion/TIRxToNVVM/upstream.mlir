// Upstream's own conversions lower our ops, through the dialect's interface.

// RUN: mlir-opt %s --load-dialect-plugin=%tirx_plugin --load-pass-plugin=%tirx_plugin \
// RUN:   --pass-pipeline='builtin.module(tirx-apply-layouts,gpu.module(convert-gpu-to-nvvm),convert-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | FileCheck %s --implicit-check-not=tirx.load --implicit-check-not=_memref --implicit-check-not=unrealized

// CHECK-LABEL: llvm.func @kernel
// CHECK: llvm.load
// CHECK: llvm.inline_asm {{.*}}tanh.approx.f32
// CHECK: llvm.store
gpu.module @kernels {
  gpu.func @kernel(%m: memref<?xf32>) kernel {
    %i = gpu.thread_id x
    %t = tirx.from_memref %m : memref<?xf32> to !tirx.tensor<?xf32>
    %x = tirx.load %t[%i : index] : !tirx.tensor<?xf32>
    %y = tirx_ptx.tanh approx.f32(%x) : (f32) -> f32
    memref.store %y, %m[%i] : memref<?xf32>
    gpu.return
  }
}

// CHECK-LABEL: llvm.func @host
// CHECK: llvm.load
func.func @host(%m: memref<4x?xi8>, %i: i32) -> i8 {
  %t = tirx.from_memref %m : memref<4x?xi8> to !tirx.tensor<4x?xui8>
  %x = tirx.load %t[%i, %i] : !tirx.tensor<4x?xui8>
  return %x : i8
}
