//===- OpsToIntrinsics.cpp - TVM's spellings of our ops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Normalize.h"

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tirx;

namespace {
class Speller {
public:
  explicit Speller(Operation *op) : op(op), b(op->getLoc(), op) {}

  /// Gives the op's result, which is null if it has none.
  FailureOr<Value> spell();

private:
  Value call(const Twine &name, ValueRange arguments, Type result = {},
             ArrayRef<StringRef> strings = {});
  /// For an intrinsic that gives a condition as 0 or 1.
  Value callForCondition(const Twine &name, ValueRange arguments);
  /// For one that stores its result through a first argument.
  Value callForStored(const Twine &name, ValueRange arguments,
                      ArrayRef<StringRef> strings = {});
  Value getInt(unsigned width, int64_t value) {
    return createIntConstant(b, b.getLoc(), b.getIntegerType(width), value);
  }
  Value negate(Value condition) {
    return arith::XOrIOp::create(b, condition, getInt(1, 1));
  }
  Value spellDescriptor(const InstructionDescriptor &fields);

  Operation *op;
  ImplicitLocOpBuilder b;
};
} // namespace

Value Speller::call(const Twine &name, ValueRange arguments, Type result,
                    ArrayRef<StringRef> strings) {
  auto created = CallOp::create(b, result ? TypeRange(result) : TypeRange(),
                                *Intrinsic::lookup(("cuda." + name).str()),
                                arguments, strings);
  setCallAttrs(created, getCallAttrs(op));
  return result ? created.getResult(0) : Value();
}

Value Speller::callForCondition(const Twine &name, ValueRange arguments) {
  Value number = call(name, arguments, b.getI32Type());
  return arith::CmpIOp::create(b, arith::CmpIPredicate::ne, number,
                               getInt(32, 0));
}

Value Speller::callForStored(const Twine &name, ValueRange arguments,
                             ArrayRef<StringRef> strings) {
  Value variable = AllocTensorOp::create(
      b,
      tirx::TensorType::get({1}, op->getResult(0).getType(),
                            StorageScope::Local),
      ValueRange());
  SmallVector<Value> all{DataOp::create(b, variable)};
  llvm::append_range(all, arguments);
  call(name, all, Type(), strings);
  return LoadOp::create(b, variable, getInt(32, 0));
}

Value Speller::spellDescriptor(const InstructionDescriptor &fields) {
  SmallVector<std::string> names;
  for (Type type : {fields.d, fields.a, fields.b, fields.scale, fields.scale})
    if (type)
      names.push_back(type.isTF32() ? "tf32" : stringifyDType(type));
  SmallVector<Value> arguments;
  if (fields.scale)
    arguments.append(2, getInt(32, 0));
  arguments.append({getInt(32, fields.m), getInt(32, fields.n),
                    getInt(32, fields.k), getInt(1, fields.transposeA),
                    getInt(1, fields.transposeB), getInt(32, fields.ctaGroup),
                    getInt(1, fields.negateA), getInt(1, fields.negateB)});
  if (!fields.scale)
    arguments.push_back(getInt(1, fields.saturate));
  arguments.push_back(getInt(1, fields.sparse));
  return callForStored(Twine("tcgen05_encode_instr_descriptor") +
                           (fields.scale ? "_block_scaled" : ""),
                       arguments, llvm::to_vector_of<StringRef>(names));
}

FailureOr<Value> Speller::spell() {
  Type type = op->getNumResults() == 0 ? Type() : op->getResult(0).getType();
  return llvm::TypeSwitch<Operation *, FailureOr<Value>>(op)
      .Case([&](SyncOp sync) {
        return call((sync.getScope() == ExecScope::Kernel
                         ? "grid"
                         : stringifyEnum(sync.getScope())) +
                        "_sync",
                    op->getOperands());
      })
      .Case([&](SyncVoteOp vote) {
        return callForCondition(vote.getKind() == VoteKind::All
                                    ? "syncthreads_and"
                                    : "syncthreads_or",
                                vote.getCondition());
      })
      .Case([&](WaitPhaseOp wait) {
        return call(wait.getScope() == ExecScope::CTA
                        ? "mbarrier_wait"
                        : "mbarrier_wait_acquire_cluster",
                    op->getOperands());
      })
      .Case([&](ElectOp) { return callForCondition("elect_sync", {}); })
      .Case([&](ActiveLanesOp) { return call("__activemask", {}, type); })
      .Case([&](ShuffleOp shuffle) {
        std::string direction =
            shuffle.getKind() == ShuffleKind::Index
                ? ""
                : ("_" + stringifyEnum(shuffle.getKind())).str();
        return call("__shfl" + direction + "_sync",
                    {shuffle.getMask(), shuffle.getValue(), shuffle.getLane(),
                     shuffle.getWidth()},
                    type);
      })
      .Case([&](VoteOp vote) {
        // It holds in all lanes if it fails in none.
        auto flip = [&](Value value) {
          return vote.getKind() == VoteKind::All ? negate(value) : value;
        };
        return flip(callForCondition(
            "any_sync", {vote.getMask(), flip(vote.getCondition())}));
      })
      .Case([&](BallotOp ballot) {
        return call("ballot_sync", {ballot.getMask(), ballot.getCondition()},
                    type);
      })
      .Case([&](MaskedReduceOp reduce) -> FailureOr<Value> {
        ReduceKind kind = reduce.getKind();
        if (kind != ReduceKind::Sum && kind != ReduceKind::UMin)
          return failure();
        return call(kind == ReduceKind::Sum ? "reduce_add_sync_u32"
                                            : "reduce_min_sync_u32",
                    {reduce.getMask(), reduce.getValue()}, type);
      })
      .Case([&](WarpReduceOp reduce) {
        return call(
            "warp_reduce",
            {reduce.getValue(), getInt(32, reduce.getWidthAttr().getInt())},
            type, stringifyEnum(reduce.getKind()));
      })
      .Case([&](CTAReduceOp reduce) {
        return call("cta_reduce",
                    {reduce.getValue(),
                     getInt(32, reduce.getWarpsAttr().getInt()),
                     reduce.getScratch()},
                    type, stringifyEnum(reduce.getKind()));
      })
      .Case([&](ThreadRankOp) { return call("thread_rank", {}, type); })
      .Case([&](SharedAddressOp address) {
        return call("cvta_generic_to_shared", address.getPointer(), type);
      })
      .Case([&](MatrixDescriptorOp descriptor) {
        return callForStored(stringifyEnum(descriptor.getKind()) +
                                 "_encode_matrix_descriptor",
                             op->getOperands());
      })
      .Case([&](InstructionDescriptorOp descriptor) {
        return spellDescriptor(descriptor.getFields());
      })
      .Default(FailureOr<Value>(failure()));
}

void script::spellAsIntrinsic(Operation *op) {
  if (!op->hasTrait<DeviceOnly>())
    return;
  FailureOr<Value> result = Speller(op).spell();
  if (failed(result))
    return;
  op->replaceAllUsesWith(*result ? ValueRange(*result) : ValueRange());
  op->erase();
}
