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
                       OrderedCollective, BarrierForms<"bar", []>.forms>;

def PTX_BarrierOp : PTX_Op<"barrier", "Meet at a barrier of the CTA", OrderedCollective,
                           BarrierForms<"barrier", [Opt<"aligned">]>.forms>;

def PTX_BarWarpSyncOp : PTX_Op<"bar.warp.sync", "Wait for lanes of the warp",
    OrderedCollective, [Form<"bar_warp_sync", [], (operands Src<"u32">:$mask)>]>;

def PTX_BarrierClusterOp : PTX_Op<"barrier.cluster", "Arrive or wait at the cluster's barrier",
    OrderedCollective, [
  Form<"barrier_cluster_arrive", [Fixed<"arrive">, Opt<"sem", "release relaxed">, Opt<"aligned">]>,
  Form<"barrier_cluster_wait", [Fixed<"wait">, Opt<"sem", "acquire">, Opt<"aligned">]>
], [Target<"sm_90">]>;

def PTX_FenceOp : PTX_Op<"fence", "Order memory accesses", Ordered, [
  Form<"fence", [Opt<"sem", "sc acq_rel acquire release">, Scope], (operands),
       [Target<"sm_90", "sem=acquire|release", 86>]>,
  Form<"fence_mbarrier_init", [Fixed<"mbarrier_init release cluster">], (operands),
       [Target<"sm_90">]>
]>;

def PTX_FenceProxyOp : PTX_Op<"fence.proxy", "Order accesses made through different proxies",
    Ordered, [
  Form<"fence_proxy", [Fixed<"alias">]>,
  Form<"fence_proxy", [Fixed<"async">, Opt<"space", "global shared::cta shared::cluster">],
       (operands), [Target<"sm_90">]>,
  Form<"fence_proxy_tensormap_release", [Fixed<"tensormap::generic release">, Scope],
       (operands), [Target<"sm_90">]>,
  Form<"fence_proxy_tensormap_acquire", [Fixed<"tensormap::generic acquire">, Scope],
       (operands Addr<"">:$map, Text<"128">:$size), [Target<"sm_90">]>,
  Form<"fence_proxy_fabric",
       [One<"direction", "generic::fabric fabric::generic fabric::fabric">, Fixed<"alias">,
        One<"sem", "acquire release">, Fixed<"sys">], (operands), [Target<"sm_100", "", 93>]>
]>;

def PTX_GriddepcontrolOp : PTX_Op<"griddepcontrol",
    "Wait for the previous grid, or let the next one start", Ordered, [
  Form<"griddepcontrol", [One<"action", "launch_dependents wait">]>
], [Target<"sm_90">]>;

def PTX_SetmaxnregOp : PTX_Op<"setmaxnreg", "Change the registers that a warpgroup owns",
    OrderedCollective, [
  Form<"setmaxnreg", [One<"action", "inc dec">, SyncAligned, Fixed<"u32">],
       (operands Imm<!range(24, 257, 8)>:$count)>
], [Target<!strconcat("sm_90a ", Blackwell)>]>;

def PTX_NanosleepOp : PTX_Op<"nanosleep", "Sleep for about that many nanoseconds",
    HiddenState, [Form<"", [Types<"u32">], (operands Src<>:$time)>]>;

def PTX_TrapOp : PTX_Op<"trap", "End the launch with an error", Ordered, [Form<"", []>]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_BARRIER_TD
