//===- NarrowCasts.cpp - fp8, fp6 and fp4 in hardware ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Expander.h"
#include "TIRx/Conversion/TIRxToPTX/TIRxToPTX.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tirx;
using M = ptx::Modifier;

/// The PTX type of two lanes of `lane`, if `chip` converts them.
static M getPairType(Type lane, ptx::Chip chip) {
  M pair = llvm::TypeSwitch<Type, M>(lane)
               .Case([](Float8E4M3FNType) { return M::e4m3x2; })
               .Case([](Float8E5M2Type) { return M::e5m2x2; })
               .Case([](Float8E8M0FNUType) { return M::ue8m0x2; })
               .Case([](Float6E2M3FNType) { return M::e2m3x2; })
               .Case([](Float6E3M2FNType) { return M::e3m2x2; })
               .Case([](Float4E2M1FNType) { return M::e2m1x2; })
               .Default(M::None);
  bool isFp8 = pair == M::e4m3x2 || pair == M::e5m2x2;
  return chip.includesAnyOf(isFp8 ? "sm_89" : "sm_100f sm_110f sm_120f")
             ? pair
             : M::None;
}

namespace {
/// Converts two lanes at a time, going through f32.
struct CastToInstructions : OpRewritePattern<NarrowCastOp> {
  CastToInstructions(MLIRContext *context, ptx::Chip chip)
      : OpRewritePattern(context), chip(chip) {}

  LogicalResult matchAndRewrite(NarrowCastOp op,
                                PatternRewriter &rewriter) const override {
    Type from = getElementTypeOrSelf(op.getSource()),
         to = getElementTypeOrSelf(op.getType());
    if (from.isF64())
      return rewriter.notifyMatchFailure(op, "would round twice");
    if (to.isF64() && isa<Float8E8M0FNUType>(from))
      return rewriter.notifyMatchFailure(op, "would flush in f32");
    for (Type type : {from, to})
      if (isNarrowFloat(type) && getPairType(type, chip) == M::None)
        return rewriter.notifyMatchFailure(op, "has no instruction");

    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    SmallVector<Value> sources = unpackLanes(b, b.getLoc(), op.getSource());
    SmallVector<Value> results;
    for (size_t first = 0; first < sources.size(); first += 2) {
      SmallVector<Value> pair{sources[first],
                              sources[std::min(first + 1, sources.size() - 1)]};
      if (isNarrowFloat(from))
        pair = widen(b, pair);
      for (Value &lane : pair)
        lane = convert(b, lane, isNarrowFloat(to) ? b.getF32Type() : to);
      llvm::append_range(results, isNarrowFloat(to)
                                      ? narrow(b, pair, to, getCallAttrs(op))
                                      : pair);
    }
    results.truncate(sources.size());
    rewriter.replaceOp(op, packLanes(b, b.getLoc(), op.getType(), results));
    return success();
  }

private:
  static Type getRegisterType(Builder &b, Type lane) {
    return b.getIntegerType(2 * getStorageBits(lane));
  }

  static Value convert(ImplicitLocOpBuilder &b, Value value, Type type) {
    if (value.getType() == type)
      return value;
    if (!value.getType().isF32())
      value = arith::ExtFOp::create(b, b.getF32Type(), value);
    if (type.isF64())
      return arith::ExtFOp::create(b, type, value);
    return type.isF32() ? value : arith::TruncFOp::create(b, type, value);
  }

  SmallVector<Value> widen(ImplicitLocOpBuilder &b, ValueRange lanes) const {
    Type lane = lanes.front().getType();
    M pair = getPairType(lane, chip);
    bool isScale = pair == M::ue8m0x2;
    Value bits = reinterpret(
        b, b.getLoc(), packLanes(b, b.getLoc(), getLanesOf(lane, 2), lanes),
        getRegisterType(b, lane));
    Type halves = getLanesOf(isScale ? b.getBF16Type() : b.getF16Type(), 2);
    auto cvt = ptx::CvtOp::create(
        b, halves, {M::rn, isScale ? M::bf16x2 : M::f16x2, pair}, bits);
    return unpackLanes(b, b.getLoc(), cvt->getResult(0));
  }

  SmallVector<Value> narrow(ImplicitLocOpBuilder &b, ValueRange lanes,
                            Type lane, DictionaryAttr attrs) const {
    M pair = getPairType(lane, chip);
    // The instruction's first operand goes to the high half.
    auto cvt = ptx::CvtOp::create(
        b, getRegisterType(b, lane),
        {pair == M::ue8m0x2 ? M::rp : M::rn, M::satfinite, pair, M::f32},
        {lanes[1], lanes[0]});
    setCallAttrs(cvt, attrs);
    return unpackLanes(
        b, b.getLoc(),
        reinterpret(b, b.getLoc(), cvt->getResult(0), getLanesOf(lane, 2)));
  }

  ptx::Chip chip;
};
} // namespace

void tirx::populateNarrowCastToPTXPatterns(RewritePatternSet &patterns,
                                           ptx::Chip chip) {
  patterns.add<CastToInstructions>(patterns.getContext(), chip);
}
