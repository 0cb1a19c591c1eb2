//===- Interfaces.h - Interfaces of the tirx dialect ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_INTERFACES_H
#define TIRX_DIALECT_TIRX_IR_INTERFACES_H

#include "mlir/IR/OpDefinition.h"

#include "TIRx/Dialect/TIRx/IR/Interfaces.h.inc"

namespace mlir::tirx {

/// The op stands for PTX instructions, so host code cannot run it.
template <typename ConcreteType>
class DeviceOnly : public OpTrait::TraitBase<ConcreteType, DeviceOnly> {};

/// The dictionary of the call that `op` is or was lowered from, or null.
DictionaryAttr getCallAttrs(Operation *op);

/// Marks `op` as being, or as lowered from, a call with the dictionary `attrs`.
/// A null dictionary changes nothing.
void setCallAttrs(Operation *op, DictionaryAttr attrs);

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_INTERFACES_H
