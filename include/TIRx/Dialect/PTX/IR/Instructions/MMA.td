//===- MMA.td - Matrix instructions of a warp -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MMA_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MMA_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class MatrixOperands<string density = ""> {
  dag matrices = (operands
    Dst<"fragmentOf($dtype)", "fragment($shape, 0, 1, $dtype)">:$d,
    Src<"fragmentOf($atype)", "fragment($shape, 0, 2, $atype)" # density>:$a,
    Src<"fragmentOf($btype)", "fragment($shape, 2, 1, $btype)">:$b,
    Src<"fragmentOf($ctype)", "fragment($shape, 0, 1, $ctype)">:$c);
}

class MatrixTypes<string sum, string factors> {
  list<Slot> slots = [One<"dtype", sum>, One<"atype", factors>, One<"btype", factors>,
                      One<"ctype", sum>];
}

class DenseForm<string tvm, string shapes, string sum, string factors,
                list<FormConstraint> rules, list<Slot> before = [], list<Slot> after = []>
    : Form<tvm, !listconcat([SyncAligned, One<"shape", shapes>, Fixed<"row col">], before,
                            MatrixTypes<sum, factors>.slots, after),
           MatrixOperands<>.matrices, rules>;

/// Half of A is zero and left out. `selectors` says which threads may hold the
/// metadata: the larger K is, the more of them it takes.
class SparseForm<string tvm, string shape, string sum, string factors, list<int> selectors,
                 list<FormConstraint> rules = [], list<Slot> before = []>
    : Form<tvm, !listconcat([One<"sparse", "sp sp::ordered_metadata">, SyncAligned,
                             One<"shape", shape>, Fixed<"row col">], before,
                            MatrixTypes<sum, factors>.slots),
           !con(MatrixOperands<" / 2">.matrices,
                (operands Src<"b32">:$metadata, Imm<selectors>:$selector)),
           rules # [Target<"sm_80">]>;

defvar OneSumType = [Needs<"dtype=f16", "ctype=f16">, Needs<"dtype=f32", "ctype=f32">];
defvar IntegerSparse = "mma_sp_int_pair mma_sp_int_all";

def PTX_MmaOp : PTX_Op<"mma", "Multiply matrices held by a warp and add `c`", Collective, [
  Form<"mma mma_f16acc mma_f16c_f32d",
       [SyncAligned, One<"shape", "m8n8k4">, One<"alayout", "row col">,
        One<"blayout", "row col">] # MatrixTypes<"f16 f32", "f16">.slots,
       MatrixOperands<>.matrices, [Needs<"ctype=f32", "dtype=f32">]>,
  DenseForm<"mma mma_f16acc", "m16n8k8 m16n8k16", "f16 f32", "f16",
            OneSumType # [Target<"sm_80", "shape=m16n8k16">]>,
  DenseForm<"mma", "m16n8k8 m16n8k16", "f32", "bf16", [Target<"sm_80">]>,
  DenseForm<"mma", "m16n8k4 m16n8k8", "f32", "tf32", [Target<"sm_80">]>,
  DenseForm<"mma mma_f16acc", "m16n8k16 m16n8k32", "f16 f32", "e4m3 e5m2",
            OneSumType # [Target<"sm_89", "", 87>]>,
  DenseForm<"mma_f64", "m8n8k4 m16n8k4 m16n8k8 m16n8k16", "f64", "f64",
            [Target<"sm_80">, Target<"sm_90", "shape!=m8n8k4">], [], [Rounding]>,
  DenseForm<"mma_int", "m8n8k16 m16n8k16 m16n8k32", "s32", "u8 s8",
            [Target<"sm_80", "shape!=m8n8k16">], [SatFinite]>,
  DenseForm<"mma_int", "m8n8k32 m16n8k32 m16n8k64", "s32", "u4 s4",
            [Target<"sm_80", "shape!=m8n8k32">], [SatFinite]>,
  DenseForm<"mma_int", "m8n8k128 m16n8k128 m16n8k256", "s32", "b1",
            [Target<"sm_80", "shape!=m8n8k128">, Target<"sm_80", "op=and">], [],
            [One<"op", "xor and">, Fixed<"popc">]>,

  SparseForm<"mma_sp mma_sp_f16acc", "m16n8k16", "f16 f32", "f16", [0, 1, 2, 3], OneSumType>,
  SparseForm<"mma_sp_pair mma_sp_f16acc_pair", "m16n8k32", "f16 f32", "f16", [0, 1], OneSumType>,
  SparseForm<"mma_sp", "m16n8k16", "f32", "bf16", [0, 1, 2, 3]>,
  SparseForm<"mma_sp_pair", "m16n8k32", "f32", "bf16", [0, 1]>,
  SparseForm<"mma_sp", "m16n8k8", "f32", "tf32", [0, 1, 2, 3]>,
  SparseForm<"mma_sp_pair", "m16n8k16", "f32", "tf32", [0, 1]>,
  SparseForm<"mma_sp_all", "m16n8k64", "f32", "e4m3 e5m2", [0], [Target<"sm_89">]>,
  SparseForm<IntegerSparse, "m16n8k32", "s32", "u8 s8", [0, 1], [], [SatFinite]>,
  SparseForm<IntegerSparse, "m16n8k64", "s32", "u8 s8", [0], [], [SatFinite]>,
  SparseForm<IntegerSparse, "m16n8k64", "s32", "u4 s4", [0, 1], [], [SatFinite]>,
  SparseForm<IntegerSparse, "m16n8k128", "s32", "u4 s4", [0], [], [SatFinite]>
]> {
  let meaning = [{
    Sets the matrix `d` to `a * b + c`, where each lane holds the fragment of each
    matrix that the shape and type assign to it. In the sparse forms, `a` holds half of
    the elements, and `metadata`, from the lanes that `selector` picks, says where they
    belong. All 32 lanes must execute the same instruction.
  }];
  let section = "warp-level-matrix-instructions-mma";
}

def Matrices : One<"num", "x1 x2 x4">;
def Transposed : Opt<"trans">;

class LdmatrixForm<string tvm, string shapes, list<Slot> types, list<FormConstraint> rules = []>
    : Form<tvm, [SyncAligned, One<"shape", shapes>, Matrices, Transposed, OptShared] # types,
           (operands Dst<"b32", "number($num) * number($shape) / 8">:$d, SrcAddr<>:$rows),
           rules>;
defvar ByteMatrices = [
  Needs<"shape=m16n16", "trans">, Needs<"trans", "shape=m16n16">,
  Never<"shape=m16n16 num=x4">, Target<Blackwell, "", 86>];

def PTX_LdmatrixOp : PTX_Op<"ldmatrix", "Load matrices from shared memory into a warp",
    OrderedCollective, [
  LdmatrixForm<"ldmatrix", "m8n8", [Fixed<"b16">]>,
  LdmatrixForm<"ldmatrix_m16n16_b8", "m16n16", [Fixed<"b8">], ByteMatrices>,
  LdmatrixForm<"ldmatrix_b8fmt", "m8n16 m16n16",
               [Fixed<"b8x16">, One<"source", "b6x16_p32 b4x16_p64">], ByteMatrices>,
  LdmatrixForm<"ldmatrix_s8_s4", "m8n16", [Fixed<"s8 s4">],
               [Never<"trans">, Rubin<"", "sm_107a">]>
]> {
  let meaning = [{
    Loads one, two or four small matrices from shared memory into the warp's fragments
    `d`, transposed with `trans`. A lane's `rows` is the address of one aligned 16-byte
    row, not of what that lane receives: for `m8n8`, lanes 0 to 7 address the first
    matrix, lanes 8 to 15 the second, and so on. All 32 lanes must execute the same
    instruction.
  }];
  let section = "warp-level-matrix-instructions-ldmatrix";
}

defvar StoredMatrices = (operands DstAddr<>:$rows, Src<"b32", "number($num)">:$r);

def PTX_StmatrixOp : PTX_Op<"stmatrix", "Store a warp's matrices to shared memory",
    OrderedCollective, [
  Form<"stmatrix", [SyncAligned, Fixed<"m8n8">, Matrices, Transposed, OptShared, Fixed<"b16">],
       StoredMatrices>,
  Form<"stmatrix_m16n8_b8",
       [SyncAligned, Fixed<"m16n8">, Matrices, Fixed<"trans">, OptShared, Fixed<"b8">],
       StoredMatrices, [Target<Blackwell, "", 86>]>
], [Target<"sm_90">]> {
  let meaning = [{
    Stores one, two or four small matrices from the warp's fragments `r` to shared
    memory, transposed with `trans`. A lane's `rows` is the address of one aligned
    16-byte row, not of what that lane holds: lanes 0 to 7 address the first matrix,
    lanes 8 to 15 the second, and so on. All 32 lanes must execute the same instruction.
  }];
  let section = "warp-level-matrix-instructions-stmatrix";
}

def PTX_MovmatrixOp : PTX_Op<"movmatrix", "Transpose a warp's matrix", Collective, [
  Form<"movmatrix", [SyncAligned, Fixed<"m8n8 trans b16">],
       (operands Dst<"b32">:$d, Src<"b32">:$a)>
]> {
  let meaning = [{
    Sets `d` to this lane's fragment of the transpose of the 8 by 8 matrix whose
    fragments are `a`. Each row is spread over four neighbouring lanes, with two 16-bit
    elements in each. All 32 lanes must execute the same instruction.
  }];
  let section = "warp-level-matrix-instructions-movmatrix";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MMA_TD
