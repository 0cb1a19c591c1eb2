// RUN: tirx-opt %s --convert-tirx-to-cf | FileCheck %s

// CHECK-DAG: #[[BY4:.*]] = #llvm.loop_unroll<count = 4 : i32>
// CHECK-DAG: #[[LOOP:.*]] = #llvm.loop_annotation<unroll = #[[BY4]]>

// CHECK-LABEL: @break_and_continue
// CHECK: cf.cond_br %{{.*}}, ^{{.*}}, ^[[END:bb[0-9]+]]
// CHECK: cf.cond_br %arg1, ^[[BREAK:bb[0-9]+]], ^
// CHECK: ^[[BREAK]]:
// CHECK-NEXT: cf.br ^[[AFTER:bb[0-9]+]]
// CHECK: cf.cond_br %arg2, ^[[CONTINUE:bb[0-9]+]], ^
// CHECK: ^[[CONTINUE]]:
// CHECK-NEXT: cf.br ^[[LATCH:bb[0-9]+]]
// CHECK-NOT: "never"
// CHECK: "work"
// CHECK: ^[[LATCH]]:
// CHECK-NEXT: arith.addi
// CHECK-NEXT: cf.br {{.*}} {loop_annotation = #[[LOOP]]}
// CHECK: ^[[AFTER]]:
// CHECK-NEXT: tirx.return
tirx.func @break_and_continue(%n: i32, %stop: i1, %skip: i1) {
  %c1 = arith.constant 1 : i32
  tirx.block %break {
    scf.for %i = %c1 to %n step %c1 : i32 {
      tirx.block %continue {
        scf.if %stop {
          tirx.leave %break
        }
        scf.if %skip {
          tirx.leave %continue
          tirx.call extern "never"() : () -> ()
        }
        tirx.call extern "work"() : () -> ()
      }
    } {tirx.unroll_hint = 4}
  }
  tirx.return
}

// A thread that exits returns from its kernel.
// CHECK-LABEL: @exit_from_a_kernel
// CHECK-NEXT: cf.cond_br %arg0, ^[[IDLE:bb[0-9]+]], ^[[BUSY:bb[0-9]+]]
// CHECK-NEXT: ^[[IDLE]]:
// CHECK-NEXT: tirx.return
// CHECK-NEXT: ^[[BUSY]]:
// CHECK-NEXT: "work"
tirx.func @exit_from_a_kernel(%idle: i1) attributes {
    kernel = #tirx.kernel<grid = [1, 1, 1], block = [32, 1, 1], cluster = [1, 1, 1]>} {
  scf.if %idle {
    tirx.exit
  }
  tirx.call extern "work"() : () -> ()
  tirx.return
}

// Before the split it ends the device entry, and the host goes on.
// CHECK-LABEL: @exit_from_an_entry
// CHECK-NEXT: tirx.device_entry {
// CHECK-NEXT: }
// CHECK-NEXT: "host"
tirx.func @exit_from_an_entry() {
  tirx.device_entry {
    tirx.exit
    tirx.call extern "never"() : () -> ()
  }
  tirx.call extern "host"() : () -> ()
  tirx.return
}

// In a helper it is no return, and stays.
// CHECK-LABEL: @exit_from_a_helper
// CHECK-NEXT: tirx.exit
tirx.func @exit_from_a_helper() {
  tirx.exit
  tirx.return
}
