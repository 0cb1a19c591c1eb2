//===- TensorCopy.cpp - Copies through TMA --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Mask.h"
#include "TensorMaps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::tirx::tile {

namespace {
class TensorCopy {
public:
  TensorCopy(Lowering &l, bool isLiteral) : l(l), isLiteral(isLiteral) {}

  LogicalResult run();

private:
  LogicalResult readTiles();
  LogicalResult readMapOptions();
  LogicalResult readInstructionOptions();
  FailureOr<BoxPlan> plan(const Tile &tensor);
  FailureOr<Value> encode(const Tile &tensor, const MapDimensions &dimensions);
  FailureOr<Value> selectMap(Value map);

  void issue(const BoxPlan &box, Value map, const Index &number);

  Lowering &l;
  bool isLiteral, loads = false;
  Tile global, shared;
  int64_t swizzleMode = 0, promotion = 0, fill = 0;
  Type elementType;
  SmallVector<Value> gatheredRows, lastInputs;
  /// Those after the number of dimensions.
  SmallVector<M, 8> modifiers;
  bool reduces = false;
};
} // namespace

LogicalResult TensorCopy::readTiles() {
  FailureOr<std::vector<Tile>> tiles = l.getTiles(l.op.getArguments());
  if (failed(tiles))
    return failure();
  loads = tiles->back().isGlobal();
  std::tie(global, shared) = std::tie((*tiles)[loads], (*tiles)[!loads]);
  if (!global.isGlobal() || !shared.isShared())
    return l.decline("it copies only between global and shared memory");
  if (!loads && llvm::any_of(global.starts, [](const Index &start) {
        return start.getConstant().value_or(0) < 0;
      }))
    return l.decline("a store cannot start at a negative coordinate");
  if (((global.layoutOffset + global.outerOffset) * global.getBits())
          .isNeverMultipleOf(128))
    return l.decline("the tensor does not start at a multiple of 16 bytes");
  if (!l.state.host)
    return l.decline("only a kernel has host code that can make a tensor map");
  if (isLiteral && loads)
    gatheredRows = l.getOptionList("gather4");
  else if (l.getOption("gather4") || l.getOption("src_selector"))
    return l.decline("only loads by 'tma_explicit' gather or select");
  if (!gatheredRows.empty() &&
      (gatheredRows.size() != 4 || global.shape.size() != 2 ||
       global.shape.front() != 1))
    return l.decline("'gather4' takes four rows, and one row of a matrix");
  if (global.getSize() * global.getBits() * (gatheredRows.empty() ? 1 : 4) !=
          shared.getSize() * shared.getBits() ||
      (!isLiteral && global.getElementType() != shared.getElementType()))
    return l.decline("the tiles differ in their size or element type");
  if (isLiteral && !(shared.digits == Digits{{shared.getSize(), {{1}}}}))
    return l.decline("the tile in shared memory is not row-major");

  FailureOr<int64_t> mode = getSwizzleMode(l, shared);
  if (failed(mode) || failed(l.requireOneThread()) ||
      failed(l.requireChip("sm_90")))
    return failure();
  swizzleMode = *mode;
  if (((shared.offset + shared.outerOffset) * shared.getBits())
          .isNeverMultipleOf(1024))
    return l.decline("the tile does not start at a multiple of 128 bytes in "
                     "shared memory");
  return success();
}

LogicalResult TensorCopy::readMapOptions() {
  elementType = global.getElementType();
  if (!llvm::is_contained({4, 8, 16, 32, 64}, global.getBits()))
    return l.decline("a tensor map has no elements like ", elementType);
  if (!l.getListedText("tma_dtype").empty()) {
    if (!elementType.isF32())
      return l.decline("'tma_dtype' can only make f32 \"tf32\"");
    elementType = l.getTF32Type();
  } else if (isa<VectorType>(elementType) || elementType.isInteger(16) ||
             global.getBits() == 8) {
    elementType = l.getIntegerType(global.getBits(), /*isSigned=*/false);
  }

  constexpr StringLiteral promotionKey = "tensormap_l2_promotion";
  promotion = isa_and_present<StringAttr>(
                  dyn_cast_if_present<Attribute>(l.getOption(promotionKey)))
                  ? llvm::StringSwitch<int64_t>(l.getListedText(promotionKey))
                        .Cases({"none", "L2::none"}, 0)
                        .Case("L2::64B", 1)

                        .Case("L2::256B", 3)
                        .Default(2)
                  : l.getListedNumber(promotionKey, 2);
  fill = l.getListedText("oob") == "nan";
  if (fill && !(loads && elementType.isFloat()))
    return l.decline("'oob' can be \"nan\" only for loads of floats");
  // TMA always keeps within the tensor.
  if (!l.getNumber("masked") || !loads)
    return success();
  if (fill && l.getOption("fill"))
    return l.decline("'oob' and 'fill' both say what lies outside the tensor");
  return requireZeroFill(l);
}

/// The table of `cp.reduce.async.bulk.tensor`.
static bool canReduce(M operation, Type type) {
  bool isHalf = type.isF16() || type.isBF16(),
       isWord = type.isInteger(32) || type.isInteger(64);
  switch (operation) {
  case M::add:
    return isHalf || type.isF32() || type.isInteger(32) ||
           type.isUnsignedInteger(64);
  case M::min:
  case M::max:
    return isHalf || isWord;
  case M::inc:
  case M::dec:
    return type.isUnsignedInteger(32);
  default:
    return isWord;
  }
}

LogicalResult TensorCopy::readInstructionOptions() {
  Value mbarrier = getMBarrier(l);
  M reduction = l.getModifier("use_tma_reduce");
  reduces = reduction != M::None;
  if (loads ? !mbarrier || reduces : mbarrier || l.getOption("cta_mask"))
    return l.decline(loads ? "a load needs 'mbar', and cannot reduce"
                           : "a store takes neither 'mbar' nor 'cta_mask'");
  // A sum has the same bits with either sign, and only the unsigned one exists.
  if (reduction == M::add && elementType.isInteger(64))
    elementType = l.getIntegerType(64, /*isSigned=*/false);
  if (reduces && !canReduce(reduction, elementType))
    return l.decline("it has no reduction '", stringifyModifier(reduction),
                     "' of ", global.getElementType());
  // An address and a pointer are told apart by their types.
  l.getOption("mbarrier_addr");
  if (!loads) {
    modifiers = {M::global, M::shared_cta, reduction, M::tile, M::bulk_group};
    // A store signals no other CTA, so is the same in a group of two.
    l.getOption("cta_group");
  } else {
    modifiers = {M::shared_cluster, M::global,
                 gatheredRows.empty() ? M::tile : M::tile_gather4,
                 M::mbarrier_complete_tx_bytes};
    lastInputs.push_back(mbarrier);
    // As in TVM, a constant mask of one CTA means this one.
    OpFoldResult mask = l.getOption("cta_mask");
    int64_t bits = mask ? getConstantIntValue(mask).value_or(3) : 0;
    if (!llvm::isUInt<16>(bits) && isa<Attribute>(mask))
      return l.decline("'cta_mask' has more than 16 bits");
    if (llvm::popcount<uint16_t>(bits) > 1) {
      modifiers.push_back(M::multicast_cluster);
      lastInputs.push_back(l.getInteger("cta_mask", l.getI16Type()));
    }
    if (l.getListedNumber("cta_group", 1) == 2)
      modifiers.push_back(M::cta_group_2);
  }

  Value policy;
  if (!isa_and_present<StringAttr>(
          dyn_cast_if_present<Attribute>(l.getOption("cache_hint")))) {
    policy = l.getInteger("cache_hint", l.getI64Type());
  } else if (StringRef name = l.getListedText("cache_hint"); !name.empty()) {
    // What `createpolicy.fractional` gives for the whole of an access.
    int64_t bits = llvm::StringSwitch<int64_t>(name)
                       .Case("evict_normal", 0x1000000000000000)
                       .Case("evict_first", 0x12F0000000000000)
                       .Case("evict_last", 0x14F0000000000000);
    policy = Index(bits).build(l, l.getI64Type());
  }
  if (policy) {
    modifiers.push_back(M::L2_cache_hint);
    lastInputs.push_back(policy);
  }
  return success();
}

FailureOr<BoxPlan> TensorCopy::plan(const Tile &tensor) {
  if (!isLiteral)
    return planLargestBox(l, tensor, shared, swizzleMode);
  FailureOr<BoxPlan> box = planLiteralBox(l, tensor);
  if (failed(box) ||
      failed(verifyBox(l, box->dimensions, tensor.getBits(), swizzleMode,
                       /*numBoxes=*/gatheredRows.empty() ? 1 : 4)))
    return failure();
  return box;
}

FailureOr<Value> TensorCopy::encode(const Tile &tensor,
                                    const MapDimensions &dimensions) {
  bool isKnown = true;
  auto onHost = [&](Value value) {
    if (!isKnown)
      return value;
    FailureOr<Value> copy =
        l.state.host->get(value, l.op, "what a tensor map describes");
    isKnown = succeeded(copy);
    return copy.value_or(value);
  };
  SmallVector<Value> sizes, strides, box, ones;
  for (const MapDimension &dimension : dimensions) {
    if (!sizes.empty())
      strides.push_back(onHost((dimension.stride * tensor.getBits())
                                   .quotient(l, 8)
                                   .build(l, l.getI64Type())));
    sizes.push_back(onHost(dimension.size.build(l, l.getI64Type())));
    box.push_back(onHost(l.getI32(dimension.extent)));
    ones.push_back(onHost(l.getI32(1)));
  }
  Value data = onHost(AddressOfOp::create(
      l, DataOp::create(l, tensor.tensor),
      (tensor.layoutOffset + tensor.outerOffset).build(l, l.getI64Type())));
  if (!isKnown)
    return l.giveUp();

  ImplicitLocOpBuilder host(l.getLoc(), l.state.kernel);
  auto map = AllocTensorMapOp::create(host, host.getType<TensorMapType>());
  auto encoding = EncodeTensorMapOp::create(
      host, map, data, sizes, strides, box, ones, elementType, /*interleave=*/0,
      swizzleMode, promotion, fill, /*dense=*/tensor.getBits() == 4,
      DictionaryAttr());
  if (failed(encoding.verifyInvariants()))
    return l.giveUp();
  for (EncodeTensorMapOp other : l.state.tensorMaps) {
    if (other.getProperties() == encoding.getProperties() &&
        other->getOperands().drop_front() ==
            encoding->getOperands().drop_front()) {
      encoding.erase();
      map.erase();
      return Value(other.getMap());
    }
  }
  l.state.tensorMaps.push_back(encoding);
  return map.getResult();
}

/// The first tensor of `src_selector` whose condition holds stands in for the
/// source.
FailureOr<Value> TensorCopy::selectMap(Value map) {
  Value address = l.as(l.getI64Type(), map);
  SmallVector<Value> choices = l.getOptionList("src_selector");
  for (ArrayRef<Value> rest = choices; !rest.empty();
       rest = rest.drop_back(2)) {
    TensorType type = dyn_cast<TensorType>(rest.back().getType());
    Value condition = rest.size() < 2 ? Value() : rest.end()[-2];
    if (!type || !condition || !condition.getType().isInteger() ||
        type.getRank() != global.shape.size() ||
        type.getScope() != StorageScope::Global ||
        type.getElementType() != global.getElementType())
      return l.decline("'src_selector' must have pairs of a condition and a "
                       "tensor like the source");
    auto build = [&](const Index &index) { return index.build(l); };
    FailureOr<Tile> other = l.getTile(RegionOp::create(
        l, rest.back(), llvm::map_to_vector(global.starts, build),
        llvm::map_to_vector(global.shape, build)));
    if (failed(other))
      return failure();
    FailureOr<BoxPlan> box = plan(*other);
    if (failed(box))
      return failure();
    FailureOr<Value> own = encode(*other, box->dimensions);
    if (failed(own))
      return failure();
    address = arith::SelectOp::create(
        l, convert(l, condition, condition.getType(), l.getI1Type()),
        l.as(l.getI64Type(), *own), address);
  }
  return address;
}

void TensorCopy::issue(const BoxPlan &box, Value map, const Index &number) {
  SmallVector<Value> inputs{map};
  for (const MapDimension &dimension : box.dimensions) {
    Digits along = box.issues;
    for (Digit &digit : along)
      if (digit.steps[1].dimension != dimension.source)
        digit.steps[1] = {};
    Index coordinate = (dimension.start + l.locate(along, number, 1))
                           .quotient(l, dimension.unit);
    if (dimension.wraps)
      coordinate =
          coordinate.remainder(l, dimension.size.getConstant().value_or(1));
    inputs.push_back(l.getI32(coordinate));
  }
  if (!gatheredRows.empty())
    inputs.pop_back();
  for (Value row : gatheredRows)
    inputs.push_back(convert(l, row, row.getType(), l.getI32Type()));
  inputs.insert(loads ? inputs.begin() : inputs.end(),
                l.getPointer(shared, l.locate(box.issues, number, 0),
                             /*swizzles=*/false));
  inputs.append(lastInputs);

  SmallVector<M, 8> all{
      ptx::getRankModifier(static_cast<int64_t>(box.dimensions.size()))};
  all.append(modifiers);
  if (reduces)
    l.issue<ptx::CpReduceAsyncBulkTensorOp>(all, inputs);
  else
    l.issue<ptx::CpAsyncBulkTensorOp>(all, inputs);
}

LogicalResult TensorCopy::run() {
  if (failed(readTiles()) || failed(readMapOptions()) ||
      failed(readInstructionOptions()))
    return failure();
  FailureOr<BoxPlan> box = plan(global);
  if (failed(box))
    return failure();
  FailureOr<Value> map = encode(global, box->dimensions);
  if (failed(map))
    return failure();
  FailureOr<Value> address = selectMap(*map);
  if (failed(address))
    return failure();
  l.repeat(box->issues.getSize(),
           [&](const Index &number) { issue(*box, *address, number); });
  if (l.getNumber("prefetch_tensormap"))
    l.state.mapsToPrefetch.insert(*map);
  return success();
}

void prefetchTensorMaps(KernelState &state) {
  if (state.mapsToPrefetch.empty())
    return;
  auto b = ImplicitLocOpBuilder::atBlockBegin(
      state.kernel->getLoc(), &state.kernel->getRegion(0).front());
  Value thread = ThreadRankOp::create(b, DictionaryAttr());
  Value isFirst = arith::CmpIOp::create(b, arith::CmpIPredicate::eq, thread,
                                        Index(0).build(b));
  b.setInsertionPoint(scf::IfOp::create(b, isFirst, false).thenYield());
  for (Value map : state.mapsToPrefetch)
    ptx::PrefetchOp::create(b, TypeRange(), ptx::Modifier::tensormap,
                            reinterpret(b, b.getLoc(), map, b.getI64Type()));
}

void addTensorMapVariants(Variants &variants) {
  for (bool isLiteral : {false, true})
    variants.push_back(
        {isLiteral ? "tma_explicit" : "tma_auto", "copy_async", 10,
         [isLiteral](Lowering &l) { return TensorCopy(l, isLiteral).run(); }});
}

} // namespace mlir::tirx::tile
