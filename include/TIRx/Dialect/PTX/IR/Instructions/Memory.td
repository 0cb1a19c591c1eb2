//===- Memory.td - Loads, stores and cache control ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MEMORY_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MEMORY_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

defvar MemoryTypes = Scalars # " b8 u8 s8";

def Mmio : Opt<"mmio", "mmio", [
  Needs<"mmio", "scope=sys">, Needs<"mmio space", "space=global">,
  Never<"mmio cop">, Never<"mmio l1">, Never<"mmio hint">, Never<"mmio vec">,
  Target<"", "mmio sem!=relaxed", 93>
]>;
class Ordering<string strong> : Opt<"sem", "weak volatile relaxed " # strong, [
  Needs<"sem=relaxed|acquire|release", "scope">,
  Needs<"scope", "sem=relaxed|acquire|release">,
  Needs<"cop sem", "sem=weak">, Never<"cop l1">,
  Never<"sem=volatile l1">, Never<"sem=volatile hint">
]>;
def AccessSpace : Opt<"space", "global local shared shared::cta shared::cluster", [
  Never<"space=local scope">,
  Never<"space=local|shared|shared::cta|shared::cluster l1">,
  Never<"space=local|shared|shared::cta|shared::cluster hint">,
  Target<"sm_90", "space=shared::cluster">,
  Target<"", "space=local sem=volatile", 91>
]>;
def LoadCaching : Opt<"cop", "ca cg cs lu cv">;
def StoreCaching : Opt<"cop", "wb cg cs wt">;
def NonCoherent : Opt<"nc", "nc", [
  Needs<"nc", "space=global">, Never<"nc sem">, Never<"nc cop=lu|cv">
]>;
def L1Eviction : Opt<"l1", "L1::evict_normal L1::evict_unchanged L1::evict_first "
                           "L1::evict_last L1::no_allocate">;
def L2Eviction : Opt<"l2", "L2::evict_normal L2::evict_first L2::evict_last",
                     [Never<"l2 cop">, Never<"l2 sem=volatile">]>;
def L2Prefetch : Opt<"prefetch", "L2::64B L2::128B L2::256B",
                     [Target<"sm_80", "prefetch=L2::256B">]>;

/// Vectors of up to 128 bits, and of exactly 256.
defvar UpTo128 = [
  Opt<"vec", "v2 v4", [Never<"vec type=b128">, Never<"vec=v4 type=b64|u64|s64|f64">]>,
  Types<MemoryTypes # " b128">];
defvar Exactly256 = [
  One<"vec", "v4 v8", [Needs<"vec=v4", "type=b64|u64|s64|f64">,
                       Needs<"vec=v8", "type=b32|u32|s32|f32">,
                       Target<"sm_100", "", 88>]>,
  Types<"b32 u32 s32 f32 b64 u64 s64 f64">];

def PTX_LdOp : PTX_Op<"ld", "Load", ReadsUnless<"sem=volatile|relaxed|acquire cop=cv">, [
  Form<"ld ld_vec",
       !listconcat([Mmio, Ordering<"acquire">, OptScope, AccessSpace, LoadCaching,
                    NonCoherent, L1Eviction, CacheHint, L2Prefetch], UpTo128),
       (operands Dst<lanes="number($vec)", wide=true>:$d, SrcAddr<>:$a, CachePolicy:$policy),
       [Never<"mmio prefetch">, Needs<"prefetch space", "space=global">]>,
  Form<"ld_vec256",
       !listconcat([Ordering<"acquire">, OptScope, OptGlobal, LoadCaching, NonCoherent,
                    L1Eviction, L2Eviction, CacheHint, L2Prefetch], Exactly256),
       (operands Dst<lanes="number($vec)", sinks=true>:$d, SrcAddr<>:$a, CachePolicy:$policy)>,
  Form<"ld_proxy_readonly", [OptGlobal, Types<MemoryTypes>, Fixed<"proxy::readonly">],
       (operands Dst<wide=true>:$d, SrcAddr<>:$a), [Target<"sm_90", "", 94>]>
]> {
  let meaning = [{
    Sets `d` to the value or vector at `a`, which must be aligned to the whole access. A
    plain load must not race with a write: to see another thread's store without a
    barrier, use `relaxed` or `acquire` with a scope. `nc` is only for memory that
    nothing writes while the kernel runs.
  }];
  let section = "data-movement-and-conversion-instructions-ld";
}

def PTX_LduOp : PTX_Op<"ldu", "Load read-only data at an address common to the warp",
    ReadsUnless<"">, [
  Form<"ldu ldu_vec", !listconcat([OptGlobal], UpTo128),
       (operands Dst<lanes="number($vec)", wide=true>:$d, SrcAddr<>:$a)>
]> {
  let meaning = [{
    Sets `d` to the value or vector at `a` in global memory. Every lane of the warp must
    give the same address, and nothing may write there while the kernel runs.
  }];
  let section = "data-movement-and-conversion-instructions-ldu";
}

def PTX_StOp : PTX_Op<"st", "Store", WritesUnless<"sem=volatile|relaxed|release cop=wt">, [
  Form<"st st_vec",
       !listconcat([Mmio, Ordering<"release">, OptScope, AccessSpace, StoreCaching,
                    L1Eviction, CacheHint], UpTo128),
       (operands DstAddr<>:$a, Src<lanes="number($vec)", wide=true>:$b, CachePolicy:$policy)>,
  Form<"st_vec256",
       !listconcat([Ordering<"release">, OptScope, OptGlobal, StoreCaching, L1Eviction,
                    L2Eviction, CacheHint], Exactly256),
       (operands DstAddr<>:$a, Src<lanes="number($vec)", sinks=true>:$b, CachePolicy:$policy)>
]> {
  let meaning = [{
    Writes the value or vector `b` to `a`, which must be aligned to the whole access. A
    plain store must not race with another thread's access: to signal a thread without a
    barrier, use `relaxed` or `release` with a scope.
  }];
  let section = "data-movement-and-conversion-instructions-st";
}

def PTX_StBulkOp : PTX_Op<"st.bulk", "Fill shared memory with zeros", Ordered, [
  Form<"st_bulk", [Opt<"weak">, Opt<"space", "shared::cta">],
       (operands DstAddr<>:$a, Src<"u64">:$size, Text<"0">:$value)>
], [Target<"sm_100", "", 86>]> {
  let meaning = [{
    Writes zeros to the `size` bytes of the CTA's shared memory at `a`. The size must be
    a multiple of 8, and at most 16 MiB.
  }];
  let section = "data-movement-and-conversion-instructions-st-bulk";
}

def PTX_StAsyncOp : PTX_Op<"st.async", "Store without waiting", Ordered, [
  Form<"st_async st_async_vec",
       [Opt<"weak">, Opt<"space", "shared::cluster">, Fixed<"mbarrier::complete_tx::bytes">,
        Opt<"vec", "v2 v4">, Types<"b32 u32 s32 f32 b64 u64 s64 f64 b128">],
       (operands DstAddr<>:$a, Src<lanes="number($vec)">:$b, Addr<>:$mbar),
       [Never<"vec type=b128">, Never<"vec=v4 type=b64|u64|s64|f64">, Target<"sm_90">,
        Target<"", "type=b128", 92>]>,
  Form<"st_async_release",
       [Opt<"mmio">, Fixed<"release">, One<"scope", "gpu sys">, OptGlobal, Types<MemoryTypes>],
       (operands DstAddr<>:$a, Src<>:$b), [Needs<"mmio", "scope=sys">, Target<"sm_100", "", 87>]>
]> {
  let meaning = [{
    Starts to write the value or vector `b` to `a`. In the cluster's shared memory, the
    store counts its bytes on `mbar`, which must be in the same CTA as `a`. The
    `release` form writes global memory, and has no mbarrier to wait on.
  }];
  let section = "data-movement-and-conversion-instructions-st-async";
}

defvar AddressOnly = (operands BareAddr<>:$a);

def PTX_PrefetchOp : PTX_Op<"prefetch", "Bring a line or a tensor map into a cache",
    HiddenState, [
  Form<"prefetch", [Opt<"space", "global local">, One<"level", "L1 L2">], AddressOnly>,
  Form<"prefetch", [One<"space", "global">, One<"l2", "L2::evict_last L2::evict_normal">],
       AddressOnly, [Target<"sm_80">]>,
  Form<"prefetch", [Opt<"space", "const param">, Fixed<"tensormap">], AddressOnly,
       [Target<"sm_90">]>,
  Form<"prefetch_valid_addr", [OptGlobal, Fixed<"L1::32B valid_addr">], AddressOnly,
       [Target<"sm_90", "", 94>]>
]> {
  let meaning = [{
    Asks for the line that holds `a` to be brought into the named cache, or with
    `tensormap`, for the tensor map at `a` to be fetched ahead of a tensor copy. This is
    only a hint, and does nothing for an address in shared memory.
  }];
  let section = "data-movement-and-conversion-instructions-prefetch-prefetchu";
}

def PTX_PrefetchuOp : PTX_Op<"prefetchu", "Bring a line into the uniform cache",
    HiddenState, [Form<"prefetchu", [Fixed<"L1">], (operands BareAddr<"">:$a)>]> {
  let meaning = [{
    Asks for the line that holds the generic address `a` to be brought into the uniform
    L1 cache. This is only a hint, and does nothing for an address in shared, local or
    constant memory.
  }];
  let section = "data-movement-and-conversion-instructions-prefetch-prefetchu";
}

def LineSize : Text<"128">;

def PTX_ApplypriorityOp : PTX_Op<"applypriority", "Change the eviction priority of a line",
    HiddenState, [
  Form<"applypriority", [OptGlobal, Fixed<"L2::evict_normal">],
       (operands BareAddr<>:$a, LineSize:$size)>,
  Form<"applypriority_async_bulk",
       [Fixed<"async bulk">, OptGlobal, Fixed<"bulk_group L2::evict_normal">],
       (operands BareAddr<>:$a, Src<"u32">:$size), [Rubin<>]>
], [Target<"sm_80">]> {
  let meaning = [{
    Gives the `size` bytes of global memory at `a` the normal eviction priority in L2,
    as to undo an `L2::evict_last`; the data does not change. `a` must be aligned to 128
    bytes. The bulk form completes with its bulk group, and its size must be a multiple
    of 16.
  }];
  let section = "data-movement-and-conversion-instructions-applypriority";
}

def PTX_DiscardOp : PTX_Op<"discard", "Drop a line without writing it back", Ordered, [
  Form<"discard", [OptGlobal, Fixed<"L2">], (operands DstAddr<>:$a, LineSize:$size)>
], [Target<"sm_80">]> {
  let meaning = [{
    Lets L2 drop the 128 aligned bytes of global memory at `a` without writing them
    back. This counts as a write: until they are written again, their value is
    unspecified and may change from one read to the next.
  }];
  let section = "data-movement-and-conversion-instructions-discard";
}

defvar Priorities = [
  One<"primary", "L2::evict_last L2::evict_normal L2::evict_first L2::evict_unchanged">,
  Opt<"secondary", "L2::evict_first L2::evict_unchanged">, Types<"b64">];

def PTX_CreatepolicyOp : PTX_Op<"createpolicy", "Make a cache policy", NoEffects, [
  Form<"createpolicy_range", !listconcat([Fixed<"range">, OptGlobal], Priorities),
       (operands Dst<>:$policy, BareAddr<>:$a, Src<"u32">:$primarySize, Src<"u32">:$totalSize)>,
  Form<"createpolicy_fractional", !listconcat([Fixed<"fractional">], Priorities),
       (operands Dst<>:$policy)>,
  Form<"createpolicy_fraction", !listconcat([Fixed<"fractional">], Priorities),
       (operands Dst<>:$policy, Src<"f32">:$fraction)>,
  Form<"createpolicy_cvt", [Fixed<"cvt L2">, Types<"b64">],
       (operands Dst<>:$policy, Src<>:$property)>
], [Target<"sm_80">]> {
  let meaning = [{
    Sets `policy` to an opaque L2 eviction policy, for accesses with `L2::cache_hint`.
    The first priority goes to the `primarySize` bytes at `a`, or to a `fraction` of the
    accesses (by default all), and the second to the surrounding bytes that `totalSize`
    reaches, or to the other accesses. `cvt` makes the policy from a CUDA access
    `property` instead.
  }];
  let section = "data-movement-and-conversion-instructions-createpolicy";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MEMORY_TD
