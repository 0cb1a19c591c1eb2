//===- Fragments.cpp - Matrices in the registers of a warp ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Fragments.h"

#include "HostVectors.h"

using namespace tirxrt::sim;

/// Gives each of the four lanes of a row, in each register, a slice.
template <typename T, typename Convert>
static void sliceRegisters(ArrayRef<const Lanes *> registers,
                           unsigned numPanels, Slice<T> *slices,
                           Convert convert) {
  for (unsigned panel = 0; panel < numPanels; ++panel)
    for (size_t index = panel; index < registers.size(); index += numPanels)
      for (unsigned lane = 0; lane < 4; ++lane, ++slices)
        for (unsigned row = 0; row < kPanelRows; ++row)
          (*slices)[row] = convert((*registers[index])[4 * row + lane]);
}

void tirxrt::sim::readFragment(ArrayRef<const Lanes *> registers,
                               const Encoding &encoding,
                               Factor<double> &factor) {
  SmallVector<Slice<uint32_t>, 16> words;
  words.resize_for_overwrite(4 * registers.size());
  sliceRegisters(registers, factor.getNumPanels(), words.data(),
                 [](uint64_t raw) { return static_cast<uint32_t>(raw); });
  encoding.decode(words, factor.slices.data());
}

void tirxrt::sim::readF64Fragment(ArrayRef<const Lanes *> registers,
                                  Factor<double> &factor) {
  sliceRegisters(registers, factor.getNumPanels(), factor.slices.data(),
                 asDouble);
}

void SumFragment::read(const Lanes &first, const Lanes &last,
                       Tile<double> &tile) const {
  if (type.isF32())
    return runVectorized(
        [even = first.data(), odd = last.data(), to = tile.data()] {
          for (unsigned lane = 0; lane < kWarpSize; lane += 4) {
            // A register's value is the lower of two words.
            Vector<float> left, right;
            memcpy(&left, even + lane, sizeof(left));
            memcpy(&right, odd + lane, sizeof(right));
            auto row = __builtin_convertvector(
                __builtin_shufflevector(left, right, 0, 8, 2, 10, 4, 12, 6, 14),
                Vector<double>);
            memcpy(to + 2 * lane, &row, sizeof(row));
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
    return runVectorized([even = first.data(), odd = last.data(),
                          from = tile.data()] {
      for (unsigned lane = 0; lane < kWarpSize; lane += 4) {
        Vector<double> row;
        memcpy(&row, from + 2 * lane, sizeof(row));
        Vector<uint32_t> bits, zeros{};
        encodeF32(__builtin_convertvector(row, Vector<float>), bits);
        auto left =
                 __builtin_shufflevector(bits, zeros, 0, 8, 2, 8, 4, 8, 6, 8),
             right =
                 __builtin_shufflevector(bits, zeros, 1, 8, 3, 8, 5, 8, 7, 8);
        memcpy(even + lane, &left, sizeof(left));
        memcpy(odd + lane, &right, sizeof(right));
      }
    });
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    first[lane] = roundSum(tile[2 * lane], type, saturates);
    uint64_t bits = roundSum(tile[2 * lane + 1], type, saturates);
    last[lane] = type.bits == 16 ? first[lane] | bits << 16 : bits;
  }
}
