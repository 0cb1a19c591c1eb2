//===- Attributes.td - Attributes of the tirx dialect ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_ATTRIBUTES_TD
#define TIRX_DIALECT_TIRX_IR_ATTRIBUTES_TD

include "TIRx/Dialect/TIRx/IR/Base.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

class TIRx_Enum<string name, string summary, list<EnumCase> cases>
    : I32Enum<name, summary, cases> {
  let cppNamespace = TIRx_Dialect.cppNamespace;
}

class TIRx_Attr<string name, string attrMnemonic>
    : AttrDef<TIRx_Dialect, name> {
  let mnemonic = attrMnemonic;
}

def TIRx_StorageScope : TIRx_Enum<"StorageScope", "storage scope", [
  I32EnumCase<"Global", 0, "global">,
  I32EnumCase<"Shared", 1, "shared">,
  I32EnumCase<"SharedDyn", 2, "shared.dyn">,
  I32EnumCase<"Local", 3, "local">,
  I32EnumCase<"TensorMemory", 4, "tmem">,
  I32EnumCase<"Param", 5, "param">
]>;

def TIRx_ExecScope : TIRx_Enum<"ExecScope", "group of threads", [
  I32EnumCase<"Kernel", 0, "kernel">,
  I32EnumCase<"Cluster", 1, "cluster">,
  I32EnumCase<"CTAPair", 2, "cta_pair">,
  I32EnumCase<"CTA", 3, "cta">,
  I32EnumCase<"Warpgroup", 4, "warpgroup">,
  I32EnumCase<"Warp", 5, "warp">,
  I32EnumCase<"Thread", 6, "thread">
]>;
def TIRx_ExecScopeAttr : EnumAttr<TIRx_Dialect, TIRx_ExecScope, "exec_scope"> {
  let assemblyFormat = "`<` $value `>`";
}

def TIRx_Axis : TIRx_Enum<"Axis", "axis of a layout", [
  I32EnumCase<"Memory", 0, "m">,
  I32EnumCase<"TensorMemoryLane", 1, "TLane">,
  I32EnumCase<"TensorMemoryColumn", 2, "TCol">,
  I32EnumCase<"Lane", 3, "laneid">,
  I32EnumCase<"Warp", 4, "warpid">,
  I32EnumCase<"WarpInWarpgroup", 5, "wid_in_wg">,
  I32EnumCase<"Warpgroup", 6, "wgid">,
  I32EnumCase<"ThreadInWarpgroup", 7, "tid_in_wg">,
  I32EnumCase<"Thread", 8, "tx">,
  I32EnumCase<"CTAX", 9, "bx">,
  I32EnumCase<"CTAY", 10, "by">,
  I32EnumCase<"CTAZ", 11, "bz">,
  I32EnumCase<"CTAInClusterX", 12, "cbx">,
  I32EnumCase<"CTAInClusterY", 13, "cby">,
  I32EnumCase<"CTAInClusterZ", 14, "cbz">
]>;

def TIRx_NamedLayout : TIRx_Enum<"NamedLayout", "name of a layout", [
  I32EnumCase<"Swizzled", 0, "swizzled">,
  I32EnumCase<"MMAA", 1, "mma_a">,
  I32EnumCase<"MMAB", 2, "mma_b">,
  I32EnumCase<"MMAD", 3, "mma_d">,
  I32EnumCase<"WGMMAA", 4, "wgmma_a">,
  I32EnumCase<"WGMMAD", 5, "wgmma_d">,
  I32EnumCase<"TCGen05A", 6, "tcgen05_a">,
  I32EnumCase<"TCGen05D", 7, "tcgen05_d">,
  I32EnumCase<"RowPerThread", 8, "row_per_thread">
]>;

def TIRx_BinaryKind : TIRx_Enum<"BinaryKind", "binary operation", [
  I32EnumCase<"Add", 0, "add">,
  I32EnumCase<"Sub", 1, "sub">,
  I32EnumCase<"Mul", 2, "mul">,
  I32EnumCase<"Div", 3, "div">,
  I32EnumCase<"Min", 4, "min">,
  I32EnumCase<"Max", 5, "max">
]>;
def TIRx_BinaryKindAttr : EnumAttr<TIRx_Dialect, TIRx_BinaryKind, "binary"> {
  let assemblyFormat = "`<` $value `>`";
}

def TIRx_ReduceKind : TIRx_Enum<"ReduceKind", "way to combine values", [
  I32EnumCase<"Sum", 0, "sum">,
  I32EnumCase<"Min", 1, "min">,
  I32EnumCase<"Max", 2, "max">,
  I32EnumCase<"UMin", 3, "umin">,
  I32EnumCase<"UMax", 4, "umax">
]>;
def TIRx_ReduceKindAttr : EnumAttr<TIRx_Dialect, TIRx_ReduceKind, "reduce"> {
  let assemblyFormat = "`<` $value `>`";
}

def TIRx_ShuffleKind : TIRx_Enum<"ShuffleKind", "way to name a lane", [
  I32EnumCase<"Index", 0, "idx">,
  I32EnumCase<"Up", 1, "up">,
  I32EnumCase<"Down", 2, "down">,
  I32EnumCase<"Xor", 3, "xor">
]>;
def TIRx_ShuffleKindAttr : EnumAttr<TIRx_Dialect, TIRx_ShuffleKind, "shuffle"> {
  let assemblyFormat = "`<` $value `>`";
}

def TIRx_VoteKind : TIRx_Enum<"VoteKind", "way to combine conditions", [
  I32EnumCase<"All", 0, "all">,
  I32EnumCase<"Any", 1, "any">
]>;
def TIRx_VoteKindAttr : EnumAttr<TIRx_Dialect, TIRx_VoteKind, "vote"> {
  let assemblyFormat = "`<` $value `>`";
}

def TIRx_TensorCoreKind : TIRx_Enum<"TensorCoreKind", "generation of tensor cores", [
  I32EnumCase<"WGMMA", 0, "wgmma">,
  I32EnumCase<"TCGen05", 1, "tcgen05">
]>;
def TIRx_TensorCoreKindAttr : EnumAttr<TIRx_Dialect, TIRx_TensorCoreKind, "tensor_core"> {
  let assemblyFormat = "`<` $value `>`";
}

def TIRx_LaunchOptionKind : TIRx_Enum<"LaunchOptionKind", "option of a launch", [
  I32EnumCase<"Stream", 0, "stream">,
  I32EnumCase<"DynamicSharedBytes", 1, "dynamic_shared_bytes">,
  I32EnumCase<"Cooperative", 2, "cooperative">,
  I32EnumCase<"DependentLaunch", 3, "dependent_launch">,
  I32EnumCase<"Priority", 4, "priority">,
  I32EnumCase<"ClusterSchedulingPolicy", 5, "cluster_scheduling_policy">,
  I32EnumCase<"PortableClusterSizeMode", 6, "portable_cluster_size_mode">,
  I32EnumCase<"MemSyncDomain", 7, "mem_sync_domain">,
  I32EnumCase<"MemSyncDomainMap", 8, "mem_sync_domain_map">,
  I32EnumCase<"AccessPolicyWindow", 9, "access_policy_window">,
  I32EnumCase<"PreferredSharedMemoryCarveout", 10, "preferred_shared_memory_carveout">,
  I32EnumCase<"SharedMemoryMode", 11, "shared_memory_mode">,
  I32EnumCase<"NVLinkUtilCentricScheduling", 12, "nvlink_util_centric_scheduling">,
  I32EnumCase<"ProgrammaticEvent", 13, "programmatic_event">,
  I32EnumCase<"LaunchCompletionEvent", 14, "launch_completion_event">
]>;
def TIRx_LaunchOptionKindAttr
    : EnumAttr<TIRx_Dialect, TIRx_LaunchOptionKind, "launch_option"> {
  let assemblyFormat = "`<` $value `>`";
}

def TIRx_LayoutAttr : TIRx_Attr<"Layout", "layout"> {
  let summary = "Where each element of a tensor lives";
  let description = [{
    To place an element, flatten its indices row-major over the tensor's
    shape, and split the result into digits over the `shard` extents, the last
    one fastest. Each digit times its stride is added to the stride's axis,
    which starts at its `offset`. The leading digit is not reduced modulo its
    extent. A stride or offset with no `@axis` is on the memory axis `m`.
    `replica` names further copies of every element and does not take part in
    addressing. A `?` is supplied by the op that binds the tensor.

    `swizzle(M, B, S)` then XORs bits `[M+S, M+S+B)` of the memory index into
    bits `[M, M+B)`; with `outer` it XORs the low field into the high one.

    ```mlir
    // f32 in the 128-byte swizzle mode. Element (5, 9) is at 169 ^ 20 = 189.
    #swizzled = #tirx.layout<(8, 32) : (32, 1), swizzle(2, 3, 3)>
    // Element (2, 11) of 4x16 is in lane 19 of warps 1 and 3, at m = 1.
    #fragment = #tirx.layout<(4, 2, 8) : (8@laneid, 1, 1@laneid),
                             replica (2) : (2@warpid), offset (1@warpid)>
    ```
  }];
  let parameters = (ins
    ArrayRefParameter<"LayoutIter">:$shard,
    ArrayRefParameter<"LayoutIter">:$replica,
    ArrayRefParameter<"AxisValue">:$offsets,
    "Swizzle":$swizzle
  );
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// The number of `?` entries. Their values are supplied iter by iter,
    /// extent before stride, first the shard, then the replica, then the
    /// offsets.
    unsigned getNumSymbols() const;

    /// Whether every element is placed by its memory index alone.
    bool isMemoryOnly() const;
  }];
}

def TIRx_KernelAttr : TIRx_Attr<"Kernel", "kernel"> {
  let summary = "What is known of a kernel's launch at compile time";
  let description = [{
    Marks a `tirx.func` as a kernel. `grid`, `block` and `cluster` each have
    three extents, with `?` for one that only the launch knows. The other
    fields are those of `tirx.device_entry`.

    ```mlir
    #kernel = #tirx.kernel<grid = [?, 1, 1], block = [128, 1, 1],
                           cluster = [1, 1, 1], min_blocks_per_sm = 2>
    ```
  }];
  let parameters = (ins
    ArrayRefParameter<"int64_t">:$grid,
    ArrayRefParameter<"int64_t">:$block,
    ArrayRefParameter<"int64_t">:$cluster,
    DefaultValuedParameter<"unsigned", "0">:$min_blocks_per_sm,
    DefaultValuedParameter<"unsigned", "0">:$max_blocks_per_cluster,
    DefaultValuedParameter<"unsigned", "0">:$max_registers,
    DefaultValuedParameter<"bool", "false">:$required_block_size
  );
  let assemblyFormat = [{
    `<` struct(custom<Extents>($grid), custom<Extents>($block),
               custom<Extents>($cluster), $min_blocks_per_sm,
               $max_blocks_per_cluster, $max_registers, $required_block_size)
    `>`
  }];
  let genVerifyDecl = 1;
}

#endif // TIRX_DIALECT_TIRX_IR_ATTRIBUTES_TD
