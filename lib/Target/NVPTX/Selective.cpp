//===- Selective.cpp - LLVM's passes, only where they help ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/IndVarSimplify.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

static constexpr unsigned kMaxLoopDepth = 16;
/// On one value.
static constexpr unsigned kMaxBranches = 128;

PreservedAnalyses
mlir::tirx::CountedLoopsPass::run(Loop &loop, LoopAnalysisManager &analyses,
                                  LoopStandardAnalysisResults &results,
                                  LPMUpdater &updater) {
  if (!results.SE.hasLoopInvariantBackedgeTakenCount(&loop))
    return PreservedAnalyses::all();
  // It only moves what is in the preheader, so it gets an empty one.
  BasicBlock *preheader = loop.getLoopPreheader();
  SplitBlock(preheader, preheader->getTerminator(), &results.DT, &results.LI);
  IndVarSimplifyPass().run(loop, analyses, results, updater);
  return getLoopPassPreservedAnalyses();
}

PreservedAnalyses
mlir::tirx::OnlyIfPass::run(Function &function,
                            FunctionAnalysisManager &analyses) {
  return applies(function, analyses) ? passes.run(function, analyses)
                                     : PreservedAnalyses::all();
}

bool mlir::tirx::hasArrayOnStack(Function &function,
                                 FunctionAnalysisManager &) {
  return any_of(function.getEntryBlock(), IsaPred<AllocaInst>);
}

bool mlir::tirx::hasShallowLoops(Function &function,
                                 FunctionAnalysisManager &analyses) {
  return all_of(
      analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder(),
      [](Loop *loop) { return loop->getLoopDepth() <= kMaxLoopDepth; });
}

PreservedAnalyses
mlir::tirx::CombinePass::run(Function &function,
                             FunctionAnalysisManager &analyses) {
  DenseMap<llvm::Value *, unsigned> numBranches;
  auto isTestedTooOften = [&](llvm::Value *condition) {
    bool isOver = false;
    findValuesAffectedByCondition(
        condition, /*IsAssume=*/false, [&](llvm::Value *value) {
          isOver |= ++numBranches[value] > kMaxBranches;
        });
    return isOver;
  };
  SmallVector<WeakVH> screens;
  for (BasicBlock &block : function)
    if (auto *branch = dyn_cast<BranchInst>(block.getTerminator());
        branch && branch->isConditional() &&
        isTestedTooOften(branch->getCondition())) {
      IRBuilder<> b(branch);
      branch->setCondition(screens.emplace_back(createAssembly(
          b, "mov.pred $0, $1;", b.getInt1Ty(), branch->getCondition())));
    }

  PreservedAnalyses preserved = InstCombinePass().run(function, analyses);
  for (llvm::Value *screen : screens)
    if (auto *copy = cast_if_present<CallInst>(screen)) {
      copy->replaceAllUsesWith(copy->getArgOperand(0));
      copy->eraseFromParent();
    }
  return screens.empty() ? preserved : PreservedAnalyses::none();
}
