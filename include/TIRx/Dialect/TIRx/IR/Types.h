//===- Types.h - Types and attributes of the tirx dialect -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_TYPES_H
#define TIRX_DIALECT_TIRX_IR_TYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include "TIRx/Dialect/TIRx/IR/Dialect.h.inc"
#include "TIRx/Dialect/TIRx/IR/Enums.h.inc"

namespace mlir::tirx {

/// The alignment in bytes of a tensor whose type does not give one.
inline constexpr uint64_t kDefaultAlignment = 64;

inline Diagnostic &operator<<(Diagnostic &diagnostic, StorageScope scope) {
  return diagnostic << stringifyEnum(scope);
}
inline Diagnostic &operator<<(Diagnostic &diagnostic, ExecScope scope) {
  return diagnostic << stringifyEnum(scope);
}

/// A distance along one axis of a layout: a stride or an offset.
struct AxisValue {
  int64_t value;
  Axis axis = Axis::Memory;

  bool operator==(const AxisValue &other) const {
    return value == other.value && axis == other.axis;
  }
  friend llvm::hash_code hash_value(const AxisValue &self) {
    return llvm::hash_combine(self.value, self.axis);
  }
};

/// One digit of a layout.
struct LayoutIter {
  int64_t extent;
  AxisValue stride;

  /// MixedRadix.h explains these three.
  LayoutIter scale(int64_t count, int64_t factor) const {
    return {count, {stride.value * factor, stride.axis}};
  }
  bool canScale(int64_t factor) const {
    return !llvm::MulOverflow(stride.value, factor, factor);
  }
  bool continues(const LayoutIter &faster) const {
    // A stride of zero is the same on any axis.
    return stride.value == faster.extent * faster.stride.value &&
           (stride.axis == faster.stride.axis || stride.value == 0);
  }

  bool operator==(const LayoutIter &other) const {
    return extent == other.extent && stride == other.stride;
  }
  friend llvm::hash_code hash_value(const LayoutIter &self) {
    return llvm::hash_combine(self.extent, self.stride);
  }
};

/// XORs two `width`-bit fields of a memory index. The low field starts at bit
/// `base`, and the high one `distance` bits above it.
struct Swizzle {
  unsigned base = 0;
  unsigned width = 0;
  unsigned distance = 0;
  /// Whether the high field, rather than the low one, receives the result.
  bool outer = false;

  explicit operator bool() const { return width != 0; }
  bool operator==(const Swizzle &other) const {
    return base == other.base && width == other.width &&
           distance == other.distance && outer == other.outer;
  }
  friend llvm::hash_code hash_value(const Swizzle &self) {
    return llvm::hash_combine(self.base, self.width, self.distance, self.outer);
  }
};

} // namespace mlir::tirx

#define GET_ATTRDEF_CLASSES
#include "TIRx/Dialect/TIRx/IR/Attributes.h.inc"

#define GET_TYPEDEF_CLASSES
#include "TIRx/Dialect/TIRx/IR/Types.h.inc"

namespace mlir::tirx {

/// The type of a pointer to an element of `memory`, a tensor or pointer type.
PointerType getPointerType(Type memory);

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_TYPES_H
