// RUN: tirx-opt %s --convert-tirx-to-launcher --split-input-file --verify-diagnostics

// Nothing links a launcher with external functions.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @external(%n: i32) {
  // expected-error @below {{host code cannot call 'puts'}}
  tirx.call extern "puts"() : () -> ()
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// CUDA's intrinsics are for the GPU.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @intrinsic(%n: i32) {
  // expected-error @below {{host code cannot call 'cuda.clock64'}}
  %t = tirx.call intrinsic "cuda.clock64"() : () -> i64
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// So is PTX.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @instruction(%n: i32) {
  // expected-error @below {{'tirx_ptx.add' op needs a GPU, but is in host code}}
  %sum = tirx_ptx.add s32(%n, %n) : (i32, i32) -> i32
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// The host has no thread to end.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @exit(%n: i32) {
  // expected-error @below {{'tirx.exit' op needs a GPU, but is in host code}}
  tirx.exit
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// It does not read the caller's tensors.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @load(%n: i32, %t: !tirx.tensor<4xi32>) {
  // expected-error @below {{host code cannot reach a tensor's elements, which are on the GPU; move this after the device entry}}
  %x = tirx.load %t[%n] : !tirx.tensor<4xi32>
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// Nor does it write through their pointers.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @store(%n: i32, %p: !tirx.ptr<i32>) {
  // expected-error @below {{host code cannot reach a tensor's elements}}
  tirx.store %n, %p[%n] : !tirx.ptr<i32>
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// Its own tensors are summed: the first is at the limit, and one more byte passes it.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @stack(%n: i32) {
  %a = tirx.alloc_tensor : !tirx.tensor<131072xf32, local>
  // expected-error @below {{the tensors of host code pass the limit of 512 KiB}}
  %b = tirx.decl_tensor : !tirx.tensor<i8, local>
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// Every call is inlined.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @recursion(%n: i32) {
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.call @forever() : () -> ()
  tirx.return
}
tirx.func private @forever() {
  // expected-error @below {{host code cannot recurse, nor hold more than 10000 calls}}
  tirx.call @forever() : () -> ()
  tirx.return
}

// -----

// The body goes into a `tirx.block`, so it has no branches yet.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
// expected-error @below {{is host code, so needs structured control flow}}
tirx.func @branches(%n: i32) {
  cf.br ^next
^next:
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// Nor has a function that it calls.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @caller(%n: i32) {
  tirx.call @branches() : () -> ()
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}
// expected-error @below {{is host code, so needs structured control flow}}
tirx.func private @branches() {
  cf.br ^next
^next:
  tirx.return
}

// -----

// The size of a tensor that is chosen at run time is not followed.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @chosen_tensor(%n: i32, %c: i1, %a: !tirx.tensor<?xf32>, %b: !tirx.tensor<?xf32>) {
  %t = arith.select %c, %a, %b : !tirx.tensor<?xf32>
  // expected-error @below {{needs to know which op binds its tensor}}
  %size = tirx.symbol %t[0] : !tirx.tensor<?xf32> -> i32
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}
