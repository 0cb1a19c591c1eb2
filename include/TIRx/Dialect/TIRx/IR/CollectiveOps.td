//===- CollectiveOps.td - Barriers and warp collectives -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_COLLECTIVEOPS_TD
#define TIRX_DIALECT_TIRX_IR_COLLECTIVEOPS_TD

include "TIRx/Dialect/TIRx/IR/Interfaces.td"
include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

/// It orders or depends on what other threads do, so it is never merged,
/// dropped, or moved past an access to memory.
class TIRx_CollectiveOp<string mnemonic, dag operands, list<Trait> traits = []>
    : TIRx_DeviceOp<mnemonic, operands, traits # [MemoryEffects<[MemRead, MemWrite]>]>;

//===----------------------------------------------------------------------===//
// Barriers
//===----------------------------------------------------------------------===//

def TIRx_SyncOp : TIRx_CollectiveOp<"sync",
    (ins TIRx_ExecScopeAttr:$scope, Optional<I32>:$barrier)> {
  let summary = "Wait for every thread of a group";
  let description = [{
    Each thread waits until all threads of its `warp`, `warpgroup`, `cta`,
    `cluster` or `kernel` have come, and then sees what they wrote before. A
    warpgroup has no barrier of its own, so it names one of the CTA's sixteen.
    The scope `kernel` needs a cooperative launch.

    - (C1) The scope is one of those five.
    - (C2) There is a barrier exactly if the scope is `warpgroup`.

    ```mlir
    tirx.sync cta
    %id = arith.constant 1 : i32
    tirx.sync warpgroup at %id
    ```
  }];
  let builders = [
    OpBuilder<(ins "ExecScope":$scope, CArg<"Value", "{}">:$barrier), [{
      build($_builder, $_state, scope, barrier, DictionaryAttr());
    }]>
  ];
  let assemblyFormat = "custom<Keyword>($scope) (`at` $barrier^)?" # dictionaries;
  let hasVerifier = 1;
}

def TIRx_SyncVoteOp : TIRx_CollectiveOp<"sync_vote",
    (ins TIRx_VoteKindAttr:$kind, I1:$condition)> {
  let summary = "Wait for every thread of the CTA, and combine a condition";
  let description = [{
    As `tirx.sync cta`. The result says whether the condition holds in `all`
    threads of the CTA, or in `any`.

    ```mlir
    %found = arith.constant false
    %done = tirx.sync_vote any %found
    ```
  }];
  let results = (outs I1:$result);
  let assemblyFormat = "custom<Keyword>($kind) $condition" # dictionaries;
}

def TIRx_WaitPhaseOp : TIRx_CollectiveOp<"wait_phase",
    (ins TIRx_ExecScopeAttr:$scope, AnyTypeOf<[TIRx_PointerType, I32]>:$mbarrier,
         I32:$parity)> {
  let summary = "Wait until an mbarrier completes a phase";
  let description = [{
    Spins until the phase with that parity is complete. The thread then sees
    what the threads of its `cta` or `cluster` wrote before they arrived. The
    mbarrier is a pointer, or an address in the shared window.

    - (C1) The scope is `cta` or `cluster`.

    ```mlir
    %full = arith.constant 1024 : i32
    %parity = arith.constant 0 : i32
    tirx.wait_phase cta %full, %parity : i32
    ```
  }];
  let assemblyFormat = "custom<Keyword>($scope) $mbarrier `,` $parity" # dictionaries #
                       " `:` qualified(type($mbarrier))";
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// The lanes of a warp
//===----------------------------------------------------------------------===//

def TIRx_ElectOp : TIRx_CollectiveOp<"elect", (ins)> {
  let summary = "Choose one lane of the warp";
  let description = [{
    The result is true in one lane and false in the others. All 32 lanes must
    run it, and it is the same lane each time.

    ```mlir
    %leader = tirx.elect
    ```
  }];
  let results = (outs I1:$result);
  let assemblyFormat = dictionaries;
}

def TIRx_ActiveLanesOp : TIRx_CollectiveOp<"active_lanes", (ins)> {
  let summary = "The lanes that are running together";
  let description = [{
    The result has a bit for each lane that runs this op at the same time.
    Lanes that take the same branch need not do so together.

    ```mlir
    %mask = tirx.active_lanes
    ```
  }];
  let results = (outs I32:$result);
  let assemblyFormat = dictionaries;
}

def TIRx_ShuffleOp : TIRx_CollectiveOp<"shuffle",
    (ins TIRx_ShuffleKindAttr:$kind, TIRx_Value:$value, I32:$lane, I32:$width, I32:$mask),
    [AllTypesMatch<["value", "result"]>]> {
  let summary = "Take a value from another lane";
  let description = [{
    The warp is cut into groups of `width` lanes, a power of two. Each lane
    gets the `value` of another lane of its group: the one numbered `lane`
    (`idx`), the one that far below (`up`) or above (`down`), or the one whose
    number differs in those bits (`xor`). All lanes of `mask` must run it.

    ```mlir
    %x = arith.constant 1.0 : f32
    %c1 = arith.constant 1 : i32
    %c32 = arith.constant 32 : i32
    %all = arith.constant -1 : i32
    %neighbour = tirx.shuffle xor %x, %c1 width %c32 mask %all : f32
    ```
  }];
  let results = (outs TIRx_Value:$result);
  let assemblyFormat = "custom<Keyword>($kind) $value `,` $lane `width` $width `mask` $mask" #
                       dictionaries # " `:` type($value)";
}

def TIRx_VoteOp : TIRx_CollectiveOp<"vote",
    (ins TIRx_VoteKindAttr:$kind, I1:$condition, I32:$mask)> {
  let summary = "Combine a condition over lanes";
  let description = [{
    The result says whether the condition holds in `all` lanes of `mask`, or in
    `any`. All those lanes must run it.

    ```mlir
    %overflows = arith.constant false
    %all = arith.constant -1 : i32
    %rescale = tirx.vote any %overflows mask %all
    ```
  }];
  let results = (outs I1:$result);
  let assemblyFormat = "custom<Keyword>($kind) $condition `mask` $mask" # dictionaries;
}

def TIRx_BallotOp : TIRx_CollectiveOp<"ballot", (ins I1:$condition, I32:$mask)> {
  let summary = "The lanes in which a condition holds";
  let description = [{
    The result has a bit for each lane of `mask` whose condition is true. All
    lanes of `mask` must run it.

    ```mlir
    %keeps = arith.constant true
    %all = arith.constant -1 : i32
    %kept = tirx.ballot %keeps mask %all
    ```
  }];
  let results = (outs I32:$result);
  let assemblyFormat = "$condition `mask` $mask" # dictionaries;
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

def TIRx_MaskedReduceOp : TIRx_CollectiveOp<"masked_reduce",
    (ins TIRx_ReduceKindAttr:$kind, I32:$value, I32:$mask)> {
  let summary = "Combine a word over any set of lanes";
  let description = [{
    Each lane of `mask` gets the `sum`, `min`, `max`, `umin` or `umax` of their
    values. It is one instruction, which needs `sm_80`.

    ```mlir
    %count = arith.constant 1 : i32
    %all = arith.constant -1 : i32
    %total = tirx.masked_reduce sum %count mask %all
    ```
  }];
  let results = (outs I32:$result);
  let assemblyFormat = "custom<Keyword>($kind) $value `mask` $mask" # dictionaries;
}

defvar ReductionConstraints = [{
    - (C1) The value is a scalar, and no fp8, fp6 or fp4.
    - (C2) Only integers have `umin` and `umax`.
    - (C3) The count is a power of two up to 32.
}];

def TIRx_WarpReduceOp : TIRx_CollectiveOp<"warp_reduce",
    (ins TIRx_ReduceKindAttr:$kind, TIRx_Value:$value, I64Attr:$width),
    [AllTypesMatch<["value", "result"]>]> {
  let summary = "Combine a value over groups of lanes";
  let description = !strconcat([{
    Each lane gets the `sum`, `min`, `max`, `umin` or `umax` over its group of
    `width` lanes. All 32 lanes must run it.
}], ReductionConstraints, [{
    ```mlir
    %x = arith.constant 1.0 : f32
    %row = tirx.warp_reduce max %x width 4 : f32
    ```
  }]);
  let results = (outs TIRx_Value:$result);
  let assemblyFormat = "custom<Keyword>($kind) $value `width` $width" # dictionaries #
                       " `:` type($value)";
  let hasVerifier = 1;
}

def TIRx_CTAReduceOp : TIRx_CollectiveOp<"cta_reduce",
    (ins TIRx_ReduceKindAttr:$kind, TIRx_Value:$value, TIRx_PointerType:$scratch,
         I64Attr:$warps),
    [AllTypesMatch<["value", "result"]>]> {
  let summary = "Combine a value over the CTA";
  let description = !strconcat([{
    As `tirx.warp_reduce`, over all threads of a CTA of `warps` warps. The warps
    meet in `scratch`, which has an element of shared memory for each, and is
    free again afterwards.
}], ReductionConstraints, [{
    ```mlir
    %x = arith.constant 1.0 : f32
    %s = tirx.alloc_tensor : !tirx.tensor<4xf32, shared>
    %scratch = tirx.data %s : !tirx.tensor<4xf32, shared>
    %total = tirx.cta_reduce sum %x, %scratch warps 4 : f32, !tirx.ptr<f32, shared>
    ```
  }]);
  let results = (outs TIRx_Value:$result);
  let assemblyFormat = "custom<Keyword>($kind) $value `,` $scratch `warps` $warps" #
                       dictionaries # " `:` type($value) `,` qualified(type($scratch))";
  let hasVerifier = 1;
}

def TIRx_ThreadRankOp : TIRx_DeviceOp<"thread_rank", (ins), [Pure]> {
  let summary = "The number of this thread in its CTA";
  let description = [{
    Counts along x first, then y, then z, which is how threads are put into
    warps.

    ```mlir
    %rank = tirx.thread_rank
    ```
  }];
  let results = (outs I32:$result);
  let assemblyFormat = dictionaries;
}

#endif // TIRX_DIALECT_TIRX_IR_COLLECTIVEOPS_TD
