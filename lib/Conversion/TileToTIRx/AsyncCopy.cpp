//===- AsyncCopy.cpp - cp.async, and copies between CTAs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Mask.h"

namespace mlir::tirx::tile {

static LogicalResult copyGlobalToShared(Lowering &l) {
  FailureOr<Transfer> transfer = getTransfer(l);
  if (failed(transfer) || failed(l.requireChip("sm_80")))
    return failure();
  const Tile &to = transfer->to, &from = transfer->from;
  if (!to.isShared() || !from.isGlobal())
    return l.decline("it copies only from global to shared memory");
  if (l.getOption("mbar"))
    return l.decline("it signals no mbarrier");

  M prefetch = ptx::getPrefetchModifier(l.getListedNumber("prefetch_size", -1));
  StringRef fill = l.getListedText("fill_mode");
  // TVM's default, -1, is true.
  Value predicate = l.getInteger("predicate", l.getI1Type());
  // Only `readBytes` are read, if that is given, and the rest are zeros.
  auto issue = [&](const Index &target, const Index &source, int64_t bytes,
                   Value readBytes = {}) {
    M modifiers[] = {bytes == 16 ? M::cg : M::ca, M::shared, M::global,
                     prefetch};
    SmallVector<Value> inputs{l.getPointer(to, target),
                              l.getPointer(from, source), l.getI32(bytes)};
    if (predicate && !fill.empty())
      readBytes = arith::SelectOp::create(
          l, predicate, readBytes ? readBytes : inputs.back(), l.getI32(0));
    if (readBytes)
      inputs.push_back(readBytes);
    l.when(fill.empty() ? predicate : Value(),
           [&] { l.issue<ptx::CpAsyncOp>(modifiers, inputs); });
  };

  // The author vouches that the elements are adjacent and aligned.
  if (l.getNumber("direct")) {
    int64_t bits = to.getSize() * to.getBits();
    if (l.op.getScope() != ExecScope::Thread ||
        !llvm::is_contained({32, 64, 128}, bits))
      return l.decline("'direct' copies 4, 8 or 16 bytes in one thread");
    issue(0, 0, bits / 8);
    return success();
  }

  Mask mask(l, *transfer);
  SmallVector<Digits, 0> edges = mask.getSides();
  FailureOr<Partition> partition =
      Partition::get(l, {to, from}, /*leader=*/1, /*minBits=*/32, edges);
  if (failed(partition) || (!edges.empty() && failed(requireZeroFill(l))))
    return failure();
  if (partition->vector.steps[1].distance == 0)
    return l.decline("the source repeats its elements");
  if (!edges.empty() && to.getBits() % 8 != 0)
    return l.decline("it masks only whole bytes");
  bool isPrefix = true;
  partition->forEach(l, [&](const Index &index) {
    Access access = mask.locate(*partition, index);
    Value readBytes;
    if (!edges.empty()) {
      FailureOr<Value> count = mask.countInside(access);
      if (!(isPrefix &= succeeded(count)))
        return;
      readBytes = l.getI32(Index::of(*count) * (to.getBits() / 8));
    }
    issue(access.places[0], access.places[1],
          partition->vector.extent * to.getBits() / 8, readBytes);
  });
  if (!isPrefix)
    return l.decline("it can mask only the end of a vector, but an edge may "
                     "cut one elsewhere");
  return success();
}

static LogicalResult copyToOtherCTA(Lowering &l) {
  FailureOr<Transfer> transfer = getTransfer(l);
  if (failed(transfer))
    return failure();
  const Tile &to = transfer->to, &from = transfer->from;
  if (!to.isShared() || !from.isShared())
    return l.decline("it copies only from shared to shared memory");
  Value rank = l.getInteger("remote_cta_id", l.getI32Type());
  Value mbarrier = getMBarrier(l);
  if (!rank || !mbarrier)
    return l.decline("it needs the options 'remote_cta_id' and 'mbar'");
  FailureOr<Digits> digits = l.zip({to, from});
  if (failed(digits) || failed(l.requireOneThread()) ||
      failed(l.requireChip("sm_90")))
    return failure();

  digits->sortBy(0);
  *digits = digits->fuse();
  int64_t count = 1;
  if (!digits->empty() && digits->back().steps == Digit{1, {{1}, {1}}}.steps)
    count = digits->pop_back_val().extent;

  // Whole periods of equal swizzles hold the same bytes. Otherwise only the
  // chunks within them do.
  int64_t unit = std::max<int64_t>(128 / to.getBits(), 1);
  Swizzle swizzle = to.getSwizzle();
  int64_t period = int64_t(1)
                   << (swizzle.base + swizzle.width + swizzle.distance);
  bool isSameImage =
      swizzle == from.getSwizzle() && count % period == 0 &&
      to.offset.isMultipleOf(period) && from.offset.isMultipleOf(period) &&
      digits->areMultiplesOf(0, period) && digits->areMultiplesOf(1, period);
  if (count % unit != 0 || !to.isAlignedTo(unit) || !from.isAlignedTo(unit) ||
      !digits->areMultiplesOf(0, unit) || !digits->areMultiplesOf(1, unit))
    return l.decline("no 16 bytes are adjacent and aligned on both sides");
  if (!isSameImage)
    digits->push_back({std::exchange(count, unit) / unit, {{unit}, {unit}}});

  auto inOtherCTA = [&](Value address) -> Value {
    return l.compute<ptx::MapaOp>(l.getI32Type(), {M::shared_cluster, M::u32},
                                  {address, rank});
  };
  Value remoteBarrier = inOtherCTA(mbarrier);
  l.repeat(digits->getSize(), [&](const Index &index) {
    Value target = SharedAddressOp::create(
        l, l.getPointer(to, l.locate(*digits, index, 0)), DictionaryAttr());
    l.issue<ptx::CpAsyncBulkOp>(
        {M::shared_cluster, M::shared_cta, M::mbarrier_complete_tx_bytes},
        {inOtherCTA(target), l.getPointer(from, l.locate(*digits, index, 1)),
         l.getI32(count * to.getBits() / 8), remoteBarrier});
  });
  return success();
}

Value getMBarrier(Lowering &l) {
  SmallVector<Value> values = l.getOptionList("mbar");
  if (values.empty() || values.front().getType().isInteger(32))
    return values.empty() ? Value() : values.front();
  Value pointer = values.front();
  if (isa<TensorType>(pointer.getType()))
    pointer = DataOp::create(l, pointer);
  else if (pointer.getType().isInteger(64))
    pointer = l.as(l.getType<PointerType>(), pointer);
  return SharedAddressOp::create(l, pointer, DictionaryAttr());
}

void addAsyncCopyVariants(Variants &variants) {
  variants.push_back({"ldgsts", "copy_async", 20, copyGlobalToShared});
  variants.push_back({"dsmem", "copy_async", 10, copyToOtherCTA});
}

} // namespace mlir::tirx::tile
