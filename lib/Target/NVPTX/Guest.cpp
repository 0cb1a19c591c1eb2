//===- Guest.cpp - Use LLVM's back end without changing it for others -----===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Guest.h"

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

namespace {
struct BackEndPassManager : legacy::PassManager {
  void add(Pass *pass) override {
    std::unique_ptr<Pass> owned(pass);
    const PassInfo *info = Pass::lookupPassInfo(pass->getPassID());
    // The first only prepares for the second.
    if (!info ||
        !is_contained({"canon-freeze", "loop-reduce"}, info->getPassArgument()))
      PassManager::add(owned.release());
  }
};
} // namespace

std::unique_ptr<legacy::PassManager> mlir::tirx::createBackEndPassManager() {
  return std::make_unique<BackEndPassManager>();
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
