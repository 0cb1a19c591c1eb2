//===- Compare.td - Comparison and selection ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_COMPARE_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_COMPARE_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

def Comparison : One<"cmp", "eq ne lt le gt ge lo ls hi hs "
                            "equ neu ltu leu gtu geu num nan", [
  Needs<"type=b16|b32|b64", "cmp=eq|ne">,
  Needs<"cmp=lo|ls|hi|hs", "type=u16|u32|u64">,
  Needs<"cmp=equ|neu|ltu|leu|gtu|geu|num|nan",
        "type=f16|f16x2|bf16|bf16x2|f32|f64">
]>;
def BoolOp : Opt<"boolop", "and or xor">;
def Combined : Src<"pred", when="boolop">;
def CompareFtz : Opt<"ftz", "ftz", [Needs<"ftz", "type=f16|f16x2|f32">]>;
def BFloatCompare : Target<"sm_90", "type=bf16|bf16x2">;

def PTX_SetpOp : PTX_Op<"setp", "Compare two values and set predicates",
    NoEffects, [
  Form<"setp setp_bool setp_half setp_half_bool",
       [Comparison, BoolOp, CompareFtz, Types<Scalars # " f16 bf16">],
       (operands Dst<"pred">:$p, Src<>:$a, Src<>:$b, Combined:$c)>,
  // `q` comes from the opposite comparison, or in a packed type from the
  // second lane.
  Form<"setp_pq setp_bool_pq setp_half_pq setp_half_bool_pq",
       [Comparison, BoolOp, CompareFtz, Types<Scalars # " f16x2 bf16x2">],
       (operands Dst<"pred">:$p, Dst<"pred", join="Pipe">:$q, Src<>:$a,
                 Src<>:$b, Combined:$c)>
], [BFloatCompare]> {
  let meaning = [{
    Sets `p` to the comparison of `a` with `b`, combined with `c` if `and`, `or` or
    `xor` is given. `q` is made in the same way from the negated comparison, or in a
    packed type from the high lanes. A NaN makes the plain comparisons false, even `ne`,
    and those that end in `u` true.
  }];
  let section = "comparison-and-selection-instructions-setp";
}

class SetForm<string results, string sources, list<FormConstraint> rules = []>
    : Form<"set set_bool set_half set_half_bool",
           [Comparison, BoolOp, CompareFtz, One<"dtype", results>, Types<sources>],
           (operands Dst<"$dtype">:$d, Src<>:$a, Src<>:$b, Combined:$c), rules>;

def PTX_SetOp : PTX_Op<"set", "Compare two values and set a register",
    NoEffects, [
  SetForm<"u32 s32 f32", Scalars>,
  SetForm<"f16 bf16", Scalars # " f16", [
    Never<"cmp=lo|ls|hi|hs">, Never<"ftz dtype=bf16">,
    Target<"sm_90", "dtype=bf16">]>,
  SetForm<"u16 s16 u32 s32", "f16 bf16">,
  SetForm<"f16x2 u32 s32", "f16x2">,
  SetForm<"bf16x2 u32 s32", "bf16x2">,
  Form<"set_packed", [One<"cmp", "eq ne lt le gt ge lo ls hi hs">,
                      Types<"u8x4 s8x4 u16x2 s16x2">], Binary,
       [Needs<"cmp=lo|ls|hi|hs", "type=u8x4|u16x2">, Rubin<>]>
], [BFloatCompare]> {
  let meaning = [{
    Compares `a` with `b`, lane by lane in a packed type, and combines the outcome with
    `c` if `and`, `or` or `xor` is given. Where that holds, `d` is 1.0 in a float type
    but all ones, not 1, in an integer type; elsewhere it is zero.
  }];
  let section = "comparison-and-selection-instructions-set";
}

def PTX_SelpOp : PTX_Op<"selp", "Select `a` if the predicate holds, else `b`",
    NoEffects, [
  Form<"selp", [Types<Scalars>],
       (operands Dst<>:$d, Src<>:$a, Src<>:$b, Src<"pred">:$c)>
]> {
  let meaning = [{
    Sets `d` to `a` if the predicate `c` holds, and to `b` otherwise. Unlike in
    `arith.select`, the condition comes last.
  }];
  let section = "comparison-and-selection-instructions-selp";
}

def PTX_SlctOp : PTX_Op<"slct", "Select `a` if `c` is at least zero, else `b`",
    NoEffects, [
  Form<"slct", [Ftz, Types<Scalars>, One<"ctype", "s32 f32">],
       (operands Dst<"bitsOf($type)">:$d, Src<"bitsOf($type)">:$a,
                 Src<"bitsOf($type)">:$b, Src<"$ctype">:$c),
       [Needs<"ftz", "ctype=f32">]>
]> {
  let meaning = [{
    Sets `d` to `a` if `c` is zero or positive, and to `b` otherwise. For a float `c`,
    negative zero picks `a` and a NaN picks `b`.
  }];
  let section = "comparison-and-selection-instructions-slct";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_COMPARE_TD
