//===- DescriptorOps.cpp - What the tensor cores are told -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The bit fields are those of the PTX ISA's "Instruction descriptor".
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::tirx;

using ErrorEmitter = function_ref<InFlightDiagnostic()>;

namespace {
/// The `.kind` of `tcgen05.mma` that an operand type belongs to.
enum class Kind : uint8_t { None, F16, TF32, I8, F8F6F4 };

struct OperandFormat {
  Kind kind = Kind::None;
  uint32_t code = 0;
  /// The K of a dense product.
  int64_t depth = 0;
  bool mayTranspose = true;
};
} // namespace

static OperandFormat getFormat(Type type) {
  using Format = OperandFormat;
  if (type.isInteger(8))
    return {Kind::I8, !type.isUnsignedInteger(), 32};
  return llvm::TypeSwitch<Type, Format>(type)
      .Case([](Float16Type) { return Format{Kind::F16, 0, 16}; })
      .Case([](BFloat16Type) { return Format{Kind::F16, 1, 16}; })
      .Case([](FloatTF32Type) { return Format{Kind::TF32, 2, 8}; })
      .Case<Float8E4M3FNType, Float8E4M3FNUZType>(
          [](Type) { return Format{Kind::F8F6F4, 0, 32}; })
      .Case([](Float8E5M2Type) { return Format{Kind::F8F6F4, 1, 32}; })
      .Case([](Float6E2M3FNType) { return Format{Kind::F8F6F4, 3, 32, false}; })
      .Case([](Float6E3M2FNType) { return Format{Kind::F8F6F4, 4, 32, false}; })
      .Case([](Float4E2M1FNType) { return Format{Kind::F8F6F4, 5, 32, false}; })
      .Default(Format());
}

/// As an author of TIRx writes it.
static std::string getName(Type type) {
  return isElementType(type) ? stringifyDType(type) : llvm::to_string(type);
}

static LogicalResult verifyShape(ErrorEmitter emitError,
                                 const InstructionDescriptor &mma,
                                 ArrayRef<int64_t> rows, int64_t columnStep,
                                 ArrayRef<int64_t> depths) {
  if (mma.transposeB && getFormat(mma.b).depth == 32)
    columnStep = 16 * mma.ctaGroup;
  // (C6)
  if (llvm::is_contained(rows, mma.m) && llvm::is_contained(depths, mma.k) &&
      mma.n > 0 && mma.n <= 256 && mma.n % columnStep == 0)
    return success();
  return emitError() << "expects M among [" << rows << "], N a multiple of "
                     << columnStep << " up to 256, and K among [" << depths
                     << "], but got " << mma.m << "x" << mma.n << "x" << mma.k;
}

/// The fields that lie in the same bits with and without scale factors.
static uint32_t encodeCommon(const InstructionDescriptor &mma, uint32_t codeA,
                             uint32_t codeB) {
  return mma.sparse << 2 | codeA << 7 | codeB << 10 | mma.negateA << 13 |
         mma.negateB << 14 | mma.transposeA << 15 | mma.transposeB << 16 |
         (mma.n >> 3) << 17 | (mma.m >> 4) << 24;
}

/// The code of the accumulator's type, if the product can give that type.
static std::optional<uint32_t>
getAccumulatorCode(const InstructionDescriptor &mma, Kind kind) {
  if (mma.d.isF16() &&
      (kind == Kind::F8F6F4 || (mma.a.isF16() && mma.b.isF16())))
    return 0;
  if (mma.d.isF32() && kind != Kind::I8)
    return 1;
  if (mma.d.isSignlessInteger(32) && kind == Kind::I8)
    return 2;
  return std::nullopt;
}

static FailureOr<uint32_t> encodePlain(ErrorEmitter emitError,
                                       const InstructionDescriptor &mma) {
  OperandFormat a = getFormat(mma.a), b = getFormat(mma.b);
  std::optional<uint32_t> accumulator = getAccumulatorCode(mma, a.kind);
  // (C4)
  if (!accumulator)
    return emitError() << "cannot accumulate " << getName(mma.a) << " in "
                       << getName(mma.d);

  // M is 32 only with `.ws`, which the descriptor does not say.
  int64_t columnStep = 8 * mma.ctaGroup;
  if (a.kind == Kind::I8 && (mma.ctaGroup == 2 || mma.n > 32))
    columnStep *= 2;
  SmallVector<int64_t, 3> rows{64 * mma.ctaGroup, 128 * mma.ctaGroup};
  if (mma.ctaGroup == 1 && llvm::is_contained({64, 128, 256}, mma.n))
    rows.insert(rows.begin(), 32);
  if (failed(
          verifyShape(emitError, mma, rows, columnStep, a.depth << mma.sparse)))
    return failure();
  return encodeCommon(mma, a.code, b.code) | mma.saturate << 3 |
         *accumulator << 4;
}

static FailureOr<uint32_t> encodeScaled(ErrorEmitter emitError,
                                        const InstructionDescriptor &mma) {
  OperandFormat a = getFormat(mma.a), b = getFormat(mma.b);
  bool isFp4 = isa<Float4E2M1FNType>(mma.a) && mma.b == mma.a;
  bool hasExponentScales = isa<Float8E8M0FNUType>(mma.scale);
  // (C4)
  if (!mma.d.isF32() || a.kind != Kind::F8F6F4 ||
      !(hasExponentScales ||
        (isFp4 && isa<Float8E4M3FNType, Float8E4M3FNUZType>(mma.scale))))
    return emitError()
           << "expects a float32 result, and fp8, fp6 or fp4 with "
              "float8_e8m0fnu scales or fp4 with float8_e4m3fn scales";

  SmallVector<int64_t, 2> rows{128 * mma.ctaGroup};
  SmallVector<int64_t, 2> depths{(isFp4 ? 64 : 32) << mma.sparse};
  if (isFp4 && !mma.sparse && mma.m == rows.front())
    depths.push_back(96);
  if (mma.ctaGroup == 2 && !mma.sparse)
    rows.push_back(128);
  if (failed(verifyShape(emitError, mma, rows, 8 * mma.ctaGroup, depths)))
    return failure();
  return (isFp4 ? encodeCommon(mma, 1, 1) : encodeCommon(mma, a.code, b.code)) |
         uint32_t(hasExponentScales) << 23 | uint32_t(mma.k == 96) << 31;
}

FailureOr<uint32_t>
InstructionDescriptor::encode(ErrorEmitter emitError) const {
  OperandFormat left = getFormat(a), right = getFormat(b);
  // (C1)
  if (left.kind == Kind::None || left.kind != right.kind)
    return emitError() << "cannot multiply " << getName(a) << " by "
                       << getName(b);
  // (C2)
  if (ctaGroup != 1 && ctaGroup != 2)
    return emitError() << "expects a CTA group of 1 or 2, but got " << ctaGroup;
  // (C3)
  if ((transposeA && !left.mayTranspose) || (transposeB && !right.mayTranspose))
    return emitError() << "cannot transpose fp6 or fp4";
  // (C5)
  if (left.kind == Kind::I8 ? negateA || negateB : saturate)
    return emitError() << "negates only floats, and saturates only integers";
  return scale ? encodeScaled(emitError, *this) : encodePlain(emitError, *this);
}

void InstructionDescriptorOp::build(OpBuilder &builder, OperationState &state,
                                    const InstructionDescriptor &fields) {
  auto getFlag = [&](bool isSet) {
    return isSet ? builder.getUnitAttr() : UnitAttr();
  };
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.m = builder.getI64IntegerAttr(fields.m);
  properties.n = builder.getI64IntegerAttr(fields.n);
  properties.k = builder.getI64IntegerAttr(fields.k);
  properties.a_type = TypeAttr::get(fields.a);
  properties.b_type = TypeAttr::get(fields.b);
  properties.d_type = TypeAttr::get(fields.d);
  if (fields.scale)
    properties.scale_type = TypeAttr::get(fields.scale);
  properties.cta_group = builder.getI64IntegerAttr(fields.ctaGroup);
  properties.transpose_a = getFlag(fields.transposeA);
  properties.transpose_b = getFlag(fields.transposeB);
  properties.negate_a = getFlag(fields.negateA);
  properties.negate_b = getFlag(fields.negateB);
  properties.saturate = getFlag(fields.saturate);
  properties.sparse = getFlag(fields.sparse);
  state.addTypes(builder.getI32Type());
}

InstructionDescriptor InstructionDescriptorOp::getFields() {
  return {getMAttr().getInt(),
          getNAttr().getInt(),
          getKAttr().getInt(),
          getAType(),
          getBType(),
          getDType(),
          getScaleType().value_or(Type()),
          static_cast<int64_t>(getCtaGroup()),
          getTransposeA(),
          getTransposeB(),
          getNegateA(),
          getNegateB(),
          getSaturate(),
          getSparse()};
}

LogicalResult InstructionDescriptorOp::verify() {
  return getFields().encode([&] { return emitOpError(); });
}
