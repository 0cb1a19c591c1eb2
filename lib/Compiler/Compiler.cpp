//===- Compiler.cpp - From a module to a cubin ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Compiler.h"

#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "TIRx/Pipelines/Pipelines.h"
#include "TIRx/Target/NVPTX/CodeGenerator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVM/NVVM/Target.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::tirx;

void tirx::registerCompilerDialects(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, cf::ControlFlowDialect, gpu::GPUDialect,
                  LLVM::LLVMDialect, math::MathDialect, NVVM::NVVMDialect,
                  ptx::PTXDialect, scf::SCFDialect, TIRxDialect, ub::UBDialect,
                  vector::VectorDialect>();
  NVVM::registerNVVMTargetInterfaceExternalModels(registry);
  registerDeviceTranslations(registry);
}

static LogicalResult verifyArch(Location loc, StringRef arch) {
  SmallVector<StringRef> chips = getKnownChips();
  if (llvm::is_contained(chips, arch))
    return success();
  InFlightDiagnostic error = emitError(loc);
  if (arch.empty())
    error << "no GPU was named";
  else
    error << "unknown GPU '" << arch << "'";
  return error << "; 'arch' must be one of " << llvm::join(chips, ", ");
}

static LogicalResult lower(ModuleOp module, const CompileOptions &options,
                           const Toolkit &toolkit, TimingScope &timing) {
  LowerToNVVMOptions lowering;
  lowering.chip = options.arch;
  lowering.isaVersion = std::min(
      toolkit.getNewestISAVersion().value_or(UINT_MAX), ptx::kNewestISAVersion);
  lowering.fastMath = options.fastMath;
  lowering.ftz = options.ftz;
  lowering.lineInfo = options.lineInfo;

  PassManager passes(module.getContext());
  passes.enableVerifier(options.verifyEach);
  passes.enableTiming(timing);
  buildLowerToNVVMPipeline(passes, lowering);
  return passes.run(module);
}

static SmallVector<std::string> getPtxasOptions(ModuleOp module,
                                                const CompileOptions &options) {
  SmallVector<std::string> all;
  if (options.lineInfo)
    all.emplace_back("--generate-line-info");
  // ptxas warns of an option that is given twice.
  IntegerAttr level =
      TIRxDialect::RegisterUsageLevelAttrHelper(module.getContext())
          .getAttr(module);
  if (level && llvm::none_of(options.ptxasOptions, [](StringRef option) {
        return option.starts_with("--register-usage-level") ||
               option.starts_with("-regUsageLevel");
      }))
    all.push_back("--register-usage-level=" +
                  std::to_string(level.getValue().getZExtValue()));
  llvm::append_range(all, options.ptxasOptions);
  return all;
}

FailureOr<CompileResult> tirx::compile(ModuleOp module,
                                       const CompileOptions &options,
                                       Stage last, TimingScope &timing) {
  Location loc = UnknownLoc::get(module.getContext());
  Toolkit toolkit(options.cudaPath);
  if (failed(verifyArch(loc, options.arch)) ||
      (last == Stage::Cubin && failed(toolkit.getPtxas(loc))) ||
      failed(lower(module, options, toolkit, timing)))
    return failure();
  CompileResult result;
  if (last == Stage::NVVM)
    return result;

  auto deviceModules = module.getOps<gpu::GPUModuleOp>();
  if (deviceModules.empty())
    return emitError(
        loc, "there is no kernel to compile: no function has a 'device_entry'");
  if (!llvm::hasSingleElement(deviceModules))
    return (*std::next(deviceModules.begin()))
        .emitOpError("is a second module of kernels; only one can be compiled");
  gpu::GPUModuleOp deviceModule = *deviceModules.begin();
  CodeGenerator generator(deviceModule);
  if (TimingScope scope = timing.nest("Translate to LLVM IR");
      failed(generator.translate()))
    return failure();
  if (last > Stage::LLVM) {
    TimingScope scope = timing.nest("Optimise LLVM IR");
    if (failed(generator.link(toolkit)))
      return failure();
    generator.optimize();
  }
  if (last < Stage::PTX) {
    result.llvm = llvm::to_string(generator.getModule());
    return result;
  }

  TimingScope scope = timing.nest("Write PTX");
  FailureOr<std::string> ptx = generator.emitPTX();
  if (failed(ptx))
    return failure();
  result.ptx = std::move(*ptx);
  scope.stop();
  if (last == Stage::PTX)
    return result;

  // What ptxas says of no line is about a kernel as a whole.
  for (auto function : deviceModule.getOps<LLVM::LLVMFuncOp>())
    if (isa<UnknownLoc>(loc) &&
        function->hasAttr(NVVM::NVVMDialect::getKernelFuncAttrName()))
      loc = function.getLoc();
  scope = timing.nest("ptxas");
  FailureOr<Cubin> cubin = assemble(loc, toolkit, result.ptx, options.arch,
                                    getPtxasOptions(module, options));
  if (failed(cubin))
    return failure();
  result.cubin = std::move(*cubin);
  module.walk([&](LaunchOp launch) {
    for (KernelResources &kernel : result.cubin.kernels)
      if (launch.getDynamicSharedBytes() &&
          launch.getKernel().getLeafReference() == kernel.name)
        kernel.dynamicShared =
            getConstantIntValue(launch.getDynamicSharedBytes());
  });
  return result;
}
