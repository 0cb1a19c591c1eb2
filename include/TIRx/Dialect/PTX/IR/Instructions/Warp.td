//===- Warp.td - Collectives of a warp ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_WARP_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_WARP_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

def Members : Src<"u32">;
defvar ShuffleMode = [One<"mode", "up down bfly idx">, Types<"b32">];
defvar ShuffleInputs =
    (operands Src<>:$a, Src<"u32">:$lane, Src<"u32">:$clamp, Members:$mask);
def SecondPredicate : Dst<"pred", join="Pipe">;

def PTX_ShflSyncOp : PTX_Op<"shfl.sync", "Read a register of another lane", Collective, [
  Form<"shfl_sync", ShuffleMode, !con((operands Dst<>:$d), ShuffleInputs)>,
  Form<"shfl_sync_p", ShuffleMode,
       !con((operands Dst<>:$d, SecondPredicate:$p), ShuffleInputs)>
]>;

defvar Vote = (operands Dst<>:$d, Src<"pred">:$a, Members:$mask);

def PTX_VoteSyncOp : PTX_Op<"vote.sync", "Combine a predicate over the lanes", Collective, [
  Form<"vote_sync", [One<"mode", "all any uni">, Types<"pred">], Vote>,
  Form<"vote_sync_ballot", [One<"mode", "ballot">, Types<"b32">], Vote>
]>;

def PTX_MatchOp : PTX_Op<"match", "Find the lanes that hold the same value", Collective, [
  Form<"match_any_sync match_all_sync",
       [One<"mode", "any all">, Fixed<"sync">, Types<"b32 b64">],
       (operands Dst<"u32">:$d, Src<>:$a, Members:$mask)>,
  Form<"match_all_sync_p", [Fixed<"all sync">, Types<"b32 b64">],
       (operands Dst<"u32">:$d, SecondPredicate:$p, Src<>:$a, Members:$mask)>
]>;

defvar Redux = (operands Dst<>:$d, Src<>:$a, Members:$mask);

def PTX_ReduxSyncOp : PTX_Op<"redux.sync", "Reduce a value over the lanes", Collective, [
  Form<"redux_sync", [One<"op", "add min max">, Types<"u32 s32">], Redux>,
  Form<"redux_sync_bitwise", [One<"op", "and or xor">, Types<"b32">], Redux>,
  Form<"redux_sync_f32", [One<"op", "min max">, Opt<"abs">, Opt<"nan", "NaN">, Types<"f32">],
       Redux, [Target<"sm_100f", "", 86>]>
], [Target<"sm_80">]>;

def PTX_ElectSyncOp : PTX_Op<"elect.sync", "Pick one lane as the leader", Collective, [
  Form<"elect_sync", [], (operands Dst<"u32">:$lane, SecondPredicate:$p, Members:$mask)>
], [Target<"sm_90">]>;

def PTX_ActivemaskOp : PTX_Op<"activemask", "The lanes that are running together",
    Collective, [Form<"activemask", [Types<"b32">], (operands Dst<>:$d)>]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_WARP_TD
