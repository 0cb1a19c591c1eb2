//===- Dialects.h - C API for the dialects and passes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_INCLUDE_TIRX_C_DIALECTS_H
#define TIRX_INCLUDE_TIRX_C_DIALECTS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(TIRx, tirx);
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(TIRxPTX, tirx_ptx);
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(TIRxTile, tirx_tile);

/// Adds our dialects, those that kernels use with them, and their translations.
MLIR_CAPI_EXPORTED void
tirxRegisterCompilerDialects(MlirDialectRegistry registry);

/// Registers our passes and `tirx-lower-to-nvvm`, and upstream's general passes
/// such as `canonicalize`. It may be called more than once.
MLIR_CAPI_EXPORTED void tirxRegisterAllPasses(void);

// A constructor below gives a null handle, after a diagnostic, if its arguments
// are invalid. Scopes and axes are spelt as in the syntax: `shared.dyn`,
// `laneid`. A `?` is `mlirShapedTypeGetDynamicSize()`.

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

MLIR_CAPI_EXPORTED bool tirxTypeIsAPointer(MlirType type);
MLIR_CAPI_EXPORTED MlirTypeID tirxPointerTypeGetTypeID(void);
/// The element type of an untyped pointer is `none`.
MLIR_CAPI_EXPORTED MlirType tirxPointerTypeGet(MlirType elementType,
                                               MlirStringRef scope);
MLIR_CAPI_EXPORTED MlirType tirxPointerTypeGetElementType(MlirType type);
MLIR_CAPI_EXPORTED MlirStringRef tirxPointerTypeGetScope(MlirType type);

MLIR_CAPI_EXPORTED bool tirxTypeIsATensor(MlirType type);
MLIR_CAPI_EXPORTED MlirTypeID tirxTensorTypeGetTypeID(void);
/// `strides` and `layout` may be null.
MLIR_CAPI_EXPORTED MlirType
tirxTensorTypeGet(intptr_t rank, const int64_t *shape, MlirType elementType,
                  MlirStringRef scope, const int64_t *strides, int64_t offset,
                  uint64_t alignment, MlirAttribute layout);
MLIR_CAPI_EXPORTED intptr_t tirxTensorTypeGetRank(MlirType type);
MLIR_CAPI_EXPORTED const int64_t *tirxTensorTypeGetShape(MlirType type);
/// Null for a tensor without strides.
MLIR_CAPI_EXPORTED const int64_t *tirxTensorTypeGetStrides(MlirType type);
MLIR_CAPI_EXPORTED MlirType tirxTensorTypeGetElementType(MlirType type);
MLIR_CAPI_EXPORTED MlirStringRef tirxTensorTypeGetScope(MlirType type);
MLIR_CAPI_EXPORTED int64_t tirxTensorTypeGetOffset(MlirType type);
MLIR_CAPI_EXPORTED uint64_t tirxTensorTypeGetAlignment(MlirType type);
MLIR_CAPI_EXPORTED MlirAttribute tirxTensorTypeGetLayout(MlirType type);

MLIR_CAPI_EXPORTED bool tirxTypeIsARegion(MlirType type);
MLIR_CAPI_EXPORTED MlirType tirxRegionTypeGet(MlirType tensorType);
MLIR_CAPI_EXPORTED MlirType tirxRegionTypeGetTensorType(MlirType type);

MLIR_CAPI_EXPORTED bool tirxTypeIsATensorMap(MlirType type);
MLIR_CAPI_EXPORTED MlirType tirxTensorMapTypeGet(MlirContext context);

MLIR_CAPI_EXPORTED bool tirxTypeIsALabel(MlirType type);
MLIR_CAPI_EXPORTED MlirType tirxLabelTypeGet(MlirContext context);

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

/// A digit of a layout. As an offset, it has no extent.
typedef struct TirxLayoutIter {
  int64_t extent;
  int64_t stride;
  MlirStringRef axis;
} TirxLayoutIter;

/// A width of 0 means no swizzle.
typedef struct TirxSwizzle {
  unsigned base, width, distance;
  bool outer;
} TirxSwizzle;

typedef enum TirxLayoutPart {
  TirxLayoutShard,
  TirxLayoutReplica,
  TirxLayoutOffsets
} TirxLayoutPart;

MLIR_CAPI_EXPORTED bool tirxAttributeIsALayout(MlirAttribute attribute);
MLIR_CAPI_EXPORTED MlirAttribute tirxLayoutAttrGet(
    MlirContext context, intptr_t numShard, const TirxLayoutIter *shard,
    intptr_t numReplica, const TirxLayoutIter *replica, intptr_t numOffsets,
    const TirxLayoutIter *offsets, TirxSwizzle swizzle);
MLIR_CAPI_EXPORTED intptr_t tirxLayoutAttrGetNumIters(MlirAttribute attribute,
                                                      TirxLayoutPart part);
MLIR_CAPI_EXPORTED TirxLayoutIter tirxLayoutAttrGetIter(MlirAttribute attribute,
                                                        TirxLayoutPart part,
                                                        intptr_t position);
MLIR_CAPI_EXPORTED TirxSwizzle
tirxLayoutAttrGetSwizzle(MlirAttribute attribute);

/// The attribute of a `tirx.func` that is a kernel. Each shape has three
/// extents.
MLIR_CAPI_EXPORTED bool tirxAttributeIsAKernel(MlirAttribute attribute);
MLIR_CAPI_EXPORTED const int64_t *
tirxKernelAttrGetGrid(MlirAttribute attribute);
MLIR_CAPI_EXPORTED const int64_t *
tirxKernelAttrGetBlock(MlirAttribute attribute);
MLIR_CAPI_EXPORTED const int64_t *
tirxKernelAttrGetCluster(MlirAttribute attribute);

/// The modifiers of a PTX instruction, joined by dots: `lt.f32`.
MLIR_CAPI_EXPORTED bool tirxAttributeIsAPTXModifiers(MlirAttribute attribute);
MLIR_CAPI_EXPORTED MlirAttribute
tirxPTXModifiersAttrGet(MlirContext context, MlirStringRef modifiers);
MLIR_CAPI_EXPORTED void tirxPTXModifiersAttrPrint(MlirAttribute attribute,
                                                  MlirStringCallback callback,
                                                  void *userData);

#ifdef __cplusplus
}
#endif

#endif // TIRX_INCLUDE_TIRX_C_DIALECTS_H
