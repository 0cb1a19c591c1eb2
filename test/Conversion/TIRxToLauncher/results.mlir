// RUN: tirx-opt %s --convert-tirx-to-launcher --cse | FileCheck %s

// A result is two words at the last argument: TVM-FFI's index of its type, and its value.

gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func private @launch() {
  %c1 = arith.constant 1 : i32
  tirx.launch @kernels::@k grid [%c1] block [%c1]
  tirx.return
}

// An integer is widened with its sign.
// CHECK-LABEL: @__tvm_ffi_integer(
// CHECK: %[[WIDE:.*]] = arith.extsi %{{.*}} : i8 to i64
// CHECK: tirx.store %c1_i64, %arg3[%c0_i32]
// CHECK: tirx.store %[[WIDE]], %arg3[%c1_i32]
tirx.func @integer(%x: i8) -> i8 {
  tirx.call @launch() : () -> ()
  tirx.return %x : i8
}

// True is 1, not -1.
// CHECK-LABEL: @__tvm_ffi_bool(
// CHECK: %[[WIDE:.*]] = arith.extui %{{.*}} : i1 to i64
// CHECK: tirx.store %c2_i64, %arg3[%c0_i32]
// CHECK: tirx.store %[[WIDE]], %arg3[%c1_i32]
tirx.func @bool(%x: i1) -> i1 {
  tirx.call @launch() : () -> ()
  tirx.return %x : i1
}

// A float is given as an f64.
// CHECK-LABEL: @__tvm_ffi_float(
// CHECK: %[[WIDE:.*]] = arith.extf %{{.*}} : bf16 to f64
// CHECK: tirx.store %c3_i64, %arg3[%c0_i32]
// CHECK: %[[BITS:.*]] = tirx.reinterpret %[[WIDE]] : f64 to i64
// CHECK: tirx.store %[[BITS]], %arg3[%c1_i32]
tirx.func @float(%x: bf16) -> bf16 {
  tirx.call @launch() : () -> ()
  tirx.return %x : bf16
}

// So is a narrow one.
// CHECK-LABEL: @__tvm_ffi_narrow(
// CHECK: tirx.narrow_cast %{{.*}} : f8E5M2 to f64
// CHECK: tirx.store %c3_i64, %arg3[%c0_i32]
tirx.func @narrow(%x: f8E5M2) -> f8E5M2 {
  tirx.call @launch() : () -> ()
  tirx.return %x : f8E5M2
}

// The runtime widens an f16, for which a CPU may have no instruction.
// CHECK-LABEL: @__tvm_ffi_half(
// CHECK: %[[BITS:.*]] = arith.extui %{{.*}} : i16 to i64
// CHECK-NEXT: "tirxReturnHalf"(%arg3, %[[BITS]])
tirx.func @half(%x: f16) -> f16 {
  tirx.call @launch() : () -> ()
  tirx.return %x : f16
}

// It also takes an unsigned integer, which can fail.
// CHECK-LABEL: @__tvm_ffi_unsigned(
// CHECK: %[[WIDE:.*]] = arith.extui %{{.*}} : i32 to i64
// CHECK: "tirxReturnUnsigned"({{.*}}, %arg3, %[[WIDE]])
// CHECK: tirx.leave
tirx.func @unsigned(%x: i32) -> (i32 {tirx.unsigned}) {
  tirx.call @launch() : () -> ()
  tirx.return %x : i32
}
