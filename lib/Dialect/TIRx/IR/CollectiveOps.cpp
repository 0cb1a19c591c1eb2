//===- CollectiveOps.cpp - Barriers and warp collectives ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Ops.h"

using namespace mlir;
using namespace mlir::tirx;

LogicalResult SyncOp::verify() {
  // (C1)
  if (getScope() == ExecScope::Thread || getScope() == ExecScope::CTAPair)
    return emitOpError() << "has no barrier for the scope '" << getScope()
                         << "'";
  // (C2)
  if ((getScope() == ExecScope::Warpgroup) != static_cast<bool>(getBarrier()))
    return emitOpError("expects the number of a barrier for a warpgroup, and "
                       "for no other scope");
  return success();
}

LogicalResult WaitPhaseOp::verify() {
  // (C1)
  if (getScope() != ExecScope::CTA && getScope() != ExecScope::Cluster)
    return emitOpError() << "expects the scope 'cta' or 'cluster', but got '"
                         << getScope() << "'";
  return success();
}

LogicalResult
tirx::verifyReduction(function_ref<InFlightDiagnostic()> emitError,
                      ReduceKind kind, Type type, int64_t count,
                      StringRef what) {
  constexpr int64_t warpSize = 32;
  // (C1)
  if (isa<VectorType>(type) || isNarrowFloat(type))
    return emitError() << "cannot reduce " << type;
  // (C2)
  if (type.isFloat() && (kind == ReduceKind::UMin || kind == ReduceKind::UMax))
    return emitError() << "has no operation '" << stringifyEnum(kind)
                       << "' for " << type;
  // (C3)
  if (count < 1 || count > warpSize || !llvm::isPowerOf2_64(count))
    return emitError() << "expects " << what
                       << " to be a power of two up to 32, but got " << count;
  return success();
}

LogicalResult WarpReduceOp::verify() {
  return verifyReduction([&] { return emitOpError(); }, getKind(), getType(),
                         getWidthAttr().getInt(), "the width");
}

LogicalResult CTAReduceOp::verify() {
  return verifyReduction([&] { return emitOpError(); }, getKind(), getType(),
                         getWarpsAttr().getInt(), "the number of warps");
}
