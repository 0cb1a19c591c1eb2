//===- Deed.h - Who did something, where and when -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// These outlive the warps and the launches that they speak of.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_DEED_H
#define TIRX_LIB_SIM_CHECK_DEED_H

#include "Clock.h"
#include "Machine.h"

namespace tirxrt::sim::check {

/// An instruction on one of the author's lines.
struct Source {
  std::string file, opcode;
  unsigned line;
  Ordering ordering;
};

/// Each warp is several agents: its lanes, and queues of their work.
enum class Stream : uint8_t { Lanes, Copies, TensorCore, NumStreams };
inline constexpr uint32_t kFirstBarrierAgent = 1 << 16;

/// A grid's place among all others.
struct GridOrder : llvm::RefCountedBase<GridOrder>, Placement {
  explicit GridOrder(const Placement &placement) : Placement(placement) {}

  /// Whether `other` is sure to have ended when this starts.
  bool comesAfter(const GridOrder &other) const {
    return other.position < countEnded(other.stream);
  }
  uint64_t countEnded(unsigned inStream) const {
    return inStream < endedGrids.size() ? endedGrids[inStream] : 0;
  }
  /// In a clock, this says that it and those before it in its stream have
  /// ended.
  Stamp getEnd() const { return {{0, stream}, kAllLanes, position + 1}; }

  /// How many grids its stream had before it.
  uint64_t position = 0;
  Time start = 0;
  /// Whether it cannot let the next start before those have ended.
  bool hasWaited = false;
};

struct Cta : llvm::RefCountedBase<Cta> {
  Cta(Block &block, Ref<GridOrder> grid, uint32_t cluster)
      : grid(std::move(grid)), cluster(cluster), rank(block.rank), id(block.id),
        shape(block.cluster.launch.blockShape), block(&block) {}

  Agent getAgent(unsigned warp, Stream stream = Stream::Lanes) const {
    return {cluster, (rank * kWarpSize + warp) * uint32_t(Stream::NumStreams) +
                         uint32_t(stream)};
  }
  /// The narrowest scope that holds both.
  MemoryScope getScopeWith(const Cta &other) const {
    return this == &other                       ? MemoryScope::CTA
           : cluster == other.cluster           ? MemoryScope::Cluster
           : grid->device == other.grid->device ? MemoryScope::GPU
                                                : MemoryScope::System;
  }

  Ref<GridOrder> grid;
  /// This counts through all launches, from 1.
  uint32_t cluster;
  unsigned rank;
  Dim3 id, shape;
  /// Null once its cluster has ended.
  Block *block;
  /// By then, when that cluster last released anything to others.
  Time lastRelease = 0;
};

/// Which lanes of one instruction touched which of the host's bytes.
class LaneMap {
public:
  void add(const Touch &touch) {
    if (!runs.empty() && runs.back().tryToExtend(touch))
      return;
    runs.push_back({touch.data, 0, touch.size, touch.lane, 1});
  }
  Mask getLanesAt(const uint8_t *byte) const {
    Mask lanes = 0;
    for (const Run &run : runs)
      lanes |= run.getLanesAt(byte);
    return lanes;
  }
  bool operator==(const LaneMap &other) const { return runs == other.runs; }
  const uint8_t *getStart() const {
    return runs.empty() ? nullptr : runs.front().start;
  }

private:
  /// Lanes in a row, whose bytes lie `stride` apart, or for 0 are the same.
  struct Run {
    bool tryToExtend(const Touch &touch) {
      uintptr_t distance = uintptr_t(touch.data) - uintptr_t(start);
      if (touch.size != size || touch.lane != firstLane + count)
        return false;
      if (count == 1 && distance >= size && distance <= UINT32_MAX)
        stride = distance;
      bool fits = distance == uintptr_t(stride) * count;
      count += fits;
      return fits;
    }
    Mask getLanesAt(const uint8_t *byte) const {
      uintptr_t offset = uintptr_t(byte) - uintptr_t(start);
      if (offset >= uintptr_t(stride) * (count - 1) + size)
        return 0;
      if (stride == 0)
        return llvm::maskTrailingOnes<Mask>(count) << firstLane;
      return Mask(offset % stride < size) << (firstLane + offset / stride);
    }
    bool operator==(const Run &other) const {
      return std::tie(start, stride, size, firstLane, count) ==
             std::tie(other.start, other.stride, other.size, other.firstLane,
                      other.count);
    }

    const uint8_t *start;
    uint32_t stride, size;
    uint8_t firstLane, count;
  };
  SmallVector<Run, 1> runs;
};

/// One instruction of some lanes of a warp, with any work that it issued.
struct Deed : llvm::RefCountedBase<Deed> {
  Agent getAgent(Stream stream = Stream::Lanes) const {
    return cta->getAgent(warp, stream);
  }
  Stamp getStamp() const { return {getAgent(), lanes, time}; }
  bool isInWarpOf(const Deed &other) const {
    return cta == other.cta && warp == other.warp;
  }
  /// Those that touched `byte`.
  Mask getLanesAt(const uint8_t *byte) const {
    return isSplitByLane() ? laneMap.getLanesAt(byte) : lanes;
  }
  bool isSplitByLane() const { return laneMap.getStart() != nullptr; }

  /// `tcgen05.mma` or `cp`, which run in order, as do the `wgmma`s of a warp.
  bool isOnTensorCore() const {
    return work == Work::Kind::TensorProduct || work == Work::Kind::TensorCopy;
  }
  bool isInAsyncProxy() const {
    return isOnTensorCore() || work == Work::Kind::BulkCopy ||
           work == Work::Kind::WarpgroupProduct;
  }

  uint8_t warp = 0;
  /// It has `work`, or is `tcgen05.ld`.
  bool isAsynchronous = false;
  std::optional<Work::Kind> work;
  Mask lanes = 0;
  const Source *source = nullptr;
  Ref<Cta> cta;
  Time time = 0;

  /// When its own lanes had waited for it to read, and to end.
  Time readAt = kNever, doneAt = kNever;
  /// Who knows of this knows that it has ended. With no lanes, nobody can.
  Stamp witness = {};
  /// As in `Work`.
  uint64_t pipeline = 0;
  LaneMap laneMap;
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_DEED_H
