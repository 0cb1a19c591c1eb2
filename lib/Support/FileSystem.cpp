//===- FileSystem.cpp - Writing files as a guest --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Support/FileSystem.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdlib>
#include <filesystem>

using namespace mlir;
using namespace mlir::tirx;
namespace fs = llvm::sys::fs;

llvm::ErrorOr<TemporaryDirectory> TemporaryDirectory::create(StringRef parent) {
  SmallString<128> root(parent);
  if (root.empty())
    llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, root);
  std::string path = (root + "/.tirx-XXXXXX").str();
  if (!mkdtemp(path.data()))
    return llvm::errnoAsErrorCode();
  return TemporaryDirectory(std::move(path));
}

TemporaryDirectory::~TemporaryDirectory() {
  if (!path.empty())
    (void)fs::remove_directories(path);
}

std::error_code tirx::writeFile(StringRef path, StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream os(path, error);
  if (error)
    return error;
  os << bytes;
  if (path == "-")
    os.flush();
  else
    os.close();
  error = os.error();
  os.clear_error();
  return error;
}

std::error_code tirx::replaceFile(StringRef path, StringRef bytes) {
  // A device or a pipe must not be renamed over.
  fs::file_status old;
  std::error_code error = fs::status(path, old);
  if (path == "-" || (!error && !is_regular_file(old)))
    return writeFile(path, bytes);
  if (error && error != std::errc::no_such_file_or_directory)
    return error;

  // Unlike a real path, this also follows a link to a file that is yet to be.
  std::filesystem::path target = path.str();
  while (fs::is_symlink_file(target.native())) {
    target =
        target.parent_path() / std::filesystem::read_symlink(target, error);
    if (error)
      return error;
  }
  llvm::ErrorOr<TemporaryDirectory> beside = TemporaryDirectory::create(
      target.has_parent_path() ? target.parent_path().native() : ".");
  if (!beside)
    return beside.getError();
  std::string partial = *beside / "partial";
  error = writeFile(partial, bytes);
  if (!error && exists(old))
    error = fs::setPermissions(partial, old.permissions());
  return error ? error : fs::rename(partial, target.native());
}
