// A product on the tensor cores in a `gpu.func`. Upstream's conversion, between
// our two pipelines, gives the same PTX as our own. test_embedded.py runs it.

// RUN: mlir-opt %s --load-dialect-plugin=%tirx_plugin --load-pass-plugin=%tirx_plugin \
// RUN:   --pass-pipeline='builtin.module(tirx-prepare-for-nvvm{chip=sm_90a launchers=false},gpu.module(convert-gpu-to-nvvm),reconcile-unrealized-casts,tirx-finish-nvvm{line-info=false})' \
// RUN:   -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: tirx-compile %t.mlir --arch=sm_90a --emit=ptx --line-info=false -o %t.theirs
// RUN: tirx-compile %s --arch=sm_90a --emit=ptx --line-info=false -o %t.ours
// RUN: diff %t.ours %t.theirs

// The sums are pinned before the fence, and after the wait.
// CHECK: llvm.inline_asm {{.*}} "", "=f,=f,=f,=f,0,1,2,3"
// CHECK: "wgmma.fence.sync.aligned;"
// CHECK: "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16
// CHECK: "wgmma.wait_group.sync.aligned 0;"
// CHECK-NEXT: llvm.inline_asm {{.*}} "", "=f,=f,=f,=f,0,1,2,3"
// CHECK: llvm.fmul

!a = !tirx.tensor<64x64xf16>
!b = !tirx.tensor<8x64xf16>
!d = !tirx.tensor<64x8xf32>
!left = !tirx.tensor<64x64xf16, shared, layout = <(4096) : (1), swizzle(3, 3, 3)>>
!right = !tirx.tensor<8x64xf16, shared, layout = <(512) : (1), swizzle(3, 3, 3)>>
!sums = !tirx.tensor<64x8xf32, local,
    layout = <(4, 2, 8, 4, 2) : (1@wid_in_wg, 2, 4@laneid, 1@laneid, 1)>>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    // d = 3 (d + a b^T)
    gpu.func @product(%a: !a, %b: !b, %d: !d) kernel
        attributes {known_block_size = array<i32: 128, 1, 1>} {
      %c0 = arith.constant 0 : i32
      %true = arith.constant true
      %three = arith.constant 3.0 : f32
      %left = tirx.alloc_tensor : !left
      %right = tirx.alloc_tensor : !right
      %sums = tirx.alloc_tensor : !sums
      tirx_tile.copy cta %left, %a : !left, !a
      tirx_tile.copy cta %right, %b : !right, !b
      tirx_tile.copy warpgroup %sums, %d : !sums, !d
      tirx_ptx.fence.proxy async()
      tirx.sync cta

      tirx_tile.gemm_async warpgroup %sums, %left, %right, %true : !sums, !left, !right, i1
      tirx_ptx.wgmma.commit_group sync.aligned()
      tirx_ptx.wgmma.wait_group sync.aligned(%c0) : (i32) -> ()
      tirx_tile.mul warpgroup %sums, %sums, %three : !sums, !sums, f32
      tirx_tile.copy warpgroup %d, %sums : !d, !sums
      gpu.return
    }
  }
}
