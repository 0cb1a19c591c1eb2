// RUN: tirx-opt %s --split-input-file --verify-diagnostics

tirx.func private @no_such_operand(%x: i32) {
  // expected-error @below {{expects each '$' to be followed by another, or by a number below 2}}
  %y = tirx_ptx.inline "mov.b32 $0, $2;"(%x) : (i32) -> i32
  tirx.return
}

// -----

tirx.func private @lone_dollar() {
  // expected-error @below {{expects each '$' to be followed by another}}
  tirx_ptx.inline "bra $$done; $"() : () -> ()
  tirx.return
}

// -----

tirx.func private @cut_short() {
  // expected-error @below {{expects its text to be printable ASCII}}
  tirx_ptx.inline "trap;\00"() : () -> ()
  tirx.return
}

// -----

tirx.func private @byte(%x: i8) {
  // expected-error @below {{has no register for 'i8'}}
  tirx_ptx.inline "nanosleep.u32 $0;"(%x) : (i8) -> ()
  tirx.return
}
