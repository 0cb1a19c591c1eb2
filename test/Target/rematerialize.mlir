// RUN: tirx-compile %s --arch=sm_100a --emit=ptx --line-info=false --rematerialize=4 | FileCheck %s
// RUN: tirx-compile %s --arch=sm_100a --emit=ptx --line-info=false --rematerialize=1 | FileCheck %s --check-prefix=ONE
// RUN: tirx-compile %s --arch=sm_100a --emit=ptx --line-info=false | FileCheck %s --check-prefix=NONE

// A later block works the value out again, even past the labels of a wait.
// CHECK-LABEL: .entry cheap_kernel
// CHECK: mov.u32 [[T:%r[0-9]+]], %tid.x;
// CHECK: xor.b32 [[X:%r[0-9]+]], [[T]], 5;
// CHECK: mbarrier.try_wait
// CHECK: bra
// CHECK: mov.u32 [[T]], %tid.x;
// CHECK-NEXT: xor.b32 [[X]], [[T]], 5;
// CHECK-NEXT: st.shared.b32 {{.*}}, [[X]];

// ONE-LABEL: .entry cheap_kernel
// ONE: mbarrier.try_wait
// ONE-NOT: xor.b32
// ONE: ret;

// NONE-LABEL: .entry cheap_kernel
// NONE: mbarrier.try_wait
// NONE-NOT: %tid.x
// NONE: ret;
tirx.func @cheap(%barrier: i32, %a: i32, %again: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %c5 = arith.constant 5 : i32
    %x = arith.xori %t, %c5 : i32
    tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
    tirx_ptx.mbarrier.wait parity.shared.b64(%barrier, %c0) : (i32, i32) -> ()
    scf.if %again {
      tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
    }
  }
  tirx.return
}

// What was loaded on entry stays as it is, so only the arithmetic is repeated.
// CHECK-LABEL: .entry loaded_kernel
// CHECK: ld.global.b32 [[V:%r[0-9]+]],
// CHECK: xor.b32 [[X:%r[0-9]+]], [[V]], 5;
// CHECK: bra
// CHECK-NOT: ld.global
// CHECK: xor.b32 [[X]], [[V]], 5;
// CHECK-NEXT: st.shared.b32 {{.*}}, [[X]];
tirx.func @loaded(%p: !tirx.ptr<i32>, %a: i32, %again: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c5 = arith.constant 5 : i32
    %v = tirx_ptx.ld global.b32(%p) : (!tirx.ptr<i32>) -> i32
    %x = arith.xori %v, %c5 : i32
    tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
    scf.if %again {
      tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
    }
  }
  tirx.return
}

// The clock moves on, and so does the index of a loop.
// CHECK-LABEL: .entry changing_kernel
// CHECK: %clock;
// CHECK-NOT: %clock;
// CHECK: xor.b32
// CHECK-NOT: {{xor.b32|%clock;}}
// CHECK: ret;
tirx.func @changing(%n: i32, %a: i32, %again: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c5 = arith.constant 5 : i32
    %start = nvvm.read.ptx.sreg.clock : i32
    scf.for %i = %c0 to %n step %c1 : i32 {
      %x = arith.xori %i, %c5 : i32
      tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
      scf.if %again {
        tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
        tirx_ptx.st shared.b32(%a, %start) : (i32, i32) -> ()
      }
    } {tirx.unroll_hint = 1}
  }
  tirx.return
}

// Assembly that writes a register in place, in a list that spans lines.
// CHECK-LABEL: .entry overwritten_kernel
// CHECK: mov.b32 [[R:%r[0-9]+]], 7;
// CHECK-NOT: , 7;
// CHECK: ret;
tirx.func @overwritten(%bits: i64, %a: i32, %again: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c7 = arith.constant 7 : i32
    %x = llvm.inline_asm has_side_effects
        "{ .reg .b32 low; // a, b;\0Amov.b64 {low,\0A$0}, $2; }", "=r,0,l" %c7, %bits : (i32, i64) -> i32
    scf.if %again {
      tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
    }
  }
  tirx.return
}

// An instruction whose second operand is a result too.
// CHECK-LABEL: .entry late_kernel
// CHECK: mov.b32 [[R:%r[0-9]+]], 7;
// CHECK-NOT: , 7;
// CHECK: ret;
tirx.func @late(%a: i32, %again: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c7 = arith.constant 7 : i32
    %x = llvm.inline_asm has_side_effects
        "{ .reg .b32 a, b; tcgen05.ld.red.sync.aligned.32x32b.x2.min.u32 {a, b}, $0, [$2]; }",
        "=r,0,r" %c7, %a : (i32, i32) -> i32
    scf.if %again {
      tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
    }
  }
  tirx.return
}

// The sum is of the value before the last, so it cannot be worked out again.
// CHECK-LABEL: .entry looping_kernel
// CHECK: add.u32
// CHECK-NOT: add.u32
// CHECK: ret;
tirx.func @looping(%a: i32, %again: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %both = llvm.inline_asm has_side_effects
        "{ .reg .pred p; poll: ld.volatile.shared.u32 $1, [$2]; setp.eq.u32 p, $1, 0; @p bra out;\0Aadd.u32 $0, $1, 1;\0Abra poll; out: }",
        "=r,=r,r" %a : (i32) -> !llvm.struct<(i32, i32)>
    %x = llvm.extractvalue %both[0] : !llvm.struct<(i32, i32)>
    scf.if %again {
      tirx_ptx.st shared.b32(%a, %x) : (i32, i32) -> ()
    }
  }
  tirx.return
}
