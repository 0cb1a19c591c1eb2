//===- PromoteRegisters.cpp - Local tensors as SSA values -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// This is the classic construction of pruned SSA form. MLIR's mem2reg is not
// used since it goes over the whole function once for each variable, and a
// kernel has thousands of them: one for each element of each local tensor.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "UnwrittenReads.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/DebugLog.h"
#include "llvm/Support/GenericIteratedDominanceFrontier.h"

#define DEBUG_TYPE "tirx-promote-registers"
ALWAYS_ENABLED_STATISTIC(numPromoted, "Local tensors kept in SSA values");
ALWAYS_ENABLED_STATISTIC(numLeftInMemory, "Local tensors left in memory");

namespace mlir::tirx {
#define GEN_PASS_DEF_PROMOTEREGISTERSPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

namespace {

/// One scalar of a local tensor.
struct Variable {
  Variable(Type type, Location loc) : type(type), loc(loc) {}
  SmallPtrSet<Block *, 8> getWriters() const {
    return {llvm::from_range, llvm::make_first_range(atEnd)};
  }

  Type type;
  Location loc;
  /// What it holds at the end of each block that writes it.
  llvm::SmallDenseMap<Block *, Value, 2> atEnd;
  /// What it holds at the start of a block, where that has been worked out.
  llvm::SmallDenseMap<Block *, Value, 2> atStart;
  /// The reads that come before any write in their block.
  SmallVector<UndefOp, 2> exposedReads;
  /// Whether some path from the entry reaches one of those with no write.
  bool mayBeUnwritten = false;
};

class Promoter {
public:
  explicit Promoter(Region &region)
      : region(region), builder(region.getContext()) {}

  void run();
  bool canPromote(AllocTensorOp allocation);

private:
  bool canMergeValues();
  void claim(AllocTensorOp allocation);
  Value read(Variable &variable, LoadOp load);
  void rewriteAccesses(Block &block);
  void connect(Variable &variable);
  Value getAtStart(Variable &variable, Block *block);
  Value getAtEnd(Variable &variable, Block *block) {
    Value written = variable.atEnd.lookup(block);
    return written ? written : getAtStart(variable, block);
  }

  Region &region;
  OpBuilder builder;
  DominanceInfo dominance;
  UnwrittenReads unwrittenReads{dominance};
  SmallVector<Variable, 0> variables;
  /// The variables that a load or store reaches, one for each lane.
  DenseMap<Operation *, SmallVector<unsigned, 1>> accesses;
  /// Allocations and their addresses, each after the one that it comes from.
  SmallVector<Operation *> addresses;
  /// Each exposed read and what it turned out to be.
  llvm::MapVector<Value, Value> resolvedReads;
};

} // namespace

/// Takes over `allocation` if all its uses can be followed.
void Promoter::claim(AllocTensorOp allocation) {
  std::optional<int64_t> size = allocation.getType().getNumAllocatedElements();
  if (allocation.getType().getScope() != StorageScope::Local || !size)
    return;
  int64_t sizeInBits =
      *size * getStorageBits(allocation.getType().getElementType());

  struct Access {
    Operation *op;
    int64_t offset;
    Type type;
  };
  SmallVector<Access> found;
  // Each op that gives an address, with its offset in bits.
  SmallVector<std::pair<Operation *, int64_t>> derived{{allocation, 0}};
  for (size_t i = 0; i < derived.size(); ++i) {
    Value address = derived[i].first->getResult(0);
    auto getOffset = [&](auto op) -> std::optional<int64_t> {
      auto pointer = dyn_cast<PointerType>(address.getType());
      if (!pointer || op.getMemory() != address)
        return std::nullopt;
      std::optional<int64_t> index =
          getConstantIntValue(op.getIndices().front());
      if (!index || !llvm::isInt<32>(*index))
        return std::nullopt;
      return derived[i].second +
             *index * getStorageBits(pointer.getElementType());
    };
    auto addAccess = [&](auto op, Type type) {
      std::optional<int64_t> offset = getOffset(op);
      if (!offset || op.getIsVolatile() || *offset < 0 ||
          *offset + getStorageBits(type) > sizeInBits)
        return false;
      found.push_back({op, *offset, type});
      return true;
    };
    for (Operation *user : address.getUsers()) {
      bool isFollowed =
          user->getParentRegion() == &region && !getCallAttrs(user) &&
          llvm::TypeSwitch<Operation *, bool>(user)
              .Case([&](LoadOp op) { return addAccess(op, op.getType()); })
              .Case([&](StoreOp op) {
                return addAccess(op, op.getValue().getType());
              })
              .Case([&](AddressOfOp op) {
                std::optional<int64_t> offset = getOffset(op);
                derived.emplace_back(op, offset.value_or(0));
                return offset && *offset % 8 == 0;
              })
              .Case<DataOp, ReinterpretOp>([&](Operation *op) {
                derived.emplace_back(op, int64_t(derived[i].second));
                return isa<PointerType>(op->getResult(0).getType());
              })
              .Default(false);
      if (!isFollowed) {
        LDBG() << "the tensor at " << allocation.getLoc()
               << " stays in memory for the " << user->getName() << " at "
               << user->getLoc();
        return;
      }
    }
  }

  // Lanes of one width either coincide or lie apart.
  for (const Access &access : found) {
    Type lane = getElementTypeOrSelf(access.type);
    Type first = getElementTypeOrSelf(found.front().type);
    if (getBitWidth(lane) != getBitWidth(first) ||
        getStorageBits(lane) != getStorageBits(first) ||
        access.offset % getStorageBits(lane) != 0) {
      LDBG() << "the tensor at " << allocation.getLoc()
             << " stays in memory, as its accesses differ in width";
      return;
    }
  }

  DenseMap<int64_t, unsigned> variableAt;
  for (const Access &access : found) {
    Type lane = getElementTypeOrSelf(access.type);
    for (int64_t index : llvm::seq(getNumLanes(access.type))) {
      auto [entry, isNew] = variableAt.try_emplace(
          access.offset + index * getStorageBits(lane), variables.size());
      if (isNew)
        variables.emplace_back(lane, allocation.getLoc());
      accesses[access.op].push_back(entry->second);
    }
  }
  llvm::append_range(addresses, llvm::make_first_range(derived));
}

/// An exposed read is a placeholder until `connect` finds its value.
Value Promoter::read(Variable &variable, LoadOp load) {
  Block *block = load->getBlock();
  if (Value written = variable.atEnd.lookup(block))
    return written;
  if (variable.exposedReads.empty() ||
      variable.exposedReads.back()->getBlock() != block)
    variable.exposedReads.push_back(
        UndefOp::create(builder, load.getLoc(), variable.type));
  return variable.exposedReads.back();
}

void Promoter::rewriteAccesses(Block &block) {
  for (Operation &op : block) {
    auto access = accesses.find(&op);
    if (access == accesses.end())
      continue;
    Location loc = op.getLoc();
    builder.setInsertionPoint(&op);
    if (auto load = dyn_cast<LoadOp>(op)) {
      Type lane = getElementTypeOrSelf(load.getType());
      SmallVector<Value> lanes =
          llvm::map_to_vector(access->second, [&](unsigned index) {
            return reinterpret(builder, loc, read(variables[index], load),
                               lane);
          });
      load.replaceAllUsesWith(packLanes(builder, loc, load.getType(), lanes));
      continue;
    }
    for (auto [index, lane] : llvm::zip_equal(
             access->second,
             unpackLanes(builder, loc, cast<StoreOp>(op).getValue())))
      variables[index].atEnd[&block] =
          reinterpret(builder, loc, lane, variables[index].type);
  }
}

/// Away from the blocks where values merge, a variable holds what it did at the
/// end of the immediate dominator.
Value Promoter::getAtStart(Variable &variable, Block *block) {
  SmallVector<Block *> path;
  Value value = variable.atStart.lookup(block);
  while (!value) {
    path.push_back(block);
    DominanceInfoNode *node =
        block->isEntryBlock() ? nullptr : dominance.getNode(block);
    if (!node) {
      builder.setInsertionPointToStart(&region.front());
      value = UndefOp::create(builder, variable.loc, variable.type);
      variable.mayBeUnwritten = true;
      break;
    }
    block = node->getIDom()->getBlock();
    value = variable.atEnd.lookup(block);
    if (!value)
      value = variable.atStart.lookup(block);
  }
  for (Block *visited : path)
    variable.atStart[visited] = value;
  return value;
}

void Promoter::connect(Variable &variable) {
  if (variable.exposedReads.empty())
    return;

  SmallVector<Block *> merges;
  if (!region.hasOneBlock()) {
    SmallPtrSet<Block *, 8> writers = variable.getWriters();
    SmallPtrSet<Block *, 32> liveIn;
    SmallVector<Block *> worklist;
    for (UndefOp read : variable.exposedReads)
      worklist.push_back(read->getBlock());
    while (!worklist.empty())
      if (Block *block = worklist.pop_back_val(); liveIn.insert(block).second)
        llvm::copy_if(block->getPredecessors(), std::back_inserter(worklist),
                      [&](Block *other) { return !writers.contains(other); });

    llvm::IDFCalculatorBase<Block, /*IsPostDom=*/false> frontier(
        dominance.getDomTree(&region));
    frontier.setDefiningBlocks(writers);
    frontier.setLiveInBlocks(liveIn);
    frontier.calculate(merges);
  }

  for (Block *block : merges)
    variable.atStart[block] = block->addArgument(variable.type, variable.loc);
  for (Block *block : merges)
    for (BlockOperand &edge : block->getUses())
      cast<BranchOpInterface>(edge.getOwner())
          .getSuccessorOperands(edge.getOperandNumber())
          .append(getAtEnd(variable, edge.getOwner()->getBlock()));
  for (UndefOp read : variable.exposedReads)
    resolvedReads[read] = getAtStart(variable, read->getBlock());
}

/// Values can only be merged along branches that pass operands.
bool Promoter::canMergeValues() {
  return llvm::all_of(region, [&](Block &block) {
    return (block.getNumSuccessors() == 0 ||
            isa<BranchOpInterface>(block.getTerminator())) &&
           dominance.isReachableFromEntry(&block);
  });
}

bool Promoter::canPromote(AllocTensorOp allocation) {
  claim(allocation);
  return !addresses.empty() && canMergeValues();
}

bool tirx::canPromote(AllocTensorOp allocation) {
  return Promoter(*allocation->getParentRegion()).canPromote(allocation);
}

void Promoter::run() {
  if (!canMergeValues())
    return;
  for (AllocTensorOp allocation : region.getOps<AllocTensorOp>()) {
    if (allocation.getType().getScope() != StorageScope::Local)
      continue;
    size_t before = addresses.size();
    claim(allocation);
    ++(addresses.size() != before ? numPromoted : numLeftInMemory);
  }
  if (addresses.empty())
    return;

  // In this order a load is replaced before any store of its result is seen.
  for (Block *block : llvm::ReversePostOrderTraversal<Region *>(&region))
    rewriteAccesses(*block);
  for (Variable &variable : variables)
    connect(variable);

  for (Operation *op : llvm::make_first_range(accesses))
    op->dropAllReferences();
  for (Variable &variable : variables)
    if (variable.mayBeUnwritten)
      unwrittenReads.add(variable.loc,
                         llvm::to_vector_of<Value>(variable.exposedReads),
                         variable.getWriters());

  // One variable may have been assigned another's placeholder.
  for (auto [read, value] : resolvedReads) {
    while (Value next = resolvedReads.lookup(value))
      value = next;
    read.replaceAllUsesWith(value);
  }
  unwrittenReads.warn();
  for (Operation *op : llvm::make_first_range(accesses))
    op->erase();
  for (Value read : llvm::make_first_range(resolvedReads))
    read.getDefiningOp()->erase();
  for (Operation *op : llvm::reverse(addresses))
    op->erase();
}

namespace {
struct PromoteRegistersPass
    : tirx::impl::PromoteRegistersPassBase<PromoteRegistersPass> {
  void runOnOperation() override {
    SetVector<Region *> regions;
    getOperation()->walk([&](AllocTensorOp allocation) {
      regions.insert(allocation->getParentRegion());
    });
    for (Region *region : regions)
      Promoter(*region).run();
  }
};
} // namespace
