//===- Memory.cpp - Loads and stores --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "BulkCopy.h"

using namespace tirxrt::sim;

/// The most that one thread loads or stores at once.
static constexpr size_t kMaxBytes = 64;

/// If the lanes all read aligned bytes of one array or of their CTA's shared
/// memory, gives what turns their addresses into the host's.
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
  if ((bits & (size - 1)) != 0)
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

/// Loads what `findCommonBias` has spared a search for.
static void loadWords(Warp &warp, const Address &address, uintptr_t bias,
                      Type type, ArrayRef<Register> results) {
  // A result may replace the address.
  std::array<uint8_t *, kWarpSize> starts;
  warp.forEachLane([&](unsigned lane) {
    starts[lane] = reinterpret_cast<uint8_t *>(bias + address.get(warp, lane));
  });
  if (warp.launch.isHeard()) {
    Block *owner = address.space == Space::Shared ? &warp.block : nullptr;
    uintptr_t origin =
        owner ? reinterpret_cast<uintptr_t>(owner->sharedMemory.data()) : bias;
    warp.forEachLane([&](unsigned lane) {
      warp.getThread(lane).touch(
          Access::Kind::Read, address.space, owner,
          reinterpret_cast<uintptr_t>(starts[lane]) - origin, starts[lane],
          results.size() * sizeof(uint32_t));
    });
  }
  for (size_t index = 0; index < results.size(); ++index) {
    Lanes &values = warp[results[index]];
    warp.forEachLane([&](unsigned lane) {
      values[lane] = type.extend(llvm::support::endian::read32le(
          starts[lane] + index * sizeof(uint32_t)));
    });
  }
}

static Step load(Decoder &d) {
  d.ignoreCacheHints();
  Ordering &ordering = d.takeOrdering();
  bool maySpin = ordering.isStrong();
  Address address = d.getAddress(1, d.takeSpace());
  unsigned count = d.takeVectorSize();
  Type type = d.takeType();
  size_t size = type.getWidth() / 8;
  ordering.elementBytes = size;
  type.bits = std::min(type.getWidth(), 64U);
  if (size * count > kMaxBytes)
    return d.unsupported("for so many bytes");
  return [=, results = d.getRegisters(0, count)](Warp &warp) {
    std::optional<uintptr_t> bias =
        size == sizeof(uint32_t) && !maySpin
            ? findCommonBias(warp, address, size * count)
            : std::nullopt;
    if (bias)
      return loadWords(warp, address, *bias, type, results);
    warp.forEachLane([&](unsigned lane) {
      uint8_t bytes[kMaxBytes + sizeof(uint64_t)];
      warp.getThread(lane).read(address.space, address.get(warp, lane), bytes,
                                size * count, size * count);
      for (auto [index, result] : llvm::enumerate(results)) {
        warp[result][lane] =
            type.extend(llvm::support::endian::read64le(bytes + index * size));
        if (size == 16)
          warp[result.high()][lane] =
              llvm::support::endian::read64le(bytes + index * size + 8);
      }
    });
    if (maySpin)
      warp.poll({"a change in memory"});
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
  Ordering &ordering = d.takeOrdering();
  Address address = d.getAddress(0, d.takeSpace()),
          barrier = signals ? d.getAddress(2, address.space) : address;
  unsigned count = d.takeVectorSize();
  Type type = d.takeType();
  size_t size = type.getWidth() / 8;
  if (size * count > kMaxBytes || size == 0 || (size == 16 && count != 1))
    return d.unsupported("for so many bytes");
  ordering.elementBytes = size;
  Mask sunk = 0;
  ArrayRef<Operand> parts = d.getOperand(1).parts;
  for (auto [index, part] : llvm::enumerate(parts.take_front(count)))
    sunk |= Mask(part.name == "_") << index;
  // The two halves of 128 bits are stored as two elements would be.
  SmallVector<Register, 4> sources = d.getRegisters(1, count, type);
  if (size == 16)
    sources.push_back(sources.front().high());
  size_t total = size * count, step = total / sources.size();

  auto write = [=](const Thread &thread, uint64_t target, auto getValue) {
    std::array<uint8_t, kMaxBytes + sizeof(uint64_t)> bytes;
    for (size_t index = 0; index * step < total; ++index)
      llvm::support::endian::write64le(&bytes[index * step], getValue(index));
    if (sunk == 0)
      return thread.write(address.space, target, bytes.data(), total, total);
    for (unsigned index = 0; index < count; ++index)
      if ((sunk >> index & 1) == 0)
        thread.write(address.space, target + index * size, &bytes[index * size],
                     size, size);
  };
  return forEachThread([=](Warp &warp, Thread thread) {
    unsigned lane = thread.lane;
    uint64_t target = address.get(warp, lane);
    if (!signals)
      return write(thread, target,
                   [&](size_t index) { return warp[sources[index]][lane]; });
    issueRemoteStore(thread, barrier, total, sources, [=](Work &work) {
      write(work.getThread(), target,
            [&](size_t index) { return work.inputs[index][lane]; });
    });
  });
}

/// What only steers a cache. With no caches, that leaves nothing to do.
static Step steerCache(Decoder &d) {
  d.takeSpace();
  d.ignoreCacheHints();
  d.ignore("L1 L2 tensormap valid_addr");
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
  decoders["prefetch"] = decoders["prefetchu"] = steerCache;
  decoders["applypriority"] = [](Decoder &d) {
    d.ignore("async bulk bulk_group");
    ignoreTensorBox(d);
    return steerCache(d);
  };
  decoders["discard"] = discard;
  decoders["createpolicy"] = [](Decoder &d) {
    steerCache(d);
    d.ignore("range fractional cvt b64");
    return mapLanes([] { return 0; }, d[0]);
  };
}
