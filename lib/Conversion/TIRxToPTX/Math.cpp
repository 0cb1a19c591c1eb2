//===- Math.cpp - Math that has no upstream op ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::tirx;
using M = ptx::Modifier;

/// Calls libdevice for each lane. It has no 16-bit functions.
static Value callLibdevice(Expander &b, StringRef name) {
  Type type = b.getResultType(), lane = getElementTypeOrSelf(type);
  Type wide = lane.isF64() ? lane : b.getF32Type();
  std::string symbol = ("__nv_" + name + (lane.isF64() ? "" : "f")).str();

  SmallVector<SmallVector<Value, 2>> arguments(getNumLanes(type));
  for (Value operand : b.getCall().getArguments()) {
    SmallVector<Value> lanes = unpackLanes(b, b.getLoc(), operand);
    for (auto [index, ofLane] : llvm::enumerate(arguments)) {
      Value value = lanes[index % lanes.size()];
      ofLane.push_back(value.getType() == lane && lane != wide
                           ? b.make<arith::ExtFOp>(wide, value)
                           : value);
    }
  }
  SmallVector<Value> results;
  for (ArrayRef<Value> ofLane : arguments) {
    Value result =
        CallOp::create(b, wide, symbol, ofLane, /*pure=*/true).getResult(0);
    results.push_back(lane == wide ? result
                                   : b.make<arith::TruncFOp>(lane, result));
  }
  return packLanes(b, b.getLoc(), type, results);
}

static FailureOr<Value> getNeighbour(Expander &b) {
  // The neighbour in f32 would round back to the operand.
  if (getElementTypeOrSelf(b.getResultType()).getIntOrFloatBitWidth() < 32)
    return b.emitCallError()
           << "expects f32 or f64, but got " << b.getResultType();
  return callLibdevice(b, "nextafter");
}

static Value sigmoid(Expander &b) {
  Value one = createFloatConstant(b, b.getLoc(), b.getResultType(), 1);
  Value power = b.make<math::ExpOp>(b.make<arith::NegFOp>(b.getOperand(0)));
  return b.make<arith::DivFOp>(one, b.make<arith::AddFOp>(one, power));
}

static Value findFirstSet(Expander &b) {
  Value value = b.getOperand(0);
  Value isZero = b.isEqual(value, 0);
  Value position =
      b.apply<arith::AddIOp>(b.make<math::CountTrailingZerosOp>(value), 1);
  return b.make<arith::SelectOp>(isZero, value, position);
}

void tirx::addMathExpansions(Expansions &expansions) {
  for (StringRef name : {"exp10", "hypot", "ldexp"})
    expansions.add(name, [=](Expander &b) { return callLibdevice(b, name); });
  expansions.add("nextafter", getNeighbour);
  expansions.add("sigmoid", sigmoid);
  expansions.add("likely", [](Expander &b) { return b.getOperand(0); });
  expansions.add("cuda.ffs_u32", findFirstSet);
  expansions.add("cuda.fdividef", [](Expander &b) {
    return b.compute<ptx::DivOp>(b.getF32Type(),
                                 b.getFloatModifiers(M::approx, M::f32),
                                 b.getCall().getArguments());
  });
}
