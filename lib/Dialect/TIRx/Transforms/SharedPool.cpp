//===- SharedPool.cpp - Place dynamic shared memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "SharedPool.h"

#include "TIRx/Dialect/TIRx/IR/DataTypes.h"
#include "TIRx/Dialect/TIRx/Transforms/HostExpressions.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include <map>

namespace mlir::tirx {

static TensorType getType(Operation *allocation) {
  return cast<TensorType>(allocation->getResult(0).getType());
}

static int64_t getAlignment(Operation *allocation) {
  TensorType type = getType(allocation);
  // Part of a byte is stored by an atomic, which takes a whole word.
  return std::max<int64_t>(
      {static_cast<int64_t>(type.getAlignment()),
       static_cast<int64_t>(getNaturalAlignment(type.getElementType())),
       sizeof(uint32_t)});
}

namespace {
class Pool {
public:
  explicit Pool(DeviceEntryOp entry)
      : entry(entry), host(entry.getLoc(), entry), expressions(entry) {}

  /// Gives `allocation` the next free place.
  LogicalResult add(Operation *allocation);

  /// Replaces the allocations by views of one.
  void merge();

  /// The bytes so far, which are negative if the size of an allocation is.
  Value bytes;

private:
  Value get(int64_t number) {
    return createIntConstant(host, host.getLoc(), host.getI64Type(), number);
  }

  DeviceEntryOp entry;
  ImplicitLocOpBuilder host;
  HostExpressions expressions;
  SmallVector<std::pair<Operation *, Value>> offsets;
};
} // namespace

LogicalResult Pool::add(Operation *allocation) {
  FailureOr<Value> own =
      buildAllocatedBytes(host, allocation, [&](Value symbol) {
        return expressions.get(symbol, allocation,
                               "the size of dynamic shared memory");
      });
  if (failed(own))
    return failure();
  if (!bytes) {
    offsets.emplace_back(allocation, Value());
    bytes = *own;
    return success();
  }
  int64_t alignment = getAlignment(allocation);
  Value offset = host.createOrFold<arith::AndIOp>(
      host.createOrFold<arith::AddIOp>(bytes, get(alignment - 1)),
      get(-alignment));
  offsets.emplace_back(allocation, offset);
  Value least = host.createOrFold<arith::MinSIOp>(bytes, *own);
  bytes = host.createOrFold<arith::SelectOp>(
      host.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::slt, least,
                                       get(0)),
      least, host.createOrFold<arith::AddIOp>(offset, *own));
  return success();
}

void Pool::merge() {
  int64_t alignment = 1;
  SmallVector<Location> places;
  for (auto &[allocation, offset] : offsets) {
    offset = offset ? offset : get(0);
    alignment = std::max(alignment, getAlignment(allocation));
    if (std::optional<int64_t> constant = getConstantIntValue(offset))
      places.push_back(host.getFusedLoc(allocation->getLoc(),
                                        host.getI64IntegerAttr(*constant)));
  }
  auto b = ImplicitLocOpBuilder::atBlockBegin(host.getFusedLoc(places),
                                              &entry.getBody().front());
  // The launch says how large an empty allocation is.
  Value data = DataOp::create(
      b,
      AllocTensorOp::create(b,
                            TensorType::get(b.getContext(), {0}, b.getI8Type(),
                                            StorageScope::SharedDyn, {}, 0,
                                            alignment, LayoutAttr()),
                            ValueRange()));
  for (auto [allocation, offset] : offsets) {
    b.setLoc(allocation->getLoc());
    b.setInsertionPoint(allocation);
    TensorType type = getType(allocation);
    Value start = AddressOfOp::create(
        b, data, castIndex(b, b.getLoc(), offset, b.getI32Type()));
    allocation->replaceAllUsesWith(DeclTensorOp::create(
        b, type, reinterpret(b, b.getLoc(), start, type.getPointerType()),
        allocation->getOperands()));
    allocation->erase();
  }
}

FailureOr<Value> poolDynamicSharedMemory(DeviceEntryOp entry) {
  SmallVector<Operation *> allocations;
  entry.walk([&](Operation *op) {
    if (getAllocatedScope(op) == StorageScope::SharedDyn)
      allocations.push_back(op);
  });
  std::optional<uint64_t> declared = entry.getDynamicSharedBytes();
  for (Operation *allocation : allocations) {
    if (getType(allocation).getNumAllocatedElements() != 0)
      continue;
    if (allocations.size() > 1)
      return emitError(allocation->getLoc(),
                       "an empty 'shared.dyn' allocation stands for all of "
                       "that memory; declare the other tensors over its data");
    if (!declared)
      return emitError(allocation->getLoc(),
                       "an empty 'shared.dyn' allocation needs the kernel's "
                       "'dynamic_shared_bytes'");
  }

  auto getDeclared = [&] {
    OpBuilder host(entry);
    return createIntConstant(host, entry.getLoc(), host.getI64Type(),
                             static_cast<int64_t>(declared.value_or(0)));
  };
  if (declared && allocations.size() < 2)
    return getDeclared();

  // This order wastes the least, and keeps the most offsets constant.
  std::multimap<std::pair<bool, int64_t>, Operation *> ordered;
  for (Operation *op : allocations)
    ordered.insert(
        {{!getType(op).getNumAllocatedElements(), -getAlignment(op)}, op});
  Pool pool(entry);
  for (Operation *allocation : llvm::make_second_range(ordered))
    if (failed(pool.add(allocation)))
      return failure();
  if (allocations.size() > 1)
    pool.merge();
  if (!declared)
    return pool.bytes;

  std::optional<int64_t> needed = getConstantIntValue(pool.bytes);
  if (!needed)
    return emitError(entry.getLoc(),
                     "'dynamic_shared_bytes' cannot be given for several "
                     "'shared.dyn' allocations if a size is symbolic");
  if (static_cast<uint64_t>(*needed) > *declared)
    return emitError(entry.getLoc())
           << "the 'shared.dyn' allocations need " << *needed
           << " bytes, but 'dynamic_shared_bytes' is " << *declared;
  return getDeclared();
}

} // namespace mlir::tirx
