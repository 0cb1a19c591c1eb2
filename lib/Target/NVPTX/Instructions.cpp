//===- Instructions.cpp - Helpers of the LLVM passes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

SmallVector<Use *, 2> mlir::tirx::getAddresses(Instruction &op) {
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(op))
    return {&op.getOperandUse(0)};
  if (isa<StoreInst>(op))
    return {&op.getOperandUse(StoreInst::getPointerOperandIndex())};
  auto *call = dyn_cast<CallInst>(&op);
  if (!call || !call->isInlineAsm())
    return {};
  auto *assembly = cast<InlineAsm>(call->getCalledOperand());
  unsigned numOutputs = assembly->getConstraintString().count('=');
  SmallVector<Use *, 2> addresses;
  for (StringRef rest : drop_begin(split(assembly->getAsmString(), "[$")))
    if (unsigned number; !rest.consumeInteger(10, number) &&
                         number - numOutputs < call->arg_size())
      addresses.push_back(&call->getArgOperandUse(number - numOutputs));
  return addresses;
}

static char getConstraint(Type *type) {
  if (type->isFloatingPointTy())
    return type->isFloatTy() ? 'f' : 'd';
  return type->isIntegerTy(1) ? 'b' : type->isIntegerTy(32) ? 'r' : 'l';
}

llvm::Value *mlir::tirx::createAssembly(IRBuilderBase &b, const Twine &text,
                                        llvm::Type *type,
                                        ArrayRef<llvm::Value *> operands) {
  std::string constraints{'=', getConstraint(type)};
  SmallVector<llvm::Type *> inputs;
  for (llvm::Value *operand : operands)
    constraints +=
        {',', getConstraint(inputs.emplace_back(operand->getType()))};
  CallInst *call = b.CreateCall(
      InlineAsm::get(llvm::FunctionType::get(type, inputs, /*isVarArg=*/false),
                     text.str(), constraints, /*hasSideEffects=*/false),
      operands);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  return call;
}

llvm::Value *mlir::tirx::mapLanes(
    IRBuilderBase &b, llvm::Type *type, ArrayRef<llvm::Value *> operands,
    function_ref<llvm::Value *(ArrayRef<llvm::Value *>)> build) {
  auto *vector = dyn_cast<llvm::FixedVectorType>(type);
  if (!vector)
    return build(operands);
  llvm::Value *result = PoisonValue::get(type);
  for (unsigned lane : seq(vector->getNumElements())) {
    auto scalars = map_to_vector(operands, [&](llvm::Value *operand) {
      return b.CreateExtractElement(operand, lane);
    });
    result = b.CreateInsertElement(result, build(scalars), lane);
  }
  return result;
}
