// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_100 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // The response is written to shared memory, and decoded from a 128-bit register.
  // CHECK-LABEL: func @steal(
  tirx.func @steal(%smem: i32, %mbar: i32, %wide: i128) -> i32 {
    // CHECK: "clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes.b128
    // CHECK-SAME: [$0], [$1];", "r,r,~{memory}"
    tirx_ptx.clusterlaunchcontrol.try_cancel "async.shared::cta.mbarrier::complete_tx::bytes.b128"(
        %smem, %mbar) : (i32, i32) -> ()
    // CHECK: "clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 $0, $1;", "=b,q"
    %0 = tirx_ptx.clusterlaunchcontrol.query_cancel is_canceled.pred.b128(%wide) : (i128) -> i1
    // CHECK: "clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128 {_, $0, _, _}, $1;", "=r,q"
    %first:4 = tirx_ptx.clusterlaunchcontrol.query_cancel get_first_ctaid.v4.b32.b128(%wide)
        : (i128) -> (i32, i32, i32, i32)
    tirx.return %first#1 : i32
  }
}

// -----

// Multicast is not portable: plain sm_100 lacks it.
gpu.module @kernels {
  tirx.func @multicast(%p: !tirx.ptr, %q: !tirx.ptr) {
    // expected-error @below {{needs the sm_100a family, the sm_110a family or the sm_120a family, but the target is sm_100}}
    tirx_ptx.clusterlaunchcontrol.try_cancel "async.mbarrier::complete_tx::bytes.multicast::cluster::all.b128"(
        %p, %q) : (!tirx.ptr, !tirx.ptr) -> ()
    tirx.return
  }
}

// -----

// Without an axis, the id comes as a vector.
tirx.func @no_vector(%wide: i128) {
  // expected-error @below {{expects '.v4' after 'clusterlaunchcontrol.query_cancel.get_first_ctaid'}}
  %0 = tirx_ptx.clusterlaunchcontrol.query_cancel get_first_ctaid.b32.b128(%wide) : (i128) -> i32
  tirx.return
}

// -----

// The response has 128 bits.
tirx.func @half_a_response(%l: i64) {
  // expected-error @below {{expects 'response' to be any type of 128 bits, but got i64}}
  %0 = tirx_ptx.clusterlaunchcontrol.query_cancel is_canceled.pred.b128(%l) : (i64) -> i1
  tirx.return
}

// -----

// The vector has a fourth lane, though there are three axes.
tirx.func @three_axes(%wide: i128) {
  // expected-error @below {{expects 1 operands and 4 results, but got 1 and 3}}
  %0:3 = tirx_ptx.clusterlaunchcontrol.query_cancel get_first_ctaid.v4.b32.b128(%wide)
      : (i128) -> (i32, i32, i32)
  tirx.return
}
