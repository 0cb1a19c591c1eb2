//===- Ops.h - The tirx_tile dialect --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TILE_IR_OPS_H
#define TIRX_DIALECT_TILE_IR_OPS_H

#include "TIRx/Dialect/TIRx/IR/Ops.h"

#include "TIRx/Dialect/Tile/IR/Dialect.h.inc"
#include "TIRx/Dialect/Tile/IR/Interfaces.h.inc"

#define GET_OP_CLASSES
#include "TIRx/Dialect/Tile/IR/Ops.h.inc"

namespace mlir::tirx::tile {

/// The type of the tensor that a tile is or lies in, or null for a scalar.
TensorType getTensorType(Value argument);

/// Options, each of which is a constant or a value.
using Options = SmallVector<std::pair<StringAttr, OpFoldResult>>;

/// The options of `op`, constants first.
Options getOptions(TileOpInterface op);

/// Creates the op of this dialect that has `mnemonic`, with empty regions.
TileOpInterface createTileOp(OpBuilder &builder, Location loc,
                             StringRef mnemonic, ExecScope scope,
                             ValueRange arguments, const Options &options = {},
                             ArrayRef<NamedAttribute> attributes = {});

} // namespace mlir::tirx::tile

#endif // TIRX_DIALECT_TILE_IR_OPS_H
