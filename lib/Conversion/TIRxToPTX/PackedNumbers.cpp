//===- PackedNumbers.cpp - Pairs and conversions --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

using namespace mlir;
using namespace mlir::tirx;
using M = ptx::Modifier;

static Value pack(Expander &b, ValueRange lanes) {
  return packLanes(
      b, b.getLoc(),
      getLanesOf(lanes.front().getType(), static_cast<int64_t>(lanes.size())),
      lanes);
}

static Value asPair(Expander &b, Type lane, unsigned operand = 0) {
  return b.as(getLanesOf(lane, 2), b.getOperand(operand));
}

static Value asResult(Expander &b, Value value) {
  return b.as(b.getResultType(), value);
}

template <typename Op>
static Value combineFloatPairs(Expander &b) {
  if (b.isAnyOf("sm_100"))
    return b.compute<Op>(b.getI64Type(), b.getFloatModifiers(M::rn, M::f32x2),
                         b.getCall().getArguments());
  Type f32 = b.getF32Type();
  SmallVector<Value> lanes = unpackLanes(b, b.getLoc(), asPair(b, f32));
  for (auto [lhs, rhs] :
       llvm::zip_equal(lanes, unpackLanes(b, b.getLoc(), asPair(b, f32, 1))))
    lhs = b.compute<Op>(f32, b.getFloatModifiers(M::rn, M::f32), {lhs, rhs});
  return asResult(b, pack(b, lanes));
}

template <typename Op>
static Value combineBFloatPairs(Expander &b) {
  return b.compute<Op>(b.getI32Type(), M::bf16x2, b.getCall().getArguments());
}

static Value roundToBFloatPair(Expander &b, ValueRange lanes) {
  // The instruction's first operand goes to the high half.
  return b.compute<ptx::CvtOp>(b.getI32Type(), {M::rn, M::bf16x2, M::f32},
                               {lanes[1], lanes[0]});
}

static Value roundToE4M3(Expander &b) {
  Value floats = pack(b, b.getCall().getArguments());
  Type type = getLanesOf(b.getType<Float8E4M3FNType>(), 4);
  return asResult(b, b.make<NarrowCastOp>(type, floats));
}

/// Converts `count` floats in memory, a pair at a time.
template <typename Cast>
static void convertInMemory(Expander &b, Type from, Value source, Type to,
                            Value destination, int64_t count) {
  for (int64_t pair : llvm::seq(count / 2)) {
    Value index = b.getI32(pair);
    b.store(b.make<Cast>(getLanesOf(to, 2),
                         b.load(getLanesOf(from, 2), source, index)),
            destination, index);
  }
}

void tirx::addPackedNumberExpansions(Expansions &expansions) {
  for (StringRef name : {"cuda.uint_as_float", "cuda.float_as_uint"})
    expansions.add(name,
                   [](Expander &b) { return asResult(b, b.getOperand(0)); });
  for (StringRef name : {"cuda.half2float", "cuda.bfloat162float"})
    expansions.add(name, [](Expander &b) {
      return b.make<arith::ExtFOp>(b.getF32Type(), b.getOperand(0));
    });

  expansions.add("cuda.make_float2", [](Expander &b) {
    return asResult(b, pack(b, b.getCall().getArguments()));
  });
  auto getFloats = [](Expander &b) {
    return unpackLanes(b, b.getLoc(), asPair(b, b.getF32Type()));
  };
  expansions.add("cuda.float2_x", [=](Expander &b) { return getFloats(b)[0]; });
  expansions.add("cuda.float2_y", [=](Expander &b) { return getFloats(b)[1]; });
  expansions.add("cuda.fadd2_rn", combineFloatPairs<ptx::AddOp>);
  expansions.add("cuda.fmul2_rn", combineFloatPairs<ptx::MulOp>);

  expansions.add("cuda.float22bfloat162_rn", [](Expander &b) {
    return roundToBFloatPair(b, b.getCall().getArguments());
  });
  expansions.add("cuda.float22bfloat162_rn_from_float2", [=](Expander &b) {
    return roundToBFloatPair(b, getFloats(b));
  });
  expansions.add("cuda.bfloat1622float2", [](Expander &b) {
    // A bf16 is the high half of the f32 with its value.
    Value low = b.apply<arith::ShLIOp>(b.getOperand(0), 16);
    Value high = b.apply<arith::AndIOp>(b.getOperand(0), 0xFFFF0000);
    return asResult(b, pack(b, {low, high}));
  });
  expansions.add("cuda.hmin2", combineBFloatPairs<ptx::MinOp>);
  expansions.add("cuda.hmax2", combineBFloatPairs<ptx::MaxOp>);
  expansions.add("cuda.fp8x4_e4m3_from_float4", roundToE4M3);

  expansions.addStatement("cuda.float22half2", [](Expander &b) {
    convertInMemory<arith::TruncFOp>(b, b.getF32Type(), b.getOperand(1),
                                     b.getF16Type(), b.getOperand(0), 2);
  });
  expansions.addStatement("cuda.float8tohalf8", [](Expander &b) {
    convertInMemory<arith::TruncFOp>(b, b.getF32Type(), b.getOperand(0),
                                     b.getF16Type(), b.getOperand(1), 8);
  });
  expansions.addStatement("cuda.half8tofloat8", [](Expander &b) {
    convertInMemory<arith::ExtFOp>(b, b.getF16Type(), b.getOperand(0),
                                   b.getF32Type(), b.getOperand(1), 8);
  });
}
