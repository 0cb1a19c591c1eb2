// What each elementwise op computes, on one element in a register.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!t = !tirx.tensor<1xf32, local>

// CHECK-LABEL: @unary
// CHECK-DAG: %[[ZERO:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-DAG: %[[ONE:.*]] = arith.constant 1.000000e+00 : f32
tirx.func private @unary(%t: !t, %x: f32, %scale: f32, %bias: f32) {
  // CHECK:      tirx.store %arg1, %{{.*}}[%c0_i32]
  tirx_tile.fill thread %t, %x : !t, f32
  // CHECK-NEXT: %[[R:.*]] = arith.divf %[[ONE]], %arg1
  // CHECK-NEXT: tirx.store %[[R]],
  tirx_tile.reciprocal thread %t, %x : !t, f32
  // CHECK-NEXT: %[[MINUS:.*]] = arith.subf %[[ZERO]], %arg1
  // CHECK-NEXT: %[[POWER:.*]] = math.exp %[[MINUS]]
  // CHECK-NEXT: %[[SUM:.*]] = arith.addf %[[POWER]], %[[ONE]]
  // CHECK-NEXT: arith.divf %arg1, %[[SUM]]
  tirx_tile.silu thread %t, %x : !t, f32
  // CHECK:      math.sqrt %arg1
  tirx_tile.sqrt thread %t, %x : !t, f32
  // CHECK:      math.log2 %arg1
  tirx_tile.log2 thread %t, %x : !t, f32
  // CHECK:      %[[SCALED:.*]] = arith.mulf %arg1, %arg2
  // CHECK-NEXT: math.exp %[[SCALED]]
  tirx_tile.exp thread %t, %x, %scale : !t, f32, f32
  // CHECK:      %[[BIASED:.*]] = arith.addf %[[SCALED]], %arg3
  // CHECK-NEXT: math.exp2 %[[BIASED]]
  tirx_tile.exp2 thread %t, %x, %scale, %bias : !t, f32, f32, f32
  tirx.return
}

// CHECK-LABEL: @floats
tirx.func private @floats(%t: !t, %x: f32, %y: f32, %z: f32) {
  // CHECK: %[[SUM:.*]] = arith.addf %arg1, %arg2
  // CHECK: %[[DIFFERENCE:.*]] = arith.subf %arg1, %arg2
  // CHECK: arith.mulf %arg1, %arg2
  // CHECK: arith.divf %arg1, %arg2
  // CHECK: arith.maxnumf %arg1, %arg2
  // CHECK: arith.minnumf %arg1, %arg2
  // CHECK: math.fma %arg1, %arg2, %arg3
  tirx_tile.add thread %t, %x, %y : !t, f32, f32
  tirx_tile.sub thread %t, %x, %y : !t, f32, f32
  tirx_tile.mul thread %t, %x, %y : !t, f32, f32
  tirx_tile.fdiv thread %t, %x, %y : !t, f32, f32
  tirx_tile.maximum thread %t, %x, %y : !t, f32, f32
  tirx_tile.minimum thread %t, %x, %y : !t, f32, f32
  tirx_tile.fma thread %t, %x, %y, %z : !t, f32, f32, f32

  // With `reverse`, z comes first.
  // CHECK: arith.subf %[[SUM]], %arg3
  // CHECK: arith.divf %arg3, %[[DIFFERENCE]]
  tirx_tile.binary_chain thread %t, %x, %y, %z {first = "add", second = "sub"} : !t, f32, f32, f32
  tirx_tile.binary_chain thread %t, %x, %y, %z {first = "sub", second = "fdiv", reverse}
      : !t, f32, f32, f32
  tirx.return
}

// A rounding mode takes the instruction of PTX, unless it is empty.
// CHECK-LABEL: @rounded
// CHECK: tirx_ptx.add rz.f32(%arg1, %arg2)
// CHECK: tirx_ptx.sub rm.f32(%arg1, %arg2)
// CHECK: tirx_ptx.mul rp.f32(%arg1, %arg2)
// CHECK: tirx_ptx.fma rn.f32(%arg1, %arg2, %arg3)
// CHECK: arith.addf %arg1, %arg2
tirx.func private @rounded(%t: !t, %x: f32, %y: f32, %z: f32) {
  tirx_tile.add thread %t, %x, %y with (rounding_mode = "rz") : !t, f32, f32
  tirx_tile.sub thread %t, %x, %y with (rounding_mode = "rm") : !t, f32, f32
  tirx_tile.mul thread %t, %x, %y with (rounding_mode = "rp") : !t, f32, f32
  tirx_tile.fma thread %t, %x, %y, %z with (rounding_mode = "rn") : !t, f32, f32, f32
  tirx_tile.add thread %t, %x, %y with (rounding_mode = "") : !t, f32, f32
  tirx.return
}

// -----

!i = !tirx.tensor<1xi32, local>
!u = !tirx.tensor<1xui32, local>

// A scalar has the sign of the tiles.
// CHECK-LABEL: @integers
// CHECK: arith.addi %arg2, %arg3
// CHECK: arith.subi %arg2, %arg3
// CHECK: %[[PRODUCT:.*]] = arith.muli %arg2, %arg3
// CHECK: arith.addi %[[PRODUCT]], %arg4
// CHECK: arith.maxsi %arg2, %arg3
// CHECK: arith.minsi %arg2, %arg3
// CHECK: arith.maxui %arg2, %arg3
// CHECK: arith.minui %arg2, %arg3
tirx.func private @integers(%i: !i, %u: !u, %x: i32, %y: i32, %z: i32) {
  tirx_tile.add thread %i, %x, %y : !i, i32, i32
  tirx_tile.sub thread %i, %x, %y : !i, i32, i32
  tirx_tile.mul thread %i, %x, %y : !i, i32, i32
  tirx_tile.fma thread %i, %x, %y, %z : !i, i32, i32, i32
  tirx_tile.maximum thread %i, %x, %y : !i, i32, i32
  tirx_tile.minimum thread %i, %x, %y : !i, i32, i32
  tirx_tile.maximum thread %u, %x, %y : !u, i32, i32
  tirx_tile.minimum thread %u, %x, %y : !u, i32, i32
  tirx.return
}

// -----

!f = !tirx.tensor<1xf32, local>
!h = !tirx.tensor<1xf16, local>
!b = !tirx.tensor<1xbf16, local>
!i = !tirx.tensor<1xi32, local>
!u = !tirx.tensor<1xui32, local>
!e = !tirx.tensor<1xf8E4M3FN, local>

// An op computes in the widest type of its sources, and converts the result.
// CHECK-LABEL: @types
tirx.func private @types(%f: !f, %h: !h, %b: !b, %i: !i, %u: !u, %e: !e) {
  // CHECK: arith.extf %{{.*}} : f16 to f32
  // CHECK: %[[WIDE:.*]] = arith.addf {{.*}} : f32
  // CHECK: arith.truncf %[[WIDE]] : f32 to f16
  tirx_tile.add thread %h, %h, %f : !h, !h, !f

  // Any float beats an integer, whatever the destination is.
  // CHECK: arith.sitofp %{{.*}} : i32 to f16
  // CHECK: %[[HALF:.*]] = arith.mulf {{.*}} : f16
  // CHECK: arith.extf %[[HALF]] : f16 to f32
  tirx_tile.mul thread %f, %i, %h : !f, !i, !h

  // Of equal widths, f16 beats bf16, and unsigned beats signed.
  // CHECK: arith.subf {{.*}} : f16
  // CHECK: arith.maxui
  tirx_tile.sub thread %b, %b, %h : !b, !b, !h
  tirx_tile.maximum thread %i, %i, %u : !i, !i, !u

  // There is no arithmetic in 8 bits.
  // CHECK: arith.divf {{.*}} : f32
  tirx_tile.fdiv thread %e, %e, %e : !e, !e, !e

  // CHECK: arith.uitofp %{{.*}} : i32 to f32
  // CHECK: arith.fptosi %{{.*}} : f16 to i32
  tirx_tile.cast thread %f, %u : !f, !u
  tirx_tile.cast thread %i, %h : !i, !h
  tirx.return
}

// -----

!f = !tirx.tensor<1xf32, local>
!i = !tirx.tensor<1xi32, local>
!v = !tirx.tensor<1xvector<2xf32>, local>
tirx.func private @refused(%f: !f, %i: !i, %v: !v) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{the elements are vectors}}
  tirx_tile.add thread %v, %v, %v via "reg" : !v, !v, !v
  // The sources decide, and not the destination.
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it is only defined for floats}}
  tirx_tile.sqrt thread %f, %i via "reg" : !f, !i
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it is only defined for floats}}
  tirx_tile.fdiv thread %i, %i, %i via "reg" : !i, !i, !i
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it is only defined for floats}}
  tirx_tile.binary_chain thread %i, %i, %i, %i via "reg" {first = "add", second = "fdiv"}
      : !i, !i, !i, !i
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{'reg' declined: it cannot convert}}
  tirx_tile.copy thread %f, %i via "reg" : !f, !i
  tirx.return
}
