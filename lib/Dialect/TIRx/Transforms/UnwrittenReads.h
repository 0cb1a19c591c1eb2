//===- UnwrittenReads.h - Warn of registers that nothing has written ------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_DIALECT_TIRX_TRANSFORMS_UNWRITTENREADS_H
#define TIRX_LIB_DIALECT_TIRX_TRANSFORMS_UNWRITTENREADS_H

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"

namespace mlir::tirx {

/// The simulator cannot find these: LLVM gives an undefined value whichever it
/// finds cheapest, and that often looks right.
class UnwrittenReads {
public:
  explicit UnwrittenReads(DominanceInfo &dominance) : dominance(dominance) {}

  /// Takes a variable that is unwritten on some path to one of its `reads`.
  /// Each of those is a value that no write in its own block comes before.
  void add(Location variable, ArrayRef<Value> reads,
           const SmallPtrSetImpl<Block *> &writers);
  /// Call this once the reads have been replaced, but their users are there.
  void warn();

private:
  struct Suspect {
    Location variable, read;
    SmallVector<OpOperand *, 2> uses;
  };
  bool isPlain(Block *reader, const SmallPtrSetImpl<Block *> &writers);
  bool isInLoopWithout(Block *block, Block *other);
  bool matters(ArrayRef<OpOperand *> uses);

  DominanceInfo &dominance;
  PostDominanceInfo postDominance;
  std::optional<CFGLoopInfo> loops;
  SmallVector<Suspect> suspects;
  /// Values that have been followed to no effect.
  DenseSet<Value> harmless;
  /// What `isPlain` said last. The elements of an array mostly agree.
  SmallPtrSet<Block *, 8> lastWriters;
  DenseMap<Block *, bool> lastAnswers;
};

} // namespace mlir::tirx

#endif // TIRX_LIB_DIALECT_TIRX_TRANSFORMS_UNWRITTENREADS_H
