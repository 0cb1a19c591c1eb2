// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_100a --canonicalize --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// Bits 0-13 are the address over 16, 16-29 the leading offset, and 32-45 the stride offset.
// Bits 62-63 are 1 for a swizzle of 128 bytes, which is mode 3.
// CHECK-LABEL: func @wgmma(
tirx.func @wgmma(%to: !tirx.ptr<i64>, %p: !tirx.ptr) {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c64 = arith.constant 64 : i32
  // CHECK: %[[WIDE:.*]] = tirx_ptx.cvta to.shared.u64(%arg1)
  // CHECK-NEXT: %[[ADDRESS:.*]] = arith.trunci %[[WIDE]] : i64 to i32
  // CHECK-NEXT: %[[UNITS:.*]] = arith.shrui %[[ADDRESS]], %c4_i32
  // CHECK-NEXT: %[[MASKED:.*]] = arith.andi %[[UNITS]], %c[[#0x3FFF]]_i32
  // CHECK-NEXT: %[[FIELD:.*]] = arith.extui %[[MASKED]] : i32 to i64
  // CHECK-NEXT: %[[DESCRIPTOR:.*]] = arith.ori %[[FIELD]], %c[[#0x4000004000010000]]_i64
  // CHECK-NEXT: tirx.store %[[DESCRIPTOR]], %arg0[%c0_i32]
  tirx.call intrinsic "cuda.wgmma_encode_matrix_descriptor"(%to, %p, %c1, %c64, %c3)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  tirx.return
}

// No swizzle is 0, 32 bytes are 3, and 64 bytes 2. An offset is cut to its 14 bits.
// CHECK-LABEL: func @wgmma_swizzles(
tirx.func @wgmma_swizzles(%to: !tirx.ptr<i64>, %p: !tirx.ptr) {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  // CHECK: arith.ori %{{.*}}, %c[[#0x000000003FFF0000]]_i64
  tirx.call intrinsic "cuda.wgmma_encode_matrix_descriptor"(%to, %p, %cm1, %c0, %c0)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  // CHECK: arith.ori %{{.*}}, %c[[#%d,0xC000000000000000 - 0x10000000000000000]]_i64
  tirx.call intrinsic "cuda.wgmma_encode_matrix_descriptor"(%to, %p, %c0, %c0, %c1)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  // CHECK: arith.ori %{{.*}}, %c[[#%d,0x8000000000000000 - 0x10000000000000000]]_i64
  tirx.call intrinsic "cuda.wgmma_encode_matrix_descriptor"(%to, %p, %c0, %c0, %c2)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  tirx.return
}

// Bit 46 is always set. Bits 61-63 are 0, 6, 4, 2 and 1 for the five modes.
// CHECK-LABEL: func @tcgen05(
tirx.func @tcgen05(%to: !tirx.ptr<i64>, %p: !tirx.ptr) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c64 = arith.constant 64 : i32
  // CHECK: arith.ori %{{.*}}, %c[[#0x0000404000010000]]_i64
  tirx.call intrinsic "cuda.tcgen05_encode_matrix_descriptor"(%to, %p, %c1, %c64, %c0)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  // CHECK: arith.ori %{{.*}}, %c[[#%d,0xC000400000000000 - 0x10000000000000000]]_i64
  tirx.call intrinsic "cuda.tcgen05_encode_matrix_descriptor"(%to, %p, %c0, %c0, %c1)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  // CHECK: arith.ori %{{.*}}, %c[[#%d,0x8000400000000000 - 0x10000000000000000]]_i64
  tirx.call intrinsic "cuda.tcgen05_encode_matrix_descriptor"(%to, %p, %c0, %c0, %c2)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  // CHECK: arith.ori %{{.*}}, %c[[#0x4000400000000000]]_i64
  tirx.call intrinsic "cuda.tcgen05_encode_matrix_descriptor"(%to, %p, %c0, %c0, %c3)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  // CHECK: arith.ori %{{.*}}, %c[[#0x2000400000000000]]_i64
  tirx.call intrinsic "cuda.tcgen05_encode_matrix_descriptor"(%to, %p, %c0, %c0, %c4)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  tirx.return
}

// A mode that is not constant is looked up as the kernel runs.
// CHECK-LABEL: func @variable_swizzle(
tirx.func @variable_swizzle(%to: !tirx.ptr<i64>, %p: !tirx.ptr, %mode: i32) {
  %c0 = arith.constant 0 : i32
  // CHECK-DAG: %[[IS_32:.*]] = arith.cmpi eq, %arg2, %c1_i32
  // CHECK-DAG: %[[IS_64:.*]] = arith.cmpi eq, %arg2, %c2_i32
  // CHECK-DAG: %[[IS_128:.*]] = arith.cmpi eq, %arg2, %c3_i32
  // CHECK-DAG: arith.select %[[IS_32]], %c3_i32, %c0_i32
  // CHECK-DAG: arith.select %[[IS_64]], %c2_i32,
  // CHECK-DAG: arith.select %[[IS_128]], %c1_i32,
  // CHECK: arith.shli %{{.*}}, %c62_i64
  tirx.call intrinsic "cuda.wgmma_encode_matrix_descriptor"(%to, %p, %c0, %c0, %mode)
      : (!tirx.ptr<i64>, !tirx.ptr, i32, i32, i32) -> ()
  tirx.return
}

// Empty assembly reads the register.
// CHECK-LABEL: func @keep_in_register(
tirx.func @keep_in_register(%x: f32) {
  // CHECK-NEXT: llvm.inline_asm has_side_effects "", "r,~{memory}" %arg0
  tirx.call intrinsic "cuda.wgmma_noop_barrier"(%x) : (f32) -> ()
  tirx.return
}

// -----

// Only `tcgen05` has mode 4.
tirx.func @bad_modes(%p: !tirx.ptr, %q: !tirx.ptr) {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  // expected-error @below {{'cuda.wgmma_encode_matrix_descriptor' expects a swizzle mode from 0 to 3, but got 4}}
  tirx.call intrinsic "cuda.wgmma_encode_matrix_descriptor"(%p, %q, %c0, %c0, %c4)
      : (!tirx.ptr, !tirx.ptr, i32, i32, i32) -> ()
  // expected-error @below {{expects a swizzle mode from 0 to 4, but got -1}}
  tirx.call intrinsic "cuda.tcgen05_encode_matrix_descriptor"(%p, %q, %c0, %c0, %cm1)
      : (!tirx.ptr, !tirx.ptr, i32, i32, i32) -> ()
  tirx.return
}

// The registers of `wgmma` have 32 bits.
tirx.func @bad_register(%d: f64) {
  // expected-error @below {{'cuda.wgmma_noop_barrier' expects i32 or f32, but got 'f64'}}
  tirx.call intrinsic "cuda.wgmma_noop_barrier"(%d) : (f64) -> ()
  tirx.return
}
