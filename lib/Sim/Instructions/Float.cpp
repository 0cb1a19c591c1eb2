//===- Float.cpp - Sums and products of floats ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "FloatSteps.h"

#include <cfenv>

using namespace tirxrt::sim;

void tirxrt::sim::addFloatDecoder(Decoders &decoders, StringRef name,
                                  std::function<Step(Decoder &, Type)> decode) {
  decoders[name] = [decode = std::move(decode),
                    ofIntegers = decoders.lookup(name)](Decoder &d) {
    StringRef type = d.takeOneOf("f32 f32x2 f64 f16 f16x2 bf16 bf16x2");
    return !type.empty() ? decode(d, Type::get(type))
           : ofIntegers  ? ofIntegers(d)
                         : d.unsupported("for this type");
  };
}

Step tirxrt::sim::withRounding(Rounding rounding, Step step) {
  if (rounding == Rounding::Nearest)
    return step;
  int mode = rounding == Rounding::Zero   ? FE_TOWARDZERO
             : rounding == Rounding::Down ? FE_DOWNWARD
                                          : FE_UPWARD;
  // Behind a std::function, the arithmetic cannot be moved past these calls.
  return [mode, step = std::move(step)](Warp &warp) {
    std::fesetround(mode);
    step(warp);
    std::fesetround(FE_TONEAREST);
  };
}

/// Pairs with a type for each operand. `function` is that of f32.
static Step
computeMixedPairs(Decoder &d, ArrayRef<Type> types, FloatModifiers modifiers,
                  std::function<float(float, float, float)> function) {
  SmallVector<Register, 3> sources;
  for (size_t index = 1; index < types.size(); ++index)
    sources.push_back(d[index]);
  return forEachThread([=, function = std::move(function), to = types.front(),
                        from = SmallVector<Type, 3>(types.drop_front()),
                        result = d[0]](Warp &warp, Thread thread) {
    auto limit = [&](Type type, double value) {
      return modifiers.flushes && type.format.isSubnormal(value)
                 ? std::copysign(0.0, value)
                 : value;
    };
    uint64_t pair = 0;
    for (unsigned half = 0; half < 2; ++half) {
      std::array<float, 3> values{};
      for (auto [type, source, value] : llvm::zip(from, sources, values)) {
        value = limit(
            type, type.toDouble(warp[source][thread.lane] >> half * type.bits));
        // Between f16 and bf16, a source is first rounded to the result's type.
        if (type.bits == to.bits)
          value = to.toDouble(to.fromDouble(value));
      }
      pair |= to.fromDouble(limit(to, std::apply(function, values)),
                            modifiers.rounding)
              << half * to.bits;
    }
    warp[result][thread.lane] = pair;
  });
}

/// `add`, `sub`, `mul` and `fma`, which also come for pairs of f32 and in mixed
/// precision.
template <size_t... Indices, typename Function, typename OfHalves>
static Step decodeArithmetic(Decoder &d, Type type, FloatModifiers modifiers,
                             Function function, OfHalves ofHalves) {
  constexpr size_t numSources = sizeof...(Indices);
  SmallVector<Type, 4> types{type};
  while (std::optional<Type> next = d.takeOptionalType())
    types.push_back(*next);
  if (types.size() == 1 + numSources && llvm::all_of(types, [](Type each) {
        return each.isFloat() && each.lanes == 2;
      }))
    return computeMixedPairs(
        d, types, modifiers, [=](auto... values) TIRX_INLINE_LAMBDA {
          return function(std::get<Indices - 1>(std::tuple(values...))...);
        });

  auto single = inSingle(modifiers, function);
  // All sources but the last have the second type.
  if (types.size() == 2 && type.isF32() && NarrowFloat::covers(types[1]))
    return mapSources<Cost::Inline, Indices...>(
        d, type,
        [=, narrow = NarrowFloat(types[1].format)](auto... raw)
            TIRX_INLINE_LAMBDA {
              return single((Indices == numSources ? asFloat(raw)
                                                   : narrow.decode(raw))...);
            });
  if (types.size() != 1)
    return d.unsupported("for these types");
  // The commonest instructions of all are spared the modifiers.
  if (type.isF32() && !modifiers.flushes && !modifiers.saturates)
    return mapWords<Indices...>(d, type,
                                [=](auto... values) TIRX_INLINE_LAMBDA {
                                  return toBits(function(values...));
                                });
  if (type.isF32())
    return mapWords<Indices...>(d, type, single);
  return type.isF64() ? computeDouble<Indices...>(d, type, function)
                      : computeHalves<Cost::Inline, Indices...>(
                            d, type, modifiers, ofHalves);
}

template <typename Operator>
static Step arithmetic(Decoder &d, Type type) {
  FloatModifiers modifiers(d);
  return withRounding(
      modifiers.rounding,
      decodeArithmetic<1, 2>(d, type, modifiers, Operator(), Operator()));
}

/// An inexact sum gets an odd last bit, so that it is no tie when it is
/// rounded again, to a half.
static LLVM_ATTRIBUTE_ALWAYS_INLINE double addToOdd(double a, double b) {
  double sum = a + b, partOfB = sum - a,
         lost = (a - (sum - partOfB)) + (b - partOfB);
  // What is lost is NaN if the sum is not finite.
  uint64_t isInexact = std::fabs(lost) > 0,
           isTooFar = (toBits(lost) ^ toBits(sum)) >> 63;
  return asDouble((toBits(sum) - (isInexact & isTooFar)) | isInexact);
}

/// `fma.oob` gives zero where a factor is the NaN that TMA fills in.
static Step zeroOutOfBounds(Decoder &d, Step step) {
  return [step = std::move(step), result = d[0], a = d[1],
          b = d[2]](Warp &warp) {
    Lanes kept;
    warp.forEachLane([&](unsigned lane) {
      kept[lane] = UINT32_MAX;
      for (uint64_t factor : {warp[a][lane], warp[b][lane]})
        for (unsigned shift : {0, 16})
          if (static_cast<uint16_t>(factor >> shift) == kOutOfBoundsNaN)
            kept[lane] &= ~(uint64_t(UINT16_MAX) << shift);
    });
    step(warp);
    warp.forEachLane([&](unsigned lane) { warp[result][lane] &= kept[lane]; });
  };
}

static Step multiplyAndAdd(Decoder &d, Type type) {
  FloatModifiers modifiers(d);
  Step step =
      withRounding(modifiers.rounding,
                   decodeArithmetic<1, 2, 3>(
                       d, type, modifiers,
                       [](auto a, auto b, auto c) { return std::fma(a, b, c); },
                       [](double a, double b, double c)
                           TIRX_INLINE_LAMBDA { return addToOdd(a * b, c); }));
  return type.bits == 16 && d.take("oob") ? zeroOutOfBounds(d, step) : step;
}

void tirxrt::sim::addFloatDecoders(Decoders &decoders) {
  addFloatDecoder(decoders, "add", arithmetic<std::plus<>>);
  addFloatDecoder(decoders, "sub", arithmetic<std::minus<>>);
  addFloatDecoder(decoders, "mul", arithmetic<std::multiplies<>>);
  addFloatDecoder(decoders, "fma", multiplyAndAdd);
  addFloatDecoder(decoders, "mad", multiplyAndAdd);
}
