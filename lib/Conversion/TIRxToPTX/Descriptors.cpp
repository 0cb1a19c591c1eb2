//===- Descriptors.cpp - Tensor-core descriptors --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The bit fields are those of the PTX ISA's "Matrix Descriptor Format" for
// wgmma, and "Shared memory descriptor" for tcgen05.
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::tirx;

Value tirx::expand(Expander &b, SharedAddressOp op) {
  return b.getSharedAddress(op.getPointer());
}

/// `modes` has the field's value for each of TIRx's swizzle modes.
static Value encodeMatrix(Expander &b, MatrixDescriptorOp op,
                          ArrayRef<int64_t> modes, unsigned modeBit,
                          int64_t fixedBits) {
  Type i64 = b.getI64Type();
  Value descriptor = b.getInt(i64, fixedBits);
  auto setField = [&](Value value, unsigned bit) {
    constexpr int64_t mask = 0x3FFF;
    Value field = b.resize(i64, b.apply<arith::AndIOp>(value, mask));
    descriptor =
        b.make<arith::OrIOp>(descriptor, b.apply<arith::ShLIOp>(field, bit));
  };
  Value mode = b.getI32(0);
  for (auto [index, field] : llvm::drop_begin(llvm::enumerate(modes))) {
    Value isChosen = b.isEqual(op.getSwizzle(), static_cast<int64_t>(index));
    mode = b.make<arith::SelectOp>(isChosen, b.getI32(field), mode);
  }
  setField(mode, modeBit);
  setField(op.getLeading(), 16);
  setField(op.getStride(), 32);
  setField(b.apply<arith::ShRUIOp>(b.getSharedAddress(op.getMatrix()), 4), 0);
  return descriptor;
}

FailureOr<Value> tirx::expand(Expander &b, MatrixDescriptorOp op) {
  if (failed(verifySwizzleMode([&] { return op.emitOpError(); }, op.getKind(),
                               op.getSwizzle())))
    return failure();
  if (op.getKind() == TensorCoreKind::WGMMA)
    return encodeMatrix(b, op, {0, 3, 2, 1}, 62, 0);
  constexpr int64_t version = int64_t(1) << 46;
  return encodeMatrix(b, op, {0, 6, 4, 2, 1}, 61, version);
}

Value tirx::expand(Expander &b, InstructionDescriptorOp op) {
  return b.getI32(*op.getFields().encode([&] { return op.emitOpError(); }));
}

static void setScaleIds(Expander &b) {
  constexpr unsigned bitOfA = 29, bitOfB = 4;
  Value descriptor = b.apply<arith::AndIOp>(
      b.load(b.getI32Type(), b.getOperand(0)), ~(3 << bitOfA | 3 << bitOfB));
  for (unsigned bit : {bitOfA, bitOfB})
    descriptor = b.make<arith::OrIOp>(
        descriptor, b.apply<arith::ShLIOp>(b.getOperand(1), bit));
  b.store(descriptor, b.getOperand(0));
}

static FailureOr<Value> keepInRegister(Expander &b) {
  Type type = b.getOperand(0).getType();
  if (!type.isF32() && !type.isInteger(32))
    return b.emitCallError() << "expects i32 or f32, but got " << type;
  LLVM::InlineAsmOp::create(b, TypeRange(), b.getOperand(0), "", "r,~{memory}",
                            /*has_side_effects=*/true, /*is_align_stack=*/false,
                            LLVM::TailCallKind::None, LLVM::AsmDialectAttr(),
                            ArrayAttr());
  return Value();
}

void tirx::addDescriptorExpansions(Expansions &expansions) {
  expansions.addStatement("cuda.runtime_instr_desc", setScaleIds);
  expansions.add("cuda.wgmma_noop_barrier", keepInRegister);
}
