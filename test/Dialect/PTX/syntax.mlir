// RUN: tirx-opt %s | tirx-opt | FileCheck %s
// RUN: tirx-opt %s --mlir-print-op-generic | tirx-opt | FileCheck %s
// RUN: tirx-opt %s --emit-bytecode | tirx-opt | FileCheck %s

// Modifiers are quoted only where they must be, and an op without values has no type.
// CHECK-LABEL: func @modifiers(
tirx.func @modifiers(%tmem: i32, %desc: i64) {
  // CHECK-NEXT: tirx_ptx.trap(){{$}}
  tirx_ptx.trap ""() : () -> ()
  // CHECK-NEXT: tirx_ptx.fence sc.gpu(){{$}}
  tirx_ptx.fence "sc.gpu"()
  // CHECK-NEXT: tirx_ptx.fence.proxy "async.shared::cta"()
  tirx_ptx.fence.proxy "async.shared::cta"()
  // CHECK-NEXT: tirx_ptx.tcgen05.cp "cta_group::1.4x256b"(%arg0, %arg1) : (i32, i64) -> ()
  tirx_ptx.tcgen05.cp "cta_group::1.4x256b"(%tmem, %desc) : (i32, i64) -> ()
  tirx.return
}

// The guard and the preserved values are not in the type.
// CHECK-LABEL: func @guards(
tirx.func @guards(%p: !tirx.ptr, %guard: i1, %x: f32, %y: f32) {
  // CHECK-NEXT: tirx_ptx.st f32(%arg0, %arg2) if %arg1 : (!tirx.ptr, f32) -> ()
  tirx_ptx.st f32(%p, %x) if %guard : (!tirx.ptr, f32) -> ()
  // CHECK-NEXT: tirx_ptx.ld v2.f32(%arg0) if %arg1 else %arg2, %arg3 : (!tirx.ptr) -> (f32, f32)
  %0:2 = tirx_ptx.ld v2.f32(%p) if %guard else %x, %y : (!tirx.ptr) -> (f32, f32)
  tirx.return
}

// The call's dictionary comes before the other attributes.
// CHECK-LABEL: func @attributes(
tirx.func @attributes(%p: !tirx.ptr, %l: i64, %i: i32) {
  // CHECK-NEXT: tirx_ptx.st v4.b64(%arg0, %arg1) attrs {stage = 2 : i64} {sinks = array<i32: 0, 1, 3>}
  tirx_ptx.st v4.b64(%p, %l) attrs {stage = 2} {sinks = array<i32: 0, 1, 3>}
      : (!tirx.ptr, i64) -> ()
  // CHECK-NEXT: tirx_ptx.addr %arg0, %arg2 attrs {stage = 3 : i64} : !tirx.ptr
  %next = tirx_ptx.addr %p, %i attrs {stage = 3} : !tirx.ptr
  tirx.return
}

// An operand may have any type of the register's width.
// CHECK-LABEL: func @types(
tirx.func @types(%h2: vector<2xf16>, %p: !tirx.ptr, %map: !tirx.tensor_map,
    %tmem: !tirx.ptr<f32, tmem>, %fp8: vector<4xf8E4M3FN>) {
  // CHECK-NEXT: tirx_ptx.xor b32(%arg0, %arg4) : (vector<2xf16>, vector<4xf8E4M3FN>) -> f32
  %0 = tirx_ptx.xor b32(%h2, %fp8) : (vector<2xf16>, vector<4xf8E4M3FN>) -> f32
  // CHECK-NEXT: tirx_ptx.sub u64(%arg1, %arg2) : (!tirx.ptr, !tirx.tensor_map) -> i64
  %1 = tirx_ptx.sub u64(%p, %map) : (!tirx.ptr, !tirx.tensor_map) -> i64
  // CHECK-NEXT: tirx_ptx.mov u32(%arg3) : (!tirx.ptr<f32, tmem>) -> i32
  %2 = tirx_ptx.mov u32(%tmem) : (!tirx.ptr<f32, tmem>) -> i32
  // CHECK-NEXT: tirx_ptx.ld f32(%arg1) : (!tirx.ptr) -> i64
  %3 = tirx_ptx.ld f32(%p) : (!tirx.ptr) -> i64
  tirx.return
}

// The generic form holds the modifiers as an attribute.
// CHECK-LABEL: func @generic(
tirx.func @generic(%x: f32) {
  // CHECK-NEXT: tirx_ptx.abs ftz.f32(%arg0) : (f32) -> f32
  %0 = "tirx_ptx.abs"(%x) <{modifiers = #tirx_ptx.modifiers<ftz.f32>,
                            operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
  tirx.return
}
