//===- Matrices.cpp - Operands of the tensor cores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The shapes in shared memory are the PTX ISA's "Canonical Layouts".
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

namespace mlir::tirx::tile {

FailureOr<Matrix> Matrix::get(Lowering &l, Tile tile, bool transposes) {
  SmallVector<int64_t> shape(tile.shape);
  while (shape.size() > 2 && llvm::is_contained(shape, 1))
    shape.erase(llvm::find(shape, 1));
  if (shape.size() != 2)
    return l.decline("a matrix has ", shape.size(), " dimensions");
  FailureOr<std::vector<Digits>> groups = tile.digits.group(shape);
  if (failed(groups))
    return l.decline("a layout does not line up with the rows of its matrix");
  return Matrix{std::move(tile), (*groups)[transposes], (*groups)[!transposes]};
}

/// The allocation that `tensor` is a view of, if that can be seen.
static Value findAllocation(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  while (
      isa_and_present<DeclTensorOp, DataOp, AddressOfOp, ReinterpretOp>(op) &&
      op->getNumOperands() != 0)
    op = op->getOperand(0).getDefiningOp();
  return isa_and_present<AllocTensorOp>(op) ? op->getResult(0) : Value();
}

FailureOr<int64_t> getSwizzleMode(Lowering &l, const Tile &tile) {
  Swizzle swizzle = tile.getSwizzle();
  if (swizzle && (swizzle.width > 3 || swizzle.distance != 3 || swizzle.outer ||
                  tile.getBits() << swizzle.base != 128))
    return l.decline("the swizzle is not one of the hardware's");
  // The pattern repeats after eight rows.
  int64_t period = 128 << swizzle.width;
  if (swizzle &&
      (tile.outerOffset * tile.getBits()).isNeverMultipleOf(8 * period))
    return l.decline("a swizzled tensor must start at a multiple of ", period,
                     " bytes");
  if (Value allocation = findAllocation(tile.tensor)) {
    uint64_t &alignment = l.state.alignments[allocation];
    alignment = std::max<uint64_t>(alignment, period);
  }
  return swizzle.width;
}

namespace {
/// A block is made of lines, along which elements are adjacent. The lines are
/// in groups of eight, and are cut to the width of the swizzle.
struct Geometry {
  int64_t groupBytes = 0, cutBytes = 0;
};
} // namespace

/// Whether each run of `count` elements of `digits` lies as `expected` says,
/// and starts at a multiple of 16 bytes.
static bool repeats(const Digits &digits, int64_t count, int64_t bits,
                    function_ref<int64_t(int64_t)> expected) {
  return llvm::all_of(llvm::seq(digits.getSize()), [&](int64_t index) {
    Index start = digits.at(index - index % count) * bits;
    return start.isMultipleOf(128) &&
           digits.at(index) * bits - start == expected(index % count);
  });
}

static std::optional<Geometry> measure(const Digits &lines, int64_t numLines,
                                       const Digits &along, int64_t length,
                                       int64_t bits, int64_t mode) {
  int64_t width = 128 << mode;
  auto getDistance = [&](const Digits &digits, int64_t index, int64_t count) {
    return index < count ? digits.at(index).getConstant().value_or(0) * bits
                         : 0;
  };
  int64_t group = getDistance(lines, 8, numLines),
          cut = getDistance(along, width / bits, length);
  if (group < 0 || cut < 0 || (group | cut) % 128 != 0 ||
      !repeats(
          lines, numLines, bits,
          [&](int64_t line) { return line % 8 * width + line / 8 * group; }) ||
      !repeats(
          along, length, bits,
          [&](int64_t index) {
            return index * bits % width + index * bits / width * cut;
          }))
    return std::nullopt;
  return Geometry{group / 8, cut / 8};
}

FailureOr<MatrixDescriptor>
MatrixDescriptor::get(Lowering &l, TensorCoreKind kind, const Matrix &matrix,
                      int64_t rows, int64_t columns, bool mayTranspose) {
  const Tile &tile = matrix.tile;
  if (!tile.isShared())
    return l.decline("an operand is not in shared memory");
  FailureOr<int64_t> mode = getSwizzleMode(l, tile);
  if (failed(mode))
    return failure();
  MatrixDescriptor descriptor;
  int64_t bits = descriptor.elementBits = tile.getBits();
  if (((tile.offset + tile.outerOffset) * bits).isNeverMultipleOf(128))
    return l.decline("a matrix does not start at a multiple of 16 bytes");

  std::optional<Geometry> geometry =
      measure(matrix.rows, rows, matrix.columns, columns, bits, *mode);
  if (!geometry && mayTranspose) {
    geometry = measure(matrix.columns, columns, matrix.rows, rows, bits, *mode);
    descriptor.isTransposed = true;
  }
  if (!geometry)
    for (Value argument : l.op.getArguments())
      if (getTensorType(argument) == tile.type)
        l.suggest(argument, NamedLayout::Swizzled);
  // TVM takes such a view to stand for the layout that is named here.
  if (!geometry && *mode == 0 && matrix.rows.at(1) == 1)
    return l.decline("no tensor core reads a plain column-major matrix; if the "
                     "bytes lie in lines of 16 along K, say so with the layout "
                     "(rows, K / ",
                     128 / bits, ", ", 128 / bits, ") : (", 128 / bits,
                     ", rows * ", 128 / bits, ", 1)");
  if (!geometry)
    return l.decline("blocks of ", rows, "x", columns,
                     " are not made of eight "
                     "lines of ",
                     16 << *mode, " bytes", mayTranspose ? "" : " along K",
                     ", as a tensor core reads them with this swizzle");

  auto [stride, leading] = *geometry;
  if (descriptor.isTransposed && *mode == 0)
    std::swap(stride, leading);
  Value pointer = l.getPointer(tile, 0, /*swizzles=*/false);
  descriptor.first = MatrixDescriptorOp::create(
      l, kind, pointer, l.getI32(std::max<int64_t>(leading / 16, 1)),
      l.getI32(stride / 16), l.getI32(*mode), DictionaryAttr());
  return descriptor;
}

Value MatrixDescriptor::at(Lowering &l, const Index &distance) const {
  // The address is in the lowest bits, and counts 16 bytes.
  return (Index::of(first) + (distance * elementBits).quotient(l, 128))
      .build(l, l.getI64Type());
}

Value loadWord(Lowering &l, const Tile &tile, const Index &distance,
               const Index &step) {
  int64_t count = 32 / tile.getBits();
  if (step == 1 || count == 1)
    return l.load(tile, distance, l.getI32Type());
  SmallVector<Value> elements;
  for (int64_t index : llvm::seq(count))
    elements.push_back(l.load(tile, distance + step * index));
  return l.as(l.getI32Type(),
              packLanes(l, l.getLoc(),
                        getLanesOf(elements.front().getType(), count),
                        elements));
}

Type getProductType(Lowering &l, const Tile &tile) {
  Type type = tile.getElementType();
  return type.isF32() && l.getNumber("is_AB_tf32") ? l.getTF32Type() : type;
}

} // namespace mlir::tirx::tile
