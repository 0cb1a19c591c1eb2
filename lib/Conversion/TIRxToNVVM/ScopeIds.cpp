//===- ScopeIds.cpp - Read a thread's place -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

namespace mlir::tirx {
#define GEN_PASS_DEF_LOWERSCOPEIDSPASS
#include "TIRx/Conversion/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

namespace {
/// Builds ids at the start of a kernel, where all threads still run together.
class IdBuilder {
public:
  explicit IdBuilder(FunctionOpInterface function)
      : b(ImplicitLocOpBuilder::atBlockBegin(function.getLoc(),
                                             &function.front())),
        kernel(getKernelAttr(function)) {}

  void replace(ScopeIdOp op);

private:
  Value getId(ExecScope child, ExecScope parent, unsigned axis);
  Value getConstant(int64_t value) {
    return createIntConstant(b, b.getLoc(), b.getI32Type(), value);
  }

  /// Reads a register that is below `extent`.
  template <typename Op>
  Value read(int64_t extent) {
    if (extent == 1)
      return getConstant(0);
    auto op = Op::create(b, b.getI32Type());
    if (extent > 0 && extent <= INT32_MAX)
      op.setRangeAttr(b.getAttr<LLVM::ConstantRangeAttr>(32, 0, extent));
    return op;
  }

  template <typename X, typename Y, typename Z>
  Value read(unsigned axis, ArrayRef<int64_t> shape) {
    return axis == 0   ? read<X>(shape[0])
           : axis == 1 ? read<Y>(shape[1])
                       : read<Z>(shape[2]);
  }

  template <typename Op>
  Value apply(Value lhs, int64_t rhs) {
    return b.createOrFold<Op>(lhs, getConstant(rhs));
  }

  Value getThreadRank();
  Value getWarp();
  Value getRankInCluster();

  ImplicitLocOpBuilder b;
  KernelAttr kernel;
  Value warp;
};
} // namespace

static bool isOne(int64_t extent) { return extent == 1; }

Value IdBuilder::getThreadRank() {
  Value rank = getId(ExecScope::Thread, ExecScope::CTA, 2);
  for (unsigned axis : {1, 0}) {
    int64_t extent = kernel.getBlock()[axis];
    Value size =
        ShapedType::isStatic(extent)
            ? getConstant(extent)
            : read<NVVM::BlockDimXOp, NVVM::BlockDimYOp, NVVM::BlockDimZOp>(
                  axis, kernel.getBlock());
    rank = b.createOrFold<arith::MulIOp>(rank, size);
    rank = b.createOrFold<arith::AddIOp>(
        rank, getId(ExecScope::Thread, ExecScope::CTA, axis));
  }
  return rank;
}

/// The shuffle shows ptxas that all lanes have the same value.
Value IdBuilder::getWarp() {
  if (warp)
    return warp;
  Value own = apply<arith::DivUIOp>(getThreadRank(), 32);
  Value allLanes = getConstant(-1), firstLane = getConstant(0),
        lastLane = getConstant(31);
  warp = NVVM::ShflOp::create(b, b.getI32Type(), allLanes, own, firstLane,
                              lastLane, NVVM::ShflKind::idx, UnitAttr());
  // It also hides the range from LLVM.
  int64_t threads = ShapedType::isStaticShape(kernel.getBlock())
                        ? ShapedType::getNumElements(kernel.getBlock())
                        : 1024;
  LLVM::AssumeOp::create(
      b, arith::CmpIOp::create(b, arith::CmpIPredicate::ult, warp,
                               getConstant(llvm::divideCeil(threads, 32))));
  return warp;
}

Value IdBuilder::getRankInCluster() {
  ArrayRef<int64_t> shape = kernel.getCluster();
  return read<NVVM::ClusterId>(ShapedType::isStaticShape(shape)
                                   ? ShapedType::getNumElements(shape)
                                   : ShapedType::kDynamic);
}

Value IdBuilder::getId(ExecScope child, ExecScope parent, unsigned axis) {
  ArrayRef<int64_t> cluster = kernel.getCluster();
  switch (child) {
  case ExecScope::Cluster:
    if (llvm::all_of(cluster, isOne))
      return getId(ExecScope::CTA, parent, axis);
    return read<NVVM::ClusterIdXOp, NVVM::ClusterIdYOp, NVVM::ClusterIdZOp>(
        axis, SmallVector<int64_t, 3>(3, ShapedType::kDynamic));
  case ExecScope::CTA:
    if (parent == ExecScope::Kernel)
      return read<NVVM::BlockIdXOp, NVVM::BlockIdYOp, NVVM::BlockIdZOp>(
          axis, kernel.getGrid());
    if (parent == ExecScope::CTAPair)
      return apply<arith::RemUIOp>(getRankInCluster(), 2);
    if (axis == 0 && llvm::all_of(cluster.drop_front(), isOne))
      return getRankInCluster();
    return read<NVVM::BlockInClusterIdXOp, NVVM::BlockInClusterIdYOp,
                NVVM::BlockInClusterIdZOp>(axis, cluster);
  case ExecScope::Warpgroup:
    return apply<arith::DivUIOp>(getWarp(), 4);
  case ExecScope::Warp:
    return parent == ExecScope::CTA ? getWarp()
                                    : apply<arith::RemUIOp>(getWarp(), 4);
  case ExecScope::Thread:
    if (parent == ExecScope::CTA)
      return read<NVVM::ThreadIdXOp, NVVM::ThreadIdYOp, NVVM::ThreadIdZOp>(
          axis, kernel.getBlock());
    return apply<arith::RemUIOp>(getThreadRank(),
                                 parent == ExecScope::Warp ? 32 : 128);
  case ExecScope::Kernel:
  case ExecScope::CTAPair:
    break;
  }
  llvm_unreachable("the op does not verify");
}

void IdBuilder::replace(ScopeIdOp op) {
  b.setLoc(op.getLoc());
  for (OpResult id : op.getIds())
    id.replaceAllUsesWith(
        castIndex(b, op.getLoc(),
                  getId(op.getChild(), op.getParent(), id.getResultNumber()),
                  id.getType()));
}

void tirx::lowerScopeIds(FunctionOpInterface kernel) {
  SmallVector<ScopeIdOp> ids;
  kernel.walk([&](ScopeIdOp op) { ids.push_back(op); });
  IdBuilder builder(kernel);
  for (ScopeIdOp op : ids)
    if (!op->use_empty())
      builder.replace(op);
  for (ScopeIdOp op : ids)
    op.erase();
}

namespace {
struct LowerScopeIdsPass
    : tirx::impl::LowerScopeIdsPassBase<LowerScopeIdsPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (getKernelAttr(function))
        lowerScopeIds(function);
  }
};
} // namespace
