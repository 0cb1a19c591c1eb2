//===- ThreadJumps.cpp - Jump past tests with a known answer --------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "TIRx/Target/LLVMIR/Translation.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"

using namespace llvm;

/// Threading a chain of guards takes time in the square of its length.
static constexpr size_t kMaxBlocks = 2048;

/// Whether its warps have roles, of which these instructions are the sign.
static bool isSpecialised(Function &function) {
  return any_of(instructions(function), [](Instruction &op) {
    auto *call = dyn_cast<CallInst>(&op);
    return call && (call->hasFnAttr(mlir::tirx::kResizesRegisters) ||
                    call->getIntrinsicID() == Intrinsic::nvvm_elect_sync);
  });
}

PreservedAnalyses
mlir::tirx::ThreadJumpsPass::run(Function &function,
                                 FunctionAnalysisManager &analyses) {
  if (function.size() > kMaxBlocks || !isSpecialised(function))
    return PreservedAnalyses::all();
  // Only the test may be copied. More would split the paths of a warp for good.
  JumpThreadingPass(/*T=*/1).runImpl(
      function, &analyses, &analyses.getResult<TargetLibraryAnalysis>(function),
      &analyses.getResult<TargetIRAnalysis>(function),
      &analyses.getResult<LazyValueAnalysis>(function),
      &analyses.getResult<AAManager>(function),
      std::make_unique<DomTreeUpdater>(
          &analyses.getResult<DominatorTreeAnalysis>(function), nullptr,
          DomTreeUpdater::UpdateStrategy::Lazy),
      nullptr, nullptr);
  return PreservedAnalyses::none();
}
