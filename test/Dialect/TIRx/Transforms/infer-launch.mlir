// RUN: tirx-opt %s --tirx-infer-launch | FileCheck %s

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
// CHECK: tirx.device_entry grid [%[[GRID]]] block [%c128_i32{{.*}}]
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
// CHECK: tirx.device_entry grid [%c1_i32{{[_0-9]*}}] block [%c1_i32{{[_0-9]*}}, %c64_i32{{[_0-9]*}}]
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

// Ids move to the start of the kernel, in their order, and lose their extents.
// CHECK-LABEL: @ids_are_read_once
// CHECK: tirx.device_entry
// CHECK-NEXT: tirx.scope_id cta in kernel{{$}}
// CHECK-NEXT: tirx.scope_id thread in cta{{$}}
// CHECK-NEXT: scf.if
tirx.func @ids_are_read_once(%c: i1) {
  tirx.device_entry {
    scf.if %c {
      %b = tirx.scope_id cta in kernel [4]
    }
    %t = tirx.scope_id thread in cta [32]
  }
  tirx.return
}

// An extent also follows from a quotient: 256 threads in 8 warps are 32 lanes.
// CHECK-LABEL: @quotient
// CHECK: tirx.device_entry grid [%c1_i32] block [%c256_i32]
tirx.func @quotient() {
  tirx.device_entry {
    %warp = tirx.scope_id warp in cta [8]
    %group = tirx.scope_id warpgroup in cta [2]
    %t = tirx.scope_id thread in warpgroup [128]
    %lane = tirx.scope_id thread in warp
  }
  tirx.return
}

// The host divides what is not constant, here to find the size of a cluster.
// CHECK-LABEL: @symbolic_quotient
// CHECK: %[[CTAS:.*]] = arith.extsi %arg0
// CHECK: %[[CLUSTERS:.*]] = arith.extsi %arg1
// CHECK: %[[SIZE:.*]] = arith.divsi %[[CTAS]], %[[CLUSTERS]] : i64
// CHECK: tirx.device_entry grid [%arg0] block [%c32_i32] cluster [%[[SIZE]] : i64]
tirx.func @symbolic_quotient(%ctas: i32, %clusters: i32) {
  tirx.device_entry {
    %b = tirx.scope_id cta in kernel [%ctas]
    %c = tirx.scope_id cluster in kernel [%clusters]
    %t = tirx.scope_id thread in cta [32]
  }
  tirx.return
}

// Extents agree if they are the same expression, whatever ones follow them.
// CHECK-LABEL: @declared_twice
// CHECK: %[[SUM:.*]] = arith.addi %arg0, %arg0
// CHECK-NOT: arith.addi
// CHECK: tirx.device_entry grid [%c1_i32] block [%[[SUM]]]
tirx.func @declared_twice(%n: i32) {
  tirx.device_entry {
    %once = arith.addi %n, %n : i32
    %again = arith.addi %n, %n : i32
    %t = tirx.scope_id thread in cta [%once]
    %x, %y = tirx.scope_id thread in cta [%again, 1]
  }
  tirx.return
}

// Constant factors are compared by their product: 2n warps of 32 are 64n threads.
// CHECK-LABEL: @constant_factors
// CHECK: %[[N:.*]] = arith.extsi %arg0
// CHECK: %[[THREADS:.*]] = arith.muli %[[N]], %c64_i64
// CHECK: tirx.device_entry grid [%c1_i32] block [%[[THREADS]] : i64]
tirx.func @constant_factors(%n: i32) {
  %c2 = arith.constant 2 : i32
  %warps = arith.muli %n, %c2 : i32
  tirx.device_entry {
    %w = tirx.scope_id warp in cta [%warps]
    %lane = tirx.scope_id thread in warp [32]
  }
  tirx.return
}

// A cluster of one CTA is written out only if another shape is preferred.
// CHECK-LABEL: @preferred
// CHECK: tirx.device_entry grid [%c8_i32] block [%c32_i32] cluster [%c1_i32{{.*}}, %c1_i32{{.*}}] preferred [%c2_i32, %c1_i32{{.*}}] {
// CHECK: tirx.device_entry grid [%c1_i32{{[_0-9]*}}] block [%c64_i32] {
tirx.func @preferred() {
  tirx.device_entry {
    %b = tirx.scope_id cta in kernel [8]
    %x, %y = tirx.scope_id cta in cluster [1, 1] preferred [2, 1]
    %t = tirx.scope_id thread in cta [32]
  }
  tirx.device_entry {
    %rank = tirx.scope_id cta in cluster [1]
    %t = tirx.scope_id thread in cta [64]
  }
  tirx.return
}

// A geometry that is given stays, and then no id needs an extent.
// CHECK-LABEL: @given
// CHECK-NEXT: tirx.device_entry grid [%arg0] block [%arg1] {
tirx.func @given(%n: i32, %m: i32) {
  tirx.device_entry grid [%n] block [%m] {
    %w = tirx.scope_id warp in cta
  }
  tirx.return
}

// A bound loop that starts at 2 has 8 trips up to 10, and its index is the id plus 2.
// CHECK-LABEL: @bound_to_the_grid
// CHECK: tirx.device_entry grid [%c8_i32] block [%c32_i32]
// CHECK: %[[ID:.*]]:3 = tirx.scope_id cta in kernel
// CHECK: %[[WIDE:.*]] = arith.index_cast %[[ID]]#0
// CHECK: %[[I:.*]] = arith.addi %[[WIDE]], %c2
// CHECK-NEXT: "use"(%[[I]])
tirx.func @bound_to_the_grid() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    scf.for %i = %c2 to %c10 step %c1 {
      tirx.call extern "use"(%i) : (index) -> ()
    } {tirx.bind = #gpu.block<x>}
  }
  tirx.return
}

// Poison is a constant but no number, so it counts as any other value of the host.
// CHECK-LABEL: @poison_extent
// CHECK: %[[N:.*]] = ub.poison
// CHECK: tirx.device_entry grid [%[[N]]] block [%c32_i32]
tirx.func @poison_extent() {
  %n = ub.poison : i32
  %c32 = arith.constant 32 : i32
  tirx.device_entry grid [%n] block [%c32] {
    %b = tirx.scope_id cta in kernel
  }
  tirx.return
}
