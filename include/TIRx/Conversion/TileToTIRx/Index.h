//===- Index.h - Offsets as linear forms ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TILETOTIRX_INDEX_H
#define TIRX_CONVERSION_TILETOTIRX_INDEX_H

#include "TIRx/Dialect/TIRx/IR/Layouts.h"
#include "mlir/IR/Builders.h"

namespace mlir::tirx::tile {

/// A constant plus multiples of values, on the promise that nothing overflows.
/// Variants reason about these, and build ops only for those that they use.
class Index {
public:
  Index(int64_t constant = 0) : constant(constant) {}

  /// Takes apart the sums and products that compute `value`.
  static Index of(Value value, unsigned depth = 12);

  std::optional<int64_t> getConstant() const;
  Congruence getCongruence() const;
  /// The greatest number known to divide it, which for zero is zero.
  int64_t getDivisor() const;
  bool isMultipleOf(int64_t factor) const { return getDivisor() % factor == 0; }

  bool isNeverMultipleOf(int64_t factor) const;

  /// The same number, where `getDivisor` may know a divisor of any value that
  /// it is computed from, and otherwise gives 1.
  Index knowing(function_ref<int64_t(Value)> getDivisor) const;

  bool operator==(const Index &other) const;
  Index operator+(const Index &other) const;
  Index operator-(const Index &other) const { return *this + other * -1; }
  Index operator*(int64_t factor) const;
  Index &operator+=(const Index &other) { return *this = *this + other; }

  /// These build ops for what is not linear. Division rounds down.
  Index times(ImplicitLocOpBuilder &b, const Index &other) const;
  Index quotient(ImplicitLocOpBuilder &b, int64_t divisor) const;
  Index remainder(ImplicitLocOpBuilder &b, int64_t divisor) const;

  /// Computes it in `type`, or by default in `i32` if all its parts fit that.
  Value build(ImplicitLocOpBuilder &b, Type type = {}) const;

private:
  struct Term {
    Value value;
    int64_t factor;
    /// A divisor of the value, beyond what its definition shows.
    int64_t divisor;
  };

  static Index getTerm(Value value, int64_t divisor = 1);
  /// The quotient of the parts that `divisor` divides, and the other parts.
  std::pair<Index, Index> divide(int64_t divisor) const;

  int64_t constant;
  SmallVector<Term, 1> terms;
};

/// If `value` is read from a `local` scalar that is only ever loaded and
/// stored, gives all the values that are stored there.
SmallVector<Value> getStoredValues(Value value);

} // namespace mlir::tirx::tile

#endif // TIRX_CONVERSION_TILETOTIRX_INDEX_H
