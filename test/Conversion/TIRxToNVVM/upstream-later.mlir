// What upstream's conversion cannot know yet is checked on the way to LLVM IR.

// DEFINE: %{emit} = --gpu-module-to-binary=format=llvm
// RUN: not tirx-opt %s --convert-gpu-to-nvvm --tirx-restore-dictionaries \
// RUN:   --nvvm-attach-target=chip=sm_75 %{emit} 2>&1 | FileCheck %s --check-prefix=CHIP
// RUN: not tirx-opt %s --convert-gpu-to-nvvm --nvvm-attach-target=chip=sm_80 %{emit} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOST
// RUN: tirx-opt %s --convert-gpu-to-nvvm --tirx-restore-dictionaries \
// RUN:   --nvvm-attach-target=chip=sm_80 %{emit} \
// RUN:   | %python %S/../../Tools/extract_object.py | llvm-dis | FileCheck %s

gpu.module @kernels {
  gpu.func @k(%p: !tirx.ptr<f32>, %i: i32) kernel {
    // CHIP: :[[@LINE+2]]:5: error: 'cp.async.wait_all' needs sm_80 or later, but the target is sm_75
    // CHECK: asm sideeffect "cp.async.wait_all;"
    tirx_ptx.cp.async.wait_all()

    // CHECK: @llvm.nvvm.barrier{{.*}} !tirx.attrs
    tirx_ptx.bar sync(%i) attrs {stage = 1} : (i32) -> ()

    // LOST: :[[@LINE+2]]:10: error: the dictionary of this op would be lost; run --tirx-restore-dictionaries
    // CHECK: load float, {{.*}} !tirx.attrs
    %x = tirx.load %p[%i] {tirx.attrs = {stage = 2}} : !tirx.ptr<f32>
    tirx_ptx.st f32(%p, %x) : (!tirx.ptr<f32>, f32) -> ()
    gpu.return
  }
}
