// RUN: tirx-compile %s --arch=sm_100a --emit=llvm-opt | FileCheck %s

// Rows eight apart have the same swizzle, so they share a base.
// CHECK-LABEL: define {{.*}} @swizzled_kernel
// CHECK: xor
// CHECK-NOT: xor
// CHECK: "st.shared.b32 [$0], $1;", "r,f,~{memory}"(i32 [[BASE:%[0-9]+]],
// CHECK-NEXT: [[NEXT:%[0-9]+]] = add i32 [[BASE]], 1024
// CHECK-NEXT: "st.shared.b32 [$0], $1;", "r,f,~{memory}"(i32 [[NEXT]],
!tile = !tirx.tensor<64x32xf32, shared, align = 1024,
                     layout = <(64, 32) : (32, 1), swizzle(2, 3, 3)>>
tirx.func @swizzled(%column: i32, %x: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c8 = arith.constant 8 : i32
    %s = tirx.alloc_tensor : !tile
    %below = arith.addi %t, %c8 : i32
    %p = tirx.address_of %s[%t, %column] : !tile
    %q = tirx.address_of %s[%below, %column] : !tile
    tirx_ptx.st shared.b32(%p, %x) : (!tirx.ptr<f32, shared>, f32) -> ()
    tirx_ptx.st shared.b32(%q, %x) : (!tirx.ptr<f32, shared>, f32) -> ()
  }
  tirx.return
}

// Four copies, and one for the trips left over.
// CHECK-LABEL: define {{.*}} @counted_kernel
// CHECK-COUNT-5: "nanosleep.u32
// CHECK-NOT: "nanosleep.u32
tirx.func @counted(%n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    scf.for %i = %c0 to %n step %c1 : i32 {
      tirx_ptx.nanosleep u32(%i) : (i32) -> ()
    }
  }
  tirx.return
}

// A hint holds with a barrier too, but no trips go to a second loop.
// CHECK-LABEL: define {{.*}} @hinted_kernel
// CHECK-COUNT-3: call void @llvm.nvvm.barrier
// CHECK-NOT: call void @llvm.nvvm.barrier
tirx.func @hinted(%n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [64]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    scf.for %i = %c0 to %n step %c1 : i32 {
      tirx_ptx.bar sync(%c0) : (i32) -> ()
    } {tirx.unroll_hint = 3}
  }
  tirx.return
}
