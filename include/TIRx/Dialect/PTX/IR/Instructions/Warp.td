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
]> {
  let meaning = [{
    Sets `d` to the `a` of the lane numbered `lane` (`idx`), that far below (`up`) or
    above (`down`) this one, or whose number differs in those bits (`bfly`). `clamp`
    holds the limit of the range (for a whole warp, 0 with `up` and otherwise 31) and
    from bit 8 a mask that splits the warp; a lane whose source is out of range gets its
    own `a` and a false `p`. Every lane in `mask` must take part, and `mask` must
    include this lane and its source.
  }];
  let section = "data-movement-and-conversion-instructions-shfl-sync";
}

defvar Vote = (operands Dst<>:$d, Src<"pred">:$a, Members:$mask);

def PTX_VoteSyncOp : PTX_Op<"vote.sync", "Combine a predicate over the lanes", Collective, [
  Form<"vote_sync", [One<"mode", "all any uni">, Types<"pred">], Vote>,
  Form<"vote_sync_ballot", [One<"mode", "ballot">, Types<"b32">], Vote>
]> {
  let meaning = [{
    Sets `d` to whether the predicate `a` holds in `all` lanes of `mask`, holds in
    `any`, or is the same in all (`uni`); `ballot` gives each lane's predicate as one
    bit. Every lane in `mask` that has not exited must take part with the same mask,
    which must include this lane.
  }];
  let section = "parallel-synchronization-and-communication-instructions-vote-sync";
}

def PTX_MatchOp : PTX_Op<"match", "Find the lanes that hold the same value", Collective, [
  Form<"match_any_sync match_all_sync",
       [One<"mode", "any all">, Fixed<"sync">, Types<"b32 b64">],
       (operands Dst<"u32">:$d, Src<>:$a, Members:$mask)>,
  Form<"match_all_sync_p", [Fixed<"all sync">, Types<"b32 b64">],
       (operands Dst<"u32">:$d, SecondPredicate:$p, Src<>:$a, Members:$mask)>
]> {
  let meaning = [{
    With `any`, sets `d` to the lanes of `mask` whose `a` equals this lane's. With
    `all`, sets `p` to whether they all agree, and `d` to those lanes if so and to 0 if
    not. Every lane in `mask` that has not exited must take part with the same mask,
    which must include this lane.
  }];
  let section = "parallel-synchronization-and-communication-instructions-match-sync";
}

defvar Redux = (operands Dst<>:$d, Src<>:$a, Members:$mask);

def PTX_ReduxSyncOp : PTX_Op<"redux.sync", "Reduce a value over the lanes", Collective, [
  Form<"redux_sync", [One<"op", "add min max">, Types<"u32 s32">], Redux>,
  Form<"redux_sync_bitwise", [One<"op", "and or xor">, Types<"b32">], Redux>,
  Form<"redux_sync_f32", [One<"op", "min max">, Opt<"abs">, Opt<"nan", "NaN">, Types<"f32">],
       Redux, [Target<"sm_100f", "", 86>]>
], [Target<"sm_80">]> {
  let meaning = [{
    Sets `d`, in each lane of `mask`, to the reduction of `a` over those lanes; a sum
    wraps at 32 bits. Every lane in `mask` that has not exited must take part with the
    same mask, which must include this lane.
  }];
  let section = "parallel-synchronization-and-communication-instructions-redux-sync";
}

def PTX_ElectSyncOp : PTX_Op<"elect.sync", "Pick one lane as the leader", Collective, [
  Form<"elect_sync", [], (operands Dst<"u32">:$lane, SecondPredicate:$p, Members:$mask)>
], [Target<"sm_90">]> {
  let meaning = [{
    Picks one lane of `mask`, sets `lane` to its number, and makes `p` true in that lane
    alone. The same mask always gives the same leader, but it need not be the lowest
    lane. Every lane in `mask` must take part, and `mask` must include this lane.
  }];
  let section = "parallel-synchronization-and-communication-instructions-elect-sync";
}

def PTX_ActivemaskOp : PTX_Op<"activemask", "The lanes that are running together",
    Collective, [Form<"activemask", [Types<"b32">], (operands Dst<>:$d)>]> {
  let meaning = [{
    Sets `d` to a mask of the lanes that execute this instruction together with this
    one. It does not make them converge, so lanes that took the same branch may still be
    missing.
  }];
  let section = "parallel-synchronization-and-communication-instructions-activemask";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_WARP_TD
