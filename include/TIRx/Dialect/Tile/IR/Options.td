//===- Options.td - What a tile op can be told ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// An empty string is always allowed, and means the same as leaving the option
// out.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TILE_IR_OPTIONS_TD
#define TIRX_DIALECT_TILE_IR_OPTIONS_TD

include "TIRx/Dialect/Tile/IR/Base.td"

def Tile_CTAGroup : Tile_Option<"cta_group", Tile_Integer,
    "Whether one CTA does it, or a pair together", numbers = [1, 2]>;

defvar Tile_MaskOptions = [
  Tile_Option<"masked", Tile_Integer, "If not 0, touch nothing outside a tensor in global memory">,
  Tile_Option<"fill", Tile_Number, "What a masked copy reads outside the tensor, by default 0">,
  Tile_Option<"predicate", Tile_Integer, "Copy only if this is not 0">
];

defvar Tile_CopyOptions = Tile_MaskOptions # [
  Tile_Option<"cache", Tile_String, "How loads from global memory are cached",
              ["ca", "cg", "cs", "lu", "cv", "nc"]>,
  Tile_Option<"l1_evict", Tile_String, "How soon the first-level cache drops what they read",
              ["L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last",
               "L1::no_allocate"]>,
  Tile_Option<"l2_evict", Tile_String, "The same for the second level",
              ["L2::evict_normal", "L2::evict_first", "L2::evict_last"]>,
  Tile_Option<"prefetch_size", Tile_String, "How much each brings into the second level",
              ["L2::64B", "L2::128B", "L2::256B"]>
];

defvar Tile_AsyncCopyOptions = Tile_MaskOptions # [
  // cp.async
  Tile_Option<"fill_mode", Tile_String, "Write zeros where `predicate` is 0", ["zero"]>,
  Tile_Option<"prefetch_size", Tile_Integer,
              "The bytes to bring into the second-level cache, or -1 for no hint",
              numbers = [-1, 64, 128, 256]>,
  Tile_Option<"direct", Tile_Integer, "If not 0, the tile is one aligned access">,

  // TMA, and copies to another CTA
  Tile_Option<"mbar", Tile_Address, "The mbarrier that counts the bytes as they arrive">,
  Tile_Option<"mbarrier_addr", Tile_Integer,
              "Has no effect, since the type of `mbar` says whether it is an address">,
  Tile_Option<"remote_cta_id", Tile_Integer, "The rank in the cluster of the CTA to copy to">,
  Tile_CTAGroup,
  Tile_Option<"cta_mask", Tile_Integer, "A bit for each CTA of the cluster that gets the tile">,
  Tile_Option<"cache_hint", Tile_StringOrInteger, "A cache policy, by its name or its 64 bits",
              ["evict_normal", "evict_first", "evict_last"]>,
  Tile_Option<"oob", Tile_String, "What is read outside the tensor", ["zero", "nan"]>,
  Tile_Option<"tma_dtype", Tile_String, "Round f32 to tf32 on the way", ["tf32", "tfloat32"]>,
  Tile_Option<"tensormap_l2_promotion", Tile_StringOrInteger,
              "How much each read brings into the second-level cache",
              ["none", "L2::none", "L2::64B", "L2::128B", "L2::256B"], [0, 1, 2, 3]>,
  Tile_Option<"use_tma_reduce", Tile_String, "Combine with what the destination holds",
              ["add", "min", "max", "inc", "dec", "and", "or", "xor"]>,
  Tile_Option<"prefetch_tensormap", Tile_Integer,
              "If not 0, prefetch the tensor map when the kernel starts">,
  Tile_Option<"gather4", Tile_IntegerList, "Four rows to load in place of the source's one">,
  Tile_Option<"src_selector", Tile_ValueList,
              "Pairs of a condition and a tensor. The first whose condition holds is the source">,

  // tcgen05.cp
  Tile_Option<"shape", Tile_String, "The shape of each instruction",
              ["128x256b", "128x128b", "64x128b", "32x128b", "4x256b"]>,
  Tile_Option<"multicast", Tile_String, "Which warps get copies",
              ["warpx2::02_13", "warpx2::01_23", "warpx4"]>,
  Tile_Option<"decompress", Tile_Integer, "No variant of ours takes anything but 0">
];

defvar Tile_AsyncGemmOptions = [
  Tile_Option<"is_AB_tf32", Tile_Integer, "If not 0, multiply f32 as tf32">,
  Tile_CTAGroup,
  Tile_Option<"mma_m", Tile_Integer, "The M of each instruction">,
  Tile_Option<"mma_n", Tile_Integer, "The N of each instruction">,
  Tile_Option<"weight_stationary", Tile_Integer, "If not 0, use `tcgen05.mma.ws`">,
  Tile_Option<"descI", Tile_Integer, "The instruction descriptor of a block-scaled product">,
  Tile_Option<"smem_desc", Tile_String, "Has no effect, since descriptors are always built once">
];

def Tile_RoundingMode : Tile_Option<"rounding_mode", Tile_String, "How f32 is rounded",
                                    ["rn", "rz", "rm", "rp"]>;

def Tile_ThreadReduce : Tile_Option<"thread_reduce", Tile_Integer,
    "If not 0, also combine the parts of a row that different lanes hold">;

#endif // TIRX_DIALECT_TILE_IR_OPTIONS_TD
