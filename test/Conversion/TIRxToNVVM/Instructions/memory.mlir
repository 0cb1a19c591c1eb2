// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // An address has the width of its state space, and a register may be wider than the access.
  // CHECK-LABEL: func @accesses(
  tirx.func @accesses(%p: !tirx.ptr, %smem: i32, %wide: i128, %i: i32, %mbar: i32) {
    // CHECK: "ld.global.nc.L1::no_allocate.v2.f32 {$0, $1}, [$2];", "=f,=f,l,~{memory}"
    %0:2 = tirx_ptx.ld "global.nc.L1::no_allocate.v2.f32"(%p) : (!tirx.ptr) -> (f32, f32)
    // CHECK: "ld.shared.s8 $0, [$1];", "=r,r,~{memory}"
    %1 = tirx_ptx.ld shared.s8(%smem) : (i32) -> i32
    // CHECK: "st.release.sys.b128 [$0], $1;", "l,q,~{memory}"
    tirx_ptx.st release.sys.b128(%p, %wide) : (!tirx.ptr, i128) -> ()
    // CHECK: "st.async.shared::cluster.mbarrier::complete_tx::bytes.v2.b32 [$0], {$1, $2}, [$3];"
    tirx_ptx.st.async "shared::cluster.mbarrier::complete_tx::bytes.v2.b32"(%smem, %i, %i, %mbar)
        : (i32, i32, i32, i32) -> ()
    tirx.return
  }

  // A cache hint takes a policy, and the size of a line is fixed.
  // CHECK-LABEL: func @caches(
  tirx.func @caches(%x: f32, %p: !tirx.ptr, %map: !tirx.tensor_map) {
    // CHECK: %[[POLICY:.*]] = llvm.inline_asm{{.*}}"createpolicy.fractional.L2::evict_last.b64 $0, $1;", "=l,f"
    %policy = tirx_ptx.createpolicy "fractional.L2::evict_last.b64"(%x) : (f32) -> i64
    // CHECK: "st.global.L2::cache_hint.f32 [$0], $1, $2;", "l,f,l,~{memory}" %{{.*}}, %arg0, %[[POLICY]]
    tirx_ptx.st "global.L2::cache_hint.f32"(%p, %x, %policy) : (!tirx.ptr, f32, i64) -> ()
    // CHECK: "prefetch.tensormap [$0];", "l"
    tirx_ptx.prefetch tensormap(%map) : (!tirx.tensor_map) -> ()
    // CHECK: "discard.global.L2 [$0], 128;", "l,~{memory}"
    tirx_ptx.discard global.L2(%p) : (!tirx.ptr) -> ()
    tirx.return
  }
}

// -----

// Accesses of 256 bits and `st.bulk` came with Blackwell.
gpu.module @kernels {
  tirx.func @too_new(%p: !tirx.ptr, %smem: i32, %l: i64) {
    // expected-error @below {{'ld.global.v4.b64' needs sm_100 or later, but the target is sm_90}}
    %0:4 = tirx_ptx.ld global.v4.b64(%p) : (!tirx.ptr) -> (i64, i64, i64, i64)
    // expected-error @below {{'st.bulk.shared::cta' needs sm_100 or later}}
    tirx_ptx.st.bulk "shared::cta"(%smem, %l) : (i32, i64) -> ()
    tirx.return
  }
}

// -----

// An ordering comes with a scope.
tirx.func @no_scope(%p: !tirx.ptr) {
  // expected-error @below {{'.acquire' needs '.cta', '.cluster', '.gpu' or '.sys'}}
  %0 = tirx_ptx.ld acquire.global.b32(%p) : (!tirx.ptr) -> i32
  tirx.return
}

// -----

// Only global memory has a non-coherent path.
tirx.func @noncoherent_shared(%smem: i32) {
  // expected-error @below {{'.nc' needs '.global'}}
  %0 = tirx_ptx.ld shared.nc.b32(%smem) : (i32) -> i32
  tirx.return
}

// -----

// Shared memory is not cached.
tirx.func @eviction_in_shared(%smem: i32, %i: i32) {
  // expected-error @below {{'.shared' with '.L1::evict_last' is not allowed}}
  tirx_ptx.st "shared.L1::evict_last.b32"(%smem, %i) : (i32, i32) -> ()
  tirx.return
}

// -----

// A cache hint needs its policy.
tirx.func @no_policy(%p: !tirx.ptr) {
  // expected-error @below {{expects 2 operands and 1 results, but got 1 and 1}}
  %0 = tirx_ptx.ld "global.L2::cache_hint.b32"(%p) : (!tirx.ptr) -> i32
  tirx.return
}

// -----

// A register is never narrower than the access.
tirx.func @narrow_register(%p: !tirx.ptr) {
  // expected-error @below {{expects 'd' to be an integer of 32 bits or more, but got i16}}
  %0 = tirx_ptx.ld u32(%p) : (!tirx.ptr) -> i16
  tirx.return
}
