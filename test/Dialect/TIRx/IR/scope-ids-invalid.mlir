// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// Warps are counted within one CTA.
tirx.func @c1_groups() {
  tirx.device_entry {
    // expected-error @below {{cannot give the index of a warp in a cluster}}
    %w = tirx.scope_id warp in cluster [2]
  }
  tirx.return
}

// -----

// A pair is counted in CTAs.
tirx.func @c1_pair() {
  tirx.device_entry {
    // expected-error @below {{cannot give the index of a thread in a cta_pair}}
    %t = tirx.scope_id thread in cta_pair
  }
  tirx.return
}

// -----

// A group is one of those known.
tirx.func @c1_unknown() {
  tirx.device_entry {
    // expected-error @below {{expected one of [kernel, cluster, cta_pair, cta, warpgroup, warp, thread] for group of threads, got: block}}
    %t = tirx.scope_id thread in block [32]
  }
  tirx.return
}

// -----

// Only the ids that the hardware has are of several dimensions.
tirx.func @c1_rank() {
  tirx.device_entry {
    // expected-error @below {{expects from 1 to 1 results, but got 2}}
    %x, %y = tirx.scope_id warp in cta [2, 2]
  }
  tirx.return
}

// -----

// Those have at most three.
tirx.func @c1_four() {
  tirx.device_entry {
    // expected-error @below {{expects from 1 to 3 results, but got 4}}
    %id:4 = tirx.scope_id thread in cta [2, 2, 2, 2]
  }
  tirx.return
}

// -----

// Extents are given for all results or for none.
tirx.func @c2_count() {
  tirx.device_entry {
    // expected-error @below {{expects one extent for each result}}
    %x, %y = tirx.scope_id thread in cta [32] : i32, i32
  }
  tirx.return
}

// -----

// An extent is positive.
tirx.func @c2_zero() {
  tirx.device_entry {
    // expected-error @below {{expects extents from 1 to 2147483647, but got 0}}
    %t = tirx.scope_id thread in cta [0]
  }
  tirx.return
}

// -----

// Only the generic form can have an operand that no extent stands for.
tirx.func @c2_operands(%n: i32) {
  tirx.device_entry {
    // expected-error @below {{expects one operand for each dynamic extent}}
    %t = "tirx.scope_id"(%n) <{child = #tirx.exec_scope<thread>, parent = #tirx.exec_scope<cta>,
        operandSegmentSizes = array<i32: 1, 0>, static_extents = array<i64: 32>}> : (i32) -> i32
  }
  tirx.return
}

// -----

// Only a cluster has a preferred shape.
tirx.func @c3() {
  tirx.device_entry {
    // expected-error @below {{expects 'preferred' only on 'cta in cluster', beside as many extents}}
    %t = tirx.scope_id thread in cta [32] preferred [64]
  }
  tirx.return
}

// -----

// That shape has the rank of the other.
tirx.func @c3_rank() {
  tirx.device_entry {
    // expected-error @below {{expects 'preferred' only on 'cta in cluster', beside as many extents}}
    %c = tirx.scope_id cta in cluster [2] preferred [4, 1]
  }
  tirx.return
}

// -----

// Host code has no threads.
tirx.func @c4() {
  // expected-error @below {{expects to be inside a 'tirx.device_entry' or a kernel}}
  %t = tirx.scope_id thread in cta [32]
  tirx.return
}

// -----

// A `gpu.func` must be a kernel to have ids.
gpu.module @kernels {
  gpu.func @c4_helper() {
    // expected-error @below {{expects to be inside a 'tirx.device_entry' or a kernel}}
    %t = tirx.scope_id thread in cta
    gpu.return
  }
}
