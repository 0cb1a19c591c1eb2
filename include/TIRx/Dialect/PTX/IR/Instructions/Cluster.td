//===- Cluster.td - Control of the cluster launch -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_CLUSTER_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_CLUSTER_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

def PTX_ClusterLaunchControlTryCancelOp : PTX_Op<"clusterlaunchcontrol.try_cancel",
    "Ask to take over a cluster that has not started", Ordered, [
  Form<"clusterlaunchcontrol_try_cancel",
       [Fixed<"async">, Opt<"space", "shared::cta">, Fixed<"mbarrier::complete_tx::bytes">,
        Opt<"multicast", "multicast::cluster::all">, Fixed<"b128">],
       (operands DstAddr<>:$response, Addr<>:$mbar), [Target<Blackwell, "multicast">]>
], [Target<"sm_100", "", 86>]> {
  let meaning = [{
    Asks to cancel a cluster of this grid that has not started, so that the caller can
    do its work. The 16-byte answer arrives later at `response` and counts its bytes on
    `mbar`, in every CTA of the cluster if it is multicast. A CTA that has seen a
    request fail must not make another.
  }];
  let section =
      "parallel-synchronization-and-communication-instructions-clusterlaunchcontrol-try-cancel";
}

def PTX_ClusterLaunchControlQueryCancelOp : PTX_Op<"clusterlaunchcontrol.query_cancel",
    "Decode the response to `try_cancel`", NoEffects, [
  Form<"clusterlaunchcontrol_query_cancel_is_canceled", [Fixed<"is_canceled pred b128">],
       (operands Dst<"pred">:$p, Src<"b128">:$response)>,
  PreservingForm<"clusterlaunchcontrol_query_cancel_get_first_ctaid",
       [One<"query", "get_first_ctaid::x get_first_ctaid::y get_first_ctaid::z">,
        Fixed<"b32 b128">], (operands Dst<"b32">:$d, Src<"b128">:$response)>,
  PreservingForm<"clusterlaunchcontrol_query_cancel_get_first_ctaid_v4",
       [Fixed<"get_first_ctaid v4 b32 b128">],
       (operands Dst<"b32", "4", sinks=true>:$d, Src<"b128">:$response)>
], [Target<"sm_100", "", 86>]> {
  let meaning = [{
    Decodes a `response` that was loaded from where `clusterlaunchcontrol.try_cancel`
    put it. `is_canceled` sets `p` to whether the request succeeded, and
    `get_first_ctaid` sets `d` to one or all three coordinates of the cancelled
    cluster's first CTA. The coordinates are defined only after a success.
  }];
  let section =
      "parallel-synchronization-and-communication-instructions-clusterlaunchcontrol-query-cancel";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_CLUSTER_TD
