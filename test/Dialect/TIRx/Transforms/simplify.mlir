// RUN: tirx-opt %s --tirx-simplify | FileCheck %s

// Arithmetic that no float mode changes is folded.
// CHECK-LABEL: @ordinary
// CHECK-NEXT: arith.constant 9.0
// CHECK-NEXT: tirx.return
tirx.func @ordinary() -> f32 {
  %three = arith.constant 3.0 : f32
  %nine = arith.mulf %three, %three : f32
  tirx.return %nine : f32
}

// Each of these depends on the float mode, or on libdevice.
// CHECK-LABEL: @left_to_the_back_end
// CHECK: arith.mulf
// CHECK: arith.divf
// CHECK: math.exp
tirx.func @left_to_the_back_end(%x: f32) {
  %one = arith.constant 1.0 : f32
  %tiny = arith.constant 1.0e-20 : f32
  %subnormal = arith.mulf %tiny, %tiny : f32
  %flushed = arith.divf %x, %one : f32
  %e = math.exp %one : f32
  tirx.call extern "use"(%subnormal, %flushed, %e) : (f32, f32, f32) -> ()
  tirx.return
}

// An f64 is never flushed.
// CHECK-LABEL: @doubles
// CHECK-NEXT: tirx.return %arg0
tirx.func @doubles(%x: f64) -> f64 {
  %one = arith.constant 1.0 : f64
  %y = arith.mulf %x, %one : f64
  tirx.return %y : f64
}

// Flooring by a power of two is a shift or a mask.
// CHECK-LABEL: @power_of_two
// CHECK: %[[QUOTIENT:.*]] = arith.shrsi %arg0, %c3_i32
// CHECK: %[[REST:.*]] = arith.andi %arg0, %c7_i32
// CHECK: "use"(%[[QUOTIENT]], %[[REST]])
tirx.func @power_of_two(%x: i32) {
  %c8 = arith.constant 8 : i32
  %q = arith.floordivsi %x, %c8 : i32
  %r = tirx.floor_mod %x, %c8 : i32
  tirx.call extern "use"(%q, %r) : (i32, i32) -> ()
  tirx.return
}

// By another positive constant, the quotient is one less if the remainder is negative.
// CHECK-LABEL: @positive_divisor
// CHECK: %[[QUOTIENT:.*]] = arith.divsi %arg0, %c3_i32
// CHECK: %[[REST:.*]] = arith.remsi %arg0, %c3_i32
// CHECK: %[[WRONG:.*]] = arith.cmpi slt, %[[REST]], %c0_i32
// CHECK: %[[LOWER:.*]] = arith.subi %[[QUOTIENT]], %c1_i32
// CHECK: arith.select %[[WRONG]], %[[LOWER]], %[[QUOTIENT]]
tirx.func @positive_divisor(%x: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %q = arith.floordivsi %x, %c3 : i32
  tirx.return %q : i32
}

// Any divisor is added to a remainder that is not zero and has the other sign.
// CHECK-LABEL: @any_divisor
// CHECK: %[[REST:.*]] = arith.remsi %arg0, %arg1
// CHECK: %[[INEXACT:.*]] = arith.cmpi ne, %[[REST]], %c0_i32
// CHECK: %[[SIGNS:.*]] = arith.xori %[[REST]], %arg1
// CHECK: %[[DIFFER:.*]] = arith.cmpi slt, %[[SIGNS]], %c0_i32
// CHECK: %[[WRONG:.*]] = arith.andi %[[INEXACT]], %[[DIFFER]]
// CHECK: %[[WRAPPED:.*]] = arith.addi %[[REST]], %arg1
// CHECK: arith.select %[[WRONG]], %[[WRAPPED]], %[[REST]]
tirx.func @any_divisor(%x: i32, %y: i32) -> i32 {
  %r = tirx.floor_mod %x, %y : i32
  tirx.return %r : i32
}

// Equal expressions are shared, a decided branch is its arm, and dead code goes.
// CHECK-LABEL: @tidies
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: "use"(%[[SUM]], %[[SUM]])
// CHECK-NEXT: tirx.return
tirx.func @tidies(%x: i32) {
  %yes = arith.constant true
  %a = arith.addi %x, %x : i32
  %dead = arith.muli %x, %x : i32
  scf.if %yes {
    %b = arith.addi %x, %x : i32
    tirx.call extern "use"(%a, %b) : (i32, i32) -> ()
  }
  tirx.return
}

// Blocks that are alike are not merged, which would make two barriers one.
// CHECK-LABEL: @barriers
// CHECK-COUNT-2: "cuda.cta_sync"
tirx.func @barriers(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  tirx.call intrinsic "cuda.cta_sync"() : () -> ()
  tirx.return
^right:
  tirx.call intrinsic "cuda.cta_sync"() : () -> ()
  tirx.return
}

// A loop is not rebuilt, even of one trip, so it keeps its hint.
// CHECK-LABEL: @hint
// CHECK: } {tirx.unroll_hint = 1 : i64}
tirx.func @hint() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %i = %c0 to %c1 step %c1 : i32 {
    tirx.call extern "use"(%i) : (i32) -> ()
  } {tirx.unroll_hint = 1}
  tirx.return
}
