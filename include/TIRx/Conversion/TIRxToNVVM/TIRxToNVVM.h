//===- TIRxToNVVM.h - Device code to NVVM ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_TIRXTONVVM_TIRXTONVVM_H
#define TIRX_CONVERSION_TIRXTONVVM_TIRXTONVVM_H

#include "TIRx/Dialect/PTX/IR/Chip.h"

namespace mlir {
class DialectRegistry;
class FunctionOpInterface;
class LLVMTypeConverter;
class Operation;
class RewritePatternSet;
} // namespace mlir

namespace mlir::tirx {

/// Pointers, tensors and tensor maps become generic pointers, whose state space
/// LLVM then infers. A tensor-memory address is an `i32`.
void populateTIRxToNVVMTypeConversions(LLVMTypeConverter &converter);

/// Lowers the `tirx` and `tirx_ptx` ops of device code, once layouts have been
/// applied, intrinsics expanded, and scope ids lowered.
void populateTIRxToNVVMPatterns(const LLVMTypeConverter &converter,
                                RewritePatternSet &patterns);

/// Lets `--convert-to-llvm` and `--convert-gpu-to-nvvm` use the two above.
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
