//===- TensorMap.h - The simulator's tensor maps --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_TENSORMAP_H
#define TIRX_LIB_SIM_TENSORMAP_H

#include "TIRx/Runtime/Driver.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>

namespace tirxrt::sim {

/// What the 128 opaque bytes stand for. A GPU encodes it in another way.
struct TensorMap {
  static constexpr unsigned kMaxRank = 5;
  /// The swizzles of 128 bytes that keep more than 16 together.
  static constexpr uint8_t kAtoms32 = 4, kAtoms32Flipped = 5, kAtoms64 = 6;

  uint64_t address;
  uint64_t sizes[kMaxRank];
  /// In bytes, from the second dimension on.
  uint64_t strides[kMaxRank - 1];
  uint16_t box[kMaxRank];
  uint8_t elementStrides[kMaxRank];
  uint8_t type, rank, interleave, swizzle, fillsWithNaN;

  /// Kernels that run on GPUs copy only the first half of a tiled map, so that
  /// has to hold it all.
  using Encoding = std::array<uint64_t, 8>;
  /// A field that is too large stays too large.
  Encoding encode() const;
  /// Null unless `encode` has made it.
  static std::optional<TensorMap> decode(const Encoding &encoding);

  /// The PTX type of an element, and the bits that it takes in global memory.
  llvm::StringRef getTypeName() const;
  unsigned getElementBits() const;
  bool isPadded() const {
    return type >= uint8_t(cuda::TensorMapType::Padded4Bit);
  }
  /// The bytes that a row of the box takes in shared memory.
  unsigned getRowBytes() const;
  /// The bytes that the swizzle spans, or 0 for none.
  unsigned getSwizzleSpan() const {
    return swizzle == 0 ? 0 : swizzle <= 3 ? 16 << swizzle : 128;
  }
  /// Where the 16 bytes go that would be at `address` with no swizzle.
  uint32_t placeChunk(uint32_t address) const;
  /// Whether the halves of those change places. That it is in the odd rows of
  /// 128 bytes, and not the even, is a guess.
  bool flipsChunk(uint32_t address) const {
    return swizzle == kAtoms32Flipped && (address >> 7 & 1);
  }
  /// Says which rule of `cuTensorMapEncodeTiled` is broken, if any.
  const char *findProblem() const;
};

/// Permutes the 16-byte chunks of each 128 bytes by which row of those they are
/// in. With `hasWideAtoms`, pairs of chunks stay together.
inline uint32_t applySwizzle(uint32_t address, unsigned span,
                             bool hasWideAtoms = false) {
  if (hasWideAtoms)
    return address ^ (address >> 7 & 3) << 5;
  return span == 0 ? address : address ^ (address >> 7 & (span / 16 - 1)) << 4;
}

inline uint32_t TensorMap::placeChunk(uint32_t address) const {
  return swizzle == kAtoms64
             ? address ^ (address >> 7 & 1) << 6
             : applySwizzle(address, getSwizzleSpan(), swizzle >= kAtoms32);
}

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_TENSORMAP_H
