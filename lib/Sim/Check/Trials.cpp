//===- Trials.cpp - Find what depends on undefined bits -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Trials.h"

#include <cstring>

using namespace tirxrt::sim::check;

/// Runs `body(region, offset)`, where regions lie one after another.
template <typename Body>
static void forEachRegion(llvm::ArrayRef<Region> regions, Body body) {
  size_t offset = 0;
  for (const Region &region : regions) {
    body(region, offset);
    offset += region.size;
  }
}

void tirxrt::sim::check::runTrials(llvm::ArrayRef<Region> regions,
                                   llvm::ArrayRef<uint8_t> patterns,
                                   llvm::function_ref<void()> action) {
  llvm::SmallVector<uint8_t, 2048> real, first, differing;
  for (const Region &region : regions)
    real.append(region.data, region.data + region.size);
  first.resize_for_overwrite(real.size());
  differing.resize(real.size());
  auto restore = [&](const Region &region, size_t offset) {
    memcpy(region.data, &real[offset], region.size);
  };

  for (uint8_t pattern : patterns) {
    // Regions may overlap, so each stage is done for all before the next.
    forEachRegion(regions, restore);
    for (const Region &region : regions)
      if (region.before)
        memcpy(region.data, region.before, region.size);
    for (auto [data, undefined, size, isOutput, before] : regions)
      for (size_t byte = 0; byte < size; ++byte)
        data[byte] ^= (data[byte] ^ pattern) & undefined[byte];
    action();
    forEachRegion(regions, [&](const Region &region, size_t offset) {
      if (!region.isOutput)
        return;
      uint8_t *reference = &first[offset], *bits = &differing[offset];
      const uint8_t *data = region.data;
      if (pattern == patterns.front())
        memcpy(reference, data, region.size);
      for (size_t byte = 0, size = region.size; byte < size; ++byte)
        bits[byte] |= data[byte] ^ reference[byte];
    });
  }

  forEachRegion(regions, [&](const Region &region, size_t offset) {
    restore(region, offset);
    if (region.isOutput)
      memcpy(region.undefined, &differing[offset], region.size);
  });
}
