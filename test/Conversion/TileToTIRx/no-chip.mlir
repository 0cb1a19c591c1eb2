// The pass needs to know the GPU only if there are tile ops.

// RUN: tirx-opt %s --convert-tile-to-tirx --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: @no_tiles
tirx.func @no_tiles() {
  tirx.return
}

// -----

tirx.func private @tiles(%a: !tirx.tensor<8xf32>, %x: f32) {
  // expected-error @+1 {{expected 'chip' to name a GPU, such as sm_100a, but got ''}}
  tirx_tile.fill thread %a, %x : !tirx.tensor<8xf32>, f32
  tirx.return
}
