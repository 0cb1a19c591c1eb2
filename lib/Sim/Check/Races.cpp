//===- Races.cpp - Compare accesses with those before them ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Races.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

Mask check::getEndedLanes(const Viewpoint &viewpoint, Clock::Way way,
                          const Deed &deed, bool onlyReading, bool anyLane) {
  if (deed.witness.lanes != 0 && viewpoint.clock[way].hasAnyOf(deed.witness))
    return deed.lanes;
  Time end = !deed.isAsynchronous ? deed.time
             : onlyReading        ? std::min(deed.readAt, deed.doneAt)
                                  : deed.doneAt;
  Mask known =
      end == kNever ? 0 : viewpoint.getLanes(way, deed.getAgent(), end);
  // What a warp does as one is over when any of its lanes says so.
  if (anyLane || !deed.isSplitByLane())
    return (known & (anyLane ? kAllLanes : deed.lanes)) != 0 ? deed.lanes : 0;
  return known;
}

namespace {
/// Whether one use of some bytes is ordered before another.
class Question {
public:
  Question(const Run &run, const Use &earlier, const Use &later, Space space,
           const Viewpoint &viewpoint)
      : run(run), earlier(earlier), later(later), first(*earlier.deed),
        second(*later.deed), space(space), viewpoint(viewpoint) {}

  /// It is asked of `lanes` of the earlier use, or of any one of them.
  enum class Lanes : uint8_t { All, Any, AnyOfWarp };
  Gap ask(Mask asked, Lanes how = Lanes::All);

private:
  bool knows(Clock::Way way, const Viewpoint &from) const {
    Mask ended = getEndedLanes(from, way, first, !earlier.writes(),
                               quantifier == Lanes::AnyOfWarp);
    return quantifier == Lanes::All ? (lanes & ~ended) == 0
                                    : (lanes & ended) != 0;
  }
  bool knows(Clock::Way way) const { return knows(way, viewpoint); }
  /// For a view that only fences fill.
  bool isIn(const View &view) const {
    Viewpoint only;
    only.clock[Clock::MapFenced] = view;
    return knows(Clock::MapFenced, only);
  }
  Gap askOfTensorMemory() const;
  Gap askOfMemory() const;

  const Run &run;
  const Use &earlier, &later;
  const Deed &first, &second;
  Space space;
  const Viewpoint &viewpoint;
  Mask lanes = 0;
  Lanes quantifier = Lanes::All;
};
} // namespace

Gap Question::askOfTensorMemory() const {
  bool isStrict = run.findings.isStrict;
  if (first.isOnTensorCore() && second.isOnTensorCore() && !knows(Clock::Ran) &&
      viewpoint.hasAnyOf(Clock::Ran, first.getStamp())) {
    if (!isStrict)
      return Gap::None;
    if (second.work != Work::Kind::TensorProduct ||
        (first.work == second.work && first.pipeline != second.pipeline))
      return Gap::Unpipelined;
    return (first.isInWarpOf(second) && first.lanes == second.lanes) ||
                   viewpoint.tensorFenced.hasAnyOf(first.getStamp())
               ? Gap::None
               : Gap::TensorFence;
  }
  if (!knows(Clock::Ran))
    return Gap::Unordered;
  bool needsFences = isStrict && first.isAsynchronous &&
                     second.isAsynchronous &&
                     (first.isOnTensorCore() || !first.isInWarpOf(second));
  bool isChained =
      first.isOnTensorCore() && first.isInWarpOf(second) &&
      second.work == Work::Kind::TensorProduct &&
      (first.work != second.work || first.pipeline == second.pipeline);
  return needsFences && !isChained && !isIn(viewpoint.tensorFenced)
             ? Gap::TensorFence
             : Gap::None;
}

Gap Question::askOfMemory() const {
  // Work that has ended has done so for all. And to write over something, it is
  // enough that its thread is done with it.
  bool isOver = first.isOnTensorCore() ||
                (first.isInAsyncProxy() && second.isInAsyncProxy() &&
                 space == Space::Shared && !run.findings.isStrict);
  bool isPublished = earlier.writes() && later.kind != Access::Kind::Write &&
                     (!first.isAsynchronous || first.work == Work::Kind::Copy);
  if (!knows(isOver ? Clock::Ran
                    : Clock::in(space, isPublished ? Clock::VisibleShared
                                                   : Clock::HandedShared)))
    return knows(Clock::Ran) ? Gap::Unpublished : Gap::Unordered;
  // The end of a bulk copy or a `wgmma` brings a proxy fence. The ISA does not
  // say so of a commit.
  if (first.isOnTensorCore() && !second.isInAsyncProxy() &&
      run.findings.isStrict && !knows(Clock::ProxyFencedShared))
    return Gap::ProxyFence;
  if (first.isInAsyncProxy())
    return Gap::None;
  if (later.isTensorMap)
    return isIn(viewpoint.mapFenced) ? Gap::None : Gap::MapFence;
  if (second.isInAsyncProxy())
    return knows(Clock::in(space, Clock::ProxyFencedShared)) ? Gap::None
                                                             : Gap::ProxyFence;
  return second.source->ordering.semantics == Ordering::Semantics::NonCoherent
             ? Gap::NonCoherent
             : Gap::None;
}

Gap Question::ask(Mask asked, Lanes how) {
  std::tie(lanes, quantifier) = std::pair(asked, how);
  if (space == Space::TensorMemory)
    return askOfTensorMemory();
  const GridOrder &firstGrid = *first.cta->grid, &grid = *second.cta->grid;
  if (grid.comesAfter(firstGrid))
    return Gap::None;
  if (&firstGrid == &grid)
    return askOfMemory();
  if (viewpoint.clock[Clock::HandedGlobal].hasAnyOf(firstGrid.getEnd()))
    return Gap::None;
  Gap gap = askOfMemory();
  return gap == Gap::Unordered && firstGrid.stream == grid.stream
             ? Gap::EarlierGrid
             : gap;
}

namespace {
/// Takes the touches of lanes that all know the same.
class Judge {
public:
  Judge(Run &run, const Ref<Deed> &deed, Viewpoint viewpoint)
      : run(run), deed(deed), lanes(viewpoint.own.lanes),
        viewpoint(std::move(viewpoint)) {}

  /// `old` has what a store has replaced, if that is known.
  void take(const Touch &touch, const uint8_t *old);

private:
  /// What becomes of all bytes that have one history.
  struct Transition {
    Ref<History> from, to, toRepeat;
    /// The uses that are not ordered whatever the lanes.
    SmallVector<const Use *, 2> suspects;
  };
  Transition &getTransition(const Ref<History> &history, Space space);
  Ref<History> extend(const Ref<History> &history, Space space, bool isRepeat);
  /// Judges one cell. Returns whether it is a store of what another has stored.
  bool examine(const Transition &transition, const Touch &touch, size_t offset,
               bool isUnchanged);
  Gap ask(const Use &earlier, Mask earlierLanes, const Touch &touch);
  llvm::SmallPtrSet<const Use *, 4>
  findObserved(const History &history, const Touch &touch, const uint8_t *byte);
  void lookFrom(Mask own) {
    viewpoint.own.lanes = deed->isSplitByLane() ? own : lanes;
  }

  Run &run;
  const Ref<Deed> &deed;
  const Mask lanes;
  Viewpoint viewpoint;
  Use use{nullptr, Access::Kind::Read};
  /// By history and kind of use.
  llvm::SmallDenseMap<std::pair<const History *, unsigned>, Transition, 4>
      transitions;
  Transition *last = nullptr;
};
} // namespace

Ref<History> Judge::extend(const Ref<History> &history, Space space,
                           bool isRepeat) {
  lookFrom(0);
  return History::extend(history, use, isRepeat, [&](const Use &earlier) {
    return Question(run, earlier, use, space, viewpoint)
               .ask(earlier.deed->lanes) == Gap::None;
  });
}

Judge::Transition &Judge::getTransition(const Ref<History> &history,
                                        Space space) {
  if (last && last->from == history)
    return *last;
  auto [entry, isNew] = transitions.try_emplace(
      {history.get(), unsigned(use.kind) * 2 + use.isTensorMap});
  Transition &transition = *(last = &entry->second);
  if (!isNew)
    return transition;
  transition.from = history;
  lookFrom(0);
  if (history)
    history->forEachConflict(use, [&](const Use &earlier) {
      if (earlier.deed == deed ? deed->isSplitByLane()
                               : Question(run, earlier, use, space, viewpoint)
                                         .ask(earlier.deed->lanes) != Gap::None)
        transition.suspects.push_back(&earlier);
    });
  transition.to = use.writes() && !use.isStrong()
                      ? llvm::makeIntrusiveRefCnt<History>(use, nullptr)
                      : extend(history, space, /*isRepeat=*/false);
  return transition;
}

Gap Judge::ask(const Use &earlier, Mask earlierLanes, const Touch &touch) {
  Mask own = Mask(1) << touch.lane;
  if (earlier.deed == deed)
    return (earlierLanes & ~own) != 0 ? Gap::SameInstruction : Gap::None;
  // Lanes that wrote one byte together all wrote the same.
  bool needsAll = use.writes() || earlier.isStrong() || run.findings.isStrict;
  lookFrom(own);
  return Question(run, earlier, use, touch.space, viewpoint)
      .ask(earlierLanes,
           needsAll ? Question::Lanes::All : Question::Lanes::Any);
}

/// The strong writes whose value a read has seen that comes before this use. By
/// the ISA's observation order they come before it too, with no acquire. So a
/// thread may poll a counter until it is full, and clear it with a plain store.
llvm::SmallPtrSet<const Use *, 4> Judge::findObserved(const History &history,
                                                      const Touch &touch,
                                                      const uint8_t *byte) {
  llvm::SmallPtrSet<const Use *, 4> observed;
  const Use *observer = nullptr;
  lookFrom(Mask(1) << touch.lane);
  for (const History *at = &history; at; at = at->earlier.get()) {
    const Use &each = at->use;
    if (observer && each.writes() && each.isMorallyStrongWith(*observer))
      observed.insert(&each);
    else if (each.writes())
      observer = nullptr;
    if (each.kind == Access::Kind::Write)
      observer = nullptr;
    else if (!observer && each.observes() && each.deed != deed &&
             Question(run, each, use, touch.space, viewpoint)
                     .ask(each.deed->getLanesAt(byte), Question::Lanes::Any) ==
                 Gap::None)
      observer = &each;
  }
  return observed;
}

bool Judge::examine(const Transition &transition, const Touch &touch,
                    size_t offset, bool isUnchanged) {
  const uint8_t *byte = touch.data + offset;
  SmallVector<std::pair<const Use *, Gap>, 2> gaps;
  for (const Use *earlier : transition.suspects)
    if (Gap gap = ask(*earlier, earlier->deed->getLanesAt(byte), touch);
        gap != Gap::None)
      gaps.emplace_back(earlier, gap);
  if (llvm::any_of(gaps, [](auto gap) {
        return gap.first->writes() && gap.first->isStrong();
      }))
    llvm::erase_if(gaps,
                   [observed = findObserved(*transition.from, touch, byte)](
                       auto gap) { return observed.contains(gap.first); });
  if (gaps.empty())
    return false;

  // Many threads may store one value, and whoever comes after one of them may
  // read it.
  if (!run.findings.isStrict) {
    auto isStore = [](const Use &each) {
      return each.kind == Access::Kind::Write &&
             (!each.deed->isAsynchronous ||
              each.deed->work == Work::Kind::Copy);
    };
    // Of work, only the lanes of one `cp.async` may do so.
    auto mayRepeat = [&](auto gap) {
      const Deed &other = *gap.first->deed;
      if (!other.isAsynchronous && !deed->isAsynchronous)
        return other.cta->grid == deed->cta->grid;
      return other.source == deed->source &&
             !(other.isInWarpOf(*deed) && other.lanes == deed->lanes);
    };
    if (isUnchanged && isStore(use) && llvm::all_of(gaps, mayRepeat) &&
        llvm::any_of(gaps, [&](auto gap) { return isStore(*gap.first); }))
      return true;
    if (!use.writes() && transition.from->hasRepeats &&
        llvm::all_of(gaps, [&](auto gap) { return isStore(*gap.first); }))
      for (const History *at = transition.from.get(); at;
           at = at->earlier.get())
        if (isStore(at->use) &&
            ask(at->use, at->use.deed->getLanesAt(byte), touch) == Gap::None)
          return false;
  }

  Warp &warp = deed->cta->block->warps[deed->warp];
  for (auto [earlier, gap] : gaps) {
    Mask own = Mask(1) << touch.lane, others = earlier->deed->getLanesAt(byte);
    if (gap != Gap::SameInstruction) {
      Viewpoint together =
          deed->work
              ? viewpoint.inLockstep()
              : warp.getNote<WarpNote>().getViewpoint(kAllLanes, run.now);
      gap = Question(run, *earlier, use, touch.space, together)
                .ask(others, Question::Lanes::AnyOfWarp);
    }
    if (earlier->deed->isInWarpOf(*deed) && others != own &&
        earlier->deed->isSplitByLane())
      others &= ~own;
    explain(run,
            {*earlier, use, others, own, gap == Gap::None ? Gap::Lockstep : gap,
             touch.space, touch.address + offset});
  }
  return false;
}

void Judge::take(const Touch &touch, const uint8_t *old) {
  if (touch.space == Space::Local || (lanes >> touch.lane & 1) == 0)
    return;
  if (!use.deed || use.kind != touch.kind ||
      use.isTensorMap != touch.isTensorMap) {
    use = {deed, touch.kind, touch.isTensorMap};
    last = nullptr;
  }
  run.getMemory(touch).shadow.forEachCell(
      Run::getKey(touch), touch.size,
      [&](Ref<History> &cell, size_t offset, size_t size) {
        auto isUnchanged = [&] {
          return old && memcmp(old + offset, touch.data + offset, size) == 0;
        };
        // Another lane has just been judged for the same store.
        if (cell && cell->isRepeat && cell->use.deed == deed && isUnchanged())
          return;
        Transition &transition = getTransition(cell, touch.space);
        if (transition.suspects.empty() ||
            !examine(transition, touch, offset, isUnchanged())) {
          cell = transition.to;
          return;
        }
        if (!transition.toRepeat)
          transition.toRepeat = extend(cell, touch.space, /*isRepeat=*/true);
        cell = transition.toRepeat;
      });
}

void check::checkAccesses(Run &run, const Ref<Deed> &deed,
                          const Footprint &footprint, const Viewpoint *start) {
  auto judgeAll = [&](Viewpoint viewpoint) {
    Judge judge(run, deed, std::move(viewpoint));
    const uint8_t *old = footprint.oldBytes.data();
    for (const Touch &touch : footprint.touches)
      judge.take(touch, Footprint::keepsOldBytes(touch)
                            ? std::exchange(old, old + touch.size)
                            : nullptr);
  };
  if (start)
    return judgeAll(*start);
  const WarpOrder &order =
      deed->cta->block->warps[deed->warp].getNote<WarpNote>();
  if (deed->isSplitByLane())
    return order.forEachViewpoint(deed->lanes, run.now, judgeAll);
  judgeAll(order.getViewpoint(deed->lanes, run.now));
}
