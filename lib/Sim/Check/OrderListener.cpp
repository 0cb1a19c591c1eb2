//===- OrderListener.cpp - Follow happens-before through a run ------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Barriers.h"
#include "Flags.h"
#include "Lifetimes.h"
#include "Races.h"
#include "Session.h"
#include "TensorLoads.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

namespace {
/// For each tensor map, the last acquiring fence of each warp of a CTA, and
/// what had been released by then.
struct MapAcquisitions : Annotated::Note {
  std::map<uint64_t, std::map<unsigned, std::pair<Stamp, View>>> byAddress;
};

struct Dependents : Annotated::Note {
  bool areLaunched = false;
};

struct LaunchNote : Annotated::Note {
  Ref<GridOrder> grid;
  /// What each of its threads knows from the start.
  Clock known;
};

struct StreamOrder {
  Ref<GridOrder> last;
  /// By a number of its grids, what is known once so many have ended. That is
  /// also what their threads have acquired from grids of other streams.
  llvm::DenseMap<uint64_t, View> knownAfter;
};

class OrderListener : public Listener {
public:
  explicit OrderListener(Findings &findings) : run(findings) {}

  void onGridStart(Launch &launch) override;
  void onResume(Launch &launch) override { run.launch = &launch; }
  void onFree(const Allocation &allocation) override;
  void onClusterStart(Cluster &cluster) override;
  void onExit(const Threads &threads) override;
  void onClusterEnd(Cluster &cluster) override;
  void onAllocate(Block &block, unsigned first, unsigned count) override;
  void beforeInstruction(const Threads &threads, Mask) override;
  void afterInstruction(const Threads &threads,
                        const Footprint &footprint) override;
  void onFence(const Threads &threads, const Fence &fence) override;
  void onMeet(const Threads &threads) override;
  void onIssue(Work &work) override;
  void onProgress(Work &work, const Footprint &footprint) override;
  void onAwait(const Threads &threads, Work &work, bool onlyReading) override;

  void onInitialise(const Threads &threads, Barrier &barrier,
                    bool isValid) override {
    getNote(threads, barrier).initialise(threads, isValid);
  }
  void onArrive(const Threads &threads, Barrier &barrier,
                const Arrival &arrival) override;
  void onPhase(Barrier &barrier) override {
    // Threads that exit can end a phase at which none has arrived.
    if (barrier.getNote<BarrierNote>().isUsed())
      barrier.getNote<BarrierNote>().completePhase();
  }
  void onPass(const Threads &threads, Barrier &barrier,
              Ordering ordering) override {
    getNote(threads, barrier).pass(threads, ordering);
  }

private:
  BarrierNote &getNote(const Threads &threads, Barrier &barrier) {
    return BarrierNote::get(run, barrier, threads.warp->block.cluster);
  }
  void noteVisits(const Ref<Deed> &deed, const Footprint &footprint,
                  const Viewpoint *start);
  void fenceInSequence(const Threads &threads, Ordering ordering);
  void waitForGrid(const Threads &threads);
  void sayUnmodelled(const Threads &threads, StringRef what);

  Run run;
  uint32_t numClusters = 0;
  Signal sequentialFences;
  SmallVector<StreamOrder, 1> streams;
  bool hasTensorLoads = false;
};
} // namespace

void OrderListener::onGridStart(Launch &launch) {
  auto grid = llvm::makeIntrusiveRefCnt<GridOrder>(launch.started.placement);
  auto &note = launch.getNote<LaunchNote>();
  note.grid = grid;
  grid->start = ++run.now;
  streams.resize(std::max<size_t>(streams.size(), grid->stream + 1));
  StreamOrder &stream = streams[grid->stream];
  grid->endedGrids.resize(streams.size());
  uint64_t &numEnded = grid->endedGrids[grid->stream] = 0;
  if (const Ref<GridOrder> &last = stream.last) {
    grid->position = last->position + 1;
    bool overlaps = launch.started.grid->isDependent && grid->followsGrid;
    numEnded = !overlaps         ? grid->position
               : last->hasWaited ? last->position
                                 : last->countEnded(grid->stream);
  }
  if (llvm::all_of(streams, [&](const StreamOrder &each) {
        return !each.last || grid->comesAfter(*each.last);
      })) {
    run.global = Memory();
    sequentialFences = Signal();
    hasTensorLoads = false;
    for (StreamOrder &each : streams)
      each.knownAfter.clear();
  }
  stream.last = grid;

  View known;
  for (auto [each, count] : llvm::zip_equal(streams, grid->endedGrids))
    known.join(each.knownAfter.lookup(count));
  note.known = Clock(known);
  known.join(stream.knownAfter.lookup(grid->position));
  known.join(View(grid->getEnd()));
  stream.knownAfter[grid->position + 1] = known;
}

void OrderListener::onFree(const Allocation &allocation) {
  run.global.shadow.forget(reinterpret_cast<uintptr_t>(allocation.data),
                           allocation.size);
  for (auto flag = run.global.flags.begin(); flag != run.global.flags.end();
       ++flag)
    if (uintptr_t(flag->first) - uintptr_t(allocation.data) < allocation.size)
      run.global.flags.erase(flag);
}

void OrderListener::onClusterStart(Cluster &cluster) {
  ++numClusters;
  auto &launch = cluster.launch.getNote<LaunchNote>();
  for (Block &block : cluster.blocks) {
    auto cta = llvm::makeIntrusiveRefCnt<Cta>(block, launch.grid, numClusters);
    block.getNote<BlockNote>().cta = cta;
    for (Warp &warp : block.warps)
      static_cast<WarpOrder &>(warp.getNote<WarpNote>()) =
          WarpOrder(cta, cta->getAgent(warp.index), launch.known);
  }
}

void OrderListener::onExit(const Threads &threads) {
  auto &warp = threads.warp->getNote<WarpNote>();
  if (const GridOrder &grid = *warp.cta->grid; streams.size() > 1)
    streams[grid.stream].knownAfter[grid.position + 1].join(
        warp.getViewpoint(threads.lanes, run.now).clock[Clock::VisibleGlobal]);
  threads.warp->block.getNote<Lifetime>().exit(run, threads);
  warp.exit(threads.lanes);
}

void OrderListener::onClusterEnd(Cluster &cluster) {
  for (Block &block : cluster.blocks) {
    block.getNote<Lifetime>().end(run, block);
    for (MBarrier &barrier : llvm::make_second_range(block.mbarriers))
      BarrierNote::get(run, barrier, cluster).end();
  }
  for (Block &block : cluster.blocks)
    block.getNote<BlockNote>().cta->lastRelease =
        cluster.getNote<ClusterNote>().lastRelease;
}

void OrderListener::onAllocate(Block &block, unsigned first, unsigned count) {
  for (unsigned lane = 0; lane < Block::kTensorLanes; ++lane)
    block.getNote<BlockNote>().tensor.shadow.forget(
        (lane * Block::kTensorColumns + first) * sizeof(uint32_t),
        count * sizeof(uint32_t));
}

void OrderListener::beforeInstruction(const Threads &threads, Mask) {
  ++run.now;
  if (!hasTensorLoads || run.findings.isStrict || threads.lanes == 0)
    return;
  if (auto &loads = threads.warp->getNote<TensorLoads>(); !loads.isEmpty())
    loads.use(*threads.instruction,
              run.launch->program.getOperands(*threads.instruction), run.now);
}

void OrderListener::noteVisits(const Ref<Deed> &deed,
                               const Footprint &footprint,
                               const Viewpoint *start) {
  const Block *last = nullptr;
  for (const Touch &touch : footprint.touches)
    if (touch.space == Space::Shared && touch.owner != last &&
        (touch.owner != deed->cta->block ||
         deed->work == Work::Kind::BulkCopy)) {
      last = touch.owner;
      if (touch.owner != deed->cta->block)
        checkStarted(run, *deed, *touch.owner, start);
      touch.owner->getNote<Lifetime>().use(deed, touch.address,
                                           touch.kind == Access::Kind::Read);
    }
}

void OrderListener::afterInstruction(const Threads &threads,
                                     const Footprint &footprint) {
  const Touch *first = llvm::find_if(footprint.touches, [](const Touch &touch) {
    return touch.space != Space::Local;
  });
  if (first == footprint.touches.end())
    return;
  Ref<Deed> deed = run.makeDeed(threads);
  Ordering ordering = threads.instruction->ordering;
  // A warp does what `tcgen05` does as one, and `alloc` too.
  if (!threads.instruction->opcode.starts_with("tcgen05")) {
    deed->lanes = 0;
    for (const Touch &touch : footprint.touches) {
      deed->laneMap.add(touch);
      deed->lanes |= Mask(1) << touch.lane;
    }
  } else if (first->kind == Access::Kind::Read) {
    deed->isAsynchronous = hasTensorLoads = true;
    threads.warp->getNote<TensorLoads>().add(
        deed, run.launch->program.getOperands(*threads.instruction));
  }

  bool reads = ordering.isStrong() && first->kind != Access::Kind::Write &&
               !ordering.isBlind;
  if (const History *history =
          reads ? run.getMemory(*first).shadow.find(Run::getKey(*first))
                : nullptr;
      history && history->use.writes())
    threads.warp->getNote<WarpNote>().seenFlag = history->use.deed;
  checkAccesses(run, deed, footprint, nullptr);
  noteVisits(deed, footprint, nullptr);
  if (ordering.isDeviceIO)
    sayUnmodelled(threads, "what a device does behind `.mmio`");
  if (reads)
    readFlags(run, threads, footprint);
  if (ordering.isStrong() && first->kind != Access::Kind::Read)
    writeFlags(run, threads, footprint);
}

void OrderListener::sayUnmodelled(const Threads &threads, StringRef what) {
  Ref<Deed> deed = run.makeDeed(threads);
  if (run.findings.isNew(Kind::Unmodelled, deed->source, nullptr))
    run.findings.add(Kind::Unmodelled,
                     "the checker does not model " + what.str(),
                     {Findings::getSite(*deed, "relies on that")});
}

/// Fences that are `sc` and in each other's scope synchronise as they run.
void OrderListener::fenceInSequence(const Threads &threads, Ordering ordering) {
  auto &warp = threads.warp->getNote<WarpNote>();
  auto &cluster = threads.warp->block.cluster.getNote<ClusterNote>();
  warp.acquire(threads.lanes, ordering, cluster.sequentialFences);
  if (ordering.scope >= MemoryScope::GPU) {
    warp.acquire(threads.lanes, ordering, sequentialFences);
    warp.release(threads.lanes, run.now, ordering, sequentialFences, 0);
    cluster.lastRelease = run.now;
  }
  warp.release(threads.lanes, run.now, ordering, cluster.sequentialFences, 0);
}

void OrderListener::waitForGrid(const Threads &threads) {
  GridOrder &grid = *threads.warp->launch.getNote<LaunchNote>().grid;
  grid.hasWaited |= !threads.warp->getNote<Dependents>().areLaunched;
  if (grid.countEnded(grid.stream) == grid.position)
    return;
  threads.warp->getNote<WarpNote>().learn(
      threads.lanes,
      Clock(streams[grid.stream].knownAfter.lookup(grid.position)));
}

void OrderListener::onFence(const Threads &threads, const Fence &fence) {
  auto &warp = threads.warp->getNote<WarpNote>();
  Block &block = threads.warp->block;
  switch (fence.kind) {
  case Fence::Kind::Memory:
    if (fence.ordering.semantics == Ordering::Semantics::Sequential)
      fenceInSequence(threads, fence.ordering);
    break;
  case Fence::Kind::TensorMapProxy:
    if (!fence.ordering.acquires())
      break;
    block.getNote<MapAcquisitions>()
        .byAddress[fence.address][threads.warp->index] = {
        {warp.agent, threads.lanes, run.now},
        warp.getViewpoint(threads.lanes, run.now).clock[Clock::MapFenced]};
    return;
  case Fence::Kind::AfterThreadSync:
    if (run.findings.isStrict)
      break;
    return;
  case Fence::Kind::AsyncProxy:
  case Fence::Kind::BeforeThreadSync:
    break;
  case Fence::Kind::BarrierInit:
    for (MBarrier &barrier : llvm::make_second_range(block.mbarriers))
      getNote(threads, barrier).publish(threads);
    return;
  case Fence::Kind::AliasProxy:
    return sayUnmodelled(threads, "two addresses for the same memory");
  case Fence::Kind::TensorLoads:
    return threads.warp->getNote<TensorLoads>().wait(run.now);
  case Fence::Kind::WaitForGrid:
    return waitForGrid(threads);
  case Fence::Kind::LaunchDependents:
    threads.warp->getNote<Dependents>().areLaunched = true;
    return;
  case Fence::Kind::ProductRegisters:
    return;
  }
  warp.fence(threads.lanes, run.now, fence);
}

void OrderListener::onMeet(const Threads &threads) {
  auto &warp = threads.warp->getNote<WarpNote>();
  warp.learn(threads.lanes,
             warp.getViewpoint(threads.lanes, run.now).getWholeClock());
}

void OrderListener::onArrive(const Threads &threads, Barrier &barrier,
                             const Arrival &arrival) {
  getNote(threads, barrier).arrive(threads, arrival);
  if (barrier.owner && barrier.owner != &threads.warp->block)
    barrier.owner->getNote<Lifetime>().use(
        arrival.work ? arrival.work->getNote<WorkNote>().deed
                     : run.makeDeed(threads),
        barrier.id, /*onlyReads=*/false);
}

void OrderListener::onIssue(Work &work) {
  const Threads &issuers = work.issuers;
  auto &note = work.getNote<WorkNote>();
  note.start = issuers.warp->getNote<WarpNote>().getWideViewpoint(issuers.lanes,
                                                                  run.now);
  Deed &deed = *(note.deed = run.makeDeed(issuers));
  deed.isAsynchronous = true;
  deed.work = work.kind;
  deed.pipeline = work.pipeline;
  if (work.kind == Work::Kind::Copy || work.kind == Work::Kind::CopyArrival)
    deed.witness = {deed.getAgent(Stream::Copies), deed.lanes, run.now};
  else if (work.queue)
    deed.witness = {deed.getAgent(Stream::TensorCore), deed.lanes, run.now};

  if (!work.tensorMap)
    return;
  for (const auto &[fence, released] :
       llvm::make_second_range(issuers.warp->block.getNote<MapAcquisitions>()
                                   .byAddress[*work.tensorMap]))
    if (note.start.inLockstep().hasAnyOf(Clock::Ran, fence))
      note.start.mapFenced.join(released);
}

void OrderListener::onProgress(Work &work, const Footprint &footprint) {
  auto &note = work.getNote<WorkNote>();
  checkAccesses(run, note.deed, footprint, &note.start);
  noteVisits(note.deed, footprint, &note.start);
}

void OrderListener::onAwait(const Threads &threads, Work &work,
                            bool onlyReading) {
  auto &note = work.getNote<WorkNote>();
  Deed &deed = *note.deed;
  if (work.kind != Work::Kind::WarpgroupProduct) {
    (onlyReading ? deed.readAt : deed.doneAt) = run.now;
    return;
  }
  // A product cannot end until all four warps have come to it, so one thread
  // may hand back a stage for them all.
  Clock clock;
  clock.join(note.start.getWholeClock(),
             run.findings.isStrict ? Clock::kRelaxed : Clock::kHandOver);
  clock.add(deed.witness);
  threads.warp->getNote<WarpNote>().learn(threads.lanes, clock);
}

std::unique_ptr<Listener> check::createOrderListener(Findings &findings) {
  return std::make_unique<OrderListener>(findings);
}
