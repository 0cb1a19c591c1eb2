//===- InlineOp.cpp - PTX that is given as text ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/PTX/IR/Ops.h"

#include "TIRx/Dialect/TIRx/IR/DataTypes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::ptx;

static bool fitsRegister(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return pointer.getScope() != StorageScope::TensorMemory;
  return type.isInteger(1) ||
         (isValueType(type) && getBitWidth(type) == getStorageBits(type) &&
          llvm::is_contained({16, 32, 64}, getBitWidth(type)));
}

LogicalResult InlineOp::verify() {
  // (C1)
  if (!llvm::all_of(getText(), [](char c) {
        return llvm::isPrint(c) || llvm::isSpace(c);
      }))
    return emitOpError("expects its text to be printable ASCII");
  unsigned count = getNumResults() + getNumOperands();
  for (StringRef rest = getText(); rest.contains('$');) {
    rest = rest.split('$').second;
    if (unsigned number = 0;
        !rest.consume_front("$") &&
        (rest.consumeInteger(10, number) || number >= count))
      return emitOpError() << "expects each '$' to be followed by another, or "
                           << "by a number below " << count;
  }
  // (C2)
  for (TypeRange types :
       {TypeRange(getResultTypes()), TypeRange(getOperandTypes())})
    for (Type type : types)
      if (!fitsRegister(type))
        return emitOpError() << "has no register for " << type;
  return success();
}

void InlineOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getPure())
    return;
  effects.emplace_back(MemoryEffects::Read::get());
  effects.emplace_back(MemoryEffects::Write::get());
}
