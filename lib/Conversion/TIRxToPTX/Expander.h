//===- Expander.h - Builds what an intrinsic stands for -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_CONVERSION_TIRXTOPTX_EXPANDER_H
#define TIRX_LIB_CONVERSION_TIRXTOPTX_EXPANDER_H

#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace mlir::tirx {

/// A builder in front of one call, at its location.
class Expander : public ImplicitLocOpBuilder {
public:
  Expander(OpBuilder &builder, CallOp call, ptx::Chip chip, bool ftz)
      : ImplicitLocOpBuilder(call.getLoc(), builder), call(call), chip(chip),
        ftz(ftz) {}

  CallOp getCall() { return call; }
  Value getOperand(unsigned index) { return call.getArguments()[index]; }
  StringRef getString(unsigned index);
  Type getResultType() { return call.getResult(0).getType(); }
  ptx::Chip getChip() const { return chip; }

  /// Starts an error about the call.
  InFlightDiagnostic emitCallError();

  /// Returns the operand's value, or reports that `what` must be constant.
  FailureOr<int64_t> getConstantOperand(unsigned index, StringRef what);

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

  /// Creates an instruction with one result.
  template <typename Op>
  Value compute(Type type, ArrayRef<ptx::Modifier> modifiers,
                ValueRange inputs = {}) {
    return Op::create(*this, TypeRange(type), modifiers, inputs)->getResult(0);
  }

  /// Creates an instruction with no result.
  template <typename Op>
  void issue(ArrayRef<ptx::Modifier> modifiers, ValueRange inputs = {}) {
    Op::create(*this, TypeRange(), modifiers, inputs);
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
  CallOp call;
  ptx::Chip chip;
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

void addCollectiveExpansions(Expansions &expansions);
void addDebuggingExpansions(Expansions &expansions);
void addDescriptorExpansions(Expansions &expansions);
void addMathExpansions(Expansions &expansions);
void addMemoryExpansions(Expansions &expansions);
void addPackedNumberExpansions(Expansions &expansions);
void addPrintingExpansions(Expansions &expansions);
void addSynchronisationExpansions(Expansions &expansions);

} // namespace mlir::tirx

#endif // TIRX_LIB_CONVERSION_TIRXTOPTX_EXPANDER_H
