//===- Index.cpp - Offsets as linear forms --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TileToTIRx/Index.h"

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

namespace mlir::tirx::tile {

static int64_t multiply(int64_t lhs, int64_t rhs) {
  return static_cast<int64_t>(static_cast<uint64_t>(lhs) * rhs);
}

SmallVector<Value> getStoredValues(Value value) {
  auto load = value.getDefiningOp<LoadOp>();
  auto scalar =
      load ? load.getMemory().getDefiningOp<AllocTensorOp>() : nullptr;
  if (!scalar || scalar.getType().getScope() != StorageScope::Local ||
      scalar.getType().getNumAllocatedElements() != 1)
    return {};
  SmallVector<Value> values;
  for (Operation *user : scalar->getUsers()) {
    if (auto store = dyn_cast<StoreOp>(user))
      values.push_back(store.getValue());
    else if (!isa<LoadOp>(user))
      return {};
  }
  return values;
}

/// Divisors stay below this, so that their products do not overflow.
static constexpr int64_t kDivisorLimit = 1 << 30;
/// How many ops deep a divisor is looked for.
static constexpr unsigned kMaxDepth = 8;

/// A divisor of whatever both of these divide.
static int64_t joinDivisors(int64_t lhs, int64_t rhs) {
  int64_t both = std::lcm(lhs, rhs);
  return both < kDivisorLimit ? both : std::max(lhs, rhs);
}

/// A divisor of the product of two numbers that have these.
static int64_t multiplyDivisors(int64_t lhs, int64_t rhs) {
  return lhs * rhs < kDivisorLimit ? lhs * rhs : std::max(lhs, rhs);
}

namespace {
/// Finds a number that divides a value. Past a product that wraps, only its
/// powers of two would, but an index does not wrap.
class DivisorFinder {
public:
  explicit DivisorFinder(function_ref<int64_t(Value)> getKnown = {})
      : getKnown(getKnown) {}

  int64_t find(Value value, unsigned depth = kMaxDepth);

private:
  int64_t derive(Value value, unsigned depth);
  int64_t deriveCarried(Value value, Operation *carrier, unsigned depth);

  function_ref<int64_t(Value)> getKnown;
  /// What is known of a value in these loops may not have held in earlier
  /// trips.
  SmallVector<Operation *> loops;
  llvm::SmallDenseMap<Value, int64_t> assumed;
};
} // namespace

/// The values that a result or an argument of an `scf` op may be. In MLIR 22,
/// `getControlFlowPredecessors` miscounts the arguments of an `scf.for`.
static SmallVector<Value, 2> getSources(Value value, Operation *carrier) {
  auto argument = dyn_cast<BlockArgument>(value);
  unsigned index = argument ? argument.getArgNumber()
                            : cast<OpResult>(value).getResultNumber();
  if (auto branch = dyn_cast<scf::IfOp>(carrier))
    return {branch.thenYield().getOperand(index),
            branch.elseYield().getOperand(index)};
  if (auto loop = dyn_cast<scf::ForOp>(carrier)) {
    index -= argument ? loop.getNumInductionVars() : 0;
    return {loop.getInitArgs()[index], loop.getYieldedValues()[index]};
  }
  auto loop = cast<scf::WhileOp>(carrier);
  if (argument && argument.getOwner() == loop.getBeforeBody())
    return {loop.getInits()[index], loop.getYieldedValues()[index]};
  return {loop.getConditionOp().getArgs()[index]};
}

/// By induction. For `offset = 64` and then `offset += 48` in a loop, assume
/// that the offset is 0, which anything divides. That gives gcd(64, 48) = 16,
/// and assuming 16 gives 16 again.
int64_t DivisorFinder::deriveCarried(Value value, Operation *carrier,
                                     unsigned depth) {
  if (depth < 2)
    return 1;
  bool isLoop = !isa<scf::IfOp>(carrier);
  if (isLoop)
    loops.push_back(carrier);
  int64_t divisor = 0;
  do {
    assumed[value] = divisor;
    for (Value source : getSources(value, carrier))
      divisor = std::gcd(divisor, find(source, depth - 2));
  } while (isLoop && divisor != 1 && divisor != assumed[value]);
  assumed.erase(value);
  loops.pop_back_n(isLoop);
  return divisor;
}

int64_t DivisorFinder::derive(Value value, unsigned depth) {
  constexpr int64_t limit = kDivisorLimit;
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return std::abs(*constant % limit) == std::abs(*constant)
               ? std::abs(*constant)
               : std::gcd(*constant % limit, limit);
  if (depth == 0)
    return 1;
  auto ofAll = [&](ValueRange values) {
    int64_t divisor = values.empty();
    for (Value other : values)
      if (divisor != 1)
        divisor = std::gcd(divisor, find(other, depth - 1));
    return divisor;
  };
  if (scf::ForOp loop = getLoopOfIndex(value))
    return ofAll({loop.getLowerBound(), loop.getStep()});
  Operation *op = value.getDefiningOp();
  if (Operation *owner = op ? op : value.getParentBlock()->getParentOp();
      isa_and_present<scf::ForOp, scf::IfOp, scf::WhileOp>(owner))
    return deriveCarried(value, owner, depth);
  if (isa_and_present<arith::AddIOp, arith::SubIOp, arith::ExtSIOp,
                      arith::ExtUIOp, arith::TruncIOp, arith::RemSIOp,
                      arith::RemUIOp, arith::MinSIOp, arith::MaxSIOp,
                      FloorModOp>(op))
    return ofAll(op->getOperands());
  if (isa_and_present<arith::SelectOp>(op))
    return ofAll(op->getOperands().drop_front());
  if (!isa_and_present<arith::MulIOp, arith::ShLIOp, arith::AndIOp>(op)) {
    SmallVector<Value> stored = getStoredValues(value);
    // A counter that is stored again and again would be followed for long.
    depth = stored.size() > 1 ? std::min(depth, 3U) : depth;
    // They may have been stored before anything was known of them.
    llvm::SaveAndRestore unknown(getKnown, function_ref<int64_t(Value)>());
    return stored.size() > 4 ? 1 : ofAll(stored);
  }

  int64_t lhs = ofAll(op->getOperand(0)), rhs = ofAll(op->getOperand(1));
  if (isa<arith::AndIOp>(op))
    return std::max(lhs & -lhs, rhs & -rhs);
  if (isa<arith::ShLIOp>(op))
    rhs = 1 << std::clamp<int64_t>(
              getConstantIntValue(op->getOperand(1)).value_or(0), 0, 30);
  return multiplyDivisors(lhs, rhs);
}

int64_t DivisorFinder::find(Value value, unsigned depth) {
  if (auto found = assumed.find(value); found != assumed.end())
    return found->second;
  int64_t derived = derive(value, depth);
  if (!getKnown || llvm::any_of(loops, [&](Operation *loop) {
        return loop->isAncestor(value.getParentBlock()->getParentOp());
      }))
    return derived;
  int64_t known = getKnown(value);
  return known < kDivisorLimit ? joinDivisors(derived, known) : derived;
}

Index Index::getTerm(Value value, int64_t divisor) {
  Index index;
  index.terms.push_back({value, 1, divisor});
  return index;
}

Index Index::knowing(function_ref<int64_t(Value)> getDivisor) const {
  Index known = *this;
  for (Term &term : known.terms)
    term.divisor = DivisorFinder(getDivisor).find(term.value);
  return known;
}

Index Index::of(Value value, unsigned depth) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return *constant;
  Operation *op = value.getDefiningOp();
  if (depth == 0 ||
      !isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                       arith::FloorDivSIOp, FloorModOp, arith::ExtSIOp>(op))
    return getTerm(value);
  Index lhs = of(op->getOperand(0), depth - 1);
  // An index that was widened stays wide.
  if (isa<arith::ExtSIOp>(op))
    return lhs.terms.empty() ? lhs : getTerm(value);
  Index rhs = of(op->getOperand(1), depth - 1);
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    return isa<arith::AddIOp>(op) ? lhs + rhs : lhs - rhs;
  if (isa<arith::MulIOp>(op) && (lhs.terms.empty() || rhs.terms.empty()))
    return lhs.terms.empty() ? rhs * lhs.constant : lhs * rhs.constant;
  if (!isa<arith::MulIOp>(op) && rhs.terms.empty() && rhs.constant > 0)
    if (auto [whole, rest] = lhs.divide(rhs.constant); rest.terms.empty())
      return isa<FloorModOp>(op) ? rest : whole;
  return getTerm(value);
}

std::optional<int64_t> Index::getConstant() const {
  return terms.empty() ? std::optional(constant) : std::nullopt;
}

Congruence Index::getCongruence() const {
  int64_t modulus = 0;
  for (auto [value, factor, known] : terms)
    modulus = std::gcd(
        modulus,
        multiply(factor, joinDivisors(DivisorFinder().find(value), known)));
  return {constant, modulus};
}

int64_t Index::getDivisor() const {
  return std::gcd(constant, getCongruence().modulus);
}

bool Index::isNeverMultipleOf(int64_t factor) const {
  return constant % std::gcd(getCongruence().modulus, factor) != 0;
}

bool Index::operator==(const Index &other) const {
  return (*this - other).getConstant() == 0;
}

Index Index::operator+(const Index &other) const {
  Index sum = *this;
  llvm::AddOverflow(constant, other.constant, sum.constant);
  for (auto term : other.terms) {
    auto *known = llvm::find_if(
        sum.terms, [&](auto own) { return own.value == term.value; });
    if (known == sum.terms.end())
      sum.terms.push_back(term);
    else if ((known->factor += term.factor) == 0)
      sum.terms.erase(known);
  }
  return sum;
}

Index Index::operator*(int64_t factor) const {
  Index product(multiply(constant, factor));
  for (auto [value, own, known] : terms)
    if (factor != 0)
      product.terms.push_back({value, multiply(own, factor), known});
  return product;
}

std::pair<Index, Index> Index::divide(int64_t divisor) const {
  Index whole(llvm::divideFloorSigned(constant, divisor)),
      rest(llvm::mod(constant, divisor));
  for (auto [value, factor, known] : terms) {
    if (factor % divisor == 0)
      whole.terms.push_back({value, factor / divisor, known});
    else
      rest.terms.push_back({value, factor, known});
  }
  return {whole, rest};
}

Index Index::times(ImplicitLocOpBuilder &b, const Index &other) const {
  if (terms.empty() || other.terms.empty())
    return terms.empty() ? other * constant : *this * other.constant;
  // Whoever needs only 32 bits truncates this, and LLVM then narrows it.
  Value lhs = build(b, b.getI64Type()), rhs = other.build(b, b.getI64Type());
  auto getSmallDivisor = [](const Index &index) {
    int64_t divisor = index.getDivisor();
    return divisor < kDivisorLimit ? divisor : std::gcd(divisor, kDivisorLimit);
  };
  return getTerm(
      arith::MulIOp::create(b, lhs, rhs, arith::IntegerOverflowFlags::nsw),
      multiplyDivisors(getSmallDivisor(*this), getSmallDivisor(other)));
}

Index Index::quotient(ImplicitLocOpBuilder &b, int64_t divisor) const {
  auto [whole, rest] = divide(divisor);
  if (rest.terms.empty())
    return whole;
  Value value = rest.build(b);
  return whole + getTerm(arith::FloorDivSIOp::create(
                     b, value, Index(divisor).build(b, value.getType())));
}

Index Index::remainder(ImplicitLocOpBuilder &b, int64_t divisor) const {
  Index rest = divide(divisor).second;
  if (rest.getCongruence().modulus % divisor == 0)
    return rest.constant;
  Value value = rest.build(b);
  return getTerm(
      FloorModOp::create(b, value, Index(divisor).build(b, value.getType())));
}

Value Index::build(ImplicitLocOpBuilder &b, Type type) const {
  if (!type) {
    bool fits = llvm::isInt<32>(constant) && llvm::all_of(terms, [](auto term) {
                  return term.value.getType().isInteger(32) &&
                         llvm::isInt<32>(term.factor);
                });
    type = b.getIntegerType(fits ? 32 : 64);
  }
  auto get = [&](int64_t number) {
    return createIntConstant(b, b.getLoc(), type, number);
  };
  Value sum;
  for (auto [value, factor, known] : terms) {
    Value term = castIndex(b, b.getLoc(), value, type);
    if (factor != 1)
      term = arith::MulIOp::create(b, term, get(factor));
    sum = sum ? arith::AddIOp::create(b, sum, term) : term;
  }
  if (!sum)
    return get(constant);
  return constant == 0 ? sum : arith::AddIOp::create(b, sum, get(constant));
}

} // namespace mlir::tirx::tile
