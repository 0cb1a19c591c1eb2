// RUN: tirx-opt %s --tirx-split-host-device --split-input-file --verify-diagnostics

tirx.func @shared_between_launches(%x: f32, %i: i32) {
  // expected-error @below {{needs a GPU, but is outside the device entry}}
  %tile = tirx.alloc_tensor : !tirx.tensor<32xf32, shared>
  tirx.device_entry grid [%i] block [%i] {
    %t = tirx.scope_id thread in cta
    tirx.store %x, %tile[%t] : !tirx.tensor<32xf32, shared>
  }
  tirx.device_entry grid [%i] block [%i] {
    %t = tirx.scope_id thread in cta
    tirx.store %x, %tile[%t] : !tirx.tensor<32xf32, shared>
  }
  tirx.return
}

// -----

tirx.func @shared_with_the_host(%x: f32, %i: i32) {
  // expected-error @below {{needs a GPU, but is outside the device entry}}
  %tile = tirx.alloc_tensor : !tirx.tensor<32xf32, shared>
  tirx.store %x, %tile[%i] : !tirx.tensor<32xf32, shared>
  tirx.device_entry grid [%i] block [%i] {
    %t = tirx.scope_id thread in cta
    tirx.store %x, %tile[%t] : !tirx.tensor<32xf32, shared>
  }
  tirx.return
}

// -----

// A barrier outside the entry has no threads to wait for.
tirx.func @barrier_on_the_host(%n: i32) {
  // expected-error @below {{'tirx.call' op needs a GPU, but is outside the device entry}}
  tirx.call intrinsic "cuda.cta_sync"() : () -> ()
  tirx.device_entry grid [%n] block [%n] {
  }
  tirx.return
}

// -----

// This pass infers nothing.
tirx.func @no_geometry() {
  // expected-error @below {{has no geometry; run --tirx-infer-launch first}}
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
  }
  tirx.return
}

// -----

// A required size is written into the kernel, so the launch cannot choose it.
tirx.func @required_but_symbolic(%n: i32) {
  // expected-error @below {{'required_block_size' needs one constant shape for the block}}
  tirx.device_entry grid [%n] block [%n] attributes {required_block_size} {
  }
  tirx.return
}

// -----

tirx.func @crowded_pools(%n: i32) {
  tirx.device_entry grid [%n] block [%n] {
    %a = tirx.alloc_tensor : !tirx.tensor<4xf32, shared.dyn>
    // expected-error @below {{an empty 'shared.dyn' allocation stands for all of that memory}}
    %b = tirx.alloc_tensor : !tirx.tensor<0xf32, shared.dyn>
  }
  tirx.return
}

// -----

tirx.func @small_pool(%n: i32) {
  // expected-error @below {{the 'shared.dyn' allocations need 80 bytes, but 'dynamic_shared_bytes' is 64}}
  tirx.device_entry grid [%n] block [%n] attributes {dynamic_shared_bytes = 64} {
    %a = tirx.alloc_tensor : !tirx.tensor<4xf32, shared.dyn>
    %b = tirx.alloc_tensor : !tirx.tensor<4xf32, shared.dyn>
  }
  tirx.return
}

// -----

tirx.func @unknown_pool(%n: i32) {
  // expected-error @below {{cannot be given for several 'shared.dyn' allocations if a size is symbolic}}
  tirx.device_entry grid [%n] block [%n] attributes {dynamic_shared_bytes = 64} {
    %a = tirx.alloc_tensor : !tirx.tensor<4xf32, shared.dyn>
    %b = tirx.alloc_tensor symbols [%n] : !tirx.tensor<?xf32, shared.dyn>
  }
  tirx.return
}

// -----

// Something must say how large the pool is.
tirx.func @empty_pool(%n: i32) {
  tirx.device_entry grid [%n] block [%n] {
    // expected-error @below {{an empty 'shared.dyn' allocation needs the kernel's 'dynamic_shared_bytes'}}
    %pool = tirx.alloc_tensor : !tirx.tensor<0xi8, shared.dyn>
  }
  tirx.return
}

// -----

// A thread cannot say it.
tirx.func @pool_sized_by_a_thread(%n: i32) {
  tirx.device_entry grid [%n] block [%n] {
    // expected-note @below {{it depends on this value of the kernel}}
    %t = tirx.scope_id thread in cta
    // expected-error @below {{the size of dynamic shared memory must be known before the launch}}
    %pool = tirx.alloc_tensor symbols [%t] : !tirx.tensor<?xi8, shared.dyn>
  }
  tirx.return
}

// -----

// The host's stack is out of the GPU's reach, also through a pointer.
tirx.func @tensor_of_the_host(%n: i32) {
  // expected-error @below {{a kernel cannot reach a tensor that the host allocates; bind its value to a name, or allocate it in the kernel}}
  %t = tirx.alloc_tensor : !tirx.tensor<4xi32, local>
  %p = tirx.data %t : !tirx.tensor<4xi32, local>
  tirx.device_entry grid [%n] block [%n] {
    tirx.store %n, %p[%n] : !tirx.ptr<i32, local>
  }
  tirx.return
}

// -----

// There is no dynamic parallelism.
tirx.func @outer(%n: i32) {
  tirx.device_entry grid [%n] block [%n] {
    // expected-error @below {{a kernel cannot call a function that launches a kernel}}
    tirx.call @inner(%n) : (i32) -> ()
  }
  tirx.return
}
tirx.func @inner(%n: i32) {
  tirx.device_entry grid [%n] block [%n] {
  }
  tirx.return
}
