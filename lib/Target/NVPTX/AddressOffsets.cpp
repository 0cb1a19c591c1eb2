//===- AddressOffsets.cpp - Constants out of addresses --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {
/// A value as `base + offset`, in arithmetic that wraps.
struct Sum {
  Value *base;
  APInt offset;
};

/// Builds the base of each instruction beside it. What goes unused is left to
/// later passes.
class Splitter {
public:
  explicit Splitter(const SimplifyQuery &query)
      : query(query), b(query.CxtI->getContext(), InstSimplifyFolder(query.DL),
                        IRBuilderCallbackInserter([this](Instruction *op) {
                          if (depth != 0)
                            bases.push_back(op);
                        })) {}

  void rewrite(Use &address);
  void shareBases(const LoopInfo &loops);

private:
  Sum split(Value *value);
  std::optional<Sum> splitInstruction(Instruction &op);
  std::optional<Sum> splitExtension(Instruction &op);
  std::optional<Sum> splitStep(GetElementPtrInst &step);
  Sum splitFlip(BinaryOperator &op);
  Sum splitAbove(Value *value, unsigned bit);
  Value *join(const Sum &sum);

  unsigned getWidth(Value *value) const {
    return query.DL.getTypeSizeInBits(value->getType());
  }
  KnownBits getKnownBits(Value *value) const {
    return computeKnownBits(value,
                            query.getWithInstruction(&*b.GetInsertPoint()));
  }

  static constexpr unsigned kMaxDepth = 24;
  SimplifyQuery query;
  IRBuilder<InstSimplifyFolder, IRBuilderCallbackInserter> b;
  SmallVector<Instruction *> bases;
  DenseMap<Value *, Sum> sums;
  unsigned depth = 0;
};
} // namespace

Value *Splitter::join(const Sum &sum) {
  return sum.base->getType()->isPointerTy()
             ? b.CreatePtrAdd(sum.base, b.getInt(sum.offset))
             : b.CreateAdd(sum.base, b.getInt(sum.offset));
}

/// Splits off only a multiple of 2^`bit`, which leaves the bits below alone.
Sum Splitter::splitAbove(Value *value, unsigned bit) {
  auto [base, offset] = split(value);
  APInt low = offset.getLoBits(std::min(bit, offset.getBitWidth()));
  return {join({base, low}), offset - low};
}

/// An `xor` or `or`, which changes no bit above those of its smaller operand.
Sum Splitter::splitFlip(BinaryOperator &op) {
  Value *wide = op.getOperand(0), *narrow = op.getOperand(1);
  unsigned wideBits = getKnownBits(wide).countMaxActiveBits(),
           narrowBits = getKnownBits(narrow).countMaxActiveBits();
  if (wideBits < narrowBits)
    std::swap(wide, narrow);
  Sum sum = splitAbove(wide, std::min(wideBits, narrowBits));
  return {b.CreateBinOp(op.getOpcode(), sum.base, join(split(narrow))),
          sum.offset};
}

std::optional<Sum> Splitter::splitExtension(Instruction &op) {
  Value *narrow = op.getOperand(0);
  auto [base, offset] = split(narrow);
  KnownBits bits = getKnownBits(narrow);
  if (isa<ZExtInst>(op) && op.hasNonNeg() && !bits.isNegative())
    bits.makeNonNegative();
  bool isSigned = isa<SExtInst>(op) || bits.isNonNegative();
  bool isUnsigned = isa<ZExtInst>(op) || bits.isNonNegative();

  // The base must not have wrapped on the way down from the whole.
  if (isUnsigned &&
      (bits.getMinValue().uge(offset) ||
       (offset.isNonNegative() && getKnownBits(base).isNonNegative())))
    return Sum{b.CreateZExt(base, op.getType()), offset.zext(getWidth(&op))};
  if (isSigned && ConstantRange::fromKnownBits(bits, /*IsSigned=*/true)
                          .signedSubMayOverflow(offset) ==
                      ConstantRange::OverflowResult::NeverOverflows)
    return Sum{b.CreateSExt(base, op.getType()), offset.sext(getWidth(&op))};
  return std::nullopt;
}

std::optional<Sum> Splitter::splitStep(GetElementPtrInst &step) {
  if (step.getNumIndices() != 1 ||
      getWidth(step.getOperand(1)) != getWidth(&step))
    return std::nullopt;
  Type *element = step.getSourceElementType();
  Sum pointer = split(step.getOperand(0)), index = split(step.getOperand(1));
  return Sum{b.CreateGEP(element, pointer.base, index.base),
             pointer.offset +
                 index.offset * query.DL.getTypeAllocSize(element)};
}

std::optional<Sum> Splitter::splitInstruction(Instruction &op) {
  Value *x, *y;
  const APInt *c, *shift;
  unsigned width = getWidth(&op);
  APInt zero(width, 0);
  if (match(&op, m_AddLike(m_Value(x), m_Value(y)))) {
    Sum lhs = split(x), rhs = split(y);
    return Sum{b.CreateAdd(lhs.base, rhs.base), lhs.offset + rhs.offset};
  }
  if (match(&op, m_Sub(m_Value(x), m_Value(y)))) {
    Sum lhs = split(x), rhs = split(y);
    return Sum{b.CreateSub(lhs.base, rhs.base), lhs.offset - rhs.offset};
  }
  if (match(&op, m_Mul(m_Value(x), m_APInt(c)))) {
    Sum sum = split(x);
    return Sum{b.CreateMul(sum.base, b.getInt(*c)), sum.offset * *c};
  }
  if (match(&op, m_Shl(m_Value(x), m_APInt(c)))) {
    Sum sum = split(x);
    return Sum{b.CreateShl(sum.base, *c), sum.offset << *c};
  }
  if (match(&op, m_And(m_LShr(m_Value(x), m_APInt(shift)), m_APInt(c)))) {
    Sum sum = splitAbove(x, c->getActiveBits() + shift->getLimitedValue(width));
    return Sum{b.CreateAnd(b.CreateLShr(sum.base, *shift), *c), zero};
  }
  if (match(&op, m_And(m_Value(x), m_APInt(c))))
    return Sum{b.CreateAnd(splitAbove(x, c->getActiveBits()).base, *c), zero};
  if (match(&op, m_CombineOr(m_Xor(m_Value(), m_Value()),
                             m_Or(m_Value(), m_Value()))))
    return splitFlip(cast<BinaryOperator>(op));
  if (isa<SExtInst, ZExtInst>(op))
    return splitExtension(op);
  if (isa<TruncInst, PtrToIntInst, IntToPtrInst>(op) &&
      width <= getWidth(op.getOperand(0))) {
    Sum sum = split(op.getOperand(0));
    return Sum{
        b.CreateCast(cast<CastInst>(op).getOpcode(), sum.base, op.getType()),
        sum.offset.trunc(width)};
  }
  if (auto *step = dyn_cast<GetElementPtrInst>(&op))
    return splitStep(*step);
  return std::nullopt;
}

Sum Splitter::split(Value *value) {
  if (auto *constant = dyn_cast<ConstantInt>(value))
    return {Constant::getNullValue(value->getType()), constant->getValue()};
  Sum whole{value, APInt(getWidth(value), 0)};
  auto *op = dyn_cast<Instruction>(value);
  if (!op || depth == kMaxDepth)
    return whole;
  if (auto known = sums.find(op); known != sums.end())
    return known->second;

  SaveAndRestore deeper(depth, depth + 1);
  IRBuilderBase::InsertPointGuard guard(b);
  b.SetInsertPoint(op);
  Sum sum = splitInstruction(*op).value_or(whole);
  sums.try_emplace(op, sum);
  return sum;
}

void Splitter::rewrite(Use &address) {
  if (!isa<Instruction>(address) || !address->getType()->isIntOrPtrTy())
    return;
  b.SetInsertPoint(cast<Instruction>(address.getUser()));
  address.set(join(split(address)));
}

/// Unlike CSE, this also finds equal bases in blocks that lie side by side, as
/// those of guarded accesses do.
void Splitter::shareBases(const LoopInfo &loops) {
  std::map<std::tuple<unsigned, Type *, Value *, Value *, Loop *>,
           Instruction *>
      firsts;
  for (Instruction *op : bases) {
    auto *step = dyn_cast<GetElementPtrInst>(op);
    auto [entry, isFirst] = firsts.try_emplace(
        {op->getOpcode(), step ? step->getSourceElementType() : op->getType(),
         op->getOperand(0), *std::prev(op->op_end()),
         loops.getLoopFor(op->getParent())},
        op);
    if (isFirst)
      continue;
    Instruction *first = entry->second;
    if (Instruction *above = query.DT->findNearestCommonDominator(first, op);
        above != first)
      first->moveBefore(above->getIterator());
    op->replaceAllUsesWith(first);
  }
}

/// InstCombine makes `p[i + j]` into `(p + i)[j]`, which scales twice. This
/// undoes that where nothing else uses `p + i`.
static void mergeSteps(GetElementPtrInst &second) {
  auto *first = dyn_cast<GetElementPtrInst>(second.getPointerOperand());
  if (!first || !first->hasOneUse() ||
      first->getParent() != second.getParent() || first->getNumIndices() != 1 ||
      second.getNumIndices() != 1 ||
      first->getSourceElementType() != second.getSourceElementType())
    return;
  llvm::Value *i = first->getOperand(1), *j = second.getOperand(1);
  Type *index = second.getDataLayout().getIndexType(second.getType());
  if (isa<Constant>(j) || i->getType() != index || j->getType() != index)
    return;
  second.setOperand(0, first->getPointerOperand());
  second.setOperand(1, IRBuilder<>(&second).CreateAdd(i, j));
  second.setNoWrapFlags(GEPNoWrapFlags::none());
}

PreservedAnalyses
mlir::tirx::AddressOffsetsPass::run(Function &function,
                                    FunctionAnalysisManager &analyses) {
  for (Instruction &op : instructions(function))
    if (auto *step = dyn_cast<GetElementPtrInst>(&op))
      mergeSteps(*step);
  Splitter splitter(
      SimplifyQuery(function.getDataLayout(),
                    &analyses.getResult<DominatorTreeAnalysis>(function),
                    &analyses.getResult<AssumptionAnalysis>(function),
                    &function.getEntryBlock().front()));
  for (Instruction &op : instructions(function))
    for (Use *address : getAddresses(op))
      splitter.rewrite(*address);
  splitter.shareBases(analyses.getResult<LoopAnalysis>(function));
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
