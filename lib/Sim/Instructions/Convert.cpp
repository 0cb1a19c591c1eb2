//===- Convert.cpp - Conversions ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"
#include "NarrowFloats.h"

using namespace tirxrt::sim;
using Wide = __int128;

static uint64_t clampTo(Type type, Wide value) {
  Wide high = type.getMask() >> type.isSigned();
  return static_cast<uint64_t>(
      std::clamp<Wide>(value, type.isSigned() ? -high - 1 : 0, high));
}

static Wide getValue(Type type, uint64_t raw) {
  return type.isSigned() ? Wide(static_cast<int64_t>(type.extend(raw)))
                         : Wide(type.extend(raw));
}

/// An integer as a double that rounds, to `bits` of precision, as it would
/// itself.
static double approximate(Wide value, unsigned bits, Rounding rounding) {
  auto magnitude = static_cast<uint64_t>(value < 0 ? -value : value);
  int excess = llvm::bit_width(magnitude) - static_cast<int>(bits);
  if (excess <= 0)
    return static_cast<double>(value);
  // What is cut off is nothing, under half, half, or over half of a step.
  uint64_t half = uint64_t(1) << (excess - 1),
           rest = magnitude & (2 * half - 1), kept = magnitude >> excess;
  double fraction = rest == 0      ? 0
                    : rest < half  ? 0.25
                    : rest == half ? 0.5
                                   : 0.75,
         sign = value < 0 ? -1 : 1;
  return std::ldexp(
      sign * static_cast<double>(kept & ~uint64_t(1)) +
          roundToInteger(sign * (static_cast<double>(kept & 1) + fraction),
                         rounding),
      excess);
}

static Step pack(Decoder &d) {
  d.take("sat");
  Type lane = d.takeType(), source = d.takeType();
  d.take("b32");
  return mapLanes(
      [=](uint64_t a, uint64_t b, uint64_t c) {
        auto narrow = [&](uint64_t raw) {
          return clampTo(lane, getValue(source, raw)) & lane.getMask();
        };
        return (c << lane.bits | narrow(a)) << lane.bits | narrow(b);
      },
      d[0], d[1], d[2], d.getNumOperands() > 3 ? d[3] : d.getConstant(0));
}

namespace {
/// What becomes of one element, unless both types are integers.
struct Conversion {
  explicit Conversion(Decoder &d)
      : toInteger(d.takeRounding(/*toInteger=*/true)),
        rounding(d.takeRounding().value_or(Rounding::Nearest)),
        flushes(d.take("ftz")), saturates(d.take("sat")),
        staysFinite(d.take("satfinite")), clampsAtZero(d.take("relu")),
        dropsSignOfZero(d.take("pzo")), isStochastic(d.take("rs")),
        numScales(d.take("scaled::n1::ue8m0")   ? 1
                  : d.take("scaled::n2::ue8m0") ? 2
                                                : 0),
        to(d.takeType()), from(d.takeType()) {}

  /// Subnormals of f32 are flushed below this.
  float getFlushLimit() const { return flushes ? kSmallestNormal : 0; }
  double read(uint64_t raw) const;
  uint64_t write(double value) const;

  std::optional<Rounding> toInteger;
  Rounding rounding;
  bool flushes, saturates, staysFinite, clampsAtZero, dropsSignOfZero,
      isStochastic;
  unsigned numScales;
  Type to, from;
};
} // namespace

double Conversion::read(uint64_t raw) const {
  if (from.isInteger())
    return approximate(getValue(from, raw), to.format.mantissaBits + 1,
                       rounding);
  return flushes && from.isF32() ? flush(asFloat(raw)) : from.toDouble(raw);
}

uint64_t Conversion::write(double value) const {
  if (toInteger)
    value = roundToInteger(value, *toInteger);
  if (to.isInteger() && std::isnan(value))
    return from.isF64() || to.bits == 64
               ? to.extend(uint64_t(1) << (to.bits - 1))
               : 0;
  if (to.isInteger())
    return clampTo(to, static_cast<Wide>(std::clamp(value, -0x1p65, 0x1p65)));
  if (saturates)
    value = clampToUnit(value);
  uint64_t bits = to.fromDouble(clampsAtZero && value <= 0 ? 0 : value,
                                rounding, staysFinite);
  if (dropsSignOfZero && to.toDouble(bits) == 0)
    return 0;
  return flushes && to.isF32() ? toBits(flush(asFloat(bits))) : bits;
}

/// The random bits of `cvt.rs` for the element at `index`, from the low end of
/// the result, as a fraction of its last place.
static double getRandomFraction(Type to, uint64_t bits, unsigned index) {
  if (to.lanes == 2) {
    int count = 23 - to.format.mantissaBits;
    return std::ldexp(bits >> index * 16 & llvm::maxUIntN(count), -count);
  }
  // Two elements share 16 bits. The ISA does not say how: that the higher takes
  // them in reverse is a guess.
  unsigned pair = index / 2;
  uint16_t shared = to.bits == 8 ? bits >> pair * 16
                                 : (bits >> pair * 8 & 0xFF) |
                                       (bits >> (pair + 1) * 8 & 0xFF00);
  return std::ldexp(index % 2 == 0 ? shared : llvm::reverseBits(shared), -16);
}

/// Applies a factor of `ue8m0`, which belongs to the narrower side.
static double scale(const Conversion &conversion, double value, uint8_t bits) {
  double factor = bits == UINT8_MAX ? NAN : std::ldexp(1, bits - 127);
  return conversion.to.bits < conversion.from.bits ? value / factor
                                                   : value * factor;
}

/// Any conversion, one element at a time.
static Step convertElements(Decoder &d, const Conversion &conversion) {
  Type to = conversion.to, from = conversion.from;
  bool isStochastic = conversion.isStochastic,
       isScaled = conversion.numScales != 0,
       sharesScale = conversion.numScales == 1;
  // Of several sources, the first goes to the highest lane.
  SmallVector<Register, 4> sources = d.getRegisters(d.getOperand(1), from);
  bool hasTwoOperands = to.lanes == 2 && from.lanes == 1;
  if (hasTwoOperands)
    sources.push_back(d.getRegister(d.getOperand(2), from));
  std::reverse(sources.begin(), sources.end());
  if (sources.size() * from.lanes != to.lanes || to.getWidth() > 64 ||
      from.getWidth() > 64 ||
      (isStochastic &&
       (!to.isFloat() || !from.isF32() || to.lanes == 1 || to.bits > 16)))
    return d.unsupported("for these types");
  // The random bits, or the scale factors.
  Register extra =
      isStochastic || isScaled ? d[2 + hasTwoOperands] : d.getConstant(0);

  return forEachThread([=, result = d[0]](Warp &warp, Thread thread) {
    uint64_t packed = 0, extraBits = warp[extra][thread.lane];
    for (unsigned index = 0; index < to.lanes; ++index) {
      double value =
          conversion.read(warp[sources[index / from.lanes]][thread.lane] >>
                          index % from.lanes * from.bits);
      if (sharesScale && from.format.isSubnormal(value) && value != 0)
        value = 0;
      if (isScaled)
        value = scale(conversion, value,
                      extraBits >> (sharesScale ? 0 : index * 8));
      if (isStochastic)
        value = to.format.roundStochastically(
            value, getRandomFraction(to, extraBits, index));
      packed |= conversion.write(value) << index * to.bits;
    }
    warp[result][thread.lane] = packed;
  });
}

// The next three take the conversions that kernels spend their time in, for all
// lanes at once. They give null for any other.

static Step convertToNarrow(Decoder &d, const Conversion &conversion) {
  Type to = conversion.to, from = conversion.from;
  if (conversion.saturates || conversion.flushes || to.lanes > 2)
    return nullptr;
  // Nothing compares as at most NaN.
  auto encode = [format = NarrowFloat(to.format, conversion.staysFinite),
                 floor = conversion.clampsAtZero ? 0 : NAN](float value)
                    TIRX_INLINE_LAMBDA {
                      return format.encode(value <= floor ? 0 : value);
                    };
  Register a = d.getRegister(d.getOperand(1), from);
  if (from.isF32() && from.lanes == 1 && to.lanes == 1)
    return mapAllLanes<uint32_t>(
        [=](uint32_t raw) TIRX_INLINE_LAMBDA { return encode(asFloat(raw)); },
        d[0], a);
  if (from.isF32() && from.lanes == 1)
    return mapAllLanes<uint32_t>(
        [=](uint32_t high, uint32_t low) TIRX_INLINE_LAMBDA {
          return encode(asFloat(high)) << to.bits | encode(asFloat(low));
        },
        d[0], a, d.getRegister(d.getOperand(2), from));
  if (!NarrowFloat::covers(from) || from.lanes != to.lanes)
    return nullptr;
  return mapAllLanes<uint32_t>(
      [=, source = NarrowFloat(from.format),
       kept = llvm::maskTrailingOnes<uint32_t>(to.getWidth())](uint32_t raw)
          TIRX_INLINE_LAMBDA {
            return (encode(source.decode(raw >> from.bits)) << to.bits |
                    encode(source.decode(raw))) &
                   kept;
          },
      d[0], a);
}

static Step convertToSingle(Decoder &d, const Conversion &conversion) {
  Type from = conversion.from;
  auto map = [&](auto read) {
    return mapAllLanes<uint32_t>(
        [=, limit = conversion.getFlushLimit(),
         saturates = conversion.saturates](uint32_t raw) TIRX_INLINE_LAMBDA {
          float value = flush(read(raw), limit);
          return toBits(saturates ? clampToUnit(value) : value);
        },
        d[0], d.getRegister(d.getOperand(1), from));
  };
  if (conversion.staysFinite || conversion.clampsAtZero || from.lanes != 1)
    return nullptr;
  if (from.isBF16())
    return map([](uint32_t raw) { return BFloat16::decode(raw); });
  if (NarrowFloat::covers(from))
    return map([source = NarrowFloat(from.format)](uint32_t raw)
                   TIRX_INLINE_LAMBDA { return source.decode(raw); });
  if (from.isF32())
    return map([](uint32_t raw) TIRX_INLINE_LAMBDA { return asFloat(raw); });
  if (!from.isInteger() || from.bits > 32)
    return nullptr;
  if (!from.isSigned() && from.bits == 32)
    return map([](uint32_t raw)
                   TIRX_INLINE_LAMBDA { return static_cast<float>(raw); });
  return map([=](uint32_t raw) TIRX_INLINE_LAMBDA {
    return static_cast<float>(static_cast<int32_t>(from.extend(raw)));
  });
}

static Step convertToWhole(Decoder &d, const Conversion &conversion) {
  Type to = conversion.to, from = conversion.from;
  Rounding rounding = *conversion.toInteger;
  if (!from.isF32() || from.lanes != 1)
    return nullptr;
  auto round = [=, limit = conversion.getFlushLimit()](uint32_t raw)
                   TIRX_INLINE_LAMBDA {
                     float value = flush(asFloat(raw), limit);
                     return rounding == Rounding::Nearest
                                ? std::nearbyint(value)
                            : rounding == Rounding::Zero ? std::trunc(value)
                            : rounding == Rounding::Down ? std::floor(value)
                                                         : std::ceil(value);
                   };
  Register a = d.getRegister(d.getOperand(1), from);
  if (to.isF32() && to.lanes == 1 && !conversion.saturates)
    return mapAllLanes<uint32_t>(
        [=](uint32_t raw) TIRX_INLINE_LAMBDA { return toBits(round(raw)); },
        d[0], a);
  if (!to.isSigned() || to.bits != 32)
    return nullptr;
  return mapAllLanes<uint32_t>(
      [=](uint32_t raw) TIRX_INLINE_LAMBDA {
        float value = round(raw);
        auto whole =
            static_cast<int32_t>(std::fabs(value) < 0x1p31F ? value : 0);
        return value >= 0x1p31F    ? INT32_MAX
               : value <= -0x1p31F ? INT32_MIN
                                   : whole;
      },
      d[0], a);
}

static Step convert(Decoder &d) {
  if (d.take("pack"))
    return pack(d);
  Conversion conversion(d);
  Type to = conversion.to, from = conversion.from;
  if (to.isInteger() && from.isInteger())
    return conversion.saturates
               ? mapLanes(
                     [=](uint64_t raw) {
                       return clampTo(to, getValue(from, raw));
                     },
                     d[0], d[1])
               : mapAllLanes(
                     [=](uint64_t raw) { return to.extend(from.extend(raw)); },
                     d[0], d[1]);
  Step step;
  if (conversion.rounding == Rounding::Nearest && !conversion.isStochastic &&
      conversion.numScales == 0 && !conversion.dropsSignOfZero) {
    if (conversion.toInteger)
      step = convertToWhole(d, conversion);
    else if (NarrowFloat::covers(to))
      step = convertToNarrow(d, conversion);
    else if (to.isF32() && to.lanes == 1)
      step = convertToSingle(d, conversion);
  }
  return step ? step : convertElements(d, conversion);
}

void tirxrt::sim::addConvertDecoders(Decoders &decoders) {
  decoders["cvt"] = convert;
}
