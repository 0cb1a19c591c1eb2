// RUN: tirx-opt %s --inline | FileCheck %s --check-prefix=INLINE
// RUN: tirx-opt %s --int-range-optimizations | FileCheck %s --check-prefix=RANGE
// RUN: tirx-opt %s --loop-invariant-code-motion | FileCheck %s --check-prefix=HOIST

tirx.func private @twice(%x: f32) -> f32 {
  %y = tirx_ptx.add rn.ftz.f32(%x, %x) : (f32, f32) -> f32
  tirx.return %y : f32
}

tirx.func private @staged(%x: f32, %i: i32) -> f32 {
  %s = tirx.alloc_tensor : !tirx.tensor<32xf32, shared>
  %old = tirx.load %s[%i] : !tirx.tensor<32xf32, shared>
  tirx.store %x, %s[%i] : !tirx.tensor<32xf32, shared>
  tirx.return %old : f32
}

// INLINE-LABEL: @calls
// INLINE-NEXT: tirx_ptx.add
// INLINE-NEXT: tirx.call @twice(%{{.*}}) attrs {stage = 1
// INLINE-NEXT: tirx.call @staged
// INLINE-NEXT: tirx.call extern "twice"
// INLINE-NEXT: tirx.call intrinsic "exp"
tirx.func @calls(%x: f32, %i: i32) -> f32 {
  %a = tirx.call @twice(%x) : (f32) -> f32
  %b = tirx.call @twice(%a) attrs {stage = 1} : (f32) -> f32
  %c = tirx.call @staged(%b, %i) : (f32, i32) -> f32
  %d = tirx.call extern "twice"(%c) : (f32) -> f32
  %e = tirx.call intrinsic "exp"(%d) : (f32) -> f32
  tirx.return %e : f32
}

// RANGE-LABEL: @ranges
// RANGE: %[[TRUE:.*]] = arith.constant true
// RANGE: %[[UNKNOWN:.*]] = arith.cmpi
// RANGE: %[[NEGATIVE:.*]] = arith.cmpi
// RANGE: "use"(%[[TRUE]], %[[UNKNOWN]], %[[TRUE]], %[[TRUE]], %[[NEGATIVE]])
tirx.func @ranges(%n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [96]
    %lane = tirx.scope_id thread in warp
    %c32 = arith.constant 32 : i32
    %c95 = arith.constant 95 : i32
    %c96 = arith.constant 96 : i32
    %minus = arith.constant -32 : i32
    %rest = tirx.floor_mod %n, %c32 : i32
    %negative = tirx.floor_mod %n, %minus : i32
    %0 = arith.cmpi ult, %t, %c96 : i32
    %1 = arith.cmpi ult, %t, %c95 : i32
    %2 = arith.cmpi ult, %lane, %c32 : i32
    %3 = arith.cmpi ult, %rest, %c32 : i32
    %4 = arith.cmpi ult, %negative, %c32 : i32
    tirx.call extern "use"(%0, %1, %2, %3, %4) : (i1, i1, i1, i1, i1) -> ()
  }
  tirx.return
}

// A pair has two CTAs, and a cluster that may have its preferred shape has more than its extent.
// RANGE-LABEL: @clusters
// RANGE: %[[TRUE:.*]] = arith.constant true
// RANGE: %[[UNKNOWN:.*]] = arith.cmpi
// RANGE: "use"(%[[TRUE]], %[[UNKNOWN]])
tirx.func @clusters() {
  tirx.device_entry {
    %half = tirx.scope_id cta in cta_pair
    %rank = tirx.scope_id cta in cluster [2] preferred [4]
    %c2 = arith.constant 2 : i32
    %0 = arith.cmpi ult, %half, %c2 : i32
    %1 = arith.cmpi ult, %rank, %c2 : i32
    tirx.call extern "use"(%0, %1) : (i1, i1) -> ()
  }
  tirx.return
}

// Each return of an inlined function becomes a branch.
// INLINE-LABEL: @calls_with_branches
// INLINE-NEXT: cf.cond_br %arg0
// INLINE: %[[X:.*]] = tirx.call extern "work"
// INLINE-NEXT: cf.br ^[[JOIN:.*]](%[[X]] : i32)
// INLINE: ^[[JOIN]](%[[RESULT:.*]]: i32):
// INLINE-NEXT: tirx.return %[[RESULT]]
tirx.func @calls_with_branches(%c: i1, %x: i32) -> i32 {
  %y = tirx.call @two_returns(%c, %x) : (i1, i32) -> i32
  tirx.return %y : i32
}
tirx.func private @two_returns(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^early, ^late
^early:
  tirx.return %x : i32
^late:
  %y = tirx.call extern "work"() : () -> i32
  tirx.return %y : i32
}

// A remainder leaves a loop only if no dividend can make it undefined.
// HOIST-LABEL: @remainders
// HOIST: tirx.floor_mod %arg0, %c3_i32
// HOIST-NEXT: scf.for
// HOIST-NEXT: tirx.floor_mod %arg0, %arg1
// HOIST-NEXT: tirx.floor_mod %arg0, %c-1_i32
tirx.func @remainders(%x: i32, %n: i32) {
  %c3 = arith.constant 3 : i32
  %c-1 = arith.constant -1 : i32
  scf.for %i = %x to %n step %c3 : i32 {
    %0 = tirx.floor_mod %x, %n : i32
    %1 = tirx.floor_mod %x, %c3 : i32
    %2 = tirx.floor_mod %x, %c-1 : i32
    tirx.call extern "use"(%0, %1, %2) : (i32, i32, i32) -> ()
  }
  tirx.return
}
