//===- Equivalents.cpp - Instructions that upstream ops can express -------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Rewriting these lets every folder and optimiser see through them. Float
// arithmetic has no equivalent, since the float mode changes what `arith`
// means, so it is only evaluated where all operands are constant.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::ptx;

namespace {

/// Each method returns no values, having built nothing, if it does not apply.
class EquivalentBuilder {
public:
  using Values = SmallVector<Value>;

  EquivalentBuilder(OpBuilder &builder, InstructionOpInterface op)
      : builder(builder), op(op), loc(op.getLoc()), resolved(resolveForm(op)),
        inputs(op.getInputs()), type(resolved.get("type")) {}

  Values build();

private:
  bool isInteger() const {
    // Packed and half types are held as bits too, but are not plain integers.
    StringRef spelling = stringifyModifier(type);
    unsigned width = 0;
    return type == Modifier::pred ||
           (!spelling.empty() && StringRef("bsu").contains(spelling.front()) &&
            !spelling.drop_front().getAsInteger(10, width));
  }
  bool isSigned() const {
    return RegisterType::get(type).typeClass == RegisterType::Class::Signed;
  }

  Value as(Type to, Value value) {
    return value.getType() == to
               ? value
               : ReinterpretOp::create(builder, loc, to, value);
  }
  Value asInteger(Value value) {
    return as(builder.getIntegerType(getBitWidth(value.getType())), value);
  }
  Value getConstant(Type to, const APInt &value) {
    return arith::ConstantOp::create(builder, loc,
                                     builder.getIntegerAttr(to, value));
  }
  template <typename Op>
  Values buildBinary(bool applies) {
    if (!applies)
      return {};
    Value lhs = asInteger(inputs[0]), rhs = asInteger(inputs[1]);
    return {Op::create(builder, loc, lhs, rhs)};
  }
  Value buildNot(Value value) {
    Value ones = getConstant(value.getType(),
                             APInt::getAllOnes(getBitWidth(value.getType())));
    return arith::XOrIOp::create(builder, loc, value, ones);
  }
  Values buildMove();
  Values buildShift(bool isLeft);
  Values buildComparison();
  Values buildSelection();
  Values evaluateFloat();

  OpBuilder &builder;
  InstructionOpInterface op;
  Location loc;
  ResolvedForm resolved;
  OperandRange inputs;
  Modifier type;
};

} // namespace

EquivalentBuilder::Values EquivalentBuilder::buildMove() {
  if (inputs.size() > 1) {
    Values lanes =
        llvm::map_to_vector(inputs, [&](Value v) { return asInteger(v); });
    auto vector =
        VectorType::get(static_cast<int64_t>(lanes.size()), lanes[0].getType());
    return {vector::FromElementsOp::create(builder, loc, vector, lanes)};
  }
  int64_t count = op->getNumResults();
  if (count == 1)
    return {inputs[0]};
  Type lane = builder.getIntegerType(getBitWidth(op->getResult(0).getType()));
  Value vector = as(VectorType::get(count, lane), inputs[0]);
  return llvm::map_to_vector(llvm::seq(count), [&](int64_t index) -> Value {
    return vector::ExtractOp::create(builder, loc, vector, index);
  });
}

/// PTX clamps the amount where `arith` gives poison, so it must be known.
EquivalentBuilder::Values EquivalentBuilder::buildShift(bool isLeft) {
  unsigned width = RegisterType::get(type).width;
  APInt amount;
  if (!matchPattern(inputs[1], m_ConstantInt(&amount)) || amount.uge(width))
    return {};
  Value value = asInteger(inputs[0]);
  Value by = getConstant(value.getType(), amount.zextOrTrunc(width));
  if (isLeft)
    return {arith::ShLIOp::create(builder, loc, value, by)};
  if (isSigned())
    return {arith::ShRSIOp::create(builder, loc, value, by)};
  return {arith::ShRUIOp::create(builder, loc, value, by)};
}

static arith::CmpIPredicate getPredicate(Modifier comparison, bool isSigned) {
  using Predicate = arith::CmpIPredicate;
  switch (comparison) {
  case Modifier::eq:
    return Predicate::eq;
  case Modifier::ne:
    return Predicate::ne;
  case Modifier::lt:
  case Modifier::lo:
    return isSigned ? Predicate::slt : Predicate::ult;
  case Modifier::le:
  case Modifier::ls:
    return isSigned ? Predicate::sle : Predicate::ule;
  case Modifier::gt:
  case Modifier::hi:
    return isSigned ? Predicate::sgt : Predicate::ugt;
  default:
    return isSigned ? Predicate::sge : Predicate::uge;
  }
}

EquivalentBuilder::Values EquivalentBuilder::buildComparison() {
  if (!isInteger())
    return {};
  Value lhs = asInteger(inputs[0]), rhs = asInteger(inputs[1]);
  Values results{arith::CmpIOp::create(
      builder, loc, getPredicate(resolved.get("cmp"), isSigned()), lhs, rhs)};
  if (op->getNumResults() == 2)
    results.push_back(buildNot(results[0]));
  Modifier combination = resolved.get("boolop");
  for (Value &result : results) {
    if (combination == Modifier::and_)
      result = arith::AndIOp::create(builder, loc, result, inputs[2]);
    else if (combination == Modifier::or_)
      result = arith::OrIOp::create(builder, loc, result, inputs[2]);
    else if (combination == Modifier::xor_)
      result = arith::XOrIOp::create(builder, loc, result, inputs[2]);
  }
  return results;
}

EquivalentBuilder::Values EquivalentBuilder::buildSelection() {
  Type result = op->getResult(0).getType();
  Value chosen = as(result, inputs[0]), other = as(result, inputs[1]);
  return {arith::SelectOp::create(builder, loc, inputs[2], chosen, other)};
}

EquivalentBuilder::Values EquivalentBuilder::evaluateFloat() {
  if ((type != Modifier::f32 && type != Modifier::f64) ||
      resolved.get("sat") != Modifier::None ||
      resolved.get("source") != Modifier::None)
    return {};
  // What becomes of NaNs and subnormals is left to the GPU.
  auto isOrdinary = [](const APFloat &x) {
    return !x.isNaN() && !x.isDenormal();
  };
  SmallVector<APFloat, 3> values;
  for (Value input : inputs) {
    FloatAttr constant;
    if (!matchPattern(input, m_Constant(&constant)) ||
        !isOrdinary(constant.getValue()))
      return {};
    values.push_back(constant.getValue());
  }

  Modifier rounding = resolved.get("rnd");
  APFloat::roundingMode mode =
      rounding == Modifier::rz   ? APFloat::rmTowardZero
      : rounding == Modifier::rm ? APFloat::rmTowardNegative
      : rounding == Modifier::rp ? APFloat::rmTowardPositive
                                 : APFloat::rmNearestTiesToEven;
  APFloat &result = values[0];
  APFloat::opStatus status =
      isa<AddOp>(op)   ? result.add(values[1], mode)
      : isa<SubOp>(op) ? result.subtract(values[1], mode)
      : isa<MulOp>(op) ? result.multiply(values[1], mode)
                       : result.fusedMultiplyAdd(values[1], values[2], mode);
  if (!isOrdinary(result) || (status & APFloat::opUnderflow) ||
      result.isSmallestNormalized())
    return {};
  return {arith::ConstantOp::create(
      builder, loc, builder.getFloatAttr(op->getResult(0).getType(), result))};
}

EquivalentBuilder::Values EquivalentBuilder::build() {
  bool plain = isInteger() && op.getModifiersAttr().getValues().size() == 1;
  Values values =
      llvm::TypeSwitch<Operation *, Values>(op)
          .Case([&](MovOp) { return buildMove(); })
          .Case([&](SelpOp) { return buildSelection(); })
          .Case([&](SetpOp) { return buildComparison(); })
          .Case([&](ShlOp) { return buildShift(/*isLeft=*/true); })
          .Case([&](ShrOp) { return buildShift(/*isLeft=*/false); })
          .Case([&](AndOp) { return buildBinary<arith::AndIOp>(true); })
          .Case([&](OrOp) { return buildBinary<arith::OrIOp>(true); })
          .Case([&](XorOp) { return buildBinary<arith::XOrIOp>(true); })
          .Case([&](NotOp) { return Values{buildNot(asInteger(inputs[0]))}; })
          .Case([&](AddOp) { return buildBinary<arith::AddIOp>(plain); })
          .Case([&](SubOp) { return buildBinary<arith::SubIOp>(plain); })
          .Case([&](MulOp) {
            return buildBinary<arith::MulIOp>(resolved.get("mode") ==
                                              Modifier::lo);
          })
          .Case([&](MinOp) {
            return isSigned() ? buildBinary<arith::MinSIOp>(plain)
                              : buildBinary<arith::MinUIOp>(plain);
          })
          .Case([&](MaxOp) {
            return isSigned() ? buildBinary<arith::MaxSIOp>(plain)
                              : buildBinary<arith::MaxUIOp>(plain);
          })
          .Default(Values());
  if (values.empty() && isa<AddOp, SubOp, MulOp, FmaOp>(op))
    values = evaluateFloat();

  // Under a false guard, a result that is not preserved may be anything.
  for (auto [index, value] : llvm::enumerate(values)) {
    value = as(op->getResult(index).getType(), value);
    if (!op.getPreserved().empty())
      value = arith::SelectOp::create(builder, loc, op.getGuard(), value,
                                      op.getPreserved()[index]);
  }
  return values;
}

FailureOr<SmallVector<Value>> ptx::buildEquivalent(OpBuilder &builder,
                                                   InstructionOpInterface op) {
  if (op.getInstruction().effects != Effects::None ||
      !llvm::all_of(op->getOperandTypes(), isValueType) ||
      !llvm::all_of(op->getResultTypes(), isValueType))
    return failure();
  SmallVector<Value> values = EquivalentBuilder(builder, op).build();
  if (values.empty())
    return failure();
  return values;
}

namespace {
struct ReplaceByEquivalent : OpInterfaceRewritePattern<InstructionOpInterface> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(InstructionOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (getCallAttrs(op))
      return rewriter.notifyMatchFailure(op, "has a dictionary to keep");
    FailureOr<SmallVector<Value>> values = buildEquivalent(rewriter, op);
    if (failed(values))
      return rewriter.notifyMatchFailure(op, "has no exact equivalent");
    rewriter.replaceOp(op, *values);
    return success();
  }
};
} // namespace

void PTXDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  patterns.add<ReplaceByEquivalent>(getContext());
}
