// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s
// RUN: tirx-opt %s --convert-tirx-to-ptx="chip=sm_90 ftz=true" --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s --check-prefix=FTZ

// Most have an upstream op. `round` takes ties to even.
// CHECK-LABEL: func @upstream(
tirx.func @upstream(%x: f32, %y: f32, %i: i32) {
  // CHECK-NEXT: math.exp %arg0 : f32
  %0 = tirx.call intrinsic "exp"(%x) : (f32) -> f32
  // CHECK-NEXT: math.roundeven %arg0 : f32
  %1 = tirx.call intrinsic "round"(%x) : (f32) -> f32
  // CHECK-NEXT: arith.remf %arg0, %arg1 : f32
  %2 = tirx.call intrinsic "fmod"(%x, %y) : (f32, f32) -> f32
  // CHECK-NEXT: math.isnan %arg0 : f32
  %3 = tirx.call intrinsic "isnan"(%x) : (f32) -> i1
  // CHECK-NEXT: math.ctpop %arg2 : i32
  %4 = tirx.call intrinsic "popcount"(%i) : (i32) -> i32
  tirx.return
}

// The rest call libdevice, whose names end in `f` for f32.
// CHECK-LABEL: func @libdevice(
tirx.func @libdevice(%x: f32, %y: f32, %d: f64) {
  // CHECK-NEXT: tirx.call extern pure "__nv_hypotf"(%arg0, %arg1) : (f32, f32) -> f32
  %0 = tirx.call intrinsic "hypot"(%x, %y) : (f32, f32) -> f32
  // CHECK-NEXT: tirx.call extern pure "__nv_nextafterf"(%arg0, %arg1)
  %1 = tirx.call intrinsic "nextafter"(%x, %y) : (f32, f32) -> f32
  // CHECK-NEXT: tirx.call extern pure "__nv_exp10"(%arg2) : (f64) -> f64
  %2 = tirx.call intrinsic "exp10"(%d) : (f64) -> f64
  tirx.return
}

// It has no halves and no vectors. The one exponent goes to each lane.
// CHECK-LABEL: func @lanes(
tirx.func @lanes(%h2: vector<2xf16>, %n: i32) {
  // CHECK-DAG: %[[A:.*]] = arith.extf %{{.*}} : f16 to f32
  // CHECK-DAG: %[[SCALED_A:.*]] = tirx.call extern pure "__nv_ldexpf"(%[[A]], %arg1)
  // CHECK-NEXT: %[[LOW:.*]] = arith.truncf %[[SCALED_A]] : f32 to f16
  // CHECK-NEXT: %[[SCALED_B:.*]] = tirx.call extern pure "__nv_ldexpf"(%{{.*}}, %arg1)
  // CHECK-NEXT: %[[HIGH:.*]] = arith.truncf %[[SCALED_B]] : f32 to f16
  // CHECK-NEXT: vector.from_elements %[[LOW]], %[[HIGH]]
  %0 = tirx.call intrinsic "ldexp"(%h2, %n) : (vector<2xf16>, i32) -> vector<2xf16>
  tirx.return
}

// 1 / (1 + exp(-x))
// CHECK-LABEL: func @sigmoid(
tirx.func @sigmoid(%x: f32) {
  // CHECK-DAG: %[[ONE:.*]] = arith.constant 1.000000e+00 : f32
  // CHECK-DAG: %[[NEGATED:.*]] = arith.negf %arg0
  // CHECK: %[[POWER:.*]] = math.exp %[[NEGATED]]
  // CHECK-NEXT: %[[SUM:.*]] = arith.addf %[[ONE]], %[[POWER]]
  // CHECK-NEXT: arith.divf %[[ONE]], %[[SUM]]
  %0 = tirx.call intrinsic "sigmoid"(%x) : (f32) -> f32
  tirx.return
}

// Positions count from 1, and zero gives 0.
// CHECK-LABEL: func @first_set(
tirx.func @first_set(%i: i32) {
  // CHECK-DAG: %[[NONE:.*]] = arith.cmpi eq, %arg0, %c0_i32
  // CHECK-DAG: %[[ZEROS:.*]] = math.cttz %arg0
  // CHECK: %[[POSITION:.*]] = arith.addi %[[ZEROS]], %c1_i32
  // CHECK-NEXT: arith.select %[[NONE]], %arg0, %[[POSITION]]
  %0 = tirx.call intrinsic "cuda.ffs_u32"(%i) : (i32) -> i32
  tirx.return
}

// The float mode does not reach instructions later, so is written into them here.
// CHECK-LABEL: func @approximate_division(
// FTZ-LABEL: func @approximate_division(
tirx.func @approximate_division(%x: f32, %y: f32) {
  // CHECK-NEXT: tirx_ptx.div approx.f32(%arg0, %arg1)
  // FTZ-NEXT: tirx_ptx.div approx.ftz.f32(%arg0, %arg1)
  %0 = tirx.call intrinsic "cuda.fdividef"(%x, %y) : (f32, f32) -> f32
  tirx.return
}

// -----

// The neighbour of a half cannot be found in f32.
tirx.func @narrow_neighbour(%h: f16) {
  // expected-error @below {{'nextafter' expects f32 or f64, but got 'f16'}}
  %0 = tirx.call intrinsic "nextafter"(%h, %h) : (f16, f16) -> f16
  tirx.return
}
