// RUN: tirx-opt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: @tensors
// CHECK-SAME: !tirx.tensor<f32>
// CHECK-SAME: !tirx.tensor<?x8xui16, shared.dyn, strides = [?, 1], offset = ?, align = 16>
// CHECK-SAME: !tirx.tensor<8x32xf32, shared, layout = <(8, 32) : (32, 1), swizzle(2, 3, 3)>>
// CHECK-SAME: !tirx.tensor<4xvector<2xf4E2M1FN>, local>
tirx.func @tensors(
    %a: !tirx.tensor<f32, global, offset = 0, align = 64>,
    %b: !tirx.tensor<?x8xui16, shared.dyn, strides = [?, 1], offset = ?, align = 16>,
    %c: !tirx.tensor<8x32xf32, shared, layout = <(8, 32) : (32, 1), swizzle(2, 3, 3)>>,
    %d: !tirx.tensor<4xvector<2xf4E2M1FN>, local>) {
  tirx.return
}

// CHECK-LABEL: @pointers
// CHECK-SAME: !tirx.ptr, %{{.*}}: !tirx.ptr<none, shared>, %{{.*}}: !tirx.ptr<bf16>, %{{.*}}: !tirx.tensor_map
tirx.func @pointers(%a: !tirx.ptr<none>, %b: !tirx.ptr<none, shared>,
                    %c: !tirx.ptr<bf16, global>, %d: !tirx.tensor_map) {
  tirx.return
}

// A load drops the sign.
// CHECK-LABEL: @signless
tirx.func @signless(%t: !tirx.tensor<4xui64>, %i: i32) -> i64 {
  // CHECK: tirx.load volatile %arg0[%arg1] : !tirx.tensor<4xui64>{{$}}
  %x = tirx.load volatile %t[%i] : !tirx.tensor<4xui64>
  tirx.return %x : i64
}
