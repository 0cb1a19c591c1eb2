//===- Builders.h - C API for building our ops ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Ops are made with `mlirOperationCreate`. These functions know what such a
// builder would otherwise have to repeat.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_INCLUDE_TIRX_C_BUILDERS_H
#define TIRX_INCLUDE_TIRX_C_BUILDERS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Appends to `block` the ops that convert `value` between two element types,
/// as TIRx's `Cast` does. Null after an error.
MLIR_CAPI_EXPORTED MlirValue tirxBuildConversion(MlirBlock block,
                                                 MlirLocation loc,
                                                 MlirValue value, MlirType from,
                                                 MlirType to);

/// An operand of a PTX instruction.
typedef struct TirxPTXOperand {
  /// `source`, `destination`, `accumulator`, `address` or `immediate`.
  MlirStringRef kind;
  MlirStringRef name;
  unsigned numRegisters;
  /// The dtype that suits it best, as in `uint32`.
  MlirStringRef dtype;
} TirxPTXOperand;

typedef void (*TirxPTXFormCallback)(intptr_t numOperands,
                                    const TirxPTXOperand *operands,
                                    void *userData);

/// Gives the operands, in PTX order, of each form of the op `mnemonic` that
/// takes `modifiers`, such as `lt.f32`. It is an error if none does.
MLIR_CAPI_EXPORTED MlirLogicalResult tirxPTXForEachForm(
    MlirLocation loc, MlirStringRef mnemonic, MlirStringRef modifiers,
    TirxPTXFormCallback callback, void *userData);

#ifdef __cplusplus
}
#endif

#endif // TIRX_INCLUDE_TIRX_C_BUILDERS_H
