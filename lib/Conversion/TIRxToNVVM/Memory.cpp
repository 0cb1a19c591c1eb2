//===- Memory.cpp - Lower tensors, loads and stores -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

namespace mlir::tirx {
namespace {

struct AllocTensorLowering : ConvertOpToLLVMPattern<AllocTensorOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(AllocTensorOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (failed(verifyForTargets(op)))
      return failure();
    TensorType type = op.getType();
    uint64_t bytes = 0;
    if (type.getScope() != StorageScope::SharedDyn)
      bytes = llvm::divideCeil(type.getNumAllocatedElements().value_or(0) *
                                   getStorageBits(type.getElementType()),
                               8);
    uint64_t alignment = std::max(type.getAlignment(),
                                  getNaturalAlignment(type.getElementType()));
    // Part of a shared byte is stored by an atomic, which takes a whole word.
    if (getStorageBits(type.getElementType()) % 8 != 0 &&
        type.getScope() != StorageScope::Local) {
      bytes = llvm::alignTo(bytes, sizeof(uint32_t));
      alignment = std::max<uint64_t>(alignment, sizeof(uint32_t));
    }
    auto array = LLVM::LLVMArrayType::get(rewriter.getI8Type(), bytes);
    rewriter.replaceOp(op,
                       type.getScope() == StorageScope::Local
                           ? allocateLocal(rewriter, op, array, alignment)
                           : allocateShared(rewriter, op, array, alignment));
    return success();
  }

private:
  Value allocateLocal(OpBuilder &builder, AllocTensorOp op, Type array,
                      uint64_t alignment) const {
    // LLVM only promotes what the entry block allocates.
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(
        &op->getParentOfType<FunctionOpInterface>().front());
    Value one =
        LLVM::ConstantOp::create(builder, op.getLoc(), builder.getI32Type(), 1);
    return LLVM::AllocaOp::create(builder, op.getLoc(), getPtrType(), array,
                                  one, alignment);
  }

  Value allocateShared(OpBuilder &builder, AllocTensorOp op, Type array,
                       uint64_t alignment) const {
    Operation *module = SymbolTable::getNearestSymbolTable(op);
    Block &symbols = module->getRegion(0).front();
    unsigned counter = symbols.getOperations().size();
    auto name = SymbolTable::generateSymbolName<16>(
        "shared",
        [&](StringRef taken) {
          return SymbolTable::lookupSymbolIn(module, taken);
        },
        counter);

    bool isDynamic = op.getType().getScope() == StorageScope::SharedDyn;
    LLVM::GlobalOp global;
    {
      OpBuilder::InsertionGuard guard(builder);
      builder.setInsertionPoint(op->getParentOfType<FunctionOpInterface>());
      global = LLVM::GlobalOp::create(
          builder, op.getLoc(), array, /*isConstant=*/false,
          isDynamic ? LLVM::Linkage::External : LLVM::Linkage::Internal, name,
          Attribute(), alignment,
          static_cast<unsigned>(NVVM::NVVMMemorySpace::Shared));
    }
    return LLVM::AddrSpaceCastOp::create(
        builder, op.getLoc(), getPtrType(),
        LLVM::AddressOfOp::create(builder, op.getLoc(), global));
  }
};

/// A tensor is its data pointer.
template <typename Op>
struct ViewLowering : ConvertOpToLLVMPattern<Op> {
  using ConvertOpToLLVMPattern<Op>::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if constexpr (std::is_same_v<Op, DeclTensorOp>) {
      if (!op.getData()) {
        rewriter.replaceOpWithNewOp<AllocTensorOp>(op, op.getType(),
                                                   op.getSymbols());
        return success();
      }
    }
    rewriter.replaceOp(op, adaptor.getOperands().front());
    return success();
  }
};

/// The memory at one subscript of a pointer.
class Access {
public:
  template <typename Op>
  Access(OpBuilder &builder, Op op, typename Op::Adaptor adaptor)
      : b(op.getLoc(), builder),
        type(cast<PointerType>(op.getMemory().getType())),
        base(adaptor.getMemory()), index(adaptor.getIndices().front()),
        elementBits(getStorageBits(type.getElementType())),
        laneBits(getStorageBits(getElementTypeOrSelf(type.getElementType()))) {}

  Value getAddress() {
    return elementBits % 8 == 0 ? step(index, elementBits / 8)
                                : locate(0).first;
  }

  Value load(Type valueType, std::optional<uint64_t> alignment,
             bool isVolatile);
  void store(Value value, std::optional<uint64_t> alignment, bool isVolatile);

private:
  Value getConstant(Type of, int64_t value) {
    return LLVM::ConstantOp::create(b, of, value);
  }

  Value step(Value count, int64_t bytes) {
    return LLVM::GEPOp::create(b, base.getType(),
                               LLVM::LLVMArrayType::get(b.getI8Type(), bytes),
                               base, count, LLVM::GEPNoWrapFlags::inbounds);
  }

  /// The byte that holds a packed lane, and the lane's lowest bit in it.
  std::pair<Value, Value> locate(int64_t lane) {
    Type i64 = b.getI64Type();
    Value bit =
        index.getType() == i64 ? index : LLVM::SExtOp::create(b, i64, index);
    bit = LLVM::MulOp::create(b, bit, getConstant(i64, elementBits));
    bit = LLVM::AddOp::create(b, bit, getConstant(i64, lane * laneBits));
    Value byte = step(LLVM::AShrOp::create(b, bit, getConstant(i64, 3)), 1);
    return {byte, resize(LLVM::AndOp::create(b, bit, getConstant(i64, 7)), 8)};
  }

  Value resize(Value value, unsigned width) {
    return resizeLanes(b, b.getLoc(), value, width);
  }

  /// What a value is in memory, or null if it does not fill whole bytes there.
  Type getStoredType(Type valueType, bool isByteAligned) {
    int64_t bits = getNumLanes(valueType) * laneBits;
    if (laneBits >= 8)
      return laneBits == 8 ? getTypeLike(valueType, b.getI8Type()) : valueType;
    if (bits % 8 != 0 || (elementBits % 8 != 0 && !isByteAligned))
      return {};
    return getLanesOf(b.getI8Type(), bits / 8);
  }

  unsigned getAlignment(std::optional<uint64_t> promised) {
    return promised.value_or(getNaturalAlignment(type.getElementType()));
  }

  ImplicitLocOpBuilder b;
  PointerType type;
  Value base, index;
  int64_t elementBits, laneBits;
};

Value Access::load(Type valueType, std::optional<uint64_t> alignment,
                   bool isVolatile) {
  unsigned width = getElementTypeOrSelf(valueType).getIntOrFloatBitWidth();
  if (Type stored = getStoredType(valueType, alignment.has_value())) {
    Value value = LLVM::LoadOp::create(b, stored, getAddress(),
                                       getAlignment(alignment), isVolatile);
    if (laneBits < 8)
      return castBits(b, b.getLoc(), value, valueType);
    if (width == 1)
      return LLVM::ICmpOp::create(b, LLVM::ICmpPredicate::ne, value,
                                  LLVM::ZeroOp::create(b, stored));
    return resize(value, width);
  }
  Value result = LLVM::PoisonOp::create(b, valueType);
  for (int64_t lane : llvm::seq(getNumLanes(valueType))) {
    auto [address, shift] = locate(lane);
    Value byte = LLVM::LoadOp::create(b, b.getI8Type(), address, 1, isVolatile);
    Value value = resize(LLVM::LShrOp::create(b, byte, shift), width);
    if (!isa<VectorType>(valueType))
      return value;
    result = LLVM::InsertElementOp::create(b, result, value,
                                           getConstant(b.getI32Type(), lane));
  }
  return result;
}

void Access::store(Value value, std::optional<uint64_t> alignment,
                   bool isVolatile) {
  if (Type stored = getStoredType(value.getType(), alignment.has_value())) {
    value = laneBits < 8 ? castBits(b, b.getLoc(), value, stored)
                         : resize(value, laneBits);
    LLVM::StoreOp::create(b, value, getAddress(), getAlignment(alignment),
                          isVolatile);
    return;
  }
  Type i8 = b.getI8Type();
  for (int64_t lane : llvm::seq(getNumLanes(value.getType()))) {
    auto [address, shift] = locate(lane);
    Value bits = value;
    if (isa<VectorType>(value.getType()))
      bits = LLVM::ExtractElementOp::create(b, value,
                                            getConstant(b.getI32Type(), lane));
    bits = LLVM::ShlOp::create(b, resize(bits, 8), shift);
    Value field =
        LLVM::ShlOp::create(b, getConstant(i8, (1 << laneBits) - 1), shift);
    Value others = LLVM::XOrOp::create(b, field, getConstant(i8, -1));
    if (type.getScope() == StorageScope::Local) {
      Value kept = LLVM::AndOp::create(
          b, LLVM::LoadOp::create(b, i8, address, 1, isVolatile), others);
      LLVM::StoreOp::create(b, LLVM::OrOp::create(b, kept, bits), address, 1,
                            isVolatile);
      continue;
    }
    // Another thread may be writing the rest of the byte.
    for (auto [operation, operand] :
         {std::pair(LLVM::AtomicBinOp::_and, others),
          std::pair(LLVM::AtomicBinOp::_or, bits)})
      LLVM::AtomicRMWOp::create(b, operation, address, operand,
                                LLVM::AtomicOrdering::monotonic, "device");
  }
}

template <typename Op>
struct AccessLowering : ConvertOpToLLVMPattern<Op> {
  using ConvertOpToLLVMPattern<Op>::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isa<PointerType>(op.getMemory().getType()))
      return rewriter.notifyMatchFailure(op, "needs its layout applied");
    Access access(rewriter, op, adaptor);
    if constexpr (std::is_same_v<Op, AddressOfOp>) {
      rewriter.replaceOp(op, access.getAddress());
    } else if constexpr (std::is_same_v<Op, LoadOp>) {
      rewriter.replaceOp(
          op, access.load(this->typeConverter->convertType(op.getType()),
                          op.getAlignment(), op.getIsVolatile()));
    } else {
      access.store(adaptor.getValue(), op.getAlignment(), op.getIsVolatile());
      rewriter.eraseOp(op);
    }
    return success();
  }
};

} // namespace

void populateMemoryPatterns(const LLVMTypeConverter &converter,
                            RewritePatternSet &patterns) {
  patterns.add<AccessLowering<AddressOfOp>, AccessLowering<LoadOp>,
               AccessLowering<StoreOp>, AllocTensorLowering,
               ViewLowering<DataOp>, ViewLowering<DeclTensorOp>>(converter);
}

} // namespace mlir::tirx
