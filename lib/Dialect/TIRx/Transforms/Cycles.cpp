//===- Cycles.cpp - Values that depend on themselves ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/RegionKindInterface.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;

/// Of the blocks that the verifier leaves alone, each may use only the results
/// of ops that come earlier in the region.
static LogicalResult verifyOrder(Region &region) {
  llvm::df_iterator_default_set<Block *> checked;
  if (!mayBeGraphRegion(region))
    for ([[maybe_unused]] Block *block :
         llvm::depth_first_ext(&region.front(), checked))
      ;
  for (Block &block : region) {
    if (checked.contains(&block))
      continue;
    for (Operation &op : block) {
      if (op.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
          op.getNumOperands() == 0)
        continue;
      auto isLater = [&](Value value) {
        Operation *source = value.getDefiningOp();
        return source && source->getParentRegion() == &region &&
               (source->getBlock() == &block
                    ? !source->isBeforeInBlock(&op)
                    : !checked.contains(source->getBlock()));
      };
      WalkResult result = op.walk([&](Operation *user) -> WalkResult {
        if (llvm::none_of(user->getOperands(), isLater))
          return WalkResult::advance();
        return user->emitOpError("uses a value before it is computed");
      });
      if (result.wasInterrupted())
        return failure();
    }
    checked.insert(&block);
  }
  return success();
}

LogicalResult tirx::verifyAcyclic(Operation *root) {
  WalkResult result = root->walk([](Region *region) {
    return WalkResult(region->empty() ? success() : verifyOrder(*region));
  });
  return failure(result.wasInterrupted());
}
