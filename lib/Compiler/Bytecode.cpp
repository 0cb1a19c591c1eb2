//===- Bytecode.cpp - Bytecode with a checksum ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Bytecode.h"

#include "TIRx/Support/Stack.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"

using namespace mlir;

// A file starts with four bytes of magic, one of version, and the producer as a
// C string. Ours is the mark, eight hexadecimal digits, and any spaces.
static constexpr size_t kProducerStart = 5, kNumDigits = 8;
static constexpr StringLiteral kMark = "tirx-mlir crc32=";
static constexpr size_t kDigitsStart = kProducerStart + kMark.size();

/// Of all but the digits themselves.
static std::string computeDigits(StringRef file) {
  uint32_t sum = 0;
  for (StringRef part :
       {file.take_front(kDigitsStart), file.substr(kDigitsStart + kNumDigits)})
    sum = llvm::crc32(sum, llvm::arrayRefFromStringRef(part));
  return llvm::utohexstr(sum, /*LowerCase=*/true, kNumDigits);
}

std::string tirx::addChecksum(StringRef bytecode) {
  // Sections are aligned within the file, so may only move by whole pages.
  constexpr size_t page = 4096;
  size_t end = bytecode.find('\0', kProducerStart);
  if (end == StringRef::npos)
    return bytecode.str();
  std::string file = (bytecode.take_front(kProducerStart) + kMark).str();
  file.resize(end >= kDigitsStart + kNumDigits ? end : end + page, ' ');
  file += bytecode.substr(end);
  return file.replace(kDigitsStart, kNumDigits, computeDigits(file));
}

LogicalResult tirx::writeBytecode(Operation *op, raw_ostream &os) {
  std::string room(kMark.size() + kNumDigits, ' '), bytecode;
  llvm::raw_string_ostream plain(bytecode);
  if (failed(computeWithEnoughStack([&] {
        return writeBytecodeToFile(op, plain, BytecodeWriterConfig(room));
      })))
    return failure();
  os << addChecksum(bytecode);
  return success();
}

LogicalResult tirx::verifyChecksum(llvm::MemoryBufferRef input,
                                   MLIRContext *context) {
  // The mark may be what is damaged.
  StringRef file = input.getBuffer();
  if (!isBytecode(input) ||
      file.substr(kProducerStart, kMark.size()).edit_distance(kMark) > 2 ||
      file.substr(kDigitsStart, kNumDigits) == computeDigits(file))
    return success();
  return emitError(
      FileLineColLoc::get(context, input.getBufferIdentifier(), 1, 1),
      "the bytecode is damaged: it does not match its checksum");
}
