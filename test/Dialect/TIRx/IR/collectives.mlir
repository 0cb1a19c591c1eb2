// RUN: tirx-opt %s --split-input-file --verify-diagnostics --verify-roundtrip --cse --canonicalize \
// RUN:   | FileCheck %s

// None of these is dropped or merged, though no result is used.
// CHECK-LABEL: @syntax
// CHECK-NEXT: tirx.sync warp
// CHECK-NEXT: tirx.sync warp
// CHECK-NEXT: tirx.sync warpgroup at %arg1 attrs {stage = 1 : i64}
// CHECK-NEXT: tirx.sync_vote all %arg2
// CHECK-NEXT: tirx.wait_phase cluster %arg3, %arg1 : !tirx.ptr<f32, shared>
// CHECK-NEXT: tirx.elect
// CHECK-NEXT: tirx.active_lanes
// CHECK-NEXT: tirx.shuffle down %arg0, %arg1 width %arg1 mask %arg1 : f32
// CHECK-NEXT: tirx.vote any %arg2 mask %arg1
// CHECK-NEXT: tirx.ballot %arg2 mask %arg1
// CHECK-NEXT: tirx.masked_reduce umax %arg1 mask %arg1
// CHECK-NEXT: tirx.warp_reduce max %arg0 width 4 : f32
// CHECK-NEXT: tirx.cta_reduce sum %arg0, %arg3 warps 8 : f32, !tirx.ptr<f32, shared>
tirx.func @syntax(%x: f32, %i: i32, %p: i1, %s: !tirx.ptr<f32, shared>) {
  tirx.sync warp
  tirx.sync warp
  tirx.sync warpgroup at %i attrs {stage = 1}
  %0 = tirx.sync_vote all %p
  tirx.wait_phase cluster %s, %i : !tirx.ptr<f32, shared>
  %1 = tirx.elect
  %2 = tirx.active_lanes
  %3 = tirx.shuffle down %x, %i width %i mask %i : f32
  %4 = tirx.vote any %p mask %i
  %5 = tirx.ballot %p mask %i
  %6 = tirx.masked_reduce umax %i mask %i
  %7 = tirx.warp_reduce max %x width 4 : f32
  %8 = tirx.cta_reduce sum %x, %s warps 8 : f32, !tirx.ptr<f32, shared>
  tirx.return
}

// A thread's rank never changes.
// CHECK-LABEL: @rank
// CHECK-NEXT: %[[RANK:.*]] = tirx.thread_rank
// CHECK-NEXT: arith.addi %[[RANK]], %[[RANK]]
tirx.func @rank() -> i32 {
  %a = tirx.thread_rank
  %b = tirx.thread_rank
  %sum = arith.addi %a, %b : i32
  tirx.return %sum : i32
}

// -----

// expected-error @+1 {{has no barrier for the scope 'cta_pair'}}
tirx.sync cta_pair

// -----

// expected-error @+1 {{expects the number of a barrier for a warpgroup, and for no other scope}}
tirx.sync warpgroup

// -----

%id = arith.constant 1 : i32
// expected-error @+1 {{expects the number of a barrier for a warpgroup, and for no other scope}}
tirx.sync cta at %id

// -----

%zero = arith.constant 0 : i32
// expected-error @+1 {{expects the scope 'cta' or 'cluster', but got 'warp'}}
tirx.wait_phase warp %zero, %zero : i32

// -----

%pair = arith.constant dense<1.0> : vector<2xf32>
// expected-error @+1 {{cannot reduce 'vector<2xf32>'}}
%0 = tirx.warp_reduce sum %pair width 32 : vector<2xf32>

// -----

%x = arith.constant 1.0 : f32
// expected-error @+1 {{has no operation 'umin' for 'f32'}}
%0 = tirx.warp_reduce umin %x width 32 : f32

// -----

tirx.func @three_warps(%x: f32, %s: !tirx.ptr<f32, shared>) {
  // expected-error @+1 {{expects the number of warps to be a power of two up to 32, but got 3}}
  %0 = tirx.cta_reduce sum %x, %s warps 3 : f32, !tirx.ptr<f32, shared>
  tirx.return
}
