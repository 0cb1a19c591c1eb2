//===- Passes.h - Passes of the tirx dialect ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_TRANSFORMS_PASSES_H
#define TIRX_DIALECT_TIRX_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace mlir::tirx {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"

/// Rewrites `arith.floordivsi` and `tirx.floor_mod` into ops that a GPU has.
void populateExpandFloorDivisionPatterns(RewritePatternSet &patterns);

/// Rewrites `tirx.narrow_binary` into f32 arithmetic between casts.
void populateExpandNarrowBinaryPatterns(RewritePatternSet &patterns);

/// Rewrites `tirx.narrow_cast` into integer arithmetic.
void populateExpandNarrowCastPatterns(RewritePatternSet &patterns);

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_TRANSFORMS_PASSES_H
