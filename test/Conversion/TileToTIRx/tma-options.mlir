// The options and the element types that both variants of TMA take.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_100a --tirx-simplify \
// RUN:   --verify-diagnostics | FileCheck %s

!g = !tirx.tensor<32xf32>
!s = !tirx.tensor<32xf32, shared>

// A constant mask of one CTA means this one. A mask that is not constant may have more.
// CHECK-LABEL: @multicast
// CHECK: complete_tx::bytes"({{.*}}, %c0_i32, %arg1)
// CHECK: complete_tx::bytes.multicast::cluster"({{.*}}, %arg1, %c5_i16)
// CHECK: complete_tx::bytes.multicast::cluster"({{.*}}, %arg1, %arg2)
tirx.func @multicast(%g: !g, %bar: i32, %mask: i16) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    tirx_tile.copy_async thread %s, %g with (cta_mask = 2, mbar = %bar : i32) : !s, !g
    tirx_tile.copy_async thread %s, %g with (cta_mask = 5, mbar = %bar : i32) : !s, !g
    tirx_tile.copy_async thread %s, %g with (cta_mask = %mask : i16, mbar = %bar : i32) : !s, !g
  }
  tirx.return
}

// Only a load names a pair of CTAs. Neither that nor `mbarrier_addr` draws a warning.
// CHECK-LABEL: @pair
// CHECK: complete_tx::bytes.cta_group::2"(
// CHECK: "1d.global.shared::cta.tile.bulk_group"(
tirx.func @pair(%g: !g, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    tirx_tile.copy_async thread %s, %g with (cta_group = 2, mbarrier_addr = 1, mbar = %bar : i32)
        : !s, !g
    tirx_tile.copy_async thread %g, %s with (cta_group = 2) : !g, !s
  }
  tirx.return
}

// The named policies are 0x10, 0x12F0 and 0x14F0 in the highest bits. An empty name is none.
// CHECK-LABEL: @cache_hints
// CHECK: bulk_group.L2::cache_hint"({{.*}}, %c[[#0x1000000000000000]]_i64)
// CHECK: bulk_group.L2::cache_hint"({{.*}}, %c[[#0x12F0000000000000]]_i64)
// CHECK: bulk_group.L2::cache_hint"({{.*}}, %c[[#0x14F0000000000000]]_i64)
// CHECK: bulk_group.L2::cache_hint"({{.*}}, %arg1)
// CHECK: bulk_group"(
tirx.func @cache_hints(%g: !g, %policy: i64) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    tirx_tile.copy_async thread %g, %s with (cache_hint = "evict_normal") : !g, !s
    tirx_tile.copy_async thread %g, %s with (cache_hint = "evict_first") : !g, !s
    tirx_tile.copy_async thread %g, %s with (cache_hint = "evict_last") : !g, !s
    tirx_tile.copy_async thread %g, %s with (cache_hint = %policy : i64) : !g, !s
    tirx_tile.copy_async thread %g, %s with (cache_hint = "") : !g, !s
  }
  tirx.return
}

// These go into the map, as the driver's enumerators. Each set of them needs a map of its own.
// CHECK-LABEL: @map_options
// CHECK: {element_type = f32}
// CHECK: {element_type = f32, l2_promotion = 1 : i64}
// CHECK: {element_type = f32, l2_promotion = 3 : i64}
// CHECK: {element_type = f32, l2_promotion = 1 : i64, oob_fill = 1 : i64}
// CHECK: {element_type = tf32, l2_promotion = 2 : i64}
tirx.func @map_options(%g: !g, %bar: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    tirx_tile.copy_async thread %g, %s with (tensormap_l2_promotion = "none") : !g, !s
    tirx_tile.copy_async thread %g, %s with (tensormap_l2_promotion = "L2::64B") : !g, !s
    tirx_tile.copy_async thread %g, %s with (tensormap_l2_promotion = "L2::256B") : !g, !s
    tirx_tile.copy_async thread %s, %g
        with (tensormap_l2_promotion = 1, oob = "nan", mbar = %bar : i32) : !s, !g
    tirx_tile.copy_async thread %s, %g with (tma_dtype = "tf32", mbar = %bar : i32) : !s, !g
  }
  tirx.return
}

// The first thread prefetches a map when the kernel starts, once however many ask.
// CHECK-LABEL: @prefetch
// CHECK: %[[MAP:.*]] = tirx.alloc_tensor_map
// CHECK: tirx.device_entry
// CHECK-NEXT: %[[RANK:.*]] = tirx.thread_rank
// CHECK-NEXT: %[[FIRST:.*]] = arith.cmpi eq, %[[RANK]], %c0_i32
// CHECK-NEXT: scf.if %[[FIRST]] {
// CHECK-NEXT: %[[ADDRESS:.*]] = tirx.reinterpret %[[MAP]]
// CHECK-NEXT: tirx_ptx.prefetch tensormap(%[[ADDRESS]])
// CHECK-NEXT: }
tirx.func @prefetch(%g: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    tirx_tile.copy_async thread %g, %s with (prefetch_tensormap = 1) : !g, !s
    tirx_tile.copy_async thread %g, %s with (prefetch_tensormap = 1) : !g, !s
  }
  tirx.return
}

!g_ui32 = !tirx.tensor<32xui32>
!s_ui32 = !tirx.tensor<32xui32, shared>
!g_i64 = !tirx.tensor<32xi64>
!s_i64 = !tirx.tensor<32xi64, shared>

// A reduction takes its type from the map. A sum of 64 bits exists only without a sign.
// CHECK-LABEL: @reductions
// CHECK: element_type = f32
// CHECK: element_type = ui32
// CHECK: tirx.encode_tensor_map %[[UNSIGNED:[0-9]+]], {{.*}} {element_type = ui64
// CHECK: tirx.encode_tensor_map %[[SIGNED:[0-9]+]], {{.*}} {element_type = i64
// CHECK: tirx_ptx.cp.reduce.async.bulk.tensor "1d.global.shared::cta.add.tile.bulk_group"
// CHECK: tirx_ptx.cp.reduce.async.bulk.tensor "1d.global.shared::cta.inc.tile.bulk_group"
// CHECK: tirx_ptx.cp.reduce.async.bulk.tensor "1d.global.shared::cta.xor.tile.bulk_group"
// CHECK: %[[MAP:.*]] = tirx.reinterpret %[[UNSIGNED]]
// CHECK: "1d.global.shared::cta.add.tile.bulk_group"(%[[MAP]],
// CHECK: %[[MAP:.*]] = tirx.reinterpret %[[SIGNED]]
// CHECK: "1d.global.shared::cta.min.tile.bulk_group"(%[[MAP]],
tirx.func @reductions(%g: !g, %words: !g_ui32, %longs: !g_i64) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    %w = tirx.alloc_tensor : !s_ui32
    %l = tirx.alloc_tensor : !s_i64
    tirx_tile.copy_async thread %g, %s with (use_tma_reduce = "add") : !g, !s
    tirx_tile.copy_async thread %words, %w with (use_tma_reduce = "inc") : !g_ui32, !s_ui32
    tirx_tile.copy_async thread %words, %w with (use_tma_reduce = "xor") : !g_ui32, !s_ui32
    tirx_tile.copy_async thread %longs, %l with (use_tma_reduce = "add") : !g_i64, !s_i64
    tirx_tile.copy_async thread %longs, %l with (use_tma_reduce = "min") : !g_i64, !s_i64
  }
  tirx.return
}

!g_i16 = !tirx.tensor<64xi16>
!s_i16 = !tirx.tensor<64xi16, shared>
!g_fp8 = !tirx.tensor<128xf8E4M3FN>
!s_fp8 = !tirx.tensor<128xf8E4M3FN, shared>
!g_fp4 = !tirx.tensor<256xf4E2M1FN>
!s_fp4 = !tirx.tensor<256xf4E2M1FN, shared>

// Types that the driver lacks move as unsigned integers. Elements of 4 bits stay packed.
// CHECK-LABEL: @element_types
// CHECK: box [%c64_i32] {{.*}} {element_type = ui16,
// CHECK: box [%c128_i32] {{.*}} {element_type = ui8,
// CHECK: box [%c256_i32] {{.*}} {dense, element_type = f4E2M1FN,
tirx.func @element_types(%a: !g_i16, %b: !g_fp8, %c: !g_fp4) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %x = tirx.alloc_tensor : !s_i16
    %y = tirx.alloc_tensor : !s_fp8
    %z = tirx.alloc_tensor : !s_fp4
    tirx_tile.copy_async thread %a, %x : !g_i16, !s_i16
    tirx_tile.copy_async thread %b, %y : !g_fp8, !s_fp8
    tirx_tile.copy_async thread %c, %z : !g_fp4, !s_fp4
  }
  tirx.return
}
