//===- Float.cpp - Float arithmetic ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// An approximate instruction gives the exact result, rounded, which is within
// every bound of the ISA. Its last bits may differ from a GPU's.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"
#include "NarrowFloats.h"

#include <cfenv>

using namespace tirxrt::sim;

static Step withRounding(Rounding rounding, Step step) {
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

namespace {
/// What happens to the sources and to the result, in any type.
struct Modifiers {
  explicit Modifiers(Decoder &d)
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
} // namespace

/// Decodes the result and the sources `Indices`, for a function of their bits.
template <Cost cost, size_t... Indices, typename Function>
static Step map(Decoder &d, Type type, Function function) {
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
static Step mapWords(Decoder &d, Type type, Function function) {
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
static auto inSingle(Modifiers modifiers, Function function) {
  return [=, limit = modifiers.flushes ? kSmallestNormal : 0,
          saturates = modifiers.saturates](auto... values) TIRX_INLINE_LAMBDA {
    float value = flush(function(flush(values, limit)...), limit);
    return toBits(saturates ? clampToUnit(value) : value);
  };
}

/// `function` takes the bits of halves, in the low end of a word, and gives
/// one.
template <Cost cost, size_t... Indices, typename Function>
static Step mapHalves(Decoder &d, Type type, Function function) {
  return map<cost, Indices...>(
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
static Step computeHalves(Decoder &d, Type type, Modifiers modifiers,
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
static Step computeDouble(Decoder &d, Type type, Function function) {
  return map<Cost::Call, Indices...>(
      d, type, [=](auto... raw) { return toBits(function(asDouble(raw)...)); });
}

template <Cost cost, size_t... Indices, typename Function>
static Step computeSingle(Decoder &d, Type type, Modifiers modifiers,
                          Function function) {
  if (!type.isF32() || type.lanes != 1)
    return d.unsupported("for this type");
  return map<cost, Indices...>(
      d, type,
      [single = inSingle(modifiers, function)](auto... raw)
          TIRX_INLINE_LAMBDA { return single(asFloat(raw)...); });
}

/// For an instruction of f32 and f64. `function` takes floats or doubles, one
/// for each of the sources `Indices`.
template <Cost cost, size_t... Indices, typename Function>
static Step computeWide(Decoder &d, Type type, Function function) {
  Modifiers modifiers(d);
  return withRounding(
      modifiers.rounding,
      type.isF64()
          ? computeDouble<Indices...>(d, type, function)
          : computeSingle<cost, Indices...>(d, type, modifiers, function));
}

/// The same, for one that halves have too.
template <Cost cost, size_t... Indices, typename Function>
static Step compute(Decoder &d, Type type, Function function) {
  return type.bits == 16
             ? computeHalves<cost, Indices...>(d, type, Modifiers(d), function)
             : computeWide<cost, Indices...>(d, type, function);
}

/// Pairs with a type for each operand. `function` is that of f32.
static Step
computeMixedPairs(Decoder &d, ArrayRef<Type> types, Modifiers modifiers,
                  std::function<float(float, float, float)> function) {
  SmallVector<Register, 3> sources;
  for (size_t index = 1; index < types.size(); ++index)
    sources.push_back(d[index]);
  return forEachThread([=, to = types.front(),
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
static Step decodeArithmetic(Decoder &d, Type type, Modifiers modifiers,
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
    return map<Cost::Inline, Indices...>(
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
  Modifiers modifiers(d);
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
  return [=, result = d[0], a = d[1], b = d[2]](Warp &warp) {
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
  Modifiers modifiers(d);
  Step step =
      withRounding(modifiers.rounding,
                   decodeArithmetic<1, 2, 3>(
                       d, type, modifiers,
                       [](auto a, auto b, auto c) { return std::fma(a, b, c); },
                       [](double a, double b, double c)
                           TIRX_INLINE_LAMBDA { return addToOdd(a * b, c); }));
  return type.bits == 16 && d.take("oob") ? zeroOutOfBounds(d, step) : step;
}

static Step extremum(Decoder &d, Type type, bool isMax) {
  bool keepsNaN = d.take("NaN"), xorsSigns = d.take("xorsign"),
       takesMagnitudes = d.take("abs");
  auto pick = [=](auto a, auto b) TIRX_INLINE_LAMBDA {
    using Real = decltype(a);
    using Bits = std::conditional_t<sizeof(Real) == 4, int32_t, int64_t>;
    constexpr Bits magnitude = std::numeric_limits<Bits>::max(),
                   sign = ~magnitude;
    Bits x = llvm::bit_cast<Bits>(a), y = llvm::bit_cast<Bits>(b),
         flip = (x ^ y) & (xorsSigns ? sign : 0),
         kept = takesMagnitudes ? magnitude : ~Bits(0);
    x &= kept;
    y &= kept;
    // As integers, negative floats are in reverse order. This puts -0 below 0.
    bool takesB = (x < y) ^ ((x & y) < 0) ^ !isMax;
    Bits picked = std::isnan(a) ? y : std::isnan(b) ? x : takesB ? y : x;
    picked |= keepsNaN && std::isunordered(a, b) ? magnitude : 0;
    return llvm::bit_cast<Real>(picked ^ flip);
  };
  if (d.getNumOperands() != 4)
    return compute<Cost::Inline, 1, 2>(d, type, pick);
  return computeSingle<Cost::Inline, 1, 2, 3>(
      d, type, Modifiers(d), [=](float a, float b, float c) TIRX_INLINE_LAMBDA {
        return pick(pick(a, b), c);
      });
}

static Step divide(Decoder &d, Type type) {
  // The approximation is a * (1 / b), whose reciprocal underflows to zero.
  return computeWide<Cost::Inline, 1, 2>(
      d, type,
      [isApproximate = d.take("approx")](auto a, auto b) TIRX_INLINE_LAMBDA {
        return isApproximate && std::fabs(b) > 0x1p126F
                   ? a * std::copysign(decltype(b)(0), b)
                   : a / b;
      });
}

/// 2 to the `power`, so exact that it rounds to f32 and to halves as the C
/// library's does.
static LLVM_ATTRIBUTE_ALWAYS_INLINE double raiseTwo(double power) {
  constexpr unsigned degree = 12;
  // Taylor's series, for a power of at most a half.
  static constexpr std::array<double, degree + 1> factors = [] {
    std::array<double, degree + 1> all{1};
    for (unsigned order = 1; order <= degree; ++order)
      all[order] = all[order - 1] * llvm::numbers::ln2 / order;
    return all;
  }();
  // Beyond this, every result is zero or infinite. A NaN stays.
  constexpr double limit = 256;
  power = power < -limit ? -limit : power;
  power = power > limit ? limit : power;
  // This sum has the nearest integer in its low bits.
  constexpr double anchor = 0x1.8p52;
  double whole = power + anchor, rest = power - (whole - anchor),
         sum = factors[degree];
#pragma GCC unroll 16
  for (unsigned order = degree; order != 0; --order)
    sum = std::fma(sum, rest, factors[order - 1]);
  return sum * asDouble((toBits(whole) + 1023) << 52);
}

static Step testClass(Decoder &d, Type type) {
  static const llvm::StringMap<std::vector<int>> classes = {
      {"finite", {FP_NORMAL, FP_SUBNORMAL, FP_ZERO}},
      {"infinite", {FP_INFINITE}},
      {"number", {FP_NORMAL, FP_SUBNORMAL, FP_ZERO, FP_INFINITE}},
      {"notanumber", {FP_NAN}},
      {"normal", {FP_NORMAL, FP_ZERO}},
      {"subnormal", {FP_SUBNORMAL}}};
  return mapLanes(
      [=,
       wanted = classes.lookup(d.takeOneOf(
           "finite infinite number notanumber normal subnormal"))](uint64_t a) {
        return llvm::is_contained(wanted, type.isF32()
                                              ? std::fpclassify(asFloat(a))
                                              : std::fpclassify(asDouble(a)));
      },
      d[0], d.getRegister(d.getOperand(1), type));
}

void tirxrt::sim::addFloatDecoders(Decoders &decoders) {
  auto add = [&](StringRef name, auto decode) {
    decoders[name] = [=, ofIntegers = decoders.lookup(name)](Decoder &d) {
      StringRef type = d.takeOneOf("f32 f32x2 f64 f16 f16x2 bf16 bf16x2");
      return !type.empty() ? decode(d, Type::get(type))
             : ofIntegers  ? ofIntegers(d)
                           : d.unsupported("for this type");
    };
  };
  auto addInline = [&](StringRef name, auto function) {
    add(name, [=](Decoder &d, Type type) {
      return compute<Cost::Inline, 1>(d, type, function);
    });
  };
  auto addCall = [&](StringRef name, double (*function)(double)) {
    add(name, [=](Decoder &d, Type type) {
      return compute<Cost::Call, 1>(d, type, function);
    });
  };
  add("add", arithmetic<std::plus<>>);
  add("sub", arithmetic<std::minus<>>);
  add("mul", arithmetic<std::multiplies<>>);
  add("fma", multiplyAndAdd);
  add("mad", multiplyAndAdd);
  add("div", divide);
  add("min",
      [](Decoder &d, Type type) { return extremum(d, type, /*isMax=*/false); });
  add("max",
      [](Decoder &d, Type type) { return extremum(d, type, /*isMax=*/true); });
  add("testp", testClass);
  add("copysign", [](Decoder &d, Type type) {
    return mapAllLanes(
        [sign = uint64_t(1) << (type.bits - 1)](uint64_t a, uint64_t b) {
          return (a & sign) | (b & ~sign);
        },
        d[0], d.getRegister(d.getOperand(1), type),
        d.getRegister(d.getOperand(2), type));
  });
  addInline("neg", std::negate<>());
  addInline("abs", [](auto a) { return std::fabs(a); });
  add("rcp", [](Decoder &d, Type type) {
    return computeWide<Cost::Inline, 1>(d, type, [](auto a) { return 1 / a; });
  });
  addInline("ex2", [](double a) TIRX_INLINE_LAMBDA { return raiseTwo(a); });
  // Rounding twice, through f64, does not change a root.
  addCall("sqrt", std::sqrt);
  addCall("rsqrt", [](double a) { return 1 / std::sqrt(a); });
  addCall("sin", std::sin);
  addCall("cos", std::cos);
  addCall("lg2", std::log2);
  addCall("tanh", std::tanh);
}
