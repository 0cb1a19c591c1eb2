// RUN: tirx-opt %s --tirx-apply-layouts --convert-tirx-to-cf --tirx-promote-registers | FileCheck %s

!pair = !tirx.tensor<2xf32, local>

// CHECK-LABEL: @across_a_branch
// CHECK-NOT: tirx.alloc_tensor
// CHECK: cf.cond_br %arg0, ^[[THEN:.*]], ^[[JOIN:.*]](%arg1 : f32)
// CHECK: cf.br ^[[JOIN]](%arg2 : f32)
// CHECK: ^[[JOIN]](%[[MERGED:.*]]: f32):
// CHECK: tirx.return %[[MERGED]]
tirx.func @across_a_branch(%c: i1, %x: f32, %y: f32) -> f32 {
  %c1 = arith.constant 1 : i32
  %t = tirx.alloc_tensor : !pair
  tirx.store %x, %t[%c1] : !pair
  scf.if %c {
    tirx.store %y, %t[%c1] : !pair
  }
  %r = tirx.load %t[%c1] : !pair
  tirx.return %r : f32
}

// CHECK-LABEL: @punned
// CHECK-NOT: tirx.alloc_tensor
// CHECK: %[[BITS:.*]] = tirx.reinterpret %arg0 : f32 to i32
// CHECK: tirx.return %[[BITS]]
tirx.func @punned(%x: f32) -> i32 {
  %c0 = arith.constant 0 : i32
  %t = tirx.alloc_tensor : !pair
  %data = tirx.data %t : !pair
  %words = tirx.decl_tensor %data : !tirx.ptr<f32, local> -> !tirx.tensor<2xui32, local>
  tirx.store %x, %t[%c0] : !pair
  %r = tirx.load %words[%c0] : !tirx.tensor<2xui32, local>
  tirx.return %r : i32
}

// CHECK-LABEL: @stay_in_memory
// CHECK-COUNT-2: tirx.alloc_tensor
tirx.func @stay_in_memory(%i: i32, %x: f32) {
  %indexed = tirx.alloc_tensor : !pair
  tirx.store %x, %indexed[%i] : !pair
  %escapes = tirx.alloc_tensor : !pair
  %data = tirx.data %escapes : !pair
  tirx.call extern "use"(%data) : (!tirx.ptr<f32, local>) -> ()
  tirx.return
}
