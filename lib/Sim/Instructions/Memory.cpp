//===- Memory.cpp - Loads and stores --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;

/// The most that one thread loads or stores at once.
static constexpr size_t kMaxBytes = 64;

/// If the lanes all read aligned bytes of one array or of their CTA's shared
/// memory, and nobody watches, gives what turns their addresses into the
/// host's.
static std::optional<uintptr_t>
findCommonBias(Warp &warp, const Address &address, size_t size) {
  uint64_t low = UINT64_MAX, high = 0, bits = 0;
  warp.forEachLane([&](unsigned lane) {
    uint64_t at = address.get(warp, lane);
    std::tie(low, high, bits) =
        std::tuple(std::min(low, at), std::max(high, at), bits | at);
  });
  auto liesIn = [&](uint64_t start, uint64_t end) {
    return start <= low && high < end && size <= end - high;
  };
  if (warp.launch.simulation.observer || (bits & (size - 1)) != 0)
    return std::nullopt;
  if (address.space == Space::Shared) {
    uint64_t window = warp.block.rank << kRankShift;
    std::vector<uint8_t> &memory = warp.block.sharedMemory;
    if (liesIn(window + Program::kSharedStart, window + memory.size()))
      return reinterpret_cast<uintptr_t>(memory.data()) - window;
  } else if (const Allocation *array = address.space == Space::Global
                                           ? warp.launch.findAllocation(low)
                                           : nullptr) {
    if (liesIn(array->address, array->address + array->size))
      return reinterpret_cast<uintptr_t>(array->data) - array->address;
  }
  return std::nullopt;
}

static Step load(Decoder &d) {
  d.ignoreCacheHints();
  bool maySpin = d.takeOrdering();
  Address address = d.getAddress(1, d.takeSpace());
  unsigned count = d.takeVectorSize();
  Type type = d.takeType();
  size_t size = type.getWidth() / 8;
  type.bits = std::min(type.getWidth(), 64U);
  if (size * count > kMaxBytes)
    return d.unsupported("for so many bytes");
  return [=, results = d.getRegisters(0, count)](Warp &warp) {
    std::optional<uintptr_t> bias = findCommonBias(warp, address, size * count);
    warp.forEachLane([&](unsigned lane) {
      uint8_t bytes[kMaxBytes + sizeof(uint64_t)];
      uint64_t at = address.get(warp, lane);
      if (bias && size == sizeof(uint32_t)) {
        for (auto [index, result] : llvm::enumerate(results))
          warp[result][lane] = type.extend(llvm::support::endian::read32le(
              reinterpret_cast<const uint32_t *>(*bias + at) + index));
        return;
      }
      warp.getThread(lane).read(address.space, at, bytes, size * count,
                                size * count);
      for (auto [index, result] : llvm::enumerate(results)) {
        warp[result][lane] =
            type.extend(llvm::support::endian::read64le(bytes + index * size));
        if (size == 16)
          warp[result.high()][lane] =
              llvm::support::endian::read64le(bytes + index * size + 8);
      }
    });
    if (maySpin)
      warp.poll("a change in memory");
  };
}

static Step fillWithZeros(Decoder &d) {
  d.takeOrdering();
  return forEachThread([address = d.getAddress(0, d.takeSpace()),
                        count = d[1]](Warp &warp, Thread thread) {
    auto size = static_cast<uint32_t>(warp[count][thread.lane]);
    if (uint8_t *data =
            thread.locate(address.space, address.get(warp, thread.lane), size,
                          8, Access::Kind::Write))
      memset(data, 0, size);
  });
}

static Step store(Decoder &d) {
  if (d.take("bulk"))
    return fillWithZeros(d);
  d.take("async");
  bool signals = d.take("mbarrier::complete_tx::bytes");
  d.ignoreCacheHints();
  d.takeOrdering();
  Address address = d.getAddress(0, d.takeSpace()),
          barrier = signals ? d.getAddress(2, address.space) : address;
  unsigned count = d.takeVectorSize();
  Type type = d.takeType();
  size_t size = type.getWidth() / 8;
  if (size * count > kMaxBytes)
    return d.unsupported("for so many bytes");
  Mask sunk = 0;
  ArrayRef<Operand> parts = d.getOperand(1).parts;
  for (auto [index, part] : llvm::enumerate(parts.take_front(count)))
    sunk |= Mask(part.name == "_") << index;

  return forEachThread([=, sources = d.getRegisters(1, count, type)](
                           Warp &warp, Thread thread) {
    std::array<uint8_t, kMaxBytes + sizeof(uint64_t)> bytes;
    for (auto [index, source] : llvm::enumerate(sources)) {
      llvm::support::endian::write64le(&bytes[index * size],
                                       warp[source][thread.lane]);
      if (size == 16)
        llvm::support::endian::write64le(&bytes[index * size + 8],
                                         warp[source.high()][thread.lane]);
    }
    uint64_t target = address.get(warp, thread.lane);
    if (signals) {
      MBarrier *signalled =
          thread.findMBarrier(barrier.space, barrier.get(warp, thread.lane));
      return warp.block.cluster.defer(signalled, [=, thread = thread.later()] {
        thread.write(address.space, target, bytes.data(), size * count,
                     size * count);
        thread.update(signalled, 0, -static_cast<int32_t>(size * count));
      });
    }
    if (sunk == 0)
      return thread.write(address.space, target, bytes.data(), size * count,
                          size * count);
    for (unsigned index = 0; index < count; ++index)
      if ((sunk >> index & 1) == 0)
        thread.write(address.space, target + index * size, &bytes[index * size],
                     size, size);
  });
}

/// What only steers a cache. With no caches, that leaves nothing to do.
static Step steerCache(Decoder &d) {
  d.takeSpace();
  d.ignoreCacheHints();
  d.ignore("L1 L2 tensormap");
  return [](Warp &) {};
}

static Step discard(Decoder &d) {
  d.take("L2");
  return forEachThread(
      [address = d.getAddress(0, d.takeSpace())](Warp &warp, Thread thread) {
        constexpr size_t line = 128;
        if (uint8_t *data =
                thread.locate(address.space, address.get(warp, thread.lane),
                              line, line, Access::Kind::Write))
          warp.launch.fillWithGarbage(data, line);
      });
}

void tirxrt::sim::addMemoryDecoders(Decoders &decoders) {
  decoders["ld"] = decoders["ldu"] = load;
  decoders["st"] = store;
  decoders["prefetch"] = decoders["prefetchu"] = decoders["applypriority"] =
      steerCache;
  decoders["discard"] = discard;
  decoders["createpolicy"] = [](Decoder &d) {
    steerCache(d);
    d.ignore("range fractional cvt b64");
    return mapLanes([] { return 0; }, d[0]);
  };
}
