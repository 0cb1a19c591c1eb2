//===- Diagnostics.cpp - Show errors on the author's line -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Diagnostics.h"

#include "TIRx/Compiler/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::tirx;

static StringRef getName(DiagnosticSeverity severity) {
  switch (severity) {
  case DiagnosticSeverity::Error:
    return "error";
  case DiagnosticSeverity::Warning:
    return "warning";
  case DiagnosticSeverity::Remark:
    return "remark";
  case DiagnosticSeverity::Note:
    return "note";
  }
  llvm_unreachable("unknown severity");
}

DiagnosticPrinter::DiagnosticPrinter(MLIRContext *context, StringRef input,
                                     Sink sink)
    : ScopedDiagnosticHandler(context), input(input) {
  setHandler([this, sink = std::move(sink)](Diagnostic &diagnostic) {
    Location loc = diagnostic.getLocation();
    print(loc, getName(diagnostic.getSeverity()), diagnostic.str());
    while (auto call = loc->findInstanceOf<CallSiteLoc>()) {
      loc = call.getCaller();
      print(loc, "note", "called from here");
    }
    for (Diagnostic &note : diagnostic.getNotes())
      print(note.getLocation(), "note", note.str());
    if (sink)
      sink(diagnostic.getSeverity(), text);
    else
      llvm::errs() << text;
    text.clear();
    return success();
  });
}

void DiagnosticPrinter::print(Location loc, StringRef severity,
                              StringRef message) {
  auto place = loc->findInstanceOf<FileLineColRange>();
  if (place)
    os << place.getFilename().getValue() << ':'
       << std::max(place.getStartLine(), 1U) << ':'
       << std::max(place.getStartColumn(), 1U);
  else
    os << input << ":1:1";
  os << ": " << severity << ": " << message << '\n';
  if (place)
    quote(place);
}

std::optional<StringRef> SourceLines::get(FileLineColRange place) {
  constexpr size_t maxLength = 240;
  StringAttr path = place.getFilename();
  auto [buffer, isNew] = bufferOf.try_emplace(path);
  if (llvm::sys::fs::file_status status;
      isNew && !llvm::sys::fs::status(path.getValue(), status) &&
      is_regular_file(status) && status.getSize() != 0 &&
      status.getSize() <= kMaxInputBytes)
    if (auto file = llvm::MemoryBuffer::getFile(path.getValue()))
      buffer->second = sources.AddNewSourceBuffer(std::move(*file), SMLoc());
  if (buffer->second == 0 || place.getStartLine() == 0)
    return std::nullopt;
  const char *start = sources
                          .FindLocForLineAndColumn(buffer->second,
                                                   place.getStartLine(), 0)
                          .getPointer(),
             *end = sources.getMemoryBuffer(buffer->second)->getBufferEnd();
  if (!start || start == end)
    return std::nullopt;
  StringRef line = StringRef(start, end - start)
                       .take_front(maxLength + 2)
                       .split('\n')
                       .first.rtrim('\r');
  if (line.size() > maxLength || place.getStartColumn() - 1 > line.size())
    return std::nullopt;
  return line;
}

void DiagnosticPrinter::quote(FileLineColRange place) {
  std::optional<StringRef> line = lines.get(place);
  if (!line)
    return;
  os << *line << '\n';
  for (char c : line->take_front(place.getStartColumn() - 1))
    os << (c == '\t' ? c : ' ');
  os << "^\n";
}
