// RUN: tirx-opt %s --tirx-infer-launch --tirx-simplify --tirx-split-host-device | FileCheck %s

// CHECK-LABEL: gpu.module @kernels
// CHECK: tirx.func @a_20b_kernel(%[[P:.*]]: !tirx.ptr<f32>, %[[X:.*]]: f32)
// CHECK-SAME: grid = [?, 1, 1], block = [64, 1, 1], cluster = [1, 1, 1], min_blocks_per_sm = 2
// CHECK: tirx.call @twice_device(%[[X]])
// CHECK: tirx.func private @twice_device

// CHECK-NOT: @twice(
tirx.func private @twice(%x: f32) -> f32 {
  %y = arith.addf %x, %x : f32
  tirx.return %y : f32
}

// CHECK: tirx.func @"a b"
// CHECK: tirx.launch @kernels::@a_20b_kernel grid [%arg1] block [%c64_i32] shared %c256_i64
// CHECK-SAME: args(%arg0, %arg2 : !tirx.ptr<f32>, f32) {dependent_launch}
tirx.func @"a b"(%p: !tirx.ptr<f32>, %n: i32, %x: f32) {
  tirx.device_entry attributes {dependent_launch, min_blocks_per_sm = 2} {
    %b = tirx.scope_id cta in kernel [%n]
    %t = tirx.scope_id thread in cta [64]
    %y = tirx.call @twice(%x) : (f32) -> f32
    %pool = tirx.alloc_tensor : !tirx.tensor<64xf32, shared.dyn>
    tirx.store %y, %pool[%t] : !tirx.tensor<64xf32, shared.dyn>
    tirx.store %y, %p[%t] : !tirx.ptr<f32>
  }
  tirx.return
}
