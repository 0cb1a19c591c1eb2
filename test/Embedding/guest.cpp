//===- guest.cpp - A compile of ours changes nothing for its host ---------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

// RUN: tirx-guest-test | FileCheck %s

#include "TIRx/Compiler/Compiler.h"
#include "mlir/Parser/Parser.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

#include <cstdlib>

using namespace mlir;

/// Its code depends on loop strength reduction, and on which conversions are
/// left to a library.
static constexpr StringLiteral kHostFunction = R"(
  define void @fill(ptr %p, i64 %n, i128 %wide) {
  entry:
    %x = sitofp i128 %wide to double
    br label %loop
  loop:
    %i = phi i64 [0, %entry], [%next, %loop]
    %element = getelementptr [5 x double], ptr %p, i64 %i
    store double %x, ptr %element
    %next = add i64 %i, 1
    %done = icmp eq i64 %next, %n
    br i1 %done, label %exit, label %loop
  exit:
    ret void
  })";

static constexpr StringLiteral kKernel = R"(
  tirx.func @convert(%from: !tirx.tensor<32xi128>, %to: !tirx.tensor<32xf32>) {
    tirx.device_entry {
      %t = tirx.scope_id thread in cta [32]
      %wide = tirx.load %from[%t] : !tirx.tensor<32xi128>
      %x = arith.sitofp %wide : i128 to f32
      tirx.store %x, %to[%t] : !tirx.tensor<32xf32>
    }
    tirx.return
  })";

static std::unique_ptr<llvm::TargetMachine> createMachine(StringRef name) {
  llvm::Triple triple(name);
  std::string error;
  return std::unique_ptr<llvm::TargetMachine>(
      llvm::TargetRegistry::lookupTarget(triple, error)
          ->createTargetMachine(triple, "", "", {}, std::nullopt));
}

static std::string compileForHost() {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  std::unique_ptr<llvm::Module> module =
      llvm::parseAssemblyString(kHostFunction, error, context);
  std::unique_ptr<llvm::TargetMachine> machine =
      createMachine(llvm::sys::getProcessTriple());
  module->setDataLayout(machine->createDataLayout());
  SmallString<0> assembly;
  llvm::raw_svector_ostream os(assembly);
  llvm::legacy::PassManager passes;
  machine->addPassesToEmitFile(passes, os, nullptr,
                               llvm::CodeGenFileType::AssemblyFile);
  passes.run(*module);
  return std::string(assembly);
}

static bool compileKernel() {
  DialectRegistry registry;
  tirx::registerCompilerDialects(registry);
  MLIRContext context(registry);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kKernel, &context);
  tirx::CompileOptions options;
  options.arch = "sm_90a";
  TimingScope timing;
  return module && succeeded(tirx::compile(*module, options,
                                           tirx::Stage::Executable, timing));
}

int main() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    llvm::outs() << "the host's handler got: " << reason << '\n';
    llvm::outs().flush();
    std::_Exit(EXIT_SUCCESS);
  });

  std::string before = compileForHost();
  // CHECK: compiled a kernel: 1
  llvm::outs() << "compiled a kernel: " << compileKernel() << '\n';
  // CHECK: __floattidf
  // CHECK: same code for the host: 1
  llvm::outs() << before
               << "same code for the host: " << (compileForHost() == before)
               << '\n';

  // CHECK: bits in a shared pointer of the host's own kernels: 64
  constexpr unsigned sharedSpace = 3;
  llvm::outs()
      << "bits in a shared pointer of the host's own kernels: "
      << createMachine("nvptx64-nvidia-cuda")->getPointerSizeInBits(sharedSpace)
      << '\n';

  // CHECK: the host's handler got: its own error
  llvm::report_fatal_error("its own error");
}
