//===- ActiveThreads.h - Who runs an op -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TILETOTIRX_ACTIVETHREADS_H
#define TIRX_CONVERSION_TILETOTIRX_ACTIVETHREADS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::tirx::tile {

/// The threads of a CTA that may reach an op.
struct ActiveThreads {
  llvm::BitVector threads;
  /// False if a condition that differs among them could not be evaluated, so
  /// that fewer may come.
  bool isExact = true;
};

/// Evaluates the integers of one kernel for each of its threads, as far as they
/// follow from scope ids and constants. The lane that is elected is taken to be
/// the first.
class ThreadAnalysis {
public:
  /// `block` is the shape of a CTA, or empty if that is not constant.
  explicit ThreadAnalysis(ArrayRef<int64_t> block);

  /// Follows the conditions of the branches around `op`.
  ActiveThreads getActiveThreads(Operation *op);

  /// Whether `value` is known to be the same in all of `threads`.
  bool isUniform(Value value, const llvm::BitVector &threads);

private:
  struct Lanes {
    std::vector<std::optional<APInt>> values;
    /// Whether those that are not known are all the same.
    bool unknownsAgree = false;
  };

  const Lanes &evaluate(Value value);
  Lanes compute(Value value);
  Lanes computeFrom(Operation *op, ValueRange operands);
  Lanes tabulate(Value value, function_ref<int64_t(int64_t)> ofThread) const;
  Lanes getUnknown(bool agree) const;

  SmallVector<int64_t, 3> block;
  int64_t numThreads;
  unsigned depth = 0;
  DenseMap<Value, std::unique_ptr<Lanes>> known;
};

} // namespace mlir::tirx::tile

#endif // TIRX_CONVERSION_TILETOTIRX_ACTIVETHREADS_H
