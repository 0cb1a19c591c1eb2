// RUN: tirx-opt %s --tirx-split-host-device --canonicalize | FileCheck %s

// The most aligned comes first, so the bytes are 2048, 100, 28 of padding, and 16.
// CHECK-LABEL: tirx.func @placed_kernel
// CHECK:       tirx.alloc_tensor : !tirx.tensor<0xi8, shared.dyn, align = 1024>
// CHECK-NOT:   tirx.alloc_tensor
// CHECK:       tirx.address_of %{{.*}}[%c2176_i32]
// CHECK:       tirx.decl_tensor {{.*}} -> !tirx.tensor<2xi64, shared.dyn>
// CHECK:       tirx.address_of %{{.*}}[%c2048_i32]
// CHECK:       tirx.decl_tensor {{.*}} -> !tirx.tensor<25xi32, shared.dyn, align = 128>
// CHECK-LABEL: tirx.func @placed(
// CHECK:       tirx.launch {{.*}} %c2192_i64
tirx.func @placed(%n: i32, %w: i64) {
  tirx.device_entry grid [%n] block [%n] {
    %small = tirx.alloc_tensor : !tirx.tensor<2xi64, shared.dyn>
    %odd = tirx.alloc_tensor : !tirx.tensor<25xi32, shared.dyn, align = 128>
    %tile = tirx.alloc_tensor : !tirx.tensor<512xi32, shared.dyn, align = 1024>
    tirx.store %w, %small[%n] : !tirx.tensor<2xi64, shared.dyn>
    tirx.store %n, %odd[%n] : !tirx.tensor<25xi32, shared.dyn, align = 128>
    tirx.store %n, %tile[%n] : !tirx.tensor<512xi32, shared.dyn, align = 1024>
  }
  tirx.return
}
