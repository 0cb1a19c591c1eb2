//===- Dialect.h - The tirx_ptx dialect -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Everything but the op classes, which are many. Code that treats all
// instructions alike needs only this header.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_DIALECT_H
#define TIRX_DIALECT_PTX_IR_DIALECT_H

#include "TIRx/Dialect/PTX/IR/Forms.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "TIRx/Dialect/PTX/IR/Dialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "TIRx/Dialect/PTX/IR/Attributes.h.inc"

#include "TIRx/Dialect/PTX/IR/Interfaces.h.inc"

namespace mlir {
class RewriterBase;
} // namespace mlir

namespace mlir::tirx::ptx {

/// What few instructions have beside their inputs.
struct InstructionOptions {
  Value guard;
  ValueRange preserved;
  ArrayRef<int32_t> sinks;
};

/// Creates the op of `instruction`.
InstructionOpInterface
createInstruction(OpBuilder &builder, Location loc,
                  const Instruction &instruction, TypeRange resultTypes,
                  ArrayRef<Modifier> modifiers, ValueRange inputs,
                  const InstructionOptions &options = {});

/// The form that a valid op has.
ResolvedForm resolveForm(InstructionOpInterface op);

/// The name that resolveForm was released under.
inline ResolvedForm getVariant(InstructionOpInterface op) {
  return resolveForm(op);
}

/// The values of one operand of an instruction, which has several if it is a
/// vector. A source has only inputs, a destination only outputs, and an
/// accumulator both. An operand that the op's form lacks has neither.
struct NamedOperand {
  OperandRange inputs;
  ResultRange outputs;

  /// The one input, or null.
  Value getInput() const { return inputs.empty() ? Value() : inputs.front(); }
  /// The same among `converted`, which has a value for each operand of the op.
  Value getInput(ValueRange converted) const {
    return inputs.empty() ? Value() : converted[inputs.getBeginOperandIndex()];
  }
};

/// Calls `visit` with each field of a valid op, and the values that it has.
void forEachField(InstructionOpInterface op, const ResolvedForm &resolved,
                  function_ref<void(const Field &, NamedOperand)> visit);

/// The operand that the op's record calls `name`. Each op class has an accessor
/// for each of its names, such as `ShflSyncOp::getMask()`.
NamedOperand getNamedOperand(InstructionOpInterface op, StringRef name);

/// Builds upstream ops that compute exactly what `op` does under any float
/// mode, at the builder's insertion point. Fails, having built nothing, if
/// there are none.
FailureOr<SmallVector<Value>> buildEquivalent(OpBuilder &builder,
                                              InstructionOpInterface op);

namespace detail {
void buildInstruction(OpBuilder &builder, OperationState &state,
                      TypeRange resultTypes, ArrayRef<Modifier> modifiers,
                      ValueRange inputs, const InstructionOptions &options);
ParseResult parseInstruction(OpAsmParser &parser, OperationState &state);
void printInstruction(Operation *op, OpAsmPrinter &printer);
LogicalResult verifyInstruction(Operation *op);
Speculation::Speculatability getSpeculatability(const Instruction &instruction);
void getEffects(Operation *op,
                SmallVectorImpl<MemoryEffects::EffectInstance> &effects);
} // namespace detail

} // namespace mlir::tirx::ptx

#endif // TIRX_DIALECT_PTX_IR_DIALECT_H
