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

template <typename T>
static T clampToUnit(T value) {
  return value > 0 ? std::min<T>(value, 1) : 0;
}

/// `function` takes floats or doubles, one for each of the sources `Indices`.
template <size_t... Indices, typename Function>
static Step compute(Decoder &d, Type type, Function function) {
  Rounding rounding = d.takeRounding().value_or(Rounding::Nearest);
  bool flushes = d.take("ftz"), saturates = d.take("sat"),
       clampsAtZero = d.take("relu");
  d.ignore("approx full");
  auto map = [&](auto apply) {
    return mapLanes(apply, d[0], d.getRegister(d.getOperand(Indices), type)...);
  };

  if (type.isF64())
    return withRounding(rounding, map([=](auto... raw) {
                          return toBits(function(asDouble(raw)...));
                        }));
  if (!type.isF32()) {
    auto limit = [=](double value) {
      return flushes && type.format.isSubnormal(value)
                 ? std::copysign(0.0, value)
                 : value;
    };
    return map([=](auto... raw) {
      uint64_t result = 0;
      for (unsigned shift = 0; shift < type.getWidth(); shift += type.bits) {
        double value = type.toDouble(
            type.fromDouble(function(limit(type.toDouble(raw >> shift))...)));
        result |= type.fromDouble(saturates ? clampToUnit(value)
                                  : clampsAtZero && value <= 0 ? 0
                                                               : limit(value))
                  << shift;
      }
      return result;
    });
  }

  auto finish = [=](auto... values) {
    float value =
        flushes ? flush(function(flush(values)...)) : function(values...);
    return toBits(saturates ? clampToUnit(value) : value);
  };
  // In mixed precision, all sources but the last have a second type.
  if (std::optional<Type> narrow = d.takeOptionalType())
    return withRounding(
        rounding, map([=](auto... raw) {
          return finish((Indices == sizeof...(Indices)
                             ? asFloat(raw)
                             : static_cast<float>(narrow->toDouble(raw)))...);
        }));
  if (type.lanes == 2)
    return withRounding(rounding, map([=](auto... raw) {
                          return finish(asFloat(raw)...) |
                                 finish(asFloat(raw >> 32)...) << 32;
                        }));
  return withRounding(
      rounding, map([=](auto... raw) { return finish(asFloat(raw)...); }));
}

static Step extremum(Decoder &d, Type type, bool isMax) {
  bool keepsNaN = d.take("NaN"), xorsSigns = d.take("xorsign"),
       takesMagnitudes = d.take("abs");
  auto pick = [=](auto a, auto b) {
    bool isNegative = std::signbit(a) != std::signbit(b);
    if (takesMagnitudes)
      std::tie(a, b) = std::pair(std::fabs(a), std::fabs(b));
    if (std::isnan(a) || std::isnan(b))
      a = keepsNaN ? a + b : std::isnan(a) ? b : a;
    else if ((a < b || (a == b && std::signbit(a))) == isMax)
      a = b;
    return xorsSigns && isNegative ? -a : a;
  };
  if (d.getNumOperands() == 4)
    return compute<1, 2, 3>(
        d, type, [=](auto a, auto b, auto c) { return pick(pick(a, b), c); });
  return compute<1, 2>(d, type, pick);
}

static Step divide(Decoder &d, Type type) {
  // The approximation is a * (1 / b), whose reciprocal underflows to zero.
  return compute<1, 2>(d, type,
                       [isApproximate = d.take("approx")](auto a, auto b) {
                         return isApproximate && std::fabs(b) > 0x1p126
                                    ? a * std::copysign(decltype(b)(0), b)
                                    : a / b;
                       });
}

/// An inexact sum gets an odd last bit, so that it is no tie when it is
/// rounded again, to a half.
static double addToOdd(double a, double b) {
  double sum = a + b;
  double lost = std::fabs(a) > std::fabs(b) ? b - (sum - a) : a - (sum - b);
  bool staysPut = !std::isfinite(sum) || lost == 0 || toBits(sum) % 2 == 1;
  return staysPut ? sum : std::nextafter(sum, lost * INFINITY);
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
  auto addUnary = [&](StringRef name, double (*function)(double)) {
    add(name, [=](Decoder &d, Type type) {
      return compute<1>(d, type, [=](auto a) {
        return static_cast<decltype(a)>(function(a));
      });
    });
  };
  add("add", [](Decoder &d, Type type) {
    return compute<1, 2>(d, type, std::plus<>());
  });
  add("sub", [](Decoder &d, Type type) {
    return compute<1, 2>(d, type, std::minus<>());
  });
  add("mul", [](Decoder &d, Type type) {
    return compute<1, 2>(d, type, std::multiplies<>());
  });
  for (StringRef name : {"fma", "mad"})
    add(name, [](Decoder &d, Type type) {
      if (type.bits == 16)
        return compute<1, 2, 3>(d, type, [](auto a, auto b, auto c) {
          return static_cast<decltype(a)>(addToOdd(a * b, c));
        });
      return compute<1, 2, 3>(
          d, type, [](auto a, auto b, auto c) { return std::fma(a, b, c); });
    });
  add("div", divide);
  add("min",
      [](Decoder &d, Type type) { return extremum(d, type, /*isMax=*/false); });
  add("max",
      [](Decoder &d, Type type) { return extremum(d, type, /*isMax=*/true); });
  add("testp", testClass);
  add("copysign", [](Decoder &d, Type type) {
    return mapLanes(
        [sign = uint64_t(1) << (type.bits - 1)](uint64_t a, uint64_t b) {
          return (a & sign) | (b & ~sign);
        },
        d[0], d.getRegister(d.getOperand(1), type),
        d.getRegister(d.getOperand(2), type));
  });
  // Rounding twice, through f64, changes neither a reciprocal nor a root.
  addUnary("neg", [](double a) { return -a; });
  addUnary("abs", std::fabs);
  addUnary("rcp", [](double a) { return 1 / a; });
  addUnary("sqrt", std::sqrt);
  addUnary("rsqrt", [](double a) { return 1 / std::sqrt(a); });
  addUnary("sin", std::sin);
  addUnary("cos", std::cos);
  addUnary("lg2", std::log2);
  addUnary("ex2", std::exp2);
  addUnary("tanh", std::tanh);
}
