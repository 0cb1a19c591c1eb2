//===- SharedMatrix.h - Matrices in shared memory -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_SHAREDMATRIX_H
#define TIRX_LIB_SIM_INSTRUCTIONS_SHAREDMATRIX_H

#include "Matrix.h"

namespace tirxrt::sim {

/// A matrix in shared memory, in one of the ISA's canonical layouts. It is made
/// of chunks of 16 bytes, which lie in lines along its contiguous dimension.
class SharedMatrix {
public:
  static constexpr unsigned kChunkBytes = 16;

  static SharedMatrix getForWarpgroup(uint64_t descriptor, bool isKMajor);
  /// For `tcgen05`. Null after a failure.
  static std::optional<SharedMatrix>
  getForTensorCore(const Thread &thread, uint64_t descriptor, bool isKMajor);

  /// The offset in shared memory of a chunk of a line.
  uint32_t locate(unsigned line, unsigned chunk) const;

  /// The part of a matrix that is read.
  struct Extent {
    unsigned firstRow, rows, depth;
  };
  /// Decodes a part of the matrix of `block` into `panels`. If it `isPadded`,
  /// no chunk holds more than 16 elements.
  template <typename T>
  void read(const Thread &thread, const Block &block, Extent extent, Type type,
            bool isPadded, Slice<T> *panels) const;

private:
  SharedMatrix(uint64_t descriptor, unsigned addressBits, unsigned span,
               bool hasWideAtoms, bool isKMajor);

  /// Copies `count` chunks of each of `numLines` lines, one after the other.
  void gather(const Thread &thread, const Block &block, unsigned firstLine,
              unsigned numLines, unsigned firstChunk, unsigned count,
              uint8_t *to) const;
  /// These are the two parts of an offset, before it is swizzled.
  uint32_t getLineOffset(unsigned line) const;
  uint32_t getChunkOffset(unsigned chunk) const;
  uint32_t swizzle(uint32_t offset) const;

  uint32_t start, leading, stride, baseOffset;
  /// The bytes that the swizzle spans, or 0.
  unsigned span;
  bool hasWideAtoms, isKMajor;
  /// Whether `leading` is where a line goes on that leaves its 128 bytes.
  bool hasLeadingAddress = false;
};

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_SHAREDMATRIX_H
