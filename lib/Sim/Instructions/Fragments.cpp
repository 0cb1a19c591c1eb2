//===- Fragments.cpp - Matrices in the registers of a warp ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Fragments.h"

using namespace tirxrt::sim;

void tirxrt::sim::readFragment(ArrayRef<const Lanes *> registers,
                               const Encoding &encoding,
                               Factor<double> &factor) {
  SmallVector<Slice<uint32_t>, 16> words;
  words.resize_for_overwrite(4 * registers.size());
  runVectorised([&, numPanels = factor.getNumPanels()] {
    Slice<uint32_t> *next = words.data();
    for (unsigned panel = 0; panel < numPanels; ++panel) {
      for (size_t index = panel; index < registers.size(); index += numPanels) {
        const Lanes &values = *registers[index];
        Vector<uint32_t> rows[4], low, high;
        for (unsigned row = 0; row < 4; ++row) {
          memcpy(&low, &values[4 * row], sizeof(low));
          memcpy(&high, &values[4 * (row + 4)], sizeof(high));
          rows[row] =
              __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
        }
        storeTransposed(rows, next);
        next += 4;
      }
    }
  });
  encoding.decode(words, factor.slices.data());
}

void tirxrt::sim::readF64Fragment(ArrayRef<const Lanes *> registers,
                                  Factor<double> &factor) {
  unsigned numPanels = factor.getNumPanels();
  for (auto [index, values] : llvm::enumerate(registers))
    for (auto [lane, raw] : llvm::enumerate(*values))
      factor.at(index % numPanels * kPanelRows + lane / 4,
                index / numPanels * 4 + lane % 4) = asDouble(raw);
}

void SumFragment::read(const Lanes &first, const Lanes &last,
                       Tile<double> &tile) const {
  if (type.isF32())
    return runVectorised([&first, &last, sums = TileSums<double>{&tile}] {
      for (unsigned row = 0; row < kPanelRows; ++row) {
        Vector<double> values;
        readF32Row(first, last, row, values);
        sums.finish(0, row, values);
      }
    });
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    tile[2 * lane] = type.toDouble(first[lane]);
    tile[2 * lane + 1] =
        type.toDouble(last[lane] >> (type.bits == 16 ? 16 : 0));
  }
}

void SumFragment::write(const Tile<double> &tile, Lanes &first,
                        Lanes &last) const {
  if (type.isF32())
    return runVectorised([&] {
      for (unsigned row = 0; row < kPanelRows; ++row) {
        Vector<double> values;
        memcpy(&values, &tile[row * kPanelRows], sizeof(values));
        writeF32Row(values, row, first, last);
      }
    });
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    first[lane] = roundSum(tile[2 * lane], type, saturates);
    uint64_t bits = roundSum(tile[2 * lane + 1], type, saturates);
    last[lane] = type.bits == 16 ? first[lane] | bits << 16 : bits;
  }
}
