//===- GlobalMemory.h - What a grid can reach -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_GLOBALMEMORY_H
#define TIRX_LIB_SIM_GLOBALMEMORY_H

#include "TIRx/Sim/Simulator.h"

namespace tirxrt::sim {

/// Allocations by address. They may overlap, as views of one array do.
class GlobalMemory {
public:
  explicit GlobalMemory(std::vector<Allocation> allocations);
  GlobalMemory(const GlobalMemory &) = delete;

  /// Of those that hold `address`, one that allows the access, and of those the
  /// one that goes on furthest. If none holds it, `findNearest`.
  const Allocation *find(uint64_t address, bool writes) const;
  /// The one that a report names, unless all are far away.
  const Allocation *findNearest(uint64_t address) const;

private:
  /// Which go on furthest, of all that start at or before `start`.
  struct Reach {
    uint64_t start;
    const Allocation *any, *writable;
  };
  std::vector<Allocation> allocations;
  std::vector<Reach> reaches;
};

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_GLOBALMEMORY_H
