//===- Simulator.h - Run PTX on the CPU -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_SIM_SIMULATOR_H
#define TIRX_SIM_SIMULATOR_H

#include "TIRx/Runtime/Driver.h"
#include "TIRx/Sim/Checker.h"

#include <functional>
#include <string>
#include <vector>

namespace tirxrt::sim {

class Observer;

/// Host memory that kernels may reach as global memory.
struct Allocation {
  std::string name;
  uint8_t *data;
  size_t size;
  bool isWritable;
  /// Where kernels see it, which unless it is changed is where the host does.
  uint64_t address = reinterpret_cast<uintptr_t>(data);
  /// If an element has a size, reports give subscripts. Strides count elements.
  unsigned elementBytes = 0;
  std::vector<int64_t> shape = {}, strides = {};
};

struct Progress {
  uint64_t finishedBlocks, numBlocks, instructions;
};

/// The surroundings in which simulated kernels run.
struct Simulation {
  std::vector<Allocation> memory;
  /// Decides the order of warps, the garbage in fresh memory, and when
  /// asynchronous work happens. With 0 that is as late as it may be.
  uint64_t seed = 0;
  /// A warp that runs more instructions than this is reported as endless.
  uint64_t stepLimit = 100'000'000;
  /// Called several times a second. It returns false to stop the launch.
  std::function<bool(const Progress &)> onProgress;
  /// If set, it is told of each access and each synchronisation.
  Observer *observer = nullptr;
  /// The warp instructions that have been run so far.
  uint64_t instructions = 0;
  /// If set, it checks each launch. What it finds does not fail the launch.
  std::shared_ptr<Checker> checker = nullptr;
};

/// Sets the simulation of this thread, and returns the previous one.
Simulation *makeCurrent(Simulation *simulation);

/// A driver whose images are PTX text, and whose launches run to their end in
/// the current simulation. `getErrorString` gives the full report of the
/// thread's last failure.
const cuda::Driver &getDriver();

} // namespace tirxrt::sim

#endif // TIRX_SIM_SIMULATOR_H
