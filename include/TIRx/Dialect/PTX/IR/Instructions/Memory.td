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
       (operands Dst<lanes="number($vec)", wide=true>:$d, Addr<>:$a, CachePolicy:$policy),
       [Never<"mmio prefetch">, Needs<"prefetch space", "space=global">]>,
  Form<"ld_vec256",
       !listconcat([Ordering<"acquire">, OptScope, OptGlobal, LoadCaching, NonCoherent,
                    L1Eviction, L2Eviction, CacheHint, L2Prefetch], Exactly256),
       (operands Dst<lanes="number($vec)", sinks=true>:$d, Addr<>:$a, CachePolicy:$policy)>,
  Form<"ld_proxy_readonly", [OptGlobal, Types<MemoryTypes>, Fixed<"proxy::readonly">],
       (operands Dst<wide=true>:$d, Addr<>:$a), [Target<"sm_90", "", 94>]>
]>;

def PTX_LduOp : PTX_Op<"ldu", "Load read-only data at an address common to the warp",
    ReadsUnless<"">, [
  Form<"ldu ldu_vec", !listconcat([OptGlobal], UpTo128),
       (operands Dst<lanes="number($vec)", wide=true>:$d, Addr<>:$a)>
]>;

def PTX_StOp : PTX_Op<"st", "Store", Ordered, [
  Form<"st st_vec",
       !listconcat([Mmio, Ordering<"release">, OptScope, AccessSpace, StoreCaching,
                    L1Eviction, CacheHint], UpTo128),
       (operands Addr<>:$a, Src<lanes="number($vec)", wide=true>:$b, CachePolicy:$policy)>,
  Form<"st_vec256",
       !listconcat([Ordering<"release">, OptScope, OptGlobal, StoreCaching, L1Eviction,
                    L2Eviction, CacheHint], Exactly256),
       (operands Addr<>:$a, Src<lanes="number($vec)", sinks=true>:$b, CachePolicy:$policy)>
]>;

def PTX_StBulkOp : PTX_Op<"st.bulk", "Fill shared memory with zeros", Ordered, [
  Form<"st_bulk", [Opt<"weak">, Opt<"space", "shared::cta">],
       (operands Addr<>:$a, Src<"u64">:$size, Text<"0">:$value)>
], [Target<"sm_100", "", 86>]>;

def PTX_StAsyncOp : PTX_Op<"st.async", "Store without waiting", Ordered, [
  Form<"st_async st_async_vec",
       [Opt<"weak">, Opt<"space", "shared::cluster">, Fixed<"mbarrier::complete_tx::bytes">,
        Opt<"vec", "v2 v4">, Types<"b32 u32 s32 f32 b64 u64 s64 f64 b128">],
       (operands Addr<>:$a, Src<lanes="number($vec)">:$b, Addr<>:$mbar),
       [Never<"vec type=b128">, Never<"vec=v4 type=b64|u64|s64|f64">, Target<"sm_90">,
        Target<"", "type=b128", 92>]>,
  Form<"st_async_release",
       [Opt<"mmio">, Fixed<"release">, One<"scope", "gpu sys">, OptGlobal, Types<MemoryTypes>],
       (operands Addr<>:$a, Src<>:$b), [Needs<"mmio", "scope=sys">, Target<"sm_100", "", 87>]>
]>;

defvar AddressOnly = (operands Addr<>:$a);

def PTX_PrefetchOp : PTX_Op<"prefetch", "Bring a line or a tensor map into a cache",
    HiddenState, [
  Form<"prefetch", [Opt<"space", "global local">, One<"level", "L1 L2">], AddressOnly>,
  Form<"prefetch", [One<"space", "global">, One<"l2", "L2::evict_last L2::evict_normal">],
       AddressOnly, [Target<"sm_80">]>,
  Form<"prefetch", [Opt<"space", "const param">, Fixed<"tensormap">], AddressOnly,
       [Target<"sm_90">]>,
  Form<"prefetch_valid_addr", [OptGlobal, Fixed<"L1::32B valid_addr">], AddressOnly,
       [Target<"sm_90", "", 94>]>
]>;

def PTX_PrefetchuOp : PTX_Op<"prefetchu", "Bring a line into the uniform cache",
    HiddenState, [Form<"prefetchu", [Fixed<"L1">], (operands Addr<"">:$a)>]>;

defvar CacheLine = (operands Addr<>:$a, Text<"128">:$size);

def PTX_ApplypriorityOp : PTX_Op<"applypriority", "Change the eviction priority of a line",
    HiddenState, [
  Form<"applypriority", [OptGlobal, Fixed<"L2::evict_normal">], CacheLine>,
  Form<"applypriority_async_bulk",
       [Fixed<"async bulk">, OptGlobal, Fixed<"bulk_group L2::evict_normal">],
       (operands Addr<>:$a, Src<"u32">:$size), [Rubin<>]>
], [Target<"sm_80">]>;

def PTX_DiscardOp : PTX_Op<"discard", "Drop a line without writing it back", Ordered, [
  Form<"discard", [OptGlobal, Fixed<"L2">], CacheLine>
], [Target<"sm_80">]>;

defvar Priorities = [
  One<"primary", "L2::evict_last L2::evict_normal L2::evict_first L2::evict_unchanged">,
  Opt<"secondary", "L2::evict_first L2::evict_unchanged">, Types<"b64">];

def PTX_CreatepolicyOp : PTX_Op<"createpolicy", "Make a cache policy", NoEffects, [
  Form<"createpolicy_range", !listconcat([Fixed<"range">, OptGlobal], Priorities),
       (operands Dst<>:$policy, Addr<>:$a, Src<"u32">:$primarySize, Src<"u32">:$totalSize)>,
  Form<"createpolicy_fractional", !listconcat([Fixed<"fractional">], Priorities),
       (operands Dst<>:$policy)>,
  Form<"createpolicy_fraction", !listconcat([Fixed<"fractional">], Priorities),
       (operands Dst<>:$policy, Src<"f32">:$fraction)>,
  Form<"createpolicy_cvt", [Fixed<"cvt L2">, Types<"b64">],
       (operands Dst<>:$policy, Src<>:$property)>
], [Target<"sm_80">]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MEMORY_TD
