//===- Order.h - Release, acquire and fences ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_ORDER_H
#define TIRX_LIB_SIM_CHECK_ORDER_H

#include "Deed.h"

namespace tirxrt::sim::check {

/// What has been released to one flag or barrier.
class Signal {
public:
  /// `unscoped` says which ways of `clock` reach threads outside the scope too.
  void release(const Clock &clock, const Ref<Cta> &from, MemoryScope scope,
               Clock::Ways unscoped);
  /// Adds what only tells that something has run.
  void relax(const Clock &clock) { anyone.join(clock, Clock::kRelaxed); }
  /// Adds what everybody who acquires gets.
  void add(const Stamp &stamp, Clock::Ways ways) { anyone.add(stamp, ways); }
  const Clock &getUnscoped() const { return anyone; }

  /// Gives each clock that `to` can acquire at `scope`, after the scope that
  /// this takes.
  void
  forEachShare(const Cta &to, MemoryScope scope,
               llvm::function_ref<void(MemoryScope, const Clock &)> body) const;

private:
  struct Share {
    Ref<Cta> from;
    MemoryScope scope;
    Clock clock;
  };
  Clock anyone, wholeSystem;
  SmallVector<Clock, 1> wholeDevices;
  /// Those of the clusters that still run.
  SmallVector<Share, 1> shares;
};

/// What is known to some lanes, or to work that they issued, at one time.
struct Viewpoint {
  /// The lanes of `agent` that are known by `way`, up to that time.
  Mask getLanes(Clock::Way way, Agent agent, Time since) const {
    bool isOwn = agent == own.agent && since <= own.time &&
                 (Clock::kOwn >> way & 1) != 0;
    return clock[way].getLanes(agent, since) | (isOwn ? own.lanes : 0);
  }
  bool hasAnyOf(Clock::Way way, const Stamp &stamp) const {
    return (getLanes(way, stamp.agent, stamp.time) & stamp.lanes) != 0;
  }
  /// The clock, with what the lanes themselves have done.
  Clock getWholeClock() const;
  /// What would be known if the lanes of the warp ran in lockstep.
  Viewpoint inLockstep() const;

  Clock clock;
  Stamp own = {};
  /// What has come through both fences of `tcgen05`, and both of a tensor map.
  View tensorFenced, mapFenced;
  /// What all lanes of the warp know between them, if that may be more.
  std::shared_ptr<const Clock> wholeWarp;
};

/// What each lane of one warp knows.
class WarpOrder {
public:
  WarpOrder() = default;
  WarpOrder(Ref<Cta> cta, Agent agent, const Clock &known)
      : cta(std::move(cta)), agent(agent), groups{{kAllLanes, known, nullptr}} {
  }

  /// All that any of `lanes` knows.
  Viewpoint getViewpoint(Mask lanes, Time now) const;
  /// The same, with `wholeWarp` filled in.
  Viewpoint getWideViewpoint(Mask lanes, Time now) const;
  /// Gives each set of `lanes` that know the same, and what that is.
  template <typename Body>
  void forEachViewpoint(Mask lanes, Time now, Body body) const {
    for (const Group &group : groups)
      if (Mask some = group.lanes & lanes)
        body(getViewpoint(some, now));
  }

  void learn(Mask lanes, const Clock &clock, Clock::Ways ways = Clock::kAll);
  /// Whether a relaxed write of `lanes` would release anything.
  bool hasFenced(Mask lanes, Clock::Way way) const;
  /// The lanes write to a flag or arrive at a barrier, or read one or pass it.
  void release(Mask lanes, Time now, Ordering ordering, Signal &signal,
               Clock::Ways unscoped) const;
  void acquire(Mask lanes, Ordering ordering, const Signal &signal);
  /// Takes the fences that change nothing but what the lanes know.
  void fence(Mask lanes, Time now, const Fence &fence);
  void exit(Mask lanes);

  Ref<Cta> cta;
  Agent agent = {};

private:
  /// For each scope, what a later relaxed write would release, and what relaxed
  /// reads have left for a fence to acquire.
  struct Fences : llvm::RefCountedBase<Fences> {
    struct Released {
      bool operator==(const Released &other) const {
        return time == other.time && ways == other.ways && clock == other.clock;
      }

      Clock clock;
      Time time = 0;
      Clock::Ways ways = 0;
    };
    std::array<Released, kNumScopes> released;
    std::array<Clock, kNumScopes> pending;
    View tensorFenced;
  };
  struct Group {
    /// Others may share them, so this makes a copy.
    Fences &changeFences();
    bool knowsAsMuchAs(const Group &other) const;

    Mask lanes;
    Clock clock;
    Ref<const Fences> fences;
  };
  void update(Mask lanes, llvm::function_ref<void(Group &)> change);
  static void orderMemory(Group &group, Time now, const Fence &fence);

  SmallVector<Group, 2> groups;
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_ORDER_H
