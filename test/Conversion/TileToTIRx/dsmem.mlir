// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_90 --tirx-simplify --split-input-file \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx.cp

!tile = !tirx.tensor<8x64xf16, shared>
!bar = !tirx.tensor<1xi64, shared>

// A dense tile is one copy. The destination and the mbarrier are those of the other CTA.
// CHECK-LABEL: @dense
// CHECK: %[[P:.*]] = tirx.data %arg2
// CHECK: %[[OWN:.*]] = tirx.shared_address %[[P]]
// CHECK: %[[BAR:.*]] = tirx_ptx.mapa "shared::cluster.u32"(%[[OWN]], %arg3)
// CHECK: %[[P:.*]] = tirx.data %arg0
// CHECK: %[[OWN:.*]] = tirx.shared_address %[[P]]
// CHECK: %[[TO:.*]] = tirx_ptx.mapa "shared::cluster.u32"(%[[OWN]], %arg3)
// CHECK: %[[FROM:.*]] = tirx.data %arg1
// CHECK: tirx_ptx.cp.async.bulk "shared::cluster.shared::cta.mbarrier::complete_tx::bytes"
// CHECK-SAME: (%[[TO]], %[[FROM]], %c1024_i32, %[[BAR]])
tirx.func private @dense(%to: !tile, %from: !tile, %bar: !bar, %cta: i32) {
  tirx_tile.copy_async thread %to, %from with (mbar = %bar : !bar, remote_cta_id = %cta : i32)
      : !tile, !tile
  tirx.return
}

// An mbarrier of 32 bits is a shared address already, and one of 64 is a generic address.
// CHECK-LABEL: @addresses
// CHECK: %[[BAR:.*]] = tirx_ptx.mapa "shared::cluster.u32"(%arg2, %c1_i32)
// CHECK: tirx_ptx.cp.async.bulk {{.*}}, %[[BAR]])
// CHECK: %[[P:.*]] = tirx.reinterpret %arg3 : i64 to !tirx.ptr
// CHECK: %[[OWN:.*]] = tirx.shared_address %[[P]]
// CHECK: %[[BAR:.*]] = tirx_ptx.mapa "shared::cluster.u32"(%[[OWN]], %c1_i32)
// CHECK: tirx_ptx.cp.async.bulk {{.*}}, %[[BAR]])
tirx.func private @addresses(%to: !tile, %from: !tile, %short: i32, %long: i64) {
  tirx_tile.copy_async thread %to, %from with (remote_cta_id = 1, mbar = %short : i32)
      : !tile, !tile
  tirx_tile.copy_async thread %to, %from with (remote_cta_id = 1, mbar = %long : i64)
      : !tile, !tile
  tirx.return
}

// -----

// Rows with gaps between them on one side go one by one.
// CHECK-LABEL: @rows
// CHECK: tirx_ptx.cp.async.bulk {{.*}}, %c64_i32,
// CHECK: %[[P:.*]] = tirx.address_of %{{.*}}[%c32_i32]
// CHECK: tirx.shared_address %[[P]]
// CHECK: %[[FROM:.*]] = tirx.address_of %{{.*}}[%c40_i32]
// CHECK: tirx_ptx.cp.async.bulk {{.*}}, %[[FROM]], %c64_i32,
!dense = !tirx.tensor<2x32xf16, shared>
!padded = !tirx.tensor<2x32xf16, shared, strides = [40, 1]>
tirx.func private @rows(%to: !dense, %from: !padded, %bar: i32) {
  tirx_tile.copy_async thread %to, %from with (remote_cta_id = 1, mbar = %bar : i32)
      : !dense, !padded
  tirx.return
}

// -----

!swizzled = !tirx.tensor<8x64xf16, shared, layout = <(512) : (1), swizzle(3, 3, 3)>>

// Whole periods of the same swizzle are the same bytes.
// CHECK-LABEL: @same_swizzle
// CHECK: tirx_ptx.cp.async.bulk {{.*}}, %c1024_i32,
tirx.func private @same_swizzle(%to: !swizzled, %from: !swizzled, %bar: i32) {
  tirx_tile.copy_async thread %to, %from with (remote_cta_id = 1, mbar = %bar : i32)
      : !swizzled, !swizzled
  tirx.return
}

// Otherwise each 16 bytes go alone. In row 1, the first two chunks have changed places.
// CHECK-LABEL: @other_swizzle
// CHECK: %[[P:.*]] = tirx.address_of %{{.*}}[%c72_i32]
// CHECK: tirx.shared_address %[[P]]
// CHECK: %[[FIRST:.*]] = tirx.data %arg1
// CHECK: tirx_ptx.cp.async.bulk {{.*}}, %[[FIRST]], %c16_i32,
// CHECK: %[[P:.*]] = tirx.address_of %{{.*}}[%c64_i32]
// CHECK: tirx.shared_address %[[P]]
// CHECK: %[[SECOND:.*]] = tirx.address_of %[[FIRST]][%c8_i32]
// CHECK: tirx_ptx.cp.async.bulk {{.*}}, %[[SECOND]], %c16_i32,
!plain = !tirx.tensor<16xf16, shared>
tirx.func private @other_swizzle(%to: !swizzled, %from: !plain, %bar: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c16 = arith.constant 16 : i32
  %part = tirx.region %to[%c1 for %c1, %c0 for %c16] : !swizzled
  tirx_tile.copy_async thread %part, %from with (remote_cta_id = 1, mbar = %bar : i32)
      : !tirx.region<!swizzled>, !plain
  tirx.return
}
