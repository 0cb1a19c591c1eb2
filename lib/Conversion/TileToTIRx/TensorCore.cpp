//===- TensorCore.cpp - tirx_tile.gemm_async on Blackwell -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Where the rows and columns lie in tensor memory is the PTX ISA's "Data Path
// Layout Organization".
//
//===----------------------------------------------------------------------===//

#include "Variants.h"

namespace mlir::tirx::tile {

namespace {
/// The scale factors of A or B, which has one row for each of theirs.
struct Scales {
  static FailureOr<Scales> get(Lowering &l, const Tile &tile, int64_t rows,
                               int64_t steps, int64_t perStep);

  Matrix matrix;
  /// How far each instruction moves along a row.
  int64_t advance;
};

class Product {
public:
  explicit Product(Lowering &l) : l(l), op(cast<GemmAsyncOp>(*l.op)) {}

  LogicalResult match();
  void build();

private:
  LogicalResult readMatrices();
  LogicalResult matchTypes();
  LogicalResult matchResult();
  LogicalResult matchLeftInTensorMemory();
  LogicalResult matchWidth(int64_t candidate);
  LogicalResult chooseWidth();
  bool mayTranspose() const {
    return a.tile.getBits() == 8 || a.tile.getBits() == 16;
  }
  Value describeInstruction();
  void issue(int64_t column, int64_t step, Value descriptor);

  Lowering &l;
  GemmAsyncOp op;
  std::vector<Tile> tiles;
  Matrix a, b, c;
  MatrixDescriptor ofA, ofB;
  std::vector<Scales> scales;
  M kind = M::None;
  int64_t group = 1, m = 0, n = 0, k = 0, width = 0, depth = 0, numScales = 0;
  /// With fewer rows than lanes, the columns may be cut into this many parts,
  /// which lie one below the other.
  int64_t folds = 1;
  bool isStationary = false, hasTwoHalvesOfA = false;
};
} // namespace

static Digits getLanes(int64_t count) { return {{count, {Step::ofLanes(1)}}}; }

/// Sixteen rows at the start of each warp's lanes.
static Digits getHalfLanes() {
  return {{4, {Step::ofLanes(32)}}, {16, {Step::ofLanes(1)}}};
}

FailureOr<Scales> Scales::get(Lowering &l, const Tile &tile, int64_t rows,
                              int64_t steps, int64_t perStep) {
  FailureOr<Matrix> matrix = Matrix::get(l, tile);
  if (failed(matrix))
    return failure();
  int64_t length = matrix->columns.getSize();
  bool fits = tile.isInTensorMemory() && matrix->rows.getSize() >= rows &&
              (length == perStep || length % (perStep * steps) == 0) &&
              tile.replica == Digits{{4, {Step::ofLanes(32)}}};
  for (int64_t row : llvm::seq(fits ? rows : 0))
    fits &= matrix->at(row, 0, Axis::TensorMemoryLane) == row % 32 &&
            matrix->at(row, 0) == row / 32 * 4;
  for (int64_t index : llvm::seq(fits ? perStep : 0))
    fits &= matrix->at(0, index) == index;
  if (!fits)
    return l.decline("the scale factors are not in tensor memory, with ",
                     perStep,
                     " for each row and instruction, 32 rows to a "
                     "column, and a copy for each warp");
  int64_t advance = length == perStep ? 0 : length / steps;
  fits = tile.lane.getConstant().value_or(0) == 0;
  for (int64_t step : llvm::seq(steps))
    fits &= !(tile.offset + matrix->at(0, step * advance))
                 .isNeverMultipleOf(perStep);
  if (!fits)
    return l.decline(
        "the scale factors must start in lane 0, at a multiple of ", perStep,
        " bytes");
  return Scales{*matrix, advance};
}

/// Takes the first dimension off a tile of 2x64xN whose halves lie 64 lanes
/// apart.
static bool takeHalves(Tile &tile) {
  SmallVector<int64_t> shape(tile.shape);
  llvm::erase(shape, 1);
  if (!tile.isInTensorMemory() || shape.size() != 3 || shape[0] != 2 ||
      !tile.digits.takeExactly(Step::ofLanes(64)))
    return false;
  tile.shape.assign(shape.begin() + 1, shape.end());
  return true;
}

LogicalResult Product::readMatrices() {
  FailureOr<std::vector<Tile>> read = l.getTiles(op.getArguments().drop_back());
  if (failed(read))
    return failure();
  tiles = *read;
  bool hasTwoHalves = takeHalves(tiles[0]);
  hasTwoHalvesOfA = takeHalves(tiles[1]);
  FailureOr<Matrix> result = Matrix::get(l, tiles[0]),
                    left = Matrix::get(l, tiles[1], op.getTransposeA()),
                    right = Matrix::get(l, tiles[2], op.getTransposeB());
  if (failed(result) || failed(left) || failed(right))
    return failure();
  std::tie(c, a, b) = std::tie(*result, *left, *right);
  if (hasTwoHalves)
    c.columns.insert(c.columns.begin(), {2, {Step::ofLanes(64)}});

  group = l.getListedNumber("cta_group", 1);
  std::tie(m, n, k) =
      std::tuple(c.rows.getSize(), c.columns.getSize(), a.columns.getSize());
  return success();
}

LogicalResult Product::matchTypes() {
  Type left = getProductType(l, a.tile), right = getProductType(l, b.tile);
  bool areFp8 = isFp8(left) && isFp8(right);
  depth = 256 / a.tile.getBits();
  if (!op.getScaleA()) {
    if (areFp8)
      kind = M::kind_f8f6f4;
    else if (left == right && isa<Float16Type, BFloat16Type>(left))
      kind = M::kind_f16;
    else if (left == right && left.isTF32())
      kind = M::kind_tf32;
  } else if (Type scale = tiles[3].getElementType();
             scale == tiles[4].getElementType()) {
    bool areFp4 = left == right && isa<Float4E2M1FNType>(left);
    if (areFp8 && isa<Float8E8M0FNUType>(scale))
      std::tie(kind, numScales) = std::pair(M::kind_mxf8f6f4, 1);
    else if (areFp4 && isa<Float8E8M0FNUType>(scale))
      std::tie(kind, numScales) = std::pair(M::kind_mxf4, 2);
    else if (areFp4 && isa<Float8E4M3FNType>(scale))
      std::tie(kind, numScales) = std::pair(M::kind_mxf4nvf4, 4);
  }
  if (kind == M::None || !c.tile.getElementType().isF32())
    return l.decline("it multiplies f16, bf16, fp8, f32 with the option "
                     "'is_AB_tf32', or scaled fp8 or fp4, into f32");
  if (k % depth != 0)
    return l.decline("K must be a multiple of ", depth);
  return success();
}

LogicalResult Product::matchResult() {
  if (!c.tile.isInTensorMemory())
    return l.decline("the result is not in tensor memory");
  if (m != 32 && m != 64 && m != 128)
    return l.decline("a CTA must have 32, 64 or 128 rows, not ", m);
  int64_t parts = 128 / m;
  bool isFolded =
      parts > 1 && c.rows == getLanes(m) &&
      c.columns == Digits{{parts, {Step::ofLanes(m)}}, {n / parts, {{1}}}};
  isStationary = l.getNumber("weight_stationary", isFolded && group == 1);
  if (isStationary ? group == 2 || numScales != 0 : m == 32)
    return l.decline("'weight_stationary', which 32 rows need, goes with one "
                     "CTA and no scales");
  // A pair with 64 rows each would want half of B's factors in other lanes.
  if (numScales != 0 && m == 64)
    return l.decline("a scaled product has 128 rows for each CTA");
  folds = group == 2 || isStationary ? parts : 1;
  // A window of 64 lanes is taken to mean where the hardware puts 64 rows.
  bool isPlain = (c.rows == getLanes(m) || c.rows == getHalfLanes()) &&
                 c.columns == Digits{{n, {{1}}}};
  if (folds == 1 && !isPlain)
    l.suggest(op.getC(), NamedLayout::TCGen05D);
  if (folds > 1 ? !isFolded : !isPlain)
    return l.decline("the result does not lie as the tensor core writes it",
                     folds == 1   ? ""
                     : folds == 2 ? ", with half of N in the upper 64 lanes"
                                  : ", with a quarter of N in each 32 lanes");
  bool mayBeUpperHalf = c.rows == getHalfLanes();
  if (int64_t lane = c.tile.lane.getConstant().value_or(0);
      lane != 0 && !(lane == 16 && mayBeUpperHalf))
    return l.decline("the result must start in lane 0",
                     mayBeUpperHalf ? " or 16" : "", ", not ", lane);
  if (l.getNumber("mma_m", m * group) != m * group)
    return l.decline("'mma_m' must be ", m * group);
  return success();
}

/// Whether N can be made of instructions of this many columns.
LogicalResult Product::matchWidth(int64_t candidate) {
  // The descriptor of B cannot skip from one fold to the next.
  if (isStationary && (!llvm::is_contained({64, 128, 256}, candidate) ||
                       n % candidate != 0 || (folds > 1 && candidate != n)))
    return l.decline("with 'weight_stationary', N must be ",
                     folds > 1 ? "" : "made of equal parts of ",
                     "64, 128 or 256");
  auto requireStep = [&](int64_t step, StringRef when) -> LogicalResult {
    if (candidate >= step && candidate <= 256 && candidate % step == 0 &&
        n % candidate == 0)
      return success();
    return l.decline(when,
                     "N must be made of equal parts of at most 256 "
                     "columns, which are multiples of ",
                     step);
  };
  if (failed(requireStep(8 * group, "")) ||
      (numScales != 0 && candidate != n &&
       failed(requireStep(32, "as scale factors come 32 to a column, "))))
    return failure();
  FailureOr<MatrixDescriptor> right = MatrixDescriptor::get(
      l, TensorCoreKind::TCGen05, b, candidate / group, depth, mayTranspose());
  if (failed(right) ||
      (right->isTransposed && b.tile.getBits() == 8 &&
       failed(requireStep(16 * group, "with a transposed B of 8 bits, "))))
    return failure();
  std::tie(width, ofB) = std::tie(candidate, *right);
  return success();
}

LogicalResult Product::chooseWidth() {
  if (l.getOption("mma_n")) {
    int64_t asked = l.getNumber("mma_n");
    if (!isStationary || folds == 1 || asked == n)
      return matchWidth(asked);
    if (failed(matchWidth(n)))
      return failure();
    emitWarning(l.getLoc()) << "'mma_n' has no effect: a result with this "
                               "layout takes one instruction for all of N";
    return success();
  }
  std::string reason;
  for (int64_t candidate = std::min<int64_t>(n, 256); candidate > 0;
       --candidate) {
    if (n % candidate != 0 || (candidate % 8 != 0 && candidate != n))
      continue;
    if (succeeded(matchWidth(candidate)))
      return success();
    reason = reason.empty() ? l.getReason() : reason;
  }
  return reason.empty() ? matchWidth(n) : l.decline(reason);
}

LogicalResult Product::matchLeftInTensorMemory() {
  // Each lane of the result needs its own row of A.
  int64_t copies = hasTwoHalvesOfA ? 2 : 1;
  if (a.tile.replica == Digits{{128 / m, {Step::ofLanes(m)}}})
    copies = 128 / m;
  if (!(a.columns == Digits{{k, {{1}}}}) ||
      !(a.rows == getLanes(m) || a.rows == getHalfLanes()) || copies != folds ||
      (a.tile.lane - c.tile.lane).getConstant().value_or(0) != 0) {
    if (folds == 1)
      l.suggest(op.getA(), NamedLayout::TCGen05A);
    return l.decline("A does not lie in the lanes of the result, with K along "
                     "the columns");
  }
  if ((a.tile.offset * a.tile.getBits()).isNeverMultipleOf(32))
    return l.decline("A does not start at a whole cell of 32 bits");
  return success();
}

LogicalResult Product::match() {
  if (op.getScope() != ExecScope::Thread && op.getScope() != ExecScope::Warp)
    return l.decline("its scope must be 'thread' or 'warp'");
  if (failed(l.requireChip(kTensorMemoryChips)) ||
      failed(op.getScope() == ExecScope::Warp ? l.requireAllThreads()
                                              : l.requireOneThread()) ||
      failed(readMatrices()) || failed(matchTypes()) || failed(matchResult()))
    return failure();
  // Descriptors are always built once, and moved by constants.
  l.getOption("smem_desc");

  if (failed(chooseWidth()))
    return failure();
  FailureOr<MatrixDescriptor> left = MatrixDescriptor();
  if (!a.tile.isInTensorMemory())
    left = MatrixDescriptor::get(l, TensorCoreKind::TCGen05, a, m, depth,
                                 mayTranspose());
  else if (failed(matchLeftInTensorMemory()))
    return failure();
  if (failed(left))
    return failure();
  ofA = *left;

  for (auto [tile, rows] :
       llvm::zip(llvm::drop_begin(tiles, 3), std::array{m, n})) {
    FailureOr<Scales> factors =
        Scales::get(l, tile, rows, k / depth, numScales);
    if (failed(factors))
      return failure();
    scales.push_back(*factors);
  }
  return success();
}

Value Product::describeInstruction() {
  if (Value given =
          scales.empty() ? Value() : l.getInteger("descI", l.getI32Type()))
    return given;
  InstructionDescriptor fields;
  std::tie(fields.m, fields.n, fields.k, fields.ctaGroup) =
      std::tuple(m * group, width, depth, group);
  fields.a = getProductType(l, a.tile);
  fields.b = getProductType(l, b.tile);
  fields.d = c.tile.getElementType();
  if (!scales.empty())
    fields.scale = scales.front().matrix.tile.getElementType();
  fields.transposeA = ofA.isTransposed;
  fields.transposeB = ofB.isTransposed;
  auto descriptor = InstructionDescriptorOp::create(l, fields);
  if (failed(descriptor.verifyInvariants()))
    (void)l.giveUp();
  return descriptor;
}

void Product::issue(int64_t column, int64_t step, Value descriptor) {
  SmallVector<Value> inputs{
      l.getTensorMemoryAddress(c.tile, 0, column / folds),
      a.tile.isInTensorMemory()
          ? l.getTensorMemoryAddress(a.tile, 0, step * depth)
          : ofA.at(l, a.at(0, step * depth)),
      ofB.at(l, b.at(column / group, step * depth))};

  // The descriptor says which bytes of a cell hold the factors.
  constexpr int64_t bitsOfByte[] = {29, 4};
  SmallVector<Value> addresses;
  for (auto [factors, row, bit] :
       llvm::zip(scales, std::array{int64_t(0), column}, bitsOfByte)) {
    const Tile &tile = factors.matrix.tile;
    Index place = factors.matrix.at(row, step * factors.advance);
    addresses.push_back(l.getTensorMemoryAddress(tile, 0, place));
    if (factors.advance == 0 && l.getOption("descI"))
      continue;
    descriptor = arith::OrIOp::create(
        l, arith::AndIOp::create(l, descriptor, l.getI32(~(int64_t(3) << bit))),
        l.getI32((tile.offset + place).remainder(l, 4) * (int64_t(1) << bit)));
  }
  inputs.push_back(descriptor);
  inputs.append(addresses);
  if (scales.empty() && !isStationary)
    inputs.append(4 * group, l.getI32(0));
  inputs.push_back(step == 0 ? op.getAccumulate()
                             : Index(1).build(l, l.getI1Type()));
  l.issue<ptx::Tcgen05MmaOp>({isStationary ? M::ws : M::None,
                              ptx::getCTAGroupModifier(group), kind,
                              scales.empty() ? M::None : M::block_scale,
                              ptx::getScaleVectorModifier(numScales)},
                             inputs);
}

void Product::build() {
  Value descriptor = describeInstruction(), isElected;
  if (op.getScope() == ExecScope::Warp)
    isElected = ElectOp::create(l, DictionaryAttr());
  l.when(isElected, [&] {
    for (int64_t column = 0; column < n; column += width)
      for (int64_t step : llvm::seq(k / depth))
        issue(column, step, descriptor);
  });
}

void addTensorCoreVariants(Variants &variants) {
  variants.push_back({"tcgen05", "gemm_async", 10, [](Lowering &l) {
                        Product product(l);
                        if (failed(product.match()))
                          return failure();
                        product.build();
                        return success();
                      }});
}

} // namespace mlir::tirx::tile
