//===- Layouts.cpp - The algebra of layouts, on plain values --------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

#include "TIRx-c/Layouts.h"
#include "mlir-c/BuiltinTypes.h"

#include <nanobind/stl/tuple.h>

using namespace tirx::python;

/// An extent, a stride and an axis. None stands for `?`.
using Iter = std::tuple<int64_t, std::optional<int64_t>, std::string>;
using Iters = std::vector<Iter>;
/// The shard, the replica, the offsets and the swizzle.
using Plain = std::tuple<Iters, Iters, Iters,
                         std::tuple<unsigned, unsigned, unsigned, bool>>;
using Numbers = std::vector<int64_t>;

namespace {
class Algebra {
public:
  MlirAttribute read(const Plain &layout);
  Plain write(MlirAttribute layout);
  MlirType readType(const std::string &text);

private:
  Context context{mlirContextCreateWithThreading(false)};
  Diagnostics diagnostics{context, "<layout>"};
  MlirDialect dialect =
      mlirDialectHandleLoadDialect(mlirGetDialectHandle__tirx__(), context);
};
} // namespace

MlirAttribute Algebra::read(const Plain &layout) {
  auto convert = [](const Iters &iters) {
    std::vector<TirxLayoutIter> converted;
    for (const auto &[extent, stride, axis] : iters)
      converted.push_back({extent,
                           stride.value_or(mlirShapedTypeGetDynamicSize()),
                           toRef(axis)});
    return converted;
  };
  auto shard = convert(std::get<0>(layout)),
       replica = convert(std::get<1>(layout)),
       offsets = convert(std::get<2>(layout));
  auto [base, width, distance, outer] = std::get<3>(layout);
  auto count = [](auto &iters) { return static_cast<intptr_t>(iters.size()); };
  MlirAttribute attribute = tirxLayoutAttrGet(
      context, count(shard), shard.data(), count(replica), replica.data(),
      count(offsets), offsets.data(), {base, width, distance, outer});
  diagnostics.report(!mlirAttributeIsNull(attribute));
  return attribute;
}

MlirType Algebra::readType(const std::string &text) {
  MlirType type = mlirTypeParseGet(context, toRef(text));
  diagnostics.report(!mlirTypeIsNull(type));
  return type;
}

Plain Algebra::write(MlirAttribute layout) {
  diagnostics.report(!mlirAttributeIsNull(layout));
  auto convert = [&](TirxLayoutPart part) {
    Iters iters;
    for (intptr_t i = 0; i < tirxLayoutAttrGetNumIters(layout, part); ++i) {
      auto [extent, stride, axis] = tirxLayoutAttrGetIter(layout, part, i);
      iters.emplace_back(extent,
                         mlirShapedTypeIsDynamicSize(stride)
                             ? std::nullopt
                             : std::optional(stride),
                         std::string(axis.data, axis.length));
    }
    return iters;
  };
  auto [base, width, distance, outer] = tirxLayoutAttrGetSwizzle(layout);
  return {convert(TirxLayoutShard),
          convert(TirxLayoutReplica),
          convert(TirxLayoutOffsets),
          {base, width, distance, outer}};
}

static intptr_t getRank(std::initializer_list<Numbers> lists) {
  for (const Numbers &list : lists)
    if (list.size() != lists.begin()->size())
      throw Error("the shapes differ in their number of dimensions");
  return static_cast<intptr_t>(lists.begin()->size());
}

void tirx::python::bindLayouts(nb::module_ &module) {
  module.def("layout_check",
             [](const Plain &layout) { Algebra().read(layout); });
  module.def("layout_named", [](const std::string &name, const Numbers &shape,
                                const std::string &elementType) {
    Algebra algebra;
    return algebra.write(tirxLayoutGetNamed(toRef(name), getRank({shape}),
                                            shape.data(),
                                            algebra.readType(elementType)));
  });
  module.def("layout_apply", [](const Plain &layout, const Numbers &indices) {
    Algebra algebra;
    MlirAttribute attribute = algebra.read(layout);
    std::vector<Iters> points;
    for (int64_t index : indices)
      points.push_back(
          std::get<2>(algebra.write(tirxLayoutApply(attribute, index))));
    return points;
  });
  module.def("layout_canonicalize", [](const Plain &layout) {
    Algebra algebra;
    return algebra.write(tirxLayoutCanonicalize(algebra.read(layout)));
  });
  module.def("layout_thread_view", [](const Plain &layout) {
    Algebra algebra;
    return algebra.write(tirxLayoutGetThreadView(algebra.read(layout)));
  });
  module.def("layout_group", [](const Plain &layout, const Numbers &shape) {
    Algebra algebra;
    std::vector<Plain> groups;
    for (intptr_t i = 0, rank = getRank({shape}); i < rank; ++i)
      groups.push_back(algebra.write(
          tirxLayoutGroup(algebra.read(layout), rank, shape.data(), i)));
    return groups;
  });
  module.def("layout_tile", [](const Plain &inner, const Numbers &innerShape,
                               const Plain &outer, const Numbers &outerShape) {
    Algebra algebra;
    return algebra.write(tirxLayoutTile(algebra.read(inner),
                                        algebra.read(outer),
                                        getRank({innerShape, outerShape}),
                                        innerShape.data(), outerShape.data()));
  });
  module.def("layout_slice", [](const Plain &layout, const Numbers &shape,
                                const Numbers &starts, const Numbers &moduli,
                                const Numbers &extents) {
    Algebra algebra;
    return algebra.write(tirxLayoutSlice(
        algebra.read(layout), getRank({shape, starts, moduli, extents}),
        shape.data(), starts.data(), moduli.data(), extents.data()));
  });
}
