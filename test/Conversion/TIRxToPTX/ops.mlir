// What the ops can say and their intrinsics cannot. The other files here reach
// the rest of these ops through the intrinsics.

// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_100a --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

// CHECK-LABEL: @lanes
// CHECK-NEXT: tirx_ptx.vote.sync all.pred(%arg0, %arg2)
// CHECK-NEXT: tirx_ptx.redux.sync min.s32(%arg1, %arg2)
// CHECK-NEXT: tirx_ptx.redux.sync max.s32(%arg1, %arg2)
// CHECK-NEXT: tirx_ptx.redux.sync max.u32(%arg1, %arg2)
tirx.func @lanes(%p: i1, %x: i32, %mask: i32) {
  %0 = tirx.vote all %p mask %mask
  %1 = tirx.masked_reduce min %x mask %mask
  %2 = tirx.masked_reduce max %x mask %mask
  %3 = tirx.masked_reduce umax %x mask %mask
  tirx.return
}

// f32 is 1 at bit 4, N / 8 is at bit 17 and M / 16 at bit 24: 0x08020010.
// A constant cannot hold the dictionary.
// CHECK-LABEL: @dictionary
// CHECK-NEXT: %[[BITS:.*]] = arith.constant 134348816 : i32
// CHECK-NEXT: tirx.reinterpret %[[BITS]] attrs {stage = 1 : i64}
tirx.func @dictionary() -> i32 {
  %0 = tirx.instruction_descriptor [128, 8, 16] attrs {stage = 1} : f16, f16 -> f32
  tirx.return %0 : i32
}

// -----

tirx.func @swizzle(%p: !tirx.ptr<f16, shared>) {
  %c4 = arith.constant 4 : i32
  // expected-error @+1 {{'tirx.matrix_descriptor' op expects a swizzle mode from 0 to 3, but got 4}}
  %0 = tirx.matrix_descriptor wgmma %p leading %c4 stride %c4 swizzle %c4 : !tirx.ptr<f16, shared>
  tirx.return
}
