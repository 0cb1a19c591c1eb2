//===- Runtime.h - C API for running kernels ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_INCLUDE_TIRX_C_RUNTIME_H
#define TIRX_INCLUDE_TIRX_C_RUNTIME_H

#include "TIRx-c/Compiler.h"

#ifdef __cplusplus
extern "C" {
#endif

TIRX_DEFINE_HANDLE(TirxExecutable);
TIRX_DEFINE_HANDLE(TirxTensorMap);

typedef enum TirxTarget { TirxTargetGPU, TirxTargetSimulator } TirxTarget;

/// Loads a binary's launchers into this process; no GPU is needed yet. Their
/// errors have the TVM-FFI kind `errorKind`, or if that is empty, `TypeError`,
/// `ValueError` and so on.
MLIR_CAPI_EXPORTED TirxExecutable tirxExecutableCreate(MlirContext context,
                                                       TirxBinary binary,
                                                       TirxTarget target,
                                                       MlirStringRef errorKind);
/// The same for the simulator, with `ptx` in place of the binary's own. It must
/// have the same kernels and parameters, as an edited copy has.
MLIR_CAPI_EXPORTED TirxExecutable
tirxExecutableCreateWithPTX(MlirContext context, TirxBinary binary,
                            MlirStringRef ptx, MlirStringRef errorKind);
static inline bool tirxExecutableIsNull(TirxExecutable executable) {
  return !executable.ptr;
}
/// Also unloads the kernels, so no CUDA graph may still hold one.
MLIR_CAPI_EXPORTED void tirxExecutableDestroy(TirxExecutable executable);
/// The launcher of a function, as a `TVMFFISafeCallType`, or null. Any number
/// of threads may call it at once.
MLIR_CAPI_EXPORTED void *tirxExecutableLookup(TirxExecutable executable,
                                              MlirStringRef name);

/// The arguments of `cuTensorMapEncodeTiled`, under its rules and enumerators.
typedef struct TirxTensorMapFields {
  int64_t type, rank, address;
  int64_t interleave, swizzle, l2Promotion, oobFill;
  int64_t sizes[5], strides[5], box[5], elementStrides[5];
} TirxTensorMapFields;

/// Fills the 128 bytes at `map`, for data on the GPU numbered `device`. On
/// failure, `onError` is given the cause.
MLIR_CAPI_EXPORTED MlirLogicalResult tirxTensorMapEncode(
    void *map, const TirxTensorMapFields *fields, TirxTarget target, int device,
    MlirStringCallback onError, void *userData);

/// The same into 128 bytes of its own, or on failure null. Given their address,
/// the launchers of a `TirxExecutable` know the map's device as they do a
/// tensor's.
MLIR_CAPI_EXPORTED TirxTensorMap
tirxTensorMapCreate(const TirxTensorMapFields *fields, TirxTarget target,
                    int device, MlirStringCallback onError, void *userData);
static inline bool tirxTensorMapIsNull(TirxTensorMap map) { return !map.ptr; }
MLIR_CAPI_EXPORTED TirxTensorMap tirxTensorMapClone(TirxTensorMap map);
MLIR_CAPI_EXPORTED void tirxTensorMapDestroy(TirxTensorMap map);
MLIR_CAPI_EXPORTED void *tirxTensorMapGetBytes(TirxTensorMap map);

/// The compute capability of the current GPU, or else the first, as in 90. It
/// makes no context. On failure it is 0, and `onError` is given the cause.
MLIR_CAPI_EXPORTED int tirxGetComputeCapability(MlirStringCallback onError,
                                                void *userData);

#ifdef __cplusplus
}
#endif

#endif // TIRX_INCLUDE_TIRX_C_RUNTIME_H
