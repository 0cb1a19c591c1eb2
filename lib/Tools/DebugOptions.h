//===- DebugOptions.h - --stats and --debug-only --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TOOLS_DEBUGOPTIONS_H
#define TIRX_LIB_TOOLS_DEBUGOPTIONS_H

#include "llvm/Support/CommandLine.h"

#include <optional>

namespace mlir::tirx {

/// LLVM has `--debug-only` and prints `--stats` only if it was itself built
/// with assertions, and a packaged one is not. While this lives, both work for
/// our passes. Make it before the command line is parsed.
class DebugOptions {
public:
  explicit DebugOptions(llvm::cl::OptionCategory &category);
  ~DebugOptions();

private:
  std::optional<llvm::cl::list<std::string>> debugOnly;
};

} // namespace mlir::tirx

#endif // TIRX_LIB_TOOLS_DEBUGOPTIONS_H
