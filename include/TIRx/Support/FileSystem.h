//===- FileSystem.h - Writing files as a guest ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// LLVM's temporary files are made for tools. They install signal handlers, end
// the process if a write fails, and take any `%` in a path for a random digit.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_SUPPORT_FILESYSTEM_H
#define TIRX_SUPPORT_FILESYSTEM_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/ErrorOr.h"

#include <string>

namespace mlir::tirx {

/// A new directory that only its owner can enter. It goes with all in it.
class TemporaryDirectory {
public:
  /// By default it is among the system's temporary files.
  static llvm::ErrorOr<TemporaryDirectory> create(StringRef parent = "");
  TemporaryDirectory(TemporaryDirectory &&other) noexcept
      : path(std::exchange(other.path, "")) {}
  ~TemporaryDirectory();

  /// The path of a file in it.
  std::string operator/(StringRef name) const {
    return path + "/" + name.str();
  }

private:
  explicit TemporaryDirectory(std::string path) : path(std::move(path)) {}

  std::string path;
};

/// Writes a file in place, or standard output for `-`.
std::error_code writeFile(StringRef path, StringRef bytes);

/// Writes a file whole, or leaves it as it was. A link is followed, and a file
/// keeps its mode.
std::error_code replaceFile(StringRef path, StringRef bytes);

} // namespace mlir::tirx

#endif // TIRX_SUPPORT_FILESYSTEM_H
