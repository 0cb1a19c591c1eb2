//===- InlineAssembly.cpp - Instructions as text --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The one place that writes PTX. Text, constraints and effects all follow from
// the instruction's form.
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

#include "TIRx/Dialect/PTX/IR/Ops.h"
#include "TIRx/Dialect/PTX/IR/Targets.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DebugLog.h"
#include "llvm/Support/FormatVariadic.h"

#define DEBUG_TYPE "convert-tirx-device-to-nvvm"
ALWAYS_ENABLED_STATISTIC(numNative, "Instructions that became ops of NVVM");
ALWAYS_ENABLED_STATISTIC(numAssembled,
                         "Instructions that became inline assembly");

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::ptx;
using Kind = OperandSpec::Kind;

/// The type in which a value of `type` enters or leaves assembly.
static Type getCarrierType(Type type) {
  if (isa<LLVM::LLVMPointerType>(type))
    return IntegerType::get(type.getContext(), 64);
  if (type.isF32() || type.isF64() || type.isInteger(1))
    return type;
  return IntegerType::get(type.getContext(),
                          std::max<int64_t>(getBitWidth(type), 16));
}

static char getConstraint(Type carrier) {
  switch (carrier.getIntOrFloatBitWidth()) {
  case 1:
    return 'b';
  case 16:
    return 'h';
  case 32:
    return carrier.isFloat() ? 'f' : 'r';
  case 64:
    return carrier.isFloat() ? 'd' : 'l';
  default:
    return 'q';
  }
}

static bool isByte(Type type) {
  return isValueType(type) && getBitWidth(type) == 8;
}

/// Splits off a constant that is added to an address.
static std::pair<Value, int64_t> splitOffset(Value address) {
  Value base;
  APInt offset;
  if (auto add = address.getDefiningOp<LLVM::AddOp>();
      add && matchPattern(add.getRhs(), m_ConstantInt(&offset)))
    base = add.getLhs();
  if (auto step = address.getDefiningOp<LLVM::GEPOp>();
      step && step.getElemType().isInteger(8) &&
      step.getDynamicIndices().size() == 1 &&
      matchPattern(step.getDynamicIndices().front(), m_ConstantInt(&offset)))
    base = step.getBase();
  if (!base || !offset.isSignedIntN(32))
    return {address, 0};
  return {base, offset.getSExtValue()};
}

static LLVM::InlineAsmOp createAssembly(ImplicitLocOpBuilder &b,
                                        SmallVector<Type> outputTypes,
                                        ValueRange arguments, StringRef text,
                                        ArrayRef<std::string> constraints,
                                        bool hasEffects) {
  if (outputTypes.size() > 1)
    outputTypes = {
        LLVM::LLVMStructType::getLiteral(b.getContext(), outputTypes)};
  return LLVM::InlineAsmOp::create(
      b, outputTypes, arguments, text, llvm::join(constraints, ","), hasEffects,
      /*is_align_stack=*/false, LLVM::TailCallKind::None,
      LLVM::AsmDialectAttr(), ArrayAttr());
}

static Value getOutput(ImplicitLocOpBuilder &b, Value outputs, size_t place) {
  if (!isa<LLVM::LLVMStructType>(outputs.getType()))
    return outputs;
  return LLVM::ExtractValueOp::create(b, outputs, static_cast<int64_t>(place));
}

namespace {
class AssemblyBuilder {
public:
  /// `operands` and `resultTypes` are those of `op`, converted.
  AssemblyBuilder(OpBuilder &builder, InstructionOpInterface op,
                  ValueRange operands, TypeRange resultTypes)
      : b(op.getLoc(), builder), op(op), resolved(resolveForm(op)),
        fields(resolved.getFields()),
        inputs(operands.take_front(op.getInputs().size())),
        preserved(operands.take_back(op.getPreserved().size())),
        guard(op.getGuard() ? operands[inputs.size()] : Value()),
        resultTypes(resultTypes) {}

  SmallVector<Value> build();

private:
  void numberOutputs();
  std::string writeOperands();
  std::string writeLane(const Field &field, unsigned lane);
  std::string writeAddress(const Field &field);
  std::string writeOutput(const Field &field);
  std::string addInput(Value value, std::optional<unsigned> tiedTo = {});
  std::string declareByte();
  Value takeInput() { return inputs[numInputsTaken++]; }
  Value assemble(StringRef text);

  ImplicitLocOpBuilder b;
  InstructionOpInterface op;
  ResolvedForm resolved;
  SmallVector<Field, 8> fields;
  ValueRange inputs, preserved;
  Value guard;
  TypeRange resultTypes;
  unsigned numInputsTaken = 0, numResultsTaken = 0, numBytes = 0;

  /// For each result, its place among the outputs, unless it is sunk.
  SmallVector<std::optional<unsigned>> places;
  SmallVector<Type> outputTypes;
  SmallVector<Value> arguments;
  SmallVector<std::string> constraints;
  /// What moves bytes into and out of 8-bit registers, which LLVM lacks.
  std::string prologue, epilogue;
};
} // namespace

void AssemblyBuilder::numberOutputs() {
  for (const Field &field : fields) {
    if (!field.spec->isOutput())
      continue;
    ResultRange results =
        op->getResults().slice(places.size(), field.numRegisters);
    bool maySink = field.spec->maySink && !results.use_empty();
    for (OpResult result : results) {
      if (maySink && result.use_empty()) {
        places.emplace_back();
        continue;
      }
      places.emplace_back(outputTypes.size());
      outputTypes.push_back(
          getCarrierType(resultTypes[result.getResultNumber()]));
      constraints.push_back({'=', getConstraint(outputTypes.back())});
    }
  }
}

std::string AssemblyBuilder::addInput(Value value,
                                      std::optional<unsigned> tiedTo) {
  Type carrier =
      tiedTo ? outputTypes[*tiedTo] : getCarrierType(value.getType());
  if (isByte(value.getType()))
    value = resizeLanes(b, b.getLoc(),
                        castBits(b, b.getLoc(), value, b.getI8Type()), 16);
  arguments.push_back(castBits(b, b.getLoc(), value, carrier));
  constraints.push_back(tiedTo ? std::to_string(*tiedTo)
                               : std::string{getConstraint(carrier)});
  return "$" + std::to_string(tiedTo.value_or(constraints.size() - 1));
}

std::string AssemblyBuilder::declareByte() {
  std::string name = "byte" + std::to_string(numBytes++);
  prologue += ".reg .b8 " + name + "; ";
  return name;
}

std::string AssemblyBuilder::writeOutput(const Field &field) {
  unsigned index = numResultsTaken++;
  Value initial = field.spec->kind == Kind::Accumulator ? takeInput() : Value();
  std::optional<unsigned> place = places[index];
  if (!place)
    return "_";
  if (!preserved.empty())
    initial = initial ? LLVM::SelectOp::create(b, guard,
                                               castBits(b, b.getLoc(), initial,
                                                        resultTypes[index]),
                                               preserved[index])
                      : preserved[index];
  if (initial)
    addInput(initial, place);

  std::string name = "$" + std::to_string(*place);
  if (field.spec->mayBeWider || !isByte(resultTypes[index]))
    return name;
  std::string byte = declareByte();
  if (initial)
    prologue += llvm::formatv("cvt.u8.u16 {0}, {1}; ", byte, name);
  epilogue += llvm::formatv(" cvt.u16.u8 {0}, {1};", name, byte);
  return byte;
}

std::string AssemblyBuilder::writeAddress(const Field &field) {
  Value base = takeInput();
  int64_t offset = 0;
  if (field.spec->mayHaveOffset)
    std::tie(base, offset) = splitOffset(base);
  if (isSharedSpace(field.type) && !base.getType().isInteger())
    base = getSharedAddress(b, b.getLoc(), base, b.getI32Type());
  return addInput(base) + (offset == 0 ? "" : "+" + std::to_string(offset));
}

std::string AssemblyBuilder::writeLane(const Field &field, unsigned lane) {
  switch (field.spec->kind) {
  case Kind::Text:
    return field.spec->text.str();
  case Kind::Address:
    return writeAddress(field);
  case Kind::Destination:
  case Kind::Accumulator:
    return writeOutput(field);
  case Kind::Immediate: {
    // The op's own operand is known to be constant, unlike the converted one.
    APInt value;
    matchPattern(op.getInputs()[numInputsTaken++], m_ConstantInt(&value));
    return llvm::toString(value, 10, /*Signed=*/value.getBitWidth() > 1);
  }
  case Kind::Source:
    break;
  }
  if (DenseI32ArrayAttr sinks = op.getSinksAttr();
      sinks && field.spec->maySink &&
      llvm::is_contained(sinks.asArrayRef(), lane))
    return "_";
  Value value = takeInput();
  std::string name = addInput(value);
  if (field.spec->mayBeWider || !isByte(value.getType()))
    return name;
  std::string byte = declareByte();
  prologue += llvm::formatv("cvt.u8.u16 {0}, {1}; ", byte, name);
  return byte;
}

std::string AssemblyBuilder::writeOperands() {
  std::string text;
  bool inBrackets = false;
  for (const Field &field : fields) {
    OperandSpec::Join join = field.spec->join;
    if (join != OperandSpec::Join::Bracket && std::exchange(inBrackets, false))
      text += ']';
    text += text.empty() ? " " : join == OperandSpec::Join::Pipe ? "|" : ", ";
    if (field.spec->kind == Kind::Address && !std::exchange(inBrackets, true))
      text += '[';
    std::string lanes =
        llvm::join(llvm::map_to_vector(
                       llvm::seq(field.numRegisters),
                       [&](unsigned lane) { return writeLane(field, lane); }),
                   ", ");
    text += field.isVector ? "{" + lanes + "}" : lanes;
  }
  return inBrackets ? text + ']' : text;
}

Value AssemblyBuilder::assemble(StringRef text) {
  const Instruction &instruction = op.getInstruction();
  Effects effects = instruction.getEffects(resolved);
  bool touchesMemory = effects != Effects::None && effects != Effects::Hidden;
  if (touchesMemory)
    constraints.push_back("~{memory}");
  LLVM::InlineAsmOp assembly =
      createAssembly(b, outputTypes, arguments, text, constraints,
                     /*hasEffects=*/effects != Effects::None);

  TIRxDialect &dialect = getTIRxDialect(op);
  if (instruction.isConvergent)
    dialect.getConvergentAttrHelper().setAttr(assembly, b.getUnitAttr());
  if (!touchesMemory)
    dialect.getMemoryAttrHelper().setAttr(
        assembly,
        b.getStringAttr(effects == Effects::None ? "none" : "inaccessible"));
  // LLVM cannot count the trips of a loop whose body might not return.
  else if (isa<AtomOp, LdOp, RedOp, StOp>(op))
    dialect.getMemoryAttrHelper().setAttr(assembly, b.getStringAttr("any"));
  if (isa<SetmaxnregOp>(op))
    dialect.getResizesRegistersAttrHelper().setAttr(assembly, b.getUnitAttr());
  // With no GPU to check it against yet, the translation to LLVM IR does that.
  if (getTargets(op).empty())
    if (ArrayAttr needs = describeNeeds(
            b.getContext(),
            instruction.getOpcode(op.getModifiersAttr().getValues()), resolved))
      dialect.getNeedsAttrHelper().setAttr(assembly, needs);
  setCallAttrs(assembly, getCallAttrs(op));
  return assembly.getRes();
}

SmallVector<Value> AssemblyBuilder::build() {
  numberOutputs();
  std::string text =
      op.getInstruction().getOpcode(op.getModifiersAttr().getValues()) +
      writeOperands() + ";";
  if (isa<MBarrierWaitOp>(op))
    text =
        llvm::formatv("{{ .reg .pred done; {0}again: {1} @done bra.uni end; "
                      "bra.uni again; end: }",
                      guard ? "@!" + addInput(guard) + " bra end; " : "", text);
  else if (guard)
    text = "@" + addInput(guard) + " " + text;
  if (!prologue.empty())
    text = "{ " + prologue + text + epilogue + " }";
  Value outputs = assemble(text);

  SmallVector<Value> results;
  for (auto [place, type] : llvm::zip_equal(places, resultTypes)) {
    if (!place) {
      results.push_back(LLVM::PoisonOp::create(b, type));
      continue;
    }
    Value value = getOutput(b, outputs, *place);
    if (isByte(type))
      value = resizeLanes(b, b.getLoc(), value, 8);
    results.push_back(castBits(b, b.getLoc(), value, type));
  }
  return results;
}

namespace {
struct InstructionLowering
    : OpInterfaceConversionPattern<InstructionOpInterface> {
  using OpInterfaceConversionPattern::OpInterfaceConversionPattern;

  LogicalResult
  matchAndRewrite(InstructionOpInterface op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    if (failed(verifyForTargets(op)))
      return failure();
    if (isa<WgmmaMmaAsyncOp>(op) &&
        !getTIRxDialect(op).getPinnedAttrHelper().isAttrPresent(op))
      return op.emitOpError(
          "has registers that LLVM could touch while it runs; run "
          "--convert-tirx-to-cf, --tirx-promote-registers and "
          "--tirx-pin-async-registers first, in that order");
    SmallVector<Type> types;
    if (failed(typeConverter->convertTypes(op->getResultTypes(), types)))
      return failure();
    FailureOr<SmallVector<Value>> results =
        buildNativeInstruction(rewriter, op, operands, types);
    ++(succeeded(results) ? numNative : numAssembled);
    LDBG() << op->getName() << " at " << op.getLoc() << " becomes "
           << (succeeded(results) ? "an op of NVVM" : "assembly");
    if (failed(results))
      results = AssemblyBuilder(rewriter, op, operands, types).build();
    rewriter.replaceOp(op, *results);
    return success();
  }
};

struct InlineLowering : OpConversionPattern<InlineOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(InlineOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Type> types;
    if (failed(typeConverter->convertTypes(op.getResultTypes(), types)))
      return failure();
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    SmallVector<Type> carriers = llvm::map_to_vector(types, getCarrierType);
    SmallVector<std::string> constraints;
    for (Type carrier : carriers)
      constraints.push_back({'=', '&', getConstraint(carrier)});
    SmallVector<Value> arguments;
    for (Value input : adaptor.getInputs()) {
      Type carrier = getCarrierType(input.getType());
      arguments.push_back(castBits(b, b.getLoc(), input, carrier));
      constraints.push_back({getConstraint(carrier)});
    }
    if (!op.getPure())
      constraints.push_back("~{memory}");

    // The line breaks end any comment, which would otherwise hide the brace.
    LLVM::InlineAsmOp assembly = createAssembly(
        b, carriers, arguments, ("{\n" + op.getText() + "\n}").str(),
        constraints, /*hasEffects=*/!op.getPure());
    TIRxDialect &dialect = getTIRxDialect(op);
    if (op.getPure())
      dialect.getMemoryAttrHelper().setAttr(assembly, b.getStringAttr("none"));
    else
      dialect.getConvergentAttrHelper().setAttr(assembly, b.getUnitAttr());
    setCallAttrs(assembly, op.getAttrsAttr());

    SmallVector<Value> results;
    for (auto [place, type] : llvm::enumerate(types))
      results.push_back(castBits(b, b.getLoc(),
                                 getOutput(b, assembly.getRes(), place), type));
    rewriter.replaceOp(op, results);
    return success();
  }
};
} // namespace

void tirx::populateInlineAssemblyPatterns(const LLVMTypeConverter &converter,
                                          RewritePatternSet &patterns) {
  patterns.add<InlineLowering, InstructionLowering>(converter,
                                                    patterns.getContext());
}
