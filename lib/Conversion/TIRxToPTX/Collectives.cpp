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

namespace {
class Reduction {
public:
  /// Checks the operation and the type of the call.
  static FailureOr<Reduction> get(Expander &b);

  Value overLanes(Expander &b, Value value, int64_t width) const;

private:
  explicit Reduction(arith::AtomicRMWKind kind) : kind(kind) {}

  arith::AtomicRMWKind kind;
};
} // namespace

FailureOr<Reduction> Reduction::get(Expander &b) {
  using Kind = arith::AtomicRMWKind;
  Type type = b.getResultType();
  if (isa<VectorType>(type) || isNarrowFloat(type))
    return b.emitCallError() << "cannot reduce " << type;
  llvm::StringSwitch<std::optional<Kind>> name(b.getString(0));
  if (type.isFloat())
    name.Case("sum", Kind::addf)
        .Case("min", Kind::minnumf)
        .Case("max", Kind::maxnumf);
  else
    name.Case("sum", Kind::addi)
        .Case("min", Kind::mins)
        .Case("max", Kind::maxs)
        .Case("umin", Kind::minu)
        .Case("umax", Kind::maxu);
  if (std::optional<Kind> kind = name.Default(std::nullopt))
    return Reduction(*kind);
  return b.emitCallError() << "has no operation '" << b.getString(0) << "' for "
                           << type;
}

Value Reduction::overLanes(Expander &b, Value value, int64_t width) const {
  Value mask = b.getAllLanesMask(), warp = b.getI32(kWarpSize);
  for (int64_t distance = width / 2; distance > 0; distance /= 2)
    value = arith::getReductionOp(
        kind, b, b.getLoc(), value,
        shuffle(b, M::bfly, mask, value, b.getI32(distance), warp));
  return value;
}

static FailureOr<int64_t> getGroupSize(Expander &b, StringRef what) {
  FailureOr<int64_t> size = b.getConstantOperand(1, what);
  if (succeeded(size) &&
      (!llvm::isPowerOf2_64(*size) || *size < 1 || *size > kWarpSize))
    return b.emitCallError()
           << "expects " << what << " to be a power of two up to 32, but got "
           << *size;
  return size;
}

static FailureOr<Value> reduceWarp(Expander &b) {
  FailureOr<Reduction> reduction = Reduction::get(b);
  FailureOr<int64_t> width = getGroupSize(b, "the width");
  if (failed(reduction) || failed(width))
    return failure();
  return reduction->overLanes(b, b.getOperand(0), *width);
}

static FailureOr<Value> reduceCTA(Expander &b) {
  FailureOr<Reduction> reduction = Reduction::get(b);
  FailureOr<int64_t> numWarps = getGroupSize(b, "the number of warps");
  if (failed(reduction) || failed(numWarps))
    return failure();

  Type type = b.getResultType();
  Value scratch = b.getOperand(2);
  Value ofWarp = reduction->overLanes(b, b.getOperand(0), kWarpSize);
  Value rank = b.getThreadRank();
  Value warp = b.apply<arith::DivUIOp>(rank, kWarpSize);
  Value lane = b.apply<arith::RemUIOp>(rank, kWarpSize);
  b.when(b.isEqual(lane, 0), [&] { b.store(ofWarp, scratch, warp); });
  b.syncCTA();
  // Each group of lanes reduces the same elements, so none needs a guard.
  Value partial =
      b.load(type, scratch, b.apply<arith::RemUIOp>(lane, *numWarps));
  // From here on the scratch is free, even for a warp that runs ahead.
  b.syncCTA();
  return reduction->overLanes(b, partial, *numWarps);
}

void tirx::addCollectiveExpansions(Expansions &expansions) {
  auto addShuffle = [&](StringRef name, M mode) {
    expansions.add(name, [=](Expander &b) {
      return shuffle(b, mode, b.getOperand(0), b.getOperand(1), b.getOperand(2),
                     b.getOperand(3));
    });
  };
  addShuffle("cuda.__shfl_sync", M::idx);
  addShuffle("cuda.__shfl_up_sync", M::up);
  addShuffle("cuda.__shfl_down_sync", M::down);
  addShuffle("cuda.__shfl_xor_sync", M::bfly);

  expansions.add("cuda.__activemask", [](Expander &b) {
    return b.compute<ptx::ActivemaskOp>(b.getI32Type(), M::b32);
  });
  expansions.add("cuda.any_sync", [](Expander &b) {
    return b.resize(b.getI32Type(), b.compute<ptx::VoteSyncOp>(
                                        b.getI1Type(), {M::any, M::pred},
                                        {b.getOperand(1), b.getOperand(0)}));
  });
  expansions.add("cuda.ballot_sync", [](Expander &b) {
    return b.compute<ptx::VoteSyncOp>(b.getI32Type(), {M::ballot, M::b32},
                                      {b.getOperand(1), b.getOperand(0)});
  });

  auto addRedux = [&](StringRef name, M operation) {
    expansions.add(name, [=](Expander &b) {
      return b.compute<ptx::ReduxSyncOp>(b.getI32Type(), {operation, M::u32},
                                         {b.getOperand(1), b.getOperand(0)});
    });
  };
  addRedux("cuda.reduce_add_sync_u32", M::add);
  addRedux("cuda.reduce_min_sync_u32", M::min);
  expansions.add("cuda.warp_reduce", reduceWarp);
  expansions.add("cuda.cta_reduce", reduceCTA);
}
