//===- Dictionaries.cpp - Carry dictionaries through a conversion ---------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Upstream's patterns drop attributes but keep locations, so a dictionary goes
// through the conversion in the location of its op.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"

#include "Patterns.h"

namespace mlir::tirx {
#define GEN_PASS_DEF_RESTOREDICTIONARIESPASS
#include "TIRx/Conversion/Passes.h.inc"

static constexpr StringLiteral kKey =
    TIRxDialect::AttrsAttrHelper::getNameStr();
static constexpr StringLiteral kMark =
    TIRxDialect::HidesDictionaryAttrHelper::getNameStr();

static DictionaryAttr findHidden(Location location) {
  auto loc = dyn_cast<FusedLocWith<DictionaryAttr>>(location);
  return loc ? loc.getMetadata().getAs<DictionaryAttr>(kKey) : nullptr;
}

namespace {
/// A function is converted before its body, so this sees each op as it was.
/// Upstream's pattern for the function comes next, and keeps the mark.
struct HideDictionaries : RewritePattern {
  HideDictionaries(MLIRContext *context, StringRef function)
      : RewritePattern(function, /*benefit=*/100, context) {}

  LogicalResult matchAndRewrite(Operation *function,
                                PatternRewriter &rewriter) const override {
    SmallVector<Operation *> annotated;
    function->walk([&](Operation *op) {
      if (op != function && getCallAttrs(op) && !findHidden(op->getLoc()))
        annotated.push_back(op);
    });
    if (annotated.empty())
      return rewriter.notifyMatchFailure(function, "has no dictionary to hide");

    rewriter.modifyOpInPlace(function, [&] {
      for (Operation *op : annotated) {
        // The patterns for these two put it on the op that matters themselves.
        if (!isa<ptx::InstructionOpInterface, CallOp>(op) &&
            !function->hasAttr(kMark))
          function->setAttr(kMark, op->getLoc());
        op->setLoc(rewriter.getFusedLoc(
            op->getLoc(), rewriter.getDictionaryAttr(
                              NamedAttribute(kKey, getCallAttrs(op)))));
      }
    });
    return success();
  }
};

struct RestoreDictionariesPass
    : impl::RestoreDictionariesPassBase<RestoreDictionariesPass> {
  void runOnOperation() override { restoreDictionaries(getOperation()); }
};
} // namespace

void populateDictionaryPatterns(RewritePatternSet &patterns) {
  for (StringRef function : {"func.func", "gpu.func", "tirx.func"})
    patterns.add<HideDictionaries>(patterns.getContext(), function);
}

void restoreDictionaries(Operation *root) {
  root->walk([](Operation *op) {
    if (isa<FunctionOpInterface>(op))
      op->removeDiscardableAttr(kMark);
    DictionaryAttr attrs = findHidden(op->getLoc());
    if (!attrs)
      return;
    op->setLoc(FusedLoc::get(op->getContext(),
                             cast<FusedLoc>(op->getLoc()).getLocations()));
    if (!op->hasTrait<OpTrait::ConstantLike>() && !isa<SymbolOpInterface>(op))
      setCallAttrs(op, attrs);
  });
}

} // namespace mlir::tirx
