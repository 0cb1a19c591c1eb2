//===- Casts.cpp - Conversions between dtypes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::tirx;

static unsigned getLaneWidth(Type type) {
  return getElementTypeOrSelf(type).getIntOrFloatBitWidth();
}

static Value resizeInteger(ImplicitLocOpBuilder &b, Value value,
                           bool isUnsigned, Type type) {
  if (value.getType() == type)
    return value;
  if (getLaneWidth(value.getType()) > getLaneWidth(type))
    return arith::TruncIOp::create(b, type, value);
  if (isUnsigned)
    return arith::ExtUIOp::create(b, type, value);
  return arith::ExtSIOp::create(b, type, value);
}

static Value resizeFloat(ImplicitLocOpBuilder &b, Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (isNarrowFloat(getElementTypeOrSelf(from)) ||
      isNarrowFloat(getElementTypeOrSelf(type)))
    return NarrowCastOp::create(b, type, value);
  if (getLaneWidth(from) < getLaneWidth(type))
    return arith::ExtFOp::create(b, type, value);
  // Neither of f16 and bf16 holds the other.
  if (getLaneWidth(from) == getLaneWidth(type))
    value = arith::ExtFOp::create(b, getTypeLike(type, b.getF32Type()), value);
  return arith::TruncFOp::create(b, type, value);
}

Value tirx::convert(ImplicitLocOpBuilder &b, Value value, Type from, Type to) {
  if (from == to)
    return value;
  Type source = getElementTypeOrSelf(from), target = getElementTypeOrSelf(to);
  Type type = getValueType(to), floats = getTypeLike(to, b.getF32Type());
  if (source.isFloat() && target.isFloat())
    return resizeFloat(b, value, type);
  if (isNarrowFloat(source))
    return convert(b, resizeFloat(b, value, floats), floats, to);
  if (isNarrowFloat(target))
    return resizeFloat(b, convert(b, value, from, floats), type);

  if (target.isSignlessInteger(1)) {
    Value zero = arith::ConstantOp::create(b, b.getZeroAttr(value.getType()));
    if (source.isFloat())
      return arith::CmpFOp::create(b, arith::CmpFPredicate::UNE, value, zero);
    return arith::CmpIOp::create(b, arith::CmpIPredicate::ne, value, zero);
  }
  if (source.isInteger() && target.isInteger())
    return resizeInteger(b, value, isZeroExtended(from), type);
  if (source.isInteger())
    return isZeroExtended(from) ? Value(arith::UIToFPOp::create(b, type, value))
                                : arith::SIToFPOp::create(b, type, value);

  // As in CUDA, a short integer is the low bits of a 32-bit one.
  Type wide = getLaneWidth(to) < 32 ? getTypeLike(to, b.getI32Type()) : type;
  value = isZeroExtended(to) ? Value(arith::FPToUIOp::create(b, wide, value))
                             : arith::FPToSIOp::create(b, wide, value);
  return resizeInteger(b, value, /*isUnsigned=*/true, type);
}
