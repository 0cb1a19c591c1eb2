//===- Convert.td - Conversions -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_CONVERT_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_CONVERT_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

defvar ConvertibleInts = Ints # " u8 s8";
defvar ConvertibleFloats = "f16 bf16 f32 f64";

class ScalarConversion<list<Slot> options, string to, string from,
                       list<FormConstraint> rules = []>
    : Form<"cvt", options # [One<"dtype", to>, One<"atype", from>],
           (operands Dst<"$dtype", wide=true>:$d, Src<"$atype", wide=true>:$a), rules>;

def ConvertFtz : Opt<"ftz", "ftz", [Needs<"ftz", "dtype=f32 atype=f32">]>;
def ConvertSat : Opt<"sat", "sat", [Never<"sat dtype=bf16">, Never<"sat atype=bf16">]>;

/// A conversion between packed or narrow floats.
class PackedConversion<string tvm, list<Slot> options, string to, string from,
                       dag sources, list<FormConstraint> rules>
    : Form<tvm, options # [One<"dtype", to>, One<"atype", from>],
           !con((operands Dst<"$dtype">:$d), sources), rules>;

defvar OneSource = (operands Src<"$atype">:$a);
defvar TwoSources = (operands Src<"$atype">:$a, Src<"$atype">:$b);
defvar RandomBits = (operands Src<"b32">:$random);
defvar ScaleFactors = (operands Src<"ue8m0x2", when="scaled">:$scale);

def NearestOrZero : One<"rnd", "rn rz">;
def Scaled : Opt<"scaled", "scaled::n2::ue8m0">;
defvar Saturating = [Fixed<"rn satfinite">, Relu];
defvar ToScale = [One<"rnd", "rz rp">, SatFinite];
defvar NarrowPairs = "e4m3x2 e5m2x2 e2m1x2 e2m3x2 e3m2x2";
defvar ScaleFactor = (operands Src<"b8", when="scaled">:$scale);
def ScaledOnce : Opt<"scaled", "scaled::n1::ue8m0">;
defvar ToNarrow = [NearestOrZero, Fixed<"satfinite">, Relu, Opt<"pzo">, ScaledOnce];
defvar ToWideScale = [One<"rnd", "rn rz rp", [Never<"rnd=rp scaled">]>, SatFinite, ScaledOnce];
defvar HasSubByteFloats = [Target<Blackwell, "", 86>];
defvar HasStochasticRounding = [Target<"sm_100a sm_103a", "", 87>];
defvar HasFixedPoint = [Target<"sm_100a sm_103a sm_110a sm_120a sm_121a", "", 91>];

def PTX_CvtOp : PTX_Op<"cvt", "Convert between types", NoEffects, [
  ScalarConversion<[Sat], ConvertibleInts, ConvertibleInts, [
    // Saturation is refused where the result holds every source value.
    Never<"sat atype=u8 dtype!=s8">,
    Never<"sat atype=u16 dtype=u16|u32|u64|s32|s64">,
    Never<"sat atype=u32 dtype=u32|u64|s64">,
    Never<"sat atype=u64 dtype=u64">,
    Never<"sat atype=s8 dtype=s8|s16|s32|s64">,
    Never<"sat atype=s16 dtype=s16|s32|s64">,
    Never<"sat atype=s32 dtype=s32|s64">,
    Never<"sat atype=s64 dtype=s64">]>,
  ScalarConversion<[One<"rnd", "rni rzi rmi rpi">, ConvertFtz, ConvertSat],
                   ConvertibleInts, ConvertibleFloats,
                   [Never<"atype=bf16 dtype=u8|s8">, Target<"sm_90", "atype=bf16">]>,
  ScalarConversion<[One<"rnd", "rn rz rm rp">, ConvertFtz, ConvertSat],
                   ConvertibleFloats, ConvertibleInts,
                   [Never<"dtype=bf16 atype=u8|s8">, Target<"sm_90", "dtype=bf16">]>,
  // Between floats, narrowing rounds, and within a type rounding is to integers.
  ScalarConversion<[Opt<"rnd", "rn rz rm rp rni rzi rmi rpi">, ConvertFtz, ConvertSat],
                   ConvertibleFloats, ConvertibleFloats, [
    Needs<"atype=f64 dtype!=f64", "rnd=rn|rz|rm|rp">,
    Needs<"atype=f32 dtype=f16|bf16", "rnd=rn|rz|rm|rp">,
    Never<"rnd=rn|rz|rm|rp dtype=f64 atype!=bf16">,
    Never<"rnd=rn|rz|rm|rp dtype=f32 atype=f16|f32">,
    Never<"rnd=rn|rz|rm|rp dtype=f16 atype=f16">,
    Never<"rnd=rn|rz|rm|rp dtype=bf16 atype=bf16">,
    Needs<"rnd=rni|rzi|rmi|rpi dtype=f16", "atype=f16">,
    Needs<"rnd=rni|rzi|rmi|rpi dtype=bf16", "atype=bf16">,
    Needs<"rnd=rni|rzi|rmi|rpi dtype=f32", "atype=f32">,
    Needs<"rnd=rni|rzi|rmi|rpi dtype=f64", "atype=f64">,
    Target<"sm_80", "dtype=bf16">, Target<"sm_80", "atype=bf16">,
    Target<"sm_90", "dtype=bf16 atype!=f32">, Target<"sm_90", "atype=bf16 dtype!=f32">,
    Target<"sm_90", "atype=bf16 ftz">, Target<"sm_90", "dtype=bf16 ftz">,
    Target<"sm_90", "dtype=bf16 rnd=rm|rp">]>,
  ScalarConversion<[NearestOrZero, Relu, SatFinite], "f16 bf16", "f32",
                   [Needs<"!relu", "satfinite">, Target<"sm_80">]>,

  PackedConversion<"cvt_f16x2_f32 cvt_bf16x2_f32", [NearestOrZero, Relu, SatFinite],
                   "f16x2 bf16x2", "f32", TwoSources, [Target<"sm_80">]>,
  PackedConversion<"cvt_rs_f16x2_f32 cvt_rs_bf16x2_f32", [Fixed<"rs">, Relu, SatFinite],
                   "f16x2 bf16x2", "f32", !con(TwoSources, RandomBits),
                   HasStochasticRounding>,
  PackedConversion<"cvt_tf32_f32", [One<"rnd", "rna rn rz">, SatFinite, Relu],
                   "tf32", "f32", OneSource,
                   [Never<"rnd=rna relu">, Target<"sm_80">, Target<"sm_90", "rnd=rn|rz">,
                    Target<"sm_100", "rnd=rn|rz satfinite", 86>]>,

  PackedConversion<"cvt_f8x2_f32", Saturating, "e4m3x2 e5m2x2", "f32", TwoSources,
                   [Target<"sm_89">]>,
  PackedConversion<"cvt_f8x2_fp16x2", Saturating, "e4m3x2 e5m2x2", "f16x2 bf16x2",
                   OneSource, [Target<"sm_89">, Target<Blackwell, "atype=bf16x2", 91>]>,
  PackedConversion<"cvt_f16x2_f8x2", [Fixed<"rn">, Relu], "f16x2", "e4m3x2 e5m2x2",
                   OneSource, [Target<"sm_89">]>,
  PackedConversion<"cvt_f4x2_f32 cvt_f6x2_f32", Saturating, "e2m1x2 e2m3x2 e3m2x2",
                   "f32", TwoSources, HasSubByteFloats>,
  PackedConversion<"cvt_f4x2_fp16x2 cvt_f6x2_fp16x2", Saturating,
                   "e2m1x2 e2m3x2 e3m2x2", "f16x2 bf16x2", OneSource,
                   HasSubByteFloats # [Target<"", "atype=bf16x2", 91>,
                                       Target<"", "dtype!=e2m1x2", 91>]>,
  PackedConversion<"cvt_f16x2_f4x2 cvt_f16x2_f6x2", [Fixed<"rn">, Relu], "f16x2",
                   "e2m1x2 e2m3x2 e3m2x2", OneSource, HasSubByteFloats>,
  PackedConversion<"cvt_bf16x2_f8x2 cvt_bf16x2_f6x2 cvt_bf16x2_f4x2",
                   [Fixed<"rn">, Relu, SatFinite, Scaled], "bf16x2",
                   NarrowPairs, !con(OneSource, ScaleFactors),
                   [Target<Blackwell, "", 92>]>,
  PackedConversion<"cvt_rs_f8x4_f32 cvt_rs_f6x4_f32 cvt_rs_f4x4_f32",
                   [Fixed<"rs">, Relu, Fixed<"satfinite">],
                   "e4m3x4 e5m2x4 e2m3x4 e3m2x4 e2m1x4", "f32",
                   !con((operands Src<"f32", "4">:$a), RandomBits), HasStochasticRounding>,

  PackedConversion<"cvt_ue8m0x2_f32", ToScale, "ue8m0x2", "f32", TwoSources,
                   HasSubByteFloats>,
  PackedConversion<"cvt_ue8m0x2_bf16x2", ToScale, "ue8m0x2", "bf16x2", OneSource,
                   HasSubByteFloats>,
  PackedConversion<"cvt_bf16x2_ue8m0x2", [Fixed<"rn">], "bf16x2", "ue8m0x2", OneSource,
                   HasSubByteFloats>,

  PackedConversion<"cvt_s2f6x2_f32", Saturating # [Scaled], "s2f6x2", "f32",
                   !con(TwoSources, ScaleFactors), HasFixedPoint>,
  PackedConversion<"cvt_s2f6x2_bf16x2", Saturating # [Scaled], "s2f6x2", "bf16x2",
                   !con(OneSource, ScaleFactors), HasFixedPoint>,
  PackedConversion<"cvt_bf16x2_s2f6x2", [Fixed<"rn">, SatFinite, Relu, Scaled],
                   "bf16x2", "s2f6x2", !con(OneSource, ScaleFactors), HasFixedPoint>,

  // `pzo` makes a zero result positive.
  PackedConversion<"cvt_pzo_scalar_f32", [NearestOrZero, Relu, SatFinite, Fixed<"pzo">],
                   "f16 bf16", "f32", OneSource, [Rubin<>]>,
  PackedConversion<"cvt_pzo_fp16x2_f32", [NearestOrZero, Relu, SatFinite, Fixed<"pzo">],
                   "f16x2 bf16x2", "f32", TwoSources, [Rubin<>]>,
  PackedConversion<"cvt_pzo_tf32_f32", [NearestOrZero, SatFinite, Relu, Fixed<"pzo">],
                   "tf32", "f32", OneSource, [Rubin<>]>,
  PackedConversion<"cvt_94_narrow_f32", ToNarrow, NarrowPairs, "f32",
                   !con(TwoSources, ScaleFactor), [Rubin<>]>,
  PackedConversion<"cvt_94_narrow_fp16x2", ToNarrow, NarrowPairs, "f16x2 bf16x2",
                   !con(OneSource, ScaleFactor), [Rubin<>]>,
  PackedConversion<"cvt_ue5m3x2_f32*", ToWideScale, "ue5m3x2", "f32",
                   !con(TwoSources, ScaleFactor), [Rubin<>]>,
  PackedConversion<"cvt_ue5m3x2_fp16x2*", ToWideScale, "ue5m3x2", "f16x2 bf16x2",
                   !con(OneSource, ScaleFactor), [Rubin<>]>,
  PackedConversion<"cvt_f16x2_ue5m3x2", [Fixed<"rn">], "f16x2", "ue5m3x2", OneSource,
                   [Rubin<>]>,
  PackedConversion<"cvt_bf16x2_ue5m3x2", [Fixed<"rn">, SatFinite, Scaled], "bf16x2",
                   "ue5m3x2", !con(OneSource, ScaleFactors), [Rubin<>]>
]> {
  let meaning = [{
    Sets `d`, of the first type, to the value of `a`, of the second; where two sources
    fill a packed `d`, `a` goes to the high half and `b` to the low half. A float that
    becomes an integer saturates, while a narrowed integer loses its high bits unless
    `sat` is given. The roundings that end in `i` round to a whole number, and `rs`
    rounds stochastically by the bits of `random`.
  }];
  let section = "data-movement-and-conversion-instructions-cvt";
}

def PTX_CvtPackOp : PTX_Op<"cvt.pack", "Saturate two integers and pack them",
    NoEffects, [
  Form<"cvt_pack", [Fixed<"sat">, One<"lane", "u16 s16">, Types<"s32">],
       (operands Dst<"u32">:$d, Src<>:$a, Src<>:$b)>,
  Form<"cvt_pack_c", [Fixed<"sat">, One<"lane", "u2 s2 u4 s4 u8 s8">, Types<"s32">,
                      Fixed<"b32">],
       (operands Dst<"u32">:$d, Src<>:$a, Src<>:$b, Src<"b32">:$c)>
]> {
  let meaning = [{
    Clamps `a` and `b` to the range of the narrow type and packs them into `d`, with `b`
    in the lowest bits and `a` above it. The low bits of `c` fill any room above the
    two, so that a chain of these packs a whole word.
  }];
  let section = "data-movement-and-conversion-instructions-cvt-pack";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_CONVERT_TD
