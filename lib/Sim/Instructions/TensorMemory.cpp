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
  if (lane >= kTensorLanes || column + count > kTensorColumns ||
      (getColumnBits(column, count) & ~allocatedColumns) != 0) {
    thread.fail("out of bounds: lane " + Twine(lane) + ", columns " +
                Twine(column) + " to " + Twine(column + count - 1) +
                " of tensor memory are not allocated");
    static thread_local std::array<uint32_t, kTensorColumns> scratch;
    return scratch.data();
  }
  uint32_t *cells = &tensorMemory[lane * kTensorColumns + column];
  thread.observe(Access{kind, Space::TensorMemory, cells,
                        count * sizeof(uint32_t), thread.isAsynchronous});
  return cells;
}

void Block::drainTensorCore(uint64_t count) {
  for (; numTensorCoreDone < count; ++numTensorCoreDone) {
    tensorCoreQueue.front()();
    tensorCoreQueue.pop_front();
  }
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
    warp.block.lastAllocation = warp.getFirstThread();
    warp.waitUntil(
        "free columns of tensor memory",
        [=, &warp, thread = warp.getFirstThread(),
         address = slot.get(warp, 0)] {
          Block &block = warp.block;
          uint32_t first = 0;
          while (first < Block::kTensorColumns &&
                 (block.allocatedColumns & getColumnBits(first, count)) != 0)
            first += count;
          if (first == Block::kTensorColumns)
            return false;
          block.allocatedColumns |= getColumnBits(first, count);
          block.tensorMemory.resize(size_t(Block::kTensorLanes) *
                                    Block::kTensorColumns);
          for (unsigned lane = 0; lane < Block::kTensorLanes; ++lane)
            warp.launch.fillWithGarbage(
                &block.tensorMemory[lane * Block::kTensorColumns + first],
                count * sizeof(uint32_t));
          thread.write(slot.space, address, &first, sizeof(first),
                       sizeof(first));
          return true;
        });
  };
}

static Step deallocate(Decoder &d) {
  d.take("b32");
  return [address = d[0], columns = d[1]](Warp &warp) {
    auto count = static_cast<uint32_t>(warp.getUniform(columns));
    unsigned first = warp.getUniform(address) & UINT16_MAX;
    if (checkColumnCount(warp, count))
      warp.block.getTensorCells(warp.getFirstThread(), 0, first, count,
                                Access::Kind::Write);
    if (!warp.launch.failure)
      warp.block.allocatedColumns &= ~getColumnBits(first, count);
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

/// A load happens at once, since the ISA respects a true dependency on it. A
/// store happens when it is waited for.
static Step transfer(Decoder &d, bool isLoad) {
  StringRef shape = d.takeOneOf("32x32b 16x32bx2 16x64b 16x128b 16x256b");
  d.takePrefixed("x");
  d.take("b32");
  unsigned numHalves = d.take(isLoad ? "pack::16b" : "unpack::16b") ? 2 : 1;
  bool isSplit = shape == "16x32bx2";
  int64_t split = isSplit ? d.getInteger(isLoad ? 2 : 1) : 0;
  SmallVector<Register, 4> registers =
      d.getRegisters(d.getOperand(isLoad ? 0 : 1 + isSplit));
  std::vector<std::pair<unsigned, unsigned>> places;
  for (unsigned index = 0; index < registers.size(); ++index) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      auto [row, column] = place(shape, lane, index);
      places.emplace_back(row, column * numHalves + lane / 16 * split);
    }
  }

  return [=, address = d.getAddress(isLoad, Space::TensorMemory)](Warp &warp) {
    if (!warp.requireAllLanes())
      return;
    // Kernels in use name the first quarter of the lanes to mean their own.
    uint64_t base = address.get(warp, 0);
    unsigned named = base >> 16, own = warp.index % 4 * kWarpSize,
             height = shape == "32x32b" ? kWarpSize : kWarpSize / 2;
    if (named % height != 0 || (named >= kWarpSize && named - own >= kWarpSize))
      return warp.getFirstThread().fail(
          "this warp reaches only the lanes " + Twine(own) + " to " +
          Twine(own + kWarpSize - 1) + " of tensor memory, in steps of " +
          Twine(height) + ", but names lane " + Twine(named));
    auto getCells = [=, &warp, &places,
                     first = warp.getThread(0)](size_t index, unsigned lane) {
      auto [row, column] = places[index * kWarpSize + lane];
      return warp.block.getTensorCells(
          {&warp, lane, first.instruction, !isLoad},
          own + named % kWarpSize + row, (base & UINT16_MAX) + column,
          numHalves, isLoad ? Access::Kind::Read : Access::Kind::Write);
    };
    for (auto [index, reg] : llvm::enumerate(registers)) {
      for (unsigned lane = 0; isLoad && lane < kWarpSize; ++lane) {
        const uint32_t *cells = getCells(index, lane);
        warp[reg][lane] = numHalves == 1
                              ? cells[0]
                              : (cells[0] & UINT16_MAX) | cells[1] << 16;
      }
      if (isLoad)
        continue;
      warp.tensorStores.add([=, index = index, values = warp[reg]] {
        for (unsigned lane = 0; lane < kWarpSize; ++lane)
          for (unsigned half = 0; half < numHalves; ++half)
            getCells(index, lane)[half] =
                numHalves == 1 ? values[lane]
                               : values[lane] >> 16 * half & UINT16_MAX;
      });
    }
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
    warp.block.tensorCoreQueue.emplace_back(
        [=, &warp, actor = thread.later(),
         firstLane = unsigned(address.get(warp, thread.lane) >> 16),
         column = unsigned(address.get(warp, thread.lane) & UINT16_MAX)] {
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
                           block->getTensorCells(actor, lane,
                                                 column + 4 * chunk, 4,
                                                 Access::Kind::Write),
                           16, 16);
            }
          }
        });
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
      MBarrier *barrier = thread.findMBarrier(space, at);
      block.cluster.defer(barrier, [=, &block,
                                    count = block.numTensorCoreDone +
                                            block.tensorCoreQueue.size()] {
        block.drainTensorCore(count);
        thread.update(barrier, 1, 0);
      });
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
  if (!d.takePrefixed("fence::").empty())
    return forEachThread([](Warp &, Thread thread) {
      thread.observe(Synchronisation::Kind::Fence, nullptr);
    });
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
  return [completesStores = action == "wait::st"](Warp &warp) {
    if (warp.requireAllLanes() && completesStores) {
      warp.tensorStores.commit();
      warp.tensorStores.wait(0);
    }
  };
}

void tirxrt::sim::addTensorMemoryDecoders(Decoders &decoders) {
  decoders["tcgen05"] = decodeTensorCore;
}
