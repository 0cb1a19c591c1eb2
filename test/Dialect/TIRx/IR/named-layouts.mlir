// RUN: tirx-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @names
// CHECK-SAME: 16x16xf16, local, layout = <(2, 8, 2, 4, 2) : (4, 4@laneid, 2, 1@laneid, 1)>
// CHECK-SAME: 32x8xi8, local, layout = <(2, 4, 4, 8) : (4, 1@laneid, 1, 4@laneid)>
// CHECK-SAME: 16x16xf32, local, layout = <(2, 8, 2, 4, 2) : (2, 4@laneid, 4, 1@laneid, 1)>
// CHECK-SAME: 64x16xbf16, local, layout = <(4, 2, 8, 2, 4, 2) : (1@wid_in_wg, 4, 4@laneid, 2, 1@laneid, 1)>
// CHECK-SAME: 64x1xf32, local, layout = <(4, 2, 8) : (1@wid_in_wg, 1, 4@laneid), replica (4) : (1@laneid)>
// CHECK-SAME: 1x8xf32, local, layout = <(4, 2) : (1@laneid, 1), replica (8, 4) : (4@laneid, 1@wid_in_wg)>
// CHECK-SAME: 2x128x8xf32, tmem, layout = <(2, 128, 8) : (8@TCol, 1@TLane, 1@TCol)>
// CHECK-SAME: 64x8xf16, tmem, layout = <(4, 16, 8) : (32@TLane, 1@TLane, 1@TCol)>
// CHECK-SAME: 128x8xf32, local, layout = <(128, 8) : (1@tid_in_wg, 1)>
tirx.func private @names(
    %a: !tirx.tensor<16x16xf16, local, layout = mma_a>,
    %b: !tirx.tensor<32x8xi8, local, layout = mma_b>,
    %d: !tirx.tensor<16x16xf32, local, layout = mma_d>,
    %left: !tirx.tensor<64x16xbf16, local, layout = wgmma_a>,
    %rows: !tirx.tensor<64x1xf32, local, layout = wgmma_d>,
    %columns: !tirx.tensor<1x8xf32, local, layout = wgmma_d>,
    %stages: !tirx.tensor<2x128x8xf32, tmem, layout = tcgen05_d>,
    %half: !tirx.tensor<64x8xf16, tmem, layout = tcgen05_a>,
    %held: !tirx.tensor<128x8xf32, local, layout = row_per_thread>) {
  tirx.return
}

// The swizzle is the widest that divides a row.
// CHECK-LABEL: @swizzles
// CHECK-SAME: 8x128xf16, shared, layout = <(8, 2, 64) : (64, 512, 1), swizzle(3, 3, 3)>
// CHECK-SAME: 8x16xf32, shared, layout = <(128) : (1), swizzle(2, 2, 3)>
// CHECK-SAME: 8x24xf16, shared, layout = <(8, 3, 8) : (8, 64, 1)>
tirx.func private @swizzles(
    %wide: !tirx.tensor<8x128xf16, shared, layout = swizzled>,
    %narrow: !tirx.tensor<8x16xf32, shared, layout = swizzled>,
    %none: !tirx.tensor<8x24xf16, shared, layout = swizzled>) {
  tirx.return
}

// -----

// expected-error @below {{no layout has the name 'wgmma'}}
!t = !tirx.tensor<64x8xf32, local, layout = wgmma>

// -----

// expected-error @below {{the layout 'wgmma_d' needs a multiple of 64 rows and of 8 columns, but got 32x8}}
!t = !tirx.tensor<32x8xf32, local, layout = wgmma_d>

// -----

// expected-error @below {{the layout 'swizzled' needs a multiple of 8 rows and of 8 columns, but got 8x4}}
!t = !tirx.tensor<8x4xf16, shared, layout = swizzled>

// -----

// expected-error @below {{needs two or more constant sizes}}
!t = !tirx.tensor<?x8xf32, local, layout = mma_d>

// -----

// expected-error @below {{and from 1 to 16777216 elements}}
!t = !tirx.tensor<4096x4096x4096x4096x4096x4096xf32, local, layout = mma_d>

// -----

// expected-error @below {{needs elements whose bits are a power of two}}
!t = !tirx.tensor<16x8xvector<3xf32>, local, layout = mma_d>
