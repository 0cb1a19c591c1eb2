//===- SplitHostDevice.cpp - Outlining kernels ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "SharedPool.h"

#include "TIRx/Dialect/TIRx/Transforms/HostExpressions.h"
#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/DebugLog.h"

#include <map>

#define DEBUG_TYPE "tirx-split-host-device"
ALWAYS_ENABLED_STATISTIC(numParameters, "Parameters of kernels");

namespace mlir::tirx {
#define GEN_PASS_DEF_SPLITHOSTDEVICEPASS
#include "TIRx/Dialect/TIRx/Transforms/Passes.h.inc"

/// `name` as a PTX identifier.
static std::string escapeName(StringRef name) {
  std::string escaped;
  for (char c : name) {
    if (llvm::isAlpha(c) || c == '_' || (llvm::isDigit(c) && !escaped.empty()))
      escaped += c;
    else
      escaped += "_" + llvm::toHex(StringRef(&c, 1));
  }
  return escaped;
}

/// The value that a pointer or view was derived from.
static Value getOrigin(Value value) {
  while (Operation *op = value.getDefiningOp()) {
    if (!isa<DataOp, DeclTensorOp, AddressOfOp, ReinterpretOp>(op) ||
        !isMemoryEffectFree(op))
      break;
    value = op->getOperand(0);
  }
  return value;
}

static bool isShared(std::optional<StorageScope> scope) {
  return scope == StorageScope::Shared || scope == StorageScope::SharedDyn;
}

static bool needsGPU(Operation *op) {
  return isShared(getAllocatedScope(op)) || isDeviceOnly(op);
}

/// Whether `op` allocates shared memory or derives a view of it.
static bool definesSharedMemory(Operation *op) {
  return op->getNumResults() == 1 &&
         isShared(
             getAllocatedScope(getOrigin(op->getResult(0)).getDefiningOp()));
}

/// Shared memory exists only during a launch, so what the host code declares
/// of it belongs to the one kernel that uses it.
static void sinkSharedMemory(ModuleOp module) {
  SmallVector<Operation *> definitions;
  module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<DeviceEntryOp>(op) || op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    if (definesSharedMemory(op))
      definitions.push_back(op);
    return WalkResult::advance();
  });
  // A view moves before its memory does.
  for (Operation *op : llvm::reverse(definitions)) {
    auto entries = llvm::map_to_vector(op->getUsers(), [](Operation *user) {
      return user->getParentOfType<DeviceEntryOp>();
    });
    if (entries.empty() || !entries.front() || !llvm::all_equal(entries))
      continue;
    Block &body = entries.front().getBody().front();
    op->moveBefore(&body, body.begin());
  }
}

/// The extents that are constant, padded to three.
static SmallVector<int64_t, 3> getStaticShape(ValueRange extents) {
  SmallVector<int64_t, 3> shape(3, 1);
  for (auto [size, extent] : llvm::zip(shape, extents))
    size = getConstantIntValue(extent).value_or(ShapedType::kDynamic);
  return shape;
}

static KernelAttr describeLaunch(DeviceEntryOp entry) {
  // The hardware may pick either of two cluster shapes.
  SmallVector<int64_t, 3> cluster = getStaticShape(entry.getCluster());
  if (!entry.getPreferredCluster().empty())
    for (auto [size, preferred] :
         llvm::zip_equal(cluster, getStaticShape(entry.getPreferredCluster())))
      size = size == preferred ? size : ShapedType::kDynamic;
  SmallVector<int64_t, 3> grid = getStaticShape(entry.getGrid());
  SmallVector<int64_t, 3> block = getStaticShape(entry.getBlock());
  return KernelAttr::getChecked(
      [&] { return emitError(entry.getLoc()); }, entry.getContext(),
      ArrayRef(grid), ArrayRef(block), ArrayRef(cluster),
      unsigned(entry.getMinBlocksPerSm().value_or(0)),
      unsigned(entry.getMaxBlocksPerCluster().value_or(0)),
      unsigned(entry.getMaxRegisters().value_or(0)),
      entry.getRequiredBlockSize());
}

/// No parameter has lanes narrower than a byte, except for a bool. Returns the
/// value that the kernel takes in place of `value`.
static Value passAsBytes(DeviceEntryOp entry, Value value) {
  Type type = value.getType();
  if (!isValueType(type) || type.isInteger(1) ||
      getBitWidth(getElementTypeOrSelf(type)) >= 8)
    return value;
  OpBuilder builder(entry);
  Value bytes = ReinterpretOp::create(
      builder, value.getLoc(),
      getLanesOf(builder.getI8Type(),
                 llvm::divideCeilSigned(getStorageBits(type), 8)),
      value);
  builder.setInsertionPointToStart(&entry.getBody().front());
  replaceAllUsesInRegionWith(
      value, ReinterpretOp::create(builder, value.getLoc(), type, bytes),
      entry.getBody());
  return bytes;
}

/// The host values that become parameters. Constants are copied in instead.
static FailureOr<SmallVector<Value>> collectArguments(DeviceEntryOp entry) {
  Region &body = entry.getBody();
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(body, captured);

  auto builder = OpBuilder::atBlockBegin(&body.front());
  SmallVector<Value> arguments;
  for (Value value : captured) {
    if (matchPattern(value, m_Constant())) {
      replaceAllUsesInRegionWith(
          value, builder.clone(*value.getDefiningOp())->getResult(0), body);
      continue;
    }
    if (Value origin = getOrigin(value);
        getAllocatedScope(origin.getDefiningOp())
            .value_or(StorageScope::Global) != StorageScope::Global)
      return emitError(
          origin.getLoc(),
          "a kernel cannot reach a tensor that the host allocates; "
          "bind its value to a name, or allocate it in the kernel");
    arguments.push_back(passAsBytes(entry, value));
  }

  auto getRank = [](Value value) {
    auto argument = dyn_cast<BlockArgument>(getOrigin(value));
    return argument && isa<FuncOp>(argument.getOwner()->getParentOp())
               ? argument.getArgNumber()
               : UINT_MAX;
  };
  std::multimap<unsigned, Value> ranked;
  for (Value argument : arguments)
    ranked.emplace(getRank(argument), argument);
  return llvm::to_vector(llvm::make_second_range(ranked));
}

namespace {

class Outliner {
public:
  /// `kernelNames` are taken, in whichever module.
  Outliner(SymbolTable &hostSymbols, gpu::GPUModuleOp deviceModule,
           llvm::StringSet<> &kernelNames)
      : hostSymbols(hostSymbols), deviceModule(deviceModule),
        deviceSymbols(deviceModule), kernelNames(kernelNames) {}

  LogicalResult outline(DeviceEntryOp entry);

  /// The functions that its kernels call, with callers before their callees.
  auto getOriginals() const { return llvm::make_first_range(deviceCopies); }

private:
  LogicalResult copyCallees(FuncOp kernel);

  SymbolTable &hostSymbols;
  gpu::GPUModuleOp deviceModule;
  SymbolTable deviceSymbols;
  llvm::StringSet<> &kernelNames;
  llvm::MapVector<FuncOp, FuncOp> deviceCopies;
};

} // namespace

LogicalResult Outliner::copyCallees(FuncOp kernel) {
  SmallVector<FuncOp> worklist{kernel};
  while (!worklist.empty()) {
    WalkResult result =
        worklist.pop_back_val().walk([&](CallOp call) -> WalkResult {
          if (!call.getFunction())
            return WalkResult::advance();
          auto original = hostSymbols.lookup<FuncOp>(*call.getFunction());
          if (original
                  .walk([](Operation *op) {
                    return WalkResult(
                        failure(isa<DeviceEntryOp, LaunchOp>(op)));
                  })
                  .wasInterrupted())
            return emitError(call.getLoc(),
                             "a kernel cannot call a function that "
                             "launches a kernel");
          FuncOp &copy = deviceCopies[original];
          if (!copy) {
            copy = worklist.emplace_back(original.clone());
            // The suffix keeps clear of PTX's keywords and of libdevice.
            copy.setName(escapeName(original.getName()) + "_device");
            copy.setPrivate();
            deviceSymbols.insert(copy);
          }
          call.setFunction(copy.getName());
          return WalkResult::advance();
        });
    if (result.wasInterrupted())
      return failure();
  }
  return success();
}

LogicalResult Outliner::outline(DeviceEntryOp entry) {
  Location loc = entry.getLoc();
  if (entry.getBlock().empty())
    return entry.emitOpError("has no geometry; run --tirx-infer-launch first");
  KernelAttr kernelAttr = describeLaunch(entry);
  FailureOr<Value> sharedBytes = poolDynamicSharedMemory(entry);
  FailureOr<SmallVector<Value>> arguments = collectArguments(entry);
  if (!kernelAttr || failed(sharedBytes) || failed(arguments))
    return failure();

  auto host = entry->getParentOfType<FunctionOpInterface>();
  OpBuilder builder(entry.getContext());
  std::string stem = escapeName(host ? host.getName() : "main") + "_kernel",
              name = stem;
  for (unsigned count = 0; !kernelNames.insert(name).second; ++count)
    name = stem + "_" + std::to_string(count);
  auto kernel = FuncOp::create(
      builder, loc, name,
      builder.getFunctionType(ValueRange(*arguments).getTypes(), {}));
  kernel.setKernelAttr(kernelAttr);
  deviceSymbols.insert(kernel);

  Region &body = kernel.getBody();
  body.takeBody(entry.getBody());
  for (Value argument : *arguments)
    replaceAllUsesInRegionWith(
        argument, body.addArgument(argument.getType(), argument.getLoc()),
        body);
  for (Block &block : body) {
    if (auto yield = dyn_cast<YieldOp>(block.getTerminator())) {
      builder.setInsertionPoint(yield);
      ReturnOp::create(builder, yield.getLoc());
      yield.erase();
    }
  }

  LDBG() << kernel.getName() << " has the type " << kernel.getFunctionType();
  numParameters += arguments->size();
  builder.setInsertionPoint(entry);
  LaunchOp::create(builder, loc,
                   SymbolRefAttr::get(deviceModule.getNameAttr(),
                                      SymbolRefAttr::get(kernel)),
                   entry.getGrid(), entry.getBlock(), entry.getCluster(),
                   entry.getPreferredCluster(), entry.getDependentLaunch(),
                   entry.getCooperative(), *sharedBytes, *arguments);
  entry.erase();
  return copyCallees(kernel);
}

/// Kernels that have the same flags go into one module.
static LogicalResult outlineAll(ModuleOp module,
                                ArrayRef<DeviceEntryOp> entries) {
  OpBuilder builder(module.getContext());
  module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                  builder.getUnitAttr());
  auto flagsAttr = getTIRxDialect(module).getCompilerFlagsAttrHelper();
  SymbolTable symbols(module);
  llvm::StringSet<> kernelNames;
  llvm::MapVector<Attribute, std::unique_ptr<Outliner>> outliners;
  Operation *last = nullptr;
  for (DeviceEntryOp entry : entries) {
    DictionaryAttr flags = flagsAttr.getAttr(entry);
    std::unique_ptr<Outliner> &outliner = outliners[flags];
    if (!outliner) {
      auto deviceModule =
          gpu::GPUModuleOp::create(builder, module.getLoc(), "kernels");
      if (flags)
        flagsAttr.setAttr(deviceModule, flags);
      symbols.insert(deviceModule, last ? std::next(last->getIterator())
                                        : module.getBody()->begin());
      last = deviceModule;
      outliner = std::make_unique<Outliner>(symbols, deviceModule, kernelNames);
    }
    if (failed(outliner->outline(entry)))
      return failure();
  }

  // The private functions that only kernels called are not needed any more.
  SetVector<FuncOp> originals;
  for (const auto &[flags, outliner] : outliners)
    originals.insert_range(outliner->getOriginals());
  for (FuncOp original : originals)
    if (original.isPrivate() &&
        SymbolTable::symbolKnownUseEmpty(original, module))
      symbols.erase(original);
  return success();
}

namespace {
struct SplitHostDevicePass
    : impl::SplitHostDevicePassBase<SplitHostDevicePass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    sinkSharedMemory(module);
    SmallVector<DeviceEntryOp> entries;
    for (Operation &top : *module.getBody()) {
      if (top.hasTrait<OpTrait::SymbolTable>())
        continue;
      size_t numEntries = entries.size();
      Operation *misplaced = nullptr;
      top.walk<WalkOrder::PreOrder>([&](Operation *op) {
        if (auto entry = dyn_cast<DeviceEntryOp>(op)) {
          entries.push_back(entry);
          return WalkResult::skip();
        }
        if (!misplaced && needsGPU(op))
          misplaced = op;
        return WalkResult::advance();
      });
      // A function that launches nothing may be there for kernels to call.
      if (misplaced && entries.size() != numEntries) {
        misplaced->emitOpError("needs a GPU, but is outside the device entry");
        return signalPassFailure();
      }
    }
    if (!entries.empty() && failed(outlineAll(module, entries)))
      signalPassFailure();
  }
};
} // namespace

} // namespace mlir::tirx
