//===- IntrinsicsToOps.cpp - Calls that are spellings of ops --------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/Transforms/IntrinsicsToOps.h"

#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"

namespace mlir::tirx {
#define GEN_PASS_DEF_INTRINSICSTOOPSPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;

InFlightDiagnostic tirx::emitIntrinsicError(CallOp call) {
  return emitError(call.getLoc()) << "'" << *call.getIntrinsic() << "' ";
}

FailureOr<int64_t> tirx::getConstantOperand(CallOp call, unsigned index,
                                            StringRef what) {
  APInt value;
  if (!matchPattern(call.getOperand(index), m_ConstantInt(&value)))
    return emitIntrinsicError(call)
           << "expects " << what << " to be a constant";
  return value.getBitWidth() == 1 ? value.isOne() : value.getSExtValue();
}

LogicalResult
tirx::verifySwizzleMode(function_ref<InFlightDiagnostic()> emitError,
                        TensorCoreKind kind, Value swizzle) {
  int64_t last = kind == TensorCoreKind::WGMMA ? 3 : 4;
  int64_t mode = getConstantIntValue(swizzle).value_or(0);
  if (mode >= 0 && mode <= last)
    return success();
  return emitError() << "expects a swizzle mode from 0 to " << last
                     << ", but got " << mode;
}

static StringRef getString(CallOp call, unsigned index) {
  return cast<StringAttr>(call.getStringsAttr()[index]);
}

/// The intrinsics give a condition as 0 or 1.
static Value widen(ImplicitLocOpBuilder &b, Value condition) {
  return arith::ExtUIOp::create(b, b.getI32Type(), condition);
}

/// The intrinsics give a descriptor through their first operand.
static Value storeDescriptor(ImplicitLocOpBuilder &b, CallOp call,
                             Value descriptor) {
  Value pointer = call.getOperand(0);
  Type type = PointerType::get(descriptor.getType(),
                               cast<PointerType>(pointer.getType()).getScope());
  pointer = reinterpret(b, b.getLoc(), pointer, type);
  StoreOp::create(b, descriptor, pointer,
                  createIntConstant(b, b.getLoc(), b.getI32Type(), 0));
  return {};
}

template <ExecScope Scope>
static FailureOr<Value> buildSync(ImplicitLocOpBuilder &b, CallOp call) {
  SyncOp::create(b, Scope,
                 call.getNumOperands() ? call.getOperand(0) : Value());
  return Value();
}

template <VoteKind Kind>
static FailureOr<Value> buildSyncVote(ImplicitLocOpBuilder &b, CallOp call) {
  return widen(b, SyncVoteOp::create(b, Kind, call.getOperand(0), nullptr));
}

template <ExecScope Scope>
static FailureOr<Value> buildWait(ImplicitLocOpBuilder &b, CallOp call) {
  WaitPhaseOp::create(b, Scope, call.getOperand(0), call.getOperand(1),
                      nullptr);
  return Value();
}

template <ShuffleKind Kind>
static FailureOr<Value> buildShuffle(ImplicitLocOpBuilder &b, CallOp call) {
  return Value(ShuffleOp::create(b, Kind, call.getOperand(1),
                                 call.getOperand(2), call.getOperand(3),
                                 call.getOperand(0), nullptr));
}

template <ReduceKind Kind>
static FailureOr<Value> buildMaskedReduce(ImplicitLocOpBuilder &b,
                                          CallOp call) {
  return Value(MaskedReduceOp::create(b, Kind, call.getOperand(1),
                                      call.getOperand(0), nullptr));
}

template <ExecScope Scope>
static FailureOr<Value> buildReduce(ImplicitLocOpBuilder &b, CallOp call) {
  auto emitError = [&] { return emitIntrinsicError(call); };
  StringRef what =
      Scope == ExecScope::Warp ? "the width" : "the number of warps";
  Value value = call.getOperand(0);
  std::optional<ReduceKind> kind = symbolizeReduceKind(getString(call, 0));
  if (!kind)
    return emitError() << "has no operation '" << getString(call, 0) << "' for "
                       << value.getType();
  FailureOr<int64_t> count = getConstantOperand(call, 1, what);
  if (failed(count) ||
      failed(verifyReduction(emitError, *kind, value.getType(), *count, what)))
    return failure();
  if (Scope == ExecScope::Warp)
    return Value(WarpReduceOp::create(b, *kind, value, *count, nullptr));
  return Value(CTAReduceOp::create(b, *kind, value, call.getOperand(2), *count,
                                   nullptr));
}

template <TensorCoreKind Kind>
static FailureOr<Value> buildMatrixDescriptor(ImplicitLocOpBuilder &b,
                                              CallOp call) {
  if (failed(verifySwizzleMode([&] { return emitIntrinsicError(call); }, Kind,
                               call.getOperand(4))))
    return failure();
  return storeDescriptor(b, call,
                         MatrixDescriptorOp::create(
                             b, Kind, call.getOperand(1), call.getOperand(2),
                             call.getOperand(3), call.getOperand(4), nullptr));
}

template <bool IsScaled>
static FailureOr<Value> buildInstructionDescriptor(ImplicitLocOpBuilder &b,
                                                   CallOp call) {
  auto emitError = [&] { return emitIntrinsicError(call); };
  SmallVector<Type> types;
  for (StringRef name : call.getStringsAttr().getAsValueRange<StringAttr>()) {
    types.push_back(name == "tf32" ? b.getTF32Type()
                                   : parseDType(b.getContext(), name));
    if (!types.back())
      return emitError() << "has the unknown type '" << name << "'";
  }
  SmallVector<int64_t> numbers;
  for (unsigned index = IsScaled ? 3 : 1; index < call.getNumOperands();
       ++index) {
    FailureOr<int64_t> number =
        getConstantOperand(call, index, "every size and flag");
    if (failed(number))
      return failure();
    numbers.push_back(*number);
  }

  InstructionDescriptor fields;
  std::tie(fields.d, fields.a, fields.b) =
      std::tie(types[0], types[1], types[2]);
  std::tie(fields.m, fields.n, fields.k, fields.transposeA, fields.transposeB,
           fields.ctaGroup, fields.negateA, fields.negateB, fields.sparse) =
      std::tie(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4],
               numbers[5], numbers[6], numbers[7], numbers.back());
  fields.saturate = !IsScaled && numbers[8];
  if (IsScaled) {
    // Scale factors may be named as the vectors in which they are stored.
    fields.scale = getElementTypeOrSelf(types[3]);
    if (getElementTypeOrSelf(types[4]) != fields.scale)
      return emitError() << "expects one type for the scales of A and B";
  }
  if (failed(fields.encode(emitError)))
    return failure();
  return storeDescriptor(b, call, InstructionDescriptorOp::create(b, fields));
}

using OpBuilderFn = FailureOr<Value> (*)(ImplicitLocOpBuilder &, CallOp);

static OpBuilderFn findBuilder(CallOp call) {
  using Builder = ImplicitLocOpBuilder;
  static const llvm::StringMap<OpBuilderFn> builders{
      {"cuda.warp_sync", buildSync<ExecScope::Warp>},
      {"cuda.warpgroup_sync", buildSync<ExecScope::Warpgroup>},
      {"cuda.cta_sync", buildSync<ExecScope::CTA>},
      {"cuda.cluster_sync", buildSync<ExecScope::Cluster>},
      {"cuda.grid_sync", buildSync<ExecScope::Kernel>},
      {"cuda.syncthreads_and", buildSyncVote<VoteKind::All>},
      {"cuda.syncthreads_or", buildSyncVote<VoteKind::Any>},
      {"cuda.mbarrier_wait", buildWait<ExecScope::CTA>},
      {"cuda.mbarrier_wait_acquire_cluster", buildWait<ExecScope::Cluster>},
      {"cuda.__shfl_sync", buildShuffle<ShuffleKind::Index>},
      {"cuda.__shfl_up_sync", buildShuffle<ShuffleKind::Up>},
      {"cuda.__shfl_down_sync", buildShuffle<ShuffleKind::Down>},
      {"cuda.__shfl_xor_sync", buildShuffle<ShuffleKind::Xor>},
      {"cuda.reduce_add_sync_u32", buildMaskedReduce<ReduceKind::Sum>},
      {"cuda.reduce_min_sync_u32", buildMaskedReduce<ReduceKind::UMin>},
      {"cuda.warp_reduce", buildReduce<ExecScope::Warp>},
      {"cuda.cta_reduce", buildReduce<ExecScope::CTA>},
      {"cuda.wgmma_encode_matrix_descriptor",
       buildMatrixDescriptor<TensorCoreKind::WGMMA>},
      {"cuda.tcgen05_encode_matrix_descriptor",
       buildMatrixDescriptor<TensorCoreKind::TCGen05>},
      {"cuda.tcgen05_encode_instr_descriptor",
       buildInstructionDescriptor<false>},
      {"cuda.tcgen05_encode_instr_descriptor_block_scaled",
       buildInstructionDescriptor<true>},
      {"cuda.elect_sync",
       [](Builder &b, CallOp) -> FailureOr<Value> {
         return widen(b, ElectOp::create(b, DictionaryAttr()));
       }},
      {"cuda.__activemask",
       [](Builder &b, CallOp) -> FailureOr<Value> {
         return Value(ActiveLanesOp::create(b, DictionaryAttr()));
       }},
      {"cuda.any_sync",
       [](Builder &b, CallOp call) -> FailureOr<Value> {
         return widen(b, VoteOp::create(b, VoteKind::Any, call.getOperand(1),
                                        call.getOperand(0), nullptr));
       }},
      {"cuda.ballot_sync",
       [](Builder &b, CallOp call) -> FailureOr<Value> {
         return Value(BallotOp::create(b, call.getOperand(1),
                                       call.getOperand(0), DictionaryAttr()));
       }},
      {"cuda.thread_rank",
       [](Builder &b, CallOp) -> FailureOr<Value> {
         return Value(ThreadRankOp::create(b, DictionaryAttr()));
       }},
      {"cuda.cvta_generic_to_shared",
       [](Builder &b, CallOp call) -> FailureOr<Value> {
         return Value(
             SharedAddressOp::create(b, call.getOperand(0), DictionaryAttr()));
       }}};
  return builders.lookup(call.getIntrinsic().value_or(""));
}

bool tirx::isSpellingOfOp(CallOp call) { return findBuilder(call) != nullptr; }

FailureOr<Value> tirx::buildOpForCall(ImplicitLocOpBuilder &b, CallOp call) {
  return findBuilder(call)(b, call);
}

LogicalResult
tirx::replaceKeepingDictionary(RewriterBase &rewriter, Operation *op,
                               function_ref<FailureOr<Value>()> build) {
  Operation *before = op->getPrevNode();
  FailureOr<Value> result = build();
  if (failed(result))
    return failure();

  if (DictionaryAttr attrs = getCallAttrs(op)) {
    bool isKept = false;
    for (Operation *built = op->getPrevNode(); built != before;
         built = built->getPrevNode())
      built->walk([&](Operation *nested) {
        if (nested->hasTrait<OpTrait::ConstantLike>() ||
            nested->hasTrait<OpTrait::IsTerminator>())
          return;
        setCallAttrs(nested, attrs);
        isKept = true;
      });
    // An expansion into nothing still needs an op to hold the dictionary.
    if (!isKept && *result)
      result = Value(ReinterpretOp::create(rewriter, op->getLoc(),
                                           result->getType(), *result, attrs));
  }
  rewriter.replaceOp(op, *result ? ValueRange(*result) : ValueRange());
  return success();
}

namespace {
struct IntrinsicsToOpsPass
    : tirx::impl::IntrinsicsToOpsPassBase<IntrinsicsToOpsPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](CallOp call) {
      if (!isSpellingOfOp(call))
        return;
      ImplicitLocOpBuilder b(call.getLoc(), call);
      rewriter.setInsertionPoint(call);
      if (failed(replaceKeepingDictionary(
              rewriter, call, [&] { return buildOpForCall(b, call); })))
        signalPassFailure();
    });
  }
};
} // namespace
