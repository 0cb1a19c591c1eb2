// With none of our passes before it, upstream's conversion refuses what it
// cannot lower rightly.

// RUN: tirx-opt %s --convert-gpu-to-nvvm --split-input-file --verify-diagnostics
// RUN: mlir-opt %s --load-dialect-plugin=%tirx_plugin --convert-gpu-to-nvvm --split-input-file \
// RUN:   --verify-diagnostics

gpu.module @immediate {
  gpu.func @k(%n: i32) kernel {
    // expected-error @+2 {{'cp.async.wait_group' expects 'pending' to be a constant}}
    // expected-error @+1 {{failed to legalize}}
    tirx_ptx.cp.async.wait_group(%n) : (i32) -> ()
    gpu.return
  }
}

// -----

gpu.module @chip [#nvvm.target<chip = "sm_90a">, #nvvm.target<chip = "sm_80">] {
  gpu.func @k() kernel {
    // expected-error @+2 {{'wgmma.fence.sync.aligned' needs sm_90a, but the target is sm_80}}
    // expected-error @+1 {{failed to legalize}}
    tirx_ptx.wgmma.fence sync.aligned()
    gpu.return
  }
}

// -----

gpu.module @unpinned {
  gpu.func @k(%x: f32, %matrix: i64, %keep: i1) kernel {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    // expected-error @+2 {{has registers that LLVM could touch while it runs; run}}
    // expected-error @+1 {{failed to legalize}}
    %d:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.f16.f16(
        %x, %x, %x, %x, %matrix, %matrix, %keep, %c1, %c1, %c0, %c0)
        : (f32, f32, f32, f32, i64, i64, i1, i32, i32, i32, i32) -> (f32, f32, f32, f32)
    gpu.return
  }
}

// -----

gpu.module @memory [#nvvm.target<chip = "sm_75">] {
  gpu.func @k() kernel {
    // expected-error @+2 {{larger than the 64 KiB of shared memory that a CTA has on sm_75}}
    // expected-error @+1 {{failed to legalize}}
    %s = tirx.alloc_tensor : !tirx.tensor<32768xf32, shared>
    %p = tirx.data %s : !tirx.tensor<32768xf32, shared>
    tirx.call extern "use"(%p) : (!tirx.ptr<f32, shared>) -> ()
    gpu.return
  }
}

// -----

gpu.module @name {
  gpu.func @k() kernel {
    // expected-error @+2 {{"a; b" cannot be the name of an external function}}
    // expected-error @+1 {{failed to legalize}}
    tirx.call extern "a; b"() : () -> ()
    gpu.return
  }
}

// -----

gpu.module @cluster [#nvvm.target<chip = "sm_80">] {
  // expected-error @+2 {{clusters need sm_90 or later, but the target is sm_80}}
  // expected-error @+1 {{failed to legalize}}
  tirx.func @k() attributes {kernel = #tirx.kernel<grid = [2, 1, 1], block = [32, 1, 1], cluster = [2, 1, 1]>} {
    tirx.return
  }
}
