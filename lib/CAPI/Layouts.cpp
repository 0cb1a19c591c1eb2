//===- Layouts.cpp - C API for the algebra of layouts ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx-c/Layouts.h"

#include "TIRx/Dialect/TIRx/IR/NamedLayouts.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"

using namespace mlir;
using namespace mlir::tirx;

/// Gives what `operation` makes of `attribute`, or reports `problem`.
static MlirAttribute
transform(MlirAttribute attribute, StringRef problem,
          function_ref<FailureOr<LayoutAttr>(LayoutAttr)> operation) {
  auto layout = cast<LayoutAttr>(unwrap(attribute));
  if (!hasStaticIters(layout))
    problem = "the extents and strides must be constants of at most 56 bits";
  else if (FailureOr<LayoutAttr> result = operation(layout); succeeded(result))
    return wrap(Attribute(result.value_or(LayoutAttr())));
  emitError(UnknownLoc::get(layout.getContext()), problem);
  return {};
}

static LayoutAttr getPlain(LayoutAttr like, ArrayRef<LayoutIter> shard,
                           ArrayRef<AxisValue> offsets = {}) {
  LayoutIter unit{1, {1}};
  return LayoutAttr::get(like.getContext(), shard.empty() ? unit : shard, {},
                         offsets, Swizzle());
}

MlirAttribute tirxLayoutGetNamed(MlirStringRef name, intptr_t rank,
                                 const int64_t *shape, MlirType elementType) {
  auto startError = [&] {
    return emitError(UnknownLoc::get(unwrap(elementType).getContext()));
  };
  if (std::optional<NamedLayout> known = symbolizeNamedLayout(unwrap(name)))
    return wrap(Attribute(getNamedLayout(*known, ArrayRef(shape, rank),
                                         unwrap(elementType), startError)));
  startError() << "no layout has the name '" << unwrap(name) << "'";
  return {};
}

MlirAttribute tirxLayoutApply(MlirAttribute layout, int64_t index) {
  return transform(layout, "the index is not that of an element",
                   [&](LayoutAttr known) -> FailureOr<LayoutAttr> {
                     if (index < 0 || index >= getSize(known.getShard()))
                       return failure();
                     return getPlain(known, {}, applyLayout(known, index));
                   });
}

MlirAttribute tirxLayoutCanonicalize(MlirAttribute layout) {
  return transform(layout, "", canonicalizeLayout);
}

MlirAttribute tirxLayoutGroup(MlirAttribute layout, intptr_t rank,
                              const int64_t *shape, intptr_t dimension) {
  return transform(layout, "the iters do not line up with the shape",
                   [&](LayoutAttr known) -> FailureOr<LayoutAttr> {
                     auto groups = groupLayout(known, ArrayRef(shape, rank));
                     if (failed(groups))
                       return failure();
                     return getPlain(known, (*groups)[dimension]);
                   });
}

MlirAttribute tirxLayoutTile(MlirAttribute inner, MlirAttribute outer,
                             intptr_t rank, const int64_t *innerShape,
                             const int64_t *outerShape) {
  auto tiles = cast<LayoutAttr>(unwrap(outer));
  return transform(inner,
                   "each layout must line up with its shape, and the outer one "
                   "must be constant and have no swizzle",
                   [&](LayoutAttr known) -> FailureOr<LayoutAttr> {
                     if (!hasStaticIters(tiles))
                       return failure();
                     return tileLayout(known, ArrayRef(innerShape, rank), tiles,
                                       ArrayRef(outerShape, rank));
                   });
}

MlirAttribute tirxLayoutSlice(MlirAttribute layout, intptr_t rank,
                              const int64_t *shape, const int64_t *starts,
                              const int64_t *moduli, const int64_t *extents) {
  auto known = llvm::map_to_vector(llvm::seq(rank), [&](intptr_t dimension) {
    return Congruence{starts[dimension], moduli[dimension]};
  });
  return transform(layout, "no layout describes that region",
                   [&](LayoutAttr whole) {
                     return sliceLayout(whole, ArrayRef(shape, rank), known,
                                        ArrayRef(extents, rank));
                   });
}

MlirAttribute tirxLayoutGetThreadView(MlirAttribute layout) {
  return transform(layout, "", getThreadView);
}
