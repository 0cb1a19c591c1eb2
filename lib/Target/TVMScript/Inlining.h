//===- Inlining.h - Which ops are written where they are used ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// TVM evaluates an expression wherever it stands, and the operands of one in no
// fixed order. So an op is only folded into its user if nothing that it could
// notice, or that could notice it, runs in between.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_TVMSCRIPT_INLINING_H
#define TIRX_LIB_TARGET_TVMSCRIPT_INLINING_H

#include "TIRx/Dialect/TIRx/IR/Ops.h"

namespace mlir::tirx::script {

class Inlining {
public:
  explicit Inlining(FuncOp function);

  /// Whether `op` has no statement of its own.
  bool isInlined(Operation *op) const { return inlined.contains(op); }

  /// The op of that kind which `value` is written as, or null.
  template <typename Op>
  Op getInlined(Value value) const {
    auto op = value.getDefiningOp<Op>();
    return op && isInlined(op) ? op : nullptr;
  }

  /// Whether `region` is only the operands of its terminator.
  bool isExpression(Region &region) const;

private:
  /// Of an op with all that is folded into it.
  struct Tree {
    unsigned size = 1, depth = 1;
    bool touchesMemory = false;
  };
  Tree measure(Operation *op) const;
  void plan(Block &block);
  bool canBeInlined(Operation *op, const Tree &tree) const;
  bool isDisturbed(Operation *op) const;

  DenseMap<Operation *, Tree> inlined;
};

} // namespace mlir::tirx::script

#endif // TIRX_LIB_TARGET_TVMSCRIPT_INLINING_H
