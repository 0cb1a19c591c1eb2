//===- InferLaunch.cpp - Launch geometry from scope ids -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/HostExpressions.h"
#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/DebugLog.h"
#include "llvm/Support/InterleavedRange.h"

#include <map>

#define DEBUG_TYPE "tirx-infer-launch"
ALWAYS_ENABLED_STATISTIC(numKernels, "Launches inferred");

namespace mlir::tirx {
#define GEN_PASS_DEF_INFERLAUNCHPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

namespace {

/// A constant times some values of the host.
struct Count {
  int64_t constant = 1;
  SmallVector<Value, 2> factors;

  static Count of(OpFoldResult extent);
  bool isConstant() const { return factors.empty(); }
  bool hasFactorsOf(const Count &other) const {
    return std::is_permutation(factors.begin(), factors.end(),
                               other.factors.begin(), other.factors.end());
  }
  bool operator==(const Count &other) const {
    return constant == other.constant && hasFactorsOf(other);
  }
  Count operator*(const Count &other) const {
    Count product = *this;
    // Saturating keeps an absurd count absurd, so that it is refused.
    if (llvm::MulOverflow(constant, other.constant, product.constant))
      product.constant = INT64_MAX;
    llvm::append_range(product.factors, other.factors);
    return product;
  }
};

using Shape = SmallVector<Count, 3>;

/// A child scope and the parent scope that it is counted in.
using Binding = std::pair<ExecScope, ExecScope>;
constexpr Binding kGrid{ExecScope::CTA, ExecScope::Kernel};
constexpr Binding kBlock{ExecScope::Thread, ExecScope::CTA};
constexpr Binding kCluster{ExecScope::CTA, ExecScope::Cluster};
constexpr Binding kClusterGrid{ExecScope::Cluster, ExecScope::Kernel};

/// The extents of a binding, and the op that gave or implied them.
struct Extents {
  Shape shape;
  Location loc;

  Count getTotal() const {
    return llvm::accumulate(shape, Count(), std::multiplies<>());
  }
};

class LaunchSolver {
public:
  explicit LaunchSolver(DeviceEntryOp entry)
      : entry(entry), builder(entry), host(entry) {}

  LogicalResult run();

private:
  FailureOr<Shape> getShape(ArrayRef<OpFoldResult> extents, Operation *user);
  LogicalResult declare(Binding binding, ArrayRef<OpFoldResult> extents,
                        Operation *op);
  LogicalResult declareIds(ArrayRef<ScopeIdOp> ids);
  LogicalResult bindLoops(SmallVectorImpl<ScopeIdOp> &ids);
  LogicalResult solve();
  LogicalResult relate(ExecScope outer, ExecScope middle, ExecScope inner);
  LogicalResult check(ArrayRef<ScopeIdOp> ids);
  Value materialize(const Count &count);
  SmallVector<Value> materialize(const Shape &shape);

  DeviceEntryOp entry;
  OpBuilder builder;
  HostExpressions host;
  std::map<Binding, Extents> known;
  Shape preferredCluster;
};

} // namespace

Count Count::of(OpFoldResult extent) {
  if (std::optional<int64_t> constant = getConstantIntValue(extent))
    return {*constant, {}};
  auto value = cast<Value>(extent);
  if (auto product = value.getDefiningOp<arith::MulIOp>()) {
    // Only constants are split off, which keeps this linear in a shared graph.
    if (getConstantIntValue(product.getLhs()) ||
        getConstantIntValue(product.getRhs()))
      return of(product.getLhs()) * of(product.getRhs());
  }
  return {1, {value}};
}

static std::string describe(Binding binding) {
  return (stringifyExecScope(binding.first) + " in " +
          stringifyExecScope(binding.second))
      .str();
}

static InFlightDiagnostic reportConflict(Binding binding, Location loc,
                                         Location other) {
  InFlightDiagnostic error = emitError(loc)
                             << "cannot show that the extents of '"
                             << describe(binding) << "' agree";
  error.attachNote(other) << "they are also set here";
  return error;
}

FailureOr<Shape> LaunchSolver::getShape(ArrayRef<OpFoldResult> extents,
                                        Operation *user) {
  Shape shape;
  for (OpFoldResult extent : extents) {
    if (auto value = dyn_cast<Value>(extent)) {
      FailureOr<Value> onHost = host.get(value, user, "the extent of an id");
      if (failed(onHost))
        return failure();
      extent = *onHost;
    }
    shape.push_back(Count::of(extent));
  }
  return shape;
}

LogicalResult LaunchSolver::declare(Binding binding,
                                    ArrayRef<OpFoldResult> extents,
                                    Operation *op) {
  FailureOr<Shape> shape = getShape(extents, op);
  if (failed(shape) || shape->empty())
    return shape;
  while (shape->size() > 1 && shape->back() == Count())
    shape->pop_back();
  auto [found, isNew] =
      known.try_emplace(binding, Extents{*shape, op->getLoc()});
  if (!isNew && found->second.shape != *shape)
    return reportConflict(binding, op->getLoc(), found->second.loc);
  return success();
}

LogicalResult LaunchSolver::declareIds(ArrayRef<ScopeIdOp> ids) {
  for (ScopeIdOp id : ids) {
    if (failed(
            declare({id.getChild(), id.getParent()}, id.getMixedExtents(), id)))
      return failure();
    if (id.getStaticPreferred().empty())
      continue;
    FailureOr<Shape> preferred = getShape(id.getMixedPreferred(), id);
    if (failed(preferred))
      return failure();
    if (!preferredCluster.empty() && preferredCluster != *preferred)
      return emitError(id.getLoc(), "the preferred cluster is declared twice, "
                                    "with different extents");
    preferredCluster = *preferred;
  }
  return success();
}

/// Replaces each `tirx.bind` loop by its body, and adds the ids that it needs.
LogicalResult LaunchSolver::bindLoops(SmallVectorImpl<ScopeIdOp> &ids) {
  auto bindAttr = getTIRxDialect(entry).getBindAttrHelper();
  SmallVector<scf::ForOp> loops;
  entry.walk([&](scf::ForOp loop) {
    if (bindAttr.isAttrPresent(loop))
      loops.push_back(loop);
  });

  std::map<Binding, std::array<OpFoldResult, 3>> extents;
  IRRewriter rewriter(entry.getContext());
  for (scf::ForOp loop : loops) {
    Location loc = loop.getLoc();
    if (!isOneInteger(loop.getStep()) || loop.getNumResults() != 0)
      return emitError(loc, "a loop bound to threads must have step 1 and "
                            "carry no value");
    Attribute axis = bindAttr.getAttr(loop);
    Binding binding = isa<gpu::GPUThreadMappingAttr>(axis) ? kBlock : kGrid;
    int64_t dimension = cast<DeviceMappingAttrInterface>(axis).getMappingId();

    rewriter.setInsertionPoint(loop);
    FailureOr<Value> extent =
        host.get(rewriter.createOrFold<arith::SubIOp>(loc, loop.getUpperBound(),
                                                      loop.getLowerBound()),
                 loop, "the extent of a loop bound to threads");
    if (failed(extent))
      return failure();
    OpFoldResult &slot = extents[binding][dimension];
    if (slot && !(Count::of(slot) == Count::of(*extent)))
      return reportConflict(binding, loc, cast<Value>(slot).getLoc());
    slot = *extent;

    ids.push_back(ScopeIdOp::create(rewriter, loc,
                                    SmallVector<Type>(3, rewriter.getI32Type()),
                                    binding.first, binding.second));
    Value id = castIndex(rewriter, loc, ids.back().getResult(dimension),
                         loop.getInductionVar().getType());
    Value index =
        rewriter.createOrFold<arith::AddIOp>(loc, id, loop.getLowerBound());
    rewriter.eraseOp(loop.getBody()->getTerminator());
    rewriter.inlineBlockBefore(loop.getBody(), loop, index);
    rewriter.eraseOp(loop);
  }

  for (auto &[binding, shape] : extents) {
    llvm::replace(shape, OpFoldResult(), OpFoldResult(builder.getIndexAttr(1)));
    if (failed(declare(binding, shape, entry)))
      return failure();
  }
  return success();
}

/// Applies E(outer, inner) = E(outer, middle) * E(middle, inner).
LogicalResult LaunchSolver::relate(ExecScope outer, ExecScope middle,
                                   ExecScope inner) {
  Binding whole{inner, outer}, upper{middle, outer}, lower{inner, middle};
  if (known.count(upper) && known.count(lower)) {
    const Extents &groups = known.at(upper), &members = known.at(lower);
    Shape shape{groups.getTotal() * members.getTotal()};
    if (whole == kGrid) {
      shape.clear();
      for (auto [count, size] : llvm::zip_longest(groups.shape, members.shape))
        shape.push_back(count.value_or(Count()) * size.value_or(Count()));
    }
    Extents product{shape, members.loc};
    const Extents &total = known.try_emplace(whole, product).first->second;
    if (total.getTotal().hasFactorsOf(product.getTotal()) &&
        !(total.getTotal() == product.getTotal()))
      return reportConflict(whole, total.loc, members.loc);
    return success();
  }

  auto [given, wanted] =
      known.count(upper) ? std::pair(upper, lower) : std::pair(lower, upper);
  if (!known.count(whole) || !known.count(given))
    return success();
  Location loc = known.at(given).loc;
  Count dividend = known.at(whole).getTotal();
  Count divisor = known.at(given).getTotal();
  if (divisor.isConstant() && divisor.constant > 0 &&
      dividend.constant % divisor.constant == 0) {
    dividend.constant /= divisor.constant;
  } else if (dividend.isConstant() && divisor.isConstant()) {
    return emitError(loc) << "the " << divisor.constant << " of '"
                          << describe(given) << "' do not divide the "
                          << dividend.constant << " of '" << describe(whole)
                          << "'";
  } else {
    Type type = builder.getI64Type();
    Value lhs = castIndex(builder, loc, materialize(dividend), type);
    Value rhs = castIndex(builder, loc, materialize(divisor), type);
    dividend = Count::of(builder.createOrFold<arith::DivSIOp>(loc, lhs, rhs));
  }
  known.try_emplace(wanted, Extents{{dividend}, loc});
  return success();
}

LogicalResult LaunchSolver::solve() {
  // Each id is counted within one of these chains.
  static constexpr std::array<ExecScope, 3> chains[] = {
      {ExecScope::Kernel, ExecScope::Cluster, ExecScope::CTA},
      {ExecScope::CTA, ExecScope::Warpgroup, ExecScope::Warp},
      {ExecScope::CTA, ExecScope::Warpgroup, ExecScope::Thread},
      {ExecScope::CTA, ExecScope::Warp, ExecScope::Thread},
      {ExecScope::Warpgroup, ExecScope::Warp, ExecScope::Thread}};
  size_t numKnown = 0;
  while (std::exchange(numKnown, known.size()) != known.size())
    for (auto [outer, middle, inner] : chains)
      if (failed(relate(outer, middle, inner)))
        return failure();
  return success();
}

LogicalResult LaunchSolver::check(ArrayRef<ScopeIdOp> ids) {
  if (!known.count(kBlock))
    return emitError(entry.getLoc(), "the kernel does not say how many threads "
                                     "it has; give a thread id an extent");
  if (known.count(kClusterGrid) && !known.count(kGrid))
    return emitError(known.at(kClusterGrid).loc,
                     "the number of CTAs is unknown; give 'cta in cluster' or "
                     "'cta in kernel' an extent");
  for (const auto &[binding, extents] : known)
    for (const Count &count : extents.shape)
      if (count.constant < 1 || count.constant > INT32_MAX)
        return emitError(extents.loc)
               << "the extent of '" << describe(binding) << "' is "
               << count.constant << ", which no GPU can launch";

  constexpr int64_t warpSize = 32, maxThreads = 1024;
  Count threads = known.at(kBlock).getTotal();
  if (threads.isConstant() && threads.constant > maxThreads)
    return emitError(known.at(kBlock).loc)
           << "a CTA has at most " << maxThreads << " threads, but this has "
           << threads.constant;

  bool hasGeometry = !entry.getBlock().empty();
  for (ScopeIdOp id : ids) {
    Binding binding{id.getChild(), id.getParent()};
    Binding needed = id.getParent() == ExecScope::CTAPair ? kCluster : binding;
    if (!hasGeometry && !known.count(needed))
      return emitError(id.getLoc())
             << "cannot infer the extent of '" << describe(needed) << "'";
    if (id.getChild() > ExecScope::CTA && binding != kBlock &&
        threads.isConstant() && threads.constant % warpSize != 0)
      return emitError(id.getLoc())
             << "'" << describe(binding) << "' needs whole warps, but the CTA "
             << "has " << threads.constant << " threads";
  }
  return success();
}

Value LaunchSolver::materialize(const Count &count) {
  Location loc = entry.getLoc();
  // A product that wrapped could pass for a count that a GPU allows.
  bool isWide = count.factors.size() + (count.constant != 1) > 1 ||
                llvm::any_of(count.factors, [](Value factor) {
                  return !factor.getType().isInteger(32);
                });
  Type type = builder.getIntegerType(isWide ? 64 : 32);
  Value product = createIntConstant(builder, loc, type, count.constant);
  for (Value factor : count.factors)
    product = builder.createOrFold<arith::MulIOp>(
        loc, castIndex(builder, loc, factor, type), product);
  return product;
}

SmallVector<Value> LaunchSolver::materialize(const Shape &shape) {
  return llvm::map_to_vector(
      shape, [&](const Count &count) { return materialize(count); });
}

LogicalResult LaunchSolver::run() {
  SmallVector<ScopeIdOp> ids;
  entry.walk([&](ScopeIdOp id) { ids.push_back(id); });
  // Not getAsOpFoldResult, whose attribute can be poison and have no integer.
  auto declareGiven = [&](Binding binding, ValueRange extents) {
    return declare(binding, llvm::to_vector_of<OpFoldResult>(extents), entry);
  };
  if (failed(declareGiven(kGrid, entry.getGrid())) ||
      failed(declareGiven(kBlock, entry.getBlock())) ||
      failed(declareGiven(kCluster, entry.getCluster())) ||
      failed(declareIds(ids)) || failed(bindLoops(ids)) || failed(solve()) ||
      failed(check(ids)))
    return failure();

  if (entry.getBlock().empty()) {
    auto lookup = [&](Binding binding) {
      return known.count(binding) ? known.at(binding).shape : Shape{Count()};
    };
    entry.getGridMutable().assign(materialize(lookup(kGrid)));
    entry.getBlockMutable().assign(materialize(lookup(kBlock)));
    Shape cluster = lookup(kCluster);
    if (!preferredCluster.empty())
      cluster.resize(preferredCluster.size());
    if (llvm::any_of(llvm::concat<Count>(cluster, preferredCluster),
                     [](const Count &count) { return !(count == Count()); })) {
      entry.getClusterMutable().assign(materialize(cluster));
      entry.getPreferredClusterMutable().assign(materialize(preferredCluster));
    }
  }

  for (ScopeIdOp id : llvm::reverse(ids)) {
    id.getExtentsMutable().clear();
    id.getPreferredMutable().clear();
    id.setStaticExtents({});
    id.setStaticPreferred({});
    id->moveBefore(&entry.getBody().front().front());
  }
  return success();
}

namespace {
struct InferLaunchPass : tirx::impl::InferLaunchPassBase<InferLaunchPass> {
  void runOnOperation() override {
    // This is the first pass, and all of them follow values to their origins.
    if (failed(verifyAcyclic(getOperation())))
      return signalPassFailure();
    getOperation()->walk([&](DeviceEntryOp entry) {
      if (failed(LaunchSolver(entry).run()))
        return signalPassFailure();
      LDBG() << "the kernel at " << entry.getLoc() << " has blocks of "
             << llvm::interleaved(entry.getBlock());
      ++numKernels;
    });
  }
};
} // namespace
