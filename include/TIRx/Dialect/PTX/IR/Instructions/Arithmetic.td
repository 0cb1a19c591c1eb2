//===- Arithmetic.td - Arithmetic -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ARITHMETIC_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ARITHMETIC_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

def PackedInts : Target<"sm_90", "type=u16x2|s16x2">;
def IntSat : Opt<"sat", "sat", [Needs<"sat", "type=s32">]>;
def HalfOfProduct : One<"mode", "hi lo">;

def FloatFtz : Opt<"ftz", "ftz", [Never<"ftz type=f64">]>;
def FloatSat : Opt<"sat", "sat", [Needs<"sat", "type=f32">]>;
def Floats : Types<"f32 f64 f32x2", [Target<"sm_100", "type=f32x2", 86>]>;

def HalfFtz : Opt<"ftz", "ftz", [Needs<"ftz", "type=f16|f16x2">]>;
def HalfSat : Opt<"sat", "sat", [Needs<"sat", "type=f16|f16x2">]>;
class HalfTypes<string bfloatChip>
    : Types<Halves, [Target<bfloatChip, "type=bf16|bf16x2">]>;

/// A 16-bit float that is widened on the way in.
def MixedSource : One<"source", "f16 bf16", [Target<"sm_100", "", 86>]>;

class FloatForm<string name>
    : Form<name, [Rounding, FloatFtz, FloatSat, Floats], Binary>;
class HalfForm<string name>
    : Form<name # "_half", [Opt<"rn">, HalfFtz, HalfSat, HalfTypes<"sm_90">], Binary>;
class MixedForm<string name>
    : Form<name, [Rounding, Sat, Types<"f32">, MixedSource],
           (operands Dst<>:$d, Src<"$source">:$a, Src<>:$b)>;

/// Pairs of floats whose types differ from operand to operand.
class PairForm<string tvm, list<Slot> options, string result, string lhs, string rhs>
    : Form<tvm, options # [One<"dtype", result>, One<"atype", lhs>, One<"btype", rhs>],
           (operands Dst<"$dtype">:$d, Src<"$atype">:$a, Src<"$btype">:$b), [Rubin<>]>;
class PairSumForms<string name> {
  list<Form> forms = [
    PairForm<name # "_mixed_vec_up", [Rounding], "f32x2", "f16x2 bf16x2", "f32x2">,
    PairForm<name # "_mixed_vec_down_f16", [Fixed<"rz ftz">], "f16x2", "f32x2", "f32x2">,
    PairForm<name # "_mixed_vec_down_bf16", [Fixed<"rz">], "bf16x2", "f32x2", "f32x2">
  ];
}

def PTX_AddOp : PTX_Op<"add", "Add", NoEffects, [
  Form<"add_int", [IntSat, Types<Ints # " u16x2 s16x2", [PackedInts]>], Binary>,
  FloatForm<"add">, HalfForm<"add">, MixedForm<"add">
] # PairSumForms<"add">.forms> {
  let meaning = [{
    Sets `d` to `a + b`, lane by lane in a packed type. Integers wrap unless `sat`
    clamps them to the range of `s32`; on floats, `sat` clamps to [0, 1]. A float
    addition with no rounding modifier rounds to nearest even, but ptxas may fuse it
    with a multiplication.
  }];
  let section = "integer-arithmetic-instructions-add";
}

def PTX_SubOp : PTX_Op<"sub", "Subtract", NoEffects, [
  Form<"sub_int", [IntSat, Types<Ints>], Binary>,
  FloatForm<"sub">, HalfForm<"sub">, MixedForm<"sub">
] # PairSumForms<"sub">.forms> {
  let meaning = [{
    Sets `d` to `a - b`, lane by lane in a packed type. Integers wrap unless `sat`
    clamps them to the range of `s32`; on floats, `sat` clamps to [0, 1]. A float
    subtraction with no rounding modifier rounds to nearest even, but ptxas may fuse it
    with a multiplication.
  }];
  let section = "integer-arithmetic-instructions-sub";
}

def PTX_MulOp : PTX_Op<"mul", "Multiply", NoEffects, [
  Form<"mul_int", [HalfOfProduct, Types<Ints>], Binary>,
  Form<"mul_wide", [One<"mode", "wide">, Types<"u16 u32 s16 s32">],
       (operands Dst<"doubled($type)">:$d, Src<>:$a, Src<>:$b)>,
  FloatForm<"mul">, HalfForm<"mul">,
  PairForm<"mul_mixed_vec_down_f16", [Fixed<"ftz rz">], "f16x2", "f32x2", "f32x2">,
  PairForm<"mul_mixed_vec_down_bf16", [Fixed<"rz">], "bf16x2", "f32x2", "f32x2">,
  PairForm<"mul_mixed_vec_bf16_f16", [], "bf16x2", "bf16x2", "f16x2">,
  PairForm<"mul_mixed_vec_f16_bf16", [], "f16x2", "f16x2", "bf16x2">
]> {
  let meaning = [{
    Sets `d` to `a * b`. An integer product is twice as wide as its factors: `lo` and
    `hi` keep one half of it, and `wide` all of it. A float product with no rounding
    modifier rounds to nearest even, but ptxas may fuse it with an addition.
  }];
  let section = "integer-arithmetic-instructions-mul";
}

def PTX_ClmadOp : PTX_Op<"clmad", "Multiply without carries and add", NoEffects, [
  Form<"clmad", [HalfOfProduct, Types<"u64">], Ternary, [Target<"sm_80", "", 93>]>
]> {
  let meaning = [{
    Multiplies `a` and `b` as polynomials over GF(2), and sets `d` to the `lo` or `hi`
    64 bits of the product plus `c`. Every addition, that of `c` too, is an exclusive
    or.
  }];
  let section = "integer-arithmetic-instructions-clmad";
}

def PTX_MadOp : PTX_Op<"mad", "Multiply and add", NoEffects, [
  Form<"mad_int", [HalfOfProduct, IntSat, Types<Ints>], Ternary,
       [Needs<"sat", "mode=hi">]>,
  Form<"mad_wide", [One<"mode", "wide">, Types<"u16 u32 s16 s32">],
       (operands Dst<"doubled($type)">:$d, Src<>:$a, Src<>:$b,
                 Src<"doubled($type)">:$c)>,
  Form<"mad_f", [One<"rnd", "rn rz rm rp">, FloatFtz, FloatSat, Types<"f32 f64">],
       Ternary>
]> {
  let meaning = [{
    Sets `d` to `a * b + c`. For integers, `lo` or `hi` picks a half of the product
    before `c` is added, while `wide` keeps all of it and makes `c` and `d` twice as
    wide. For floats, this is the same as `fma`.
  }];
  let section = "integer-arithmetic-instructions-mad";
}

def PTX_FmaOp : PTX_Op<"fma", "Multiply and add, rounding once", NoEffects, [
  Form<"fma", [One<"rnd", "rn rz rm rp">, FloatFtz, FloatSat, Floats], Ternary>,
  Form<"fma_half", [Fixed<"rn">, HalfFtz, HalfSat, Opt<"oob">, Relu,
                    HalfTypes<"sm_80">], Ternary,
       [Never<"sat relu">, Never<"oob ftz">, Never<"oob sat">,
        Target<"sm_80", "relu">, Target<"sm_90", "oob">]>,
  Form<"fma", [One<"rnd", "rn rz rm rp">, Sat, Types<"f32">, MixedSource],
       (operands Dst<>:$d, Src<"$source">:$a, Src<"$source">:$b, Src<>:$c)>,
  Form<"fma_mixed_vec", [One<"rnd", "rn rz rm rp">, Types<"f32x2">,
                         One<"source", "f16x2 bf16x2">, Fixed<"f32x2 f32x2">],
       (operands Dst<>:$d, Src<"$source">:$a, Src<>:$b, Src<>:$c), [Rubin<>]>
]> {
  let meaning = [{
    Sets `d` to `a * b + c`, lane by lane in a packed type. The product is not rounded,
    so the result may differ from that of `mul` and then `add`. `sat` clamps it to [0,
    1], and `relu` turns a negative one into zero.
  }];
  let section = "floating-point-instructions-fma";
}

def PTX_Mul24Op : PTX_Op<"mul24", "Multiply 24-bit integers", NoEffects, [
  Form<"mul24", [HalfOfProduct, Types<"u32 s32">], Binary>
]> {
  let meaning = [{
    Multiplies the 24-bit integers in `a` and `b`, and sets `d` to 32 of the product's
    48 bits. The two choices overlap: `lo` is bits 0 to 31, and `hi` is bits 16 to 47.
  }];
  let section = "integer-arithmetic-instructions-mul24";
}

def PTX_Mad24Op : PTX_Op<"mad24", "Multiply 24-bit integers and add", NoEffects, [
  Form<"mad24", [HalfOfProduct, IntSat, Types<"u32 s32">], Ternary,
       [Needs<"sat", "mode=hi">]>
]> {
  let meaning = [{
    Multiplies the 24-bit integers in `a` and `b`, and sets `d` to `c` plus 32 of the
    product's 48 bits. The two choices overlap: `lo` is bits 0 to 31, and `hi` is bits
    16 to 47.
  }];
  let section = "integer-arithmetic-instructions-mad24";
}

def PTX_SadOp : PTX_Op<"sad", "Add an absolute difference to `c`", NoEffects, [
  Form<"sad", [Types<Ints>], Ternary>
]> {
  let meaning = [{
    Sets `d` to `c` plus the distance between `a` and `b`. The type decides whether the
    two are compared as signed or as unsigned.
  }];
  let section = "integer-arithmetic-instructions-sad";
}

def PTX_DivOp : PTX_Op<"div", "Divide", NoEffects, [
  Form<"div", [Types<Ints>], Binary>,
  Form<"div_f", [One<"mode", "approx full rn rz rm rp">, FloatFtz, Types<"f32 f64">],
       Binary, [Needs<"mode=approx|full", "type=f32">]>
]> {
  let meaning = [{
    Sets `d` to `a / b`. An integer division by zero gives an unspecified value and does
    not trap. For floats, only the rounding modes follow IEEE 754: `full` may be off by
    2 ulp, and so may `approx`, which also fails where the magnitude of `b` is above
    2^126.
  }];
  let section = "integer-arithmetic-instructions-div";
}

def PTX_RemOp : PTX_Op<"rem", "Remainder of an integer division", NoEffects, [
  Form<"rem", [Types<Ints>], Binary>
]> {
  let meaning = [{
    Sets `d` to what is left of `a` after dividing it by `b`. PTX leaves the result to
    the machine where an operand is negative or `b` is zero.
  }];
  let section = "integer-arithmetic-instructions-rem";
}

class SignOp<string name, string summary, string intName, string floatName>
    : PTX_Op<name, summary, NoEffects, [
  Form<intName, [Types<"s16 s32 s64">], Unary>,
  Form<floatName, [FloatFtz, Types<"f32 f64">], Unary>,
  Form<name # "_half", [HalfFtz, HalfTypes<"sm_80">], Unary>
]>;

def PTX_AbsOp : SignOp<"abs", "Absolute value", "abs", "abs_f"> {
  let meaning = [{
    Sets `d` to the magnitude of `a`, lane by lane in a packed type. The most negative
    integer has no positive counterpart, and stays as it is.
  }];
  let section = "integer-arithmetic-instructions-abs";
}

def PTX_NegOp : SignOp<"neg", "Negate", "neg_int", "neg"> {
  let meaning = [{
    Sets `d` to `-a`, lane by lane in a packed type. The most negative integer has no
    positive counterpart, and stays as it is.
  }];
  let section = "integer-arithmetic-instructions-neg";
}

def PropagateNaN : Opt<"nan", "NaN", [Target<"sm_80", "nan">]>;
def XorSign : Opt<"xorsign", "xorsign", [
  Needs<"xorsign", "abs">, Needs<"abs", "xorsign">, Target<"sm_86", "xorsign">]>;

class ExtremeOp<string name, string summary> : PTX_Op<name, summary, NoEffects, [
  Form<name, [Relu, Types<Ints # " u16x2 s16x2", [PackedInts]>], Binary,
       [Needs<"relu", "type=s32|s16x2">, Target<"sm_90", "relu">]>,
  Form<name, [Ftz, PropagateNaN, XorSign, Opt<"abs">, Types<"f32">], Binary>,
  Form<name, [Types<"f64">], Binary>,
  Form<name, [HalfFtz, PropagateNaN, XorSign, Opt<"abs">, Types<Halves>], Binary,
       [Target<"sm_80">]>,
  Form<name # "3", [Ftz, PropagateNaN, Opt<"abs">, Types<"f32">], Ternary,
       [Target<"sm_100", "", 88>]>
]>;

def PTX_MinOp : ExtremeOp<"min", "Minimum"> {
  let meaning = [{
    Sets `d` to the least of `a`, `b` and, if given, `c`. A NaN loses to any number,
    unless the `NaN` modifier makes it win. `abs` compares and gives magnitudes, and
    `xorsign` then gives `d` the sign that `a * b` would have.
  }];
  let section = "integer-arithmetic-instructions-min";
}

def PTX_MaxOp : ExtremeOp<"max", "Maximum"> {
  let meaning = [{
    Sets `d` to the greatest of `a`, `b` and, if given, `c`. A NaN loses to any number,
    unless the `NaN` modifier makes it win. `abs` compares and gives magnitudes, and
    `xorsign` then gives `d` the sign that `a * b` would have.
  }];
  let section = "integer-arithmetic-instructions-max";
}

defvar DotTypes = [One<"atype", "u32 s32">, One<"btype", "u32 s32">];
defvar DotOperands = (operands Dst<"sumOf($atype, $btype)">:$d, Src<"$atype">:$a,
                               Src<"$btype">:$b, Src<"sumOf($atype, $btype)">:$c);

def PTX_Dp4aOp : PTX_Op<"dp4a", "Add a dot product of four bytes to `c`",
    NoEffects, [Form<"dp4a", DotTypes, DotOperands>]> {
  let meaning = [{
    Multiplies each byte of `a` by the matching byte of `b`, and sets `d` to `c` plus
    the four products. The two types say whether the bytes of `a` and of `b` are signed.
  }];
  let section = "integer-arithmetic-instructions-dp4a";
}

def PTX_Dp2aOp : PTX_Op<"dp2a", "Add a dot product of two halves and two bytes to `c`",
    NoEffects, [
  Form<"dp2a", !listconcat([HalfOfProduct], DotTypes), DotOperands>
]> {
  let meaning = [{
    Multiplies the two 16-bit halves of `a` by the two `lo` or `hi` bytes of `b`, and
    sets `d` to `c` plus both products. The two types say whether the parts of `a` and
    of `b` are signed.
  }];
  let section = "integer-arithmetic-instructions-dp2a";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ARITHMETIC_TD
