//===- WGMMA.td - Matrix instructions of a warpgroup ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_WGMMA_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_WGMMA_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class WarpgroupShapes<list<int> widths, int depth>
    : One<"shape", !interleave(!foreach(n, widths, "m64n" # n # "k" # depth), " ")>;
defvar FloatWidths = !range(8, 257, 8);
defvar IntegerWidths = [8, 16, 24] # !range(32, 257, 16);

def Sign : Imm<[-1, 1]>;
def Flag : Imm<[0, 1]>;
defvar Signs = (operands Sign:$signA, Sign:$signB);

/// The forms with A in shared memory and with A in registers. Only a matrix in
/// shared memory can be transposed.
class WarpgroupForms<string tvm, list<Slot> slots, dag options, bit transposes = false> {
  defvar sum = (operands
      Acc<"fragmentOf($dtype)", "share(64, number($shape, 1), $dtype, 128)">:$d);
  defvar rest = !con((operands Src<"b64">:$b, Src<"pred">:$keepD), options);
  list<Form> forms = [
    Form<tvm # "_ss " # tvm # "_f16acc_ss", [SyncAligned] # slots,
         !con(sum, (operands Src<"b64">:$a), rest,
              !if(transposes, (operands Flag:$transposeA, Flag:$transposeB), (operands)))>,
    Form<tvm # "_rs " # tvm # "_f16acc_rs", [SyncAligned] # slots,
         !con(sum, (operands Src<"b32", "4">:$a), rest,
              !if(transposes, (operands Flag:$transposeB), (operands)))>
  ];
}

class WarpgroupOp<string name, string summary, list<Form> forms>
    : PTX_Op<"wgmma." # name, summary, OrderedCollective, forms, [Target<"sm_90a">]>;

def PTX_WgmmaMmaAsyncOp : WarpgroupOp<"mma_async",
    "Start to multiply matrices into a warpgroup's registers", !listconcat(
  WarpgroupForms<"wgmma_f16", [WarpgroupShapes<FloatWidths, 16>, One<"dtype", "f16 f32">,
                               Fixed<"f16 f16">], Signs, true>.forms,
  WarpgroupForms<"wgmma_bf16", [WarpgroupShapes<FloatWidths, 16>, One<"dtype", "f32">,
                                Fixed<"bf16 bf16">], Signs, true>.forms,
  WarpgroupForms<"wgmma_tf32", [WarpgroupShapes<FloatWidths, 8>, One<"dtype", "f32">,
                                Fixed<"tf32 tf32">], Signs>.forms,
  WarpgroupForms<"wgmma_fp8", [WarpgroupShapes<FloatWidths, 32>, One<"dtype", "f16 f32">,
                               One<"atype", "e4m3 e5m2">, One<"btype", "e4m3 e5m2">],
                 Signs>.forms,
  WarpgroupForms<"wgmma_int", [WarpgroupShapes<IntegerWidths, 32>, SatFinite,
                               One<"dtype", "s32">, One<"atype", "s8 u8">,
                               One<"btype", "s8 u8">], (operands)>.forms,
  WarpgroupForms<"wgmma_b1", [WarpgroupShapes<IntegerWidths, 256>, One<"dtype", "s32">,
                              Fixed<"b1 b1 and popc">], (operands)>.forms)>;

def PTX_WgmmaFenceOp : WarpgroupOp<"fence",
    "Order earlier register accesses before later `wgmma`s",
    [Form<"wgmma_fence", [SyncAligned]>]>;

def PTX_WgmmaCommitGroupOp : WarpgroupOp<"commit_group", "Close a group of `wgmma`s",
    [Form<"wgmma_commit_group", [SyncAligned]>]>;

def PTX_WgmmaWaitGroupOp : WarpgroupOp<"wait_group",
    "Wait until at most that many groups are pending",
    [Form<"wgmma_wait_group", [SyncAligned], (operands Imm<>:$pending)>]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_WGMMA_TD
