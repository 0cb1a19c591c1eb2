//===- Ptxas.cpp - One run of ptxas ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Ptxas.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <unistd.h>

using namespace mlir;
using namespace mlir::tirx;

/// Huge pages for its heap spare ptxas most of its page faults.
static constexpr StringLiteral kTunables =
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432";

static SmallVector<StringRef> getEnvironment() {
  SmallVector<StringRef> variables;
  for (char **variable = environ; variable && *variable; ++variable)
    variables.emplace_back(*variable);
  if (!std::getenv("GLIBC_TUNABLES"))
    variables.push_back(kTunables);
  return variables;
}

Ptxas::Ptxas(ArrayRef<std::string> command, std::string ptx)
    : directory(TemporaryDirectory::create()) {
  build.ptx = std::move(ptx);
  build.fileError = directory ? writeFile(*directory / "kernels.ptx", build.ptx)
                              : directory.getError();
  if (build.fileError)
    return;
  std::string input = *directory / "kernels.ptx", output = *directory / "cubin",
              log = *directory / "log";
  SmallVector<StringRef> arguments{command.front(), "--verbose",
                                   "--output-file", output, input};
  llvm::append_range(arguments, command.drop_front());
  process =
      llvm::sys::ExecuteNoWait(command.front(), arguments, getEnvironment(),
                               {StringRef(), StringRef(log), StringRef(log)},
                               /*MemoryLimit=*/0, &build.log);
}

Ptxas::~Ptxas() {
  if (!isRunning())
    return;
  kill(process.Pid, SIGKILL);
  llvm::sys::Wait(process, /*SecondsToWait=*/std::nullopt);
}

static SmallVector<KernelResources, 1> readResources(StringRef log) {
  SmallVector<KernelResources, 1> kernels;
  bool isOfKernel = false;
  for (StringRef line : llvm::split(log, '\n')) {
    if (StringRef name = line.split("Compiling entry function '").second;
        !name.empty())
      kernels.push_back({name.split('\'').first.str()});
    if (StringRef name = line.split("Function properties for ").second;
        !name.empty())
      isOfKernel = !kernels.empty() && kernels.back().name == name;
    if (!isOfKernel)
      continue;
    auto read = [&](unsigned &count, StringRef unit) {
      if (line.contains(unit))
        (void)line.split(unit).first.rsplit(' ').second.getAsInteger(10, count);
    };
    KernelResources &kernel = kernels.back();
    read(kernel.registers, " registers");
    read(kernel.stack, " bytes stack frame");
    read(kernel.stack, " bytes cumulative stack size");
    read(kernel.spillStores, " bytes spill stores");
    read(kernel.spillLoads, " bytes spill loads");
    read(kernel.staticShared, " bytes smem");
  }
  return kernels;
}

Build Ptxas::wait() {
  if (!isRunning())
    return std::move(build);
  build.status = llvm::sys::Wait(std::exchange(process, {}),
                                 /*SecondsToWait=*/std::nullopt, &build.log)
                     .ReturnCode;
  if (auto log = llvm::MemoryBuffer::getFile(*directory / "log"))
    build.log += (*log)->getBuffer();
  if (auto cubin = llvm::MemoryBuffer::getFile(*directory / "cubin"))
    build.cubin = {(*cubin)->getBuffer().str(), readResources(build.log),
                   StringRef(build.log).contains("'setmaxnreg' ignored")};
  return std::move(build);
}
