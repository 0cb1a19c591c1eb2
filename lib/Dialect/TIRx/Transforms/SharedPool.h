//===- SharedPool.h - Place dynamic shared memory -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_DIALECT_TIRX_TRANSFORMS_SHAREDPOOL_H
#define TIRX_LIB_DIALECT_TIRX_TRANSFORMS_SHAREDPOOL_H

#include "TIRx/Dialect/TIRx/IR/Ops.h"

namespace mlir::tirx {

/// Leaves the kernel with at most one `shared.dyn` allocation, of which the
/// others become views. Gives its bytes, computed on the host, or null for
/// none.
///
/// The location of that allocation fuses those of the others. Each is wrapped
/// in one that has the tensor's offset as its metadata, if that is constant.
FailureOr<Value> poolDynamicSharedMemory(DeviceEntryOp entry);

} // namespace mlir::tirx

#endif // TIRX_LIB_DIALECT_TIRX_TRANSFORMS_SHAREDPOOL_H
