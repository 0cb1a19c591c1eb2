//===- Sparsity.td - Compression of sparse data in registers --------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_SPARSITY_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_SPARSITY_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

defvar SparseSizes = [One<"element", "b8 b16">, One<"index", "b2 b4">];
def SparseCount : One<"num", "x1 x2 x4 x8 x16 x32 x64">;

def PTX_SpcompressOp : PTX_Op<"spcompress", "Keep two of every four elements", NoEffects, [
  Form<"spcompress", SparseSizes # [Fixed<"sp::2:4">, SparseCount],
       (operands Dst<"b32", "words(number($num) * 32 / number($element) * number($index))">:$metadata,
                 Dst<"b32", "number($num)">:$kept, Src<"b32", "2 * number($num)">:$data,
                 Src<"u32">:$descriptor)>
], [Rubin<"", "sm_107a">]> {
  let meaning = [{
    Picks two of every four elements packed in `data`, and packs their values into
    `kept` and their positions into `metadata`. `descriptor` gives the element type, and
    whether the greatest or the least win, by value or by magnitude. Which of equal
    elements is kept is unspecified.
  }];
  let section = "data-movement-and-conversion-instructions-spcompress";
}

/// The registers for `num` groups, of the kept or of all elements.
class SparseLanes<int part, string size> {
  string lanes = "words(number($num) * number($ratio, " # part # ") * number($" # size # "))";
}

def PTX_SpdecompressOp : PTX_Op<"spdecompress", "Spread kept elements out among zeros",
    NoEffects, [
  Form<"spdecompress",
       SparseSizes # [One<"ratio", "sp::1:2 sp::1:4 sp::1:8 sp::1:16 sp::2:4 sp::2:8 "
                                   "sp::2:16 sp::4:8 sp::4:16">, SparseCount],
       (operands Dst<"b32", SparseLanes<1, "element">.lanes>:$data,
                 Src<"b32", SparseLanes<0, "index">.lanes>:$metadata,
                 Src<"b32", SparseLanes<0, "element">.lanes>:$kept)>
], [Rubin<"", "sm_107a">]> {
  let meaning = [{
    Fills `data` with zeros, and puts each element packed in `kept` at the position that
    `metadata` gives for it. A position is relative to its group: with `sp::2:4`, every
    two kept elements go into the next four of `data`.
  }];
  let section = "data-movement-and-conversion-instructions-spdecompress";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_SPARSITY_TD
