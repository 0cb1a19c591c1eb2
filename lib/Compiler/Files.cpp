//===- Files.cpp - Read inputs and write outputs --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Files.h"

#include "TIRx/Compiler/Bytecode.h"
#include "TIRx/Import/TVMJSON.h"
#include "TIRx/Support/FileSystem.h"
#include "TIRx/Support/Stack.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::tirx;
namespace fs = llvm::sys::fs;

static constexpr StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

static Location getStart(MLIRContext *context, StringRef file) {
  return FileLineColLoc::get(context, file, 1, 1);
}

/// Stops once there is more than the limit, as a pipe may have no end.
static llvm::Error readUpToLimit(fs::file_t file,
                                 SmallVectorImpl<char> &bytes) {
  constexpr size_t chunk = 1 << 20;
  for (size_t count = chunk; count != 0 && bytes.size() <= kMaxInputBytes;) {
    size_t size = bytes.size();
    bytes.resize_for_overwrite(size + chunk);
    if (llvm::Error error =
            fs::readNativeFile(file,
                               MutableArrayRef<char>(bytes).drop_front(size))
                .moveInto(count))
      return error;
    bytes.truncate(size + count);
  }
  return llvm::Error::success();
}

std::unique_ptr<llvm::MemoryBuffer> tirx::readInput(StringRef path,
                                                    MLIRContext *context) {
  StringRef name = path == "-" ? "<stdin>" : path;
  auto fail = [&](const Twine &message) {
    emitError(getStart(context, name), message);
    return nullptr;
  };
  llvm::Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return fail("cannot open the file: " + toString(file.takeError()));
  llvm::scope_exit close([&] { (void)fs::closeFile(*file); });

  SmallString<0> bytes;
  fs::file_status status;
  bool isTooLarge =
      !fs::status(*file, status) && status.getSize() > kMaxInputBytes;
  if (llvm::Error error =
          isTooLarge ? llvm::Error::success() : readUpToLimit(*file, bytes))
    return fail("cannot read the file: " + toString(std::move(error)));
  if (isTooLarge || bytes.size() > kMaxInputBytes)
    return fail("the file is larger than the limit of " +
                Twine(kMaxInputBytes >> 20) + " MiB");
  if (llvm::hasUTF16ByteOrderMark(bytes))
    return fail("the file is UTF-16; save it as UTF-8");
  if (bytes.starts_with(kByteOrderMark))
    bytes.erase(bytes.begin(), bytes.begin() + kByteOrderMark.size());
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes),
                                                         name);
}

static OwningOpRef<ModuleOp> parse(llvm::MemoryBufferRef input,
                                   MLIRContext *context) {
  if (StringRef text = input.getBuffer(); text.consume_front(kByteOrderMark))
    input = {text, input.getBufferIdentifier()};
  if (input.getBufferSize() > kMaxInputBytes) {
    emitError(getStart(context, input.getBufferIdentifier()))
        << "the input is larger than the limit of " << (kMaxInputBytes >> 20)
        << " MiB";
    return nullptr;
  }
  // In MLIR, only a block of file metadata starts with a brace.
  StringRef start = input.getBuffer().ltrim();
  if ((start.starts_with("{") && !start.starts_with("{-#")) ||
      start.starts_with("["))
    return importTVMJSON(input, context);
  if (failed(verifyChecksum(input, context)) ||
      failed(verifyTextLimits(input, context)))
    return nullptr;
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(input.getBuffer(),
                                           input.getBufferIdentifier()),
      SMLoc());
  return parseSourceFile<ModuleOp>(sources, context);
}

OwningOpRef<ModuleOp> tirx::parseInput(llvm::MemoryBufferRef input,
                                       MLIRContext *context) {
  return computeWithEnoughStack([&] { return parse(input, context); });
}

LogicalResult
tirx::writeOutput(StringRef path, MLIRContext *context,
                  function_ref<LogicalResult(raw_ostream &)> write) {
  std::string bytes;
  if (llvm::raw_string_ostream os(bytes); failed(write(os)))
    return failure();
  if (std::error_code error = replaceFile(path, bytes))
    return emitError(getStart(context, path),
                     "cannot write the file: " + error.message());
  return success();
}
