//===- Dialect.cpp - The tirx_ptx dialect ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/PTX/IR/InstructionBuilder.h"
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

Modifier tirx::ptx::getElementModifier(Type type) {
  return llvm::TypeSwitch<Type, Modifier>(type)
      .Case([](Float16Type) { return Modifier::f16; })
      .Case([](BFloat16Type) { return Modifier::bf16; })
      .Case([](FloatTF32Type) { return Modifier::tf32; })
      .Case([](Float32Type) { return Modifier::f32; })
      .Case([](Float8E4M3FNType) { return Modifier::e4m3; })
      .Case([](Float8E5M2Type) { return Modifier::e5m2; })
      .Default(Modifier::None);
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

void tirx::ptx::forEachField(
    InstructionOpInterface op, const ResolvedForm &resolved,
    function_ref<void(const Field &, NamedOperand)> visit) {
  OperandRange inputs = op.getInputs();
  ResultRange outputs = op->getResults();
  DenseI32ArrayAttr sinks = op.getSinksAttr();
  for (const Field &field : resolved.getFields()) {
    size_t numInputs = field.spec->isInput() ? field.numRegisters : 0;
    size_t numOutputs = field.spec->isOutput() ? field.numRegisters : 0;
    if (sinks && field.spec->maySink &&
        field.spec->kind == OperandSpec::Kind::Source)
      numInputs -= sinks.size();
    visit(field,
          {inputs.take_front(numInputs), outputs.take_front(numOutputs)});
    inputs = inputs.drop_front(numInputs);
    outputs = outputs.drop_front(numOutputs);
  }
}

NamedOperand tirx::ptx::getNamedOperand(InstructionOpInterface op,
                                        StringRef name) {
  NamedOperand found{op.getInputs().take_front(0),
                     op->getResults().take_front(0)};
  forEachField(op, resolveForm(op),
               [&](const Field &field, NamedOperand operand) {
                 if (field.spec->name == name)
                   found = operand;
               });
  return found;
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

  // Alias analysis takes an integer for an address of its own, so an effect is
  // only put on a pointer.
  auto add = [&](MemoryEffects::Effect *effect, OpOperand &address) {
    if (address.get().getType().isInteger())
      effects.emplace_back(effect);
    else
      effects.emplace_back(effect, &address);
  };
  ResolvedForm resolved = resolveForm(op);
  forEachField(op, resolved, [&](const Field &field, NamedOperand operand) {
    if (field.spec->isRead)
      add(MemoryEffects::Read::get(), *operand.inputs.getBase());
    if (field.spec->isWritten)
      add(MemoryEffects::Write::get(), *operand.inputs.getBase());
  });

  // An effect on no value is one on all memory, which no access may cross.
  if (Effects kind = instruction.getEffects(resolved);
      kind == Effects::Hidden || kind == Effects::Ordered) {
    effects.emplace_back(MemoryEffects::Read::get());
    effects.emplace_back(MemoryEffects::Write::get());
  }
}
