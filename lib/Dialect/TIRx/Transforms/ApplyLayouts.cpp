//===- ApplyLayouts.cpp - Subscripts as offsets ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "tirx-apply-layouts"
ALWAYS_ENABLED_STATISTIC(numNarrowOffsets, "Offsets of 32 bits");
ALWAYS_ENABLED_STATISTIC(numWideOffsets, "Offsets of 64 bits");

namespace mlir::tirx {
#define GEN_PASS_DEF_APPLYLAYOUTSPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"

/// How many low bits of `value` are known to be zero.
static unsigned countKnownZeros(Value value, unsigned depth = 12) {
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant)))
    return constant.countr_zero();
  if (depth == 0)
    return 0;
  auto count = [&](Value operand) {
    return countKnownZeros(operand, depth - 1);
  };
  if (scf::ForOp loop = getLoopOfIndex(value))
    return std::min(count(loop.getLowerBound()), count(loop.getStep()));
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp,
                      arith::IndexCastOp>(op))
    return count(op->getOperand(0));
  if (isa_and_present<arith::AddIOp, arith::SubIOp, arith::OrIOp, arith::XOrIOp,
                      arith::RemUIOp, arith::RemSIOp, FloorModOp>(op))
    return std::min(count(op->getOperand(0)), count(op->getOperand(1)));
  if (isa_and_present<arith::AndIOp>(op))
    return std::max(count(op->getOperand(0)), count(op->getOperand(1)));
  if (isa_and_present<arith::MulIOp>(op))
    return count(op->getOperand(0)) + count(op->getOperand(1));
  if (isa_and_present<arith::ShLIOp>(op) &&
      matchPattern(op->getOperand(1), m_ConstantInt(&constant)))
    return count(op->getOperand(0)) + constant.getLimitedValue(64);
  return 0;
}

static bool isKnownMultiple(Value value, int64_t factor) {
  return llvm::isPowerOf2_64(factor) &&
         countKnownZeros(value) >= llvm::Log2_64(factor);
}

namespace {

/// A digit of an index. The stride of the outermost one applies to all that is
/// left, whatever its extent.
struct Digit {
  OpFoldResult extent;
  OpFoldResult stride;
};
using Digits = SmallVector<Digit, 2>;

/// A tensor type with its symbols filled in.
struct Placement {
  Value pointer;
  SmallVector<OpFoldResult> shape;
  /// The digits of each index. If this is empty, the indices are flattened
  /// row-major, and `flatDigits` split the result.
  SmallVector<Digits> digits;
  Digits flatDigits;
  /// Added before the swizzle, and after it.
  SmallVector<OpFoldResult> innerOffsets;
  OpFoldResult offset;
  Swizzle swizzle;
};

/// Builds the offset of one element.
class OffsetBuilder {
public:
  OffsetBuilder(OpBuilder &builder, Location loc, Type type)
      : builder(builder), loc(loc), type(type) {}

  /// Clears `areAdjacent` unless the `count` elements that start at `indices`
  /// are known to follow each other in memory.
  Value build(const Placement &placement, ValueRange indices, int64_t count,
              bool &areAdjacent);

  Value get(OpFoldResult term) {
    if (auto value = dyn_cast<Value>(term); value && value.getType() == type)
      return value;
    if (std::optional<int64_t> constant = getConstantIntValue(term))
      return createIntConstant(builder, loc, type, *constant);
    return castIndex(builder, loc, cast<Value>(term), type);
  }
  Value add(Value lhs, OpFoldResult rhs) {
    if (!lhs)
      return get(rhs);
    if (isZeroInteger(rhs))
      return lhs;
    return builder.createOrFold<arith::AddIOp>(loc, lhs, get(rhs), kNoWrap);
  }

private:
  static constexpr auto kNoWrap = arith::IntegerOverflowFlags::nsw;

  Value multiply(Value lhs, OpFoldResult rhs) {
    if (isOneInteger(rhs))
      return lhs;
    return builder.createOrFold<arith::MulIOp>(loc, lhs, get(rhs), kNoWrap);
  }
  Value place(Value index, ArrayRef<Digit> digits);

  OpBuilder &builder;
  Location loc;
  Type type;
};

class LayoutApplier {
public:
  explicit LayoutApplier(MLIRContext *context) : builder(context) {}

  void rewrite(DataOp op);
  void rewrite(OffsetOfOp op);
  template <typename Op>
  void rewrite(Op op);

private:
  const Placement &getPlacement(Value tensor);
  void splitAccess(LoadOp op, Value pointer, ValueRange offsets);
  void splitAccess(StoreOp op, Value pointer, ValueRange offsets);

  OpBuilder builder;
  DenseMap<Value, std::unique_ptr<Placement>> placements;
};

} // namespace

Value OffsetBuilder::place(Value index, ArrayRef<Digit> digits) {
  if (digits.empty())
    return get(builder.getIndexAttr(0));
  Value sum;
  for (const Digit &digit : llvm::reverse(digits.drop_front())) {
    // An index within bounds is not negative.
    Value extent = get(digit.extent);
    Value rest = builder.createOrFold<arith::RemUIOp>(loc, index, extent);
    sum = add(sum, multiply(rest, digit.stride));
    index = builder.createOrFold<arith::DivUIOp>(loc, index, extent);
  }
  return add(sum, multiply(index, digits.front().stride));
}

Value applySwizzle(OpBuilder &builder, Location loc, Value index,
                   Swizzle swizzle) {
  auto get = [&](int64_t number) {
    return createIntConstant(builder, loc, index.getType(), number);
  };
  Value lowField = get(((int64_t(1) << swizzle.width) - 1) << swizzle.base),
        distance = get(swizzle.distance);
  Value bits =
      swizzle.outer
          ? builder.createOrFold<arith::ShLIOp>(
                loc, builder.createOrFold<arith::AndIOp>(loc, index, lowField),
                distance)
          : builder.createOrFold<arith::AndIOp>(
                loc, builder.createOrFold<arith::ShRUIOp>(loc, index, distance),
                lowField);
  return builder.createOrFold<arith::XOrIOp>(loc, index, bits);
}

/// Whether `count` steps of `index` only ever move its last digit, by one.
static bool stepsByOne(Value index, ArrayRef<Digit> digits, int64_t count) {
  if (digits.empty() || !isOneInteger(digits.back().stride))
    return false;
  std::optional<int64_t> extent = getConstantIntValue(digits.back().extent);
  return digits.size() == 1 ||
         (extent && *extent % count == 0 && isKnownMultiple(index, count));
}

Value OffsetBuilder::build(const Placement &placement, ValueRange indices,
                           int64_t count, bool &areAdjacent) {
  Value offset, lastIndex;
  ArrayRef<Digit> lastDigits = placement.flatDigits;
  if (placement.digits.empty()) {
    for (auto [index, size] : llvm::zip_equal(indices, placement.shape))
      lastIndex = add(lastIndex ? multiply(lastIndex, size) : Value(), index);
    offset =
        place(lastIndex ? lastIndex : get(builder.getIndexAttr(0)), lastDigits);
  } else {
    for (auto [index, digits] : llvm::zip_equal(indices, placement.digits)) {
      lastIndex = get(index);
      lastDigits = digits;
      offset = add(offset, place(lastIndex, digits));
    }
  }
  for (OpFoldResult term : placement.innerOffsets)
    offset = add(offset, term);

  areAdjacent = count == 1 || stepsByOne(lastIndex, lastDigits, count);
  if (Swizzle swizzle = placement.swizzle) {
    areAdjacent &=
        count <= (int64_t(1) << swizzle.base) && isKnownMultiple(offset, count);
    offset = applySwizzle(builder, loc, offset, swizzle);
  }
  return add(offset, placement.offset);
}

/// Hands each dimension the digits that it covers, splitting a digit that two
/// share. Then no index needs the others to be placed. Returns nothing if the
/// extents do not line up with the shape.
static SmallVector<Digits> groupDigits(Digits digits, ArrayRef<int64_t> shape,
                                       Builder &builder) {
  SmallVector<Digits> groups(shape.size());
  if (shape.empty())
    return groups;
  for (size_t dimension = shape.size() - 1; dimension > 0; --dimension) {
    int64_t size = shape[dimension];
    if (size < 1)
      return {};
    while (size > 1) {
      if (digits.empty())
        return {};
      std::optional<int64_t> extent = getConstantIntValue(digits.back().extent);
      std::optional<int64_t> stride = getConstantIntValue(digits.back().stride);
      int64_t outerStride = 0;
      if (!extent || *extent < 1)
        return {};
      Digits &group = groups[dimension];
      if (size % *extent == 0 && digits.size() > 1) {
        group.insert(group.begin(), digits.pop_back_val());
        size /= *extent;
      } else if (stride && *extent % size == 0 &&
                 !llvm::MulOverflow(*stride, size, outerStride)) {
        group.insert(group.begin(),
                     {builder.getIndexAttr(size), digits.back().stride});
        digits.back() = {builder.getIndexAttr(*extent / size),
                         builder.getIndexAttr(outerStride)};
        size = 1;
      } else {
        return {};
      }
    }
  }
  groups.front() = std::move(digits);
  return groups;
}

const Placement &LayoutApplier::getPlacement(Value tensor) {
  std::unique_ptr<Placement> &placement = placements[tensor];
  if (placement)
    return *placement;
  placement = std::make_unique<Placement>();

  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(tensor);
  Location loc = tensor.getLoc();
  auto type = cast<TensorType>(tensor.getType());
  auto view = tensor.getDefiningOp<DeclTensorOp>();
  auto allocation = tensor.getDefiningOp<AllocTensorOp>();
  placement->pointer =
      view && view.getData()
          ? reinterpret(builder, loc, view.getData(), type.getPointerType())
          : DataOp::create(builder, loc, tensor);

  unsigned position = 0;
  auto resolve = [&](int64_t entry) -> OpFoldResult {
    if (ShapedType::isStatic(entry))
      return builder.getIndexAttr(entry);
    if (view || allocation)
      return (view ? view.getSymbols() : allocation.getSymbols())[position++];
    return SymbolOp::create(builder, loc, builder.getI64Type(), tensor,
                            position++)
        .getResult();
  };
  placement->shape = llvm::map_to_vector(type.getShape(), resolve);
  for (auto [size, stride] : llvm::zip(placement->shape, type.getStrides()))
    placement->digits.push_back({{size, resolve(stride)}});
  placement->offset = resolve(type.getOffset());
  placement->flatDigits = {{builder.getIndexAttr(1), builder.getIndexAttr(1)}};

  if (LayoutAttr layout = type.getLayout()) {
    placement->flatDigits.clear();
    for (const LayoutIter &iter : layout.getShard())
      placement->flatDigits.push_back(
          {resolve(iter.extent), resolve(iter.stride.value)});
    for (const LayoutIter &iter : layout.getReplica())
      position += ShapedType::isDynamic(iter.extent) +
                  ShapedType::isDynamic(iter.stride.value);
    for (AxisValue offset : layout.getOffsets())
      placement->innerOffsets.push_back(resolve(offset.value));
    placement->swizzle = layout.getSwizzle();
    placement->digits =
        groupDigits(placement->flatDigits, type.getShape(), builder);
  }
  return *placement;
}

void LayoutApplier::rewrite(DataOp op) {
  Value pointer = getPlacement(op.getTensor()).pointer;
  if (op.getAttrs()) {
    builder.setInsertionPoint(op);
    pointer = ReinterpretOp::create(builder, op.getLoc(), op.getType(), pointer,
                                    op.getAttrsAttr());
  }
  op.replaceAllUsesWith(pointer);
}

void LayoutApplier::rewrite(OffsetOfOp op) {
  const Placement &placement = getPlacement(op.getTensor());
  builder.setInsertionPoint(op);
  bool areAdjacent = true;
  op.replaceAllUsesWith(OffsetBuilder(builder, op.getLoc(), op.getType())
                            .build(placement, op.getIndices(), 1, areAdjacent));
  op.erase();
}

void LayoutApplier::splitAccess(LoadOp op, Value pointer, ValueRange offsets) {
  SmallVector<Value> lanes;
  for (Value offset : offsets) {
    auto element = LoadOp::create(builder, op.getLoc(), pointer, offset);
    element.setIsVolatile(op.getIsVolatile());
    llvm::append_range(lanes, unpackLanes(builder, op.getLoc(), element));
  }
  op.replaceAllUsesWith(packLanes(builder, op.getLoc(), op.getType(), lanes));
  op.erase();
}

void LayoutApplier::splitAccess(StoreOp op, Value pointer, ValueRange offsets) {
  Type type = getValueType(getPointerType(pointer.getType()).getElementType());
  SmallVector<Value> lanes = unpackLanes(builder, op.getLoc(), op.getValue());
  for (auto [index, offset] : llvm::enumerate(offsets)) {
    Value element = packLanes(
        builder, op.getLoc(), type,
        ArrayRef(lanes).slice(index * getNumLanes(type), getNumLanes(type)));
    StoreOp::create(builder, op.getLoc(), element, pointer, offset)
        .setIsVolatile(op.getIsVolatile());
  }
  op.erase();
}

static Type getAccessedType(LoadOp op) { return op.getType(); }
static Type getAccessedType(StoreOp op) { return op.getValue().getType(); }
static Type getAccessedType(AddressOfOp op) {
  return op.getType().getElementType();
}

template <typename Op>
void LayoutApplier::rewrite(Op op) {
  auto type = dyn_cast<TensorType>(op.getMemory().getType());
  if (!type)
    return;
  const Placement &placement = getPlacement(op.getMemory());
  SmallVector<Value> indices(op.getIndices());
  // An index that has 64 bits is not narrowed, as its arithmetic is done.
  bool isWide = type.getScope() == StorageScope::Global &&
                (llvm::any_of(indices,
                              [](Value index) {
                                return !index.getType().isInteger(32);
                              }) ||
                 mayHaveLargeOffsets(op.getMemory(), indices));
  ++(isWide ? numWideOffsets : numNarrowOffsets);
  builder.setInsertionPoint(op);
  OffsetBuilder offsets(builder, op.getLoc(),
                        builder.getIntegerType(isWide ? 64 : 32));

  int64_t count =
      getNumLanes(getAccessedType(op)) / getNumLanes(type.getElementType());
  bool areAdjacent = true;
  Value offset = offsets.build(placement, indices, count, areAdjacent);

  if constexpr (!std::is_same_v<Op, AddressOfOp>) {
    if (!areAdjacent) {
      LDBG() << "the access at " << op.getLoc()
             << " is split, as its elements may not be adjacent";
      SmallVector<Value> all{offset};
      Value first = offsets.get(indices.back());
      for (int64_t step = 1; step < count; ++step) {
        indices.back() = offsets.add(first, builder.getIndexAttr(step));
        all.push_back(offsets.build(placement, indices, 1, areAdjacent));
      }
      return splitAccess(op, placement.pointer, all);
    }
    if (count > 1 && !op.getAlignment()) {
      constexpr unsigned maxZeros = 16;
      uint64_t elementBits = getStorageBits(type.getElementType());
      uint64_t knownBits = llvm::MinAlign(
          elementBits << std::min(countKnownZeros(offset), maxZeros),
          llvm::MinAlign(elementBits * count, type.getAlignment() * 8));
      if (knownBits >= 8)
        op.setAlignment(knownBits / 8);
    }
  }
  op.getMemoryMutable().assign(placement.pointer);
  op.getIndicesMutable().assign(offset);
}

namespace {
struct ApplyLayoutsPass : impl::ApplyLayoutsPassBase<ApplyLayoutsPass> {
  void runOnOperation() override {
    expandMemRefViews(getOperation());
    getOperation()->walk(forwardSymbol);
    // A kernel gets a tensor without its symbols, so the host reads those.
    getOperation()->walk([](SymbolOp op) {
      Block *home = op.getTensor().getParentBlock();
      if (isa<BlockArgument>(op.getTensor()) && op->getBlock() != home)
        op->moveBefore(home, home->begin());
    });
    SmallVector<Operation *> users, unneeded;
    getOperation()->walk([&](Operation *op) {
      if (isa<DataOp, LoadOp, StoreOp, AddressOfOp, OffsetOfOp>(op))
        users.push_back(op);
      if (isa<DataOp, DeclTensorOp>(op))
        unneeded.push_back(op);
    });

    LayoutApplier applier(&getContext());
    for (Operation *op : users)
      llvm::TypeSwitch<Operation *>(op)
          .Case<DataOp, LoadOp, StoreOp, AddressOfOp, OffsetOfOp>(
              [&](auto user) { applier.rewrite(user); });
    for (Operation *op : llvm::reverse(unneeded))
      if (op->use_empty())
        op->erase();
  }
};
} // namespace

} // namespace mlir::tirx
