//===- Fragments.h - Matrices in the registers of a warp ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// In every fragment, a group of four lanes holds a row, or of B a column.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_FRAGMENTS_H
#define TIRX_LIB_SIM_INSTRUCTIONS_FRAGMENTS_H

#include "Products.h"

namespace tirxrt::sim {

/// Decodes `factor`, whose registers go through its panels first, and then
/// along K.
void readFragment(ArrayRef<const Lanes *> registers, const Encoding &encoding,
                  Factor<double> &factor);
void readF64Fragment(ArrayRef<const Lanes *> registers, Factor<double> &factor);

/// Reads a row of a tile of f32 from the registers of its even and odd columns.
LLVM_ATTRIBUTE_ALWAYS_INLINE void readF32Row(const Lanes &even,
                                             const Lanes &odd, unsigned row,
                                             Vector<double> &sums) {
  // A register's value is the lower of two words.
  Vector<float> left, right;
  memcpy(&left, &even[4 * row], sizeof(left));
  memcpy(&right, &odd[4 * row], sizeof(right));
  sums = __builtin_convertvector(
      __builtin_shufflevector(left, right, 0, 8, 2, 10, 4, 12, 6, 14),
      Vector<double>);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
writeF32Row(const Vector<double> &sums, unsigned row, Lanes &even, Lanes &odd) {
  Vector<uint32_t> bits, zeros{};
  encodeF32(__builtin_convertvector(sums, Vector<float>), bits);
  auto left = __builtin_shufflevector(bits, zeros, 0, 8, 2, 8, 4, 8, 6, 8),
       right = __builtin_shufflevector(bits, zeros, 1, 8, 3, 8, 5, 8, 7, 8);
  memcpy(&even[4 * row], &left, sizeof(left));
  memcpy(&odd[4 * row], &right, sizeof(right));
}

/// Accumulators. Each lane has two neighbours of each tile.
class SumFragment {
public:
  explicit SumFragment(Type type, bool saturates = false)
      : type(type), saturates(saturates) {}

  unsigned getRegistersPerTile() const { return type.bits == 16 ? 1 : 2; }
  /// With one register for a tile, `first` and `last` are the same.
  void read(const Lanes &first, const Lanes &last, Tile<double> &tile) const;
  void write(const Tile<double> &tile, Lanes &first, Lanes &last) const;

private:
  Type type;
  bool saturates;
};

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_FRAGMENTS_H
