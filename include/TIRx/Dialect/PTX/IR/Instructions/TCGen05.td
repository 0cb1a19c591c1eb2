//===- TCGen05.td - Tensor memory and its matrix instructions -------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_TCGEN05_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_TCGEN05_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class TensorCoreOp<string name, string summary, FormEffects effects, list<Form> forms>
    : PTX_Op<"tcgen05." # name, summary, effects, forms, [Target<Datacenter, "", 86>]>;

class TensorMemory<string when = ""> : Addr<"tmem", false, when>;
def Exclusive : Opt<"exclusive", "exclusive", [Rubin<"exclusive">]>;

def PTX_Tcgen05AllocOp : TensorCoreOp<"alloc",
    "Reserve columns of tensor memory, and store their address", OrderedCollective, [
  Form<"tcgen05_alloc*", [Exclusive, CTAGroup, SyncAligned, Opt<"space", "shared::cta">,
                          Fixed<"b32">], (operands Addr<>:$slot, Src<"u32">:$columns)>
]>;

def PTX_Tcgen05DeallocOp : TensorCoreOp<"dealloc", "Free columns of tensor memory",
    OrderedCollective, [
  Form<"tcgen05_dealloc*", [Exclusive, CTAGroup, SyncAligned, Fixed<"b32">],
       (operands Src<"u32">:$address, Src<"u32">:$columns)>
]>;

def PTX_Tcgen05RelinquishAllocPermitOp : TensorCoreOp<"relinquish_alloc_permit",
    "Promise to reserve no more tensor memory", OrderedCollective,
    [Form<"tcgen05_relinquish_alloc_permit", [CTAGroup, SyncAligned]>]>;

defvar Repetitions = "x2 x4 x8 x16 x32 x64 x128";
defvar AccessShape = [
  SyncAligned, One<"shape", "16x64b 16x128b 16x256b 32x32b 16x32bx2">,
  One<"num", !strconcat("x1 ", Repetitions),
      [Never<"shape=16x128b num=x128">, Never<"shape=16x256b num=x64|x128">]>];
defvar AccessRegisters = "number($num) * tensorMemoryWords($shape)";
def SecondHalf : Imm<[], "shape=16x32bx2">;

def PTX_Tcgen05LdOp : TensorCoreOp<"ld", "Start to load a warp's registers from tensor memory",
    OrderedCollective, [
  Form<"tcgen05_ld tcgen05_ld_split", AccessShape # [Opt<"pack", "pack::16b">, Fixed<"b32">],
       (operands Dst<"b32", AccessRegisters>:$r, TensorMemory<>:$address, SecondHalf:$split)>,
  Form<"tcgen05_ld_red tcgen05_ld_red_split",
       [Fixed<"red">, SyncAligned, One<"shape", "32x32b 16x32bx2">, One<"num", Repetitions>,
        One<"op", "min max">, Opt<"abs">, Opt<"nan", "NaN">, Types<"u32 s32 f32">],
       (operands Dst<lanes="number($num)">:$r, Dst<>:$extreme, TensorMemory<>:$address,
                 SecondHalf:$split),
       [Needs<"abs", "type=f32">, Needs<"nan", "type=f32">,
        Target<"sm_103f sm_110f", "", 88>]>,
  Form<"tcgen05_ld_spcompress tcgen05_ld_red_spcompress",
       [Opt<"red">, Fixed<"spcompress">, SyncAligned, Fixed<"32x32b">,
        One<"num", "x4 x8 x16 x32 x64 x128">, One<"op", "min max">, Fixed<"sp::2:4">,
        Opt<"abs">, Opt<"nan", "NaN">, Fixed<"f32 b2">],
       (operands Dst<"b32", "words(number($num))">:$metadata,
                 Dst<"b32", "number($num) / 2">:$kept, Dst<"f32", when="red">:$extreme,
                 TensorMemory<>:$address), [Needs<"nan", "red">, Rubin<"", "sm_107a">]>
]>;

def PTX_Tcgen05StOp : TensorCoreOp<"st", "Start to store a warp's registers to tensor memory",
    OrderedCollective, [
  Form<"tcgen05_st*", AccessShape # [Opt<"unpack", "unpack::16b">, Fixed<"b32">],
       (operands TensorMemory<>:$address, SecondHalf:$split, Src<"b32", AccessRegisters>:$r)>
]>;

// PTX attaches the first modifier of these two to the name with colons.
let opcode = "tcgen05" in {
  def PTX_Tcgen05WaitOp : TensorCoreOp<"wait", "Wait for this thread's loads or stores",
      OrderedCollective, [Form<"tcgen05_wait", [One<"kind", "wait::ld wait::st">, SyncAligned]>]>;

  def PTX_Tcgen05FenceOp : TensorCoreOp<"fence",
      "Order tensor-core work around a synchronisation of threads", Ordered, [
    Form<"tcgen05_fence", [One<"kind", "fence::before_thread_sync fence::after_thread_sync">]>
  ]>;
}

def PTX_Tcgen05CpOp : TensorCoreOp<"cp", "Start a copy from shared to tensor memory", Ordered, [
  Form<"tcgen05_cp",
       [CTAGroup, One<"shape", "128x256b 4x256b 128x128b 64x128b 32x128b">,
        Opt<"warps", "warpx2::02_13 warpx2::01_23 warpx4">, Opt<"to", "b8x16">,
        Opt<"from", "b6x16_p32 b4x16_p64">],
       (operands TensorMemory<>:$address, Src<"b64">:$descriptor),
       [Needs<"shape=64x128b", "warps=warpx2::02_13|warpx2::01_23">,
        Needs<"shape=32x128b", "warps=warpx4">, Needs<"warps", "shape=64x128b|32x128b">,
        Needs<"to", "from">, Needs<"from", "to">]>
]>;

def PTX_Tcgen05CommitOp : TensorCoreOp<"commit",
    "Arrive at an mbarrier when the earlier tensor-core work finishes", Ordered, [
  Form<"tcgen05_commit*",
       [CTAGroup, Fixed<"mbarrier::arrive::one">,
        Opt<"restrict", "sync_restrict::shared::read::mma::a", [Rubin<"restrict">]>,
        Opt<"space", "shared::cluster">, Multicast, Fixed<"b64">],
       (operands Addr<>:$mbar, CTAMask:$ctas)>
]>;

class Collector<string name, list<string> buffers, list<FormConstraint> rules = []>
    : Opt<name, !interleave(!listflatten(!foreach(buffer, buffers,
          !foreach(use, ["fill", "use", "lastuse", "discard"],
                   "collector::" # buffer # "::" # use))), " "), rules>;
defvar Collectors = [Collector<"keepA", ["a"]>, Collector<"keepB", ["b"], [Rubin<"keepB">]>];

def SparseA : Opt<"sp">;
def CompressedB : Opt<"lut", "decompress::lut::b", [
  Never<"lut sp">, Needs<"lut", "kind=kind::f8f6f4|kind::mxf8f6f4">, Rubin<"lut">]>;
def PlainKind : One<"kind", "kind::f16 kind::tf32 kind::f8f6f4 kind::i8 kind::ti16", [
  Target<"sm_100a sm_110a", "kind=kind::i8">, Rubin<"kind=kind::ti16">]>;

/// The forms with A at a shared-memory descriptor or in tensor memory. In TVM's
/// table, the names have `_ss` or `_ts` in them.
class TensorCoreForms<string source, FormOperand a, list<Slot> shift> {
  defvar tvm = "tcgen05_mma*_" # source # "*";
  defvar matrices = (operands TensorMemory<>:$d, a:$a, Src<"b64">:$b,
                              TensorMemory<"sp">:$metadata);
  defvar described = (operands TensorMemory<"lut">:$table, Src<"b32">:$descriptor);
  defvar stationary = [Fixed<"ws">, SparseA, Fixed<"cta_group::1">, PlainKind,
                       Collector<"keepB", ["b0", "b1", "b2", "b3"]>];
  defvar stationaryInputs =
      !con(matrices, (operands Src<"b32">:$descriptor, Src<"pred">:$keepD));
  list<Form> forms = [
    Form<tvm, !listconcat([SparseA, CTAGroup, PlainKind, CompressedB], shift, Collectors),
         !con(matrices, described,
              (operands Src<"b32", "4 * number($group)">:$disabledLanes, Src<"pred">:$keepD))>,
    Form<tvm,
         [SparseA, CTAGroup, One<"kind", "kind::mxf8f6f4 kind::mxf4 kind::mxf4nvf4">,
          Fixed<"block_scale">, CompressedB,
          Opt<"block", "scale_vec::1X scale_vec::2X scale_vec::4X block16 block32">] # Collectors,
         !con(matrices, described, (operands TensorMemory<>:$scaleA, TensorMemory<>:$scaleB,
                                             Src<"pred">:$keepD)),
         [Needs<"kind=kind::mxf8f6f4 block", "block=scale_vec::1X|block32">,
          Needs<"kind=kind::mxf4 block", "block=scale_vec::2X|block32">,
          Needs<"kind=kind::mxf4nvf4", "block=scale_vec::2X|scale_vec::4X|block16|block32">,
          Target<"sm_100a sm_103a sm_107a sm_110a", "sp kind=kind::mxf4|kind::mxf4nvf4">,
          Target<"sm_100a sm_103a sm_110a", "block=scale_vec::1X|scale_vec::2X|scale_vec::4X">]>,
    Form<tvm, stationary, stationaryInputs>,
    Form<tvm, stationary, !con(stationaryInputs, (operands Src<"b64">:$zeroColumns))>
  ];
}

def PTX_Tcgen05MmaOp : TensorCoreOp<"mma", "Start to multiply matrices into tensor memory",
    Ordered,
  TensorCoreForms<"ss", Src<"b64">, []>.forms #
  TensorCoreForms<"ts", TensorMemory<>, [
    Opt<"ashift", "ashift", [Never<"ashift keepA=collector::a::fill|collector::a::use">]>]>.forms>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_TCGEN05_TD
