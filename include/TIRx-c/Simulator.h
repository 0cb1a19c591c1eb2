//===- Simulator.h - C API for the PTX simulator --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// A launcher of a `TirxTargetSimulator` executable runs its kernels within the
// simulation that is current on its thread.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_INCLUDE_TIRX_C_SIMULATOR_H
#define TIRX_INCLUDE_TIRX_C_SIMULATOR_H

#include "TIRx-c/Runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

TIRX_DEFINE_HANDLE(TirxSimulation);

MLIR_CAPI_EXPORTED TirxSimulation tirxSimulationCreate(void);
MLIR_CAPI_EXPORTED void tirxSimulationDestroy(TirxSimulation simulation);

/// Returns the one that was current before. Either may be null.
MLIR_CAPI_EXPORTED TirxSimulation
tirxSimulationMakeCurrent(TirxSimulation simulation);

/// Lets kernels reach these bytes as global memory. Errors call them `name`.
MLIR_CAPI_EXPORTED void tirxSimulationAddMemory(TirxSimulation simulation,
                                                MlirStringRef name, void *data,
                                                size_t size, bool isWritable);

/// The same, but kernels see the bytes at `address`, which is below 2^56.
MLIR_CAPI_EXPORTED void tirxSimulationMapMemory(TirxSimulation simulation,
                                                MlirStringRef name, void *data,
                                                size_t size, bool isWritable,
                                                uint64_t address);

/// The seed decides the order of warps, and the garbage in fresh memory.
MLIR_CAPI_EXPORTED void tirxSimulationSetSeed(TirxSimulation simulation,
                                              uint64_t seed);
/// A warp that runs more instructions than this is reported as endless.
MLIR_CAPI_EXPORTED void tirxSimulationSetStepLimit(TirxSimulation simulation,
                                                   uint64_t limit);

typedef struct TirxProgress {
  uint64_t finishedBlocks, numBlocks, instructions;
} TirxProgress;

/// It is called several times a second, and returns false to stop the launch.
MLIR_CAPI_EXPORTED void
tirxSimulationSetProgressCallback(TirxSimulation simulation,
                                  bool (*callback)(TirxProgress, void *),
                                  void *userData);

/// The simulator as a table of functions, laid out as in
/// `TIRx/Runtime/Driver.h`, through which PTX from any compiler can be run.
MLIR_CAPI_EXPORTED const void *tirxGetSimulatorDriver(void);

/// The warp instructions that have been run so far.
MLIR_CAPI_EXPORTED uint64_t
tirxSimulationGetInstructions(TirxSimulation simulation);

#ifdef __cplusplus
}
#endif

#endif // TIRX_INCLUDE_TIRX_C_SIMULATOR_H
