//===- TensorCopy.td - Tensor copies and tensor maps ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_TENSORCOPY_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_TENSORCOPY_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

def Dimensions : One<"dim", "1d 2d 3d 4d 5d">;

def LoadMode : Opt<"mode", "tile tile::gather4 im2col im2col::w im2col::w::128", [
  Needs<"mode=tile::gather4", "dim=2d">,
  Needs<"mode=im2col|im2col::w|im2col::w::128", "dim=3d|4d|5d">
]>;
class StoreMode<string tiled> : Opt<"mode", tiled # " im2col_no_offs im2col_no_offs::w", [
  Needs<"mode=tile::scatter4", "dim=2d">,
  Needs<"mode=im2col_no_offs|im2col_no_offs::w", "dim=3d|4d|5d">,
  Target<Datacenter, "mode=tile::scatter4", 86>, Rubin<"mode=im2col_no_offs::w">
]>;
def Im2colOffsets : Src<"b16", "im2colOffsets($dim, $mode)",
                        when="mode=im2col|im2col::w|im2col::w::128">;
def NewLoadModes : Target<Datacenter, "mode=tile::gather4|im2col::w|im2col::w::128", 86>;

/// The forms that take `[map, coordinates]` between other operands. Fields of
/// the map may be overridden in the brackets, with sizes of 16 or of 8 bits.
class TensorForms<string tvm, list<Slot> slots, dag before, dag after,
                  list<FormConstraint> rules = []> {
  defvar overrides = [
    Opt<"address", "override::global_address", [Rubin<"address">]>,
    Opt<"sizes", "override::global_dim override::global_dim_stride", [
      Needs<"sizes", "address">, Needs<"sizes mode", "mode=tile">,
      Needs<"sizes=override::global_dim", "dim=1d">,
      Never<"sizes=override::global_dim_stride dim=1d">]>];
  defvar count = "coordinates($dim, $mode, $sizes)";
  defvar strided = "sizes=override::global_dim_stride";
  list<Form> forms = !foreach(size, ["b16", "b8"],
    Form<tvm, slots # overrides,
         !con(before,
              (operands SrcAddr<"", false>:$map,
                        Src<"u64", when="address", join="Bracket">:$address,
                        Src<size, count, when="sizes", join="Bracket">:$sizes,
                        Src<"b32", "number($dim) - 1", strided, join="Bracket">:$strides,
                        Src<"b16", "", strided, join="Bracket">:$highStrides,
                        Src<"s32", count, join="Bracket">:$coordinates),
              after),
         rules # !if(!eq(size, "b8"), [Never<"!sizes">], []<FormConstraint>)>);
}

def OptCTAGroup : Opt<"group", "cta_group::1 cta_group::2", [Target<Datacenter, "group", 86>]>;
defvar FromShared = (operands SrcAddr<"shared">:$src, CachePolicy:$policy);

def PTX_CpAsyncBulkTensorOp : PTX_Op<"cp.async.bulk.tensor",
    "Start a copy of a box of a tensor", Ordered, !listconcat(
  TensorForms<"cp_async_bulk_tensor_g2s_*",
      [Dimensions, One<"to", "shared::cta shared::cluster">, Fixed<"global">, LoadMode,
       CompleteTx, Report, Multicast, OptCTAGroup, CacheHint],
      (operands DstAddr<"$to">:$dst),
      (operands Addr<"shared">:$mbar, Im2colOffsets:$offsets, CTAMask:$ctas, CachePolicy:$policy),
      [Needs<"multicast", "to=shared::cluster">,
       Target<Datacenter, "mode=im2col::w::128", 86>,
       Target<"sm_100", "mode=tile::gather4|im2col::w", 86>,
       Target<Datacenter, "to=shared::cluster mode=tile::gather4|im2col::w">]>.forms,
  TensorForms<"cp_async_bulk_tensor_s2g*",
      [Dimensions, Fixed<"global shared::cta">, StoreMode<"tile tile::scatter4">,
       Fixed<"bulk_group">, CacheHint], (operands), FromShared>.forms
), [Target<"sm_90">]> {
  let meaning = [{
    Starts to copy the box at `coordinates`, innermost first, of the tensor that `map`
    describes to `dst` in shared memory, or from `src` into that box. A load counts the
    whole box's bytes on `mbar`, even those that it fills in beyond the tensor's edge,
    while a store skips those and completes with its bulk group. The copy uses the async
    proxy, so ordinary writes to `src` need a `fence.proxy` with `async` before it.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-bulk-tensor";
}

def PTX_CpReduceAsyncBulkTensorOp : PTX_Op<"cp.reduce.async.bulk.tensor",
    "Start a reduction into a box of a tensor", Ordered,
  TensorForms<"cp_reduce_async_bulk_tensor*",
      [Dimensions, Fixed<"global shared::cta">, One<"op", "add min max inc dec and or xor">,
       StoreMode<"tile">, Fixed<"bulk_group">, CacheHint], (operands), FromShared>.forms,
  [Target<"sm_90">]> {
  let meaning = [{
    Starts to combine each element at `src` in shared memory into the box at
    `coordinates`, innermost first, of the tensor that `map` describes. The element type
    comes from the map, and each element is updated atomically, but not the box as a
    whole. The reduction completes with its bulk group.
  }];
  let section = "data-movement-and-conversion-instructions-cp-reduce-async-bulk-tensor";
}

def PTX_CpAsyncBulkPrefetchTensorOp : PTX_Op<"cp.async.bulk.prefetch.tensor",
    "Start to bring a box of a tensor into L2", Ordered,
  TensorForms<"cp_async_bulk_tensor_prefetch*",
      [Dimensions, Fixed<"L2 global">, LoadMode, PrefetchHint], (operands),
      (operands Im2colOffsets:$offsets, CachePolicy:$policy), [NewLoadModes]>.forms,
  [Target<"sm_90">]> {
  let meaning = [{
    Asks for the box at `coordinates`, innermost first, of the tensor that `map`
    describes to be brought into L2. This is only a hint, and nothing waits for it. To
    fetch the map itself, use `prefetch` with `tensormap`.
  }];
  let section = "data-movement-and-conversion-instructions-cp-async-bulk-prefetch-tensor";
}

def PTX_ApplypriorityAsyncBulkTensorOp : PTX_Op<"applypriority.async.bulk.tensor",
    "Start to change the eviction priority of a box of a tensor", Ordered,
  TensorForms<"applypriority_async_bulk_tensor*",
      [Dimensions, OptGlobal, Fixed<"bulk_group">, LoadMode, Fixed<"L2::evict_normal">],
      (operands), (operands Im2colOffsets:$offsets)>.forms, [Rubin<>]> {
  let meaning = [{
    Starts to give the normal eviction priority in L2 to the box at `coordinates`,
    innermost first, of the tensor that `map` describes. The data does not change, and
    the operation completes with its bulk group.
  }];
  let section = "data-movement-and-conversion-instructions-applypriority-async-bulk-tensor";
}

class ReplaceForm<string tvm, string fields, string type, dag value,
                  list<FormConstraint> rules = []>
    : Form<"tensormap_replace_" # tvm,
           [Fixed<"tile">, One<"field", fields>, Opt<"space", "global shared::cta">,
            Fixed<"b1024">, Types<type>], !con((operands Addr<>:$map), value), rules>;
class ReplaceEnumForm<string name, int count>
    : ReplaceForm<name # "*", name, "b32", (operands Imm<!range(count)>:$value)>;
defvar NewValue = (operands Src<>:$value);
defvar NewValueAt = (operands Imm<!range(5)>:$dimension, Src<>:$value);

def PTX_TensormapReplaceOp : PTX_Op<"tensormap.replace", "Change a field of a tensor map",
    Ordered, [
  ReplaceForm<"address", "global_address", "b64", NewValue>,
  ReplaceForm<"rank", "rank", "b32", NewValue>,
  ReplaceForm<"dim", "box_dim global_dim element_stride", "b32", NewValueAt>,
  ReplaceForm<"stride", "global_stride", "b64", NewValueAt>,
  ReplaceEnumForm<"elemtype", 16>,
  ReplaceEnumForm<"interleave_layout", 3>,
  ReplaceEnumForm<"swizzle_mode", 5>,
  ReplaceEnumForm<"fill_mode", 2>
], [Target<!strconcat("sm_90a ", Blackwell)>]> {
  let meaning = [{
    Sets the named field of the tensor map at `map` to `value`, in `dimension` if the
    field has one for each. A rank is given as one less than it is, and element types
    are not numbered as in the driver's API. Tensor copies are sure to see the change
    only after a release and an acquire of `tensormap::generic`, as by `fence.proxy`.
  }];
  let section = "data-movement-and-conversion-instructions-tensormap-replace";
}

def PTX_TensormapCpFenceproxyOp : PTX_Op<"tensormap.cp_fenceproxy",
    "Publish a tensor map from shared to global memory", OrderedCollective, [
  Form<"tensormap_cp_fenceproxy",
       [Fixed<"global shared::cta tensormap::generic release">, Scope, SyncAligned],
       (operands DstAddr<"global">:$dst, SrcAddr<"shared">:$src, Text<"128">:$size)>
], [Target<"sm_90">]> {
  let meaning = [{
    Copies the 128-byte tensor map at `src` in shared memory to `dst` in global memory,
    and releases it to tensor copies within the scope. All 32 lanes must execute the
    same instruction. A thread that uses the map must still acquire it with
    `fence.proxy`.
  }];
  let section = "parallel-synchronization-and-communication-instructions-tensormap-cp-fenceproxy";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_TENSORCOPY_TD
