// RUN: tirx-opt %s --inline | FileCheck %s --check-prefix=INLINE
// RUN: tirx-opt %s --int-range-optimizations | FileCheck %s --check-prefix=RANGE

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
