//===- Compare.cpp - Comparisons and selections ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;

namespace {
/// The modifiers that `set` and `setp` share.
class Comparison {
public:
  explicit Comparison(Decoder &d) : flushes(d.take("ftz")) {
    // A bit for each outcome: less, equal, greater, unordered.
    static const llvm::StringMap<unsigned> outcomes = {
        {"lt", 1},   {"lo", 1},   {"eq", 2},  {"le", 3},   {"ls", 3},
        {"gt", 4},   {"hi", 4},   {"ne", 5},  {"ge", 6},   {"hs", 6},
        {"num", 7},  {"nan", 8},  {"ltu", 9}, {"equ", 10}, {"leu", 11},
        {"gtu", 12}, {"neu", 13}, {"geu", 14}};
    accepted = outcomes.lookup(d.takeOneOf(
        "eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan"));
    StringRef operation = d.takeOneOf("and or xor");
    combination = operation.empty() ? 'o' : operation.front();
    std::tie(other, isOtherNegated) =
        operation.empty() ? std::pair(d.getConstant(0), uint64_t(0))
                          : d.getPredicate(3);
  }

  bool testIntegers(Type type, uint64_t a, uint64_t b) const {
    // Moved to the top of 64 bits, and biased, they compare without a sign.
    uint64_t bias = uint64_t(type.isSigned()) << 63,
             x = a << (64 - type.bits) ^ bias, y = b << (64 - type.bits) ^ bias;
    return accepted >> ((x >= y) + (x > y)) & 1;
  }

  bool test(Type type, uint64_t a, uint64_t b) const {
    if (!type.isFloat())
      return testIntegers(type, a, b);
    auto read = [&](uint64_t raw) {
      double value = type.isF32()
                         ? (flushes ? flush(asFloat(raw)) : asFloat(raw))
                         : type.toDouble(raw);
      return flushes && !type.isF32() && type.format.isSubnormal(value) ? 0
                                                                        : value;
    };
    double x = read(a), y = read(b);
    return accepted & (x < y ? 1 : x == y ? 2 : x > y ? 4 : 8);
  }

  bool combine(bool holds, uint64_t raw) const {
    bool value = (raw ^ isOtherNegated) & 1;
    return combination == 'a'   ? holds && value
           : combination == 'o' ? holds || value
                                : holds != value;
  }

  Register other;

private:
  bool flushes;
  unsigned accepted;
  char combination;
  uint64_t isOtherNegated;
};
} // namespace

static Step setPredicates(Decoder &d) {
  Comparison comparison(d);
  Type type = d.takeType();
  SmallVector<Register, 4> results = d.getRegisters(d.getOperand(0));
  Register a = d.getRegister(d.getOperand(1), type),
           b = d.getRegister(d.getOperand(2), type);
  if (results.size() == 1 && !type.isFloat() && d.getNumOperands() == 3)
    return mapLanes(
        [=](uint64_t x, uint64_t y) {
          return comparison.testIntegers(type, x, y);
        },
        results[0], a, b);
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
    return mapLanes(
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
