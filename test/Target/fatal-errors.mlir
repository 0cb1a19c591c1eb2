// Where LLVM's back end gives up, the tool reports that and exits as usual.

// RUN: not tirx-compile %s --arch=sm_75 --emit=ptx 2>&1 | FileCheck %s
// CHECK: error: LLVM: Cannot select

gpu.module @kernels {
  llvm.func @k() attributes {nvvm.kernel} {
    llvm.call_intrinsic "llvm.nvvm.cp.async.wait.all"() : () -> ()
    llvm.return
  }
}
