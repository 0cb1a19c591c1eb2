// Stock mlir-opt gets our dialects, passes and translation from the plugin.

// DEFINE: %{opt} = mlir-opt %s --load-dialect-plugin=%tirx_plugin --load-pass-plugin=%tirx_plugin
// DEFINE: %{lower} = tirx-lower-to-nvvm{chip=sm_90a launchers=false}
// RUN: %{opt} | FileCheck %s --check-prefix=PARSED
// RUN: %{opt} --pass-pipeline='builtin.module(%{lower},gpu-module-to-binary{format=isa})' \
// RUN:   | FileCheck %s --check-prefix=PTX

// Only our translation turns the dictionary into metadata, whose text is then
// among the bytes of the bitcode.
// RUN: %{opt} --pass-pipeline='builtin.module(%{lower},gpu-module-to-binary{format=llvm})' \
// RUN:   | %python %S/extract_object.py | llvm-dis | FileCheck %s --check-prefix=LLVM

// PARSED: tirx_tile.fill thread
// PARSED: tirx_ptx.bar sync
// PTX: gpu.binary @kernels
// PTX-SAME: .entry pair_kernel
// PTX-SAME: bar.sync
// LLVM: call {{.*}}, !tirx.attrs ![[ATTRS:[0-9]+]]
// LLVM: !{!"stage", i64 2}
gpu.module @kernels {
  gpu.func @pair_kernel(%out: !tirx.tensor<2xf32>, %x: f32) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : i32
    tirx_tile.fill thread %out, %x : !tirx.tensor<2xf32>, f32
    tirx_ptx.bar sync(%c0) attrs {stage = 2} : (i32) -> ()
    gpu.return
  }
}
