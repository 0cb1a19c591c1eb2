//===- Memory.cpp - Loads, atomics and addresses --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

using namespace mlir;
using namespace mlir::tirx;
using M = ptx::Modifier;

static std::optional<M> getBitsType(int64_t width) {
  return ptx::symbolizeModifier("b" + std::to_string(width));
}

static FailureOr<Value> loadReadOnly(Expander &b) {
  Type type = b.getResultType();
  int64_t bits = getStorageBits(type);
  if (bits != getBitWidth(type) ||
      !llvm::is_contained({8, 16, 32, 64, 128}, bits))
    return b.emitCallError() << "cannot load " << type;
  if (bits <= 32 || (bits == 64 && !isa<VectorType>(type)))
    return b.compute<ptx::LdOp>(type, {M::global, M::nc, *getBitsType(bits)},
                                b.getOperand(0));
  SmallVector<Type, 4> words(bits / 32, b.getI32Type());
  auto load = ptx::LdOp::create(
      b, words, {M::global, M::nc, bits == 64 ? M::v2 : M::v4, M::b32},
      b.getOperand(0));
  return b.as(type,
              packLanes(b, b.getLoc(), getLanesOf(b.getI32Type(), bits / 32),
                        load->getResults()));
}

static FailureOr<Value> addAtomically(Expander &b) {
  Type type = b.getResultType(), lane = getElementTypeOrSelf(type);
  // A pointer to bytes says no more than one without a type.
  if (auto pointer = cast<PointerType>(b.getOperand(0).getType());
      pointer.isTyped()) {
    Type pointee = getValueType(getElementTypeOrSelf(pointer.getElementType()));
    if (pointee != lane && !pointee.isInteger(8))
      return b.emitCallError() << "cannot add " << type << " to " << pointee
                               << "; convert the value or the pointer";
  }
  int64_t lanes = getNumLanes(type);
  auto add = [&](ArrayRef<M> modifiers) {
    return b.compute<ptx::AtomOp>(type, modifiers, b.getCall().getArguments());
  };
  if (type.isInteger(32) || type.isInteger(64))
    return add({M::add, type.isInteger(32) ? M::u32 : M::u64});
  if (type.isF32() || type.isF64())
    return add({M::add, type.isF32() ? M::f32 : M::f64});
  if (lane.isF16() && lanes <= 2)
    return add({M::add, M::noftz, lanes == 1 ? M::f16 : M::f16x2});
  if (lane.isBF16() && lanes <= 2)
    return add({M::add, M::noftz, lanes == 1 ? M::bf16 : M::bf16x2});
  if (!lane.isF32() || (lanes != 2 && lanes != 4))
    return b.emitCallError() << "cannot add " << type;

  SmallVector<Value> inputs{b.getOperand(0)};
  llvm::append_range(inputs, unpackLanes(b, b.getLoc(), b.getOperand(1)));
  auto atom =
      ptx::AtomOp::create(b, SmallVector<Type>(lanes, lane),
                          {M::add, lanes == 2 ? M::v2 : M::v4, M::f32}, inputs);
  return packLanes(b, b.getLoc(), type, atom->getResults());
}

static FailureOr<Value> compareAndSwap(Expander &b) {
  Type type = b.getResultType();
  int64_t bits = getStorageBits(type);
  if (bits != getBitWidth(type) || !llvm::is_contained({16, 32, 64, 128}, bits))
    return b.emitCallError() << "cannot swap " << type;
  return b.compute<ptx::AtomOp>(type, {M::cas, *getBitsType(bits)},
                                b.getCall().getArguments());
}

static Value moveTensorMemoryAddress(Expander &b) {
  Value address = b.getOperand(0);
  Value row = b.make<arith::AddIOp>(b.apply<arith::ShRUIOp>(address, 16),
                                    b.getOperand(1));
  Value column = b.apply<arith::AndIOp>(
      b.make<arith::AddIOp>(address, b.getOperand(2)), 0xFFFF);
  return b.make<arith::OrIOp>(b.apply<arith::ShLIOp>(row, 16), column);
}

void tirx::addMemoryExpansions(Expansions &expansions) {
  expansions.add("cuda.ldg", loadReadOnly);
  expansions.add("cuda.atomic_add", addAtomically);
  expansions.add("cuda.atomic_cas", compareAndSwap);
  expansions.add("cuda.smem_addr_from_uint64", [](Expander &b) {
    return b.resize(b.getI32Type(), b.getOperand(0));
  });
  expansions.add("cuda.get_tmem_addr", moveTensorMemoryAddress);
  expansions.add("isnullptr", [](Expander &b) {
    return b.isEqual(b.as(b.getI64Type(), b.getOperand(0)), 0);
  });
}
