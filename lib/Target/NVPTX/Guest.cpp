//===- Guest.cpp - Use LLVM's back end without changing it for others -----===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Guest.h"

#include "TIRx/Target/NVPTX/CodeGenerator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SaveAndRestore.h"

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

static void widen(CastInst &cast) {
  constexpr unsigned widestInHardware = 64, widestInLibraries = 128;
  bool toFloat = isa<SIToFPInst, UIToFPInst>(cast);
  Type *integer = toFloat ? cast.getSrcTy() : cast.getDestTy();
  unsigned width = integer->getScalarSizeInBits();
  if (width <= widestInHardware || width > widestInLibraries)
    return;
  IRBuilder<> b(&cast);
  Type *wide = integer->getWithNewBitWidth(2 * widestInLibraries);
  Value *source = cast.getOperand(0);
  if (toFloat)
    return cast.setOperand(
        0, b.CreateIntCast(source, wide, isa<SIToFPInst>(cast)));
  cast.replaceAllUsesWith(
      b.CreateTrunc(b.CreateCast(cast.getOpcode(), source, wide), integer));
  cast.eraseFromParent();
}

void mlir::tirx::widenLargeConversions(Module &module) {
  for (Function &function : module)
    for (Instruction &op : make_early_inc_range(instructions(function)))
      if (isa<SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(op))
        widen(cast<CastInst>(op));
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
