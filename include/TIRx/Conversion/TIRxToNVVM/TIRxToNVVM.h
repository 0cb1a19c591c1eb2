//===- TIRxToNVVM.h - Device code to NVVM ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TIRXTONVVM_TIRXTONVVM_H
#define TIRX_CONVERSION_TIRXTONVVM_TIRXTONVVM_H

#include "TIRx/Conversion/Passes.h"

namespace mlir {
class DialectRegistry;
class FunctionOpInterface;
class LLVMTypeConverter;
class Operation;
class OpPassManager;
class RewritePatternSet;
} // namespace mlir

namespace mlir::tirx {

/// Pointers, tensors and tensor maps become generic pointers, whose state space
/// LLVM then infers. A tensor-memory address is an `i32`.
void populateTIRxToNVVMTypeConversions(LLVMTypeConverter &converter);

/// Lowers the `tirx` and `tirx_ptx` ops of device code, once layouts have been
/// applied, intrinsics expanded, and scope ids lowered. A pattern reports an op
/// that it cannot lower for the `#nvvm.target` around it, and fails. Call
/// `restoreDictionaries` afterwards.
void populateTIRxToNVVMPatterns(const LLVMTypeConverter &converter,
                                RewritePatternSet &patterns);

/// Takes the dictionaries that those patterns have put in locations, and makes
/// them attributes again.
void restoreDictionaries(Operation *root);

/// Add the passes that go before and after a conversion with those patterns,
/// whether that is ours or upstream's, to a pipeline on a `gpu.module`.
void addPassesBeforeNVVM(OpPassManager &pm,
                         const AttachTargetPassOptions &target);
void addPassesAfterNVVM(OpPassManager &pm);

/// Lets `--convert-to-llvm` and `--convert-gpu-to-nvvm` use those patterns.
void registerConvertTIRxToLLVMInterface(DialectRegistry &registry);

/// Replaces the scope ids of `kernel` by special registers, read at its start.
void lowerScopeIds(FunctionOpInterface kernel);

/// Keeps the registers of `wgmma.mma_async` from being written
/// after the fence before them, or read ahead of the wait after them.
void pinAsynchronousRegisters(FunctionOpInterface function);

/// Reports each op under `root` that the patterns cannot lower for this GPU and
/// this version of the ISA.
LogicalResult verifyLowerable(Operation *root, ptx::Chip chip,
                              unsigned isaVersion);

} // namespace mlir::tirx

#endif // TIRX_CONVERSION_TIRXTONVVM_TIRXTONVVM_H
