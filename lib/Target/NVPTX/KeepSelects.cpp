//===- KeepSelects.cpp - Choices that are no minimum ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static bool differsFromExtremum(SelectInst &select, bool flushes) {
  Value *lhs, *rhs;
  SelectPatternFlavor flavor = matchSelectPattern(&select, lhs, rhs).Flavor;
  if (flavor != SPF_FMINNUM && flavor != SPF_FMAXNUM)
    return false;
  const APFloat *bound;
  bool isBoundLast = match(select.getFalseValue(), m_APFloat(bound));
  if (!isBoundLast && !match(select.getTrueValue(), m_APFloat(bound)))
    return true;
  // Then the instruction gives the bound for both zeros, and for subnormals.
  bool excludesZeros = bound->isNegative() == (flavor == SPF_FMINNUM);
  if (bound->isZero()) {
    auto *test = cast<FCmpInst>(select.getCondition());
    return !excludesZeros ||
           isBoundLast == ((test->getPredicate() & FCmpInst::FCMP_OEQ) != 0);
  }
  return flushes && select.getType()->getScalarType()->isFloatTy() &&
         (!excludesZeros || bound->isDenormal());
}

PreservedAnalyses mlir::tirx::KeepSelectsPass::run(Function &function,
                                                   FunctionAnalysisManager &) {
  for (Instruction &op : instructions(function))
    if (auto *select = dyn_cast<SelectInst>(&op);
        select && select->getType()->isFPOrFPVectorTy() &&
        differsFromExtremum(*select, flushes))
      select->setCondition(
          IRBuilder<>(select).CreateFreeze(select->getCondition()));
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
