//===- TensorMaps.h - Describing a tensor to TMA --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_CONVERSION_TILETOTIRX_TENSORMAPS_H
#define TIRX_LIB_CONVERSION_TILETOTIRX_TENSORMAPS_H

#include "Variants.h"

namespace mlir::tirx::tile {

/// A dimension of a tensor in global memory, and the part of it that is copied.
struct MapDimension {
  Index size, stride, start;
  int64_t extent;
  /// The coordinate of this dimension is `start / unit`, modulo `size` if it is
  /// not the outermost one cut from its `source`.
  unsigned source = 0;
  int64_t unit = 1;
  bool wraps = false;
};
/// The innermost first.
using MapDimensions = SmallVector<MapDimension, 5>;

/// A box, and the places to which it is moved.
struct BoxPlan {
  MapDimensions dimensions;
  /// One for each instruction: the distance in shared memory, and that along a
  /// source dimension.
  Digits issues;
};

/// The tile as it stands is the box.
FailureOr<BoxPlan> planLiteralBox(Lowering &l, const Tile &global);

/// The largest box that is contiguous in shared memory, and legal.
FailureOr<BoxPlan> planLargestBox(Lowering &l, const Tile &global,
                                  const Tile &shared, int64_t swizzleMode);

/// Declines unless a tensor map can have these dimensions, and one instruction
/// can move `numBoxes` boxes from their starts.
LogicalResult verifyBox(Lowering &l, const MapDimensions &dimensions,
                        int64_t bits, int64_t swizzleMode,
                        int64_t numBoxes = 1);

} // namespace mlir::tirx::tile

#endif // TIRX_LIB_CONVERSION_TILETOTIRX_TENSORMAPS_H
