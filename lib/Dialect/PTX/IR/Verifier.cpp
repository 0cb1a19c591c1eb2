//===- Verifier.cpp - Finding the form of an op ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/DataTypes.h"
#include "TIRx/Dialect/TIRx/IR/Types.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::ptx;

using Kind = OperandSpec::Kind;

/// The width of a pointer or tensor map, or 0 for any other type.
static unsigned getPointerWidth(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return pointer.getScope() == StorageScope::TensorMemory ? 32 : 64;
  return isa<TensorMapType>(type) ? 64 : 0;
}

/// Says what `field` takes, if that is not `type`.
static std::optional<std::string> findTypeMismatch(const Field &field,
                                                   Type type) {
  auto require = [](bool holds, const Twine &what) {
    return holds ? std::nullopt : std::optional(what.str());
  };
  unsigned pointerWidth = getPointerWidth(type);
  if (field.spec->kind == Kind::Immediate)
    return require(type.isSignlessInteger(), "an integer");
  if (field.spec->kind == Kind::Address) {
    if (field.type == Modifier::tmem)
      return require(pointerWidth == 32 || type.isSignlessInteger(32),
                     "a 'tmem' pointer or i32");
    unsigned width = isSharedSpace(field.type) ? 32 : 64;
    return require(pointerWidth == 64 || type.isSignlessInteger(width),
                   "a pointer or i" + Twine(width));
  }

  auto [typeClass, width] = RegisterType::get(field.type);
  if (typeClass == RegisterType::Class::Predicate)
    return require(type.isSignlessInteger(1), "i1");

  int64_t actual = pointerWidth;
  if (isValueType(type) && getBitWidth(type) == getStorageBits(type))
    actual = getBitWidth(type);
  bool isWider = field.spec->mayBeWider && actual > width &&
                 llvm::isPowerOf2_64(actual) && actual <= 128;
  bool fits = actual == width || isWider;
  StringRef orMore = field.spec->mayBeWider ? " or more" : "";
  switch (typeClass) {
  case RegisterType::Class::Bits:
    return require(fits, "any type of " + Twine(width) + " bits" + orMore);
  case RegisterType::Class::Float:
    return require((actual == width && type.isFloat()) ||
                       (isWider && type.isInteger()),
                   "f" + Twine(width));
  default:
    return require(fits && (type.isInteger() || pointerWidth != 0),
                   "an integer of " + Twine(width) + " bits" + orMore);
  }
}

namespace {
/// Why a form is not an op's. The later the stage, the closer the form came.
struct Mismatch {
  enum Stage : uint8_t { Modifiers, Rules, Counts, Types } stage;
  std::string message;
};
} // namespace

static std::optional<Mismatch> findMismatch(InstructionOpInterface op,
                                            const ResolvedForm &resolved) {
  if (std::optional<std::string> broken = resolved.findBrokenRule())
    return Mismatch{Mismatch::Rules, "has illegal modifiers: " + *broken};

  ArrayRef<int32_t> sinks;
  if (DenseI32ArrayAttr attr = op.getSinksAttr())
    sinks = attr.asArrayRef();
  SmallVector<Field, 8> fields = resolved.getFields();
  SmallVector<const Field *> inputs, outputs;
  size_t numSunk = 0;
  for (const Field &field : fields) {
    bool hasSinks = field.spec->kind == Kind::Source && field.spec->maySink;
    for (unsigned lane = 0; lane < field.numRegisters; ++lane) {
      if (hasSinks && llvm::is_contained(sinks, lane) &&
          numSunk + 1 < field.numRegisters)
        ++numSunk;
      else if (field.spec->isInput())
        inputs.push_back(&field);
      if (field.spec->isOutput())
        outputs.push_back(&field);
    }
  }
  if (numSunk != sinks.size())
    return Mismatch{Mismatch::Counts, "cannot sink those lanes"};
  if (inputs.size() != op.getInputs().size() ||
      outputs.size() != op->getNumResults())
    return Mismatch{Mismatch::Counts,
                    llvm::formatv("expects {0} operands and {1} results, but "
                                  "got {2} and {3}",
                                  inputs.size(), outputs.size(),
                                  op.getInputs().size(), op->getNumResults())};

  auto checkTypes = [](ArrayRef<const Field *> expected,
                       TypeRange types) -> std::optional<Mismatch> {
    for (auto [field, type] : llvm::zip_equal(expected, types))
      if (std::optional<std::string> wanted = findTypeMismatch(*field, type))
        return Mismatch{Mismatch::Types,
                        llvm::formatv("expects '{0}' to be {1}, but got {2}",
                                      field->spec->name, *wanted, type)};
    return std::nullopt;
  };
  if (auto mismatch = checkTypes(inputs, op.getInputs().getTypes()))
    return mismatch;
  return checkTypes(outputs, op->getResultTypes());
}

/// Finds the op's form, or else leaves the nearest miss in `nearest`.
static std::optional<ResolvedForm> findForm(InstructionOpInterface op,
                                            Mismatch &nearest) {
  for (const Form &form : op.getInstruction().forms) {
    std::optional<ResolvedForm> resolved =
        form.match(op.getModifiersAttr().getValues());
    if (!resolved)
      continue;
    std::optional<Mismatch> mismatch = findMismatch(op, *resolved);
    if (!mismatch)
      return resolved;
    if (mismatch->stage > nearest.stage)
      nearest = std::move(*mismatch);
  }
  return std::nullopt;
}

ResolvedForm ptx::resolveForm(InstructionOpInterface op) {
  // The op is valid, so the last form that takes its modifiers needs no check.
  ArrayRef<Modifier> modifiers = op.getModifiersAttr().getValues();
  std::optional<ResolvedForm> candidate;
  for (const Form &form : op.getInstruction().forms) {
    std::optional<ResolvedForm> next = form.match(modifiers);
    if (next && candidate && !findMismatch(op, *candidate))
      break;
    if (next)
      candidate = std::move(next);
  }
  if (candidate)
    return *candidate;
  llvm_unreachable("the op does not verify");
}

LogicalResult ptx::detail::verifyInstruction(Operation *operation) {
  auto op = cast<InstructionOpInterface>(operation);
  Mismatch nearest{Mismatch::Modifiers, {}};
  if (!findForm(op, nearest)) {
    if (nearest.stage == Mismatch::Modifiers)
      nearest.message = op.getInstruction().explainMismatch(
          op.getModifiersAttr().getValues());
    return op.emitOpError(nearest.message);
  }

  if (op.getPreserved().empty())
    return success();
  if (!op.getGuard())
    return op.emitOpError("can only preserve results under a guard");
  if (!llvm::equal(op.getPreserved().getTypes(), op->getResultTypes()))
    return op.emitOpError("expects one preserved value for each result, of its "
                          "type");
  return success();
}
