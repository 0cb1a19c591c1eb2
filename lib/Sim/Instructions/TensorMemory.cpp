//===- TensorMemory.cpp - tcgen05, but for its products -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Matrix.h"

using namespace tirxrt::sim;

static constexpr unsigned kColumnsPerBit = 32;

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

static bool checkColumnCount(Warp &warp, uint32_t count) {
  if (!llvm::isPowerOf2_32(count) || count < kColumnsPerBit ||
      count > Block::kTensorColumns)
    warp.getFirstThread().fail(
        "tensor memory comes in a power of two from 32 to 512 columns, not " +
        Twine(count));
  return warp.requireAllLanes() && !warp.launch.failure;
}

static Step allocate(Decoder &d) {
  d.take("b32");
  return [slot = d.getAddress(0, d.takeSpace()), columns = d[1]](Warp &warp) {
    auto count = static_cast<uint32_t>(warp.getUniform(columns));
    if (!checkColumnCount(warp, count))
      return;
    if (!warp.block.mayAllocate)
      return warp.getFirstThread().fail(
          "the CTA has given up its permit to allocate tensor memory");
    Block &block = warp.block;
    uint32_t first = 0;
    while (first < Block::kTensorColumns &&
           (block.allocatedColumns & getColumnBits(first, count)) != 0)
      first += count;
    if (first == Block::kTensorColumns)
      return warp.retry({"free columns of tensor memory"});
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
  return [address = d[0], columns = d[1]](Warp &warp) {
    auto count = static_cast<uint32_t>(warp.getUniform(columns));
    unsigned first = warp.getUniform(address) & UINT16_MAX;
    if (!checkColumnCount(warp, count))
      return;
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

/// The lane and column that register `index` of a thread's fragment lies at.
static std::pair<unsigned, unsigned> place(StringRef shape, unsigned lane,
                                           unsigned index) {
  if (shape == "32x32b")
    return {lane, index};
  if (shape == "16x32bx2")
    return {lane % 16, index};
  if (shape == "16x64b")
    return {lane / 4 + lane % 2 * 8, lane / 2 % 2 + 2 * index};
  if (shape == "16x128b")
    return {lane / 4 + index % 2 * 8, lane % 4 + index / 2 * 4};
  return {lane / 4 + index / 2 % 2 * 8,
          lane % 4 * 2 + index % 2 + index / 4 * 8};
}

namespace {
/// The cells that a warp's `tcgen05.ld` or `st` reaches, from its address.
class Fragment {
public:
  /// The second half of the warp lies `split` columns after the first.
  Fragment(StringRef shape, size_t numRegisters, unsigned numHalves,
           int64_t split);

  /// Runs `body(register, lane, cells)` for each register of each lane.
  template <typename Body>
  void forEach(const Thread &thread, unsigned lane, unsigned column,
               Access::Kind kind, Body body) const {
    std::array<uint32_t *, kWarpSize> starts;
    for (auto [start, run] : llvm::zip(starts, runs))
      start = thread.warp->block.getTensorCells(
          thread, lane + run.row, column + run.column, width, kind);
    for (size_t index = 0; index < cells.size(); ++index)
      body(index / kWarpSize, index % kWarpSize,
           starts[cells[index].first] + cells[index].second);
  }

private:
  /// `width` cells in a row, all of which are used.
  struct Run {
    unsigned row, column;
  };
  SmallVector<Run, 0> runs;
  unsigned width = 0;
  /// For each register and lane, the run and the place in it.
  SmallVector<std::pair<unsigned, unsigned>, 0> cells;
};
} // namespace

Fragment::Fragment(StringRef shape, size_t numRegisters, unsigned numHalves,
                   int64_t split) {
  bool isSplit = shape == "16x32bx2";
  for (unsigned run = 0; run < (shape == "32x32b" || isSplit ? 32 : 16); ++run)
    runs.push_back({isSplit ? run % 16 : run, unsigned(run / 16 * split)});
  for (unsigned index = 0; index < numRegisters; ++index) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      auto [row, column] = place(shape, lane, index);
      cells.emplace_back(isSplit ? lane : row, column * numHalves);
      width = std::max(width, (column + 1) * numHalves);
    }
  }
}

/// A load happens at once, since the ISA respects a true dependency on it.
static Step transfer(Decoder &d, bool isLoad) {
  StringRef shape = d.takeOneOf("32x32b 16x32bx2 16x64b 16x128b 16x256b");
  d.takePrefixed("x");
  d.take("b32");
  bool packs = d.take(isLoad ? "pack::16b" : "unpack::16b"),
       isSplit = shape == "16x32bx2";
  SmallVector<Register, 4> registers =
      d.getRegisters(d.getOperand(isLoad ? 0 : 1 + isSplit));
  if (shape.empty() || registers.empty() || registers.size() > 128)
    return d.unsupported("for this shape");
  Fragment fragment(shape, registers.size(), packs ? 2 : 1,
                    isSplit ? d.getInteger(isLoad ? 2 : 1) : 0);

  return [=, address = d.getAddress(isLoad, Space::TensorMemory)](Warp &warp) {
    if (!warp.requireAllLanes())
      return;
    // Kernels in use name the first quarter of the lanes to mean their own.
    uint64_t base = address.get(warp, 0);
    unsigned named = base >> 16, own = warp.index % kWarpsInGroup * kWarpSize,
             height = shape == "32x32b" ? kWarpSize : kWarpSize / 2;
    if (named % height != 0 || (named >= kWarpSize && named - own >= kWarpSize))
      return warp.getFirstThread().fail(
          "this warp reaches only the lanes " + Twine(own) + " to " +
          Twine(own + kWarpSize - 1) + " of tensor memory, in steps of " +
          Twine(height) + ", but names lane " + Twine(named));
    unsigned row = own + named % kWarpSize, column = base & UINT16_MAX;
    if (isLoad)
      return fragment.forEach(
          warp.getFirstThread(), row, column, Access::Kind::Read,
          [&](size_t index, unsigned lane, const uint32_t *cells) {
            warp[registers[index]][lane] =
                packs ? (cells[0] & UINT16_MAX) | cells[1] << 16 : cells[0];
          });

    WorkRef store = makeWork(
        Work::Kind::TensorStore, warp.getThreads(), [=, &fragment](Work &work) {
          fragment.forEach(work.getThread(), row, column, Access::Kind::Write,
                           [&](size_t index, unsigned lane, uint32_t *cells) {
                             uint32_t value = work.inputs[index][lane];
                             cells[0] = packs ? value & UINT16_MAX : value;
                             if (packs)
                               cells[1] = value >> 16;
                           });
        });
    store->inputs.reserve(registers.size());
    for (Register source : registers)
      store->capture(warp[source]);
    warp.tensorStores.add(store);
    warp.block.cluster.issue(store);
  };
}

static Step copyFromShared(Decoder &d, unsigned group) {
  StringRef shape = d.takeOneOf("128x256b 4x256b 128x128b 64x128b 32x128b"),
            warps = d.takeOneOf("warpx4 warpx2::02_13 warpx2::01_23");
  unsigned numChunks = shape.ends_with("256b") ? 2 : 1;
  // Four rows go to one lane of each warp.
  unsigned laneStep = shape == "4x256b" ? kWarpSize : 1;
  return forEachThread([=, address = d.getAddress(0, Space::TensorMemory),
                        descriptor = d[1]](Warp &warp, Thread thread) {
    std::optional<SharedMatrix> matrix = getTensorCoreMatrix(
        thread, warp[descriptor][thread.lane], /*isKMajor=*/true);
    if (!matrix)
      return;
    if (uint64_t named = address.get(warp, thread.lane) >> 16;
        named >= laneStep)
      return thread.fail("out of bounds: from lane " + Twine(named) +
                         ", this passes the last lane of tensor memory");
    auto copy = [=, &warp,
                 firstLane = unsigned(address.get(warp, thread.lane) >> 16),
                 column = unsigned(address.get(warp, thread.lane) &
                                   UINT16_MAX)](Work &work) {
      Thread actor = work.getThread();
      for (unsigned peer = 0; peer < group; ++peer) {
        unsigned rank = warp.block.rank ^ peer;
        Block *block =
            actor.findOwner(Space::SharedCluster, rank << kRankShift);
        for (unsigned lane = firstLane; block && lane < Block::kTensorLanes;
             lane += laneStep) {
          unsigned row = warps.empty()       ? lane / laneStep
                         : warps == "warpx4" ? lane % 32
                         : warps == "warpx2::02_13"
                             ? lane % 64
                             : lane % 32 + lane / 64 * 32;
          for (unsigned chunk = 0; chunk < numChunks; ++chunk)
            actor.read(Space::SharedCluster,
                       rank << kRankShift | matrix->locate(row, chunk),
                       block->getTensorCells(actor, lane, column + 4 * chunk, 4,
                                             Access::Kind::Write),
                       16, 16);
        }
      }
    };
    issueToTensorCore(makeWork(Work::Kind::TensorCopy, thread, copy), group);
  });
}

/// The tensor core works in order, so an arrival needs all that came before it.
static Step commit(Decoder &d) {
  d.ignore("mbarrier::arrive::one b64");
  std::optional<Register> multicast =
      d.take("multicast::cluster") ? std::optional(d[1]) : std::nullopt;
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
    for (Mask rest = warp[*multicast][thread.lane] & UINT16_MAX; rest != 0;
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
    return copyFromShared(d, group);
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
    return transfer(d, action == "ld");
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
