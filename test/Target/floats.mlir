// RUN: tirx-compile %s --arch=sm_100a --emit=ptx --line-info=false | FileCheck %s --check-prefixes=CHECK,IEEE
// RUN: tirx-compile %s --arch=sm_100a --emit=ptx --line-info=false --fast-math --ftz | FileCheck %s --check-prefixes=CHECK,FAST

// One option reaches plain arithmetic, libdevice and helpers, but not the
// instructions that the author spelt out.
// CHECK-LABEL: .entry modes_kernel
// IEEE: mul.rn.f32
// IEEE: add.rn.f32
// IEEE: div.rn.f32
// IEEE: sqrt.rn.f32
// IEEE: rsqrt.approx.f32
// IEEE: add.rn.f32x2
// FAST: fma.rn.ftz.f32
// FAST: div.approx.ftz.f32
// FAST: sqrt.approx.ftz.f32
// FAST: rsqrt.approx.ftz.f32
// FAST: add.rn.ftz.f32x2
// CHECK: ex2.approx.f32
tirx.func @modes(%p: !tirx.ptr<f32>, %x: f32, %y: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %product = arith.mulf %x, %y : f32
    %sum = arith.addf %product, %y : f32
    %quotient = arith.divf %sum, %x : f32
    %root = math.sqrt %quotient : f32
    %inverse = math.rsqrt %root : f32
    %pair = tirx.call intrinsic "cuda.make_float2"(%inverse, %x) : (f32, f32) -> i64
    %twice = tirx.call intrinsic "cuda.fadd2_rn"(%pair, %pair) : (i64, i64) -> i64
    %low = tirx.call intrinsic "cuda.float2_x"(%twice) : (i64) -> f32
    %power = tirx_ptx.ex2 approx.f32(%low) : (f32) -> f32
    tirx.store %power, %p[%t] : !tirx.ptr<f32>
  }
  tirx.return
}

// True is +1. LLVM 22 gets the signed conversion of an i1 wrong.
// CHECK-LABEL: .entry from_bool_kernel
// CHECK: selp.b32 %r[[#]], 1, 0,
// CHECK: cvt.rn.bf16
tirx.func @from_bool(%p: !tirx.ptr<bf16>, %flag: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %x = arith.uitofp %flag : i1 to bf16
    tirx.store %x, %p[%t] : !tirx.ptr<bf16>
  }
  tirx.return
}

// CHECK-LABEL: .entry unaligned_pair_kernel
// CHECK: cvt.rn.bf16
// CHECK-COUNT-2: st.global.b16
tirx.func @unaligned_pair(%p: !tirx.ptr<bf16>, %x: f32, %y: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %pair = vector.from_elements %x, %y : vector<2xf32>
    %narrow = arith.truncf %pair : vector<2xf32> to vector<2xbf16>
    tirx.store %narrow, %p[%t] : !tirx.ptr<bf16>, vector<2xbf16>
  }
  tirx.return
}
