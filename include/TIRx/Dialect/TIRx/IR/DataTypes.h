//===- DataTypes.h - How dtypes are held and stored -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// An element type says what a tensor holds, sign included. Its value type is
// what a load gives. Both may be vectors.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_DATATYPES_H
#define TIRX_DIALECT_TIRX_IR_DATATYPES_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/APFloat.h"

namespace mlir::tirx {

/// Whether a tensor can hold `type`.
bool isElementType(Type type);

/// The element type that TVM calls `name`, as in `uint8x4`, or null.
Type parseDType(MLIRContext *context, StringRef name);

/// TVM's name for an element type.
std::string stringifyDType(Type elementType);

/// Whether `type` is the value type of some element type.
bool isValueType(Type type);

/// The signless counterpart of `elementType`.
Type getValueType(Type elementType);

/// Whether values of an element type are zero-extended. Bool is.
bool isZeroExtended(Type elementType);

/// Whether `type` is an fp8, fp6 or fp4 scalar.
bool isNarrowFloat(Type type);

/// The number of lanes of a vector, or 1.
int64_t getNumLanes(Type type);

/// `scalar` in `lanes` lanes, where one lane is the scalar itself.
Type getLanesOf(Type scalar, int64_t lanes);

/// `scalar` in as many lanes as `like` has.
Type getTypeLike(Type like, Type scalar);

/// The bits in all lanes of a value.
int64_t getBitWidth(Type type);

/// The bits that an element takes in memory, which is also the distance to the
/// next one. This is CUDA's rule rather than MLIR's: a bool or fp6 lane takes a
/// byte, while narrower lanes are packed, lowest bits first.
int64_t getStorageBits(Type elementType);

/// The alignment in bytes that any element of this type has.
uint64_t getNaturalAlignment(Type elementType);

/// Converts `value` as `tirx.narrow_cast` does.
llvm::APFloat convertSaturating(llvm::APFloat value,
                                const llvm::fltSemantics &semantics);

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_DATATYPES_H
