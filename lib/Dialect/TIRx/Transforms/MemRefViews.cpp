//===- MemRefViews.cpp - Spell out views of memrefs -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::tirx {

static void expand(FromMemRefOp op, TensorType type) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  SmallVector<Value> symbols;
  if (type.getNumSymbols() != 0) {
    auto metadata = memref::ExtractStridedMetadataOp::create(b, op.getSource());
    auto addSymbols = [&](ArrayRef<int64_t> entries, ValueRange values) {
      for (auto [entry, value] : llvm::zip(entries, values))
        if (ShapedType::isDynamic(entry))
          symbols.push_back(castIndex(b, op.getLoc(), value, b.getI64Type()));
    };
    addSymbols(type.getShape(), metadata.getSizes());
    addSymbols(type.getStrides(), metadata.getStrides());
    addSymbols(type.getOffset(), metadata.getOffset());
  }
  Value data = FromMemRefOp::create(b, type.getPointerType(), op.getSource());
  op.replaceAllUsesWith(
      DeclTensorOp::create(b, type, data, symbols).getResult());
  op.erase();
}

static void expand(ToMemRefOp op, TensorType type) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  Value tensor = op.getSource();
  SmallVector<Value> symbols;
  for (unsigned position : llvm::seq(type.getNumSymbols()))
    symbols.push_back(
        b.createOrFold<SymbolOp>(b.getI64Type(), tensor, position));
  op.getSourceMutable().assign(DataOp::create(b, tensor));
  op.getSymbolsMutable().assign(symbols);
}

void expandMemRefViews(Operation *root) {
  root->walk([](Operation *op) {
    if (auto from = dyn_cast<FromMemRefOp>(op)) {
      if (auto type = dyn_cast<TensorType>(from.getType()))
        expand(from, type);
    } else if (auto to = dyn_cast<ToMemRefOp>(op)) {
      if (auto type = dyn_cast<TensorType>(to.getSource().getType()))
        expand(to, type);
    }
  });
}

} // namespace mlir::tirx
