//===- Targets.h - The GPUs that an op is compiled for --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_TARGETS_H
#define TIRX_DIALECT_PTX_IR_TARGETS_H

#include "TIRx/Dialect/PTX/IR/Forms.h"
#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::tirx::ptx {

/// What an `#nvvm.target` says.
struct Target {
  Chip chip;
  unsigned isaVersion = kNewestISAVersion;
  bool isFast = false, flushes = false;
};

/// Those of the `gpu.module` that `op` is or lies in. There may be none yet.
SmallVector<Target, 1> getTargets(Operation *op);

/// What an instruction needs of its GPU, for the attribute `tirx.needs`. It is
/// null if any GPU will do.
ArrayAttr describeNeeds(MLIRContext *context, StringRef opcode,
                        const ResolvedForm &resolved);

/// Reports if a target of `op` lacks what such an attribute asks for.
LogicalResult verifyNeeds(Operation *op, ArrayAttr needs);

} // namespace mlir::tirx::ptx

#endif // TIRX_DIALECT_PTX_IR_TARGETS_H
