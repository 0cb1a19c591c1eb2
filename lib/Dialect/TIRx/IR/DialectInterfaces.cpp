//===- DialectInterfaces.cpp - Bytecode versions and inlining -------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/DialectInterfaces.h"

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::tirx {

void VersionedBytecodeInterface::writeVersion(
    DialectBytecodeWriter &writer) const {
  writer.writeVarInt(kBytecodeVersion);
}

std::unique_ptr<DialectVersion>
VersionedBytecodeInterface::readVersion(DialectBytecodeReader &reader) const {
  uint64_t version = 0;
  if (failed(reader.readVarInt(version)))
    return nullptr;
  if (version <= kBytecodeVersion)
    return std::make_unique<DialectVersion>();
  reader.emitError() << "this file has version " << version << " of '"
                     << getDialect()->getNamespace()
                     << "', but this release reads up to version "
                     << kBytecodeVersion << "; use a newer tirx-mlir";
  return nullptr;
}

bool InlinerInterface::isLegalToInline(Operation *call, Operation *,
                                       bool) const {
  // A dictionary would have no op to stay on.
  return !getCallAttrs(call);
}

bool InlinerInterface::isLegalToInline(Operation *op, Region *, bool,
                                       IRMapping &) const {
  // All calls of a function share its shared memory, and copies would not.
  if (hasSingleEffect<MemoryEffects::Allocate>(op))
    if (auto tensor = dyn_cast<TensorType>(op->getResult(0).getType()))
      return tensor.getScope() == StorageScope::Local;
  // The caller may be a kernel, which must then be told so.
  return !isa<DeviceEntryOp>(op);
}

void InlinerInterface::handleTerminator(Operation *op, Block *next) const {
  if (!isa<ReturnOp>(op))
    return;
  OpBuilder builder(op);
  cf::BranchOp::create(builder, op->getLoc(), next, op->getOperands());
  op->erase();
}

void InlinerInterface::handleTerminator(Operation *op,
                                        ValueRange results) const {
  for (auto [result, value] : llvm::zip_equal(results, op->getOperands()))
    result.replaceAllUsesWith(value);
}

} // namespace mlir::tirx
