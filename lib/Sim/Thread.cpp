//===- Thread.cpp - Addresses, and reports --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Machine.h"

#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using llvm::formatv;

std::string tirxrt::sim::formatReport(const Thread &thread, StringRef severity,
                                      const Twine &message) {
  const Warp &warp = *thread.warp;
  Dim3 id =
      unflatten(warp.index * kWarpSize + thread.lane, warp.launch.blockShape);
  return formatv(
      "{0}:{1}: {2}: {3}, at '{4}' in block ({5:$[, ]}), thread ({6:$[, ]})",
      thread.instruction->file, thread.instruction->line, severity,
      message.str(), thread.instruction->opcode,
      llvm::make_range(warp.block.id.begin(), warp.block.id.end()),
      llvm::make_range(id.begin(), id.end()));
}

void Thread::fail(const Twine &message) const {
  if (!warp->launch.failure)
    warp->launch.fail(formatReport(*this, "error", message));
}

static Actor getActor(const Thread &thread) {
  return {thread.warp->block.number,
          thread.warp->index * kWarpSize + thread.lane,
          thread.instruction->file, thread.instruction->line};
}

void Thread::observe(const Access &access) const {
  warp->launch.effects += access.kind == Access::Kind::Write;
  if (Observer *observer = warp->launch.simulation.observer)
    observer->onAccess(getActor(*this), access);
}

void Thread::observe(Synchronisation::Kind kind, const void *object) const {
  warp->launch.effects += kind == Synchronisation::Kind::Arrive;
  if (Observer *observer = warp->launch.simulation.observer)
    observer->onSynchronisation(getActor(*this), {kind, object});
}

void Thread::classify(Space &space, uint64_t &address) {
  if (space != Space::Generic)
    return;
  space = Space::Global;
  for (Space other : {Space::SharedCluster, Space::Local, Space::Param}) {
    if (address >> 32 == getWindow(other) >> 32) {
      space = other;
      address -= getWindow(other);
    }
  }
}

Block *Thread::findOwner(Space space, uint64_t address) const {
  unsigned rank = static_cast<uint32_t>(address) >> kRankShift;
  // A CTA's own window also answers to addresses with no rank in them.
  if (space == Space::Shared && (rank == 0 || rank == warp->block.rank))
    return &warp->block;
  if (space == Space::SharedCluster && rank < warp->block.cluster.blocks.size())
    return &warp->block.cluster.blocks[rank];
  fail(formatv("{0:x} is not an address in the shared memory of this {1}",
               address, space == Space::Shared ? "CTA" : "cluster"));
  return nullptr;
}

uint8_t *Thread::locate(Space space, uint64_t address, size_t size,
                        size_t alignment, Access::Kind kind) const {
  // A parameter whose address is taken lies in global memory.
  if (space == Space::Global && address >> 32 == getWindow(Space::Param) >> 32)
    space = Space::Generic;
  classify(space, address);
  Launch &launch = warp->launch;
  StringRef name;
  uint8_t *data = nullptr;
  uint64_t start = 0, extent = 0;
  bool isWritable = true;
  if (space == Space::Param && address >= Program::kCallParameterStart) {
    space = Space::Local;
    address -= Program::kCallParameterStart;
  }
  if (space == Space::Global) {
    const Allocation *nearest =
        launch.findAllocation(address, kind != Access::Kind::Read);
    if (!nearest) {
      fail(formatv(
          "out of bounds: {0:x} is in no array that the kernel was given",
          address));
      return nullptr;
    }
    std::tie(name, data, extent, isWritable) = std::tie(
        nearest->name, nearest->data, nearest->size, nearest->isWritable);
    start = nearest->address;
  } else if (space == Space::Local) {
    extent = launch.program.localBytes;
    std::tie(name, data) =
        std::pair("local memory", warp->localMemory.data() + lane * extent);
  } else if (space == Space::Param) {
    std::tie(name, data, extent, isWritable) =
        std::tuple("the parameters", launch.parameters.data(),
                   launch.parameters.size(), false);
  } else if (Block *owner = findOwner(space, address)) {
    address &= (1 << kRankShift) - 1;
    start = Program::kSharedStart;
    std::tie(name, data, extent) =
        std::tuple("shared memory", owner->sharedMemory.data() + start,
                   owner->sharedMemory.size() - start);
    space = Space::Shared;
  } else {
    return nullptr;
  }

  uint64_t offset = address - start;
  if (offset > extent || size > extent - offset)
    fail(formatv("out of bounds: {0} bytes at offset {1} of {2}, which has {3}",
                 size, static_cast<int64_t>(offset), name, extent));
  else if ((address & (alignment - 1)) != 0)
    fail(formatv(
        "misaligned: offset {0} of {1} is not at a multiple of {2} bytes",
        offset, name, alignment));
  else if (!isWritable && kind != Access::Kind::Read)
    fail(formatv("a write to {0}, which is read-only", name));
  if (launch.failure)
    return nullptr;
  if (space == Space::Global || space == Space::Shared)
    observe(Access{kind, space, data + offset, size, isAsynchronous});
  return data + offset;
}

size_t Thread::countBytesLeft(Space space, uint64_t address) const {
  classify(space, address);
  uint64_t end = warp->block.sharedMemory.size();
  if (space != Space::Global)
    address &= (1 << kRankShift) - 1;
  else if (const Allocation *array = warp->launch.findAllocation(address))
    end = array->address + array->size;
  return end - std::min(end, address);
}

void Thread::read(Space space, uint64_t address, void *to, size_t size,
                  size_t alignment) const {
  if (const uint8_t *data =
          locate(space, address, size, alignment, Access::Kind::Read))
    memcpy(to, data, size);
  else
    memset(to, 0, size);
}

void Thread::write(Space space, uint64_t address, const void *from, size_t size,
                   size_t alignment) const {
  if (uint8_t *data =
          locate(space, address, size, alignment, Access::Kind::Write))
    memmove(data, from, size);
}

MBarrier *Thread::findMBarrier(Space space, uint64_t address) const {
  classify(space, address);
  Block *owner = findOwner(space, address);
  if (!owner)
    return nullptr;
  if (space == Space::Shared &&
      static_cast<uint32_t>(address) >> kRankShift != owner->rank) {
    fail("this mbarrier is another CTA's, so needs the .shared::cluster form "
         "of the instruction");
    return nullptr;
  }
  auto found = owner->mbarriers.find(address & ((1 << kRankShift) - 1));
  if (found != owner->mbarriers.end())
    return &found->second;
  fail(formatv("no mbarrier has been initialised at the shared address {0:x}",
               address));
  return nullptr;
}

void Thread::update(MBarrier *barrier, int32_t arrivals,
                    int32_t bytesExpected) const {
  if (!barrier)
    return;
  observe(Synchronisation::Kind::Arrive, barrier);
  barrier->transactions += bytesExpected;
  barrier->pending -= arrivals;
  if (barrier->pending < 0)
    return fail(formatv(
        "more arrivals at an mbarrier than the {0} that its phase expects",
        barrier->expected));
  if (barrier->pending == 0 && barrier->transactions == 0)
    *barrier = {barrier->expected, barrier->expected, 0, barrier->phase + 1,
                false};
}
