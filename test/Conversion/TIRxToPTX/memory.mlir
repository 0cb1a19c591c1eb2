// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// A read-only load is of bits. A vector of more than 32 is loaded as words.
// CHECK-LABEL: func @read_only(
tirx.func @read_only(%p: !tirx.ptr) {
  // CHECK-NEXT: tirx_ptx.ld global.nc.b8(%arg0) : (!tirx.ptr) -> i8
  %0 = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr) -> i8
  // CHECK-NEXT: tirx_ptx.ld global.nc.b32(%arg0) : (!tirx.ptr) -> vector<2xf16>
  %1 = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr) -> vector<2xf16>
  // CHECK-NEXT: tirx_ptx.ld global.nc.b64(%arg0) : (!tirx.ptr) -> f64
  %2 = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr) -> f64
  // CHECK-NEXT: %[[WORDS:.*]]:2 = tirx_ptx.ld global.nc.v2.b32(%arg0)
  // CHECK-NEXT: %[[VECTOR:.*]] = vector.from_elements %[[WORDS]]#0, %[[WORDS]]#1
  // CHECK-NEXT: tirx.reinterpret %[[VECTOR]] : vector<2xi32> to vector<4xf16>
  %3 = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr) -> vector<4xf16>
  // CHECK-NEXT: tirx_ptx.ld global.nc.v4.b32(%arg0)
  %4 = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr) -> vector<4xf32>
  tirx.return
}

// The value's type chooses the instruction. Sums of halves keep subnormals.
// CHECK-LABEL: func @atomic_sums(
tirx.func @atomic_sums(%p: !tirx.ptr, %i: i32, %l: i64, %x: f32, %d: f64, %h: f16,
    %h2: vector<2xf16>, %b: bf16, %b2: vector<2xbf16>) {
  // CHECK-NEXT: tirx_ptx.atom add.u32(%arg0, %arg1)
  %0 = tirx.call intrinsic "cuda.atomic_add"(%p, %i) : (!tirx.ptr, i32) -> i32
  // CHECK-NEXT: tirx_ptx.atom add.u64
  %1 = tirx.call intrinsic "cuda.atomic_add"(%p, %l) : (!tirx.ptr, i64) -> i64
  // CHECK-NEXT: tirx_ptx.atom add.f32
  %2 = tirx.call intrinsic "cuda.atomic_add"(%p, %x) : (!tirx.ptr, f32) -> f32
  // CHECK-NEXT: tirx_ptx.atom add.f64
  %3 = tirx.call intrinsic "cuda.atomic_add"(%p, %d) : (!tirx.ptr, f64) -> f64
  // CHECK-NEXT: tirx_ptx.atom add.noftz.f16(
  %4 = tirx.call intrinsic "cuda.atomic_add"(%p, %h) : (!tirx.ptr, f16) -> f16
  // CHECK-NEXT: tirx_ptx.atom add.noftz.f16x2
  %5 = tirx.call intrinsic "cuda.atomic_add"(%p, %h2)
      : (!tirx.ptr, vector<2xf16>) -> vector<2xf16>
  // CHECK-NEXT: tirx_ptx.atom add.noftz.bf16(
  %6 = tirx.call intrinsic "cuda.atomic_add"(%p, %b) : (!tirx.ptr, bf16) -> bf16
  // CHECK-NEXT: tirx_ptx.atom add.noftz.bf16x2
  %7 = tirx.call intrinsic "cuda.atomic_add"(%p, %b2)
      : (!tirx.ptr, vector<2xbf16>) -> vector<2xbf16>
  tirx.return
}

// A vector of f32 is spread out. The pointer may be to its lanes, or to bytes.
// CHECK-LABEL: func @atomic_vectors(
tirx.func @atomic_vectors(%floats: !tirx.ptr<f32>, %bytes: !tirx.ptr<ui8>, %x2: vector<2xf32>,
    %x4: vector<4xf32>) {
  // CHECK: %[[OLD:.*]]:2 = tirx_ptx.atom add.v2.f32(%arg0,
  // CHECK-NEXT: vector.from_elements %[[OLD]]#0, %[[OLD]]#1
  %0 = tirx.call intrinsic "cuda.atomic_add"(%floats, %x2)
      : (!tirx.ptr<f32>, vector<2xf32>) -> vector<2xf32>
  // CHECK: tirx_ptx.atom add.v4.f32(%arg1,
  %1 = tirx.call intrinsic "cuda.atomic_add"(%bytes, %x4)
      : (!tirx.ptr<ui8>, vector<4xf32>) -> vector<4xf32>
  tirx.return
}

// A swap compares bits, even of floats.
// CHECK-LABEL: func @swaps(
tirx.func @swaps(%p: !tirx.ptr, %x: f32, %y: f32, %wide: i128) {
  // CHECK-NEXT: tirx_ptx.atom cas.b32(%arg0, %arg1, %arg2)
  %0 = tirx.call intrinsic "cuda.atomic_cas"(%p, %x, %y) : (!tirx.ptr, f32, f32) -> f32
  // CHECK-NEXT: tirx_ptx.atom cas.b128
  %1 = tirx.call intrinsic "cuda.atomic_cas"(%p, %wide, %wide) : (!tirx.ptr, i128, i128) -> i128
  tirx.return
}

// Shared addresses have 32 bits.
// CHECK-LABEL: func @addresses(
tirx.func @addresses(%p: !tirx.ptr, %l: i64) {
  // CHECK-NEXT: %[[WIDE:.*]] = tirx_ptx.cvta to.shared.u64(%arg0)
  // CHECK-NEXT: arith.trunci %[[WIDE]] : i64 to i32
  %0 = tirx.call intrinsic "cuda.cvta_generic_to_shared"(%p) : (!tirx.ptr) -> i32
  // CHECK-NEXT: arith.trunci %arg1 : i64 to i32
  %1 = tirx.call intrinsic "cuda.smem_addr_from_uint64"(%l) : (i64) -> i32
  // CHECK-NEXT: %[[BITS:.*]] = tirx.reinterpret %arg0 : !tirx.ptr to i64
  // CHECK: arith.cmpi eq, %[[BITS]], %c0_i64
  %2 = tirx.call intrinsic "isnullptr"(%p) : (!tirx.ptr) -> i1
  tirx.return
}

// The row is the high half. A column that wraps does not carry into it.
// CHECK-LABEL: func @tensor_memory(
tirx.func @tensor_memory(%tmem: i32, %row: i32, %col: i32) {
  // CHECK-DAG: %[[OLD_ROW:.*]] = arith.shrui %arg0, %c16_i32
  // CHECK-DAG: %[[ROW:.*]] = arith.addi %[[OLD_ROW]], %arg1
  // CHECK-DAG: %[[HIGH:.*]] = arith.shli %[[ROW]], %c16_i32
  // CHECK-DAG: %[[MOVED:.*]] = arith.addi %arg0, %arg2
  // CHECK-DAG: %[[LOW:.*]] = arith.andi %[[MOVED]], %c65535_i32
  // CHECK: arith.ori %[[HIGH]], %[[LOW]]
  %0 = tirx.call intrinsic "cuda.get_tmem_addr"(%tmem, %row, %col) : (i32, i32, i32) -> i32
  tirx.return
}

// -----

// A load or swap is of a register's width, with no padding.
tirx.func @bad_widths(%p: !tirx.ptr, %byte: i8) {
  // expected-error @below {{'cuda.ldg' cannot load 'i1'}}
  %0 = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr) -> i1
  // expected-error @below {{'cuda.ldg' cannot load 'vector<3xf32>'}}
  %1 = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr) -> vector<3xf32>
  // expected-error @below {{'cuda.atomic_cas' cannot swap 'i8'}}
  %2 = tirx.call intrinsic "cuda.atomic_cas"(%p, %byte, %byte) : (!tirx.ptr, i8, i8) -> i8
  tirx.return
}

// A sum needs an instruction, and a pointer that agrees.
tirx.func @bad_sums(%floats: !tirx.ptr<f32>, %v: vector<8xf32>, %i: i32, %p: !tirx.ptr, %s: i16) {
  // expected-error @below {{'cuda.atomic_add' cannot add 'i32' to 'f32'; convert the value or the pointer}}
  %0 = tirx.call intrinsic "cuda.atomic_add"(%floats, %i) : (!tirx.ptr<f32>, i32) -> i32
  // expected-error @below {{'cuda.atomic_add' cannot add 'i16'}}
  %1 = tirx.call intrinsic "cuda.atomic_add"(%p, %s) : (!tirx.ptr, i16) -> i16
  // expected-error @below {{'cuda.atomic_add' cannot add 'vector<8xf32>'}}
  %2 = tirx.call intrinsic "cuda.atomic_add"(%floats, %v)
      : (!tirx.ptr<f32>, vector<8xf32>) -> vector<8xf32>
  tirx.return
}
