//===- Compression.cpp - spcompress and spdecompress ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;

namespace {
/// Fields of one width, packed from the low end of a list of 32-bit registers.
class Fields {
public:
  Fields(Decoder &d, size_t operand, unsigned count, unsigned bits)
      : words(d.getRegisters(operand, llvm::divideCeil(count * bits, 32))),
        bits(bits) {}

  uint32_t get(const Thread &thread, unsigned index) const {
    return getWord(thread, index) >> index * bits % 32 & llvm::maxUIntN(bits);
  }
  void set(const Thread &thread, unsigned index, uint32_t value) const {
    getWord(thread, index) ^= (get(thread, index) ^ value) << index * bits % 32;
  }
  void clear(const Thread &thread) const {
    for (Register word : words)
      (*thread.warp)[word][thread.lane] = 0;
  }

private:
  uint64_t &getWord(const Thread &thread, unsigned index) const {
    return (*thread.warp)[words[index * bits / 32]][thread.lane];
  }

  SmallVector<Register, 4> words;
  unsigned bits;
};

/// `numKept` of each `groupSize` elements are kept.
struct Shape {
  unsigned elementBits, indexBits, numKept, groupSize, repeats;
};
} // namespace

static std::optional<Shape> takeShape(Decoder &d) {
  Shape shape{};
  auto [kept, group] = d.takePrefixed("sp::").split(':');
  auto parse = [](StringRef digits, unsigned &number) {
    return !digits.getAsInteger(10, number) && llvm::isPowerOf2_32(number) &&
           number <= 64;
  };
  if (parse(d.takeOneOf("b8 b16").substr(1), shape.elementBits) &&
      parse(d.takeOneOf("b2 b4").substr(1), shape.indexBits) &&
      parse(kept, shape.numKept) && parse(group, shape.groupSize) &&
      parse(d.takePrefixed("x"), shape.repeats))
    return shape;
  return std::nullopt;
}

/// The type that bits 2 and up of a descriptor name.
static std::optional<Type> getElementType(uint32_t code, unsigned bits) {
  static constexpr StringRef bytes[] = {"u8",   "s8",   "e5m2",
                                        "e4m3", "e3m2", "e2m3"},
                             halves[] = {"f16", "bf16"};
  ArrayRef<StringRef> names = bits == 8 ? ArrayRef(bytes) : ArrayRef(halves);
  return code < names.size() ? Type::parse(names[code]) : std::nullopt;
}

/// The greater the rank, the sooner `value` is kept. NaNs come before all else,
/// and -0 counts as less than 0.
static std::tuple<bool, double, bool> rank(double value, uint32_t descriptor) {
  if (std::isnan(value))
    return {true, 0, false};
  value = descriptor & 1 ? std::fabs(value) : value;
  value = descriptor & 2 ? -value : value;
  return {false, value, !std::signbit(value)};
}

static Step compress(Decoder &d) {
  std::optional<Shape> shape = takeShape(d);
  if (!shape || shape->numKept != 2 || shape->groupSize != 4)
    return d.unsupported("for this shape");
  unsigned bits = shape->elementBits, numGroups = shape->repeats * 16 / bits;
  return forEachThread([=,
                        indices = Fields(d, 0, 2 * numGroups, shape->indexBits),
                        kept = Fields(d, 1, 2 * numGroups, bits),
                        dense = Fields(d, 2, 4 * numGroups, bits),
                        source = d[3]](Warp &warp, Thread thread) {
    auto descriptor = static_cast<uint32_t>(warp[source][thread.lane]);
    std::optional<Type> type = getElementType(descriptor >> 2, bits);
    if (!type)
      return thread.fail(llvm::formatv(
          "the descriptor {0:x} names no type of {1} bits", descriptor, bits));
    indices.clear(thread);
    kept.clear(thread);
    for (unsigned group = 0; group < numGroups; ++group) {
      auto get = [&](unsigned index) {
        return dense.get(thread, 4 * group + index);
      };
      // Two guesses: of equals the first is kept, and those kept stay in order.
      std::array<unsigned, 4> order = {0, 1, 2, 3};
      auto getKey = [&](unsigned index) {
        return std::pair(rank(type->toDouble(get(index)), descriptor), ~index);
      };
      llvm::sort(order, [&](unsigned lhs, unsigned rhs) {
        return getKey(lhs) > getKey(rhs);
      });
      if (order[0] > order[1])
        std::swap(order[0], order[1]);
      for (unsigned place = 0; place < 2; ++place) {
        indices.set(thread, 2 * group + place, order[place]);
        kept.set(thread, 2 * group + place, get(order[place]));
      }
    }
  });
}

static Step decompress(Decoder &d) {
  std::optional<Shape> found = takeShape(d);
  if (!found)
    return d.unsupported("for this shape");
  Shape shape = *found;
  unsigned count = shape.repeats * shape.numKept;
  return forEachThread(
      [=,
       dense = Fields(d, 0, shape.repeats * shape.groupSize, shape.elementBits),
       indices = Fields(d, 1, count, shape.indexBits),
       kept = Fields(d, 2, count, shape.elementBits)](Warp &, Thread thread) {
        dense.clear(thread);
        for (unsigned place = 0; place < count; ++place) {
          uint32_t index = indices.get(thread, place);
          if (index >= shape.groupSize)
            return thread.fail(
                llvm::formatv("the index {0} is past its group of {1} elements",
                              index, shape.groupSize));
          dense.set(thread, place / shape.numKept * shape.groupSize + index,
                    kept.get(thread, place));
        }
      });
}

void tirxrt::sim::addCompressionDecoders(Decoders &decoders) {
  decoders["spcompress"] = compress;
  decoders["spdecompress"] = decompress;
}
