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

def PTX_AndOp : LogicOp<"and", "Bitwise and", Binary> {
  let meaning = [{
    Sets each bit of `d` that is set in both `a` and `b`, and clears the others. On
    predicates, this is the logical and.
  }];
  let section = "logic-and-shift-instructions-and";
}

def PTX_OrOp : LogicOp<"or", "Bitwise or", Binary> {
  let meaning = [{
    Sets each bit of `d` that is set in `a` or in `b`, and clears the others. On
    predicates, this is the logical or.
  }];
  let section = "logic-and-shift-instructions-or";
}

def PTX_XorOp : LogicOp<"xor", "Bitwise exclusive or", Binary> {
  let meaning = [{
    Sets each bit of `d` in which `a` and `b` differ, and clears the others. On
    predicates, this tests whether exactly one holds.
  }];
  let section = "logic-and-shift-instructions-xor";
}

def PTX_NotOp : LogicOp<"not", "Bitwise complement", Unary> {
  let meaning = [{
    Sets `d` to `a` with every bit flipped, or to the opposite of a predicate. For C's
    `!` on an integer, use `cnot`.
  }];
  let section = "logic-and-shift-instructions-not";
}

def PTX_CnotOp : PTX_Op<"cnot", "1 for zero, else 0", NoEffects, [
  Form<"cnot", [Types<Bits>], Unary>
]> {
  let meaning = [{
    Sets `d` to 1 if `a` is zero, and to 0 otherwise. The result is an integer as wide
    as `a`, not a predicate.
  }];
  let section = "logic-and-shift-instructions-cnot";
}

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
]> {
  let meaning = [{
    Sets each bit of `d` to the bit of `table` that the matching bits of `a`, `b` and
    `c` index, with `a` as the most significant. To get the table of a function, apply
    it to 0xF0, 0xCC and 0xAA. With `and` or `or`, `p` is `d != 0` combined with `q`.
  }];
  let section = "logic-and-shift-instructions-lop3";
}

defvar Shift = (operands Dst<>:$d, Src<>:$a, Src<"u32">:$b);
def ClampOrWrap : One<"mode", "clamp wrap">;

def PTX_ShlOp : PTX_Op<"shl", "Shift left, by at most the width", NoEffects, [
  Form<"shl", [Types<Bits>], Shift>
]> {
  let meaning = [{
    Sets `d` to `a` shifted left by `b` bits, with zeros coming in. The amount does not
    wrap: the type's width or more gives zero.
  }];
  let section = "logic-and-shift-instructions-shl";
}

def PTX_ShrOp : PTX_Op<"shr", "Shift right, by at most the width", NoEffects, [
  Form<"shr", [Types<!strconcat(Bits, " ", Ints)>], Shift>
]> {
  let meaning = [{
    Sets `d` to `a` shifted right by `b` bits, with copies of the sign coming in for a
    signed type and zeros otherwise. The amount does not wrap: the type's width or more
    shifts every bit out.
  }];
  let section = "logic-and-shift-instructions-shr";
}

def PTX_ShfOp : PTX_Op<"shf", "Shift a pair of words, and keep one", NoEffects, [
  Form<"shf", [One<"direction", "l r">, ClampOrWrap, Types<"b32">],
       (operands Dst<>:$d, Src<>:$a, Src<>:$b, Src<"u32">:$c)>
]> {
  let meaning = [{
    Shifts the 64 bits that have `b` as their high word and `a` as their low word by
    `c`, and sets `d` to the high word after a left shift or the low word after a right
    shift. `clamp` limits `c` to 32, and `wrap` takes it modulo 32. Passing one value as
    both words rotates it.
  }];
  let section = "logic-and-shift-instructions-shf";
}

def PTX_PrmtOp : PTX_Op<"prmt", "Pick four bytes out of two words", NoEffects, [
  Form<"prmt", [Types<"b32">, Opt<"mode", "f4e b4e rc8 ecl ecr rc16">], Ternary>
]> {
  let meaning = [{
    Builds `d` from four of the eight bytes of `a` (0 to 3) and `b` (4 to 7). Each of
    the low four nibbles of `c` picks one, and if its top bit is set, gives that byte's
    sign in all eight bits instead. With a mode, the low two bits of `c` pick one of
    four fixed patterns.
  }];
  let section = "data-movement-and-conversion-instructions-prmt";
}

defvar Counting = (operands Dst<"u32">:$d, Src<>:$a);

def PTX_PopcOp : PTX_Op<"popc", "Count the set bits", NoEffects, [
  Form<"popc", [Types<"b32 b64">], Counting>
]> {
  let meaning = [{
    Sets `d` to the number of ones in `a`. The result has 32 bits even if `a` has 64.
  }];
  let section = "integer-arithmetic-instructions-popc";
}

def PTX_ClzOp : PTX_Op<"clz", "Count the leading zeros", NoEffects, [
  Form<"clz", [Types<"b32 b64">], Counting>
]> {
  let meaning = [{
    Sets `d` to the number of zeros above the highest one in `a`, which is the type's
    width if `a` is zero. The result has 32 bits even if `a` has 64.
  }];
  let section = "integer-arithmetic-instructions-clz";
}

def PTX_BfindOp : PTX_Op<"bfind", "Find the highest bit that is not a sign bit",
    NoEffects, [
  Form<"bfind", [Opt<"shiftamt">, Types<"u32 u64 s32 s64">], Counting>
]> {
  let meaning = [{
    Sets `d` to the position of the highest one in `a`, or of the highest zero if `a` is
    signed and negative; with `shiftamt`, to the left shift that would bring that bit to
    the top. If there is no such bit, `d` is 0xFFFFFFFF.
  }];
  let section = "integer-arithmetic-instructions-bfind";
}

def PTX_FnsOp : PTX_Op<"fns", "Find the n-th set bit", NoEffects, [
  Form<"fns", [Types<"b32">],
       (operands Dst<>:$d, Src<>:$mask, Src<>:$base, Src<"s32">:$offset)>
]> {
  let meaning = [{
    Sets `d` to the position of the `offset`-th one in `mask`, counting from bit `base`
    itself upwards, or downwards if `offset` is negative; an offset of 0 looks at that
    bit alone. If there is no such one, `d` is 0xFFFFFFFF. `base` must be below 32.
  }];
  let section = "integer-arithmetic-instructions-fns";
}

def PTX_BrevOp : PTX_Op<"brev", "Reverse the bits", NoEffects, [
  Form<"brev", [Types<"b32 b64">], Unary>
]> {
  let meaning = [{
    Sets `d` to the bits of `a` in the opposite order, so that the lowest becomes the
    highest. To reverse bytes, use `prmt`.
  }];
  let section = "integer-arithmetic-instructions-brev";
}

def PTX_BfeOp : PTX_Op<"bfe", "Extract a bit field", NoEffects, [
  Form<"bfe", [Types<"u32 u64 s32 s64">],
       (operands Dst<>:$d, Src<>:$a, Src<"u32">:$start, Src<"u32">:$length)>
]> {
  let meaning = [{
    Sets `d` to the `length` bits of `a` from bit `start` up, extended with their own
    top bit for a signed type and with zeros otherwise. Both `start` and `length` must
    be below 256, and a length of 0 gives 0.
  }];
  let section = "integer-arithmetic-instructions-bfe";
}

def PTX_BfiOp : PTX_Op<"bfi", "Insert `a` as a bit field of `b`", NoEffects, [
  Form<"bfi", [Types<"b32 b64">],
       (operands Dst<>:$d, Src<>:$a, Src<>:$b, Src<"u32">:$start,
                 Src<"u32">:$length)>
]> {
  let meaning = [{
    Sets `d` to `b` with its `length` bits from bit `start` up replaced by the low bits
    of `a`. What would land beyond the top of `d` is dropped. Both `start` and `length`
    must be below 256.
  }];
  let section = "integer-arithmetic-instructions-bfi";
}

def PTX_SzextOp : PTX_Op<"szext", "Extend the low `b` bits", NoEffects, [
  Form<"szext", [ClampOrWrap, Types<"u32 s32">], Shift>
]> {
  let meaning = [{
    Sets `d` to the low `b` bits of `a`, extended with their sign for `s32` and with
    zeros for `u32`; no bits give 0. From 32 up, `clamp` keeps all of `a`, while `wrap`
    takes `b` modulo 32.
  }];
  let section = "integer-arithmetic-instructions-szext";
}

def PTX_BmskOp : PTX_Op<"bmsk", "A mask of `b` bits that starts at bit `a`",
    NoEffects, [Form<"bmsk", [ClampOrWrap, Types<"b32">], Binary>]> {
  let meaning = [{
    Sets `d` to a run of `b` ones from bit `a` up, cut off above bit 31. `clamp` limits
    both operands to 32 and `wrap` takes them modulo 32, so only `clamp` can give 32
    ones.
  }];
  let section = "integer-arithmetic-instructions-bmsk";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_BITS_TD
