//===- Products.cpp - The arithmetic of tensor cores ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Products.h"

#include "HostVectors.h"

#include <cfenv>

using namespace tirxrt::sim;

namespace {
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

struct AddF32Term {
  template <typename T>
  LLVM_ATTRIBUTE_ALWAYS_INLINE static void run(Vector<T> &sum, T a,
                                               const Vector<T> &b) {
    sum += __builtin_convertvector(
        __builtin_convertvector(a * b, Vector<float>), Vector<T>);
  }
};
} // namespace

/// `positions` are those of a sparse `a`.
template <typename AddTerm, bool StartsAtZero, bool IsSparse, typename T>
LLVM_ATTRIBUTE_ALWAYS_INLINE static void
sumTile(ArrayRef<Slice<T>> a, const Slice<uint8_t> *positions,
        const Slice<T> *b, Tile<T> &tile) {
  // So many rows fill eight registers, which hides the latency of an addition.
  constexpr unsigned height = 32 / sizeof(T);
  for (unsigned top = 0; top < kPanelRows; top += height) {
    Vector<T> sums[height] = {};
#pragma GCC unroll 8
    for (unsigned row = 0; row < (StartsAtZero ? 0 : height); ++row)
      memcpy(&sums[row], &tile[(top + row) * kPanelRows], sizeof(Slice<T>));
    for (size_t step = 0; step < a.size(); ++step) {
#pragma GCC unroll 8
      for (unsigned row = 0; row < height; ++row) {
        Vector<T> right;
        memcpy(&right, &b[IsSparse ? positions[step][top + row] : step],
               sizeof(right));
        AddTerm::template run<T>(sums[row], a.data()[step][top + row], right);
      }
    }
#pragma GCC unroll 8
    for (unsigned row = 0; row < height; ++row)
      memcpy(&tile[(top + row) * kPanelRows], &sums[row], sizeof(Slice<T>));
  }
}

template <typename AddTerm, bool StartsAtZero, typename T>
static void sumTiles(const Factor<T> &a, unsigned panel, const Factor<T> &b,
                     unsigned firstOfB, llvm::MutableArrayRef<Tile<T>> sums) {
  runVectorized([&] {
    ArrayRef<Slice<T>> left(a.getPanel(panel), a.depth);
    for (size_t index = 0; index < sums.size(); ++index) {
      const Slice<T> *right = b.getPanel(firstOfB + index);
      if (a.positions.empty())
        sumTile<AddTerm, StartsAtZero, false>(left, nullptr, right,
                                              sums[index]);
      else
        sumTile<AddTerm, StartsAtZero, true>(
            left, &a.positions[panel * a.depth], right, sums[index]);
    }
  });
}

template <typename T>
void tirxrt::sim::multiplyPanel(const Factor<T> &a, unsigned panel,
                                const Factor<T> &b, unsigned firstOfB,
                                bool areModerate,
                                llvm::MutableArrayRef<Tile<T>> sums) {
  // No element has more than 11 significant bits, even after it is scaled.
  if (areModerate)
    sumTiles<AddExactTerm, /*StartsAtZero=*/true>(a, panel, b, firstOfB, sums);
  else
    sumTiles<AddF32Term, /*StartsAtZero=*/true>(a, panel, b, firstOfB, sums);
}

template void tirxrt::sim::multiplyPanel(const Factor<float> &, unsigned,
                                         const Factor<float> &, unsigned, bool,
                                         llvm::MutableArrayRef<Tile<float>>);
template void tirxrt::sim::multiplyPanel(const Factor<double> &, unsigned,
                                         const Factor<double> &, unsigned, bool,
                                         llvm::MutableArrayRef<Tile<double>>);

static void addExactProduct(const Factor<double> &a, const Factor<double> &b,
                            llvm::MutableArrayRef<Tile<double>> sums) {
  unsigned width = b.getNumPanels();
  for (unsigned panel = 0; panel < a.getNumPanels(); ++panel)
    sumTiles<AddExactTerm, /*StartsAtZero=*/false>(
        a, panel, b, 0, sums.slice(panel * width, width));
}

static void addF64Product(const Factor<double> &a, const Factor<double> &b,
                          llvm::MutableArrayRef<Tile<double>> sums,
                          Rounding rounding) {
  std::fesetround(rounding == Rounding::Zero   ? FE_TOWARDZERO
                  : rounding == Rounding::Down ? FE_DOWNWARD
                  : rounding == Rounding::Up   ? FE_UPWARD
                                               : FE_TONEAREST);
  for (auto [index, tile] : llvm::enumerate(sums)) {
    const Slice<double> *left = a.getPanel(index / b.getNumPanels()),
                        *right = b.getPanel(index % b.getNumPanels());
    for (auto [element, sum] : llvm::enumerate(tile)) {
      for (unsigned step = 0; step < a.depth; ++step) {
        double x = left[step][element / kPanelRows],
               y = right[step][element % kPanelRows];
        sum = rounding == Rounding::Nearest ? sum + x * y : std::fma(x, y, sum);
      }
    }
  }
  std::fesetround(FE_TONEAREST);
}

static Factor<double> invert(Factor<double> bits) {
  for (Slice<double> &slice : bits.slices)
    for (double &bit : slice)
      bit = 1 - bit;
  return bits;
}

Summation::Summation(Decoder &d, Type ofFactors) : isF64(ofFactors.isF64()) {
  if (isF64)
    rounding = d.takeRounding().value_or(Rounding::Nearest);
  if (ofFactors.bits != 1)
    return;
  isXor = d.take("xor");
  if (!(isXor || d.take("and")) || !d.take("popc"))
    d.unsupported("without an operation on bits");
}

void Summation::operator()(const Factor<double> &a, const Factor<double> &b,
                           llvm::MutableArrayRef<Tile<double>> sums) const {
  if (isF64)
    return addF64Product(a, b, sums, rounding);
  if (!isXor)
    return addExactProduct(a, b, sums);
  addExactProduct(a, invert(b), sums);
  addExactProduct(invert(a), b, sums);
}

uint64_t tirxrt::sim::roundSum(double sum, Type type, bool saturates) {
  if (type.isF32())
    return toBits(static_cast<float>(sum));
  if (type.isFloat())
    return type.fromDouble(sum);
  return static_cast<uint32_t>(static_cast<int64_t>(
      saturates ? std::clamp<double>(sum, INT32_MIN, INT32_MAX) : sum));
}
