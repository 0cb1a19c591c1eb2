//===- Dialects.cpp - C API for the dialects and passes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx-c/Dialects.h"

#include "TIRx/Compiler/Compiler.h"
#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/Layouts.h"
#include "TIRx/Dialect/Tile/IR/Ops.h"
#include "TIRx/Pipelines/Pipelines.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Transforms/Passes.h"

#include <mutex>

using namespace mlir;
using namespace mlir::tirx;
using Tensor = mlir::tirx::TensorType;

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(TIRx, tirx, TIRxDialect)
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(TIRxPTX, tirx_ptx, ptx::PTXDialect)
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(TIRxTile, tirx_tile, tile::TileDialect)

void tirxRegisterCompilerDialects(MlirDialectRegistry registry) {
  registerCompilerDialects(*unwrap(registry));
}

void tirxRegisterAllPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    registerAllPasses();
    registerTransformsPasses();
  });
}

static auto getErrorEmitter(MLIRContext *context) {
  return [context] { return emitError(UnknownLoc::get(context)); };
}

template <typename Enum>
static std::optional<Enum> parseEnum(MLIRContext *context, StringRef what,
                                     MlirStringRef name) {
  std::optional<Enum> value = symbolizeEnum<Enum>(unwrap(name));
  if (!value)
    getErrorEmitter(context)()
        << "unknown " << what << " '" << unwrap(name) << "'";
  return value;
}

bool tirxTypeIsAPointer(MlirType type) {
  return isa<PointerType>(unwrap(type));
}
MlirTypeID tirxPointerTypeGetTypeID() { return wrap(PointerType::getTypeID()); }

MlirType tirxPointerTypeGet(MlirType elementType, MlirStringRef scope) {
  MLIRContext *context = unwrap(elementType).getContext();
  auto known = parseEnum<StorageScope>(context, "storage scope", scope);
  return wrap(known ? PointerType::getChecked(getErrorEmitter(context), context,
                                              unwrap(elementType), *known)
                    : Type());
}

MlirType tirxPointerTypeGetElementType(MlirType type) {
  return wrap(cast<PointerType>(unwrap(type)).getElementType());
}
MlirStringRef tirxPointerTypeGetScope(MlirType type) {
  return wrap(stringifyEnum(cast<PointerType>(unwrap(type)).getScope()));
}

bool tirxTypeIsATensor(MlirType type) { return isa<Tensor>(unwrap(type)); }
MlirTypeID tirxTensorTypeGetTypeID() { return wrap(Tensor::getTypeID()); }

MlirType tirxTensorTypeGet(intptr_t rank, const int64_t *shape,
                           MlirType elementType, MlirStringRef scope,
                           const int64_t *strides, int64_t offset,
                           uint64_t alignment, MlirAttribute layout) {
  MLIRContext *context = unwrap(elementType).getContext();
  auto known = parseEnum<StorageScope>(context, "storage scope", scope);
  if (!known)
    return {};
  return wrap(Tensor::getChecked(
      getErrorEmitter(context), context, ArrayRef(shape, rank),
      unwrap(elementType), *known, ArrayRef(strides, strides ? rank : 0),
      offset, alignment, cast_if_present<LayoutAttr>(unwrap(layout))));
}

static Tensor asTensor(MlirType type) { return cast<Tensor>(unwrap(type)); }
intptr_t tirxTensorTypeGetRank(MlirType type) {
  return static_cast<intptr_t>(asTensor(type).getRank());
}
const int64_t *tirxTensorTypeGetShape(MlirType type) {
  return asTensor(type).getShape().data();
}
const int64_t *tirxTensorTypeGetStrides(MlirType type) {
  ArrayRef<int64_t> strides = asTensor(type).getStrides();
  return strides.empty() ? nullptr : strides.data();
}
MlirType tirxTensorTypeGetElementType(MlirType type) {
  return wrap(asTensor(type).getElementType());
}
MlirStringRef tirxTensorTypeGetScope(MlirType type) {
  return wrap(stringifyEnum(asTensor(type).getScope()));
}
int64_t tirxTensorTypeGetOffset(MlirType type) {
  return asTensor(type).getOffset();
}
uint64_t tirxTensorTypeGetAlignment(MlirType type) {
  return asTensor(type).getAlignment();
}
MlirAttribute tirxTensorTypeGetLayout(MlirType type) {
  return wrap(asTensor(type).getLayout());
}

bool tirxTypeIsARegion(MlirType type) { return isa<RegionType>(unwrap(type)); }
MlirType tirxRegionTypeGet(MlirType tensorType) {
  return wrap(
      RegionType::get(unwrap(tensorType).getContext(), asTensor(tensorType)));
}
MlirType tirxRegionTypeGetTensorType(MlirType type) {
  return wrap(cast<RegionType>(unwrap(type)).getTensorType());
}

bool tirxTypeIsATensorMap(MlirType type) {
  return isa<TensorMapType>(unwrap(type));
}
MlirType tirxTensorMapTypeGet(MlirContext context) {
  return wrap(TensorMapType::get(unwrap(context)));
}

bool tirxTypeIsALabel(MlirType type) { return isa<LabelType>(unwrap(type)); }
MlirType tirxLabelTypeGet(MlirContext context) {
  return wrap(LabelType::get(unwrap(context)));
}

bool tirxAttributeIsALayout(MlirAttribute attribute) {
  return isa<LayoutAttr>(unwrap(attribute));
}

MlirAttribute
tirxLayoutAttrGet(MlirContext context, intptr_t numShard,
                  const TirxLayoutIter *shard, intptr_t numReplica,
                  const TirxLayoutIter *replica, intptr_t numOffsets,
                  const TirxLayoutIter *offsets, TirxSwizzle swizzle) {
  bool isValid = true;
  auto toValue = [&](const TirxLayoutIter &iter) {
    auto axis = parseEnum<Axis>(unwrap(context), "layout axis", iter.axis);
    isValid &= axis.has_value();
    return AxisValue{iter.stride, axis.value_or(Axis::Memory)};
  };
  auto toIter = [&](const TirxLayoutIter &iter) {
    return LayoutIter{iter.extent, toValue(iter)};
  };
  auto shardIters = llvm::map_to_vector(ArrayRef(shard, numShard), toIter),
       replicaIters =
           llvm::map_to_vector(ArrayRef(replica, numReplica), toIter);
  auto values = llvm::map_to_vector(ArrayRef(offsets, numOffsets), toValue);
  if (!isValid)
    return {};
  return wrap(LayoutAttr::getChecked(
      getErrorEmitter(unwrap(context)), unwrap(context), ArrayRef(shardIters),
      ArrayRef(replicaIters), ArrayRef(values),
      Swizzle{swizzle.base, swizzle.width, swizzle.distance, swizzle.outer}));
}

static SmallVector<LayoutIter> getIters(MlirAttribute attribute,
                                        TirxLayoutPart part) {
  auto layout = cast<LayoutAttr>(unwrap(attribute));
  if (part == TirxLayoutOffsets)
    return llvm::map_to_vector(layout.getOffsets(), [](AxisValue offset) {
      return LayoutIter{0, offset};
    });
  return llvm::to_vector(part == TirxLayoutShard ? layout.getShard()
                                                 : layout.getReplica());
}

intptr_t tirxLayoutAttrGetNumIters(MlirAttribute attribute,
                                   TirxLayoutPart part) {
  return static_cast<intptr_t>(getIters(attribute, part).size());
}

TirxLayoutIter tirxLayoutAttrGetIter(MlirAttribute attribute,
                                     TirxLayoutPart part, intptr_t position) {
  LayoutIter iter = getIters(attribute, part)[position];
  return {iter.extent, iter.stride.value,
          wrap(stringifyEnum(iter.stride.axis))};
}

TirxSwizzle tirxLayoutAttrGetSwizzle(MlirAttribute attribute) {
  Swizzle swizzle = cast<LayoutAttr>(unwrap(attribute)).getSwizzle();
  return {swizzle.base, swizzle.width, swizzle.distance, swizzle.outer};
}

bool tirxAttributeIsAKernel(MlirAttribute attribute) {
  return isa<KernelAttr>(unwrap(attribute));
}
const int64_t *tirxKernelAttrGetGrid(MlirAttribute attribute) {
  return cast<KernelAttr>(unwrap(attribute)).getGrid().data();
}
const int64_t *tirxKernelAttrGetBlock(MlirAttribute attribute) {
  return cast<KernelAttr>(unwrap(attribute)).getBlock().data();
}
const int64_t *tirxKernelAttrGetCluster(MlirAttribute attribute) {
  return cast<KernelAttr>(unwrap(attribute)).getCluster().data();
}

bool tirxAttributeIsAPTXModifiers(MlirAttribute attribute) {
  return isa<ptx::ModifiersAttr>(unwrap(attribute));
}

MlirAttribute tirxPTXModifiersAttrGet(MlirContext context,
                                      MlirStringRef modifiers) {
  SmallVector<StringRef> words;
  llvm::SplitString(unwrap(modifiers), words, ".");
  SmallVector<ptx::Modifier> values;
  for (StringRef word : words) {
    std::optional<ptx::Modifier> value = ptx::symbolizeModifier(word);
    if (!value) {
      getErrorEmitter(unwrap(context))()
          << "unknown PTX modifier '." << word << "'";
      return {};
    }
    values.push_back(*value);
  }
  return wrap(ptx::ModifiersAttr::get(unwrap(context), values));
}

void tirxPTXModifiersAttrPrint(MlirAttribute attribute,
                               MlirStringCallback callback, void *userData) {
  callback(wrap(ptx::stringifyModifiers(
               cast<ptx::ModifiersAttr>(unwrap(attribute)).getValues())),
           userData);
}
