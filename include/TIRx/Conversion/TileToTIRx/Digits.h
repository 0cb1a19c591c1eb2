//===- Digits.h - Several layouts side by side ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// A layout writes an element's number in digits, as MixedRadix.h shows. To move
// or combine tiles, their layouts are cut to the *same* digits, so that each
// digit has one step for each tile. A tile's place in that list is its *side*:
// in a copy, side 0 is usually the destination and side 1 the source.
//
// Take a copy of 4x8 halves, from rows that lie 16 apart into a dense tile:
//
//   side 0, the destination   (32) : (1)
//   side 1, the source        (4, 8) : (16, 1)
//
// `zip` cuts the 32 into 4 times 8, and gives two digits:
//
//   extent   step on side 0   step on side 1
//     4            8               16
//     8            1                1
//
// An instruction fits if the digits that it covers can be taken out. A load of
// 8 bytes covers four elements whose step is 1 on both sides, so
// `takeExactly({{1}, {1}}, 4)` succeeds, and leaves:
//
//     4            8               16
//     2            4                4
//
// What is left says how to repeat the instruction: 4 * 2 = 8 times. Number 5
// has the digits 2 and 1, so `at(5, 0)` is 2 * 8 + 4 = 20 and `at(5, 1)` is
// 2 * 16 + 4 = 36: it moves the elements at 36 in the source to 20.
//
// A step may also lead to another thread, or to another lane of tensor memory.
// The same few operations then match every fragment of the tensor cores.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TILETOTIRX_DIGITS_H
#define TIRX_CONVERSION_TILETOTIRX_DIGITS_H

#include "TIRx/Conversion/TileToTIRx/Index.h"

namespace mlir::tirx::tile {

/// A distance on one of three axes: `Memory`, which in tensor memory counts
/// elements along a lane, `TensorMemoryLane`, or `Thread`, which stands for all
/// axes within a CTA and counts threads.
struct Step {
  Index distance;
  Axis axis = Axis::Memory;
  /// Tells apart the coordinates of a tensor map.
  unsigned dimension = 0;

  static Step ofThreads(int64_t count) { return {count, Axis::Thread}; }
  static Step ofLanes(int64_t count) { return {count, Axis::TensorMemoryLane}; }

  bool operator==(const Step &other) const {
    return distance == other.distance && axis == other.axis &&
           dimension == other.dimension;
  }
  Step operator*(int64_t factor) const {
    return {distance * factor, axis, dimension};
  }
};

struct Digit {
  int64_t extent;
  SmallVector<Step, 2> steps;

  bool operator==(const Digit &other) const {
    return extent == other.extent && steps == other.steps;
  }
  /// A digit of `count` whose steps are `factor` of these.
  Digit scale(int64_t count, int64_t factor) const;
  /// An Index is promised not to overflow.
  bool canScale(int64_t) const { return true; }
  bool continues(const Digit &faster) const {
    return *this == faster.scale(extent, faster.extent);
  }
};

/// The digits of a row-major index, the slowest first.
struct Digits : SmallVector<Digit, 4> {
  using SmallVector::SmallVector;

  int64_t getSize() const;

  /// Drops unit digits, and joins the neighbours that continue each other.
  Digits fuse() const;

  /// The digits that both have in common, with the sides of `other` last.
  FailureOr<Digits> zip(const Digits &other) const;

  /// The digits of each dimension of `shape`.
  FailureOr<std::vector<Digits>> group(ArrayRef<int64_t> shape) const;

  /// Puts the shortest steps of `side` last.
  void sortBy(unsigned side);

  /// How far the element numbered `index` lies on `axis` of `side`.
  Index at(int64_t index, unsigned side = 0, Axis axis = Axis::Memory) const;

  /// Whether every step of `side` is a multiple of `factor` in memory.
  bool areMultiplesOf(unsigned side, int64_t factor) const;

  /// Takes out the `extent`, a power of two, multiples of `step` on `side`, if
  /// they are evenly spaced on every side. Otherwise nothing changes.
  std::optional<Digit> take(unsigned side, const Step &step,
                            int64_t extent = 2);

  /// The same, if those are the steps of the sides. An extent of 1 always is.
  bool takeExactly(ArrayRef<Step> steps, int64_t extent = 2);

  /// Takes out the pair of elements that lie closest in the memory of `side`.
  std::optional<Digit> takeClosestPair(unsigned side);

  /// Takes out all digits that are on `axis` of `side`.
  Digits takeAxis(unsigned side, Axis axis);
};

} // namespace mlir::tirx::tile

#endif // TIRX_CONVERSION_TILETOTIRX_DIGITS_H
