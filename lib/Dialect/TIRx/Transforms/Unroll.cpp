//===- Unroll.cpp - Expanding loops ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/FoldUtils.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "tirx-unroll"
ALWAYS_ENABLED_STATISTIC(numUnrolled, "Loops expanded");

namespace mlir::tirx {
#define GEN_PASS_DEF_UNROLLPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

/// Whether `use` is an index into a `local` tensor.
static bool isRegisterIndex(OpOperand &use) {
  return llvm::TypeSwitch<Operation *, bool>(use.getOwner())
      .Case<LoadOp, StoreOp, AddressOfOp>([&](auto access) {
        return llvm::is_contained(access.getIndices(), use.get()) &&
               getPointerType(access.getMemory().getType()).getScope() ==
                   StorageScope::Local;
      })
      .Default(false);
}

/// Whether arithmetic leads from the loop's index to an index into registers.
static bool indexesRegisters(scf::ForOp loop) {
  SetVector<Value> derived;
  derived.insert(loop.getInductionVar());
  for (size_t i = 0; i < derived.size(); ++i) {
    for (OpOperand &use : derived[i].getUses()) {
      if (isRegisterIndex(use))
        return true;
      if (use.getOwner()->hasTrait<OpTrait::Elementwise>())
        derived.insert_range(use.getOwner()->getResults());
    }
  }
  return false;
}

namespace {

/// Goes through blocks in order, folding as it goes. An expansion is put after
/// the op that it replaces, so that it is visited next.
class Unroller {
public:
  Unroller(Operation *root, const UnrollPassOptions &options)
      : dialect(getTIRxDialect(root)), folder(root->getContext()),
        options(options), opsLeft(options.maxOps) {}

  LogicalResult visitRegions(Operation *op);

private:
  bool isWorthExpanding(scf::ForOp loop);
  uint64_t estimateSize(Block &block);
  FailureOr<bool> expand(scf::ForOp loop);
  bool expand(scf::IfOp branch);

  TIRxDialect &dialect;
  OperationFolder folder;
  UnrollPassOptions options;
  uint64_t opsLeft;
};

} // namespace

static std::optional<uint64_t> getTripCount(scf::ForOp loop) {
  if (!matchPattern(loop.getLowerBound(), m_Constant()) ||
      getConstantIntValue(loop.getStep()).value_or(0) <= 0)
    return std::nullopt;
  std::optional<APInt> trips = loop.getStaticTripCount();
  return trips ? std::optional(trips->getLimitedValue()) : std::nullopt;
}

/// The ops in `block` once the loops that are known to expand have.
uint64_t Unroller::estimateSize(Block &block) {
  uint64_t size = 0;
  for (Operation &op : block) {
    uint64_t copies = 1, nestedSize = 0;
    if (auto loop = dyn_cast<scf::ForOp>(op))
      if (dialect.getUnrollAttrHelper().isAttrPresent(loop) ||
          indexesRegisters(loop))
        copies = getTripCount(loop).value_or(1);
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        nestedSize = llvm::SaturatingAdd(nestedSize, estimateSize(nested));
    size = llvm::SaturatingMultiplyAdd(copies,
                                       std::max<uint64_t>(nestedSize, 1), size);
  }
  return size;
}

bool Unroller::isWorthExpanding(scf::ForOp loop) {
  std::optional<uint64_t> trips = getTripCount(loop);
  Attribute hint = dialect.getUnrollHintAttrHelper().getAttr(loop);
  if (!trips || isa_and_present<IntegerAttr>(hint) ||
      dialect.getBindAttrHelper().isAttrPresent(loop) ||
      dialect.getVectorizeAttrHelper().isAttrPresent(loop) ||
      !indexesRegisters(loop))
    return false;
  return llvm::SaturatingMultiply(*trips, estimateSize(*loop.getBody())) <=
         std::min<uint64_t>(options.maxRegisterLoopOps, opsLeft);
}

FailureOr<bool> Unroller::expand(scf::ForOp loop) {
  if (!dialect.getUnrollAttrHelper().isAttrPresent(loop) &&
      !isWorthExpanding(loop)) {
    LDBG() << "the loop at " << loop.getLoc() << " stays";
    return false;
  }
  std::optional<uint64_t> trips = getTripCount(loop);
  if (!trips)
    return emitError(loop.getLoc(),
                     "an unrolled loop needs constant bounds and "
                     "a constant, positive step");
  if (llvm::SaturatingMultiply(*trips, estimateSize(*loop.getBody())) > opsLeft)
    return emitError(loop.getLoc())
           << "unrolling this loop passes the limit of " << options.maxOps
           << " ops";
  LDBG() << "the loop at " << loop.getLoc() << " becomes " << *trips
         << " copies";
  ++numUnrolled;
  uint64_t bodySize = 0;
  loop.getBody()->walk([&](Operation *) { ++bodySize; });
  opsLeft -= std::min(opsLeft, *trips * bodySize);

  APInt index, step;
  matchPattern(loop.getLowerBound(), m_ConstantInt(&index));
  matchPattern(loop.getStep(), m_ConstantInt(&step));
  Type type = loop.getInductionVar().getType();
  OpBuilder builder(loop.getContext());
  builder.setInsertionPointAfter(loop);
  SmallVector<Value> carried(loop.getInitArgs());
  for (uint64_t trip = 0; trip < *trips; ++trip, index += step) {
    IRMapping mapping;
    mapping.map(loop.getInductionVar(),
                arith::ConstantOp::create(builder, loop.getLoc(),
                                          builder.getIntegerAttr(type, index)));
    mapping.map(loop.getRegionIterArgs(), carried);
    for (Operation &op : loop.getBody()->without_terminator())
      builder.clone(op, mapping);
    carried = llvm::map_to_vector(loop.getYieldedValues(), [&](Value value) {
      return mapping.lookupOrDefault(value);
    });
  }
  loop->replaceAllUsesWith(carried);
  return true;
}

/// Only the live arm of a decided branch must have constant loops in it.
bool Unroller::expand(scf::IfOp branch) {
  APInt condition;
  if (!matchPattern(branch.getCondition(), m_ConstantInt(&condition)))
    return false;
  if (Block *arm =
          condition.isOne() ? branch.thenBlock() : branch.elseBlock()) {
    branch->replaceAllUsesWith(arm->getTerminator()->getOperands());
    branch->getBlock()->getOperations().splice(
        std::next(branch->getIterator()), arm->getOperations(), arm->begin(),
        std::prev(arm->end()));
  }
  return true;
}

LogicalResult Unroller::visitRegions(Operation *op) {
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      for (auto next = block.begin(); next != block.end();) {
        Operation *current = &*next++;
        if (current->getNumRegions() == 0) {
          if (foldsAsOnAGPU(current))
            (void)folder.tryToFold(current);
          continue;
        }
        FailureOr<bool> expanded =
            llvm::TypeSwitch<Operation *, FailureOr<bool>>(current)
                .Case<scf::ForOp, scf::IfOp>(
                    [&](auto typed) { return expand(typed); })
                .Default(FailureOr<bool>(false));
        if (failed(expanded) || (!*expanded && failed(visitRegions(current))))
          return failure();
        if (*expanded)
          next = block.getOperations().erase(current);
      }
    }
  }
  return success();
}

namespace {
struct UnrollPass : tirx::impl::UnrollPassBase<UnrollPass> {
  using Base::Base;

  void runOnOperation() override {
    Unroller unroller(getOperation(), {maxOps, maxRegisterLoopOps});
    if (failed(unroller.visitRegions(getOperation())))
      signalPassFailure();
  }
};
} // namespace
