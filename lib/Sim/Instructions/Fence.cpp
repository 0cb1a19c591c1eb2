//===- Fence.cpp - Fences, and the control of dependent grids -------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;
using Kind = Fence::Kind;

/// `membar` is the old name of `fence.sc`.
static Step decodeFence(Decoder &d, Ordering::Semantics usual) {
  Fence fence{Kind::Memory, d.takeOrdering(usual), d.takeSpace()};
  if (d.take("proxy"))
    fence.kind = d.take("alias")                ? Kind::AliasProxy
                 : d.take("tensormap::generic") ? Kind::TensorMapProxy
                                                : Kind::AsyncProxy;
  else if (d.take("mbarrier_init"))
    fence.kind = Kind::BarrierInit;
  d.ignore("async async::generic");
  if (!d.takePrefixed("sync_restrict::shared::").empty() ||
      fence.space == Space::SharedCluster)
    fence.space = Space::Shared;
  if (fence.kind != Kind::TensorMapProxy || !fence.ordering.acquires())
    return makeFence(fence);

  return [=, map = d.getAddress(0, Space::Generic)](Warp &warp) {
    forEachValue(
        warp, [&](unsigned lane) { return map.get(warp, lane); },
        [&](const Threads &threads, uint64_t address) {
          warp.launch.tell(
              &Listener::onFence, threads,
              Fence{fence.kind, fence.ordering, fence.space, address});
        });
  };
}

void tirxrt::sim::addFenceDecoders(Decoders &decoders) {
  decoders["fence"] = [](Decoder &d) {
    return decodeFence(d, Ordering::Semantics::AcquireRelease);
  };
  decoders["membar"] = [](Decoder &d) {
    return decodeFence(d, Ordering::Semantics::Sequential);
  };
  // A launch ends before the next begins, so a wait for it is over at once.
  decoders["griddepcontrol"] = [](Decoder &d) {
    return makeFence({d.takeOneOf("wait launch_dependents") == "wait"
                          ? Kind::WaitForGrid
                          : Kind::LaunchDependents});
  };
}
