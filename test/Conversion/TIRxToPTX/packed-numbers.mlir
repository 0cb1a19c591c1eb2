// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 | FileCheck %s
// RUN: tirx-opt %s --convert-tirx-to-ptx="chip=sm_100 ftz=true" | FileCheck %s --check-prefix=SM100

// Bits are reinterpreted, and halves widened.
// CHECK-LABEL: func @scalars(
tirx.func @scalars(%i: i32, %x: f32, %h: f16, %b: bf16) {
  // CHECK-NEXT: tirx.reinterpret %arg0 : i32 to f32
  %0 = tirx.call intrinsic "cuda.uint_as_float"(%i) : (i32) -> f32
  // CHECK-NEXT: tirx.reinterpret %arg1 : f32 to i32
  %1 = tirx.call intrinsic "cuda.float_as_uint"(%x) : (f32) -> i32
  // CHECK-NEXT: arith.extf %arg2 : f16 to f32
  %2 = tirx.call intrinsic "cuda.half2float"(%h) : (f16) -> f32
  // CHECK-NEXT: arith.extf %arg3 : bf16 to f32
  %3 = tirx.call intrinsic "cuda.bfloat162float"(%b) : (bf16) -> f32
  tirx.return
}

// x is the low half of a pair.
// CHECK-LABEL: func @pairs(
tirx.func @pairs(%x: f32, %y: f32, %l: i64) {
  // CHECK-NEXT: %[[PAIR:.*]] = vector.from_elements %arg0, %arg1
  // CHECK-NEXT: tirx.reinterpret %[[PAIR]] : vector<2xf32> to i64
  %0 = tirx.call intrinsic "cuda.make_float2"(%x, %y) : (f32, f32) -> i64
  // CHECK: %[[X:.*]] = vector.extract %{{.*}}[0]
  %first = tirx.call intrinsic "cuda.float2_x"(%l) : (i64) -> f32
  // CHECK: tirx.reinterpret %arg2
  // CHECK: %[[Y:.*]] = vector.extract %{{.*}}[1]
  %second = tirx.call intrinsic "cuda.float2_y"(%l) : (i64) -> f32
  // CHECK: "use"(%[[X]], %[[Y]])
  tirx.call extern "use"(%first, %second) : (f32, f32) -> ()
  tirx.return
}

// Blackwell adds and multiplies pairs at once. `rn` keeps ptxas from fusing the two.
// CHECK-LABEL: func @pair_arithmetic(
// SM100-LABEL: func @pair_arithmetic(
tirx.func @pair_arithmetic(%l: i64, %m: i64) {
  // CHECK-COUNT-2: tirx_ptx.add rn.f32(
  // SM100-NEXT: tirx_ptx.add rn.ftz.f32x2(%arg0, %arg1)
  %0 = tirx.call intrinsic "cuda.fadd2_rn"(%l, %m) : (i64, i64) -> i64
  // CHECK-COUNT-2: tirx_ptx.mul rn.f32(
  // SM100-NEXT: tirx_ptx.mul rn.ftz.f32x2(%arg0, %arg1)
  %1 = tirx.call intrinsic "cuda.fmul2_rn"(%l, %m) : (i64, i64) -> i64
  tirx.return
}

// `cvt` takes the high half first.
// CHECK-LABEL: func @to_bfloat_pair(
tirx.func @to_bfloat_pair(%x: f32, %y: f32, %l: i64) {
  // CHECK-NEXT: tirx_ptx.cvt rn.bf16x2.f32(%arg1, %arg0)
  %0 = tirx.call intrinsic "cuda.float22bfloat162_rn"(%x, %y) : (f32, f32) -> i32
  // CHECK: %[[LOW:.*]] = vector.extract %{{.*}}[0]
  // CHECK-NEXT: %[[HIGH:.*]] = vector.extract %{{.*}}[1]
  // CHECK-NEXT: tirx_ptx.cvt rn.bf16x2.f32(%[[HIGH]], %[[LOW]])
  %1 = tirx.call intrinsic "cuda.float22bfloat162_rn_from_float2"(%l) : (i64) -> i32
  tirx.return
}

// A bf16 is the high half of the f32 with its value.
// CHECK-LABEL: func @from_bfloat_pair(
tirx.func @from_bfloat_pair(%i: i32) {
  // CHECK: %[[LOW:.*]] = arith.shli %arg0, %c16_i32
  // CHECK: %[[HIGH:.*]] = arith.andi %arg0, %c-65536_i32
  // CHECK-NEXT: vector.from_elements %[[LOW]], %[[HIGH]]
  %0 = tirx.call intrinsic "cuda.bfloat1622float2"(%i) : (i32) -> i64
  tirx.return
}

// Despite their names, these are of bf16.
// CHECK-LABEL: func @extremes(
tirx.func @extremes(%i: i32, %j: i32) {
  // CHECK-NEXT: tirx_ptx.min bf16x2(%arg0, %arg1)
  %0 = tirx.call intrinsic "cuda.hmin2"(%i, %j) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.max bf16x2(%arg0, %arg1)
  %1 = tirx.call intrinsic "cuda.hmax2"(%i, %j) : (i32, i32) -> i32
  tirx.return
}

// The cast that this leaves is expanded in the same run.
// CHECK-LABEL: func @to_fp8(
tirx.func @to_fp8(%x: f32, %y: f32, %z: f32) {
  // CHECK-NEXT: vector.from_elements %arg0, %arg1, %arg1, %arg2
  // CHECK-COUNT-2: tirx_ptx.cvt rn.satfinite.e4m3x2.f32
  // CHECK: tirx.reinterpret %{{.*}} : vector<4xf8E4M3FN> to i32
  %0 = tirx.call intrinsic "cuda.fp8x4_e4m3_from_float4"(%x, %y, %y, %z)
      : (f32, f32, f32, f32) -> i32
  tirx.return
}

// This one has its destination first.
// CHECK-LABEL: func @two_in_memory(
tirx.func @two_in_memory(%to: !tirx.ptr<vector<2xf16>>, %from: !tirx.ptr<vector<2xf32>>) {
  // CHECK: %[[FLOATS:.*]] = tirx.load %arg1[%c0_i32]
  // CHECK-NEXT: %[[HALVES:.*]] = arith.truncf %[[FLOATS]] : vector<2xf32> to vector<2xf16>
  // CHECK-NEXT: tirx.store %[[HALVES]], %arg0[%c0_i32]
  tirx.call intrinsic "cuda.float22half2"(%to, %from)
      : (!tirx.ptr<vector<2xf16>>, !tirx.ptr<vector<2xf32>>) -> ()
  tirx.return
}

// These have their source first, and go through four pairs.
// CHECK-LABEL: func @eight_in_memory(
tirx.func @eight_in_memory(%halves: !tirx.ptr<vector<2xf16>>, %floats: !tirx.ptr<vector<2xf32>>) {
  // CHECK: %[[FLOATS:.*]] = tirx.load %arg1[%c3_i32]
  // CHECK-NEXT: %[[NARROWED:.*]] = arith.truncf %[[FLOATS]]
  // CHECK-NEXT: tirx.store %[[NARROWED]], %arg0[%c3_i32]
  tirx.call intrinsic "cuda.float8tohalf8"(%floats, %halves)
      : (!tirx.ptr<vector<2xf32>>, !tirx.ptr<vector<2xf16>>) -> ()
  // CHECK: %[[HALVES:.*]] = tirx.load %arg0[%c3_i32{{.*}}]
  // CHECK-NEXT: %[[WIDENED:.*]] = arith.extf %[[HALVES]]
  // CHECK-NEXT: tirx.store %[[WIDENED]], %arg1[%c3_i32{{.*}}]
  // CHECK-NEXT: tirx.return
  tirx.call intrinsic "cuda.half8tofloat8"(%halves, %floats)
      : (!tirx.ptr<vector<2xf16>>, !tirx.ptr<vector<2xf32>>) -> ()
  tirx.return
}
