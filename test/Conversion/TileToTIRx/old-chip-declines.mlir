// Each asynchronous copy and each product names the GPUs that it needs.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_75 --verify-diagnostics

!g = !tirx.tensor<128x4xf32>
!s = !tirx.tensor<128x4xf32, shared>
!t = !tirx.tensor<128x4xf32, tmem, layout = <(128, 4) : (1@TLane, 1@TCol)>>
!own = !tirx.tensor<128x4xf32, local, layout = <(128, 4) : (1@tid_in_wg, 1)>>
tirx.func private @copies(%g: !g, %s: !s, %t: !t, %own: !own, %bar: i32) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs sm_80, but the GPU is sm_75}}
  tirx_tile.copy_async thread %s, %g via "ldgsts" : !s, !g
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs sm_90, but the GPU is sm_75}}
  tirx_tile.copy_async thread %s, %s via "dsmem" with (remote_cta_id = 1, mbar = %bar : i32)
      : !s, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs sm_100f or sm_110f, but the GPU is sm_75}}
  tirx_tile.copy_async thread %t, %s via "smem->tmem" : !t, !s
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs sm_100f or sm_110f, but the GPU is sm_75}}
  tirx_tile.copy_async warpgroup %own, %t via "tmem<->local" : !own, !t
  tirx.return
}

tirx.func @tma(%g: !g) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it needs sm_90, but the GPU is sm_75}}
    tirx_tile.copy_async thread %g, %s via "tma_auto" : !g, !s
  }
  tirx.return
}

!m = !tirx.tensor<16x16xf16, local>
tirx.func private @products(%m: !m, %p: i1) {
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs sm_80, but the GPU is sm_75}}
  tirx_tile.gemm warp %m, %m, %m, %m : !m, !m, !m, !m
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs sm_90a, but the GPU is sm_75}}
  tirx_tile.gemm_async warpgroup %m, %m, %m, %p via "wgmma" : !m, !m, !m, i1
  // expected-error @+2 {{no variant}}
  // expected-note @+1 {{it needs sm_100f or sm_110f, but the GPU is sm_75}}
  tirx_tile.gemm_async thread %m, %m, %m, %p via "tcgen05" : !m, !m, !m, i1
  tirx.return
}
