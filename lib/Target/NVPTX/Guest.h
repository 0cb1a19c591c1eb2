//===- Guest.h - Use LLVM's back end without changing it for others -------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// LLVM's options and its handler of fatal errors belong to the whole process,
// whose owner may compile for other targets. These get by without them.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_NVPTX_GUEST_H
#define TIRX_LIB_TARGET_NVPTX_GUEST_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/LegacyPassManager.h"

#include <memory>
#include <optional>
#include <string>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace mlir::tirx {

/// An NVPTX target machine that `create` makes has shared and local pointers of
/// 32 bits. LLVM has no other switch for that than `-nvptx-short-ptr`, which
/// only that target's constructor reads. It is set for this call and put back.
void withShortPointers(llvm::function_ref<void()> create);

/// A pass manager that leaves some passes out of the back end, as options such
/// as `-disable-lsr` would. With `splitsBlocks`, it keeps blocks short.
std::unique_ptr<llvm::legacy::PassManager>
createBackEndPassManager(bool splitsBlocks);

/// A GPU has no library to convert between floats and i128. This has `machine`
/// write such conversions out, as `-expand-fp-convert-bits` would every target.
void expandLargeConversions(llvm::TargetMachine &machine, llvm::Module &module);

/// Runs `work`, and returns the reason if LLVM gave up on it. That takes an
/// earlier call of `recoverFromFatalErrors`.
std::optional<std::string> catchFatalError(llvm::function_ref<void()> work);

} // namespace mlir::tirx

#endif // TIRX_LIB_TARGET_NVPTX_GUEST_H
