// What assertions say of sizes decides how wide an access is, and `explain` says what limits it.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx="chip=sm_80 explain" \
// RUN:   --split-input-file --verify-diagnostics -o /dev/null

!x = !tirx.tensor<2x?xf16>
!r = !tirx.region<!x>
!l = !tirx.tensor<2x8xf16, local>

tirx.func private @sizes(%x: !x, %y: !x, %z: !x, %l: !l, %k: i32, %maybe: i1) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %nx = tirx.symbol %x[0] : !x -> i32
  %ny = tirx.symbol %y[0] : !x -> i32
  %nz = tirx.symbol %z[0] : !x -> i32
  %rest = tirx.floor_mod %nx, %c8 : i32
  %divides = arith.cmpi eq, %rest, %c0 : i32
  %ofX = tirx.region %x[%c0 for %c2, %c0 for %c8] : !x
  %ofY = tirx.region %y[%c0 for %c2, %c0 for %c8] : !x
  %ofZ = tirx.region %z[%c0 for %c2, %c0 for %c8] : !x

  // Neither an assertion in a branch counts, nor one that comes later.
  scf.if %maybe {
    tirx.assert %divides, "whole vectors"
  }
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{each access has 16 bits: in global memory, a stride is not known to be a multiple of 2 elements}}
  tirx_tile.copy thread %l, %ofX via "vec_auto" : !l, !r

  %same = arith.cmpi eq, %ny, %nx : i32
  %both = arith.andi %same, %divides : i1
  tirx.assert %both, "whole vectors"
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{each access has 128 bits}}
  tirx_tile.copy thread %l, %ofX via "vec_auto" : !l, !r
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{each access has 128 bits}}
  tirx_tile.copy thread %l, %ofY via "vec_auto" : !l, !r

  %product = arith.muli %k, %c4 : i32
  %equal = arith.cmpi eq, %nz, %product : i32
  tirx.assert %equal, "four times k"
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{each access has 64 bits: in global memory, a stride is not known to be a multiple of 8}}
  tirx_tile.copy thread %l, %ofZ via "vec_auto" : !l, !r

  // The same goes for a start.
  %moved = tirx.region %x[%c0 for %c2, %k for %c8] : !x
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{each access has 16 bits: in global memory, the start is not known to be a multiple of 2}}
  tirx_tile.copy thread %l, %moved via "vec_auto" : !l, !r
  %c3 = arith.constant 3 : i32
  %low = arith.andi %k, %c3 : i32
  %clear = arith.cmpi eq, %c0, %low : i32
  tirx.assert %clear, "aligned"
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{each access has 64 bits: in global memory, the start is not known to be a multiple of 8}}
  tirx_tile.copy thread %l, %moved via "vec_auto" : !l, !r
  tirx.return
}

// -----

!s = !tirx.tensor<8x8xf32, shared>
!loose = !tirx.tensor<8x8xf32, align = 8>
!turned = !tirx.tensor<8x8xf32, strides = [1, 8]>
!fine = !tirx.tensor<8x8xf32, shared, layout = <(64) : (1), swizzle(1, 2, 2)>>
!g = !tirx.tensor<8x8xf32>

tirx.func private @other_limits(%s: !s, %loose: !loose, %turned: !turned, %fine: !fine, %g: !g) {
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{64 bits: in global memory, the tensor is aligned to only 8 bytes}}
  tirx_tile.copy thread %s, %loose via "vec_auto" : !s, !loose
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{32 bits: in global memory, the elements are not adjacent}}
  tirx_tile.copy thread %s, %turned via "vec_auto" : !s, !turned
  // expected-remark @+2 {{lowered by 'vec_auto'}}
  // expected-note @+1 {{64 bits: in shared memory, the swizzle moves fewer than 4 elements at a time}}
  tirx_tile.copy thread %fine, %g via "vec_auto" : !fine, !g
  // expected-remark @+2 {{lowered by 'ldgsts'}}
  // expected-note @+1 {{64 bits: wider ones would leave threads idle}}
  tirx_tile.copy_async warp %s, %g via "ldgsts" : !s, !g
  tirx.return
}

// -----

!x = !tirx.tensor<?xf16>
!r = !tirx.region<!x>
!l = !tirx.tensor<8xf16, local>

// A start that loops and branches carry is a multiple of whatever divides all its steps.
tirx.func private @carried(%x: !x, %l: !l, %n: i32, %maybe: i1) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c12 = arith.constant 12 : i32
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%start = %c8) -> i32 : i32 {
    %part = tirx.region %x[%start for %c8] : !x
    // expected-remark @+2 {{lowered by 'vec_auto'}}
    // expected-note @+1 {{each access has 64 bits}}
    tirx_tile.copy thread %l, %part via "vec_auto" : !l, !r
    %next = scf.if %maybe -> i32 {
      %moved = arith.addi %start, %c12 : i32
      scf.yield %moved : i32
    } else {
      scf.yield %start : i32
    }
    scf.yield %next : i32
  }

  // This trip's step has been checked, but the last trip's may not have been.
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%start = %c0) -> i32 : i32 {
    %rest = tirx.floor_mod %i, %c8 : i32
    %divides = arith.cmpi eq, %rest, %c0 : i32
    scf.if %divides {
      tirx.assert %divides, "aligned"
      %part = tirx.region %x[%start for %c8] : !x
      // expected-remark @+2 {{lowered by 'vec_auto'}}
      // expected-note @+1 {{each access has 16 bits}}
      tirx_tile.copy thread %l, %part via "vec_auto" : !l, !r
    }
    %next = arith.addi %start, %i : i32
    scf.yield %next : i32
  }
  tirx.return
}
