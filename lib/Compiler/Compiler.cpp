//===- Compiler.cpp - From a module to a cubin ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Compiler.h"

#include "AuthorsNames.h"
#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"
#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "TIRx/Dialect/Tile/IR/Ops.h"
#include "TIRx/Import/TVMJSON.h"
#include "TIRx/Pipelines/Pipelines.h"
#include "TIRx/Runtime/Limits.h"
#include "TIRx/Support/Stack.h"
#include "TIRx/Target/Host/Host.h"
#include "TIRx/Target/NVPTX/CodeGenerator.h"
#include "TIRx/Target/NVPTX/Rematerialize.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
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
                  LLVM::LLVMDialect, math::MathDialect, memref::MemRefDialect,
                  NVVM::NVVMDialect, ptx::PTXDialect, scf::SCFDialect,
                  tile::TileDialect, TIRxDialect, ub::UBDialect,
                  vector::VectorDialect>();
  NVVM::registerNVVMTargetInterfaceExternalModels(registry);
  registerConvertTIRxToLLVMInterface(registry);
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

namespace {
/// Unlike MLIR's own, it leaves no handler of signals behind.
struct ReproducerFile : ReproducerStream {
  static std::unique_ptr<ReproducerStream> open(StringRef path,
                                                std::string &error) {
    std::error_code code;
    auto file = std::make_unique<ReproducerFile>(path, code);
    error = "cannot write '" + path.str() + "': " + code.message();
    return code ? nullptr : std::move(file);
  }

  ReproducerFile(StringRef path, std::error_code &code)
      : path(path), stream(path, code) {}
  /// The stream would end the process over a full disk.
  ~ReproducerFile() override {
    stream.flush();
    stream.clear_error();
  }
  StringRef description() override { return path; }
  raw_ostream &os() override { return stream; }

  StringRef path;
  llvm::raw_fd_ostream stream;
};
} // namespace

static LogicalResult runPasses(ModuleOp module, const CompileOptions &options,
                               TimingScope &timing,
                               function_ref<void(OpPassManager &)> build) {
  PassManager passes(module.getContext());
  passes.enableVerifier(options.verifyEach);
  passes.enableTiming(timing);
  if (options.irAfterEachPass)
    passes.enableIRPrinting(
        /*shouldPrintBeforePass=*/nullptr,
        [](Pass *, Operation *) { return true; },
        /*printModuleScope=*/false, /*printAfterOnlyOnChange=*/true,
        /*printAfterOnlyOnFailure=*/false, *options.irAfterEachPass);
  if (!options.reproducerPath.empty())
    passes.enableCrashReproducerGeneration(
        [&](std::string &error) {
          return ReproducerFile::open(options.reproducerPath, error);
        },
        /*genLocalReproducer=*/!module.getContext()->isMultithreadingEnabled());
  build(passes);
  return passes.run(module);
}

static AssemblyOptions getAssemblyOptions(ModuleOp module,
                                          const CompileOptions &options,
                                          size_t numKernels) {
  AssemblyOptions assembly{options.arch, options.ptxasOptions};
  assembly.isParallel = numKernels > 1;
  if (options.lineInfo)
    assembly.flags.emplace_back("--generate-line-info");
  if (IntegerAttr level =
          TIRxDialect::RegisterUsageLevelAttrHelper(module.getContext())
              .getAttr(module)) {
    assembly.defaultLevel = level.getValue().getZExtValue();
    // The importer writes TVM's default. Any other level is an author's.
    assembly.keepsLevel = assembly.defaultLevel != kTVMRegisterUsageLevel;
  }
  assembly.triesAlternatives =
      !llvm::is_contained(options.skippedPasses, kAlternativesStep);
  return assembly;
}

namespace {
class Compilation {
public:
  Compilation(ModuleOp module, const CompileOptions &options, Stage last,
              TimingScope &timing)
      : module(module), options(options), last(last), timing(timing),
        toolkit(options.cudaPath), loc(UnknownLoc::get(module.getContext())) {}

  LogicalResult run();

  CompileResult result;

private:
  LogicalResult findPtxas();
  LogicalResult convert();
  LogicalResult generatePTX(gpu::GPUModuleOp deviceModule);
  LogicalResult assemble(gpu::GPUModuleOp deviceModule);
  LogicalResult checkResources(KernelResources &kernel);

  ModuleOp module;
  const CompileOptions &options;
  Stage last;
  TimingScope &timing;
  Toolkit toolkit;
  Location loc;
  LaunchShapes launches;
  llvm::StringMap<LocationAttr> launchLocs;
  /// Only if it is to be run.
  FailureOr<std::string> ptxas;
  std::optional<Assembler> assembler;
};
} // namespace

/// Before any work is done that would be lost without it.
LogicalResult Compilation::findPtxas() {
  if (last < Stage::Cubin || (last == Stage::Executable && options.deferPtxas))
    return success();
  ptxas = toolkit.getPtxas(loc);
  return success(succeeded(ptxas));
}

LogicalResult Compilation::convert() {
  // The conversion leaves no trace of these.
  module.walk([&](LaunchOp launch) {
    Value bytes = launch.getDynamicSharedBytes();
    StringRef kernel = launch.getKernel().getLeafReference();
    launches[kernel].dynamicSharedBytes =
        bytes ? getConstantIntValue(bytes) : 0;
    launchLocs[kernel] = launch.getLoc();
  });
  for (auto deviceModule : module.getOps<gpu::GPUModuleOp>())
    for (auto function : deviceModule.getOps<FunctionOpInterface>())
      if (KernelAttr kernel = getKernelAttr(function);
          kernel && ShapedType::isStaticShape(kernel.getBlock()))
        launches[function.getName()].threads =
            ShapedType::getNumElements(kernel.getBlock());
  SourceLines lines;
  for (auto function : module.getOps<FuncOp>()) {
    EntryPoint &entry = result.entryPoints.emplace_back(
        EntryPoint{function.getName().str(),
                   llvm::any_of(function.getArgumentTypes(),
                                llvm::IsaPred<tirx::TensorType>)});
    for (Value parameter : function.getArguments())
      entry.parameterNames.push_back(findAuthorsName(parameter, lines));
  }

  LowerToNVVMOptions lowering;
  lowering.chip = options.arch;
  lowering.isaVersion = std::min(
      toolkit.getNewestISAVersion().value_or(UINT_MAX), ptx::kNewestISAVersion);
  lowering.fastMath = options.fastMath;
  lowering.ftz = options.ftz;
  lowering.lineInfo = options.lineInfo;
  lowering.launchers = last == Stage::NVVM || last == Stage::Executable;
  if (failed(runPasses(module, options, timing, [&](OpPassManager &passes) {
        buildConversionPipeline(passes, lowering);
      })))
    return failure();
  DenseSet<StringRef> launched;
  for (Operation &op : module)
    if (auto name = op.getAttrOfType<StringAttr>(
            TIRxDialect::LauncherAttrHelper::getNameStr()))
      launched.insert(name);
  llvm::erase_if(result.entryPoints, [&](const EntryPoint &entry) {
    return !launched.contains(entry.name);
  });
  return success();
}

LogicalResult Compilation::generatePTX(gpu::GPUModuleOp deviceModule) {
  CodeGenerator generator(deviceModule);
  if (TimingScope scope = timing.nest("Translate to LLVM IR");
      failed(generator.translate()))
    return failure();
  if (last > Stage::LLVM) {
    TimingScope scope = timing.nest("Optimise LLVM IR");
    if (failed(generator.link(toolkit)))
      return failure();
    generator.optimize(options.skippedPasses);
  }
  if (last < Stage::PTX) {
    result.llvm = llvm::to_string(generator.getModule());
    return success();
  }
  TimingScope scope = timing.nest("Write PTX");
  FailureOr<std::string> ptx = generator.emitPTX();
  if (failed(ptx))
    return failure();
  result.ptx = options.rematerialize == 0
                   ? std::move(*ptx)
                   : rematerialize(*ptx, options.rematerialize);
  // It works while LLVM's module is taken down.
  if (succeeded(ptxas))
    assembler.emplace(*ptxas, result.ptx,
                      getAssemblyOptions(module, options, launches.size()));
  return success();
}

LogicalResult Compilation::assemble(gpu::GPUModuleOp deviceModule) {
  // What ptxas says of no line is about a kernel as a whole.
  for (auto function : deviceModule.getOps<LLVM::LLVMFuncOp>())
    if (isa<UnknownLoc>(loc) &&
        function->hasAttr(NVVM::NVVMDialect::getKernelFuncAttrName()))
      loc = function.getLoc();
  TimingScope scope = timing.nest("ptxas");
  FailureOr<Cubin> cubin = assembler->finish(loc, launches);
  if (failed(cubin))
    return failure();
  result.cubin = std::move(*cubin);
  if (result.cubin.ignoresRegisterChanges)
    result.simulatorDirectives += ".pragma \"no-register-pool\";\n";
  return success(
      llvm::all_of(result.cubin.kernels, [&](KernelResources &kernel) {
        return succeeded(checkResources(kernel));
      }));
}

LogicalResult Compilation::checkResources(KernelResources &kernel) {
  Location launchLoc = launchLocs.contains(kernel.name)
                           ? Location(launchLocs.at(kernel.name))
                           : loc;
  kernel.dynamicShared = launches.lookup(kernel.name).dynamicSharedBytes;
  if (kernel.stack > tirxrt::kMaxLocalBytes)
    return emitError(launchLoc)
           << "a thread needs " << kernel.stack << " bytes of local memory, "
           << "past the limit of " << (tirxrt::kMaxLocalBytes >> 10) << " KiB";
  int64_t limit =
      tirxrt::getMaxSharedBytes(ptx::Chip::parse(options.arch)->getVersion());
  if (kernel.dynamicShared.value_or(0) > limit - kernel.staticShared)
    emitWarning(launchLoc) << "the kernel needs "
                           << kernel.dynamicShared.value_or(0)
                           << " bytes of dynamic and " << kernel.staticShared
                           << " of static shared memory, where " << options.arch
                           << " allows " << limit << " in all";
  return success();
}

LogicalResult Compilation::run() {
  if (last == Stage::Input)
    return success();
  for (StringRef name : options.skippedPasses)
    if (!llvm::is_contained(getOptionalLLVMPasses(), name))
      return emitError(loc) << "cannot skip '" << name << "', only "
                            << llvm::join(getOptionalLLVMPasses(), ", ");
  LowerToNVVMOptions splitting;
  splitting.chip = options.arch;
  splitting.explain = options.explain;
  splitting.ftz = options.ftz;
  splitting.boundsCheck = options.boundsCheck;
  if (last == Stage::Executable)
    noteSharedTensors(module);
  if ((last > Stage::Split && failed(verifyArch(loc, options.arch))) ||
      failed(findPtxas()) ||
      failed(runPasses(module, options, timing, [&](OpPassManager &passes) {
        buildSplitPipeline(passes, splitting);
      })))
    return failure();
  if (last == Stage::Split)
    return success();
  if (failed(convert()))
    return failure();
  if (last == Stage::NVVM)
    return success();

  auto deviceModules = module.getOps<gpu::GPUModuleOp>();
  if (deviceModules.empty() ||
      (last == Stage::Executable && result.entryPoints.empty()))
    return emitError(loc, "there is no kernel to compile: no public function "
                          "has a 'device_entry'");
  if (!llvm::hasSingleElement(deviceModules))
    return (*std::next(deviceModules.begin()))
        .emitOpError("is a second module of kernels; only one can be compiled");

  result.simulatorDirectives = describeSharedTensors(*deviceModules.begin());
  if (failed(generatePTX(*deviceModules.begin())))
    return failure();
  FailureOr<std::future<std::string>> hostObject = std::future<std::string>();
  if ((last == Stage::Executable &&
       failed(hostObject = startHostCodeGeneration(module))) ||
      (assembler && failed(assemble(*deviceModules.begin()))))
    return failure();
  if (hostObject->valid())
    result.hostObject = hostObject->get();
  return success();
}

FailureOr<CompileResult> tirx::compile(ModuleOp module,
                                       const CompileOptions &options,
                                       Stage last, TimingScope &timing) {
  Compilation compilation(module, options, last, timing);
  if (failed(computeWithEnoughStack([&] { return compilation.run(); })))
    return failure();
  return std::move(compilation.result);
}

void tirx::printStage(raw_ostream &os, ModuleOp module,
                      const CompileResult &result, Stage last) {
  if (last <= Stage::NVVM)
    runWithEnoughStack([&] {
      module.print(os,
                   OpPrintingFlags().enableDebugInfo().printNameLocAsPrefix());
    });
  else
    os << (last == Stage::Cubin ? result.cubin.bytes
           : last == Stage::PTX ? result.ptx
                                : result.llvm);
}
