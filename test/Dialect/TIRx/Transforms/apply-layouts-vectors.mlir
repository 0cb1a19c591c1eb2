// RUN: tirx-opt %s --tirx-apply-layouts | FileCheck %s

!row = !tirx.tensor<1024xf32>

// A vector is aligned to the low zeros of its offset, up to its own size.
// CHECK-LABEL: @alignment_from_arithmetic
// CHECK: tirx.load {{.*}} {alignment = 4 : i64}
// CHECK: tirx.load {{.*}} {alignment = 8 : i64}
// CHECK: tirx.load {{.*}} {alignment = 16 : i64}
// CHECK: tirx.load {{.*}} {alignment = 8 : i64}
// CHECK: tirx.load {{.*}} {alignment = 16 : i64}
// CHECK: tirx.load {{.*}} {alignment = 8 : i64}
tirx.func @alignment_from_arithmetic(%t: !row, %i: i32) {
  %c6 = arith.constant 6 : i32
  %c12 = arith.constant 12 : i32
  %product = arith.muli %i, %c6 : i32
  %shifted = arith.shli %i, %c6 : i32
  %sum = arith.addi %product, %shifted : i32
  %masked = arith.andi %i, %c12 : i32
  %wide = arith.extsi %product : i32 to i64
  %0 = tirx.load %t[%i] : !row, vector<4xf32>
  %1 = tirx.load %t[%product] : !row, vector<4xf32>
  %2 = tirx.load %t[%shifted] : !row, vector<4xf32>
  %3 = tirx.load %t[%sum] : !row, vector<4xf32>
  %4 = tirx.load %t[%masked] : !row, vector<4xf32>
  %5 = tirx.load %t[%wide : i64] : !row, vector<4xf32>
  tirx.return
}

// The index of a loop has the zeros that its start and its step share.
// CHECK-LABEL: @alignment_from_a_loop
// CHECK: tirx.load {{.*}} {alignment = 8 : i64}
tirx.func @alignment_from_a_loop(%t: !row, %n: i32) {
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  scf.for %i = %c2 to %n step %c4 : i32 {
    %x = tirx.load %t[%i] : !row, vector<4xf32>
  }
  tirx.return
}

// No more is claimed than the tensor's own alignment, but an author's promise is kept.
// CHECK-LABEL: @alignment_of_the_tensor
// CHECK: tirx.load {{.*}} {alignment = 8 : i64}
// CHECK: tirx.load {{.*}} {alignment = 16 : i64}
!loose = !tirx.tensor<8xf32, align = 8>
tirx.func @alignment_of_the_tensor(%t: !loose, %i: i32) {
  %c0 = arith.constant 0 : i32
  %x = tirx.load %t[%c0] : !loose, vector<4xf32>
  %y = tirx.load %t[%i] {alignment = 16} : !loose, vector<4xf32>
  tirx.return
}

// Elements that lie apart are loaded one by one, each still volatile.
// CHECK-LABEL: @gather
// CHECK: %[[X:.*]] = tirx.load volatile %{{.*}}[%c3_i32{{.*}}] : !tirx.ptr<f32>{{$}}
// CHECK: %[[Y:.*]] = tirx.load volatile %{{.*}}[%c6_i32{{.*}}] : !tirx.ptr<f32>{{$}}
// CHECK: %[[BOTH:.*]] = vector.from_elements %[[X]], %[[Y]]
// CHECK: tirx.return %[[BOTH]]
!strided = !tirx.tensor<8xf32, strides = [3]>
tirx.func @gather(%t: !strided) -> vector<2xf32> {
  %c1 = arith.constant 1 : i32
  %x = tirx.load volatile %t[%c1] : !strided, vector<2xf32>
  tirx.return %x : vector<2xf32>
}

// A store is cut into elements too, and these may be vectors themselves.
// CHECK-LABEL: @scatter
// CHECK: %[[A:.*]] = vector.extract %arg1[0]
// CHECK: %[[B:.*]] = vector.extract %arg1[1]
// CHECK: %[[C:.*]] = vector.extract %arg1[2]
// CHECK: %[[D:.*]] = vector.extract %arg1[3]
// CHECK: %[[LOW:.*]] = vector.from_elements %[[A]], %[[B]]
// CHECK: tirx.store %[[LOW]], %{{.*}}[%c3_i32{{.*}}]
// CHECK: %[[HIGH:.*]] = vector.from_elements %[[C]], %[[D]]
// CHECK: tirx.store %[[HIGH]], %{{.*}}[%c6_i32{{.*}}]
!pairs = !tirx.tensor<8xvector<2xf16>, strides = [3]>
tirx.func @scatter(%t: !pairs, %x: vector<4xf16>) {
  %c1 = arith.constant 1 : i32
  tirx.store %x, %t[%c1] : !pairs, vector<4xf16>
  tirx.return
}

// A run stays whole only if it is known not to carry out of the last digit.
// CHECK-LABEL: @within_a_digit
// CHECK: tirx.load {{.*}} : !tirx.ptr<f32>, vector<2xf32>
// CHECK-COUNT-2: tirx.load {{.*}} : !tirx.ptr<f32>{{$}}
!padded = !tirx.tensor<16xf32, layout = <(4, 4) : (8, 1)>>
tirx.func @within_a_digit(%t: !padded, %i: i32) {
  %c2 = arith.constant 2 : i32
  %even = arith.muli %i, %c2 : i32
  %x = tirx.load %t[%even] : !padded, vector<2xf32>
  %y = tirx.load %t[%i] : !padded, vector<2xf32>
  tirx.return
}
