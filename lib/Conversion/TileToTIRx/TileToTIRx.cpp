//===- TileToTIRx.cpp - Choose a variant for each tile op -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

#include "TIRx/Conversion/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "convert-tile-to-tirx"
ALWAYS_ENABLED_STATISTIC(numLowered, "Tile ops lowered");
ALWAYS_ENABLED_STATISTIC(numDeclined, "Variants that declined");

namespace mlir::tirx {
#define GEN_PASS_DEF_CONVERTTILETOTIRXPASS
#include "TIRx/Conversion/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::tile;

void tile::populateVariants(Variants &variants) {
  addCopyVariants(variants);
  addAsyncCopyVariants(variants);
  addTensorMapVariants(variants);
  addTensorMemoryVariants(variants);
  addPermutationVariants(variants);
  addMMAVariants(variants);
  addWGMMAVariants(variants);
  addTensorCoreVariants(variants);
  addElementwiseVariants(variants);
  addExchangeVariants(variants);
  addReductionVariants(variants);
}

namespace {
class Dispatcher {
public:
  Dispatcher(ptx::Chip chip, const Variants &variants, bool explain,
             Setting ftz)
      : chip(chip), variants(variants), explain(explain), ftz(ftz) {}

  LogicalResult lower(TileOpInterface op);
  void finishKernels();

private:
  FailureOr<KernelState *> getState(Operation *op);
  void report(Lowering &l, const Variant &chosen,
              ArrayRef<std::string> reasons);

  ptx::Chip chip;
  const Variants &variants;
  bool explain;
  Setting ftz;
  llvm::MapVector<Operation *, std::unique_ptr<KernelState>> states;
};
} // namespace

FailureOr<KernelState *> Dispatcher::getState(Operation *op) {
  auto entry = op->getParentOfType<DeviceEntryOp>();
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (!isInKernel(op) && (!function || function.isPublic()))
    return op->emitOpError("must be in a kernel, or in a private function");
  if (entry && entry.getBlock().empty())
    return entry.emitOpError("has no geometry; run --tirx-infer-launch first");

  Operation *kernel = entry ? entry.getOperation() : function;
  std::unique_ptr<KernelState> &state = states[kernel];
  if (!state) {
    SmallVector<int64_t> block;
    if (entry)
      for (Value size : entry.getBlock())
        block.push_back(getConstantIntValue(size).value_or(0));
    else if (KernelAttr launch = getKernelAttr(function))
      block.assign(launch.getBlock());
    if (llvm::any_of(block, [](int64_t n) { return n < 1 || n > 1024; }) ||
        llvm::product_of(block) > 1024)
      block.clear();
    state = std::make_unique<KernelState>(kernel, block);
    state->explains = explain;
    state->flushes =
        isEnabled(ftz, kernel, TIRxDialect::FtzAttrHelper::getNameStr());
  }
  return state.get();
}

void Dispatcher::report(Lowering &l, const Variant &chosen,
                        ArrayRef<std::string> reasons) {
  bool isSlow = chosen.priority == Variant::kFallback && !l.op.getVariantAttr();
  if (isSlow || explain) {
    InFlightDiagnostic message =
        isSlow ? emitWarning(l.getLoc()) : emitRemark(l.getLoc());
    message << "'" << l.op->getName() << "' "
            << (isSlow ? "falls back to a scalar loop in one thread"
                       : "is lowered by '" + chosen.name + "'");
    for (const std::string &reason : reasons)
      message.attachNote() << reason;
    for (const std::string &note : l.getExplanations())
      message.attachNote() << note;
  }
  for (auto [name, option] : getOptions(l.op))
    if (!l.hasRead(name))
      emitWarning(l.getLoc()) << "the option " << name << " means nothing to '"
                              << chosen.name << "'";
}

/// Whether `op` would compute something else without this option.
static bool decidesResult(TileOpInterface op, StringRef name,
                          OpFoldResult option) {
  auto text = dyn_cast_if_present<StringAttr>(dyn_cast<Attribute>(option));
  if (text && text.empty())
    return false;
  std::optional<std::pair<APInt, bool>> number = getConstantAPIntValue(option);
  bool isZero = number && number->first.isZero();
  if (name == "predicate")
    return !number || isZero;
  if (name == "masked")
    return !isZero && llvm::any_of(op.getArguments(), [](Value argument) {
      tirx::TensorType type = getTensorType(argument);
      return type && type.getScope() == StorageScope::Global;
    });
  return llvm::is_contained({"gather4", "remote_cta_id", "src_selector",
                             "tma_dtype", "use_tma_reduce"},
                            name);
}

/// Declines if the variant has passed over an option that is more than a hint.
static LogicalResult requireOptionsRead(Lowering &l) {
  for (auto [name, option] : getOptions(l.op))
    if (!l.hasRead(name) && decidesResult(l.op, name, option))
      return l.decline("it does not have the option ", name);
  return success();
}

/// An option with the name of an argument or attribute was meant to be that.
static LogicalResult verifyOptionNames(TileOpInterface op) {
  Options options = getOptions(op);
  for (StringAttr name : llvm::make_first_range(options)) {
    bool isArgument = llvm::any_of(
        op.getSignature().arguments,
        [&](const ArgumentSpec &spec) { return spec.name == name.getValue(); });
    if (isArgument ||
        llvm::is_contained(op->getName().getAttributeNames(), name))
      return op.emitOpError()
             << "takes " << name << " as an "
             << (isArgument ? "argument" : "attribute") << ", not as an option";
  }
  return success();
}

/// An extent such as `(i + 16) - i` is constant to a variant, but was not to
/// the verifier. After this, a variant can rely on the op's constraints.
static LogicalResult verifyKnownShapes(Lowering &l) {
  return verifyShapes(l.op, [&](Value argument) {
    SmallVector<int64_t> shape = getTileShape(argument);
    if (ShapedType::isStaticShape(shape))
      return shape;
    FailureOr<Tile> tile = l.getTile(argument);
    return succeeded(tile) ? tile->shape : shape;
  });
}

LogicalResult Dispatcher::lower(TileOpInterface op) {
  FailureOr<KernelState *> state = getState(op);
  if (failed(state) || failed(verifyOptionNames(op)))
    return failure();
  StringAttr forced = op.getVariantAttr();
  SmallVector<const Variant *> candidates;
  SmallVector<StringRef> others;
  for (const Variant &variant : variants) {
    if (!llvm::is_contained(llvm::split(variant.ops, ' '),
                            op->getName().stripDialect()))
      continue;
    others.push_back(variant.name);
    if (forced ? forced == variant.name
               : variant.priority != Variant::kOnlyIfForced)
      candidates.push_back(&variant);
  }
  if (forced && candidates.empty())
    return op.emitOpError() << "has no variant " << forced << "; it has "
                            << llvm::join(others, ", ");
  llvm::sort(candidates, [](const Variant *lhs, const Variant *rhs) {
    return std::pair(rhs->priority, lhs) < std::pair(lhs->priority, rhs);
  });

  SmallVector<std::string> reasons, suggestions;
  Operation *before = op->getPrevNode();
  auto getBuilt = [&] {
    return llvm::make_range(before ? std::next(before->getIterator())
                                   : op->getBlock()->begin(),
                            op->getIterator());
  };
  auto eraseBuilt = [&] {
    while (op->getPrevNode() != before)
      op->getPrevNode()->erase();
  };
  if (Lowering l(op, chip, **state); failed(verifyKnownShapes(l)))
    return failure();
  eraseBuilt();
  for (const Variant *variant : candidates) {
    Lowering l(op, chip, **state);
    bool fits =
        succeeded(variant->lower(l)) && succeeded(requireOptionsRead(l));
    if (l.hasFailed())
      return failure();
    if (fits) {
      LDBG() << op->getName() << " at " << op.getLoc() << ": '" << variant->name
             << "' fits";
      ++numLowered;
      report(l, *variant, reasons);
      // A variant may stand on simpler tile ops.
      SmallVector<TileOpInterface> simpler;
      for (Operation &built : getBuilt())
        built.walk([&](TileOpInterface part) { simpler.push_back(part); });
      op.erase();
      return success(llvm::all_of(simpler, [&](TileOpInterface part) {
        return succeeded(lower(part));
      }));
    }
    reasons.push_back("'" + variant->name + "' declined: " + l.getReason());
    LDBG() << op->getName() << " at " << op.getLoc() << ": " << reasons.back();
    suggestions.emplace_back(l.getSuggestions());
    ++numDeclined;
    eraseBuilt();
  }

  InFlightDiagnostic error = emitError(op.getLoc())
                             << "no variant can lower '" << op->getName()
                             << "' for " << chip.str();
  for (auto [reason, suggestion] : llvm::zip_equal(reasons, suggestions))
    error.attachNote() << reason << suggestion;
  return error;
}

/// This changes types, so it waits until no region names them.
void Dispatcher::finishKernels() {
  for (auto &[kernel, state] : states) {
    prefetchTensorMaps(*state);
    for (auto [tensor, alignment] : state->alignments) {
      auto type = cast<tirx::TensorType>(tensor.getType());
      if (alignment <= type.getAlignment())
        continue;
      auto aligned = tirx::TensorType::get(
          type.getContext(), type.getShape(), type.getElementType(),
          type.getScope(), type.getStrides(), type.getOffset(), alignment,
          type.getLayout());
      tensor.setType(aligned);
    }
  }
}

LogicalResult tile::lowerTiles(Operation *root, StringRef chip,
                               const Variants &variants, bool explain,
                               Setting ftz) {
  SmallVector<TileOpInterface> ops;
  root->walk([&](TileOpInterface op) { ops.push_back(op); });
  if (ops.empty())
    return success();
  FailureOr<ptx::Chip> parsed = parseChipOption(ops.front().getLoc(), chip);
  if (failed(parsed))
    return failure();

  // Outside a pass, nothing else has loaded what the variants build.
  root->getContext()->loadDialect<math::MathDialect, ptx::PTXDialect>();
  Dispatcher dispatcher(*parsed, variants, explain, ftz);
  bool isLowered = true;
  for (TileOpInterface op : ops)
    isLowered &= succeeded(dispatcher.lower(op));
  if (!isLowered)
    return failure();
  root->walk([](RegionOp region) {
    if (region.use_empty())
      region.erase();
  });
  dispatcher.finishKernels();
  return success();
}

namespace {
struct ConvertTileToTIRxPass
    : tirx::impl::ConvertTileToTIRxPassBase<ConvertTileToTIRxPass> {
  using Base::Base;

  void runOnOperation() override {
    Variants variants;
    populateVariants(variants);
    if (failed(lowerTiles(getOperation(), chip, variants, explain, ftz)))
      signalPassFailure();
  }
};
} // namespace
