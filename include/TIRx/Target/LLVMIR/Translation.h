//===- Translation.h - tirx attributes to LLVM IR -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_TARGET_LLVMIR_TRANSLATION_H
#define TIRX_TARGET_LLVMIR_TRANSLATION_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir {
class DialectRegistry;
class Operation;
} // namespace mlir

namespace mlir::tirx {

/// The attribute of a call in LLVM IR that `tirx.resizes_registers` becomes.
inline constexpr llvm::StringLiteral kResizesRegisters =
    "tirx-resizes-registers";

/// Makes translation to LLVM IR honour `tirx.attrs`, `tirx.convergent` and
/// `tirx.memory`. Without it they are dropped silently, and LLVM may then
/// duplicate a barrier.
///
/// `tirx.attrs` becomes the metadata `!tirx.attrs`: a tuple of `!{name, value}`
/// pairs. Numbers are constants, strings are strings, a flag is `i1 true`,
/// arrays and dictionaries are tuples, and anything else is its MLIR text.
void registerTIRxDialectTranslation(DialectRegistry &registry);

/// Reports code that stands directly in `module`. MLIR allows any op there, but
/// its translation to LLVM IR crashes on one that needs a function.
LogicalResult verifyCodeIsInFunctions(Operation *module);

} // namespace mlir::tirx

#endif // TIRX_TARGET_LLVMIR_TRANSLATION_H
