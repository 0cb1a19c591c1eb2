//===- UndefinedBits.cpp - Which bits nothing has written -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "UndefinedBits.h"

#include "Trials.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

namespace {
struct MemoryBits {
  std::vector<uint8_t> undefined;
  /// For each word that garbage has been stored to, where that came from.
  llvm::DenseMap<uint32_t, const Origin *> origins;
};
struct BlockBits : Annotated::Note {
  MemoryBits shared, tensor;
};
struct LocalBits : Annotated::Note, MemoryBits {};
} // namespace

static bool isDefined(const uint8_t *undefined, size_t size) {
  uint8_t bits = 0;
  for (size_t byte = 0; byte < size; ++byte)
    bits |= undefined[byte];
  return bits == 0;
}

/// Null for global memory, all of which is defined.
static MemoryBits *getBits(const Threads &threads, const Touch &touch) {
  if (touch.space == Space::Global)
    return nullptr;
  if (touch.space == Space::Local)
    return &threads.warp->getNote<LocalBits>();
  auto &bits = touch.owner->getNote<BlockBits>();
  return touch.space == Space::Shared ? &bits.shared : &bits.tensor;
}

Mask check::findLanes(const RegisterBits *shadow, Mask lanes, uint64_t bits) {
  Mask found = 0;
  for (unsigned lane = 0; shadow && lane < kWarpSize; ++lane)
    found |= Mask((shadow->undefined[lane] & bits) != 0) << lane;
  return found & lanes;
}

void UndefinedBits::forget(ArrayRef<Lanes> all) {
  if (!registers.empty())
    for (const Lanes &values : all)
      registers.erase(&values);
}

void UndefinedBits::forgetRegisters(Cluster &cluster) {
  for (Block &block : cluster.blocks)
    for (Warp &warp : block.warps)
      forget(warp.registers);
}

void UndefinedBits::start(Cluster &cluster) {
  forgetRegisters(cluster);
  for (Block &block : cluster.blocks) {
    block.getNote<BlockBits>().shared.undefined.assign(
        block.sharedMemory.size(), UINT8_MAX);
    for (Warp &warp : block.warps)
      if (!warp.localMemory.empty())
        warp.getNote<LocalBits>().undefined.assign(warp.localMemory.size(),
                                                   UINT8_MAX);
  }
}

void UndefinedBits::allocate(Block &block, unsigned first, unsigned count) {
  MemoryBits &bits = block.getNote<BlockBits>().tensor;
  bits.undefined.resize(block.tensorMemory.size() * sizeof(uint32_t));
  for (unsigned lane = 0; lane < Block::kTensorLanes; ++lane)
    memset(&bits.undefined[(lane * Block::kTensorColumns + first) *
                           sizeof(uint32_t)],
           UINT8_MAX, count * sizeof(uint32_t));
}

void UndefinedBits::move(const Lanes &to, const Lanes &from) {
  if (const RegisterBits *shadow = find(from))
    registers[&to] = std::make_unique<RegisterBits>(*shadow);
  else
    registers.erase(&to);
}

void UndefinedBits::define(const Lanes &values, Mask lanes) {
  RegisterBits *shadow = find(values);
  if (findLanes(shadow, ~lanes) == 0)
    registers.erase(&values);
  else
    forEachLaneOf(lanes, [&](unsigned lane) { shadow->undefined[lane] = 0; });
}

void UndefinedBits::define(const Threads &threads, const Footprint &footprint) {
  for (const Touch &touch : footprint.touches)
    if (MemoryBits *bits = touch.kind == Access::Kind::Read
                               ? nullptr
                               : getBits(threads, touch))
      memset(&bits->undefined[touch.address], 0, touch.size);
}

const Origin *UndefinedBits::findUndefinedRead(const Threads &threads,
                                               const Footprint &footprint,
                                               bool accumulates) {
  for (const Touch &touch : footprint.touches) {
    MemoryBits *bits = touch.kind == Access::Kind::Write && !accumulates
                           ? nullptr
                           : getBits(threads, touch);
    if (!bits || isDefined(&bits->undefined[touch.address], touch.size))
      continue;
    uint64_t address = touch.address;
    while (bits->undefined[address] == 0)
      ++address;
    if (const Origin *earlier = bits->origins.lookup(address / 4))
      return earlier;
    auto [entry, isNew] = origins.try_emplace(threads.instruction);
    Origin &origin = entry->second;
    Thread thread{threads.warp, touch.lane, threads.instruction};
    if (isNew)
      origin.site = Findings::getSite(thread, "reads it");
    std::tie(origin.site.block, origin.site.thread) =
        std::pair(threads.warp->block.id,
                  unflatten(threads.warp->index * kWarpSize + touch.lane,
                            threads.warp->launch.blockShape));
    origin.space = touch.space;
    origin.address = touch.space == Space::Local
                         ? address % threads.warp->launch.program.localBytes
                         : address;
    return &origin;
  }
  return nullptr;
}

void UndefinedBits::trace(const Threads &threads, const Origin *origin,
                          ArrayRef<Slot> inputs, ArrayRef<Slot> outputs,
                          const Footprint &footprint,
                          ArrayRef<uint8_t> patterns,
                          llvm::function_ref<void()> action) {
  SmallVector<Region, 8> regions;
  auto add = [&](const Slot &slot, RegisterBits &shadow, bool isOutput) {
    regions.push_back({reinterpret_cast<uint8_t *>(slot.values),
                       reinterpret_cast<uint8_t *>(&shadow.undefined),
                       sizeof(Lanes), isOutput,
                       reinterpret_cast<const uint8_t *>(slot.before)});
  };
  for (const Slot &input : inputs)
    if (RegisterBits *shadow = find(*input.values))
      add(input, *shadow, /*isOutput=*/false);
  for (const Slot &output : outputs) {
    std::unique_ptr<RegisterBits> &shadow = registers[output.values];
    if (!shadow)
      shadow = std::make_unique<RegisterBits>();
    add(output, *shadow, /*isOutput=*/true);
  }
  for (const Touch &touch : footprint.touches)
    if (MemoryBits *bits = getBits(threads, touch))
      regions.push_back({touch.data, &bits->undefined[touch.address],
                         touch.size, touch.kind != Access::Kind::Read});

  runTrials(regions, patterns, [&] { threads.warp->launch.rehearse(action); });

  for (const Slot &output : outputs) {
    RegisterBits *shadow = find(*output.values);
    if (!shadow)
      continue;
    shadow->origin = origin;
    for (uint64_t &bits : shadow->undefined)
      bits &= llvm::maxUIntN(std::min(output.bits, 64U));
    define(*output.values, 0);
  }
  for (const Touch &touch : footprint.touches)
    if (MemoryBits *bits = touch.kind == Access::Kind::Read
                               ? nullptr
                               : getBits(threads, touch))
      for (uint64_t at = touch.address; at < touch.address + touch.size;
           at += 4)
        if (!isDefined(&bits->undefined[at], std::min(touch.size, 4U)))
          bits->origins[at / 4] = origin;
}

void UndefinedBits::copyParameters(const Threads &threads,
                                   const Footprint &footprint) {
  if (footprint.touches.empty())
    return;
  for (auto [from, to] :
       llvm::zip(footprint.touches, llvm::drop_begin(footprint.touches))) {
    if (to.kind != Access::Kind::Write)
      continue;
    MemoryBits &bits = *getBits(threads, to);
    memmove(&bits.undefined[to.address], &bits.undefined[from.address],
            to.size);
    for (uint64_t offset = 0; offset < to.size; offset += 4)
      if (const Origin *origin =
              bits.origins.lookup((from.address + offset) / 4))
        bits.origins[(to.address + offset) / 4] = origin;
  }
}

void UndefinedBits::undefine(const Lanes &predicate, Mask lanes,
                             const Origin *origin) {
  std::unique_ptr<RegisterBits> &shadow = registers[&predicate];
  if (!shadow)
    shadow = std::make_unique<RegisterBits>(RegisterBits{{}, origin});
  forEachLaneOf(lanes, [&](unsigned lane) { shadow->undefined[lane] = 1; });
}
