//===- Partition.cpp - Which thread takes which element -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

namespace mlir::tirx::tile {

FailureOr<Transfer> getTransfer(Lowering &l) {
  FailureOr<std::vector<Tile>> tiles = l.getTiles(l.op.getArguments());
  if (failed(tiles))
    return failure();
  Transfer transfer{tiles->front(), tiles->back()};
  if (transfer.to.getElementType() != transfer.from.getElementType())
    return l.decline("it cannot convert ", transfer.from.getElementType(),
                     " to ", transfer.to.getElementType());
  if (transfer.to.getSize() != transfer.from.getSize())
    return l.decline("it cannot copy ", transfer.from.getSize(),
                     " elements to ", transfer.to.getSize());
  return transfer;
}

std::optional<Digit> takeVector(Digits &digits, ArrayRef<Tile> tiles,
                                int64_t count) {
  if (count == 1)
    return Digit{1, SmallVector<Step, 2>(tiles.size(), Step{1})};
  Digits rest = digits;
  std::optional<Digit> vector = rest.take(0, {1}, count);
  if (!vector)
    return std::nullopt;
  for (auto [side, tile] : llvm::enumerate(tiles)) {
    bool isPacked = !tile.isLocal() || tile.getBits() < 8;
    if (!(vector->steps[side] == Step{0}) &&
        (!(vector->steps[side] == Step{1}) || !tile.isAlignedTo(count) ||
         (isPacked && !rest.areMultiplesOf(side, count))))
      return std::nullopt;
  }
  digits = std::move(rest);
  return vector;
}

FailureOr<Partition> Partition::get(Lowering &l, ArrayRef<Tile> tiles,
                                    unsigned leader, int64_t minBits) {
  FailureOr<Digits> digits = l.zip(tiles);
  if (failed(digits) || failed(l.requireAllThreads()))
    return failure();
  int64_t bits = 1;
  for (const Tile &tile : tiles)
    bits = std::max(bits, tile.getBits());
  // Threads that write parts of one byte would race.
  minBits = std::max<int64_t>(minBits, l.getNumThreads() > 1 ? 8 : 1);

  // The widest vector that keeps all threads equally busy, else the widest.
  std::optional<Partition> best;
  for (int64_t count =
           llvm::bit_floor<uint64_t>(std::max<int64_t>(128 / bits, 1));
       count * tiles.front().getBits() >= minBits; count /= 2) {
    Digits rest = *digits;
    std::optional<Digit> vector = takeVector(rest, tiles, count);
    bool isEven = rest.getSize() % l.getNumThreads() == 0;
    if (vector && (!best || isEven))
      best = {rest, *vector};
    if (vector && isEven)
      break;
  }
  if (!best)
    return l.decline("no ", minBits,
                     " bits are adjacent and aligned on both sides");
  best->digits.sortBy(leader);
  return *best;
}

void Partition::forEach(Lowering &l, function_ref<void(Index)> body) const {
  int64_t threads = l.getNumThreads(), size = digits.getSize();
  Index thread = l.getThread();
  l.repeat(size / threads,
           [&](const Index &round) { body(round * threads + thread); });
  if (int64_t rest = size % threads)
    l.when(l.isLess(thread, rest), [&] { body(thread + (size - rest)); });
}

FailureOr<Value> getOwnershipCondition(Lowering &l, const Tile &registers) {
  if (failed(l.requireAllThreads()))
    return failure();
  Digits all = registers.digits;
  all.append(registers.replica);
  Digits threads = all.takeAxis(0, Axis::Thread);
  threads.sortBy(0);

  // Where the layout names no thread, every one holds a copy.
  int64_t span = 1;
  for (const Digit &digit : llvm::reverse(threads)) {
    int64_t stride = digit.steps[0].distance.getConstant().value_or(0);
    if (stride < span || stride % span != 0)
      return l.decline("the thread strides of a layout do not nest");
    span = stride * digit.extent;
  }
  int64_t count = l.getNumThreads();
  if (span > count)
    return l.decline("a layout spans ", span, " threads, but a ",
                     stringifyEnum(l.op.getScope()), " has ", count);
  if (!threads.empty() && !registers.thread.isMultipleOf(count))
    return l.decline("a region starts in the middle of its threads");
  int64_t period = std::min(registers.threadPeriod, count);
  if (threads.empty() || span >= period)
    return Value();
  return l.isLess(l.getThreadInCTA().remainder(l, period), span);
}

} // namespace mlir::tirx::tile
