//===- ActiveThreads.cpp - Who runs an op ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TileToTIRx/ActiveThreads.h"

#include "TIRx/Conversion/TileToTIRx/Index.h"
#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::tirx::tile {

using Number = std::optional<APInt>;

static unsigned getWidth(Value value) {
  return ConstantIntRanges::getStorageBitwidth(value.getType());
}

ThreadAnalysis::ThreadAnalysis(ArrayRef<int64_t> block)
    : block(block), numThreads(block.empty() ? 1024 : llvm::product_of(block)) {
}

ThreadAnalysis::Lanes ThreadAnalysis::getUnknown(bool agree) const {
  return {std::vector<Number>(numThreads), agree};
}

ThreadAnalysis::Lanes
ThreadAnalysis::tabulate(Value value,
                         function_ref<int64_t(int64_t)> ofThread) const {
  Lanes lanes = getUnknown(true);
  for (auto [thread, number] : llvm::enumerate(lanes.values))
    number = APInt(64, ofThread(static_cast<int64_t>(thread)))
                 .sextOrTrunc(getWidth(value));
  return lanes;
}

static Number fold(Operation *op, ArrayRef<Number> operands) {
  auto isZero = [](const Number &number) { return number && number->isZero(); };
  auto isOnes = [](const Number &n) { return n && n->isAllOnes(); };
  if (isa<arith::SelectOp, IfThenElseOp>(op))
    return operands[0]                  ? operands[1 + operands[0]->isZero()]
           : operands[1] == operands[2] ? operands[1]
                                        : std::nullopt;
  if (isa<arith::AndIOp>(op) && llvm::any_of(operands, isZero))
    return *llvm::find_if(operands, isZero);
  if (isa<arith::OrIOp>(op) && llvm::any_of(operands, isOnes))
    return *llvm::find_if(operands, isOnes);
  if (operands.empty() || !operands.front() || !operands.back())
    return std::nullopt;

  APInt x = operands.front().value_or(APInt()),
        y = operands.back().value_or(APInt());
  unsigned width = getWidth(op->getResult(0));
  // Here every kind of division is the same.
  bool divides = x.isNonNegative() && y.isStrictlyPositive();
  return llvm::TypeSwitch<Operation *, Number>(op)
      .Case([&](arith::AddIOp) { return x + y; })
      .Case([&](arith::SubIOp) { return x - y; })
      .Case([&](arith::MulIOp) { return x * y; })
      .Case([&](arith::AndIOp) { return x & y; })
      .Case([&](arith::OrIOp) { return x | y; })
      .Case([&](arith::XOrIOp) { return x ^ y; })
      .Case([&](arith::ShLIOp) { return x.shl(y); })
      .Case([&](arith::ShRUIOp) { return x.lshr(y); })
      .Case([&](arith::ShRSIOp) { return x.ashr(y); })
      .Case<arith::ExtSIOp, arith::IndexCastOp>(
          [&](auto) { return x.sextOrTrunc(width); })
      .Case<arith::ExtUIOp, arith::TruncIOp, ReinterpretOp>(
          [&](auto) { return x.zextOrTrunc(width); })
      .Case<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp>(
          [&](auto) { return divides ? Number(x.udiv(y)) : std::nullopt; })
      .Case<arith::RemSIOp, arith::RemUIOp, FloorModOp>(
          [&](auto) { return divides ? Number(x.urem(y)) : std::nullopt; })
      .Case([&](arith::CmpIOp test) {
        return APInt(1, arith::applyCmpPredicate(test.getPredicate(), x, y));
      })
      .Default(std::nullopt);
}

ThreadAnalysis::Lanes ThreadAnalysis::computeFrom(Operation *op,
                                                  ValueRange operands) {
  SmallVector<const Lanes *> inputs = llvm::map_to_vector(
      operands, [&](Value operand) { return &evaluate(operand); });
  Lanes lanes = getUnknown(llvm::all_of(
      inputs, [](const Lanes *input) { return input->unknownsAgree; }));
  std::optional<std::vector<Number>> firstUnknown;
  for (auto [thread, result] : llvm::enumerate(lanes.values)) {
    std::vector<Number> numbers;
    for (const Lanes *input : inputs)
      numbers.push_back(input->values[thread]);
    if (op->getResult(0).getType().isIntOrIndex())
      result = fold(op, numbers);
    if (!result && !firstUnknown)
      firstUnknown = numbers;
    lanes.unknownsAgree &= result || numbers == firstUnknown;
  }
  return lanes;
}

ThreadAnalysis::Lanes ThreadAnalysis::compute(Value value) {
  bool isInteger = value.getType().isIntOrIndex();
  if (APInt constant;
      isInteger && matchPattern(value, m_ConstantInt(&constant)))
    return {std::vector<Number>(numThreads, constant), true};
  Operation *op = value.getDefiningOp();
  Operation *owner = op ? op : value.getParentBlock()->getParentOp();
  // Only the arguments of a function that a kernel calls may differ.
  auto function = dyn_cast<FunctionOpInterface>(owner);
  if (!isInKernel(owner) || isa<AllocTensorOp>(owner))
    return getUnknown(!function || function.isPublic() ||
                      getKernelAttr(function));
  if (auto id = dyn_cast<gpu::ThreadIdOp>(owner); id && !block.empty()) {
    auto axis = static_cast<size_t>(id.getDimension());
    return tabulate(value, [&](int64_t t) {
      return t % llvm::product_of(ArrayRef(block).take_front(axis + 1)) /
             llvm::product_of(ArrayRef(block).take_front(axis));
    });
  }
  if (scf::ForOp loop = getLoopOfIndex(value)) {
    llvm::BitVector all(numThreads, true);
    return getUnknown(isUniform(loop.getLowerBound(), all) &&
                      isUniform(loop.getStep(), all));
  }

  if (auto id = dyn_cast_if_present<ScopeIdOp>(op)) {
    if (id.getChild() <= ExecScope::CTA || block.empty() || !isInteger)
      return getUnknown(id.getChild() <= ExecScope::CTA);
    auto getSize = [&](ExecScope scope) -> int64_t {
      return scope == ExecScope::Thread ? 1
             : scope == ExecScope::Warp ? 32
             : scope == ExecScope::CTA  ? numThreads
                                        : 128;
    };
    int64_t unit = getSize(id.getChild()), period = getSize(id.getParent());
    if (id.getChild() == ExecScope::Thread &&
        id.getParent() == ExecScope::CTA) {
      size_t axis = cast<OpResult>(value).getResultNumber();
      unit = llvm::product_of(ArrayRef(block).take_front(axis));
      period = llvm::product_of(ArrayRef(block).take_front(axis + 1));
    }
    return tabulate(value, [&](int64_t t) { return t % period / unit; });
  }
  auto call = dyn_cast_if_present<CallOp>(op);
  if (isa_and_present<ElectOp>(op) ||
      (call && call.getIntrinsic() == "cuda.elect_sync") ||
      (isa_and_present<ptx::ElectSyncOp>(op) && value.getType().isInteger(1)))
    return tabulate(value, [](int64_t t) { return t % 32 == 0; });
  if (isa_and_present<ThreadRankOp>(op) ||
      (call && call.getIntrinsic() == "cuda.thread_rank"))
    return tabulate(value, [](int64_t t) { return t; });
  if (auto choice = dyn_cast_if_present<IfThenElseOp>(op);
      choice && choice.getThenRegion().hasOneBlock() &&
      choice.getElseRegion().hasOneBlock())
    return computeFrom(op,
                       {choice.getCondition(),
                        choice.getThenRegion().front().back().getOperand(0),
                        choice.getElseRegion().front().back().getOperand(0)});
  if (SmallVector<Value> stored = getStoredValues(value);
      stored.size() == 1 && stored.front().getType() == value.getType())
    return evaluate(stored.front());
  if (op && op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
      (op->getNumOperands() != 0 || op->hasTrait<OpTrait::ConstantLike>()))
    return computeFrom(op, op->getOperands());
  return getUnknown(false);
}

const ThreadAnalysis::Lanes &ThreadAnalysis::evaluate(Value value) {
  constexpr unsigned maxDepth = 64;
  auto [entry, isNew] = known.try_emplace(value);
  if (!isNew)
    return *entry->second;
  // A variable that is computed from itself finds this.
  Lanes &lanes = *(entry->second = std::make_unique<Lanes>(getUnknown(false)));
  if (llvm::SaveAndRestore deeper(depth, depth + 1); depth < maxDepth)
    lanes = compute(value);
  return lanes;
}

bool ThreadAnalysis::isUniform(Value value, const llvm::BitVector &threads) {
  const Lanes &lanes = evaluate(value);
  return llvm::all_of(threads.set_bits(), [&](unsigned thread) {
    return lanes.values[thread] == lanes.values[threads.find_first()] &&
           (lanes.values[thread] || lanes.unknownsAgree);
  });
}

void ThreadAnalysis::narrow(ActiveThreads &active, Value condition,
                            bool wanted) {
  const Lanes &lanes = evaluate(condition);
  for (auto [thread, holds] : llvm::enumerate(lanes.values)) {
    if (holds && holds->isOne() != wanted)
      active.threads.reset(thread);
    active.isExact &= holds || lanes.unknownsAgree;
  }
}

void ThreadAnalysis::findJumps(Operation *kernel) {
  if (!searched.insert(kernel).second)
    return;
  kernel->walk([&](Operation *op) {
    if (!isa<ExitOp, LeaveOp>(op))
      return;
    while (isa<scf::IfOp>(op = op->getParentOp()) &&
           branchesWithJumps.insert(op).second) {
    }
  });
}

void ThreadAnalysis::dropLeavers(ActiveThreads &active,
                                 llvm::iterator_range<Block::iterator> ops) {
  for (Operation &op : ops) {
    if (isa<ExitOp, LeaveOp>(op))
      active.threads.reset();
    if (!branchesWithJumps.contains(&op))
      continue;
    auto branch = cast<scf::IfOp>(op);
    ActiveThreads others = active;
    narrow(active, branch.getCondition(), true);
    narrow(others, branch.getCondition(), false);
    dropLeavers(active, *branch.thenBlock());
    if (Block *otherwise = branch.elseBlock())
      dropLeavers(others, *otherwise);
    active.threads |= others.threads;
    active.isExact &= others.isExact;
  }
}

ActiveThreads ThreadAnalysis::getActiveThreads(Operation *op) {
  ActiveThreads active{llvm::BitVector(numThreads, true)};
  Operation *entry = op->getParentOfType<DeviceEntryOp>();
  findJumps(entry ? entry : op->getParentOfType<FunctionOpInterface>());
  for (; !isa<DeviceEntryOp, FunctionOpInterface>(op); op = op->getParentOp()) {
    Operation *parent = op->getParentOp();
    if (auto branch = dyn_cast<scf::IfOp>(parent))
      narrow(active, branch.getCondition(),
             op->getBlock() == branch.thenBlock());
    else if (auto loop = dyn_cast<scf::ForOp>(parent))
      active.isExact &= llvm::all_of(loop->getOperands(), [&](Value bound) {
        return isUniform(bound, active.threads);
      });
    else
      active.isExact &=
          isa<DeviceEntryOp, BlockOp>(parent) || getKernelAttr(parent);
    dropLeavers(active, {op->getBlock()->begin(), op->getIterator()});
  }
  return active;
}

} // namespace mlir::tirx::tile
