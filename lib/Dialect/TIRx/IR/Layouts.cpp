//===- Layouts.cpp - The algebra of layouts -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Layouts.h"

#include "TIRx/Dialect/TIRx/IR/MixedRadix.h"

#include <numeric>

namespace mlir::tirx {

bool isThreadAxis(Axis axis) { return axis >= Axis::Lane; }

bool hasStaticIters(LayoutAttr layout) {
  double size = 1, stride = 1;
  for (const LayoutIter &iter :
       llvm::concat<const LayoutIter>(layout.getShard(), layout.getReplica())) {
    if (ShapedType::isDynamic(iter.extent) || iter.extent < 1 ||
        ShapedType::isDynamic(iter.stride.value))
      return false;
    size *= static_cast<double>(iter.extent);
    stride = std::max(stride, std::abs(static_cast<double>(iter.stride.value)) *
                                  static_cast<double>(iter.extent));
  }
  return std::max(size, stride) < 0x1p56;
}

int64_t getSize(ArrayRef<LayoutIter> iters) {
  int64_t size = 1;
  for (const LayoutIter &iter : iters)
    size *= iter.extent;
  return size;
}

static int64_t &getCoordinate(SmallVectorImpl<AxisValue> &point, Axis axis) {
  auto *place = llvm::partition_point(
      point, [&](AxisValue entry) { return entry.axis < axis; });
  if (place == point.end() || place->axis != axis)
    place = point.insert(place, {0, axis});
  return place->value;
}

static void moveBy(SmallVectorImpl<AxisValue> &point,
                   ArrayRef<AxisValue> distances) {
  for (auto [distance, axis] : distances) {
    int64_t &value = getCoordinate(point, axis);
    if (ShapedType::isDynamic(value) || ShapedType::isDynamic(distance) ||
        llvm::AddOverflow(value, distance, value))
      value = ShapedType::kDynamic;
  }
}

static void moveAlong(SmallVectorImpl<AxisValue> &point,
                      ArrayRef<LayoutIter> iters, int64_t index) {
  for (const LayoutIter &iter : llvm::reverse(iters)) {
    int64_t digit = &iter == iters.begin() ? index : index % iter.extent;
    moveBy(point, AxisValue{digit * iter.stride.value, iter.stride.axis});
    index /= iter.extent;
  }
}

int64_t getSpan(LayoutAttr layout, Axis axis) {
  SmallVector<AxisValue> end{{1, axis}};
  moveBy(end, layout.getOffsets());
  for (const LayoutIter &iter :
       llvm::concat<const LayoutIter>(layout.getShard(), layout.getReplica()))
    if (iter.stride.value > 0)
      moveAlong(end, iter, iter.extent - 1);
  return getCoordinate(end, axis);
}

SmallVector<AxisValue> applyLayout(LayoutAttr layout, int64_t index) {
  SmallVector<AxisValue> point;
  moveBy(point, layout.getOffsets());
  moveAlong(point, layout.getShard(), index);
  if (Swizzle swizzle = layout.getSwizzle()) {
    int64_t &memory = getCoordinate(point, Axis::Memory);
    int64_t field = ((int64_t(1) << swizzle.width) - 1) << swizzle.base;
    if (ShapedType::isStatic(memory))
      memory ^= swizzle.outer ? (memory & field) << swizzle.distance
                              : memory >> swizzle.distance & field;
  }
  return point;
}

static LayoutAttr getCanonical(LayoutAttr like, ArrayRef<LayoutIter> iters,
                               ArrayRef<LayoutIter> copies,
                               ArrayRef<AxisValue> distances) {
  auto shard = fuseDigits<LayoutIters>(iters);
  if (shard.empty())
    shard.push_back({1, {1}});
  auto replica = llvm::filter_to_vector(
      copies, [](const LayoutIter &iter) { return iter.extent != 1; });
  llvm::sort(replica, [](const LayoutIter &lhs, const LayoutIter &rhs) {
    return std::tuple(lhs.stride.axis, rhs.stride.value, lhs.extent) <
           std::tuple(rhs.stride.axis, lhs.stride.value, rhs.extent);
  });
  SmallVector<AxisValue> offsets;
  moveBy(offsets, distances);
  llvm::erase_if(offsets, [](AxisValue offset) { return offset.value == 0; });
  return LayoutAttr::get(like.getContext(), shard, replica, offsets,
                         like.getSwizzle());
}

LayoutAttr canonicalizeLayout(LayoutAttr layout) {
  return getCanonical(layout, layout.getShard(), layout.getReplica(),
                      layout.getOffsets());
}

FailureOr<SmallVector<LayoutIters>> groupLayout(LayoutAttr layout,
                                                ArrayRef<int64_t> shape) {
  auto rest = fuseDigits<LayoutIters>(layout.getShard());
  // The leading digit is not reduced, so it takes whatever is left.
  ArrayRef<LayoutIter> shard = layout.getShard();
  if (!shard.empty() && shard.front().extent == 1 &&
      llvm::product_of(shape, 1.0) > static_cast<double>(getSize(rest)))
    rest.insert(rest.begin(), shard.front());
  SmallVector<LayoutIters> groups(shape.size());
  if (failed(groupDigits<LayoutIters>(std::move(rest), shape, groups)))
    return failure();
  return groups;
}

FailureOr<LayoutAttr> tileLayout(LayoutAttr inner, ArrayRef<int64_t> innerShape,
                                 LayoutAttr outer,
                                 ArrayRef<int64_t> outerShape) {
  auto within = groupLayout(inner, innerShape),
       across = groupLayout(outer, outerShape);
  if (failed(within) || failed(across) || outer.getSwizzle() ||
      innerShape.size() != outerShape.size())
    return failure();

  bool fits = true;
  auto addScaled = [&](LayoutIters &iters, ArrayRef<LayoutIter> more) {
    for (LayoutIter iter : more) {
      int64_t span = getSpan(inner, iter.stride.axis);
      fits &= ShapedType::isStatic(span) &&
              !llvm::MulOverflow(iter.stride.value, span, iter.stride.value);
      iters.push_back(iter);
    }
  };
  LayoutIters shard, replica(inner.getReplica());
  for (auto [tiles, elements] : llvm::zip_equal(*across, *within)) {
    addScaled(shard, tiles);
    shard.append(elements);
  }
  addScaled(replica, outer.getReplica());
  SmallVector<AxisValue> offsets;
  moveBy(offsets, inner.getOffsets());
  moveBy(offsets, outer.getOffsets());
  if (!fits)
    return failure();
  return getCanonical(inner, shard, replica, offsets);
}

/// Whether `count` steps from `start` stay within one run of `extent`.
static bool staysWithin(Congruence start, int64_t count, int64_t extent) {
  int64_t run = std::gcd(start.modulus, extent);
  return llvm::mod(start.residue, run) + count <= run;
}

FailureOr<LayoutIters> sliceIters(ArrayRef<LayoutIter> iters, Congruence start,
                                  int64_t extent) {
  LayoutIters kept;
  while (extent != 1) {
    if (iters.empty())
      return failure();
    LayoutIter last = iters.consume_back();
    if (iters.empty() || staysWithin(start, extent, last.extent)) {
      kept.insert(kept.begin(), {extent, last.stride});
      break;
    }
    if (start.modulus % last.extent != 0)
      return failure();
    int64_t before = last.extent - llvm::mod(start.residue, last.extent);
    start = {llvm::divideFloorSigned(start.residue, last.extent),
             start.modulus / last.extent};
    if (before == last.extent && extent % last.extent == 0) {
      kept.insert(kept.begin(), last);
      extent /= last.extent;
      continue;
    }

    // A carry in the very middle is one more digit.
    LayoutIter next = iters.back();
    if (extent != 2 * before || next.stride.axis != last.stride.axis ||
        (iters.size() > 1 && !staysWithin(start, 2, next.extent)))
      return failure();
    next.stride.value -= (last.extent - before) * last.stride.value;
    kept.insert(kept.begin(), {{2, next.stride}, {before, last.stride}});
    break;
  }
  return kept;
}

FailureOr<LayoutAttr> sliceLayout(LayoutAttr layout, ArrayRef<int64_t> shape,
                                  ArrayRef<Congruence> starts,
                                  ArrayRef<int64_t> extents) {
  FailureOr<SmallVector<LayoutIters>> groups = groupLayout(layout, shape);
  if (failed(groups))
    return failure();
  LayoutIters shard;
  SmallVector<AxisValue> offsets;
  moveBy(offsets, layout.getOffsets());
  for (auto [group, start, extent] :
       llvm::zip_equal(*groups, starts, extents)) {
    FailureOr<LayoutIters> kept = sliceIters(group, start, extent);
    if (failed(kept))
      return failure();
    shard.append(*kept);
    if (start.modulus == 0)
      moveAlong(offsets, group, start.residue);
    else
      for (const LayoutIter &iter : group)
        getCoordinate(offsets, iter.stride.axis) = ShapedType::kDynamic;
  }
  return getCanonical(layout, shard, layout.getReplica(), offsets);
}

LayoutAttr getThreadView(LayoutAttr layout) {
  auto isStorage = [](const LayoutIter &iter) {
    return !isThreadAxis(iter.stride.axis);
  };
  return getCanonical(
      layout, llvm::filter_to_vector(layout.getShard(), isStorage),
      llvm::filter_to_vector(layout.getReplica(), isStorage),
      llvm::filter_to_vector(layout.getOffsets(), [](AxisValue offset) {
        return !isThreadAxis(offset.axis);
      }));
}

} // namespace mlir::tirx
