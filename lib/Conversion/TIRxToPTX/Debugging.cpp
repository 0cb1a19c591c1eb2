//===- Debugging.cpp - Registers, printing and timers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace mlir::tirx;
using M = ptx::Modifier;

static FailureOr<Value> readSpecialRegister(Expander &b) {
  StringRef spelling = b.getString(0);
  std::string name = ("nvvm.read.ptx.sreg." + spelling).str();
  llvm::replace(name, '_', '.');
  std::optional<RegisteredOperationName> op =
      RegisteredOperationName::lookup(name, b.getContext());
  if (!op)
    return b.emitCallError()
           << "cannot read the special register '%" << spelling << "'";
  bool isWide = spelling == "clock64" || spelling == "globaltimer";
  OperationState state(b.getLoc(), *op);
  state.addTypes(b.getIntegerType(isWide ? 64 : 32));
  return b.resize(b.getResultType(),
                  static_cast<OpBuilder &>(b).create(state)->getResult(0));
}

// A profile is an array of i64. The first has the number of groups above that
// of CTAs. Each other has the time above a tag: the group from bit 12, the
// event from bit 2, and what happened.
namespace {
enum class Mark : uint8_t { Start = 0, End = 1, Final = 3 };
} // namespace

static Value joinWords(Expander &b, Value high, Value low) {
  Value shifted = b.apply<arith::ShLIOp>(b.resize(b.getI64Type(), high), 32);
  return b.make<arith::OrIOp>(shifted, b.resize(b.getI64Type(), low));
}

static void startProfile(Expander &b) {
  Value numGroups = b.getOperand(3), cta = b.getCTARank();
  Value thread = b.make<NVVM::ThreadIdXOp>(b.getI32Type());
  b.when(b.isEqual(b.make<arith::OrIOp>(cta, thread), 0), [&] {
    b.store(joinWords(b, numGroups, b.getNumCTAs()), b.getOperand(0));
  });
  Value group = b.make<arith::AddIOp>(b.make<arith::MulIOp>(cta, numGroups),
                                      b.getOperand(4));
  b.store(b.apply<arith::AddIOp>(group, 1), b.getOperand(2));
  b.store(b.apply<arith::ShLIOp>(b.resize(b.getI64Type(), group), 12),
          b.getOperand(1));
}

static void logMark(Expander &b, Mark mark) {
  ValueRange operands = b.getCall().getArguments().take_back(5);
  Value log = operands[0], tag = operands[1], position = operands[2],
        stride = operands[3], isLeader = operands[4];
  // The fence stands between the mark and the work that is timed.
  if (mark != Mark::Start)
    b.issue<ptx::FenceOp>({M::sc, M::cta});
  b.when(isLeader, [&] {
    Value event = mark == Mark::Final
                      ? b.getI32(0)
                      : b.apply<arith::ShLIOp>(b.getOperand(0), 2);
    event = b.apply<arith::OrIOp>(event, static_cast<int64_t>(mark));
    Value entry =
        joinWords(b, b.make<NVVM::GlobalTimerLoOp>(b.getI32Type()), event);
    entry = b.make<arith::OrIOp>(entry, b.load(b.getI64Type(), tag));
    Value index = b.load(b.getI32Type(), position);
    b.store(entry, log, b.resize(b.getI64Type(), index));
    b.store(b.make<arith::AddIOp>(index, stride), position);
  });
  if (mark == Mark::Start)
    b.issue<ptx::FenceOp>({M::sc, M::cta});
}

void tirx::addDebuggingExpansions(Expansions &expansions) {
  expansions.add("cuda.mov_sreg", readSpecialRegister);
  expansions.add("cuda.clock64", [](Expander &b) {
    return b.make<NVVM::Clock64Op>(b.getI64Type());
  });
  expansions.addStatement("cuda.trap_when_assert_failed", [](Expander &b) {
    b.when(b.isEqual(b.getOperand(0), 0), [&] { b.issue<ptx::TrapOp>({}); });
  });
  expansions.addStatement("cuda.timer_init", startProfile);
  expansions.addStatement("cuda.timer_start",
                          [](Expander &b) { logMark(b, Mark::Start); });
  expansions.addStatement("cuda.timer_end",
                          [](Expander &b) { logMark(b, Mark::End); });
  expansions.addStatement("cuda.timer_finalize",
                          [](Expander &b) { logMark(b, Mark::Final); });
}
