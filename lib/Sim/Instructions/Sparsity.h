//===- Sparsity.h - Where the elements of a sparse A belong ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_SPARSITY_H
#define TIRX_LIB_SIM_INSTRUCTIONS_SPARSITY_H

#include "Matrix.h"

namespace tirxrt::sim {

/// Takes four bits of `metadata` for each group of a row's elements, which have
/// `bits` each, and gives them their positions. With `isOrdered`, those have to
/// rise.
template <typename T>
void placeSparseRow(const Thread &thread, Factor<T> &a, unsigned row,
                    uint64_t metadata, unsigned bits, bool isOrdered = false) {
  a.positions.resize(a.slices.size());
  Slice<uint8_t> *next = &a.positions[row / kPanelRows * a.depth];
  // A group has room for four units and stores two. A unit is two elements of 4
  // bits, or one half of a tf32, or else one element.
  unsigned perUnit = bits == 4 ? 2 : 1, perGroup = bits == 32 ? 1 : 2 * perUnit;
  for (unsigned group = 0; group < a.depth / perGroup;
       ++group, metadata >>= 4) {
    unsigned first = metadata & 3, second = metadata >> 2 & 3;
    if (bits == 32 ? first % 2 != 0 || second != first + 1
                   : first == second || (isOrdered && first > second))
      thread.fail("the sparsity metadata has the invalid indices " +
                  Twine(first) + " and " + Twine(second));
    for (unsigned index = 0; index < perGroup; ++index, ++next)
      (*next)[row % kPanelRows] =
          2 * perGroup * group +
          (bits == 32 ? first / 2
                      : (index < perUnit ? first : second) * perUnit +
                            index % perUnit);
  }
}

/// The metadata of 16 rows, as `mma.sp` and `wgmma.sp` find it in a register.
class FragmentMetadata {
public:
  /// A row stores `depth` elements of `bits`. The selector is operand `index`.
  FragmentMetadata(Decoder &d, size_t index, unsigned bits, unsigned depth,
                   bool isOrdered)
      : bits(bits), numParts(depth * bits / 128), isOrdered(isOrdered) {
    unsigned numLanes = bits >= 16 ? numParts : 2 * numParts;
    uint64_t selector = d.getInteger(index);
    if (numLanes == 0 || selector >= 4 / numLanes)
      d.unsupported("with this sparsity selector");
    firstLane = selector * numLanes;
  }

  void apply(const Thread &thread, const Lanes &words,
             Factor<double> &a) const {
    for (unsigned row = 0; row < a.rows; ++row) {
      const uint64_t *ofRow = &words[row % kPanelRows * 4 + firstLane];
      unsigned panel = row / kPanelRows;
      uint64_t metadata = 0;
      for (unsigned part = 0; part < numParts; ++part)
        metadata |= bits >= 16
                        ? (ofRow[part] >> 16 * panel & UINT16_MAX) << 16 * part
                        : (ofRow[2 * part + panel] & UINT32_MAX) << 32 * part;
      placeSparseRow(thread, a, row, metadata, bits, isOrdered);
    }
  }

private:
  /// Each 16 bytes of a row have a part of the metadata. Of the four lanes that
  /// hold the row, those from `firstLane` on have these.
  unsigned bits, numParts, firstLane;
  bool isOrdered;
};

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_SPARSITY_H
