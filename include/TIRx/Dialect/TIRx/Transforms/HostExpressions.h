//===- HostExpressions.h - Kernel values on the host ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_TRANSFORMS_HOSTEXPRESSIONS_H
#define TIRX_DIALECT_TIRX_TRANSFORMS_HOSTEXPRESSIONS_H

#include "TIRx/Dialect/TIRx/IR/Ops.h"

namespace mlir::tirx {

/// Recomputes, just before a `tirx.device_entry`, values that its region
/// derives from host values alone.
class HostExpressions {
public:
  explicit HostExpressions(DeviceEntryOp entry) : entry(entry) {}

  /// Returns the host's copy of `value`. Equal expressions give the same copy.
  /// Reports an error that names `what` at `user` if the host cannot know it.
  FailureOr<Value> get(Value value, Operation *user, StringRef what);

private:
  /// Returns null, and sets `obstacle`, if the host cannot know `root`.
  Value copy(Value root, Location &obstacle);
  /// Copies an op whose operands have been.
  Value copyOp(Operation *op);

  DeviceEntryOp entry;
  DenseMap<Value, Value> copies;
  /// The ops made so far, by their hashes.
  DenseMap<uint64_t, SmallVector<Operation *, 1>> created;
};

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_TRANSFORMS_HOSTEXPRESSIONS_H
