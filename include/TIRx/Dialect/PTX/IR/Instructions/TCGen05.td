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

/// An address in tensor memory that is read; written; or both.
class SrcTmem<string when = ""> : SrcAddr<"tmem", false, when>;
def DstTmem : DstAddr<"tmem", false>;
def Tmem : Addr<"tmem", false>;

def Exclusive : Opt<"exclusive", "exclusive", [Rubin<"exclusive">]>;

def PTX_Tcgen05AllocOp : TensorCoreOp<"alloc",
    "Reserve columns of tensor memory, and store their address", OrderedCollective, [
  Form<"tcgen05_alloc*", [Exclusive, CTAGroup, SyncAligned, Opt<"space", "shared::cta">,
                          Fixed<"b32">], (operands DstAddr<>:$slot, Src<"u32">:$columns)>
]> {
  let meaning = [{
    Reserves `columns` columns of tensor memory, blocking until they are free, and
    writes their address to `slot` in shared memory. Without `exclusive`, the count must
    be a power of two from 32 to 512. One whole warp executes it, or with
    `cta_group::2`, one in each CTA of the pair.
  }];
  let section = "tcgen05-instructions-tcgen05-alloc-dealloc-relinquish-alloc-permit";
}

def PTX_Tcgen05DeallocOp : TensorCoreOp<"dealloc", "Free columns of tensor memory",
    OrderedCollective, [
  Form<"tcgen05_dealloc*", [Exclusive, CTAGroup, SyncAligned, Fixed<"b32">],
       (operands Src<"u32">:$address, Src<"u32">:$columns)>
]> {
  let meaning = [{
    Frees the `columns` columns of tensor memory at `address`, which `tcgen05.alloc`
    gave; every allocation must be freed before the kernel exits. One whole warp
    executes it, or with `cta_group::2`, one in each CTA of the pair.
  }];
  let section = "tcgen05-instructions-tcgen05-alloc-dealloc-relinquish-alloc-permit";
}

def PTX_Tcgen05RelinquishAllocPermitOp : TensorCoreOp<"relinquish_alloc_permit",
    "Promise to reserve no more tensor memory", OrderedCollective,
    [Form<"tcgen05_relinquish_alloc_permit", [CTAGroup, SyncAligned]>]> {
  let meaning = [{
    Gives up the CTA's right to execute `tcgen05.alloc`, but frees nothing that it has
    reserved. One whole warp executes it, or with `cta_group::2`, one in each CTA of the
    pair.
  }];
  let section = "tcgen05-instructions-tcgen05-alloc-dealloc-relinquish-alloc-permit";
}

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
       (operands Dst<"b32", AccessRegisters>:$r, SrcTmem<>:$address, SecondHalf:$split)>,
  Form<"tcgen05_ld_red tcgen05_ld_red_split",
       [Fixed<"red">, SyncAligned, One<"shape", "32x32b 16x32bx2">, One<"num", Repetitions>,
        One<"op", "min max">, Opt<"abs">, Opt<"nan", "NaN">, Types<"u32 s32 f32">],
       (operands Dst<lanes="number($num)">:$r, Dst<>:$extreme, SrcTmem<>:$address,
                 SecondHalf:$split),
       [Needs<"abs", "type=f32">, Needs<"nan", "type=f32">,
        Target<"sm_103f sm_110f", "", 88>]>,
  Form<"tcgen05_ld_spcompress tcgen05_ld_red_spcompress",
       [Opt<"red">, Fixed<"spcompress">, SyncAligned, Fixed<"32x32b">,
        One<"num", "x4 x8 x16 x32 x64 x128">, One<"op", "min max">, Fixed<"sp::2:4">,
        Opt<"abs">, Opt<"nan", "NaN">, Fixed<"f32 b2">],
       (operands Dst<"b32", "words(number($num))">:$metadata,
                 Dst<"b32", "number($num) / 2">:$kept, Dst<"f32", when="red">:$extreme,
                 SrcTmem<>:$address), [Needs<"nan", "red">, Rubin<"", "sm_107a">]>
]> {
  let meaning = [{
    Starts to load the block of tensor memory at `address` into the warp's registers
    `r`; `red` also gives each thread's least or greatest value in `extreme`, and
    `spcompress` gives `kept` and `metadata` in place of `r`. All 32 threads must give
    the same address, and the n-th warp of a warpgroup reaches only the n-th quarter of
    tensor memory's 128 lanes. The load is sure to be complete only after `tcgen05.wait`
    with `wait::ld`.
  }];
  let section = "tcgen05-instructions-tcgen05-ld";
}

def PTX_Tcgen05StOp : TensorCoreOp<"st", "Start to store a warp's registers to tensor memory",
    OrderedCollective, [
  Form<"tcgen05_st*", AccessShape # [Opt<"unpack", "unpack::16b">, Fixed<"b32">],
       (operands DstTmem:$address, SecondHalf:$split, Src<"b32", AccessRegisters>:$r)>
]> {
  let meaning = [{
    Starts to store the warp's registers `r` to the block of tensor memory at `address`.
    All 32 threads must give the same address, and the n-th warp of a warpgroup reaches
    only the n-th quarter of tensor memory's 128 lanes. The store is sure to be complete
    only after `tcgen05.wait` with `wait::st`.
  }];
  let section = "tcgen05-instructions-tcgen05-st";
}

// PTX attaches the first modifier of these two to the name with colons.
let opcode = "tcgen05" in {
  def PTX_Tcgen05WaitOp : TensorCoreOp<"wait", "Wait for this thread's loads or stores",
      OrderedCollective, [Form<"tcgen05_wait", [One<"kind", "wait::ld wait::st">, SyncAligned]>]> {
    let meaning = [{
      Blocks until this thread's earlier `tcgen05.ld`s (`wait::ld`) or `tcgen05.st`s
      (`wait::st`) are complete. All 32 lanes must execute the same instruction. It does
      not wait for `tcgen05.mma` or `tcgen05.cp`, which take `tcgen05.commit`.
    }];
    let section = "tcgen05-instructions-tcgen05-wait";
  }

  def PTX_Tcgen05FenceOp : TensorCoreOp<"fence",
      "Order tensor-core work around a synchronisation of threads", Ordered, [
    Form<"tcgen05_fence", [One<"kind", "fence::before_thread_sync fence::after_thread_sync">]>
  ]> {
    let meaning = [{
      Keeps this thread's earlier asynchronous `tcgen05` operations ahead of a
      synchronisation that follows (`fence::before_thread_sync`), or its later ones
      behind one that precedes (`fence::after_thread_sync`). Handing tensor memory to
      another thread takes the first in the giver and the second in the taker. Neither
      waits for an operation to complete.
    }];
    let section = "tcgen05-special-sync-operations-fence";
  }
}

def PTX_Tcgen05CpOp : TensorCoreOp<"cp", "Start a copy from shared to tensor memory", Ordered, [
  Form<"tcgen05_cp",
       [CTAGroup, One<"shape", "128x256b 4x256b 128x128b 64x128b 32x128b">,
        Opt<"warps", "warpx2::02_13 warpx2::01_23 warpx4">, Opt<"to", "b8x16">,
        Opt<"from", "b6x16_p32 b4x16_p64">],
       (operands DstTmem:$address, Src<"b64">:$descriptor),
       [Needs<"shape=64x128b", "warps=warpx2::02_13|warpx2::01_23">,
        Needs<"shape=32x128b", "warps=warpx4">, Needs<"warps", "shape=64x128b|32x128b">,
        Needs<"to", "from">, Needs<"from", "to">]>
]> {
  let meaning = [{
    Starts to copy the matrix in shared memory that `descriptor` describes to `address`
    in tensor memory, optionally widening 4-bit or 6-bit elements to bytes. A single
    thread starts the whole copy, and `tcgen05.commit` tracks its completion.
  }];
  let section = "tcgen05-instructions-tcgen05-cp";
}

def PTX_Tcgen05CommitOp : TensorCoreOp<"commit",
    "Arrive at an mbarrier when the earlier tensor-core work finishes", Ordered, [
  Form<"tcgen05_commit*",
       [CTAGroup, Fixed<"mbarrier::arrive::one">,
        Opt<"restrict", "sync_restrict::shared::read::mma::a", [Rubin<"restrict">]>,
        Opt<"space", "shared::cluster">, Multicast, Fixed<"b64">],
       (operands Addr<>:$mbar, CTAMask:$ctas)>
]> {
  let meaning = [{
    Arranges one arrival at `mbar` for when this thread's earlier `tcgen05.mma`s and
    `tcgen05.cp`s of the same `cta_group` are complete; if multicast, at the same offset
    in each CTA of the mask `ctas`. It does not block, and does not cover what other
    threads have started.
  }];
  let section = "tcgen-async-sync-operations-commit";
}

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
/// table, the names have `_ss` or `_ts` in them. The form that has the `shift`
/// slots may write to A, so takes it as `shiftedA`.
class TensorCoreForms<string source, FormOperand a, list<Slot> shift = [],
                      FormOperand shiftedA = a> {
  defvar tvm = "tcgen05_mma*_" # source # "*";
  defvar afterA = (operands Src<"b64">:$b, SrcTmem<"sp">:$metadata);
  defvar matrices = !con((operands Tmem:$d, a:$a), afterA);
  defvar described = (operands SrcTmem<"lut">:$table, Src<"b32">:$descriptor);
  defvar stationary = [Fixed<"ws">, SparseA, Fixed<"cta_group::1">, PlainKind,
                       Collector<"keepB", ["b0", "b1", "b2", "b3"]>];
  defvar stationaryInputs =
      !con(matrices, (operands Src<"b32">:$descriptor, Src<"pred">:$keepD));
  list<Form> forms = [
    Form<tvm, !listconcat([SparseA, CTAGroup, PlainKind, CompressedB], shift, Collectors),
         !con((operands Tmem:$d, shiftedA:$a), afterA, described,
              (operands Src<"b32", "4 * number($group)">:$disabledLanes, Src<"pred">:$keepD))>,
    Form<tvm,
         [SparseA, CTAGroup, One<"kind", "kind::mxf8f6f4 kind::mxf4 kind::mxf4nvf4">,
          Fixed<"block_scale">, CompressedB,
          Opt<"block", "scale_vec::1X scale_vec::2X scale_vec::4X block16 block32">] # Collectors,
         !con(matrices, described, (operands SrcTmem<>:$scaleA, SrcTmem<>:$scaleB,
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
  TensorCoreForms<"ss", Src<"b64">>.forms #
  TensorCoreForms<"ts", SrcTmem<>, [
    Opt<"ashift", "ashift", [Never<"ashift keepA=collector::a::fill|collector::a::use">]>
  ], Tmem>.forms> {
  let meaning = [{
    Starts to set the matrix at `d` in tensor memory to `a * b`, plus its old value if
    `keepD` holds. `b` describes a matrix in shared memory, `a` does too or is an
    address in tensor memory, and `descriptor` gives the shapes and types. A single
    thread starts the whole product, and the matrices must be left alone until
    `tcgen05.commit` signals its completion.
  }];
  let section = "tcgen05-mma-instructions-mma";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_TCGEN05_TD
