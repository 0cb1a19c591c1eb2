//===- AddressWindows.cpp - Widening 32-bit addresses ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Shared and local addresses have 32 bits, and each space is a window among the
// generic addresses of 64. Take `s[1000 - t]`, with `s` at 1024 and `t` 400.
// Optimisers make that `(1024 - 1600) + 4000`. In 32 bits the base wraps, and
// the constant brings it back. But if the base is widened first, the sum lands
// 4 GiB past the window.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static bool isWithinVariable(const Value *pointer) {
  return isa<GlobalVariable, AllocaInst>(pointer->stripInBoundsOffsets());
}

/// Widens the start of a variable instead, and adds the signed distance to it.
static void widenExactly(AddrSpaceCastInst &cast) {
  const DataLayout &layout = cast.getDataLayout();
  Value *pointer = cast.getPointerOperand();
  Type *narrow = layout.getIntPtrType(pointer->getType()),
       *wide = layout.getIntPtrType(cast.getType());
  // What is called, stored or accessed is a whole address.
  if (narrow->getScalarSizeInBits() >= wide->getScalarSizeInBits() ||
      isWithinVariable(pointer) ||
      all_of(cast.users(), IsaPred<CallInst, LoadInst, StoreInst>))
    return;
  // Any variable in the window will do, if it can be named here.
  SmallVector<const Value *> origins;
  getUnderlyingObjects(pointer, origins, /*LI=*/nullptr, /*MaxLookup=*/0);
  const auto *origin = find_if(origins, IsaPred<GlobalVariable, AllocaInst>);
  if (origin == origins.end())
    return;

  IRBuilder<> b(&cast);
  auto *variable = const_cast<Value *>(*origin);
  auto getAddress = [&](Type *space, Type *integer) {
    return b.CreatePtrToInt(b.CreateAddrSpaceCast(variable, space), integer);
  };
  Value *start = getAddress(pointer->getType(), narrow);
  Value *distance =
      b.CreateSExt(b.CreateSub(b.CreatePtrToInt(pointer, narrow), start), wide);
  // As an integer, the sum is not moved back into the window.
  cast.replaceAllUsesWith(b.CreateIntToPtr(
      b.CreateAdd(getAddress(cast.getType(), wide), distance), cast.getType()));
}

static StringRef getAssembly(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  return call && call->isInlineAsm()
             ? cast<InlineAsm>(call->getCalledOperand())->getAsmString()
             : "";
}

/// Whether no way to take the constants out of a sum leaves it below zero.
static bool hasNoNegativeTerm(Value *sum, const DataLayout &layout,
                              unsigned depth = 8) {
  Value *x, *y;
  const APInt *factor;
  auto holdsFor = [&](Value *term) {
    return depth != 0 && hasNoNegativeTerm(term, layout, depth - 1);
  };
  if (isa<Constant>(sum) || getAssembly(sum).contains("mapa."))
    return true;
  if (match(sum, m_AddLike(m_Value(x), m_Value(y))))
    return holdsFor(x) && holdsFor(y);
  if (match(sum, m_Sub(m_Value(), m_Value())) ||
      !isKnownNonNegative(sum, layout))
    return false;
  return !match(sum, m_CombineOr(m_Shl(m_Value(x), m_APInt(factor)),
                                 m_Mul(m_Value(x), m_APInt(factor)))) ||
         holdsFor(x);
}

/// ptxas makes an access to another CTA's shared memory a generic one, and adds
/// the constant after widening. It cannot take one out from under a mask.
static void maskClusterAddresses(Instruction &op) {
  StringRef assembly = getAssembly(&op);
  auto isOpcode = [](StringRef word) {
    return word.contains("shared::cluster");
  };
  SmallVector<StringRef> words;
  SplitString(assembly, words, " \t\n;{");
  const StringRef *opcode = find_if(words, isOpcode);
  if (opcode == words.end() || opcode->contains(".async") ||
      !is_contained({"atom", "ld", "red", "st"}, opcode->split('.').first))
    return;
  for (Use *address : mlir::tirx::getAddresses(op))
    if ((*address)->getType()->isIntegerTy(32) &&
        isa<BinaryOperator, PtrToIntInst, TruncInst>(*address) &&
        !hasNoNegativeTerm(*address, op.getDataLayout()))
      address->set(IRBuilder<>(&op).CreateAnd(*address, INT32_MAX));
}

PreservedAnalyses
mlir::tirx::AddressWindowsPass::run(Function &function,
                                    FunctionAnalysisManager &) {
  for (Instruction &op : instructions(function)) {
    if (auto *cast = dyn_cast<AddrSpaceCastInst>(&op))
      widenExactly(*cast);
    maskClusterAddresses(op);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
