//===- TVMJSON.h - Read what tvm.ir.save_json writes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_IMPORT_TVMJSON_H
#define TIRX_IMPORT_TVMJSON_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace llvm {
class MemoryBufferRef;
} // namespace llvm

namespace mlir::tirx {

/// How deeply expressions, and statements, may nest in an imported function.
inline constexpr unsigned kMaxExpressionDepth = 2000;
inline constexpr unsigned kMaxStatementDepth = 400;
/// How many nodes an import may visit. A node that reads memory is visited once
/// for each use, so this can be far more than the file holds.
inline constexpr unsigned kMaxImportedNodes = 5'000'000;

/// The `--register-usage-level` that TVM gives ptxas unless told otherwise.
inline constexpr unsigned kTVMRegisterUsageLevel = 10;

/// Imports the JSON of a TIRx function or module of `apache-tvm` 0.27, as a
/// module that verifies. Returns null after reporting an error.
OwningOpRef<ModuleOp> importTVMJSON(llvm::MemoryBufferRef json,
                                    MLIRContext *context);

} // namespace mlir::tirx

#endif // TIRX_IMPORT_TVMJSON_H
