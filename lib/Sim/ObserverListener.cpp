//===- ObserverListener.cpp - Feed the public Observer --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Machine.h"

using namespace tirxrt::sim;
using Event = Synchronisation::Kind;

namespace {
class ObserverListener : public Listener {
public:
  explicit ObserverListener(Observer &observer) : observer(observer) {}

  void afterInstruction(const Threads &threads,
                        const Footprint &footprint) override {
    report(threads, footprint, /*isAsynchronous=*/false);
  }
  void onProgress(Work &work, const Footprint &footprint) override {
    report(work.issuers, footprint, /*isAsynchronous=*/true);
  }
  void onFence(const Threads &threads, const Fence &fence) override {
    if (fence.kind != Fence::Kind::TensorLoads &&
        fence.kind != Fence::Kind::ProductRegisters)
      report(threads, Event::Fence, nullptr);
  }
  void onMeet(const Threads &threads) override {
    report(threads, Event::Arrive, threads.warp);
    report(threads, Event::Wait, threads.warp);
  }
  void onArrive(const Threads &threads, Barrier &barrier,
                const Arrival &) override {
    report(threads, Event::Arrive, &barrier);
  }
  void onPass(const Threads &threads, Barrier &barrier, Ordering) override {
    report(threads, Event::Wait, &barrier);
  }

private:
  static Actor getActor(const Threads &threads, unsigned lane) {
    return {threads.warp->block.number, threads.warp->index * kWarpSize + lane,
            threads.instruction->file, threads.instruction->line};
  }
  void report(const Threads &threads, const Footprint &footprint,
              bool isAsynchronous) {
    for (const Touch &touch : footprint.touches)
      if (touch.space != Space::Local)
        observer.onAccess(
            getActor(threads, touch.lane),
            {touch.kind, touch.space, touch.data, touch.size, isAsynchronous});
  }
  void report(const Threads &threads, Event kind, const void *object) {
    forEachLaneOf(threads.lanes, [&](unsigned lane) {
      observer.onSynchronisation(getActor(threads, lane), {kind, object});
    });
  }

  Observer &observer;
};
} // namespace

std::unique_ptr<Listener>
tirxrt::sim::createObserverListener(Observer &observer) {
  return std::make_unique<ObserverListener>(observer);
}
