//===- WGMMA.cpp - tirx_tile.gemm_async on Hopper -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

namespace mlir::tirx::tile {

static constexpr int64_t kRows = 64, kMaxColumns = 256;

/// Whether a warpgroup holds `matrix` as the ISA lays out a fragment: each warp
/// has 16 of every 64 rows, lane `l` has rows `l / 4` and `l / 4 + 8` of those,
/// and the four lanes of a row take turns to have `run` adjacent columns.
static bool isFragment(const Matrix &matrix, int64_t run) {
  auto holds = [](const Digits &digits, function_ref<int64_t(int64_t)> thread) {
    return llvm::all_of(llvm::seq(digits.getSize()), [&](int64_t index) {
      return digits.at(index, 0, Axis::Thread) == thread(index);
    });
  };
  return matrix.tile.isLocal() && !matrix.tile.getSwizzle() &&
         !matrix.tile.thread.isNeverMultipleOf(128) &&
         holds(
             matrix.rows,
             [](int64_t row) { return row % kRows / 16 * 32 + row % 8 * 4; }) &&
         holds(matrix.columns,
               [&](int64_t column) { return column / run % 4; });
}

static LogicalResult multiply(Lowering &l) {
  auto op = cast<GemmAsyncOp>(*l.op);
  if (op.getScope() != ExecScope::Warpgroup)
    return l.decline("its scope must be 'warpgroup'");
  if (op.getScaleA())
    return l.decline("it takes no scale factors");
  FailureOr<std::vector<Tile>> tiles =
      l.getTiles({op.getC(), op.getA(), op.getB()});
  if (TensorType type = getTensorType(op.getC());
      type.getScope() == StorageScope::Local && !type.getLayout())
    l.suggest(op.getC(), NamedLayout::WGMMAD);
  if (failed(tiles) || failed(l.requireChip("sm_90a")) ||
      failed(l.requireAllThreads()))
    return failure();
  FailureOr<Matrix> c = Matrix::get(l, (*tiles)[0]),
                    a = Matrix::get(l, (*tiles)[1], op.getTransposeA()),
                    b = Matrix::get(l, (*tiles)[2], op.getTransposeB());
  if (failed(c) || failed(a) || failed(b))
    return failure();

  int64_t bits = a->tile.getBits(), depth = 256 / bits;
  Type left = getProductType(l, a->tile), right = getProductType(l, b->tile);
  if (!c->tile.getElementType().isF32() ||
      !((isFp8(left) && isFp8(right)) ||
        (left == right && isa<Float16Type, BFloat16Type, FloatTF32Type>(left))))
    return l.decline("it multiplies f16, bf16, fp8, or f32 with the option "
                     "'is_AB_tf32', into f32");
  int64_t m = c->rows.getSize(), n = c->columns.getSize(),
          k = a->columns.getSize();
  if (b->rows.getSize() != n)
    return l.decline("it needs all of B in one CTA");
  if (m % kRows != 0 || n % 8 != 0 || k % depth != 0)
    return l.decline("M, N and K must be multiples of 64, 8 and ", depth);
  int64_t run = 32 / bits;
  bool fitsC = isFragment(*c, 2),
       fitsA = !a->tile.isLocal() || isFragment(*a, run);
  if (!fitsC)
    l.suggest(op.getC(), NamedLayout::WGMMAD);
  if (!fitsA && !op.getTransposeA())
    l.suggest(op.getA(), NamedLayout::WGMMAA);
  if (!fitsC || !fitsA)
    return l.decline("the registers do not hold the fragments of 'wgmma'");

  int64_t width = std::min(n, kMaxColumns);
  while (n % width != 0)
    width -= 8;
  FailureOr<MatrixDescriptor> ofA = MatrixDescriptor(),
                              ofB = MatrixDescriptor::get(
                                  l, TensorCoreKind::WGMMA, *b, width, depth,
                                  bits == 16);
  if (a->tile.isShared() || !a->tile.isLocal())
    ofA = MatrixDescriptor::get(l, TensorCoreKind::WGMMA, *a, kRows, depth,
                                bits == 16);
  if (failed(ofA) || failed(ofB))
    return failure();

  // Every register must be written before the fence.
  DenseMap<std::pair<int64_t, int64_t>, SmallVector<Value, 4>> wordsOfA;
  for (int64_t row = 0; a->tile.isLocal() && row < m; row += kRows)
    for (int64_t step = 0; step < k; step += depth)
      for (int64_t word : llvm::seq(4))
        wordsOfA[{row, step}].push_back(loadWord(
            l, a->tile, a->at(row + word % 2 * 8, step + word / 2 * depth / 2),
            a->columns.at(1)));
  l.issue<ptx::WgmmaFenceOp>({M::sync, M::aligned});

  M modifiers[] = {M::sync,
                   M::aligned,
                   ptx::getShapeModifier(kRows, width, depth),
                   M::f32,
                   ptx::getElementModifier(left),
                   ptx::getElementModifier(right)};
  for (int64_t row = 0; row < m; row += kRows) {
    for (int64_t column = 0; column < n; column += width) {
      auto getPlace = [&](int64_t index) {
        return c->at(row + index / 2 % 2 * 8,
                     column + index / 4 * 8 + index % 2);
      };
      SmallVector<Value> sums;
      for (int64_t index : llvm::seq(width / 2))
        sums.push_back(l.load(c->tile, getPlace(index)));
      for (int64_t step = 0; step < k; step += depth) {
        SmallVector<Value> inputs = sums;
        if (a->tile.isLocal())
          inputs.append(wordsOfA[{row, step}]);
        else
          inputs.push_back(ofA->at(l, a->at(row, step)));
        inputs.append(
            {ofB->at(l, b->at(column, step)),
             step == 0 ? op.getAccumulate() : Index(1).build(l, l.getI1Type()),
             l.getI32(1), l.getI32(1)});
        if (bits == 16 && !a->tile.isLocal())
          inputs.push_back(l.getI32(ofA->isTransposed));
        if (bits == 16)
          inputs.push_back(l.getI32(ofB->isTransposed));
        sums = l.issue<ptx::WgmmaMmaAsyncOp>(
            modifiers, inputs, SmallVector<Type>(sums.size(), l.getF32Type()));
      }
      for (auto [index, sum] : llvm::enumerate(sums))
        l.store(sum, c->tile, getPlace(static_cast<int64_t>(index)));
    }
  }
  return success();
}

void addWGMMAVariants(Variants &variants) {
  variants.push_back({"wgmma", "gemm_async", 10, multiply});
}

} // namespace mlir::tirx::tile
