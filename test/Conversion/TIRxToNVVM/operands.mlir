// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_100a | FileCheck %s

// How values enter and leave inline assembly, whatever the instruction.

gpu.module @kernels {
  // Vectors and pointers travel as integers.
  // CHECK-LABEL: func @carriers(
  tirx.func @carriers(%h2: vector<2xf16>, %p: !tirx.ptr) {
    // CHECK-NEXT: %[[IN:.*]] = llvm.bitcast %arg0 : vector<2xf16> to i32
    // CHECK-NEXT: %[[OUT:.*]] = llvm.inline_asm {{.*}} "neg.f16x2 $0, $1;", "=r,r" %[[IN]]
    // CHECK-NEXT: llvm.bitcast %[[OUT]] : i32 to vector<2xf16>
    %0 = tirx_ptx.neg f16x2(%h2) : (vector<2xf16>) -> vector<2xf16>
    // CHECK-NEXT: %[[ADDRESS:.*]] = llvm.ptrtoint %arg1 : !llvm.ptr to i64
    // CHECK-NEXT: %[[LOADED:.*]] = llvm.inline_asm {{.*}} "ld.u64 $0, [$1];", "=l,l,~{memory}" %[[ADDRESS]]
    // CHECK-NEXT: llvm.inttoptr %[[LOADED]] : i64 to !llvm.ptr
    %1 = tirx_ptx.ld u64(%p) : (!tirx.ptr) -> !tirx.ptr
    tirx.return
  }

  // A constant offset is written into the address, where the instruction has room for one.
  // CHECK-LABEL: func @offsets(
  tirx.func @offsets(%smem: i32, %p: !tirx.ptr, %n: i32) {
    %cm4 = arith.constant -4 : i32
    %c16 = arith.constant 16 : i32
    %near = tirx_ptx.addr %smem, %c16 : i32
    // CHECK: "ld.shared.b32 $0, [$1+16];", "=r,r,~{memory}" %arg0
    %0 = tirx_ptx.ld shared.b32(%near) : (i32) -> i32
    // CHECK: "tcgen05.ld.sync.aligned.32x32b.x1.b32 {$0}, [$1];"
    %1 = tirx_ptx.tcgen05.ld sync.aligned.32x32b.x1.b32(%near) : (i32) -> i32
    %back = tirx_ptx.addr %p, %cm4 : !tirx.ptr
    // CHECK: %[[BASE:.*]] = llvm.ptrtoint %arg1
    // CHECK-NEXT: "ld.global.b32 $0, [$1+-4];", "=r,l,~{memory}" %[[BASE]]
    %2 = tirx_ptx.ld global.b32(%back) : (!tirx.ptr) -> i32
    %anywhere = tirx_ptx.addr %p, %n : !tirx.ptr
    // CHECK: "ld.global.b32 $0, [$1];"
    %3 = tirx_ptx.ld global.b32(%anywhere) : (!tirx.ptr) -> i32
    tirx.return
  }

  // PTX's offsets have 32 bits.
  // CHECK-LABEL: func @far_offset(
  tirx.func @far_offset(%l: i64) {
    %far = arith.constant 0x80000000 : i64
    %address = arith.addi %l, %far : i64
    // CHECK: "ld.global.b32 $0, [$1];"
    %0 = tirx_ptx.ld global.b32(%address) : (i64) -> i32
    tirx.return
  }

  // A pointer is moved into the shared window if the instruction names that.
  // CHECK-LABEL: func @shared_pointer(
  tirx.func @shared_pointer(%p: !tirx.ptr, %x: f32) {
    // CHECK-NEXT: %[[SHARED:.*]] = llvm.addrspacecast %arg0 : !llvm.ptr to !llvm.ptr<3>
    // CHECK-NEXT: %[[ADDRESS:.*]] = llvm.ptrtoint %[[SHARED]] : !llvm.ptr<3> to i32
    // CHECK-NEXT: "st.shared.f32 [$0], $1;", "r,f,~{memory}" %[[ADDRESS]], %arg1
    tirx_ptx.st shared.f32(%p, %x) : (!tirx.ptr, f32) -> ()
    tirx.return
  }

  // LLVM has no 8-bit registers. Where PTX wants one, the assembly declares it.
  // CHECK-LABEL: func @bytes(
  tirx.func @bytes(%byte: i8, %x: f32, %guard: i1, %smem: i32) {
    // CHECK-NEXT: %[[WIDE:.*]] = llvm.zext %arg0 : i8 to i16
    // CHECK-NEXT: "{ .reg .b8 byte0; cvt.u8.u16 byte0, $1; cvt.rn.f16x2.e2m1x2 $0, byte0; }", "=r,h" %[[WIDE]]
    %0 = tirx_ptx.cvt rn.f16x2.e2m1x2(%byte) : (i8) -> i32
    // CHECK: %[[OUT:.*]] = llvm.inline_asm {{.*}} "{ .reg .b8 byte0; cvt.u8.u16 byte0, $0;
    // CHECK-SAME: @$4 cvt.rn.satfinite.e2m1x2.f32 byte0, $2, $3; cvt.u16.u8 $0, byte0; }", "=h,0,f,f,b"
    // CHECK-NEXT: llvm.trunc %[[OUT]] : i16 to i8
    %1 = tirx_ptx.cvt rn.satfinite.e2m1x2.f32(%x, %x) if %guard else %byte : (f32, f32) -> i8
    // CHECK: "st.shared.b8 [$0], $1;", "r,h,~{memory}"
    tirx_ptx.st shared.b8(%smem, %byte) : (i32, i8) -> ()
    tirx.return
  }

  // A preserved value is tied to its output.
  // CHECK-LABEL: func @guards(
  tirx.func @guards(%smem: i32, %guard: i1, %x: f32) {
    // CHECK-NEXT: "@$2 ld.shared.f32 $0, [$1];", "=f,r,b,~{memory}" %arg0, %arg1
    %0 = tirx_ptx.ld shared.f32(%smem) if %guard : (i32) -> f32
    // CHECK-NEXT: "@$3 ld.shared.f32 $0, [$2];", "=f,0,r,b,~{memory}" %arg2, %arg0, %arg1
    %1 = tirx_ptx.ld shared.f32(%smem) if %guard else %x : (i32) -> f32
    tirx.return
  }

  // Unused lanes become `_`, unless that would leave none. A store names the lanes that it skips.
  // CHECK-LABEL: func @sinks(
  tirx.func @sinks(%address: i64, %l: i64) {
    // CHECK-NEXT: %[[THIRD:.*]] = llvm.inline_asm {{.*}} "ld.global.v4.b64 {_, _, $0, _}, [$1];", "=l,l,
    %some:4 = tirx_ptx.ld global.v4.b64(%address) : (i64) -> (i64, i64, i64, i64)
    // CHECK: "ld.global.v4.b64 {$0, $1, $2, $3}, [$4];"
    %none:4 = tirx_ptx.ld global.v4.b64(%address) : (i64) -> (i64, i64, i64, i64)
    // CHECK: "st.global.v4.b64 [$0], {_, $1, _, $2};", "l,l,l,~{memory}" %arg0, %[[THIRD]], %arg1
    tirx_ptx.st global.v4.b64(%address, %some#2, %l) {sinks = array<i32: 0, 2>}
        : (i64, i64, i64) -> ()
    tirx.return
  }

  // An immediate is signed, but `true` is 1.
  // CHECK-LABEL: func @immediates(
  tirx.func @immediates() {
    %true = arith.constant true
    // CHECK: "cp.async.wait_group 1;"
    tirx_ptx.cp.async.wait_group(%true) : (i1) -> ()
    tirx.return
  }

  // From pure, through state that is not memory, to a clobber of all memory.
  // CHECK-LABEL: func @effects(
  tirx.func @effects(%i: i32) {
    // CHECK-NEXT: llvm.inline_asm {tirx.memory = "none"} "brev.b32 $0, $1;", "=r,r"
    %0 = tirx_ptx.brev b32(%i) : (i32) -> i32
    // CHECK-NEXT: llvm.inline_asm has_side_effects {tirx.memory = "inaccessible"} "nanosleep.u32 $0;", "r"
    tirx_ptx.nanosleep u32(%i) : (i32) -> ()
    // CHECK-NEXT: llvm.inline_asm has_side_effects {tirx.convergent, tirx.memory = "inaccessible"} "activemask
    %1 = tirx_ptx.activemask b32() : () -> i32
    // CHECK-NEXT: llvm.inline_asm has_side_effects "fence.sc.cta;", "~{memory}"
    tirx_ptx.fence sc.cta()
    tirx.return
  }
}
