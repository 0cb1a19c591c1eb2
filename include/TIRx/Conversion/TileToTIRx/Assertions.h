//===- Assertions.h - What a function has checked -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Row `r` of a matrix with `n` columns starts at `r * n`, which is aligned only
// if `n` is. An author says so with an assertion, so that nothing is trusted
// that is not also checked:
//
//   tirx.assert (n of %x) mod 8 == 0
//   tirx.assert (n of %y) == (n of %x)
//
// In the ops that these two dominate, both sizes are multiples of 8.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TILETOTIRX_ASSERTIONS_H
#define TIRX_CONVERSION_TILETOTIRX_ASSERTIONS_H

#include "TIRx/Conversion/TileToTIRx/Index.h"
#include "mlir/IR/Dominance.h"

namespace mlir::tirx::tile {

/// The multiples that the `tirx.assert` ops of a function vouch for.
class Assertions {
public:
  explicit Assertions(Operation *function);

  /// `index`, with all that is known of its divisors when `op` runs.
  Index refine(const Index &index, Operation *op) const;

private:
  /// A value and -1, or a tensor and the position of one of its symbols, since
  /// any number of ops may read that.
  using Subject = std::pair<Value, int64_t>;

  /// The subject is a multiple of `divisor`, and equals `equal` if that is set.
  struct Fact {
    Operation *assertion;
    int64_t divisor;
    Value equal;
  };

  static Subject getSubject(Value value);
  void learn(Operation *assertion, Value condition);
  int64_t getDivisor(Value value, Operation *op,
                     DenseMap<Subject, int64_t> &found) const;

  DenseMap<Subject, SmallVector<Fact, 1>> facts;
  DominanceInfo dominance;
};

} // namespace mlir::tirx::tile

#endif // TIRX_CONVERSION_TILETOTIRX_ASSERTIONS_H
