//===- AsynchronousRegisters.cpp - Order registers ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// A wait or fence has no operands, so LLVM sees nothing that keeps arithmetic
// on its side of one. To pin a value is to pass it through empty assembly that
// has side effects, which does stay in order with the wait or fence.
//
// `tcgen05.ld` needs none of this: the ISA respects true dependencies on it.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"

#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "tirx-pin-async-registers"
ALWAYS_ENABLED_STATISTIC(numPinned, "Registers pinned");

namespace mlir::tirx {
#define GEN_PASS_DEF_PINASYNCREGISTERSPASS
#include "TIRx/Conversion/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

/// Returns the 32-bit `values`, as they are at the builder's position.
static SmallVector<Value> pin(OpBuilder &builder, Location loc,
                              ArrayRef<Value> values) {
  numPinned += values.size();
  SmallVector<Value> inputs;
  SmallVector<std::string> outputs, ties;
  for (auto [index, value] : llvm::enumerate(values)) {
    bool isFloat = value.getType().isF32();
    inputs.push_back(
        isFloat ? value
                : reinterpret(builder, loc, value, builder.getI32Type()));
    outputs.push_back(isFloat ? "=f" : "=r");
    ties.push_back(std::to_string(index));
  }
  SmallVector<Type> types(ValueRange(inputs).getTypes());
  Type type =
      types.size() == 1
          ? types.front()
          : LLVM::LLVMStructType::getLiteral(builder.getContext(), types);
  auto assembly = LLVM::InlineAsmOp::create(
      builder, loc, type, inputs, "",
      llvm::join(outputs, ",") + "," + llvm::join(ties, ","),
      /*has_side_effects=*/true, /*is_align_stack=*/false,
      LLVM::TailCallKind::None, LLVM::AsmDialectAttr(), ArrayAttr());
  getTIRxDialect(assembly).getMemoryAttrHelper().setAttr(
      assembly, builder.getStringAttr("inaccessible"));

  SmallVector<Value> results;
  for (auto [index, value] : llvm::enumerate(values)) {
    Value result = assembly.getRes();
    if (values.size() > 1)
      result =
          LLVM::ExtractValueOp::create(builder, loc, result, int64_t(index));
    results.push_back(reinterpret(builder, loc, result, value.getType()));
  }
  return results;
}

static bool isBefore(Value value, Operation *op) {
  Operation *definition = value.getDefiningOp();
  return !definition || definition->getBlock() != op->getBlock() ||
         definition->isBeforeInBlock(op);
}

/// The results of `wgmma`, and the block arguments that they
/// are passed to.
static SetVector<Value> findValuesInFlight(FunctionOpInterface function) {
  SetVector<Value> values;
  function.walk([&](Operation *op) {
    if (isa<ptx::WgmmaMmaAsyncOp>(op))
      values.insert_range(op->getResults());
  });
  for (size_t i = 0; i < values.size(); ++i)
    for (OpOperand &use : values[i].getUses())
      if (auto branch = dyn_cast<BranchOpInterface>(use.getOwner()))
        if (std::optional<BlockArgument> argument =
                branch.getSuccessorBlockArgument(use.getOperandNumber()))
          values.insert(*argument);
  return values;
}

/// Pins what pure ops read after the last wait before them, or if that is in
/// another block, at the start of theirs.
static void pinReads(Block &block, const SetVector<Value> &inFlight) {
  llvm::MapVector<Operation *,
                  llvm::MapVector<Value, SmallVector<OpOperand *, 2>>>
      groups;
  Operation *start = &block.front();
  for (Operation &op : block.without_terminator()) {
    if (isa<ptx::WgmmaWaitGroupOp>(op))
      start = op.getNextNode();
    for (OpOperand &use : op.getOpOperands())
      if (inFlight.contains(use.get()) && isBefore(use.get(), start) &&
          !isa<LLVM::InlineAsmOp>(op) && isMemoryEffectFree(&op))
        groups[start][use.get()].push_back(&use);
  }
  for (auto &[position, uses] : groups) {
    OpBuilder builder(position);
    SmallVector<Value> pinned =
        pin(builder, position->getLoc(),
            llvm::to_vector(llvm::make_first_range(uses)));
    for (auto [value, ofValue] :
         llvm::zip_equal(pinned, llvm::make_second_range(uses)))
      for (OpOperand *use : ofValue)
        use->set(value);
  }
}

/// Pins what a `wgmma` takes from ordinary code before the fence that precedes
/// it.
static void pinWrites(Block &block, const SetVector<Value> &inFlight) {
  llvm::MapVector<Operation *, SmallVector<OpOperand *>> groups;
  Operation *fence = nullptr;
  for (Operation &op : block) {
    if (isa<ptx::WgmmaFenceOp>(op))
      fence = &op;
    // The `wgmma` may be in a loop that follows.
    if (auto branch = dyn_cast<BranchOpInterface>(op); branch && fence)
      for (OpOperand &use : op.getOpOperands())
        if (auto argument =
                branch.getSuccessorBlockArgument(use.getOperandNumber());
            argument && inFlight.contains(*argument) &&
            !inFlight.contains(use.get()) && isBefore(use.get(), fence))
          groups[fence].push_back(&use);
    auto mma = dyn_cast<ptx::WgmmaMmaAsyncOp>(op);
    if (!mma || !fence)
      continue;
    // A is in registers if it is more than a descriptor.
    for (OperandRange registers : {mma.getD().inputs, mma.getA().inputs})
      for (OpOperand &use :
           MutableArrayRef(registers.getBase(), registers.size()))
        if (registers.size() > 1 && !inFlight.contains(use.get()) &&
            isBefore(use.get(), fence))
          groups[fence].push_back(&use);
  }
  for (auto &[position, uses] : groups) {
    OpBuilder builder(position);
    SmallVector<Value> pinned = pin(
        builder, position->getLoc(),
        llvm::map_to_vector(uses, [](OpOperand *use) { return use->get(); }));
    for (auto [use, value] : llvm::zip_equal(uses, pinned))
      use->set(value);
  }
}

/// Whether `value` is stored in a tensor that is yet to become SSA values.
static bool awaitsPromotion(Value value) {
  return llvm::any_of(value.getUsers(), [](Operation *user) {
    auto store = dyn_cast<StoreOp>(user);
    Operation *origin = store ? store.getMemory().getDefiningOp() : nullptr;
    while (isa_and_present<AddressOfOp, DataOp, ReinterpretOp>(origin))
      origin = origin->getOperand(0).getDefiningOp();
    return isa_and_present<AllocTensorOp>(origin) &&
           canPromote(cast<AllocTensorOp>(origin));
  });
}

void tirx::pinAsynchronousRegisters(FunctionOpInterface function) {
  SetVector<Value> inFlight = findValuesInFlight(function);
  if (inFlight.empty())
    return;
  for (Block &block : function.getFunctionBody()) {
    pinReads(block, inFlight);
    pinWrites(block, inFlight);
    for (auto mma : block.getOps<ptx::WgmmaMmaAsyncOp>()) {
      bool isFollowed = !awaitsPromotion(mma.getResult(0));
      LDBG() << "the wgmma at " << mma.getLoc()
             << (isFollowed ? " is pinned" : " stores its registers");
      if (isFollowed)
        getTIRxDialect(mma).getPinnedAttrHelper().setAttr(
            mma, UnitAttr::get(mma.getContext()));
    }
  }
}

namespace {
struct PinAsyncRegistersPass
    : tirx::impl::PinAsyncRegistersPassBase<PinAsyncRegistersPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      pinAsynchronousRegisters(function);
  }
};
} // namespace
