// The steps of --convert-tirx-to-nvvm, each alone.

// RUN: split-file %s %t
// RUN: tirx-opt %t/kernel.mlir --tirx-attach-target='chip=sm_90a isa-version=86 fast-math=true' \
// RUN:   | FileCheck %s --check-prefix=TARGET
// TARGET: gpu.module @kernels [#nvvm.target<O = 3, chip = "sm_90a", features = "+ptx86", flags = {fast, ftz}>]
// TARGET: arith.addf %arg0, %arg0 : f32

// RUN: not tirx-opt %t/kernel.mlir --tirx-attach-target=chip=hopper 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: expected 'chip' to name a GPU

// RUN: not tirx-opt %t/kernel.mlir --tirx-check-target 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: error: 'gpu.module' op has no target; run --tirx-attach-target first

// Upstream's pass serves too.
// RUN: not tirx-opt %t/kernel.mlir --nvvm-attach-target=chip=sm_75 --tirx-check-target 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHECKED
// CHECKED: kernel.mlir:7:7: error: 'cp.async.wait_all' needs sm_80 or later
// CHECKED: kernel.mlir:8:7: error: 'tirx.sync' op cannot be lowered yet; run --convert-tirx-to-ptx first

// RUN: tirx-opt %t/kernel.mlir --tirx-lower-scope-ids | FileCheck %s --check-prefix=IDS
// IDS: %[[X:.*]] = nvvm.read.ptx.sreg.tid.x range <i32, 0, 64>
// IDS: "use"(%[[X]],

// RUN: tirx-opt %t/kernel.mlir --tirx-attach-target='chip=sm_80 fast-math=true' --tirx-apply-fast-math \
// RUN:   | FileCheck %s --check-prefix=FAST
// FAST: arith.addf %arg0, %arg0 fastmath<contract>

// RUN: not tirx-opt %t/kernel.mlir --tirx-apply-fast-math 2>&1 | FileCheck %s --check-prefix=MODE
// RUN: not tirx-opt %t/kernel.mlir --tirx-attach-target=chip=sm_80 --nvvm-attach-target=chip=sm_90 \
// RUN:   --tirx-flush-subnormals 2>&1 | FileCheck %s --check-prefix=MODE
// MODE: error: 'gpu.module' op needs targets that agree on the float mode

// DEFINE: %{convert} = tirx-opt %t/kernel.mlir --convert-tirx-to-ptx=chip=sm_80 \
// DEFINE:   --tirx-attach-target=chip=sm_80 --tirx-lower-scope-ids --convert-tirx-device-to-nvvm
// RUN: %{convert} | FileCheck %s --check-prefix=CONVERTED --implicit-check-not=denormal
// CONVERTED: llvm.func @k
// CONVERTED: llvm.fadd
// CONVERTED: nvvm.barrier

// RUN: %{convert} --tirx-flush-subnormals | FileCheck %s --check-prefix=FLUSHED
// FLUSHED: llvm.func @k{{.*}}denormal_fp_math_f32 = "preserve-sign,preserve-sign"

// Registers can be followed once they are SSA values in the function's own blocks.
// RUN: tirx-opt %t/wgmma.mlir --tirx-pin-async-registers | FileCheck %s --check-prefix=EARLY
// RUN: tirx-opt %t/wgmma.mlir --convert-tirx-to-cf --tirx-pin-async-registers \
// RUN:   | FileCheck %s --check-prefix=EARLY
// RUN: tirx-opt %t/wgmma.mlir --convert-tirx-to-cf --tirx-promote-registers --tirx-pin-async-registers \
// RUN:   | FileCheck %s --check-prefix=PINNED
// EARLY: wgmma.mma_async
// EARLY-NOT: tirx.pinned
// PINNED: wgmma.mma_async {{.*}} {tirx.pinned}

//--- kernel.mlir
module attributes {tirx.ftz} {
  gpu.module @kernels {
    gpu.func @k(%x: f32) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
      %t = tirx.scope_id thread in cta
      %y = arith.addf %x, %x : f32
      tirx.call extern "use"(%t, %y) : (i32, f32) -> ()
      tirx_ptx.cp.async.wait_all()
      tirx.sync cta
      gpu.return
    }
  }
}

//--- wgmma.mlir
gpu.module @kernels {
  gpu.func @k(%x: f32, %matrix: i64, %runs: i1) kernel {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %sum = tirx.alloc_tensor : !tirx.tensor<1xf32, local>
    %p = tirx.data %sum : !tirx.tensor<1xf32, local>
    scf.if %runs {
      %d:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.f16.f16(
          %x, %x, %x, %x, %matrix, %matrix, %runs, %c1, %c1, %c0, %c0)
          : (f32, f32, f32, f32, i64, i64, i1, i32, i32, i32, i32) -> (f32, f32, f32, f32)
      tirx.store %d#0, %p[%c0] : !tirx.ptr<f32, local>
    }
    gpu.return
  }
}
