// RUN: tirx-opt %s --verify-roundtrip --split-input-file --verify-diagnostics | FileCheck %s

!row = !tirx.tensor<8xf32, local>
!one = !tirx.tensor<1xf32, local>

// CHECK-LABEL: @syntax
// CHECK: tirx_tile.copy_async cta %{{.*}}, %{{.*}} via "ldgsts" with (fill_mode = "zero", predicate = %{{.*}} : i1) :
// CHECK: tirx_tile.exp thread %{{.*}}, %{{.*}}, %{{.*}} : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32
// CHECK: tirx_tile.sum thread %{{.*}}, %{{.*}} {accumulate, axes = array<i64: 0>}
tirx.func private @syntax(%a: !tirx.tensor<8xf32>, %s: !tirx.tensor<8xf32, shared>, %p: i1, %x: f32) {
  %row = tirx.alloc_tensor : !row
  %one = tirx.alloc_tensor : !one
  tirx_tile.copy_async cta %s, %a via "ldgsts" with (predicate = %p : i1, fill_mode = "zero")
      : !tirx.tensor<8xf32, shared>, !tirx.tensor<8xf32>
  tirx_tile.exp thread %row, %row, %x : !row, !row, f32
  tirx_tile.sum thread %one, %row {axes = array<i64: 0>, accumulate} : !one, !row
  tirx.return
}

// -----

tirx.func private @scalar_destination(%a: !tirx.tensor<8xf32>, %x: f32) {
  // expected-error @+1 {{tile}}
  tirx_tile.copy thread %x, %a : f32, !tirx.tensor<8xf32>
  tirx.return
}

// -----



tirx.func private @option_twice(%a: !tirx.tensor<8xf32>) {
  // expected-error @+1 {{expected the name of a new option}}
  tirx_tile.copy thread %a, %a with (x = 1, x = 2) : !tirx.tensor<8xf32>, !tirx.tensor<8xf32>
  tirx.return
}
