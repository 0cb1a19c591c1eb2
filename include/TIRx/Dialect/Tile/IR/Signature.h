//===- Signature.h - What the record of a tile op lists -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TILE_IR_SIGNATURE_H
#define TIRX_DIALECT_TILE_IR_SIGNATURE_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::tirx::tile {

struct ArgumentSpec {
  /// A flag is an `i1`.
  enum class Kind : uint8_t { Tile, Scalar, TileOrScalar, Flag };

  StringLiteral name;
  Kind kind;
  /// What the op does to the elements, if it is a tile.
  bool isRead, isWritten;
  bool isOptional;
  /// Whether it may also be repeated, which only the last argument may.
  bool isVariadic = false;
};

struct OptionSpec {
  /// An integer or a number is a constant or a value, and an address or a list
  /// only values.
  enum class Type : uint8_t {
    String,
    Integer,
    StringOrInteger,
    Address,
    IntegerList,
    ValueList,
    Number
  };

  StringLiteral name;
  Type type;
  /// Where there are any, our variants take no other strings, or numbers.
  SmallVector<StringRef, 0> strings;
  SmallVector<int64_t, 0> numbers;
};

struct Signature {
  SmallVector<ArgumentSpec, 6> arguments;
  SmallVector<OptionSpec, 0> options;
  /// Whether the optional arguments come together.
  bool bothOrNeither;
  /// Whether the op ends with a barrier of its scope, if it writes to memory.
  bool synchronises;

  /// The arguments that an op with `count` of them has.
  SmallVector<const ArgumentSpec *, 6> getPresent(size_t count) const;

  /// The one of `values` that is `arguments[index]`, or null if it is left out.
  Value getArgument(ValueRange values, unsigned index) const;

  /// Null for an option that is not listed.
  const OptionSpec *findOption(StringRef name) const;
};

/// Options, each of which is a constant or a value.
using Options = SmallVector<std::pair<StringAttr, OpFoldResult>>;

} // namespace mlir::tirx::tile

#endif // TIRX_DIALECT_TILE_IR_SIGNATURE_H
