// MLIR allows code outside any function, but LLVM has no place for it.

// RUN: split-file %s %t
// RUN: not tirx-compile %t/device.mlir --arch=sm_80 --emit=ptx 2>&1 | FileCheck %s
// RUN: not tirx-compile %t/host.mlir --arch=sm_80 --emit=so -o %t/host.so 2>&1 | FileCheck %s
// CHECK: {{device|host}}.mlir:2:{{[0-9]+}}: error: code must be inside a function

//--- device.mlir
gpu.module @kernels {
  tirx.exit
  gpu.func @k() kernel { gpu.return }
}

//--- host.mlir
// The launcher of this kernel would be translated together with the trap.
llvm.intr.trap
tirx.func @k() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
  }
  tirx.return
}
