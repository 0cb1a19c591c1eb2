//===- Importer.cpp - Fuzz the importer of TVM's JSON ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Import/TVMJSON.h"
#include "llvm/Support/MemoryBufferRef.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  using namespace mlir;
  MLIRContext context(MLIRContext::Threading::DISABLED);
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  StringRef text(reinterpret_cast<const char *>(data), size);
  tirx::importTVMJSON({text, "fuzz.json"}, &context);
  return 0;
}
