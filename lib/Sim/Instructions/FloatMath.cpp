//===- FloatMath.cpp - The other functions of floats ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// An approximate instruction gives the exact result, rounded, which is within
// every bound of the ISA. Its last bits may differ from a GPU's.
//
//===----------------------------------------------------------------------===//

#include "FloatSteps.h"

using namespace tirxrt::sim;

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
    return computeAny<Cost::Inline, 1, 2>(d, type, pick);
  return computeSingle<Cost::Inline, 1, 2, 3>(
      d, type, FloatModifiers(d),
      [=](float a, float b, float c)
          TIRX_INLINE_LAMBDA { return pick(pick(a, b), c); });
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

void tirxrt::sim::addFloatMathDecoders(Decoders &decoders) {
  auto add = [&](StringRef name, auto decode) {
    addFloatDecoder(decoders, name, decode);
  };
  auto addInline = [&](StringRef name, auto function) {
    add(name, [=](Decoder &d, Type type) {
      return computeAny<Cost::Inline, 1>(d, type, function);
    });
  };
  auto addCall = [&](StringRef name, double (*function)(double)) {
    add(name, [=](Decoder &d, Type type) {
      return computeAny<Cost::Call, 1>(d, type, function);
    });
  };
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
