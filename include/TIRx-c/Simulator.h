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

/// Adds a range that only `multimem` can use. It then reaches the same offset
/// from each of the addresses `members`.
MLIR_CAPI_EXPORTED void tirxSimulationMapMulticast(TirxSimulation simulation,
                                                   uint64_t address,
                                                   size_t size,
                                                   intptr_t numMembers,
                                                   const uint64_t *members);

/// Takes away what kernels see at `address`. Grids that have started can still
/// reach it.
MLIR_CAPI_EXPORTED void tirxSimulationRemoveMemory(TirxSimulation simulation,
                                                   uint64_t address);

/// The seed decides the order of warps, the garbage in fresh memory, and when
/// asynchronous work happens.
MLIR_CAPI_EXPORTED void tirxSimulationSetSeed(TirxSimulation simulation,
                                              uint64_t seed);
/// A warp that runs more instructions than this is reported as endless.
MLIR_CAPI_EXPORTED void tirxSimulationSetStepLimit(TirxSimulation simulation,
                                                   uint64_t limit);

/// Spreads the clusters of a grid over host threads. With more than one, a seed
/// no longer fixes the run, and a launch fails if there is a checker.
MLIR_CAPI_EXPORTED void tirxSimulationSetThreads(TirxSimulation simulation,
                                                 unsigned threads);
/// The SMs of a device limit how many CTAs run at once. With 0, which is the
/// default, there are as many as a kernel needs.
MLIR_CAPI_EXPORTED void
tirxSimulationSetMultiprocessors(TirxSimulation simulation, unsigned count);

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
// Grids that run at once
//
// A launch usually runs to its end. For grids that wait for each other, hold
// their launches back, start them all, and then run them.

/// A launch that has been held back. It can be started any number of times.
TIRX_DEFINE_HANDLE(TirxGrid);

static inline bool tirxGridIsNull(TirxGrid grid) { return !grid.ptr; }

/// From now on, a launch only makes a grid, which can reach the memory that the
/// simulation has at that time.
MLIR_CAPI_EXPORTED void tirxSimulationHoldLaunches(TirxSimulation simulation);
/// Takes the oldest grid that is held, or gives null.
MLIR_CAPI_EXPORTED TirxGrid tirxSimulationTakeGrid(TirxSimulation simulation);
/// The handle of the stream that it was launched on.
MLIR_CAPI_EXPORTED void *tirxGridGetStream(TirxGrid grid);
MLIR_CAPI_EXPORTED void tirxGridDestroy(TirxGrid grid);

/// Where a grid runs, and what is sure to have ended by then. The checker goes
/// by this, and not by the order in which the grids happened to run.
typedef struct TirxPlacement {
  /// Streams are numbered from 0 through all devices.
  unsigned device, stream;
  /// For each other stream, how many of its grids have ended, of those that the
  /// checker has seen.
  intptr_t numStreams;
  const uint64_t *endedGrids;
  /// Whether nothing has come between it and the last grid of its stream, which
  /// a dependent launch then overlaps.
  bool followsGrid;
} TirxPlacement;

/// Adds `grid` to those that run in `simulation`, whose memory it can reach
/// beside its own. Fails if its stream is busy.
MLIR_CAPI_EXPORTED MlirLogicalResult tirxSimulationStartGrid(
    TirxSimulation simulation, TirxGrid grid, TirxPlacement placement);
MLIR_CAPI_EXPORTED bool tirxSimulationIsStreamBusy(TirxSimulation simulation,
                                                   unsigned stream);
/// Runs all started grids until one of them ends. With `mayPause`, it also
/// stops if they all wait for a write that the host or another grid may yet
/// make. A failure ends them all.
MLIR_CAPI_EXPORTED MlirLogicalResult
tirxSimulationRunGrids(TirxSimulation simulation, bool mayPause,
                       MlirStringCallback onError, void *userData);
/// Ends all started grids where they are.
MLIR_CAPI_EXPORTED void tirxSimulationCancelGrids(TirxSimulation simulation);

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
/// The same mistakes are then reported again, if they are made again.
MLIR_CAPI_EXPORTED void tirxSimulationClearFindings(TirxSimulation simulation);
/// The earlier of two accesses comes first.
MLIR_CAPI_EXPORTED TirxFindingSite tirxSimulationGetFindingSite(
    TirxSimulation simulation, intptr_t finding, intptr_t site);

#ifdef __cplusplus
}
#endif

#endif // TIRX_INCLUDE_TIRX_C_SIMULATOR_H
