//===- ConvertToLLVM.cpp - Join upstream's conversions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"
#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::tirx;

namespace {
/// On `tirx`, which is loaded wherever `tirx_ptx` is, it stands for both.
struct TIRxToLLVMInterface : ConvertToLLVMPatternInterface {
  using ConvertToLLVMPatternInterface::ConvertToLLVMPatternInterface;

  void loadDependentDialects(MLIRContext *context) const final {
    context->loadDialect<cf::ControlFlowDialect, LLVM::LLVMDialect,
                         NVVM::NVVMDialect, ptx::PTXDialect>();
  }

  void populateConvertToLLVMConversionPatterns(
      ConversionTarget &target, LLVMTypeConverter &converter,
      RewritePatternSet &patterns) const final {
    target.addLegalDialect<NVVM::NVVMDialect>();
    // Upstream's conversions are partial. They fail after a pattern of ours has
    // reported an op only if that op is illegal.
    target.addIllegalDialect<ptx::PTXDialect>();
    target.addIllegalOp<AllocTensorOp, DeclTensorOp, FuncOp>();
    target.addDynamicallyLegalOp<CallOp>(
        [](CallOp call) { return call.getIntrinsic().has_value(); });
    populateTIRxToNVVMTypeConversions(converter);
    populateTIRxToNVVMPatterns(converter, patterns);
  }
};
} // namespace

void tirx::registerConvertTIRxToLLVMInterface(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, TIRxDialect *dialect) {
    dialect->addInterfaces<TIRxToLLVMInterface>();
  });
}
