// RUN: tirx-compile %s --arch=sm_100a --emit=ptx --line-info=false | FileCheck %s
// RUN: tirx-compile %s --arch=sm_100a -o %t

// CHECK-LABEL: .entry bounds_kernel
// CHECK-NEXT: .maxntid 256
// CHECK-NEXT: .minnctapersm 2
// CHECK-NEXT: .maxclusterrank 4
tirx.func @bounds() {
  tirx.device_entry attributes {min_blocks_per_sm = 2, max_blocks_per_cluster = 4} {
    %x, %y = tirx.scope_id thread in cta [32, 8]
  }
  tirx.return
}

// CHECK-LABEL: .entry cap_kernel
// CHECK-NEXT: .maxnreg 40
tirx.func @cap() {
  tirx.device_entry attributes {max_registers = 40} {
    %t = tirx.scope_id thread in cta [128]
  }
  tirx.return
}

// CHECK-LABEL: .entry required_kernel
// CHECK-NEXT: .reqntid 128, 1, 1
// CHECK-NEXT: .reqnctapercluster 2, 1, 1
// CHECK-NEXT: .blocksareclusters
tirx.func @required() {
  tirx.device_entry attributes {required_block_size} {
    %b = tirx.scope_id cta in kernel [4]
    %rank = tirx.scope_id cta in cluster [2]
    %t = tirx.scope_id thread in cta [128]
  }
  tirx.return
}

// All warp ids share one shuffle, made before the branch.
// CHECK-LABEL: .entry ids_kernel
// CHECK-DAG: shfl.sync.idx
// CHECK-DAG: %clusterid.x
// CHECK-DAG: %cluster_ctarank
// CHECK-NOT: shfl
// CHECK: ret;
tirx.func @ids(%p: !tirx.ptr<i32>, %c: i1) {
  tirx.device_entry {
    %cluster = tirx.scope_id cluster in kernel [8]
    %rank = tirx.scope_id cta in cluster [4]
    %pair = tirx.scope_id cta in cta_pair [2]
    %lane = tirx.scope_id thread in warp [32]
    scf.if %c {
      %group = tirx.scope_id warpgroup in cta [2]
      %warp = tirx.scope_id warp in warpgroup [4]
      tirx.store %group, %p[%cluster] : !tirx.ptr<i32>
      tirx.store %warp, %p[%pair] : !tirx.ptr<i32>
    }
  }
  tirx.return
}
