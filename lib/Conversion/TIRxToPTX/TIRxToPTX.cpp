//===- TIRxToPTX.cpp - Expand intrinsics ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToPTX/TIRxToPTX.h"

#include "Expander.h"
#include "TIRx/Conversion/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace mlir::tirx {
#define GEN_PASS_DEF_CONVERTTIRXTOPTXPASS
#include "TIRx/Conversion/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

static const Expansions &getExpansions() {
  static const Expansions expansions = [] {
    Expansions all;
    addCollectiveExpansions(all);
    addDebuggingExpansions(all);
    addDescriptorExpansions(all);
    addMathExpansions(all);
    addMemoryExpansions(all);
    addPackedNumberExpansions(all);
    addPrintingExpansions(all);
    addSynchronisationExpansions(all);
    return all;
  }();
  return expansions;
}

static FailureOr<Value> expand(Expander &b, const Intrinsic &intrinsic) {
  if (intrinsic.upstreamOp.empty())
    return getExpansions().at(intrinsic.name)(b);
  OperationState state(b.getLoc(), intrinsic.upstreamOp,
                       b.getCall().getArguments(),
                       b.getCall().getResultTypes());
  return Value(static_cast<OpBuilder &>(b).create(state)->getResult(0));
}

namespace {
struct ExpandIntrinsic : OpRewritePattern<CallOp> {
  ExpandIntrinsic(MLIRContext *context, ptx::Chip chip, bool ftz)
      : OpRewritePattern(context), chip(chip), ftz(ftz) {}

  LogicalResult matchAndRewrite(CallOp call,
                                PatternRewriter &rewriter) const override {
    const Intrinsic *intrinsic = call.lookupIntrinsic();
    if (!intrinsic)
      return rewriter.notifyMatchFailure(call, "calls a function");
    Operation *before = call->getPrevNode();
    Expander expander(rewriter, call, chip, ftz);
    FailureOr<Value> result = expand(expander, *intrinsic);
    if (failed(result))
      return failure();

    if (DictionaryAttr attrs = call.getAttrsAttr()) {
      // An expansion into nothing still needs an op to hold the dictionary.
      if (call->getPrevNode() == before && *result)
        result = expander.make<ReinterpretOp>(result->getType(), *result);
      for (Operation *op = call->getPrevNode(); op != before;
           op = op->getPrevNode())
        op->walk([&](Operation *nested) {
          if (!nested->hasTrait<OpTrait::ConstantLike>() &&
              !nested->hasTrait<OpTrait::IsTerminator>())
            setCallAttrs(nested, attrs);
        });
    }
    rewriter.replaceOp(call, *result ? ValueRange(*result) : ValueRange());
    return success();
  }

  ptx::Chip chip;
  bool ftz;
};

struct ConvertTIRxToPTXPass
    : tirx::impl::ConvertTIRxToPTXPassBase<ConvertTIRxToPTXPass> {
  using Base::Base;

  void runOnOperation() override {
    Operation *root = getOperation();
    FailureOr<ptx::Chip> target = parseChipOption(root->getLoc(), chip);
    if (failed(target))
      return signalPassFailure();

    // The first round leaves casts for the second.
    RewritePatternSet calls(&getContext()), casts(&getContext());
    populateIntrinsicToPTXPatterns(
        calls, *target,
        isEnabled(ftz, root, TIRxDialect::FtzAttrHelper::getNameStr()));
    populateExpandNarrowBinaryPatterns(calls);
    walkAndApplyPatterns(root, std::move(calls));
    populateNarrowCastToPTXPatterns(casts, *target);
    walkAndApplyPatterns(root, std::move(casts));

    root->walk([&](CallOp call) {
      if (call.getIntrinsic())
        signalPassFailure();
    });
  }
};
} // namespace

void tirx::populateIntrinsicToPTXPatterns(RewritePatternSet &patterns,
                                          ptx::Chip chip, bool ftz) {
  patterns.add<ExpandIntrinsic>(patterns.getContext(), chip, ftz);
}
