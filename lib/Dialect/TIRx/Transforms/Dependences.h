//===- Dependences.h - Whether trips are independent ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_DIALECT_TIRX_TRANSFORMS_DEPENDENCES_H
#define TIRX_LIB_DIALECT_TIRX_TRANSFORMS_DEPENDENCES_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::tirx {

/// Whether running each op of `loop` for all trips, before the next op, does
/// what the loop does. Its index goes over `span`, from first to last.
bool canRunInStep(scf::ForOp loop, int64_t span);

} // namespace mlir::tirx

#endif // TIRX_LIB_DIALECT_TIRX_TRANSFORMS_DEPENDENCES_H
