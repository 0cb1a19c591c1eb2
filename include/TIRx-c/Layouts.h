//===- Layouts.h - C API for the algebra of layouts -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// See TIRx/Dialect/TIRx/IR/Layouts.h for what each does. Where that fails, or a
// layout has a symbolic extent or stride, an error is reported and the result
// is null.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_INCLUDE_TIRX_C_LAYOUTS_H
#define TIRX_INCLUDE_TIRX_C_LAYOUTS_H

#include "TIRx-c/Dialects.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The layout that a name such as "wgmma_d" stands for in a tensor of this
/// shape and element type. See TIRx/Dialect/TIRx/IR/NamedLayouts.h.
MLIR_CAPI_EXPORTED MlirAttribute tirxLayoutGetNamed(MlirStringRef name,
                                                    intptr_t rank,
                                                    const int64_t *shape,
                                                    MlirType elementType);

/// The coordinates of an element, as the offsets of a layout of one element.
MLIR_CAPI_EXPORTED MlirAttribute tirxLayoutApply(MlirAttribute layout,
                                                 int64_t index);

MLIR_CAPI_EXPORTED MlirAttribute tirxLayoutCanonicalize(MlirAttribute layout);

/// The iters of one dimension of `shape`, as a layout.
MLIR_CAPI_EXPORTED MlirAttribute tirxLayoutGroup(MlirAttribute layout,
                                                 intptr_t rank,
                                                 const int64_t *shape,
                                                 intptr_t dimension);

MLIR_CAPI_EXPORTED MlirAttribute tirxLayoutTile(MlirAttribute inner,
                                                MlirAttribute outer,
                                                intptr_t rank,
                                                const int64_t *innerShape,
                                                const int64_t *outerShape);

/// Each start is `starts[i]` plus any multiple of `moduli[i]`.
MLIR_CAPI_EXPORTED MlirAttribute tirxLayoutSlice(
    MlirAttribute layout, intptr_t rank, const int64_t *shape,
    const int64_t *starts, const int64_t *moduli, const int64_t *extents);

MLIR_CAPI_EXPORTED MlirAttribute tirxLayoutGetThreadView(MlirAttribute layout);

#ifdef __cplusplus
}
#endif

#endif // TIRX_INCLUDE_TIRX_C_LAYOUTS_H
