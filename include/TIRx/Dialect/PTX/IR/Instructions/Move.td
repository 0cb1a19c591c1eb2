//===- Move.td - Moves and address conversions ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MOVE_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MOVE_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class PackForm<string type, string lane, int lanes>
    : Form<"mov_pack_" # lane # "x" # lanes, [Types<type>],
           (operands Dst<>:$d, Src<lane, !cast<string>(lanes)>:$a)>;
class UnpackForm<string type, string lane, int lanes>
    : Form<"mov_unpack_" # lane # "x" # lanes, [Types<type>],
           (operands Dst<lane, !cast<string>(lanes), sinks=true>:$d, Src<>:$a)>;

def PTX_MovOp : PTX_Op<"mov", "Copy, pack or unpack registers", NoEffects, [
  Form<"mov", [Types<Scalars # " pred">], Unary>,
  PackForm<"b32", "b16", 2>, UnpackForm<"b32", "b16", 2>,
  PackForm<"b64", "b16", 4>, UnpackForm<"b64", "b16", 4>,
  PackForm<"b64", "b32", 2>, UnpackForm<"b64", "b32", 2>,
  PackForm<"b128", "b32", 4>, UnpackForm<"b128", "b32", 4>,
  PackForm<"b128", "b64", 2>, UnpackForm<"b128", "b64", 2>
]> {
  let meaning = [{
    Copies `a` to `d`, bit for bit. If `a` is a vector its elements are packed into `d`,
    and if `d` is one `a` is split among them; either way, the first element is the
    lowest bits.
  }];
  let section = "data-movement-and-conversion-instructions-mov";
}

def Window : One<"space", "const global local shared shared::cta shared::cluster "
                          "param param::entry",
                 [Target<"sm_90", "space=shared::cluster">]>;

def PTX_CvtaOp : PTX_Op<"cvta", "Convert an address to generic, or with `to` from it",
    NoEffects, [Form<"cvta cvta_generic", [Opt<"to">, Window, Types<"u64">], Unary>]> {
  let meaning = [{
    Sets `d` to the generic address of the address `a` in the named state space, or with
    `to`, converts the other way. The result is undefined if a generic `a` is not in
    that space, which `isspacep` can test.
  }];
  let section = "data-movement-and-conversion-instructions-cvta";
}

def PTX_IsspacepOp : PTX_Op<"isspacep", "Test which state space an address is in",
    NoEffects, [
  Form<"isspacep", [Window], (operands Dst<"pred">:$p, Src<"u64">:$a)>
]> {
  let meaning = [{
    Sets `p` to whether the generic address `a` lies in the window of the named state
    space. Windows nest: an address in `shared::cta` is also in `shared::cluster`, and a
    kernel's parameter is also in `global`.
  }];
  let section = "data-movement-and-conversion-instructions-isspacep";
}

defvar ClusterAddress = [Opt<"space", "shared::cluster">, Types<"u32 u64">];

def PTX_MapaOp : PTX_Op<"mapa", "The same shared address in another CTA of the cluster",
    NoEffects, [
  Form<"mapa*", ClusterAddress, (operands Dst<>:$d, Src<>:$a, Src<"u32">:$rank),
       [Needs<"type=u32", "space">]>
], [Target<"sm_90">]> {
  let meaning = [{
    Sets `d` to the address that has the same offset as `a`, but in the shared memory of
    the cluster's CTA `rank`. Both addresses are generic unless `shared::cluster` is
    given. That CTA must have started, and not have exited, when `d` is accessed.
  }];
  let section = "data-movement-and-conversion-instructions-mapa";
}

def PTX_GetctarankOp : PTX_Op<"getctarank", "The CTA that owns a shared address",
    NoEffects, [
  Form<"getctarank*", ClusterAddress, (operands Dst<"u32">:$d, Src<>:$a)>
], [Target<"sm_90">]> {
  let meaning = [{
    Sets `d` to the rank, within the cluster, of the CTA whose shared memory holds the
    address `a`. The address is generic unless `shared::cluster` is given.
  }];
  let section = "data-movement-and-conversion-instructions-getctarank";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MOVE_TD
