//===- Synchronisation.cpp - Barriers and waits ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace mlir::tirx;
using M = ptx::Modifier;

Value tirx::expand(Expander &b, WaitPhaseOp op) {
  M scope = op.getScope() == ExecScope::CTA ? M::cta : M::cluster;
  SmallVector<Value, 3> inputs{b.getSharedAddress(op.getMbarrier()),
                               op.getParity()};
  if (!b.isAnyOf("sm_90")) {
    b.repeatUntil([&] {
      return b.compute<ptx::MBarrierTestWaitOp>(
          b.getI1Type(), {M::parity, M::acquire, scope, M::shared, M::b64},
          inputs);
    });
    return {};
  }
  // Within the CTA, TIRx lets a thread sleep for up to 10 ms between tries.
  if (scope == M::cta)
    inputs.push_back(b.getI32(10'000'000));
  b.issue<ptx::MBarrierWaitOp>(
      {M::parity, M::acquire, scope, M::shared_cta, M::b64}, inputs);
  return {};
}

/// A cooperative launch leaves the address of a workspace in two environment
/// registers. Its second word is a counter whose top bit flips when all CTAs
/// have added to it, as the first adds what the others leave of 2^31.
static void syncGrid(Expander &b) {
  Type i32 = b.getI32Type();
  b.syncCTA();
  b.when(b.isEqual(b.getThreadRank(), 0), [&] {
    Value low = b.make<NVVM::EnvReg2Op>(i32),
          high = b.make<NVVM::EnvReg1Op>(i32);
    Value workspace =
        b.compute<ptx::MovOp>(b.getI64Type(), M::b64, {low, high});
    b.when(b.isEqual(workspace, 0), [&] { b.issue<ptx::TrapOp>({}); });
    Value counter = b.apply<arith::AddIOp>(workspace, sizeof(uint32_t));

    Value isFirst = b.isEqual(b.getCTARank(), 0);
    Value numCTAs = b.getNumCTAs();
    Value rest = b.make<arith::SubIOp>(b.getI32(INT32_MIN + 1), numCTAs);
    Value share = b.make<arith::SelectOp>(isFirst, rest, b.getI32(1));
    Value before = b.compute<ptx::AtomOp>(
        i32, {M::release, M::gpu, M::add, M::u32}, {counter, share});
    b.repeatUntil([&] {
      Value now =
          b.compute<ptx::LdOp>(i32, {M::acquire, M::gpu, M::u32}, counter);
      Value changed = b.make<arith::XOrIOp>(now, before);
      return b.make<arith::CmpIOp>(arith::CmpIPredicate::slt, changed,
                                   b.getI32(0));
    });
  });
  b.syncCTA();
}

Value tirx::expand(Expander &b, SyncOp op) {
  switch (op.getScope()) {
  case ExecScope::Warp:
    b.issue<ptx::BarWarpSyncOp>({}, b.getAllLanesMask());
    break;
  case ExecScope::Warpgroup:
    b.issue<ptx::BarOp>(M::sync, {op.getBarrier(), b.getI32(128)});
    break;
  case ExecScope::CTA:
    b.syncCTA();
    break;
  case ExecScope::Cluster:
    b.issue<ptx::BarrierClusterOp>({M::arrive, M::aligned});
    b.issue<ptx::BarrierClusterOp>({M::wait, M::aligned});
    break;
  case ExecScope::Kernel:
    syncGrid(b);
    break;
  case ExecScope::Thread:
  case ExecScope::CTAPair:
    llvm_unreachable("the op does not verify");
  }
  return {};
}

Value tirx::expand(Expander &b, SyncVoteOp op) {
  M operation = op.getKind() == VoteKind::All ? M::and_ : M::or_;
  return b.compute<ptx::BarOp>(b.getI1Type(), {M::red, operation, M::pred},
                               {b.getI32(0), op.getCondition()});
}

void tirx::addSynchronisationExpansions(Expansions &expansions) {
  expansions.addStatement("cuda.thread_fence", [](Expander &b) {
    b.issue<ptx::FenceOp>({M::sc, M::gpu});
  });
  expansions.addStatement("cuda.nano_sleep", [](Expander &b) {
    b.issue<ptx::NanosleepOp>(M::u32, b.getOperand(0));
  });
}
