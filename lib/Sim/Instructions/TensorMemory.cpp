//===- TensorMemory.cpp - Allocation and synchronisation of tcgen05 -------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TensorCore.h"

using namespace tirxrt::sim;

static constexpr unsigned kColumnsPerBit = 32;
/// Only an exclusive allocation on sm_107 reaches further.
static constexpr unsigned kUsualColumns = 512;

static uint32_t getColumnBits(unsigned first, unsigned count) {
  return llvm::maskTrailingOnes<uint32_t>((first + count - 1) / kColumnsPerBit +
                                          1) &
         ~llvm::maskTrailingOnes<uint32_t>(first / kColumnsPerBit);
}

uint32_t *Block::getTensorCells(const Thread &thread, unsigned lane,
                                unsigned column, unsigned count,
                                Access::Kind kind) {
  if (lane >= kTensorLanes || uint64_t(column) + count > kTensorColumns ||
      (getColumnBits(column, count) & ~allocatedColumns) != 0) {
    thread.fail("out of bounds: lane " + Twine(lane) + ", columns " +
                Twine(column) + " to " + Twine(column + count - 1) +
                " of tensor memory are not allocated");
    static thread_local std::array<uint32_t, kTensorColumns> scratch;
    return scratch.data();
  }
  uint32_t *cells = &tensorMemory[lane * kTensorColumns + column];
  thread.touch(kind, Space::TensorMemory, this,
               (lane * kTensorColumns + column) * sizeof(uint32_t),
               reinterpret_cast<uint8_t *>(cells), count * sizeof(uint32_t));
  return cells;
}

void tirxrt::sim::issueToTensorCore(const WorkRef &work, unsigned group) {
  Block &block = work->issuers.warp->block;
  Thread thread = work->getThread();
  thread.isAsynchronous = false;
  if (group == 2 && (block.rank ^ 1) < block.cluster.blocks.size())
    thread.requireRunning(block.cluster.blocks[block.rank ^ 1]);
  block.tensorCore.push(work);
  block.cluster.issue(work);
}

static bool checkColumnCount(Warp &warp, uint32_t count, bool isExclusive) {
  unsigned limit = isExclusive && isRubin(warp.launch.program)
                       ? Block::kTensorColumns
                       : kUsualColumns;
  if (count < kColumnsPerBit || count > limit ||
      (isExclusive ? count % kColumnsPerBit != 0 : !llvm::isPowerOf2_32(count)))
    warp.getFirstThread().fail(Twine("tensor memory comes in ") +
                               (isExclusive ? "a multiple of 32 up to "
                                            : "a power of two from 32 to ") +
                               Twine(limit) + " columns, not " + Twine(count));
  return warp.requireAllLanes() && !warp.launch.failure;
}

static std::optional<uint32_t>
findFreeColumns(const Block &block, unsigned count, bool isExclusive) {
  if (block.allocatedColumns == 0)
    return 0;
  if (isExclusive || block.hasExclusiveColumns)
    return std::nullopt;
  for (uint32_t first = 0; first < kUsualColumns; first += count)
    if ((block.allocatedColumns & getColumnBits(first, count)) == 0)
      return first;
  return std::nullopt;
}

static Step allocate(Decoder &d) {
  d.take("b32");
  return [isExclusive = d.take("exclusive"),
          slot = d.getAddress(0, d.takeSpace()), columns = d[1]](Warp &warp) {
    auto count = static_cast<uint32_t>(warp.getUniform(columns));
    if (!checkColumnCount(warp, count, isExclusive))
      return;
    if (!warp.block.mayAllocate)
      return warp.getFirstThread().fail(
          "the CTA has given up its permit to allocate tensor memory");
    Block &block = warp.block;
    std::optional<uint32_t> found = findFreeColumns(block, count, isExclusive);
    if (!found)
      return warp.retry({"free columns of tensor memory"});
    uint32_t first = *found;
    block.hasExclusiveColumns = isExclusive;
    block.lastAllocation = warp.getFirstThread();
    block.allocatedColumns |= getColumnBits(first, count);
    block.tensorMemory.resize(size_t(Block::kTensorLanes) *
                              Block::kTensorColumns);
    for (unsigned lane = 0; lane < Block::kTensorLanes; ++lane)
      warp.launch.fillWithGarbage(
          &block.tensorMemory[lane * Block::kTensorColumns + first],
          count * sizeof(uint32_t));
    warp.launch.tell(&Listener::onAllocate, block, first, count);
    warp.getFirstThread().write(slot.space, slot.get(warp, 0), &first,
                                sizeof(first), sizeof(first));
  };
}

static Step deallocate(Decoder &d) {
  d.take("b32");
  return [isExclusive = d.take("exclusive"), address = d[0],
          columns = d[1]](Warp &warp) {
    auto count = static_cast<uint32_t>(warp.getUniform(columns));
    unsigned first = warp.getUniform(address) & UINT16_MAX;
    if (!checkColumnCount(warp, count, isExclusive))
      return;
    if (warp.block.allocatedColumns != 0 &&
        isExclusive != warp.block.hasExclusiveColumns)
      return warp.getFirstThread().fail(
          "tensor memory is freed with .exclusive exactly if it was allocated "
          "so");
    // Work that nobody has waited for lands while its columns are still there.
    Block &block = warp.block;
    for (unsigned rank : {block.rank, block.rank ^ 1})
      if (rank < block.cluster.blocks.size())
        block.cluster.blocks[rank].tensorCore.drain();
    for (Warp &other : block.warps)
      other.tensorStores.finish();
    for (unsigned lane = 0; lane < Block::kTensorLanes; ++lane)
      block.getTensorCells(warp.getFirstThread(), lane, first, count,
                           Access::Kind::Write);
    if (!warp.launch.failure)
      block.allocatedColumns &= ~getColumnBits(first, count);
  };
}

/// The tensor core works in order, so an arrival needs all that came before it.
static Step commit(Decoder &d) {
  d.ignore("mbarrier::arrive::one b64");
  StringRef width = d.takeOneOf(
      "multicast::cluster multicast::cluster::16b multicast::cluster::32b");
  std::optional<Register> multicast =
      width.empty() ? std::nullopt : std::optional(d[1]);
  Mask ranks = width.ends_with("32b") ? UINT32_MAX : UINT16_MAX;
  return forEachThread([=, address = d.getAddress(0, d.takeSpace())](
                           Warp &warp, Thread thread) {
    Block &block = warp.block;
    auto signal = [&](Space space, uint64_t at) {
      auto arrival =
          llvm::makeIntrusiveRefCnt<Work>(Work::Kind::TensorCommit, thread);
      arrival->barrier = thread.findMBarrier(space, at);
      arrival->arrivals = 1;
      block.tensorCore.push(arrival);
      block.cluster.issue(arrival);
    };
    uint64_t at = address.get(warp, thread.lane);
    if (!multicast)
      return signal(address.space, at);
    for (Mask rest = warp[*multicast][thread.lane] & ranks; rest != 0;
         rest &= rest - 1)
      signal(Space::SharedCluster, (at & ((1 << kRankShift) - 1)) |
                                       llvm::countr_zero(rest) << kRankShift);
  });
}

static Step decodeTensorCore(Decoder &d) {
  unsigned group = d.takePrefixed("cta_group::") == "2" ? 2 : 1;
  if (d.take("mma"))
    return decodeTensorCoreMMA(d, group);
  if (d.take("cp"))
    return decodeTensorCoreCopy(d, group);
  if (d.take("shift"))
    return decodeTensorCoreShift(d, group);
  if (d.take("commit"))
    return commit(d);
  if (StringRef side = d.takePrefixed("fence::"); !side.empty())
    return makeFence({side == "before_thread_sync"
                          ? Fence::Kind::BeforeThreadSync
                          : Fence::Kind::AfterThreadSync});
  d.takeAligned();
  StringRef action = d.takeOneOf(
      "alloc dealloc ld st wait::st wait::ld relinquish_alloc_permit");
  if (action.ends_with("alloc"))
    return action == "alloc" ? allocate(d) : deallocate(d);
  if (action == "ld" || action == "st")
    return decodeTensorTransfer(d, action == "ld");
  if (action == "relinquish_alloc_permit")
    return
        [](Warp &warp) { warp.block.mayAllocate &= !warp.requireAllLanes(); };
  if (action.empty())
    return d.unsupported();
  return [isForStores = action == "wait::st"](Warp &warp) {
    if (!warp.requireAllLanes())
      return;
    if (!isForStores)
      return warp.launch.tell(&Listener::onFence, warp.getThreads(),
                              Fence{Fence::Kind::TensorLoads});
    warp.tensorStores.commit();
    warp.tensorStores.wait(warp.getThreads(), 0);
  };
}

void tirxrt::sim::addTensorMemoryDecoders(Decoders &decoders) {
  decoders["tcgen05"] = decodeTensorCore;
}
