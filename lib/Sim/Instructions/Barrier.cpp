//===- Barrier.cpp - Barriers and fences ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;
using Event = Synchronisation::Kind;

static void observeAll(Warp &warp, Event kind, const void *object) {
  warp.forEachLane(
      [&](unsigned lane) { warp.getThread(lane).observe(kind, object); });
}

/// Has the active lanes wait, and tells the observer when they have.
static void waitAt(Warp &warp, const char *what, const void *object,
                   std::function<bool()> isDone) {
  warp.waitUntil(what, [=, first = warp.getFirstThread(), lanes = warp.active,
                        isDone = std::move(isDone)] {
    if (!isDone())
      return false;
    for (Mask rest = lanes; rest != 0; rest &= rest - 1)
      Thread{first.warp, unsigned(llvm::countr_zero(rest)), first.instruction}
          .observe(Event::Wait, object);
    return true;
  });
}

/// This is tried on each look, as a warp that exits lowers the count.
static void tryToComplete(const Block &block, NamedBarrier &barrier) {
  unsigned numLive = llvm::count_if(
      block.warps, [](const Warp &warp) { return warp.live != 0; });
  if (barrier.arrived != 0 &&
      barrier.arrived >= barrier.expected.value_or(numLive * kWarpSize))
    barrier = {std::nullopt,   0, 0, 0, barrier.phase + 1, barrier.numThreads,
               barrier.numTrue};
}

static Step meetInBlock(Decoder &d, bool isAligned) {
  d.take("cta");
  StringRef action = d.takeOneOf("sync arrive red"),
            operation = d.takeOneOf("popc and or");
  bool reduces = action == "red", waits = action != "arrive";
  if (reduces)
    d.takeType();
  d.setConvergence(d.take("aligned") || isAligned || reduces
                       ? Convergence::Aligned
                       : Convergence::MembersAnywhere,
                   d.getConstant(UINT32_MAX));
  Register id = d[reduces], result = d[0];
  std::optional<Register> count;
  if (d.getNumOperands() > (reduces ? 3 : 1))
    count = d[reduces + 1];
  auto [vote, isNegated] = d.getPredicate(d.getNumOperands() - 1);

  return [=, vote = vote, isNegated = isNegated](Warp &warp) {
    auto number = static_cast<uint32_t>(warp.getUniform(id));
    std::optional<unsigned> expected =
        count ? std::optional<unsigned>(warp.getUniform(*count)) : std::nullopt;
    if (number >= warp.block.barriers.size() ||
        expected.value_or(0) % kWarpSize != 0)
      return warp.getFirstThread().fail(
          "a barrier has a number below 16, and counts whole warps");
    NamedBarrier &barrier = warp.block.barriers[number];
    uint64_t phase = barrier.phase;
    observeAll(warp, Event::Arrive, &barrier);
    barrier.expected = expected;
    barrier.arrived += kWarpSize;
    barrier.numThreads += llvm::popcount(warp.active);
    barrier.numTrue += llvm::popcount(isNegated ? warp.active & ~warp.test(vote)
                                                : warp.test(vote));
    tryToComplete(warp.block, barrier);
    if (!waits)
      return;
    waitAt(warp, "other warps at a barrier", &barrier, [=, &warp, &barrier] {
      if (barrier.phase == phase)
        tryToComplete(warp.block, barrier);
      if (reduces && barrier.phase != phase)
        warp[result].fill(operation == "popc" ? barrier.lastTrue
                          : operation == "or"
                              ? barrier.lastTrue != 0
                              : barrier.lastTrue == barrier.lastThreads);
      return barrier.phase != phase;
    });
  };
}

static void tryToComplete(Cluster &cluster) {
  for (const Block &block : cluster.blocks)
    for (const Warp &warp : block.warps)
      if ((warp.live & ~warp.arrivedInCluster) != 0)
        return;
  ++cluster.barrierPhase;
  for (Block &block : cluster.blocks)
    for (Warp &warp : block.warps)
      warp.arrivedInCluster = 0;
}

static Step meetInCluster(Decoder &d) {
  bool arrives = d.takeOneOf("arrive wait") == "arrive";
  d.takeOrdering();
  if (d.take("aligned"))
    d.setConvergence(Convergence::Aligned);
  return [=](Warp &warp) {
    Cluster &cluster = warp.block.cluster;
    if (arrives) {
      observeAll(warp, Event::Arrive, &cluster);
      warp.arrivedInCluster |= warp.active;
      warp.forEachLane([&](unsigned lane) {
        warp.awaitedClusterPhases[lane] = cluster.barrierPhase + 1;
      });
      return tryToComplete(cluster);
    }
    waitAt(warp, "the rest of its cluster at the barrier", &cluster,
           [&cluster, phase = warp.awaitedClusterPhases[warp.getFirstLane()]] {
             if (cluster.barrierPhase < phase)
               tryToComplete(cluster);
             return cluster.barrierPhase >= phase;
           });
  };
}

static Step meetInWarp(Decoder &d) {
  d.take("sync");
  d.setConvergence(Convergence::MembersAnywhere, d[0]);
  return [](Warp &warp) {
    for (Event kind : {Event::Arrive, Event::Wait})
      if (warp.launch.simulation.observer)
        observeAll(warp, kind, &warp);
  };
}

/// Every access takes effect at once and for all, so only an observer cares.
static Step fence(Decoder &d) {
  d.takeOrdering();
  d.takeSpace();
  d.ignore(
      "gl proxy alias async async::generic tensormap::generic mbarrier_init "
      "sync_restrict::shared::cta sync_restrict::shared::cluster");
  return [](Warp &warp) { observeAll(warp, Event::Fence, nullptr); };
}

/// All warps of a warpgroup must run it, which is what a barrier checks.
static Step changeRegisterCount(Decoder &d) {
  d.ignore("inc dec u32");
  d.takeAligned();
  return [](Warp &warp) {
    constexpr unsigned groupSize = 4;
    if (!warp.requireAllLanes())
      return;
    ++warp.launch.effects;
    ++warp.numRegisterChanges;
    warp.waitUntil("the rest of its warpgroup to run this too", [&warp] {
      auto isBehind = [&](const Warp &other) {
        return other.index / groupSize == warp.index / groupSize &&
               other.numRegisterChanges < warp.numRegisterChanges;
      };
      return llvm::none_of(warp.block.warps, isBehind);
    });
  };
}

void tirxrt::sim::addBarrierDecoders(Decoders &decoders) {
  decoders["bar"] = [](Decoder &d) {
    return d.take("warp") ? meetInWarp(d) : meetInBlock(d, /*isAligned=*/true);
  };
  decoders["barrier"] = [](Decoder &d) {
    return d.take("cluster") ? meetInCluster(d)
                             : meetInBlock(d, /*isAligned=*/false);
  };
  decoders["fence"] = decoders["membar"] = fence;
  decoders["setmaxnreg"] = changeRegisterCount;
  // A launch ends before the next begins, so the previous grid is always
  // complete.
  decoders["griddepcontrol"] = [](Decoder &d) {
    d.ignore("wait launch_dependents");
    return fence(d);
  };
}
