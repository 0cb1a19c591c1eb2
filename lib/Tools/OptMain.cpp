//===- OptMain.cpp - Run passes on MLIR with TIRx in it -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Tools/Mains.h"

#include "DebugOptions.h"
#include "TIRx/Compiler/Bytecode.h"
#include "TIRx/Compiler/Compiler.h"
#include "TIRx/Compiler/Diagnostics.h"
#include "TIRx/Compiler/Files.h"
#include "TIRx/Pipelines/Pipelines.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/GPUCommon/GPUToLLVM.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVM.h"
#include "mlir/Conversion/Passes.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

static void registerUpstreamPasses() {
  registerTransformsPasses();
  arith::registerArithPasses();
  registerSCFPasses();
  registerArithToLLVMConversionPass();
  registerConvertControlFlowToLLVMPass();
  registerConvertFuncToLLVMPass();
  registerConvertGpuOpsToNVVMOps();
  registerConvertIndexToLLVMPass();
  registerConvertNVVMToLLVMPass();
  registerConvertToLLVMPass();
  registerFinalizeMemRefToLLVMConversionPass();
  registerGpuKernelOutliningPass();
  registerGpuModuleToBinaryPass();
  registerGpuNVVMAttachTarget();
  registerLowerAffinePass();
  registerReconcileUnrealizedCastsPass();
  registerSCFToControlFlowPass();
}

void tirx::registerToolDialects(DialectRegistry &registry) {
  registry
      .insert<affine::AffineDialect, func::FuncDialect, index::IndexDialect>();
  tirx::registerCompilerDialects(registry);

  // For --convert-to-llvm and --convert-gpu-to-nvvm.
  arith::registerConvertArithToLLVMInterface(registry);
  cf::registerConvertControlFlowToLLVMInterface(registry);
  gpu::registerConvertGpuToLLVMInterface(registry);
  index::registerConvertIndexToLLVMInterface(registry);
  NVVM::registerConvertGpuToNVVMInterface(registry);
  registerConvertFuncToLLVMInterface(registry);
  registerConvertMathToLLVMInterface(registry);
  registerConvertMemRefToLLVMInterface(registry);
  registerConvertNVVMToLLVMInterface(registry);
  ub::registerConvertUBToLLVMInterface(registry);
  vector::registerConvertVectorToLLVMInterface(registry);
}

int tirx::optMain(int argc, char **argv) {
  DialectRegistry registry;
  registerToolDialects(registry);
  tirx::registerAllPasses();
  registerUpstreamPasses();
  DebugOptions debugOptions(llvm::cl::getGeneralCategory());

  auto [inputPath, outputPath] = registerAndParseCLIOptions(
      argc, argv, "TIRx optimizer driver\n", registry);
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return asMainReturnCode(
        MlirOptMain(argc, argv, inputPath, outputPath, registry));

  // The driver makes contexts of its own. This one is for errors about files.
  MLIRContext context(MLIRContext::Threading::DISABLED);
  tirx::DiagnosticPrinter printer(&context, inputPath);
  std::unique_ptr<llvm::MemoryBuffer> input =
      tirx::readInput(inputPath, &context);
  if (!input || failed(tirx::verifyChecksum(*input, &context)) ||
      failed(tirx::verifyTextLimits(*input, &context)))
    return EXIT_FAILURE;
  return asMainReturnCode(
      tirx::writeOutput(outputPath, &context, [&](raw_ostream &os) {
        if (!config.shouldEmitBytecode())
          return MlirOptMain(os, std::move(input), registry, config);
        std::string bytecode;
        llvm::raw_string_ostream plain(bytecode);
        LogicalResult result =
            MlirOptMain(plain, std::move(input), registry, config);
        os << tirx::addChecksum(bytecode);
        return result;
      }));
}
