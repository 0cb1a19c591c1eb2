//===- GlobalMemory.cpp - What a grid can reach ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "GlobalMemory.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using namespace tirxrt::sim;

static uint64_t getEnd(const Allocation *allocation) {
  return allocation ? allocation->address + allocation->size : 0;
}

GlobalMemory::GlobalMemory(std::vector<Allocation> given)
    : allocations(std::move(given)) {
  llvm::SmallVector<const Allocation *> sorted(
      llvm::make_pointer_range(allocations));
  llvm::sort(sorted, [](const Allocation *a, const Allocation *b) {
    return std::pair(a->address, a) < std::pair(b->address, b);
  });
  Reach reach{};
  for (const Allocation &allocation : llvm::make_pointee_range(sorted)) {
    reach.start = allocation.address;
    if (getEnd(&allocation) > getEnd(reach.any))
      reach.any = &allocation;
    if (allocation.isWritable && getEnd(&allocation) > getEnd(reach.writable))
      reach.writable = &allocation;
    reaches.push_back(reach);
  }
}

const Allocation *GlobalMemory::find(uint64_t address, bool writes) const {
  auto after = llvm::partition_point(
      reaches, [&](const Reach &reach) { return reach.start <= address; });
  if (after != reaches.begin()) {
    const Reach &reach = *std::prev(after);
    if (writes && address < getEnd(reach.writable))
      return reach.writable;
    if (address < getEnd(reach.any))
      return reach.any;
  }
  return findNearest(address);
}

const Allocation *GlobalMemory::findNearest(uint64_t address) const {
  constexpr uint64_t maxDistance = 1 << 20;
  const Allocation *nearest = nullptr;
  std::tuple<uint64_t, bool, uint64_t> best{maxDistance, false, 0};
  for (const Allocation &allocation : allocations) {
    uint64_t start = allocation.address, end = getEnd(&allocation);
    uint64_t distance = address < start ? start - address
                        : address < end ? 0
                                        : address - end + 1;
    // One with a shape makes for the better report.
    std::tuple rank(distance, allocation.elementBytes == 0, ~end);
    if (rank < best)
      std::tie(nearest, best) = std::pair(&allocation, rank);
  }
  return nearest;
}
