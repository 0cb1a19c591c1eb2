//===- Mask.cpp - Copies that hang over an edge ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Mask.h"

#include "mlir/IR/Matchers.h"

namespace mlir::tirx::tile {

/// `value` brought into `[0, limit]`, as an `i32`.
static Index clamp(Lowering &l, const Index &value, int64_t limit, Type type) {
  if (std::optional<int64_t> constant = value.getConstant())
    return std::clamp<int64_t>(*constant, 0, limit);
  Value clamped = arith::MinSIOp::create(
      l,
      arith::MaxSIOp::create(l, value.build(l, type), Index(0).build(l, type)),
      Index(limit).build(l, type));
  return Index::of(castIndex(l, l.getLoc(), clamped, l.getI32Type()));
}

Mask::Mask(Lowering &l, const Transfer &transfer) : l(l) {
  if (!l.getNumber("masked"))
    return;
  // A tile that is provably inside has no use for it, which is no mistake.
  if (transfer.from.isGlobal())
    l.getOption("fill");
  addEdges(transfer.from, Source);
  addEdges(transfer.to, Destination);
}

void Mask::addEdges(const Tile &tile, Role role) {
  if (!tile.isGlobal())
    return;
  for (auto [dimension, start, extent, size] :
       llvm::enumerate(tile.starts, tile.shape, tile.sizes)) {
    Index first = clamp(l, start * -1, extent, l.getI64Type()),
          end = clamp(l, size - start, extent, l.getI64Type());
    if (!(first == 0 && end == extent))
      edges.push_back({role, getNumSides(), tile.getCoordinates(dimension),
                       first, end - first, start.getDivisor(),
                       size.getDivisor()});
  }
}

SmallVector<Digits, 0> Mask::getSides() const {
  return llvm::map_to_vector<0>(
      edges, [](const Edge &edge) { return edge.coordinates; });
}

Access Mask::locate(const Partition &partition, const Index &index) const {
  Access access{partition.vector.lanes, {}};
  for (unsigned side : llvm::seq(getNumSides()))
    access.places.push_back(l.locate(partition.digits, index, side));
  return access;
}

Access Mask::locateLane(const Access &access, const Index &lane) const {
  Access element{{}, access.places};
  for (auto [side, place] : llvm::enumerate(element.places))
    place += l.locate(access.lanes, lane, side);
  return element;
}

Value Mask::isInside(const Edge &edge, const Index &coordinate) const {
  // Below the first, the difference wraps to a large number.
  return arith::CmpIOp::create(l, arith::CmpIPredicate::ult,
                               l.getI32(coordinate - edge.first),
                               l.getI32(edge.count));
}

Value Mask::isInside(const Access &access, Role role) const {
  Value holds;
  for (const Edge &edge : edges) {
    if (!(edge.role & role))
      continue;
    holds = l.both(holds, isInside(edge, access.places[edge.side]));
    if (mayCut(edge, access))
      holds = l.both(holds, isInside(edge, access.places[edge.side] +
                                               (getSpan(edge, access) - 1)));
  }
  return holds;
}

/// How many indices the vector covers along the edge's dimension.
int64_t Mask::getSpan(const Edge &edge, const Access &access) {
  Index last = access.lanes.at(access.lanes.getSize() - 1, edge.side);
  return last.getConstant().value_or(0) + 1;
}

/// Whether the first of those, in the tensor, is a multiple of their number.
bool Mask::startsAligned(const Edge &edge, const Access &access) {
  int64_t span = getSpan(edge, access);
  return edge.startDivisor % span == 0 &&
         access.places[edge.side].isMultipleOf(span);
}

bool Mask::mayCut(const Edge &edge, const Access &access) {
  return !startsAligned(edge, access) ||
         edge.sizeDivisor % getSpan(edge, access) != 0;
}

bool Mask::mayCut(const Access &access, Role role) const {
  return llvm::any_of(edges, [&](const Edge &edge) {
    return (edge.role & role) && mayCut(edge, access);
  });
}

FailureOr<Value> Mask::countInside(const Access &access) const {
  int64_t size = access.lanes.getSize();
  Index count = size;
  Value holds;
  for (const Edge &edge : edges) {
    if (edge.role != Source)
      continue;
    const Index &coordinate = access.places[edge.side];
    holds = l.both(holds, isInside(edge, coordinate));
    if (!mayCut(edge, access))
      continue;
    int64_t span = getSpan(edge, access), perIndex = size / span;
    if (!startsAligned(edge, access) || perIndex == 0 ||
        !llvm::all_of(llvm::seq(size), [&](int64_t lane) {
          return access.lanes.at(lane, edge.side) == lane / perIndex;
        }))
      return failure();
    count =
        clamp(l, edge.first + edge.count - coordinate, span, l.getI32Type()) *
        perIndex;
  }
  if (!holds)
    return l.getI32(count);
  return arith::SelectOp::create(l, holds, l.getI32(count), l.getI32(0))
      .getResult();
}

static Value getFillLane(Lowering &l, Type lane) {
  OpFoldResult option = l.getOption("fill");
  if (!option)
    return arith::ConstantOp::create(l, l.getZeroAttr(getValueType(lane)));
  auto value = dyn_cast<Value>(option);
  if (auto real = dyn_cast_if_present<FloatAttr>(dyn_cast<Attribute>(option)))
    value = arith::ConstantOp::create(l, real);
  else if (!value || value.getType().isIndex())
    value = l.getInteger("fill", l.getI64Type());
  return convert(l, value, value.getType(), lane);
}

Value getFill(Lowering &l, Type elementType, int64_t count) {
  Value lane = getFillLane(l, getElementTypeOrSelf(elementType));
  count *= getNumLanes(elementType);
  return packLanes(l, l.getLoc(), getLanesOf(lane.getType(), count),
                   SmallVector<Value>(count, lane));
}

LogicalResult requireZeroFill(Lowering &l) {
  OpFoldResult option = l.getOption("fill");
  auto constant = dyn_cast_if_present<Attribute>(option);
  if (auto value = dyn_cast_if_present<Value>(option))
    matchPattern(value, m_Constant(&constant));
  if (!option || (constant && (matchPattern(constant, m_Zero()) ||
                               matchPattern(constant, m_PosZeroFloat()))))
    return success();
  return l.decline("it fills only with zeros");
}

} // namespace mlir::tirx::tile
