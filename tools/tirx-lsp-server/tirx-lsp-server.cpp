//===- tirx-lsp-server.cpp - A language server for our dialects -----------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Tools/Mains.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"
#include "llvm/Support/LogicalResult.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::tirx::registerToolDialects(registry);
  return llvm::failed(mlir::MlirLspServerMain(argc, argv, registry));
}
