// RUN: tirx-opt %s --convert-tirx-to-nvvm="chip=sm_100 isa-version=93" --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s
// RUN: not tirx-opt %s --convert-tirx-to-nvvm="chip=sm_90a isa-version=93" --split-input-file \
// RUN:   2>&1 | FileCheck %s --check-prefix=LACKS

gpu.module @kernels {
  // An endpoint shares its brackets with an offset, and with a counter's if there is one.
  // CHECK-LABEL: func @transfers(
  tirx.func @transfers(%smem: i32, %endpoint: i32, %offset: i64, %size: i32, %mbar: i32, %l: i64) {
    // CHECK: "fabric.try_get.async.{{.*}}.b128 [$0], [$1, $2], $3, [$4];", "r,r,l,r,r,~{memory}"
    tirx_ptx.fabric.try_get "async.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric.relaxed.sys.b128"(
        %smem, %endpoint, %offset, %size, %mbar) : (i32, i32, i64, i32, i32) -> ()
    // CHECK: "fabric.try_put.async.{{.*}}.b128 [$0, $1, $2], [$3], $4, [$5];", "r,l,l,r,r,r,~{memory}"
    tirx_ptx.fabric.try_put "async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes.relaxed.sys.b128"(
        %endpoint, %offset, %l, %smem, %size, %mbar) : (i32, i64, i64, i32, i32, i32) -> ()
    // CHECK: "fabric.submit;", "~{memory}"
    // LACKS: error: 'fabric.submit' needs sm_100 or later, but the target is sm_90a
    tirx_ptx.fabric.submit()
    // CHECK: "fabric.wait.sync_restrict::reads;", "~{memory}"
    tirx_ptx.fabric.wait "sync_restrict::reads"()
    tirx.return
  }
}

// -----

// Bitwise reductions are of bits.
tirx.func @bitwise_floats(%endpoint: i32, %offset: i64, %smem: i32, %size: i32, %mbar: i32) {
  // expected-error @below {{'.xor' needs '.b32' or '.b64'}}
  tirx_ptx.fabric.try_red "async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric.relaxed.sys.xor.f32"(
      %endpoint, %offset, %smem, %size, %mbar) : (i32, i64, i32, i32, i32) -> ()
  tirx.return
}

// -----

// An offset has 64 bits.
tirx.func @narrow_offset(%smem: i32, %endpoint: i32, %i: i32, %size: i32, %mbar: i32) {
  // expected-error @below {{expects 'offset' to be an integer of 64 bits, but got i32}}
  tirx_ptx.fabric.try_get "async.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric.relaxed.sys.b128"(
      %smem, %endpoint, %i, %size, %mbar) : (i32, i32, i32, i32, i32) -> ()
  tirx.return
}

// -----

// One can only wait for reads.
tirx.func @unrestricted_wait() {
  // expected-error @below {{expects '.sync_restrict::reads' after 'fabric.wait'}}
  tirx_ptx.fabric.wait()
  tirx.return
}
