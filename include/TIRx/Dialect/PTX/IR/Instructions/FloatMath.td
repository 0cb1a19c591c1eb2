//===- FloatMath.td - Float functions -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_FLOATMATH_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_FLOATMATH_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

def RootMode : One<"mode", "approx rn rz rm rp">;

def PTX_RcpOp : PTX_Op<"rcp", "Reciprocal", NoEffects, [
  Form<"rcp", [RootMode, Ftz, Types<"f32 f64">], Unary,
       [Needs<"type=f64 mode=approx", "ftz">]>
]>;

def PTX_SqrtOp : PTX_Op<"sqrt", "Square root", NoEffects, [
  Form<"sqrt", [RootMode, Ftz, Types<"f32 f64">], Unary,
       [Needs<"mode=approx", "type=f32">, Needs<"ftz", "type=f32">]>
]>;

class Approximate<string name, string types = "f32">
    : Form<name, [Fixed<"approx">, Ftz, Types<types>], Unary>;

def PTX_RsqrtOp : PTX_Op<"rsqrt", "Reciprocal of the square root", NoEffects,
                         [Approximate<"rsqrt", "f32 f64">]>;
def PTX_SinOp : PTX_Op<"sin", "Sine", NoEffects, [Approximate<"sin">]>;
def PTX_CosOp : PTX_Op<"cos", "Cosine", NoEffects, [Approximate<"cos">]>;
def PTX_Lg2Op : PTX_Op<"lg2", "Logarithm to base 2", NoEffects, [Approximate<"lg2">]>;

def PTX_Ex2Op : PTX_Op<"ex2", "2 to the power of `a`", NoEffects, [
  Approximate<"ex2">,
  Form<"ex2_half", [Fixed<"approx">, Types<"f16 f16x2">], Unary>,
  Form<"ex2_half", [Fixed<"approx ftz">, Types<"bf16 bf16x2">], Unary,
       [Target<"sm_90">]>
]>;

def PTX_TanhOp : PTX_Op<"tanh", "Hyperbolic tangent", NoEffects, [
  Form<"tanh tanh_half", [Fixed<"approx">, Types<Halves # " f32">], Unary,
       [Target<"sm_90", "type=bf16|bf16x2">]>
]>;

def PTX_TestpOp : PTX_Op<"testp", "Test the class of a float", NoEffects, [
  Form<"testp", [One<"test", "finite infinite number notanumber normal subnormal">,
                 Types<"f32 f64">], (operands Dst<"pred">:$p, Src<>:$a)>
]>;

def PTX_CopysignOp : PTX_Op<"copysign", "`b` with the sign of `a`", NoEffects, [
  Form<"copysign", [Types<"f32 f64">], Binary>
]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_FLOATMATH_TD
