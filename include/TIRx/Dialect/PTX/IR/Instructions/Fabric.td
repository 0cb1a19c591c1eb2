//===- Fabric.td - Transfers to and from other nodes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_FABRIC_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_FABRIC_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class FabricOp<string name, string summary, list<Form> forms>
    : PTX_Op<"fabric." # name, summary, Ordered, forms, [Target<"sm_100", "", 93>]>;

/// `[endpoint, offset]`: the brackets open at an address of 32 bits.
defvar Endpoint = (operands Addr<"tmem", false>:$endpoint, Src<"u64", join="Bracket">:$offset);
defvar SizeAndBarrier = (operands Src<"u32">:$size, Addr<"shared">:$mbar);
defvar Pull = !con((operands Addr<"shared">:$dst), Endpoint, SizeAndBarrier);
defvar Push = !con(Endpoint, (operands Src<"u64", when="counted", join="Bracket">:$counter,
                                       Addr<"shared">:$src), SizeAndBarrier);
def PullCompletion
    : Fixed<"shared::cta mbarrier::complete_tx::bytes mbarrier::report::fabric relaxed sys">;
defvar PushCompletion = [
  Fixed<"async">, Opt<"multimem">,
  Fixed<"shared::cta mbarrier::complete_tx::16B mbarrier::report::fabric">,
  Opt<"counted", "counted::bytes">];
def FabricReduction : One<"op", "and or xor min max add", [
  Needs<"op=and|or|xor", "type=b32|b64">, Needs<"type=b32|b64", "op=and|or|xor">]>;
defvar FabricTypes = "b32 b64 u32 s32 u64 s64 f16 bf16 f32";

def PTX_FabricTryGetOp : FabricOp<"try_get", "Start to read from an endpoint", [
  Form<"fabric_try_get", [Fixed<"async">, PullCompletion, Fixed<"b128">], Pull>
]>;

def PTX_FabricTryPutOp : FabricOp<"try_put", "Start to write to an endpoint", [
  Form<"fabric_try_put*", PushCompletion # [Opt<"mask", "cp_mask">, Fixed<"relaxed sys b128">],
       !con(Push, (operands Src<"u16", when="mask">:$bytes)), [Never<"counted mask">]>
]>;

def PTX_FabricTryRedOp : FabricOp<"try_red", "Start to reduce into an endpoint", [
  Form<"fabric_try_red*",
       PushCompletion # [Fixed<"relaxed sys">, FabricReduction, Types<FabricTypes # " f64">], Push>
]>;

let effects = OrderedCollective in
def PTX_FabricTryPullredOp : FabricOp<"try_pullred", "Start to read a reduction of endpoints", [
  Form<"fabric_try_pullred",
       [Fixed<"async multimem">, PullCompletion, FabricReduction, Types<FabricTypes>, Fixed<"sync">],
       !con(Pull, (operands Text<"0xFFFFFFFF">:$mask))>
]>;

def PTX_FabricSubmitOp : FabricOp<"submit", "Hand the started transfers to the fabric", [
  Form<"fabric_submit", [Opt<"restrict", "op_restrict::fetching">]>
]>;

def PTX_FabricWaitOp : FabricOp<"wait", "Wait until the transfers have read their sources", [
  Form<"fabric_wait", [Fixed<"sync_restrict::reads">]>
]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_FABRIC_TD
