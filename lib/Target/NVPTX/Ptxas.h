//===- Ptxas.h - One run of ptxas -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_NVPTX_PTXAS_H
#define TIRX_LIB_TARGET_NVPTX_PTXAS_H

#include "TIRx/Support/FileSystem.h"
#include "TIRx/Target/NVPTX/Assembler.h"
#include "llvm/Support/Program.h"

namespace mlir::tirx {

/// What one run made.
struct Build {
  /// What kept its input from being written.
  std::error_code fileError;
  /// Below zero if ptxas did not start or did not exit.
  int status = -1;
  std::string ptx, log;
  Cubin cubin;

  bool hasSucceeded() const { return status == 0 && !cubin.bytes.empty(); }
};

/// A process that works beside ours.
class Ptxas {
public:
  /// `command` is the program and its options, but for input and output.
  Ptxas(ArrayRef<std::string> command, std::string ptx);
  Ptxas(const Ptxas &) = delete;
  /// Stops it, if it has not been waited for.
  ~Ptxas();

  Build wait();

private:
  bool isRunning() const {
    return process.Pid != llvm::sys::ProcessInfo::InvalidPid;
  }

  llvm::ErrorOr<TemporaryDirectory> directory;
  llvm::sys::ProcessInfo process;
  Build build;
};

} // namespace mlir::tirx

#endif // TIRX_LIB_TARGET_NVPTX_PTXAS_H
