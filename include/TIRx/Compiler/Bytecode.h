//===- Bytecode.h - Bytecode with a checksum --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// MLIR's reader trusts its input, and may crash on a damaged file. The checksum
// is in the name of the producer, which other readers ignore.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_COMPILER_BYTECODE_H
#define TIRX_COMPILER_BYTECODE_H

#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::tirx {

/// Writes `op` as MLIR bytecode with a checksum.
LogicalResult writeBytecode(Operation *op, raw_ostream &os);

/// Gives bytecode that another writer made a checksum.
std::string addChecksum(StringRef bytecode);

/// Reports bytecode that has a checksum and does not match it. All other input
/// passes.
LogicalResult verifyChecksum(llvm::MemoryBufferRef input, MLIRContext *context);

} // namespace mlir::tirx

#endif // TIRX_COMPILER_BYTECODE_H
