//===- Elementwise.cpp - Variants of the elementwise ops ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::tirx::tile {

Value combine(Lowering &l, StringRef name, Type type, Value lhs, Value rhs) {
  bool isUnsigned = isZeroExtended(type), isFloat = type.isFloat();
  StringRef op = llvm::StringSwitch<StringRef>(name)
                     .Cases({"add", "sum"}, isFloat ? "addf" : "addi")
                     .Case("sub", isFloat ? "subf" : "subi")
                     .Case("mul", isFloat ? "mulf" : "muli")
                     .Case("fdiv", "divf")
                     .Cases({"maximum", "max"}, isFloat      ? "maxnumf"
                                                : isUnsigned ? "maxui"
                                                             : "maxsi")
                     .Cases({"minimum", "min"}, isFloat      ? "minnumf"
                                                : isUnsigned ? "minui"
                                                             : "minsi");
  return l
      .create(l.getLoc(), l.getStringAttr("arith." + op), {lhs, rhs},
              lhs.getType())
      ->getResult(0);
}

namespace {
/// An elementwise op, with its sources broadcast to the destination's shape.
class Map {
public:
  explicit Map(Lowering &l) : l(l), name(l.op->getName().stripDialect()) {}

  LogicalResult read();

  /// Computes the elements along `vector`, from the one at `places` in each
  /// tile. `number` is its row-major number, for a `select`.
  void compute(const Digit &vector, ArrayRef<Index> places,
               const Index &number);

  /// Whether the GPU does two elements at once.
  bool worksInPairs() const;

  /// The destination, and then each source that is not a scalar.
  std::vector<Tile> tiles;

private:
  LogicalResult broadcast(Tile &tile);
  Value apply(ValueRange inputs, const Index &number);
  Value applyRounded(ValueRange inputs);
  Value evaluateCondition(Index number);

  Lowering &l;
  StringRef name, rounding;
  /// The element type of each source, and the one that the op computes in.
  SmallVector<Type> types;
  Type type;
};
} // namespace

/// TIRx's rule: any float beats an integer, a wider type a narrower one, and
/// then f16 beats bf16, and unsigned beats signed.
static bool isNarrower(Type lhs, Type rhs) {
  auto rank = [](Type type) {
    return std::tuple(type.isFloat(), getBitWidth(type),
                      type.isF16() || type.isUnsignedInteger());
  };
  return rank(lhs) < rank(rhs);
}

LogicalResult Map::broadcast(Tile &tile) {
  ArrayRef<int64_t> shape = tiles.front().shape;
  SmallVector<int64_t> own(tile.shape);
  while (own.size() > shape.size() && own.front() == 1)
    own.erase(own.begin());
  if (llvm::equal(own, shape) ||
      (isa<CopyOp>(l.op) && tile.getSize() == tiles.front().getSize()))
    return success();
  FailureOr<std::vector<Digits>> groups = tile.digits.group(own);
  bool fits = succeeded(groups) && own.size() <= shape.size();
  tile.digits.clear();
  for (size_t index = 0; fits && index < shape.size(); ++index) {
    size_t padding = shape.size() - own.size();
    if (index < padding || own[index - padding] == 1)
      tile.digits.push_back({shape[index], {Step()}});
    else if ((fits = own[index - padding] == shape[index]))
      tile.digits.append((*groups)[index - padding]);
  }
  if (!fits)
    return l.decline("a source of shape [", ArrayRef(tile.shape),
                     "] does not broadcast to [", shape, "]");
  tile.shape.assign(shape);
  return success();
}

LogicalResult Map::read() {
  ValueRange arguments = l.op.getArguments();
  FailureOr<std::vector<Tile>> all = l.getTiles(llvm::filter_to_vector(
      arguments, [](Value argument) { return !!getTensorType(argument); }));
  if (failed(all) || failed(l.requireAllThreads()))
    return failure();
  tiles = *all;
  for (Tile &tile : tiles) {
    if (isa<VectorType>(tile.getElementType()))
      return l.decline("the elements are vectors");
    if (&tile != tiles.data() && failed(broadcast(tile)))
      return failure();
  }

  for (Value source : arguments.drop_front()) {
    TensorType tensor = getTensorType(source);
    types.push_back(tensor ? tensor.getElementType() : source.getType());
    // A scalar has the sign of the tiles.
    for (const Tile &tile : tiles)
      if (!tensor && getValueType(tile.getElementType()) == source.getType())
        types.back() = tile.getElementType();
  }
  type = *llvm::max_element(types, isNarrower);
  bool computes = !isa<CopyOp, CastOp, FillOp, SelectOp>(l.op);
  if (computes && isNarrowFloat(type))
    type = l.getF32Type();
  auto chain = dyn_cast<BinaryChainOp>(*l.op);
  if (!type.isFloat() &&
      (isa<FDivOp, ReciprocalOp, SiluOp, SqrtOp, ExpOp, Exp2Op, Log2Op>(l.op) ||
       (chain && (chain.getFirst() == "fdiv" || chain.getSecond() == "fdiv"))))
    return l.decline("it is only defined for floats");
  if (isa<CopyOp>(l.op) && type != tiles.front().getElementType())
    return l.decline("it cannot convert");
  if (isa<AddOp, SubOp, MulOp, FmaOp>(l.op))
    rounding = l.getText("rounding_mode");
  return success();
}

bool Map::worksInPairs() const {
  Type result = tiles.front().getElementType();
  if (isa<CastOp>(l.op))
    return type.isF32() && result.isFloat() && getBitWidth(result) < 32;
  return isa<AddOp, SubOp, MulOp, FmaOp>(l.op) && result.isF32() &&
         llvm::all_of(types, llvm::IsaPred<Float32Type>) &&
         l.chip.includesAnyOf("sm_100");
}

Value Map::evaluateCondition(Index number) {
  Block &block = cast<SelectOp>(*l.op).getCondition().front();
  IRMapping mapping;
  for (auto [argument, extent] : llvm::reverse(
           llvm::zip_equal(block.getArguments(), tiles.front().shape))) {
    mapping.map(argument, l.getI32(number.remainder(l, extent)));
    number = number.quotient(l, extent);
  }
  for (Operation &op : block.without_terminator())
    l.clone(op, mapping);
  return mapping.lookupOrDefault(block.getTerminator()->getOperand(0));
}

/// On one f32 or a pair.
Value Map::applyRounded(ValueRange inputs) {
  bool isPair = isa<VectorType>(inputs.front().getType());
  Type word = isPair ? Type(l.getI64Type()) : l.getF32Type();
  SmallVector<Value> words = llvm::map_to_vector(
      inputs, [&](Value input) { return l.as(word, input); });
  std::string modifiers =
      (rounding + "." + l.getFlush() + (isPair ? ".f32x2" : ".f32")).str();
  ValueRange results =
      name == "add"   ? l.issue<ptx::AddOp>(modifiers, words, word)
      : name == "sub" ? l.issue<ptx::SubOp>(modifiers, words, word)
      : name == "mul" ? l.issue<ptx::MulOp>(modifiers, words, word)
                      : l.issue<ptx::FmaOp>(modifiers, words, word);
  return l.as(inputs.front().getType(), results.front());
}

Value Map::apply(ValueRange inputs, const Index &number) {
  Value x = inputs.front();
  auto with = [&](StringRef op, Value lhs, Value rhs) {
    return combine(l, op, type, lhs, rhs);
  };
  auto getConstant = [&](double value) {
    return createFloatConstant(l, l.getLoc(), x.getType(), value);
  };
  if (isa<CopyOp, CastOp, FillOp>(l.op))
    return x;
  if (type.isF32() && !rounding.empty())
    return applyRounded(inputs);
  if (isa<SelectOp>(l.op))
    return arith::SelectOp::create(l, evaluateCondition(number), x, inputs[1]);
  if (isa<ReciprocalOp>(l.op))
    return with("fdiv", getConstant(1), x);
  if (isa<SiluOp>(l.op))
    return with(
        "fdiv", x,
        with("add", getConstant(1),
             l.call("exp", with("sub", getConstant(0), x), x.getType())));
  if (auto chain = dyn_cast<BinaryChainOp>(*l.op)) {
    x = with(chain.getFirst(), x, inputs[1]);
    return chain.getReverse() ? with(chain.getSecond(), inputs[2], x)
                              : with(chain.getSecond(), x, inputs[2]);
  }
  if (isa<FmaOp>(l.op) && type.isFloat())
    return l.call("fma", inputs, x.getType());
  if (!isa<FmaOp, SqrtOp, ExpOp, Exp2Op, Log2Op>(l.op))
    return with(name, x, inputs[1]);
  if (inputs.size() > 1)
    x = with("mul", x, inputs[1]);
  if (inputs.size() > 2)
    x = with("add", x, inputs[2]);
  return isa<FmaOp>(l.op) ? x : l.call(name, x, x.getType());
}

void Map::compute(const Digit &vector, ArrayRef<Index> places,
                  const Index &number) {
  auto count = static_cast<size_t>(vector.extent);
  SmallVector<SmallVector<Value>> sources;
  unsigned side = 0;
  for (auto [argument, own] :
       llvm::zip_equal(l.op.getArguments().drop_front(), types)) {
    Value value = argument;
    if (getTensorType(argument)) {
      ++side;
      bool repeats = vector.steps[side].distance == 0;
      value =
          l.load(tiles[side], places[side],
                 getLanesOf(getValueType(own), repeats ? 1 : vector.extent));
    }
    SmallVector<Value> &lanes =
        sources.emplace_back(unpackLanes(l, l.getLoc(), value));
    for (Value &lane : lanes)
      lane = convert(l, lane, own, type);
    lanes.resize(count, Value(lanes.front()));
  }

  int64_t width = count > 1 && worksInPairs() ? 2 : 1;
  Type result = tiles.front().getElementType();
  SmallVector<Value> results;
  for (int64_t first = 0; first < vector.extent; first += width) {
    SmallVector<Value> inputs;
    for (ArrayRef<Value> lanes : sources)
      inputs.push_back(packLanes(l, l.getLoc(),
                                 getLanesOf(getValueType(type), width),
                                 lanes.slice(first, width)));
    Value value = apply(inputs, number + vector.steps.back().distance * first);
    results.append(unpackLanes(
        l, l.getLoc(),
        convert(l, value, getLanesOf(type, width), getLanesOf(result, width))));
  }
  l.store(packLanes(l, l.getLoc(),
                    getLanesOf(getValueType(result), vector.extent), results),
          tiles.front(), places.front());
}

/// For a `select`, a last side that counts the elements.
static std::vector<Tile> getSides(Lowering &l, const Map &map) {
  std::vector<Tile> sides = map.tiles;
  if (isa<SelectOp>(l.op)) {
    Tile &numbers = sides.emplace_back(map.tiles.front());
    numbers.digits = {{numbers.getSize(), {{1}}}};
  }
  return sides;
}

static LogicalResult mapRegisters(Lowering &l) {
  Map map(l);
  if (failed(map.read()))
    return failure();
  for (const Tile &tile : map.tiles)
    if (!tile.isLocal() || tile.getSwizzle())
      return l.decline("not all tiles are 'local', with no swizzle");
  FailureOr<Digits> digits = l.zip(getSides(l, map));
  if (failed(digits))
    return failure();

  // A source that is broadcast is taken to be in every thread that needs it.
  for (const Digit &digit : *digits)
    for (const Step &step : ArrayRef(digit.steps).take_front(map.tiles.size()))
      if (const Step &own = digit.steps.front();
          own.axis == Axis::Thread ? !(step == own) && !(step == Step())
                                   : step.axis != Axis::Memory)
        return l.decline("an element and its result are in different threads");
  Digits threads = digits->takeAxis(0, Axis::Thread);

  std::optional<Digit> vector;
  if (Digits rest = *digits;
      map.worksInPairs() &&
      rest.takeExactly(SmallVector<Step>(map.tiles.size(), {1})))
    vector = takeVector(*digits, map.tiles, 2);
  if (!vector)
    vector = takeVector(*digits, map.tiles, 1);
  digits->sortBy(0);
  for (int64_t index : llvm::seq(digits->getSize())) {
    SmallVector<Index> places;
    for (unsigned side : llvm::seq<unsigned>(map.tiles.size()))
      places.push_back(digits->at(index, side));
    unsigned last = places.size();
    map.compute(*vector, places,
                isa<SelectOp>(l.op)
                    ? digits->at(index, last) + l.locateThread(threads, 0, last)
                    : Index());
  }
  return success();
}

static LogicalResult mapMemory(Lowering &l) {
  Map map(l);
  if (failed(map.read()))
    return failure();
  for (const Tile &tile : map.tiles)
    if (!tile.isShared() && !tile.isGlobal())
      return l.decline("not all tiles are in shared or global memory");
  std::vector<Tile> sides = getSides(l, map);
  FailureOr<Partition> partition = Partition::get(l, sides, /*leader=*/0);
  if (failed(partition))
    return failure();
  partition->forEach(l, [&](const Index &index) {
    SmallVector<Index> places;
    for (unsigned side : llvm::seq<unsigned>(sides.size()))
      places.push_back(l.locate(partition->digits, index, side));
    map.compute(partition->vector, places, places.back());
  });
  l.synchronise();
  return success();
}

void addElementwiseVariants(Variants &variants) {
  std::string ops = "fill cast reciprocal silu sqrt exp exp2 log2 add sub mul "
                    "fdiv maximum minimum fma binary_chain select";
  variants.push_back({"reg", "copy " + ops, 10, mapRegisters});
  variants.push_back({"smem", ops, 10, mapMemory});
}

} // namespace mlir::tirx::tile
