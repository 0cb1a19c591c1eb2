//===- Permutation.cpp - tirx_tile.permute_layout -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

namespace mlir::tirx::tile {

static constexpr int64_t kWarpSize = 32;

/// In round `round`, a lane takes element `lane` of the row `round ^ group`,
/// where `group` is the top `bits` of the lane's number. Returns the most words
/// that fall into one bank of shared memory in any round.
static int64_t countConflicts(const Tile &tile, unsigned bits) {
  int64_t worst = 0;
  for (int64_t round : llvm::seq(tile.getSize() / kWarpSize)) {
    std::array<llvm::SmallDenseSet<int64_t>, kWarpSize> banks;
    for (int64_t lane : llvm::seq(kWarpSize)) {
      int64_t index = (round ^ lane >> (5 - bits)) * kWarpSize + lane;
      int64_t word =
          tile.digits.at(index).getConstant().value_or(0) * tile.getBits() / 32;
      auto &bank = banks[llvm::mod(word, kWarpSize)];
      bank.insert(word);
      worst = std::max<int64_t>(worst, bank.size());
    }
  }
  return worst;
}

static LogicalResult permuteInWarp(Lowering &l) {
  constexpr int64_t maxRounds = 128;
  FailureOr<Transfer> transfer = getTransfer(l);
  if (failed(transfer))
    return failure();
  const Tile &to = transfer->to, &from = transfer->from;
  if (l.op.getScope() != ExecScope::Warp)
    return l.decline("its scope must be 'warp'");
  for (const Tile *tile : {&to, &from})
    if ((!tile->isShared() && !tile->isGlobal()) || tile->getBits() < 8)
      return l.decline("it moves only whole bytes of shared or global memory");
  int64_t rounds = to.getSize() / kWarpSize;
  if (to.getSize() % kWarpSize != 0 || rounds > maxRounds)
    return l.decline("it needs a multiple of 32 elements, up to ",
                     maxRounds * kWarpSize);
  if (failed(l.requireAllThreads()))
    return failure();

  auto getCost = [&](unsigned bits) {
    return countConflicts(to, bits) + countConflicts(from, bits);
  };
  unsigned bits = 0;
  for (unsigned more = 1; more <= 5 && rounds % (1 << more) == 0; ++more)
    if (getCost(more) < getCost(bits))
      bits = more;

  Index lane = l.getThread();
  Value group = l.getI32(lane.quotient(l, kWarpSize >> bits));
  SmallVector<std::pair<Index, Value>> held;
  for (int64_t round : llvm::seq(rounds)) {
    Index row =
        bits == 0 ? Index(round)
                  : Index::of(arith::XOrIOp::create(l, l.getI32(round), group));
    Index index = row * kWarpSize + lane;
    held.emplace_back(index, l.load(from, l.locate(from.digits, index)));
  }
  l.synchronise();
  for (auto &[index, value] : held)
    l.store(value, to, l.locate(to.digits, index));
  l.synchronise();
  return success();
}

void addPermutationVariants(Variants &variants) {
  variants.push_back({"warp_xor_swizzle", "permute_layout", 20, permuteInWarp});
}

} // namespace mlir::tirx::tile
