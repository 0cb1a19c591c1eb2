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
                              Fixed<"b1 b1 and popc">], (operands)>.forms)> {
  let meaning = [{
    Starts to set the accumulator `d` to `a * b`, plus its old value if `keepD` holds,
    with a factor negated where `signA` or `signB` is -1. `b` describes a matrix in
    shared memory, and `a` does too or is a fragment in registers. All 128 threads of
    the warpgroup must execute it, after a `wgmma.fence`, and leave the matrices alone
    until `wgmma.wait_group` completes its group.
  }];
  let section = "asynchronous-warpgroup-level-matrix-instructions-wgmma-mma";
}

def PTX_WgmmaFenceOp : WarpgroupOp<"fence",
    "Order earlier register accesses before later `wgmma`s",
    [Form<"wgmma_fence", [SyncAligned]>]> {
  let meaning = [{
    Orders the warpgroup's earlier register accesses before the `wgmma.mma_async`s that
    follow; all of its 128 threads must execute it. It is needed before the first of
    those, and again whenever other instructions have touched an accumulator or a
    fragment of A. Writes to shared memory need a `fence.proxy` with `async` instead.
  }];
  let section = "asynchronous-warpgroup-level-matrix-instructions-wgmma-fence";
}

def PTX_WgmmaCommitGroupOp : WarpgroupOp<"commit_group", "Close a group of `wgmma`s",
    [Form<"wgmma_commit_group", [SyncAligned]>]> {
  let meaning = [{
    Makes one group of the `wgmma.mma_async`s that the warpgroup has started since its
    last commit; the group may be empty. All 128 threads must execute it, and it does
    not wait.
  }];
  let section = "asynchronous-warpgroup-level-matrix-instructions-wgmma-commit-group";
}

def PTX_WgmmaWaitGroupOp : WarpgroupOp<"wait_group",
    "Wait until at most that many groups are pending",
    [Form<"wgmma_wait_group", [SyncAligned], (operands Imm<>:$pending)>]> {
  let meaning = [{
    Waits until all groups of `wgmma.mma_async`s are complete, except perhaps the latest
    `pending` ones. Only then may their accumulators be used and their inputs be
    overwritten, and what is not yet committed is not waited for. All 128 threads of the
    warpgroup must execute it.
  }];
  let section = "asynchronous-warpgroup-level-matrix-instructions-wgmma-wait-group";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_WGMMA_TD
