//===- Stack.h - Room for deep input ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_SUPPORT_STACK_H
#define TIRX_SUPPORT_STACK_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>

namespace mlir::tirx {

/// Runs `work` with as much stack as input at our limits needs. If this thread
/// has less, it waits for another that has.
void runWithEnoughStack(function_ref<void()> work);

/// The same, giving what `work` returns.
template <typename Work>
auto computeWithEnoughStack(Work work) {
  std::optional<decltype(work())> result;
  runWithEnoughStack([&] { result.emplace(work()); });
  return std::move(*result);
}

} // namespace mlir::tirx

#endif // TIRX_SUPPORT_STACK_H
