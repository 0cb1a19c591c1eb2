//===- Layouts.h - The algebra of layouts ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// These take layouts whose extents and strides are constant. An offset may be
// `?`, and then stays so.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_LAYOUTS_H
#define TIRX_DIALECT_TIRX_IR_LAYOUTS_H

#include "TIRx/Dialect/TIRx/IR/Types.h"

namespace mlir::tirx {

using LayoutIters = SmallVector<LayoutIter, 4>;

/// All that is known of a number: it is `residue` plus a multiple of `modulus`.
/// A modulus of zero makes it a constant.
struct Congruence {
  int64_t residue = 0;
  int64_t modulus = 0;
};

bool isThreadAxis(Axis axis);

/// Whether no extent or stride is `?`, and their products fit in 64 bits.
bool hasStaticIters(LayoutAttr layout);

/// The product of the extents.
int64_t getSize(ArrayRef<LayoutIter> iters);

/// One more than the furthest that `layout` reaches on `axis`, before any
/// swizzle. It is `?` if the offset on that axis is.
int64_t getSpan(LayoutAttr layout, Axis axis);

/// The coordinates of the element with that row-major `index`, on each axis
/// that the shard or an offset names.
SmallVector<AxisValue> applyLayout(LayoutAttr layout, int64_t index);

/// The same mapping with no unit iters or zero offsets, with neighbours fused
/// where they can be, and with replicas and offsets in a fixed order.
LayoutAttr canonicalizeLayout(LayoutAttr layout);

/// The iters of each dimension of `shape`, split where two dimensions share
/// one. Fails if they do not line up.
FailureOr<SmallVector<LayoutIters>> groupLayout(LayoutAttr layout,
                                                ArrayRef<int64_t> shape);

/// Repeats `inner` once for each element of `outer`, whose strides count whole
/// tiles. The result is for the product of the two shapes.
FailureOr<LayoutAttr> tileLayout(LayoutAttr inner, ArrayRef<int64_t> innerShape,
                                 LayoutAttr outer,
                                 ArrayRef<int64_t> outerShape);

/// The iters of `extent` elements of one dimension, relative to the one at
/// `start`. Fails if no iters describe them for every such start.
FailureOr<LayoutIters> sliceIters(ArrayRef<LayoutIter> iters, Congruence start,
                                  int64_t extent);

/// The layout of a box of elements. A start that is not constant makes the
/// offsets of its dimension's axes `?`.
FailureOr<LayoutAttr> sliceLayout(LayoutAttr layout, ArrayRef<int64_t> shape,
                                  ArrayRef<Congruence> starts,
                                  ArrayRef<int64_t> extents);

/// The layout of the elements that one thread holds.
LayoutAttr getThreadView(LayoutAttr layout);

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_LAYOUTS_H
