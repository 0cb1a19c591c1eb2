// RUN: tirx-compile %s --arch=sm_90a --emit=llvm --line-info=false | FileCheck %s
// RUN: tirx-compile %s --arch=sm_90a -o %t

// CHECK-LABEL: define ptx_kernel void @inline_kernel
// CHECK-NOT:   popc
// CHECK:       call { i32, i1 } asm "{\0Abrev.b32 $0, $2; setp.eq.f32 $1, $3, $3;\0A}", "=&r,=&b,r,f"(
// CHECK:       call void asm sideeffect "{\0A@$0 st.u32 [$1], $2; // a comment\0A}", "b,l,r,~{memory}"(
tirx.func @inline(%p: !tirx.ptr<i32>, %x: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %unused = tirx_ptx.inline pure "popc.b32 $0, $1;"(%t) : (i32) -> i32
    %r, %ok = tirx_ptx.inline pure "brev.b32 $0, $2; setp.eq.f32 $1, $3, $3;"(%t, %x)
        : (i32, f32) -> (i32, i1)
    tirx_ptx.inline "@$0 st.u32 [$1], $2; // a comment"(%ok, %p, %r) : (i1, !tirx.ptr<i32>, i32) -> ()
  }
  tirx.return
}
