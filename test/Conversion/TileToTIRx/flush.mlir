// Instructions on f32 flush subnormals if the kernel does, unless the pass is told.

// RUN: tirx-opt %s --convert-tile-to-tirx=chip=sm_100a | FileCheck %s -DFTZ=ftz.
// RUN: tirx-opt %s --convert-tile-to-tirx="chip=sm_100a ftz=false" | FileCheck %s -DFTZ=

!one = !tirx.tensor<1xf32, local>
!row = !tirx.tensor<8xf32, local>

// CHECK: tirx_ptx.mul rz.[[FTZ]]f32(
// CHECK: tirx_ptx.sub rz.[[FTZ]]f32x2(
// CHECK: tirx_ptx.add rn.[[FTZ]]f32x2(
// CHECK: tirx_ptx.max [[FTZ]]f32(
module attributes {tirx.ftz} {
  tirx.func private @flushes(%one: !one, %row: !row) {
    tirx_tile.mul thread %one, %one, %one with (rounding_mode = "rz") : !one, !one, !one
    tirx_tile.sub thread %row, %row, %row with (rounding_mode = "rz") : !row, !row, !row
    tirx_tile.sum thread %one, %row : !one, !row
    tirx_tile.max thread %one, %row : !one, !row
    tirx.return
  }
}
