//===- TIRxToNVVM.cpp - Device code to NVVM -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"

#include "Patterns.h"
#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "mlir/Conversion/ArithCommon/AttrToLLVMConverter.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/LLVMCommon/VectorPattern.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::tirx {
#define GEN_PASS_DEF_CONVERTDEVICETONVVMPASS
#define GEN_PASS_DEF_CONVERTTIRXTONVVMPASS
#include "TIRx/Conversion/Passes.h.inc"

void populateTIRxToNVVMTypeConversions(LLVMTypeConverter &converter) {
  auto convertPointer = [](PointerType type) -> Type {
    if (type.getScope() == StorageScope::TensorMemory)
      return IntegerType::get(type.getContext(), 32);
    return LLVM::LLVMPointerType::get(type.getContext());
  };
  converter.addConversion(convertPointer);
  converter.addConversion(
      [=](TensorType type) { return convertPointer(type.getPointerType()); });
  converter.addConversion([](TensorMapType type) {
    return LLVM::LLVMPointerType::get(type.getContext());
  });
}

void populateTIRxToNVVMPatterns(const LLVMTypeConverter &converter,
                                RewritePatternSet &patterns) {
  populateDictionaryPatterns(patterns);
  populateFunctionPatterns(converter, patterns);
  populateInlineAssemblyPatterns(converter, patterns);
  populateMemoryPatterns(converter, patterns);
  populateMemRefViewPatterns(converter, patterns);
  populateValuePatterns(converter, patterns);
  populateExpandFloorDivisionPatterns(patterns);
}

void populatePortableUpstreamPatterns(const LLVMTypeConverter &converter,
                                      RewritePatternSet &patterns) {
  arith::populateArithToLLVMConversionPatterns(converter, patterns);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  cf::populateControlFlowToLLVMConversionPatterns(converter, patterns);
  populateFinalizeMemRefToLLVMConversionPatterns(converter, patterns);
  populateMathToLLVMConversionPatterns(converter, patterns);
  populateVectorToLLVMConversionPatterns(converter, patterns);
  ub::populateUBToLLVMConversionPatterns(converter, patterns);
}

template <typename From, typename To>
using DirectLowering =
    VectorConvertToLLVMPattern<From, To, arith::AttrConvertFastMathToLLVM>;

/// A math op is an LLVM op if the GPU has an instruction for it, and otherwise
/// a call into libdevice.
static void populateUpstreamPatterns(const LLVMTypeConverter &converter,
                                     RewritePatternSet &patterns) {
  populatePortableUpstreamPatterns(converter, patterns);
  populateGpuToNVVMConversionPatterns(converter, patterns, /*benefit=*/2);
  patterns.add<DirectLowering<arith::MaxNumFOp, LLVM::MaxNumOp>,
               DirectLowering<arith::MinNumFOp, LLVM::MinNumOp>,
               DirectLowering<math::AbsFOp, LLVM::FAbsOp>,
               DirectLowering<math::CeilOp, LLVM::FCeilOp>,
               DirectLowering<math::CopySignOp, LLVM::CopySignOp>,
               DirectLowering<math::FloorOp, LLVM::FFloorOp>,
               DirectLowering<math::FmaOp, LLVM::FMAOp>,
               DirectLowering<math::RoundEvenOp, LLVM::RoundEvenOp>,
               DirectLowering<math::SqrtOp, LLVM::SqrtOp>,
               DirectLowering<math::TruncOp, LLVM::FTruncOp>>(converter,
                                                              /*benefit=*/3);
}

void addPassesBeforeNVVM(OpPassManager &pm,
                         const AttachTargetPassOptions &target) {
  pm.addPass(createAttachTargetPass(target));
  pm.addPass(createCheckTargetPass());
  pm.addPass(createLowerScopeIdsPass());
  pm.addPass(createPinAsyncRegistersPass());
  pm.addPass(createApplyFastMathPass());
}

void addPassesAfterNVVM(OpPassManager &pm) {
  pm.addPass(createRestoreDictionariesPass());
  pm.addPass(createFlushSubnormalsPass());
}

namespace {
struct ConvertDeviceToNVVMPass
    : impl::ConvertDeviceToNVVMPassBase<ConvertDeviceToNVVMPass> {
  void runOnOperation() override {
    gpu::GPUModuleOp module = getOperation();
    LLVMTypeConverter converter(&getContext());
    configureGpuToNVVMTypeConverter(converter);
    populateTIRxToNVVMTypeConversions(converter);
    RewritePatternSet patterns(&getContext());
    populateTIRxToNVVMPatterns(converter, patterns);
    populateUpstreamPatterns(converter, patterns);

    ConversionTarget target(getContext());
    configureGpuToNVVMConversionLegality(target);
    target.addLegalOp<LLVM::CopySignOp, LLVM::FAbsOp, LLVM::FCeilOp,
                      LLVM::FFloorOp, LLVM::RoundEvenOp, LLVM::SqrtOp>();

    ConversionConfig config;
    config.foldingMode = DialectConversionFoldingMode::Never;
    if (failed(
            applyFullConversion(module, target, std::move(patterns), config)))
      return signalPassFailure();

    // NVVM's own ops know which GPUs have them.
    for (Attribute attribute :
         module.getTargets().value_or(ArrayAttr::get(&getContext(), {})))
      if (auto nvvm = dyn_cast<NVVM::NVVMTargetAttr>(attribute);
          nvvm && failed(nvvm.verifyTarget(module)))
        return signalPassFailure();
  }
};

struct ConvertTIRxToNVVMPass
    : impl::ConvertTIRxToNVVMPassBase<ConvertTIRxToNVVMPass> {
  using Base::Base;

  OpPassManager buildSteps() const {
    OpPassManager steps(gpu::GPUModuleOp::getOperationName());
    addPassesBeforeNVVM(steps, {chip, isaVersion, fastMath, ftz});
    steps.addPass(createConvertDeviceToNVVMPass());
    addPassesAfterNVVM(steps);
    return steps;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    buildSteps().getDependentDialects(registry);
  }

  void runOnOperation() override {
    if (failed(parseChipOption(getOperation().getLoc(), chip)))
      return signalPassFailure();
    OpPassManager steps = buildSteps();
    for (auto module : getOperation().getOps<gpu::GPUModuleOp>())
      if (failed(runPipeline(steps, module)))
        return signalPassFailure();
  }
};
} // namespace

} // namespace mlir::tirx
