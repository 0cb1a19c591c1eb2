//===- Ops.h - The tirx_tile dialect --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TILE_IR_OPS_H
#define TIRX_DIALECT_TILE_IR_OPS_H

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "TIRx/Dialect/Tile/IR/Signature.h"

#include "TIRx/Dialect/Tile/IR/Dialect.h.inc"
#include "TIRx/Dialect/Tile/IR/Interfaces.h.inc"

#define GET_OP_CLASSES
#include "TIRx/Dialect/Tile/IR/Ops.h.inc"

namespace mlir::tirx::tile {

/// The type of the tensor that a tile is or lies in, or null for a scalar.
TensorType getTensorType(Value argument);

/// The extents of a tile, with `ShapedType::kDynamic` for those that are not
/// constant.
SmallVector<int64_t> getTileShape(Value tile);

/// The constraints on the shapes of a valid op's tiles, for a caller that knows
/// more of them than `getTileShape` does.
LogicalResult verifyShapes(TileOpInterface op,
                           function_ref<SmallVector<int64_t>(Value)> getShape);

/// The options of `op`, constants first.
Options getOptions(TileOpInterface op);

/// Creates the op of this dialect that has `mnemonic`, with empty regions. Code
/// that knows which op it wants can call that op's builder instead.
TileOpInterface createTileOp(OpBuilder &builder, Location loc,
                             StringRef mnemonic, ExecScope scope,
                             ValueRange arguments, const Options &options = {},
                             ArrayRef<NamedAttribute> attributes = {});

namespace detail {
/// One list of the values, and of those in the ranges.
template <typename... Parts>
SmallVector<Value> join(const Parts &...parts) {
  SmallVector<Value> values;
  (llvm::append_range(values, ValueRange(parts)), ...);
  return values;
}

void buildTileOp(OpBuilder &builder, OperationState &state, ExecScope scope,
                 ArrayRef<Value> arguments, const Options &options);
void getTileEffects(TileOpInterface op,
                    SmallVectorImpl<MemoryEffects::EffectInstance> &effects);
LogicalResult verifyTileOp(TileOpInterface op);
} // namespace detail

} // namespace mlir::tirx::tile

#endif // TIRX_DIALECT_TILE_IR_OPS_H
