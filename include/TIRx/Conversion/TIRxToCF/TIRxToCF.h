//===- TIRxToCF.h - Control flow to branches ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TIRXTOCF_TIRXTOCF_H
#define TIRX_CONVERSION_TIRXTOCF_TIRXTOCF_H

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace mlir::tirx {

/// Rewrites `tirx.if_then_else`, `tirx.block` with its `tirx.leave` ops, and
/// `tirx.exit` into branches and returns. An early exit is only rewritten once
/// the `scf` ops around it have been, so add their patterns as well.
void populateTIRxToCFPatterns(RewritePatternSet &patterns);

} // namespace mlir::tirx

#endif // TIRX_CONVERSION_TIRXTOCF_TIRXTOCF_H
