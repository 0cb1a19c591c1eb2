//===- Dependences.cpp - Whether trips are independent --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// In step, all trips of `a[i + 1] = a[i]` would load before any stores, where
// the loop has each read what the one before wrote. So each store is compared
// with each access to the same memory. The pair is safe if some subscript tells
// the trips apart: in `a[t, i] += 1` and `a[i + 8] = a[i]`, for four trips, it
// does.
//
//===----------------------------------------------------------------------===//

#include "Dependences.h"

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::tirx;

namespace {
/// `constant + slope * index`, plus multiples of values that all trips share.
struct Affine {
  int64_t constant = 0, slope = 0;
  llvm::SmallMapVector<Value, int64_t, 4> terms;
};

struct Access {
  Operation *op;
  Value memory;
  ValueRange indices;
  /// Whether it takes one element, and not a vector of them.
  bool isSingle;
};

class Dependences {
public:
  Dependences(scf::ForOp loop, int64_t span) : loop(loop), span(span) {}

  bool areAbsent();

private:
  bool collect(Operation *op);
  Value getFirstEqual(Value value);
  bool addTo(Affine &sum, Value value, int64_t factor, unsigned depth = 8);
  bool separatesTrips(Value lhs, Value rhs);
  bool mayCrossTrips(const Access &store, const Access &other);

  scf::ForOp loop;
  int64_t span;
  DenseSet<Value> varying;
  DenseMap<Value, Value> firstEquals;
  SmallVector<Operation *> shared;
  SmallVector<Access> accesses;
};
} // namespace

Value Dependences::getFirstEqual(Value value) {
  Value first = firstEquals.lookup(value);
  return first ? first : value;
}

/// Returns false for an op whose effects must stay in the order of the trips.
bool Dependences::collect(Operation *op) {
  auto varies = [&](Value value) { return varying.contains(value); };
  auto addAccess = [&](auto access, Type type) {
    Type element =
        getPointerType(access.getMemory().getType()).getElementType();
    accesses.push_back({op, access.getMemory(), access.getIndices(),
                        getNumLanes(type) == getNumLanes(element)});
    return !access.getIsVolatile();
  };
  if (auto store = dyn_cast<StoreOp>(op))
    return addAccess(store, store.getValue().getType());
  if (op->getNumRegions() != 0) {
    varying.insert_range(op->getResults());
    for (Region &region : op->getRegions())
      varying.insert_range(region.getArguments());
    return op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  }
  if (hasSingleEffect<MemoryEffects::Allocate>(op)) {
    varying.insert_range(op->getResults());
    return true;
  }
  // The one call that only reads is of what the kernel never writes.
  auto load = dyn_cast<LoadOp>(op);
  if (load ? !addAccess(load, load.getType())
           : !isMemoryEffectFree(op) &&
                 !(isa<CallOp>(op) && hasSingleEffect<MemoryEffects::Read>(op)))
    return false;

  if (llvm::any_of(op->getOperands(), varies)) {
    varying.insert_range(op->getResults());
  } else if (op->getNumResults() == 1) {
    // An expression that is written twice is computed twice.
    auto areEqual = [&](Value lhs, Value rhs) {
      return success(getFirstEqual(lhs) == getFirstEqual(rhs) ||
                     isEqualConstantIntOrValue(lhs, rhs));
    };
    auto *twin = llvm::find_if(shared, [&](Operation *other) {
      return OperationEquivalence::isEquivalentTo(
          op, other, areEqual, nullptr, OperationEquivalence::IgnoreLocations);
    });
    if (twin == shared.end())
      shared.push_back(op);
    else
      firstEquals[op->getResult(0)] = (*twin)->getResult(0);
  }
  return true;
}

/// Returns false if `value` is not affine in the loop's index.
bool Dependences::addTo(Affine &sum, Value value, int64_t factor,
                        unsigned depth) {
  // Numbers this small cannot overflow here.
  auto getSmall = [](Value number) {
    std::optional<int64_t> constant = getConstantIntValue(number);
    return constant && llvm::isInt<24>(*constant) ? constant : std::nullopt;
  };
  if (!llvm::isInt<24>(factor))
    return false;
  if (std::optional<int64_t> constant = getSmall(value)) {
    sum.constant += *constant * factor;
    return true;
  }
  if (value == loop.getInductionVar()) {
    sum.slope += factor;
    return true;
  }
  Operation *op = depth == 0 ? nullptr : value.getDefiningOp();
  auto add = [&](unsigned operand, int64_t by) {
    return addTo(sum, op->getOperand(operand), by * factor, depth - 1);
  };
  // An index of 32 bits or more does not wrap.
  if (op && op->getNumOperands() != 0 &&
      (op->getOperand(0).getType().isInteger(32) ||
       op->getOperand(0).getType().isInteger(64))) {
    if (isa<arith::ExtSIOp, arith::ExtUIOp>(op))
      return add(0, 1);
    if (isa<arith::AddIOp, arith::SubIOp>(op))
      return add(0, 1) && add(1, isa<arith::AddIOp>(op) ? 1 : -1);
    for (unsigned side : {0, 1})
      if (isa<arith::MulIOp>(op))
        if (std::optional<int64_t> by = getSmall(op->getOperand(side)))
          return add(1 - side, *by);
  }
  sum.terms[getFirstEqual(value)] += factor;
  return !varying.contains(value);
}

/// Whether the subscript `lhs` of one trip is never the `rhs` of another.
bool Dependences::separatesTrips(Value lhs, Value rhs) {
  Affine difference;
  if (!addTo(difference, lhs, 1))
    return false;
  int64_t slope = std::abs(difference.slope);
  if (!addTo(difference, rhs, -1) || difference.slope != 0 ||
      llvm::any_of(difference.terms,
                   [](auto term) { return term.second != 0; }))
    return false;
  int64_t distance = std::abs(difference.constant);
  if (distance == 0 || slope == 0)
    return distance != slope;
  return distance % slope != 0 || distance / slope > span;
}

/// The parameter or allocation that `memory` lies in, as far as can be seen.
static Value getOrigin(Value memory) {
  while (Operation *op = memory.getDefiningOp()) {
    auto view = dyn_cast<DeclTensorOp>(op);
    if (view ? !view.getData()
             : !isa<AddressOfOp, DataOp, ReinterpretOp>(op) ||
                   op->getOperand(0).getType().isInteger())
      break;
    memory = op->getOperand(0);
  }
  return memory;
}

static bool isAllocation(Value origin) {
  return isa_and_present<AllocTensorOp, DeclTensorOp>(origin.getDefiningOp());
}

static bool mayOverlap(Value lhs, Value rhs) {
  auto isKnown = [](Value origin) {
    return isAllocation(origin) ||
           (isa<BlockArgument>(origin) &&
            isa<FunctionOpInterface>(origin.getParentBlock()->getParentOp()));
  };
  auto isOutOfReach = [](Value origin) {
    return isAllocation(origin) &&
           llvm::all_of(origin.getUsers(), llvm::IsaPred<LoadOp, StoreOp>);
  };
  return lhs == rhs || !((isKnown(lhs) && isKnown(rhs)) || isOutOfReach(lhs) ||
                         isOutOfReach(rhs));
}

bool Dependences::mayCrossTrips(const Access &store, const Access &other) {
  Value origin = getOrigin(store.memory);
  // Each trip has its own copy of what the loop allocates. The lanes of a store
  // go in their order, unless a loop within this one repeats it.
  if ((isAllocation(origin) && varying.contains(origin)) ||
      (store.op == other.op &&
       store.op->getParentOfType<LoopLikeOpInterface>() == loop))
    return false;
  if (getFirstEqual(store.memory) != getFirstEqual(other.memory) ||
      varying.contains(store.memory))
    return mayOverlap(origin, getOrigin(other.memory));
  // With a stride of zero, different subscripts are one element.
  auto type = dyn_cast<tirx::TensorType>(store.memory.getType());
  if (type && (llvm::is_contained(type.getStrides(), 0) ||
               (type.getLayout() &&
                llvm::any_of(type.getLayout().getShard(), [](auto iter) {
                  return iter.extent != 1 && iter.stride.value == 0;
                }))))
    return true;
  size_t numExact = store.indices.size() - !(store.isSingle && other.isSingle);
  return store.indices.empty() ||
         llvm::none_of(llvm::seq(numExact), [&](size_t dimension) {
           return separatesTrips(store.indices[dimension],
                                 other.indices[dimension]);
         });
}

bool Dependences::areAbsent() {
  // Pairs are compared, so a very long body is left as it is.
  constexpr size_t maxCompared = 512;
  varying.insert(loop.getInductionVar());
  WalkResult result =
      loop.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
        return WalkResult(
            success(collect(op) &&
                    std::max(shared.size(), accesses.size()) < maxCompared));
      });
  return !result.wasInterrupted() &&
         llvm::none_of(accesses, [&](const Access &store) {
           return isa<StoreOp>(store.op) &&
                  llvm::any_of(accesses, [&](const Access &other) {
                    return mayCrossTrips(store, other);
                  });
         });
}

bool tirx::canRunInStep(scf::ForOp loop, int64_t span) {
  return loop.getNumResults() == 0 && Dependences(loop, span).areAbsent();
}
