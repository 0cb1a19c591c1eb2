//===- TIRxToPTX.h - Expand intrinsics ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TIRXTOPTX_TIRXTOPTX_H
#define TIRX_CONVERSION_TIRXTOPTX_TIRXTOPTX_H

#include "TIRx/Dialect/PTX/IR/Chip.h"

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace mlir::tirx {

/// Replaces each `tirx.call intrinsic` by `tirx_ptx` and upstream ops. With
/// `ftz`, the f32 instructions among them flush subnormals. A call whose
/// constant operands are illegal is reported, and stays.
void populateIntrinsicToPTXPatterns(RewritePatternSet &patterns, ptx::Chip chip,
                                    bool ftz);

/// Replaces each `tirx.narrow_cast` that `chip` has instructions for.
void populateNarrowCastToPTXPatterns(RewritePatternSet &patterns,
                                     ptx::Chip chip);

} // namespace mlir::tirx

#endif // TIRX_CONVERSION_TIRXTOPTX_TIRXTOPTX_H
