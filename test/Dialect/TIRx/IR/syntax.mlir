// RUN: tirx-opt %s --verify-roundtrip | FileCheck %s

// CHECK: module attributes {tirx.fast_math, tirx.ftz, tirx.register_usage_level = 10 : i64}
module attributes {tirx.fast_math, tirx.ftz, tirx.register_usage_level = 10} {

// An index is an i32 unless its type is written, and a value is one element.
// CHECK-LABEL: @subscripts
// CHECK-NEXT: tirx.load %arg0[%arg1, %arg2 : i64] : !tirx.tensor<8x8xui32>{{$}}
// CHECK-NEXT: tirx.store volatile %arg3, %arg0[%arg1, %arg1] {alignment = 8 : i64} : !tirx.tensor<8x8xui32>, vector<2xi32>
// CHECK-NEXT: tirx.region %arg0[%arg1 for %arg2 : i64, %arg1 for %arg1] : !tirx.tensor<8x8xui32>
tirx.func @subscripts(%t: !tirx.tensor<8x8xui32>, %i: i32, %j: i64, %v: vector<2xi32>) {
  %x = tirx.load %t[%i : i32, %j : i64] : !tirx.tensor<8x8xui32>, i32
  tirx.store volatile %v, %t[%i, %i] {alignment = 8} : !tirx.tensor<8x8xui32>, vector<2xi32>
  %r = tirx.region %t[%i for %j : i64, %i for %i] : !tirx.tensor<8x8xui32>
  tirx.return
}

// A declaration writes the type of its data only if it has any.
// CHECK-LABEL: @declarations
// CHECK-NEXT: tirx.decl_tensor %arg0 symbols [%arg1 : index] : !tirx.ptr -> !tirx.tensor<?xf32>
// CHECK-NEXT: tirx.decl_tensor : !tirx.tensor<4xf32, local>
tirx.func @declarations(%p: !tirx.ptr, %n: index) {
  %view = tirx.decl_tensor %p symbols [%n : index] : !tirx.ptr -> !tirx.tensor<?xf32>
  %new = tirx.decl_tensor : !tirx.tensor<4xf32, local>
  tirx.return
}

// Each kind of callee, with what only it may have.
// CHECK-LABEL: @callees(%arg0: i32 {tirx.unsigned}) -> (i32 {tirx.unsigned})
// CHECK-NEXT: tirx.call @callees(%arg0) attrs {stage = 2 : i64} : (i32) -> i32
// CHECK-NEXT: tirx.call extern pure "__nv_abs"(%arg0)
// CHECK-NEXT: tirx.call intrinsic "cuda.printf" ["%d %d"](%arg0, %arg0)
tirx.func @callees(%x: i32 {tirx.unsigned}) -> (i32 {tirx.unsigned}) {
  %a = tirx.call @callees(%x) attrs {stage = 2} : (i32) -> i32
  %b = tirx.call extern pure "__nv_abs"(%x) : (i32) -> i32
  tirx.call intrinsic "cuda.printf" ["%d %d"](%x, %x) : (i32, i32) -> ()
  tirx.return %a : i32
}

// Extents mix constants and values, and only types other than i32 are written.
// CHECK-LABEL: @ids
// CHECK: tirx.scope_id cta in cluster [2, %arg0 : i64] preferred [4, %arg0 : i64]{{$}}
// CHECK-NEXT: tirx.scope_id thread in cta [32] {note} : i64
// CHECK-NEXT: tirx.scope_id cta in kernel : i32, i32
// CHECK-NEXT: tirx.scope_id cta in cta_pair{{$}}
tirx.func @ids(%n: i64) {
  tirx.device_entry {
    %x, %y = tirx.scope_id cta in cluster [2, %n : i64] preferred [4, %n : i64] : i32, i32
    %t = tirx.scope_id thread in cta [32] {note} : i64
    %b:2 = tirx.scope_id cta in kernel : i32, i32
    %half = tirx.scope_id cta in cta_pair : i32
  }
  tirx.return
}

// A yield of nothing is implicit, unless it has attributes.
// CHECK-LABEL: @yields
// CHECK-NEXT: tirx.block %{{.*}} attributes {note} {
// CHECK-NEXT: }
// CHECK-NEXT: tirx.device_entry {
// CHECK-NEXT: tirx.yield {note}
tirx.func @yields() {
  tirx.block %done attributes {note} {
    tirx.yield
  }
  tirx.device_entry {
    tirx.yield {note}
  }
  tirx.return
}

// The usual kind of error is left out.
// CHECK-LABEL: @asserts
// CHECK-NEXT: tirx.assert %arg0, "one"{{$}}
// CHECK-NEXT: tirx.assert %arg0, "two" kind "ValueError"
tirx.func @asserts(%ok: i1) {
  tirx.assert %ok, "one" kind "RuntimeError"
  tirx.assert %ok, "two" kind "ValueError"
  tirx.return
}

// Bits may be reinterpreted if their number is equal, or that of their bytes.
// CHECK-LABEL: @values
// CHECK-NEXT: tirx.reinterpret %arg0 : f6E2M3FN to i8
// CHECK-NEXT: tirx.reinterpret %arg1 : vector<8xi1> to i8
// CHECK-NEXT: tirx.narrow_binary max %arg0, %arg0 : f6E2M3FN
tirx.func @values(%x: f6E2M3FN, %mask: vector<8xi1>) {
  %byte = tirx.reinterpret %x : f6E2M3FN to i8
  %bits = tirx.reinterpret %mask : vector<8xi1> to i8
  %y = tirx.narrow_binary max %x, %x : f6E2M3FN
  tirx.return
}

}
