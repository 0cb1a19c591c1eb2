//===- IntegerRanges.cpp - The ranges of ids and remainders ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Ops.h"

namespace mlir::tirx {

/// How many there can be at most of `id`'s groups along an axis, on any GPU.
static int64_t getHardwareLimit(ScopeIdOp id) {
  auto getThreads = [](ExecScope scope) -> int64_t {
    return scope == ExecScope::Thread      ? 1
           : scope == ExecScope::Warp      ? 32
           : scope == ExecScope::Warpgroup ? 128
                                           : 1024;
  };
  if (id.getChild() > ExecScope::CTA)
    return getThreads(id.getParent()) / getThreads(id.getChild());
  return id.getParent() == ExecScope::CTAPair ? 2 : INT32_MAX;
}

void ScopeIdOp::inferResultRanges(ArrayRef<ConstantIntRanges>,
                                  SetIntRangeFn setResultRange) {
  // Within a warp or a warpgroup, extents shape the launch but do not bound the
  // id. Nor do they bound it in a cluster that may have its preferred shape.
  bool isBounded =
      !getStaticExtents().empty() && getStaticPreferred().empty() &&
      (getChild() <= ExecScope::CTA ||
       (getChild() == ExecScope::Thread && getParent() == ExecScope::CTA)) &&
      getChild() != ExecScope::Cluster && getParent() != ExecScope::CTAPair;
  for (auto [axis, id] : llvm::enumerate(getIds())) {
    int64_t count = getHardwareLimit(*this);
    if (isBounded && ShapedType::isStatic(getStaticExtents()[axis]))
      count = std::min(count, getStaticExtents()[axis]);
    unsigned width = ConstantIntRanges::getStorageBitwidth(id.getType());
    setResultRange(id, ConstantIntRanges::fromUnsigned(
                           APInt::getZero(width), APInt(width, count - 1)));
  }
}

void FloorModOp::inferResultRanges(ArrayRef<ConstantIntRanges> operands,
                                   SetIntRangeFn setResultRange) {
  const ConstantIntRanges &divisor = operands[1];
  APInt zero = APInt::getZero(divisor.smin().getBitWidth());
  setResultRange(
      getResult(),
      ConstantIntRanges::fromSigned(
          divisor.smin().isNegative() ? divisor.smin() + 1 : zero,
          divisor.smax().isStrictlyPositive() ? divisor.smax() - 1 : zero));
}

} // namespace mlir::tirx
