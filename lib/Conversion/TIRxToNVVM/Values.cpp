//===- Values.cpp - Lower ops on values -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace mlir::tirx;

Value tirx::castBits(OpBuilder &builder, Location loc, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (isa<LLVM::LLVMPointerType>(value.getType()))
    return castBits(
        builder, loc,
        LLVM::PtrToIntOp::create(builder, loc, builder.getI64Type(), value),
        type);
  if (isa<LLVM::LLVMPointerType>(type))
    return LLVM::IntToPtrOp::create(
        builder, loc, type,
        castBits(builder, loc, value, builder.getI64Type()));
  return LLVM::BitcastOp::create(builder, loc, type, value);
}

Value tirx::resizeLanes(OpBuilder &builder, Location loc, Value value,
                        unsigned width) {
  unsigned current = getElementTypeOrSelf(value).getIntOrFloatBitWidth();
  if (current == width)
    return value;
  Type type = getTypeLike(value.getType(), builder.getIntegerType(width));
  if (current < width)
    return LLVM::ZExtOp::create(builder, loc, type, value);
  return LLVM::TruncOp::create(builder, loc, type, value);
}

/// LLVM does this too, but not for a constant offset from an array, which then
/// goes through the generic window and back at each use.
static Value moveToSharedWindow(OpBuilder &builder, Location loc,
                                Value pointer) {
  auto shared = builder.getType<LLVM::LLVMPointerType>(
      static_cast<unsigned>(NVVM::NVVMMemorySpace::Shared));
  SmallVector<LLVM::GEPOp> steps;
  Value base = pointer;
  while (auto step = base.getDefiningOp<LLVM::GEPOp>())
    base = steps.emplace_back(step).getBase();
  auto widening = base.getDefiningOp<LLVM::AddrSpaceCastOp>();
  if (!widening || widening.getArg().getType() != shared)
    return LLVM::AddrSpaceCastOp::create(builder, loc, shared, pointer);
  base = widening.getArg();
  for (LLVM::GEPOp step : llvm::reverse(steps)) {
    auto moved = cast<LLVM::GEPOp>(builder.clone(*step));
    moved.getBaseMutable().assign(base);
    base = moved.getResult();
    base.setType(shared);
  }
  return base;
}

Value tirx::getSharedAddress(OpBuilder &builder, Location loc, Value pointer,
                             Type type) {
  return LLVM::PtrToIntOp::create(builder, loc, type,
                                  moveToSharedWindow(builder, loc, pointer));
}

namespace {
struct ReinterpretLowering : ConvertOpToLLVMPattern<ReinterpretOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(ReinterpretOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Location loc = op.getLoc();
    Type from = op.getSource().getType(), to = op.getType();
    Type type = typeConverter->convertType(to);
    Value value = adaptor.getSource();
    if (!isValueType(from) || !isValueType(to) ||
        getBitWidth(from) == getBitWidth(to)) {
      value = castBits(rewriter, loc, value, type);
    } else {
      // They only agree as they are stored.
      auto getLaneBits = [](Type of) {
        return getStorageBits(getElementTypeOrSelf(of));
      };
      value = resizeLanes(rewriter, loc, value, getLaneBits(from));
      value = castBits(rewriter, loc, value,
                       rewriter.getIntegerType(getStorageBits(from)));
      value = resizeLanes(rewriter, loc, value, getStorageBits(to));
      value =
          castBits(rewriter, loc, value,
                   getTypeLike(to, rewriter.getIntegerType(getLaneBits(to))));
      value = resizeLanes(rewriter, loc, value,
                          getBitWidth(getElementTypeOrSelf(to)));
      value = castBits(rewriter, loc, value, type);
    }
    // The dictionary needs an instruction to be on.
    if (op.getAttrs() && value == adaptor.getSource())
      value = LLVM::FreezeOp::create(rewriter, loc, value);
    rewriter.replaceOp(op, value);
    return success();
  }
};

struct UndefLowering : ConvertOpToLLVMPattern<UndefOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(UndefOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::UndefOp>(
        op, typeConverter->convertType(op.getType()));
    return success();
  }
};

struct AddrLowering : ConvertOpToLLVMPattern<ptx::AddrOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(ptx::AddrOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Value base = adaptor.getBase(), offset = adaptor.getOffset();
    if (!base.getType().isInteger()) {
      rewriter.replaceOpWithNewOp<LLVM::GEPOp>(
          op, base.getType(), rewriter.getI8Type(), base, offset);
      return success();
    }
    APInt constant;
    if (matchPattern(offset, m_ConstantInt(&constant)))
      offset = LLVM::ConstantOp::create(rewriter, op.getLoc(), base.getType(),
                                        constant.getSExtValue());
    else if (offset.getType() != base.getType())
      offset =
          LLVM::SExtOp::create(rewriter, op.getLoc(), base.getType(), offset);
    rewriter.replaceOpWithNewOp<LLVM::AddOp>(op, base, offset);
    return success();
  }
};
} // namespace

void tirx::populateValuePatterns(const LLVMTypeConverter &converter,
                                 RewritePatternSet &patterns) {
  patterns.add<AddrLowering, ReinterpretLowering, UndefLowering>(converter);
}
