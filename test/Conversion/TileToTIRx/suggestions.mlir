// If no variant fits, the error draws the layout that would.

// RUN: not tirx-opt %s --convert-tile-to-tirx=chip=sm_90a 2>&1 | FileCheck %s
// RUN: not tirx-opt %s --convert-tile-to-tirx=chip=sm_100a 2>&1 | FileCheck %s --check-prefix=TMEM

!plain = !tirx.tensor<64x128xf32, local>
!sums = !tirx.tensor<64x128xf32, local, layout = wgmma_d>
!a = !tirx.tensor<64x64xf16, shared, layout = swizzled>
!b = !tirx.tensor<128x64xf16, shared, layout = swizzled>
!dense = !tirx.tensor<128x64xf16, shared>
!row = !tirx.tensor<64x1xf32, local, layout = mma_d>

tirx.func private @hopper(%plain: !plain, %sums: !sums, %a: !a, %b: !b, %dense: !dense, %row: !row, %p: i1) {
  // CHECK:      'c' would fit with the layout 'wgmma_d', which is #tirx.layout<(4, 2, 8, 16, 4, 2) : (1@wid_in_wg, 2, 4@laneid, 4, 1@laneid, 1)>, and begins:
  // CHECK-NEXT: wid_in_wg:laneid:m
  // CHECK-NEXT: 0:0:0 0:0:1 0:1:0 0:1:1 0:2:0 0:2:1 0:3:0 0:3:1 0:0:4 0:0:5
  // CHECK-NEXT: 0:4:0 0:4:1 0:5:0
  tirx_tile.gemm_async warpgroup %plain, %a, %b, %p : !plain, !a, !b, i1
  // CHECK:      'b' would fit with the layout 'swizzled'
  // CHECK-NEXT: m, in steps of 8 columns
  // CHECK-NEXT: 0 8 16 24 32 40 48 56
  // CHECK-NEXT: 72 64 88 80
  tirx_tile.gemm_async warpgroup %sums, %a, %dense, %p : !sums, !a, !dense, i1
  // CHECK:      'destination' would fit with the layout 'wgmma_d', which is {{.*}} replica (4) : (1@laneid)>
  tirx_tile.max warpgroup %row, %sums : !row, !sums
  // CHECK:      'y' would fit with the layout 'wgmma_d'
  tirx_tile.sub warpgroup %sums, %sums, %row : !sums, !sums, !row
  tirx.return
}

!d = !tirx.tensor<16x8xf32, local, layout = mma_d>
!left = !tirx.tensor<16x16xf16, local, layout = mma_a>
!right = !tirx.tensor<16x8xf16, local, layout = mma_a>

tirx.func private @ampere(%d: !d, %left: !left, %right: !right) {
  // CHECK-NOT: 'a' would fit
  // CHECK:     'b' would fit with the layout 'mma_b'
  tirx_tile.gemm warp %d, %left, %right, %d : !d, !left, !right, !d
  tirx.return
}

!turned = !tirx.tensor<128x128xf32, tmem, layout = <(128, 128) : (1@TCol, 1@TLane)>>
!cells = !tirx.tensor<128x128xf32, tmem, layout = tcgen05_d>
!held = !tirx.tensor<128x128xf32, local>

tirx.func private @blackwell(%turned: !turned, %cells: !cells, %held: !held, %b: !b, %p: i1) {
  // TMEM:      'c' would fit with the layout 'tcgen05_d'
  // TMEM-NEXT: TLane:TCol
  // TMEM-NEXT: 0:0 0:1 0:2
  // TMEM-NEXT: 1:0 1:1 1:2
  tirx_tile.gemm_async warp %turned, %b, %b, %p : !turned, !b, !b, i1
  // TMEM:      'destination' would fit with the layout 'row_per_thread'
  tirx_tile.copy_async warpgroup %held, %cells : !held, !cells
  tirx.return
}
