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
]> {
  let meaning = [{
    Sets `d` to `1 / a`, rounded as IEEE 754 requires if a rounding mode is given.
    `approx` may be off by 1 ulp in `f32`, and in `f64` uses and fills only the high 32
    bits.
  }];
  let section = "floating-point-instructions-rcp";
}

def PTX_SqrtOp : PTX_Op<"sqrt", "Square root", NoEffects, [
  Form<"sqrt", [RootMode, Ftz, Types<"f32 f64">], Unary,
       [Needs<"mode=approx", "type=f32">, Needs<"ftz", "type=f32">]>
]> {
  let meaning = [{
    Sets `d` to the square root of `a`, which is NaN below zero. A rounding mode gives
    the result of IEEE 754, while `approx` has a relative error of up to 2^-23.
  }];
  let section = "floating-point-instructions-sqrt";
}

class Approximate<string name, string types = "f32">
    : Form<name, [Fixed<"approx">, Ftz, Types<types>], Unary>;

def PTX_RsqrtOp : PTX_Op<"rsqrt", "Reciprocal of the square root", NoEffects,
                         [Approximate<"rsqrt", "f32 f64">]> {
  let meaning = [{
    Sets `d` to an approximation of `1 / sqrt(a)`, which is NaN below zero. No form
    rounds correctly, and `f64` with `ftz` uses and fills only the high 32 bits.
  }];
  let section = "floating-point-instructions-rsqrt";
}

def PTX_SinOp : PTX_Op<"sin", "Sine", NoEffects, [Approximate<"sin">]> {
  let meaning = [{
    Sets `d` to an approximation of the sine of `a`, in radians. The error is bounded in
    absolute terms, grows with the angle, and has no bound beyond 100 pi either way.
  }];
  let section = "floating-point-instructions-sin";
}

def PTX_CosOp : PTX_Op<"cos", "Cosine", NoEffects, [Approximate<"cos">]> {
  let meaning = [{
    Sets `d` to an approximation of the cosine of `a`, in radians. The error is bounded
    in absolute terms, grows with the angle, and has no bound beyond 100 pi either way.
  }];
  let section = "floating-point-instructions-cos";
}

def PTX_Lg2Op : PTX_Op<"lg2", "Logarithm to base 2", NoEffects, [Approximate<"lg2">]> {
  let meaning = [{
    Sets `d` to an approximation of the binary logarithm of `a`. Between 0.5 and 2, the
    error bound of 2^-22 is absolute, so a result near zero has few correct bits.
  }];
  let section = "floating-point-instructions-lg2";
}

def PTX_Ex2Op : PTX_Op<"ex2", "2 to the power of `a`", NoEffects, [
  Approximate<"ex2">,
  Form<"ex2_half", [Fixed<"approx">, Types<"f16 f16x2">], Unary>,
  Form<"ex2_half", [Fixed<"approx ftz">, Types<"bf16 bf16x2">], Unary,
       [Target<"sm_90">]>
]> {
  let meaning = [{
    Sets `d` to an approximation of 2 to the power of `a`, within 2 ulp in `f32`. For
    the natural exponential, multiply `a` by log2(e) first.
  }];
  let section = "floating-point-instructions-ex2";
}

def PTX_TanhOp : PTX_Op<"tanh", "Hyperbolic tangent", NoEffects, [
  Form<"tanh tanh_half", [Fixed<"approx">, Types<Halves # " f32">], Unary,
       [Target<"sm_90", "type=bf16|bf16x2">]>
]> {
  let meaning = [{
    Sets `d` to an approximation of the hyperbolic tangent of `a`, lane by lane in a
    packed type. Even in `f32`, only about 11 bits are right.
  }];
  let section = "floating-point-instructions-tanh";
}

def PTX_TestpOp : PTX_Op<"testp", "Test the class of a float", NoEffects, [
  Form<"testp", [One<"test", "finite infinite number notanumber normal subnormal">,
                 Types<"f32 f64">], (operands Dst<"pred">:$p, Src<>:$a)>
]> {
  let meaning = [{
    Sets `p` to whether `a` is in the class of floats that the modifier names. Unlike in
    IEEE 754, both zeros count as `normal`.
  }];
  let section = "floating-point-instructions-testp";
}

def PTX_CopysignOp : PTX_Op<"copysign", "`b` with the sign of `a`", NoEffects, [
  Form<"copysign", [Types<"f32 f64">], Binary>
]> {
  let meaning = [{
    Sets `d` to the magnitude of `b` with the sign of `a`. The operands are in the
    opposite order to those of C's `copysign`.
  }];
  let section = "floating-point-instructions-copysign";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_FLOATMATH_TD
