// RUN: tirx-opt %s --convert-tirx-to-cf --mlir-print-local-scope | FileCheck %s --implicit-check-not=scf.

// A hint without a count asks for a full unroll.
// CHECK-LABEL: @full
// CHECK: cf.br {{.*}} {loop_annotation = #llvm.loop_annotation<unroll = <disable = false>>}
tirx.func @full(%n: i32) {
  %c1 = arith.constant 1 : i32
  scf.for %i = %c1 to %n step %c1 : i32 {
  } {tirx.unroll_hint}
  tirx.return
}

// A count of 1 keeps a loop rolled, and an `scf.while` takes a hint too.
// CHECK-LABEL: @rolled
// CHECK: cf.{{.*}} {loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}
tirx.func @rolled() {
  scf.while : () -> () {
    %again = tirx.call extern "poll"() : () -> i1
    scf.condition(%again)
  } do {
    tirx.call extern "work"() : () -> ()
    scf.yield
  } attributes {tirx.unroll_hint = 1}
  tirx.return
}

// An unsigned loop counts upward whatever its step.
// CHECK-LABEL: @unsigned
// CHECK-NOT: arith.xori
// CHECK: arith.cmpi ult, %{{.*}}, %arg1
tirx.func @unsigned(%start: i32, %stop: i32, %step: i32) {
  scf.for unsigned %i = %start to %stop step %step : i32 {
  }
  tirx.return
}

// A parallel loop is a plain one.
// CHECK-LABEL: @parallel
// CHECK: %[[MORE:.*]] = arith.cmpi slt, %[[I:.*]], %arg0
// CHECK-NEXT: cf.cond_br %[[MORE]]
// CHECK: "use"(%[[I]])
tirx.func @parallel(%n: index) {
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    tirx.call extern "use"(%i) : (index) -> ()
  }
  tirx.return
}
