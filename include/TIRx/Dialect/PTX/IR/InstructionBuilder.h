//===- InstructionBuilder.h - Create PTX ops from typed modifiers ---------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONBUILDER_H
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONBUILDER_H

#include "TIRx/Dialect/PTX/IR/Ops.h"

namespace mlir::tirx::ptx {

/// A builder for instructions. `Modifier::None` is left out, so a modifier that
/// depends on something is written in its place:
///
///   b.issue<LdOp>({Modifier::global, getVectorModifier(count), Modifier::b32},
///                 address, resultTypes);
class InstructionBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  /// Creates an instruction, and gives its results.
  template <typename Op>
  ValueRange issue(ArrayRef<Modifier> modifiers, ValueRange inputs = {},
                   TypeRange results = {}) {
    SmallVector<Modifier, 8> written(modifiers);
    llvm::erase(written, Modifier::None);
    auto op = Op::create(*this, results, written, inputs);
    failed = failed || (verifies && mlir::failed(op.verifyInvariants()));
    return op->getResults();
  }

  /// The same for one result.
  template <typename Op>
  Value compute(Type type, ArrayRef<Modifier> modifiers,
                ValueRange inputs = {}) {
    return issue<Op>(modifiers, inputs, type).front();
  }

  /// Whether an error has been reported.
  bool hasFailed() const { return failed; }

protected:
  /// Whether to check each instruction, as a user chooses some modifiers.
  bool verifies = false;
  bool failed = false;
};

/// The modifier for matrix elements of `type`, such as `bf16`, or `None`.
Modifier getElementModifier(Type type);

} // namespace mlir::tirx::ptx

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONBUILDER_H
