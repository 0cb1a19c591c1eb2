// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --canonicalize | FileCheck %s

gpu.module @kernels {
  // A register is below its extent, if that is known. With an extent of 1, it is not read.
  // CHECK-LABEL: func @axes(
  tirx.func @axes()
      attributes {kernel = #tirx.kernel<grid = [?, 4, 1], block = [32, 2, 3], cluster = [1, 1, 1]>} {
    // CHECK-DAG: %[[ZERO:.*]] = llvm.mlir.constant(0 : i32)
    // CHECK-DAG: %[[BX:.*]] = nvvm.read.ptx.sreg.ctaid.x : i32
    // CHECK-DAG: %[[BY:.*]] = nvvm.read.ptx.sreg.ctaid.y range <i32, 0, 4>
    %bx, %by, %bz = tirx.scope_id cta in kernel [7, 4, 1]
    // CHECK-DAG: %[[TX:.*]] = nvvm.read.ptx.sreg.tid.x range <i32, 0, 32>
    // CHECK-DAG: %[[TY:.*]] = nvvm.read.ptx.sreg.tid.y range <i32, 0, 2>
    // CHECK-DAG: %[[TZ:.*]] = nvvm.read.ptx.sreg.tid.z range <i32, 0, 3>
    %tx, %ty, %tz = tirx.scope_id thread in cta [32, 2, 3]
    // CHECK: @six(%[[BX]], %[[BY]], %[[ZERO]], %[[TX]], %[[TY]], %[[TZ]])
    tirx.call extern "six"(%bx, %by, %bz, %tx, %ty, %tz) : (i32, i32, i32, i32, i32, i32) -> ()
    tirx.return
  }

  // Lanes come from the rank, in which x is fastest.
  // CHECK-LABEL: func @lanes(
  tirx.func @lanes()
      attributes {kernel = #tirx.kernel<grid = [1, 1, 1], block = [?, 4, 1], cluster = [1, 1, 1]>} {
    // CHECK-DAG: %[[C32:.*]] = llvm.mlir.constant(32 : i32)
    // CHECK-DAG: %[[C128:.*]] = llvm.mlir.constant(128 : i32)
    // CHECK: %[[Y:.*]] = nvvm.read.ptx.sreg.tid.y
    // CHECK-NEXT: %[[WIDTH:.*]] = nvvm.read.ptx.sreg.ntid.x
    // CHECK-NEXT: %[[ROWS:.*]] = llvm.mul %[[Y]], %[[WIDTH]]
    // CHECK-NEXT: %[[X:.*]] = nvvm.read.ptx.sreg.tid.x
    // CHECK-NEXT: %[[RANK:.*]] = llvm.add %[[ROWS]], %[[X]]
    // CHECK-NEXT: %[[LANE:.*]] = llvm.urem %[[RANK]], %[[C32]]
    %lane = tirx.scope_id thread in warp
    // CHECK: %[[IN_GROUP:.*]] = llvm.urem %{{.*}}, %[[C128]]
    %in_group = tirx.scope_id thread in warpgroup
    // CHECK: @two(%[[LANE]], %[[IN_GROUP]])
    tirx.call extern "two"(%lane, %in_group) : (i32, i32) -> ()
    tirx.return
  }

  // All ids of warps share one shuffle from lane 0, made before any branch. Its range is restated.
  // CHECK-LABEL: func @warps(
  tirx.func @warps(%c: i1)
      attributes {kernel = #tirx.kernel<grid = [1, 1, 1], block = [256, 1, 1], cluster = [1, 1, 1]>} {
    // CHECK-DAG: %[[ALL:.*]] = llvm.mlir.constant(-1 : i32)
    // CHECK-DAG: %[[C0:.*]] = llvm.mlir.constant(0 : i32)
    // CHECK-DAG: %[[C4:.*]] = llvm.mlir.constant(4 : i32)
    // CHECK-DAG: %[[C8:.*]] = llvm.mlir.constant(8 : i32)
    // CHECK-DAG: %[[C31:.*]] = llvm.mlir.constant(31 : i32)
    // CHECK-DAG: %[[C32:.*]] = llvm.mlir.constant(32 : i32)
    // CHECK: %[[OWN:.*]] = llvm.udiv %{{.*}}, %[[C32]]
    // CHECK-NEXT: %[[WARP:.*]] = nvvm.shfl.sync idx %[[ALL]], %[[OWN]], %[[C0]], %[[C31]]
    // CHECK-NEXT: %[[BELOW:.*]] = llvm.icmp "ult" %[[WARP]], %[[C8]]
    // CHECK-NEXT: llvm.intr.assume %[[BELOW]]
    // CHECK-NEXT: %[[GROUP:.*]] = llvm.udiv %[[WARP]], %[[C4]]
    // CHECK-NEXT: %[[IN_GROUP:.*]] = llvm.urem %[[WARP]], %[[C4]]
    // CHECK-NEXT: llvm.cond_br
    cf.cond_br %c, ^some, ^all
  ^some:
    %warp = tirx.scope_id warp in cta
    %group = tirx.scope_id warpgroup in cta
    %in_group = tirx.scope_id warp in warpgroup
    // CHECK: @three(%[[WARP]], %[[GROUP]], %[[IN_GROUP]])
    tirx.call extern "three"(%warp, %group, %in_group) : (i32, i32, i32) -> ()
    cf.br ^all
  ^all:
    tirx.return
  }

  // An id that nothing uses costs no shuffle.
  // CHECK-LABEL: func @unused(
  tirx.func @unused()
      attributes {kernel = #tirx.kernel<grid = [1, 1, 1], block = [256, 1, 1], cluster = [1, 1, 1]>} {
    // CHECK-NEXT: llvm.return
    %warp = tirx.scope_id warp in cta
    tirx.return
  }

  // In a cluster of one row, a CTA's place is its rank.
  // CHECK-LABEL: func @row_of_ctas(
  tirx.func @row_of_ctas()
      attributes {kernel = #tirx.kernel<grid = [8, 1, 1], block = [32, 1, 1], cluster = [4, 1, 1]>} {
    // CHECK: %[[C2:.*]] = llvm.mlir.constant(2 : i32)
    // CHECK: %[[CLUSTER:.*]] = nvvm.read.ptx.sreg.clusterid.x
    %cluster = tirx.scope_id cluster in kernel
    // CHECK-NEXT: %[[RANK:.*]] = nvvm.read.ptx.sreg.cluster.ctarank range <i32, 0, 4>
    %rank = tirx.scope_id cta in cluster
    // CHECK: %[[IN_PAIR:.*]] = llvm.urem %{{.*}}, %[[C2]]
    %in_pair = tirx.scope_id cta in cta_pair
    // CHECK: @three(%[[CLUSTER]], %[[RANK]], %[[IN_PAIR]])
    tirx.call extern "three"(%cluster, %rank, %in_pair) : (i32, i32, i32) -> ()
    tirx.return
  }

  // With more rows, it is not.
  // CHECK-LABEL: func @square_of_ctas(
  tirx.func @square_of_ctas()
      attributes {kernel = #tirx.kernel<grid = [8, 8, 1], block = [32, 1, 1], cluster = [2, 2, 1]>} {
    // CHECK-NEXT: %[[X:.*]] = nvvm.read.ptx.sreg.cluster.ctaid.x range <i32, 0, 2>
    // CHECK-NEXT: %[[Y:.*]] = nvvm.read.ptx.sreg.cluster.ctaid.y range <i32, 0, 2>
    %x, %y = tirx.scope_id cta in cluster [2, 2]
    // CHECK-NEXT: @two(%[[X]], %[[Y]])
    tirx.call extern "two"(%x, %y) : (i32, i32) -> ()
    tirx.return
  }

  // Without clusters, each CTA is one, which needs no register of Hopper's.
  // CHECK-LABEL: func @no_clusters(
  tirx.func @no_clusters()
      attributes {kernel = #tirx.kernel<grid = [8, 1, 1], block = [32, 1, 1], cluster = [1, 1, 1]>} {
    // CHECK-NEXT: %[[CTA:.*]] = nvvm.read.ptx.sreg.ctaid.x
    %cluster = tirx.scope_id cluster in kernel
    // CHECK-NEXT: @one(%[[CTA]])
    tirx.call extern "one"(%cluster) : (i32) -> ()
    tirx.return
  }
}
