//===- SplitLongBlocks.cpp - Bound the size of a block --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

static constexpr size_t kMaxInstructions = 2048, kMaxAccesses = 512;

bool mlir::tirx::splitLongBlocks(Function &function) {
  SmallVector<Instruction *> cuts;
  for (BasicBlock &block : function) {
    size_t size = 0, accesses = 0;
    // An alloca is only static in the entry block.
    for (Instruction &op :
         make_range(block.getFirstNonPHIOrDbgOrAlloca(), block.end())) {
      accesses += isa<LoadInst, StoreInst>(op);
      if (++size > kMaxInstructions || accesses > kMaxAccesses) {
        cuts.push_back(&op);
        size = accesses = 1;
      }
    }
  }
  for (Instruction *cut : reverse(cuts))
    cut->getParent()->splitBasicBlock(cut);
  return !cuts.empty();
}

PreservedAnalyses
mlir::tirx::SplitLongBlocksPass::run(Function &function,
                                     FunctionAnalysisManager &) {
  return splitLongBlocks(function) ? PreservedAnalyses::none()
                                   : PreservedAnalyses::all();
}
