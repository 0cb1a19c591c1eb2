// RUN: tirx-compile %s --arch=sm_100a --emit=llvm --line-info=false | FileCheck %s
// RUN: tirx-compile %s --arch=sm_100a -o %t

// CHECK-LABEL: define ptx_kernel void @operands_kernel
tirx.func @operands(%p: !tirx.ptr<f32>, %x: f32, %g: i1, %wide: i64) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]

    // CHECK: asm "setp.lt.and.f32 $0|$1, $2, $3, $4;", "=b,=b,f,f,b"({{.*}}) #[[PURE:[0-9]+]]
    %pq:2 = tirx_ptx.setp lt.and.f32(%x, %x, %g) : (f32, f32, i1) -> (i1, i1)

    // CHECK: asm sideeffect "@$3 ld.global.f32 $0, [$2+-8];", "=f,0,l,b,~{memory}"
    %back = arith.constant -8 : i32
    %address = tirx_ptx.addr %p, %back : !tirx.ptr<f32>
    %kept = tirx_ptx.ld global.f32(%address) if %pq#1 else %x : (!tirx.ptr<f32>) -> f32

    // CHECK: asm "{ .reg .b8 byte0; cvt.rn.satfinite.e2m1x2.f32 byte0, $1, $2; cvt.u16.u8 $0, byte0; }", "=h,f,f"
    %byte = tirx_ptx.cvt rn.satfinite.e2m1x2.f32(%kept, %x) : (f32, f32) -> i8

    // CHECK: %[[SHARED:.*]] = addrspacecast ptr %0 to ptr addrspace(3)
    // CHECK: ptrtoint ptr addrspace(3) %[[SHARED]] to i32
    // CHECK: asm sideeffect "st.shared.b8 [$0], $1;", "r,h,~{memory}"
    tirx_ptx.st shared.b8(%p, %byte) : (!tirx.ptr<f32>, i8) -> ()

    // CHECK: "ld.global.v4.b64 {_, $0, _, _}, [$1];"
    // CHECK: "st.global.v4.b64 [$0], {$1, _, _, $2};"
    %four:4 = tirx_ptx.ld global.v4.b64(%p) : (!tirx.ptr<f32>) -> (i64, i64, i64, i64)
    tirx_ptx.st global.v4.b64(%p, %four#1, %wide) {sinks = array<i32: 1, 2>}
        : (!tirx.ptr<f32>, i64, i64) -> ()

    // CHECK: asm sideeffect "activemask.b32 $0;", "=r"() #[[COLLECTIVE:[0-9]+]]
    %mask = tirx_ptx.activemask b32() : () -> i32
  }
  tirx.return
}

// An immediate may come from the index of an unrolled loop.
// CHECK-LABEL: define ptx_kernel void @immediates_kernel
// CHECK: "cp.async.wait_group 0;"
// CHECK: "cp.async.wait_group 1;"
tirx.func @immediates() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c2 = arith.constant 2 : i32
    scf.for %i = %c0 to %c2 step %c1 : i32 {
      tirx_ptx.cp.async.wait_group(%i) : (i32) -> ()
    } {tirx.unroll}
  }
  tirx.return
}

// CHECK-DAG: attributes #[[PURE]] = { nounwind willreturn memory(none) }
// CHECK-DAG: attributes #[[COLLECTIVE]] = { convergent nounwind willreturn memory(inaccessiblemem: readwrite) }
