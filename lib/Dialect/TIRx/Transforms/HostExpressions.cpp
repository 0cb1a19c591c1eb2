//===- HostExpressions.cpp - Kernel values on the host --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/HostExpressions.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::tirx;

/// Whether the host computes the same result as `op` would on the GPU.
static bool canRunOnHost(Operation *op) {
  return isMemoryEffectFree(op) && op->getNumRegions() == 0 &&
         op->getNumResults() == 1 &&
         (isa<AddressOfOp, DataOp, DeclTensorOp, FloorModOp, ReinterpretOp,
              SymbolOp>(op) ||
          op->getName().getDialectNamespace() == "arith");
}

Value HostExpressions::copy(Value value, Location &obstacle) {
  if (Value known = copies.lookup(value))
    return known;
  Operation *op = value.getDefiningOp();
  if (!op || !canRunOnHost(op)) {
    if (!entry.getBody().isAncestor(value.getParentRegion()))
      return value;
    obstacle = value.getLoc();
    return {};
  }

  IRMapping operands;
  for (Value operand : op->getOperands()) {
    Value copied = copy(operand, obstacle);
    if (!copied)
      return {};
    operands.map(operand, copied);
  }
  Operation *clone = OpBuilder(entry).clone(*op, operands);
  auto *twin = llvm::find_if(created, [&](Operation *other) {
    return OperationEquivalence::isEquivalentTo(
        clone, other, OperationEquivalence::exactValueMatch, nullptr,
        OperationEquivalence::IgnoreLocations);
  });
  if (twin == created.end())
    return copies[value] = created.emplace_back(clone)->getResult(0);
  clone->erase();
  return copies[value] = (*twin)->getResult(0);
}

FailureOr<Value> HostExpressions::get(Value value, Operation *user,
                                      StringRef what) {
  Location obstacle = value.getLoc();
  if (Value copied = copy(value, obstacle))
    return copied;
  InFlightDiagnostic error = emitError(user->getLoc())
                             << what << " must be known before the launch";
  error.attachNote(obstacle) << "it depends on this value of the kernel";
  return error;
}
