//===- Barriers.h - What barriers order, and how they are misused ---------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_BARRIERS_H
#define TIRX_LIB_SIM_CHECK_BARRIERS_H

#include "Run.h"
#include "llvm/ADT/MapVector.h"

namespace tirxrt::sim::check {

/// Follows one barrier. Its functions take the events of the same names.
class BarrierNote : public Annotated::Note {
public:
  static BarrierNote &get(Run &run, Barrier &barrier, Cluster &cluster);

  bool isUsed() const { return run != nullptr; }
  void initialise(const Threads &threads, bool isValid);
  void arrive(const Threads &threads, const Arrival &arrival);
  void completePhase();
  void pass(const Threads &threads, Ordering ordering);
  /// `fence.mbarrier_init`, which is for all mbarriers of the CTA.
  void publish(const Threads &threads);
  /// Its CTA has ended.
  void end();

private:
  struct Phase {
    SmallVector<Ref<Deed>, 4> arrivals;
    /// The last instruction that expected bytes, or work that brought some.
    Ref<Deed> transfer;
    Time end = 0;
  };
  /// Something in `phase` that `later` may come before, if that phase may not
  /// have ended for it.
  const Deed *findOutstanding(const Phase &phase, const Deed &later,
                              const Viewpoint &viewpoint) const;
  void checkInitialised(const Deed &user, const Viewpoint &viewpoint);
  bool isInitialisedFor(const Viewpoint &viewpoint, Mask initialisers) const;
  void checkUntouched(const Deed *user);
  void checkNamedArrival(const Deed &deed, const Arrival &arrival);
  void release(const Threads &threads, const Arrival &arrival,
               const Viewpoint &viewpoint);
  void releaseWork(Deed &deed, const Viewpoint &start);
  /// What reaches all who wait from `from`, whatever the scopes.
  Clock::Ways getUnscopedWays(const Block *from) const;
  /// `message` has `{0}` for the barrier, and `{1}` and `{2}` for the actors.
  void report(const Deed &first, StringRef firstAction, const Deed &second,
              StringRef secondAction, const char *message,
              Kind kind = Kind::Barrier);

  Run *run = nullptr;
  Barrier *barrier = nullptr;
  Agent agent = {};
  /// What has been released so far, and what had been when the last phase
  /// ended.
  std::shared_ptr<Signal> open = std::make_shared<Signal>(),
                          complete = std::make_shared<Signal>();
  /// At a named barrier, what each warp is going to get.
  llvm::SmallDenseMap<unsigned, std::shared_ptr<Signal>, 4> awaited;
  int32_t numThreads = 0;
  Phase current, last, beforeLast;
  /// Who has found the last phase complete, for each warp.
  llvm::SmallMapVector<Warp *, Ref<Deed>, 4> passes;
  /// Null after `inval`.
  Ref<Deed> initialisation;
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_BARRIERS_H
