//===- Rematerialize.h - Recompute, not keep --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_TARGET_NVPTX_REMATERIALIZE_H
#define TIRX_TARGET_NVPTX_REMATERIALIZE_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir::tirx {

/// Has each block of `ptx` compute again those values that it takes from other
/// blocks, and that integer arithmetic gives for a cost of up to `maxCost`
/// instructions. Lines are only added, and each gives a register the value that
/// it already has.
std::string rematerialize(StringRef ptx, unsigned maxCost);

} // namespace mlir::tirx

#endif // TIRX_TARGET_NVPTX_REMATERIALIZE_H
