//===- PanelProduct.h - The inner loop of every matrix product ------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_PANELPRODUCT_H
#define TIRX_LIB_SIM_INSTRUCTIONS_PANELPRODUCT_H

#include "HostVectors.h"
#include "Matrix.h"

namespace tirxrt::sim {

/// For terms that need no rounding, so that it is all the same whether the host
/// fuses the two operations.
struct AddExactTerm {
  template <typename T>
  LLVM_ATTRIBUTE_ALWAYS_INLINE static void run(Vector<T> &sum, T a,
                                               const Vector<T> &b) {
#ifdef __clang__
#pragma STDC FP_CONTRACT ON
#endif
    sum += a * b;
  }
};

namespace detail {
struct AddF32Term {
  template <typename T>
  LLVM_ATTRIBUTE_ALWAYS_INLINE static void run(Vector<T> &sum, T a,
                                               const Vector<T> &b) {
    sum += __builtin_convertvector(
        __builtin_convertvector(a * b, Vector<float>), Vector<T>);
  }
};

template <typename AddTerm, bool IsSparse, typename T, typename Sums>
LLVM_ATTRIBUTE_ALWAYS_INLINE void sumTiles(const Factor<T> &a, unsigned panel,
                                           const Slice<T> *right,
                                           unsigned numTiles, Sums sums) {
  // So many rows fill eight registers, which hides the latency of an addition.
  constexpr unsigned height = 32 / sizeof(T);
  const Slice<T> *left = a.getPanel(panel);
  const Slice<uint8_t> *positions =
      IsSparse ? &a.positions[panel * a.depth] : nullptr;
  size_t depth = a.depth;
  for (unsigned tile = 0; tile < numTiles; ++tile, right += depth << IsSparse) {
#pragma GCC unroll 2
    for (unsigned top = 0; top < kPanelRows; top += height) {
      Vector<T> rows[height] = {};
#pragma GCC unroll 8
      for (unsigned row = 0; row < height; ++row)
        sums.start(tile, top + row, rows[row]);
      for (size_t step = 0; step < depth; ++step) {
#pragma GCC unroll 8
        for (unsigned row = 0; row < height; ++row) {
          Vector<T> columns;
          memcpy(&columns, &right[IsSparse ? positions[step][top + row] : step],
                 sizeof(columns));
          AddTerm::template run<T>(rows[row], left[step][top + row], columns);
        }
      }
#pragma GCC unroll 8
      for (unsigned row = 0; row < height; ++row)
        sums.finish(tile, top + row, rows[row]);
    }
  }
}
} // namespace detail

/// Multiplies a panel of `a` with `numTiles` panels of B from `b` on. The terms
/// are added in the order of K, each rounded to f32 unless they `areExact`.
///
/// `sums.start(tile, row, vector)` may give a row of sums another first value
/// than zero, and `sums.finish(tile, row, vector)` takes its last.
template <typename T, typename Sums>
void multiplyPanel(const Factor<T> &a, unsigned panel, const Slice<T> *b,
                   unsigned numTiles, bool areExact, const Sums &sums) {
  using namespace detail;
  runVectorised([&] {
    if (areExact && a.positions.empty())
      sumTiles<AddExactTerm, false>(a, panel, b, numTiles, sums);
    else if (areExact)
      sumTiles<AddExactTerm, true>(a, panel, b, numTiles, sums);
    else if (a.positions.empty())
      sumTiles<AddF32Term, false>(a, panel, b, numTiles, sums);
    else
      sumTiles<AddF32Term, true>(a, panel, b, numTiles, sums);
  });
}

/// The sums for a panel of A and one of B, row by row.
template <typename T>
using Tile = std::array<T, kPanelRows * kPanelRows>;

/// Has `multiplyPanel` add to tiles.
template <typename T>
struct TileSums {
  LLVM_ATTRIBUTE_ALWAYS_INLINE void start(unsigned tile, unsigned row,
                                          Vector<T> &sums) const {
    memcpy(&sums, &tiles[tile][row * kPanelRows], sizeof(sums));
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void finish(unsigned tile, unsigned row,
                                           const Vector<T> &sums) const {
    memcpy(&tiles[tile][row * kPanelRows], &sums, sizeof(sums));
  }
  Tile<T> *tiles;
};

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_PANELPRODUCT_H
