//===- Simulator.cpp - C API for the PTX simulator ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx-c/Simulator.h"

#include "TIRx/Sim/Simulator.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Wrap.h"

using tirxrt::sim::Simulation;

DEFINE_C_API_PTR_METHODS(TirxSimulation, Simulation)

TirxSimulation tirxSimulationCreate() { return wrap(new Simulation()); }
void tirxSimulationDestroy(TirxSimulation simulation) {
  delete unwrap(simulation);
}
TirxSimulation tirxSimulationMakeCurrent(TirxSimulation simulation) {
  return wrap(tirxrt::sim::makeCurrent(unwrap(simulation)));
}

void tirxSimulationAddMemory(TirxSimulation simulation, MlirStringRef name,
                             void *data, size_t size, bool isWritable) {
  unwrap(simulation)
      ->memory.push_back(
          {unwrap(name).str(), static_cast<uint8_t *>(data), size, isWritable});
}

void tirxSimulationMapMemory(TirxSimulation simulation, MlirStringRef name,
                             void *data, size_t size, bool isWritable,
                             uint64_t address) {
  tirxSimulationAddMemory(simulation, name, data, size, isWritable);
  unwrap(simulation)->memory.back().address = address;
}

void tirxSimulationSetSeed(TirxSimulation simulation, uint64_t seed) {
  unwrap(simulation)->seed = seed;
}
void tirxSimulationSetStepLimit(TirxSimulation simulation, uint64_t limit) {
  unwrap(simulation)->stepLimit = limit;
}

void tirxSimulationSetProgressCallback(TirxSimulation simulation,
                                       bool (*callback)(TirxProgress, void *),
                                       void *userData) {
  unwrap(simulation)->onProgress = [=](const tirxrt::sim::Progress &progress) {
    return callback(
        {progress.finishedBlocks, progress.numBlocks, progress.instructions},
        userData);
  };
}

uint64_t tirxSimulationGetInstructions(TirxSimulation simulation) {
  return unwrap(simulation)->instructions;
}

const void *tirxGetSimulatorDriver() { return &tirxrt::sim::getDriver(); }
