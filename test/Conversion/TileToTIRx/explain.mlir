// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx="chip=sm_80 explain" \
// RUN:   --split-input-file --verify-diagnostics -o /dev/null

!rows = !tirx.tensor<64x32xf16>
!tile = !tirx.tensor<64x32xf16, shared>
tirx.func @chosen(%a: !rows) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %s = tirx.alloc_tensor : !tile
    // expected-remark @+4 {{'tirx_tile.copy' is lowered by 'vec_auto'}}
    // expected-note @+3 {{each access has 128 bits}}
    // expected-note @+2 {{'ldstmatrix' declined}}
    // expected-warning @+1 {{the option "speed" means nothing to 'vec_auto'}}
    tirx_tile.copy cta %s, %a with (speed = 11) : !tile, !rows
    // expected-error @+1 {{has no variant "fast"; it has vec_16b}}
    tirx_tile.copy cta %s, %a via "fast" : !tile, !rows
    // expected-error @+2 {{no variant can lower 'tirx_tile.copy_async' for sm_80}}
    // expected-note @+1 {{'tma_auto' declined: it must be issued by one thread, but 128 run it}}
    tirx_tile.copy_async thread %a, %s via "tma_auto" : !rows, !tile
  }
  tirx.return
}

// -----

!rows = !tirx.tensor<64x32xf16>
!tile = !tirx.tensor<64x32xf16, shared>
tirx.func @active_threads(%a: !rows, %n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %s = tirx.alloc_tensor : !tile
    %c48 = arith.constant 48 : i32
    %some = arith.cmpi slt, %t, %c48 : i32
    scf.if %some {
      // expected-error @+2 {{no variant can lower}}
      // expected-note @+1 {{needs all 32 threads of its warp, but only 16}}
      tirx_tile.copy warp %s, %a via "vec_auto" : !tile, !rows
    }
    %unknown = arith.cmpi slt, %t, %n : i32
    scf.if %unknown {
      // expected-remark @+2 {{is lowered by 'vec_auto'}}
      // expected-note @+1 {{each access has 128 bits}}
      tirx_tile.copy warp %s, %a via "vec_auto" : !tile, !rows
    }
  }
  tirx.return
}
