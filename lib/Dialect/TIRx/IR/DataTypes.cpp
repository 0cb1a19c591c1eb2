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

namespace {
struct NamedFloat {
  StringLiteral name;
  Type (*get)(MLIRContext *);
};
} // namespace

template <typename T>
static Type get(MLIRContext *context) {
  return T::get(context);
}

static constexpr NamedFloat kFloats[] = {
    {"float16", get<Float16Type>},
    {"bfloat16", get<BFloat16Type>},
    {"float32", get<Float32Type>},
    {"float64", get<Float64Type>},
    {"float8_e3m4", get<Float8E3M4Type>},
    {"float8_e4m3", get<Float8E4M3Type>},
    {"float8_e4m3b11fnuz", get<Float8E4M3B11FNUZType>},
    {"float8_e4m3fn", get<Float8E4M3FNType>},
    {"float8_e4m3fnuz", get<Float8E4M3FNUZType>},
    {"float8_e5m2", get<Float8E5M2Type>},
    {"float8_e5m2fnuz", get<Float8E5M2FNUZType>},
    {"float8_e8m0fnu", get<Float8E8M0FNUType>},
    {"float6_e2m3fn", get<Float6E2M3FNType>},
    {"float6_e3m2fn", get<Float6E3M2FNType>},
    {"float4_e2m1fn", get<Float4E2M1FNType>}};

static Type parseScalarDType(MLIRContext *context, StringRef name) {
  for (const NamedFloat &entry : kFloats)
    if (entry.name == name)
      return entry.get(context);
  if (name == "bool")
    return IntegerType::get(context, 1);
  bool isUnsigned = name.consume_front("u");
  unsigned width = 0;
  if (!name.consume_front("int") || name.getAsInteger(10, width) || width > 128)
    return {};
  return IntegerType::get(context, width,
                          isUnsigned   ? IntegerType::Unsigned
                          : width == 1 ? IntegerType::Signed
                                       : IntegerType::Signless);
}

Type tirx::parseDType(MLIRContext *context, StringRef name) {
  auto [scalarName, suffix] = name.split('x');
  Type scalar = parseScalarDType(context, scalarName);
  uint16_t lanes = 1;
  if (!scalar || (!suffix.empty() && suffix.getAsInteger(10, lanes)) ||
      lanes == 0 || !isElementType(getLanesOf(scalar, lanes)))
    return {};
  return getLanesOf(scalar, lanes);
}

std::string tirx::stringifyDType(Type elementType) {
  Type lane = getElementTypeOrSelf(elementType);
  std::string name = lane.isSignlessInteger(1)
                         ? "bool"
                         : (lane.isUnsignedInteger() ? "uint" : "int") +
                               std::to_string(getBitWidth(lane));
  for (const NamedFloat &entry : kFloats)
    if (entry.get(lane.getContext()) == lane)
      name = entry.name;
  if (isa<VectorType>(elementType))
    name += "x" + std::to_string(getNumLanes(elementType));
  return name;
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
