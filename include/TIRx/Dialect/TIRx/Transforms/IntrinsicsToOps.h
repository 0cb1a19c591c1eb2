//===- IntrinsicsToOps.h - Calls that are spellings of ops ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_TRANSFORMS_INTRINSICSTOOPS_H
#define TIRX_DIALECT_TIRX_TRANSFORMS_INTRINSICSTOOPS_H

#include "TIRx/Dialect/TIRx/IR/Ops.h"

namespace mlir::tirx {

/// Starts an error that names the intrinsic of `call`.
InFlightDiagnostic emitIntrinsicError(CallOp call);

/// The operand's value, or an error which says that `what` must be constant.
FailureOr<int64_t> getConstantOperand(CallOp call, unsigned index,
                                      StringRef what);

/// Reports a constant `swizzle` that this tensor core does not have.
LogicalResult verifySwizzleMode(function_ref<InFlightDiagnostic()> emitError,
                                TensorCoreKind kind, Value swizzle);

/// Whether `call` is of an intrinsic that has an op in this dialect.
bool isSpellingOfOp(CallOp call);

/// Builds the op of such a call, and gives what stands for the call's result,
/// which is null if it has none. It fails, with an error and having built
/// nothing, if the constant operands are illegal.
FailureOr<Value> buildOpForCall(ImplicitLocOpBuilder &b, CallOp call);

/// Replaces `op` by the ops that `build` makes in front of it, and hands its
/// dictionary on to those. `build` gives the result, or null for none.
LogicalResult replaceKeepingDictionary(RewriterBase &rewriter, Operation *op,
                                       function_ref<FailureOr<Value>()> build);

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_TRANSFORMS_INTRINSICSTOOPS_H
