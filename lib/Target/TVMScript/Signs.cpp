//===- Signs.cpp - Give each integer a sign -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Printer.h"

#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

namespace mlir::tirx::script {

static bool hasSign(Type type) {
  Type lane = getElementTypeOrSelf(type);
  return lane.isIntOrIndex() && !lane.isInteger(1);
}

Sign getOperandSign(Operation *op) {
  using namespace arith;
  if (isa<AddIOp, SubIOp, MulIOp>(op)) {
    // Only signed types of 32 bits and more do not wrap.
    Type lane = getElementTypeOrSelf(op->getResult(0));
    if (lane.isIndex() ||
        cast<ArithIntegerOverflowFlagsInterface>(op).hasNoSignedWrap())
      return Sign::Signed;
    return getBitWidth(lane) < 32 ? Sign::Any : Sign::Unsigned;
  }
  if (auto test = dyn_cast<CmpIOp>(op))
    return test.getPredicate() <= CmpIPredicate::ne    ? Sign::Any
           : test.getPredicate() <= CmpIPredicate::sge ? Sign::Signed
                                                       : Sign::Unsigned;
  if (isa<DivSIOp, RemSIOp, FloorDivSIOp, FloorModOp, MinSIOp, MaxSIOp, ShRSIOp,
          ExtSIOp, SIToFPOp, IndexCastOp, math::AbsIOp>(op))
    return Sign::Signed;
  return isa<DivUIOp, RemUIOp, MinUIOp, MaxUIOp, ShRUIOp, ExtUIOp, UIToFPOp,
             IndexCastUIOp>(op)
             ? Sign::Unsigned
             : Sign::Any;
}

Sign getReturnedSign(FuncOp function) {
  return function.getNumResults() == 1 &&
                 function.getResultAttr(0, TIRxDialect::kUnsignedAttrName)
             ? Sign::Unsigned
             : Sign::Signed;
}

bool isConversion(Operation *op) {
  return isa<NarrowCastOp>(op) || (isa<CastOpInterface>(op) &&
                                   isa<arith::ArithDialect>(op->getDialect()));
}

std::array<Value, 3> getChoice(Operation *op) {
  if (isa<arith::SelectOp>(op))
    return {op->getOperand(0), op->getOperand(1), op->getOperand(2)};
  return {op->getOperand(0), op->getRegion(0).front().back().getOperand(0),
          op->getRegion(1).front().back().getOperand(0)};
}

/// Whether `value` is plainly the same number in both signs.
static bool isSmall(Value value, unsigned depth = 6) {
  if (APInt constant; matchPattern(value, m_ConstantInt(&constant)))
    return constant.isNonNegative();
  if (depth == 0)
    return false;
  auto holds = [&](Value operand) { return isSmall(operand, depth - 1); };
  if (scf::ForOp loop = getLoopOfIndex(value))
    return !loop.getUnsignedCmp() && holds(loop.getLowerBound());
  using namespace arith;
  Operation *op = value.getDefiningOp();
  if (!op || isa<ScopeIdOp, ExtUIOp>(op))
    return op;
  if (isa<FloorModOp, RemUIOp>(op))
    return holds(op->getOperand(1));
  if (isa<AndIOp>(op))
    return llvm::any_of(op->getOperands(), holds);
  if (isa<DivUIOp, ExtSIOp, ShRSIOp, ShRUIOp>(op))
    return holds(op->getOperand(0)) ||
           (isa<ShRUIOp>(op) && matchPattern(op->getOperand(1), m_NonZero()));
  return (isa<FloorDivSIOp, OrIOp, XOrIOp>(op) ||
          (isa<AddIOp, MulIOp>(op) && getOperandSign(op) == Sign::Signed)) &&
         llvm::all_of(op->getOperands(), holds);
}

Sign Printer::getCommonSign(ValueRange values) {
  Sign common = Sign::Any;
  for (Value value : values) {
    Sign sign = getSign(value);
    if (common != Sign::Any && sign != Sign::Any && sign != common)
      return Sign::Any;
    common = std::max(common, sign);
  }
  return common;
}

Sign Printer::getSign(Value value) {
  if (!hasSign(value.getType()))
    return Sign::Any;
  if (auto variable = variables.find(value); variable != variables.end())
    return variable->second.sign;
  if (auto known = signs.find(value); known != signs.end())
    return known->second;
  Operation *op = value.getDefiningOp();
  if (!op)
    return Sign::Signed;
  Sign sign =
      llvm::TypeSwitch<Operation *, Sign>(op)
          .Case([](LoadOp load) {
            return getElementSign(
                getPointerType(load.getMemory().getType()).getElementType());
          })
          .Case([&](CallOp call) { return getResultSign(call); })
          .Case([](InlineCUDAOp call) {
            return call.getUnsignedResult() ? Sign::Unsigned : Sign::Signed;
          })
          .Case<arith::FPToSIOp, math::CountLeadingZerosOp>(
              [](auto) { return Sign::Signed; })
          .Case<arith::FPToUIOp, ptx::AddrOp>(
              [](auto) { return Sign::Unsigned; })
          .Case([](ReinterpretOp cast) {
            return isValueType(cast.getSource().getType()) ? Sign::Any
                                                           : Sign::Unsigned;
          })
          .Case<arith::SelectOp, IfThenElseOp>([&](Operation *choice) {
            auto [condition, then, otherwise] = getChoice(choice);
            return getCommonSign({then, otherwise});
          })
          .Default([&](Operation *other) {
            if (isConversion(other))
              return Sign::Any;
            Sign fixed = getOperandSign(other);
            return fixed != Sign::Any ? fixed
                                      : getCommonSign(other->getOperands());
          });
  return signs[value] = sign;
}

Sign Printer::getExactSign(Value value) {
  Sign sign = getSign(value);
  Operation *op = value.getDefiningOp();
  if (sign != Sign::Any || !hasSign(value.getType()) || isSmall(value))
    return sign;
  if (isa<arith::ExtSIOp>(op))
    return Sign::Signed;
  return isa<arith::TruncIOp>(op) ? getSign(op->getOperand(0)) : sign;
}

/// Whether TVM will make `value` a literal, which it then cannot reinterpret.
static bool becomesLiteral(Value value, unsigned depth = 6) {
  if (scf::ForOp loop = getLoopOfIndex(value)) {
    std::optional<APInt> trips = loop.getStaticTripCount();
    return (trips && trips->isOne()) ||
           getTIRxDialect(loop).getUnrollAttrHelper().isAttrPresent(loop);
  }
  if (auto id = value.getDefiningOp<ScopeIdOp>())
    return !id.getStaticExtents().empty() &&
           id.getStaticExtents()[cast<OpResult>(value).getResultNumber()] == 1;
  Operation *op = value.getDefiningOp();
  return op && depth != 0 &&
         (isa<arith::ArithDialect>(op->getDialect()) || isa<FloorModOp>(op)) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return becomesLiteral(operand, depth - 1);
         });
}

/// TVM takes it that a cast changes no number, and would simplify on that.
Expr Printer::printOperand(Value value, Sign wanted) {
  Sign sign = getExactSign(value);
  if (wanted == Sign::Any || sign == Sign::Any || sign == wanted ||
      isSmall(value) || becomesLiteral(value))
    return printValue(value, wanted);
  return call("T.reinterpret",
              {printType(value.getType(), wanted), printValue(value, sign)});
}

Sign Printer::chooseSign(Value value) {
  if (Sign sign = getExactSign(value); sign != Sign::Any)
    return sign;
  bool wantsUnsigned = false;
  for (OpOperand &use : value.getUses()) {
    Sign wanted = getOperandSign(use.getOwner());
    if (auto store = dyn_cast<StoreOp>(use.getOwner()))
      wanted = use.getOperandNumber() != 0
                   ? Sign::Signed
                   : getElementSign(getPointerType(store.getMemory().getType())
                                        .getElementType());
    if (wanted == Sign::Signed)
      return wanted;
    wantsUnsigned |= wanted == Sign::Unsigned ||
                     isa<ptx::InstructionOpInterface>(use.getOwner());
  }
  return wantsUnsigned ? Sign::Unsigned : Sign::Signed;
}

} // namespace mlir::tirx::script
