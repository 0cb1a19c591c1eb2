//===- Signature.cpp - A launcher's arguments and result ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "LauncherBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/TypeSwitch.h"

#include <tvm/ffi/c_api.h>

namespace mlir::tirx {

static_assert(tirxrt::kDynamic == ShapedType::kDynamic);

static DLDataTypeCode getTypeCode(Type lane) {
  return llvm::TypeSwitch<Type, DLDataTypeCode>(lane)
      .Case([](IntegerType type) {
        return type.isUnsigned()           ? kDLUInt
               : type.isSignlessInteger(1) ? kDLBool
                                           : kDLInt;
      })
      .Case([](BFloat16Type) { return kDLBfloat; })
      .Case([](Float8E3M4Type) { return kDLFloat8_e3m4; })
      .Case([](Float8E4M3Type) { return kDLFloat8_e4m3; })
      .Case([](Float8E4M3B11FNUZType) { return kDLFloat8_e4m3b11fnuz; })
      .Case([](Float8E4M3FNType) { return kDLFloat8_e4m3fn; })
      .Case([](Float8E4M3FNUZType) { return kDLFloat8_e4m3fnuz; })
      .Case([](Float8E5M2Type) { return kDLFloat8_e5m2; })
      .Case([](Float8E5M2FNUZType) { return kDLFloat8_e5m2fnuz; })
      .Case([](Float8E8M0FNUType) { return kDLFloat8_e8m0fnu; })
      .Case([](Float6E2M3FNType) { return kDLFloat6_e2m3fn; })
      .Case([](Float6E3M2FNType) { return kDLFloat6_e3m2fn; })
      .Case([](Float4E2M1FNType) { return kDLFloat4_e2m1fn; })
      .Default(kDLFloat);
}

static void setDataType(tirxrt::Parameter &parameter, Type element) {
  Type lane = getElementTypeOrSelf(element);
  parameter.typeCode = getTypeCode(lane);
  parameter.bits = parameter.typeCode == kDLBool ? 8 : getBitWidth(lane);
  parameter.lanes = getNumLanes(element);
}

FailureOr<SmallVector<int64_t>> LauncherBuilder::describeParameters() {
  SmallVector<int64_t> words;
  for (BlockArgument argument : function.getArguments()) {
    Type type = argument.getType();
    tirxrt::Parameter parameter{};
    parameter.alignment = 1;
    SmallVector<int64_t> entries;
    if (auto tensor = dyn_cast<TensorType>(type)) {
      parameter.kind = tirxrt::ParameterKind::Tensor;
      setDataType(parameter, tensor.getElementType());
      parameter.rank = static_cast<int64_t>(tensor.getRank());
      parameter.hasStrides = !tensor.getStrides().empty();
      parameter.offset = tensor.getOffset();
      parameter.alignment = static_cast<int64_t>(std::min(
          getRequiredAlignment(argument, symbols), tensor.getAlignment()));
      bool isNarrow = llvm::any_of(argument.getUsers(), [](Operation *user) {
        return isa<SymbolOp>(user) &&
               user->getResult(0).getType().isInteger(32);
      });
      parameter.maxSymbol = isNarrow ? INT32_MAX : INT64_MAX;
      entries = llvm::to_vector(
          llvm::concat<const int64_t>(tensor.getShape(), tensor.getStrides()));
      if (tensor.getLayout() && tensor.getLayout().getNumSymbols() != 0)
        return emitError(argument.getLoc(),
                         "a caller cannot supply the '?' of a layout; declare "
                         "a tensor over this one's data");
    } else if (auto pointer = dyn_cast<PointerType>(type);
               pointer && pointer.getScope() != StorageScope::TensorMemory) {
      // Nothing says where in its memory a bare pointer points, so what the
      // kernel adds to it may well be what aligns it.
      parameter.kind = tirxrt::ParameterKind::Pointer;
      if (pointer.isTyped())
        parameter.alignment = static_cast<int64_t>(
            std::min(getRequiredAlignment(argument, symbols),
                     getNaturalAlignment(pointer.getElementType())));
    } else if (isa<TensorMapType>(type)) {
      parameter.kind = tirxrt::ParameterKind::TensorMap;
    } else if (type.isIndex() ||
               (isValueType(type) && !isa<VectorType>(type))) {
      parameter.kind = tirxrt::ParameterKind::Scalar;
      setDataType(parameter, type.isIndex() ? b.getI64Type() : type);
      if (function.getArgAttr(argument.getArgNumber(),
                              TIRxDialect::kUnsignedAttrName))
        parameter.typeCode = kDLUInt;
    } else {
      return emitError(argument.getLoc())
             << "a caller cannot pass a value of type " << type;
    }
    llvm::append_range(words,
                       ArrayRef(reinterpret_cast<const int64_t *>(&parameter),
                                sizeof(parameter) / sizeof(int64_t)));
    llvm::append_range(words, entries);
  }
  return words;
}

/// The runtime gives an integer as an i64, a 16-bit float as its bits, and any
/// other float as an f64.
static Value convertWord(ImplicitLocOpBuilder &b, Value word, Type type) {
  if (type.isIntOrIndex())
    return castIndex(b, b.getLoc(), word, type);
  if (!type.isFloat() || type.isF64())
    return reinterpret(b, b.getLoc(), word, type);
  if (getBitWidth(type) == 16)
    return reinterpret(b, b.getLoc(),
                       castIndex(b, b.getLoc(), word, b.getI16Type()), type);
  Value real = reinterpret(b, b.getLoc(), word, b.getF64Type());
  return type.isF32() ? Value(arith::TruncFOp::create(b, type, real))
                      : NarrowCastOp::create(b, type, real);
}

void LauncherBuilder::bindParameters(Value values) {
  int64_t position = 0;
  auto takeWord = [&]() -> Value {
    return LoadOp::create(b, values, getI32(position++));
  };
  for (BlockArgument argument :
       function.getArguments().take_front(function.getNumArguments())) {
    auto tensor = dyn_cast<TensorType>(argument.getType());
    Value value = convertWord(
        b, takeWord(), tensor ? tensor.getPointerType() : argument.getType());
    if (tensor)
      value = DeclTensorOp::create(
          b, tensor, value,
          llvm::map_to_vector(llvm::seq(tensor.getNumSymbols()),
                              [&](unsigned) { return takeWord(); }));
    argument.replaceAllUsesWith(value);
  }
}

LogicalResult LauncherBuilder::storeResult(Value value, Value any) {
  Type type = value.getType(), i64 = b.getI64Type(), f64 = b.getF64Type();
  if (!type.isIndex() &&
      (!isValueType(type) || isa<VectorType>(type) || getBitWidth(type) > 64))
    return emitError(b.getLoc())
           << "a caller cannot be given a value of type " << type;
  auto getBits = [&] {
    Type bits = b.getIntegerType(getBitWidth(type));
    return convert(b, reinterpret(b, b.getLoc(), value, bits),
                   b.getIntegerType(getBitWidth(type), /*isSigned=*/false),
                   i64);
  };
  // A CPU may have no instruction that widens an f16.
  if (type.isF16()) {
    CallOp::create(b, TypeRange(), "tirxReturnHalf", ValueRange{any, getBits()},
                   /*pure=*/false);
    return success();
  }
  if (type.isInteger() &&
      function.getResultAttr(0, TIRxDialect::kUnsignedAttrName)) {
    callChecked("tirxReturnUnsigned", {getWhere(), any, getBits()});
    return success();
  }
  TVMFFITypeIndex index = type.isFloat()      ? kTVMFFIFloat
                          : type.isInteger(1) ? kTVMFFIBool
                                              : kTVMFFIInt;
  value = type.isIndex() ? castIndex(b, b.getLoc(), value, i64)
                         : convert(b, value, type, type.isFloat() ? f64 : i64);
  StoreOp::create(b, getI64(index), any, getI32(0));
  StoreOp::create(b, reinterpret(b, b.getLoc(), value, b.getI64Type()), any,
                  getI32(1));
  return success();
}

} // namespace mlir::tirx
