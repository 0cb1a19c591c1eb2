// RUN: tirx-opt %s --tirx-infer-launch --split-input-file --verify-diagnostics

tirx.func @disagree() {
  tirx.device_entry {
    // expected-note-re @below {{{{.+}}}}
    %a = tirx.scope_id thread in cta [128]
    // expected-error @below {{cannot show that the extents of 'thread in cta' agree}}
    %b = tirx.scope_id thread in cta [64]
  }
  tirx.return
}

// -----

tirx.func @inexact() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    // expected-error @below {{do not divide the 128}}
    %w = tirx.scope_id warp in cta [3]
  }
  tirx.return
}

// -----

tirx.func @no_threads() {
  // expected-error @below {{the kernel does not say how many threads it has}}
  tirx.device_entry {
    %b = tirx.scope_id cta in kernel [4]
  }
  tirx.return
}

// -----

tirx.func @lanes_are_not_assumed() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    // expected-error @below {{cannot infer the extent of 'warp in cta'}}
    %w = tirx.scope_id warp in cta
  }
  tirx.return
}

// -----

tirx.func @part_of_a_warp() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [48]
    // expected-error @below {{needs whole warps, but the CTA has 48 threads}}
    %w = tirx.scope_id warp in cta [2]
  }
  tirx.return
}

// -----

tirx.func @too_many_threads() {
  tirx.device_entry {
    // expected-error @below {{a CTA has at most 1024 threads, but this has 2048}}
    %x, %y = tirx.scope_id thread in cta [64, 32]
  }
  tirx.return
}

// -----

tirx.func @extent_from_the_device() {
  tirx.device_entry {
    // expected-note-re @below {{{{.+}}}}
    %t = tirx.scope_id thread in cta [32]
    // expected-error @below {{must be known before the launch}}
    %b = tirx.scope_id cta in kernel [%t]
  }
  tirx.return
}

// -----

// expected-error @below {{uses a value before it is computed}}
%a = arith.addi %b, %b : i32
%b = arith.addi %a, %a : i32
tirx.device_entry {
  %t = tirx.scope_id thread in cta [%a]
}

// -----

tirx.func @cycle_that_nothing_reaches() {
  tirx.return
^dead:
  // expected-error @below {{uses a value before it is computed}}
  %a = arith.addi %a, %a : i32
  tirx.return
}
