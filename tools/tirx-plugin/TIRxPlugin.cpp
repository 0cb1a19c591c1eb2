//===- TIRxPlugin.cpp - Our dialects and passes in mlir-opt ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"
#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/Tile/IR/Ops.h"
#include "TIRx/Pipelines/Pipelines.h"
#include "TIRx/Target/LLVMIR/Translation.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

static void registerPassesOnce() {
  static std::once_flag once;
  std::call_once(once, tirx::registerAllPasses);
}

extern "C" LLVM_ATTRIBUTE_WEAK DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "TIRx", LLVM_VERSION_STRING,
          [](DialectRegistry *registry) {
            registry->insert<tirx::ptx::PTXDialect, tirx::tile::TileDialect,
                             tirx::TIRxDialect>();
            tirx::registerConvertTIRxToLLVMInterface(*registry);
            tirx::registerTIRxDialectTranslation(*registry);
            registerPassesOnce();
          }};
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "TIRx", LLVM_VERSION_STRING,
          registerPassesOnce};
}
