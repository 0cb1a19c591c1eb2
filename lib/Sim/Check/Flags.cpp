//===- Flags.cpp - Synchronisation through memory -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Flags.h"

#include "llvm/ADT/MapVector.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

/// Runs `body(touch, memory, byte)` for each element that may be a flag.
template <typename Body>
static void forEachElement(Run &run, const Threads &threads,
                           const Footprint &footprint, Body body) {
  size_t step = std::max<size_t>(threads.instruction->ordering.elementBytes, 1);
  for (const Touch &touch : footprint.touches)
    for (size_t offset = 0; touch.space != Space::Local && offset < touch.size;
         offset += step)
      body(touch, run.getMemory(touch), touch.data + offset);
}

void check::readFlags(Run &run, const Threads &threads,
                      const Footprint &footprint) {
  auto &warp = threads.warp->getNote<WarpNote>();
  llvm::SmallMapVector<const Flag *, Mask, 2> readers;
  forEachElement(run, threads, footprint,
                 [&](const Touch &touch, Memory &memory, const uint8_t *byte) {
                   if (auto flag = memory.flags.find(byte);
                       flag != memory.flags.end())
                     readers[flag->second.get()] |= Mask(1) << touch.lane;
                 });
  for (auto [flag, lanes] : readers)
    warp.acquire(lanes, threads.instruction->ordering, flag->signal);
}

void check::writeFlags(Run &run, const Threads &threads,
                       const Footprint &footprint) {
  auto &warp = threads.warp->getNote<WarpNote>();
  Ordering ordering = threads.instruction->ordering;
  llvm::SmallMapVector<Flag *, Mask, 2> writers;
  forEachElement(
      run, threads, footprint,
      [&](const Touch &touch, Memory &memory, const uint8_t *byte) {
        Mask lane = Mask(1) << touch.lane;
        if (auto old = memory.flags.find(byte);
            old != memory.flags.end() && touch.kind == Access::Kind::Write &&
            !(old->second->lastWriter.agent == warp.agent &&
              (old->second->lastWriter.lanes & lane) != 0) &&
            !writers.contains(old->second.get()))
          memory.flags.erase(old);
        // Only shared memory serves to hand over tensor memory.
        if (!ordering.releases() &&
            !warp.hasFenced(lane, touch.space == Space::Global
                                      ? Clock::HandedShared
                                      : Clock::Ran))
          return;
        std::unique_ptr<Flag> &flag = memory.flags[byte];
        if (!flag)
          flag = std::make_unique<Flag>();
        writers[flag.get()] |= lane;
        if (touch.space == Space::Global)
          threads.warp->block.cluster.getNote<ClusterNote>().lastRelease =
              run.now;
      });
  for (auto [flag, lanes] : writers) {
    warp.release(lanes, run.now, ordering, flag->signal, Clock::kRelaxed);
    flag->lastWriter = {warp.agent, lanes, run.now};
  }
}
