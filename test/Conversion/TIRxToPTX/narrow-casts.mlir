// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_100a | FileCheck %s
// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_89 | FileCheck %s --check-prefix=SM89
// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_86 | FileCheck %s --check-prefix=SM86

// `cvt` takes the high lane first. fp8 came with sm_89.
// CHECK-LABEL: func @to_fp8(
// SM89-LABEL: func @to_fp8(
// SM86-LABEL: func @to_fp8(
tirx.func @to_fp8(%x2: vector<2xf32>) {
  // CHECK: %[[LOW:.*]] = vector.extract %arg0[0]
  // CHECK-NEXT: %[[HIGH:.*]] = vector.extract %arg0[1]
  // CHECK-NEXT: %[[BITS:.*]] = tirx_ptx.cvt rn.satfinite.e4m3x2.f32(%[[HIGH]], %[[LOW]])
  // CHECK-NEXT: tirx.reinterpret %[[BITS]] : i16 to vector<2xf8E4M3FN>
  // SM89: tirx_ptx.cvt rn.satfinite.e4m3x2.f32
  // SM86-NEXT: tirx.narrow_cast
  %0 = tirx.narrow_cast %x2 : vector<2xf32> to vector<2xf8E4M3FN>
  tirx.return
}

// A lone lane fills both halves, and a half is widened first.
// CHECK-LABEL: func @from_one_half(
tirx.func @from_one_half(%h: f16) -> f8E5M2 {
  // CHECK-NEXT: %[[LOW:.*]] = arith.extf %arg0 : f16 to f32
  // CHECK-NEXT: %[[HIGH:.*]] = arith.extf %arg0 : f16 to f32
  // CHECK-NEXT: tirx_ptx.cvt rn.satfinite.e5m2x2.f32(%[[HIGH]], %[[LOW]])
  // CHECK: %[[RESULT:.*]] = vector.extract %{{.*}}[0] : f8E5M2
  // CHECK: tirx.return %[[RESULT]]
  %0 = tirx.narrow_cast %h : f16 to f8E5M2
  tirx.return %0 : f8E5M2
}

// A pair of fp6 takes two bytes, and one of fp4 one. Both came with Blackwell.
// CHECK-LABEL: func @below_a_byte(
// SM89-LABEL: func @below_a_byte(
tirx.func @below_a_byte(%x: f32) {
  // CHECK-NEXT: tirx_ptx.cvt rn.satfinite.e2m3x2.f32(%arg0, %arg0) : (f32, f32) -> i16
  // SM89-NEXT: tirx.narrow_cast
  %0 = tirx.narrow_cast %x : f32 to f6E2M3FN
  // CHECK: tirx_ptx.cvt rn.satfinite.e3m2x2.f32(%arg0, %arg0) : (f32, f32) -> i16
  %1 = tirx.narrow_cast %x : f32 to f6E3M2FN
  // CHECK: tirx_ptx.cvt rn.satfinite.e2m1x2.f32(%arg0, %arg0) : (f32, f32) -> i8
  %2 = tirx.narrow_cast %x : f32 to f4E2M1FN
  tirx.return
}

// Widening goes through f16, which holds every value.
// CHECK-LABEL: func @widening(
tirx.func @widening(%fp8: f8E4M3FN) {
  // CHECK: tirx_ptx.cvt rn.f16x2.e4m3x2(%{{.*}}) : (i16) -> vector<2xf16>
  // CHECK-NOT: arith.extf
  %0 = tirx.narrow_cast %fp8 : f8E4M3FN to f16
  // CHECK: tirx_ptx.cvt rn.f16x2.e4m3x2
  // CHECK: %[[FLOAT:.*]] = arith.extf %{{.*}} : f16 to f32
  // CHECK-NEXT: arith.truncf %[[FLOAT]] : f32 to bf16
  %1 = tirx.narrow_cast %fp8 : f8E4M3FN to bf16
  // CHECK: tirx_ptx.cvt rn.f16x2.e4m3x2
  // CHECK: arith.extf %{{.*}} : f32 to f64
  %2 = tirx.narrow_cast %fp8 : f8E4M3FN to f64
  tirx.return
}

// A scale rounds up, and has the range of bf16.
// CHECK-LABEL: func @scales(
tirx.func @scales(%x: f32) {
  // CHECK-NEXT: tirx_ptx.cvt rp.satfinite.ue8m0x2.f32
  %0 = tirx.narrow_cast %x : f32 to f8E8M0FNU
  // CHECK: tirx_ptx.cvt rn.bf16x2.ue8m0x2(%{{.*}}) : (i16) -> vector<2xbf16>
  %1 = tirx.narrow_cast %0 : f8E8M0FNU to f32
  tirx.return
}

// Through f32, the first would round twice, and the second might flush 2^-127.
// CHECK-LABEL: func @doubles(
tirx.func @doubles(%d: f64, %scale: f8E8M0FNU) {
  // CHECK-NEXT: tirx.narrow_cast %arg0
  %0 = tirx.narrow_cast %d : f64 to f8E4M3FN
  // CHECK-NEXT: tirx.narrow_cast %arg1
  %1 = tirx.narrow_cast %scale : f8E8M0FNU to f64
  tirx.return
}

// Arithmetic is done in f32, between such casts.
// CHECK-LABEL: func @arithmetic(
tirx.func @arithmetic(%fp8: f8E5M2) {
  // CHECK-COUNT-2: tirx_ptx.cvt rn.f16x2.e5m2x2
  // CHECK: %[[SUM:.*]] = arith.addf {{.*}} : f32
  // CHECK-NEXT: tirx_ptx.cvt rn.satfinite.e5m2x2.f32(%[[SUM]], %[[SUM]])
  %0 = tirx.narrow_binary add %fp8, %fp8 : f8E5M2
  tirx.return
}
