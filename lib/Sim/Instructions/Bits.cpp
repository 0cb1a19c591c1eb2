//===- Bits.cpp - Logic, shifts and bit fields ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;

template <typename Operator>
static Step logic(Decoder &d) {
  d.takeType();
  if (!d.getOperand(1).isNegated && !d.getOperand(2).isNegated)
    return mapAllLanes(Operator(), d[0], d[1], d[2]);
  return mapLanes(
      [flipA = uint64_t(d.getOperand(1).isNegated),
       flipB = uint64_t(d.getOperand(2).isNegated)](uint64_t a, uint64_t b) {
        return Operator()(a ^ flipA, b ^ flipB);
      },
      d[0], d[1], d[2]);
}

static uint64_t lowBits(uint64_t count) {
  return count >= 64 ? ~uint64_t(0) : (uint64_t(1) << count) - 1;
}

/// A shift by more than the width is one by the width.
static uint64_t shiftRight(Type type, uint64_t a, uint64_t b) {
  uint64_t amount = b & UINT32_MAX, value = type.extend(a),
           fill = type.isSigned() ? -(value >> 63) : 0;
  return (amount >= 64 ? 0 : (value ^ fill) >> amount) ^ fill;
}

static Step funnelShift(Decoder &d) {
  bool isLeft = d.takeOneOf("l r") == "l",
       clamps = d.takeOneOf("clamp wrap") == "clamp";
  d.takeType();
  return mapAllLanes(
      [=](uint64_t low, uint64_t high, uint64_t c) {
        uint64_t both = high << 32 | static_cast<uint32_t>(low),
                 amount =
                     clamps ? std::min(static_cast<uint32_t>(c), 32U) : c & 31;
        return isLeft ? both << amount >> 32 : both >> amount;
      },
      d[0], d[1], d[2], d[3]);
}

static Step extractField(Decoder &d) {
  return mapAllLanes(
      [type = d.takeType()](uint64_t a, uint64_t b, uint64_t c) {
        uint64_t position = b & 0xFF, length = c & 0xFF,
                 field = shiftRight(type, a, position) & lowBits(length);
        bool isNegative = type.isSigned() && length != 0 &&
                          (shiftRight(type, a, position + length - 1) & 1);
        return isNegative ? field | ~lowBits(length) : field;
      },
      d[0], d[1], d[2], d[3]);
}

static Step insertField(Decoder &d) {
  d.takeType();
  return mapAllLanes(
      [](uint64_t a, uint64_t b, uint64_t c, uint64_t length) {
        uint64_t position = c & 0xFF;
        return position >= 64 ? b
                              : b ^ ((b ^ a << position) &
                                     lowBits(length & 0xFF) << position);
      },
      d[0], d[1], d[2], d[3], d[4]);
}

static Step findHighest(Decoder &d) {
  bool givesShift = d.take("shiftamt");
  return mapLanes(
      [=, type = d.takeType()](uint64_t a) -> uint64_t {
        uint64_t value = type.extend(a);
        int position =
            llvm::bit_width(type.isSigned() && value >> 63 ? ~value : value) -
            1;
        return givesShift && position >= 0 ? type.bits - 1 - position
                                           : position;
      },
      d[0], d[1]);
}

static uint64_t findNth(uint64_t mask, uint64_t base, uint64_t c) {
  auto offset = static_cast<int32_t>(c);
  int64_t left = std::max<int64_t>(std::abs(int64_t(offset)), 1);
  for (uint32_t position = base; position < 32;
       position += offset > 0 ? 1 : -1) {
    if ((mask >> position & 1) && --left == 0)
      return position;
    if (offset == 0)
      break;
  }
  return UINT32_MAX;
}

/// Each four bits of `selectors` pick a byte of `b:a`, or its sign.
static LLVM_ATTRIBUTE_ALWAYS_INLINE uint32_t pickBytes(uint32_t a, uint32_t b,
                                                       uint32_t selectors) {
  auto pick = [&](unsigned index) {
    uint32_t selector = selectors >> index * 4,
             byte = (selector & 4 ? b : a) >> (selector & 3) * 8 & 0xFF;
    return (selector & 8 ? -(byte >> 7) & 0xFF : byte) << index * 8;
  };
  return pick(0) | pick(1) | pick(2) | pick(3);
}

static Step permute(Decoder &d) {
  d.takeType();
  // The selectors that each mode has for the two low bits of `c`.
  using Selectors = std::array<uint16_t, 4>;
  static const llvm::StringMap<Selectors> modes = {
      {"f4e", {0x3210, 0x4321, 0x5432, 0x6543}},
      {"b4e", {0x5670, 0x6701, 0x7012, 0x0123}},
      {"rc8", {0x0000, 0x1111, 0x2222, 0x3333}},
      {"ecl", {0x3210, 0x3211, 0x3222, 0x3333}},
      {"ecr", {0x0000, 0x1110, 0x2210, 0x3210}},
      {"rc16", {0x1010, 0x3232, 0x1010, 0x3232}}};
  auto mode = modes.find(d.takeOneOf("f4e b4e rc8 ecl ecr rc16"));
  if (mode == modes.end())
    return mapAllLanes<uint32_t>(
        [](uint32_t a, uint32_t b, uint32_t c) { return pickBytes(a, b, c); },
        d[0], d[1], d[2], d[3]);
  return mapLanes(
      [fixed = mode->second](uint32_t a, uint32_t b, uint32_t c) {
        return pickBytes(a, b, fixed[c & 3]);
      },
      d[0], d[1], d[2], d[3]);
}

static Step lookUp(Decoder &d) {
  d.takeType();
  StringRef operation = d.takeOneOf("and or");
  SmallVector<Register, 4> results =
      d.getRegisters(0, operation.empty() ? 1 : 2);
  // A row of the table is all ones or all zeros, so that bits can choose.
  std::array<uint32_t, 8> rows;
  for (auto [index, row] : llvm::enumerate(rows))
    row = -static_cast<uint32_t>(d.getInteger(4) >> index & 1);
  Step compute = mapAllLanes<uint32_t>(
      [rows](uint32_t a, uint32_t b, uint32_t c) {
        auto choose = [](uint32_t bits, uint32_t no, uint32_t yes) {
          return no ^ (bits & (no ^ yes));
        };
        auto fromRow = [&](unsigned first) {
          return choose(b, choose(c, rows[first], rows[first + 1]),
                        choose(c, rows[first + 2], rows[first + 3]));
        };
        return choose(a, fromRow(0), fromRow(4));
      },
      results[0], d[1], d[2], d[3]);
  if (operation.empty())
    return compute;
  auto [other, isNegated] = d.getPredicate(5);
  Step test = mapLanes(
      [needsBoth = operation == "and", flip = isNegated](uint32_t value,
                                                         uint64_t q) {
        bool holds = (q ^ flip) & 1;
        return needsBoth ? value != 0 && holds : value != 0 || holds;
      },
      results[1], results[0], other);
  return chain(compute, test);
}

/// `szext` and `bmsk` take counts that wrap at 32 or stop there.
static auto takeCountMode(Decoder &d) {
  return [clamps = d.takeOneOf("clamp wrap") == "clamp"](uint64_t count) {
    return clamps ? std::min(static_cast<uint32_t>(count), 32U) : count & 31;
  };
}

template <typename Function>
static auto unary(Function function) {
  return [=](Decoder &d) {
    return mapAllLanes(
        [=, type = d.takeType()](uint64_t a) -> uint64_t {
          return function(type.extend(a), type.bits);
        },
        d[0], d[1]);
  };
}

void tirxrt::sim::addBitDecoders(Decoders &decoders) {
  decoders["and"] = logic<std::bit_and<>>;
  decoders["or"] = logic<std::bit_or<>>;
  decoders["xor"] = logic<std::bit_xor<>>;
  decoders["not"] = unary([](uint64_t a, unsigned) { return ~a; });
  decoders["cnot"] = unary([](uint64_t a, unsigned) { return a == 0; });
  decoders["popc"] =
      unary([](uint64_t a, unsigned) { return llvm::popcount(a); });
  decoders["clz"] = unary(
      [](uint64_t a, unsigned bits) { return bits - llvm::bit_width(a); });
  decoders["brev"] = unary([](uint64_t a, unsigned bits) {
    return llvm::reverseBits(a) >> (64 - bits);
  });
  decoders["shl"] = [](Decoder &d) {
    d.takeType();
    return mapAllLanes(
        [](uint64_t a, uint64_t b) {
          uint64_t amount = b & UINT32_MAX;
          return amount >= 64 ? 0 : a << amount;
        },
        d[0], d[1], d[2]);
  };
  decoders["shr"] = [](Decoder &d) {
    Type type = d.takeType();
    if (!type.isSigned())
      return mapAllLanes(
          [mask = type.getMask()](uint64_t a, uint64_t b) {
            uint64_t amount = b & UINT32_MAX;
            return amount >= 64 ? 0 : (a & mask) >> amount;
          },
          d[0], d[1], d[2]);
    return mapAllLanes(
        [=](uint64_t a, uint64_t b) { return shiftRight(type, a, b); }, d[0],
        d[1], d[2]);
  };
  decoders["shf"] = funnelShift;
  decoders["bfe"] = extractField;
  decoders["bfi"] = insertField;
  decoders["bfind"] = findHighest;
  decoders["fns"] = [](Decoder &d) {
    d.takeType();
    return mapLanes(findNth, d[0], d[1], d[2], d[3]);
  };
  decoders["prmt"] = permute;
  decoders["lop3"] = lookUp;
  decoders["szext"] = [](Decoder &d) {
    return mapLanes(
        [limit = takeCountMode(d),
         type = d.takeType()](uint64_t a, uint64_t b) -> uint64_t {
          Type field{type.kind, static_cast<uint8_t>(limit(b)), 1, {}};
          return field.bits == 0 ? 0 : field.extend(a);
        },
        d[0], d[1], d[2]);
  };
  decoders["bmsk"] = [](Decoder &d) {
    d.takeType();
    return mapLanes(
        [limit = takeCountMode(d)](uint64_t a, uint64_t b) {
          return lowBits(limit(b)) << limit(a);
        },
        d[0], d[1], d[2]);
  };
}
