//===- OffsetRanges.cpp - How far an offset can reach ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"

using namespace mlir;
using namespace mlir::tirx;

/// Looks only a few ops back, where upstream's analysis visits a whole kernel.
static ConstantIntRanges inferRange(Value value, unsigned depth = 5) {
  ConstantIntRanges range = ConstantIntRanges::maxRange(
      ConstantIntRanges::getStorageBitwidth(value.getType()));
  if (depth == 0)
    return range;
  auto infer = [&](Value operand) { return inferRange(operand, depth - 1); };
  if (scf::ForOp loop = getLoopOfIndex(value); loop && !loop.getUnsignedCmp())
    return infer(loop.getLowerBound()).rangeUnion(infer(loop.getUpperBound()));
  auto op = value.getDefiningOp<InferIntRangeInterface>();
  if (op && llvm::all_of(op->getOperandTypes(),
                         [](Type type) { return type.isIntOrIndex(); }))
    op.inferResultRanges(llvm::map_to_vector(op->getOperands(), infer),
                         [&](Value result, const ConstantIntRanges &found) {
                           if (result == value)
                             range = found;
                         });
  return range;
}

static double getMagnitude(Value value) {
  ConstantIntRanges range = inferRange(value);
  return std::max(-range.smin().signedRoundToDouble(),
                  range.smax().signedRoundToDouble());
}

/// `getSymbol` bounds the magnitude of each `?` of the type, in their order.
static bool passes31Bits(tirx::TensorType type, ValueRange indices,
                         function_ref<double()> getSymbol) {
  auto bound = [&](int64_t entry) {
    return ShapedType::isDynamic(entry) ? getSymbol() : std::abs(double(entry));
  };
  SmallVector<double> lastIndices;
  double lastElement = 0, reach = 0;
  for (auto [dimension, entry] : llvm::enumerate(type.getShape())) {
    double size = bound(entry), last = std::max(size - 1, 0.0);
    if (!indices.empty() && ShapedType::isDynamic(entry))
      last = std::min(last, getMagnitude(indices[dimension]));
    lastIndices.push_back(last);
    lastElement = lastElement * size + last;
  }
  for (auto [last, stride] : llvm::zip(lastIndices, type.getStrides()))
    reach += last * bound(stride);
  double offset = bound(type.getOffset());

  if (LayoutAttr layout = type.getLayout()) {
    // The outermost iter takes all that the others leave of an element's
    // number.
    double outermost = lastElement, outerStride = 0;
    for (auto [position, iter] : llvm::enumerate(layout.getShard())) {
      double extent = bound(iter.extent), stride = bound(iter.stride.value);
      if (position == 0) {
        outerStride = stride;
        continue;
      }
      reach += (extent - 1) * stride;
      if (iter.extent > 0)
        outermost = std::floor(outermost / extent);
    }
    reach += outermost * outerStride;
    for (const LayoutIter &iter : layout.getReplica())
      for (int64_t entry : {iter.extent, iter.stride.value})
        bound(entry);
    for (AxisValue start : layout.getOffsets())
      offset += bound(start.value);
  }
  return std::max(lastElement, reach) + offset > INT32_MAX;
}

bool tirx::hasLargeOffsets(TensorType type) {
  return passes31Bits(type, {}, [] { return 1; });
}

bool tirx::mayHaveLargeOffsets(Value tensor, ValueRange indices) {
  auto type = cast<TensorType>(tensor.getType());
  ValueRange symbols;
  if (auto view = tensor.getDefiningOp<DeclTensorOp>())
    symbols = view.getSymbols();
  size_t position = 0;
  return passes31Bits(type, indices, [&] {
    return symbols.empty() ? double(INT64_MAX)
                           : getMagnitude(symbols[position++]);
  });
}
