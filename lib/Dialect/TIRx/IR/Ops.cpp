//===- Ops.cpp - Generated code of the tirx ops ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "Syntax.h"
#include "mlir/IR/Builders.h"

#define GET_OP_CLASSES
#include "TIRx/Dialect/TIRx/IR/Ops.cpp.inc"
