//===- Clock.h - What is known to have happened ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// These are vector clocks, made small in three ways. Time is one counter for
// the whole run, so an agent needs no counter of its own. The lanes of a warp
// share an entry until they are known up to different times. And a clock never
// changes, so that threads share it, and two clocks share the clusters that
// they agree on.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_CLOCK_H
#define TIRX_LIB_SIM_CHECK_CLOCK_H

#include "Program.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace tirxrt::sim::check {

template <typename T>
using Ref = llvm::IntrusiveRefCntPtr<T>;

using Time = uint64_t;
inline constexpr Time kNever = UINT64_MAX;
inline constexpr Mask kAllLanes = UINT32_MAX;

/// What does things one after another: a warp's lanes, a queue of their work,
/// or a barrier.
struct Agent {
  uint32_t cluster, index;

  bool operator==(Agent other) const {
    return cluster == other.cluster && index == other.index;
  }
};

/// All that some lanes of an agent did, up to a time.
struct Stamp {
  Agent agent;
  Mask lanes;
  Time time;
};

/// A set of stamps.
class View {
public:
  View() = default;
  explicit View(const Stamp &stamp);

  /// The lanes of `agent` that are known up to `time`.
  Mask getLanes(Agent agent, Time time) const;
  bool hasAnyOf(const Stamp &stamp) const {
    return (getLanes(stamp.agent, stamp.time) & stamp.lanes) != 0;
  }
  bool isEmpty() const { return !root; }
  bool isSameAs(const View &other) const { return root == other.root; }
  bool operator==(const View &other) const;
  void join(const View &other);

  /// A leaf has one cluster's entries. Above those is a Patricia tree over the
  /// clusters' numbers.
  struct Node : llvm::RefCountedBase<Node> {
    /// By agent, and then from the latest. A lane is in at most one.
    struct Entry {
      uint32_t index;
      Mask lanes;
      Time time;

      bool operator==(const Entry &other) const {
        return index == other.index && lanes == other.lanes &&
               time == other.time;
      }
    };

    /// What all numbers below have above `bit`, at which they part. In a leaf
    /// that is 0.
    uint32_t prefix = 0, bit = 0;
    std::array<Ref<const Node>, 2> children;
    SmallVector<Entry, 1> entries;
  };

private:
  Ref<const Node> root;
};

/// Knowing of an access is not enough to use its bytes: it matters by what way
/// the knowledge came. So there is a view for each way. Say that a thread
/// stores to shared memory and arrives at another CTA's mbarrier, at the
/// default scope. For the waiter the store is then in `Ran` and `HandedShared`,
/// so it may write over it, but not in `VisibleShared`, so it may not read it.
class Clock {
public:
  enum Way : uint8_t {
    /// By any synchronisation, even relaxed.
    Ran,
    /// Through `tcgen05.fence::before_thread_sync`.
    TensorFenced,
    /// By release and acquire, where an mbarrier's scopes may be too narrow.
    HandedShared,
    HandedGlobal,
    /// The same, with `fence.proxy.async` on the way.
    ProxyFencedShared,
    ProxyFencedGlobal,
    /// By release and acquire as the ISA has them.
    VisibleShared,
    VisibleGlobal,
    /// The same, with the release of `fence.proxy.tensormap` on the way.
    MapFenced,
    NumWays
  };
  /// One of the pairs above, for the state space of an access.
  static Way in(Space space, Way shared) {
    return Way(shared + (space == Space::Global));
  }

  /// Sets of ways, with a bit for each.
  using Ways = unsigned;
  static constexpr Ways kAll = (1 << NumWays) - 1;
  static constexpr Ways kRelaxed = (1 << HandedShared) - 1;
  static constexpr Ways kHandOver = (1 << VisibleShared) - 1;
  static constexpr Ways kGlobal = 1 << HandedGlobal | 1 << ProxyFencedGlobal |
                                  1 << VisibleGlobal | 1 << MapFenced;
  /// Those that need no fence, so have all that a thread itself has done.
  static constexpr Ways kOwn =
      1 << Ran | 3 << HandedShared | 3 << VisibleShared;

  Clock() = default;
  /// Knows `view` by every way.
  explicit Clock(const View &view) { views.fill(view); }

  const View &operator[](Way way) const { return views[way]; }
  View &operator[](Way way) { return views[way]; }
  bool operator==(const Clock &other) const { return views == other.views; }
  void join(const Clock &other, Ways ways = kAll);
  void add(const Stamp &stamp, Ways ways = kOwn);

private:
  std::array<View, NumWays> views;
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_CLOCK_H
