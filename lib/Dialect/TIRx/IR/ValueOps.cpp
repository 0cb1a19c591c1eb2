//===- ValueOps.cpp - Arithmetic that arith lacks -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Dialect/CommonFolders.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::tirx;

//===----------------------------------------------------------------------===//
// ReinterpretOp
//===----------------------------------------------------------------------===//

/// The integer width that holds an address of this type, or 0 for a number.
static unsigned getAddressWidth(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return pointer.getScope() == StorageScope::TensorMemory ? 32 : 64;
  return isa<TensorMapType>(type) ? 64 : 0;
}

static bool canReinterpret(Type from, Type to) {
  unsigned fromWidth = getAddressWidth(from), toWidth = getAddressWidth(to);
  if (fromWidth && toWidth)
    return fromWidth == toWidth;
  if (fromWidth || toWidth)
    return (fromWidth ? to : from).isInteger(fromWidth + toWidth);
  auto getBytes = [](Type type) {
    return llvm::divideCeil(getStorageBits(type), 8);
  };
  return getBitWidth(from) == getBitWidth(to) || getBytes(from) == getBytes(to);
}

LogicalResult ReinterpretOp::verify() {
  if (!canReinterpret(getSource().getType(), getType()))
    return emitOpError() << "expects types of the same size, but got "
                         << getSource().getType() << " and " << getType();
  return success();
}

OpFoldResult ReinterpretOp::fold(FoldAdaptor adaptor) {
  if (getAttrs())
    return {};
  if (getSource().getType() == getType())
    return getSource();

  if (auto constant = dyn_cast_if_present<TypedAttr>(adaptor.getSource());
      isa_and_present<IntegerAttr, FloatAttr>(constant) &&
      getType().isIntOrFloat() &&
      getBitWidth(constant.getType()) == getBitWidth(getType())) {
    auto real = dyn_cast<FloatAttr>(constant);
    APInt bits = real ? real.getValue().bitcastToAPInt()
                      : cast<IntegerAttr>(constant).getValue();
    if (auto type = dyn_cast<FloatType>(getType()))
      return FloatAttr::get(type, APFloat(type.getFloatSemantics(), bits));
    return IntegerAttr::get(getType(), bits);
  }

  // A pair of casts is one cast, unless the middle type drops padding bits.
  auto inner = getSource().getDefiningOp<ReinterpretOp>();
  if (!inner || inner.getAttrs())
    return {};
  Value origin = inner.getSource();
  auto getWidth = [](Type type) -> int64_t {
    unsigned width = getAddressWidth(type);
    return width ? width : getBitWidth(type);
  };
  int64_t width = getWidth(inner.getType());
  if (getWidth(origin.getType()) != width || getWidth(getType()) != width)
    return {};
  // A tensor in tensor memory must stay declared over a cast of an integer.
  if (getAddressWidth(getType()) == 32 ||
      !canReinterpret(origin.getType(), getType()))
    return {};
  if (origin.getType() == getType())
    return origin;
  getSourceMutable().assign(origin);
  return getResult();
}

//===----------------------------------------------------------------------===//
// FloorModOp
//===----------------------------------------------------------------------===//

Speculation::Speculatability FloorModOp::getSpeculatability() {
  APInt divisor;
  bool isSafe = matchPattern(getRhs(), m_ConstantInt(&divisor)) &&
                !divisor.isZero() && !divisor.isAllOnes();
  return isSafe ? Speculation::Speculatable : Speculation::NotSpeculatable;
}

OpFoldResult FloorModOp::fold(FoldAdaptor adaptor) {
  if (matchPattern(getRhs(), m_One()))
    return Builder(getContext()).getZeroAttr(getType());
  return constFoldBinaryOpConditional<IntegerAttr, APInt, void>(
      adaptor.getOperands(),
      [](const APInt &lhs, const APInt &rhs) -> std::optional<APInt> {
        if (rhs.isZero())
          return std::nullopt;
        APInt remainder = lhs.srem(rhs);
        if (!remainder.isZero() && remainder.isNegative() != rhs.isNegative())
          remainder += rhs;
        return remainder;
      });
}

//===----------------------------------------------------------------------===//
// NarrowCastOp
//===----------------------------------------------------------------------===//

LogicalResult NarrowCastOp::verify() {
  if (!isNarrowFloat(getElementTypeOrSelf(getSource())) &&
      !isNarrowFloat(getElementTypeOrSelf(getType())))
    return emitOpError() << "expects fp8, fp6 or fp4 on one side; use "
                            "'arith.extf' or 'arith.truncf'";
  return success();
}

OpFoldResult NarrowCastOp::fold(FoldAdaptor adaptor) {
  if (getSource().getType() == getType())
    return getSource();
  auto resultType = cast<FloatType>(getElementTypeOrSelf(getType()));
  return constFoldCastOp<FloatAttr, FloatAttr, APFloat, APFloat, void>(
      adaptor.getOperands(), getType(), [&](const APFloat &value, bool &) {
        return convertSaturating(value, resultType.getFloatSemantics());
      });
}
