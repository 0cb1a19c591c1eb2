// RUN: tirx-opt %s --tirx-promote-registers | FileCheck %s

!pair = !tirx.tensor<2xi32, local>
!words = !tirx.ptr<i32, local>

// A vector is one value for each lane, which an address of an element reaches too.
// CHECK-LABEL: @lanes
// CHECK-NOT: tirx.alloc_tensor
// CHECK: %[[LOW:.*]] = vector.extract %arg0[0]
// CHECK-NOT: tirx.{{load|store}}
// CHECK: %[[BOTH:.*]] = vector.from_elements %[[LOW]], %arg1
// CHECK-NEXT: tirx.return %[[BOTH]]
tirx.func @lanes(%v: vector<2xi32>, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %t = tirx.alloc_tensor : !pair
  %p = tirx.data %t : !pair
  tirx.store %v, %p[%c0] : !words, vector<2xi32>
  %second = tirx.address_of %p[%c1] : !words
  tirx.store %x, %second[%c0] : !words
  %r = tirx.load %p[%c0] : !words, vector<2xi32>
  tirx.return %r : vector<2xi32>
}

// A counter becomes an argument of the loop's block.
// CHECK-LABEL: @loop
// CHECK: cf.br ^[[LOOP:.*]](%arg0 : i32)
// CHECK: ^[[LOOP]](%[[OLD:.*]]: i32):
// CHECK-NEXT: %[[NEW:.*]] = arith.addi %[[OLD]], %[[OLD]]
// CHECK-NEXT: cf.cond_br %arg1, ^[[LOOP]](%[[NEW]] : i32), ^
// CHECK: tirx.return %[[NEW]]
tirx.func @loop(%x: i32, %again: i1) -> i32 {
  %c0 = arith.constant 0 : i32
  %t = tirx.alloc_tensor : !pair
  %p = tirx.data %t : !pair
  tirx.store %x, %p[%c0] : !words
  cf.br ^loop
^loop:
  %old = tirx.load %p[%c0] : !words
  %new = arith.addi %old, %old : i32
  tirx.store %new, %p[%c0] : !words
  cf.cond_br %again, ^loop, ^end
^end:
  %r = tirx.load %p[%c0] : !words
  tirx.return %r : i32
}

// A value is followed from one element to another, across blocks.
// CHECK-LABEL: @copied
// CHECK-NOT: tirx.alloc_tensor
// CHECK: tirx.return %arg0
tirx.func @copied(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %t = tirx.alloc_tensor : !pair
  %p = tirx.data %t : !pair
  tirx.store %x, %p[%c0] : !words
  cf.br ^copy
^copy:
  %first = tirx.load %p[%c0] : !words
  tirx.store %first, %p[%c1] : !words
  cf.br ^end
^end:
  %second = tirx.load %p[%c1] : !words
  tirx.return %second : i32
}

// A value of another width would have to be pieced together.
// CHECK-LABEL: @two_widths
// CHECK: tirx.alloc_tensor
// CHECK: tirx.load
tirx.func @two_widths(%x: i32) -> i16 {
  %c0 = arith.constant 0 : i32
  %t = tirx.alloc_tensor : !pair
  %p = tirx.data %t : !pair
  %halves = tirx.reinterpret %p : !words to !tirx.ptr<i16, local>
  tirx.store %x, %p[%c0] : !words
  %r = tirx.load %halves[%c0] : !tirx.ptr<i16, local>
  tirx.return %r : i16
}

// A volatile access is made.
// CHECK-LABEL: @volatile
// CHECK: tirx.store volatile
tirx.func @volatile(%x: i32) {
  %c0 = arith.constant 0 : i32
  %t = tirx.alloc_tensor : !pair
  %p = tirx.data %t : !pair
  tirx.store volatile %x, %p[%c0] : !words
  tirx.return
}

// An access past the end has no element to go to.
// CHECK-LABEL: @outside
// CHECK: tirx.store
tirx.func @outside(%x: i32) {
  %c2 = arith.constant 2 : i32
  %t = tirx.alloc_tensor : !pair
  %p = tirx.data %t : !pair
  tirx.store %x, %p[%c2] : !words
  tirx.return
}

// Values are not merged through a region.
// CHECK-LABEL: @in_a_region
// CHECK: scf.if
// CHECK-NEXT: tirx.store
tirx.func @in_a_region(%x: i32, %c: i1) {
  %c0 = arith.constant 0 : i32
  %t = tirx.alloc_tensor : !pair
  %p = tirx.data %t : !pair
  scf.if %c {
    tirx.store %x, %p[%c0] : !words
  }
  tirx.return
}

// Nor in a function with a block that nothing reaches.
// CHECK-LABEL: @dead_block
// CHECK: tirx.store
tirx.func @dead_block(%x: i32) {
  %c0 = arith.constant 0 : i32
  %t = tirx.alloc_tensor : !pair
  %p = tirx.data %t : !pair
  tirx.return
^dead:
  tirx.store %x, %p[%c0] : !words
  tirx.return
}

// A subscript of a tensor is not an offset until layouts are applied.
// CHECK-LABEL: @subscript
// CHECK: tirx.store
tirx.func @subscript(%x: i32) {
  %c0 = arith.constant 0 : i32
  %t = tirx.alloc_tensor : !pair
  tirx.store %x, %t[%c0] : !pair
  tirx.return
}

// Other threads see shared memory.
// CHECK-LABEL: @shared
// CHECK: tirx.store
tirx.func @shared(%x: i32) {
  %c0 = arith.constant 0 : i32
  %t = tirx.alloc_tensor : !tirx.tensor<2xi32, shared>
  %p = tirx.data %t : !tirx.tensor<2xi32, shared>
  tirx.store %x, %p[%c0] : !tirx.ptr<i32, shared>
  tirx.return
}

// Each thread holds what the layout spans in memory, which is 2 of these 64 elements.
// CHECK-LABEL: @spread_over_threads
// CHECK-NOT: tirx.store %arg0
// CHECK: tirx.store %arg1
!fragment = !tirx.tensor<32x2xi32, local, layout = <(32, 2) : (1@laneid, 1)>>
tirx.func @spread_over_threads(%inside: i32, %outside: i32) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %a = tirx.alloc_tensor : !fragment
  %p = tirx.data %a : !fragment
  tirx.store %inside, %p[%c1] : !words
  %b = tirx.alloc_tensor : !fragment
  %q = tirx.data %b : !fragment
  tirx.store %outside, %q[%c2] : !words
  tirx.return
}
