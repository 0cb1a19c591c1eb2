// The barrier at the end of an op that writes to memory, and a thread's rank.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!s = !tirx.tensor<128xf32, shared>

// Each scope has its barrier, but for a thread. Warpgroup w takes barrier 8 + w, or
// 8 if it is alone.
// CHECK-LABEL: @scopes
// CHECK-NOT: tirx.sync
// CHECK:     tirx.sync warp{{$}}
// CHECK:     tirx.sync cta
// CHECK:     %[[GROUP:.*]] = arith.floordivsi %{{.*}}, %c128_i32
// CHECK:     %[[BARRIER:.*]] = arith.addi %[[GROUP]], %c8_i32
// CHECK:     tirx.sync warpgroup {{.*}}%[[BARRIER]]
// CHECK:     scf.if
// CHECK:       tirx.sync warpgroup {{.*}}%c8_i32
tirx.func @scopes(%x: f32) {
  tirx.device_entry {
    %group = tirx.scope_id warpgroup in cta [2]
    %t = tirx.scope_id thread in warpgroup [128]
    %s = tirx.alloc_tensor : !s
    tirx_tile.fill thread %s, %x : !s, f32
    tirx_tile.fill warp %s, %x : !s, f32
    tirx_tile.fill cta %s, %x : !s, f32
    tirx_tile.fill warpgroup %s, %x : !s, f32
    %c1 = arith.constant 1 : i32
    %second = arith.cmpi eq, %group, %c1 : i32
    scf.if %second {
      tirx_tile.fill warpgroup %s, %x : !s, f32
    }
  }
  tirx.return
}

// -----

!g = !tirx.tensor<64xf32>

// In a CTA of one dimension, a thread's id is its rank.
// CHECK-LABEL: @flat
// CHECK: %[[T:.*]] = tirx.scope_id thread in cta
// CHECK: tirx.store %arg1, %{{.*}}[%[[T]]]
tirx.func @flat(%a: !g, %x: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [64]
    tirx_tile.fill cta %a, %x : !g, f32
  }
  tirx.return
}

// In one of two it is not. Here the shape comes from a kernel's attribute.
// CHECK-LABEL: @square
// CHECK: %[[T:.*]] = tirx.thread_rank
// CHECK: tirx.store %arg1, %{{.*}}[%[[T]]]
tirx.func @square(%a: !g, %x: f32)
    attributes {kernel = #tirx.kernel<grid = [1, 1, 1], block = [8, 8, 1], cluster = [1, 1, 1]>} {
  tirx_tile.fill cta %a, %x : !g, f32
  tirx.return
}
