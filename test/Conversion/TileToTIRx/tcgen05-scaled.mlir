// Block-scaled `tcgen05.mma`. Each 32 rows of scale factors take one column of
// four bytes. Bits 29-30 of the instruction's descriptor say at which byte those
// of A start, and bits 4-5 those of B.

// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_100a --tirx-simplify --split-input-file \
// RUN:   | FileCheck %s --implicit-check-not=tirx_ptx

!c = !tirx.tensor<128x128xf32, tmem, layout = <(128, 128) : (1@TLane, 1@TCol)>>
!m = !tirx.tensor<128x64xf8E4M3FN, shared, layout = <(8192) : (1), swizzle(4, 2, 3)>>
!two = !tirx.tensor<128x2xf8E8M0FNU, tmem,
    layout = <(4, 32, 2) : (4@TCol, 1@TLane, 1@TCol), replica (4) : (32@TLane)>>
!one = !tirx.tensor<128x1xf8E8M0FNU, tmem,
    layout = <(4, 32) : (4@TCol, 1@TLane), replica (4) : (32@TLane)>>

// With one factor for each step of K, the second step takes byte 1 of the same columns.
// CHECK-LABEL: @mxfp8
// CHECK: %[[I:.*]] = tirx.instruction_descriptor[128, 128, 32]
// CHECK-SAME: : f8E4M3FN, f8E4M3FN -> f32 scaled f8E8M0FNU
// CHECK: %[[P:.*]] = tirx.data %arg3
// CHECK: %[[OF_A:.*]] = tirx.reinterpret %[[P]]
// CHECK: %[[CLEARED:.*]] = arith.andi %[[I]], %c-[[#0x60000001]]_i32
// CHECK: %[[P:.*]] = tirx.data %arg4
// CHECK: %[[OF_B:.*]] = tirx.reinterpret %[[P]]
// CHECK: %[[FIRST:.*]] = arith.andi %{{.*}}, %c-{{[0-9]+}}_i32
// CHECK: tirx_ptx.tcgen05.mma "cta_group::1.kind::mxf8f6f4.block_scale.scale_vec::1X"
// CHECK-SAME: %[[FIRST]], %[[OF_A]], %[[OF_B]], %arg5)
// CHECK: %[[WITH_A:.*]] = arith.ori %[[CLEARED]], %c[[#0x20000000]]_i32
// CHECK: %[[CLEARED:.*]] = arith.andi %[[WITH_A]], %c-[[#0x31]]_i32
// CHECK: %[[SECOND:.*]] = arith.ori %[[CLEARED]], %c16_i32
// CHECK: tirx_ptx.tcgen05.mma {{.*}}, %[[SECOND]], %[[OF_A]], %[[OF_B]], %true)
tirx.func private @mxfp8(%c: !c, %a: !m, %b: !m, %x: !two, %y: !two, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %x, %y, %adds : !c, !m, !m, !two, !two, i1
  tirx.return
}

// One factor serves all steps, and then a descriptor that is given is used as it is.
// CHECK-LABEL: @given_descriptor
// CHECK-NOT: tirx.instruction_descriptor
// CHECK: tirx_ptx.tcgen05.mma {{.*}}, %arg5, %[[OF_A:[0-9]+]], %[[OF_B:[0-9]+]], %arg6)
// CHECK: tirx_ptx.tcgen05.mma {{.*}}, %arg5, %[[OF_A]], %[[OF_B]], %true)
tirx.func private @given_descriptor(%c: !c, %a: !m, %b: !m, %x: !one, %y: !one, %i: i32, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %x, %y, %adds with (descI = %i : i32)
      : !c, !m, !m, !one, !one, i1
  tirx.return
}

// -----

!c = !tirx.tensor<128x128xf32, tmem, layout = <(128, 128) : (1@TLane, 1@TCol)>>

// A step of fp4 is 64 elements, with two factors. The factors of B's rows from 64 are 2 columns on.
// CHECK-LABEL: @mxfp4
// CHECK: tirx.instruction_descriptor[128, 64, 64] : f4E2M1FN, f4E2M1FN -> f32 scaled f8E8M0FNU
// CHECK: tirx_ptx.tcgen05.mma "cta_group::1.kind::mxf4.block_scale.scale_vec::2X"
// CHECK-SAME: %[[OF_A:[0-9]+]], %[[OF_B:[0-9]+]], %arg5)
// CHECK: %[[OF_B_2:.*]] = arith.addi %[[OF_B]], %c2_i32
// CHECK: tirx_ptx.tcgen05.mma {{.*}}, %[[OF_A]], %[[OF_B_2]], %arg5)
!m = !tirx.tensor<128x64xf4E2M1FN, shared, layout = <(8192) : (1), swizzle(5, 1, 3)>>
!two = !tirx.tensor<128x2xf8E8M0FNU, tmem,
    layout = <(4, 32, 2) : (4@TCol, 1@TLane, 1@TCol), replica (4) : (32@TLane)>>
tirx.func private @mxfp4(%c: !c, %a: !m, %b: !m, %x: !two, %y: !two, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %x, %y, %adds with (mma_n = 64)
      : !c, !m, !m, !two, !two, i1
  tirx.return
}

// Four factors fill a cell, so those of the second step lie after the 4 columns of the first.
// CHECK-LABEL: @nvfp4
// CHECK: tirx.instruction_descriptor[128, 128, 64] : f4E2M1FN, f4E2M1FN -> f32 scaled f8E4M3FN
// CHECK: tirx_ptx.tcgen05.mma "cta_group::1.kind::mxf4nvf4.block_scale.scale_vec::4X"
// CHECK-SAME: %[[I:[0-9]+]], %[[OF_A:[0-9]+]], %[[OF_B:[0-9]+]], %arg5)
// CHECK: %[[OF_A_2:.*]] = arith.addi %[[OF_A]], %c4_i32
// CHECK: %[[OF_B_2:.*]] = arith.addi %[[OF_B]], %c4_i32
// CHECK: tirx_ptx.tcgen05.mma {{.*}}, %[[I]], %[[OF_A_2]], %[[OF_B_2]], %true)
!long = !tirx.tensor<128x128xf4E2M1FN, shared, layout = <(16384) : (1), swizzle(5, 2, 3)>>
!eight = !tirx.tensor<128x8xf8E4M3FN, tmem,
    layout = <(4, 32, 2, 4) : (4@TCol, 1@TLane, 16@TCol, 1@TCol), replica (4) : (32@TLane)>>
tirx.func private @nvfp4(%c: !c, %a: !long, %b: !long, %x: !eight, %y: !eight, %adds: i1) {
  tirx_tile.gemm_async thread %c, %a, %b, %x, %y, %adds : !c, !long, !long, !eight, !eight, i1
  tirx.return
}
