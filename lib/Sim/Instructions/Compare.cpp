//===- Compare.cpp - Comparisons and selections ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;

namespace {
enum Outcome : unsigned { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

/// The modifiers that `set` and `setp` share.
class Comparison {
public:
  explicit Comparison(Decoder &d) : flushes(d.take("ftz")) {
    // Each is the sum of the outcomes that it accepts.
    static const llvm::StringMap<unsigned> outcomes = {
        {"lt", 1},   {"lo", 1},   {"eq", 2},  {"le", 3},   {"ls", 3},
        {"gt", 4},   {"hi", 4},   {"ne", 5},  {"ge", 6},   {"hs", 6},
        {"num", 7},  {"nan", 8},  {"ltu", 9}, {"equ", 10}, {"leu", 11},
        {"gtu", 12}, {"neu", 13}, {"geu", 14}};
    accepted = outcomes.lookup(d.takeOneOf(
        "eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan"));
    StringRef operation = d.takeOneOf("and or xor");
    combination = operation == "and"   ? 0b100
                  : operation == "xor" ? 0b010
                                       : 0b110;
    std::tie(other, isOtherNegated) =
        operation.empty() ? std::pair(d.getConstant(0), uint64_t(0))
                          : d.getPredicate(3);
  }

  bool testSingles(uint64_t a, uint64_t b) const {
    float limit = flushes ? kSmallestNormal : 0;
    return testValues(flush(asFloat(a), limit), flush(asFloat(b), limit));
  }

  bool test(Type type, uint64_t a, uint64_t b) const {
    if (!type.isFloat())
      return testValues(type.getOrder(a), type.getOrder(b));
    if (type.isF32())
      return testSingles(a, b);
    auto read = [&](uint64_t raw) {
      double value = type.toDouble(raw);
      return flushes && type.format.isSubnormal(value) ? 0 : value;
    };
    return testValues(read(a), read(b));
  }

  bool combine(bool holds, uint64_t raw) const {
    return combination >> (holds + ((raw ^ isOtherNegated) & 1)) & 1;
  }

  Register other;
  unsigned accepted;

private:
  template <typename T>
  bool testValues(T x, T y) const {
    return (accepted & (x < y    ? Less
                        : x == y ? Equal
                        : x > y  ? Greater
                                 : Unordered)) != 0;
  }

  bool flushes;
  /// The result, in one bit each for none, one and both of two being true.
  uint64_t combination;
  uint64_t isOtherNegated;
};
} // namespace

/// Each comparison is "equal" or "less", perhaps swapped, perhaps negated.
static Step compareIntegers(unsigned accepted, Type type, Register result,
                            Register a, Register b) {
  bool isNegated = llvm::popcount(accepted) == 2;
  unsigned outcome = isNegated ? accepted ^ (Less | Equal | Greater) : accepted;
  if (outcome == Equal)
    return mapAllLanes(
        [mask = type.getMask(), flip = uint64_t(isNegated)](
            uint64_t x, uint64_t y) { return (((x ^ y) & mask) == 0) ^ flip; },
        result, a, b);
  if (outcome == Greater)
    std::swap(a, b);
  // Moved to the top of 64 bits, and biased, they compare with a sign.
  return mapAllLanes(
      [shift = 64 - type.bits, bias = uint64_t(!type.isSigned()) << 63,
       flip = uint64_t(isNegated)](uint64_t x, uint64_t y) {
        return (int64_t(x << shift ^ bias) < int64_t(y << shift ^ bias)) ^ flip;
      },
      result, a, b);
}

static Step setPredicates(Decoder &d) {
  Comparison comparison(d);
  Type type = d.takeType();
  SmallVector<Register, 4> results = d.getRegisters(d.getOperand(0));
  Register a = d.getRegister(d.getOperand(1), type),
           b = d.getRegister(d.getOperand(2), type);
  if (results.size() == 1 && results[0].slot != comparison.other.slot &&
      (!type.isFloat() || type.isF32())) {
    Step compare = type.isF32() ? mapAllLanes<uint32_t>(
                                      [=](uint64_t x, uint64_t y) {
                                        return comparison.testSingles(x, y);
                                      },
                                      results[0], a, b)
                                : compareIntegers(comparison.accepted, type,
                                                  results[0], a, b);
    if (d.getNumOperands() == 3)
      return compare;
    return chain(compare, mapAllLanes(
                              [=](uint64_t holds, uint64_t c) {
                                return comparison.combine(holds & 1, c);
                              },
                              results[0], results[0], comparison.other));
  }
  if (results.size() == 1)
    return mapLanes(
        [=](uint64_t x, uint64_t y, uint64_t c) {
          return comparison.combine(comparison.test(type, x, y), c);
        },
        results[0], a, b, comparison.other);
  return forEachThread([=](Warp &warp, Thread thread) {
    uint64_t x = warp[a][thread.lane], y = warp[b][thread.lane],
             c = warp[comparison.other][thread.lane];
    bool first = comparison.test(type, x, y);
    warp[results[0]][thread.lane] = comparison.combine(first, c);
    warp[results[1]][thread.lane] = comparison.combine(
        type.lanes == 2 ? comparison.test(type, x >> 16, y >> 16) : !first, c);
  });
}

static Step setRegister(Decoder &d) {
  Comparison comparison(d);
  Type result = d.takeType(), type = d.takeOptionalType().value_or(result);
  uint64_t yes = result.isFloat() ? result.fromDouble(1)
                 : type.lanes > 1 ? type.getMask()
                                  : ~uint64_t(0);
  return mapLanes(
      [=](uint64_t a, uint64_t b, uint64_t c) {
        uint64_t bits = 0;
        for (unsigned shift = 0; shift < type.getWidth(); shift += type.bits)
          bits |= comparison.combine(
                      comparison.test(type, a >> shift, b >> shift), c)
                      ? yes << shift
                      : 0;
        return bits;
      },
      d[0], d.getRegister(d.getOperand(1), type),
      d.getRegister(d.getOperand(2), type), comparison.other);
}

void tirxrt::sim::addCompareDecoders(Decoders &decoders) {
  decoders["setp"] = setPredicates;
  decoders["set"] = setRegister;
  decoders["selp"] = [](Decoder &d) {
    Type type = d.takeType();
    return mapAllLanes(
        [](uint64_t a, uint64_t b, uint64_t c) { return c & 1 ? a : b; }, d[0],
        d.getRegister(d.getOperand(1), type),
        d.getRegister(d.getOperand(2), type), d[3]);
  };
  decoders["slct"] = [](Decoder &d) {
    Type type = d.takeType(), ofSign = d.takeType();
    return mapLanes(
        [=, flushes = d.take("ftz")](uint64_t a, uint64_t b, uint64_t c) {
          return (flushes ? flush(asFloat(c)) : ofSign.toDouble(c)) >= 0 ? a
                                                                         : b;
        },
        d[0], d.getRegister(d.getOperand(1), type),
        d.getRegister(d.getOperand(2), type),
        d.getRegister(d.getOperand(3), ofSign));
  };
}
