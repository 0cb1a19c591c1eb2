//===- MMA.cpp - tirx_tile.gemm through mma.sync --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The order of the rows, of the columns and of K does not matter, so long as
// the operands agree on it. Each of the three is matched by itself.
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

namespace mlir::tirx::tile {

namespace {
/// One of M, N and K, with a side for each operand that has it.
struct Dimension {
  /// Within one instruction, the elements that a thread holds.
  Digits within;
  /// One instruction for each of these.
  Digits across;
};
} // namespace

static FailureOr<Digits> zipAll(Lowering &l, StringRef name,
                                ArrayRef<Digits> sides) {
  FailureOr<Digits> digits = sides.front();
  for (const Digits &side : sides.drop_front())
    if (failed(digits = digits->zip(side)))
      return l.decline("the operands disagree on the extent or the layout of ",
                       name);
  return digits;
}

/// `lanes` says which lanes step along it, and `held` how many pairs a thread
/// has.
static FailureOr<Dimension> match(Lowering &l, StringRef name, Digits digits,
                                  ArrayRef<Step> lanes, int64_t numLanes,
                                  unsigned maxPairs) {
  Dimension dimension;
  bool fits = digits.takeExactly(lanes, numLanes);
  // The same warps must hold the same parts of every operand.
  for (const Digit &digit : digits.takeAxis(0, Axis::Thread))
    fits &= llvm::all_equal(digit.steps) &&
            digit.steps[0].distance.isMultipleOf(32);
  for (const Digit &digit : digits)
    for (const Step &step : digit.steps)
      fits &= step.axis == Axis::Memory;
  while (dimension.within.size() < maxPairs)
    if (std::optional<Digit> pair = digits.takeClosestPair(0))
      dimension.within.insert(dimension.within.begin(), *pair);
    else
      break;
  if (!fits || dimension.within.empty() != (maxPairs == 0))
    return l.decline("along ", name,
                     ", the threads do not hold the fragments "
                     "of an m16n8 instruction");
  dimension.across = std::move(digits);
  return dimension;
}

static LogicalResult multiply(Lowering &l) {
  auto op = cast<GemmOp>(*l.op);
  FailureOr<std::vector<Tile>> tiles =
      l.getTiles({op.getD(), op.getA(), op.getB(), op.getC()});
  if (failed(tiles) || failed(l.requireChip("sm_80")))
    return failure();
  if (op.getScope() == ExecScope::Thread)
    return l.decline("it needs a whole warp, but its scope is 'thread'");
  std::vector<Matrix> matrices;
  for (auto [tile, transposes] :
       llvm::zip_equal(*tiles, std::array{false, op.getTransposeA(),
                                          op.getTransposeB(), false})) {
    FailureOr<Matrix> matrix = Matrix::get(l, tile, transposes);
    if (failed(matrix) || failed(l.requireAllThreads()))
      return failure();
    if (!tile.isLocal() || tile.getSwizzle())
      return l.decline("all operands must be 'local', with no swizzle");
    matrices.push_back(*matrix);
  }
  const Matrix &d = matrices[0], &a = matrices[1], &b = matrices[2],
               &c = matrices[3];
  Type f32 = l.getF32Type(), input = a.tile.getElementType();
  if (!(input.isF16() || input.isBF16()) || b.tile.getElementType() != input ||
      c.tile.getElementType() != f32 || d.tile.getElementType() != f32)
    return l.decline("it multiplies only f16 or bf16 into f32");

  // From here on, only the layouts can be at fault.
  l.suggest(op.getD(), NamedLayout::MMAD);
  l.suggest(op.getC(), NamedLayout::MMAD);
  l.suggest(op.getA(),
            op.getTransposeA() ? NamedLayout::MMAB : NamedLayout::MMAA);
  l.suggest(op.getB(),
            op.getTransposeB() ? NamedLayout::MMAA : NamedLayout::MMAB);
  FailureOr<Digits> allM = zipAll(l, "M", {d.rows, c.rows, a.rows}),
                    allN = zipAll(l, "N", {b.columns, d.columns, c.columns}),
                    allK = zipAll(l, "K", {a.columns, b.rows});
  if (failed(allM) || failed(allN) || failed(allK))
    return failure();
  // Two columns of D that one thread holds are in two threads of B.
  std::optional<Digit> pairOfD = allN->take(0, Step::ofThreads(4));
  Step one = Step::ofThreads(1), four = Step::ofThreads(4);
  FailureOr<Dimension> m = match(l, "M", *allM, {four, four, four}, 8, 1),
                       n = match(l, "N", *allN, {four * 2, one, one}, 4, 0),
                       k = match(l, "K", *allK, {one, one}, 4, 2);
  if (failed(m) || failed(n) || failed(k))
    return failure();
  if (!pairOfD || pairOfD->steps[1].axis != Axis::Memory ||
      pairOfD->steps[2].axis != Axis::Memory)
    return l.decline("a thread does not hold pairs of columns of the result");

  auto getFactor = [&](Value given) {
    return given ? convert(l, given, given.getType(), f32) : Value();
  };
  Value alpha = getFactor(op.getAlpha()), beta = getFactor(op.getBeta());
  auto is = [&](Value given, double number) {
    if (!given)
      return number == 1;
    APFloat real(0.0);
    return matchPattern(given, m_ConstantFloat(&real))
               ? real.isExactlyValue(number)
               : Index::of(given) == static_cast<int64_t>(number);
  };

  int64_t numWords = k->within.getSize() / 2;
  M element = ptx::getElementModifier(input);
  M modifiers[] = {
      M::sync, M::aligned, ptx::getShapeModifier(16, 8, 8 * numWords),
      M::row,  M::col,     M::f32,
      element, element,    M::f32};
  for (int64_t row : llvm::seq(m->across.getSize())) {
    for (int64_t column : llvm::seq(n->across.getSize())) {
      // `side` is 0 for D, and 1 for C.
      auto getPlace = [&](int64_t index, unsigned side) {
        return m->across.at(row, side) + m->within.at(index / 2, side) +
               n->across.at(column, side + 1) +
               pairOfD->steps[side + 1].distance * (index % 2);
      };
      Value zero = createFloatConstant(l, l.getLoc(), f32, 0);
      SmallVector<Value> addends(4, zero);
      for (auto [index, addend] : llvm::enumerate(addends)) {
        if (!is(op.getBeta(), 0))
          addend = l.load(c.tile, getPlace(static_cast<int64_t>(index), 1));
        if (!is(op.getBeta(), 0) && !is(op.getBeta(), 1))
          addend = arith::MulFOp::create(l, addend, beta);
      }

      SmallVector<Value> sums =
          is(op.getAlpha(), 1) ? addends : SmallVector<Value>(4, zero);
      for (int64_t step : llvm::seq(k->across.getSize())) {
        auto getWord = [&](const Tile &tile, unsigned side, int64_t word,
                           const Index &start) {
          return loadWord(l, tile,
                          start + k->across.at(step, side) +
                              k->within.at(2 * word, side),
                          k->within.at(1, side));
        };
        SmallVector<Value> inputs;
        for (int64_t index : llvm::seq(2 * numWords))
          inputs.push_back(
              getWord(a.tile, 0, index / 2,
                      m->across.at(row, 2) + m->within.at(index % 2, 2)));
        for (int64_t word : llvm::seq(numWords))
          inputs.push_back(getWord(b.tile, 1, word, n->across.at(column, 0)));
        inputs.append(sums);
        sums =
            l.issue<ptx::MmaOp>(modifiers, inputs, SmallVector<Type>(4, f32));
      }
      for (auto [index, sum] : llvm::enumerate(sums))
        l.store(is(op.getAlpha(), 1)
                    ? sum
                    : math::FmaOp::create(l, sum, alpha, addends[index])
                          .getResult(),
                d.tile, getPlace(static_cast<int64_t>(index), 0));
    }
  }
  return success();
}

void addMMAVariants(Variants &variants) {
  variants.push_back({"mma.m16n8k*", "gemm", 10, multiply});
}

} // namespace mlir::tirx::tile
