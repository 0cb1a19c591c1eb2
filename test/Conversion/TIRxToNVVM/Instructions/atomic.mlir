// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // `atom` gives the old value, or `_` if the op has no result.
  // CHECK-LABEL: func @atom(
  tirx.func @atom(%p: !tirx.ptr, %i: i32, %smem: i32, %wide: i128, %x: f32) {
    // CHECK: "atom.acq_rel.gpu.global.add.u32 $0, [$1], $2;", "=r,l,r,~{memory}"
    %0 = tirx_ptx.atom acq_rel.gpu.global.add.u32(%p, %i) : (!tirx.ptr, i32) -> i32
    // CHECK: "atom.shared.max.s32 _, [$0], $1;", "r,r,~{memory}"
    tirx_ptx.atom shared.max.s32(%smem, %i) : (i32, i32) -> ()
    // CHECK: "atom.cas.b128 $0, [$1], $2, $3;", "=q,l,q,q,~{memory}"
    %1 = tirx_ptx.atom cas.b128(%p, %wide, %wide) : (!tirx.ptr, i128, i128) -> i128
    // CHECK: "atom.global.add.v2.f32 {$0, $1}, [$2], {$3, $4};", "=f,=f,l,f,f,~{memory}"
    %2:2 = tirx_ptx.atom global.add.v2.f32(%p, %x, %x) : (!tirx.ptr, f32, f32) -> (f32, f32)
    tirx.return
  }

  // `red` has no destination.
  // CHECK-LABEL: func @red(
  tirx.func @red(%p: !tirx.ptr, %h: f16, %policy: i64, %smem: i32, %i: i32, %mbar: i32) {
    // CHECK: "red.global.add.noftz.L2::cache_hint.f16 [$0], $1, $2;", "l,h,l,~{memory}"
    tirx_ptx.red "global.add.noftz.L2::cache_hint.f16"(%p, %h, %policy)
        : (!tirx.ptr, f16, i64) -> ()
    // CHECK: "red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.inc.u32
    // CHECK-SAME: [$0], $1, [$2];", "r,r,r,~{memory}"
    tirx_ptx.red.async "relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.inc.u32"(
        %smem, %i, %mbar) : (i32, i32, i32) -> ()
    tirx.return
  }
}

// -----

// A releasing `red.async` came with Blackwell, and `noftz` on f32 with a later ISA.
gpu.module @kernels {
  tirx.func @too_new(%p: !tirx.ptr, %i: i32, %x: f32) {
    // expected-error @below {{'red.async.release.gpu.add.u32' needs sm_100 or later, but the target is sm_90}}
    tirx_ptx.red.async release.gpu.add.u32(%p, %i) : (!tirx.ptr, i32) -> ()
    // expected-error @below {{'atom.add.noftz.f32' needs PTX ISA 9.4}}
    %0 = tirx_ptx.atom add.noftz.f32(%p, %x) : (!tirx.ptr, f32) -> f32
    tirx.return
  }
}

// -----

// There is no atomic maximum of f32.
tirx.func @float_maximum(%p: !tirx.ptr, %x: f32) {
  // expected-error @below {{'.max' needs '.u32', '.u64', '.s32' or '.s64'}}
  %0 = tirx_ptx.atom max.f32(%p, %x) : (!tirx.ptr, f32) -> f32
  tirx.return
}

// -----

// `red` gives no value, so cannot acquire.
tirx.func @acquiring_reduction(%p: !tirx.ptr, %i: i32) {
  // expected-error @below {{after 'red', but got '.acquire'}}
  tirx_ptx.red acquire.gpu.add.u32(%p, %i) : (!tirx.ptr, i32) -> ()
  tirx.return
}

// -----

// Cache hints are for global memory.
tirx.func @hint_in_shared(%smem: i32, %i: i32, %policy: i64) {
  // expected-error @below {{'.L2::cache_hint' with '.shared' needs '.global'}}
  tirx_ptx.red "shared.add.L2::cache_hint.u32"(%smem, %i, %policy) : (i32, i32, i64) -> ()
  tirx.return
}

// -----

// `cas` takes the expected value and the new one.
tirx.func @nothing_to_compare(%p: !tirx.ptr, %i: i32) {
  // expected-error @below {{expects 3 operands and 1 results, but got 2 and 1}}
  %0 = tirx_ptx.atom cas.b32(%p, %i) : (!tirx.ptr, i32) -> i32
  tirx.return
}

// -----

// The addend has the instruction's type.
tirx.func @integer_addend(%p: !tirx.ptr, %i: i32) {
  // expected-error @below {{expects 'b' to be f32, but got i32}}
  tirx_ptx.red add.f32(%p, %i) : (!tirx.ptr, i32) -> ()
  tirx.return
}
