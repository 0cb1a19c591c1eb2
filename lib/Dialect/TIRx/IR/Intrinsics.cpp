//===- Intrinsics.cpp - The intrinsics of tirx.call -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Intrinsics.h"
#include "TIRx/Dialect/TIRx/IR/DataTypes.h"
#include "TIRx/Dialect/TIRx/IR/Types.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::tirx;

// Defines kIntrinsics, sorted by name.
#include "TIRx/Dialect/TIRx/IR/Intrinsics.inc"

const Intrinsic *Intrinsic::lookup(StringRef name) {
  const Intrinsic *found = llvm::partition_point(
      kIntrinsics, [&](const Intrinsic &entry) { return entry.name < name; });
  return found != std::end(kIntrinsics) && found->name == name ? found
                                                               : nullptr;
}

const Intrinsic *Intrinsic::lookupByUpstreamOp(StringRef name) {
  const Intrinsic *found =
      llvm::find_if(kIntrinsics, [&](const Intrinsic &entry) {
        return entry.upstreamOp == name;
      });
  return found == std::end(kIntrinsics) ? nullptr : found;
}

Type tirx::getFixedType(MLIRContext *context, IntrinsicType type) {
  Builder builder(context);
  switch (type) {
  case IntrinsicType::I1:
    return builder.getI1Type();
  case IntrinsicType::I32:
    return builder.getI32Type();
  case IntrinsicType::I64:
    return builder.getI64Type();
  case IntrinsicType::F16:
    return builder.getF16Type();
  case IntrinsicType::BF16:
    return builder.getBF16Type();
  case IntrinsicType::F32:
    return builder.getF32Type();
  default:
    return {};
  }
}

/// Says what was expected if `type` does not fit. `generic` is the type that
/// the call is overloaded on, once one has been seen.
static std::optional<std::string> findMismatch(IntrinsicType expected,
                                               Type type, Type &generic) {
  auto require = [](bool holds,
                    const auto &what) -> std::optional<std::string> {
    if (holds)
      return std::nullopt;
    return llvm::formatv("{0}", what).str();
  };
  auto requireGeneric = [&](bool holds, StringRef what) {
    if (generic)
      return require(type == generic, generic);
    generic = type;
    return require(holds && isValueType(type), what);
  };
  auto pointer = dyn_cast<PointerType>(type);
  bool isPointer = pointer && pointer.getScope() != StorageScope::TensorMemory;
  Type lane = getElementTypeOrSelf(type);

  switch (expected) {
  case IntrinsicType::AnyFloat:
    return requireGeneric(lane.isFloat() && !isNarrowFloat(lane),
                          "f16, bf16, f32 or f64");
  case IntrinsicType::AnyInteger:
    return requireGeneric(lane.isInteger(), "an integer");
  case IntrinsicType::AnyNumber:
    return requireGeneric(true, "a number");
  case IntrinsicType::I32OrI64:
    return require(type.isSignlessInteger(32) || type.isSignlessInteger(64),
                   "i32 or i64");
  case IntrinsicType::Pointer:
    return require(isPointer, "a pointer");
  case IntrinsicType::SharedAddress:
    return require(isPointer || type.isSignlessInteger(32), "a pointer or i32");
  case IntrinsicType::Mask: {
    Type mask = getTypeLike(generic, IntegerType::get(type.getContext(), 1));
    return require(type == mask, mask);
  }
  default: {
    Type fixed = getFixedType(type.getContext(), expected);
    return require(type == fixed, fixed);
  }
  }
}

LogicalResult Intrinsic::verify(function_ref<InFlightDiagnostic()> emitError,
                                TypeRange operandTypes, TypeRange resultTypes,
                                size_t stringCount) const {
  if (stringCount != numStrings)
    return emitError() << "expects " << numStrings << " strings for '" << name
                       << "', but got " << stringCount;

  Type generic;
  auto verifyAll = [&](StringRef role, ArrayRef<IntrinsicType> expected,
                       TypeRange types) -> LogicalResult {
    if (types.size() != expected.size())
      return emitError() << "expects " << expected.size() << " " << role
                         << "s for '" << name << "', but got " << types.size();
    for (auto [index, type] : llvm::enumerate(types))
      if (auto wanted = findMismatch(expected[index], type, generic))
        return emitError() << "expects " << role << " #" << index << " of '"
                           << name << "' to be " << *wanted << ", but got "
                           << type;
    return success();
  };
  if (isVariadic)
    operandTypes = operandTypes.take_front(operands.size());
  return failure(failed(verifyAll("operand", operands, operandTypes)) ||
                 failed(verifyAll("result", results, resultTypes)));
}
