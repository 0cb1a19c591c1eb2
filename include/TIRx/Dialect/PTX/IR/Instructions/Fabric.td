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
defvar EndpointOffset = (operands Src<"u64", join="Bracket">:$offset);
defvar SizeAndBarrier = (operands Src<"u32">:$size, Addr<"shared">:$mbar);
defvar Pull = !con((operands DstAddr<"shared">:$dst, SrcAddr<"tmem", false>:$endpoint),
                   EndpointOffset, SizeAndBarrier);
/// Even a put may read the endpoint, to add to the counter.
defvar Push = !con((operands Addr<"tmem", false>:$endpoint), EndpointOffset,
                   (operands Src<"u64", when="counted", join="Bracket">:$counter,
                             SrcAddr<"shared">:$src), SizeAndBarrier);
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
]> {
  let meaning = [{
    Starts to copy `size` bytes, a multiple of 16, from `offset` in the logical endpoint
    `endpoint` to `dst` in shared memory. The transfer counts its bytes and reports any
    failure on `mbar`, which must have `layout::v1`. The thread must execute
    `fabric.submit` before that phase of `mbar` ends.
  }];
  let section = "fabric-instructions-try-get";
}

def PTX_FabricTryPutOp : FabricOp<"try_put", "Start to write to an endpoint", [
  Form<"fabric_try_put*", PushCompletion # [Opt<"mask", "cp_mask">, Fixed<"relaxed sys b128">],
       !con(Push, (operands Src<"u16", when="mask">:$bytes)), [Never<"counted mask">]>
]> {
  let meaning = [{
    Starts to copy `size` bytes, a multiple of 16, from `src` in shared memory to
    `offset` in the logical endpoint `endpoint`; `counted::bytes` also adds them to the
    endpoint's counter at the offset `counter`. The transfer reports any failure on
    `mbar`, which must have `layout::v1`, and counts there in units of 16 bytes. The
    thread must execute `fabric.submit` before that phase of `mbar` ends.
  }];
  let section = "fabric-instructions-try-put";
}

def PTX_FabricTryRedOp : FabricOp<"try_red", "Start to reduce into an endpoint", [
  Form<"fabric_try_red*",
       PushCompletion # [Fixed<"relaxed sys">, FabricReduction, Types<FabricTypes # " f64">], Push>
]> {
  let meaning = [{
    Starts to combine each element of the `size` bytes at `src` in shared memory into
    the data at `offset` in the logical endpoint `endpoint`. The transfer reports any
    failure on `mbar`, which must have `layout::v1`, and counts there in units of 16
    bytes. The thread must execute `fabric.submit` before that phase of `mbar` ends.
  }];
  let section = "fabric-instructions-try-red";
}

let effects = OrderedCollective in
def PTX_FabricTryPullredOp : FabricOp<"try_pullred", "Start to read a reduction of endpoints", [
  Form<"fabric_try_pullred",
       [Fixed<"async multimem">, PullCompletion, FabricReduction, Types<FabricTypes>, Fixed<"sync">],
       !con(Pull, (operands Text<"0xFFFFFFFF">:$mask))>
]> {
  let meaning = [{
    Starts to read `size` bytes at `offset` from every member of the multicast endpoint
    `endpoint`, and to store their reduction, element by element, at `dst` in shared
    memory. All 32 lanes must execute it with the same operands. Like `fabric.try_get`,
    it completes on `mbar` and needs a `fabric.submit`.
  }];
  let section = "fabric-instructions-try-pullred";
}

def PTX_FabricSubmitOp : FabricOp<"submit", "Hand the started transfers to the fabric", [
  Form<"fabric_submit", [Opt<"restrict", "op_restrict::fetching">]>
]> {
  let meaning = [{
    Hands over the fabric transfers that this thread has started, or with
    `op_restrict::fetching` only those that read an endpoint. It does not wait for them,
    but must come before the end of the mbarrier phase that tracks them.
  }];
  let section = "fabric-instructions-submit";
}

def PTX_FabricWaitOp : FabricOp<"wait", "Wait until the transfers have read their sources", [
  Form<"fabric_wait", [Fixed<"sync_restrict::reads">]>
]> {
  let meaning = [{
    Waits until the submitted fabric transfers have read their sources in shared memory,
    which may then be overwritten. Only their mbarrier tells whether they have finished,
    and whether they failed.
  }];
  let section = "fabric-instructions-wait";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_FABRIC_TD
