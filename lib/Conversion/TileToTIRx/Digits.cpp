//===- Digits.cpp - Several layouts side by side --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TileToTIRx/Digits.h"

#include "TIRx/Dialect/TIRx/IR/MixedRadix.h"

#include <numeric>

namespace mlir::tirx::tile {

Digit Digit::scale(int64_t count, int64_t factor) const {
  return {count, llvm::map_to_vector<2>(
                     steps, [&](const Step &step) { return step * factor; })};
}

int64_t Digits::getSize() const {
  int64_t size = 1;
  for (const Digit &digit : *this)
    size *= digit.extent;
  return size;
}

Digits Digits::fuse() const { return fuseDigits<Digits>(*this); }

/// Takes `count` of the fastest digit, which that divides.
static Digit takeFastest(Digits &digits, int64_t count) {
  Digit last = digits.pop_back_val();
  if (last.extent != count)
    digits.push_back(last.scale(last.extent / count, count));
  return last.scale(count, 1);
}

FailureOr<Digits> Digits::zip(const Digits &other) const {
  Digits left = fuse(), right = other.fuse(), both;
  while (!left.empty() && !right.empty()) {
    int64_t count = std::gcd(left.back().extent, right.back().extent);
    if (count == 1)
      return failure();
    both.insert(both.begin(), takeFastest(left, count))
        ->steps.append(takeFastest(right, count).steps);
  }
  if (!left.empty() || !right.empty())
    return failure();
  return both;
}

FailureOr<std::vector<Digits>> Digits::group(ArrayRef<int64_t> shape) const {
  std::vector<Digits> groups(shape.size());
  if (llvm::product_of(shape) > getSize() ||
      failed(groupDigits<Digits>(fuse(), shape, groups)))
    return failure();
  return groups;
}

void Digits::sortBy(unsigned side) {
  auto length = [&](const Digit &digit) {
    return digit.steps[side].distance.getConstant().value_or(INT64_MAX);
  };
  auto isLonger = [&](const Digit &lhs, const Digit &rhs) {
    return length(lhs) > length(rhs);
  };
  for (const Digit &digit : std::exchange(*this, Digits()))
    insert(llvm::upper_bound(*this, digit, isLonger), digit);
}

Index Digits::at(int64_t index, unsigned side, Axis axis) const {
  Index sum;
  for (const Digit &digit : llvm::reverse(*this)) {
    if (digit.steps[side].axis == axis)
      sum += digit.steps[side].distance * (index % digit.extent);
    index /= digit.extent;
  }
  return sum;
}

bool Digits::areMultiplesOf(unsigned side, int64_t factor) const {
  return llvm::all_of(*this, [&](const Digit &digit) {
    const Step &step = digit.steps[side];
    return step.axis != Axis::Memory || step.distance.isMultipleOf(factor);
  });
}

static std::optional<Digit> takePair(Digits &digits, unsigned side,
                                     const Step &step) {
  int64_t wanted = step.distance.getConstant().value_or(0);
  for (Digit &digit : digits) {
    int64_t own = digit.steps[side].distance.getConstant().value_or(0);
    int64_t below = own > 0 ? wanted / own : 0;
    if (below < 1 || !(digit.steps[side] * below == step) ||
        digit.extent % (2 * below) != 0)
      continue;
    Digit whole = digit;
    digit.extent = below;
    digits.insert(&digit, whole.scale(whole.extent / below / 2, 2 * below));
    llvm::erase_if(digits, [](const Digit &part) { return part.extent == 1; });
    return whole.scale(2, below);
  }
  return std::nullopt;
}

std::optional<Digit> Digits::take(unsigned side, const Step &step,
                                  int64_t extent) {
  Digits rest = *this;
  std::optional<Digit> run = takePair(rest, side, step);
  for (; run && run->extent < extent; run->extent *= 2)
    if (!(takePair(rest, side, step * run->extent) ==
          run->scale(2, run->extent)))
      return std::nullopt;
  if (run)
    *this = std::move(rest);
  return run;
}

bool Digits::takeExactly(ArrayRef<Step> steps, int64_t extent) {
  if (extent == 1)
    return true;
  Digits rest = *this;
  std::optional<Digit> run = rest.take(0, steps.front(), extent);
  if (!run || !llvm::equal(run->steps, steps))
    return false;
  *this = std::move(rest);
  return true;
}

std::optional<Digit> Digits::takeClosestPair(unsigned side) {
  Digits sorted = *this;
  sorted.sortBy(side);
  for (const Digit &digit : llvm::reverse(sorted))
    if (digit.steps[side].axis == Axis::Memory)
      if (std::optional<Digit> pair = take(side, digit.steps[side]))
        return pair;
  return std::nullopt;
}

Digits Digits::takeAxis(unsigned side, Axis axis) {
  Digits taken;
  for (const Digit &digit : std::exchange(*this, Digits()))
    (digit.steps[side].axis == axis ? taken : *this).push_back(digit);
  return taken;
}

} // namespace mlir::tirx::tile
