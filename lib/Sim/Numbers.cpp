//===- Numbers.cpp - PTX's types, and floats of every width ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Numbers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace tirxrt::sim;
using Specials = FloatFormat::Specials;

double tirxrt::sim::roundToInteger(double value, Rounding rounding) {
  switch (rounding) {
  case Rounding::Nearest:
    return std::nearbyint(value);
  case Rounding::Zero:
    return std::trunc(value);
  case Rounding::Down:
    return std::floor(value);
  case Rounding::Up:
    return std::ceil(value);
  case Rounding::NearestAway:
    return std::round(value);
  }
  llvm_unreachable("unknown rounding");
}

double FloatFormat::decode(uint64_t bits) const {
  unsigned width = exponentBits + mantissaBits;
  uint64_t magnitude = bits & ((uint64_t(1) << width) - 1),
           leading = uint64_t(1) << mantissaBits;
  int exponent = static_cast<int>(magnitude >> mantissaBits);
  double value = 0;
  if (uint64_t largest = getLargestFinite(); magnitude > largest)
    value =
        specials == Specials::IEEE && magnitude == largest + 1 ? INFINITY : NAN;
  else if (exponent == 0 && mantissaBits != 0)
    value = std::ldexp(static_cast<double>(magnitude),
                       1 - getBias() - mantissaBits);
  else
    value = std::ldexp(static_cast<double>(leading + magnitude % leading),
                       exponent - getBias() - mantissaBits);
  return isSigned && (bits >> width & 1) ? -value : value;
}

uint64_t FloatFormat::encode(double value, Rounding rounding,
                             bool saturates) const {
  unsigned width = exponentBits + mantissaBits;
  uint64_t ones = (uint64_t(1) << width) - 1, largest = getLargestFinite();
  if (std::isnan(value))
    return ones;
  value = isSigned ? value : std::fabs(value);
  uint64_t sign = uint64_t(std::signbit(value)) << width;
  uint64_t overflow = getOverflow(saturates);
  if (std::isinf(value))
    return sign | overflow;

  // The leading bit of the significand, if there is one, counts as an exponent.
  // A format with no mantissa has no subnormals, nor zero.
  int lowest = (mantissaBits != 0) - getBias();
  int exponent = value == 0 ? lowest : std::max(std::ilogb(value), lowest);
  auto significand = static_cast<int64_t>(std::fabs(
      roundToInteger(std::ldexp(value, mantissaBits - exponent), rounding)));
  auto magnitude = static_cast<uint64_t>(std::max<int64_t>(
      int64_t(exponent + getBias() - 1) * (int64_t(1) << mantissaBits) +
          significand,
      0));
  if (magnitude <= largest)
    return sign | magnitude;
  bool staysFinite = rounding == Rounding::Zero ||
                     rounding == (sign ? Rounding::Up : Rounding::Down);
  return sign | (staysFinite ? largest : overflow);
}

double FloatFormat::roundStochastically(double value, double random) const {
  if (!std::isfinite(value) || value == 0)
    return value;
  int place = std::max(std::ilogb(value), 1 - getBias()) - mantissaBits;
  double steps = std::floor(std::ldexp(std::fabs(value), -place) + random);
  return std::copysign(std::ldexp(steps, place), value);
}

/// The steps of `s2f6` that make one.
static constexpr double kFixedOne = 64;

std::optional<Type> Type::parse(llvm::StringRef name) {
  auto [lane, count] = name.split('x');
  Type type;
  if (!count.empty() && count.getAsInteger(10, type.lanes))
    return std::nullopt;
  using Known = std::optional<std::pair<uint8_t, FloatFormat>>;
  Known known = llvm::StringSwitch<Known>(lane)
                    .Case("f16", {{16, {5, 10}}})
                    .Case("bf16", {{16, {8, 7}}})
                    .Case("tf32", {{32, {8, 10}}})
                    .Case("f32", {{32, {8, 23}}})
                    .Case("f64", {{64, {11, 52}}})
                    .Case("e5m2", {{8, {5, 2}}})
                    .Case("e4m3", {{8, {4, 3, Specials::OneNaN}}})
                    .Case("ue4m3", {{8, {4, 3, Specials::OneNaN, false}}})
                    .Case("ue5m3", {{8, {5, 3, Specials::OneNaN, false}}})
                    .Case("ue8m0", {{8, {8, 0, Specials::OneNaN, false}}})
                    .Case("e2m3", {{8, {2, 3, Specials::None}}})
                    .Case("e3m2", {{8, {3, 2, Specials::None}}})
                    .Case("e2m1", {{4, {2, 1, Specials::None}}})
                    .Default(std::nullopt);
  if (known) {
    type.kind = Kind::Float;
    std::tie(type.bits, type.format) = *known;
    return type;
  }
  if (lane == "s2f6")
    return Type{Kind::Fixed, 8, type.lanes, {}};
  if (name == "pred")
    return Type{Kind::Bits, 1, 1, {}};
  size_t kind = llvm::StringRef("bsu").find(lane.take_front());
  if (lane.empty() || kind == llvm::StringRef::npos ||
      lane.drop_front().getAsInteger(10, type.bits) || type.bits == 0)
    return std::nullopt;
  type.kind = static_cast<Kind>(kind);
  return type;
}

double Type::toDouble(uint64_t raw) const {
  if (isFixed())
    return static_cast<int8_t>(raw) / kFixedOne;
  if (!isFloat())
    return isSigned() ? static_cast<double>(static_cast<int64_t>(extend(raw)))
                      : static_cast<double>(extend(raw));
  if (bits == 64)
    return asDouble(raw);
  if (format.exponentBits == 8 && format.isSigned)
    return asFloat(raw << (32 - bits) & ~uint64_t(0)
                                            << (23 - format.mantissaBits));
  return format.decode(raw);
}

uint64_t Type::fromDouble(double value, Rounding rounding,
                          bool saturates) const {
  if (bits == 64)
    return toBits(value);
  if (isFixed())
    return static_cast<uint8_t>(static_cast<int8_t>(
        std::isnan(value)
            ? INT8_MAX
            : std::clamp<double>(roundToInteger(value * kFixedOne, rounding),
                                 INT8_MIN, INT8_MAX)));
  return format.encode(value, rounding, saturates)
         << (bits == 32 ? 23 - format.mantissaBits : 0);
}
