//===- Guest.cpp - Use LLVM's back end without changing it for others -----===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Guest.h"

#include "Passes.h"
#include "TIRx/Target/NVPTX/CodeGenerator.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Target/TargetMachine.h"

#include <csetjmp>
#include <mutex>

using namespace llvm;

void mlir::tirx::withShortPointers(function_ref<void()> create) {
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  auto *option = static_cast<cl::opt<bool> *>(
      cl::getRegisteredOptions().lookup("nvptx-short-ptr"));
  SaveAndRestore isShort(option->getValue(), true);
  create();
}

static constexpr StringLiteral kSkippedPasses[] = {
    // Strength reduction. A pointer for each access in a loop costs more
    // registers than it saves, and so does one that is derived from the last.
    "canon-freeze", "loop-reduce", "slsr", "nary-reassociate",
    // Hoisting, which ptxas does where it has registers to spare.
    "consthoist", "speculative-execution",
    // What CodeGenerator::optimize has done.
    "early-cse", "separate-const-offset-from-gep"};

namespace {
struct SplitAgainPass : FunctionPass {
  SplitAgainPass() : FunctionPass(id) {}
  bool runOnFunction(Function &function) override {
    return mlir::tirx::splitLongBlocks(function);
  }
  static inline char id = 0;
};

struct BackEndPassManager : legacy::PassManager {
  explicit BackEndPassManager(bool splitsBlocks) : splitsBlocks(splitsBlocks) {}

  void add(Pass *pass) override {
    std::unique_ptr<Pass> owned(pass);
    const PassInfo *info = Pass::lookupPassInfo(pass->getPassID());
    StringRef name = info ? info->getPassArgument() : "";
    if (!is_contained(kSkippedPasses, name))
      PassManager::add(owned.release());
    // That one joins blocks.
    if (splitsBlocks && name == "codegenprepare")
      PassManager::add(new SplitAgainPass());
  }

  bool splitsBlocks;
};
} // namespace

std::unique_ptr<legacy::PassManager>
mlir::tirx::createBackEndPassManager(bool splitsBlocks) {
  return std::make_unique<BackEndPassManager>(splitsBlocks);
}

namespace {
/// Only a target is meant to call that setter, and NVPTX forgets to.
struct LoweringSettings : TargetLowering {
  using TargetLowering::setMaxLargeFPConvertBitWidthSupported;
};
} // namespace

void mlir::tirx::expandLargeConversions(TargetMachine &machine,
                                        Module &module) {
  constexpr unsigned widestInHardware = 64;
  constexpr auto setLimit =
      &LoweringSettings::setMaxLargeFPConvertBitWidthSupported;
  for (Function &function : module) {
    auto *lowering = const_cast<TargetLowering *>(
        machine.getSubtargetImpl(function)->getTargetLowering());
    (lowering->*setLimit)(widestInHardware);
  }
}

/// Where a fatal error on this thread goes, and what it said.
static thread_local std::jmp_buf *catcher = nullptr;
static thread_local std::string fatalReason;

void mlir::tirx::recoverFromFatalErrors() {
  static std::once_flag installed;
  std::call_once(installed, [] {
    install_fatal_error_handler([](void *, const char *text, bool) {
      fatalReason = text;
      if (catcher)
        std::longjmp(*catcher, 1);
      errs() << "LLVM ERROR: " << text << '\n';
    });
  });
}

std::optional<std::string>
mlir::tirx::catchFatalError(function_ref<void()> work) {
  std::jmp_buf here;
  SaveAndRestore catching(catcher, &here);
  if (setjmp(here) != 0)
    return fatalReason;
  work();
  return std::nullopt;
}
