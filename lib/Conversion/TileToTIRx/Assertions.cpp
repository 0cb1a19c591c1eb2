//===- Assertions.cpp - What a function has checked -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TileToTIRx/Assertions.h"

#include "TIRx/Dialect/Tile/IR/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include <numeric>

namespace mlir::tirx::tile {

/// No access is helped by more, and their least common multiples stay small.
static constexpr int64_t kMaxDivisor = 1 << 20;
/// The most values that one question leads to.
static constexpr size_t kMaxSubjects = 256;

Assertions::Assertions(Operation *function) {
  function->walk([&](AssertOp assertion) {
    // One in the body of a map dominates no tile op, and is erased with it.
    if (assertion->getParentOfType<TileOpInterface>())
      return;
    SetVector<Value> conditions;
    conditions.insert(assertion.getCondition());
    for (size_t i = 0; i < conditions.size(); ++i) {
      if (auto both = conditions[i].getDefiningOp<arith::AndIOp>())
        conditions.insert_range(both->getOperands());
      else
        learn(assertion, conditions[i]);
    }
  });
}

Assertions::Subject Assertions::getSubject(Value value) {
  while (auto widened = value.getDefiningOp<arith::ExtSIOp>())
    value = widened.getIn();
  if (auto symbol = value.getDefiningOp<SymbolOp>())
    return {symbol.getTensor(), symbol.getPosition()};
  return {value, -1};
}

/// If `value` is a remainder, what was divided by how much. Otherwise 0.
static std::pair<Value, int64_t> matchRemainder(Value value) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<FloorModOp, arith::RemSIOp, arith::RemUIOp,
                       arith::AndIOp>(op))
    return {};
  int64_t constant = getConstantIntValue(op->getOperand(1)).value_or(0);
  if (constant < 1 || constant > kMaxDivisor)
    return {};
  if (isa<arith::AndIOp>(op))
    constant = int64_t(1) << llvm::countr_one<uint64_t>(constant);
  // Only for a power of two does the sign make no difference.
  else if (isa<arith::RemUIOp>(op))
    constant &= -constant;
  return {op->getOperand(0), constant};
}

void Assertions::learn(Operation *assertion, Value condition) {
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  if (!test || test.getPredicate() != arith::CmpIPredicate::eq)
    return;
  for (auto [one, other] : {std::pair(test.getLhs(), test.getRhs()),
                            std::pair(test.getRhs(), test.getLhs())}) {
    if (auto [dividend, divisor] = matchRemainder(one);
        divisor != 0 && isZeroInteger(other))
      facts[getSubject(dividend)].push_back({assertion, divisor, Value()});
    else if (!getConstantIntValue(one))
      facts[getSubject(one)].push_back({assertion, 1, other});
  }
}

int64_t Assertions::getDivisor(Value value, Operation *op,
                               DenseMap<Subject, int64_t> &found) const {
  Subject subject = getSubject(value);
  auto own = facts.find(subject);
  // An equation leads back to where it started, and finds what is known so far.
  if (own == facts.end() || found.size() >= kMaxSubjects ||
      !found.try_emplace(subject, 1).second)
    return found.lookup_or(subject, 1);
  for (bool ofEquations : {false, true}) {
    for (const Fact &fact : own->second) {
      if (ofEquations != !!fact.equal ||
          !dominance.properlyDominates(fact.assertion, op))
        continue;
      int64_t divisor = fact.divisor;
      if (fact.equal)
        divisor = Index::of(fact.equal)
                      .knowing([&](Value part) {
                        return getDivisor(part, op, found);
                      })
                      .getDivisor();
      if (divisor < 1 || divisor > kMaxDivisor)
        divisor = std::gcd(divisor, kMaxDivisor);
      if (int64_t both = std::lcm(found[subject], divisor); both <= kMaxDivisor)
        found[subject] = both;
    }
  }
  return found[subject];
}

Index Assertions::refine(const Index &index, Operation *op) const {
  if (facts.empty())
    return index;
  DenseMap<Subject, int64_t> found;
  return index.knowing(
      [&](Value value) { return getDivisor(value, op, found); });
}

} // namespace mlir::tirx::tile
