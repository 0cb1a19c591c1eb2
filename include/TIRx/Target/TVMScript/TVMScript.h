//===- TVMScript.h - Print a module as TVMScript ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_TARGET_TVMSCRIPT_TVMSCRIPT_H
#define TIRX_TARGET_TVMSCRIPT_TVMSCRIPT_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::tirx {

/// Writes `module` as Python for `tvm.script.from_source` of TVM 0.27. Reports
/// the first op that TVMScript cannot express, and then writes nothing.
LogicalResult printTVMScript(ModuleOp module, raw_ostream &os);

} // namespace mlir::tirx

#endif // TIRX_TARGET_TVMSCRIPT_TVMSCRIPT_H
