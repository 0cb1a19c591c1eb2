// RUN: tirx-opt %s --convert-tirx-to-launcher --cse --split-input-file | FileCheck %s

// A launcher has the runtime unpack its arguments, and a failure skips to the end.
// CHECK-DAG: constant @[[WHERE:.*]]("f.py:3\00")
// CHECK-DAG: constant @[[NAMES:.*]]("t\00n\00\00")
// CHECK: tirx.func @__tvm_ffi_main(%arg0: !tirx.ptr, %arg1: !tirx.ptr, %arg2: i32, %arg3: !tirx.ptr<i64>) -> i32
// CHECK: %[[CALL:.*]] = tirx.data
// CHECK: tirx.block %[[END:.*]] {
// CHECK: %[[VALUES:.*]] = tirx.data
// CHECK-DAG: %[[MODULE:.*]] = llvm.mlir.addressof @tirxModule
// CHECK-DAG: %[[W:.*]] = llvm.mlir.addressof @[[WHERE]] :
// CHECK-DAG: %[[N:.*]] = llvm.mlir.addressof @[[NAMES]] :
// CHECK: %[[BYTE:.*]] = tirx.call extern "tirxBegin"(%[[CALL]], %[[MODULE]], %[[W]], %{{[0-9]+}}, %[[N]], %c2_i32, %arg1, %arg2, %[[VALUES]])
// CHECK-NEXT: %[[FAILED:.*]] = arith.trunci %[[BYTE]]
// CHECK-NEXT: scf.if %[[FAILED]]
// CHECK-NEXT: tirx.leave %[[END]]
// The word after a tensor's pointer is its size, which is the grid here.
// CHECK: %[[SIZE:.*]] = tirx.load %[[VALUES]][%c1_i32]
// CHECK: tirx.store %[[SIZE]], %[[LAUNCH:.*]][%c0_i32]
// CHECK: "tirxLaunch"(%[[CALL]], {{.*}}, %[[LAUNCH]], %{{[0-9]+}})
// CHECK: tirx.leave %[[END]]
// CHECK: %[[STATUS:.*]] = tirx.call extern "tirxEnd"(%[[CALL]])
// CHECK-NEXT: tirx.return %[[STATUS]]
// CHECK: llvm.mlir.global external @tirxModule()
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @main(%t: !tirx.tensor<?xf32> loc("t"), %n: i32 loc("n")) {
  %size = tirx.symbol %t[0] : !tirx.tensor<?xf32> -> i64
  tirx.launch @kernels::@k grid [%size : i64] block [%n]
  tirx.return
} loc("f.py":3:1)

// -----

// Only a public function that launches, itself or through others, is kept. Its calls are inlined.
// CHECK-LABEL: gpu.module @inlined
// CHECK-NOT: tirx.func
// CHECK: tirx.func @__tvm_ffi_outer(
// CHECK: %[[SQUARE:.*]] = arith.muli
// CHECK: %[[GRID:.*]] = arith.extsi %[[SQUARE]]
// CHECK: tirx.store %[[GRID]], %{{.*}}[%c0_i32]
// CHECK: "tirxLaunch"
// CHECK-NOT: tirx.func
gpu.module @inlined {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @square(%n: i32) -> i32 {
  %square = arith.muli %n, %n : i32
  tirx.return %square : i32
}
tirx.func private @inner(%n: i32) {
  %square = tirx.call @square(%n) : (i32) -> i32
  tirx.launch @inlined::@k grid [%square] block [%n]
  tirx.return
}
tirx.func @outer(%n: i32) {
  tirx.call @inner(%n) : (i32) -> ()
  tirx.return
}

// -----

// A module that launches nothing is left as it is.
// CHECK-LABEL: tirx.func @plain()
// CHECK-NOT: tirxModule
tirx.func @plain() {
  tirx.return
}

// -----

// A launch is a table: four shapes padded to three, the shared bytes, and four flags.
// CHECK-LABEL: gpu.module @geometry
// CHECK: tirx.store %c8_i64, %[[LAUNCH:.*]][%c0_i32]
// CHECK: tirx.store %c6_i64, %[[LAUNCH]][%c1_i32]
// CHECK: tirx.store %c1_i64, %[[LAUNCH]][%c2_i32]
// CHECK: tirx.store %c32_i64, %[[LAUNCH]][%c3_i32]
// CHECK: tirx.store %c2_i64, %[[LAUNCH]][%c6_i32]
// CHECK: tirx.store %c4_i64, %[[LAUNCH]][%c9_i32]
// CHECK: tirx.store %c512_i64, %[[LAUNCH]][%c12_i32]
// CHECK: tirx.store %c1_i64, %[[LAUNCH]][%c13_i32]
// CHECK: tirx.store %c0_i64, %[[LAUNCH]][%c14_i32]
// CHECK: tirx.store %c1_i64, %[[LAUNCH]][%c15_i32]
// CHECK: tirx.store %c0_i64, %[[LAUNCH]][%c16_i32]
// CHECK: "tirxLaunch"({{.*}}, %[[LAUNCH]], %{{[0-9]+}})
gpu.module @geometry {
  tirx.func @k() attributes {
      kernel = #tirx.kernel<grid = [8, 6, 1], block = [32, 1, 1], cluster = [?, 1, 1]>} {
    tirx.return
  }
}
tirx.func @main() {
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %c6 = arith.constant 6 : i32
  %c8 = arith.constant 8 : i32
  %c32 = arith.constant 32 : i32
  %bytes = arith.constant 512 : i64
  tirx.launch @geometry::@k grid [%c8, %c6] block [%c32] cluster [%c2] preferred [%c4]
      shared %bytes {cooperative}
  tirx.return
}

// -----

// Each argument comes out of a word in its own type, and is put in memory for the driver.
// CHECK-LABEL: gpu.module @arguments
// CHECK: "tirxBegin"
// CHECK: %[[SHORT:.*]] = arith.trunci %{{.*}} : i64 to i16
// CHECK-NEXT: %[[HALF:.*]] = tirx.reinterpret %[[SHORT]] : i16 to f16
// CHECK: %[[FLOAT:.*]] = arith.truncf %{{.*}} : f64 to f32
// CHECK: %[[NARROW:.*]] = tirx.narrow_cast %{{.*}} : f64 to f8E5M2
// CHECK: tirx.store %[[HALF]], %{{.*}} : !tirx.ptr<f16, local>
// CHECK: tirx.store %[[FLOAT]], %{{.*}} : !tirx.ptr<f32, local>
// CHECK: tirx.store %[[NARROW]], %{{.*}} : !tirx.ptr<f8E5M2, local>
// A tensor is passed as its address.
// CHECK: %[[DATA:.*]] = tirx.data %{{.*}} : !tirx.tensor<4xf32>
// CHECK-NEXT: %[[ADDRESS:.*]] = tirx.reinterpret %[[DATA]] : !tirx.ptr<f32> to i64
// CHECK: tirx.store %[[ADDRESS]],
// CHECK: tirx.alloc_tensor : !tirx.tensor<5xi64, local>
gpu.module @arguments {
  gpu.func @k(%h: f16, %f: f32, %b: f8E5M2, %i: index, %t: !tirx.tensor<4xf32>) kernel { gpu.return }
}
tirx.func @main(%h: f16, %f: f32, %b: f8E5M2, %i: index, %t: !tirx.tensor<4xf32>) {
  tirx.launch @arguments::@k grid [%i : index] block [%i : index]
      args(%h, %f, %b, %i, %t : f16, f32, f8E5M2, index, !tirx.tensor<4xf32>)
  tirx.return
}
