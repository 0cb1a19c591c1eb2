// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// Flags, widths and precisions pass through. Each `*` reads an integer, and `%%` nothing.
// CHECK-LABEL: func @formats(
tirx.func @formats(%i: i32, %l: i64, %x: f32, %h: f16) {
  // CHECK-NEXT: gpu.printf "%-4d %08llx %.2f %g 100%%\0A", %arg0, %arg1, %arg2, %arg3 : i32, i64, f32, f16
  tirx.call intrinsic "cuda.printf" ["%-4d %08llx %.2f %g 100%%\n"](%i, %l, %x, %h)
      : (i32, i64, f32, f16) -> ()
  // CHECK-NEXT: gpu.printf "%*.*f", %arg0, %arg0, %arg2
  tirx.call intrinsic "cuda.printf" ["%*.*f"](%i, %i, %x) : (i32, i32, f32) -> ()
  tirx.return
}

// A value is widened to what the format reads, with the sign that it says.
// CHECK-LABEL: func @widened(
tirx.func @widened(%i: i32) {
  // CHECK-NEXT: %[[SIGNED:.*]] = arith.extsi %arg0 : i32 to i64
  // CHECK-NEXT: %[[UNSIGNED:.*]] = arith.extui %arg0 : i32 to i64
  // CHECK-NEXT: gpu.printf "%ld %zu %hd", %[[SIGNED]], %[[UNSIGNED]], %arg0
  tirx.call intrinsic "cuda.printf" ["%ld %zu %hd"](%i, %i, %i) : (i32, i32, i32) -> ()
  tirx.return
}

// A pointer is its address, which in tensor memory has 32 bits.
// CHECK-LABEL: func @pointers(
tirx.func @pointers(%p: !tirx.ptr, %tmem: !tirx.ptr<f32, tmem>) {
  // CHECK-NEXT: %[[ADDRESS:.*]] = tirx.reinterpret %arg0 : !tirx.ptr to i64
  // CHECK-NEXT: %[[COLUMN:.*]] = tirx.reinterpret %arg1 : !tirx.ptr<f32, tmem> to i32
  // CHECK-NEXT: gpu.printf "%p %x", %[[ADDRESS]], %[[COLUMN]]
  tirx.call intrinsic "cuda.printf" ["%p %x"](%p, %tmem)
      : (!tirx.ptr, !tirx.ptr<f32, tmem>) -> ()
  tirx.return
}

// What the format does not read is dropped, with a warning.
// CHECK-LABEL: func @warnings(
tirx.func @warnings(%i: i32, %l: i64) {
  // CHECK-NEXT: gpu.printf "%d", %arg0 : i32
  // expected-warning @below {{the format prints only 1 of the 2 values}}
  tirx.call intrinsic "cuda.printf" ["%d"](%i, %l) : (i32, i64) -> ()
  // CHECK-NEXT: %[[LOW:.*]] = arith.trunci %arg1 : i64 to i32
  // CHECK-NEXT: gpu.printf "%x", %[[LOW]]
  // expected-warning @below {{'%x' prints only the low 32 bits of this value; all 64 need 'll'}}
  tirx.call intrinsic "cuda.printf" ["%x"](%l) : (i64) -> ()
  tirx.return
}

// -----

// A value is printable, and of the kind that its conversion reads.
tirx.func @bad_values(%fp8: f8E5M2, %byte: i8, %x: f32, %i: i32) {
  // expected-error @below {{'cuda.printf' cannot print 'i8'}}
  tirx.call intrinsic "cuda.printf" ["%d"](%byte) : (i8) -> ()
  // expected-error @below {{cannot print 'f8E5M2'}}
  tirx.call intrinsic "cuda.printf" ["%f"](%fp8) : (f8E5M2) -> ()
  // expected-error @below {{cannot print 'f32' as '%d'}}
  tirx.call intrinsic "cuda.printf" ["%d"](%x) : (f32) -> ()
  // expected-error @below {{cannot print 'i32' as '%.2f'}}
  tirx.call intrinsic "cuda.printf" ["%.2f"](%i) : (i32) -> ()
  // expected-error @below {{cannot print 'i32' as '%s'}}
  tirx.call intrinsic "cuda.printf" ["%s"](%i) : (i32) -> ()
  tirx.return
}

// A format has only CUDA's conversions, and at most 32 of them.
tirx.func @bad_formats(%i: i32) {
  // expected-error @below {{has no conversion like '%n'}}
  tirx.call intrinsic "cuda.printf" ["%n\nmore"](%i) : (i32) -> ()
  // expected-error @below {{has no conversion like '%'}}
  tirx.call intrinsic "cuda.printf" ["100%"]() : () -> ()
  // expected-error @below {{has a format for 2 values, but is given 1}}
  tirx.call intrinsic "cuda.printf" ["%*d"](%i) : (i32) -> ()
  // expected-error @below {{has a format for 33 values, but can print only 32}}
  tirx.call intrinsic "cuda.printf" ["%*.*d%*.*d%*.*d%*.*d%*.*d%*.*d%*.*d%*.*d%*.*d%*.*d%*.*d"](
      %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i, %i,
      %i, %i, %i, %i, %i, %i, %i, %i, %i, %i)
      : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32,
      i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)
      -> ()
  tirx.return
}
