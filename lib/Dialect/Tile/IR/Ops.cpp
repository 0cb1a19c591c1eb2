//===- Ops.cpp - The tirx_tile dialect ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/Tile/IR/Ops.h"

#include "TIRx/Dialect/TIRx/IR/DialectInterfaces.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::tile;

#include "TIRx/Dialect/Tile/IR/Dialect.cpp.inc"
#include "TIRx/Dialect/Tile/IR/Interfaces.cpp.inc"

void TileDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "TIRx/Dialect/Tile/IR/Ops.cpp.inc"
      >();
  addInterfaces<AlwaysInlineInterface, VersionedBytecodeInterface>();
}

tirx::TensorType tile::getTensorType(Value argument) {
  if (auto region = dyn_cast<RegionType>(argument.getType()))
    return region.getTensorType();
  return dyn_cast<tirx::TensorType>(argument.getType());
}

Options tile::getOptions(TileOpInterface op) {
  Options options;
  if (DictionaryAttr constants = op.getOptionsAttr())
    for (NamedAttribute entry : constants)
      options.emplace_back(entry.getName(), entry.getValue());
  for (auto [index, value] : llvm::enumerate(op.getOptionValues()))
    options.emplace_back(cast<StringAttr>(op.getOptionNamesAttr()[index]),
                         value);
  return options;
}

TileOpInterface tile::createTileOp(OpBuilder &builder, Location loc,
                                   StringRef mnemonic, ExecScope scope,
                                   ValueRange arguments, const Options &options,
                                   ArrayRef<NamedAttribute> attributes) {
  OperationState state(
      loc, (TileDialect::getDialectNamespace() + "." + mnemonic).str(),
      arguments, TypeRange(), attributes);
  NamedAttrList constants;
  SmallVector<Attribute> names;
  for (auto [name, option] : options) {
    if (auto value = dyn_cast<Value>(option)) {
      names.push_back(name);
      state.addOperands(value);
    } else {
      constants.set(name, cast<Attribute>(option));
    }
  }
  state.addAttribute("scope", builder.getAttr<ExecScopeAttr>(scope));
  if (!constants.empty())
    state.addAttribute("options", builder.getDictionaryAttr(constants));
  if (!names.empty())
    state.addAttribute("option_names", builder.getArrayAttr(names));
  state.addAttribute(
      CopyOp::getOperandSegmentSizeAttr(),
      builder.getDenseI32ArrayAttr({static_cast<int32_t>(arguments.size()),
                                    static_cast<int32_t>(names.size())}));
  if (state.name.getStringRef() == SelectOp::getOperationName())
    state.addRegion();
  return cast<TileOpInterface>(builder.create(state));
}

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

static ParseResult parseScope(OpAsmParser &parser, ExecScopeAttr &attr) {
  FailureOr<ExecScope> scope = FieldParser<ExecScope>::parse(parser);
  if (succeeded(scope))
    attr = ExecScopeAttr::get(parser.getContext(), *scope);
  return ParseResult(scope);
}

static void printScope(OpAsmPrinter &printer, Operation *, ExecScopeAttr attr) {
  printer << attr.getValue();
}

static ParseResult
parseOptions(OpAsmParser &parser, DictionaryAttr &options,
             ArrayAttr &valueNames,
             SmallVectorImpl<OpAsmParser::UnresolvedOperand> &values,
             SmallVectorImpl<Type> &types) {
  if (failed(parser.parseOptionalKeyword("with")))
    return success();
  Builder &builder = parser.getBuilder();
  NamedAttrList constants;
  SmallVector<Attribute> names;
  auto parseOption = [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    std::string name;
    if (parser.parseKeywordOrString(&name) || parser.parseEqual())
      return failure();
    if (name.empty() || constants.get(name))
      return parser.emitError(loc, "expected the name of a new option");
    OpAsmParser::UnresolvedOperand operand;
    OptionalParseResult isValue = parser.parseOptionalOperand(operand);
    if (Attribute constant; !isValue.has_value())
      return parser.parseAttribute(constant, name, constants);
    names.push_back(builder.getStringAttr(name));
    values.push_back(operand);
    return failure(*isValue || parser.parseColonType(types.emplace_back()));
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseOption))
    return failure();
  if (!constants.empty())
    options = builder.getDictionaryAttr(constants);
  if (!names.empty())
    valueNames = builder.getArrayAttr(names);
  return success();
}

static void printOptions(OpAsmPrinter &printer, Operation *op, DictionaryAttr,
                         ArrayAttr, ValueRange, TypeRange) {
  Options options = getOptions(cast<TileOpInterface>(op));
  if (options.empty())
    return;
  printer << " with (";
  llvm::interleaveComma(options, printer, [&](const auto &option) {
    printer.printKeywordOrString(option.first);
    if (auto value = dyn_cast<Value>(option.second))
      printer << " = " << value << " : " << value.getType();
    else
      printer << " = " << cast<Attribute>(option.second);
  });
  printer << ')';
}

//===----------------------------------------------------------------------===//
// Verifiers
//===----------------------------------------------------------------------===//

static bool hasSignature(ValueRange arguments, StringRef signature) {
  return llvm::equal(arguments, signature, [](Value argument, char letter) {
    return getTensorType(argument)
               ? letter != 'S'
               : letter != 'T' && !isa<VectorType>(argument.getType());
  });
}

static LogicalResult verifyArguments(TileOpInterface op, StringRef signatures) {
  ArrayAttr names = op.getOptionNamesAttr();
  if ((names ? names.size() : 0) != op.getOptionValues().size())
    return op.emitOpError("needs a name for each option");
  if (op.getScope() < ExecScope::CTA)
    return op.emitOpError() << "expects a scope of at most one CTA, but got '"
                            << op.getScope() << "'";
  auto ways = llvm::split(signatures, ' ');
  if (llvm::any_of(ways, [&](StringRef signature) {
        return hasSignature(op.getArguments(), signature);
      }))
    return success();
  InFlightDiagnostic error = op.emitOpError("expects the arguments (");
  llvm::interleave(
      ways,
      [&](StringRef signature) {
        llvm::interleaveComma(signature, error, [&](char letter) {
          error << (letter == 'T'   ? "tile"
                    : letter == 'S' ? "scalar"
                                    : "tile or scalar");
        });
      },
      [&] { error << ") or ("; });
  return error << ")";
}

/// `source` is the argument that is reduced.
static LogicalResult verifyAxes(TileOpInterface op, unsigned source,
                                ArrayRef<int64_t> axes) {
  auto rank =
      static_cast<int64_t>(getTensorType(op.getArguments()[source]).getRank());
  for (int64_t axis : axes)
    if (axis < -rank || axis >= rank)
      return op.emitOpError() << "cannot reduce axis " << axis << " of " << rank
                              << " dimensions";
  return success();
}

template <typename Op>
static LogicalResult verifyMeaning(Op op) {
  if constexpr (llvm::is_one_of<Op, SumOp, MaxOp, MinOp, ReduceNegateOp>::value)
    return verifyAxes(op, 1, op.getAxes());
  else if constexpr (llvm::is_one_of<Op, UnaryReduceOp, BinaryReduceOp>::value)
    return verifyAxes(op, 0, op.getAxes());
  else
    return success();
}

static LogicalResult verifyMeaning(GemmAsyncOp op) {
  if (!op.getArguments().back().getType().isInteger(1))
    return op.emitOpError("expects an i1 that says whether to accumulate");
  return success();
}

static LogicalResult verifyMeaning(SelectOp op) {
  Block &block = op.getCondition().front();
  SmallVector<Type> indices(getTensorType(op.getArguments()[0]).getRank(),
                            IntegerType::get(op.getContext(), 32));
  if (!llvm::equal(block.getArgumentTypes(), indices) || block.empty() ||
      !isa<tile::YieldOp>(block.back()))
    return op.emitOpError("expects a region that takes an i32 for each "
                          "dimension, and ends in 'tirx_tile.yield'");
  return success();
}

#define GET_OP_CLASSES
#include "TIRx/Dialect/Tile/IR/Ops.cpp.inc"
