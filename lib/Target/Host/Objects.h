//===- Objects.h - Object files for this machine --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_HOST_OBJECTS_H
#define TIRX_LIB_TARGET_HOST_OBJECTS_H

#include "llvm/IR/Module.h"

namespace mlir::tirx {

/// Registers the back end for this machine, once.
void initializeHostTarget();

/// Compiles `module`, as position-independent code.
std::string emitHostObject(llvm::Module &module);

} // namespace mlir::tirx

#endif // TIRX_LIB_TARGET_HOST_OBJECTS_H
