//===- TensorCoreCopy.cpp - tcgen05.cp and tcgen05.shift ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "SharedMatrix.h"
#include "TensorCore.h"

using namespace tirxrt::sim;

/// Issues work that runs `body(actor, block)` for each CTA of the group.
template <typename Body>
static void issueCopy(const Thread &thread, unsigned group, Body body) {
  auto copy = [=](Work &work) {
    Thread actor = work.getThread();
    for (unsigned peer = 0; peer < group; ++peer)
      if (Block *block =
              actor.findOwner(Space::SharedCluster,
                              (actor.warp->block.rank ^ peer) << kRankShift))
        body(actor, *block);
  };
  issueToTensorCore(makeWork(Work::Kind::TensorCopy, thread, copy), group);
}

/// The row of the source that each lane of tensor memory gets.
static std::array<uint8_t, Block::kTensorLanes> takeRows(Decoder &d,
                                                         unsigned laneStep) {
  StringRef warps = d.takeOneOf("warpx4 warpx2::02_13 warpx2::01_23");
  std::array<uint8_t, Block::kTensorLanes> rows;
  for (auto [lane, row] : llvm::enumerate(rows))
    row = warps.empty()              ? lane / laneStep
          : warps == "warpx4"        ? lane % 32
          : warps == "warpx2::02_13" ? lane % 64
                                     : lane % 32 + lane / 64 * 32;
  return rows;
}

Step tirxrt::sim::decodeTensorCoreCopy(Decoder &d, unsigned group) {
  StringRef shape = d.takeOneOf("128x256b 4x256b 128x128b 64x128b 32x128b"),
            packing = d.take("b8x16") ? d.takeOneOf("b4x16_p64 b6x16_p32") : "";
  unsigned numChunks = shape.ends_with("256b") ? 2 : 1,
           packedBits = packing.empty() ? 0 : packing[1] - '0';
  // Four rows go to one lane of each warp.
  unsigned laneStep = shape == "4x256b" ? kWarpSize : 1;
  return forEachThread([=, rows = takeRows(d, laneStep),
                        address = d.getAddress(0, Space::TensorMemory),
                        descriptor = d[1]](Warp &warp, Thread thread) {
    std::optional<SharedMatrix> matrix = SharedMatrix::getForTensorCore(
        thread, warp[descriptor][thread.lane], /*isKMajor=*/true);
    if (!matrix)
      return;
    uint64_t start = address.get(warp, thread.lane);
    unsigned firstLane = start >> 16, column = start & UINT16_MAX;
    if (firstLane >= laneStep)
      return thread.fail("out of bounds: from lane " + Twine(firstLane) +
                         ", this passes the last lane of tensor memory");
    issueCopy(thread, group, [=, &rows](const Thread &actor, Block &block) {
      for (unsigned lane = firstLane; lane < Block::kTensorLanes;
           lane += laneStep) {
        for (unsigned chunk = 0; chunk < numChunks; ++chunk) {
          uint32_t *cells = block.getTensorCells(
              actor, lane, column + 4 * chunk, 4, Access::Kind::Write);
          std::array<uint8_t, SharedMatrix::kChunkBytes> bytes;
          actor.read(Space::SharedCluster,
                     block.rank << kRankShift |
                         matrix->locate(rows[lane], chunk),
                     bytes.data(), bytes.size(), bytes.size());
          if (packedBits != 0)
            bytes = unpackToBytes(bytes.data(), packedBits,
                                  getShiftInByte(packedBits));
          memcpy(cells, bytes.data(), bytes.size());
        }
      }
    });
  });
}

/// In the lanes of every warp, each but the last takes 32 bytes from the next.
Step tirxrt::sim::decodeTensorCoreShift(Decoder &d, unsigned group) {
  constexpr unsigned numColumns = 8;
  d.take("down");
  return forEachThread([=, address = d.getAddress(0, Space::TensorMemory)](
                           Warp &warp, Thread thread) {
    uint64_t start = address.get(warp, thread.lane);
    if ((start >> 16) % kWarpSize != 0 || start >> 16 >= Block::kTensorLanes)
      return thread.fail(
          "a shift must start in lane 0, 32, 64 or 96 of tensor memory");
    issueCopy(thread, group, [start](const Thread &actor, Block &block) {
      auto getCells = [&](unsigned lane, Access::Kind kind) {
        return block.getTensorCells(actor, lane, start & UINT16_MAX, numColumns,
                                    kind);
      };
      for (unsigned lane = 1; lane < Block::kTensorLanes; ++lane) {
        if (lane % kWarpSize == 0)
          continue;
        const uint32_t *from = getCells(lane, Access::Kind::Read);
        memmove(getCells(lane - 1, Access::Kind::Write), from,
                numColumns * sizeof(uint32_t));
      }
    });
  });
}
