//===- Functions.cpp - Lower kernels, calls and exits ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace mlir::tirx;
using NVVM::NVVMDialect;

static void addLaunchBounds(LLVM::LLVMFuncOp function, KernelAttr kernel) {
  Builder builder(function.getContext());
  auto setShape = [&](StringRef name, ArrayRef<int64_t> shape) {
    function->setAttr(
        name, builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(shape)));
  };
  auto setCount = [&](StringRef name, unsigned count) {
    if (count != 0)
      function->setAttr(name,
                        builder.getI32IntegerAttr(static_cast<int32_t>(count)));
  };

  function->setAttr(NVVMDialect::getKernelFuncAttrName(),
                    builder.getUnitAttr());
  if (kernel.getRequiredBlockSize()) {
    setShape(NVVMDialect::getReqntidAttrName(), kernel.getBlock());
    setShape(NVVMDialect::getClusterDimAttrName(), kernel.getCluster());
    function->setAttr(NVVMDialect::getBlocksAreClustersAttrName(),
                      builder.getUnitAttr());
  } else if (kernel.getMaxRegisters() == 0 &&
             ShapedType::isStaticShape(kernel.getBlock())) {
    setShape(NVVMDialect::getMaxntidAttrName(),
             ShapedType::getNumElements(kernel.getBlock()));
  }
  setCount(NVVMDialect::getMinctasmAttrName(), kernel.getMinBlocksPerSm());
  setCount(NVVMDialect::getClusterMaxBlocksAttrName(),
           kernel.getMaxBlocksPerCluster());
  setCount(NVVMDialect::getMaxnregAttrName(), kernel.getMaxRegisters());
}

/// Without the last mark, LLVM would copy the descriptor to the stack, where
/// TMA cannot read it.
static void passTensorMapByValue(LLVM::LLVMFuncOp function, unsigned index) {
  constexpr unsigned size = 128, alignment = 64;
  Builder builder(function.getContext());
  function.setArgAttr(
      index, LLVM::LLVMDialect::getByValAttrName(),
      TypeAttr::get(LLVM::LLVMArrayType::get(builder.getI8Type(), size)));
  function.setArgAttr(index, LLVM::LLVMDialect::getAlignAttrName(),
                      builder.getI64IntegerAttr(alignment));
  function.setArgAttr(index, NVVMDialect::getGridConstantAttrName(),
                      builder.getUnitAttr());
}

namespace {
struct FuncLowering : ConvertOpToLLVMPattern<FuncOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(FuncOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (failed(verifyForTargets(op)))
      return failure();
    TypeConverter::SignatureConversion signature(op.getNumArguments());
    Type type = getTypeConverter()->convertFunctionSignature(
        op.getFunctionType(), /*isVariadic=*/false,
        /*useBarePtrCallConv=*/false, signature);
    if (!type)
      return rewriter.notifyMatchFailure(op, "has a type that LLVM lacks");

    KernelAttr kernel = op.getKernelAttr();
    auto function = LLVM::LLVMFuncOp::create(
        rewriter, op.getLoc(), op.getName(), type,
        kernel || op.isPublic() ? LLVM::Linkage::External
                                : LLVM::Linkage::Internal);
    for (StringRef name : {TIRxDialect::HidesDictionaryAttrHelper::getNameStr(),
                           TIRxDialect::LauncherAttrHelper::getNameStr()})
      if (Attribute value = op->getDiscardableAttr(name))
        function->setDiscardableAttr(name, value);
    // LLVM clears this where it finds no collective inside.
    function.setConvergent(true);
    function.setNoUnwind(true);
    if (kernel) {
      addLaunchBounds(function, kernel);
      for (auto [index, parameter] : llvm::enumerate(op.getArgumentTypes()))
        if (isa<TensorMapType>(parameter))
          passTensorMapByValue(function, index);
    }
    rewriter.inlineRegionBefore(op.getBody(), function.getBody(),
                                function.end());
    rewriter.applySignatureConversion(&function.front(), signature,
                                      typeConverter);
    rewriter.eraseOp(op);
    return success();
  }
};

struct CallLowering : ConvertOpToLLVMPattern<CallOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(CallOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Type, 1> results;
    if (op.getIntrinsic() || op.getNumResults() > 1 ||
        failed(typeConverter->convertTypes(op.getResultTypes(), results)))
      return rewriter.notifyMatchFailure(
          op, "is no call of a function that LLVM could have");
    if (failed(verifyForTargets(op)))
      return failure();

    if (op.getExternal() &&
        failed(
            declare(rewriter, op,
                    LLVM::LLVMFunctionType::get(
                        results.empty() ? getVoidType() : results.front(),
                        llvm::to_vector(adaptor.getArguments().getTypes())))))
      return failure();
    auto call =
        LLVM::CallOp::create(rewriter, op.getLoc(), results,
                             op.getExternal() ? op.getExternalAttr()
                                              : op.getFunctionAttr().getAttr(),
                             adaptor.getArguments());
    if (op.getPure())
      call.setMemoryEffectsAttr(LLVM::MemoryEffectsAttr::get(
          getContext(),
          SmallVector<LLVM::ModRefInfo>(6, LLVM::ModRefInfo::NoModRef)));
    setCallAttrs(call, op.getAttrsAttr());
    rewriter.replaceOp(op, call);
    return success();
  }

private:
  static LogicalResult declare(OpBuilder &builder, CallOp op,
                               LLVM::LLVMFunctionType type) {
    Operation *module = SymbolTable::getNearestSymbolTable(op);
    if (Operation *existing =
            SymbolTable::lookupSymbolIn(module, op.getExternalAttr())) {
      auto function = dyn_cast<LLVM::LLVMFuncOp>(existing);
      if (function && function.getFunctionType() == type)
        return success();
      InFlightDiagnostic error = op.emitOpError()
                                 << "disagrees with another use of "
                                 << op.getExternalAttr();
      error.attachNote(existing->getLoc()) << "the other is here";
      return error;
    }
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(&module->getRegion(0).front());
    LLVM::LLVMFuncOp::create(builder, op.getLoc(), *op.getExternal(), type);
    return success();
  }
};

struct ReturnLowering : ConvertOpToLLVMPattern<ReturnOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(ReturnOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::ReturnOp>(op, adaptor.getValues());
    return success();
  }
};
} // namespace

static LogicalResult lowerExit(ExitOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<NVVM::Exit>(op);
  return success();
}

static LogicalResult lowerAssert(AssertOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<cf::AssertOp>(op, op.getCondition(),
                                            op.getMessage());
  return success();
}

void tirx::populateFunctionPatterns(const LLVMTypeConverter &converter,
                                    RewritePatternSet &patterns) {
  patterns.add<CallLowering, FuncLowering, ReturnLowering>(converter);
  patterns.add(lowerAssert);
  patterns.add(lowerExit);
}
