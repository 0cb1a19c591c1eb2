//===- Diagnostics.h - Show errors on the author's line -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_COMPILER_DIAGNOSTICS_H
#define TIRX_COMPILER_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::tirx {

/// Reads each of the author's files once.
class SourceLines {
public:
  /// The line that `place` starts in, if that is a short one of a regular file.
  std::optional<StringRef> get(FileLineColRange place);

private:
  llvm::SourceMgr sources;
  /// 0 for a file that cannot be read.
  DenseMap<StringAttr, unsigned> bufferOf;
};

/// While it lives, prints each diagnostic as `file:line:col: error: …`, with
/// the line itself and the calls that led there.
///
/// Unlike MLIR's SourceMgrDiagnosticHandler, it quotes only short lines of
/// regular files: TVM's JSON is one line, and may name any path as its source.
class DiagnosticPrinter : public ScopedDiagnosticHandler {
public:
  using Sink = std::function<void(DiagnosticSeverity, StringRef text)>;

  /// `input` is named by a diagnostic that has no file of its own. With no
  /// `sink`, the text goes to standard error.
  DiagnosticPrinter(MLIRContext *context, StringRef input, Sink sink = nullptr);

private:
  void print(Location loc, StringRef severity, StringRef message);
  void quote(FileLineColRange place);

  std::string text;
  llvm::raw_string_ostream os{text};
  std::string input;
  SourceLines lines;
};

} // namespace mlir::tirx

#endif // TIRX_COMPILER_DIAGNOSTICS_H
