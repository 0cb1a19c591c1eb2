//===- Common.td - Shared slots and targets -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_COMMON_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_COMMON_TD

include "TIRx/Dialect/PTX/IR/Forms.td"

/// The types that operands have without any instruction spelling them.
def ImplicitModifiers { string spellings = "pred tmem"; }

defvar Ints = "u16 u32 u64 s16 s32 s64";
defvar Bits = "b16 b32 b64";
defvar Scalars = !strconcat(Bits, " ", Ints, " f32 f64");
defvar Halves = "f16 f16x2 bf16 bf16x2";

/// The GPUs with tensor memory, and those that convert to fp6 and fp4.
defvar Datacenter = "sm_100f sm_110f";
defvar Blackwell = Datacenter # " sm_120f";

/// What PTX ISA 9.4 brought for the family of `sm_107`.
class Rubin<string when = "", string chips = "sm_107f"> : Target<chips, when, 94>;

def Rounding : Opt<"rnd", "rn rz rm rp">;
def Ftz : Opt<"ftz">;
def Sat : Opt<"sat">;
def Relu : Opt<"relu">;
def SatFinite : Opt<"satfinite">;
def SyncAligned : Fixed<"sync aligned">;

defvar Scopes = "cta cluster gpu sys";
defvar ClusterScope = [Target<"sm_90", "scope=cluster">];
def Scope : One<"scope", Scopes, ClusterScope>;
def OptScope : Opt<"scope", Scopes, ClusterScope>;

defvar Unary = (operands Dst<>:$d, Src<>:$a);
defvar Binary = (operands Dst<>:$d, Src<>:$a, Src<>:$b);
defvar Ternary = (operands Dst<>:$d, Src<>:$a, Src<>:$b, Src<>:$c);

def CacheHint : Opt<"hint", "L2::cache_hint", [Target<"sm_80", "hint">]>;
def CachePolicy : Src<"u64", when="hint=L2::cache_hint">;
def PrefetchHint : Opt<"hint", "L2::cache_hint L2::evict_last",
                       [Rubin<"hint=L2::evict_last">]>;
def CompleteTx : Fixed<"mbarrier::complete_tx::bytes">;
def Report : Opt<"report",
    "mbarrier::report::disabled mbarrier::report::validity::per_element::ff "
    "mbarrier::report::validity::per_16bytes::8 "
    "mbarrier::report::validity::per_16bytes::80 "
    "mbarrier::report::validity::per_16bytes::8000 "
    "mbarrier::report::validity::per_16bytes::80000000", [Rubin<"report">]>;
def Multicast : Opt<"multicast",
    "multicast::cluster multicast::cluster::16b multicast::cluster::32b",
    [Rubin<"multicast=multicast::cluster::16b|multicast::cluster::32b">]>;
def CTAMask : Src<"maskOf($multicast)", when="multicast">;
def CTAGroup : One<"group", "cta_group::1 cta_group::2">;
def AnyShared : Opt<"space", "shared shared::cta shared::cluster",
                    [Target<"sm_90", "space=shared::cluster">]>;
def OptGlobal : Opt<"space", "global">;
def OptShared : Opt<"space", "shared shared::cta">;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_COMMON_TD
