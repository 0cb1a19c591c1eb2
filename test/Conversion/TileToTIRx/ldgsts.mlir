// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_80 --tirx-simplify --split-input-file \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx --implicit-check-not=scf.if

// 2048 halves are two rounds of 16 bytes for 128 threads. That size may bypass L1.
// CHECK-LABEL: @widest
// CHECK: %[[RANK:.*]] = tirx.thread_rank
// CHECK: %[[T:.*]] = arith.andi %[[RANK]], %c127_i32
// CHECK: %[[S:.*]] = tirx.data %arg0
// CHECK: %[[AT:.*]] = arith.muli %[[T]], %c8_i32
// CHECK: %[[TO:.*]] = tirx.address_of %[[S]][%[[AT]]]
// CHECK: %[[G:.*]] = tirx.data %arg1
// CHECK: %[[FROM:.*]] = tirx.address_of %[[G]][%[[AT]]]
// CHECK: tirx_ptx.cp.async cg.shared.global(%[[TO]], %[[FROM]], %c16_i32)
// CHECK: %[[NEXT:.*]] = arith.addi %[[AT]], %c1024_i32
// CHECK: %[[TO:.*]] = tirx.address_of %[[S]][%[[NEXT]]]
// CHECK: %[[FROM:.*]] = tirx.address_of %[[G]][%[[NEXT]]]
// CHECK: tirx_ptx.cp.async cg.shared.global(%[[TO]], %[[FROM]], %c16_i32)
!tile = !tirx.tensor<64x32xf16, shared>
!rows = !tirx.tensor<64x32xf16>
tirx.func private @widest(%s: !tile, %g: !rows) {
  tirx_tile.copy_async warpgroup %s, %g : !tile, !rows
  tirx.return
}

// -----

// Rows of 8 bytes with gaps between them: a row for each lane, which must go through L1.
// CHECK-LABEL: @short_rows
// CHECK: %[[LANE:.*]] = arith.andi %{{.*}}, %c31_i32
// CHECK: %[[AT:.*]] = arith.muli %[[LANE]], %c4_i32
// CHECK: %[[TO:.*]] = tirx.address_of %{{.*}}[%[[AT]]] : !tirx.ptr<f16, shared>
// CHECK: %[[AT:.*]] = arith.muli %[[LANE]], %c12_i32
// CHECK: %[[FROM:.*]] = tirx.address_of %{{.*}}[%[[AT]]] : !tirx.ptr<f16>
// CHECK: tirx_ptx.cp.async ca.shared.global(%[[TO]], %[[FROM]], %c8_i32)
!tile = !tirx.tensor<32x4xf16, shared>
!rows = !tirx.tensor<32x4xf16, strides = [12, 1]>
tirx.func private @short_rows(%s: !tile, %g: !rows) {
  tirx_tile.copy_async warp %s, %g : !tile, !rows
  tirx.return
}

// -----

// The swizzle moves the 16 bytes at the start of row 3 to its chunk 3: 3 * 64 + 3 * 8.
// CHECK-LABEL: @swizzled
// CHECK: %[[TO:.*]] = tirx.address_of %{{.*}}[%c216_i32]
// CHECK: %[[FROM:.*]] = tirx.data %arg1
// CHECK: tirx_ptx.cp.async cg.shared.global(%[[TO]], %[[FROM]], %c16_i32)
!tile = !tirx.tensor<8x64xf16, shared, layout = <(512) : (1), swizzle(3, 3, 3)>>
!chunk = !tirx.tensor<8xf16>
tirx.func private @swizzled(%s: !tile, %g: !chunk) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c8 = arith.constant 8 : i32
  %part = tirx.region %s[%c3 for %c1, %c0 for %c8] : !tile
  tirx_tile.copy_async thread %part, %g : !tirx.region<!tile>, !chunk
  tirx.return
}

// -----

!to = !tirx.tensor<4xf32, shared>
!from = !tirx.tensor<4xf32>

// A predicate skips the copy.
// CHECK-LABEL: @predicate
// CHECK: scf.if %arg2 {
// CHECK-NEXT: tirx_ptx.cp.async cg.shared.global(%{{[0-9]+}}, %{{[0-9]+}}, %c16_i32)
tirx.func private @predicate(%s: !to, %g: !from, %p: i1) {
  tirx_tile.copy_async thread %s, %g with (predicate = %p : i1) : !to, !from
  tirx.return
}

// To fill, the copy runs anyway, and reads no bytes. Any integer but 0 is true.
// CHECK-LABEL: @fill
// CHECK: %[[P:.*]] = arith.cmpi ne, %arg2, %c0_i32
// CHECK: %[[READ:.*]] = arith.select %[[P]], %c16_i32, %c0_i32
// CHECK: tirx_ptx.cp.async cg.shared.global(%{{.*}}, %{{.*}}, %c16_i32, %[[READ]])
tirx.func private @fill(%s: !to, %g: !from, %p: i32) {
  tirx_tile.copy_async thread %s, %g with (fill_mode = "zero", predicate = %p : i32) : !to, !from
  tirx.return
}

// A size to prefetch is a modifier, and -1 is none.
// CHECK-LABEL: @prefetch
// CHECK: tirx_ptx.cp.async "cg.shared.global.L2::128B"(
// CHECK: tirx_ptx.cp.async cg.shared.global(
tirx.func private @prefetch(%s: !to, %g: !from) {
  tirx_tile.copy_async thread %s, %g with (prefetch_size = 128) : !to, !from
  tirx_tile.copy_async thread %s, %g with (prefetch_size = -1) : !to, !from
  tirx.return
}

// With `direct`, a start that is not known to be aligned is trusted: one copy, not four.
// CHECK-LABEL: @direct
// CHECK: %[[FROM:.*]] = tirx.address_of %{{.*}}[%arg2]
// CHECK: tirx_ptx.cp.async cg.shared.global(%{{.*}}, %[[FROM]], %c16_i32)
!long = !tirx.tensor<64xf32>
tirx.func private @direct(%s: !to, %g: !long, %i: i32) {
  %c4 = arith.constant 4 : i32
  %part = tirx.region %g[%i for %c4] : !long
  tirx_tile.copy_async thread %s, %part with (direct = 1) : !to, !tirx.region<!long>
  tirx.return
}
