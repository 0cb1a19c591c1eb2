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

/// Lets errors give subscripts in the memory that was added last. Its strides
/// count elements.
MLIR_CAPI_EXPORTED void tirxSimulationDescribeMemory(TirxSimulation simulation,
                                                     unsigned elementBytes,
                                                     intptr_t rank,
                                                     const int64_t *shape,
                                                     const int64_t *strides);

/// The seed decides the order of warps, the garbage in fresh memory, and when
/// asynchronous work happens.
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

//===----------------------------------------------------------------------===//
// The checker
//===----------------------------------------------------------------------===//

/// Checks all launches from now on, and forgets any findings so far. A finding
/// does not fail its launch. If strict, it allows no idiom that breaks the
/// letter of the ISA.
MLIR_CAPI_EXPORTED void tirxSimulationEnableChecker(TirxSimulation simulation,
                                                    bool isStrict);
/// The classes of finding that can be turned off, with a space between each
/// two.
MLIR_CAPI_EXPORTED MlirStringRef tirxGetFindingKinds(void);
/// Turns off a class. Fails if there is no such class, or no checker.
MLIR_CAPI_EXPORTED MlirLogicalResult
tirxSimulationIgnoreKind(TirxSimulation simulation, MlirStringRef kind);
/// Turns off findings on one line of any file whose path ends in `file`. Fails
/// if there is no checker.
MLIR_CAPI_EXPORTED MlirLogicalResult tirxSimulationIgnoreLine(
    TirxSimulation simulation, MlirStringRef file, unsigned line);

/// One mistake. What it points at lasts until the simulation's next launch.
typedef struct TirxFinding {
  MlirStringRef kind, message;
  /// All that is known, laid out as a compiler's diagnostics are.
  MlirStringRef report;
  /// The element, unless `tensor` is empty.
  MlirStringRef tensor;
  intptr_t rank;
  const int64_t *index;
  intptr_t numSites;
} TirxFinding;

/// A thread at one of the author's lines.
typedef struct TirxFindingSite {
  MlirStringRef file;
  unsigned line;
  /// The line itself, its instruction, and what the thread does there.
  MlirStringRef text, instruction, action;
  unsigned block[3], thread[3];
} TirxFindingSite;

MLIR_CAPI_EXPORTED intptr_t
tirxSimulationGetNumFindings(TirxSimulation simulation);
MLIR_CAPI_EXPORTED TirxFinding
tirxSimulationGetFinding(TirxSimulation simulation, intptr_t finding);
/// The earlier of two accesses comes first.
MLIR_CAPI_EXPORTED TirxFindingSite tirxSimulationGetFindingSite(
    TirxSimulation simulation, intptr_t finding, intptr_t site);

#ifdef __cplusplus
}
#endif

#endif // TIRX_INCLUDE_TIRX_C_SIMULATOR_H
