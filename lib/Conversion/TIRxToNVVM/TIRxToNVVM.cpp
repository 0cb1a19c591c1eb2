//===- TIRxToNVVM.cpp - Device code to NVVM -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"

#include "Patterns.h"
#include "TIRx/Conversion/Passes.h"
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

namespace mlir::tirx {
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

/// Asks for what CUDA's fast math does, which still honours NaN, infinity and
/// the order of additions.
static void allowFastMath(arith::ArithFastMathInterface op) {
  arith::FastMathFlags flags = arith::FastMathFlags::none;
  if (isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::NegFOp>(op))
    flags = arith::FastMathFlags::contract;
  else if ((isa<arith::DivFOp>(op) ||
            isa<math::MathDialect>(op->getDialect())) &&
           !isa<math::TanOp>(op) &&
           getElementTypeOrSelf(op->getResult(0)).isF32())
    flags = arith::FastMathFlags::afn;
  else
    return;
  if (arith::FastMathFlagsAttr given = op.getFastMathFlagsAttr())
    flags = flags | given.getValue();
  op->setAttr(op.getFastMathAttrName(),
              arith::FastMathFlagsAttr::get(op.getContext(), flags));
}

/// The translation to LLVM IR folds arithmetic on constants, and knows nothing
/// of flushing. A frozen operand leaves that to LLVM's passes.
static void delayFloatFolding(LLVM::LLVMFuncOp function) {
  DenseSet<Value> constants;
  function.walk([&](Operation *op) {
    if (!isMemoryEffectFree(op) ||
        !llvm::all_of(op->getOperands(), [&](Value operand) {
          return constants.contains(operand);
        }))
      return;
    if (!isa<LLVM::FAddOp, LLVM::FCmpOp, LLVM::FDivOp, LLVM::FMulOp,
             LLVM::FPExtOp, LLVM::FPTruncOp, LLVM::FSubOp>(op))
      return constants.insert_range(op->getResults());
    OpBuilder builder(op);
    op->setOperand(
        0, LLVM::FreezeOp::create(builder, op->getLoc(), op->getOperand(0)));
  });
}

/// Upstream patterns drop attributes but keep locations, so a dictionary goes
/// through the conversion in the location.
static void hideDictionary(Operation *op) {
  if (DictionaryAttr attrs = getCallAttrs(op)) {
    NamedAttribute entry(TIRxDialect::AttrsAttrHelper::getNameStr(), attrs);
    op->setLoc(FusedLoc::get(op->getContext(), op->getLoc(),
                             DictionaryAttr::get(op->getContext(), entry)));
  }
}

static void restoreDictionary(Operation *op) {
  auto loc = dyn_cast<FusedLocWith<DictionaryAttr>>(op->getLoc());
  auto attrs = loc ? loc.getMetadata().getAs<DictionaryAttr>(
                         TIRxDialect::AttrsAttrHelper::getNameStr())
                   : nullptr;
  if (!attrs)
    return;
  op->setLoc(FusedLoc::get(op->getContext(), loc.getLocations()));
  if (!op->hasTrait<OpTrait::ConstantLike>() && !isa<SymbolOpInterface>(op))
    setCallAttrs(op, attrs);
}

namespace {
struct ConvertTIRxToNVVMPass
    : impl::ConvertTIRxToNVVMPassBase<ConvertTIRxToNVVMPass> {
  using Base::Base;

  void runOnOperation() override {
    FailureOr<ptx::Chip> target =
        parseChipOption(getOperation().getLoc(), chip);
    if (failed(target))
      return signalPassFailure();
    for (auto module : getOperation().getOps<gpu::GPUModuleOp>())
      if (failed(verifyLowerable(module, *target, isaVersion)) ||
          failed(lower(module)))
        return signalPassFailure();
  }

  LogicalResult convert(gpu::GPUModuleOp module) {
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
    return applyFullConversion(module, target, std::move(patterns), config);
  }

  LogicalResult lower(gpu::GPUModuleOp module) {
    bool isFast = isEnabled(fastMath, module,
                            TIRxDialect::FastMathAttrHelper::getNameStr());
    bool flushes =
        isEnabled(ftz, module, TIRxDialect::FtzAttrHelper::getNameStr());
    for (auto function : module.getOps<FunctionOpInterface>()) {
      if (getKernelAttr(function))
        lowerScopeIds(function);
      pinAsynchronousRegisters(function);
    }
    module.walk([&](Operation *op) {
      if (auto arithmetic = dyn_cast<arith::ArithFastMathInterface>(op);
          arithmetic && isFast)
        allowFastMath(arithmetic);
      hideDictionary(op);
    });
    if (failed(convert(module)))
      return failure();
    module.walk(restoreDictionary);

    Builder builder(&getContext());
    SmallVector<NamedAttribute> flags;
    if (isFast)
      flags.emplace_back("fast", builder.getUnitAttr());
    if (flushes) {
      flags.emplace_back("ftz", builder.getUnitAttr());
      for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
        function.setDenormalFpMathF32("preserve-sign,preserve-sign");
        delayFloatFolding(function);
      }
    }
    auto target = NVVM::NVVMTargetAttr::get(
        &getContext(), /*optLevel=*/3, "nvptx64-nvidia-cuda", chip,
        "+ptx" + std::to_string(isaVersion),
        flags.empty() ? nullptr : builder.getDictionaryAttr(flags));
    module.setTargetsAttr(builder.getArrayAttr(target));
    return target.verifyTarget(module);
  }
};
} // namespace

} // namespace mlir::tirx
