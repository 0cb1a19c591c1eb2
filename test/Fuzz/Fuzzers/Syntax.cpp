//===- Syntax.cpp - Fuzz our ops, types and attributes as text ------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Files.h"
#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/Tile/IR/Ops.h"
#include "mlir/Parser/Parser.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  using namespace mlir;
  DialectRegistry registry;
  registry.insert<tirx::ptx::PTXDialect, tirx::tile::TileDialect,
                  tirx::TIRxDialect>();
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  std::string text(data, data + size);
  // Bytecode is upstream's to read.
  if (StringRef(text).starts_with("ML") ||
      failed(tirx::verifyTextLimits({text, "fuzz.mlir"}, &context)))
    return 0;
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context);
  if (!module)
    return 0;

  std::string printed;
  llvm::raw_string_ostream(printed) << *module;
  if (!parseSourceString<ModuleOp>(printed, &context))
    llvm::report_fatal_error("what was printed does not parse:\n" +
                             Twine(printed));
  return 0;
}
