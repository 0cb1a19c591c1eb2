//===- CheckBounds.cpp - Assert that subscripts are in range --------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/DataTypes.h"
#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "tirx-check-bounds"
ALWAYS_ENABLED_STATISTIC(numChecks, "Accesses checked");

namespace mlir::tirx {
#define GEN_PASS_DEF_CHECKBOUNDSPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"

static std::string describeFailure(Value tensor) {
  auto named = tensor.getLoc()->findInstanceOf<NameLoc>();
  auto sizes = llvm::map_range(
      cast<TensorType>(tensor.getType()).getShape(), [](int64_t size) {
        return ShapedType::isStatic(size) ? std::to_string(size) : "?";
      });
  return "a subscript is outside " +
         (named ? "`" + named.getName().str() + "`" : "its tensor") +
         ", whose shape is [" + llvm::join(sizes, ", ") + "]";
}

/// Asserts before `op` that the box of `extents` at `starts` lies in `tensor`.
static void assertInside(Operation *op, Value tensor, ValueRange starts,
                         ArrayRef<OpFoldResult> extents) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  Type i64 = b.getI64Type();
  auto get = [&](int64_t number) {
    return createIntConstant(b, b.getLoc(), i64, number);
  };
  auto widen = [&](OpFoldResult term) {
    auto value = dyn_cast<Value>(term);
    return value ? castIndex(b, b.getLoc(), value, i64)
                 : get(cast<IntegerAttr>(cast<Attribute>(term)).getInt());
  };
  Value isInside;
  auto require = [&](Value lhs, Value rhs) {
    Value holds =
        b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::sle, lhs, rhs);
    isInside =
        isInside ? b.createOrFold<arith::AndIOp>(isInside, holds) : holds;
  };
  unsigned numSymbols = 0;
  for (auto [size, start, extent] : llvm::zip_equal(
           cast<TensorType>(tensor.getType()).getShape(), starts, extents)) {
    // The launch says how large an empty pool is.
    if (size == 0)
      continue;
    Value end = ShapedType::isStatic(size)
                    ? get(size)
                    : SymbolOp::create(b, i64, tensor, numSymbols++);
    Value first = widen(start);
    require(get(0), first);
    require(first, b.createOrFold<arith::SubIOp>(end, widen(extent)));
  }
  if (!isInside)
    return;
  LDBG() << "checking the access at " << b.getLoc();
  ++numChecks;
  AssertOp::create(b, isInside, describeFailure(tensor));
}

static void checkAccess(Operation *op, Value memory, ValueRange indices,
                        Type accessed) {
  auto type = dyn_cast<TensorType>(memory.getType());
  if (!type || indices.empty())
    return;
  Builder builder(op);
  SmallVector<OpFoldResult> extents(indices.size(), builder.getIndexAttr(1));
  extents.back() = builder.getIndexAttr(getNumLanes(accessed) /
                                        getNumLanes(type.getElementType()));
  assertInside(op, memory, indices, extents);
}

static bool isGlobal(Value memory) {
  return getPointerType(memory.getType()).getScope() == StorageScope::Global;
}

/// Whether a tile op keeps within a global tensor by itself.
static bool clips(Operation *op) {
  auto options = op->getAttrOfType<DictionaryAttr>("options");
  auto masked = options ? options.getAs<IntegerAttr>("masked") : nullptr;
  return op->getName().stripDialect() == "copy_async" ||
         (masked && !masked.getValue().isZero());
}

static void checkRegion(RegionOp region) {
  for (Operation *user : llvm::to_vector(region->getUsers()))
    if (!isGlobal(region.getTensor()) || !clips(user))
      assertInside(user, region.getTensor(), region.getMins(),
                   llvm::to_vector_of<OpFoldResult>(region.getExtents()));
}

namespace {
struct CheckBoundsPass : impl::CheckBoundsPassBase<CheckBoundsPass> {
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      llvm::TypeSwitch<Operation *>(op)
          .Case([](LoadOp load) {
            checkAccess(load, load.getMemory(), load.getIndices(),
                        load.getType());
          })
          .Case([](StoreOp store) {
            checkAccess(store, store.getMemory(), store.getIndices(),
                        store.getValue().getType());
          })
          .Case([](AddressOfOp address) {
            if (!isGlobal(address.getMemory()))
              checkAccess(address, address.getMemory(), address.getIndices(),
                          address.getType().getElementType());
          })
          .Case(checkRegion);
    });
  }
};
} // namespace

} // namespace mlir::tirx
