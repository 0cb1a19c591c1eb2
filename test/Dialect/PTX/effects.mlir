// RUN: tirx-opt %s --tirx-simplify --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @arithmetic
// CHECK-NEXT: %[[E:.*]] = tirx_ptx.ex2
// CHECK-NEXT: %[[SIX:.*]] = arith.constant 6.0
// CHECK-NEXT: %[[P:.*]] = arith.cmpi ult, %arg1, %arg2
// CHECK-NEXT: "use"(%[[E]], %[[E]], %[[SIX]], %[[P]])
tirx.func @arithmetic(%x: f32, %i: i32, %j: i32) {
  %a = tirx_ptx.ex2 approx.f32(%x) : (f32) -> f32
  %b = tirx_ptx.ex2 approx.f32(%x) : (f32) -> f32
  %dead = tirx_ptx.sin approx.f32(%x) : (f32) -> f32
  %two = arith.constant 2.0 : f32
  %six = tirx_ptx.fma rn.f32(%two, %two, %two) : (f32, f32, f32) -> f32
  %p = tirx_ptx.setp lo.u32(%i, %j) : (i32, i32) -> i1
  tirx.call extern "use"(%a, %b, %six, %p) : (f32, f32, f32, i1) -> ()
  tirx.return
}

// Loads merge, but not across a barrier, a fence or a wait.
// CHECK-LABEL: @loads
// CHECK-NEXT: tirx_ptx.ld
// CHECK-NEXT: tirx_ptx.bar
// CHECK-NEXT: tirx_ptx.ld
// CHECK-NEXT: tirx_ptx.fence
// CHECK-NEXT: tirx_ptx.ld
// CHECK-NEXT: tirx_ptx.griddepcontrol
// CHECK-NEXT: tirx_ptx.ld
// CHECK-NEXT: tirx_ptx.ld volatile
// CHECK-NEXT: tirx_ptx.ld volatile
// CHECK-NEXT: "use"(%0, %0, %1, %2, %3)
tirx.func @loads(%p: !tirx.ptr, %id: i32) {
  %a = tirx_ptx.ld b32(%p) : (!tirx.ptr) -> i32
  %again = tirx_ptx.ld b32(%p) : (!tirx.ptr) -> i32
  tirx_ptx.bar sync(%id) : (i32) -> ()
  %b = tirx_ptx.ld b32(%p) : (!tirx.ptr) -> i32
  tirx_ptx.fence acq_rel.gpu()
  %c = tirx_ptx.ld b32(%p) : (!tirx.ptr) -> i32
  tirx_ptx.griddepcontrol wait()
  %d = tirx_ptx.ld b32(%p) : (!tirx.ptr) -> i32
  %unused = tirx_ptx.ld volatile.b32(%p) : (!tirx.ptr) -> i32
  %also_unused = tirx_ptx.ld volatile.b32(%p) : (!tirx.ptr) -> i32
  tirx.call extern "use"(%a, %again, %b, %c, %d) : (i32, i32, i32, i32, i32) -> ()
  tirx.return
}

// CHECK-LABEL: @collectives_stay_in_their_loop
// CHECK-NEXT: tirx_ptx.ex2
// CHECK-NEXT: scf.for
// CHECK-NEXT: tirx_ptx.shfl.sync
tirx.func @collectives_stay_in_their_loop(%from: i32, %n: i32, %x: f32) {
  scf.for %i = %from to %n step %n : i32 {
    %y = tirx_ptx.ex2 approx.f32(%x) : (f32) -> f32
    %z = tirx_ptx.shfl.sync idx.b32(%y, %n, %n, %n) : (f32, i32, i32, i32) -> f32
  }
  tirx.return
}
