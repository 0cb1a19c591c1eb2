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

// A layout keeps its axes and each `?`, and prints its clauses in one order.
// CHECK-LABEL: @layouts
// CHECK-SAME: layout = <(4, ?) : (8@laneid, ?), replica (2) : (2@warpid), offset (1@warpid, ?)>>
// CHECK-SAME: layout = <(64) : (1), swizzle(0, 3, 3, outer)>>
tirx.func @layouts(
    %a: !tirx.tensor<4x8xf32, local,
                     layout = <(4, ?) : (8@laneid, ?@m), offset (1@warpid, ?), replica (2) : (2@warpid)>>,
    %b: !tirx.tensor<64xf32, shared, layout = #tirx.layout<(64) : (1), swizzle(0, 3, 3, outer)>>) {
  tirx.return
}

// A swizzle of no bits is none.
// CHECK-LABEL: @empty_swizzle
// CHECK-SAME: layout = <(64) : (1)>>
tirx.func @empty_swizzle(%t: !tirx.tensor<64xf32, layout = <(64) : (1), swizzle(2, 0, 3)>>) {
  tirx.return
}
