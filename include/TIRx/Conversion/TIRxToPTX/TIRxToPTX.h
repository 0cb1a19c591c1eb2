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

/// Replaces the intrinsics that need no GPU, such as `exp`, by upstream ops and
/// calls of libdevice.
void populatePortableIntrinsicPatterns(RewritePatternSet &patterns);

/// Replaces each `tirx.call intrinsic`, barrier, collective and descriptor by
/// `tirx_ptx` and upstream ops. With `ftz`, the f32 instructions among them
/// flush subnormals. An op whose constant operands are illegal is reported, and
/// stays.
void populateIntrinsicToPTXPatterns(RewritePatternSet &patterns, ptx::Chip chip,
                                    bool ftz);

/// Replaces each `tirx.narrow_cast` that `chip` has instructions for.
void populateNarrowCastToPTXPatterns(RewritePatternSet &patterns,
                                     ptx::Chip chip);

} // namespace mlir::tirx

#endif // TIRX_CONVERSION_TIRXTOPTX_TIRXTOPTX_H
