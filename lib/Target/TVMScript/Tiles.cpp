//===- Tiles.cpp - Print tile primitives ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Printer.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::tirx::script {

void Printer::printTileOptions(tile::TileOpInterface op, Exprs &arguments) {
  if (StringAttr variant = op.getVariantAttr())
    arguments.push_back(keyword("dispatch", quoted(variant)));
  llvm::MapVector<StringRef, Exprs> options;
  for (auto [name, option] : tile::getOptions(op)) {
    auto value = dyn_cast<Value>(option);
    options[name].push_back(value
                                ? printArgument(value)
                                : printAttribute(cast<Attribute>(option), op));
  }
  // TVM's pairs of floats round toward zero unless told otherwise.
  if (isa<tile::AddOp, tile::SubOp, tile::MulOp, tile::FmaOp>(op))
    options.insert({"rounding_mode", {quoted("rn")}});
  auto sorted = options.takeVector();
  llvm::sort(sorted, llvm::less_first());
  for (auto &[name, values] : sorted) {
    // TVM would pass over these, and copy all of the tile.
    bool limitsCopy =
        name == "masked" || (name == "predicate" && isa<tile::CopyOp>(op));
    if (!isIdentifier(name) || isa<tile::SelectOp>(op) || limitsCopy)
      refuse(op, "option '" + name + "'");
    if (name == "src_selector") {
      Exprs pairs;
      for (size_t index = 0; index + 1 < values.size(); index += 2)
        pairs.push_back(tuple({values[index], values[index + 1]}));
      values = {list(std::move(pairs))};
    }
    arguments.push_back(
        keyword(name, values.size() == 1 ? values.front() : list(values)));
  }
}

Expr Printer::printTile(tile::TileOpInterface op) {
  if (isa<tile::MapOp>(op))
    return refuse(op);
  StringRef name = op->getName().stripDialect();
  Type element =
      tile::getTensorType(op.getArguments().front()).getElementType();
  Exprs arguments, keywords;
  for (Value argument : op.getArguments())
    arguments.push_back(
        printArgument(argument, argument.getType() == getValueType(element)
                                    ? getElementSign(element)
                                    : Sign::Signed));

  // Gives names to the arguments from `first` on.
  auto nameArguments = [&](size_t first, ArrayRef<StringRef> keys) {
    for (auto [key, value] :
         llvm::zip(keys, llvm::drop_begin(arguments, first)))
      keywords.push_back(keyword(key, value));
    arguments.resize(first);
  };
  auto addFlag = [&](StringRef attribute, StringRef key) {
    if (op->hasAttr(attribute))
      keywords.push_back(keyword(key, boolean(true)));
  };
  if (isa<tile::SqrtOp, tile::ExpOp, tile::Exp2Op, tile::Log2Op>(op))
    nameArguments(2, {"scale", "bias"});
  if (isa<tile::UnaryReduceOp>(op))
    nameArguments(3, {"scale", "bias"});
  if (isa<tile::GemmOp>(op)) {
    arguments.resize(6, atom("1.0"));
    nameArguments(4, {"alpha", "beta"});
    addFlag("transpose_a", "transpose_A");
    addFlag("transpose_b", "transpose_B");
  }
  if (isa<tile::GemmAsyncOp>(op)) {
    nameArguments(arguments.size() - 1, {"accum"});
    addFlag("transpose_a", "transA");
    addFlag("transpose_b", "transB");
  }
  for (StringRef attribute : {"first", "second", "function", "reduction"})
    if (auto function = op->getAttrOfType<StringAttr>(attribute))
      arguments.push_back(quoted(function));
  if (auto axes = op->getAttrOfType<DenseI64ArrayAttr>("axes");
      axes && axes.asArrayRef() != ArrayRef<int64_t>(-1)) {
    Exprs numbers;
    llvm::append_range(numbers, llvm::map_range(axes.asArrayRef(), number));
    keywords.push_back(keyword(
        op->hasAttr("reduction") ? "reduce_axes" : "axes", tuple(numbers)));
  }
  addFlag("accumulate", "accum");
  addFlag("reverse", "reverse1");

  if (auto select = dyn_cast<tile::SelectOp>(*op)) {
    Region &condition = select.getCondition();
    if (!inlining.isExpression(condition))
      return refuse(op, "statements in a condition");
    nest(op, [&] {
      std::vector<std::string> indices;
      for (Value index : condition.getArguments())
        indices.push_back(bind(index, "i"));
      arguments.push_back(
          lambda(indices, printValue(condition.front().back().getOperand(0))));
    });
  }
  llvm::append_range(arguments, keywords);
  printTileOptions(op, arguments);
  Expr module = atom("Tx");
  if (op.getScope() != ExecScope::Thread)
    module = member(module, stringifyEnum(op.getScope()));
  return call(member(module, name), std::move(arguments));
}

} // namespace mlir::tirx::script
