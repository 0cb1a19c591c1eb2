//===- MemRefOps.cpp - Between memrefs and tensors ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::tirx {

/// Whether memory in `space` may have `scope`.
static bool admits(Attribute space, StorageScope scope) {
  if (!space)
    return scope != StorageScope::TensorMemory;
  auto known = dyn_cast<gpu::AddressSpaceAttr>(space);
  if (!known)
    return false;
  if (known.getValue() == gpu::AddressSpace::Workgroup)
    return scope == StorageScope::Shared || scope == StorageScope::SharedDyn;
  return scope == (known.getValue() == gpu::AddressSpace::Private
                       ? StorageScope::Local
                       : StorageScope::Global);
}

TensorType getTensorTypeOf(MemRefType memref, Type element, StorageScope scope,
                           uint64_t alignment) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (!memref.getLayout().isIdentity())
    std::tie(strides, offset) = memref.getStridesAndOffset();
  return TensorType::getChecked(
      [&] { return emitError(UnknownLoc::get(memref.getContext())); },
      memref.getContext(), memref.getShape(), element, scope, ArrayRef(strides),
      offset, alignment, LayoutAttr());
}

static LogicalResult verifyView(Operation *op, MemRefType memref, Type memory) {
  PointerType pointer = getPointerType(memory);
  Type element = pointer.getElementType();
  if (getValueType(element) != memref.getElementType())
    return op->emitOpError()
           << "cannot view " << memref.getElementType() << " as " << element;
  if (getBitWidth(getElementTypeOrSelf(element)) % 8 != 0 ||
      !llvm::isPowerOf2_64(getNumLanes(element)))
    return op->emitOpError()
           << "cannot view " << element << ", which a memref stores otherwise";
  if (!admits(memref.getMemorySpace(), pointer.getScope()))
    return op->emitOpError() << "cannot view " << memref << " in the scope '"
                             << pointer.getScope() << "'";
  auto tensor = dyn_cast<TensorType>(memory);
  if (tensor && tensor != getTensorTypeOf(memref, element, tensor.getScope(),
                                          tensor.getAlignment()))
    return op->emitOpError() << "expects the tensor to have the shape, strides "
                                "and offset of "
                             << memref << ", and no layout";
  return success();
}

LogicalResult FromMemRefOp::verify() {
  return verifyView(*this, getSource().getType(), getType());
}

LogicalResult ToMemRefOp::verify() {
  if (failed(verifyView(*this, getType(), getSource().getType())))
    return failure();
  size_t count = 0;
  if (auto pointer = dyn_cast<PointerType>(getSource().getType()))
    count = getTensorTypeOf(getType(), pointer.getElementType(),
                            pointer.getScope(), kDefaultAlignment)
                .getNumSymbols();
  if (getSymbols().size() != count)
    return emitOpError() << "expects " << count << " symbols, but got "
                         << getSymbols().size();
  return success();
}

OpFoldResult ToMemRefOp::fold(FoldAdaptor) {
  auto view = getSource().getDefiningOp<FromMemRefOp>();
  if (view && isa<TensorType>(view.getType()) &&
      view.getSource().getType() == getType())
    return view.getSource();
  return {};
}

} // namespace mlir::tirx
