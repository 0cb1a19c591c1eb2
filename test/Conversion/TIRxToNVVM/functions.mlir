// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // Any function may hold a collective. A private one is internal.
  // CHECK-LABEL: llvm.func internal @twice(%arg0: f32) -> f32 attributes {convergent, no_unwind}
  tirx.func private @twice(%x: f32) -> f32 {
    %y = arith.addf %x, %x : f32
    // CHECK: llvm.return %{{.*}} : f32
    tirx.return %y : f32
  }

  // A call keeps its dictionary.
  // CHECK-LABEL: func @calls(
  tirx.func @calls(%x: f32) {
    // CHECK-NEXT: llvm.call @twice(%arg0) {tirx.attrs = {stage = 1 : i64}}
    %0 = tirx.call @twice(%x) attrs {stage = 1} : (f32) -> f32
    tirx.return
  }

  // A failed assertion prints its message as CUDA's does, and an exit ends only the thread.
  // CHECK-LABEL: func @ends(
  tirx.func @ends(%c: i1) {
    // CHECK: llvm.cond_br %arg0, ^[[HOLDS:.*]], ^[[FAILS:.*]]
    // CHECK-NEXT: ^[[FAILS]]:
    // CHECK: llvm.call @__assertfail(
    tirx.assert %c, "n must be even"
    // CHECK: ^[[HOLDS]]:
    // CHECK-NEXT: nvvm.exit
    tirx.exit
    tirx.return
  }
}

// -----

// An external function is declared once. Only a pure call is known to touch no memory.
// CHECK: gpu.module @kernels
// CHECK-NEXT: llvm.func @__nv_cbrtf(f32) -> f32
gpu.module @kernels {
  tirx.func @externals(%x: f32) {
    // CHECK-NEXT: llvm.func @externals
    // CHECK-NEXT: llvm.call @__nv_cbrtf(%arg0) {memory_effects = #llvm.memory_effects<other = none, argMem = none,
    %0 = tirx.call extern pure "__nv_cbrtf"(%x) : (f32) -> f32
    // CHECK-NEXT: llvm.call @__nv_cbrtf(%arg0) : (f32) -> f32
    %1 = tirx.call extern "__nv_cbrtf"(%x) : (f32) -> f32
    tirx.return
  }
}

// -----

gpu.module @kernels {
  // A known block bounds the threads.
  // CHECK-LABEL: func @bounded(
  tirx.func @bounded()
      attributes {kernel = #tirx.kernel<grid = [?, 1, 1], block = [32, 8, 1], cluster = [1, 1, 1],
                                        min_blocks_per_sm = 2, max_blocks_per_cluster = 4>} {
    // CHECK-SAME: nvvm.cluster_max_blocks = 4 : i32, nvvm.kernel,
    // CHECK-SAME: nvvm.maxntid = array<i32: 256>, nvvm.minctasm = 2 : i32}
    tirx.return
  }

  // One that only the launch knows does not.
  // CHECK-LABEL: func @unbounded(
  tirx.func @unbounded()
      attributes {kernel = #tirx.kernel<grid = [1, 1, 1], block = [?, 1, 1], cluster = [1, 1, 1]>} {
    // CHECK-SAME: {convergent, no_unwind, nvvm.kernel}
    tirx.return
  }

  // A cap on registers takes the place of the bound.
  // CHECK-LABEL: func @capped(
  tirx.func @capped()
      attributes {kernel = #tirx.kernel<grid = [1, 1, 1], block = [128, 1, 1], cluster = [1, 1, 1],
                                        max_registers = 40>} {
    // CHECK-SAME: nvvm.kernel, nvvm.maxnreg = 40 : i32}
    tirx.return
  }

  // Required shapes are written whole.
  // CHECK-LABEL: func @required(
  tirx.func @required()
      attributes {kernel = #tirx.kernel<grid = [4, 1, 1], block = [64, 2, 1], cluster = [2, 1, 1],
                                        required_block_size = true>} {
    // CHECK-SAME: nvvm.blocksareclusters, nvvm.cluster_dim = array<i32: 2, 1, 1>, nvvm.kernel,
    // CHECK-SAME: nvvm.reqntid = array<i32: 64, 2, 1>}
    tirx.return
  }

  // A kernel gets a tensor map's 128 bytes as a grid constant. Its pointers promise nothing.
  // CHECK-LABEL: func @parameters(
  tirx.func @parameters(%map: !tirx.tensor_map, %p: !tirx.ptr)
      attributes {kernel = #tirx.kernel<grid = [1, 1, 1], block = [32, 1, 1], cluster = [1, 1, 1]>} {
    // CHECK-SAME: %arg0: !llvm.ptr {llvm.align = 64 : i64, llvm.byval = !llvm.array<128 x i8>, nvvm.grid_constant},
    // CHECK-SAME: %arg1: !llvm.ptr)
    tirx.return
  }

  // Any other function gets the map's address.
  // CHECK-LABEL: func @helper(
  tirx.func @helper(%map: !tirx.tensor_map) {
    // CHECK-SAME: %arg0: !llvm.ptr)
    tirx.return
  }
}

// Host code is not touched.
// CHECK: tirx.func @host
tirx.func @host() {
  tirx.return
}

// -----

// An external function has one type.
gpu.module @kernels {
  tirx.func @two_types(%i: i32, %x: f32) {
    // expected-note @below {{the other is here}}
    tirx.call extern "f"(%i) : (i32) -> ()
    // expected-error @below {{disagrees with another use of "f"}}
    // expected-error @below {{failed to legalize operation 'tirx.call'}}
    tirx.call extern "f"(%x) : (f32) -> ()
    tirx.return
  }
}

// -----

// A parameter has a type that LLVM has.
gpu.module @kernels {
  // expected-error @below {{failed to legalize operation 'tirx.func'}}
  tirx.func @builtin_tensor(%t: tensor<4xf32>) {
    tirx.return
  }
}
