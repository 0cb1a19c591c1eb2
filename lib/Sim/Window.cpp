//===- Window.cpp - Memory that needs no check of each access -------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Window.h"

using namespace tirxrt::sim;

static Window findArray(const Thread &thread, uint64_t address,
                        Access::Kind kind) {
  bool writes = kind != Access::Kind::Read;
  // A strong access may be a signal, which `locate` takes note of.
  const Allocation *array =
      thread.instruction->ordering.isStrong()
          ? nullptr
          : thread.warp->launch.findAllocation(address, writes);
  if (!array || !array->data || (writes && !array->isWritable))
    return {};
  return {array->address, array->size, array->data,   0,
          Space::Global,  nullptr,     array->address};
}

static Window findShared(const Thread &thread, Space space, uint64_t address) {
  Block *owner = &thread.warp->block;
  uint64_t rank = address >> kRankShift;
  // Only asynchronous work may take it for granted that another CTA runs.
  if (space == Space::SharedCluster && thread.isAsynchronous &&
      rank < owner->cluster.blocks.size())
    owner = &owner->cluster.blocks[rank];
  if (rank != owner->rank && (space != Space::Shared || rank != 0))
    return {};
  constexpr uint64_t first = Program::kSharedStart;
  return {(rank << kRankShift) + first,
          owner->sharedMemory.size() - first,
          owner->sharedMemory.data() + first,
          0,
          Space::Shared,
          owner,
          first};
}

static Window findInSpace(const Thread &thread, Space space, uint64_t address,
                          Access::Kind kind) {
  Launch &launch = thread.warp->launch;
  if (space == Space::Global)
    return findArray(thread, address, kind);
  if (space == Space::Local)
    return {0, launch.program.localBytes, thread.warp->localMemory.data(),
            launch.program.localBytes, space};
  if (space != Space::Param)
    return findShared(thread, space, address);
  return {0, kind == Access::Kind::Read ? launch.parameters.size() : 0,
          launch.parameters.data(), 0, space};
}

Window Window::find(const Thread &thread, Space space, uint64_t address,
                    Access::Kind kind) {
  uint64_t inSpace = address;
  if (space == Space::Generic)
    Thread::classify(space, inSpace);
  if (space == Space::Param && inSpace >= Program::kCallParameterStart) {
    space = Space::Local;
    inSpace -= Program::kCallParameterStart;
  }
  Window window = findInSpace(thread, space, inSpace, kind);
  window.start += address - inSpace;
  return window;
}
