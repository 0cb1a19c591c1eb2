// What is known of an offset. A copy of eight halves is as wide as its start is
// known to be aligned: b16 for 1, b32 for 2, v2 for 4 and v4 for 8.

// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_90 | FileCheck %s

!g = !tirx.tensor<1024xf16>
!box = !tirx.region<!g>
!r = !tirx.tensor<8xf16, local>
!variable = !tirx.tensor<1xi32, local>

// Nothing is known of an argument.
// CHECK-LABEL: @unknown
// CHECK-COUNT-8: tirx_ptx.ld global.b16(
tirx.func private @unknown(%r: !r, %a: !g, %i: i32) {
  %c8 = arith.constant 8 : i32
  %from = tirx.region %a[%i for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// In 8i + 4, the constant decides.
// CHECK-LABEL: @sum
// CHECK-COUNT-2: tirx_ptx.ld global.v2.b32(
tirx.func private @sum(%r: !r, %a: !g, %i: i32) {
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %m = arith.muli %c8, %i : i32
  %start = arith.addi %m, %c4 : i32
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// In (8i + j) - j, the unknown cancels.
// CHECK-LABEL: @cancels
// CHECK: tirx_ptx.ld global.v4.b32(
tirx.func private @cancels(%r: !r, %a: !g, %i: i32, %j: i32) {
  %c8 = arith.constant 8 : i32
  %m = arith.muli %i, %c8 : i32
  %sum = arith.addi %m, %j : i32
  %start = arith.subi %sum, %j : i32
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// 8i / 2 is 4i.
// CHECK-LABEL: @quotient
// CHECK-COUNT-2: tirx_ptx.ld global.v2.b32(
tirx.func private @quotient(%r: !r, %a: !g, %i: i32) {
  %c2 = arith.constant 2 : i32
  %c8 = arith.constant 8 : i32
  %m = arith.muli %i, %c8 : i32
  %start = arith.floordivsi %m, %c2 : i32
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// (8i + 4) mod 4 is 0.
// CHECK-LABEL: @remainder
// CHECK: tirx_ptx.ld global.v4.b32(
tirx.func private @remainder(%r: !r, %a: !g, %i: i32) {
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %m = arith.muli %i, %c8 : i32
  %sum = arith.addi %m, %c4 : i32
  %start = tirx.floor_mod %sum, %c4 : i32
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// 2i times (j << 1) is a multiple of 4.
// CHECK-LABEL: @product
// CHECK-COUNT-2: tirx_ptx.ld global.v2.b32(
tirx.func private @product(%r: !r, %a: !g, %i: i32, %j: i32) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c8 = arith.constant 8 : i32
  %m = arith.muli %i, %c2 : i32
  %shifted = arith.shli %j, %c1 : i32
  %start = arith.muli %m, %shifted : i32
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// A mask clears the low bits, and widening keeps them.
// CHECK-LABEL: @mask
// CHECK: tirx_ptx.ld global.v4.b32(
tirx.func private @mask(%r: !r, %a: !g, %i: i32) {
  %c8 = arith.constant 8 : i32
  %mask = arith.constant -8 : i32
  %low = arith.andi %i, %mask : i32
  %start = arith.extsi %low : i32 to i64
  %from = tirx.region %a[%start : i64 for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// Of 4 or 8, only 4 is certain.
// CHECK-LABEL: @choice
// CHECK-COUNT-2: tirx_ptx.ld global.v2.b32(
tirx.func private @choice(%r: !r, %a: !g, %i: i32, %j: i32) {
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %less = arith.cmpi slt, %i, %j : i32
  %start = arith.select %less, %c4, %c8 : i32
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// So it is of the lesser of 8i and 2.
// CHECK-LABEL: @clamped
// CHECK-COUNT-4: tirx_ptx.ld global.b32(
tirx.func private @clamped(%r: !r, %a: !g, %i: i32) {
  %c2 = arith.constant 2 : i32
  %c8 = arith.constant 8 : i32
  %m = arith.muli %i, %c8 : i32
  %start = arith.minsi %m, %c2 : i32
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// A loop from 4 in steps of 8.
// CHECK-LABEL: @loop
// CHECK-COUNT-2: tirx_ptx.ld global.v2.b32(
tirx.func private @loop(%r: !r, %a: !g, %i: i32) {
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  scf.for %start = %c4 to %i step %c8 : i32 {
    %from = tirx.region %a[%start for %c8] : !g
    tirx_tile.copy thread %r, %from : !r, !box
  }
  tirx.return
}

// A variable is any of the values that are stored in it.
// CHECK-LABEL: @variable
// CHECK-COUNT-2: tirx_ptx.ld global.v2.b32(
tirx.func private @variable(%r: !r, %a: !g) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %v = tirx.alloc_tensor : !variable
  tirx.store %c8, %v[%c0] : !variable
  %start = tirx.load %v[%c0] : !variable
  tirx.store %c4, %v[%c0] : !variable
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// If its address is taken, it may be anything.
// CHECK-LABEL: @escapes
// CHECK-COUNT-8: tirx_ptx.ld global.b16(
tirx.func private @escapes(%r: !r, %a: !g, %i: i32) {
  %c0 = arith.constant 0 : i32
  %c8 = arith.constant 8 : i32
  %v = tirx.alloc_tensor : !variable
  tirx.store %c8, %v[%c0] : !variable
  %address = tirx.data %v : !variable
  tirx.store %i, %address[%c0] : !tirx.ptr<i32, local>
  %start = tirx.load %v[%c0] : !variable
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}

// A variable that is computed from itself is followed only so far.
// CHECK-LABEL: @counter
// CHECK-COUNT-8: tirx_ptx.ld global.b16(
tirx.func private @counter(%r: !r, %a: !g) {
  %c0 = arith.constant 0 : i32
  %c8 = arith.constant 8 : i32
  %v = tirx.alloc_tensor : !variable
  tirx.store %c8, %v[%c0] : !variable
  %start = tirx.load %v[%c0] : !variable
  %next = arith.addi %start, %c8 : i32
  tirx.store %next, %v[%c0] : !variable
  %from = tirx.region %a[%start for %c8] : !g
  tirx_tile.copy thread %r, %from : !r, !box
  tirx.return
}
