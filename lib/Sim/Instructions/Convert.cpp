//===- Convert.cpp - Conversions ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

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

static Step convert(Decoder &d) {
  if (d.take("pack"))
    return pack(d);
  std::optional<Rounding> toInteger = d.takeRounding(/*toInteger=*/true);
  Rounding rounding = d.takeRounding().value_or(Rounding::Nearest);
  bool flushes = d.take("ftz"), saturates = d.take("sat"),
       staysFinite = d.take("satfinite"), clampsAtZero = d.take("relu");
  Type to = d.takeType(), from = d.takeType();
  Register a = d.getRegister(d.getOperand(1), from);
  if (!to.isFloat() && !from.isFloat())
    return saturates
               ? mapLanes(
                     [=](uint64_t raw) {
                       return clampTo(to, getValue(from, raw));
                     },
                     d[0], a)
               : mapLanes(
                     [=](uint64_t raw) { return to.extend(from.extend(raw)); },
                     d[0], a);

  auto convertLane = [=](uint64_t raw) -> uint64_t {
    double value = !from.isFloat()
                       ? approximate(getValue(from, raw),
                                     to.format.mantissaBits + 1, rounding)
                   : flushes && from.isF32() ? flush(asFloat(raw))
                                             : from.toDouble(raw);
    if (toInteger)
      value = roundToInteger(value, *toInteger);
    if (!to.isFloat() && std::isnan(value))
      return from.isF64() || to.bits == 64
                 ? to.extend(uint64_t(1) << (to.bits - 1))
                 : 0;
    if (!to.isFloat())
      return clampTo(to, static_cast<Wide>(std::clamp(value, -0x1p65, 0x1p65)));
    if (saturates)
      value = value > 0 ? std::min(value, 1.0) : 0;
    uint64_t bits = to.fromDouble(clampsAtZero && value <= 0 ? 0 : value,
                                  rounding, staysFinite);
    return flushes && to.isF32() ? toBits(flush(asFloat(bits))) : bits;
  };
  // Of two sources, the first goes to the high lane.
  if (to.lanes == 2 && from.lanes == 1)
    return mapLanes(
        [=](uint64_t high, uint64_t low) {
          return convertLane(high) << to.bits | convertLane(low);
        },
        d[0], a, d.getRegister(d.getOperand(2), from));
  if (to.lanes != from.lanes || to.lanes > 2)
    return d.unsupported("for these types");
  return mapLanes(
      [=](uint64_t raw) {
        return to.lanes == 1 ? convertLane(raw)
                             : convertLane(raw >> from.bits) << to.bits |
                                   convertLane(raw);
      },
      d[0], a);
}

void tirxrt::sim::addConvertDecoders(Decoders &decoders) {
  decoders["cvt"] = convert;
}
