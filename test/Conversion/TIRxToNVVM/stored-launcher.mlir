// RUN: tirx-opt %s --convert-tirx-host-to-llvm | FileCheck %s

// The first release did not mark its launchers, and what it stored is still converted.
// CHECK: llvm.func @__tvm_ffi_scale({{.*}}) -> i32
// CHECK-SAME: tirx.launcher = "scale"
tirx.func @__tvm_ffi_scale(%self: !tirx.ptr, %args: !tirx.ptr, %count: i32, %result: !tirx.ptr) -> i32 {
  tirx.return %count : i32
}
