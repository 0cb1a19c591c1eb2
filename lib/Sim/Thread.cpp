//===- Thread.cpp - Addresses, and reports --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Names.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using llvm::formatv;

std::string tirxrt::sim::formatReport(const Thread &thread, StringRef severity,
                                      const Twine &message) {
  const Warp &warp = *thread.warp;
  Dim3 id =
      unflatten(warp.index * kWarpSize + thread.lane, warp.launch.blockShape);
  std::string report = formatv(
      "{0}:{1}: {2}: {3}, at '{4}' in block ({5:$[, ]}), thread ({6:$[, ]})",
      thread.instruction->file, thread.instruction->line, severity,
      message.str(), thread.instruction->opcode,
      llvm::make_range(warp.block.id.begin(), warp.block.id.end()),
      llvm::make_range(id.begin(), id.end()));
  if (unsigned device = warp.launch.started.placement.device)
    report += formatv(" on device {0}", device);
  return report;
}

std::unique_lock<std::mutex> tirxrt::sim::lockMemory(Space space) {
  static std::mutex mutex;
  return space == Space::Global || space == Space::Generic
             ? std::unique_lock(mutex)
             : std::unique_lock<std::mutex>();
}

void Thread::fail(const Twine &message) const {
  if (warp->launch.failure)
    return;
  warp->launch.culprit = *this;
  warp->launch.fail(formatReport(*this, "error", message));
}

bool Thread::requireRunning(const Block &block) const {
  if (&block == &warp->block || isAsynchronous)
    return true;
  if (block.exit && !warp->launch.failure) {
    fail(formatv("CTA {0} of the cluster has exited, and its memory is gone",
                 block.rank));
    *warp->launch.failure +=
        "\n" + formatReport(*block.exit, "note", "its last thread exited here");
  } else if (!block.cluster.hasMet &&
             !(block.hasSignalled && warp->block.hasSignalled)) {
    fail(formatv("CTA {0} of the cluster may not have started; wait at the "
                 "cluster's barrier first",
                 block.rank));
  }
  return !warp->launch.failure;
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
  Block *owner = nullptr;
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
    if (!nearest->members.empty()) {
      fail("only `multimem` can use a multicast address");
      return nullptr;
    }
    std::tie(data, start, extent, isWritable) = std::tie(
        nearest->data, nearest->address, nearest->size, nearest->isWritable);
    warp->block.hasSignalled |= instruction->ordering.isStrong();
  } else if (space == Space::Local) {
    extent = launch.program.localBytes;
    data = warp->localMemory.data() + lane * extent;
  } else if (space == Space::Param) {
    std::tie(data, extent, isWritable) =
        std::tuple(launch.parameters.data(), launch.parameters.size(), false);
  } else if (owner = findOwner(space, address);
             owner && requireRunning(*owner)) {
    address &= (1 << kRankShift) - 1;
    start = Program::kSharedStart;
    std::tie(data, extent) = std::tuple(owner->sharedMemory.data() + start,
                                        owner->sharedMemory.size() - start);
    space = Space::Shared;
  } else {
    return nullptr;
  }

  uint64_t offset = address - start;
  auto name = [&] {
    return nameElement(launch, space, address, readSourceLine(*instruction));
  };
  if (offset > extent || size > extent - offset)
    fail(formatv("out of bounds: {0} bytes at {1}, {2}", size, name().str(),
                 name().describeBounds(extent)));
  else if ((address & (alignment - 1)) != 0)
    fail(formatv("misaligned: {0} is not at a multiple of {1} bytes",
                 name().str(), alignment));
  else if (!isWritable && kind != Access::Kind::Read)
    fail(formatv("a write to {0}, which is read-only", name().str()));
  if (launch.failure)
    return nullptr;
  if (space != Space::Param)
    touch(kind, space, owner,
          space == Space::Local ? lane * extent + offset : address,
          data + offset, size);
  return data + offset;
}

SmallVector<uint64_t> Thread::findMembers(uint64_t address) const {
  const Allocation *range = warp->launch.findAllocation(address);
  if (!range || range->members.empty() ||
      address - range->address >= range->size) {
    fail(formatv("{0:x} is not a multicast address", address));
    return {};
  }
  return llvm::map_to_vector(range->members, [&](uint64_t member) {
    return member + (address - range->address);
  });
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

static std::unique_lock<std::mutex> lockIfStrong(const Instruction &instruction,
                                                 Space space) {
  return instruction.ordering.isStrong() ? lockMemory(space)
                                         : std::unique_lock<std::mutex>();
}

void Thread::read(Space space, uint64_t address, void *to, size_t size,
                  size_t alignment) const {
  const uint8_t *data =
      locate(space, address, size, alignment, Access::Kind::Read);
  std::unique_lock lock = lockIfStrong(*instruction, space);
  if (data)
    memcpy(to, data, size);
  else
    memset(to, 0, size);
}

void Thread::write(Space space, uint64_t address, const void *from, size_t size,
                   size_t alignment) const {
  uint8_t *data = locate(space, address, size, alignment, Access::Kind::Write);
  std::unique_lock lock = lockIfStrong(*instruction, space);
  if (data)
    memmove(data, from, size);
}

MBarrier *Thread::findMBarrier(Space space, uint64_t address) const {
  classify(space, address);
  Block *owner = findOwner(space, address);
  if (!owner || !requireRunning(*owner))
    return nullptr;
  if (space == Space::Shared &&
      static_cast<uint32_t>(address) >> kRankShift != owner->rank) {
    fail("this mbarrier is another CTA's, so needs the .shared::cluster form "
         "of the instruction");
    return nullptr;
  }
  address &= (1 << kRankShift) - 1;
  auto found = owner->mbarriers.find(address);
  if (found != owner->mbarriers.end())
    return &found->second;
  fail("no mbarrier has been initialised at " +
       nameElement(warp->launch, Space::Shared, address,
                   readSourceLine(*instruction))
           .str());
  return nullptr;
}
