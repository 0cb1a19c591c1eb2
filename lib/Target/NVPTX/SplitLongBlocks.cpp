//===- SplitLongBlocks.cpp - Bound the size of a block --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

static constexpr size_t kMaxInstructions = 2048;

PreservedAnalyses
mlir::tirx::SplitLongBlocksPass::run(Function &function,
                                     FunctionAnalysisManager &) {
  SmallVector<Instruction *> cuts;
  for (BasicBlock &block : function) {
    size_t size = 0;
    // An alloca is only static in the entry block.
    for (Instruction &op :
         make_range(block.getFirstNonPHIOrDbgOrAlloca(), block.end()))
      if (++size % kMaxInstructions == 0)
        cuts.push_back(&op);
  }
  for (Instruction *cut : reverse(cuts))
    cut->getParent()->splitBasicBlock(cut);
  return cuts.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
