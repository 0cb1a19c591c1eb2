//===- Explanations.cpp - Say which link between two accesses is missing --===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Races.h"

#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;
using llvm::formatv;

namespace {
/// One of the two accesses.
struct Side {
  StringRef getVerb() const {
    if (StringRef(deed().source->opcode).starts_with("tcgen05.dealloc"))
      return "frees";
    return use->kind == Access::Kind::Atomic ? "updates"
           : use->writes()                   ? "writes"
                                             : "reads";
  }
  std::string getActor(const Side &other) const {
    return nameActor(deed(), lanes, other.deed());
  }
  /// The lanes, or for work, their instruction.
  std::string getSubject(const Side &other) const {
    return deed().isAsynchronous ? "the " + nameInstruction(*deed().source) +
                                       " of " + getActor(other)
                                 : getActor(other);
  }
  const Deed &deed() const { return *use->deed; }

  const Use *use;
  Mask lanes;
};
} // namespace

static const WarpNote *findWarp(const Deed &deed) {
  return deed.cta->block
             ? &deed.cta->block->warps[deed.warp].getNote<WarpNote>()
             : nullptr;
}

static StringRef getWaitFor(const Side &side) {
  const Deed &deed = side.deed();
  if (!deed.work)
    return "`tcgen05.wait::ld`";
  switch (*deed.work) {
  case Work::Kind::Copy:
    return "`cp.async.wait_group`, or an mbarrier that "
           "`cp.async.mbarrier.arrive` signals";
  case Work::Kind::WarpgroupProduct:
    return "`wgmma.wait_group`";
  case Work::Kind::TensorStore:
    return "`tcgen05.wait::st`";
  case Work::Kind::TensorProduct:
  case Work::Kind::TensorCopy:
    return "a wait at an mbarrier that its thread's `tcgen05.commit` signals";
  default:
    return !StringRef(deed.source->opcode).contains("bulk_group")
               ? "a wait at the mbarrier that it signals, in the same phase"
           : side.use->writes()
               ? "`cp.async.bulk.wait_group` without `.read`, in its thread"
               : "`cp.async.bulk.wait_group`, in its thread";
  }
}

/// Work of `first` may still go on when `second` starts.
static std::string explainUnfinished(const Side &first, const Side &second) {
  const Deed &work = first.deed();
  Time end =
      first.use->writes() ? work.doneAt : std::min(work.readAt, work.doneAt);
  if (const WarpNote *warp = findWarp(work);
      warp && !work.isInWarpOf(second.deed()) &&
      (work.work != Work::Kind::BulkCopy || !first.use->writes()))
    for (const auto &[arrival, barrier] : warp->arrivals)
      if (arrival->time > work.time && arrival->time < end &&
          arrival->time < second.deed().time &&
          (arrival->lanes & work.lanes) != 0)
        return formatv(
            "{0} {1} {2} before its {3} had finished, which takes {4}",
            first.getActor(second),
            barrier->kind == Barrier::Kind::Memory ? "released" : "reached",
            barrier->getName(), nameInstruction(*work.source),
            getWaitFor(first));
  if (end < second.deed().time)
    return formatv("{0} waits for it, but no barrier then tells {1}",
                   first.getActor(second), second.getActor(first));
  return formatv("the first may not have finished, which takes {0}",
                 getWaitFor(first));
}

static StringRef getScopeName(const Side &first, const Side &second) {
  static constexpr llvm::StringLiteral names[] = {".cta", ".cluster", ".gpu",
                                                  ".sys"};
  return names[size_t(first.deed().cta->getScopeWith(*second.deed().cta))];
}

static std::string explainUnordered(const Side &first, const Side &second) {
  if (first.use->isStrong() && second.use->isStrong())
    return formatv("they are only atomic with each other if both have the same "
                   "size and proxy, and a scope of at least `{0}`",
                   getScopeName(first, second));
  if (const WarpNote *warp = findWarp(second.deed());
      warp && warp->seenFlag && warp->seenFlag->cta == first.deed().cta &&
      warp->seenFlag->time > first.deed().time)
    return formatv("the flag that is set on line {0} orders nothing without a "
                   "release and an acquire, or a fence on each side, at `{1}`",
                   warp->seenFlag->source->line, getScopeName(first, second));
  if (first.deed().cta->grid->stream != second.deed().cta->grid->stream)
    return "no event or synchronisation orders their streams";
  return first.deed().cta == second.deed().cta
             ? "no barrier lies between the two"
             : "nothing orders the two blocks";
}

static Kind classify(Gap gap, const Side &first, const Side &second) {
  switch (gap) {
  case Gap::Lockstep:
    return Kind::Lockstep;
  case Gap::ProxyFence:
    return first.use->writes() || first.deed().isInAsyncProxy() ? Kind::Proxy
                                                                : Kind::Refill;
  case Gap::MapFence:
    return Kind::TensorMap;
  case Gap::TensorFence:
  case Gap::Unpipelined:
    return Kind::TensorCore;
  case Gap::EarlierGrid:
    return Kind::Dependency;
  case Gap::Unordered:
    return first.deed().isAsynchronous || second.deed().isAsynchronous
               ? Kind::Async
               : Kind::Race;
  default:
    return Kind::Race;
  }
}

static std::string explainGap(Gap gap, Space space, const Side &first,
                              const Side &second) {
  switch (gap) {
  case Gap::Unpublished:
    return formatv("what lies between them is no release and acquire at `{0}`, "
                   "but is relaxed or has a narrower scope",
                   getScopeName(first, second));
  case Gap::Lockstep:
    return "only lanes that run in lockstep would order the two, and a warp's "
           "need not; `bar.warp.sync` is missing";
  case Gap::ProxyFence:
    return formatv("only one of them is in the async proxy, and no "
                   "`fence.proxy.async` for {0} memory lies between the two",
                   space == Space::Global ? "global" : "shared");
  case Gap::MapFence:
    return "an edited tensor map needs "
           "`fence.proxy.tensormap::generic.release` "
           "after the edit, and then its `acquire` in the CTA that uses it";
  case Gap::TensorFence:
    return "they need `tcgen05.fence::before_thread_sync` or a commit before "
           "they synchronise, and `tcgen05.fence::after_thread_sync` after";
  case Gap::Unpipelined:
    return "the ISA does not keep this pair in order without a commit and a "
           "wait";
  case Gap::EarlierGrid:
    return "the first may still run until the second has passed "
           "`griddepcontrol.wait`";
  case Gap::NonCoherent:
    return "a load with `.nc` may miss any write of its own grid";
  case Gap::SameInstruction:
    return "the lanes of one instruction have no order";
  default:
    return first.deed().isAsynchronous ? explainUnfinished(first, second)
                                       : explainUnordered(first, second);
  }
}

void check::explain(Run &run, const Conflict &conflict) {
  Side first{&conflict.earlier, conflict.earlierLanes},
      second{&conflict.later, conflict.laterLanes};
  // Work may land after what was issued later.
  if (second.deed().time < first.deed().time)
    std::swap(first, second);
  Kind kind = classify(conflict.gap, first, second);
  if (!run.findings.isNew(kind, first.deed().source, second.deed().source))
    return;

  std::vector<Finding::Site> sites;
  for (const Side &side : {first, second})
    sites.push_back(Findings::getSite(side.deed(), side.getVerb().str() + " it",
                                      side.lanes));
  Element element = nameElement(*run.launch, conflict.space, conflict.address,
                                sites[0].text + " " + sites[1].text);
  bool isMap = first.use->isTensorMap || second.use->isTensorMap;
  run.findings.add(
      kind,
      formatv("{0} {1} {2}{3} and {4} {5} it: {6}", first.getSubject(second),
              first.getVerb(), isMap ? "the tensor map at " : "", element.str(),
              second.getSubject(first), second.getVerb(),
              explainGap(conflict.gap, conflict.space, first, second)),
      std::move(sites), &element);
}
