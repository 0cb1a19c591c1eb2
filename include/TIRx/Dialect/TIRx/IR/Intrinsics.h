//===- Intrinsics.h - The intrinsics of tirx.call -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_INTRINSICS_H
#define TIRX_DIALECT_TIRX_IR_INTRINSICS_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/TypeRange.h"

namespace mlir::tirx {

/// What an intrinsic takes or gives. The first three stand for one type
/// throughout a call.
enum class IntrinsicType : uint8_t {
  AnyFloat,
  AnyInteger,
  AnyNumber,
  I1,
  I32,
  I64,
  I32OrI64,
  F16,
  BF16,
  F32,
  Pointer,
  /// A pointer, or an `i32` address in the shared window.
  SharedAddress,
  /// `i1` in as many lanes as the call's operand has.
  Mask,
};

/// One record of Intrinsics.td.
struct Intrinsic {
  enum class Effects : uint8_t { None, Read, Unknown };

  StringLiteral name;
  ArrayRef<IntrinsicType> operands;
  ArrayRef<IntrinsicType> results;
  unsigned numStrings;
  /// Whether any further operands may follow.
  bool isVariadic;
  Effects effects;
  /// The upstream op that does the same, or empty.
  StringLiteral upstreamOp;
  /// Whether a result of a fixed integer type is a signed number.
  bool givesSigned;

  /// Returns the intrinsic called `name`, or null.
  static const Intrinsic *lookup(StringRef name);
  /// Returns one that does what the upstream op called `name` does, or null.
  static const Intrinsic *lookupByUpstreamOp(StringRef name);

  /// The others are the same on any GPU, and on the host.
  bool needsGPU() const { return name.starts_with("cuda."); }

  /// Checks the types and the number of strings of a call.
  LogicalResult verify(function_ref<InFlightDiagnostic()> emitError,
                       TypeRange operandTypes, TypeRange resultTypes,
                       size_t stringCount) const;
};

/// The one type that `type` stands for, or null if it admits several.
Type getFixedType(MLIRContext *context, IntrinsicType type);

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_INTRINSICS_H
