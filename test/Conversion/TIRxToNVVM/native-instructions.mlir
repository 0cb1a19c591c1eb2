// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 | FileCheck %s

gpu.module @kernels {
  // Under a guard, even these are assembly.
  // CHECK-LABEL: func @barriers(
  tirx.func @barriers(%id: i32, %mask: i32, %guard: i1) {
    // CHECK-NEXT: nvvm.barrier id = %arg0{{$}}
    tirx_ptx.bar cta.sync(%id) : (i32) -> ()
    // CHECK-NEXT: nvvm.bar.warp.sync %arg1
    tirx_ptx.bar.warp.sync(%mask) : (i32) -> ()
    // CHECK-NEXT: "@$1 bar.sync $0;", "r,b,~{memory}" %arg0, %arg2
    tirx_ptx.bar sync(%id) if %guard : (i32) -> ()
    tirx.return
  }

  // NVVM shuffles an `i32`.
  // CHECK-LABEL: func @shuffle(
  tirx.func @shuffle(%h2: vector<2xf16>, %lane: i32, %clamp: i32, %mask: i32) {
    // CHECK-NEXT: %[[WORD:.*]] = llvm.bitcast %arg0 : vector<2xf16> to i32
    // CHECK-NEXT: %[[MOVED:.*]] = nvvm.shfl.sync down %arg3, %[[WORD]], %arg1, %arg2
    // CHECK-NEXT: llvm.bitcast %[[MOVED]] : i32 to vector<2xf16>
    %0 = tirx_ptx.shfl.sync down.b32(%h2, %lane, %clamp, %mask)
        : (vector<2xf16>, i32, i32, i32) -> vector<2xf16>
    tirx.return
  }

  // A ballot is a word, and the other votes are predicates.
  // CHECK-LABEL: func @votes(
  tirx.func @votes(%c: i1, %mask: i32) {
    // CHECK-NEXT: nvvm.vote.sync all %arg1, %arg0 -> i1
    %0 = tirx_ptx.vote.sync all.pred(%c, %mask) : (i1, i32) -> i1
    // CHECK-NEXT: nvvm.vote.sync ballot %arg1, %arg0 -> i32
    %1 = tirx_ptx.vote.sync ballot.b32(%c, %mask) : (i1, i32) -> i32
    tirx.return
  }

  // NVVM's election does not say which lane won.
  // CHECK-LABEL: func @elections(
  tirx.func @elections(%mask: i32) -> i32 {
    // CHECK: nvvm.elect.sync %arg0 -> i1
    %0:2 = tirx_ptx.elect.sync(%mask) : (i32) -> (i32, i1)
    // CHECK-NEXT: "elect.sync $0|$1, $2;", "=r,=b,r"
    %1:2 = tirx_ptx.elect.sync(%mask) : (i32) -> (i32, i1)
    tirx.return %1#0 : i32
  }

  // Only the way into the CTA's shared window is a cast, and only if there is no dictionary to hold.
  // CHECK-LABEL: func @windows(
  tirx.func @windows(%p: !tirx.ptr) {
    // CHECK-NEXT: %[[SHARED:.*]] = llvm.addrspacecast %arg0 : !llvm.ptr to !llvm.ptr<3>
    // CHECK-NEXT: llvm.ptrtoint %[[SHARED]] : !llvm.ptr<3> to i64
    %0 = tirx_ptx.cvta to.shared.u64(%p) : (!tirx.ptr) -> i64
    // CHECK: "cvta.to.shared::cluster.u64 $0, $1;"
    %1 = tirx_ptx.cvta "to.shared::cluster.u64"(%p) : (!tirx.ptr) -> i64
    // CHECK: "cvta.to.shared.u64 $0, $1;"
    %2 = tirx_ptx.cvta to.shared.u64(%p) attrs {stage = 1} : (!tirx.ptr) -> i64
    tirx.return
  }

  // An element of a shared array is found without passing through the generic window.
  // CHECK-LABEL: func @shared_array(
  tirx.func @shared_array(%i: i32) {
    // CHECK: %[[ARRAY:.*]] = llvm.mlir.addressof
    %t = tirx.alloc_tensor : !tirx.tensor<8xf32, shared>
    %data = tirx.data %t : !tirx.tensor<8xf32, shared>
    %element = tirx.address_of %data[%i] : !tirx.ptr<f32, shared>
    // CHECK: %[[ELEMENT:.*]] = llvm.getelementptr inbounds %[[ARRAY]][%arg0] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>
    // CHECK-NEXT: llvm.ptrtoint %[[ELEMENT]]
    %0 = tirx_ptx.cvta to.shared.u64(%element) : (!tirx.ptr<f32, shared>) -> i64
    tirx.return
  }
}
