// RUN: tirx-opt %s --tirx-infer-launch --split-input-file --verify-diagnostics

tirx.func @disagree() {
  tirx.device_entry {
    // expected-note @below {{they are also set here}}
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
    // expected-error @below {{the 3 of 'warp in cta' do not divide the 128 of 'thread in cta'}}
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
    // expected-note @below {{it depends on this value of the kernel}}
    %t = tirx.scope_id thread in cta [32]
    // expected-error @below {{the extent of an id must be known before the launch}}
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

// -----

// A product is checked against the whole.
tirx.func @wrong_product() {
  tirx.device_entry {
    // expected-error @below {{cannot show that the extents of 'thread in cta' agree}}
    %t = tirx.scope_id thread in cta [128]
    %w = tirx.scope_id warp in cta [2]
    // expected-note @below {{they are also set here}}
    %lane = tirx.scope_id thread in warp [32]
  }
  tirx.return
}

// -----

// A kernel prefers one shape.
tirx.func @two_preferences() {
  tirx.device_entry {
    %a = tirx.scope_id cta in cluster [2] preferred [4]
    // expected-error @below {{the preferred cluster is declared twice, with different extents}}
    %b = tirx.scope_id cta in cluster [2] preferred [8]
  }
  tirx.return
}

// -----

// A cluster is not assumed to be one CTA.
tirx.func @clusters_of_no_size() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    // expected-error @below {{the number of CTAs is unknown; give 'cta in cluster' or 'cta in kernel' an extent}}
    %c = tirx.scope_id cluster in kernel [4]
  }
  tirx.return
}

// -----

// A pair is part of a cluster.
tirx.func @pair_without_a_cluster() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    // expected-error @below {{cannot infer the extent of 'cta in cluster'}}
    %half = tirx.scope_id cta in cta_pair [2]
  }
  tirx.return
}

// -----

// Extents that are each in range may have a product that is not.
tirx.func @enormous_grid() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c = tirx.scope_id cluster in kernel [1073741824]
    // expected-error @below {{the extent of 'cta in kernel' is 4294967296, which no GPU can launch}}
    %rank = tirx.scope_id cta in cluster [4]
  }
  tirx.return
}

// -----

// Threads are numbered without gaps.
tirx.func @bound_loop_with_a_step(%n: i32) {
  %c2 = arith.constant 2 : i32
  tirx.device_entry {
    // expected-error @below {{a loop bound to threads must have step 1 and carry no value}}
    scf.for %i = %c2 to %n step %c2 : i32 {
    } {tirx.bind = #gpu.thread<x>}
  }
  tirx.return
}

// -----

// The host does not read the GPU's memory for a bound.
tirx.func @bound_loop_over_loaded_data(%p: !tirx.ptr<i32>) {
  %c1 = arith.constant 1 : i32
  tirx.device_entry {
    // expected-note @below {{it depends on this value of the kernel}}
    %n = tirx.load %p[%c1] : !tirx.ptr<i32>
    // expected-error @below {{the extent of a loop bound to threads must be known before the launch}}
    scf.for %i = %c1 to %n step %c1 : i32 {
    } {tirx.bind = #gpu.thread<x>}
  }
  tirx.return
}

// -----

// Loops along one axis have one extent.
tirx.func @bound_loops_disagree(%n: i32, %m: i32) {
  %c1 = arith.constant 1 : i32
  tirx.device_entry {
    // expected-note @below {{they are also set here}}
    scf.for %i = %c1 to %n step %c1 : i32 {
    } {tirx.bind = #gpu.block<y>}
    // expected-error @below {{cannot show that the extents of 'cta in kernel' agree}}
    scf.for %i = %c1 to %m step %c1 : i32 {
    } {tirx.bind = #gpu.block<y>}
  }
  tirx.return
}
