//===- Tiles.cpp - Import tile primitives ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

#include "TIRx/Dialect/Tile/IR/Ops.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::tirx::tvm {

static StringRef getPrimitive(Node op) {
  StringRef name = op.getString();
  name.consume_front("tirx.tile.");
  return name;
}

static bool isTile(Node node) {
  return node.is(Kind::TensorRegion) ||
         (node.is(Kind::Var) && node["ty"].is(Kind::BufferType));
}

Value Importer::importTileArgument(Node node, ArrayRef<Node> others) {
  if (node.is(Kind::TensorRegion))
    return importRegion(node);
  if (node.is(Kind::Float))
    return createFloatConstant(b, b.getLoc(), b.getF32Type(), node.getFloat());
  if (node.is(Kind::Int) || node.is(Kind::Bool))
    return createIntConstant(
        b, b.getLoc(),
        b.getIntegerType(llvm::isInt<32>(node.getInt()) ? 32 : 64),
        node.getInt());
  if (!node["ty"].is(Kind::PrimType))
    return importValue(node);

  // A scalar is signed, unless a tile has elements of its width that are not.
  Type dtype = getDType(node);
  bool isWidened =
      dtype.isUnsignedInteger() && getBitWidth(dtype) < 64 &&
      llvm::none_of(
          others,
          [&](Node other) {
            return other.is(Kind::TensorRegion) &&
                   importDType(other["source"]["ty"]["dtype"].getString(
                       "dtype")) == dtype;
          });
  return importAs(node, isWidened ? b.getI64Type() : dtype);
}

void Importer::importTileOption(StringAttr name, Node node,
                                tile::Options &options, bool isInList) {
  Visit visit(*this, node, attributeDepth, 4);
  if (!visit || !node)
    return;
  if (node.is(Kind::Array)) {
    for (Node element : node.getElements())
      importTileOption(name, element, options, /*isInList=*/true);
  } else if (node.is(Kind::String) || node.is(Kind::StringImm)) {
    options.emplace_back(name, b.getStringAttr(getText(node)));
  } else if (std::optional<int64_t> constant = matchConstant(node);
             constant && !isInList) {
    options.emplace_back(name, b.getI64IntegerAttr(*constant));
  } else {
    options.emplace_back(name, node.is(Kind::Int) ? importTileArgument(node, {})
                                                  : importValue(node));
  }
}

void Importer::importTilePrimitive(Node node) {
  StringRef name = getPrimitive(node["op"]);
  SmallVector<Node> nodes = node["args"].getElements();
  auto at = [&](size_t index) {
    return index < nodes.size() ? nodes[index] : node.getNone();
  };
  SmallVector<Value> arguments;
  auto addArguments = [&](size_t count) {
    for (size_t index = 0; index < count; ++index)
      arguments.push_back(importTileArgument(at(index), nodes));
  };
  auto addScaling = [&](Node bias, Node scale) {
    if (scale)
      arguments.push_back(importTileArgument(scale, nodes));
    else if (bias)
      arguments.push_back(createIntConstant(b, b.getLoc(), b.getI32Type(), 1));
    if (bias)
      arguments.push_back(importTileArgument(bias, nodes));
  };

  NamedAttrList attributes;
  auto addFlag = [&](StringRef key, Node flag) {
    if (getConstant(flag, "a flag") != 0)
      attributes.set(key, b.getUnitAttr());
  };
  auto addName = [&](StringRef key, Node op) {
    StringRef text = getPrimitive(op);
    if (key != "reduction")
      text = llvm::StringSwitch<StringRef>(text)
                 .Case("max", "maximum")
                 .Case("min", "minimum")
                 .Default(text);
    attributes.set(key, b.getStringAttr(text));
  };
  auto addAxes = [&](Node axes) {
    attributes.set("axes", b.getDenseI64ArrayAttr(llvm::map_to_vector(
                               axes.getElements(), [&](Node axis) {
                                 return getConstant(axis, "an axis");
                               })));
  };
  auto isOneOf = [&](StringRef names) {
    return llvm::is_contained(llvm::split(names, ' '), name);
  };

  if (name == "zero") {
    addArguments(1);
    arguments.push_back(createIntConstant(b, b.getLoc(), b.getI32Type(), 0));
    name = "fill";
  } else if (isOneOf("fill memset")) {
    addArguments(2);
    name = isTile(at(1)) ? "cast" : "fill";
  } else if (isOneOf("copy copy_async permute_layout cast reciprocal silu")) {
    addArguments(2);
  } else if (isOneOf("sqrt exp exp2 log2")) {
    addArguments(2);
    addScaling(at(2), at(3));
  } else if (isOneOf("add sub mul fdiv maximum minimum select")) {
    addArguments(3);
  } else if (name == "fma") {
    addArguments(4);
  } else if (name == "binary_chain") {
    addArguments(4);
    addName("first", at(4));
    addName("second", at(5));
    addFlag("reverse", at(6));
  } else if (isOneOf("sum max min reduce_negate")) {
    addArguments(2);
    addAxes(at(2));
    addFlag("accumulate", at(3));
    if (name == "reduce_negate")
      addName("reduction", at(4));
  } else if (isOneOf("unary_reduce binary_reduce")) {
    bool isUnary = name == "unary_reduce";
    addArguments(isUnary ? 3 : 4);
    addName("function", at(arguments.size()));
    addName("reduction", at(arguments.size() + 1));
    addAxes(at(isUnary ? 7 : 6));
    if (isUnary)
      addScaling(at(5), at(6));
  } else if (isOneOf("gemm gemm_async")) {
    size_t numTiles = name == "gemm" ? 4 : nodes.size() == 8 ? 5 : 3;
    addArguments(numTiles);
    addFlag("transpose_a", at(numTiles));
    addFlag("transpose_b", at(numTiles + 1));
    for (size_t index = numTiles + 2; index < nodes.size(); ++index)
      arguments.push_back(importTileArgument(at(index), {}));
    if (name == "gemm_async" && isValueType(arguments.back().getType()))
      arguments.back() = convert(b, arguments.back(),
                                 arguments.back().getType(), b.getI1Type());
  } else {
    emitError() << "'" << name << "' is not a tile primitive that is supported";
  }

  tile::Options options;
  for (auto [key, value] : node["config"].getEntries())
    if (StringRef text = getText(key); !text.empty())
      importTileOption(b.getStringAttr(text), value, options, false);
  if (Node variant = node["dispatch"])
    attributes.set("variant", b.getStringAttr(getText(variant)));
  ExecScope scope = importExecScope(node["scope"]);
  if (graph.hasFailed())
    return;

  auto select = dyn_cast<tile::SelectOp>(*tile::createTileOp(
      b, b.getLoc(), name, scope, arguments, options, attributes));
  if (!select)
    return;
  Block &block = select.getCondition().emplaceBlock();
  buildIn(block, [&] {
    for (Node index : at(3)["vars"].getElements())
      bind(index, block.addArgument(b.getI32Type(), getNamedLocation(index)));
    tile::YieldOp::create(b, importCondition(at(3)["pred"]));
  });
}

ExecScope Importer::importExecScope(Node scope) {
  static constexpr ExecScope kinds[] = {ExecScope::Cluster, ExecScope::CTA,
                                        ExecScope::Warpgroup, ExecScope::Warp,
                                        ExecScope::Thread};
  constexpr int64_t firstKind = 2;
  auto kind = static_cast<uint64_t>(scope.getInt("kind") - firstKind);
  if (kind < std::size(kinds))
    return kinds[kind];
  emitError() << "this is not a scope that a tile primitive can have";
  return ExecScope::Thread;
}

} // namespace mlir::tirx::tvm
