//===- Dialect.cpp - The tirx_ptx dialect ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "TIRx/Dialect/TIRx/IR/DialectInterfaces.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tirx::ptx;

static constexpr StringLiteral kModifiersName = "modifiers";
static constexpr StringLiteral kSegmentsName = "operandSegmentSizes";
static constexpr StringLiteral kSinksName = "sinks";
static constexpr StringLiteral kAttrsName = "attrs";

/// `lt.f32`, in quotes if it is not an identifier.
static ParseResult parseModifiers(AsmParser &parser,
                                  SmallVectorImpl<Modifier> &modifiers) {
  SMLoc loc = parser.getCurrentLocation();
  std::string text;
  if (parser.parseKeywordOrString(&text))
    return failure();
  if (text.empty())
    return success();
  for (StringRef spelling : llvm::split(text, '.')) {
    std::optional<Modifier> modifier = symbolizeModifier(spelling);
    if (!modifier)
      return parser.emitError(loc, "unknown PTX modifier '.")
             << spelling << "'";
    modifiers.push_back(*modifier);
  }
  return success();
}

static void printModifiers(AsmPrinter &printer, ArrayRef<Modifier> modifiers) {
  printer.printKeywordOrString(stringifyModifiers(modifiers));
}

#include "TIRx/Dialect/PTX/IR/Dialect.cpp.inc"
#include "TIRx/Dialect/PTX/IR/Interfaces.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "TIRx/Dialect/PTX/IR/Attributes.cpp.inc"

void PTXDialect::initialize() {
  addAttributes<ModifiersAttr>();
  registerPTXDialectOperations(this);
  addInterfaces<AlwaysInlineInterface, VersionedBytecodeInterface>();
}

static void addSegments(Builder &builder, OperationState &state,
                        size_t numInputs, bool hasGuard, size_t numPreserved) {
  state.addAttribute(
      kSegmentsName,
      builder.getDenseI32ArrayAttr({static_cast<int32_t>(numInputs), hasGuard,
                                    static_cast<int32_t>(numPreserved)}));
}

void tirx::ptx::detail::buildInstruction(OpBuilder &builder,
                                         OperationState &state,
                                         TypeRange resultTypes,
                                         ArrayRef<Modifier> modifiers,
                                         ValueRange inputs,
                                         const InstructionOptions &options) {
  state.addTypes(resultTypes);
  state.addOperands(inputs);
  if (options.guard)
    state.addOperands(options.guard);
  state.addOperands(options.preserved);
  state.addAttribute(kModifiersName, builder.getAttr<ModifiersAttr>(modifiers));
  addSegments(builder, state, inputs.size(), !!options.guard,
              options.preserved.size());
  if (!options.sinks.empty())
    state.addAttribute(kSinksName, builder.getDenseI32ArrayAttr(options.sinks));
}

InstructionOpInterface tirx::ptx::createInstruction(
    OpBuilder &builder, Location loc, const Instruction &instruction,
    TypeRange resultTypes, ArrayRef<Modifier> modifiers, ValueRange inputs,
    const InstructionOptions &options) {
  OperationState state(
      loc,
      (PTXDialect::getDialectNamespace() + "." + instruction.mnemonic).str());
  detail::buildInstruction(builder, state, resultTypes, modifiers, inputs,
                           options);
  return cast<InstructionOpInterface>(builder.create(state));
}

/// modifiers? `(` inputs `)` (`if` guard (`else` preserved)?)? (`attrs` dict)?
/// attr-dict (`:` function-type)?
ParseResult tirx::ptx::detail::parseInstruction(OpAsmParser &parser,
                                                OperationState &state) {
  Builder &builder = parser.getBuilder();
  SmallVector<Modifier> modifiers;
  if (failed(parser.parseOptionalLParen()) &&
      (parseModifiers(parser, modifiers) || parser.parseLParen()))
    return failure();

  SMLoc loc = parser.getCurrentLocation();
  SmallVector<OpAsmParser::UnresolvedOperand> inputs, guard, preserved;
  if (parser.parseOperandList(inputs) || parser.parseRParen())
    return failure();
  if (succeeded(parser.parseOptionalKeyword("if")) &&
      (parser.parseOperand(guard.emplace_back()) ||
       (succeeded(parser.parseOptionalKeyword("else")) &&
        parser.parseOperandList(preserved))))
    return failure();

  DictionaryAttr attrs;
  FunctionType type = builder.getFunctionType({}, {});
  if ((succeeded(parser.parseOptionalKeyword(kAttrsName)) &&
       parser.parseAttribute(attrs, kAttrsName, state.attributes)) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      (succeeded(parser.parseOptionalColon()) && parser.parseType(type)))
    return failure();

  state.addTypes(type.getResults());
  state.addAttribute(kModifiersName, builder.getAttr<ModifiersAttr>(modifiers));
  addSegments(builder, state, inputs.size(), !guard.empty(), preserved.size());
  return failure(
      parser.resolveOperands(inputs, type.getInputs(), loc, state.operands) ||
      parser.resolveOperands(guard, builder.getI1Type(), state.operands) ||
      (!preserved.empty() &&
       parser.resolveOperands(preserved, type.getResults(), loc,
                              state.operands)));
}

void tirx::ptx::detail::printInstruction(Operation *operation,
                                         OpAsmPrinter &printer) {
  auto op = cast<InstructionOpInterface>(operation);
  if (ArrayRef<Modifier> modifiers = op.getModifiersAttr().getValues();
      !modifiers.empty()) {
    printer << ' ';
    printModifiers(printer, modifiers);
  }
  printer << '(' << op.getInputs() << ')';
  if (op.getGuard())
    printer << " if " << op.getGuard();
  if (!op.getPreserved().empty())
    printer << " else " << op.getPreserved();
  if (DictionaryAttr attrs = getCallAttrs(op))
    printer << " attrs " << attrs;
  printer.printOptionalAttrDict(op->getAttrs(),
                                {kModifiersName, kSegmentsName, kAttrsName});
  if (op.getInputs().empty() && op->getNumResults() == 0)
    return;
  printer << " : ";
  printer.printFunctionalType(op.getInputs().getTypes(), op->getResultTypes());
}

Speculation::Speculatability
tirx::ptx::detail::getSpeculatability(const Instruction &instruction) {
  // No arithmetic instruction traps, not even a division by zero.
  return instruction.effects == Effects::None ? Speculation::Speculatable
                                              : Speculation::NotSpeculatable;
}

void tirx::ptx::detail::getEffects(
    Operation *operation,
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  auto op = cast<InstructionOpInterface>(operation);
  const Instruction &instruction = op.getInstruction();
  if (instruction.effects == Effects::None)
    return;
  effects.emplace_back(MemoryEffects::Read::get());
  if (instruction.effects != Effects::Read ||
      instruction.getEffects(getVariant(op)) != Effects::Read)
    effects.emplace_back(MemoryEffects::Write::get());
}
