//===- Copy.cpp - Variants of tirx_tile.copy ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

namespace mlir::tirx::tile {

/// Moves `bits` from one tile to the other, of which one at most is `local`.
static void move(Lowering &l, const Transfer &transfer, const Index &to,
                 const Index &from, int64_t bits) {
  auto &[target, source] = transfer;
  if (bits < 16) {
    Type type = bits == source.getBits() ? Type() : l.getI8Type();
    return l.store(l.load(source, from, type), target, to);
  }
  Type word = l.getIntegerType(std::min<int64_t>(bits, 32));
  int64_t count = std::max<int64_t>(bits / 32, 1);
  M lanes = ptx::getVectorModifier(count),
    width = ptx::getBitsModifier(getBitWidth(word));

  SmallVector<Value> words;
  if (source.isLocal()) {
    words = unpackLanes(l, l.getLoc(),
                        l.load(source, from, getLanesOf(word, count)));
  } else {
    SmallVector<M, 8> modifiers{source.isGlobal() ? M::global : M::shared};
    if (source.isGlobal())
      for (StringRef hint : {"cache", "l1_evict", "l2_evict", "prefetch_size"})
        modifiers.push_back(l.getModifier(hint));
    modifiers.append({lanes, width});
    words = l.issue<ptx::LdOp>(modifiers, l.getPointer(source, from),
                               SmallVector<Type>(count, word));
  }
  if (target.isLocal())
    return l.store(packLanes(l, l.getLoc(), getLanesOf(word, count), words),
                   target, to);
  words.insert(words.begin(), l.getPointer(target, to));
  l.issue<ptx::StOp>({target.isGlobal() ? M::global : M::shared, lanes, width},
                     words);
}

static FailureOr<Transfer> getAddressableTransfer(Lowering &l) {
  FailureOr<Transfer> transfer = getTransfer(l);
  if (succeeded(transfer) &&
      (transfer->to.isInTensorMemory() || transfer->from.isInTensorMemory()))
    return l.decline("tensor memory is only reached by 'copy_async'");
  if (succeeded(transfer) && transfer->to.isLocal() && transfer->from.isLocal())
    return l.decline("both tiles are 'local'");
  if (succeeded(transfer) && (!llvm::isPowerOf2_64(transfer->to.getBits()) ||
                              transfer->to.getBits() > 128))
    return l.decline("no access has the size of an element");
  return transfer;
}

/// The author vouches that the elements are adjacent and aligned.
static LogicalResult copyOneVector(Lowering &l, int64_t bits) {
  FailureOr<Transfer> transfer = getAddressableTransfer(l);
  if (failed(transfer))
    return failure();
  if (l.op.getScope() != ExecScope::Thread)
    return l.decline("its scope must be 'thread'");
  if (int64_t own = transfer->to.getSize() * transfer->to.getBits();
      own != bits)
    return l.decline("the tile has ", own, " bits, not ", bits);
  move(l, *transfer, 0, 0, bits);
  return success();
}

static LogicalResult copyBetweenMemories(Lowering &l,
                                         const Transfer &transfer) {
  if (transfer.to.tensor == transfer.from.tensor)
    return l.decline("the tiles may overlap");
  FailureOr<Partition> partition = Partition::get(
      l, {transfer.to, transfer.from}, /*leader=*/transfer.from.isGlobal());
  if (failed(partition))
    return failure();
  if (partition->vector.steps[1].distance == 0)
    return l.decline("the source repeats its elements");
  partition->forEach(l, [&](const Index &index) {
    move(l, transfer, l.locate(partition->digits, index, 0),
         l.locate(partition->digits, index, 1),
         partition->vector.extent * transfer.to.getBits());
  });
  return success();
}

namespace {
/// A copy to or from registers, which are side 0 of its digits.
struct RegisterCopy {
  static FailureOr<RegisterCopy> get(Lowering &l, const Transfer &transfer);

  Tile registers, memory;
  Digits digits;
  Value condition;
};
} // namespace

FailureOr<RegisterCopy> RegisterCopy::get(Lowering &l,
                                          const Transfer &transfer) {
  bool loads = transfer.to.isLocal();
  RegisterCopy copy{loads ? transfer.to : transfer.from,
                    loads ? transfer.from : transfer.to,
                    {},
                    {}};
  FailureOr<Digits> digits = l.zip({copy.registers, copy.memory});
  FailureOr<Value> condition = getOwnershipCondition(l, copy.registers);
  if (failed(digits) || failed(condition))
    return failure();
  copy.digits = *digits;
  copy.condition = *condition;
  return copy;
}

static LogicalResult copyInVectors(Lowering &l) {
  FailureOr<Transfer> transfer = getAddressableTransfer(l);
  if (failed(transfer))
    return failure();
  bool loads = transfer->to.isLocal();
  if (!loads && !transfer->from.isLocal())
    return copyBetweenMemories(l, *transfer);

  FailureOr<RegisterCopy> copy = RegisterCopy::get(l, *transfer);
  if (failed(copy))
    return failure();
  Digits &digits = copy->digits;
  int64_t count = 128 / copy->memory.getBits();
  for (Digits rest = digits;; count /= 2, rest = digits) {
    std::optional<Digit> vector =
        takeVector(rest, {copy->registers, copy->memory}, count);
    if (vector && vector->steps[1].distance == 1) {
      digits = rest;
      break;
    }
  }
  Digits threads = digits.takeAxis(0, Axis::Thread);
  if (!loads && !threads.empty() && count * copy->memory.getBits() < 8)
    return l.decline("threads would write parts of the same byte");

  digits.sortBy(0);
  Index start = l.locateThread(threads, 0, 1);
  l.when(copy->condition, [&] {
    for (int64_t index : llvm::seq(digits.getSize())) {
      Index own = digits.at(index, 0), other = start + digits.at(index, 1);
      move(l, *transfer, loads ? own : other, loads ? other : own,
           count * copy->memory.getBits());
    }
  });
  return success();
}

/// Takes the digits of one 8x8 matrix, and gives those that pick its rows.
/// Without `transposes`, a lane has two adjacent elements of row `lane / 4`.
static std::optional<Digits> takeMatrix(Digits &digits, bool transposes) {
  Digits rest = digits, rows;
  SmallVector<Step> rowBits{Step::ofThreads(16), Step::ofThreads(8),
                            Step::ofThreads(4)},
      columnBits{Step::ofThreads(2), Step::ofThreads(1), Step{1}};
  if (transposes)
    std::swap(rowBits, columnBits);
  for (auto [bit, stride] : llvm::zip_equal(columnBits, std::array{4, 2, 1}))
    if (!rest.takeExactly({bit, Step{stride}}))
      return std::nullopt;
  for (const Step &bit : rowBits) {
    std::optional<Digit> digit = rest.take(0, bit);
    if (!digit)
      return std::nullopt;
    rows.push_back(*digit);
  }
  digits = std::move(rest);
  return rows;
}

static LogicalResult copyMatrices(Lowering &l) {
  FailureOr<Transfer> transfer = getTransfer(l);
  if (failed(transfer))
    return failure();
  bool loads = transfer->to.isLocal() && transfer->from.isShared();
  if (!loads && !(transfer->to.isShared() && transfer->from.isLocal()))
    return l.decline("it copies only between 'local' and shared memory");
  if (transfer->to.getBits() != 16)
    return l.decline("it copies only elements of 16 bits");
  FailureOr<RegisterCopy> copy = RegisterCopy::get(l, *transfer);
  if (failed(copy) || (!loads && failed(l.requireChip("sm_90"))))
    return failure();

  Digits &digits = copy->digits;
  std::optional<Digits> rows = takeMatrix(digits, /*transposes=*/false);
  bool transposes = !rows;
  if (!rows && !(rows = takeMatrix(digits, transposes)))
    return l.decline("the registers do not hold fragments of 8x8 matrices");
  if (!copy->memory.isAlignedTo(8) || !rows->areMultiplesOf(1, 8) ||
      !digits.areMultiplesOf(1, 8))
    return l.decline("the rows of the matrices are not aligned to 16 bytes");

  // Each eight lanes name the rows of one more matrix.
  Digits warps = digits.takeAxis(0, Axis::Thread), matrices;
  while (matrices.size() < 2)
    if (std::optional<Digit> pair = digits.takeClosestPair(0))
      matrices.insert(matrices.begin(), *pair);
    else
      break;
  int64_t count = matrices.getSize();
  rows->insert(rows->begin(), matrices.begin(), matrices.end());
  Index start = l.locateThread(warps, 0, 1) +
                l.locate(*rows, l.getThreadInCTA().remainder(l, 8 * count), 1);
  M modifiers[] = {M::sync,
                   M::aligned,
                   M::m8n8,
                   ptx::getRepeatModifier(count),
                   transposes ? M::trans : M::None,
                   M::shared,
                   M::b16};
  l.when(copy->condition, [&] {
    for (int64_t index : llvm::seq(digits.getSize())) {
      SmallVector<Value> values{
          l.getPointer(copy->memory, start + digits.at(index, 1))};
      auto getPlace = [&](int64_t matrix) {
        return digits.at(index, 0) + matrices.at(matrix, 0);
      };
      if (loads) {
        for (auto [matrix, word] : llvm::enumerate(l.issue<ptx::LdmatrixOp>(
                 modifiers, values, SmallVector<Type>(count, l.getI32Type()))))
          l.store(word, copy->registers,
                  getPlace(static_cast<int64_t>(matrix)));
        continue;
      }
      for (int64_t matrix : llvm::seq(count))
        values.push_back(
            l.load(copy->registers, getPlace(matrix), l.getI32Type()));
      l.issue<ptx::StmatrixOp>(modifiers, values);
    }
  });
  return success();
}

namespace {
/// The start and extents of a tile, which need not be constant.
struct Box {
  Box(Lowering &l, Value argument);

  Value tensor;
  SmallVector<Index> indices;
  /// The dimensions whose extent is not 1, and those extents.
  SmallVector<std::pair<size_t, Index>> loops;
};
} // namespace

Box::Box(Lowering &l, Value argument) : tensor(argument) {
  auto region = argument.getDefiningOp<RegionOp>();
  tensor = region ? region.getTensor() : argument;
  unsigned numSymbols = 0;
  for (auto [dimension, size] :
       llvm::enumerate(getTensorType(argument).getShape())) {
    Index extent = region ? Index::of(region.getExtents()[dimension])
                   : ShapedType::isStatic(size)
                       ? Index(size)
                       : Index::of(SymbolOp::create(l, l.getI64Type(), tensor,
                                                    numSymbols++));
    indices.push_back(region ? Index::of(region.getMins()[dimension]) : 0);
    if (!(extent == 1))
      loops.emplace_back(dimension, extent);
  }
}

static void copyElements(Lowering &l, Box to, Box from) {
  if (to.loops.empty()) {
    auto build = [&](const Index &index) { return index.build(l); };
    Value element = LoadOp::create(l, from.tensor,
                                   llvm::map_to_vector(from.indices, build));
    StoreOp::create(l, element, to.tensor,
                    llvm::map_to_vector(to.indices, build));
    return;
  }
  l.loop(Index(to.loops.front().second), [&](const Index &index) {
    for (Box *box : {&to, &from}) {
      box->indices[box->loops.front().first] += index;
      box->loops.erase(box->loops.begin());
    }
    copyElements(l, to, from);
  });
}

static LogicalResult copyInOneThread(Lowering &l) {
  for (Value argument : l.op.getArguments())
    if (TensorType type = getTensorType(argument);
        type.getScope() == StorageScope::TensorMemory ||
        (type.getLayout() && !type.getLayout().isMemoryOnly()))
      return l.decline("one thread cannot reach all of a tile");
  auto op = cast<CopyOp>(*l.op);
  Box to(l, op.getDestination()), from(l, op.getSource());
  if (!isa<TensorType>(to.tensor.getType()) ||
      !isa<TensorType>(from.tensor.getType()) ||
      getTensorType(to.tensor).getElementType() !=
          getTensorType(from.tensor).getElementType() ||
      !llvm::equal(to.loops, from.loops, [](auto &lhs, auto &rhs) {
        return (lhs.second - rhs.second).getConstant().value_or(0) == 0;
      }))
    return l.decline("the tiles differ in their shape or element type");

  Value isFirst;
  if (l.op.getScope() != ExecScope::Thread) {
    int64_t first = l.getActiveThreads().threads.find_first();
    if (int64_t count = l.getNumThreads())
      first %= count;
    isFirst = arith::CmpIOp::create(l, arith::CmpIPredicate::eq,
                                    l.getI32(l.getThread()), l.getI32(first));
  }
  l.when(isFirst, [&] { copyElements(l, to, from); });
  return success();
}

void addCopyVariants(Variants &variants) {
  for (int64_t bits = 16; bits <= 256; bits *= 2)
    variants.push_back(
        {"vec_" + std::to_string(bits) + "b", "copy", Variant::kOnlyIfForced,
         [bits](Lowering &l) { return copyOneVector(l, bits); }});
  variants.push_back({"ldstmatrix", "copy", 10, copyMatrices});
  variants.push_back({"vec_auto", "copy", 10, copyInVectors});
  variants.push_back({"fallback", "copy", Variant::kFallback, copyInOneThread});
}

} // namespace mlir::tirx::tile
