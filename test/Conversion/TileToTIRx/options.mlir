// How variants read their options.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 --canonicalize --cse \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

!g = !tirx.tensor<4xf32>
!s = !tirx.tensor<4xf32, shared>

// An option that the variant does not read is a warning, and an empty one is left out.
// CHECK-LABEL: @unread
// CHECK: tirx_ptx.ld global.v4.b32(
// CHECK: tirx_ptx.ld shared.v4.b32(
// CHECK: tirx_ptx.ld global.v4.b32(
tirx.func private @unread(%a: !g, %s: !s, %n: i32) {
  // expected-warning @+1 {{the option "burst" means nothing to 'vec_auto'}}
  tirx_tile.copy thread %s, %a with (burst = %n : i32) : !s, !g
  // expected-warning @+1 {{the option "cache" means nothing to 'vec_auto'}}
  tirx_tile.copy thread %a, %s with (cache = "nc") : !g, !s
  tirx_tile.copy thread %s, %a with (cache = "") : !s, !g
  tirx.return
}

// -----

!t = !tirx.tensor<2xf32, local, layout = <(2) : (1@laneid)>>

// A number may be given by a constant op.
// CHECK-LABEL: @numbers
// CHECK-NOT: tirx.shuffle
// CHECK:     tirx.store
// CHECK:     tirx.shuffle
tirx.func private @numbers(%r: !t, %t: !t) {
  %false = arith.constant false
  %c2 = arith.constant 2 : i8
  tirx_tile.sum warp %r, %t with (thread_reduce = %false : i1) : !t, !t
  tirx_tile.sum warp %r, %t with (thread_reduce = %c2 : i8) : !t, !t
  tirx.return
}

// -----

!g = !tirx.tensor<4xf32>
!s = !tirx.tensor<4xf32, shared>

// An integer is converted to the type that the instruction needs.
// CHECK-LABEL: @integers
// CHECK:      %[[HOLDS:.*]] = arith.cmpi ne, %arg2, %c0_i32
// CHECK:      scf.if %[[HOLDS]] {
// CHECK-NEXT:   tirx_ptx.cp.async cg.shared.global(
// CHECK-NEXT: }
// CHECK-NEXT: tirx_ptx.cp.async "cg.shared.global.L2::128B"(
tirx.func private @integers(%a: !g, %s: !s, %n: i32) {
  tirx_tile.copy_async thread %s, %a via "ldgsts" with (predicate = %n : i32) : !s, !g
  tirx_tile.copy_async thread %s, %a via "ldgsts" with (predicate = 2, prefetch_size = 128) : !s, !g
  tirx.return
}

// -----

!g = !tirx.tensor<4xf32>
!s = !tirx.tensor<4xf32, shared>
!r = !tirx.tensor<1xf32, local>

// A bad option is an error, after which no other variant is tried.
tirx.func private @refused(%a: !g, %s: !s, %r: !r, %n: i32) {
  // expected-error @+1 {{expects the option 'cache' to be one of [ca, cg, cs, lu, cv, nc], but got "banana"}}
  tirx_tile.copy thread %s, %a with (cache = "banana") : !s, !g
  // Only the first of two is reported.
  // expected-error @+1 {{expects the option 'cache' to be one of}}
  tirx_tile.copy thread %s, %a with (cache = "banana", l1_evict = "cherry") : !s, !g
  // expected-error @+1 {{expects the option 'rounding_mode' to be one of [rn, rz, rm, rp], but got "rna"}}
  tirx_tile.add thread %r, %r, %r with (rounding_mode = "rna") : !r, !r, !r
  // expected-error @+1 {{expects the option 'prefetch_size' to be one of [-1, 64, 128, 256], but got 32}}
  tirx_tile.copy_async thread %s, %a via "ldgsts" with (prefetch_size = 32) : !s, !g
  // expected-error @+1 {{expects a constant integer for the option 'thread_reduce'}}
  tirx_tile.sum thread %r, %r with (thread_reduce = %n : i32) : !r, !r
  // expected-error @+1 {{expects a constant integer for the option 'thread_reduce'}}
  tirx_tile.sum thread %r, %r with (thread_reduce = 18446744073709551616 : i128) : !r, !r
  tirx.return
}
