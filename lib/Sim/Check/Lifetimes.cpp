//===- Lifetimes.cpp - Uses of a CTA that must come before its end --------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Lifetimes.h"

#include "Races.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

void Lifetime::use(const Ref<Deed> &deed, uint64_t address, bool onlyReads) {
  Visit &visit = visits[{deed->source, deed->getAgent().index}];
  if (!visit.deed || visit.deed->time < deed->time)
    visit = {deed, address, onlyReads};
}

void Lifetime::exit(const Run &run, const Threads &threads) {
  auto &warp = threads.warp->getNote<WarpNote>();
  Viewpoint viewpoint = warp.getViewpoint(threads.lanes, run.now);
  atExit.clock[Clock::Ran].join(viewpoint.clock[Clock::Ran]);
  atExit.clock[Clock::Ran].join(View(viewpoint.own));
}

void Lifetime::end(Run &run, Block &block) {
  for (const Visit &visit : llvm::make_second_range(visits)) {
    const Deed &deed = *visit.deed;
    // The last commits of a pipeline are never waited for, but come before one
    // that is.
    bool hasEnded =
        deed.work == Work::Kind::TensorCommit
            ? atExit.hasAnyOf(Clock::Ran, deed.getStamp())
            : getEndedLanes(atExit, Clock::Ran, deed, visit.onlyReads,
                            /*anyLane=*/true) != 0;
    if (hasEnded || !run.findings.isNew(Kind::Lifetime, deed.source, nullptr))
      continue;
    Finding::Site site = Findings::getSite(deed, "uses its memory");
    Element element =
        nameElement(*run.launch, Space::Shared, visit.address, site.text);
    if (deed.cta->block == &block)
      run.findings.add(
          Kind::Lifetime,
          llvm::formatv("the CTA may exit while its {0} still uses {1}: no "
                        "thread waits for that",
                        nameInstruction(*deed.source), element.str()),
          {site}, &element);
    else
      run.findings.add(
          Kind::Lifetime,
          llvm::formatv(
              "CTA {0} of the cluster may exit before CTA {1} has "
              "used its {2}: neither the cluster's barrier nor a wait "
              "lies between the two",
              block.rank, deed.cta->rank, element.str()),
          {site, Findings::getSite(*block.exit, "exits")}, &element);
  }
}

void check::checkStarted(Run &run, const Deed &deed, Block &owner,
                         const Viewpoint *start) {
  Viewpoint viewpoint =
      start
          ? start->inLockstep()
          : deed.cta->block->warps[deed.warp].getNote<WarpNote>().getViewpoint(
                kAllLanes, run.now);
  if (llvm::any_of(owner.warps, [&](Warp &warp) {
        return viewpoint.hasAnyOf(
            Clock::Ran, {warp.getNote<WarpNote>().agent, kAllLanes, 0});
      }))
    return;
  if (run.findings.isNew(Kind::Lifetime, deed.source, deed.source))
    run.findings.add(
        Kind::Lifetime,
        llvm::formatv("CTA {0} of the cluster may not have started "
                      "when CTA {1} uses its memory: this warp has "
                      "not waited at the cluster's barrier",
                      owner.rank, deed.cta->rank),
        {Findings::getSite(deed, "uses its memory")});
}
