//===- Assembler.h - From PTX to a cubin ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_TARGET_NVPTX_ASSEMBLER_H
#define TIRX_TARGET_NVPTX_ASSEMBLER_H

#include "TIRx/Target/NVPTX/Toolkit.h"

namespace mlir::tirx {

/// What ptxas says that a kernel uses. Sizes are in bytes.
struct KernelResources {
  std::string name;
  unsigned registers = 0;
  unsigned stack = 0;
  unsigned spillStores = 0;
  unsigned spillLoads = 0;
  unsigned staticShared = 0;
  /// What the launch asks for, unless that depends on its arguments. ptxas does
  /// not know this; a compile fills it in.
  std::optional<int64_t> dynamicShared = 0;
};

struct Cubin {
  std::string bytes;
  SmallVector<KernelResources, 1> kernels;
  /// Whether ptxas has left `setmaxnreg` out of a kernel.
  bool ignoresRegisterChanges = false;
};

/// Runs ptxas. Its errors and warnings become diagnostics, on the author's line
/// where the PTX names one, and otherwise at `loc`.
FailureOr<Cubin> assemble(Location loc, const Toolkit &toolkit, StringRef ptx,
                          StringRef chip, ArrayRef<std::string> options);

/// The major version of the CUDA whose ptxas made `cubin`, or 0 if the cubin
/// does not say.
unsigned getCUDAVersion(StringRef cubin);

} // namespace mlir::tirx

#endif // TIRX_TARGET_NVPTX_ASSEMBLER_H
