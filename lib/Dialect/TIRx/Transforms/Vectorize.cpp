//===- Vectorize.cpp - Loop trips as vector lanes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Dependences.h"
#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "tirx-vectorize"
ALWAYS_ENABLED_STATISTIC(numVectorized, "Loops turned into vector lanes");
ALWAYS_ENABLED_STATISTIC(numLeftScalar, "Loops left as loops");

namespace mlir::tirx {
#define GEN_PASS_DEF_VECTORIZEPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

/// Longer loops gain nothing from wider vectors, and stay loops.
static constexpr int64_t kMaxLanes = 256;

namespace {

/// What a value of the loop is in all trips.
struct Lanes {
  enum class Kind : uint8_t {
    /// `values[0] + stride * lane`. A stride of 0 goes with any type.
    Linear,
    /// `values[0]` is a vector.
    Vector,
    /// One of `values` for each lane.
    Separate,
  };

  Kind kind;
  SmallVector<Value> values;
  int64_t stride = 0;
  /// Whether linear lanes may pass the greatest signed value of their type.
  bool mayWrap = false;

  static Lanes linear(Value base, int64_t stride = 0, bool mayWrap = false) {
    return {Kind::Linear, {base}, stride, mayWrap && stride != 0};
  }
  bool isLinear() const { return kind == Kind::Linear; }
  bool isUniform() const { return isLinear() && stride == 0; }
};

class Vectorizer {
public:
  Vectorizer(scf::ForOp loop, int64_t numLanes, int64_t step)
      : builder(loop), numLanes(numLanes) {
    lanes.try_emplace(
        loop.getInductionVar(),
        Lanes::linear(loop.getLowerBound(), step, loop.getUnsignedCmp()));
  }

  void widen(Block &block);

private:
  Lanes lookup(Value value) const {
    auto found = lanes.find(value);
    return found == lanes.end() ? Lanes::linear(value) : found->second;
  }
  bool areUniform(ValueRange values) const {
    return llvm::all_of(values, [&](Value v) { return lookup(v).isUniform(); });
  }
  Value getLane(Value value, int64_t lane);
  Value getVector(Value value);
  Operation *cloneForLane(Operation &op, int64_t lane);
  std::optional<int64_t> getLinearStride(Operation &op) const;
  bool isConsecutive(Value memory, ValueRange indices) const;
  bool widenControlFlow(Operation &op);
  bool widenAccess(Operation &op);
  bool widenArithmetic(Operation &op);
  void repeat(Operation &op);

  OpBuilder builder;
  int64_t numLanes;
  DenseMap<Value, Lanes> lanes;
};

} // namespace

Value Vectorizer::getLane(Value value, int64_t lane) {
  Lanes all = lookup(value);
  Location loc = value.getLoc();
  if (all.kind == Lanes::Kind::Separate)
    return all.values[lane];
  if (all.kind == Lanes::Kind::Vector)
    return vector::ExtractOp::create(builder, loc, all.values[0], lane);
  if (all.stride * lane == 0)
    return all.values[0];
  return builder.createOrFold<arith::AddIOp>(
      loc, all.values[0],
      createIntConstant(builder, loc, value.getType(), all.stride * lane));
}

Value Vectorizer::getVector(Value value) {
  Lanes all = lookup(value);
  auto type = VectorType::get(numLanes, value.getType());
  if (all.kind == Lanes::Kind::Vector)
    return all.values[0];
  if (all.isUniform())
    return vector::BroadcastOp::create(builder, value.getLoc(), type,
                                       all.values[0]);
  return packLanes(builder, value.getLoc(), type,
                   llvm::map_to_vector(llvm::seq(numLanes), [&](int64_t lane) {
                     return getLane(value, lane);
                   }));
}

/// The values from outside `op` that it or its regions use.
static SetVector<Value> getInputs(Operation &op) {
  SetVector<Value> inputs(llvm::from_range, op.getOperands());
  getUsedValuesDefinedAbove(op.getRegions(), inputs);
  return inputs;
}

Operation *Vectorizer::cloneForLane(Operation &op, int64_t lane) {
  IRMapping mapping;
  for (Value input : getInputs(op))
    mapping.map(input, getLane(input, lane));
  return builder.clone(op, mapping);
}

/// The stride of the op's result, if that is linear in the lane.
std::optional<int64_t> Vectorizer::getLinearStride(Operation &op) const {
  SmallVector<int64_t, 2> strides;
  for (Value operand : op.getOperands()) {
    Lanes all = lookup(operand);
    // Small strides cannot overflow below.
    if (!all.isLinear() || !llvm::isInt<24>(all.stride))
      return std::nullopt;
    strides.push_back(all.stride);
  }
  if (isa<arith::AddIOp>(op))
    return strides[0] + strides[1];
  if (isa<arith::SubIOp>(op))
    return strides[0] - strides[1];
  if (isa<arith::MulIOp>(op))
    for (unsigned side : {0, 1})
      if (auto factor =
              getConstantIntValue(getAsOpFoldResult(op.getOperand(side)));
          factor && llvm::isInt<32>(*factor))
        return strides[1 - side] * *factor;

  // Widening commutes with the steps only if they do not wrap.
  if (isa<arith::ExtSIOp>(op) && !lookup(op.getOperand(0)).mayWrap)
    return strides[0];
  return std::nullopt;
}

bool Vectorizer::isConsecutive(Value memory, ValueRange indices) const {
  if (indices.empty() || !areUniform(memory) ||
      !areUniform(indices.drop_back()))
    return false;
  Lanes last = lookup(indices.back());
  return last.isLinear() && last.stride == 1;
}

/// A branch or loop that all lanes take alike stays one op.
bool Vectorizer::widenControlFlow(Operation &op) {
  if (!isa<scf::IfOp, scf::ForOp>(op) || op.getNumResults() != 0 ||
      !areUniform(op.getOperands()))
    return false;
  IRMapping mapping;
  for (Value operand : op.getOperands())
    mapping.map(operand, getLane(operand, 0));
  Operation *clone = builder.cloneWithoutRegions(op, mapping);
  OpBuilder::InsertionGuard guard(builder);
  for (auto [from, to] :
       llvm::zip_equal(op.getRegions(), clone->getRegions())) {
    if (from.empty())
      continue;
    Block *block = builder.createBlock(&to);
    for (BlockArgument argument : from.getArguments())
      lanes.try_emplace(argument, Lanes::linear(block->addArgument(
                                      argument.getType(), argument.getLoc())));
    widen(from.front());
    builder.clone(from.front().back());
  }
  return true;
}

bool Vectorizer::widenAccess(Operation &op) {
  auto isWidenable = [&](auto access, Type type) {
    return !isa<VectorType>(type) && !access.getAlignment() &&
           isConsecutive(access.getMemory(), access.getIndices());
  };
  if (auto load = dyn_cast<LoadOp>(op);
      load && isWidenable(load, load.getType())) {
    Value wide = cloneForLane(op, 0)->getResult(0);
    wide.setType(VectorType::get(numLanes, load.getType()));
    lanes.try_emplace(load, Lanes{Lanes::Kind::Vector, {wide}});
    return true;
  }
  if (auto store = dyn_cast<StoreOp>(op);
      store && isWidenable(store, store.getValue().getType())) {
    Value wide = getVector(store.getValue());
    cast<StoreOp>(cloneForLane(op, 0)).getValueMutable().assign(wide);
    return true;
  }
  return false;
}

bool Vectorizer::widenArithmetic(Operation &op) {
  if (std::optional<int64_t> stride = getLinearStride(op)) {
    auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    bool mayWrap = (flags && !flags.hasNoSignedWrap()) ||
                   llvm::any_of(op.getOperands(), [&](Value operand) {
                     return lookup(operand).mayWrap;
                   });
    lanes.try_emplace(
        op.getResult(0),
        Lanes::linear(cloneForLane(op, 0)->getResult(0), *stride, mayWrap));
    return true;
  }
  auto isScalar = [](Type type) { return type.isIntOrFloat(); };
  // Index arithmetic is cheaper lane by lane.
  auto isVector = [&](Value value) {
    return lookup(value).kind == Lanes::Kind::Vector;
  };
  if (!OpTrait::hasElementwiseMappableTraits(&op) ||
      !llvm::all_of(op.getOperandTypes(), isScalar) ||
      !llvm::all_of(op.getResultTypes(), isScalar) ||
      llvm::none_of(op.getOperands(), isVector))
    return false;

  IRMapping mapping;
  for (Value operand : op.getOperands())
    mapping.map(operand, getVector(operand));
  Operation *clone = builder.clone(op, mapping);
  for (auto [scalar, wide] :
       llvm::zip_equal(op.getResults(), clone->getResults())) {
    wide.setType(VectorType::get(numLanes, scalar.getType()));
    lanes.try_emplace(scalar, Lanes{Lanes::Kind::Vector, {wide}});
  }
  return true;
}

/// Whether every trip would get the same from `op`, given the same inputs.
static bool isRepeatable(Operation *op) {
  return isMemoryEffectFree(op) || hasSingleEffect<MemoryEffects::Read>(op);
}

void Vectorizer::repeat(Operation &op) {
  bool once = isRepeatable(&op) && areUniform(getInputs(op).getArrayRef());
  Lanes::Kind kind = once ? Lanes::Kind::Linear : Lanes::Kind::Separate;
  for (int64_t lane : llvm::seq<int64_t>(once ? 1 : numLanes))
    for (auto [result, copy] :
         llvm::zip_equal(op.getResults(), cloneForLane(op, lane)->getResults()))
      lanes.try_emplace(result, Lanes{kind, {}})
          .first->second.values.push_back(copy);
}

void Vectorizer::widen(Block &block) {
  for (Operation &op : block.without_terminator())
    if (!widenControlFlow(op) && !widenAccess(op) && !widenArithmetic(op))
      repeat(op);
}

namespace {
struct VectorizePass : tirx::impl::VectorizePassBase<VectorizePass> {
  void runOnOperation() override {
    getOperation()->walk([&](scf::ForOp loop) {
      if (!loop->removeDiscardableAttr(
              TIRxDialect::VectorizeAttrHelper::getNameStr()))
        return;
      std::optional<APInt> trips = loop.getStaticTripCount();
      std::optional<int64_t> step = getConstantIntValue(loop.getStep());
      if (!trips || !step) {
        emitError(loop.getLoc(),
                  "a vectorized loop needs a constant trip count");
        return signalPassFailure();
      }
      bool hasLanes = trips->uge(2) && trips->ule(kMaxLanes) &&
                      llvm::isInt<32>(*step) && *step >= 1;
      if (!hasLanes ||
          !canRunInStep(loop, int64_t(trips->getZExtValue() - 1) * *step)) {
        LDBG() << "the loop at " << loop.getLoc() << " stays, as "
               << (hasLanes ? "its trips may depend on each other"
                            : "no vector has that many lanes");
        ++numLeftScalar;
        return;
      }
      ++numVectorized;
      Vectorizer(loop, trips->getZExtValue(), *step).widen(*loop.getBody());
      loop.erase();
    });
  }
};
} // namespace
