//===- Functions.cpp - Import modules, functions and parameters -----------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

#include "TIRx/Import/TVMJSON.h"
namespace mlir::tirx::tvm {

static Node findAttribute(Node function, StringRef name) {
  for (auto [key, value] : function["attrs"].getEntries())
    if (key.is(Kind::String) && key.getString() == name)
      return value;
  return function.getNone();
}

FuncOp Importer::declareFunction(Node node, StringRef name) {
  Visit visit = visitExpression(node);
  if (!node.is(Kind::PrimFunc))
    reportUnknown(node, "a TIRx function or a module of them");
  SmallVector<Node> parameters = node["params"].getElements();
  SmallVector<Type> inputs;
  for (Node parameter : parameters) {
    Node type = parameter["ty"];
    inputs.push_back(type.is(Kind::BufferType)
                         ? importTensorType(type, /*isParameter=*/true).type
                         : importType(type));
    if (!inputs.back()) {
      emitError() << "the parameter '" << getText(parameter["name"])
                  << "' has no type";
      inputs.back() = b.getNoneType();
    }
  }
  Type result = importType(node["ret_type"]);
  Node symbol = findAttribute(node, "global_symbol");
  auto op = FuncOp::create(
      b, symbol ? getText(symbol) : name,
      b.getFunctionType(inputs, result ? TypeRange(result) : TypeRange()));
  if (!symbol && name != "main")
    op.setPrivate();
  if (result && result.isInteger() &&
      importDType(node["ret_type"].getString("dtype")).isUnsignedInteger())
    op.setResultAttr(0, TIRxDialect::kUnsignedAttrName, b.getUnitAttr());

  Block &body = op.getBody().emplaceBlock();
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    body.addArgument(inputs[index], getNamedLocation(parameter));
    if (inputs[index].isInteger() &&
        getElementTypeOrSelf(getDType(parameter)).isUnsignedInteger())
      op.setArgAttr(index, TIRxDialect::kUnsignedAttrName, b.getUnitAttr());
  }
  return op;
}

/// A variable in a parameter's type is bound by the first tensor that has it.
/// Every other symbol must then agree with what the caller passed.
void Importer::bindParameters(ArrayRef<Node> parameters, FuncOp op) {
  for (auto [parameter, argument] :
       llvm::zip_equal(parameters, op.getArguments()))
    if (!isa<TensorType>(argument.getType()))
      bind(parameter, argument);

  struct Claim {
    Node parameter, expression;
    Value actual;
  };
  SmallVector<Claim> claims;
  for (auto [parameter, argument] :
       llvm::zip_equal(parameters, op.getArguments())) {
    if (!isa<TensorType>(argument.getType()))
      continue;
    for (auto [position, symbol] : llvm::enumerate(
             importTensorType(parameter["ty"], /*isParameter=*/true).symbols)) {
      Type dtype = getElementTypeOrSelf(getDType(symbol));
      bool binds = symbol.is(Kind::Var) && !bindings.count(symbol.getIndex());
      Value actual = SymbolOp::create(
          b, binds ? getNamedLocation(symbol) : b.getLoc(),
          b.getIntegerType(binds && dtype.isSignlessInteger(32) ? 32 : 64),
          argument, position);
      if (binds)
        bind(symbol, convert(b, actual, actual.getType(), dtype));
      else
        claims.push_back({parameter, symbol, actual});
    }
  }
  for (auto [parameter, expression, actual] : claims) {
    Value agrees = arith::CmpIOp::create(b, arith::CmpIPredicate::eq, actual,
                                         importAs(expression, b.getI64Type()));
    AssertOp::create(b, agrees,
                     ("a size, stride or offset of '" +
                      getText(parameter["name"]) +
                      "' does not fit the other arguments")
                         .str(),
                     "ValueError");
  }

  // A view gives the symbols the types that the author computes with.
  for (auto [parameter, argument] :
       llvm::zip_equal(parameters, op.getArguments())) {
    if (!isa<TensorType>(argument.getType()))
      continue;
    auto [type, symbols] = importTensorType(parameter["ty"]);
    Value tensor = argument;
    if (!symbols.empty())
      tensor = DeclTensorOp::create(
          b, argument.getLoc(), type, DataOp::create(b, argument),
          llvm::map_to_vector(
              symbols, [&](Node symbol) { return importIndex(symbol); }));
    bind(parameter, tensor);
  }
}

void Importer::importReturn(Node node) {
  Node value = node["value"];
  if (function.result && !function.kernel) {
    Type type = cast<TensorType>(function.result.getType()).getElementType();
    bool isNumber = isValueType(function.op.getResultTypes().front());
    StoreOp::create(b,
                    isNumber
                        ? importAs(value, type)
                        : ReinterpretOp::create(b, type, importPointer(value)),
                    function.result, ValueRange());
  } else if (value && matchConstant(value) != 0) {
    emitError() << (function.kernel ? "a kernel" : "a function with no result")
                << " can only return 0";
  }
  if (function.kernel)
    ExitOp::create(b);
  else
    function.exit.leave(b);
}

void Importer::defineFunction(Node node, FuncOp op) {
  Visit visit = visitExpression(node);
  function = {};
  function.op = op;
  for (Node entry :
       findAttribute(node, "tirx.kernel_launch_params").getElements()) {
    if (getText(entry) == "tirx.use_programtic_dependent_launch")
      function.launchAttributes.set("dependent_launch", b.getUnitAttr());
    if (getText(entry) == "tirx.use_cooperative_launch")
      function.launchAttributes.set("cooperative", b.getUnitAttr());
  }
  SmallVector<Node> parameters = node["params"].getElements();
  if (!visit)
    return;

  buildIn(op.front(), [&] {
    // `Return` may be anywhere, so it leaves its value in a scalar.
    Type type = op.getNumResults() == 0 ? Type() : op.getResultTypes().front();
    if (type) {
      Type element = isValueType(type) ? type : b.getI64Type();
      if (op.getResultAttr(0, TIRxDialect::kUnsignedAttrName))
        element = b.getIntegerType(getBitWidth(type), /*isSigned=*/false);
      function.result = AllocTensorOp::create(
          b, TensorType::get({}, element, StorageScope::Local), ValueRange());
    }
    bindParameters(parameters, op);
    importStatement(node["body"]);
    function.exit.wrap(b, std::next(op.front().begin(), type ? 1 : 0));
    if (type)
      ReturnOp::create(
          b,
          reinterpret(b, b.getLoc(),
                      LoadOp::create(b, function.result, ValueRange()), type));
    else
      ReturnOp::create(b);
  });
}

OwningOpRef<ModuleOp> Importer::importRoot(Node root) {
  b.setLoc(root.getFileLocation());
  OwningOpRef<ModuleOp> module = ModuleOp::create(b);
  // The settings under which TVM compiles, and so kernels were tuned.
  TIRxDialect &dialect = getTIRxDialect(*module);
  dialect.getFastMathAttrHelper().setAttr(*module, b.getUnitAttr());
  dialect.getFtzAttrHelper().setAttr(*module, b.getUnitAttr());
  dialect.getRegisterUsageLevelAttrHelper().setAttr(
      *module, b.getI64IntegerAttr(kTVMRegisterUsageLevel));

  b.setInsertionPointToEnd(module->getBody());
  SmallVector<std::pair<Node, FuncOp>> declared;
  if (!root.is(Kind::IRModule))
    declared.emplace_back(root, declareFunction(root, "main"));
  for (auto [variable, node] : root.find("functions").getEntries())
    declared.emplace_back(
        node, functions[variable.getIndex()] =
                  declareFunction(node, getText(variable["name_hint"])));
  for (auto [node, op] : declared)
    defineFunction(node, op);
  return module;
}

} // namespace mlir::tirx::tvm
