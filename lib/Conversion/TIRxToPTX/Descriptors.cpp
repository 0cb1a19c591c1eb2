//===- Descriptors.cpp - Tensor-core descriptors --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The bit fields are those of the PTX ISA's "Matrix Descriptor Format" for
// wgmma, and "Shared memory descriptor" and "Instruction descriptor" for
// tcgen05.
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::tirx;

/// `modes` has the field's value for each of TIRx's swizzle modes.
static FailureOr<Value> encodeMatrix(Expander &b, ArrayRef<int64_t> modes,
                                     unsigned modeBit, int64_t fixedBits) {
  Value swizzle = b.getOperand(4);
  if (std::optional<int64_t> mode = getConstantIntValue(swizzle);
      mode && static_cast<uint64_t>(*mode) >= modes.size())
    return b.emitCallError() << "expects a swizzle mode from 0 to "
                             << modes.size() - 1 << ", but got " << *mode;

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
    Value isChosen = b.isEqual(swizzle, static_cast<int64_t>(index));
    mode = b.make<arith::SelectOp>(isChosen, b.getI32(field), mode);
  }
  setField(mode, modeBit);
  setField(b.getOperand(2), 16);
  setField(b.getOperand(3), 32);
  setField(b.apply<arith::ShRUIOp>(b.getSharedAddress(b.getOperand(1)), 4), 0);
  b.store(descriptor, b.getOperand(0));
  return Value();
}

namespace {
/// The `.kind` of `tcgen05.mma` that an operand type belongs to.
enum class Kind : uint8_t { F16, TF32, I8, F8F6F4 };

struct OperandFormat {
  StringLiteral name;
  Kind kind;
  uint32_t code;
  /// The K of a dense MMA.
  int64_t depth;
  bool mayTranspose = true;
};

/// What the two kinds of instruction descriptor have in common.
struct MMA {
  const OperandFormat *a = nullptr, *b = nullptr;
  int64_t m = 0, n = 0, k = 0, transposeA = 0, transposeB = 0, group = 0,
          negateA = 0, negateB = 0, isSparse = 0;

  /// Reads the types, the operands from M on, and the last one.
  LogicalResult read(Expander &expander, unsigned first);
  LogicalResult verifyShape(Expander &expander, ArrayRef<int64_t> rows,
                            int64_t columnStep, ArrayRef<int64_t> depths) const;
  uint32_t encode(uint32_t codeA, uint32_t codeB) const {
    return isSparse << 2 | codeA << 7 | codeB << 10 | negateA << 13 |
           negateB << 14 | transposeA << 15 | transposeB << 16 |
           (n >> 3) << 17 | (m >> 4) << 24;
  }
};
} // namespace

static constexpr StringLiteral kFp4 = "float4_e2m1fn";
static constexpr OperandFormat kFormats[] = {
    {"float16", Kind::F16, 0, 16},
    {"bfloat16", Kind::F16, 1, 16},
    {"tf32", Kind::TF32, 2, 8},
    {"uint8", Kind::I8, 0, 32},
    {"int8", Kind::I8, 1, 32},
    {"float8_e4m3fn", Kind::F8F6F4, 0, 32},
    {"float8_e4m3fnuz", Kind::F8F6F4, 0, 32},
    {"float8_e5m2", Kind::F8F6F4, 1, 32},
    {"float6_e2m3fn", Kind::F8F6F4, 3, 32, false},
    {"float6_e3m2fn", Kind::F8F6F4, 4, 32, false},
    {kFp4, Kind::F8F6F4, 5, 32, false},
};

LogicalResult MMA::read(Expander &expander, unsigned first) {
  auto findFormat = [&](unsigned index) {
    return llvm::find_if(kFormats, [&](const OperandFormat &format) {
      return format.name == expander.getString(index);
    });
  };
  a = findFormat(1);
  b = findFormat(2);
  if (a == std::end(kFormats) || b == std::end(kFormats) || a->kind != b->kind)
    return expander.emitCallError()
           << "cannot multiply " << expander.getString(1) << " by "
           << expander.getString(2);

  int64_t *fields[] = {&m,     &n,       &k,       &transposeA, &transposeB,
                       &group, &negateA, &negateB, &isSparse};
  for (auto [index, field] : llvm::enumerate(fields)) {
    unsigned operand = field == &isSparse
                           ? expander.getCall().getNumOperands() - 1
                           : first + index;
    FailureOr<int64_t> value =
        expander.getConstantOperand(operand, "every size and flag");
    if (failed(value))
      return failure();
    *field = *value;
  }
  if (group != 1 && group != 2)
    return expander.emitCallError()
           << "expects a CTA group of 1 or 2, but got " << group;
  if ((transposeA && !a->mayTranspose) || (transposeB && !b->mayTranspose))
    return expander.emitCallError() << "cannot transpose fp6 or fp4";
  return success();
}

LogicalResult MMA::verifyShape(Expander &expander, ArrayRef<int64_t> rows,
                               int64_t columnStep,
                               ArrayRef<int64_t> depths) const {
  if (transposeB && b->depth == 32)
    columnStep = 16 * group;
  if (llvm::is_contained(rows, m) && llvm::is_contained(depths, k) && n > 0 &&
      n <= 256 && n % columnStep == 0)
    return success();
  return expander.emitCallError()
         << "expects M among [" << rows << "], N a multiple of " << columnStep
         << " up to 256, and K among [" << depths << "], but got " << m << "x"
         << n << "x" << k;
}

/// The code of the accumulator's type, if `mma` can give that type.
static std::optional<uint32_t> getAccumulatorCode(StringRef name,
                                                  const MMA &mma) {
  Kind kind = mma.a->kind;
  if (name == "float16" &&
      (kind == Kind::F8F6F4 || (mma.a->name == name && mma.b->name == name)))
    return 0;
  if (name == "float32" && kind != Kind::I8)
    return 1;
  if (name == "int32" && kind == Kind::I8)
    return 2;
  return std::nullopt;
}

static FailureOr<Value> encodeInstruction(Expander &b) {
  MMA mma;
  if (failed(mma.read(b, 1)))
    return failure();
  FailureOr<int64_t> saturate = b.getConstantOperand(9, "every size and flag");
  if (failed(saturate))
    return failure();
  std::optional<uint32_t> accumulator = getAccumulatorCode(b.getString(0), mma);
  if (!accumulator)
    return b.emitCallError()
           << "cannot accumulate " << mma.a->name << " in " << b.getString(0);
  bool isInteger = mma.a->kind == Kind::I8;
  if (isInteger ? mma.negateA || mma.negateB : *saturate)
    return b.emitCallError()
           << "negates only floats, and saturates only integers";

  // M is 32 only with `.ws`, which the descriptor does not say.
  int64_t columnStep = 8 * mma.group;
  if (isInteger && (mma.group == 2 || mma.n > 32))
    columnStep *= 2;
  SmallVector<int64_t, 3> rows{64 * mma.group, 128 * mma.group};
  if (mma.group == 1 && llvm::is_contained({64, 128, 256}, mma.n))
    rows.insert(rows.begin(), 32);
  if (failed(
          mma.verifyShape(b, rows, columnStep, mma.a->depth << mma.isSparse)))
    return failure();
  b.store(b.getI32(mma.encode(mma.a->code, mma.b->code) | *saturate << 3 |
                   *accumulator << 4),
          b.getOperand(0));
  return Value();
}

static FailureOr<Value> encodeScaledInstruction(Expander &b) {
  MMA mma;
  if (failed(mma.read(b, 3)))
    return failure();
  bool isFp4 = mma.a->name == kFp4 && mma.b->name == kFp4;
  auto scalesAre = [&](StringRef prefix) {
    return b.getString(3).starts_with(prefix) &&
           b.getString(4).starts_with(prefix);
  };
  bool hasExponentScales = scalesAre("float8_e8m0fnu");
  if (b.getString(0) != "float32" || mma.a->kind != Kind::F8F6F4 ||
      !(hasExponentScales || (isFp4 && scalesAre("float8_e4m3fn"))))
    return b.emitCallError()
           << "expects a float32 result, and fp8, fp6 or fp4 with "
              "float8_e8m0fnu scales or fp4 with float8_e4m3fn scales";

  SmallVector<int64_t, 2> rows{128 * mma.group};
  SmallVector<int64_t, 2> depths{(isFp4 ? 64 : 32) << mma.isSparse};
  if (isFp4 && !mma.isSparse && mma.m == rows.front())
    depths.push_back(96);
  if (mma.group == 2 && !mma.isSparse)
    rows.push_back(128);
  if (failed(mma.verifyShape(b, rows, 8 * mma.group, depths)))
    return failure();
  uint32_t bits =
      isFp4 ? mma.encode(1, 1) : mma.encode(mma.a->code, mma.b->code);
  b.store(b.getI32(bits | uint32_t(hasExponentScales) << 23 |
                   uint32_t(mma.k == 96) << 31),
          b.getOperand(0));
  return Value();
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
  expansions.add("cuda.wgmma_encode_matrix_descriptor", [](Expander &b) {
    return encodeMatrix(b, {0, 3, 2, 1}, 62, 0);
  });
  expansions.add("cuda.tcgen05_encode_matrix_descriptor", [](Expander &b) {
    constexpr int64_t version = int64_t(1) << 46;
    return encodeMatrix(b, {0, 6, 4, 2, 1}, 61, version);
  });
  expansions.add("cuda.tcgen05_encode_instr_descriptor", encodeInstruction);
  expansions.add("cuda.tcgen05_encode_instr_descriptor_block_scaled",
                 encodeScaledInstruction);
  expansions.addStatement("cuda.runtime_instr_desc", setScaleIds);
  expansions.add("cuda.wgmma_noop_barrier", keepInRegister);
}
