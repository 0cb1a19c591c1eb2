//===- Barriers.cpp - What barriers order, and how they are misused -------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// A barrier only counts, and a wait only knows a phase by its parity. So for a
// wait to mean phase 5 on every run, three things must be ordered, however this
// run went: the end of phase 4 before each arrival of phase 5, the end of phase
// 4 before the wait, and the wait before the end of phase 6.
//
//===----------------------------------------------------------------------===//

#include "Barriers.h"

#include "Races.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

namespace {
struct BarrierCount : Annotated::Note {
  uint32_t next = kFirstBarrierAgent;
};
} // namespace

BarrierNote &BarrierNote::get(Run &run, Barrier &barrier, Cluster &cluster) {
  auto &note = barrier.getNote<BarrierNote>();
  if (!note.run) {
    note.run = &run;
    note.barrier = &barrier;
    note.agent = {cluster.blocks.front().getNote<BlockNote>().cta->cluster,
                  cluster.getNote<BarrierCount>().next++};
  }
  return note;
}

void BarrierNote::report(const Deed &first, StringRef firstAction,
                         const Deed &second, StringRef secondAction,
                         const char *message, Kind kind) {
  if (!run->findings.isNew(kind, first.source, second.source))
    return;
  std::vector<Finding::Site> sites{Findings::getSite(first, firstAction),
                                   Findings::getSite(second, secondAction)};
  std::string lines = sites[0].text + " " + sites[1].text;
  Element element =
      nameElement(*run->launch, Space::Shared, barrier->id, lines);
  run->findings.add(
      kind,
      llvm::formatv(/*Validate=*/false, message, barrier->getName(lines),
                    nameActor(first, kAllLanes, second),
                    nameActor(second, kAllLanes, first)),
      std::move(sites),
      barrier->kind == Barrier::Kind::Memory ? &element : nullptr);
}

const Deed *BarrierNote::findOutstanding(const Phase &phase, const Deed &later,
                                         const Viewpoint &viewpoint) const {
  if (phase.end == 0 ||
      viewpoint.hasAnyOf(Clock::Ran, {agent, kAllLanes, phase.end}))
    return nullptr;
  // By the letter, some wait must have found each phase complete.
  if (run->findings.isStrict && barrier->kind == Barrier::Kind::Memory &&
      !phase.arrivals.empty())
    return phase.arrivals.back().get();
  for (const Ref<Deed> &arrival : phase.arrivals) {
    bool isQueuedBehind = arrival->work && arrival->work == later.work &&
                          arrival->isInWarpOf(later) &&
                          arrival->lanes == later.lanes;
    if (!isQueuedBehind && !getEndedLanes(viewpoint, Clock::Ran, *arrival,
                                          /*onlyReading=*/false,
                                          /*anyLane=*/true))
      return arrival.get();
  }
  return phase.transfer.get();
}

void BarrierNote::checkUntouched(const Deed *user) {
  const History *history =
      barrier->owner->getNote<BlockNote>().shared.shadow.find(barrier->id);
  for (; history && history->use.deed->source != initialisation->source;
       history = history->earlier.get()) {
    const Use &use = history->use;
    if (user && use.writes())
      report(*use.deed, "writes over it", *user, "uses it",
             "{1} writes over the mbarrier {0}, and {2} then uses it");
    else if (run->findings.isStrict)
      report(*initialisation, "initialises it", *use.deed, "touches it",
             "{2} uses the bytes of the mbarrier {0} with no `mbarrier.inval`");
  }
}

bool BarrierNote::isInitialisedFor(const Viewpoint &viewpoint,
                                   Mask initialisers) const {
  const Deed &init = *initialisation;
  return viewpoint.hasAnyOf(Clock::HandedShared,
                            {init.getAgent(), initialisers, init.time}) ||
         viewpoint.hasAnyOf(Clock::Ran,
                            {init.getAgent(), initialisers, init.doneAt});
}

void BarrierNote::checkInitialised(const Deed &user,
                                   const Viewpoint &viewpoint) {
  if (!initialisation)
    return;
  checkUntouched(&user);
  const Deed &init = *initialisation;
  bool isVisible = isInitialisedFor(viewpoint, init.lanes);
  // One lane's knowing of it does not serve the others.
  if (isVisible && !user.work && !llvm::has_single_bit(user.lanes))
    user.cta->block->warps[user.warp].getNote<WarpNote>().forEachViewpoint(
        user.isInWarpOf(init) ? user.lanes & ~init.lanes : user.lanes, run->now,
        [&](const Viewpoint &some) {
          isVisible &= isInitialisedFor(some, init.lanes);
        });
  if (isVisible)
    return;
  if (isInitialisedFor(viewpoint.inLockstep(), kAllLanes))
    return report(init, "initialises it", user, "uses it",
                  "one lane of {1} initialises {0} and {2} uses it, but only "
                  "lanes that run in lockstep would order the two; "
                  "`bar.warp.sync` is missing",
                  Kind::Lockstep);
  report(init, "initialises it", user, "uses it",
         viewpoint.hasAnyOf(Clock::Ran, init.getStamp())
             ? "{2} uses {0} before its `init` is visible: a relaxed arrival "
               "only publishes that after `fence.mbarrier_init`"
             : "{2} may use {0} before {1} has initialised it: no barrier lies "
               "between the two");
}

void BarrierNote::initialise(const Threads &threads, bool isValid) {
  Ref<Deed> deed = run->makeDeed(threads);
  Viewpoint viewpoint =
      threads.warp->getNote<WarpNote>().getViewpoint(kAllLanes, run->now);
  StringRef action = isValid ? "initialises it" : "invalidates it";
  auto checkEnded = [&](const Deed &use) {
    if (!getEndedLanes(viewpoint, Clock::Ran, use, /*onlyReading=*/false,
                       /*anyLane=*/true))
      report(use, "uses it", *deed, action,
             "{2} resets {0}, which {1} may still be using or setting up");
  };
  if (initialisation) {
    checkEnded(*initialisation);
    for (const Ref<Deed> &use : current.arrivals)
      checkEnded(*use);
    for (const Ref<Deed> &use : llvm::make_second_range(passes))
      checkEnded(*use);
    if (findOutstanding(last, *deed, viewpoint))
      for (const Ref<Deed> &use : last.arrivals)
        checkEnded(*use);
    if (isValid && run->findings.isStrict)
      report(*initialisation, action, *deed, action,
             "{2} initialises {0} again with no `mbarrier.inval`");
  }
  open = std::make_shared<Signal>();
  complete = std::make_shared<Signal>();
  current = last = beforeLast = Phase();
  passes.clear();
  initialisation = isValid ? deed : nullptr;
}

void BarrierNote::publish(const Threads &threads) {
  if (initialisation && initialisation->warp == threads.warp->index &&
      (initialisation->lanes & threads.lanes) != 0)
    initialisation->doneAt = std::min(initialisation->doneAt, run->now);
}

void BarrierNote::end() {
  if (initialisation)
    checkUntouched(nullptr);
}

void BarrierNote::checkNamedArrival(const Deed &deed, const Arrival &arrival) {
  auto getCount = [&](int32_t count) {
    return count != 0 ? count
                      : llvm::alignTo(getVolume(deed.cta->shape), kWarpSize);
  };
  if (!current.arrivals.empty() &&
      getCount(arrival.count) != getCount(numThreads))
    report(*current.arrivals.front(), "arrives", deed, "arrives",
           "{1} and {2} meet at {0}, but name different numbers of threads");
  numThreads = arrival.count;
  // A warp may make up for a partner by arriving before it waits.
  if (arrival.waits && !run->findings.isStrict)
    return;
  for (const Ref<Deed> &earlier : current.arrivals)
    if (earlier->isInWarpOf(deed))
      report(*earlier, "arrives", deed, "arrives again",
             "{2} arrives twice in one phase of {0}, so that it may complete "
             "without the warp that it is for");
}

Clock::Ways BarrierNote::getUnscopedWays(const Block *from) const {
  // Only the barrier's own CTA waits at it, and any scope holds that.
  if (from && from == barrier->owner)
    return Clock::kAll;
  return run->findings.isStrict ? Clock::kRelaxed : Clock::kHandOver;
}

void BarrierNote::releaseWork(Deed &deed, const Viewpoint &start) {
  if (deed.witness.lanes == 0)
    deed.witness = {agent, kAllLanes, ++run->now};
  // A copy only vouches for its own bytes.
  Clock issuer = start.getWholeClock(), released;
  released.join(issuer, deed.work == Work::Kind::TensorCommit
                            ? Clock::kAll
                            : Clock::kRelaxed);
  released.add(deed.witness);
  if (deed.work == Work::Kind::TensorCommit && run->findings.isStrict)
    released[Clock::TensorFenced].join(released[Clock::Ran]);
  open->release(released, deed.cta,
                deed.work == Work::Kind::CopyArrival ? MemoryScope::CTA
                                                     : MemoryScope::Cluster,
                getUnscopedWays(deed.cta->block));
}

void BarrierNote::release(const Threads &threads, const Arrival &arrival,
                          const Viewpoint &viewpoint) {
  if (!arrival.ordering.releases())
    open->relax(viewpoint.getWholeClock());
  if (arrival.count != 0 || barrier->kind == Barrier::Kind::Named)
    threads.warp->getNote<WarpNote>().release(
        threads.lanes, run->now, arrival.ordering, *open,
        getUnscopedWays(&threads.warp->block));
}

void BarrierNote::arrive(const Threads &threads, const Arrival &arrival) {
  constexpr size_t maxRemembered = 32;
  auto &warp = threads.warp->getNote<WarpNote>();
  auto *work = arrival.work ? &arrival.work->getNote<WorkNote>() : nullptr;
  Ref<Deed> deed = work ? work->deed : run->makeDeed(threads);
  Viewpoint viewpoint =
      work ? work->start : warp.getWideViewpoint(threads.lanes, run->now);
  checkInitialised(*deed, viewpoint);

  bool isNamed = barrier->kind == Barrier::Kind::Named;
  if (isNamed)
    checkNamedArrival(*deed, arrival);
  // A barrier for a single warp can never be mistaken.
  if (!isNamed || arrival.count != kWarpSize)
    if (const Deed *earlier =
            findOutstanding(last, *deed, viewpoint.inLockstep()))
      report(
          *earlier, "counts toward one phase", *deed, "counts toward the next",
          arrival.count == 0 && !isNamed
              ? "the bytes of {2} may count toward either of two phases of "
                "{0}: nothing waits for the first before they are sent, or it "
                "expects too few"
              : "{2} may arrive at {0} a phase early, in the place of {1}: "
                "nothing makes it wait until that phase has ended");

  if (work)
    releaseWork(*deed, viewpoint);
  else
    release(threads, arrival, viewpoint);
  if (arrival.bytes != 0)
    current.transfer = deed;
  if (arrival.count == 0 && !isNamed)
    return;
  current.arrivals.push_back(deed);
  if (arrival.waits)
    awaited[threads.warp->index] = open;
  if (!work && arrival.bytes == 0)
    warp.arrivals.emplace_back(deed, barrier);
  if (warp.arrivals.size() > maxRemembered)
    warp.arrivals.pop_front();
}

void BarrierNote::completePhase() {
  for (const Ref<Deed> &pass : llvm::make_second_range(passes))
    if (!current.arrivals.empty() &&
        !open->getUnscoped()[Clock::Ran].hasAnyOf(
            {pass->getAgent(), kAllLanes, pass->time}))
      report(
          *pass, "waits for one phase", *current.arrivals.back(),
          "ends the next",
          "the wait of {1} at {0} can be overtaken: nothing keeps {2} from "
          "ending the next phase first, and then the wait would miss its own");
  passes.clear();
  current.end = ++run->now;
  open->add({agent, kAllLanes, current.end},
            run->findings.isStrict ? 1 << Clock::Ran : Clock::kOwn);
  beforeLast = std::exchange(last, std::exchange(current, Phase()));
  // A named barrier passes nothing on from one phase to the next.
  if (barrier->kind == Barrier::Kind::Named)
    open = std::make_shared<Signal>();
  else
    *complete = *open;
}

void BarrierNote::pass(const Threads &threads, Ordering ordering) {
  auto &warp = threads.warp->getNote<WarpNote>();
  if (barrier->kind == Barrier::Kind::Named)
    return warp.acquire(threads.lanes, ordering, *awaited[threads.warp->index]);
  if (barrier->kind == Barrier::Kind::Memory) {
    Ref<Deed> deed = run->makeDeed(threads);
    Viewpoint viewpoint = warp.getWideViewpoint(threads.lanes, run->now);
    checkInitialised(*deed, viewpoint);
    if (const Deed *earlier =
            findOutstanding(beforeLast, *deed, viewpoint.inLockstep()))
      report(
          *earlier, "counts toward one phase", *deed, "waits for the next",
          "the wait of {2} at {0} may pass two phases early, as the parity is "
          "the same: nothing tells it that the phase between has ended");
    // Lanes that have fallen behind an elected one make no wait of their own.
    Ref<Deed> &pass = passes[threads.warp];
    if (run->findings.isStrict || !pass || pass->source != deed->source ||
        (pass->lanes & deed->lanes) != 0)
      pass = deed;
  }
  warp.acquire(threads.lanes, ordering, *complete);
}
