//===- Inlining.cpp - Which ops are written where they are used -----------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Inlining.h"

#include "Normalize.h"
#include "TIRx/Dialect/Tile/IR/Ops.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::tirx::script {

/// A shared expression is repeated up to this size, as its author had it. The
/// depth stays within what Python parses.
static constexpr unsigned kMaxRepeatedSize = 32, kMaxDepth = 48;

namespace {
/// What an op may do, with a bit for registers and one for all other memory.
struct Footprint {
  static constexpr unsigned kRegisters = 1, kMemory = 2, kAll = 3;
  unsigned reads = 0, writes = 0;

  explicit Footprint(Operation *op);
  bool conflictsWith(const Footprint &other) const {
    return (writes & (other.reads | other.writes)) || (reads & other.writes);
  }
};
} // namespace

Footprint::Footprint(Operation *op) {
  auto getPlace = [](Value memory) {
    return getPointerType(memory.getType()).getScope() == StorageScope::Local
               ? kRegisters
               : kMemory;
  };
  if (auto load = dyn_cast<LoadOp>(op)) {
    (load.getIsVolatile() ? writes : reads) = getPlace(load.getMemory());
  } else if (auto store = dyn_cast<StoreOp>(op)) {
    writes = getPlace(store.getMemory());
  } else if (auto call = dyn_cast<CallOp>(op)) {
    unsigned reach = llvm::any_of(call.getOperandTypes(),
                                  llvm::IsaPred<PointerType, TensorType>)
                         ? kAll
                         : kMemory;
    reads = hasEffect<MemoryEffects::Read>(op) ? reach : 0;
    writes = hasEffect<MemoryEffects::Write>(op) ? reach : 0;
  } else if (isa<IfThenElseOp>(op)) {
    for (Region &region : op->getRegions()) {
      for (Operation &inner : region.getOps()) {
        Footprint part(&inner);
        reads |= part.reads;
        writes |= part.writes;
      }
    }
  } else if (!isa<AllocTensorOp, DeclTensorOp>(op) &&
             (op->getNumRegions() != 0 ||
              isa<ptx::InstructionOpInterface>(op) ||
              !isMemoryEffectFree(op))) {
    writes = kAll;
  }
}

static bool isTensorMemoryAddress(Operation *op) {
  auto view = isa<ReinterpretOp>(op) && op->hasOneUse()
                  ? dyn_cast<DeclTensorOp>(*op->user_begin())
                  : nullptr;
  return view && view.getType().getScope() == StorageScope::TensorMemory;
}

/// Whether TVM may evaluate this operand later than once, or more often.
static bool isReadAgain(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto loop = dyn_cast<scf::ForOp>(user))
    return use.getOperandNumber() < loop.getNumControlOperands();
  return isa<AllocTensorOp, DeclTensorOp>(user) || isTensorMemoryAddress(user);
}

bool Inlining::isExpression(Region &region) const {
  return region.hasOneBlock() &&
         llvm::all_of(region.front().without_terminator(),
                      [&](Operation &op) { return isInlined(&op); });
}

Inlining::Tree Inlining::measure(Operation *op) const {
  SmallVector<Value> operands(op->getOperands());
  if (isa<IfThenElseOp>(op))
    for (Region &region : op->getRegions())
      llvm::append_range(operands, region.back().back().getOperands());
  Footprint own(op);
  Tree tree{1, 1, own.reads != 0 || own.writes != 0};
  for (Value operand : operands) {
    auto part = inlined.find(operand.getDefiningOp());
    if (part == inlined.end())
      continue;
    tree.size += part->second.size;
    tree.depth = std::max(tree.depth, part->second.depth + 1);
    tree.touchesMemory |= part->second.touchesMemory;
  }
  return tree;
}

bool Inlining::canBeInlined(Operation *op, const Tree &tree) const {
  // TVMScript has no variables for these.
  if (isa<RegionOp>(op) || isTensorMemoryAddress(op))
    return true;
  if (op->use_empty() || !getAuthorsName(op->getResult(0)).empty() ||
      tree.depth > kMaxDepth ||
      isa<AllocTensorOp, AllocTensorMapOp, DeclTensorOp, ScopeIdOp, SymbolOp>(
          op))
    return false;
  if (op->getNumRegions() != 0 &&
      (!isa<IfThenElseOp>(op) ||
       !llvm::all_of(op->getRegions(),
                     [&](Region &region) { return isExpression(region); })))
    return false;
  if (!tree.touchesMemory)
    return op->hasOneUse() || tree.size <= kMaxRepeatedSize;
  return op->hasOneUse() && op->user_begin()->getBlock() == op->getBlock() &&
         !isReadAgain(*op->use_begin());
}

/// Follows `op` to the statement that would evaluate it.
bool Inlining::isDisturbed(Operation *op) const {
  constexpr unsigned maxDistance = 4096;
  Footprint own(op);
  if (own.reads == 0 && own.writes == 0)
    return false;
  Operation *holder = op, *next = op;
  for (unsigned distance = 0; distance < maxDistance; ++distance) {
    if (!holder->hasOneUse() || !(next = next->getNextNode()))
      return true;
    if (next != *holder->user_begin()) {
      if (own.conflictsWith(Footprint(next)))
        return true;
      continue;
    }
    // A choice computes only one arm, and a region repeats its start.
    if (own.writes != 0 && isa<arith::SelectOp, RegionOp>(next) &&
        next->getOperand(0) != holder->getResult(0))
      return true;
    if (!isInlined(next))
      return false;
    holder = next;
  }
  return true;
}

void Inlining::plan(Block &block) {
  for (Operation &op : block) {
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        plan(inner);
    if (op.getNumResults() != 1)
      continue;
    if (Tree tree = measure(&op); canBeInlined(&op, tree))
      inlined[&op] = tree;
  }
  for (Operation &op : llvm::reverse(block))
    if (isInlined(&op) && isDisturbed(&op))
      inlined.erase(&op);
}

Inlining::Inlining(FuncOp function) {
  for (Block &block : function.getBody())
    plan(block);
}

} // namespace mlir::tirx::script
