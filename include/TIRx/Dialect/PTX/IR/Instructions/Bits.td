//===- Bits.td - Logic, shifts and bit fields -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_BITS_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_BITS_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class LogicOp<string name, string summary, dag operandList>
    : PTX_Op<name, summary, NoEffects,
             [Form<name, [Types<Bits # " pred">], operandList>]>;
def PTX_AndOp : LogicOp<"and", "Bitwise and", Binary>;
def PTX_OrOp : LogicOp<"or", "Bitwise or", Binary>;
def PTX_XorOp : LogicOp<"xor", "Bitwise exclusive or", Binary>;
def PTX_NotOp : LogicOp<"not", "Bitwise complement", Unary>;

def PTX_CnotOp : PTX_Op<"cnot", "1 for zero, else 0", NoEffects, [
  Form<"cnot", [Types<Bits>], Unary>
]>;

defvar TruthTableInputs =
    (operands Src<>:$a, Src<>:$b, Src<>:$c, Imm<!range(256)>:$table);
class Lop3PredicateForm<string name, FormOperand first>
    : Form<name, [One<"boolop", "or and">, Types<"b32">],
           !con((operands first:$d, Dst<"pred", join="Pipe">:$p), TruthTableInputs,
                (operands Src<"pred">:$q))>;

def PTX_Lop3Op : PTX_Op<"lop3", "Any bitwise function of three values", NoEffects, [
  Form<"lop3", [Types<"b32">], !con((operands Dst<>:$d), TruthTableInputs)>,
  Lop3PredicateForm<"lop3_bool", Dst<>>,
  Lop3PredicateForm<"lop3_bool_sink", Text<"_">>
]>;

defvar Shift = (operands Dst<>:$d, Src<>:$a, Src<"u32">:$b);
def ClampOrWrap : One<"mode", "clamp wrap">;

def PTX_ShlOp : PTX_Op<"shl", "Shift left, by at most the width", NoEffects, [
  Form<"shl", [Types<Bits>], Shift>
]>;

def PTX_ShrOp : PTX_Op<"shr", "Shift right, by at most the width", NoEffects, [
  Form<"shr", [Types<!strconcat(Bits, " ", Ints)>], Shift>
]>;

def PTX_ShfOp : PTX_Op<"shf", "Shift a pair of words, and keep one", NoEffects, [
  Form<"shf", [One<"direction", "l r">, ClampOrWrap, Types<"b32">],
       (operands Dst<>:$d, Src<>:$a, Src<>:$b, Src<"u32">:$c)>
]>;

def PTX_PrmtOp : PTX_Op<"prmt", "Pick four bytes out of two words", NoEffects, [
  Form<"prmt", [Types<"b32">, Opt<"mode", "f4e b4e rc8 ecl ecr rc16">], Ternary>
]>;

defvar Counting = (operands Dst<"u32">:$d, Src<>:$a);

def PTX_PopcOp : PTX_Op<"popc", "Count the set bits", NoEffects, [
  Form<"popc", [Types<"b32 b64">], Counting>
]>;

def PTX_ClzOp : PTX_Op<"clz", "Count the leading zeros", NoEffects, [
  Form<"clz", [Types<"b32 b64">], Counting>
]>;

def PTX_BfindOp : PTX_Op<"bfind", "Find the highest bit that is not a sign bit",
    NoEffects, [
  Form<"bfind", [Opt<"shiftamt">, Types<"u32 u64 s32 s64">], Counting>
]>;

def PTX_FnsOp : PTX_Op<"fns", "Find the n-th set bit", NoEffects, [
  Form<"fns", [Types<"b32">],
       (operands Dst<>:$d, Src<>:$mask, Src<>:$base, Src<"s32">:$offset)>
]>;

def PTX_BrevOp : PTX_Op<"brev", "Reverse the bits", NoEffects, [
  Form<"brev", [Types<"b32 b64">], Unary>
]>;

def PTX_BfeOp : PTX_Op<"bfe", "Extract a bit field", NoEffects, [
  Form<"bfe", [Types<"u32 u64 s32 s64">],
       (operands Dst<>:$d, Src<>:$a, Src<"u32">:$start, Src<"u32">:$length)>
]>;

def PTX_BfiOp : PTX_Op<"bfi", "Insert `a` as a bit field of `b`", NoEffects, [
  Form<"bfi", [Types<"b32 b64">],
       (operands Dst<>:$d, Src<>:$a, Src<>:$b, Src<"u32">:$start,
                 Src<"u32">:$length)>
]>;

def PTX_SzextOp : PTX_Op<"szext", "Extend the low `b` bits", NoEffects, [
  Form<"szext", [ClampOrWrap, Types<"u32 s32">], Shift>
]>;

def PTX_BmskOp : PTX_Op<"bmsk", "A mask of `b` bits that starts at bit `a`",
    NoEffects, [Form<"bmsk", [ClampOrWrap, Types<"b32">], Binary>]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_BITS_TD
