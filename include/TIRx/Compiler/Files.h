//===- Files.h - Read inputs and write outputs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_COMPILER_FILES_H
#define TIRX_COMPILER_FILES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tirx {

/// The size of any input, and of MLIR text with its aliases written out.
inline constexpr uint64_t kMaxInputBytes = 256 << 20;
/// How deeply brackets of all kinds may nest in MLIR text.
inline constexpr unsigned kMaxTextDepth = 1000;
/// The elements of a vector type in MLIR text.
inline constexpr uint64_t kMaxTextLanes = 1 << 16;

/// Reads a file, or standard input for `-`, without its byte-order mark.
/// Returns null after reporting an error.
std::unique_ptr<llvm::MemoryBuffer> readInput(StringRef path,
                                              MLIRContext *context);

/// Reports MLIR text that passes a limit. MLIR's parser and printer would run
/// out of stack, memory or time on it.
LogicalResult verifyTextLimits(llvm::MemoryBufferRef text,
                               MLIRContext *context);

/// Parses MLIR text, MLIR bytecode or TVM's JSON, as the content says. Returns
/// null after reporting an error.
OwningOpRef<ModuleOp> parseInput(llvm::MemoryBufferRef input,
                                 MLIRContext *context);

/// Writes a file, or standard output for `-`. A file is left as it was unless
/// `write` succeeds and all of its bytes arrive.
LogicalResult writeOutput(StringRef path, MLIRContext *context,
                          function_ref<LogicalResult(raw_ostream &)> write);

} // namespace mlir::tirx

#endif // TIRX_COMPILER_FILES_H
