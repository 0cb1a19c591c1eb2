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

Value HostExpressions::copy(Value root, Location &obstacle) {
  // A chain of ops can be longer than the stack is deep.
  SmallVector<Value> pending{root};
  while (!pending.empty()) {
    Value value = pending.back();
    Operation *op = value.getDefiningOp();
    if (copies.contains(value)) {
      pending.pop_back();
    } else if (!op || !canRunOnHost(op)) {
      if (entry.getBody().isAncestor(value.getParentRegion())) {
        obstacle = value.getLoc();
        return {};
      }
      copies[value] = value;
    } else if (auto missing = llvm::find_if(
                   op->getOperands(),
                   [&](Value operand) { return !copies.contains(operand); });
               missing != op->operand_end()) {
      pending.push_back(*missing);
    } else {
      copies[value] = copyOp(op);
    }
  }
  return copies.at(root);
}

Value HostExpressions::copyOp(Operation *op) {
  IRMapping operands;
  for (Value operand : op->getOperands())
    operands.map(operand, copies.at(operand));
  Operation *clone = OpBuilder(entry).clone(*op, operands);
  auto &alike = created[static_cast<unsigned>(OperationEquivalence::computeHash(
      clone, OperationEquivalence::directHashValue,
      OperationEquivalence::ignoreHashValue,
      OperationEquivalence::IgnoreLocations))];
  auto *twin = llvm::find_if(alike, [&](Operation *other) {
    return OperationEquivalence::isEquivalentTo(
        clone, other, OperationEquivalence::exactValueMatch, nullptr,
        OperationEquivalence::IgnoreLocations);
  });
  if (twin == alike.end())
    return alike.emplace_back(clone)->getResult(0);
  clone->erase();
  return (*twin)->getResult(0);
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
