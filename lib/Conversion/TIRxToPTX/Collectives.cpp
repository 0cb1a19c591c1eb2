//===- Collectives.cpp - Shuffles, votes and reductions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

using namespace mlir;
using namespace mlir::tirx;
using M = ptx::Modifier;

static constexpr int64_t kWarpSize = 32;

/// Shuffles a value of any size, a word at a time.
static Value shuffle(Expander &b, M mode, Value mask, Value value, Value lane,
                     Value width) {
  // The high byte masks a lane's group, and the low one is the last lane that
  // may be read, which going up is the group's first.
  Value clamp = b.apply<arith::ShLIOp>(
      b.make<arith::SubIOp>(b.getI32(kWarpSize), width), 8);
  clamp = b.apply<arith::OrIOp>(clamp, mode == M::up ? 0 : kWarpSize - 1);

  Type type = value.getType(), i32 = b.getI32Type();
  if (getBitWidth(type) == 32 && getStorageBits(type) == 32)
    return b.compute<ptx::ShflSyncOp>(type, {mode, M::b32},
                                      {value, lane, clamp, mask});
  int64_t bits = llvm::alignTo(getStorageBits(type), 8);
  if (bits % 32 != 0 && isa<VectorType>(type)) {
    SmallVector<Value> lanes = unpackLanes(b, b.getLoc(), value);
    for (Value &element : lanes)
      element = shuffle(b, mode, mask, element, lane, width);
    return packLanes(b, b.getLoc(), type, lanes);
  }
  Type raw = bits < 32 ? b.getIntegerType(bits) : getLanesOf(i32, bits / 32);
  SmallVector<Value> words = unpackLanes(b, b.getLoc(), b.as(raw, value));
  for (Value &word : words)
    word = b.resize(
        getElementTypeOrSelf(raw),
        b.compute<ptx::ShflSyncOp>(i32, {mode, M::b32},
                                   {b.resize(i32, word), lane, clamp, mask}));
  return b.as(type, packLanes(b, b.getLoc(), raw, words));
}

Value tirx::expand(Expander &b, ShuffleOp op) {
  constexpr M modes[] = {M::idx, M::up, M::down, M::bfly};
  return shuffle(b, modes[llvm::to_underlying(op.getKind())], op.getMask(),
                 op.getValue(), op.getLane(), op.getWidth());
}

Value tirx::expand(Expander &b, ElectOp) {
  return b.issue<ptx::ElectSyncOp>({}, b.getAllLanesMask(),
                                   {b.getI32Type(), b.getI1Type()})[1];
}

Value tirx::expand(Expander &b, ActiveLanesOp) {
  return b.compute<ptx::ActivemaskOp>(b.getI32Type(), M::b32);
}

Value tirx::expand(Expander &b, VoteOp op) {
  return b.compute<ptx::VoteSyncOp>(
      b.getI1Type(), {op.getKind() == VoteKind::All ? M::all : M::any, M::pred},
      {op.getCondition(), op.getMask()});
}

Value tirx::expand(Expander &b, BallotOp op) {
  return b.compute<ptx::VoteSyncOp>(b.getI32Type(), {M::ballot, M::b32},
                                    {op.getCondition(), op.getMask()});
}

Value tirx::expand(Expander &b, ThreadRankOp) { return b.getThreadRank(); }

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

namespace {
/// How each ReduceKind combines two values.
struct Combination {
  arith::AtomicRMWKind ofIntegers, ofFloats;
  M operation, type;
};
} // namespace

static const Combination &getCombination(ReduceKind kind) {
  using Kind = arith::AtomicRMWKind;
  static constexpr Combination combinations[] = {
      {Kind::addi, Kind::addf, M::add, M::u32},
      {Kind::mins, Kind::minnumf, M::min, M::s32},
      {Kind::maxs, Kind::maxnumf, M::max, M::s32},
      {Kind::minu, Kind::minnumf, M::min, M::u32},
      {Kind::maxu, Kind::maxnumf, M::max, M::u32}};
  return combinations[llvm::to_underlying(kind)];
}

static Value reduceLanes(Expander &b, ReduceKind kind, Value value,
                         int64_t width) {
  const Combination &combination = getCombination(kind);
  Value mask = b.getAllLanesMask(), warp = b.getI32(kWarpSize);
  for (int64_t distance = width / 2; distance > 0; distance /= 2)
    value = arith::getReductionOp(
        value.getType().isFloat() ? combination.ofFloats
                                  : combination.ofIntegers,
        b, b.getLoc(), value,
        shuffle(b, M::bfly, mask, value, b.getI32(distance), warp));
  return value;
}

Value tirx::expand(Expander &b, MaskedReduceOp op) {
  const Combination &combination = getCombination(op.getKind());
  return b.compute<ptx::ReduxSyncOp>(b.getI32Type(),
                                     {combination.operation, combination.type},
                                     {op.getValue(), op.getMask()});
}

Value tirx::expand(Expander &b, WarpReduceOp op) {
  return reduceLanes(b, op.getKind(), op.getValue(),
                     op.getWidthAttr().getInt());
}

Value tirx::expand(Expander &b, CTAReduceOp op) {
  int64_t numWarps = op.getWarpsAttr().getInt();
  Value ofWarp = reduceLanes(b, op.getKind(), op.getValue(), kWarpSize);
  Value rank = b.getThreadRank();
  Value warp = b.apply<arith::DivUIOp>(rank, kWarpSize);
  Value lane = b.apply<arith::RemUIOp>(rank, kWarpSize);
  b.when(b.isEqual(lane, 0), [&] { b.store(ofWarp, op.getScratch(), warp); });
  b.syncCTA();
  // Each group of lanes reduces the same elements, so none needs a guard.
  Value partial = b.load(op.getType(), op.getScratch(),
                         b.apply<arith::RemUIOp>(lane, numWarps));
  // From here on the scratch is free, even for a warp that runs ahead.
  b.syncCTA();
  return reduceLanes(b, op.getKind(), partial, numWarps);
}
