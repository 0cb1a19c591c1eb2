// Every op reads back as it was printed.

// RUN: tirx-opt %s --verify-roundtrip --split-input-file | FileCheck %s

!g = !tirx.tensor<8xf32>
!s = !tirx.tensor<8xf32, shared>

// CHECK-LABEL: @copies
tirx.func private @copies(%a: !g, %s: !s, %i: i32) {
  // CHECK: tirx_tile.copy thread %arg1, %arg0 : !tirx.tensor<8xf32, shared>, !tirx.tensor<8xf32>
  tirx_tile.copy thread %s, %a : !s, !g
  // CHECK: tirx_tile.copy_async warpgroup %arg1, %arg0 via "ldgsts" :
  tirx_tile.copy_async warpgroup %s, %a via "ldgsts" : !s, !g
  // CHECK: tirx_tile.permute_layout warp %arg1, %arg1 {note = "kept"} :
  tirx_tile.permute_layout warp %s, %s {note = "kept"} : !s, !s
  // CHECK: tirx_tile.copy cta %arg1, %0 : {{.*}}, !tirx.region<!tirx.tensor<8xf32>>
  %r = tirx.region %a[%i for %i] : !g
  tirx_tile.copy cta %s, %r : !s, !tirx.region<!g>
  tirx.return
}

// CHECK-LABEL: @options
tirx.func private @options(%a: !g, %s: !s, %p: i1, %i: i32, %l: i64, %bar: !tirx.ptr<i64, shared>) {
  // Constants come first, by name.
  // CHECK: with (direct = true, fill_mode = "zero", predicate = %arg2 : i1) :
  tirx_tile.copy_async cta %s, %a with (predicate = %p : i1, fill_mode = "zero", direct = true)
      : !s, !g
  // A list repeats its name, and keeps its order.
  // CHECK: with (src_selector = %arg2 : i1, src_selector = %arg0 : !tirx.tensor<8xf32>) :
  tirx_tile.copy_async thread %s, %a with (src_selector = %p : i1, src_selector = %a : !g) : !s, !g
  // A name that is no keyword is quoted.
  // CHECK: with ("two words" = 1 : i64) :
  tirx_tile.copy thread %s, %a with ("two words" = 1) : !s, !g

  // An address has four forms.
  // CHECK: with (mbar = %arg5 : !tirx.ptr<i64, shared>)
  // CHECK: with (mbar = %arg1 : !tirx.tensor<8xf32, shared>)
  // CHECK: with (mbar = %arg3 : i32)
  // CHECK: with (mbar = %arg4 : i64)
  tirx_tile.copy_async thread %s, %a with (mbar = %bar : !tirx.ptr<i64, shared>) : !s, !g
  tirx_tile.copy_async thread %s, %a with (mbar = %s : !s) : !s, !g
  tirx_tile.copy_async thread %s, %a with (mbar = %i : i32) : !s, !g
  tirx_tile.copy_async thread %s, %a with (mbar = %l : i64) : !s, !g

  // A cache policy has three.
  // CHECK: with (cache_hint = "evict_last")
  // CHECK: with (cache_hint = 7 : i64)
  // CHECK: with (cache_hint = %arg4 : i64)
  tirx_tile.copy_async thread %s, %a with (cache_hint = "evict_last") : !s, !g
  tirx_tile.copy_async thread %s, %a with (cache_hint = 7) : !s, !g
  tirx_tile.copy_async thread %s, %a with (cache_hint = %l : i64) : !s, !g
  tirx.return
}

// -----

!m = !tirx.tensor<16x16xf16, local>

// CHECK-LABEL: @products
tirx.func private @products(%m: !m, %x: f32, %p: i1) {
  // CHECK: tirx_tile.gemm warp %arg0, %arg0, %arg0, %arg0 :
  tirx_tile.gemm warp %m, %m, %m, %m : !m, !m, !m, !m
  // CHECK: tirx_tile.gemm warp %arg0, %arg0, %arg0, %arg0, %arg1, %arg1 {transpose_a, transpose_b} :
  tirx_tile.gemm warp %m, %m, %m, %m, %x, %x {transpose_a, transpose_b} : !m, !m, !m, !m, f32, f32
  // CHECK: tirx_tile.gemm_async warpgroup %arg0, %arg0, %arg0, %arg2 {transpose_b} :
  tirx_tile.gemm_async warpgroup %m, %m, %m, %p {transpose_b} : !m, !m, !m, i1
  // CHECK: tirx_tile.gemm_async thread %arg0, %arg0, %arg0, %arg0, %arg0, %arg2 with (mma_n = 16 : i64) :
  tirx_tile.gemm_async thread %m, %m, %m, %m, %m, %p with (mma_n = 16) : !m, !m, !m, !m, !m, i1
  tirx.return
}

// -----

!t = !tirx.tensor<4x8xf32, local>
!r = !tirx.tensor<4xf32, local>

// CHECK-LABEL: @elementwise
tirx.func private @elementwise(%t: !t, %x: f32) {
  // CHECK-NEXT: tirx_tile.fill thread %arg0, %arg1 : !tirx.tensor<4x8xf32, local>, f32
  // CHECK-NEXT: tirx_tile.cast thread %arg0, %arg0 :
  // CHECK-NEXT: tirx_tile.reciprocal thread %arg0, %arg1 :
  // CHECK-NEXT: tirx_tile.silu thread %arg0, %arg0 :
  tirx_tile.fill thread %t, %x : !t, f32
  tirx_tile.cast thread %t, %t : !t, !t
  tirx_tile.reciprocal thread %t, %x : !t, f32
  tirx_tile.silu thread %t, %t : !t, !t

  // A scale may come without a bias, and either may be a tile.
  // CHECK-NEXT: tirx_tile.sqrt thread %arg0, %arg0 :
  // CHECK-NEXT: tirx_tile.exp thread %arg0, %arg0, %arg1 :
  // CHECK-NEXT: tirx_tile.exp2 thread %arg0, %arg0, %arg1, %arg0 :
  // CHECK-NEXT: tirx_tile.log2 thread %arg0, %arg0, %arg0, %arg1 :
  tirx_tile.sqrt thread %t, %t : !t, !t
  tirx_tile.exp thread %t, %t, %x : !t, !t, f32
  tirx_tile.exp2 thread %t, %t, %x, %t : !t, !t, f32, !t
  tirx_tile.log2 thread %t, %t, %t, %x : !t, !t, !t, f32

  // CHECK-NEXT: tirx_tile.add thread %arg0, %arg0, %arg0 with (rounding_mode = "rz") :
  // CHECK-NEXT: tirx_tile.sub thread %arg0, %arg1, %arg0 :
  // CHECK-NEXT: tirx_tile.mul thread %arg0, %arg0, %arg1 :
  // CHECK-NEXT: tirx_tile.fdiv thread %arg0, %arg1, %arg1 :
  // CHECK-NEXT: tirx_tile.maximum thread %arg0, %arg0, %arg1 :
  // CHECK-NEXT: tirx_tile.minimum thread %arg0, %arg0, %arg1 :
  // CHECK-NEXT: tirx_tile.fma thread %arg0, %arg0, %arg1, %arg0 :
  // CHECK-NEXT: tirx_tile.binary_chain thread {{.*}} {first = "sub", reverse, second = "fdiv"} :
  tirx_tile.add thread %t, %t, %t with (rounding_mode = "rz") : !t, !t, !t
  tirx_tile.sub thread %t, %x, %t : !t, f32, !t
  tirx_tile.mul thread %t, %t, %x : !t, !t, f32
  tirx_tile.fdiv thread %t, %x, %x : !t, f32, f32
  tirx_tile.maximum thread %t, %t, %x : !t, !t, f32
  tirx_tile.minimum thread %t, %t, %x : !t, !t, f32
  tirx_tile.fma thread %t, %t, %x, %t : !t, !t, f32, !t
  tirx_tile.binary_chain thread %t, %t, %x, %t {first = "sub", second = "fdiv", reverse}
      : !t, !t, f32, !t

  // CHECK-NEXT: tirx_tile.select thread %arg0, %arg0, %arg1 : {{.*}}, f32 {
  // CHECK-NEXT: ^bb0(%[[ROW:.*]]: i32, %[[COLUMN:.*]]: i32):
  // CHECK-NEXT:   %[[SEEN:.*]] = arith.cmpi sle, %[[COLUMN]], %[[ROW]]
  // CHECK-NEXT:   tirx_tile.yield %[[SEEN]]
  tirx_tile.select thread %t, %t, %x : !t, !t, f32 {
  ^bb0(%row: i32, %column: i32):
    %seen = arith.cmpi sle, %column, %row : i32
    tirx_tile.yield %seen
  }
  tirx.return
}

// CHECK-LABEL: @reductions
tirx.func private @reductions(%r: !r, %t: !t, %x: f32) {
  // CHECK-NEXT: tirx_tile.sum thread %arg0, %arg1 :
  // CHECK-NEXT: tirx_tile.max thread %arg0, %arg1 {accumulate, axes = array<i64: 1>} :
  // CHECK-NEXT: tirx_tile.min warp %arg0, %arg1 with (thread_reduce = true) :
  // CHECK-NEXT: tirx_tile.reduce_negate thread %arg0, %arg1 {reduction = "max"} :
  // CHECK-NEXT: tirx_tile.unary_reduce thread %arg1, %arg0, %arg1, %arg2, %arg2 {function = "exp", reduction = "sum"} :
  // CHECK-NEXT: tirx_tile.unary_reduce thread %arg1, %arg0, %arg1 {function = "silu", reduction = "min"} :
  // CHECK-NEXT: tirx_tile.binary_reduce thread %arg1, %arg0, %arg1, %arg2 {function = "mul", reduction = "max"} :
  tirx_tile.sum thread %r, %t : !r, !t
  tirx_tile.max thread %r, %t {axes = array<i64: 1>, accumulate} : !r, !t
  tirx_tile.min warp %r, %t with (thread_reduce = true) : !r, !t
  tirx_tile.reduce_negate thread %r, %t {reduction = "max"} : !r, !t
  tirx_tile.unary_reduce thread %t, %r, %t, %x, %x {function = "exp", reduction = "sum"}
      : !t, !r, !t, f32, f32
  tirx_tile.unary_reduce thread %t, %r, %t {function = "silu", reduction = "min"} : !t, !r, !t
  tirx_tile.binary_reduce thread %t, %r, %t, %x {function = "mul", reduction = "max"}
      : !t, !r, !t, f32
  tirx.return
}
