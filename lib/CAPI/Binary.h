//===- Binary.h - What a TirxBinary points at -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_CAPI_BINARY_H
#define TIRX_LIB_CAPI_BINARY_H

#include "TIRx-c/Compiler.h"
#include "TIRx/Compiler/Compiler.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"

namespace mlir::tirx {
struct Binary : CompileResult {
  bool isFromCache;

  LogicalResult requireCubin(MLIRContext *context) const {
    if (!cubin.bytes.empty())
      return success();
    return emitError(UnknownLoc::get(context),
                     "there is no cubin, as ptxas was deferred");
  }
};
} // namespace mlir::tirx

DEFINE_C_API_PTR_METHODS(TirxBinary, mlir::tirx::Binary)

#endif // TIRX_LIB_CAPI_BINARY_H
