//===- Mask.h - Copies that hang over an edge -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Take 32 elements from 96 on, of a tensor of `n` = 110, in vectors of four.
// Once for the tile, the mask works out that indices 0 to 13 of it are inside.
// The index is one more side of the copy's digits, so each vector knows its
// own:
//
//   0, 4, 8     inside       one access each
//   12          cut          one access for each of 12 and 13; 14 and 15 are
//   filled 16 to 28    outside      filled
//
// Had `n` been a known multiple of four, no vector could be cut, and there
// would be no code for that.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_CONVERSION_TILETOTIRX_MASK_H
#define TIRX_LIB_CONVERSION_TILETOTIRX_MASK_H

#include "Variants.h"

namespace mlir::tirx::tile {

/// One vector of a copy.
struct Access {
  /// Where its elements lie, from the first.
  Digits lanes;
  /// Where its first element lies on each side: in the two tiles, and then
  /// along each edge of the mask.
  SmallVector<Index, 4> places;
};

/// Which elements of a copy lie inside their tensors.
class Mask {
public:
  enum Role : uint8_t { Source = 1, Destination = 2, Both = 3 };

  /// It has no edges unless the op has the option `masked`.
  Mask(Lowering &l, const Transfer &transfer);

  /// The sides to zip after those of the two tiles.
  SmallVector<Digits, 0> getSides() const;
  unsigned getNumSides() const { return kNumTiles + edges.size(); }

  /// The vector numbered `index`, of a partition that has those sides.
  Access locate(const Partition &partition, const Index &index) const;
  /// The element numbered `lane` of a vector, as an access of its own.
  Access locateLane(const Access &access, const Index &lane) const;

  /// Whether all of `access` is inside the tensors of `role`, or null if it
  /// always is.
  Value isInside(const Access &access, Role role) const;

  /// Whether an edge of `role` may run between two elements of `access`.
  bool mayCut(const Access &access, Role role) const;

  /// How many elements of `access` are inside the source, as an `i32`. Fails if
  /// those need not be its first.
  FailureOr<Value> countInside(const Access &access) const;

private:
  static constexpr unsigned kNumTiles = 2;

  /// A dimension along which a tile may leave its tensor.
  struct Edge {
    Role role;
    unsigned side;
    Digits coordinates;
    /// The first index of the tile that is inside, and how many are.
    Index first, count;
    /// What divides the tile's start, and the tensor's size.
    int64_t startDivisor, sizeDivisor;
  };

  void addEdges(const Tile &tile, Role role);
  Value isInside(const Edge &edge, const Index &coordinate) const;
  static int64_t getSpan(const Edge &edge, const Access &access);
  static bool startsAligned(const Edge &edge, const Access &access);
  static bool mayCut(const Edge &edge, const Access &access);

  Lowering &l;
  SmallVector<Edge, 2> edges;
};

/// The option `fill`, which by default is zero, as `count` elements.
Value getFill(Lowering &l, Type elementType, int64_t count);

/// Declines unless the option `fill` is left out or is the constant +0, which
/// is all that the hardware fills with by itself.
LogicalResult requireZeroFill(Lowering &l);

} // namespace mlir::tirx::tile

#endif // TIRX_LIB_CONVERSION_TILETOTIRX_MASK_H
