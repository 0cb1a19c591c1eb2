//===- AsyncCopy.td - Asynchronous copies ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ASYNCCOPY_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ASYNCCOPY_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class CpAsyncForm<string suffix, dag limit>
    : Form<"cp_async_ca" # suffix # " cp_async_cg" # suffix,
           [One<"cache", "ca cg">, One<"to", "shared shared::cta">, Fixed<"global">, CacheHint,
            Opt<"prefetch", "L2::64B L2::128B L2::256B">],
           !con((operands DstAddr<"$to">:$dst, SrcAddr<"global">:$src,
                          Imm<[4, 8, 16], "cache=ca">:$size, Imm<[16], "cache=cg">:$size),
                limit, (operands CachePolicy:$policy))>;

def PTX_CpAsyncOp : PTX_Op<"cp.async", "Start a copy from global to shared memory", Ordered, [
  CpAsyncForm<"", (operands)>,
  CpAsyncForm<"_src_size", (operands Src<"u32">:$srcSize)>,
  CpAsyncForm<"_ignore_src", (operands Src<"pred">:$ignoreSrc)>
], [Target<"sm_80">]> {
  let meaning = [{
    Starts to copy `size` bytes from `src` in global memory to `dst` in shared memory,
    both aligned to `size`. Zeros take the place of the bytes from `srcSize` on, or of
    all of them if `ignoreSrc` holds. The data is there only after
    `cp.async.wait_group`, `cp.async.wait_all` or the arrival of
    `cp.async.mbarrier.arrive`; a barrier alone does not complete it.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async";
}

def PTX_CpAsyncCommitGroupOp : PTX_Op<"cp.async.commit_group",
    "Close a group of `cp.async` copies", Ordered, [Form<"cp_async_commit_group", []>],
    [Target<"sm_80">]> {
  let meaning = [{
    Makes one group of the `cp.async` copies that this thread has started since its last
    commit. If there are none, the group is empty, but `cp.async.wait_group` still
    counts it.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-commit-group";
}

def PTX_CpAsyncWaitGroupOp : PTX_Op<"cp.async.wait_group",
    "Wait until at most that many groups are pending", Ordered,
    [Form<"cp_async_wait_group", [], (operands Imm<>:$pending)>], [Target<"sm_80">]> {
  let meaning = [{
    Waits until all of this thread's `cp.async` groups are complete, except perhaps the
    latest `pending` ones. Copies that are not yet committed are not waited for, and
    other threads need a barrier after the wait before they read the data.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-wait-group";
}

def PTX_CpAsyncWaitAllOp : PTX_Op<"cp.async.wait_all", "Wait for all `cp.async` copies",
    Ordered, [Form<"cp_async_wait_all", []>], [Target<"sm_80">]> {
  let meaning = [{
    Waits until every `cp.async` copy of this thread is complete, committed or not.
    Other threads need a barrier after the wait before they read the data.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-wait-group";
}

def PTX_CpAsyncMBarrierArriveOp : PTX_Op<"cp.async.mbarrier.arrive",
    "Arrive at an mbarrier when the earlier `cp.async` copies finish", Ordered, [
  Form<"cp_async_mbarrier_arrive", [Opt<"noinc">, OptShared, Fixed<"b64">],
       (operands Addr<>:$mbar)>
], [Target<"sm_80">]> {
  let meaning = [{
    Arranges an arrival at `mbar` for when all `cp.async` copies that this thread has
    started so far are complete. It first raises the pending count by one, so that the
    arrival only holds the phase open; with `noinc` it does not, and the count given to
    `mbarrier.init` must include the arrival.
  }];
  let section = "parallel-synchronization-and-communication-instructions-cp-async-mbarrier-arrive";
}

/// A bulk copy may be made of relaxed 128-bit accesses.
class BulkOrdering<string scopes> {
  list<Slot> slots = [
    Opt<"sem", "weak relaxed", [Needs<"sem=relaxed", "scope">, Needs<"scope", "sem=relaxed">,
                                Needs<"sem=relaxed", "b128">, Needs<"b128", "sem=relaxed">,
                                Target<"", "sem", 93>]>,
    Opt<"scope", scopes>];
}
defvar BulkSource = (operands SrcAddr<"$from">:$src, Src<"u32">:$size);
defvar BulkCopy = !con((operands DstAddr<"$to">:$dst), BulkSource);
defvar BulkReduction = !con((operands Addr<"$to">:$dst), BulkSource);

class BulkCopyForm<string tvm, string to, string from, list<Slot> options, dag rest,
                   list<FormConstraint> rules = [], string scopes = Scopes>
    : Form<tvm, BulkOrdering<scopes>.slots # [One<"to", to>, One<"from", from>] # options
                # [Opt<"b128">], !con(BulkCopy, rest), rules>;

def PTX_CpAsyncBulkOp : PTX_Op<"cp.async.bulk", "Start a copy of many bytes", Ordered, [
  BulkCopyForm<"cp_async_bulk_g2s_cta*", "shared::cta", "global",
       [CompleteTx, Report, CacheHint, Opt<"oob", "ignore_oob">],
       (operands Src<"u32", when="oob">:$ignoredBefore, Src<"u32", when="oob">:$ignoredAfter,
                 Addr<"shared">:$mbar, CachePolicy:$policy), [Target<"", "oob", 92>]>,
  BulkCopyForm<"cp_async_bulk_g2s_cluster*", "shared::cluster", "global",
       [CompleteTx, Report, Multicast, CacheHint],
       (operands Addr<"shared">:$mbar, CTAMask:$ctas, CachePolicy:$policy)>,
  BulkCopyForm<"cp_async_bulk_s2c", "shared::cluster", "shared::cta", [CompleteTx],
       (operands Addr<"shared">:$mbar), [], "cta cluster">,
  BulkCopyForm<"cp_async_bulk_s2g", "global", "shared::cta",
       [Fixed<"bulk_group">, CacheHint, Opt<"mask", "cp_mask">],
       (operands CachePolicy:$policy, Src<"u16", when="mask">:$bytes),
       [Target<"sm_100", "mask", 86>]>
], [Target<"sm_90">]> {
  let meaning = [{
    Starts to copy `size` bytes from `src` to `dst`, where the size and both addresses
    are multiples of 16. A copy into shared memory counts its bytes on `mbar`, in each
    CTA of the mask `ctas` if it is multicast, while one into global memory completes
    with its bulk group. The copy uses the async proxy, so ordinary writes to `src` need
    a `fence.proxy` with `async` before it.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-bulk";
}

class ReduceOrdering<string scopes> {
  list<Slot> slots = [
    Opt<"sem", "relaxed", [Needs<"sem", "scope">, Needs<"scope", "sem">, Target<"", "sem", 93>]>,
    Opt<"scope", scopes>];
}
defvar GlobalReduction = [
  One<"op", "add min max inc dec and or xor", [
    Needs<"op=and|or|xor", "type=b32|b64">, Needs<"op=inc|dec", "type=u32">,
    Needs<"op=min|max", "type=u32|s32|u64|s64|f16|bf16">,
    Needs<"op=add", "type=u32|s32|u64|f16|bf16|f32|f64">]>,
  Opt<"noftz", "noftz", [
    Needs<"op=add type=f16|bf16", "noftz">, Needs<"noftz", "op=add">,
    Needs<"noftz", "type=f16|bf16|f32">, Target<"", "noftz type=f32", 94>]>,
  Types<"f16 bf16 b32 u32 s32 b64 u64 s64 f32 f64">];
defvar SharedToGlobal = [One<"to", "global">, One<"from", "shared::cta">, Fixed<"bulk_group">];

def PTX_CpReduceAsyncBulkOp : PTX_Op<"cp.reduce.async.bulk",
    "Start a reduction of many bytes into memory", Ordered, [
  Form<"cp_reduce_async_bulk_s2c",
       ReduceOrdering<"cta cluster">.slots # [
         One<"to", "shared::cluster">, One<"from", "shared::cta">, CompleteTx,
         One<"op", "add min max inc dec and or xor">, Types<"b32 u32 s32 u64">],
       !con(BulkReduction, (operands Addr<"shared">:$mbar)),
       [Needs<"op=and|or|xor", "type=b32">, Needs<"op=inc|dec", "type=u32">,
        Needs<"op=min|max", "type=u32|s32">, Needs<"op=add", "type=u32|s32|u64">]>,
  Form<"cp_reduce_async_bulk_s2g*",
       !listconcat(ReduceOrdering<Scopes>.slots, SharedToGlobal, [CacheHint], GlobalReduction),
       !con(BulkReduction, (operands CachePolicy:$policy))>
], [Target<"sm_90">]> {
  let meaning = [{
    Starts to combine each element of the `size` bytes at `src` into the matching
    element at `dst`, where the size and both addresses are multiples of 16. Each
    element is updated atomically, but not the range as a whole. A reduction into shared
    memory counts its bytes on `mbar`, while one into global memory completes with its
    bulk group.
  }];
  let section = "data-movement-and-conversion-instructions-cp-reduce-async-bulk";
}

def PTX_MultimemCpAsyncBulkOp : PTX_Op<"multimem.cp.async.bulk",
    "Start a copy of many bytes to several GPUs", Ordered, [
  BulkCopyForm<"multimem_cp_async_bulk", "global", "shared::cta",
       [Fixed<"bulk_group">, Opt<"mask", "cp_mask">],
       (operands Src<"u16", when="mask">:$bytes), [Target<"sm_100", "mask">]>
], [Target<"sm_90", "", 91>]> {
  let meaning = [{
    Starts to copy `size` bytes from `src` in shared memory to every GPU's copy of the
    multimem address `dst`; with `cp_mask`, the mask `bytes` picks which of every 16 are
    written. The size and both addresses must be multiples of 16. The copy completes
    with its bulk group.
  }];
  let section = "data-movement-and-conversion-instructions-multimem-cp-async-bulk";
}

def PTX_MultimemCpReduceAsyncBulkOp : PTX_Op<"multimem.cp.reduce.async.bulk",
    "Start a reduction of many bytes into the memory of several GPUs", Ordered, [
  Form<"multimem_cp_reduce_async_bulk*",
       !listconcat(ReduceOrdering<Scopes>.slots, SharedToGlobal, GlobalReduction), BulkReduction>
], [Target<"sm_90", "", 91>]> {
  let meaning = [{
    Starts to combine each element of the `size` bytes at `src` in shared memory into
    every GPU's copy of the multimem address `dst`. The size and both addresses must be
    multiples of 16. The reduction completes with its bulk group.
  }];
  let section = "data-movement-and-conversion-instructions-multimem-cp-reduce-async-bulk";
}

def PTX_CpAsyncBulkPrefetchOp : PTX_Op<"cp.async.bulk.prefetch",
    "Start to bring many bytes into L2", HiddenState, [
  Form<"cp_async_bulk_prefetch cp_async_bulk_prefetch_evict_last",
       [Fixed<"L2 global">, PrefetchHint],
       (operands BareAddr<"global">:$src, Src<"u32">:$size, CachePolicy:$policy)>
], [Target<"sm_90">]> {
  let meaning = [{
    Asks for the `size` bytes at `src` in global memory to be brought into L2. The size
    and the address must be multiples of 16. This is only a hint, and nothing waits for
    it.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-bulk-prefetch";
}

def PTX_CpAsyncBulkCommitGroupOp : PTX_Op<"cp.async.bulk.commit_group",
    "Close a group of bulk copies", Ordered, [Form<"cp_async_bulk_commit_group", []>],
    [Target<"sm_90">]> {
  let meaning = [{
    Makes one group of the `bulk_group` operations that this thread has started since
    its last commit; the group may be empty. These groups are counted apart from those
    of `cp.async`, and hold no copy that completes on an mbarrier.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-bulk-commit-group";
}

def PTX_CpAsyncBulkWaitGroupOp : PTX_Op<"cp.async.bulk.wait_group",
    "Wait until at most that many bulk groups are pending", Ordered, [
  Form<"cp_async_bulk_wait_group", [Opt<"read">], (operands Imm<>:$pending)>
], [Target<"sm_90">]> {
  let meaning = [{
    Waits until all of this thread's bulk groups are complete, except perhaps the latest
    `pending` ones. With `read`, it waits only until they have read their sources: those
    may then be overwritten, but the destinations may not hold the data yet.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-bulk-wait-group";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ASYNCCOPY_TD
