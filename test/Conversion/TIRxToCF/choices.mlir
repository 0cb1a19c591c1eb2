// RUN: tirx-opt %s --convert-tirx-to-cf | FileCheck %s

// Only the chosen arm runs, and the branch carries the dictionary.
// CHECK-LABEL: @guarded_load
// CHECK-NEXT: cf.cond_br %arg0, ^[[THEN:bb[0-9]+]], ^[[ELSE:bb[0-9]+]] {tirx.attrs = {stage = 1 : i64}}
// CHECK-NEXT: ^[[THEN]]:
// CHECK-NEXT: %[[X:.*]] = tirx.load
// CHECK-NEXT: cf.br ^[[JOIN:bb[0-9]+]](%[[X]] : i32)
// CHECK-NEXT: ^[[ELSE]]:
// CHECK-NEXT: cf.br ^[[JOIN]](%arg2 : i32)
// CHECK-NEXT: ^[[JOIN]](%[[RESULT:.*]]: i32):
// CHECK-NEXT: tirx.return %[[RESULT]]
tirx.func @guarded_load(%inside: i1, %p: !tirx.ptr<i32>, %i: i32) -> i32 {
  %r = tirx.if_then_else %inside attrs {stage = 1} -> i32 {
    %x = tirx.load %p[%i] : !tirx.ptr<i32>
    tirx.yield %x : i32
  } else {
    tirx.yield %i : i32
  }
  tirx.return %r : i32
}
