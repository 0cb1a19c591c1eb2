//===- SpecialRegisters.cpp - %tid and the like ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "SpecialRegisters.h"

#include "Machine.h"
#include "llvm/ADT/StringSwitch.h"

using namespace tirxrt::sim;

/// If nobody has said, there are as many as an H100 has.
static unsigned countSMs(const Warp &warp) {
  unsigned given = warp.launch.simulation.multiprocessors;
  return given != 0 ? given : 132;
}

static unsigned getWarpsPerSM(unsigned capability) {
  if (capability == 75 || capability == 107)
    return 32;
  return llvm::is_contained({70U, 80U, 90U, 100U, 103U}, capability) ? 64 : 48;
}

/// What the kernel has asked for, in the units in which a GPU hands it out.
static uint64_t countSharedBytes(const Warp &warp) {
  return llvm::alignTo(warp.block.sharedMemory.size() - Program::kSharedStart,
                       warp.launch.program.capability < 80 ? 256 : 128);
}

using Reader = void (*)(const Warp &, size_t axis, Lanes &);

static void readThreadId(const Warp &warp, size_t axis, Lanes &values) {
  Dim3 shape = warp.launch.blockShape,
       id = unflatten(warp.index * kWarpSize, shape);
  for (uint64_t &value : values) {
    value = id[axis];
    ++id[0];
    for (unsigned full = 0; full < 2 && id[full] == shape[full]; ++full) {
      id[full] = 0;
      ++id[full + 1];
    }
  }
}

static Reader findReader(StringRef name) {
#define READ(expression)                                                       \
  +[]([[maybe_unused]] const Warp &w, [[maybe_unused]] size_t axis,            \
      Lanes &values) {                                                         \
    for (unsigned lane = 0; lane < kWarpSize; ++lane)                          \
      values[lane] = expression;                                               \
  }
  return llvm::StringSwitch<Reader>(name)
      .Case("%tid", readThreadId)
      .Case("%ntid", READ(w.launch.blockShape[axis]))
      .Case("%ctaid", READ(w.block.id[axis]))
      .Case("%nctaid", READ(w.launch.grid[axis]))
      .Case("%clusterid", READ(w.block.cluster.id[axis]))
      .Case("%nclusterid",
            READ(w.launch.grid[axis] / w.launch.clusterShape[axis]))
      .Case("%cluster_ctaid", READ(w.block.idInCluster[axis]))
      .Case("%cluster_nctaid", READ(w.launch.clusterShape[axis]))
      .Case("%cluster_ctarank", READ(w.block.rank))
      .Case("%cluster_nctarank", READ(getVolume(w.launch.clusterShape)))
      .Case("%laneid", READ(lane))
      .Case("%warpid", READ(w.index))
      .Case("%nwarpid", READ(getWarpsPerSM(w.launch.program.capability)))
      .Case("%smid", READ(w.block.number % countSMs(w)))
      .Case("%nsmid", READ(countSMs(w)))
      .Case("WARP_SZ", READ(kWarpSize))
      .Case("%lanemask_eq", READ(1U << lane))
      .Case("%lanemask_lt", READ((1U << lane) - 1))
      .Case("%lanemask_le", READ((2U << lane) - 1))
      .Case("%lanemask_ge", READ(~0U << lane))
      .Case("%lanemask_gt", READ(~1U << lane))
      .Case("%dynamic_smem_size", READ(w.launch.dynamicSharedBytes))
      .Case("%total_smem_size", READ(countSharedBytes(w)))
      .Case("%aggr_smem_size",
            READ(countSharedBytes(w) + Program::kSharedStart))
      .Case("%envreg1", READ(w.launch.gridWorkspace >> 32))
      .Case("%envreg2", READ(w.launch.gridWorkspace))
      .Default(nullptr);
#undef READ
}

bool tirxrt::sim::isSpecialRegister(StringRef name) {
  auto [base, axis] = name.split('.');
  return findReader(base) && axis.size() <= 1 &&
         StringRef("xyz").contains(axis);
}

void tirxrt::sim::readSpecialRegister(StringRef name, const Warp &warp,
                                      Lanes &values) {
  auto [base, axis] = name.split('.');
  findReader(base)(warp, StringRef("xyz").find(axis), values);
}
