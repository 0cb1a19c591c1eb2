// RUN: tirx-opt %s --tirx-legalize-narrow-floats --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=tirx.narrow_

// Both operands are widened, and the f32 result is limited to 448, whose bits are 126.
// CHECK-LABEL: @arithmetic
// CHECK: arith.bitcast %arg0 : f8E4M3FN to i8
// CHECK: arith.ori
// CHECK-NEXT: %[[X:.*]] = arith.bitcast %{{.*}} : i32 to f32
// CHECK: arith.bitcast %arg1 : f8E4M3FN to i8
// CHECK: arith.ori
// CHECK-NEXT: %[[Y:.*]] = arith.bitcast %{{.*}} : i32 to f32
// CHECK-NEXT: %[[WIDE:.*]] = arith.subf %[[X]], %[[Y]] : f32
// CHECK-NEXT: arith.bitcast %[[WIDE]] : f32 to i32
// CHECK: arith.minui %{{.*}}, %c126_i32
// CHECK: %[[RESULT:.*]] = arith.bitcast %{{.*}} : i8 to f8E4M3FN
// CHECK-NEXT: tirx.return %[[RESULT]]
tirx.func @arithmetic(%x: f8E4M3FN, %y: f8E4M3FN) -> f8E4M3FN {
  %z = tirx.narrow_binary sub %x, %y : f8E4M3FN
  tirx.return %z : f8E4M3FN
}

// A vector stays a vector, and a maximum passes over a NaN.
// CHECK-LABEL: @vectors
// CHECK: arith.maxnumf {{.*}} : vector<2xf32>
// CHECK: arith.bitcast {{.*}} : vector<2xi4> to vector<2xf4E2M1FN>
tirx.func @vectors(%x: vector<2xf4E2M1FN>, %y: vector<2xf4E2M1FN>) -> vector<2xf4E2M1FN> {
  %z = tirx.narrow_binary max %x, %y : vector<2xf4E2M1FN>
  tirx.return %z : vector<2xf4E2M1FN>
}

// A 16-bit float goes through f32, in either direction.
// CHECK-LABEL: @halves
// CHECK: arith.extf %arg0 : f16 to f32
// CHECK: arith.truncf %{{.*}} : f32 to bf16
tirx.func @halves(%x: f16) -> bf16 {
  %y = tirx.narrow_cast %x : f16 to f8E5M2
  %z = tirx.narrow_cast %y : f8E5M2 to bf16
  tirx.return %z : bf16
}

// An f64 does not, since it would be rounded twice.
// CHECK-LABEL: @from_double
// CHECK-NOT: f32
// CHECK: arith.trunci %{{.*}} : i64 to i8
tirx.func @from_double(%x: f64) -> f8E5M2 {
  %y = tirx.narrow_cast %x : f64 to f8E5M2
  tirx.return %y : f8E5M2
}

// Nor does a scale on its way to f64, since the least one would be flushed.
// CHECK-LABEL: @scale_to_double
// CHECK-NOT: f32
// CHECK: tirx.return
tirx.func @scale_to_double(%x: f8E8M0FNU) -> f64 {
  %y = tirx.narrow_cast %x : f8E8M0FNU to f64
  tirx.return %y : f64
}

// `arith` may move a narrow float.
// CHECK-LABEL: @moves
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.select
// CHECK-NEXT: arith.bitcast
tirx.func @moves(%c: i1, %x: f8E5M2) -> i8 {
  %one = arith.constant 1.0 : f8E5M2
  %y = arith.select %c, %x, %one : f8E5M2
  %bits = arith.bitcast %y : f8E5M2 to i8
  tirx.return %bits : i8
}

// -----

// Neither it nor `math` may do more, to an operand or to a result.
tirx.func @upstream_arithmetic(%x: f8E4M3FN, %v: vector<2xf6E2M3FN>, %wide: f32) {
  // expected-error @below {{'arith.addf' op cannot compute on fp8, fp6 or fp4; use 'tirx.narrow_cast' and 'tirx.narrow_binary'}}
  %sum = arith.addf %x, %x : f8E4M3FN
  // expected-error @below {{'math.exp' op cannot compute on fp8, fp6 or fp4}}
  %e = math.exp %v : vector<2xf6E2M3FN>
  // expected-error @below {{'arith.truncf' op cannot compute on fp8, fp6 or fp4}}
  %narrow = arith.truncf %wide : f32 to f4E2M1FN
  tirx.return
}
