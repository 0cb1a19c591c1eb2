//===- Integer.cpp - Integer arithmetic -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;
using Wide = __int128;

static Wide widen(Type type, uint64_t raw) {
  return type.isSigned() ? Wide(static_cast<int64_t>(type.extend(raw)))
                         : Wide(type.extend(raw));
}

static uint64_t saturate(Wide value) {
  return static_cast<uint64_t>(std::clamp<Wide>(value, INT32_MIN, INT32_MAX));
}

/// `function` takes each lane of two operands, at their true values.
template <typename Function>
static Step binary(Decoder &d, Type type, Function function) {
  bool saturates = d.take("sat"), clampsAtZero = d.take("relu");
  Wide highest = type.getMask() >> type.isSigned(),
       lowest = type.isSigned() && !clampsAtZero ? -highest - 1 : 0;
  return mapLanes(
      [=, clamps = saturates || clampsAtZero](uint64_t a, uint64_t b) {
        uint64_t result = 0;
        for (unsigned shift = 0; shift < type.getWidth(); shift += type.bits) {
          Wide value =
              function(widen(type, a >> shift), widen(type, b >> shift));
          result |= (static_cast<uint64_t>(
                         clamps ? std::clamp(value, lowest, highest) : value) &
                     type.getMask())
                    << shift;
        }
        return result;
      },
      d[0], d[1], d[2]);
}

template <typename Operator>
static Step addOrSubtract(Decoder &d) {
  Type type = d.takeType();
  if (type.lanes != 1 || d.has("sat"))
    return binary(d, type, Operator());
  return mapAllLanes(Operator(), d[0], d[1], d[2]);
}

static Step extremum(Decoder &d, bool isMax) {
  Type type = d.takeType();
  if (type.lanes != 1 || d.has("relu"))
    return binary(d, type,
                  [=](Wide a, Wide b) { return (a < b) == isMax ? b : a; });
  return mapAllLanes(
      [=](uint64_t a, uint64_t b) {
        return ((type.getOrder(a) < type.getOrder(b)) == isMax ? b : a) &
               type.getMask();
      },
      d[0], d[1], d[2]);
}

/// The ISA leaves a division by zero open. All ones is a guess.
template <typename Operator>
static Step divide(Decoder &d) {
  Type type = d.takeType();
  if (type.bits > 32)
    return binary(
        d, type, [](Wide a, Wide b) { return b == 0 ? -1 : Operator()(a, b); });
  return mapLanes(
      [=](uint64_t a, uint64_t b) {
        int64_t dividend = type.extend(a), divisor = type.extend(b);
        return (divisor == 0 ? -1 : Operator()(dividend, divisor)) &
               type.getMask();
      },
      d[0], d[1], d[2]);
}

/// `mul`, and with a fourth operand `mad`. `is24` multiplies the low 24 bits.
static Step multiply(Decoder &d, bool is24) {
  StringRef mode = d.takeOneOf("lo hi wide");
  bool saturates = d.take("sat");
  Type type = d.takeType();
  Register addend = d.getNumOperands() > 3 ? d[3] : d.getConstant(0);
  unsigned shift = mode != "hi" ? 0 : is24 ? 16 : type.bits;
  type.bits = is24 ? 24 : type.bits;
  // Hosts multiply 32 bits the fastest.
  bool isOfWords = type.bits == 32 && (mode == "lo" || !type.isSigned());
  if (isOfWords && shift == 0 && d.getNumOperands() == 3)
    return mapAllLanes(
        [](uint64_t a, uint64_t b) {
          return (a & UINT32_MAX) * (b & UINT32_MAX);
        },
        d[0], d[1], d[2]);
  if (isOfWords)
    return mapAllLanes(
        [=](uint64_t a, uint64_t b, uint64_t c) {
          return ((a & UINT32_MAX) * (b & UINT32_MAX) >> shift) + c;
        },
        d[0], d[1], d[2], addend);
  if (shift < 64 && !saturates)
    return mapAllLanes(
        [=](uint64_t a, uint64_t b, uint64_t c) {
          return (type.extend(a) * type.extend(b) >> shift) + c;
        },
        d[0], d[1], d[2], addend);
  return mapLanes(
      [=](uint64_t a, uint64_t b, uint64_t c) {
        auto high = static_cast<uint64_t>(
            static_cast<unsigned __int128>(widen(type, a)) * widen(type, b) >>
            shift);
        return saturates ? saturate(Wide(static_cast<int32_t>(high)) +
                                    static_cast<int32_t>(c))
                         : high + c;
      },
      d[0], d[1], d[2], addend);
}

/// `clmad`, on polynomials over GF(2).
static Step multiplyWithoutCarries(Decoder &d) {
  d.take("u64");
  return mapLanes(
      [shift = d.takeOneOf("lo hi") == "hi" ? 64 : 0](uint64_t a, uint64_t b,
                                                      uint64_t c) {
        unsigned __int128 product = 0;
        for (; b != 0; b &= b - 1)
          product ^= static_cast<unsigned __int128>(a) << llvm::countr_zero(b);
        return static_cast<uint64_t>(product >> shift) ^ c;
      },
      d[0], d[1], d[2], d[3]);
}

/// `dp4a` and `dp2a`
static Step dot(Decoder &d, unsigned count) {
  unsigned firstByte = d.takeOneOf("lo hi") == "hi" ? 2 : 0;
  Type left = d.takeType(), right = d.takeType();
  left.bits = 32 / count;
  right.bits = 8;
  return mapLanes(
      [=](uint64_t a, uint64_t b, uint64_t sum) {
        for (unsigned i = 0; i < count; ++i)
          sum += left.extend(a >> i * left.bits) *
                 right.extend(b >> (firstByte + i) * 8);
        return sum;
      },
      d[0], d[1], d[2], d[3]);
}

void tirxrt::sim::addIntegerDecoders(Decoders &decoders) {
  decoders["add"] = addOrSubtract<std::plus<>>;
  decoders["sub"] = addOrSubtract<std::minus<>>;
  decoders["mul"] =
      decoders["mad"] = [](Decoder &d) { return multiply(d, false); };
  decoders["mul24"] =
      decoders["mad24"] = [](Decoder &d) { return multiply(d, true); };
  decoders["clmad"] = multiplyWithoutCarries;
  decoders["div"] = divide<std::divides<>>;
  decoders["rem"] = divide<std::modulus<>>;
  decoders["min"] = [](Decoder &d) { return extremum(d, /*isMax=*/false); };
  decoders["max"] = [](Decoder &d) { return extremum(d, /*isMax=*/true); };
  decoders["neg"] = [](Decoder &d) {
    d.takeOneOf("s16 s32 s64");
    return mapAllLanes(std::negate<>(), d[0], d[1]);
  };
  decoders["abs"] = [](Decoder &d) {
    return mapAllLanes(
        [type = d.takeType()](uint64_t a) {
          return static_cast<int64_t>(type.extend(a)) < 0 ? -a : a;
        },
        d[0], d[1]);
  };
  decoders["sad"] = [](Decoder &d) {
    return mapLanes(
        [type = d.takeType()](uint64_t a, uint64_t b, uint64_t c) {
          return c + (widen(type, a) < widen(type, b) ? b - a : a - b);
        },
        d[0], d[1], d[2], d[3]);
  };
  decoders["dp4a"] = [](Decoder &d) { return dot(d, 4); };
  decoders["dp2a"] = [](Decoder &d) { return dot(d, 2); };
}
