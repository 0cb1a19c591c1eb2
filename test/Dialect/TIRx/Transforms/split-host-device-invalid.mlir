// RUN: tirx-opt %s --tirx-infer-launch --tirx-split-host-device --split-input-file --verify-diagnostics

tirx.func @shared_between_launches(%x: f32) {
  // expected-error @below {{needs a GPU, but is outside the device entry}}
  %tile = tirx.alloc_tensor : !tirx.tensor<32xf32, shared>
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    tirx.store %x, %tile[%t] : !tirx.tensor<32xf32, shared>
  }
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    tirx.store %x, %tile[%t] : !tirx.tensor<32xf32, shared>
  }
  tirx.return
}

// -----

tirx.func @shared_with_the_host(%x: f32, %i: i32) {
  // expected-error @below {{needs a GPU, but is outside the device entry}}
  %tile = tirx.alloc_tensor : !tirx.tensor<32xf32, shared>
  tirx.store %x, %tile[%i] : !tirx.tensor<32xf32, shared>
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    tirx.store %x, %tile[%t] : !tirx.tensor<32xf32, shared>
  }
  tirx.return
}
