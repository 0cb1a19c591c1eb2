// RUN: tirx-opt %s --tirx-infer-launch --canonicalize | FileCheck %s

// CHECK-LABEL: @product
// CHECK: tirx.device_entry grid [%c1_i32] block [%c384_i32]
tirx.func @product() {
  tirx.device_entry {
    %group = tirx.scope_id warpgroup in cta [3]
    %warp = tirx.scope_id warp in warpgroup [4]
    %lane = tirx.scope_id thread in warp [32]
    %t = tirx.scope_id thread in cta
  }
  tirx.return
}

// The grid counts CTAs, and a cluster counts even if its ids are never read.
// CHECK-LABEL: @clusters
// CHECK: %[[WIDE:.*]] = arith.extsi %arg0 : i32 to i64
// CHECK: %[[GRID:.*]] = arith.muli %[[WIDE]], %c2_i64
// CHECK: tirx.device_entry grid [%[[GRID]] : i64] block [%c16_i32, %c8_i32] cluster [%c2_i32]
tirx.func @clusters(%n: i32) {
  tirx.device_entry {
    %cluster = tirx.scope_id cluster in kernel [%n]
    %rank = tirx.scope_id cta in cluster [2]
    %x, %y = tirx.scope_id thread in cta [16, 8]
  }
  tirx.return
}

// CHECK-LABEL: @arithmetic_moves_to_the_host
// CHECK: %[[GRID:.*]] = arith.ceildivsi %arg0, %c128_i32
// CHECK: tirx.device_entry grid [%[[GRID]]] block [%c128_i32]
tirx.func @arithmetic_moves_to_the_host(%n: i32) {
  tirx.device_entry {
    %c128 = arith.constant 128 : i32
    %blocks = arith.ceildivsi %n, %c128 : i32
    %b = tirx.scope_id cta in kernel [%blocks]
    %t = tirx.scope_id thread in cta [%c128]
  }
  tirx.return
}

// CHECK-LABEL: @bound_loop
// CHECK: tirx.device_entry grid [%c1_i32] block [%c1_i32, %c64_i32]
// CHECK-NEXT: %[[ID:.*]]:3 = tirx.scope_id thread in cta
// CHECK-NEXT: "use"(%[[ID]]#1)
tirx.func @bound_loop() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c64 = arith.constant 64 : i32
  tirx.device_entry {
    scf.for %i = %c0 to %c64 step %c1 : i32 {
      tirx.call extern "use"(%i) : (i32) -> ()
    } {tirx.bind = #gpu.thread<y>}
  }
  tirx.return
}
