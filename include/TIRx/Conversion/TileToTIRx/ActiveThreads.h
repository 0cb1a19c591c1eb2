//===- ActiveThreads.h - Who runs an op -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Some instructions must be run by a whole warp, and others by one thread. To
// know who reaches an op, the conditions around it are evaluated for each
// thread of the CTA, of which there are at most 1024. In a CTA of 128:
//
//   %warp = tirx.scope_id warp in cta [4]      0 x32, 1 x32, 2 x32, 3 x32
//   %first = arith.cmpi eq, %warp, %c0         true x32, false x96
//   scf.if %first {                            threads 0 to 31 come here
//     %elected = tirx.elect                    true in lane 0 of each warp
//     scf.if %elected {                        thread 0 comes here
//       scf.if %loaded {                       thread 0 still may
//
// `%loaded` comes from memory, so it cannot be evaluated, and rules no thread
// out. The set is then an upper bound, and no longer *exact*. A variant refuses
// only what is wrong for certain: a copy by a warp under `%elected` has too few
// threads whatever else holds, but a TMA copy that 32 threads may reach is an
// error only if the set is exact.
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

  /// Keeps the threads in which `condition` may be as `wanted`.
  void narrow(ActiveThreads &active, Value condition, bool wanted);
  /// Drops the threads that are sure to jump away in these ops.
  void dropLeavers(ActiveThreads &active,
                   llvm::iterator_range<Block::iterator> ops);
  void findJumps(Operation *kernel);

  const Lanes &evaluate(Value value);
  Lanes compute(Value value);
  Lanes computeFrom(Operation *op, ValueRange operands);
  Lanes tabulate(Value value, function_ref<int64_t(int64_t)> ofThread) const;
  Lanes getUnknown(bool agree) const;

  SmallVector<int64_t, 3> block;
  int64_t numThreads;
  unsigned depth = 0;
  DenseMap<Value, std::unique_ptr<Lanes>> known;
  /// The kernels that have been searched, and their branches that hold a jump.
  DenseSet<Operation *> searched, branchesWithJumps;
};

} // namespace mlir::tirx::tile

#endif // TIRX_CONVERSION_TILETOTIRX_ACTIVETHREADS_H
