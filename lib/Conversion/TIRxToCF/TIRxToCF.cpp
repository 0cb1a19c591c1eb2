//===- TIRxToCF.cpp - Control flow to branches ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToCF/TIRxToCF.h"

#include "TIRx/Conversion/Passes.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "convert-tirx-to-cf"
ALWAYS_ENABLED_STATISTIC(numRewritten, "Ops of control flow rewritten");

namespace mlir::tirx {
#define GEN_PASS_DEF_CONVERTTIRXTOCFPASS
#include "TIRx/Conversion/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

/// Moves what follows `op` into a new block, and leaves the rewriter at the end
/// of the old one.
static Block *splitAfter(PatternRewriter &rewriter, Operation *op) {
  Block *rest =
      rewriter.splitBlock(op->getBlock(), std::next(op->getIterator()));
  rewriter.setInsertionPointAfter(op);
  return rest;
}

/// Inlines `region` before `next`, to which its yields then branch.
static void inlineInto(PatternRewriter &rewriter, Region &region, Block *next) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (Block &block : region) {
    if (auto yield = dyn_cast<YieldOp>(block.getTerminator())) {
      rewriter.setInsertionPoint(yield);
      rewriter.replaceOpWithNewOp<cf::BranchOp>(yield, next, yield.getValues());
    }
  }
  rewriter.inlineRegionBefore(region, next);
}

static bool allowsBranches(Operation *op) {
  return !op->getParentOp()->hasTrait<OpTrait::SingleBlock>();
}

static LogicalResult lowerIfThenElse(IfThenElseOp op,
                                     PatternRewriter &rewriter) {
  if (!allowsBranches(op))
    return rewriter.notifyMatchFailure(op, "is in a region of one block");
  Block *next = splitAfter(rewriter, op);
  Value result = next->addArgument(op.getType(), op.getLoc());
  auto branch = cf::CondBranchOp::create(
      rewriter, op.getLoc(), op.getCondition(), &op.getThenRegion().front(),
      &op.getElseRegion().front());
  setCallAttrs(branch, op.getAttrsAttr());
  inlineInto(rewriter, op.getThenRegion(), next);
  inlineInto(rewriter, op.getElseRegion(), next);
  rewriter.replaceOp(op, result);
  return success();
}

static LogicalResult lowerBlock(BlockOp op, PatternRewriter &rewriter) {
  Region &body = op.getBody();
  SmallVector<Operation *> leaves(op.getLabel().getUsers());
  if (!allowsBranches(op) || !llvm::all_of(leaves, [&](Operation *leave) {
        return leave->getParentRegion() == &body;
      }))
    return rewriter.notifyMatchFailure(
        op, "is in, or is left from, a structured op");

  Block *next = splitAfter(rewriter, op);
  cf::BranchOp::create(rewriter, op.getLoc(), &body.front());
  for (Operation *leave : leaves) {
    splitAfter(rewriter, leave);
    rewriter.replaceOpWithNewOp<cf::BranchOp>(leave, next);
  }
  body.eraseArgument(0);
  inlineInto(rewriter, body, next);
  rewriter.eraseOp(op);
  return success();
}

static LogicalResult lowerExit(ExitOp op, PatternRewriter &rewriter) {
  auto function = dyn_cast<FuncOp>(op->getParentOp());
  if (!(function && function.getKernel()) &&
      !isa<DeviceEntryOp>(op->getParentOp()))
    return rewriter.notifyMatchFailure(op, "is not directly in a kernel");
  splitAfter(rewriter, op);
  if (function)
    rewriter.replaceOpWithNewOp<ReturnOp>(op);
  else
    rewriter.replaceOpWithNewOp<YieldOp>(op);
  return success();
}

void tirx::populateTIRxToCFPatterns(RewritePatternSet &patterns) {
  patterns.add(lowerIfThenElse);
  patterns.add(lowerBlock);
  patterns.add(lowerExit);
}

/// Turns a loop's hint into what upstream's lowering hands on to the back edge.
static LogicalResult annotateLoop(Operation *loop) {
  TIRxDialect &dialect = getTIRxDialect(loop);
  for (auto [name, pass] :
       {std::pair(dialect.getUnrollAttrHelper().getName(), "unroll"),
        std::pair(dialect.getVectorizeAttrHelper().getName(), "vectorize"),
        std::pair(dialect.getBindAttrHelper().getName(), "infer-launch")})
    if (loop->getDiscardableAttr(name))
      return loop->emitOpError()
             << "still has " << name << "; run --tirx-" << pass << " first";

  Attribute hint = dialect.getUnrollHintAttrHelper().getAttr(loop);
  if (!hint)
    return success();
  Builder builder(loop->getContext());
  BoolAttr disable;
  IntegerAttr count = dyn_cast<IntegerAttr>(hint);
  if (!count)
    disable = builder.getBoolAttr(false);
  else if (count.getValue().isOne())
    std::tie(disable, count) =
        std::pair(builder.getBoolAttr(true), IntegerAttr());
  else
    count = builder.getI32IntegerAttr(
        static_cast<int32_t>(count.getValue().getSExtValue()));
  auto unroll = LLVM::LoopUnrollAttr::get(builder.getContext(), disable, count,
                                          {}, {}, {}, {}, {});
  loop->setDiscardableAttr("loop_annotation",
                           LLVM::LoopAnnotationAttr::get(
                               builder.getContext(), {}, {}, {}, unroll, {}, {},
                               {}, {}, {}, {}, {}, {}, {}, {}, {}));
  return success();
}

/// `scf.for` only counts upward. If a step turns out negative, the loop runs
/// over the complements of its indices, which are in the opposite order.
static LogicalResult followSignOfStep(scf::ForOp loop) {
  std::optional<int64_t> step = getConstantIntValue(loop.getStep());
  if (step == 0)
    return emitError(loop.getLoc(), "the step of a loop cannot be zero");
  if (step > 0 || loop.getUnsignedCmp())
    return success();
  ImplicitLocOpBuilder b(loop.getLoc(), loop);
  Value index = loop.getInductionVar();
  auto get = [&](int64_t number) {
    return createIntConstant(b, b.getLoc(), index.getType(), number);
  };
  Value zero = get(0), ones = get(-1);
  Value isDownward =
      arith::CmpIOp::create(b, arith::CmpIPredicate::slt, loop.getStep(), zero);
  Value flip = arith::SelectOp::create(b, isDownward, ones, zero);
  loop.setLowerBound(arith::XOrIOp::create(b, loop.getLowerBound(), flip));
  loop.setUpperBound(arith::XOrIOp::create(b, loop.getUpperBound(), flip));
  Value flipped = arith::XOrIOp::create(b, loop.getStep(), flip);
  loop.setStep(arith::SubIOp::create(b, flipped, flip));
  b.setInsertionPointToStart(loop.getBody());
  auto own = arith::XOrIOp::create(b, index, flip);
  index.replaceAllUsesExcept(own, own);
  return success();
}

static bool isStructured(Operation *op) {
  return isa<IfThenElseOp>(op) ||
         (isa_and_present<scf::SCFDialect>(op->getDialect()) &&
          !op->hasTrait<OpTrait::IsTerminator>());
}

namespace {
struct ConvertTIRxToCFPass
    : tirx::impl::ConvertTIRxToCFPassBase<ConvertTIRxToCFPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    populateSCFToControlFlowConversionPatterns(set);
    populateTIRxToCFPatterns(set);
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    Operation *root = getOperation();
    if (root->walk([](LoopLikeOpInterface loop) {
              auto counted = dyn_cast<scf::ForOp>(*loop);
              return WalkResult(
                  failure(failed(annotateLoop(loop)) ||
                          (counted && failed(followSignOfStep(counted)))));
            })
            .wasInterrupted())
      return signalPassFailure();

    // Parallel loops turn into other structured ops first.
    while (rewriteAll<WalkOrder::PreOrder>(isStructured))
      ;
    rewriteAll<WalkOrder::PostOrder>(llvm::IsaPred<BlockOp>);
    rewriteAll<WalkOrder::PostOrder>(llvm::IsaPred<ExitOp>);
    IRRewriter rewriter(&getContext());
    (void)eraseUnreachableBlocks(rewriter, root->getRegions());

    root->walk([&](Operation *op) {
      if (!isStructured(op) && !isa<BlockOp>(op))
        return;
      op->emitOpError("cannot be turned into branches here");
      signalPassFailure();
    });
  }

  /// Returns whether anything changed. Each rewrite moves the rest of its
  /// block, so going backwards, unlike the stock drivers, takes linear time.
  template <WalkOrder Order>
  bool rewriteAll(function_ref<bool(Operation *)> isWanted) {
    SmallVector<Operation *> ops;
    getOperation()->walk<Order, ReverseIterator>([&](Operation *op) {
      if (op != getOperation() && isWanted(op))
        ops.push_back(op);
    });
    LDBG() << "a round with " << ops.size() << " ops";
    numRewritten += ops.size();
    PatternApplicator applicator(patterns);
    applicator.applyDefaultCostModel();
    PatternRewriter rewriter(&getContext());
    bool changed = false;
    for (Operation *op : ops)
      if (allowsBranches(op))
        changed |= succeeded(applicator.matchAndRewrite(op, rewriter));
    return changed;
  }

  FrozenRewritePatternSet patterns;
};
} // namespace
