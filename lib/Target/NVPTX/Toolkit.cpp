//===- Toolkit.cpp - Find ptxas and libdevice -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Target/NVPTX/Toolkit.h"

#include "TIRx/Support/FileSystem.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <dlfcn.h>
#include <mutex>

using namespace mlir;
using namespace mlir::tirx;
namespace fs = llvm::sys::fs;

static constexpr StringLiteral kPtxas = "bin/ptxas";

static constexpr StringLiteral kLibdevice = "nvvm/libdevice/libdevice.10.bc";

/// The library or program that this code is in.
static std::string getOwnPath() {
  Dl_info info;
  if (dladdr(kPtxas.data(), &info) != 0 &&
      StringRef(info.dli_fname).contains(".so"))
    return info.dli_fname;
  return fs::getMainExecutable("", nullptr);
}

Toolkit::Toolkit(StringRef root) {
  if (!root.empty()) {
    roots.emplace_back(root);
    return;
  }
  for (StringRef variable : {"CUDA_HOME", "CUDA_PATH"})
    if (std::optional<std::string> path = llvm::sys::Process::GetEnv(variable);
        path && !path->empty())
      roots.push_back(*path);
  SmallString<128> resolved;
  if (llvm::ErrorOr<std::string> ptxas = llvm::sys::findProgramByName("ptxas");
      ptxas && !fs::real_path(*ptxas, resolved))
    roots.emplace_back(
        llvm::sys::path::parent_path(llvm::sys::path::parent_path(resolved)));
  std::string wheels = (llvm::sys::path::parent_path(
                            llvm::sys::path::parent_path(getOwnPath())) +
                        "/nvidia/cu13")
                           .str();
  if (fs::is_directory(wheels))
    roots.push_back(wheels);
  roots.emplace_back(TIRX_DEFAULT_CUDA_PATH);
}

std::optional<std::string> Toolkit::find(StringRef file) const {
  for (StringRef root : roots) {
    SmallString<128> path(root);
    llvm::sys::path::append(path, file);
    if (fs::is_regular_file(path))
      return std::string(path);
  }
  return std::nullopt;
}

FailureOr<std::string> Toolkit::require(Location loc, StringRef file) const {
  if (std::optional<std::string> path = find(file))
    return *path;
  return emitError(loc)
         << "cannot find " << file << " under " << llvm::join(roots, ", ")
         << "; set CUDA_HOME to a CUDA toolkit, or to nvidia/cu13 of the "
            "wheels nvidia-cuda-nvcc and nvidia-nvvm";
}

FailureOr<std::string> Toolkit::getPtxas(Location loc) const {
  return require(loc, kPtxas);
}

FailureOr<std::string> Toolkit::getLibdevice(Location loc) const {
  return require(loc, kLibdevice);
}

std::string Toolkit::getFingerprint() const {
  std::string text;
  for (const std::string &path :
       {getOwnPath(), find(kPtxas).value_or(""), find(kLibdevice).value_or("")})
    if (fs::file_status status; !fs::status(path, status))
      text += llvm::formatv(
          "{0} {1} {2}\n", path, status.getSize(),
          status.getLastModificationTime().time_since_epoch().count());
  return text;
}

std::optional<unsigned> Toolkit::getNewestISAVersion() const {
  std::optional<std::string> ptxas = find(kPtxas);
  if (!ptxas)
    return std::nullopt;
  // Asking takes as long as compiling a small kernel.
  static std::mutex mutex;
  static llvm::StringMap<std::optional<unsigned>> known;
  std::lock_guard lock(mutex);
  auto [entry, isNew] = known.try_emplace(getFingerprint());
  std::optional<unsigned> &newest = entry->second;
  if (!isNew)
    return newest;
  ProgramOutput output = runProgram({*ptxas, "--list-version"});
  for (StringRef line : llvm::split(output.text, '\n'))
    if (llvm::VersionTuple version; !version.tryParse(line.trim()))
      newest = std::max(newest.value_or(0), version.getMajor() * 10 +
                                                version.getMinor().value_or(0));
  return newest;
}

ProgramOutput tirx::runProgram(ArrayRef<StringRef> arguments) {
  llvm::ErrorOr<TemporaryDirectory> directory = TemporaryDirectory::create();
  if (!directory)
    return {-1, "cannot create a temporary file: " +
                    directory.getError().message()};
  std::string log = *directory / "log";
  ProgramOutput output;
  output.status = llvm::sys::ExecuteAndWait(
      arguments.front(), arguments, std::nullopt,
      {StringRef(), StringRef(log), StringRef(log)}, /*SecondsToWait=*/0,
      /*MemoryLimit=*/0, &output.text);
  if (auto printed = llvm::MemoryBuffer::getFile(log))
    output.text += (*printed)->getBuffer();
  return output;
}
