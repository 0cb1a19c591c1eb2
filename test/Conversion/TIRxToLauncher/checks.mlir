// RUN: tirx-opt %s --convert-tirx-to-launcher --cse | FileCheck %s

gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}

// An assertion raises its kind of error, at its own line, and nothing is launched.
// CHECK-DAG: constant @[[WHERE:.*]]("f.py:7\00")
// CHECK-DAG: constant @[[KIND:.*]]("IndexError\00")
// CHECK-DAG: constant @[[MESSAGE:.*]]("too many\00")
// CHECK: tirx.func @__tvm_ffi_assert(
// CHECK: %[[OK:.*]] = arith.cmpi slt
// CHECK-NEXT: scf.if %[[OK]] {
// CHECK-NEXT: } else {
// CHECK-NEXT: %[[W:.*]] = llvm.mlir.addressof @[[WHERE]] :
// CHECK-NEXT: %[[K:.*]] = llvm.mlir.addressof @[[KIND]] :
// CHECK-NEXT: %[[M:.*]] = llvm.mlir.addressof @[[MESSAGE]] :
// CHECK-NEXT: "tirxRaise"(%{{.*}}, %[[W]], %[[K]], %[[M]])
// CHECK: tirx.leave
// CHECK: "tirxLaunch"
tirx.func @assert(%n: i32, %limit: i32) {
  %ok = arith.cmpi slt, %n, %limit : i32
  tirx.assert %ok, "too many" kind "IndexError" loc("f.py":7:1)
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// Upstream's assertion raises too, where it would end the process.
// CHECK: ("RuntimeError\00")
// CHECK-NEXT: ("not ready\00")
// CHECK: tirx.func @__tvm_ffi_upstream_assert(
// CHECK-NOT: cf.assert
// CHECK: "tirxRaise"
tirx.func @upstream_assert(%n: i32, %ok: i1) {
  cf.assert %ok, "not ready"
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// A signed division is guarded against both cases in which a CPU traps.
// CHECK: ("host code divides by zero\00")
// CHECK: ("host code divides the least integer by -1\00")
// CHECK: tirx.func @__tvm_ffi_signed(
// CHECK: %[[NONZERO:.*]] = arith.cmpi ne, %[[D:.*]], %c0_i32
// CHECK-NEXT: scf.if %[[NONZERO]]
// CHECK: "tirxRaise"
// CHECK-DAG: %[[LARGER:.*]] = arith.cmpi ne, %[[N:.*]], %c-2147483648_i32
// CHECK-DAG: %[[OTHER:.*]] = arith.cmpi ne, %[[D]], %c-1_i32
// CHECK: %[[EXISTS:.*]] = arith.ori %[[LARGER]], %[[OTHER]]
// CHECK-NEXT: scf.if %[[EXISTS]]
// CHECK: "tirxRaise"
// CHECK: arith.ceildivsi %[[N]], %[[D]]
tirx.func @signed(%n: i32, %d: i32) {
  %blocks = arith.ceildivsi %n, %d : i32
  tirx.launch @kernels::@k grid [%blocks] block [%d]
  tirx.return
}

// An unsigned one has one such case, and a positive constant none.
// CHECK-LABEL: tirx.func @__tvm_ffi_unsigned(
// CHECK: "tirxRaise"
// CHECK-NOT: "tirxRaise"
// CHECK: "tirxLaunch"
tirx.func @unsigned(%n: i32, %d: i32) {
  %c3 = arith.constant 3 : i32
  %blocks = arith.divui %n, %d : i32
  %threads = arith.divsi %n, %c3 : i32
  tirx.launch @kernels::@k grid [%blocks] block [%threads]
  tirx.return
}
