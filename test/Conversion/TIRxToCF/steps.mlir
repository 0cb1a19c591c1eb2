// RUN: tirx-opt %s --convert-tirx-to-cf --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @either_sign
// CHECK: %[[DOWN:.*]] = arith.cmpi slt, %arg2, %c0
// CHECK: %[[FLIP:.*]] = arith.select %[[DOWN]]
// CHECK: arith.xori %arg0, %[[FLIP]]
// CHECK: arith.xori %arg1, %[[FLIP]]
// CHECK: cf.cond_br
// CHECK: %[[INDEX:.*]] = arith.xori %{{.*}}, %[[FLIP]]
// CHECK: "use"(%[[INDEX]])
tirx.func @either_sign(%start: i32, %stop: i32, %step: i32) {
  scf.for %i = %start to %stop step %step : i32 {
    tirx.call extern "use"(%i) : (i32) -> ()
  }
  tirx.return
}

// -----

tirx.func @zero(%n: i32) {
  %c0 = arith.constant 0 : i32
  // expected-error @below {{the step of a loop cannot be zero}}
  scf.for %i = %c0 to %n step %c0 : i32 {
  }
  tirx.return
}
