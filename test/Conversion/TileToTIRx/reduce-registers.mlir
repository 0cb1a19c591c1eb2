// The variant local: a thread's own registers, and then shuffles.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!t = !tirx.tensor<2x2xf32, local>
!r = !tirx.tensor<2xf32, local>

// Over axis 0, result 0 is of registers 0 and 2, and result 1 of 1 and 3.
// CHECK-LABEL: @columns
// CHECK:      %[[ZERO:.*]] = arith.constant 0.000000e+00 : f32
// CHECK:      %[[A:.*]] = tirx.load %[[T:.*]][%c0_i32]
// CHECK-NEXT: %[[ZA:.*]] = arith.addf %[[A]], %[[ZERO]]
// CHECK-NEXT: %[[C:.*]] = tirx.load %[[T]][%c2_i32]
// CHECK-NEXT: %[[LEFT:.*]] = arith.addf %[[ZA]], %[[C]]
// CHECK-NEXT: tirx.load %[[T]][%c1_i32]
// CHECK:      %[[D:.*]] = tirx.load %[[T]][%c3_i32]
// CHECK-NEXT: %[[RIGHT:.*]] = arith.addf %{{.*}}, %[[D]]
// CHECK:      tirx.store %[[LEFT]], %[[R:.*]][%c0_i32]
// CHECK-NEXT: tirx.store %[[RIGHT]], %[[R]][%c1_i32]
// CHECK-NEXT: tirx.return
tirx.func private @columns(%r: !r, %t: !t) {
  tirx_tile.sum thread %r, %t {axes = array<i64: 0>} : !r, !t
  tirx.return
}

// With `accumulate`, what the destination holds takes the place of the identity.
// CHECK-LABEL: @accumulate
// CHECK:      %[[R:.*]] = tirx.data %arg0
// CHECK-NEXT: %[[OLD:.*]] = tirx.load %[[R]][%c0_i32]
// CHECK:      %[[A:.*]] = tirx.load %[[T:.*]][%c0_i32]
// CHECK-NEXT: %[[FIRST:.*]] = arith.minnumf %[[OLD]], %[[A]]
// CHECK-NEXT: %[[B:.*]] = tirx.load %[[T]][%c1_i32]
// CHECK-NEXT: arith.minnumf %[[FIRST]], %[[B]]
tirx.func private @accumulate(%r: !r, %t: !t) {
  tirx_tile.min thread %r, %t {accumulate} : !r, !t
  tirx.return
}

// -----

!t = !tirx.tensor<8x8xf32, local, layout = <(8, 4, 2) : (4@laneid, 1@laneid, 1)>>
!rows = !tirx.tensor<8xf32, local, layout = <(8) : (4@laneid), replica (4) : (1@laneid)>>
!parts = !tirx.tensor<8x4xf32, local, layout = <(8, 4) : (4@laneid, 1@laneid)>>

// A row is in four lanes. The old value joins after the shuffles, to count once.
// CHECK-LABEL: @quads
// CHECK:      %[[OLD:.*]] = tirx.load %[[R:.*]][%c0_i32]
// CHECK:      %[[B:.*]] = tirx.load %{{.*}}[%c1_i32]
// CHECK-NEXT: %[[OWN:.*]] = arith.addf %{{.*}}, %[[B]]
// CHECK-NEXT: %[[X:.*]] = tirx.shuffle xor %[[OWN]], %c1_i32
// CHECK-NEXT: %[[TWO:.*]] = arith.addf %[[OWN]], %[[X]]
// CHECK-NEXT: %[[Y:.*]] = tirx.shuffle xor %[[TWO]], %c2_i32
// CHECK-NEXT: %[[FOUR:.*]] = arith.addf %[[TWO]], %[[Y]]
// CHECK-NEXT: %[[ALL:.*]] = arith.addf %[[FOUR]], %[[OLD]]
// CHECK-NEXT: tirx.store %[[ALL]], %[[R]][%c0_i32]
tirx.func private @quads(%r: !rows, %t: !t) {
  tirx_tile.sum warp %r, %t {accumulate} : !rows, !t
  tirx.return
}

// With an element for each lane's part, lanes combine only on request.
// CHECK-LABEL: @parts
// CHECK-NOT: tirx.shuffle
// CHECK:     tirx.store
// CHECK:     tirx.shuffle xor %{{.*}}, %c1_i32
// CHECK:     tirx.shuffle xor %{{.*}}, %c2_i32
// CHECK-NOT: tirx.shuffle
// CHECK:     tirx.store
tirx.func private @parts(%r: !parts, %t: !t) {
  tirx_tile.sum warp %r, %t : !parts, !t
  tirx_tile.sum warp %r, %t with (thread_reduce = true) : !parts, !t
  tirx.return
}

// -----

!t = !tirx.tensor<32xi32, local, layout = <(32) : (1@laneid)>>
!r = !tirx.tensor<8xi32, local, layout = <(8) : (1@laneid), replica (4) : (8@laneid)>>

// The lanes that share a result say what is reduced: those 8 and 16 apart.
// CHECK-LABEL: @replica
// CHECK:      %[[OWN:.*]] = tirx.load
// CHECK-NEXT: %[[X:.*]] = tirx.shuffle xor %[[OWN]], %c8_i32
// CHECK-NEXT: %[[TWO:.*]] = arith.addi %[[OWN]], %[[X]]
// CHECK-NEXT: tirx.shuffle xor %[[TWO]], %c16_i32
// CHECK-NOT:  tirx.shuffle
tirx.func private @replica(%r: !r, %t: !t) {
  tirx_tile.sum warp %r, %t : !r, !t
  tirx.return
}

// -----

!t = !tirx.tensor<32xf32, local, layout = <(32) : (1@laneid)>>
!one = !tirx.tensor<1xf32, local>
!own = !tirx.tensor<8xf32, local>
!s = !tirx.tensor<8xf32, shared>
!swizzled = !tirx.tensor<8xf32, local, layout = <(8) : (1), swizzle(0, 1, 1)>>
!group = !tirx.tensor<128xf32, local, layout = <(128) : (1@tid_in_wg)>>
!rows = !tirx.tensor<8x4xf32, local, layout = <(8, 4) : (1@laneid, 1)>>
tirx.func private @refused(%t: !t, %one: !one, %own: !own, %s: !s, %swizzled: !swizzled,
                           %group: !group, %rows: !rows) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{both tiles must be 'local', with no swizzle}}
  tirx_tile.sum thread %one, %s via "local" : !one, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{both tiles must be 'local', with no swizzle}}
  tirx_tile.sum thread %one, %swizzled via "local" : !one, !swizzled
  // The rows are in eight lanes, and their results in one.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the destination is not laid out as what is left of the source}}
  tirx_tile.sum warp %own, %rows via "local" : !own, !rows
  // Eight parts are neither one result nor 32.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the destination is not laid out as what is left of the source}}
  tirx_tile.sum warp %own, %t via "local" : !own, !t
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{a layout spans 128 threads, but a warp has 32}}
  tirx_tile.sum warp %one, %group via "local" : !one, !group
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs a whole warp, but its scope is 'thread'}}
  tirx_tile.sum thread %one, %t via "local" : !one, !t
  tirx.return
}

// -----

!f = !tirx.tensor<1xf32, local>
!h = !tirx.tensor<1xf16, local>
!e = !tirx.tensor<1xf8E5M2, local>
!r = !tirx.tensor<2xf32, local>
!across = !tirx.tensor<2x3xf32, local, layout = <(3, 2) : (1, 3)>>

// Every variant refuses these.
tirx.func private @refused_by_all(%f: !f, %h: !h, %e: !e, %r: !r, %across: !across) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{both tiles must have one type, and no narrow float}}
  tirx_tile.sum thread %f, %h via "local" : !f, !h
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{both tiles must have one type, and no narrow float}}
  tirx_tile.max thread %e, %e via "local" : !e, !e
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the source's layout does not line up with its shape}}
  tirx_tile.min thread %r, %across via "local" : !r, !across
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the number of threads in a CTA is not constant}}
  tirx_tile.sum cta %f, %r via "local" : !f, !r
  tirx.return
}
