//===- Barrier.td - Barriers, fences and control of execution -------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_BARRIER_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_BARRIER_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class BarrierForms<string name, list<Slot> aligned> {
  defvar id = (operands Src<"u32">:$id);
  defvar counted = (operands Src<"u32">:$id, Src<"u32">:$threads);
  defvar vote = (operands Src<"pred">:$c);
  defvar count = [Opt<"cta">, Fixed<"red popc">] # aligned # [Types<"u32">];
  defvar combine =
      [Opt<"cta">, Fixed<"red">, One<"op", "and or">] # aligned # [Types<"pred">];
  defvar result = (operands Dst<>:$d);
  list<Form> forms = [
    Form<name # "_sync", [Opt<"cta">, Fixed<"sync">] # aligned, id>,
    Form<name # "_sync_count", [Opt<"cta">, Fixed<"sync">] # aligned, counted>,
    Form<name # "_arrive", [Opt<"cta">, Fixed<"arrive">] # aligned, counted>,
    Form<name # "_red_popc", count, !con(result, id, vote)>,
    Form<name # "_red_popc_count", count, !con(result, counted, vote)>,
    Form<name # "_red_pred", combine, !con(result, id, vote)>,
    Form<name # "_red_pred_count", combine, !con(result, counted, vote)>
  ];
}

def PTX_BarOp : PTX_Op<"bar", "Meet at a barrier of the CTA, a warp at a time",
                       OrderedCollective, BarrierForms<"bar", []>.forms> {
  let meaning = [{
    Counts the warp in at barrier `id` (0 to 15) of the CTA, which opens once `threads`
    threads, a multiple of 32 and by default all, have arrived. `sync` waits for that
    and orders memory among them, `arrive` goes on at once, and `red` waits and sets `d`
    to the count, conjunction or disjunction of their predicates `c`. All threads of a
    warp must execute the same `bar`.
  }];
  let section = "parallel-synchronization-and-communication-instructions-bar";
}

def PTX_BarrierOp : PTX_Op<"barrier", "Meet at a barrier of the CTA", OrderedCollective,
                           BarrierForms<"barrier", [Opt<"aligned">]>.forms> {
  let meaning = [{
    Counts the thread in at barrier `id` (0 to 15) of the CTA, which opens once
    `threads` threads, a multiple of 32 and by default all, have arrived. `sync` waits
    for that and orders memory among them, `arrive` does not wait for other warps, and
    `red` waits and sets `d` to the count, conjunction or disjunction of their
    predicates `c`. Without `aligned`, the threads of a warp may reach the barrier
    through different instructions.
  }];
  let section = "parallel-synchronization-and-communication-instructions-bar";
}

def PTX_BarWarpSyncOp : PTX_Op<"bar.warp.sync", "Wait for lanes of the warp",
    OrderedCollective, [Form<"bar_warp_sync", [], (operands Src<"u32">:$mask)>]> {
  let meaning = [{
    Waits until every lane in `mask` that has not exited executes a `bar.warp.sync` with
    the same mask, and orders memory among those lanes. The executing lane must itself
    be in `mask`.
  }];
  let section = "parallel-synchronization-and-communication-instructions-bar-warp-sync";
}

def PTX_BarrierClusterOp : PTX_Op<"barrier.cluster", "Arrive or wait at the cluster's barrier",
    OrderedCollective, [
  Form<"barrier_cluster_arrive", [Fixed<"arrive">, Opt<"sem", "release relaxed">, Opt<"aligned">]>,
  Form<"barrier_cluster_wait", [Fixed<"wait">, Opt<"sem", "acquire">, Opt<"aligned">]>
], [Target<"sm_90">]> {
  let meaning = [{
    With `arrive`, counts the thread in at the cluster's barrier; with `wait`, blocks
    until every thread of the cluster that has not exited has arrived. Accesses before
    an arrival are visible after the wait, unless the arrival is `relaxed`. Each thread
    must alternate between the two, and with `aligned` a whole warp must execute the
    same instruction.
  }];
  let section = "parallel-synchronization-and-communication-instructions-barrier-cluster";
}

def PTX_FenceOp : PTX_Op<"fence", "Order memory accesses", Ordered, [
  Form<"fence", [Opt<"sem", "sc acq_rel acquire release">, Scope], (operands),
       [Target<"sm_90", "sem=acquire|release", 86>]>,
  Form<"fence_mbarrier_init", [Fixed<"mbarrier_init release cluster">], (operands),
       [Target<"sm_90">]>
]> {
  let meaning = [{
    Orders this thread's earlier memory accesses before its later ones, as threads
    within the scope see them; the default is `acq_rel`, and `mbarrier_init` covers only
    earlier `mbarrier.init`s. It waits for no other thread, so synchronising also takes
    a flag or a barrier. Accesses through another proxy, such as those of bulk copies,
    need `fence.proxy`.
  }];
  let section = "parallel-synchronization-and-communication-instructions-membar";
}

def PTX_FenceProxyOp : PTX_Op<"fence.proxy", "Order accesses made through different proxies",
    Ordered, [
  Form<"fence_proxy", [Fixed<"alias">]>,
  Form<"fence_proxy", [Fixed<"async">, Opt<"space", "global shared::cta shared::cluster">],
       (operands), [Target<"sm_90">]>,
  Form<"fence_proxy_tensormap_release", [Fixed<"tensormap::generic release">, Scope],
       (operands), [Target<"sm_90">]>,
  Form<"fence_proxy_tensormap_acquire", [Fixed<"tensormap::generic acquire">, Scope],
       (operands BareAddr<"">:$map, Text<"128">:$size), [Target<"sm_90">]>,
  Form<"fence_proxy_fabric",
       [One<"direction", "generic::fabric fabric::generic fabric::fabric">, Fixed<"alias">,
        One<"sem", "acquire release">, Fixed<"sys">], (operands), [Target<"sm_100", "", 93>]>
]> {
  let meaning = [{
    Orders accesses that reach the same memory by different paths: ordinary ones against
    those of bulk copies and tensor cores (`async`), of another virtual address
    (`alias`), or of the fabric. With `tensormap::generic`, the thread that changed a
    tensor map releases it, and one that will use it acquires the 128 bytes at `map`.
    The fence waits for no other thread, so a writer fences first and then signals.
  }];
  let section = "parallel-synchronization-and-communication-instructions-membar";
}

def PTX_GriddepcontrolOp : PTX_Op<"griddepcontrol",
    "Wait for the previous grid, or let the next one start", Ordered, [
  Form<"griddepcontrol", [One<"action", "launch_dependents wait">]>
], [Target<"sm_90">]> {
  let meaning = [{
    With `wait`, blocks until the grids that this one depends on have finished and their
    writes are visible. With `launch_dependents`, lets the grids that depend on this one
    start once every CTA has said so or exited. That publishes no writes, so they must
    still `wait` before they read this grid's results.
  }];
  let section = "parallel-synchronization-and-communication-instructions-griddepcontrol";
}

def PTX_SetmaxnregOp : PTX_Op<"setmaxnreg", "Change the registers that a warpgroup owns",
    OrderedCollective, [
  Form<"setmaxnreg", [One<"action", "inc dec">, SyncAligned, Fixed<"u32">],
       (operands Imm<!range(24, 257, 8)>:$count)>
], [Target<!strconcat("sm_90a ", Blackwell)>]> {
  let meaning = [{
    Changes the number of registers that each thread of the warp owns to `count`: `dec`
    returns the rest to the CTA's pool, and `inc` blocks until the pool has enough. All
    threads of the warpgroup must execute the same instruction, and must synchronise
    before the next one.
  }];
  let section = "miscellaneous-instructions-setmaxnreg";
}

def PTX_NanosleepOp : PTX_Op<"nanosleep", "Sleep for about that many nanoseconds",
    HiddenState, [Form<"", [Types<"u32">], (operands Src<>:$time)>]> {
  let meaning = [{
    Suspends the thread for about `time` nanoseconds. The real delay is anything from
    none to twice that, and at most a millisecond, so it cannot stand in for
    synchronisation.
  }];
  let section = "miscellaneous-instructions-nanosleep";
}

def PTX_TrapOp : PTX_Op<"trap", "End the launch with an error", Ordered, [Form<"", []>]> {
  let meaning = [{
    Aborts the whole kernel, not just the executing thread. The host sees an error when
    it next synchronises.
  }];
  let section = "miscellaneous-instructions-trap";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_BARRIER_TD
