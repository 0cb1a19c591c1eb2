//===- Products.h - The arithmetic of tensor cores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_PRODUCTS_H
#define TIRX_LIB_SIM_INSTRUCTIONS_PRODUCTS_H

#include "PanelProduct.h"

namespace tirxrt::sim {

/// How `mma` and `wmma` add their terms to the accumulator, in the order of K.
class Summation {
public:
  /// Takes `.xor.popc`, a rounding and the like.
  Summation(Decoder &d, Type ofFactors);

  /// `sums` has a row of tiles for each panel of `a`.
  void operator()(const Factor<double> &a, const Factor<double> &b,
                  llvm::MutableArrayRef<Tile<double>> sums) const;

private:
  bool isF64, isXor = false;
  Rounding rounding = Rounding::Nearest;
};

/// The bits of `sum` as an accumulator of `type`.
uint64_t roundSum(double sum, Type type, bool saturates);

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_PRODUCTS_H
