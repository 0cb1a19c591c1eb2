//===- Passes.h - Passes over the LLVM IR of kernels ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_NVPTX_PASSES_H
#define TIRX_LIB_TARGET_NVPTX_PASSES_H

#include "llvm/IR/PassManager.h"

namespace mlir::tirx {

/// Rewrites each address as `base + constant`. The accesses of an unrolled loop
/// then share one register, and ptxas puts the constants in the instructions.
///
/// LLVM's SeparateConstOffsetFromGEP sees neither the integer addresses that
/// assembly takes nor through a swizzle.
struct AddressOffsetsPass : llvm::PassInfoMixin<AddressOffsetsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// Unrolls small innermost loops up to four times, as NVRTC does and as kernels
/// tuned under it expect. LLVM's own rules can only be set for a whole process.
struct PartialUnrollPass : llvm::PassInfoMixin<PartialUnrollPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// LLVM's jump threading, which its own pass skips on a GPU. Without it, a warp
/// that has played its role goes on through the tests for the other roles: all
/// that they need stays live, and ptxas takes them to be divergent. It never
/// copies a convergent call.
struct ThreadJumpsPass : llvm::PassInfoMixin<ThreadJumpsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

/// Cuts very long blocks in pieces, as the back end's vectoriser of loads and
/// stores takes time in the square of their length.
struct SplitLongBlocksPass : llvm::PassInfoMixin<SplitLongBlocksPass> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);
};

} // namespace mlir::tirx

#endif // TIRX_LIB_TARGET_NVPTX_PASSES_H
