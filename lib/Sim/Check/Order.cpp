//===- Order.cpp - Release, acquire and fences ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Order.h"

#include "llvm/ADT/Sequence.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

void Signal::release(const Clock &clock, const Ref<Cta> &from,
                     MemoryScope scope, Clock::Ways unscoped) {
  anyone.join(clock, unscoped);
  if (unscoped == Clock::kAll)
    return;
  if (scope == MemoryScope::System)
    wholeSystem.join(clock, ~unscoped & Clock::kAll);
  if (size_t device = from->grid->device; scope >= MemoryScope::GPU) {
    wholeDevices.resize(std::max(wholeDevices.size(), device + 1));
    wholeDevices[device].join(clock, ~unscoped & Clock::kAll);
  }
  llvm::erase_if(shares, [](const Share &share) { return !share.from->block; });
  Share *share = llvm::find_if(shares, [&](const Share &each) {
    return each.from == from && each.scope == scope;
  });
  (share == shares.end() ? shares.emplace_back(Share{from, scope, {}}) : *share)
      .clock.join(clock, ~unscoped & Clock::kAll);
}

void Signal::forEachShare(
    const Cta &to, MemoryScope scope,
    llvm::function_ref<void(MemoryScope, const Clock &)> body) const {
  body(MemoryScope::CTA, anyone);
  for (const Share &share : shares)
    if (MemoryScope needed = to.getScopeWith(*share.from);
        needed <= std::min({scope, share.scope, MemoryScope::Cluster}))
      body(needed, share.clock);
  if (scope >= MemoryScope::GPU && to.grid->device < wholeDevices.size())
    body(MemoryScope::GPU, wholeDevices[to.grid->device]);
  if (scope == MemoryScope::System)
    body(scope, wholeSystem);
}

Clock Viewpoint::getWholeClock() const {
  Clock whole = clock;
  whole.add(own);
  return whole;
}

Viewpoint Viewpoint::inLockstep() const {
  Viewpoint together = *this;
  together.own.lanes = kAllLanes;
  if (wholeWarp)
    together.clock = *wholeWarp;
  return together;
}

WarpOrder::Fences &WarpOrder::Group::changeFences() {
  auto *copy = fences ? new Fences(*fences) : new Fences();
  fences = copy;
  return *copy;
}

bool WarpOrder::Group::knowsAsMuchAs(const Group &other) const {
  const Fences *a = fences.get(), *b = other.fences.get();
  return clock == other.clock &&
         (a == b ||
          (a && b && a->released == b->released && a->pending == b->pending &&
           a->tensorFenced == b->tensorFenced));
}

void WarpOrder::update(Mask lanes, llvm::function_ref<void(Group &)> change) {
  // Groups that are split off join the end, and are not changed.
  for (size_t index : llvm::seq(groups.size())) {
    if ((groups[index].lanes & lanes) == 0)
      continue;
    if (Mask others = groups[index].lanes & ~lanes) {
      groups.push_back(groups[index]);
      groups.back().lanes = others;
      groups[index].lanes &= lanes;
    }
    change(groups[index]);
  }
  for (auto [index, group] : llvm::enumerate(groups))
    for (Group &earlier : llvm::MutableArrayRef(groups).take_front(index))
      if (earlier.lanes != 0 && group.lanes != 0 &&
          group.knowsAsMuchAs(earlier))
        earlier.lanes |= std::exchange(group.lanes, 0);
  llvm::erase_if(groups, [](const Group &group) { return group.lanes == 0; });
}

Viewpoint WarpOrder::getViewpoint(Mask lanes, Time now) const {
  Viewpoint viewpoint;
  viewpoint.own = {agent, lanes, now};
  bool isFirst = true;
  for (const Group &group : groups) {
    if ((group.lanes & lanes) == 0)
      continue;
    if (std::exchange(isFirst, false))
      viewpoint.clock = group.clock;
    else
      viewpoint.clock.join(group.clock);
    if (group.fences)
      viewpoint.tensorFenced.join(group.fences->tensorFenced);
  }
  return viewpoint;
}

Viewpoint WarpOrder::getWideViewpoint(Mask lanes, Time now) const {
  Viewpoint viewpoint = getViewpoint(lanes, now);
  if (groups.size() > 1 && lanes != kAllLanes)
    viewpoint.wholeWarp =
        std::make_shared<Clock>(getViewpoint(kAllLanes, now).clock);
  return viewpoint;
}

void WarpOrder::learn(Mask lanes, const Clock &clock, Clock::Ways ways) {
  update(lanes, [&](Group &group) { group.clock.join(clock, ways); });
}

bool WarpOrder::hasFenced(Mask lanes, Clock::Way way) const {
  return llvm::any_of(groups, [&](const Group &group) {
    return (group.lanes & lanes) != 0 && group.fences &&
           llvm::any_of(group.fences->released, [&](const auto &released) {
             return (released.ways >> way & 1) != 0;
           });
  });
}

void WarpOrder::release(Mask lanes, Time now, Ordering ordering, Signal &signal,
                        Clock::Ways unscoped) const {
  if (ordering.releases())
    return signal.release(getViewpoint(lanes, now).getWholeClock(), cta,
                          ordering.scope, unscoped);
  for (const Group &group : groups) {
    if ((group.lanes & lanes) == 0 || !group.fences)
      continue;
    for (auto [scope, released] : llvm::enumerate(group.fences->released)) {
      if (released.ways == 0)
        continue;
      Clock clock = released.clock;
      clock.add({agent, group.lanes & lanes, released.time},
                released.ways & Clock::kOwn);
      signal.release(clock, cta, std::min(ordering.scope, MemoryScope(scope)),
                     unscoped);
    }
  }
}

void WarpOrder::acquire(Mask lanes, Ordering ordering, const Signal &signal) {
  update(lanes, [&](Group &group) {
    Fences *fences = nullptr;
    if (!ordering.acquires()) {
      group.clock.join(signal.getUnscoped(), Clock::kRelaxed);
      fences = &group.changeFences();
    }
    signal.forEachShare(
        *cta, ordering.scope, [&](MemoryScope needed, const Clock &clock) {
          (fences ? fences->pending[size_t(needed)] : group.clock).join(clock);
        });
  });
}

void WarpOrder::orderMemory(Group &group, Time now, const Fence &fence) {
  Clock::Ways ways =
      fence.kind == Fence::Kind::BeforeThreadSync ? Clock::kRelaxed
      : fence.space == Space::Shared ? Clock::kAll & ~Clock::kGlobal
                                     : Clock::kAll;
  auto scope = static_cast<size_t>(fence.ordering.scope);
  Fences &fences = group.changeFences();
  if (fence.ordering.acquires())
    for (const Clock &pending : ArrayRef(fences.pending).take_front(scope + 1))
      group.clock.join(pending, ways);
  if (!fence.ordering.releases())
    return;
  // A fence that orders less than the last does not take its place.
  while (scope > 0 && (fences.released[scope].ways & ~ways) != 0)
    --scope;
  Fences::Released &released = fences.released[scope];
  if ((released.ways & ~ways) == 0)
    released = {{}, now, ways};
  released.clock.join(group.clock, ways);
}

void WarpOrder::fence(Mask lanes, Time now, const Fence &fence) {
  update(lanes, [&](Group &group) {
    // The other lanes of the group come in too, but are of no use to anyone
    // who has not synchronised with them since.
    auto passOn = [&](Clock::Way from, Clock::Way to) {
      group.clock[to].join(group.clock[from]);
      group.clock[to].join(View({agent, group.lanes, now}));
    };
    switch (fence.kind) {
    case Fence::Kind::AsyncProxy:
      if (fence.space != Space::Global)
        passOn(Clock::HandedShared, Clock::ProxyFencedShared);
      if (fence.space != Space::Shared)
        passOn(Clock::HandedGlobal, Clock::ProxyFencedGlobal);
      return;
    case Fence::Kind::TensorMapProxy:
      return passOn(Clock::VisibleGlobal, Clock::MapFenced);
    case Fence::Kind::BeforeThreadSync:
      passOn(Clock::Ran, Clock::TensorFenced);
      return orderMemory(
          group, now,
          {fence.kind, {Ordering::Semantics::Release, MemoryScope::CTA}});
    case Fence::Kind::AfterThreadSync:
      group.changeFences().tensorFenced = group.clock[Clock::TensorFenced];
      return;
    default:
      return orderMemory(group, now, fence);
    }
  });
}

void WarpOrder::exit(Mask lanes) {
  for (Group &group : groups)
    group.lanes &= ~lanes;
  llvm::erase_if(groups, [](const Group &group) { return group.lanes == 0; });
}
