//===- MixedRadix.h - Cut and join the digits of an index -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// A layout writes an element's row-major number in mixed radix. Each *digit*
// has an extent, and says how far one step of it goes. With `(4, 8) : (16, 1)`,
// element 19 has the digits 2 and 3, so it lies at 2 * 16 + 3 * 1 = 35.
//
// Two lists can say the same. `(4, 8) : (8, 1)` *fuses* to `(32) : (1)`, since
// one step of the first digit goes exactly as far as all eight of the second.
// *Grouping* that by the shape [2, 16] cuts it again, into `(2) : (16)` for the
// rows and `(16) : (1)` for the columns.
//
// This serves the LayoutIter of a type, and the tile::Digit of a lowering. A
// digit has an `extent`, and three methods:
//
//   scale(count, factor)   a digit of `count` whose step is `factor` of these
//   canScale(factor)       whether that step does not overflow
//   continues(faster)      whether its step is all the steps of `faster`
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_MIXEDRADIX_H
#define TIRX_DIALECT_TIRX_IR_MIXEDRADIX_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <numeric>

namespace mlir::tirx {

/// Drops digits of extent 1, and joins the neighbours that continue each other.
template <typename Digits>
Digits fuseDigits(ArrayRef<typename Digits::value_type> digits) {
  Digits fused;
  for (const auto &digit : digits) {
    if (digit.extent == 1)
      continue;
    if (!fused.empty() && fused.back().continues(digit))
      fused.back() = digit.scale(fused.back().extent * digit.extent, 1);
    else
      fused.push_back(digit);
  }
  return fused;
}

/// Fills `groups` with the digits of each dimension of `shape`, cut where two
/// dimensions share one. The leading digit is never reduced, so it takes
/// whatever is left. Fails if they do not line up.
template <typename Digits>
LogicalResult groupDigits(Digits rest, ArrayRef<int64_t> shape,
                          MutableArrayRef<Digits> groups) {
  for (auto [total, group] : llvm::reverse(llvm::zip_equal(shape, groups))) {
    for (int64_t size = total; size != 1;) {
      if (rest.empty() || size < 1)
        return failure();
      auto last = rest.pop_back_val();
      int64_t extent = rest.empty() ? size : std::gcd(size, last.extent);
      if (extent == 1 || !last.canScale(extent))
        return failure();
      group.insert(group.begin(), last.scale(extent, 1));
      size /= extent;
      if (rest.empty() || last.extent != extent)
        rest.push_back(last.scale(last.extent / extent, extent));
    }
  }
  return success();
}

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_MIXEDRADIX_H
