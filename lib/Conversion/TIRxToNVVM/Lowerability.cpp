//===- Lowerability.cpp - What a GPU cannot be given ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// A failed conversion would only say that an op stayed illegal. These checks
// come first, and say why.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TIRxToNVVM/TIRxToNVVM.h"

#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "TIRx/Runtime/Limits.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tirx;

static LogicalResult
verifyImmediate(const ptx::OperandSpec &spec, Value input,
                function_ref<InFlightDiagnostic()> emitError) {
  APInt value;
  if (!matchPattern(input, m_ConstantInt(&value)))
    return emitError() << "expects '" << spec.name
                       << "' to be a constant; a loop whose index it depends "
                          "on must be unrolled";
  int64_t number = value.getBitWidth() == 1
                       ? value.isOne()
                       : value.trySExtValue().value_or(INT64_MIN);
  if (!spec.values.empty() && !llvm::is_contained(spec.values, number))
    return emitError() << "expects '" << spec.name << "' to be one of ["
                       << spec.values << "], but got " << number;
  return success();
}

static LogicalResult verifyInstruction(ptx::InstructionOpInterface op,
                                       ptx::Chip chip, unsigned isaVersion) {
  auto emitError = [&] {
    return mlir::emitError(op.getLoc())
           << "'"
           << op.getInstruction().getOpcode(op.getModifiersAttr().getValues())
           << "' ";
  };
  ptx::Variant variant = ptx::getVariant(op);
  if (std::optional<std::string> missing =
          variant.findMissingFeature(chip, isaVersion))
    return emitError() << "needs " << *missing;

  // No form has both immediates and sinks among its inputs.
  unsigned position = 0;
  for (const ptx::Field &field : variant.getFields()) {
    if (field.spec->kind == ptx::OperandSpec::Kind::Immediate &&
        failed(
            verifyImmediate(*field.spec, op.getInputs()[position], emitError)))
      return failure();
    if (field.spec->isInput())
      position += field.numRegisters;
  }
  return success();
}

static LogicalResult verifyFunction(FuncOp op, ptx::Chip chip) {
  KernelAttr kernel = op.getKernelAttr();
  if (!kernel || chip.includesAnyOf("sm_90"))
    return success();
  if (kernel.getRequiredBlockSize() || kernel.getMaxBlocksPerCluster() != 0 ||
      llvm::any_of(kernel.getCluster(), [](int64_t size) { return size != 1; }))
    return emitError(op.getLoc())
           << "clusters need sm_90 or later, but the target is " << chip.str();
  return success();
}

static LogicalResult verifyAllocation(Operation *op, ptx::Chip chip) {
  auto type = cast<tirx::TensorType>(op->getResult(0).getType());
  bool isLocal = type.getScope() == StorageScope::Local;
  int64_t limit = isLocal ? tirxrt::kMaxLocalBytes
                          : tirxrt::getMaxSharedBytes(chip.getVersion());
  if (type.getScope() == StorageScope::SharedDyn ||
      type.getNumAllocatedElements().value_or(0) <=
          limit * 8 / getStorageBits(type.getElementType()))
    return success();
  return emitError(op->getLoc())
         << "this tensor is larger than the " << (limit >> 10) << " KiB of "
         << (isLocal ? "local memory that a thread has"
                     : "shared memory that a CTA has on " + chip.str());
}

/// LLVM's back end rounds a length up to a power of two, and counts in 16 bits.
static LogicalResult verifyVectors(Operation *op) {
  constexpr int64_t maxLanes = 32768;
  for (Type type : op->getResultTypes())
    if (auto vector = dyn_cast<VectorType>(type);
        vector && vector.getNumElements() > maxLanes)
      return emitError(op->getLoc())
             << "a vector in a kernel has at most " << maxLanes
             << " elements, but this has " << vector.getNumElements();
  return success();
}

static LogicalResult verifyCall(CallOp op) {
  if (op.getIntrinsic())
    return op.emitOpError(
        "is of an intrinsic; run --convert-tirx-to-ptx first");
  StringRef name = op.getExternal().value_or("_");
  if (name.empty() || llvm::isDigit(name.front()) ||
      !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return emitError(op.getLoc())
           << op.getExternalAttr()
           << " cannot be the name of an external function";
  return success();
}

LogicalResult tirx::verifyLowerable(Operation *root, ptx::Chip chip,
                                    unsigned isaVersion) {
  auto needsPass = [](Operation *op, StringRef pass) -> LogicalResult {
    return op->emitOpError()
           << "cannot be lowered yet; run --" << pass << " first";
  };
  auto verify = [&](Operation *operation) {
    return llvm::TypeSwitch<Operation *, LogicalResult>(operation)
        .Case([&](ptx::InstructionOpInterface op) {
          return verifyInstruction(op, chip, isaVersion);
        })
        .Case([&](FuncOp op) { return verifyFunction(op, chip); })
        .Case([](CallOp op) { return verifyCall(op); })
        .Case<LoadOp, StoreOp, AddressOfOp>([&](auto op) {
          return isa<PointerType>(op.getMemory().getType())
                     ? success()
                     : needsPass(op, "tirx-apply-layouts");
        })
        .Case<FromMemRefOp, ToMemRefOp>([&](Operation *op) {
          return isa<TensorType>(op->getOperand(0).getType()) ||
                         isa<TensorType>(op->getResult(0).getType())
                     ? needsPass(op, "tirx-apply-layouts")
                     : success();
        })
        .Case<BlockOp, IfThenElseOp>(
            [&](Operation *op) { return needsPass(op, "convert-tirx-to-cf"); })
        .Case<NarrowBinaryOp, NarrowCastOp>([&](Operation *op) {
          return needsPass(op, "tirx-legalize-narrow-floats");
        })
        .Case([](SymbolOp op) {
          return emitError(
              op.getLoc(),
              "a device function cannot take a tensor with a symbolic size, "
              "stride or offset; pass its data and those values");
        })
        .Case<AllocTensorMapOp, EncodeTensorMapOp>([](Operation *op) {
          return emitError(op->getLoc(),
                           "only host code can make a tensor map");
        })
        .Case([&](AllocTensorOp op) { return verifyAllocation(op, chip); })
        .Case([&](DeclTensorOp op) {
          return op.getData() ? success() : verifyAllocation(op, chip);
        })
        .Default(verifyVectors);
  };
  // The copies of an unrolled op would all say the same.
  DenseSet<Location> reported;
  root->walk([&](Operation *op) {
    if (!reported.contains(op->getLoc()) && failed(verify(op)))
      reported.insert(op->getLoc());
  });
  return success(reported.empty());
}
