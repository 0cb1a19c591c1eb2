// An instruction that one thread must issue is refused only if several provably issue
// the same one. Each copy with no diagnostic is accepted.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 \
// RUN:   --split-input-file --verify-diagnostics -o /dev/null

!g = !tirx.tensor<8x64xf32>
!s = !tirx.tensor<8x64xf32, shared>
!flags = !tirx.tensor<64xi1>
tirx.func @branches(%a: !g, %flags: !flags, %p: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [64]
    %s = tirx.alloc_tensor : !s
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{its scope must be 'thread'}}
    tirx_tile.copy_async warp %a, %s via "tma_auto" : !g, !s
    %c0 = arith.constant 0 : i32
    %first = arith.cmpi eq, %t, %c0 : i32
    scf.if %first {
      tirx_tile.copy_async thread %a, %s via "tma_auto" : !g, !s
    }
    %elected = tirx.elect
    scf.if %elected {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{it must be issued by one thread, but 2 run it with the same operands}}
      tirx_tile.copy_async thread %a, %s via "tma_auto" : !g, !s
    }
    // An argument is the same for all, but what each loads need not be.
    scf.if %p {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but 64 run it with the same operands}}
      tirx_tile.copy_async thread %a, %s via "tma_auto" : !g, !s
    }
    %loaded = tirx.load %flags[%t] : !flags
    scf.if %loaded {
      tirx_tile.copy_async thread %a, %s via "tma_auto" : !g, !s
    }
  }
  tirx.return
}

// -----

!g = !tirx.tensor<8x64xf32>
!s = !tirx.tensor<64xf32, shared>
!box = !tirx.region<!g>
tirx.func @loops(%a: !g, %n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [8]
    %s = tirx.alloc_tensor : !s
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c64 = arith.constant 64 : i32
    // Each thread may issue its own.
    %own = tirx.region %a[%t for %c1, %c0 for %c64] : !g
    tirx_tile.copy_async thread %own, %s via "tma_auto" : !box, !s
    // All count alike in the first loop, and not in the second.
    scf.for %i = %c0 to %n step %c1 : i32 {
      %row = tirx.region %a[%i for %c1, %c0 for %c64] : !g
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but 8 run it with the same operands}}
      tirx_tile.copy_async thread %row, %s via "tma_auto" : !box, !s
    }
    scf.for %i = %t to %c1 step %c1 : i32 {
      %row = tirx.region %a[%c0 for %c1, %c0 for %c64] : !g
      tirx_tile.copy_async thread %row, %s via "tma_auto" : !box, !s
    }
    // Nothing is known of who enters another kind of region.
    %first = tirx.region %a[%c0 for %c1, %c0 for %c64] : !g
    %index = arith.index_cast %t : i32 to index
    scf.index_switch %index
    default {
      tirx_tile.copy_async thread %first, %s via "tma_auto" : !box, !s
    }
  }
  tirx.return
}
