//===- Mains.h - The command-line tools, as functions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_TOOLS_MAINS_H
#define TIRX_TOOLS_MAINS_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::tirx {

/// Registers the dialects of a compile, and those that an embedding compiler is
/// likely to have around them.
void registerToolDialects(DialectRegistry &registry);

/// Each parses the process's command line, so can run only once.
int compileMain(int argc, char **argv);
int optMain(int argc, char **argv);

} // namespace mlir::tirx

#endif // TIRX_TOOLS_MAINS_H
