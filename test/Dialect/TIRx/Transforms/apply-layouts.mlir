// RUN: tirx-opt %s --tirx-apply-layouts | FileCheck %s

!swizzled = !tirx.tensor<8x32xf32, shared, layout = <(8, 32) : (32, 1), swizzle(2, 3, 3)>>

// CHECK-LABEL: @swizzle
// CHECK: tirx.load %{{.*}}[%c189_i32] : !tirx.ptr<f32, shared>
tirx.func @swizzle(%t: !swizzled) -> f32 {
  %c5 = arith.constant 5 : i32
  %c9 = arith.constant 9 : i32
  %x = tirx.load %t[%c5, %c9] : !swizzled
  tirx.return %x : f32
}

// The swizzle keeps four elements together, but not eight.
// CHECK-LABEL: @vectors
// CHECK: tirx.load {{.*}} {alignment = 16 : i64} : !tirx.ptr<f32, shared>, vector<4xf32>
// CHECK-COUNT-8: tirx.load {{.*}} : !tirx.ptr<f32, shared>{{$}}
tirx.func @vectors(%t: !swizzled, %row: i32) {
  %c8 = arith.constant 8 : i32
  %four = tirx.load %t[%row, %c8] : !swizzled, vector<4xf32>
  %eight = tirx.load %t[%row, %c8] : !swizzled, vector<8xf32>
  tirx.call extern "use"(%four, %eight) : (vector<4xf32>, vector<8xf32>) -> ()
  tirx.return
}

// CHECK-LABEL: @large
// CHECK: arith.muli %{{.*}}, %c65536_i64
tirx.func @large(%t: !tirx.tensor<65536x65536xi8>, %i: i32) -> i8 {
  %x = tirx.load %t[%i, %i] : !tirx.tensor<65536x65536xi8>
  tirx.return %x : i8
}

// CHECK-LABEL: @any_number_of_rows
// CHECK: arith.muli %{{.*}}, %c256_i64
tirx.func @any_number_of_rows(%t: !tirx.tensor<?x256xi8>, %i: i32) -> i8 {
  %x = tirx.load %t[%i, %i] : !tirx.tensor<?x256xi8>
  tirx.return %x : i8
}

// CHECK-LABEL: @provably_small
// CHECK: arith.muli %{{.*}}, %c256_i32
// CHECK-NOT: i64
tirx.func @provably_small(%t: !tirx.tensor<?x256xi8>, %i: i32) -> i8 {
  %c1023 = arith.constant 1023 : i32
  %low = arith.andi %i, %c1023 : i32
  %x = tirx.load %t[%low, %i] : !tirx.tensor<?x256xi8>
  tirx.return %x : i8
}
