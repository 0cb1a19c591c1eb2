//===- Intrinsics.td - The intrinsics of tirx.call ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// These records drive the verifier, the importer and the reference. Names are
// TVM's, without its `tirx.` prefix.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_INTRINSICS_TD
#define TIRX_DIALECT_TIRX_IR_INTRINSICS_TD

/// An enumerator of IntrinsicType in Intrinsics.h.
class IntrinsicType<string text> { string spelling = text; }
def AnyFloat : IntrinsicType<"F">;
def AnyInteger : IntrinsicType<"I">;
def AnyNumber : IntrinsicType<"T">;
def I1 : IntrinsicType<"i1">;
def I32 : IntrinsicType<"i32">;
def I64 : IntrinsicType<"i64">;
def I32OrI64 : IntrinsicType<"i32 or i64">;
def F16 : IntrinsicType<"f16">;
def BF16 : IntrinsicType<"bf16">;
def F32 : IntrinsicType<"f32">;
def Pointer : IntrinsicType<"pointer">;
def SharedAddress : IntrinsicType<"pointer or i32">;
def Mask : IntrinsicType<"i1 for each lane">;

class Intrinsic<string intrinsicName, string text, list<IntrinsicType> ins = [],
                list<IntrinsicType> outs = [], list<string> stringNames = []> {
  string name = intrinsicName;
  string summary = text;
  list<IntrinsicType> operands = ins;
  list<IntrinsicType> results = outs;
  list<string> strings = stringNames;
  bit isVariadic = false;
  /// Whether a result of a fixed integer type is a signed number, to languages
  /// that tell.
  bit givesSigned = false;
  string effects = "Unknown";
  string upstreamOp = "";
}

class Math<string name, string op, list<IntrinsicType> ins = [AnyFloat],
           IntrinsicType out = AnyFloat>
    : Intrinsic<name, "As `" # op # "`", ins, [out]> {
  let effects = "None";
  let upstreamOp = op;
}

//===----------------------------------------------------------------------===//
// Math
//===----------------------------------------------------------------------===//

foreach name = ["acos", "acosh", "asin", "asinh", "atan", "atanh", "ceil", "cos",
                "cosh", "erf", "exp", "exp2", "floor", "log", "log10", "log1p",
                "log2", "rsqrt", "sin", "sinh", "sqrt", "tan", "tanh", "trunc"] in
  def : Math<name, "math." # name>;
foreach name = ["isfinite", "isinf", "isnan"] in
  def : Math<name, "math." # name, [AnyFloat], Mask>;
def : Math<"fabs", "math.absf">;
def : Math<"round", "math.roundeven">;
def : Math<"nearbyint", "math.roundeven">;
def : Math<"atan2", "math.atan2", [AnyFloat, AnyFloat]>;
def : Math<"copysign", "math.copysign", [AnyFloat, AnyFloat]>;
def : Math<"fmod", "arith.remf", [AnyFloat, AnyFloat]>;
def : Math<"pow", "math.powf", [AnyFloat, AnyFloat]>;
def : Math<"fma", "math.fma", [AnyFloat, AnyFloat, AnyFloat]>;
def : Math<"popcount", "math.ctpop", [AnyInteger], AnyInteger>;
def : Math<"clz", "math.ctlz", [AnyInteger], AnyInteger>;

let effects = "None" in {
  def : Intrinsic<"exp10", "10 to the power of x", [AnyFloat], [AnyFloat]>;
  def : Intrinsic<"sigmoid", "1 / (1 + exp(-x))", [AnyFloat], [AnyFloat]>;
  def : Intrinsic<"hypot", "sqrt(x * x + y * y), without overflow on the way",
                  [AnyFloat, AnyFloat], [AnyFloat]>;
  def : Intrinsic<"nextafter", "The neighbour of x in the direction of y",
                  [AnyFloat, AnyFloat], [AnyFloat]>;
  def : Intrinsic<"ldexp", "x times 2 to the power of n", [AnyFloat, I32], [AnyFloat]>;
  def : Intrinsic<"likely", "The condition itself", [I1], [I1]>;
  def : Intrinsic<"isnullptr", "Whether a pointer is null", [Pointer], [I1]>;
}

//===----------------------------------------------------------------------===//
// Synchronisation
//===----------------------------------------------------------------------===//

def : Intrinsic<"cuda.cta_sync", "Wait for every thread of the CTA">;
def : Intrinsic<"cuda.warp_sync", "Wait for every lane of the warp">;
def : Intrinsic<"cuda.warpgroup_sync", "Wait for 128 threads at a named barrier", [I32]>;
def : Intrinsic<"cuda.cluster_sync", "Wait for every thread of the cluster">;
def : Intrinsic<"cuda.grid_sync", "Wait for every thread of a cooperative launch">;
def : Intrinsic<"cuda.thread_fence", "Order this thread's memory accesses for the whole GPU">;
def : Intrinsic<"cuda.syncthreads_and", "`cuda.cta_sync`, giving 1 if the condition holds in all threads", [I1], [I32]>;
def : Intrinsic<"cuda.syncthreads_or", "`cuda.cta_sync`, giving 1 if the condition holds in any thread", [I1], [I32]>;
def : Intrinsic<"cuda.elect_sync", "1 in one lane of the warp, 0 in the others", [], [I32]>;
def : Intrinsic<"cuda.nano_sleep", "Sleep for about that many nanoseconds", [I32]>;
def : Intrinsic<"cuda.mbarrier_wait", "Spin until an mbarrier completes the phase of that parity", [SharedAddress, I32]>;
def : Intrinsic<"cuda.mbarrier_wait_acquire_cluster", "`cuda.mbarrier_wait`, acquiring at cluster scope", [SharedAddress, I32]>;

//===----------------------------------------------------------------------===//
// Collectives
//===----------------------------------------------------------------------===//

foreach kind = [["", "the given lane"], ["_up", "the lane that far below"],
                ["_down", "the lane that far above"], ["_xor", "the lane whose number differs in those bits"]] in
  def : Intrinsic<"cuda.__shfl" # kind[0] # "_sync",
                  "(mask, value, lane, width): the value of " # kind[1],
                  [I32, AnyNumber, I32, I32], [AnyNumber]>;
def : Intrinsic<"cuda.__activemask", "The lanes that are running together", [], [I32]>;
let givesSigned = true in
def : Intrinsic<"cuda.any_sync", "(mask, condition): 1 if it holds in any lane", [I32, I1], [I32]>;
def : Intrinsic<"cuda.ballot_sync", "(mask, condition): the lanes in which it holds", [I32, I1], [I32]>;
def : Intrinsic<"cuda.reduce_add_sync_u32", "(mask, value): the sum over the lanes", [I32, I32], [I32]>;
def : Intrinsic<"cuda.reduce_min_sync_u32", "(mask, value): the unsigned minimum over the lanes", [I32, I32], [I32]>;
def : Intrinsic<"cuda.warp_reduce", "(value, width): the `sum`, `min`, `max`, `umin` or `umax` over each group of that many lanes, a constant power of two",
                [AnyNumber, I32], [AnyNumber], ["operation"]>;
def : Intrinsic<"cuda.cta_reduce", "(value, warps, scratch): the same over the CTA, through one shared element for each warp",
                [AnyNumber, I32, Pointer], [AnyNumber], ["operation"]>;

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

let effects = "Read" in
  def : Intrinsic<"cuda.ldg", "Load global data that the kernel never writes", [Pointer], [AnyNumber]>;
def : Intrinsic<"cuda.atomic_add", "Add atomically, giving the old value", [Pointer, AnyNumber], [AnyNumber]>;
def : Intrinsic<"cuda.atomic_cas", "(address, expected, new): compare and swap, giving the old value", [Pointer, AnyNumber, AnyNumber], [AnyNumber]>;
let effects = "None" in {
  def : Intrinsic<"cuda.cvta_generic_to_shared", "A pointer's address in the shared window", [Pointer], [I32]>;
  def : Intrinsic<"cuda.smem_addr_from_uint64", "The low half of a shared address", [I64], [I32]>;
  def : Intrinsic<"cuda.get_tmem_addr", "(address, rows, columns): a tensor-memory address moved on, each half wrapping at 16 bits", [I32, I32, I32], [I32]>;
}

//===----------------------------------------------------------------------===//
// Numbers, alone and packed
//===----------------------------------------------------------------------===//

let effects = "None" in {
  def : Intrinsic<"cuda.fdividef", "Approximate division", [F32, F32], [F32]>;
  let givesSigned = true in
  def : Intrinsic<"cuda.ffs_u32", "One more than the position of the lowest set bit, or 0", [I32], [I32]>;
  def : Intrinsic<"cuda.uint_as_float", "The float with these bits", [I32], [F32]>;
  def : Intrinsic<"cuda.float_as_uint", "The bits of a float", [F32], [I32]>;
  def : Intrinsic<"cuda.half2float", "Widen an f16", [F16], [F32]>;
  def : Intrinsic<"cuda.bfloat162float", "Widen a bf16", [BF16], [F32]>;
  def : Intrinsic<"cuda.make_float2", "Pack two floats, the first in the low half", [F32, F32], [I64]>;
  def : Intrinsic<"cuda.float2_x", "The low float of a pair", [I64], [F32]>;
  def : Intrinsic<"cuda.float2_y", "The high float of a pair", [I64], [F32]>;
  def : Intrinsic<"cuda.fadd2_rn", "Add pairs of floats; never fused", [I64, I64], [I64]>;
  def : Intrinsic<"cuda.fmul2_rn", "Multiply pairs of floats; never fused", [I64, I64], [I64]>;
  def : Intrinsic<"cuda.float22bfloat162_rn", "Round two floats to a pair of bf16", [F32, F32], [I32]>;
  def : Intrinsic<"cuda.float22bfloat162_rn_from_float2", "Round a pair of floats to a pair of bf16", [I64], [I32]>;
  def : Intrinsic<"cuda.bfloat1622float2", "Widen a pair of bf16", [I32], [I64]>;
  def : Intrinsic<"cuda.hmin2", "The minimum of pairs of bf16", [I32, I32], [I32]>;
  def : Intrinsic<"cuda.hmax2", "The maximum of pairs of bf16", [I32, I32], [I32]>;
  def : Intrinsic<"cuda.fp8x4_e4m3_from_float4", "Round four floats to packed `f8E4M3FN`", [F32, F32, F32, F32], [I32]>;
}
def : Intrinsic<"cuda.float22half2", "(to, from): round two floats in memory to f16", [Pointer, Pointer]>;
def : Intrinsic<"cuda.float8tohalf8", "(from, to): round eight floats in memory to f16", [Pointer, Pointer]>;
def : Intrinsic<"cuda.half8tofloat8", "(from, to): widen eight f16 in memory", [Pointer, Pointer]>;

//===----------------------------------------------------------------------===//
// Tensor-core descriptors
//===----------------------------------------------------------------------===//

foreach unit = ["wgmma", "tcgen05"] in
  def : Intrinsic<"cuda." # unit # "_encode_matrix_descriptor",
                  "(to, matrix, leading offset, stride offset, swizzle): store the shared-memory descriptor of `" # unit # "`. Offsets count 16 bytes",
                  [Pointer, Pointer, I32, I32, I32]>;
def : Intrinsic<"cuda.tcgen05_encode_instr_descriptor",
                "(to, M, N, K, transpose A, transpose B, CTA group, negate A, negate B, saturate, sparse): store an instruction descriptor. All but the first are constants",
                [Pointer, I32, I32, I32, I1, I1, I32, I1, I1, I1, I1], [], ["D type", "A type", "B type"]>;
def : Intrinsic<"cuda.tcgen05_encode_instr_descriptor_block_scaled",
                "(to, unused, unused, M, N, K, transpose A, transpose B, CTA group, negate A, negate B, sparse): the same for block scaling",
                [Pointer, I32, I32, I32, I32, I32, I1, I1, I32, I1, I1, I1], [],
                ["D type", "A type", "B type", "A scale type", "B scale type"]>;
def : Intrinsic<"cuda.runtime_instr_desc", "Set both scale-factor ids of a stored block-scaled descriptor", [Pointer, I32]>;
def : Intrinsic<"cuda.wgmma_noop_barrier", "Keep a value in its register up to this point", [AnyNumber]>;

//===----------------------------------------------------------------------===//
// Special registers and debugging
//===----------------------------------------------------------------------===//

let givesSigned = true in
def : Intrinsic<"cuda.mov_sreg", "Read a special register", [], [I32OrI64], ["register"]>;
let effects = "None", givesSigned = true in
def : Intrinsic<"cuda.thread_rank", "The thread's x-fastest rank in its CTA", [], [I32]>;
def : Intrinsic<"cuda.clock64", "The cycle counter", [], [I64]>;
def : Intrinsic<"cuda.trap_when_assert_failed", "End the launch with an error unless the condition holds", [I1]>;
def : Intrinsic<"cuda.timer_init", "(log, tag, position, groups, group): start a group's part of a profile",
                [Pointer, Pointer, Pointer, I32, I32]>;
foreach edge = ["start", "end"] in
  def : Intrinsic<"cuda.timer_" # edge, "(event, log, tag, position, stride, leader): log the " # edge # " of an event",
                  [I32, Pointer, Pointer, Pointer, I32, I1]>;
def : Intrinsic<"cuda.timer_finalize", "(log, tag, position, stride, leader): end a group's part of a profile",
                [Pointer, Pointer, Pointer, I32, I1]>;
let isVariadic = true in
  def : Intrinsic<"cuda.printf", "Print `i32`, `i64`, float and pointer operands", [], [], ["format"]>;

#endif // TIRX_DIALECT_TIRX_IR_INTRINSICS_TD
