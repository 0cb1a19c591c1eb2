//===- PTX.cpp - Fuzz the simulator's reader of PTX -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Program.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  using namespace tirxrt::sim;
  auto module = parse({reinterpret_cast<const char *>(data), size});
  if (!module) {
    llvm::consumeError(module.takeError());
    return 0;
  }
  for (const auto &[name, function] : (*module)->functions)
    if (function.isKernel && function.hasBody)
      decode(**module, function);
  return 0;
}
