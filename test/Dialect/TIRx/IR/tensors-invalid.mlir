// RUN: tirx-opt %s --split-input-file --verify-diagnostics

tirx.func @alloc_c1_global() {
  // expected-error @below {{cannot allocate in the 'global' scope}}
  %t = tirx.alloc_tensor : !tirx.tensor<4xf32>
  tirx.return
}

// -----

tirx.func @alloc_c1_tensor_memory() {
  // expected-error @below {{cannot allocate tensor memory}}
  %t = tirx.alloc_tensor : !tirx.tensor<4xf32, tmem>
  tirx.return
}

// -----

tirx.func @alloc_c2_symbolic(%n: i32) {
  // expected-error @below {{expects a constant, positive size}}
  %t = tirx.alloc_tensor symbols [%n] : !tirx.tensor<?xf32, local>
  tirx.return
}

// -----

tirx.func @alloc_c2_overflows() {
  // expected-error @below {{expects a constant, positive size}}
  %t = tirx.alloc_tensor : !tirx.tensor<4611686018427387904x8xf32, shared>
  tirx.return
}

// -----

tirx.func @alloc_c3_symbols() {
  // expected-error @below {{expects one symbol for each '?'}}
  %t = tirx.alloc_tensor : !tirx.tensor<?xf32, shared.dyn>
  tirx.return
}

// -----

tirx.func @symbol_c1(%t: !tirx.tensor<?x4xf32>) {
  // expected-error @below {{expects a position below 1}}
  %n = tirx.symbol %t[1] : !tirx.tensor<?x4xf32> -> i32
  tirx.return
}

// -----

tirx.func @load_c1_rank(%t: !tirx.tensor<4x4xf32>, %i: i32) {
  // expected-error @below {{expects one index for each of the 2 dimensions, but got 1}}
  %x = tirx.load %t[%i] : !tirx.tensor<4x4xf32>
  tirx.return
}

// -----

tirx.func @load_c2_type(%t: !tirx.tensor<4xf32>, %i: i32) {
  // expected-error @below {{expects 'f32' or a vector of several}}
  %x = tirx.load %t[%i] : !tirx.tensor<4xf32>, vector<2xf16>
  tirx.return
}

// -----

tirx.func @store_c3_tensor_memory(%p: !tirx.ptr<f32, tmem>, %i: i32, %x: f32) {
  // expected-error @below {{cannot reach tensor memory}}
  tirx.store %x, %p[%i] : !tirx.ptr<f32, tmem>
  tirx.return
}

// -----

tirx.func @load_c3_thread_axis(%t: !tirx.tensor<32xf32, local, layout = <(32) : (1@laneid)>>, %i: i32) {
  // expected-error @below {{which has axes other than memory}}
  %x = tirx.load %t[%i] : !tirx.tensor<32xf32, local, layout = <(32) : (1@laneid)>>
  tirx.return
}

// -----

tirx.func @region_c1(%t: !tirx.tensor<4x4xf32>, %i: i32) {
  // expected-error @below {{expects one range for each of the 2 dimensions}}
  %r = tirx.region %t[%i for %i] : !tirx.tensor<4x4xf32>
  tirx.return
}

// -----

// expected-error @below {{is not a TIRx element type}}
!bad = !tirx.tensor<4xi24>

// -----

// expected-error @below {{expects one stride for each of the 2 dimensions}}
!bad = !tirx.tensor<4x4xf32, strides = [1]>

// -----

// expected-error @below {{expects the alignment to be a power of two}}
!bad = !tirx.tensor<4xf32, align = 12>

// -----

// expected-error @below {{unknown layout axis}}
#bad = #tirx.layout<(4) : (1@nowhere)>

// -----

// expected-error @below {{expects a swizzle's fields not to overlap}}
#bad = #tirx.layout<(64) : (1), swizzle(0, 3, 2)>

// -----

tirx.func @reinterpret_c1(%x: f32) {
  // expected-error @below {{expects types of the same size}}
  %y = tirx.reinterpret %x : f32 to i16
  tirx.return
}

// -----

tirx.func @reinterpret_c2(%x: i32) {
  // expected-error @below {{expects types of the same size}}
  %y = tirx.reinterpret %x : i32 to !tirx.ptr
  tirx.return
}

// -----

tirx.func @narrow_cast_c1(%x: f32) {
  // expected-error @below {{expects fp8, fp6 or fp4 on one side}}
  %y = tirx.narrow_cast %x : f32 to f16
  tirx.return
}
