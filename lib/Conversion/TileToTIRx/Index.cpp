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

/// A number that divides `value`. Past a product that wraps, only its powers of
/// two would, but an index does not wrap.
static int64_t findDivisor(Value value, unsigned depth) {
  constexpr int64_t limit = 1 << 30;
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
        divisor = std::gcd(divisor, findDivisor(other, depth - 1));
    return divisor;
  };
  if (scf::ForOp loop = scf::getForInductionVarOwner(value))
    return ofAll({loop.getLowerBound(), loop.getStep()});
  Operation *op = value.getDefiningOp();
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
    return stored.size() > 4 ? 1 : ofAll(stored);
  }

  int64_t lhs = ofAll(op->getOperand(0)), rhs = ofAll(op->getOperand(1));
  if (isa<arith::AndIOp>(op))
    return std::max(lhs & -lhs, rhs & -rhs);
  if (isa<arith::ShLIOp>(op))
    rhs = 1 << std::clamp<int64_t>(
              getConstantIntValue(op->getOperand(1)).value_or(0), 0, 30);
  return lhs * rhs < limit ? lhs * rhs : std::max(lhs, rhs);
}

Index Index::getTerm(Value value) {
  Index index;
  index.terms.emplace_back(value, 1);
  return index;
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
  for (auto [value, factor] : terms)
    modulus = std::gcd(modulus, multiply(factor, findDivisor(value, 8)));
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
        sum.terms, [&](auto own) { return own.first == term.first; });
    if (known == sum.terms.end())
      sum.terms.push_back(term);
    else if ((known->second += term.second) == 0)
      sum.terms.erase(known);
  }
  return sum;
}

Index Index::operator*(int64_t factor) const {
  Index product(multiply(constant, factor));
  for (auto [value, own] : terms)
    if (factor != 0)
      product.terms.emplace_back(value, multiply(own, factor));
  return product;
}

std::pair<Index, Index> Index::divide(int64_t divisor) const {
  Index whole(llvm::divideFloorSigned(constant, divisor)),
      rest(llvm::mod(constant, divisor));
  for (auto [value, factor] : terms) {
    if (factor % divisor == 0)
      whole.terms.emplace_back(value, factor / divisor);
    else
      rest.terms.emplace_back(value, factor);
  }
  return {whole, rest};
}

Index Index::times(ImplicitLocOpBuilder &b, const Index &other) const {
  if (terms.empty() || other.terms.empty())
    return terms.empty() ? other * constant : *this * other.constant;
  // Whoever needs only 32 bits truncates this, and LLVM then narrows it.
  Value lhs = build(b, b.getI64Type()), rhs = other.build(b, b.getI64Type());
  return getTerm(
      arith::MulIOp::create(b, lhs, rhs, arith::IntegerOverflowFlags::nsw));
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
                  return term.first.getType().isInteger(32) &&
                         llvm::isInt<32>(term.second);
                });
    type = b.getIntegerType(fits ? 32 : 64);
  }
  auto get = [&](int64_t number) {
    return createIntConstant(b, b.getLoc(), type, number);
  };
  Value sum;
  for (auto [value, factor] : terms) {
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
