//===- Normalize.h - Bring a function closer to TVMScript -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The printer works on a copy, which is first rewritten into the shapes that
// TVMScript has. The result need not verify.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_TVMSCRIPT_NORMALIZE_H
#define TIRX_LIB_TARGET_TVMSCRIPT_NORMALIZE_H

#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"

namespace mlir::tirx::script {

/// An instruction as TVMScript calls it. The op has no results, and an input
/// for each operand in PTX order. For a destination, that is its address.
struct InstructionCall {
  struct Operand {
    ptx::Field field;
    bool isSink;
  };
  SmallVector<Operand> operands;
  bool asksToPreserve;
};

/// Where a `?` of a parameter's type comes from.
struct ParameterSymbol {
  /// A `tirx.symbol` that the parameter binds, or what it must be equal to.
  Value value;
  bool isBoundHere;
};

struct NormalForm {
  DenseMap<Operation *, InstructionCall> instructions;
  DenseMap<Value, SmallVector<ParameterSymbol>> symbols;
  /// Ops that the signature stands for.
  DenseSet<Operation *> implied;
};

NormalForm normalize(FuncOp function);

/// Gives each instruction in `function` the form of an InstructionCall.
void moveResultsToOperands(FuncOp function, NormalForm &form);

/// The author's name for `value`, or nothing.
StringRef getAuthorsName(Value value);

/// Whether `value` is a scalar constant that has no name.
bool isLiteral(Value value);

/// Whether it is one, with the value `number`.
bool isLiteral(Value value, int64_t number);

/// Replaces a barrier, collective or descriptor by a call of TVM's intrinsic
/// for it. Any other op stays, as does one that TVM has no intrinsic for.
void spellAsIntrinsic(Operation *op);

} // namespace mlir::tirx::script

#endif // TIRX_LIB_TARGET_TVMSCRIPT_NORMALIZE_H
