//===- Alternatives.h - Other builds of the same PTX ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_NVPTX_ALTERNATIVES_H
#define TIRX_LIB_TARGET_NVPTX_ALTERNATIVES_H

#include "Ptxas.h"

namespace mlir::tirx {

/// The command line of `ptxas`.
SmallVector<std::string> getCommand(StringRef ptxas,
                                    const AssemblyOptions &options);

/// Gives `first`, unless that is short of registers and an alternative does
/// better. The choice depends on neither timing nor the number of cores.
Build chooseBuild(Build first, StringRef ptxas, const AssemblyOptions &options,
                  const LaunchShapes &launches);

} // namespace mlir::tirx

#endif // TIRX_LIB_TARGET_NVPTX_ALTERNATIVES_H
