//===- Expander.h - Builds what an intrinsic stands for -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_CONVERSION_TIRXTOPTX_EXPANDER_H
#define TIRX_LIB_CONVERSION_TIRXTOPTX_EXPANDER_H

#include "TIRx/Dialect/PTX/IR/InstructionBuilder.h"
#include "TIRx/Dialect/TIRx/Transforms/IntrinsicsToOps.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace mlir::tirx {

/// A builder in front of one op, at its location.
class Expander : public ptx::InstructionBuilder {
public:
  /// There is no `chip` for host code.
  Expander(OpBuilder &builder, Operation *op, std::optional<ptx::Chip> chip,
           bool ftz)
      : InstructionBuilder(op->getLoc(), builder), op(op), chip(chip),
        ftz(ftz) {}

  /// Whether the GPU is one of `chips`, which are separated by spaces.
  bool isAnyOf(StringRef chips) const {
    return chip && chip->includesAnyOf(chips);
  }

  /// These are for an op that is a call.
  CallOp getCall() { return cast<CallOp>(op); }
  Value getOperand(unsigned index) { return op->getOperand(index); }
  StringRef getString(unsigned index);
  Type getResultType() { return op->getResult(0).getType(); }
  InFlightDiagnostic emitCallError() { return emitIntrinsicError(getCall()); }

  /// `before`, then `.ftz` if subnormals are to be flushed, then `type`.
  SmallVector<ptx::Modifier, 3> getFloatModifiers(ptx::Modifier before,
                                                  ptx::Modifier type) const;

  template <typename Op, typename... Args>
  Value make(Args &&...args) {
    return Op::create(*this, std::forward<Args>(args)...);
  }

  /// Applies an integer op to `lhs` and a constant.
  template <typename Op>
  Value apply(Value lhs, int64_t rhs) {
    return make<Op>(lhs, getInt(lhs.getType(), rhs));
  }

  Value getInt(Type type, int64_t value) {
    return createIntConstant(*this, getLoc(), type, value);
  }
  Value getI32(int64_t value) { return getInt(getI32Type(), value); }
  Value getAllLanesMask() { return getI32(-1); }
  Value as(Type type, Value value) {
    return reinterpret(*this, getLoc(), value, type);
  }
  /// Zero-extends or truncates an integer.
  Value resize(Type type, Value value);
  Value isEqual(Value value, int64_t constant);

  /// Accesses `pointer` as an array of the value's lanes.
  Value load(Type type, Value pointer, Value index = {});
  void store(Value value, Value pointer, Value index = {});

  /// Runs `body` if `condition` holds.
  void when(Value condition, function_ref<void()> body);
  /// Runs `body` until the condition that it returns holds.
  void repeatUntil(function_ref<Value()> body);

  /// A pointer's address in the shared window. An `i32` already is one.
  Value getSharedAddress(Value address);
  /// The x-fastest rank of this thread in its CTA, and of the CTA in its grid.
  Value getThreadRank();
  Value getCTARank();
  Value getNumCTAs();
  void syncCTA();

private:
  Operation *op;
  std::optional<ptx::Chip> chip;
  bool ftz;
};

/// Builds the call's result, which is null if it has none. It fails, with an
/// error, before it builds anything.
using Expansion = std::function<FailureOr<Value>(Expander &)>;

class Expansions : public llvm::StringMap<Expansion> {
public:
  void add(StringRef name, Expansion expansion) {
    try_emplace(name, std::move(expansion));
  }

  /// For an intrinsic that has no result and no illegal operands.
  void addStatement(StringRef name, std::function<void(Expander &)> build) {
    add(name, [build = std::move(build)](Expander &b) {
      build(b);
      return Value();
    });
  }
};

void addDebuggingExpansions(Expansions &expansions);
void addDescriptorExpansions(Expansions &expansions);
void addMathExpansions(Expansions &expansions);
void addMemoryExpansions(Expansions &expansions);
void addPackedNumberExpansions(Expansions &expansions);
void addPrintingExpansions(Expansions &expansions);
void addSynchronisationExpansions(Expansions &expansions);

/// The same for the ops that have the trait DeviceOnly. Only that of a matrix
/// descriptor can fail.
Value expand(Expander &b, ActiveLanesOp op);
Value expand(Expander &b, BallotOp op);
Value expand(Expander &b, CTAReduceOp op);
Value expand(Expander &b, ElectOp op);
Value expand(Expander &b, InstructionDescriptorOp op);
Value expand(Expander &b, MaskedReduceOp op);
FailureOr<Value> expand(Expander &b, MatrixDescriptorOp op);
Value expand(Expander &b, SharedAddressOp op);
Value expand(Expander &b, ShuffleOp op);
Value expand(Expander &b, SyncOp op);
Value expand(Expander &b, SyncVoteOp op);
Value expand(Expander &b, ThreadRankOp op);
Value expand(Expander &b, VoteOp op);
Value expand(Expander &b, WaitPhaseOp op);
Value expand(Expander &b, WarpReduceOp op);

} // namespace mlir::tirx

#endif // TIRX_LIB_CONVERSION_TIRXTOPTX_EXPANDER_H
