//===- Patterns.h - The families of patterns ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_CONVERSION_TIRXTONVVM_PATTERNS_H
#define TIRX_LIB_CONVERSION_TIRXTONVVM_PATTERNS_H

#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"

namespace mlir::tirx {

void populateDictionaryPatterns(RewritePatternSet &patterns);
void populateFunctionPatterns(const LLVMTypeConverter &converter,
                              RewritePatternSet &patterns);
void populateInlineAssemblyPatterns(const LLVMTypeConverter &converter,
                                    RewritePatternSet &patterns);
void populateMemoryPatterns(const LLVMTypeConverter &converter,
                            RewritePatternSet &patterns);
void populateMemRefViewPatterns(const LLVMTypeConverter &converter,
                                RewritePatternSet &patterns);
void populateValuePatterns(const LLVMTypeConverter &converter,
                           RewritePatternSet &patterns);

/// The checks of `--tirx-check-target` on one op, for a pattern that cannot
/// know whether that pass has run. Those that need a GPU are made if there is
/// one.
LogicalResult verifyForTargets(Operation *op);

/// Builds the op of NVVM that is exactly `op`, or fails having built nothing.
/// `inputs` and `resultTypes` are those of `op`, converted.
FailureOr<SmallVector<Value>>
buildNativeInstruction(OpBuilder &builder, ptx::InstructionOpInterface op,
                       ValueRange inputs, TypeRange resultTypes);

/// Upstream's patterns for arithmetic and branches on any target.
void populatePortableUpstreamPatterns(const LLVMTypeConverter &converter,
                                      RewritePatternSet &patterns);

/// Reads the bits of `value` as `type`. Both are LLVM types of one width.
Value castBits(OpBuilder &builder, Location loc, Value value, Type type);

/// Zero-extends or truncates each lane of `value` to `width` bits.
Value resizeLanes(OpBuilder &builder, Location loc, Value value,
                  unsigned width);

/// A generic pointer's address in the shared window, as an integer of `type`.
Value getSharedAddress(OpBuilder &builder, Location loc, Value pointer,
                       Type type);

} // namespace mlir::tirx

#endif // TIRX_LIB_CONVERSION_TIRXTONVVM_PATTERNS_H
