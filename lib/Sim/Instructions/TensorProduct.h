//===- TensorProduct.h - One product of tcgen05.mma -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_TENSORPRODUCT_H
#define TIRX_LIB_SIM_INSTRUCTIONS_TENSORPRODUCT_H

#include "Decoder.h"

namespace tirxrt::sim {

/// The last operand of `tcgen05.mma.ws`, which moves B's columns and makes some
/// of them zero. Each bank of lanes, with its share of N, has its own mask.
struct ZeroColumns {
  unsigned getShift() const { return descriptor >> 56 & 63; }
  bool hasMask() const { return descriptor >> 39 & 1; }
  /// A mask is spans of zero columns and of used ones, in turn. The ISA's table
  /// has their lengths the other way round than its examples, which this
  /// follows.
  unsigned getSpan(bool isZero) const {
    return (descriptor >> (isZero ? 40 : 48) & 255) + 1;
  }
  bool startsWithZeros(unsigned bank) const {
    return descriptor >> (32 + bank) & 1;
  }
  unsigned getNumSkipped(unsigned bank) const {
    return descriptor >> 8 * bank & 255;
  }
  bool isZero(unsigned bank, unsigned column) const {
    bool first = startsWithZeros(bank);
    unsigned place =
        (getNumSkipped(bank) + column) % (getSpan(true) + getSpan(false));
    return (place < getSpan(first)) == first;
  }

  uint64_t descriptor = 0;
};

/// A product, with its instruction descriptor taken apart.
struct TensorProduct {
  enum class Kind : uint8_t { F16, TF32, I8, TI16, F8F6F4, F4 };

  void run(const Thread &thread) const;

  unsigned getRowsOfCTA() const { return m / group; }
  /// With fewer rows than lanes, either only 16 of each warp's lanes hold rows,
  /// or N is shared out among banks of lanes.
  bool usesHalf() const {
    return getRowsOfCTA() == 64 && !isStationary && (group == 1 || isSparse);
  }
  unsigned getNumBanks() const {
    return usesHalf() ? 1 : Block::kTensorLanes / getRowsOfCTA();
  }
  /// The elements that a row of A stores.
  unsigned getDepthOfA() const { return isSparse ? k / 2 : k; }
  /// Whether an fp6 or fp4 takes the room of a byte.
  bool isPadded() const { return kind == Kind::F8F6F4 && !isDeep; }
  /// The scale factors of a row or column, or 0.
  unsigned getNumScales() const {
    return scaleBlock == 0 ? 0 : getDepthOfA() / scaleBlock;
  }

  // The instruction's text says these.
  Kind kind = Kind::F16;
  unsigned group = 1;
  bool isStationary = false, isSparse = false, hasSharedA = false;
  /// The stored elements of a row of A that share a scale factor, or 0.
  unsigned scaleBlock = 0;
  /// Whether the text gives the number of scale factors, and not their block.
  bool countsScales = false;
  float scaleD = 1;

  // These are its operands.
  uint64_t a = 0, b = 0;
  uint32_t d = 0, metadata = 0, scalesA = 0, scalesB = 0;
  bool keepsD = false;
  std::array<uint32_t, 8> disabledLanes = {};
  ZeroColumns zeroColumns;

  // The instruction descriptor says these.
  unsigned m = 0, n = 0, k = 0, scaleIdA = 0, scaleIdB = 0,
           sparsitySelector = 0;
  Type ofD, ofA, ofB, ofScale;
  bool negates = false, transposesA = false, transposesB = false,
       saturates = false;
  /// Whether K is more than sm_100 has for this kind.
  bool isDeep = false;
};

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_TENSORPRODUCT_H
