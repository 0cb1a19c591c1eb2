// The variant two_steps: simpler tile ops, which are lowered in turn.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!t = !tirx.tensor<1xf32, local>

// The result goes to the destination, from which the reduction reads it.
// CHECK-LABEL: @unary
// CHECK:      %[[SCALED:.*]] = arith.mulf %arg2, %arg3
// CHECK-NEXT: %[[BIASED:.*]] = arith.addf %[[SCALED]], %arg4
// CHECK-NEXT: %[[POWER:.*]] = math.exp2 %[[BIASED]]
// CHECK-NEXT: %[[D:.*]] = tirx.data %arg0
// CHECK-NEXT: tirx.store %[[POWER]], %[[D]]
// CHECK-NEXT: %[[X:.*]] = tirx.load %[[D]]
// CHECK-NEXT: %[[MAX:.*]] = arith.maxnumf %[[X]],
// CHECK-NEXT: %[[R:.*]] = tirx.data %arg1
// CHECK-NEXT: tirx.store %[[MAX]], %[[R]]
tirx.func private @unary(%d: !t, %r: !t, %x: f32, %scale: f32, %bias: f32) {
  tirx_tile.unary_reduce thread %d, %r, %x, %scale, %bias {function = "exp2", reduction = "max"}
      : !t, !t, f32, f32, f32
  tirx.return
}

// What the destination held is negated too.
// CHECK-LABEL: @negate
// CHECK:      %[[MINUS:.*]] = arith.constant -1.000000e+00 : f32
// CHECK:      %[[R:.*]] = tirx.data %arg0
// CHECK-NEXT: %[[OLD:.*]] = tirx.load %[[R]]
// CHECK:      %[[MIN:.*]] = arith.minnumf %[[OLD]],
// CHECK-NEXT: tirx.store %[[MIN]], %[[R]]
// CHECK-NEXT: %[[X:.*]] = tirx.load %[[R]]
// CHECK-NEXT: %[[NEGATED:.*]] = arith.mulf %[[X]], %[[MINUS]]
// CHECK-NEXT: tirx.store %[[NEGATED]], %[[R]]
tirx.func private @negate(%r: !t, %t: !t) {
  tirx_tile.reduce_negate thread %r, %t {reduction = "min", accumulate} : !t, !t
  tirx.return
}

// -----

!t = !tirx.tensor<2x16xf32, shared>
!r = !tirx.tensor<16xf32, shared>

// A barrier parts the steps. Over axis 0 a group is two lanes, so there is one shuffle.
// CHECK-LABEL: @binary
// CHECK:     arith.subf %{{.*}}, %arg2
// CHECK:     tirx.sync warp
// CHECK:     tirx.shuffle xor %{{.*}}, %c1_i32
// CHECK-NOT: tirx.shuffle
// CHECK:     tirx.sync warp
tirx.func private @binary(%t: !t, %r: !r, %x: f32) {
  tirx_tile.binary_reduce warp %t, %r, %t, %x
      {function = "sub", reduction = "sum", axes = array<i64: 0>} : !t, !r, !t, f32
  tirx.return
}

// -----

!t = !tirx.tensor<2xf32, local, layout = <(2) : (1@laneid)>>

// Options go to the reduction, which is also what warns of one, once.
// CHECK-LABEL: @options
// CHECK: tirx.shuffle xor %{{.*}}, %c1_i32
tirx.func private @options(%r: !t, %t: !t) {
  // expected-warning @+1 {{the option "speed" means nothing to 'local'}}
  tirx_tile.reduce_negate warp %r, %t with (thread_reduce = 1, speed = 11) {reduction = "sum"}
      : !t, !t
  tirx.return
}

// -----

// The error is that of the step which fails.
!t = !tirx.tensor<1xi32, local>
tirx.func private @refused(%t: !t) {
  // expected-error @+3 {{no variant can lower 'tirx_tile.exp'}}
  // expected-note @+2 {{'reg' declined: it is only defined for floats}}
  // expected-note @+1 {{'smem' declined: it is only defined for floats}}
  tirx_tile.unary_reduce thread %t, %t, %t {function = "exp", reduction = "sum"} : !t, !t, !t
  tirx.return
}
