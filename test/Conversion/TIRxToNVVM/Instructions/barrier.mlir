// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90a --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // `bar.sync` is NVVM's barrier. Arrivals, reductions and `barrier` are convergent assembly.
  // CHECK-LABEL: func @barriers(
  tirx.func @barriers(%id: i32, %n: i32, %c: i1) {
    // CHECK: nvvm.barrier id = %arg0 number_of_threads = %arg1
    tirx_ptx.bar sync(%id, %n) : (i32, i32) -> ()
    // CHECK: "bar.arrive $0, $1;", "r,r,~{memory}" %arg0, %arg1
    tirx_ptx.bar arrive(%id, %n) : (i32, i32) -> ()
    // CHECK: tirx.convergent{{.*}}"barrier.cta.red.popc.aligned.u32 $0, $1, $2;", "=r,r,b,~{memory}"
    %0 = tirx_ptx.barrier cta.red.popc.aligned.u32(%id, %c) : (i32, i1) -> i32
    // CHECK: tirx.convergent{{.*}}"barrier.cluster.arrive.relaxed.aligned;", "~{memory}"
    tirx_ptx.barrier.cluster arrive.relaxed.aligned()
    tirx.return
  }

  // Fences clobber memory. A tensor map's size, which the ISA fixes, is no operand of the op.
  // CHECK-LABEL: func @fences(
  tirx.func @fences(%map: !tirx.tensor_map) {
    // CHECK: "fence.acq_rel.gpu;", "~{memory}"
    tirx_ptx.fence acq_rel.gpu()
    // CHECK: "fence.proxy.async.shared::cta;", "~{memory}"
    tirx_ptx.fence.proxy "async.shared::cta"()
    // CHECK: "fence.proxy.tensormap::generic.acquire.gpu [$0], 128;", "l,~{memory}"
    tirx_ptx.fence.proxy "tensormap::generic.acquire.gpu"(%map) : (!tirx.tensor_map) -> ()
    tirx.return
  }

  // The count of registers is an immediate. Sleeping touches no memory.
  // CHECK-LABEL: func @control(
  tirx.func @control(%n: i32) {
    %c232 = arith.constant 232 : i32
    // CHECK: "setmaxnreg.inc.sync.aligned.u32 232;"
    tirx_ptx.setmaxnreg inc.sync.aligned.u32(%c232) : (i32) -> ()
    // CHECK: "griddepcontrol.launch_dependents;", "~{memory}"
    tirx_ptx.griddepcontrol launch_dependents()
    // CHECK: "nanosleep.u32 $0;", "r" %arg0
    tirx_ptx.nanosleep u32(%n) : (i32) -> ()
    // CHECK: "trap;"
    tirx_ptx.trap()
    tirx.return
  }
}

// -----

// Registers come in eights from 24 to 256, and the fabric's proxy needs a later ISA.
gpu.module @kernels {
  tirx.func @not_lowerable() {
    %c16 = arith.constant 16 : i32
    %c100 = arith.constant 100 : i32
    // expected-error @below {{240, 248, 256], but got 100}}
    tirx_ptx.setmaxnreg inc.sync.aligned.u32(%c100) : (i32) -> ()
    // expected-error @below {{expects 'count' to be one of [24, 32, 40,}}
    tirx_ptx.setmaxnreg dec.sync.aligned.u32(%c16) : (i32) -> ()
    // expected-error @below {{needs PTX ISA 9.3}}
    tirx_ptx.fence.proxy "generic::fabric.alias.release.sys"()
    tirx.return
  }
}

// -----

// A fence has no default scope.
tirx.func @no_scope() {
  // expected-error @below {{expects '.cta', '.cluster', '.gpu' or '.sys' after 'fence.sc'}}
  tirx_ptx.fence sc()
  tirx.return
}

// -----

// A wait acquires.
tirx.func @releasing_wait() {
  // expected-error @below {{after 'barrier.cluster.wait', but got '.release'}}
  tirx_ptx.barrier.cluster wait.release()
  tirx.return
}

// -----

// An arrival always says how many threads meet.
tirx.func @uncounted_arrival(%id: i32) {
  // expected-error @below {{expects 2 operands and 0 results, but got 1 and 0}}
  tirx_ptx.bar arrive(%id) : (i32) -> ()
  tirx.return
}

// -----

// A reduction combines predicates.
tirx.func @integer_vote(%id: i32, %i: i32) {
  // expected-error @below {{expects 'c' to be i1, but got i32}}
  %0 = tirx_ptx.bar red.or.pred(%id, %i) : (i32, i32) -> i1
  tirx.return
}
