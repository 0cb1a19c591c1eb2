//===- Diagnostics.cpp - Show errors on the author's line -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Diagnostics.h"

#include "TIRx/Compiler/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"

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

std::optional<std::string> tirx::readLine(FileLineColRange place) {
  constexpr size_t maxLength = 240;
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(place.getFilename().getValue(), status) ||
      !is_regular_file(status) || status.getSize() == 0 ||
      status.getSize() > kMaxInputBytes)
    return std::nullopt;
  auto file = llvm::MemoryBuffer::getFile(place.getFilename().getValue());
  if (!file)
    return std::nullopt;
  llvm::line_iterator line(**file, /*SkipBlanks=*/false);
  while (!line.is_at_end() && line.line_number() < place.getStartLine())
    ++line;
  if (line.is_at_end() || line.line_number() != place.getStartLine() ||
      line->size() > maxLength || place.getStartColumn() - 1 > line->size())
    return std::nullopt;
  return line->str();
}

void DiagnosticPrinter::quote(FileLineColRange place) {
  std::optional<std::string> line = readLine(place);
  if (!line)
    return;
  os << *line << '\n';
  for (char c : StringRef(*line).take_front(place.getStartColumn() - 1))
    os << (c == '\t' ? c : ' ');
  os << "^\n";
}
