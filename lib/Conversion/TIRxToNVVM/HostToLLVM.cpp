//===- HostToLLVM.cpp - Launchers to LLVM ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"

#include "Patterns.h"
#include "TIRx/Conversion/Passes.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"

namespace mlir::tirx {
#define GEN_PASS_DEF_CONVERTHOSTTOLLVMPASS
#include "TIRx/Conversion/Passes.h.inc"

/// IR that the first release stored just before this pass has no
/// `tirx.launcher`, since a launcher was then known by its name alone.
static void markStoredLauncher(FuncOp function) {
  auto mark = getTIRxDialect(function).getLauncherAttrHelper();
  StringRef name = function.getName();
  if (!mark.isAttrPresent(function) && name.consume_front(kLauncherPrefix))
    mark.setAttr(function, StringAttr::get(function.getContext(), name));
}

namespace {
struct ConvertHostToLLVMPass
    : impl::ConvertHostToLLVMPassBase<ConvertHostToLLVMPass> {
  void runOnOperation() override {
    SmallVector<Operation *> launchers;
    for (auto function : getOperation().getOps<FuncOp>()) {
      markStoredLauncher(function);
      if (function->hasAttr(TIRxDialect::LauncherAttrHelper::getNameStr()))
        launchers.push_back(function);
    }

    LLVMTypeConverter converter(&getContext());
    populateTIRxToNVVMTypeConversions(converter);
    RewritePatternSet patterns(&getContext());
    populateFunctionPatterns(converter, patterns);
    populateMemoryPatterns(converter, patterns);
    populateMemRefViewPatterns(converter, patterns);
    populateValuePatterns(converter, patterns);
    populatePortableUpstreamPatterns(converter, patterns);
    if (failed(applyFullConversion(launchers,
                                   LLVMConversionTarget(getContext()),
                                   std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

} // namespace mlir::tirx
