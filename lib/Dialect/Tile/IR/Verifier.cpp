//===- Verifier.cpp - The constraints of the tile ops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The numbers are those of the records. A size that is not constant is taken to
// fit, and is left to the variant.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/Tile/IR/Ops.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::tile;

using Shape = SmallVector<int64_t>;
static constexpr int64_t kUnknown = ShapedType::kDynamic;

//===----------------------------------------------------------------------===//
// What holds for every op
//===----------------------------------------------------------------------===//

/// Says what an argument of `kind` is, if `value` is not that.
static std::optional<StringRef> findMismatch(ArgumentSpec::Kind kind,
                                             Value value) {
  auto require = [](bool holds, StringRef what) {
    return holds ? std::nullopt : std::optional(what);
  };
  bool isTile = getTensorType(value) != nullptr;
  bool isScalar = !isTile && !isa<VectorType>(value.getType());
  switch (kind) {
  case ArgumentSpec::Kind::Tile:
    return require(isTile, "a tile");
  case ArgumentSpec::Kind::Scalar:
    return require(isScalar, "a scalar");
  case ArgumentSpec::Kind::TileOrScalar:
    return require(isTile || isScalar, "a tile or a scalar");
  case ArgumentSpec::Kind::Flag:
    return require(value.getType().isInteger(1), "an i1");
  }
  llvm_unreachable("unknown kind of argument");
}

static std::optional<StringRef> findMismatch(OptionSpec::Type type,
                                             OpFoldResult option) {
  auto require = [](bool holds, StringRef what) {
    return holds ? std::nullopt : std::optional(what);
  };
  auto value = dyn_cast<Value>(option);
  auto constant = dyn_cast<Attribute>(option);
  bool isString = isa_and_present<StringAttr>(constant);
  bool isInteger =
      value ? value.getType().isIntOrIndex() : isa<IntegerAttr>(constant);
  switch (type) {
  case OptionSpec::Type::String:
    return require(isString, "a string");
  case OptionSpec::Type::Integer:
    return require(isInteger, "an integer");
  case OptionSpec::Type::Number:
    return require(isInteger || (value ? value.getType().isFloat()
                                       : isa<FloatAttr>(constant)),
                   "a number");
  case OptionSpec::Type::StringOrInteger:
    return require(isString || isInteger, "a string or an integer");
  case OptionSpec::Type::Address:
    return require(value &&
                       (isa<PointerType, tirx::TensorType>(value.getType()) ||
                        value.getType().isInteger(32) ||
                        value.getType().isInteger(64)),
                   "a pointer, a tensor, or an i32 or i64 value");
  case OptionSpec::Type::IntegerList:
    return require(value && value.getType().isInteger(), "integer values");
  case OptionSpec::Type::ValueList:
    return require(value != nullptr, "values");
  }
  llvm_unreachable("unknown type of option");
}

static LogicalResult verifyArguments(TileOpInterface op) {
  const Signature &signature = op.getSignature();
  size_t count = op.getArguments().size(),
         most = signature.arguments.back().isVariadic
                    ? count
                    : signature.arguments.size(),
         least = signature.getPresent(0).size();
  if (count < least || count > most ||
      (signature.bothOrNeither && count != least && count != most)) {
    InFlightDiagnostic error = op.emitOpError("expects the arguments (");
    llvm::interleaveComma(
        signature.arguments, error, [&](const ArgumentSpec &spec) {
          error << (spec.isOptional ? "optional " : "") << spec.name;
        });
    return error << ")"
                 << (signature.bothOrNeither
                         ? ", with both or neither of those that are optional"
                         : "")
                 << ", but got " << count;
  }
  for (auto [spec, value] :
       llvm::zip_equal(signature.getPresent(count), op.getArguments()))
    if (std::optional<StringRef> wanted = findMismatch(spec->kind, value))
      return op.emitOpError() << "expects '" << spec->name << "' to be "
                              << *wanted << ", but got " << value.getType();
  return success();
}

static LogicalResult verifyOptions(TileOpInterface op) {
  // (C3)
  ArrayAttr names = op.getOptionNamesAttr();
  if ((names ? names.size() : 0) != op.getOptionValues().size())
    return op.emitOpError("needs a name for each option");
  // (C4)
  for (auto [name, option] : getOptions(op)) {
    const OptionSpec *spec = op.getSignature().findOption(name);
    std::optional<StringRef> wanted =
        spec ? findMismatch(spec->type, option) : std::nullopt;
    if (!wanted)
      continue;
    InFlightDiagnostic error = op.emitOpError()
                               << "expects " << *wanted << " for the option '"
                               << spec->name << "', but got ";
    if (auto value = dyn_cast<Value>(option))
      return error << "a value of type " << value.getType();
    return error << cast<Attribute>(option);
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

static bool mayBeEqual(int64_t lhs, int64_t rhs) {
  return lhs == rhs || lhs == kUnknown || rhs == kUnknown;
}

static int64_t getProduct(ArrayRef<int64_t> factors) {
  int64_t product = 1;
  for (int64_t factor : factors)
    product = product == kUnknown || factor == kUnknown
                  ? kUnknown
                  : llvm::checkedMul(product, factor).value_or(kUnknown);
  return product;
}

/// As in `[64, ?]`.
static std::string describe(ArrayRef<int64_t> shape) {
  auto sizes = llvm::map_range(shape, [](int64_t size) {
    return size == kUnknown ? "?" : std::to_string(size);
  });
  return "[" + llvm::join(sizes, ", ") + "]";
}

static bool mayBroadcast(ArrayRef<int64_t> from, ArrayRef<int64_t> to) {
  while (from.size() > to.size() && mayBeEqual(from.front(), 1))
    from = from.drop_front();
  return from.size() <= to.size() &&
         llvm::equal(from, to.take_back(from.size()),
                     [](int64_t own, int64_t wanted) {
                       return own == 1 || mayBeEqual(own, wanted);
                     });
}

static OpFoldResult findOption(TileOpInterface op, StringRef name) {
  for (auto [key, option] : getOptions(op))
    if (key == name)
      return option;
  return {};
}

namespace {
struct MatrixShape {
  int64_t rows = kUnknown, columns = kUnknown;
  /// Whether a first dimension of extent 2 was taken off.
  bool hasHalves = false;
};

class ShapeVerifier {
public:
  ShapeVerifier(TileOpInterface op, function_ref<Shape(Value)> getShape)
      : op(op), getShape(getShape) {}

  LogicalResult verify();

private:
  LogicalResult verify(CopyOp copy);
  LogicalResult verify(CopyAsyncOp copy);
  LogicalResult verify(PermuteLayoutOp copy);
  LogicalResult verify(GemmOp gemm);
  LogicalResult verify(GemmAsyncOp gemm);

  /// The arguments from `firstSource` on must broadcast to the first.
  LogicalResult verifyBroadcasts(unsigned firstSource);
  /// The tiles must have as many elements, unless the copy `fits` otherwise.
  LogicalResult verifyCopies(Value to, Value from, bool fits);
  LogicalResult verifyReduces(Value to, Value from, ArrayRef<int64_t> axes);
  FailureOr<MatrixShape> getMatrixShape(StringRef name, Value tile,
                                        bool isTransposed,
                                        bool mayHaveHalves = false);
  int64_t getNumElements(Value tile) { return getProduct(getShape(tile)); }

  TileOpInterface op;
  function_ref<Shape(Value)> getShape;
};
} // namespace

LogicalResult ShapeVerifier::verifyBroadcasts(unsigned firstSource) {
  Shape shape = getShape(op.getArguments().front());
  for (Value source : op.getArguments().drop_front(firstSource))
    if (getTensorType(source) && !mayBroadcast(getShape(source), shape))
      return op.emitOpError()
             << "cannot broadcast a source of shape "
             << describe(getShape(source)) << " to " << describe(shape);
  return success();
}

LogicalResult ShapeVerifier::verifyCopies(Value to, Value from, bool fits) {
  if (fits || mayBeEqual(getNumElements(to), getNumElements(from)))
    return success();
  return op->emitOpError() << "cannot copy a tile of shape "
                           << describe(getShape(from)) << " to one of "
                           << describe(getShape(to));
}

LogicalResult ShapeVerifier::verify(CopyOp copy) {
  Value to = copy.getDestination(), from = copy.getSource();
  // (C5)
  return verifyCopies(to, from, mayBroadcast(getShape(from), getShape(to)));
}

LogicalResult ShapeVerifier::verify(CopyAsyncOp copy) {
  auto getBits = [&](Value tile, int64_t copies) {
    return getProduct({getNumElements(tile), copies,
                       getStorageBits(getTensorType(tile).getElementType())});
  };
  Value to = copy.getDestination(), from = copy.getSource();
  // (C5)
  return verifyCopies(
      to, from,
      mayBeEqual(getBits(to, 1),
                 getBits(from, findOption(op, "gather4") ? 4 : 1)));
}

LogicalResult ShapeVerifier::verify(PermuteLayoutOp copy) {
  // (C5)
  return verifyCopies(copy.getDestination(), copy.getSource(), /*fits=*/false);
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

/// (C5)
FailureOr<MatrixShape> ShapeVerifier::getMatrixShape(StringRef name, Value tile,
                                                     bool isTransposed,
                                                     bool mayHaveHalves) {
  Shape shape = getShape(tile);
  while (shape.size() > 2 && llvm::is_contained(shape, 1))
    shape.erase(llvm::find(shape, 1));
  if (shape.size() > 2 && llvm::is_contained(shape, kUnknown))
    return MatrixShape();
  bool hasHalves = mayHaveHalves && shape.size() == 3 && shape.front() == 2 &&
                   getTensorType(tile).getScope() == StorageScope::TensorMemory;
  if (shape.size() != 2 + size_t(hasHalves))
    return op->emitOpError()
           << "expects '" << name << "' to be a matrix, but its shape is "
           << describe(getShape(tile));
  return MatrixShape{shape[hasHalves + isTransposed],
                     shape[hasHalves + !isTransposed], hasHalves};
}

/// (C6): each operand that has the dimension must give it the same extent.
static LogicalResult
verifyAgree(Operation *op, StringRef dimension,
            ArrayRef<std::pair<StringRef, int64_t>> extents) {
  auto known = llvm::filter_to_vector(
      extents, [](const auto &entry) { return entry.second != kUnknown; });
  for (auto [name, extent] : known)
    if (extent != known.front().second)
      return op->emitOpError()
             << "has " << dimension << " = " << known.front().second << " in '"
             << known.front().first << "', but " << extent << " in '" << name
             << "'";
  return success();
}

LogicalResult ShapeVerifier::verify(GemmOp gemm) {
  FailureOr<MatrixShape> d, a, b, c;
  if (failed(d = getMatrixShape("d", gemm.getD(), false)) ||
      failed(a = getMatrixShape("a", gemm.getA(), gemm.getTransposeA())) ||
      failed(b = getMatrixShape("b", gemm.getB(), gemm.getTransposeB())) ||
      failed(c = getMatrixShape("c", gemm.getC(), false)))
    return failure();
  return failure(
      failed(verifyAgree(op, "M",
                         {{"d", d->rows}, {"a", a->rows}, {"c", c->rows}})) ||
      failed(verifyAgree(
          op, "N",
          {{"d", d->columns}, {"b", b->columns}, {"c", c->columns}})) ||
      failed(verifyAgree(op, "K", {{"a", a->columns}, {"b", b->rows}})));
}

LogicalResult ShapeVerifier::verify(GemmAsyncOp gemm) {
  FailureOr<MatrixShape> c, a, b;
  if (failed(c = getMatrixShape("c", gemm.getC(), false,
                                /*mayHaveHalves=*/true)) ||
      failed(a = getMatrixShape("a", gemm.getA(), gemm.getTransposeA(),
                                /*mayHaveHalves=*/true)) ||
      failed(b = getMatrixShape("b", gemm.getB(), gemm.getTransposeB())) ||
      (gemm.getScaleA() &&
       (failed(getMatrixShape("scaleA", gemm.getScaleA(), false)) ||
        failed(getMatrixShape("scaleB", gemm.getScaleB(), false)))))
    return failure();
  OpFoldResult option = findOption(op, "cta_group");
  // A group that there cannot be is for the variant to report.
  auto size = option ? getConstantAPIntValue(option) : std::nullopt;
  int64_t group = !option || (size && size->first == 1) ? 1
                  : size && size->first == 2            ? 2
                                                        : kUnknown;
  return failure(
      failed(verifyAgree(op, "M", {{"c", c->rows}, {"a", a->rows}})) ||
      failed(verifyAgree(op, "N",
                         {{"c", getProduct({c->columns, c->hasHalves ? 2 : 1})},
                          {"b", getProduct({b->rows, group})}})) ||
      failed(verifyAgree(op, "K", {{"a", a->columns}, {"b", b->columns}})));
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

LogicalResult ShapeVerifier::verifyReduces(Value to, Value from,
                                           ArrayRef<int64_t> axes) {
  Shape kept = getShape(from);
  auto rank = static_cast<int64_t>(kept.size());
  // (C5)
  for (int64_t axis : axes) {
    if (axis < -rank || axis >= rank)
      return op->emitOpError() << "cannot reduce axis " << axis << " of "
                               << rank << " dimensions";
    kept[llvm::mod(axis, rank)] = 1;
  }

  // (C6)
  int64_t count = getNumElements(to), total = getNumElements(from);
  bool hasParts =
      getTensorType(to).getScope() == StorageScope::Local &&
      (getTensorType(to).getLayout() || getTensorType(from).getLayout());
  if (mayBeEqual(count, getProduct(kept)) ||
      (hasParts && (total == kUnknown || (count > 0 && total % count == 0))))
    return success();
  return op->emitOpError() << "reduces a tile of shape "
                           << describe(getShape(from)) << " to "
                           << getProduct(kept)
                           << " elements, but the result has " << count;
}

//===----------------------------------------------------------------------===//
// Each op
//===----------------------------------------------------------------------===//

LogicalResult ShapeVerifier::verify() {
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case<CopyOp, CopyAsyncOp, PermuteLayoutOp, GemmOp, GemmAsyncOp>(
          [&](auto known) { return verify(known); })
      .Case<SumOp, MaxOp, MinOp, ReduceNegateOp>([&](auto sum) {
        return verifyReduces(sum.getDestination(), sum.getSource(),
                             sum.getAxes());
      })
      .Case<UnaryReduceOp, BinaryReduceOp>([&](auto fused) {
        // (C7)
        if (failed(verifyBroadcasts(/*firstSource=*/2)))
          return failure();
        return verifyReduces(fused.getReduced(), fused.getDestination(),
                             fused.getAxes());
      })
      // (C5) of an elementwise op.
      .Default(
          [&](Operation *) { return verifyBroadcasts(/*firstSource=*/1); });
}

LogicalResult tile::verifyShapes(TileOpInterface op,
                                 function_ref<Shape(Value)> getShape) {
  return ShapeVerifier(op, getShape).verify();
}

static LogicalResult verifyYields(Operation *op, Block &block, Type type) {
  TypeRange yielded = block.back().getOperandTypes();
  if (!llvm::equal(yielded, ArrayRef(type)))
    return op->emitOpError()
           << "expects its region to yield " << type << ", but got " << yielded;
  return success();
}

/// (C6)
static LogicalResult verifyCondition(SelectOp op) {
  Block &block = op.getCondition().front();
  SmallVector<Type> indices(getTensorType(op.getDestination()).getRank(),
                            IntegerType::get(op.getContext(), 32));
  if (!llvm::equal(block.getArgumentTypes(), indices) || block.empty() ||
      !isa<tile::YieldOp>(block.back()))
    return op.emitOpError("expects a region that takes an i32 for each "
                          "dimension, and ends in 'tirx_tile.yield'");
  return verifyYields(op, block, IntegerType::get(op.getContext(), 1));
}

/// (C6)
static LogicalResult verifyBody(MapOp op) {
  auto getElementType = [](Value tile) {
    return getValueType(getTensorType(tile).getElementType());
  };
  Block &block = op.getBody().front();
  SmallVector<Type> types =
      llvm::map_to_vector(op.getSources(), getElementType);
  types.append(getTensorType(op.getDestination()).getRank(),
               IntegerType::get(op.getContext(), 32));
  if (!llvm::equal(block.getArgumentTypes(), types) || block.empty() ||
      !isa<tile::YieldOp>(block.back()))
    return op.emitOpError()
           << "expects a region that takes (" << ArrayRef(types)
           << "), and ends in 'tirx_tile.yield'";
  if (block.walk([](TileOpInterface) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return op.emitOpError("cannot hold a tile op, since its region is for one "
                          "element");
  return verifyYields(op, block, getElementType(op.getDestination()));
}

LogicalResult tile::detail::verifyTileOp(TileOpInterface op) {
  // (C2)
  if (op.getScope() < ExecScope::CTA)
    return op.emitOpError() << "expects a scope of at most one CTA, but got '"
                            << op.getScope() << "'";
  // (C1), (C3) and (C4)
  if (failed(verifyArguments(op)) || failed(verifyOptions(op)))
    return failure();
  if (auto select = dyn_cast<SelectOp>(*op);
      select && failed(verifyCondition(select)))
    return failure();
  if (auto map = dyn_cast<MapOp>(*op); map && failed(verifyBody(map)))
    return failure();
  // (C8)
  if (auto fused = dyn_cast<UnaryReduceOp>(*op);
      fused && fused.getScale() &&
      llvm::is_contained({"reciprocal", "silu"}, fused.getFunction()))
    return op.emitOpError()
           << "cannot scale the argument of '" << fused.getFunction() << "'";
  return verifyShapes(op, getTileShape);
}
