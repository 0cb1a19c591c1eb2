//===- TensorMemory.cpp - Copies to and from tensor memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tirx::tile {

namespace {
/// A shape of `tcgen05.ld` and `tcgen05.st`. A step is in lanes if it is on
/// that axis, and otherwise in cells of 32 bits.
struct AccessShape {
  M name;
  /// Where each bit of a thread's lane leads, from the lowest.
  SmallVector<Step, 5> ofLane;
  /// Where each bit of a register's number leads, within one repetition.
  SmallVector<Step, 2> ofRegister;
  int64_t cellsPerRepetition;
};

/// A shape of `tcgen05.cp`.
struct CopyShape {
  M name, multicast;
  /// The lanes that each bit of a row's number stands for, from the highest.
  SmallVector<int64_t, 7> ofRow;
  int64_t bits;
  Digits replica;
};
} // namespace

static std::vector<AccessShape> getAccessShapes() {
  auto lanes = Step::ofLanes;
  return {
      {M::_32x32b, {lanes(1), lanes(2), lanes(4), lanes(8), lanes(16)}, {}, 1},
      {M::_16x256b,
       {{2}, {4}, lanes(1), lanes(2), lanes(4)},
       {{1}, lanes(8)},
       8},
      {M::_16x128b, {{1}, {2}, lanes(1), lanes(2), lanes(4)}, {lanes(8)}, 4},
      {M::_16x64b, {lanes(8), {1}, lanes(1), lanes(2), lanes(4)}, {}, 2}};
}

/// Takes the digits of one instruction from those of tensor memory and of
/// registers. Gives those that number its registers.
static std::optional<Digits>
takeAccess(Digits &digits, const AccessShape &shape, int64_t perCell) {
  constexpr int64_t maxRegisters = 128;
  auto inElements = [&](const Step &step) {
    return step.axis == Axis::Memory ? step * perCell : step;
  };
  Digits rest = digits, registers;
  for (auto [bit, step] : llvm::enumerate(shape.ofLane))
    if (!rest.takeExactly({inElements(step), Step::ofThreads(1 << bit)}))
      return std::nullopt;
  auto takeRegisters = [&](const Step &step) {
    Digits trial = rest;
    std::optional<Digit> pair = trial.take(0, inElements(step));
    if (!pair || pair->steps[1].axis != Axis::Memory)
      return false;
    registers.insert(registers.begin(), *pair);
    rest = std::move(trial);
    return true;
  };
  if (!llvm::all_of(shape.ofRegister, takeRegisters))
    return std::nullopt;
  for (int64_t cells = shape.cellsPerRepetition;
       registers.getSize() < maxRegisters && takeRegisters({cells});)
    cells *= 2;
  digits = std::move(rest);
  return registers;
}

static bool spansWarps(const Digits &digits) {
  return digits.at(digits.getSize() - 1, 0, Axis::TensorMemoryLane)
             .getConstant()
             .value_or(0) >= 32;
}

/// Declines if a warp provably names lanes outside its own 32.
static LogicalResult requireOwnLanes(Lowering &l, const Tile &cells,
                                     int64_t numLanes) {
  int64_t first = cells.lane.getConstant().value_or(-1);
  if (first < 0)
    return success();
  bool fits = first % 32 + numLanes <= 32;
  if (l.op.getScope() == ExecScope::Warpgroup) {
    fits &= first < 32;
  } else if (!l.state.block.empty() &&
             (first >= 32 || llvm::any_of(cells.tensorDigits, spansWarps))) {
    // The address of a tensor of one warp's lanes may say which those are.
    ActiveThreads active = l.getActiveThreads();
    auto isOwner = [&](unsigned thread) {
      return thread / 32 % 4 == first / 32;
    };
    fits &= active.isExact ? llvm::all_of(active.threads.set_bits(), isOwner)
                           : llvm::any_of(active.threads.set_bits(), isOwner);
  }
  if (fits)
    return success();
  return l.decline("a warp can reach only its own 32 lanes of tensor memory, "
                   "but the tile starts in lane ",
                   first);
}

/// The layout in which a warpgroup holds a whole tile of tensor memory.
static void suggestRegisters(Lowering &l) {
  auto findIn = [&](StorageScope scope) {
    auto found = llvm::find_if(l.op.getArguments(), [&](Value argument) {
      return getTensorType(argument).getScope() == scope;
    });
    return found == l.op.getArguments().end() ? Value() : *found;
  };
  Value own = findIn(StorageScope::Local);
  if (own && findIn(StorageScope::TensorMemory) &&
      l.op.getScope() == ExecScope::Warpgroup)
    l.suggest(own, NamedLayout::RowPerThread);
}

static LogicalResult copyWithRegisters(Lowering &l) {
  suggestRegisters(l);
  FailureOr<Transfer> transfer = getTransfer(l);
  if (failed(transfer))
    return failure();
  bool loads = transfer->to.isLocal();
  Tile cells = loads ? transfer->from : transfer->to,
       own = loads ? transfer->to : transfer->from;
  if (!cells.isInTensorMemory() || !own.isLocal() || own.getSwizzle())
    return l.decline("it copies only between tensor memory and 'local'");
  bool isWarpgroup = l.op.getScope() == ExecScope::Warpgroup;
  if (!isWarpgroup && l.op.getScope() != ExecScope::Warp)
    return l.decline("its scope must be 'warp' or 'warpgroup'");
  FailureOr<Digits> digits = l.zip({cells, own});
  if (failed(digits) || failed(l.requireChip(kTensorMemoryChips)) ||
      failed(getOwnershipCondition(l, own)))
    return failure();

  int64_t perCell = 32 / own.getBits();
  if (perCell == 0 || !cells.offset.isMultipleOf(perCell) ||
      !digits->takeExactly({{1}, {1}}, perCell) ||
      !digits->areMultiplesOf(0, perCell))
    return l.decline("the elements do not fill whole cells of 32 bits");
  // A window of 64 lanes is taken to mean where the hardware puts 64 rows.
  bool hasHalfTheLanes = !cells.digits.empty() &&
                         cells.digits.front() == Digit{64, {Step::ofLanes(1)}};
  if (isWarpgroup &&
      !digits->takeExactly({Step::ofLanes(32), Step::ofThreads(32)}, 4) &&
      !(hasHalfTheLanes &&
        digits->takeExactly({Step::ofLanes(16), Step::ofThreads(32)}, 4)))
    return l.decline("a warp can reach only its own 32 lanes of tensor memory");

  for (const AccessShape &shape : getAccessShapes()) {
    Digits rest = *digits;
    std::optional<Digits> registers = takeAccess(rest, shape, perCell);
    int64_t height = shape.name == M::_32x32b ? 32 : 16;
    if (!registers || !rest.takeAxis(1, Axis::Thread).empty() ||
        !cells.lane.isMultipleOf(height) ||
        llvm::any_of(rest, [&](const Digit &digit) {
          return digit.steps[0].axis != Axis::Memory &&
                 !(digit.extent == 2 && digit.steps[0] == Step::ofLanes(16));
        }))
      continue;
    if (failed(requireOwnLanes(
            l, cells,
            height + rest.at(rest.getSize() - 1, 0, Axis::TensorMemoryLane)
                         .getConstant()
                         .value_or(0))))
      return failure();

    Index quarter;
    if (isWarpgroup)
      quarter = Index::of(ScopeIdOp::create(l, l.getI32Type(), ExecScope::Warp,
                                            ExecScope::Warpgroup)
                              .getResult(0)) *
                32;
    int64_t count = registers->getSize();
    M modifiers[] = {M::sync, M::aligned, shape.name,
                     ptx::getRepeatModifier(count >> shape.ofRegister.size()),
                     M::b32};
    for (int64_t index : llvm::seq(rest.getSize())) {
      SmallVector<Value> values{l.getTensorMemoryAddress(
          cells, quarter + rest.at(index, 0, Axis::TensorMemoryLane),
          rest.at(index, 0))};
      auto getPlace = [&](size_t number) {
        return rest.at(index, 1) +
               registers->at(static_cast<int64_t>(number), 1);
      };
      Type word =
          perCell == 1 ? getValueType(own.getElementType()) : l.getI32Type();
      if (loads) {
        for (auto [number, value] : llvm::enumerate(l.issue<ptx::Tcgen05LdOp>(
                 modifiers, values, SmallVector<Type>(count, word))))
          l.store(value, own, getPlace(number));
        continue;
      }
      for (int64_t number : llvm::seq(count))
        values.push_back(l.load(own, getPlace(number), word));
      l.issue<ptx::Tcgen05StOp>(modifiers, values);
    }
    return success();
  }
  return l.decline("the threads do not hold the elements as any shape of "
                   "'tcgen05.ld' has them");
}

static std::vector<CopyShape> getCopyShapes() {
  auto copies = [](int64_t count, int64_t lanes) {
    return Digits{{count, {Step::ofLanes(lanes)}}};
  };
  return {
      {M::_128x256b, M::None, {64, 32, 16, 8, 4, 2, 1}, 256, {}},
      {M::_128x128b, M::None, {64, 32, 16, 8, 4, 2, 1}, 128, {}},
      {M::_4x256b, M::None, {64, 32}, 256, {}},
      {M::_64x128b, M::warpx2_02_13, {32, 16, 8, 4, 2, 1}, 128, copies(2, 64)},
      {M::_64x128b, M::warpx2_01_23, {64, 16, 8, 4, 2, 1}, 128, copies(2, 32)},
      {M::_32x128b, M::warpx4, {16, 8, 4, 2, 1}, 128, copies(4, 32)}};
}

static LogicalResult copyInShape(Lowering &l, const CopyShape &shape,
                                 const Tile &to, const Tile &from,
                                 Digits digits) {
  Matrix block{from, {}, {}};
  auto take = [&](Digits &part, const Step &step) {
    std::optional<Digit> pair = digits.take(0, step);
    if (pair)
      part.push_back({2, {pair->steps[1]}});
    return pair.has_value();
  };
  bool fits = to.replica.fuse() == shape.replica;
  for (int64_t lanes : shape.ofRow)
    fits &= take(block.rows, Step::ofLanes(lanes));
  int64_t length = shape.bits / to.getBits(), chunk = 128 / to.getBits();
  for (int64_t step = length / 2; step > 0; step /= 2)
    fits &= take(block.columns, {step});
  if (!fits || !digits.areMultiplesOf(0, chunk) ||
      !digits.areMultiplesOf(1, chunk) || !to.offset.isMultipleOf(chunk))
    return l.decline("the lanes and columns are not those of 'tcgen05.cp'");
  // Each shape fills all lanes, but for the one that takes a lane of each warp.
  int64_t maxLane = shape.name == M::_4x256b ? 31 : 0;
  for (int64_t index : llvm::seq(digits.getSize()))
    if (int64_t lane = (to.lane + digits.at(index, 0, Axis::TensorMemoryLane))
                           .getConstant()
                           .value_or(0);
        lane < 0 || lane > maxLane)
      return l.decline("from lane ", lane, ", a copy of ",
                       stringifyModifier(shape.name),
                       " would pass the last lane of tensor memory");
  FailureOr<MatrixDescriptor> descriptor = MatrixDescriptor::get(
      l, TensorCoreKind::TCGen05, block, block.rows.getSize(), length,
      /*mayTranspose=*/false);
  if (failed(descriptor))
    return failure();

  M modifiers[] = {ptx::getCTAGroupModifier(l.getListedNumber("cta_group", 1)),
                   shape.name, shape.multicast};
  for (int64_t index : llvm::seq(digits.getSize()))
    l.issue<ptx::Tcgen05CpOp>(
        modifiers, {l.getTensorMemoryAddress(
                        to, digits.at(index, 0, Axis::TensorMemoryLane),
                        digits.at(index, 0)),
                    descriptor->at(l, digits.at(index, 1))});
  return success();
}

static LogicalResult copyFromShared(Lowering &l) {
  FailureOr<std::vector<Tile>> tiles = l.getTiles(l.op.getArguments());
  if (failed(tiles))
    return failure();
  const Tile &to = tiles->front(), &from = tiles->back();
  if (!to.isInTensorMemory() || !from.isShared())
    return l.decline("it copies only from shared to tensor memory");
  if (to.getBits() != from.getBits() || 32 % to.getBits() != 0)
    return l.decline("the elements must have one width, of at most 32 bits");
  if (l.getNumber("decompress"))
    return l.decline("it cannot decompress");
  FailureOr<Digits> digits = l.zip(*tiles);
  if (failed(digits) || failed(l.requireOneThread()) ||
      failed(l.requireChip(kTensorMemoryChips)))
    return failure();
  // An element that both repeat is copied once.
  llvm::erase_if(*digits, [](const Digit &digit) {
    return digit.steps[0].distance == 0 && digit.steps[1].distance == 0;
  });

  M name = l.getModifier("shape"), multicast = l.getModifier("multicast");
  SmallVector<std::string> reasons;
  for (const CopyShape &shape : getCopyShapes()) {
    if (!llvm::is_contained({M::None, shape.name}, name) ||
        !llvm::is_contained({M::None, shape.multicast}, multicast))
      continue;
    if (succeeded(copyInShape(l, shape, to, from, *digits)))
      return success();
    if (!llvm::is_contained(reasons, l.getReason()))
      reasons.push_back(l.getReason());
  }
  return l.decline(reasons.empty()
                       ? "'tcgen05.cp' has no such 'shape' and 'multicast'"
                       : llvm::join(reasons, "; or "));
}

void addTensorMemoryVariants(Variants &variants) {
  variants.push_back({"smem->tmem", "copy_async", 10, copyFromShared});
  variants.push_back({"tmem<->local", "copy_async", 10, copyWithRegisters});
}

} // namespace mlir::tirx::tile
