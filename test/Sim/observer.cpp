//===- observer.cpp - Watch a simulated kernel ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

// RUN: tirx-observer-test | FileCheck %s

#include "TIRx/Sim/Observer.h"
#include "TIRx/Sim/Simulator.h"

#include <cstdio>

using namespace tirxrt;

// The copy takes effect only at the wait, after the barrier.
//      CHECK: line 1: thread 0 arrives
// CHECK-NEXT: line 1: thread 0 waits
// CHECK-NEXT: line 2: thread 0 writes 4 shared bytes later
// CHECK-NEXT: line 2: thread 0 reads 4 global bytes later
// CHECK-NEXT: line 3: thread 0 fences
// CHECK-NEXT: line 4: thread 0 updates 4 global bytes
// CHECK-NEXT: status 0
static constexpr char kPTX[] = R"(
.file 1 "author.py"
.visible .entry k(.param .u64 pointer) {
  .reg .b64 p;
  .shared .align 4 .b8 s[4];
  ld.param.u64 p, [pointer];
  .loc 1 2 0
  cp.async.ca.shared.global [s], [p], 4;
  .loc 1 1 0
  bar.sync 0;
  cp.async.wait_all;
  .loc 1 3 0
  fence.acq_rel.gpu;
  .loc 1 4 0
  red.global.add.u32 [p], 1;
})";

namespace {
struct Printer : sim::Observer {
  void onAccess(const sim::Actor &actor, const sim::Access &access) override {
    const char *verbs[] = {"reads", "writes", "updates"};
    printf("line %u: thread %u %s %zu %s bytes%s\n", actor.line, actor.thread,
           verbs[static_cast<int>(access.kind)], access.size,
           access.space == sim::Space::Shared ? "shared" : "global",
           access.isAsynchronous ? " later" : "");
  }
  void onSynchronisation(const sim::Actor &actor,
                         const sim::Synchronisation &event) override {
    const char *verbs[] = {"arrives", "waits", "fences"};
    printf("line %u: thread %u %s\n", actor.line, actor.thread,
           verbs[static_cast<int>(event.kind)]);
  }
};
} // namespace

int main() {
  uint32_t word = 0;
  auto *data = reinterpret_cast<uint8_t *>(&word);
  Printer printer;
  sim::Simulation simulation;
  simulation.memory.push_back({"word", data, sizeof(word), true});
  simulation.observer = &printer;
  sim::makeCurrent(&simulation);

  const cuda::Driver &driver = sim::getDriver();
  cuda::Library library = nullptr;
  cuda::Kernel kernel = nullptr;
  cuda::LaunchConfig config{{1, 1, 1}, {1, 1, 1}, 0, nullptr, nullptr, 0};
  void *parameters[] = {static_cast<void *>(&data)};
  driver.libraryLoadData(&library, kPTX, nullptr, nullptr, 0, nullptr, nullptr,
                         0);
  driver.libraryGetKernel(&kernel, library, "k");
  printf("status %d\n",
         driver.launchKernelEx(&config, kernel, parameters, nullptr));
  driver.libraryUnload(library);
}
