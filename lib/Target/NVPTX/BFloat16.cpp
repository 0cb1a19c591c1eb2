//===- BFloat16.cpp - What a GPU lacks for bf16 ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Where a GPU has no instruction for bf16, LLVM goes through f32. That rounds a
// wide integer twice, and with flush-to-zero loses the subnormals of bf16,
// which are those of f32. These expansions give what the newest GPUs do.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace mlir::tirx;

/// Converts an integer or an f64 in one rounding. The f32 on the way is cut
/// short, and made odd if that lost anything, so it is never a false tie.
static Value *roundOnce(IRBuilderBase &b, Value *value, bool isSigned) {
  Type *type = value->getType();
  std::string name = (type->isDoubleTy() ? "f"
                      : isSigned         ? "s"
                                         : "u") +
                     std::to_string(type->getScalarSizeInBits());
  Value *cut = createAssembly(b, "cvt.rz.f32." + name + " $0, $1;",
                              b.getFloatTy(), value);
  Value *isInexact =
      type->isDoubleTy()
          ? b.CreateFCmpONE(createAssembly(b, "cvt.f64.f32 $0, $1;", type, cut),
                            value)
          : b.CreateICmpNE(isSigned ? b.CreateFPToSI(cut, type)
                                    : b.CreateFPToUI(cut, type),
                           value);
  Value *odd = b.CreateOr(b.CreateBitCast(cut, b.getInt32Ty()),
                          b.CreateZExt(isInexact, b.getInt32Ty()));
  return b.CreateFPTrunc(b.CreateBitCast(odd, b.getFloatTy()), b.getBFloatTy());
}

static Value *widenToF64(IRBuilderBase &b, Value *value) {
  return createAssembly(b, "cvt.f64.f32 $0, $1;", b.getDoubleTy(),
                        b.CreateFPExt(value, b.getFloatTy()));
}

/// The f32 instruction that stands in for `op` on a GPU of this `version`.
static std::string getStandIn(Instruction &op, unsigned version) {
  auto before = [&](unsigned native, const Twine &opcode) {
    return version < native ? opcode.str() : "";
  };
  if (auto *compare = dyn_cast<FCmpInst>(&op)) {
    static constexpr StringLiteral tests[] = {"eq",  "gt",  "ge",  "lt",  "le",
                                              "ne",  "num", "nan", "equ", "gtu",
                                              "geu", "ltu", "leu", "neu"};
    size_t index = compare->getPredicate() - FCmpInst::FCMP_OEQ;
    return index < std::size(tests) ? before(90, "setp." + tests[index]) : "";
  }
  switch (op.getOpcode()) {
  case Instruction::FAdd:
    return before(90, "add.rn");
  case Instruction::FSub:
    return before(90, "sub.rn");
  case Instruction::FMul:
    return before(90, "mul.rn");
  case Instruction::FDiv:
    return "div.rn";
  default:
    break;
  }
  auto *call = dyn_cast<IntrinsicInst>(&op);
  switch (call ? call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::minnum:
    return before(80, "min");
  case Intrinsic::maxnum:
    return before(80, "max");
  case Intrinsic::floor:
    return before(90, "cvt.rmi.f32");
  case Intrinsic::ceil:
    return before(90, "cvt.rpi.f32");
  case Intrinsic::sqrt:
    return "sqrt.rn";
  default:
    return "";
  }
}

static Value *computeInF32(IRBuilderBase &b, StringRef opcode, Type *type,
                           ArrayRef<Value *> operands) {
  auto wide = map_to_vector(operands, [&](Value *operand) {
    return b.CreateFPExt(operand, b.getFloatTy());
  });
  Value *result = createAssembly(
      b, opcode + (wide.size() == 1 ? ".f32 $0, $1;" : ".f32 $0, $1, $2;"),
      type->isBFloatTy() ? b.getFloatTy() : type, wide);
  return type->isBFloatTy() ? b.CreateFPTrunc(result, type) : result;
}

/// Returns null if LLVM's own lowering of `op` is right.
static Value *expand(Instruction &op, unsigned version, bool flushes) {
  if (op.getNumOperands() == 0)
    return nullptr;
  Type *from = op.getOperand(0)->getType()->getScalarType(),
       *to = op.getType()->getScalarType();
  if (!from->isBFloatTy() && !to->isBFloatTy())
    return nullptr;
  IRBuilder<> b(&op);
  auto *call = dyn_cast<IntrinsicInst>(&op);
  auto map = [&](function_ref<Value *(ArrayRef<Value *>)> build) {
    return mapLanes(b, op.getType(),
                    to_vector_of<Value *>(call ? call->args() : op.operands()),
                    build);
  };

  if (version < 90 && ((isa<SIToFPInst, UIToFPInst>(op) &&
                        (from->isIntegerTy(32) || from->isIntegerTy(64))) ||
                       (isa<FPTruncInst>(op) && from->isDoubleTy())))
    return map([&](ArrayRef<Value *> lane) {
      return roundOnce(b, lane[0], isa<SIToFPInst>(op));
    });
  if (!flushes)
    return nullptr;
  if (version < 90 && isa<FPExtInst>(op) && to->isDoubleTy())
    return map([&](ArrayRef<Value *> lane) { return widenToF64(b, lane[0]); });
  if (std::string opcode = getStandIn(op, version); !opcode.empty())
    return map([&](ArrayRef<Value *> lane) {
      return computeInF32(b, opcode, to, lane);
    });
  return nullptr;
}

/// An fma in f32 or f64 can round to a false tie. Here the product is exact,
/// and the sum is made odd if it is not.
static Value *expandFma(IntrinsicInst &call) {
  IRBuilder<> b(&call);
  auto build = [&](ArrayRef<Value *> lane) {
    auto wide = map_to_vector(lane, [&](Value *x) { return widenToF64(b, x); });
    auto compute = [&](StringRef rounding) {
      return createAssembly(b, "fma." + rounding + ".f64 $0, $1, $2, $3;",
                            b.getDoubleTy(), wide);
    };
    Value *down = compute("rm"), *up = compute("rp");
    Value *isOdd =
        b.CreateTrunc(b.CreateBitCast(down, b.getInt64Ty()), b.getInt1Ty());
    return roundOnce(b, b.CreateSelect(isOdd, down, up), /*isSigned=*/true);
  };
  return mapLanes(b, call.getType(), to_vector_of<Value *>(call.args()), build);
}

PreservedAnalyses ExpandBFloat16Pass::run(Function &function,
                                          FunctionAnalysisManager &) {
  for (Instruction &op : make_early_inc_range(instructions(function))) {
    auto *call = dyn_cast<IntrinsicInst>(&op);
    bool lacksFma = version < 80 && call &&
                    call->getIntrinsicID() == Intrinsic::fma &&
                    op.getType()->getScalarType()->isBFloatTy();
    if (llvm::Value *result =
            lacksFma ? expandFma(*call) : expand(op, version, flushes)) {
      op.replaceAllUsesWith(result);
      op.eraseFromParent();
    }
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
