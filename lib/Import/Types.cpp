//===- Types.cpp - Import dtypes, pointers and tensor types ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::tirx::tvm {

Type Importer::importDType(StringRef name) {
  if (Type type = parseDType(b.getContext(), name))
    return type;
  emitError() << "'" << name
              << "' is not a dtype that a kernel can compute with";
  return b.getI32Type();
}

static bool isVoid(Node type) {
  return type.is(Kind::MissingType) ||
         (type.is(Kind::TupleType) && type["fields"].getElements().empty()) ||
         (type.is(Kind::PrimType) &&
          llvm::is_contained({"", "void"}, type.getString("dtype")));
}

Type Importer::getDType(Node expression) {
  Node type = expression["ty"];
  if (!type.is(Kind::PrimType)) {
    emitError() << "expected a number, but got a value of type '"
                << type.getTypeKey() << "'";
    return b.getI32Type();
  }
  if (Type known = types.lookup(type.getIndex()))
    return known;
  return types[type.getIndex()] = importDType(type.getString("dtype"));
}

StorageScope Importer::importScope(Node name) {
  StringRef text = getText(name);
  std::optional<StorageScope> scope = symbolizeStorageScope(text);
  if (!scope && !text.empty())
    emitError() << "the storage scope '" << text << "' is not supported";
  return scope.value_or(StorageScope::Global);
}

Type Importer::importType(Node type) {
  if (isVoid(type))
    return {};
  if (type.is(Kind::TensorMapType))
    return b.getType<TensorMapType>();
  if (type.is(Kind::BufferType))
    return importTensorType(type).type;
  if (type.is(Kind::PrimType))
    return getValueType(importDType(type.getString("dtype")));
  if (!type.is(Kind::PointerType)) {
    reportUnknown(type, "a type");
    return b.getI32Type();
  }
  Node element = type["element_type"];
  if (element.is(Kind::TensorMapType))
    return b.getType<TensorMapType>();
  bool isTyped = element.is(Kind::PrimType) && !isVoid(element);
  return PointerType::get(isTyped ? importDType(element.getString("dtype"))
                                  : b.getNoneType(),
                          importScope(type["storage_scope"]));
}

int64_t Importer::importEntry(Node entry, SmallVectorImpl<Node> &symbols) {
  std::optional<int64_t> constant = matchConstant(entry);
  if (constant && ShapedType::isStatic(*constant))
    return *constant;
  symbols.push_back(entry);
  return ShapedType::kDynamic;
}

LayoutAttr Importer::importLayout(Node layout, SmallVectorImpl<Node> &symbols) {
  Swizzle swizzle;
  if (layout.is(Kind::ComposeLayout)) {
    auto getField = [&](StringRef name) {
      return static_cast<unsigned>(std::min<uint64_t>(layout.getInt(name), 64));
    };
    swizzle = {getField("per_element"), getField("swizzle_len"),
               getField("atom_len"), layout.getInt("swizzle_inner") == 0};
    layout = layout["tile_layout"];
  }
  if (!layout.is(Kind::TileLayout)) {
    reportUnknown(layout, "a layout");
    return {};
  }

  auto importAxis = [&](Node axis) {
    std::optional<Axis> known = symbolizeAxis(axis.getString());
    if (!known)
      emitError() << "a GPU has no layout axis '" << axis.getString() << "'";
    return known.value_or(Axis::Memory);
  };
  auto importIter = [&](Node iter) {
    return LayoutIter{
        importEntry(iter["extent"], symbols),
        {importEntry(iter["stride"], symbols), importAxis(iter["axis"])}};
  };
  SmallVector<LayoutIter> shard =
      llvm::map_to_vector(layout["shard"].getElements(), importIter);
  SmallVector<LayoutIter> replica =
      llvm::map_to_vector(layout["replica"].getElements(), importIter);
  SmallVector<AxisValue> offsets;
  for (auto [axis, value] : layout["offset"].getEntries())
    if (matchConstant(value) != 0)
      offsets.push_back({importEntry(value, symbols), importAxis(axis)});
  if (graph.hasFailed())
    return {};
  return LayoutAttr::getChecked(
      [&] { return emitError(); }, b.getContext(), ArrayRef(shard),
      ArrayRef(replica), ArrayRef(offsets), swizzle ? swizzle : Swizzle());
}

namespace {
/// A constant times other expressions, which are told apart by identity.
struct Product {
  uint64_t constant = 1;
  SmallVector<uint32_t> factors;

  void multiplyBy(Node term, unsigned depth = 8) {
    if (term.is(Kind::IntImm) && term["value"].is(Kind::Int)) {
      constant *= term["value"].getInt();
    } else if (term.is(Kind::Mul) && depth != 0) {
      multiplyBy(term["a"], depth - 1);
      multiplyBy(term["b"], depth - 1);
    } else {
      factors.insert(llvm::upper_bound(factors, term.getIndex()),
                     term.getIndex());
    }
  }

  bool equals(Node term) const {
    Product other;
    other.multiplyBy(term);
    return constant == other.constant && factors == other.factors;
  }
};
} // namespace

/// Whether this is the layout that TVMScript gives a tensor that has none.
static bool isRowMajor(Node layout, ArrayRef<Node> shape) {
  if (!layout.is(Kind::TileLayout) ||
      !layout["replica"].getElements().empty() ||
      !layout["offset"].getEntries().empty())
    return false;
  SmallVector<Node> shard = layout["shard"].getElements();
  if (shard.size() != shape.size())
    return false;
  Product stride;
  for (auto [iter, size] : llvm::reverse(llvm::zip_equal(shard, shape))) {
    Product extent;
    extent.multiplyBy(size);
    if (iter["axis"].getString() != stringifyAxis(Axis::Memory) ||
        !extent.equals(iter["extent"]) || !stride.equals(iter["stride"]))
      return false;
    stride.multiplyBy(size);
  }
  return true;
}

/// Whether `layout` is only a stride for each dimension, and an offset.
static bool isStrided(LayoutAttr layout, ArrayRef<int64_t> shape) {
  return layout.isMemoryOnly() && !layout.getSwizzle() &&
         llvm::equal(layout.getShard(), shape,
                     [](const LayoutIter &iter, int64_t size) {
                       return iter.extent == size;
                     });
}

TensorDescription Importer::importTensorType(Node type, bool isParameter) {
  constexpr size_t maxRank = 64;
  TensorDescription result;
  auto importEntries = [&](ArrayRef<Node> entries) {
    return llvm::map_to_vector(entries, [&](Node entry) {
      return importEntry(entry, result.symbols);
    });
  };
  SmallVector<Node> sizes = type["shape"].getElements();
  if (sizes.size() > maxRank)
    emitError() << "a tensor has at most " << maxRank << " dimensions";
  SmallVector<int64_t> shape = importEntries(sizes), strides;
  int64_t offset = 0;
  // The standalone package has these two only within a layout.
  if (!graph.isStandalone()) {
    strides = importEntries(type["strides"].getElements());
    offset = importEntry(type["elem_offset"], result.symbols);
  }

  LayoutAttr layout;
  if (Node node = type["layout"];
      node && !(strides.empty() && isRowMajor(node, sizes))) {
    size_t numSymbols = result.symbols.size();
    layout = importLayout(node, result.symbols);
    // A caller cannot supply the symbols of a layout.
    if (isParameter && result.symbols.size() != numSymbols) {
      result.symbols.truncate(numSymbols);
      if (graph.isStandalone() && layout && isStrided(layout, shape)) {
        for (Node iter : node["shard"].getElements())
          strides.push_back(importEntry(iter["stride"], result.symbols));
        for (auto [axis, value] : node["offset"].getEntries())
          offset = importEntry(value, result.symbols);
      }
      layout = {};
    }
  }
  Type element = importDType(type["dtype"].getString("dtype"));
  StorageScope scope = importScope(type["storage_scope"]);
  int64_t alignment = type.getInt("data_alignment");
  if (!graph.hasFailed())
    result.type = TensorType::getChecked(
        [&] { return emitError(); }, b.getContext(), ArrayRef(shape), element,
        scope, ArrayRef(strides), offset,
        alignment > 0 ? uint64_t(alignment) : kDefaultAlignment, layout);
  if (!result.type)
    return {TensorType::get({}, element, scope), {}};
  return result;
}

} // namespace mlir::tirx::tvm
