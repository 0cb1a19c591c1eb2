//===- Products.cpp - The arithmetic of tensor cores ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Products.h"

#include <cfenv>

using namespace tirxrt::sim;

static void addExactProduct(const Factor<double> &a, const Factor<double> &b,
                            llvm::MutableArrayRef<Tile<double>> sums) {
  unsigned width = b.getNumPanels();
  for (unsigned panel = 0; panel < a.getNumPanels(); ++panel)
    multiplyPanel(a, panel, b.getPanel(0), width, /*areExact=*/true,
                  TileSums<double>{&sums[panel * width]});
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
        sum = std::fma(x, y, sum);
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
