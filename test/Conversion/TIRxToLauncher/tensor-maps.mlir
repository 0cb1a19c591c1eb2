// RUN: tirx-opt %s --convert-tirx-to-launcher --cse | FileCheck %s

gpu.module @kernels {
  gpu.func @k(%map: !tirx.tensor_map) kernel { gpu.return }
}

// A map lies on the stack, is filled from a `tirxrt::TensorMapFields`, and is its own argument.
// CHECK-LABEL: @__tvm_ffi_encode(
// CHECK: tirx.alloc_tensor : !tirx.tensor<16xi64, local>
// CHECK: %[[MAP:.*]] = tirx.reinterpret %{{.*}} to !tirx.tensor_map
// First the format, the rank, the address and the four modes.
// CHECK: tirx.store %c6_i64, %[[FIELDS:.*]][%c0_i32]
// CHECK: tirx.store %c2_i64, %[[FIELDS]][%c1_i32]
// CHECK: tirx.store %c3_i64, %[[FIELDS]][%c4_i32]
// CHECK: tirx.store %c1_i64, %[[FIELDS]][%c6_i32]
// Then five words each for the sizes, the strides, the box and the element strides.
// CHECK: tirx.store %c64_i64, %[[FIELDS]][%c7_i32]
// CHECK: tirx.store %c0_i64, %[[FIELDS]][%c9_i32]
// CHECK: tirx.store %c128_i64, %[[FIELDS]][%c12_i32]
// CHECK: tirx.store %c64_i64, %[[FIELDS]][%c17_i32]
// CHECK: tirx.store %c8_i64, %[[FIELDS]][%c18_i32]
// CHECK: tirx.store %c1_i64, %[[FIELDS]][%c22_i32]
// CHECK: "tirxEncodeTensorMap"({{.*}}, %[[MAP]], %[[FIELDS]])
// CHECK: tirx.leave
// It is in the launch's list of maps, which a null ends, and in that of its parameters.
// CHECK: %[[ADDRESS:.*]] = tirx.reinterpret %{{.*}} to i64
// CHECK-NEXT: tirx.store %[[ADDRESS]], %[[MAPS:.*]][%c0_i32]
// CHECK-NEXT: tirx.store %c0_i64, %[[MAPS]][%c1_i32]
// CHECK: tirx.store %[[ADDRESS]], %[[PARAMETERS:.*]][%c0_i32]
// CHECK-NEXT: "tirxLaunch"({{.*}}, %[[PARAMETERS]])
tirx.func @encode(%p: !tirx.ptr<f16>, %n: i32) {
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c64 = arith.constant 64 : i32
  %c128 = arith.constant 128 : i32
  %map = tirx.alloc_tensor_map
  tirx.encode_tensor_map %map, %p sizes [%c64, %n] strides [%c128] box [%c64, %c8]
      element_strides [%c1, %c1] {element_type = f16, swizzle = 3, oob_fill = 1} : !tirx.ptr<f16>
  tirx.launch @kernels::@k grid [%n] block [%n] args(%map : !tirx.tensor_map)
  tirx.return
}

// Each type of element has its `CUtensorMapDataType`.
// CHECK-LABEL: @__tvm_ffi_formats(
tirx.func @formats(%m: !tirx.tensor_map, %p: !tirx.ptr, %n: i32) {
  // CHECK: tirx.store %c0_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = i8} : !tirx.ptr
  // CHECK: tirx.store %c0_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = vector<2xf4E2M1FN>} : !tirx.ptr
  // CHECK: tirx.store %c1_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = i16} : !tirx.ptr
  // CHECK: tirx.store %c2_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = ui32} : !tirx.ptr
  // CHECK: tirx.store %c3_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = i32} : !tirx.ptr
  // CHECK: tirx.store %c4_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = ui64} : !tirx.ptr
  // CHECK: tirx.store %c5_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = i64} : !tirx.ptr
  // CHECK: tirx.store %c7_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = f32} : !tirx.ptr
  // CHECK: tirx.store %c8_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = f64} : !tirx.ptr
  // CHECK: tirx.store %c9_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = bf16} : !tirx.ptr
  // CHECK: tirx.store %c11_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = tf32} : !tirx.ptr
  // CHECK: tirx.store %c13_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = f4E2M1FN, dense} : !tirx.ptr
  // CHECK: tirx.store %c14_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = f4E2M1FN} : !tirx.ptr
  // CHECK: tirx.store %c15_i64, %{{.*}}[%c0_i32]
  tirx.encode_tensor_map %m, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = f6E2M3FN} : !tirx.ptr
  tirx.launch @kernels::@k grid [%n] block [%n] args(%m : !tirx.tensor_map)
  tirx.return
}
