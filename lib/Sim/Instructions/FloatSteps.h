//===- FloatSteps.h - From a function of floats to a step -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_FLOATSTEPS_H
#define TIRX_LIB_SIM_INSTRUCTIONS_FLOATSTEPS_H

#include "Decoder.h"
#include "NarrowFloats.h"

namespace tirxrt::sim {

/// Has `decode` take the instruction `name` in float types. Any other is left
/// to the decoder that it had before.
void addFloatDecoder(Decoders &decoders, StringRef name,
                     std::function<Step(Decoder &, Type)> decode);

/// Runs `step` with the host in that mode.
Step withRounding(Rounding rounding, Step step);

/// What happens to the sources and to the result, in any type.
struct FloatModifiers {
  explicit FloatModifiers(Decoder &d)
      : rounding(d.takeRounding().value_or(Rounding::Nearest)),
        flushes(d.take("ftz")), saturates(d.take("sat")),
        clampsAtZero(d.take("relu")) {
    d.ignore("approx full");
  }

  Rounding rounding;
  bool flushes, saturates, clampsAtZero;
};

/// An operation that calls the C library is only worth doing for active lanes.
enum class Cost : uint8_t { Inline, Call };

/// Decodes the result and the sources `Indices`, for a function of their bits.
template <Cost cost, size_t... Indices, typename Function>
Step mapSources(Decoder &d, Type type, Function function) {
  if constexpr (cost == Cost::Inline)
    return mapAllLanes<uint32_t>(function, d[0],
                                 d.getRegister(d.getOperand(Indices), type)...);
  else
    return mapLanes(function, d[0],
                    d.getRegister(d.getOperand(Indices), type)...);
}

/// `function` takes floats and gives bits, for both words of each lane. Even
/// for one f32 that is faster than picking out the low words.
template <size_t... Indices, typename Function>
Step mapWords(Decoder &d, Type type, Function function) {
  using Word [[gnu::may_alias]] = uint32_t;
  // A high word that means nothing could be subnormal, which some hosts are
  // slow at.
  auto compute = [=, high = type.lanes == 2 ? UINT32_MAX : 0](
                     Lanes &results, const auto &...inputs) TIRX_INLINE_LAMBDA {
    forAllLanes<uint32_t, 2 * kWarpSize>([&](uint32_t word) TIRX_INLINE_LAMBDA {
      uint32_t kept = (word % 2 - 1) | high;
      reinterpret_cast<Word *>(results.data())[word] =
          function(asFloat(reinterpret_cast<const Word *>(inputs.data())[word] &
                           kept)...) &
          kept;
    });
  };
  return computeAllLanes(compute, d[0],
                         d.getRegister(d.getOperand(Indices), type)...);
}

/// Makes `function` give the bits of an f32, after `.ftz` and `.sat`.
template <typename Function>
auto inSingle(FloatModifiers modifiers, Function function) {
  return [=, limit = modifiers.flushes ? kSmallestNormal : 0,
          saturates = modifiers.saturates](auto... values) TIRX_INLINE_LAMBDA {
    float value = flush(function(flush(values, limit)...), limit);
    return toBits(saturates ? clampToUnit(value) : value);
  };
}

/// `function` takes the bits of halves, in the low end of a word, and gives
/// one.
template <Cost cost, size_t... Indices, typename Function>
Step mapHalves(Decoder &d, Type type, Function function) {
  return mapSources<cost, Indices...>(
      d, type, [=, isPair = type.lanes == 2](auto... raw) TIRX_INLINE_LAMBDA {
        uint32_t low = function(static_cast<uint32_t>(raw)...);
        return isPair
                   ? low | function(static_cast<uint32_t>(raw) >> 16 ...) << 16
                   : low;
      });
}

/// `function` takes floats. It may give a double, where a float would be
/// rounded differently the second time.
template <Cost cost, size_t... Indices, typename Function>
Step computeHalves(Decoder &d, Type type, FloatModifiers modifiers,
                   Function function) {
  if constexpr (cost == Cost::Inline) {
    auto computeIn = [&](auto format) {
      return mapHalves<cost, Indices...>(
          d, type, [=](auto... raw) TIRX_INLINE_LAMBDA {
            return format.encode(function(format.decode(raw)...));
          });
    };
    if (!modifiers.flushes && !modifiers.saturates && !modifiers.clampsAtZero)
      return type.isBF16() ? computeIn(BFloat16()) : computeIn(Half());
  }
  NarrowFloat format(type.format);
  float limit = modifiers.flushes ? format.getSmallest() : 0;
  uint32_t smallest = modifiers.flushes ? 1 << type.format.mantissaBits : 0;
  return mapHalves<Cost::Call, Indices...>(d, type, [=](auto... raw) {
    auto value = function(flush(format.decode(raw), limit)...);
    value = modifiers.clampsAtZero && value <= 0 ? 0 : value;
    uint32_t bits =
        format.encode(modifiers.saturates ? clampToUnit(value) : value);
    return (bits & INT16_MAX) < smallest ? bits & ~INT16_MAX : bits;
  });
}

template <size_t... Indices, typename Function>
Step computeDouble(Decoder &d, Type type, Function function) {
  return mapSources<Cost::Call, Indices...>(
      d, type, [=](auto... raw) { return toBits(function(asDouble(raw)...)); });
}

template <Cost cost, size_t... Indices, typename Function>
Step computeSingle(Decoder &d, Type type, FloatModifiers modifiers,
                   Function function) {
  if (!type.isF32() || type.lanes != 1)
    return d.unsupported("for this type");
  return mapSources<cost, Indices...>(
      d, type,
      [single = inSingle(modifiers, function)](auto... raw)
          TIRX_INLINE_LAMBDA { return single(asFloat(raw)...); });
}

/// For an instruction of f32 and f64. `function` takes floats or doubles, one
/// for each of the sources `Indices`.
template <Cost cost, size_t... Indices, typename Function>
Step computeWide(Decoder &d, Type type, Function function) {
  FloatModifiers modifiers(d);
  return withRounding(
      modifiers.rounding,
      type.isF64()
          ? computeDouble<Indices...>(d, type, function)
          : computeSingle<cost, Indices...>(d, type, modifiers, function));
}

/// The same, for one that halves have too.
template <Cost cost, size_t... Indices, typename Function>
Step computeAny(Decoder &d, Type type, Function function) {
  return type.bits == 16 ? computeHalves<cost, Indices...>(
                               d, type, FloatModifiers(d), function)
                         : computeWide<cost, Indices...>(d, type, function);
}

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_FLOATSTEPS_H
