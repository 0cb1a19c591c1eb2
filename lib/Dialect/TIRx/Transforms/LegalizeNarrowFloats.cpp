//===- LegalizeNarrowFloats.cpp - fp8, fp6 and fp4 ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "tirx-legalize-narrow-floats"
ALWAYS_ENABLED_STATISTIC(numExpanded, "Ops on narrow floats expanded");

namespace mlir::tirx {
#define GEN_PASS_DEF_LEGALIZENARROWFLOATSPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;
using arith::CmpIPredicate;

namespace {

/// The encoding of a float type, as APFloat describes it.
struct Format {
  explicit Format(Type type)
      : semantics(
            cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics()),
        width(APFloat::semanticsSizeInBits(semantics)),
        mantissaBits(APFloat::semanticsPrecision(semantics) - 1),
        minExponent(APFloat::semanticsMinExponent(semantics)) {}

  static int64_t getBits(const APFloat &value) {
    return static_cast<int64_t>(value.bitcastToAPInt().getZExtValue());
  }
  int64_t getLargest() const { return getBits(APFloat::getLargest(semantics)); }
  int64_t getInfinity() const { return getBits(APFloat::getInf(semantics)); }
  int64_t getMagnitudeMask() const { return llvm::maxIntN(width); }
  /// Whether it is an exponent with neither sign nor mantissa.
  bool isScale() const { return &semantics == &APFloat::Float8E8M0FNU(); }
  /// Whether the bits of a negative zero mean NaN.
  bool hasOneZero() const {
    return !APFloat::getZero(semantics, /*Negative=*/true).isNegative();
  }

  const llvm::fltSemantics &semantics;
  unsigned width;
  int64_t mantissaBits;
  int64_t minExponent;
};

/// Integer arithmetic on the bits of f32 or f64 values.
class BitBuilder {
public:
  BitBuilder(OpBuilder &builder, Location loc, Type floatType)
      : builder(builder), loc(loc), floatType(floatType), wide(floatType),
        intType(getTypeLike(floatType, builder.getIntegerType(wide.width))) {}

  Value widen(Value narrow);
  Value narrow(Value value, Type narrowType);

private:
  Value get(Value value) { return value; }
  Value get(int64_t value) {
    return createIntConstant(builder, loc, intType, value);
  }
  template <typename Op, typename Rhs>
  Value apply(Value lhs, Rhs rhs) {
    return Op::create(builder, loc, lhs, get(rhs));
  }
  Value compare(CmpIPredicate predicate, Value lhs, int64_t rhs) {
    return arith::CmpIOp::create(builder, loc, predicate, lhs, get(rhs));
  }
  template <typename Then, typename Else>
  Value select(Value condition, Then then, Else otherwise) {
    Value thenValue = get(then), elseValue = get(otherwise);
    return arith::SelectOp::create(builder, loc, condition, thenValue,
                                   elseValue);
  }
  Value bitcast(Type type, Value value) {
    return arith::BitcastOp::create(builder, loc, type, value);
  }
  Value getPowerOfTwo(int64_t exponent) {
    return createFloatConstant(builder, loc, floatType,
                               std::ldexp(1.0, exponent));
  }
  /// What to add to a narrow exponent field to get the wide one, in place.
  int64_t getBiasChange(const Format &format) const {
    return (format.minExponent - wide.minExponent) << wide.mantissaBits;
  }
  Value roundMagnitude(Value magnitude, const Format &format);

  OpBuilder &builder;
  Location loc;
  Type floatType;
  Format wide;
  Type intType;
};

} // namespace

Value BitBuilder::widen(Value narrow) {
  Format format(narrow.getType());
  Type narrowInt = getTypeLike(intType, builder.getIntegerType(format.width));
  Value bits =
      arith::ExtUIOp::create(builder, loc, intType, bitcast(narrowInt, narrow));
  int64_t nan = Format::getBits(APFloat::getNaN(wide.semantics));

  if (format.isScale()) {
    // In f32, 2^-127 is subnormal.
    Value exponent =
        apply<arith::AddIOp>(bits, format.minExponent - wide.minExponent + 1);
    Value scale =
        apply<arith::MaxUIOp>(apply<arith::ShLIOp>(exponent, wide.mantissaBits),
                              int64_t(1) << (wide.mantissaBits - 1));
    Value isNaN = compare(CmpIPredicate::ugt, bits, format.getLargest());
    return bitcast(floatType, select(isNaN, nan, scale));
  }

  Value magnitude = apply<arith::AndIOp>(bits, format.getMagnitudeMask());
  Value normal = apply<arith::AddIOp>(
      apply<arith::ShLIOp>(magnitude, wide.mantissaBits - format.mantissaBits),
      getBiasChange(format));
  Value units = arith::UIToFPOp::create(builder, loc, floatType, magnitude);
  Value subnormal = apply<arith::MulFOp>(
      units, getPowerOfTwo(format.minExponent - format.mantissaBits));
  Value isSubnormal =
      compare(CmpIPredicate::ult, magnitude, int64_t(1) << format.mantissaBits);
  Value result = select(isSubnormal, bitcast(intType, subnormal), normal);

  if (format.hasOneZero())
    result =
        select(compare(CmpIPredicate::eq, bits, format.getMagnitudeMask() + 1),
               nan, result);
  else if (APFloat::semanticsHasNaN(format.semantics))
    result = select(compare(CmpIPredicate::ugt, magnitude, format.getLargest()),
                    nan, result);
  if (APFloat::semanticsHasInf(format.semantics))
    result = select(compare(CmpIPredicate::eq, magnitude, format.getInfinity()),
                    wide.getInfinity(), result);

  Value sign = apply<arith::ShLIOp>(
      apply<arith::ShRUIOp>(bits, int64_t(format.width - 1)),
      int64_t(wide.width - 1));
  return bitcast(floatType, apply<arith::OrIOp>(result, sign));
}

/// The narrow encoding of a magnitude, before it is limited to the largest.
Value BitBuilder::roundMagnitude(Value magnitude, const Format &format) {
  int64_t shift = wide.mantissaBits - format.mantissaBits;
  if (format.isScale()) {
    // Any fraction carries into the exponent.
    Value exponent = apply<arith::ShRUIOp>(
        apply<arith::AddIOp>(magnitude, (int64_t(1) << shift) - 1), shift);
    APFloat smallest(std::ldexp(1.0, format.minExponent));
    Value isSmallest =
        compare(CmpIPredicate::ule, magnitude,
                Format::getBits(convertSaturating(smallest, wide.semantics)));
    return select(isSmallest, int64_t(0),
                  apply<arith::SubIOp>(exponent, 1 - wide.minExponent +
                                                     format.minExponent));
  }

  // Adding just under half a step, or half a step to an odd value, rounds to
  // nearest with ties to even.
  Value isOdd =
      apply<arith::AndIOp>(apply<arith::ShRUIOp>(magnitude, shift), int64_t(1));
  Value biased = apply<arith::AddIOp>(magnitude, (int64_t(1) << (shift - 1)) -
                                                     1 - getBiasChange(format));
  Value normal =
      apply<arith::ShRUIOp>(apply<arith::AddIOp>(biased, isOdd), shift);

  // A float whose last place is the subnormal step makes the adder round.
  Value anchor = getPowerOfTwo(format.minExponent + shift);
  Value sum = apply<arith::AddFOp>(bitcast(floatType, magnitude), anchor);
  Value subnormal =
      apply<arith::SubIOp>(bitcast(intType, sum), bitcast(intType, anchor));
  Value isSubnormal =
      compare(CmpIPredicate::ult, magnitude,
              getBiasChange(format) + (int64_t(1) << wide.mantissaBits));
  return select(isSubnormal, subnormal, normal);
}

Value BitBuilder::narrow(Value value, Type narrowType) {
  Format format(narrowType);
  Value bits = bitcast(intType, value);
  Value magnitude = apply<arith::AndIOp>(bits, wide.getMagnitudeMask());
  Value result = apply<arith::MinUIOp>(roundMagnitude(magnitude, format),
                                       format.getLargest());
  if (!format.isScale()) {
    Value sign = apply<arith::ShLIOp>(
        apply<arith::ShRUIOp>(bits, int64_t(wide.width - 1)),
        int64_t(format.width - 1));
    if (format.hasOneZero())
      sign = select(compare(CmpIPredicate::eq, result, 0), int64_t(0), sign);
    result = apply<arith::OrIOp>(result, sign);
  }
  APFloat nan =
      convertSaturating(APFloat::getNaN(wide.semantics), format.semantics);
  result = select(compare(CmpIPredicate::ugt, magnitude, wide.getInfinity()),
                  Format::getBits(nan), result);
  Type narrowInt = getTypeLike(intType, builder.getIntegerType(format.width));
  return bitcast(narrowType,
                 arith::TruncIOp::create(builder, loc, narrowInt, result));
}

static LogicalResult expandCast(NarrowCastOp op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  Type f32 = getTypeLike(op.getType(), rewriter.getF32Type());
  Value value = op.getSource();
  // An f32 on the way would be flushed.
  if (getElementTypeOrSelf(op.getType()).isF64() &&
      Format(value.getType()).isScale()) {
    rewriter.replaceOp(op,
                       BitBuilder(rewriter, loc, op.getType()).widen(value));
    return success();
  }
  // Going through f32 is exact, except from f64.
  if (isNarrowFloat(getElementTypeOrSelf(value)))
    value = BitBuilder(rewriter, loc, f32).widen(value);
  else if (getBitWidth(value.getType()) < getBitWidth(f32))
    value = arith::ExtFOp::create(rewriter, loc, f32, value);

  if (isNarrowFloat(getElementTypeOrSelf(op.getType())))
    value =
        BitBuilder(rewriter, loc, value.getType()).narrow(value, op.getType());
  else if (getBitWidth(op.getType()) < getBitWidth(f32))
    value = arith::TruncFOp::create(rewriter, loc, op.getType(), value);
  else if (op.getType() != f32)
    value = arith::ExtFOp::create(rewriter, loc, op.getType(), value);
  rewriter.replaceOp(op, value);
  return success();
}

static LogicalResult expandBinary(NarrowBinaryOp op,
                                  PatternRewriter &rewriter) {
  static constexpr StringLiteral opNames[] = {
      arith::AddFOp::getOperationName(),
      arith::SubFOp::getOperationName(),
      arith::MulFOp::getOperationName(),
      arith::DivFOp::getOperationName(),
      arith::MinNumFOp::getOperationName(),
      arith::MaxNumFOp::getOperationName()};
  static_assert(std::size(opNames) == getMaxEnumValForBinaryKind() + 1);

  Location loc = op.getLoc();
  Type f32 = getTypeLike(op.getType(), rewriter.getF32Type());
  Value lhs = NarrowCastOp::create(rewriter, loc, f32, op.getLhs());
  Value rhs = NarrowCastOp::create(rewriter, loc, f32, op.getRhs());
  Operation *wide = rewriter.create(
      loc, rewriter.getStringAttr(opNames[static_cast<size_t>(op.getKind())]),
      {lhs, rhs}, f32);
  rewriter.replaceOpWithNewOp<NarrowCastOp>(op, op.getType(),
                                            wide->getResult(0));
  return success();
}

void tirx::populateExpandNarrowBinaryPatterns(RewritePatternSet &patterns) {
  patterns.add(expandBinary);
}

void tirx::populateExpandNarrowCastPatterns(RewritePatternSet &patterns) {
  patterns.add(expandCast);
}

/// Whether `op` asks `arith` or `math` for more than moving a narrow float.
static bool computesOnNarrowFloats(Operation *op) {
  auto isNarrow = [](Type type) {
    return isNarrowFloat(getElementTypeOrSelf(type));
  };
  return isa_and_present<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         !isa<arith::BitcastOp, arith::ConstantOp, arith::SelectOp>(op) &&
         (llvm::any_of(op->getOperandTypes(), isNarrow) ||
          llvm::any_of(op->getResultTypes(), isNarrow));
}

namespace {
struct LegalizeNarrowFloatsPass
    : tirx::impl::LegalizeNarrowFloatsPassBase<LegalizeNarrowFloatsPass> {
  void runOnOperation() override {
    SmallVector<Operation *> narrowOps;
    getOperation()->walk([&](Operation *op) {
      if (isa<NarrowBinaryOp, NarrowCastOp>(op))
        narrowOps.push_back(op);
      if (!computesOnNarrowFloats(op))
        return;
      op->emitOpError("cannot compute on fp8, fp6 or fp4; use "
                      "'tirx.narrow_cast' and 'tirx.narrow_binary'");
      signalPassFailure();
    });

    LDBG() << "expanding " << narrowOps.size() << " ops";
    numExpanded += narrowOps.size();
    RewritePatternSet patterns(&getContext());
    populateExpandNarrowBinaryPatterns(patterns);
    populateExpandNarrowCastPatterns(patterns);
    GreedyRewriteConfig config;
    // The f32 arithmetic is left to LLVM, which knows the float mode.
    config.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
        .enableFolding(false);
    if (failed(applyOpPatternsGreedily(narrowOps, std::move(patterns), config)))
      signalPassFailure();
  }
};
} // namespace
