//===- MemRefs.cpp - Lower views of memrefs -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"

using namespace mlir;
using namespace mlir::tirx;

static Value castSpace(OpBuilder &builder, Location loc, Value pointer,
                       Type type) {
  return builder.createOrFold<LLVM::AddrSpaceCastOp>(loc, type, pointer);
}

namespace {
struct FromMemRefLowering : ConvertOpToLLVMPattern<FromMemRefOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(FromMemRefOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isa<PointerType>(op.getType()))
      return rewriter.notifyMatchFailure(op, "needs its layout applied");
    Value data =
        MemRefDescriptor(adaptor.getSource()).alignedPtr(rewriter, op.getLoc());
    rewriter.replaceOp(op,
                       castSpace(rewriter, op.getLoc(), data, getPtrType()));
    return success();
  }
};

struct ToMemRefLowering : ConvertOpToLLVMPattern<ToMemRefOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(ToMemRefOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    MemRefType type = op.getType();
    Type lowered = typeConverter->convertType(type);
    if (!lowered || !isa<PointerType>(op.getSource().getType()))
      return rewriter.notifyMatchFailure(op, "needs its layout applied");

    Location loc = op.getLoc();
    auto symbol = adaptor.getSymbols().begin();
    auto resolve = [&](int64_t entry) -> Value {
      if (ShapedType::isStatic(entry))
        return createIndexAttrConstant(rewriter, loc, getIndexType(), entry);
      return resizeLanes(rewriter, loc, *symbol++,
                         getTypeConverter()->getIndexTypeBitwidth());
    };
    auto descriptor = MemRefDescriptor::poison(rewriter, loc, lowered);
    Value data = castSpace(rewriter, loc, adaptor.getSource(),
                           descriptor.getElementPtrType());
    descriptor.setAllocatedPtr(rewriter, loc, data);
    descriptor.setAlignedPtr(rewriter, loc, data);

    auto [staticStrides, offset] = type.getStridesAndOffset();
    SmallVector<Value> sizes = llvm::map_to_vector(type.getShape(), resolve);
    SmallVector<Value> strides(sizes.size());
    if (!type.getLayout().isIdentity())
      llvm::transform(staticStrides, strides.begin(), resolve);
    for (size_t dimension : llvm::reverse(llvm::seq(sizes.size()))) {
      Value &stride = strides[dimension];
      if (!stride && dimension + 1 == sizes.size())
        stride = resolve(1);
      else if (!stride)
        stride = LLVM::MulOp::create(rewriter, loc, strides[dimension + 1],
                                     sizes[dimension + 1]);
      descriptor.setSize(rewriter, loc, dimension, sizes[dimension]);
      descriptor.setStride(rewriter, loc, dimension, stride);
    }
    descriptor.setOffset(rewriter, loc, resolve(offset));
    rewriter.replaceOp(op, Value(descriptor));
    return success();
  }
};
} // namespace

void tirx::populateMemRefViewPatterns(const LLVMTypeConverter &converter,
                                      RewritePatternSet &patterns) {
  patterns.add<FromMemRefLowering, ToMemRefLowering>(converter);
}
