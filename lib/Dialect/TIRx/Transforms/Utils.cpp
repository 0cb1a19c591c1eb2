//===- Utils.cpp - Helpers that passes share ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

static Value createSplat(OpBuilder &builder, Location loc, Type type,
                         TypedAttr lane) {
  if (auto vector = dyn_cast<VectorType>(type))
    lane = DenseElementsAttr::get(vector, lane);
  return arith::ConstantOp::create(builder, loc, lane);
}

Value tirx::createIntConstant(OpBuilder &builder, Location loc, Type type,
                              int64_t value) {
  Type lane = getElementTypeOrSelf(type);
  unsigned width = lane.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : lane.getIntOrFloatBitWidth();
  APInt bits(width, value, /*isSigned=*/true, /*implicitTrunc=*/true);
  return createSplat(builder, loc, type, builder.getIntegerAttr(lane, bits));
}

Value tirx::createFloatConstant(OpBuilder &builder, Location loc, Type type,
                                double value) {
  return createSplat(builder, loc, type,
                     builder.getFloatAttr(getElementTypeOrSelf(type), value));
}

Value tirx::castIndex(OpBuilder &builder, Location loc, Value value,
                      Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (from.isIndex() || type.isIndex())
    return builder.createOrFold<arith::IndexCastOp>(loc, type, value);
  if (getBitWidth(from) < getBitWidth(type))
    return builder.createOrFold<arith::ExtSIOp>(loc, type, value);
  return builder.createOrFold<arith::TruncIOp>(loc, type, value);
}

void tirx::forwardSymbol(SymbolOp op) {
  Operation *binding = op.getTensor().getDefiningOp();
  if (!isa_and_present<AllocTensorOp, DeclTensorOp>(binding))
    return;
  ValueRange symbols = binding->getOperands().take_back(
      op.getTensor().getType().getNumSymbols());
  OpBuilder builder(op);
  op.replaceAllUsesWith(
      castIndex(builder, op.getLoc(), symbols[op.getPosition()], op.getType()));
  op.erase();
}

/// Two or three such numbers cannot give a subnormal f32.
static bool isOrdinaryConstant(Value value) {
  APFloat number(0.0);
  return matchPattern(value, m_ConstantFloat(&number)) &&
         (number.isZero() ||
          (number.isFinite() && std::abs(ilogb(number)) < 60));
}

bool tirx::foldsAsOnAGPU(Operation *op) {
  using namespace arith;
  auto isF32 = [](Type type) { return getElementTypeOrSelf(type).isF32(); };
  if (isa<AddFOp, CmpFOp, DivFOp, ExtFOp, MaximumFOp, MaxNumFOp, MinimumFOp,
          MinNumFOp, MulFOp, RemFOp, SubFOp, TruncFOp, math::CeilOp,
          math::FloorOp, math::FmaOp>(op))
    return !(isF32(op->getOperand(0).getType()) ||
             isF32(op->getResult(0).getType())) ||
           llvm::all_of(op->getOperands(), isOrdinaryConstant);
  // The host's library rounds the other functions in a way of its own.
  return !isa_and_present<math::MathDialect>(op->getDialect()) ||
         !getElementTypeOrSelf(op->getResult(0)).isFloat() ||
         isa<math::AbsFOp, math::CopySignOp, math::RoundEvenOp, math::TruncOp>(
             op);
}

Value tirx::reinterpret(OpBuilder &builder, Location loc, Value value,
                        Type type) {
  if (value.getType() == type)
    return value;
  return builder.createOrFold<ReinterpretOp>(loc, type, value);
}

Value tirx::pointAt(OpBuilder &builder, Location loc, Value pointer,
                    Type element) {
  StorageScope scope = cast<PointerType>(pointer.getType()).getScope();
  return reinterpret(builder, loc, pointer, PointerType::get(element, scope));
}

SmallVector<Value> tirx::unpackLanes(OpBuilder &builder, Location loc,
                                     Value value) {
  if (!isa<VectorType>(value.getType()))
    return {value};
  SmallVector<Value> lanes;
  for (int64_t lane : llvm::seq(getNumLanes(value.getType())))
    lanes.push_back(builder.createOrFold<vector::ExtractOp>(loc, value, lane));
  return lanes;
}

Value tirx::packLanes(OpBuilder &builder, Location loc, Type type,
                      ValueRange lanes) {
  if (!isa<VectorType>(type))
    return lanes.front();
  return builder.createOrFold<vector::FromElementsOp>(loc, type, lanes);
}

std::optional<tirx::StorageScope> tirx::getAllocatedScope(Operation *op) {
  if (auto allocation = dyn_cast_if_present<AllocTensorOp>(op))
    return allocation.getType().getScope();
  if (auto view = dyn_cast_if_present<DeclTensorOp>(op);
      view && !view.getData())
    return view.getType().getScope();
  return std::nullopt;
}

scf::ForOp tirx::getLoopOfIndex(Value value) {
  scf::ForOp loop = scf::getForInductionVarOwner(value);
  return loop && loop.getInductionVar() == value ? loop : nullptr;
}

FailureOr<Value>
tirx::buildAllocatedBytes(ImplicitLocOpBuilder &b, Operation *allocation,
                          function_ref<FailureOr<Value>(Value)> getSymbol) {
  auto type = cast<tirx::TensorType>(allocation->getResult(0).getType());
  Type i64 = b.getI64Type();
  auto get = [&](int64_t number) {
    return createIntConstant(b, b.getLoc(), i64, number);
  };
  Value bits = get(getStorageBits(type.getElementType()));
  Value overflow = get(0);
  unsigned position = 0;
  for (auto [index, size] : llvm::enumerate(
           llvm::concat<const int64_t>(type.getShape(), type.getStrides()))) {
    FailureOr<Value> given =
        ShapedType::isStatic(size)
            ? get(size)
            : getSymbol(allocation->getOperand(position++));
    if (failed(given))
      return failure();
    if (!type.getStrides().empty() && index % type.getRank() != 0)
      continue;
    SmallVector<Value, 2> halves;
    b.createOrFold<arith::MulUIExtendedOp>(
        halves, bits, castIndex(b, b.getLoc(), *given, i64));
    bits = halves[0];
    overflow = b.createOrFold<arith::OrIOp>(overflow, halves[1]);
  }
  Value fits =
      b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::eq, overflow, get(0));
  return b.createOrFold<arith::SelectOp>(
      fits, b.createOrFold<arith::CeilDivUIOp>(bits, get(8)), get(-1));
}
