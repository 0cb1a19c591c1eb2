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
