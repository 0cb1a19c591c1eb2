//===- SharedLibrary.cpp - Export launchers and their cubin ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Target/Host/Host.h"

#include "Objects.h"
#include "TIRx/Target/NVPTX/Toolkit.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace mlir;
namespace fs = llvm::sys::fs;

asm(".pushsection .rodata\n"
    "tirxRuntimeStart: .incbin \"" TIRX_RUNTIME_ARCHIVE "\"\n"
    "tirxRuntimeEnd:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char tirxRuntimeStart[],
    tirxRuntimeEnd[];

/// An object that defines the runtime's `Module`, with `cubin` as its image.
static std::string emitModuleObject(StringRef cubin) {
  llvm::LLVMContext context;
  llvm::Module module("image", context);
  llvm::Constant *bytes = llvm::ConstantDataArray::getString(context, cubin);
  auto *image =
      new llvm::GlobalVariable(module, bytes->getType(), /*isConstant=*/true,
                               llvm::GlobalValue::PrivateLinkage, bytes);
  image->setAlignment(llvm::Align(64));

  static_assert(offsetof(tirxrt::Module, image) == 0);
  llvm::Type *rest = llvm::ArrayType::get(
      llvm::Type::getInt8Ty(context), sizeof(tirxrt::Module) - sizeof(void *));
  llvm::Constant *fields = llvm::ConstantStruct::getAnon(
      {image, llvm::Constant::getNullValue(rest)});
  auto *definition = new llvm::GlobalVariable(
      module, fields->getType(), /*isConstant=*/false,
      llvm::GlobalValue::ExternalLinkage, fields, "tirxModule");
  definition->setVisibility(llvm::GlobalValue::HiddenVisibility);
  return mlir::tirx::emitHostObject(module);
}

LogicalResult mlir::tirx::linkSharedLibrary(MLIRContext *context,
                                            StringRef hostObject,
                                            StringRef cubin, raw_ostream &os) {
  auto fail = [&](const Twine &cause) {
    return emitError(UnknownLoc::get(context),
                     "cannot link the library: " + cause);
  };
  std::string name = llvm::sys::Process::GetEnv("CC").value_or("cc");
  llvm::ErrorOr<std::string> linker = llvm::sys::findProgramByName(name);
  if (!linker)
    return fail("there is no C compiler '" + name +
                "'; install one, or set CC");
  SmallString<128> directory;
  if (std::error_code error = fs::createUniqueDirectory("tirx", directory))
    return fail(error.message());
  llvm::scope_exit remove([&] { (void)fs::remove_directories(directory); });

  std::string output = (directory + "/library.so").str(),
              moduleObject = emitModuleObject(cubin);
  SmallVector<std::string> inputs;
  for (auto [file, bytes] :
       {std::pair<StringRef, StringRef>("/launchers.o", hostObject),
        {"/image.o", moduleObject},
        {"/runtime.a",
         StringRef(tirxRuntimeStart, tirxRuntimeEnd - tirxRuntimeStart)}}) {
    auto write = [bytes = bytes](raw_ostream &stream) {
      stream << bytes;
      return llvm::Error::success();
    };
    if (llvm::Error error = llvm::writeToOutput(
            inputs.emplace_back((directory + file).str()), write))
      return fail(toString(std::move(error)));
  }
  ProgramOutput log =
      runProgram({*linker, "-shared", "-s", "-Wl,--no-undefined", "-o", output,
                  inputs[0], inputs[1], inputs[2], "-ldl", "-lm", "-lpthread"});
  auto library = llvm::MemoryBuffer::getFile(output);
  if (log.status != 0 || !library)
    return fail(StringRef(log.text).trim());
  os << (*library)->getBuffer();
  return success();
}
