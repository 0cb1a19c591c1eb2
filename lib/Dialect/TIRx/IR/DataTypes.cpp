//===- DataTypes.cpp - How dtypes are held and stored ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/DataTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::tirx;

/// Far above any vector that a GPU has an instruction for.
static constexpr int64_t kMaxLanes = 1024;

/// The lane type of a scalar or a plain vector, else null.
static Type getLaneType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return type;
  if (vector.getRank() != 1 || vector.isScalable() ||
      vector.getNumElements() > kMaxLanes)
    return {};
  return vector.getElementType();
}

bool tirx::isZeroExtended(Type elementType) {
  Type lane = getElementTypeOrSelf(elementType);
  return lane.isUnsignedInteger() || lane.isSignlessInteger(1);
}

bool tirx::isNarrowFloat(Type type) {
  auto floatType = dyn_cast<FloatType>(type);
  return floatType && floatType.getWidth() <= 8;
}

bool tirx::isElementType(Type type) {
  Type lane = getLaneType(type);
  if (auto integer = dyn_cast_if_present<IntegerType>(lane)) {
    // Signless already means signed, except that `i1` is bool.
    unsigned width = integer.getWidth();
    return llvm::is_contained({1U, 4U, 8U, 16U, 32U, 64U, 128U}, width) &&
           (width == 1 || !integer.isSigned());
  }
  return lane &&
         (isNarrowFloat(lane) ||
          isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(lane));
}

bool tirx::isValueType(Type type) {
  return isElementType(type) && getValueType(type) == type;
}

Type tirx::getValueType(Type elementType) {
  auto integer = dyn_cast<IntegerType>(getElementTypeOrSelf(elementType));
  if (!integer || integer.isSignless())
    return elementType;
  return getTypeLike(
      elementType, IntegerType::get(integer.getContext(), integer.getWidth()));
}

int64_t tirx::getNumLanes(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

Type tirx::getLanesOf(Type scalar, int64_t lanes) {
  return lanes == 1 ? scalar : VectorType::get(lanes, scalar);
}

Type tirx::getTypeLike(Type like, Type scalar) {
  auto vector = dyn_cast<VectorType>(like);
  return vector ? vector.clone(scalar) : scalar;
}

int64_t tirx::getBitWidth(Type type) {
  return getNumLanes(type) * getElementTypeOrSelf(type).getIntOrFloatBitWidth();
}

int64_t tirx::getStorageBits(Type elementType) {
  Type lane = getElementTypeOrSelf(elementType);
  unsigned width = lane.getIntOrFloatBitWidth();
  bool takesAByte = lane.isSignlessInteger(1) || width == 6;
  return getNumLanes(elementType) * (takesAByte ? 8 : width);
}

uint64_t tirx::getNaturalAlignment(Type elementType) {
  // No CUDA vector type asks for more than 16 bytes.
  return llvm::MinAlign(llvm::divideCeil(getStorageBits(elementType), 8), 16);
}

APFloat tirx::convertSaturating(APFloat value,
                                const llvm::fltSemantics &semantics) {
  if (value.isNaN())
    return APFloat::semanticsHasNaN(semantics) ? APFloat::getNaN(semantics)
                                               : APFloat::getLargest(semantics);

  bool inexact = false;
  if (&semantics == &APFloat::Float8E8M0FNU()) {
    // The encoding is the exponent of the next power of two, biased by 127.
    constexpr int bias = 127;
    int exponent = value.isZero() ? -bias : bias;
    if (value.isFiniteNonZero())
      exponent = ilogb(value) + (value.getExactLog2Abs() == INT_MIN ? 1 : 0);
    return APFloat(semantics,
                   APInt(8, std::clamp(exponent, -bias, bias) + bias));
  }

  // Double precision holds every narrow and every source value exactly.
  value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &inexact);
  if (APFloat::semanticsSizeInBits(semantics) <= 8) {
    double largest = APFloat::getLargest(semantics).convertToDouble();
    value = APFloat(std::clamp(value.convertToDouble(), -largest, largest));
  }
  value.convert(semantics, APFloat::rmNearestTiesToEven, &inexact);
  return value;
}
