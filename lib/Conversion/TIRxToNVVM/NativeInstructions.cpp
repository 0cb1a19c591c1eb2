//===- NativeInstructions.cpp - Instructions that LLVM has ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// LLVM can optimise these, unlike assembly. None of them takes a guard.
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::ptx;

/// Each `lower` gives the op's results in any type of their width, or fails
/// before it builds anything.
using Results = FailureOr<SmallVector<Value>>;

static Results none() { return SmallVector<Value>(); }
static Results just(Value value) { return SmallVector<Value>{value}; }

static Results lower(ImplicitLocOpBuilder &b, BarOp op, ValueRange inputs) {
  // `nvvm.barrier.arrive` has no translation to LLVM IR.
  if (op.getModifiers().getValues().back() != Modifier::sync)
    return failure();
  NVVM::BarrierOp::create(b, Type(), op.getId().getInput(inputs),
                          op.getThreads().getInput(inputs),
                          NVVM::BarrierReductionAttr(), Value());
  return none();
}

static Results lower(ImplicitLocOpBuilder &b, BarWarpSyncOp op,
                     ValueRange inputs) {
  NVVM::SyncWarpOp::create(b, op.getMask().getInput(inputs));
  return none();
}

static Results lower(ImplicitLocOpBuilder &b, ShflSyncOp op,
                     ValueRange inputs) {
  std::optional<NVVM::ShflKind> kind =
      NVVM::symbolizeShflKind(stringifyModifier(resolveForm(op).get("mode")));
  if (!kind || op->getNumResults() != 1)
    return failure();
  Value value =
      castBits(b, b.getLoc(), op.getA().getInput(inputs), b.getI32Type());
  return just(
      NVVM::ShflOp::create(b, value.getType(), op.getMask().getInput(inputs),
                           value, op.getLane().getInput(inputs),
                           op.getClamp().getInput(inputs), *kind, UnitAttr()));
}

static Results lower(ImplicitLocOpBuilder &b, VoteSyncOp op,
                     ValueRange inputs) {
  std::optional<NVVM::VoteSyncKind> kind = NVVM::symbolizeVoteSyncKind(
      stringifyModifier(resolveForm(op).get("mode")));
  if (!kind)
    return failure();
  return just(NVVM::VoteSyncOp::create(
      b, b.getIntegerType(kind == NVVM::VoteSyncKind::ballot ? 32 : 1),
      op.getMask().getInput(inputs), op.getA().getInput(inputs), *kind));
}

static Results lower(ImplicitLocOpBuilder &b, ElectSyncOp op,
                     ValueRange inputs) {
  if (!op->getResult(0).use_empty())
    return failure();
  Value lane = LLVM::PoisonOp::create(b, b.getI32Type());
  return SmallVector<Value>{
      lane, NVVM::ElectSyncOp::create(b, b.getI1Type(),
                                      op.getMask().getInput(inputs))};
}

static Results lower(ImplicitLocOpBuilder &b, CvtaOp op, ValueRange inputs) {
  ResolvedForm resolved = resolveForm(op);
  // A cast of a constant would leave no instruction to hold the dictionary.
  if (op.getAttrs() || resolved.get("to") == Modifier::None ||
      !llvm::is_contained({Modifier::shared, Modifier::shared_cta},
                          resolved.get("space")))
    return failure();
  Value pointer = castBits(b, b.getLoc(), op.getA().getInput(inputs),
                           b.getType<LLVM::LLVMPointerType>());
  return just(getSharedAddress(b, b.getLoc(), pointer, b.getI64Type()));
}

Results tirx::buildNativeInstruction(OpBuilder &builder,
                                     InstructionOpInterface op,
                                     ValueRange inputs, TypeRange resultTypes) {
  if (op.getGuard())
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), builder);
  Results results =
      llvm::TypeSwitch<Operation *, Results>(op)
          .Case<BarOp, BarWarpSyncOp, CvtaOp, ElectSyncOp, ShflSyncOp,
                VoteSyncOp>([&](auto known) { return lower(b, known, inputs); })
          .Default(Results(failure()));
  if (failed(results))
    return failure();
  // The last op that was built is the instruction.
  if (DictionaryAttr attrs = getCallAttrs(op))
    setCallAttrs(op->getPrevNode(), attrs);
  for (auto [value, type] : llvm::zip_equal(*results, resultTypes))
    value = castBits(b, op.getLoc(), value, type);
  return results;
}
