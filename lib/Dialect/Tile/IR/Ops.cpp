//===- Ops.cpp - The tirx_tile dialect ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/Tile/IR/Ops.h"

#include "TIRx/Dialect/TIRx/IR/DialectInterfaces.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/TypeSwitch.h"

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

SmallVector<int64_t> tile::getTileShape(Value tile) {
  SmallVector<int64_t> shape(getTensorType(tile).getShape());
  if (isa<tirx::TensorType>(tile.getType()))
    return shape;
  llvm::fill(shape, ShapedType::kDynamic);
  if (auto region = tile.getDefiningOp<RegionOp>())
    for (auto [size, extent] : llvm::zip(shape, region.getExtents()))
      size = getConstantIntValue(extent).value_or(size);
  return shape;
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

void tile::detail::buildTileOp(OpBuilder &builder, OperationState &state,
                               ExecScope scope, ArrayRef<Value> arguments,
                               const Options &options) {
  llvm::copy_if(arguments, std::back_inserter(state.operands),
                [](Value argument) { return argument != nullptr; });
  size_t numArguments = state.operands.size();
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
      builder.getDenseI32ArrayAttr({static_cast<int32_t>(numArguments),
                                    static_cast<int32_t>(names.size())}));
  if (state.name.hasTrait<OpTrait::OneRegion>())
    state.addRegion();
}

TileOpInterface tile::createTileOp(OpBuilder &builder, Location loc,
                                   StringRef mnemonic, ExecScope scope,
                                   ValueRange arguments, const Options &options,
                                   ArrayRef<NamedAttribute> attributes) {
  OperationState state(
      loc, (TileDialect::getDialectNamespace() + "." + mnemonic).str());
  state.addAttributes(attributes);
  detail::buildTileOp(builder, state, scope, llvm::to_vector(arguments),
                      options);
  return cast<TileOpInterface>(builder.create(state));
}

void tile::detail::getTileEffects(
    TileOpInterface op,
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  MemoryEffects::Effect *read = MemoryEffects::Read::get(),
                        *write = MemoryEffects::Write::get();
  bool accumulates = llvm::TypeSwitch<Operation *, bool>(op)
                         .Case<SumOp, MaxOp, MinOp, ReduceNegateOp>(
                             [](auto sum) { return sum.getAccumulate(); })
                         .Default(false);
  const Signature &signature = op.getSignature();
  size_t numArguments = op.getArguments().size();
  bool writesMemory = false;
  for (auto [spec, operand] :
       llvm::zip(signature.getPresent(numArguments), op->getOpOperands())) {
    tirx::TensorType type = getTensorType(operand.get());
    if (type && (spec->isRead || accumulates))
      effects.emplace_back(read, &operand);
    if (type && spec->isWritten) {
      effects.emplace_back(write, &operand);
      writesMemory |= type.getScope() != StorageScope::Local;
    }
  }

  // A variant may do anything with an option. An mbarrier may also be given as
  // an integer, which alias analysis cannot follow.
  bool touchesAll = signature.synchronises && writesMemory &&
                    op.getScope() != ExecScope::Thread;
  for (auto [index, operand] :
       llvm::enumerate(op->getOpOperands().drop_front(numArguments))) {
    if (!operand.get().getType().isIntOrIndexOrFloat()) {
      effects.emplace_back(read, &operand);
      effects.emplace_back(write, &operand);
    } else if (const OptionSpec *spec = signature.findOption(
                   cast<StringAttr>(op.getOptionNamesAttr()[index]))) {
      touchesAll |= spec->type == OptionSpec::Type::Address;
    }
  }
  // An effect on no value is one on all memory, which no access may cross.
  if (touchesAll) {
    effects.emplace_back(read);
    effects.emplace_back(write);
  }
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

static ParseResult parseYieldedType(OpAsmParser &parser, Type &type) {
  type = parser.getBuilder().getI1Type();
  return failure(succeeded(parser.parseOptionalColon()) &&
                 parser.parseType(type));
}

static void printYieldedType(OpAsmPrinter &printer, Operation *, Type type) {
  if (!type.isSignlessInteger(1))
    printer << " : " << type;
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

#define GET_OP_CLASSES
#include "TIRx/Dialect/Tile/IR/Ops.cpp.inc"
