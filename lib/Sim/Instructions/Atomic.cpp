//===- Atomic.cpp - Atomics and reductions --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;

static Update getFloatUpdate(StringRef operation, Type type) {
  double (*combine)(double, double) =
      operation == "add"   ? +[](double a, double b) { return a + b; }
      : operation == "min" ? +[](double a, double b) { return std::fmin(a, b); }
      : operation == "max" ? +[](double a, double b) { return std::fmax(a, b); }
                           : nullptr;
  if (!combine)
    return nullptr;
  return [=](uint64_t old, uint64_t operand) {
    uint64_t result = 0;
    for (unsigned shift = 0; shift < type.getWidth(); shift += type.bits)
      result |= type.fromDouble(combine(type.toDouble(old >> shift),
                                        type.toDouble(operand >> shift)))
                << shift;
    return result;
  };
}

Update tirxrt::sim::getUpdate(StringRef operation, Type type) {
  if (type.isFloat())
    return getFloatUpdate(operation, type);
  auto isLess = [=](uint64_t a, uint64_t b) {
    uint64_t bias = uint64_t(type.isSigned()) << 63;
    return (type.extend(a) ^ bias) < (type.extend(b) ^ bias);
  };
  return llvm::StringSwitch<Update>(operation)
      .Case("add", std::plus<>())
      .Case("and", std::bit_and<>())
      .Case("or", std::bit_or<>())
      .Case("xor", std::bit_xor<>())
      .Case("exch", [](uint64_t, uint64_t b) { return b; })
      .Case("min", [=](uint64_t a, uint64_t b) { return isLess(b, a) ? b : a; })
      .Case("max", [=](uint64_t a, uint64_t b) { return isLess(a, b) ? b : a; })
      .Case("inc",
            [=](uint64_t a, uint64_t b) { return isLess(a, b) ? a + 1 : 0; })
      .Case("dec",
            [=](uint64_t a, uint64_t b) {
              return type.extend(a) == 0 || isLess(b, a) ? b : a - 1;
            })
      .Default(nullptr);
}

void tirxrt::sim::reduceInto(uint8_t *memory, const uint8_t *operands,
                             size_t size, Type type, const Update &update) {
  size_t step = type.getWidth() / 8;
  for (size_t offset = 0; offset < size; offset += step) {
    uint64_t old = 0, operand = 0;
    memcpy(&old, memory + offset, step);
    memcpy(&operand, operands + offset, step);
    uint64_t result = update(old, operand);
    memcpy(memory + offset, &result, step);
  }
}

/// `atom`, which gives the old value, and `red`.
static Step update(Decoder &d, bool givesOld) {
  d.take("async");
  bool signals = d.take("mbarrier::complete_tx::bytes"), swaps = d.take("cas"),
       keepsSubnormals = d.take("noftz");
  d.ignoreCacheHints();
  d.takeOrdering();
  Address address = d.getAddress(givesOld, d.takeSpace()),
          barrier = signals ? d.getAddress(2, address.space) : address;
  StringRef operation = swaps ? "exch" : d.takeOneOf(kUpdates);
  unsigned count = d.takeVectorSize();
  Type type = d.takeType();
  size_t size = type.getWidth() / 8;
  Update apply = getUpdate(operation, type);
  if (!apply || size > sizeof(uint64_t))
    return d.unsupported("for this type");
  SmallVector<Register, 4> operands = d.getRegisters(givesOld + 1 + swaps,
                                                     count, type),
                           results;
  if (givesOld && d.getOperand(0).name != "_")
    results = d.getRegisters(0, count);

  Step step = forEachThread([=, expected = swaps ? d[2] : d.getConstant(0)](
                                Warp &warp, Thread thread) {
    auto values = llvm::map_to_vector<8>(
        operands, [&](Register operand) { return warp[operand][thread.lane]; });
    auto perform = [=, &warp, target = address.get(warp, thread.lane),
                    compared = warp[expected][thread.lane]](Thread actor) {
      uint8_t *data = actor.locate(address.space, target, size * count,
                                   size * count, Access::Kind::Atomic);
      // Only in global memory does an f32 addition flush.
      bool flushes = type.isF32() && !keepsSubnormals &&
                     (address.space == Space::Global ||
                      (address.space == Space::Generic &&
                       target < getWindow(Space::Shared)));
      auto limit = [&](uint64_t raw) {
        return flushes ? toBits(flush(asFloat(raw))) : raw;
      };
      for (unsigned index = 0; data && index < count; ++index, data += size) {
        uint64_t old = 0;
        memcpy(&old, data, size);
        uint64_t result = swaps && old != type.extend(compared)
                              ? old
                              : limit(apply(limit(old), limit(values[index])));
        warp.launch.effects += memcmp(data, &result, size) != 0;
        memcpy(data, &result, size);
        if (!results.empty())
          warp[results[index]][actor.lane] = old;
      }
    };
    if (!signals)
      return perform(thread);
    MBarrier *signalled =
        thread.findMBarrier(barrier.space, barrier.get(warp, thread.lane));
    warp.block.cluster.defer(signalled, [=] {
      perform(thread.later());
      thread.update(signalled, 0, -static_cast<int32_t>(size));
    });
  });
  if (!givesOld)
    return step;
  return [step = std::move(step)](Warp &warp) {
    step(warp);
    warp.poll("a change in memory");
  };
}

void tirxrt::sim::addAtomicDecoders(Decoders &decoders) {
  decoders["atom"] = [](Decoder &d) { return update(d, /*givesOld=*/true); };
  decoders["red"] = [](Decoder &d) { return update(d, /*givesOld=*/false); };
}
