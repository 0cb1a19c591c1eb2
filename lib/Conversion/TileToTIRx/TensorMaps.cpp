//===- TensorMaps.cpp - Describing a tensor to TMA ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The limits are those of the CUDA driver's `cuTensorMapEncodeTiled`. What
// depends on a symbolic size is checked when the map is encoded.
//
//===----------------------------------------------------------------------===//

#include "TensorMaps.h"

namespace mlir::tirx::tile {

static constexpr int64_t kMaxExtent = 256;
static constexpr size_t kMaxRank = 5;

LogicalResult verifyBox(Lowering &l, const MapDimensions &dimensions,
                        int64_t bits, int64_t swizzleMode, int64_t numBoxes) {
  if (dimensions.empty() || dimensions.size() > kMaxRank)
    return l.decline("a tensor map has 1 to 5 dimensions, not ",
                     dimensions.size());
  if (!(dimensions.front().stride == 1))
    return l.decline("the elements that are adjacent in shared memory are not "
                     "so in global memory");
  int64_t width = dimensions.front().extent * bits;
  if (width % 128 != 0)
    return l.decline("a row of the box is not a multiple of 16 bytes");
  if (swizzleMode != 0 && width > 128 << swizzleMode)
    return l.decline("a row of the box is wider than the swizzle");
  if ((dimensions.front().start * bits).isNeverMultipleOf(128))
    return l.decline("the box does not start at a multiple of 16 bytes in "
                     "global memory");
  int64_t numRows = numBoxes;
  for (const MapDimension &dimension : dimensions) {
    if (dimension.extent > kMaxExtent)
      return l.decline("a box has at most 256 elements along a dimension");
    if (&dimension == dimensions.begin())
      continue;
    if ((dimension.stride * bits).isNeverMultipleOf(128))
      return l.decline(
          "a stride in global memory is not a multiple of 16 bytes");
    numRows *= dimension.extent;
  }
  // The ISA does not say whether such rows are packed or padded.
  if (swizzleMode != 0 && width < 128 << swizzleMode && numRows > 1)
    return l.decline("the rows of the box are narrower than the swizzle");
  return success();
}

/// One for each digit of the tensor's layout.
static FailureOr<MapDimensions> getDimensions(Lowering &l, const Tile &global) {
  if (global.getSwizzle() || !global.replica.empty() ||
      global.tensorDigits.size() != global.shape.size())
    return l.decline("the layout in global memory is not made of strides");
  MapDimensions dimensions;
  for (auto [digits, size, first, total] : llvm::reverse(llvm::zip_equal(
           global.tensorDigits, global.sizes, global.starts, global.shape))) {
    Index start = first;
    int64_t extent = total, below = 1;
    for (const Digit &digit : llvm::reverse(digits)) {
      Index stride = digit.steps[0].distance;
      if (&digit == digits.begin()) {
        dimensions.push_back({size.quotient(l, below), stride, start, extent});
        break;
      }
      int64_t part = std::min(extent, digit.extent);
      if (extent % part != 0 || digit.extent % part != 0 ||
          !start.isMultipleOf(part))
        return l.decline("the region cuts across the tiles of global memory");
      dimensions.push_back(
          {digit.extent, stride, start.remainder(l, digit.extent), part});
      start = start.quotient(l, digit.extent);
      extent /= part;
      below *= digit.extent;
    }
  }
  for (auto [index, dimension] : llvm::enumerate(dimensions))
    dimension.source = index;
  return dimensions;
}

FailureOr<BoxPlan> planLiteralBox(Lowering &l, const Tile &global) {
  FailureOr<MapDimensions> dimensions = getDimensions(l, global);
  if (failed(dimensions))
    return failure();
  return BoxPlan{*dimensions, {}};
}

/// Joins each dimension that is copied whole into one that continues it, and
/// leaves it with a size of 1. `coordinates` then steps along the joined one.
static void joinWholeDimensions(MapDimensions &dimensions,
                                Digits &coordinates) {
  auto join = [&](MapDimension &inner, MapDimension &outer) {
    int64_t count = inner.extent;
    if (count == 1 || outer.size == 1 || !(inner.size == count) ||
        !(inner.start == 0) || !(outer.stride == inner.stride * count))
      return false;
    for (Digit &digit : coordinates) {
      Step &step = digit.steps[0];
      if (step.dimension == outer.source)
        step = step * count;
      if (step.dimension == inner.source)
        step.dimension = outer.source;
    }
    outer = {outer.size * count, inner.stride, outer.start * count,
             outer.extent * count, outer.source};
    inner.size = inner.extent = 1;
    return true;
  };
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (MapDimension &inner : dimensions)
      for (MapDimension &outer : dimensions)
        hasChanged |= &inner != &outer && join(inner, outer);
}

/// Gives each digit of the `box` its own dimension, cut from one of `sources`.
static FailureOr<MapDimensions>
cutDimensions(Lowering &l, const MapDimensions &sources, ArrayRef<Digit> box) {
  MapDimensions dimensions;
  auto add = [&](unsigned source, int64_t unit, int64_t extent) {
    MapDimension &cut = dimensions.emplace_back(sources[source]);
    cut.stride = cut.stride * unit;
    cut.unit = unit;
    cut.extent = extent;
  };
  for (const Digit &digit : box)
    add(digit.steps[1].dimension,
        digit.steps[1].distance.getConstant().value_or(1), digit.extent);
  for (const MapDimension &source : sources)
    if (!(source.size == 1) && llvm::none_of(dimensions, [&](auto &cut) {
          return cut.source == source.source && cut.unit == 1;
        }))
      add(source.source, 1, 1);

  for (MapDimension &cut : dimensions) {
    int64_t next = INT64_MAX;
    for (const MapDimension &other : dimensions)
      if (other.source == cut.source && other.unit > cut.unit)
        next = std::min(next, other.unit);
    cut.wraps = next != INT64_MAX;
    if (!cut.size.isMultipleOf(cut.unit) || !cut.start.isMultipleOf(cut.unit))
      return l.decline("a size or a start is not a multiple of ", cut.unit);
    cut.size = cut.wraps ? next / cut.unit : cut.size.quotient(l, cut.unit);
  }
  return dimensions;
}

static FailureOr<BoxPlan> planBox(Lowering &l, MapDimensions sources,
                                  bool joins, const Tile &shared,
                                  int64_t swizzleMode) {
  Digits coordinates;
  for (const MapDimension &source : llvm::reverse(sources))
    coordinates.push_back({source.extent, {{1, Axis::Memory, source.source}}});
  if (joins)
    joinWholeDimensions(sources, coordinates);
  FailureOr<Digits> digits = shared.digits.zip(coordinates);
  if (failed(digits))
    return l.decline("the layouts cannot be cut to the same digits");
  digits->sortBy(0);
  Digits rest = digits->fuse();

  // Follow shared memory for as long as it has no gaps.
  SmallVector<Digit> box;
  int64_t size = 1, bits = shared.getBits();
  while (!rest.empty() && rest.back().steps[0].distance == size) {
    Digit digit = rest.pop_back_val();
    int64_t extent = std::min(digit.extent, kMaxExtent);
    if (box.empty() && swizzleMode != 0)
      extent = std::min(extent, (128 << swizzleMode) / bits);
    while (extent > 1 && (digit.extent % extent != 0 ||
                          (box.empty() && extent * bits % 128 != 0)))
      --extent;
    if (extent != digit.extent)
      rest.push_back(digit.scale(digit.extent / extent, extent));
    if (extent == 1)
      break;
    box.push_back(digit.scale(extent, 1));
    size *= extent;
  }

  (void)l.decline("no 16 bytes are adjacent in shared memory");
  for (size_t largestRank = box.size(); !box.empty();
       rest.push_back(box.pop_back_val())) {
    FailureOr<MapDimensions> dimensions = cutDimensions(l, sources, box);
    if (failed(dimensions) ||
        failed(verifyBox(l, *dimensions, bits, swizzleMode)))
      continue;
    if (rest.areMultiplesOf(0, 1024 / bits))
      return BoxPlan{*dimensions, rest};
    // Why a larger box was refused is the better reason.
    if (box.size() != largestRank)
      return failure();
    return l.decline("the boxes would not start at multiples of 128 bytes in "
                     "shared memory");
  }
  return failure();
}

FailureOr<BoxPlan> planLargestBox(Lowering &l, const Tile &global,
                                  const Tile &shared, int64_t swizzleMode) {
  FailureOr<MapDimensions> sources = getDimensions(l, global);
  if (failed(sources))
    return failure();
  FailureOr<BoxPlan> joined = planBox(l, *sources, /*joins=*/true, shared,
                                      swizzleMode),
                     apart = planBox(l, *sources, /*joins=*/false, shared,
                                     swizzleMode);
  if (failed(joined) || failed(apart))
    return failed(joined) ? apart : joined;
  return joined->issues.getSize() < apart->issues.getSize() ? joined : apart;
}

} // namespace mlir::tirx::tile
