// RUN: tirx-opt %s --convert-tirx-to-launcher --split-input-file --verify-diagnostics

// TVM-FFI has no vectors.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
// expected-error @below {{a caller cannot pass a value of type 'vector<2xf32>'}}
tirx.func @vector(%n: i32, %v: vector<2xf32>) {
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// Tensor memory exists only during a launch.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
// expected-error @below {{a caller cannot pass a value of type '!tirx.ptr<f32, tmem>'}}
tirx.func @tensor_memory(%n: i32, %p: !tirx.ptr<f32, tmem>) {
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// DLPack has a shape and strides, but no layout.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
// expected-error @below {{a caller cannot supply the '?' of a layout; declare a tensor over this one's data}}
tirx.func @layout(%n: i32, %t: !tirx.tensor<4xf32, layout = <(4) : (?)>>) {
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// A result is a number of at most 64 bits.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
// expected-error @below {{a caller cannot be given a value of type 'i128'}}
tirx.func @result(%n: i32) -> i128 {
  tirx.launch @kernels::@k grid [%n] block [%n]
  %x = arith.extsi %n : i32 to i128
  tirx.return %x : i128
}

// -----

// The shapes of a launch are read from the kernel's attributes.
gpu.module @kernels {
  llvm.func @k() { llvm.return }
}
tirx.func @lowered(%n: i32) {
  // expected-error @below {{launches a kernel that is already lowered; run --convert-tirx-to-nvvm later}}
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// A kernel takes a pointer, and makes its own memref of that.
gpu.module @kernels {
  gpu.func @k(%m: memref<4xf32>) kernel { gpu.return }
}
tirx.func @memref(%n: i32, %p: !tirx.ptr<f32>) {
  %m = tirx.to_memref %p : !tirx.ptr<f32> to memref<4xf32>
  // expected-error @below {{cannot pass a value of type 'memref<4xf32>' to a kernel}}
  tirx.launch @kernels::@k grid [%n] block [%n] args(%m : memref<4xf32>)
  tirx.return
}

// -----

// The driver has no format of 128 bits.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @wide_map(%n: i32, %map: !tirx.tensor_map, %p: !tirx.ptr) {
  // expected-error @below {{a tensor map cannot hold 'i128'}}
  tirx.encode_tensor_map %map, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = i128} : !tirx.ptr
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// A vector has a format only if it is one byte.
gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func @vector_map(%n: i32, %map: !tirx.tensor_map, %p: !tirx.ptr) {
  // expected-error @below {{a tensor map cannot hold 'vector<2xf16>'}}
  tirx.encode_tensor_map %map, %p sizes [%n] strides [] box [%n] element_strides [%n]
      {element_type = vector<2xf16>} : !tirx.ptr
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// -----

// A kernel is found in the code of its module.
func.func private @k()
tirx.func @no_module(%n: i32) {
  // expected-error @below {{expects its kernel to be in a 'gpu.module'}}
  tirx.launch @k grid [%n] block [%n]
  tirx.return
}
