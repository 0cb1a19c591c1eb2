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
           !con((operands Addr<"$to">:$dst, Addr<"global">:$src,
                          Imm<[4, 8, 16], "cache=ca">:$size, Imm<[16], "cache=cg">:$size),
                limit, (operands CachePolicy:$policy))>;

def PTX_CpAsyncOp : PTX_Op<"cp.async", "Start a copy from global to shared memory", Ordered, [
  CpAsyncForm<"", (operands)>,
  CpAsyncForm<"_src_size", (operands Src<"u32">:$srcSize)>,
  CpAsyncForm<"_ignore_src", (operands Src<"pred">:$ignoreSrc)>
], [Target<"sm_80">]>;

def PTX_CpAsyncCommitGroupOp : PTX_Op<"cp.async.commit_group",
    "Close a group of `cp.async` copies", Ordered, [Form<"cp_async_commit_group", []>],
    [Target<"sm_80">]>;

def PTX_CpAsyncWaitGroupOp : PTX_Op<"cp.async.wait_group",
    "Wait until at most that many groups are pending", Ordered,
    [Form<"cp_async_wait_group", [], (operands Imm<>:$pending)>], [Target<"sm_80">]>;

def PTX_CpAsyncWaitAllOp : PTX_Op<"cp.async.wait_all", "Wait for all `cp.async` copies",
    Ordered, [Form<"cp_async_wait_all", []>], [Target<"sm_80">]>;

def PTX_CpAsyncMBarrierArriveOp : PTX_Op<"cp.async.mbarrier.arrive",
    "Arrive at an mbarrier when the earlier `cp.async` copies finish", Ordered, [
  Form<"cp_async_mbarrier_arrive", [Opt<"noinc">, OptShared, Fixed<"b64">],
       (operands Addr<>:$mbar)>
], [Target<"sm_80">]>;

/// A bulk copy may be made of relaxed 128-bit accesses.
class BulkOrdering<string scopes> {
  list<Slot> slots = [
    Opt<"sem", "weak relaxed", [Needs<"sem=relaxed", "scope">, Needs<"scope", "sem=relaxed">,
                                Needs<"sem=relaxed", "b128">, Needs<"b128", "sem=relaxed">,
                                Target<"", "sem", 93>]>,
    Opt<"scope", scopes>];
}
defvar BulkSource = (operands Addr<"$to">:$dst, Addr<"$from">:$src, Src<"u32">:$size);

class BulkCopyForm<string tvm, string to, string from, list<Slot> options, dag rest,
                   list<FormConstraint> rules = [], string scopes = Scopes>
    : Form<tvm, BulkOrdering<scopes>.slots # [One<"to", to>, One<"from", from>] # options
                # [Opt<"b128">], !con(BulkSource, rest), rules>;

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
], [Target<"sm_90">]>;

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
       !con(BulkSource, (operands Addr<"shared">:$mbar)),
       [Needs<"op=and|or|xor", "type=b32">, Needs<"op=inc|dec", "type=u32">,
        Needs<"op=min|max", "type=u32|s32">, Needs<"op=add", "type=u32|s32|u64">]>,
  Form<"cp_reduce_async_bulk_s2g*",
       !listconcat(ReduceOrdering<Scopes>.slots, SharedToGlobal, [CacheHint], GlobalReduction),
       !con(BulkSource, (operands CachePolicy:$policy))>
], [Target<"sm_90">]>;

def PTX_MultimemCpAsyncBulkOp : PTX_Op<"multimem.cp.async.bulk",
    "Start a copy of many bytes to several GPUs", Ordered, [
  BulkCopyForm<"multimem_cp_async_bulk", "global", "shared::cta",
       [Fixed<"bulk_group">, Opt<"mask", "cp_mask">],
       (operands Src<"u16", when="mask">:$bytes), [Target<"sm_100", "mask">]>
], [Target<"sm_90", "", 91>]>;

def PTX_MultimemCpReduceAsyncBulkOp : PTX_Op<"multimem.cp.reduce.async.bulk",
    "Start a reduction of many bytes into the memory of several GPUs", Ordered, [
  Form<"multimem_cp_reduce_async_bulk*",
       !listconcat(ReduceOrdering<Scopes>.slots, SharedToGlobal, GlobalReduction), BulkSource>
], [Target<"sm_90", "", 91>]>;

def PTX_CpAsyncBulkPrefetchOp : PTX_Op<"cp.async.bulk.prefetch",
    "Start to bring many bytes into L2", HiddenState, [
  Form<"cp_async_bulk_prefetch cp_async_bulk_prefetch_evict_last",
       [Fixed<"L2 global">, PrefetchHint],
       (operands Addr<"global">:$src, Src<"u32">:$size, CachePolicy:$policy)>
], [Target<"sm_90">]>;

def PTX_CpAsyncBulkCommitGroupOp : PTX_Op<"cp.async.bulk.commit_group",
    "Close a group of bulk copies", Ordered, [Form<"cp_async_bulk_commit_group", []>],
    [Target<"sm_90">]>;

def PTX_CpAsyncBulkWaitGroupOp : PTX_Op<"cp.async.bulk.wait_group",
    "Wait until at most that many bulk groups are pending", Ordered, [
  Form<"cp_async_bulk_wait_group", [Opt<"read">], (operands Imm<>:$pending)>
], [Target<"sm_90">]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ASYNCCOPY_TD
