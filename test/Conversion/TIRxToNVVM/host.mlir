// RUN: tirx-opt %s --convert-tirx-to-launcher --convert-tirx-to-cf --convert-tirx-host-to-llvm \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

// Device code is not touched.
// CHECK-LABEL: gpu.module @kernels
// CHECK-NEXT: tirx.func @k(%arg0: !tirx.ptr<f32>)
gpu.module @kernels {
  tirx.func @k(%p: !tirx.ptr<f32>) attributes {
      kernel = #tirx.kernel<grid = [?, 1, 1], block = [?, 1, 1], cluster = [1, 1, 1]>} {
    tirx.return
  }
}

// A launcher becomes a C function that calls the runtime, and a failure branches to its end.
// CHECK: llvm.func @__tvm_ffi_main(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32, %arg3: !llvm.ptr) -> i32
// CHECK: %[[BYTE:.*]] = llvm.call @tirxBegin(%[[CALL:[0-9]+]], {{.*}}, %arg1, %arg2,
// CHECK-NEXT: %[[FAILED:.*]] = llvm.trunc %[[BYTE]]
// CHECK-NEXT: llvm.cond_br %[[FAILED]], ^[[FAIL:bb[0-9]+]],
// CHECK: ^[[FAIL]]:
// CHECK-NEXT: llvm.br ^[[END:bb[0-9]+]]
// Its math is LLVM's own, as the host has no libdevice.
// CHECK: llvm.intr.sqrt
// CHECK: llvm.call @tirxLaunch(%[[CALL]],
// CHECK: ^[[END]]:
// CHECK-NEXT: %[[STATUS:.*]] = llvm.call @tirxEnd(%[[CALL]])
// CHECK-NEXT: llvm.return %[[STATUS]]
tirx.func @main(%t: !tirx.tensor<?xf32>, %area: f32) {
  %p = tirx.data %t : !tirx.tensor<?xf32>
  %size = tirx.symbol %t[0] : !tirx.tensor<?xf32> -> i32
  %root = tirx.call intrinsic "sqrt"(%area) : (f32) -> f32
  %side = arith.fptosi %root : f32 to i32
  tirx.launch @kernels::@k grid [%size] block [%side] args(%p : !tirx.ptr<f32>)
  tirx.return
}

// -----

// A function that is no launcher is left alone.
// CHECK-LABEL: tirx.func @plain
// CHECK-NEXT: arith.addi
tirx.func @plain(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  tirx.return %y : i32
}

// -----

// All of a launcher must convert, so narrow floats are legalized first.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @narrow(%n: i32, %x: f32) {
  // expected-error @below {{failed to legalize operation 'tirx.narrow_cast'}}
  %y = tirx.narrow_cast %x : f32 to f8E5M2
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}
