// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // An arrival gives its state, or `_` if the op has no result.
  // CHECK-LABEL: func @arrivals(
  tirx.func @arrivals(%mbar: i32, %n: i32, %size: i32) {
    // CHECK: "mbarrier.init.shared.b64 [$0], $1;", "r,r,~{memory}"
    tirx_ptx.mbarrier.init shared.b64(%mbar, %n) : (i32, i32) -> ()
    // CHECK: "mbarrier.arrive.shared.b64 $0, [$1];", "=l,r,~{memory}"
    %0 = tirx_ptx.mbarrier.arrive shared.b64(%mbar) : (i32) -> i64
    // CHECK: "mbarrier.arrive.expect_tx.release.cluster.shared::cluster.b64 _, [$0], $1;", "r,r,
    tirx_ptx.mbarrier.arrive "expect_tx.release.cluster.shared::cluster.b64"(%mbar, %size)
        : (i32, i32) -> ()
    tirx.return
  }

  // A phase is named by a state of 64 bits, or by a parity of 32.
  // CHECK-LABEL: func @tests(
  tirx.func @tests(%mbar: i32, %state: i64, %p: !tirx.ptr, %phase: i32, %n: i32) {
    // CHECK: "mbarrier.test_wait.shared.b64 $0, [$1], $2;", "=b,r,l,~{memory}"
    %0 = tirx_ptx.mbarrier.test_wait shared.b64(%mbar, %state) : (i32, i64) -> i1
    // CHECK: "mbarrier.try_wait.parity.b64 $0, [$1], $2, $3;", "=b,l,r,r,~{memory}"
    %1 = tirx_ptx.mbarrier.try_wait parity.b64(%p, %phase, %n) : (!tirx.ptr, i32, i32) -> i1
    tirx.return
  }

  // `mbarrier.wait` is the whole loop, which a false guard jumps over.
  // CHECK-LABEL: func @loops(
  tirx.func @loops(%mbar: i32, %phase: i32, %guard: i1) {
    // CHECK: "{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [$0], $1;
    // CHECK-SAME: @done bra.uni end; bra.uni again; end: }", "r,r,~{memory}"
    tirx_ptx.mbarrier.wait parity.shared.b64(%mbar, %phase) : (i32, i32) -> ()
    // CHECK: "{ .reg .pred done; @!$2 bra end; again: mbarrier.try_wait.parity.shared.b64 done,
    // CHECK-SAME: end: }", "r,r,b,~{memory}"
    tirx_ptx.mbarrier.wait parity.shared.b64(%mbar, %phase) if %guard : (i32, i32) -> ()
    tirx.return
  }
}

// -----

// Layouts came with a later ISA.
gpu.module @kernels {
  tirx.func @too_new(%mbar: i32, %n: i32) {
    // expected-error @below {{'mbarrier.init.layout::v1.shared.b64' needs PTX ISA 9.3}}
    tirx_ptx.mbarrier.init "layout::v1.shared.b64"(%mbar, %n) : (i32, i32) -> ()
    tirx.return
  }
}

// -----

// An ordering comes with a scope.
tirx.func @no_scope(%mbar: i32) {
  // expected-error @below {{'.release' needs '.cta' or '.cluster'}}
  tirx_ptx.mbarrier.arrive release.shared.b64(%mbar) : (i32) -> ()
  tirx.return
}

// -----

// Another CTA's barrier gives no state.
tirx.func @remote_state(%mbar: i32) {
  // expected-error @below {{expects 1 operands and 0 results, but got 1 and 1}}
  %0 = tirx_ptx.mbarrier.arrive "shared::cluster.b64"(%mbar) : (i32) -> i64
  tirx.return
}

// -----

// A thread waits only at its own CTA's barriers.
tirx.func @remote_wait(%mbar: i32, %phase: i32) {
  // expected-error @below {{after 'mbarrier.try_wait.parity', but got '.shared::cluster'}}
  %0 = tirx_ptx.mbarrier.try_wait "parity.shared::cluster.b64"(%mbar, %phase) : (i32, i32) -> i1
  tirx.return
}

// -----

// Without `parity`, the operand is a state.
tirx.func @parity_as_state(%mbar: i32, %phase: i32) {
  // expected-error @below {{expects 'state' to be any type of 64 bits, but got i32}}
  %0 = tirx_ptx.mbarrier.test_wait shared.b64(%mbar, %phase) : (i32, i32) -> i1
  tirx.return
}
