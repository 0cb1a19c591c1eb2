//===- NamedLayouts.cpp - The layouts of the hardware ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The fragments are those that the PTX ISA draws for `mma` and `wgmma`. Take
// `mma_d`, whose atom is 16 rows by 8 columns:
//
//   rows      (2, 8) : (m, 4@laneid)     lane l has rows l / 4 and l / 4 + 8
//   columns   (4, 2) : (1@laneid, m)     and columns l % 4 * 2 and the next
//
// A matrix of 16x32 repeats that four times across, in further registers. One
// of 16x1 keeps the rows, and the four lanes of the columns become copies.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/NamedLayouts.h"

#include "TIRx/Dialect/TIRx/IR/DataTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::tirx;

/// More than any GPU holds, and little enough that no stride overflows.
static constexpr int64_t kMaxElements = 1 << 24;

namespace {
/// The least matrix that has a layout. Its strides on `storage` are left out,
/// since they depend on how often it is repeated.
struct Atom {
  LayoutIters rows, columns;
  Axis storage = Axis::Memory;
};
} // namespace

static Atom getAtom(NamedLayout name, int64_t numRows, int64_t bits) {
  auto held = [](int64_t count, Axis axis = Axis::Memory) {
    return LayoutIter{count, {0, axis}};
  };
  // The elements that share a register of 32 bits.
  int64_t run = std::max<int64_t>(32 / bits, 1);
  LayoutIter quads{8, {4, Axis::Lane}}, inQuad{4, {1, Axis::Lane}},
      warps{4, {1, Axis::WarpInWarpgroup}};
  switch (name) {
  case NamedLayout::MMAA:
    return {{quads}, {inQuad, held(run)}};
  case NamedLayout::MMAB:
    return {{inQuad, held(run)}, {quads}};
  case NamedLayout::MMAD:
    return {{held(2), quads}, {inQuad, held(2)}};
  case NamedLayout::WGMMAA:
    return {{warps, held(2), quads}, {held(2), inQuad, held(run)}};
  case NamedLayout::WGMMAD:
    return {{warps, held(2), quads}, {inQuad, held(2)}};
  case NamedLayout::TCGen05A:
  case NamedLayout::TCGen05D: {
    Axis lane = Axis::TensorMemoryLane, column = Axis::TensorMemoryColumn;
    LayoutIters rows{{128, {1, lane}}};
    if (numRows == 64)
      rows = {{4, {32, lane}}, {16, {1, lane}}};
    return {rows, {held(run, column)}, column};
  }
  case NamedLayout::RowPerThread:
    return {{{128, {1, Axis::ThreadInWarpgroup}}}, {}};
  case NamedLayout::Swizzled:
    break;
  }
  llvm_unreachable("not a layout of threads or lanes");
}

/// Gives the iters on `axis` the strides of a dense array, the last fastest.
static void packAlong(Axis axis, ArrayRef<LayoutIter *> iters) {
  int64_t stride = 1;
  for (LayoutIter *iter : llvm::reverse(iters))
    if (iter->stride.axis == axis)
      iter->stride.value = std::exchange(stride, stride * iter->extent);
}

/// Strips of at most 128 bytes, each of which has all the rows.
static LayoutAttr getSwizzled(MLIRContext *context, int64_t count, int64_t rows,
                              int64_t columns, int64_t chunk) {
  unsigned mode = std::min(llvm::countr_zero<uint64_t>(columns / chunk), 3);
  int64_t width = chunk << mode;
  LayoutIters shard{{count, {rows * columns}},
                    {rows, {width}},
                    {columns / width, {rows * width}},
                    {width, {1}}};
  Swizzle swizzle;
  if (mode != 0)
    swizzle = {llvm::Log2_64(chunk), mode, 3};
  return LayoutAttr::get(context, shard, {}, {}, swizzle);
}

LayoutAttr tirx::getNamedLayout(NamedLayout name, ArrayRef<int64_t> shape,
                                Type elementType,
                                function_ref<InFlightDiagnostic()> emitError) {
  auto refuse = [&](const Twine &need) {
    if (emitError)
      emitError() << "the layout '" << stringifyEnum(name) << "' needs "
                  << need;
    return LayoutAttr();
  };
  int64_t size = 1;
  for (int64_t extent : shape)
    size = extent < 1 || extent > kMaxElements ? 0
           : size > kMaxElements               ? size
                                               : size * extent;
  if (shape.size() < 2 || size == 0 || size > kMaxElements)
    return refuse("two or more constant sizes, and from 1 to " +
                  Twine(kMaxElements) + " elements");
  int64_t bits = isElementType(elementType) ? getStorageBits(elementType) : 0;
  if (!llvm::isPowerOf2_64(bits) || bits > 64)
    return refuse("elements whose bits are a power of two, up to 64");

  MLIRContext *context = elementType.getContext();
  int64_t rows = shape.end()[-2], columns = shape.back(),
          count = size / rows / columns;
  auto refuseShape = [&](int64_t height, int64_t width) {
    return refuse(llvm::formatv("a multiple of {0} rows and of {1} columns, "
                                "but got {2}x{3}",
                                height, width, rows, columns));
  };
  if (name == NamedLayout::Swizzled) {
    int64_t chunk = 128 / bits;
    if (rows % 8 != 0 || columns % chunk != 0)
      return refuseShape(8, chunk);
    return canonicalizeLayout(
        getSwizzled(context, count, rows, columns, chunk));
  }

  Atom atom = getAtom(name, rows, bits);
  int64_t height = getSize(atom.rows), width = getSize(atom.columns);
  LayoutIters replica;
  for (auto [iters, extent] :
       {std::pair(&atom.rows, rows), {&atom.columns, columns}}) {
    if (extent == 1 && atom.storage == Axis::Memory) {
      for (const LayoutIter &iter : std::exchange(*iters, {}))
        if (isThreadAxis(iter.stride.axis))
          replica.push_back(iter);
    }
    if (extent % getSize(*iters) != 0)
      return refuseShape(height, width);
  }

  // Matrices, then atoms down and across, and then the elements of an atom.
  LayoutIter matrices{count, {0, atom.storage}},
      down{rows / getSize(atom.rows), {0, atom.storage}},
      across{columns / getSize(atom.columns), {0, atom.storage}};
  SmallVector<LayoutIter *> order{&matrices, &down, &across};
  for (LayoutIter &iter : llvm::concat<LayoutIter>(atom.rows, atom.columns))
    order.push_back(&iter);
  packAlong(atom.storage, order);

  LayoutIters shard{matrices, down};
  shard.append(atom.rows);
  shard.push_back(across);
  shard.append(atom.columns);
  return canonicalizeLayout(
      LayoutAttr::get(context, shard, replica, {}, Swizzle()));
}

std::string tirx::drawLayout(LayoutAttr layout, int64_t rows, int64_t columns,
                             int64_t columnStep) {
  constexpr int64_t maxRows = 10, maxColumns = 10;
  auto locate = [&](int64_t row, int64_t column) {
    SmallVector<AxisValue> point = applyLayout(layout, row * columns + column);
    // Who holds an element comes before where they keep it.
    llvm::sort(point, [](AxisValue lhs, AxisValue rhs) {
      auto rank = [](Axis axis) {
        return std::pair(axis != Axis::TensorMemoryColumn, axis);
      };
      return rank(lhs.axis) > rank(rhs.axis);
    });
    return point;
  };
  auto join = [](ArrayRef<AxisValue> point, auto spell) {
    return llvm::join(llvm::map_to_vector(point, spell), ":");
  };

  std::string text = join(locate(0, 0), [](AxisValue entry) {
    return stringifyAxis(entry.axis).str();
  });
  if (columnStep != 1)
    text += llvm::formatv(", in steps of {0} columns", columnStep);
  for (int64_t row : llvm::seq(std::min(rows, maxRows))) {
    text += '\n';
    for (int64_t step : llvm::seq(std::min(columns / columnStep, maxColumns)))
      text += llvm::formatv(
          " {0,7}", join(locate(row, step * columnStep), [](AxisValue entry) {
            return std::to_string(entry.value);
          }));
  }
  return text;
}
