//===- Ops.h - Ops of the tirx_ptx dialect --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_OPS_H
#define TIRX_DIALECT_PTX_IR_OPS_H

#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/Interfaces.h"
#include "TIRx/Dialect/TIRx/IR/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

#define GET_OP_CLASSES
#include "TIRx/Dialect/PTX/IR/Ops.h.inc"

#endif // TIRX_DIALECT_PTX_IR_OPS_H
