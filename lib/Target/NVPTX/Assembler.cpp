//===- Assembler.cpp - From PTX to a cubin --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Target/NVPTX/Assembler.h"

#include "TIRx/Support/FileSystem.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::tirx;

/// Undoes the escapes that LLVM writes into the name in a `.file`.
static std::string unescape(StringRef text) {
  std::string result;
  while (!text.empty()) {
    unsigned code = 0;
    if (text.consume_front("\\") && !text.take_front(3).getAsInteger(8, code)) {
      result += static_cast<char>(code);
      text = text.substr(3);
    } else {
      result += text.take_front();
      text = text.substr(1);
    }
  }
  return result;
}

namespace {
/// Finds the author's line for a line of PTX.
class LineTable {
public:
  explicit LineTable(StringRef ptx) {
    Position current;
    for (StringRef line : llvm::split(ptx, '\n')) {
      line = line.trim();
      auto take = [&] {
        unsigned number = 0;
        line = line.ltrim();
        return line.consumeInteger(10, number) ? 0 : number;
      };
      if (line.consume_front(".loc\t")) {
        current = {take(), take(), take()};
      } else if (line.consume_front(".file\t")) {
        unsigned file = take();
        files[file] = unescape(line.split('"').second.rsplit('"').first);
      }
      positions.push_back(current);
    }
  }

  Location lookup(size_t ptxLine, Location otherwise) const {
    if (ptxLine - 1 >= positions.size() || positions[ptxLine - 1].line == 0)
      return otherwise;
    auto [file, line, column] = positions[ptxLine - 1];
    return FileLineColLoc::get(otherwise.getContext(), files.lookup(file), line,
                               column);
  }

private:
  struct Position {
    unsigned file = 0, line = 0, column = 0;
  };
  SmallVector<Position> positions;
  DenseMap<unsigned, std::string> files;
};
} // namespace

/// Returns whether an error was among the messages.
static bool reportMessages(Location loc, StringRef ptx, StringRef log) {
  // Some warnings are numbered remarks, such as "(C7508) Potential ...".
  static const llvm::Regex message(
      R"(^ptxas( .*, line ([0-9]+);)? (error|fatal|warning|info) *: (.*)$)");
  std::optional<LineTable> lines;
  bool hasError = false;
  for (StringRef line : llvm::split(log, '\n')) {
    SmallVector<StringRef, 5> parts;
    if (!message.match(line, &parts))
      continue;
    StringRef severity = parts[3], text = parts[4];
    if ((severity == "info" && !text.starts_with("(C")) ||
        (severity == "fatal" && hasError))
      continue;
    Location place = loc;
    if (size_t ptxLine = 0; !parts[2].getAsInteger(10, ptxLine))
      place = (lines ? *lines : lines.emplace(ptx)).lookup(ptxLine, loc);
    bool isError = severity == "error" || severity == "fatal";
    (isError ? emitError(place) : emitWarning(place)) << "ptxas: " << text;
    hasError |= isError;
  }
  return hasError;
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

FailureOr<Cubin> tirx::assemble(Location loc, const Toolkit &toolkit,
                                StringRef ptx, StringRef chip,
                                ArrayRef<std::string> options) {
  FailureOr<std::string> ptxas = toolkit.getPtxas(loc);
  if (failed(ptxas))
    return failure();

  llvm::ErrorOr<TemporaryDirectory> directory = TemporaryDirectory::create();
  std::string input, output;
  std::error_code error = directory.getError();
  if (!error) {
    input = *directory / "kernels.ptx";
    output = *directory / "kernels.cubin";
    error = writeFile(input, ptx);
  }
  if (error)
    return emitError(loc) << "cannot write a temporary file: "
                          << error.message();

  SmallVector<StringRef> arguments{
      *ptxas, "--gpu-name", chip, "--verbose", "--output-file", output, input};
  llvm::append_range(arguments, options);
  ProgramOutput log = runProgram(arguments);
  if (reportMessages(loc, ptx, log.text))
    return failure();
  auto cubin = llvm::MemoryBuffer::getFile(output);
  if (log.status != 0 || !cubin || (*cubin)->getBufferSize() == 0)
    return emitError(loc) << *ptxas << " made no cubin, and ended with status "
                          << log.status << ": " << StringRef(log.text).trim();
  return Cubin{(*cubin)->getBuffer().str(), readResources(log.text),
               StringRef(log.text).contains("'setmaxnreg' ignored")};
}

unsigned tirx::getCUDAVersion(StringRef cubin) {
  unsigned major = 0;
  StringRef note = cubin.split("Cuda compilation tools, release ").second;
  return note.consumeInteger(10, major) ? 0 : major;
}
