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
       (operands Addr<>:$response, Addr<>:$mbar), [Target<Blackwell, "multicast">]>
], [Target<"sm_100", "", 86>]>;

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
], [Target<"sm_100", "", 86>]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_CLUSTER_TD
