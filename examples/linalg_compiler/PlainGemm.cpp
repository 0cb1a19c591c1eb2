//===- PlainGemm.cpp - A tile variant of our own --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "PlainGemm.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::tirx;
using tile::Index;

LogicalResult lowerPlainGemm(tile::Lowering &l) {
  // What a variant declines with is shown to the kernel's author.
  auto op = cast<tile::GemmOp>(*l.op);
  if (op.getArguments().size() != 4 || op.getTransposeA() || op.getTransposeB())
    return l.decline("it neither scales nor transposes");
  FailureOr<std::vector<tile::Tile>> tiles = l.getTiles(op.getArguments());
  if (failed(tiles) || failed(l.requireAllThreads()))
    return failure();
  for (const tile::Tile &tile : *tiles)
    if (!tile.isGlobal() || !tile.getElementType().isF32() ||
        tile.shape.size() != 2)
      return l.decline("it takes only matrices of f32 in global memory");

  const tile::Tile &d = (*tiles)[0], &a = (*tiles)[1], &b = (*tiles)[2],
                   &c = (*tiles)[3];
  int64_t columns = d.shape[1], depth = a.shape[1], threads = l.getNumThreads();
  auto load = [&](const tile::Tile &tile, const Index &element) {
    return l.load(tile, l.locate(tile.digits, element));
  };
  // The threads take turns over the elements of the result.
  l.loop(llvm::divideCeilSigned(d.getSize(), threads), [&](const Index &turn) {
    Index element = turn * threads + l.getThread();
    l.when(l.isLess(element, d.getSize()), [&] {
      Index row = element.quotient(l, columns),
            column = element.remainder(l, columns);
      Value sum = load(c, element);
      for (int64_t k = 0; k < depth; ++k)
        sum = math::FmaOp::create(l, load(a, row * depth + k),
                                  load(b, column + k * columns), sum);
      l.store(sum, d, l.locate(d.digits, element));
    });
  });
  return success();
}
