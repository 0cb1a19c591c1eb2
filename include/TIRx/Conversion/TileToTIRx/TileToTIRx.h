//===- TileToTIRx.h - Lower tile ops --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TILETOTIRX_TILETOTIRX_H
#define TIRX_CONVERSION_TILETOTIRX_TILETOTIRX_H

#include "TIRx/Conversion/Passes.h"
#include "TIRx/Conversion/TileToTIRx/Lowering.h"

#include <functional>

namespace mlir::tirx::tile {

/// One way to lower some tile ops, such as `copy` by `ldmatrix`. TVM's
/// `dispatch=` and our `via` name one.
struct Variant {
  /// Tried only when an op names it.
  static constexpr int kOnlyIfForced = -1;
  /// So slow that choosing it is a warning.
  static constexpr int kFallback = 0;

  std::string name;
  /// The mnemonics of the ops, separated by spaces.
  std::string ops;
  /// The highest is tried first. Ours have 10, 20 for special cases, and 5 for
  /// one that is only worth it if those do not fit.
  int priority;
  /// Builds what the op stands for, or fails through `Lowering::decline`.
  std::function<LogicalResult(Lowering &)> lower;
};

using Variants = std::vector<Variant>;

/// Adds the variants of this project.
void populateVariants(Variants &variants);

/// Replaces every tile op under `root`, whose launches must have been inferred.
/// With `explain`, a remark names each variant that is chosen.
LogicalResult lowerTiles(Operation *root, StringRef chip,
                         const Variants &variants, bool explain = false,
                         Setting ftz = Setting::Auto);

} // namespace mlir::tirx::tile

#endif // TIRX_CONVERSION_TILETOTIRX_TILETOTIRX_H
