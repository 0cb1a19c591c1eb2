// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 | FileCheck %s

gpu.module @kernels {
  // A subscript steps by the element's bytes, which are also its alignment.
  // CHECK-LABEL: func @scalars(
  tirx.func @scalars(%p: !tirx.ptr<f32>, %i: i32, %l: i64) {
    // CHECK-NEXT: %[[FROM:.*]] = llvm.getelementptr inbounds %arg0[%arg1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i8>
    // CHECK-NEXT: %[[X:.*]] = llvm.load %[[FROM]] {alignment = 4 : i64} : !llvm.ptr -> f32
    %x = tirx.load %p[%i] : !tirx.ptr<f32>
    // CHECK-NEXT: %[[TO:.*]] = llvm.getelementptr inbounds %arg0[%arg2] : (!llvm.ptr, i64)
    // CHECK-NEXT: llvm.store %[[X]], %[[TO]] {alignment = 4 : i64}
    tirx.store %x, %p[%l : i64] : !tirx.ptr<f32>
    // CHECK-NEXT: llvm.getelementptr inbounds %arg0[%arg1] {{.*}} !llvm.array<4 x i8>
    %address = tirx.address_of %p[%i] : !tirx.ptr<f32>
    tirx.return
  }

  // A run of elements is only as aligned as one of them, unless more is promised.
  // CHECK-LABEL: func @vectors(
  tirx.func @vectors(%p: !tirx.ptr<f16>, %i: i32) {
    // CHECK: llvm.load volatile %{{.*}} {alignment = 2 : i64} : !llvm.ptr -> vector<8xf16>
    %v = tirx.load volatile %p[%i] : !tirx.ptr<f16>, vector<8xf16>
    // CHECK: llvm.store volatile %{{.*}} {alignment = 16 : i64} : vector<8xf16>
    tirx.store volatile %v, %p[%i] {alignment = 16} : !tirx.ptr<f16>, vector<8xf16>
    tirx.return
  }

  // A bool is a byte, which is true unless it is zero.
  // CHECK-LABEL: func @bools(
  tirx.func @bools(%p: !tirx.ptr<i1>, %i: i32) {
    // CHECK: %[[BYTE:.*]] = llvm.load {{.*}} -> i8
    // CHECK-NEXT: %[[ZERO:.*]] = llvm.mlir.zero : i8
    // CHECK-NEXT: %[[BOOL:.*]] = llvm.icmp "ne" %[[BYTE]], %[[ZERO]]
    %c = tirx.load %p[%i] : !tirx.ptr<i1>
    // CHECK-NEXT: %[[WIDE:.*]] = llvm.zext %[[BOOL]] : i1 to i8
    // CHECK: llvm.store %[[WIDE]],
    tirx.store %c, %p[%i] : !tirx.ptr<i1>
    tirx.return
  }

  // So is each lane of fp6.
  // CHECK-LABEL: func @fp6(
  tirx.func @fp6(%p: !tirx.ptr<f6E2M3FN>, %i: i32) {
    // CHECK: %[[BYTES:.*]] = llvm.load {{.*}} -> vector<4xi8>
    // CHECK-NEXT: %[[LANES:.*]] = llvm.trunc %[[BYTES]] : vector<4xi8> to vector<4xi6>
    %v = tirx.load %p[%i] : !tirx.ptr<f6E2M3FN>, vector<4xf6E2M3FN>
    // CHECK-NEXT: llvm.zext %[[LANES]] : vector<4xi6> to vector<4xi8>
    tirx.store %v, %p[%i] : !tirx.ptr<f6E2M3FN>, vector<4xf6E2M3FN>
    tirx.return
  }

  // A nibble starts at bit 4 * i, counted in 64 bits: the byte is that over 8, and the shift the rest.
  // CHECK-LABEL: func @load_nibble(
  tirx.func @load_nibble(%p: !tirx.ptr<i4>, %i: i32) {
    // CHECK-DAG: %[[INDEX:.*]] = llvm.sext %arg1 : i32 to i64
    // CHECK-DAG: %[[FOUR:.*]] = llvm.mlir.constant(4 : i64)
    // CHECK-DAG: %[[THREE:.*]] = llvm.mlir.constant(3 : i64)
    // CHECK-DAG: %[[SEVEN:.*]] = llvm.mlir.constant(7 : i64)
    // CHECK-DAG: %[[START:.*]] = llvm.mul %[[INDEX]], %[[FOUR]]
    // CHECK-DAG: %[[BIT:.*]] = llvm.add %[[START]],
    // CHECK-DAG: %[[OFFSET:.*]] = llvm.ashr %[[BIT]], %[[THREE]]
    // CHECK-DAG: %[[ADDRESS:.*]] = llvm.getelementptr inbounds %arg0[%[[OFFSET]]] {{.*}} !llvm.array<1 x i8>
    // CHECK-DAG: %[[REST:.*]] = llvm.and %[[BIT]], %[[SEVEN]]
    // CHECK: %[[SHIFT:.*]] = llvm.trunc %[[REST]] : i64 to i8
    // CHECK-NEXT: %[[BYTE:.*]] = llvm.load %[[ADDRESS]]
    // CHECK-NEXT: %[[LOW:.*]] = llvm.lshr %[[BYTE]], %[[SHIFT]]
    // CHECK-NEXT: llvm.trunc %[[LOW]] : i8 to i4
    %x = tirx.load %p[%i] : !tirx.ptr<i4>
    tirx.return
  }

  // Another thread may be writing the byte's other half.
  // CHECK-LABEL: func @store_nibble(
  tirx.func @store_nibble(%p: !tirx.ptr<i4, shared>, %i: i32, %x: i4) {
    // CHECK: %[[WIDE:.*]] = llvm.zext %arg2 : i4 to i8
    // CHECK-NEXT: %[[BITS:.*]] = llvm.shl %[[WIDE]], %[[SHIFT:.*]] : i8
    // CHECK-NEXT: %[[ONES:.*]] = llvm.mlir.constant(15 : i8)
    // CHECK-NEXT: %[[FIELD:.*]] = llvm.shl %[[ONES]], %[[SHIFT]]
    // CHECK: %[[OTHERS:.*]] = llvm.xor %[[FIELD]],
    // CHECK-NEXT: llvm.atomicrmw _and %[[ADDRESS:.*]], %[[OTHERS]] syncscope("device") monotonic
    // CHECK-NEXT: llvm.atomicrmw _or %[[ADDRESS]], %[[BITS]] syncscope("device") monotonic
    tirx.store %x, %p[%i] : !tirx.ptr<i4, shared>
    tirx.return
  }

  // In local memory, none can.
  // CHECK-LABEL: func @store_local_nibble(
  tirx.func @store_local_nibble(%p: !tirx.ptr<i4, local>, %i: i32, %x: i4) {
    // CHECK: %[[OTHERS:.*]] = llvm.xor
    // CHECK-NEXT: %[[OLD:.*]] = llvm.load %[[ADDRESS:.*]] {alignment = 1 : i64}
    // CHECK-NEXT: %[[KEPT:.*]] = llvm.and %[[OLD]], %[[OTHERS]]
    // CHECK-NEXT: %[[NEW:.*]] = llvm.or %[[KEPT]],
    // CHECK-NEXT: llvm.store %[[NEW]], %[[ADDRESS]]
    tirx.store %x, %p[%i] : !tirx.ptr<i4, local>
    tirx.return
  }

  // A run of nibbles may start inside a byte, so goes a lane at a time.
  // CHECK-LABEL: func @unaligned_nibbles(
  tirx.func @unaligned_nibbles(%p: !tirx.ptr<i4>, %i: i32) {
    // CHECK-COUNT-2: llvm.insertelement
    %v = tirx.load %p[%i] : !tirx.ptr<i4>, vector<2xi4>
    // CHECK-COUNT-4: llvm.atomicrmw
    tirx.store %v, %p[%i] : !tirx.ptr<i4>, vector<2xi4>
    tirx.return
  }

  // With a promise of alignment, or as one element, it is whole bytes.
  // CHECK-LABEL: func @aligned_nibbles(
  tirx.func @aligned_nibbles(%p: !tirx.ptr<i4>, %q: !tirx.ptr<vector<4xi4>>, %i: i32) {
    // CHECK: %[[BYTES:.*]] = llvm.load %{{.*}} {alignment = 2 : i64} : !llvm.ptr -> vector<2xi8>
    // CHECK-NEXT: %[[LANES:.*]] = llvm.bitcast %[[BYTES]] : vector<2xi8> to vector<4xi4>
    %v = tirx.load %p[%i] {alignment = 2} : !tirx.ptr<i4>, vector<4xi4>
    // CHECK-NEXT: %[[STORED:.*]] = llvm.bitcast %[[LANES]] : vector<4xi4> to vector<2xi8>
    // CHECK-NEXT: %[[TO:.*]] = llvm.getelementptr inbounds %arg1[%arg2] {{.*}} !llvm.array<2 x i8>
    // CHECK-NEXT: llvm.store %[[STORED]], %[[TO]]
    tirx.store %v, %q[%i] : !tirx.ptr<vector<4xi4>>
    tirx.return
  }
}
