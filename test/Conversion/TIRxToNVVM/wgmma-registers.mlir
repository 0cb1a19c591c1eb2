// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90a | FileCheck %s

// A wait or fence has no operands. To keep arithmetic on its side of one, the registers of `wgmma`
// are pinned there: they pass through empty assembly that has side effects.

gpu.module @kernels {
  // The accumulators and A are pinned before the fence, but not the descriptor.
  // CHECK-LABEL: func @before_the_fence(
  tirx.func @before_the_fence(%i: i32, %j: i32, %desc: i64, %keep: i1) {
    %c1 = arith.constant 1 : i32
    // CHECK: %[[PINNED:.*]] = llvm.inline_asm has_side_effects {tirx.memory = "inaccessible"}
    // CHECK-SAME: "", "=r,=r,=r,=r,=r,=r,0,1,2,3,4,5" %arg0, %arg0, %arg1, %arg1, %arg1, %arg1 :
    // CHECK-NEXT: %[[FIRST:.*]] = llvm.extractvalue %[[PINNED]][0]
    // CHECK: %[[LAST:.*]] = llvm.extractvalue %[[PINNED]][5]
    // CHECK-NEXT: "wgmma.fence
    tirx_ptx.wgmma.fence sync.aligned()
    // CHECK-NEXT: "wgmma.mma_async{{.*}}" %[[FIRST]], {{.*}}, %[[LAST]], %arg2, %arg3 :
    %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f16.e4m3.e4m3(
        %i, %i, %j, %j, %j, %j, %desc, %keep, %c1, %c1)
        : (i32, i32, i32, i32, i32, i32, i64, i1, i32, i32) -> (i32, i32)
    tirx.return
  }

  // Arithmetic reads what was pinned after the wait. A store stays behind the wait by itself.
  // CHECK-LABEL: func @after_the_wait(
  tirx.func @after_the_wait(%x: f32, %desc: i64, %keep: i1, %p: !tirx.ptr<f32>) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    // CHECK: %[[SUMS:.*]] = llvm.inline_asm {{.*}} "wgmma.mma_async
    // CHECK-NEXT: %[[FIRST:.*]] = llvm.extractvalue %[[SUMS]][0]
    // CHECK-NEXT: %[[SECOND:.*]] = llvm.extractvalue %[[SUMS]][1]
    %sums:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k8.f32.tf32.tf32(
        %x, %x, %x, %x, %desc, %desc, %keep, %c1, %c1)
        : (f32, f32, f32, f32, i64, i64, i1, i32, i32) -> (f32, f32, f32, f32)
    // CHECK: "wgmma.wait_group
    tirx_ptx.wgmma.wait_group sync.aligned(%c0) : (i32) -> ()
    // CHECK-NEXT: %[[PINNED:.*]] = llvm.inline_asm {{.*}} "", "=f,0" %[[FIRST]] :
    // CHECK-NEXT: llvm.fmul %[[PINNED]], %[[PINNED]]
    %square = arith.mulf %sums#0, %sums#0 : f32
    // CHECK: llvm.store %[[SECOND]],
    tirx.store %sums#1, %p[%c0] : !tirx.ptr<f32>
    tirx.return
  }

  // Sums that are still in flight go from one product to the next untouched.
  // CHECK-LABEL: func @chained(
  tirx.func @chained(%i: i32, %desc: i64, %keep: i1) {
    %c1 = arith.constant 1 : i32
    // CHECK: "wgmma.mma_async
    %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f16.e4m3.e4m3(
        %i, %i, %desc, %desc, %keep, %c1, %c1) : (i32, i32, i64, i64, i1, i32, i32) -> (i32, i32)
    // CHECK-NOT: ""
    tirx_ptx.wgmma.fence sync.aligned()
    // CHECK: "wgmma.mma_async
    %1:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f16.e4m3.e4m3(
        %0#0, %0#1, %desc, %desc, %keep, %c1, %c1)
        : (i32, i32, i64, i64, i1, i32, i32) -> (i32, i32)
    tirx.return
  }

  // They are followed through block arguments: pinned before the loop and after it, but not in it.
  // CHECK-LABEL: func @loop(
  tirx.func @loop(%h2: vector<2xf16>, %desc: i64, %keep: i1, %c: i1) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    // CHECK: llvm.bitcast %arg0 : vector<2xf16> to i32
    // CHECK: "", "=r,=r,0,1"
    // CHECK: "wgmma.fence
    tirx_ptx.wgmma.fence sync.aligned()
    cf.br ^body(%h2, %h2 : vector<2xf16>, vector<2xf16>)
  ^body(%a: vector<2xf16>, %b: vector<2xf16>):
    // CHECK-NOT: ""
    // CHECK: "wgmma.wait_group
    %sums:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f16.e4m3.e4m3(
        %a, %b, %desc, %desc, %keep, %c1, %c1)
        : (vector<2xf16>, vector<2xf16>, i64, i64, i1, i32, i32) -> (vector<2xf16>, vector<2xf16>)
    tirx_ptx.wgmma.wait_group sync.aligned(%c0) : (i32) -> ()
    // CHECK-NEXT: llvm.cond_br
    cf.cond_br %c, ^body(%sums#0, %sums#1 : vector<2xf16>, vector<2xf16>), ^done
  ^done:
    // CHECK: %[[PINNED:.*]] = llvm.inline_asm {{.*}} "", "=r,0"
    // CHECK-NEXT: %[[HALVES:.*]] = llvm.bitcast %[[PINNED]] : i32 to vector<2xf16>
    // CHECK-NEXT: llvm.fneg %[[HALVES]]
    %negated = arith.negf %sums#0 : vector<2xf16>
    tirx.return
  }

  // An accumulator has one register for what goes in and what is preserved, so the guard chooses.
  // CHECK-LABEL: func @guarded(
  tirx.func @guarded(%i: i32, %j: i32, %desc: i64, %keep: i1, %guard: i1) {
    %c1 = arith.constant 1 : i32
    // CHECK: %[[FIRST:.*]] = llvm.select %arg4, %arg0, %arg1
    // CHECK-NEXT: %[[SECOND:.*]] = llvm.select %arg4, %arg0, %arg1
    // CHECK-NEXT: "@$7 wgmma.mma_async{{.*}}", "=r,=r,0,1,l,l,b,b,~{memory}" %[[FIRST]], %[[SECOND]],
    %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f16.e4m3.e4m3(
        %i, %i, %desc, %desc, %keep, %c1, %c1) if %guard else %j, %j
        : (i32, i32, i64, i64, i1, i32, i32) -> (i32, i32)
    tirx.return
  }
}
