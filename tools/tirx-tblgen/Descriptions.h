//===- Descriptions.h - The text of a record ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TOOLS_TIRX_TBLGEN_DESCRIPTIONS_H
#define TOOLS_TIRX_TBLGEN_DESCRIPTIONS_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Record.h"

/// The `description` of an op that is plain paragraphs, without its indents.
inline std::string getDescription(const llvm::Record *op) {
  llvm::StringRef text = op->getValueAsString("description").trim();
  std::string result;
  bool wasBlank = false;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    if (!std::exchange(wasBlank, line.empty()) || !line.empty())
      result += (line + "\n").str();
  }
  result.pop_back();
  return result;
}

#endif // TOOLS_TIRX_TBLGEN_DESCRIPTIONS_H
