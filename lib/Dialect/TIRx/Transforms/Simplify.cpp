//===- Simplify.cpp - Folding, CSE and floor division ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "tirx-simplify"
ALWAYS_ENABLED_STATISTIC(numFolded, "Ops folded");

namespace mlir::tirx {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

static std::optional<APInt> getPositiveConstant(Value value) {
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant)) &&
      constant.isStrictlyPositive())
    return constant;
  return std::nullopt;
}

/// Whether truncating division rounded up: it left a remainder whose sign is
/// not the divisor's.
static Value wasRoundedUp(OpBuilder &builder, Location loc, Value remainder,
                          Value divisor) {
  Value zero = createIntConstant(builder, loc, divisor.getType(), 0);
  auto isNegative = [&](Value value) -> Value {
    return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt, value,
                                 zero);
  };
  if (getPositiveConstant(divisor))
    return isNegative(remainder);
  Value isInexact = arith::CmpIOp::create(
      builder, loc, arith::CmpIPredicate::ne, remainder, zero);
  Value signsDiffer =
      isNegative(arith::XOrIOp::create(builder, loc, remainder, divisor));
  return arith::AndIOp::create(builder, loc, isInexact, signsDiffer);
}

static LogicalResult expandFloorDiv(arith::FloorDivSIOp op,
                                    PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  Value lhs = op.getLhs(), rhs = op.getRhs();
  if (auto divisor = getPositiveConstant(rhs);
      divisor && divisor->isPowerOf2()) {
    rewriter.replaceOpWithNewOp<arith::ShRSIOp>(
        op, lhs,
        createIntConstant(rewriter, loc, op.getType(), divisor->logBase2()));
    return success();
  }
  Value quotient = arith::DivSIOp::create(rewriter, loc, lhs, rhs);
  Value remainder = arith::RemSIOp::create(rewriter, loc, lhs, rhs);
  Value tooLarge = wasRoundedUp(rewriter, loc, remainder, rhs);
  Value lower =
      arith::SubIOp::create(rewriter, loc, quotient,
                            createIntConstant(rewriter, loc, op.getType(), 1));
  rewriter.replaceOpWithNewOp<arith::SelectOp>(op, tooLarge, lower, quotient);
  return success();
}

static LogicalResult expandFloorMod(FloorModOp op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  Value lhs = op.getLhs(), rhs = op.getRhs();
  if (auto divisor = getPositiveConstant(rhs);
      divisor && divisor->isPowerOf2()) {
    Value mask = rewriter.createOrFold<arith::SubIOp>(
        loc, rhs, createIntConstant(rewriter, loc, op.getType(), 1));
    rewriter.replaceOpWithNewOp<arith::AndIOp>(op, lhs, mask);
    return success();
  }
  Value remainder = arith::RemSIOp::create(rewriter, loc, lhs, rhs);
  Value hasWrongSign = wasRoundedUp(rewriter, loc, remainder, rhs);
  Value wrapped = arith::AddIOp::create(rewriter, loc, remainder, rhs);
  rewriter.replaceOpWithNewOp<arith::SelectOp>(op, hasWrongSign, wrapped,
                                               remainder);
  return success();
}

void tirx::populateExpandFloorDivisionPatterns(RewritePatternSet &patterns) {
  patterns.add(expandFloorDiv);
  patterns.add(expandFloorMod);
}

namespace {
/// Stands in for the driver's own folding, which cannot leave an op out.
struct FoldAsOnAGPU : RewritePattern {
  explicit FoldAsOnAGPU(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/100, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    SmallVector<Value> results;
    if (op->hasTrait<OpTrait::ConstantLike>() || !foldsAsOnAGPU(op) ||
        failed(rewriter.tryFold(op, results)))
      return failure();
    LDBG() << "folded the " << op->getName() << " at " << op->getLoc();
    ++numFolded;
    if (results.empty())
      rewriter.modifyOpInPlace(op, [] {});
    else
      rewriter.replaceOp(op, results);
    return success();
  }
};

struct SimplifyPass : tirx::impl::SimplifyPassBase<SimplifyPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    for (Dialect *dialect : context->getLoadedDialects()) {
      StringRef name = dialect->getNamespace();
      if (name != "arith" && !name.starts_with("tirx"))
        continue;
      dialect->getCanonicalizationPatterns(set);
      for (RegisteredOperationName op :
           context->getRegisteredOperationsByDialect(name))
        op.getCanonicalizationPatterns(set, context);
    }
    scf::IfOp::getCanonicalizationPatterns(set, context);
    populateExpandFloorDivisionPatterns(set);
    set.add<FoldAsOnAGPU>(context);
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal()
        .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled)
        .enableFolding(false)
        .setMaxIterations(1);
    // One round does nearly all there is to do, so not converging is fine.
    (void)applyPatternsGreedily(getOperation(), patterns, config);

    IRRewriter rewriter(&getContext());
    DominanceInfo dominance;
    eliminateCommonSubExpressions(rewriter, dominance, getOperation());
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<TIRxDialect>();
  }

  FrozenRewritePatternSet patterns;
};
} // namespace
