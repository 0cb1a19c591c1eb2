// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=sm_90 --verify-diagnostics

tirx.func @formats(%i: i32, %long: i64, %x: f32) {
  // expected-error @below {{cannot print 'f32' as '%d'}}
  tirx.call intrinsic "cuda.printf" ["%d"](%x) : (f32) -> ()
  // expected-error @below {{cannot print 'i32' as '%.2f'}}
  tirx.call intrinsic "cuda.printf" ["%.2f"](%i) : (i32) -> ()
  // expected-error @below {{cannot print 'i32' as '%s'}}
  tirx.call intrinsic "cuda.printf" ["%s"](%i) : (i32) -> ()
  // expected-error @below {{has a format for 2 values, but is given 1}}
  tirx.call intrinsic "cuda.printf" ["%*d"](%i) : (i32) -> ()
  // expected-error @below {{has no conversion like '%n'}}
  tirx.call intrinsic "cuda.printf" ["%n"](%i) : (i32) -> ()
  // expected-warning @below {{the format prints only 0 of the 1 values}}
  tirx.call intrinsic "cuda.printf" ["100%%"](%i) : (i32) -> ()
  // expected-warning @below {{'%x' prints only the low 32 bits}}
  tirx.call intrinsic "cuda.printf" ["%x"](%long) : (i64) -> ()
  tirx.return
}

tirx.func @atomic(%p: !tirx.ptr<f32>, %i: i32) {
  // expected-error @below {{cannot add 'i32' to 'f32'}}
  %old = tirx.call intrinsic "cuda.atomic_add"(%p, %i) : (!tirx.ptr<f32>, i32) -> i32
  tirx.return
}
