//===- TensorCore.cpp - tcgen05.mma ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Matrix.h"

using namespace tirxrt::sim;

namespace {
/// One product, with its instruction descriptor taken apart.
struct Product {
  /// Says what is wrong with the descriptor, or is not simulated, if anything.
  const char *decode(uint32_t descriptor);
  /// The same for the addresses of the operands.
  const char *findMisplacedOperand() const;
  void run(const Thread &thread) const;

  StringRef kind;
  unsigned group;
  bool isStationary, hasSharedA;
  /// The elements along K that share a scale factor, or 0.
  unsigned scaleBlock;

  uint64_t a = 0, b = 0;
  uint32_t d = 0, scalesA = 0, scalesB = 0;
  bool keepsD = false;
  float scaleD = 1;
  SmallVector<uint32_t, 8> disabledLanes = {};

  unsigned m = 0, n = 0, k = 0, scaleIdA = 0, scaleIdB = 0;
  Type ofD = {}, ofA = {}, ofB = {}, ofScale = {};
  bool negates = false, transposesA = false, transposesB = false,
       saturates = false;

private:
  bool hasLegalShape() const;
  /// Whether only 16 of each warp's lanes hold rows.
  bool usesHalf() const { return m == 64 && group == 1 && !isStationary; }
  bool isDenseFp4() const { return kind.starts_with("mxf4"); }
  std::vector<float> readShared(const Thread &thread, uint64_t descriptor,
                                unsigned rank, unsigned rows, Type type,
                                bool transposes) const;
  void readFromTensorMemory(const Thread &thread, Block &block, unsigned lane,
                            llvm::MutableArrayRef<float> row) const;
  void applyScales(const Thread &thread, Block &block, uint32_t address,
                   unsigned id, unsigned index,
                   llvm::MutableArrayRef<float> row) const;
  void runInBlock(const Thread &thread, Block &block,
                  const std::vector<float> &right) const;
};
} // namespace

/// The ISA's tables of shapes for each kind, and for a transposed B of 8 bits.
bool Product::hasLegalShape() const {
  if (isStationary)
    return group == 1 && scaleBlock == 0 &&
           llvm::is_contained({32U, 64U, 128U}, m) &&
           llvm::is_contained({64U, 128U, 256U}, n);
  bool hasLongSteps = (kind == "i8" && (group == 2 || n > 32)) ||
                      (transposesB && ofB.bits == 8);
  return (m == 128 * group ||
          (m == 64 * group && (scaleBlock == 0 || group == 2))) &&
         n != 0 && n <= 256 && n % ((hasLongSteps ? 16 : 8) * group) == 0;
}

const char *Product::findMisplacedOperand() const {
  unsigned lane = d >> 16;
  if (lane != 0 && !(lane == 16 && usesHalf()))
    return "the result must start in lane 0 of tensor memory, or with 64 rows "
           "in 0 or 16";
  if (!hasSharedA && a >> 16 != lane)
    return "A must start in the same lane of tensor memory as the result";
  for (auto [descriptor, isTransposed] :
       {std::pair(a, transposesA), std::pair(b, transposesB)})
    if (isTransposed && (descriptor >> 61 == 1) != (kind == "tf32"))
      return "a transposed operand has the swizzle with atoms of 32 bytes "
             "exactly if it is tf32";
  if (scaleBlock != 0 && (scaleIdA | scaleIdB) % (k / scaleBlock) != 0)
    return "the scale factors of a row must be aligned to their number";
  return nullptr;
}

const char *Product::decode(uint32_t descriptor) {
  auto field = [&](unsigned first, unsigned count) {
    return descriptor >> first & ((1U << count) - 1);
  };
  auto getType = [&](unsigned code) -> std::optional<Type> {
    static const llvm::StringMap<std::array<StringRef, 8>> names = {
        {"f16", {"f16", "bf16"}},
        {"tf32", {"", "", "tf32"}},
        {"i8", {"u8", "s8"}},
        {"f8f6f4", {"e4m3", "e5m2", "", "e2m3", "e3m2", "e2m1"}},
        {"f4", {"", "e2m1"}}};
    return Type::parse(names.lookup(isDenseFp4()             ? "f4"
                                    : kind.starts_with("mx") ? "f8f6f4"
                                                             : kind)[code]);
  };
  std::optional<Type> left = getType(field(7, 3)),
                      right = getType(field(10, 3));
  m = field(24, 5) << 4;
  n = field(17, 6) << 3;
  if (!left || !right)
    return "the instruction descriptor has an invalid type";
  std::tie(ofA, ofB) = std::pair(*left, *right);
  std::tie(negates, transposesA, transposesB, saturates) = std::tuple(
      field(13, 1) != field(14, 1), field(15, 1), field(16, 1), field(3, 1));
  if (!hasLegalShape())
    return "the instruction descriptor has an invalid shape for this "
           "instruction";
  if ((transposesA && (!hasSharedA || isDenseFp4())) ||
      (transposesB && isDenseFp4()))
    return "neither packed fp4 nor an operand in tensor memory can be "
           "transposed";
  if (field(2, 1) || (scaleBlock != 0 && (field(31, 1) || m != 128 * group)))
    return "the simulator does not have sparse products, nor scaled ones with "
           "K = 96 or 64 rows for each CTA";
  ofD = Type::get(scaleBlock != 0 || field(4, 2) == 1 ? "f32"
                  : field(4, 2) == 0                  ? "f16"
                                                      : "s32");
  ofScale = Type::get(field(23, 1) ? "ue8m0" : "ue4m3");
  k = isDenseFp4() ? 64 : 256 / std::max<unsigned>(ofA.bits, 8);
  std::tie(scaleIdA, scaleIdB) = std::pair(field(29, 2), field(4, 2));
  return nullptr;
}

std::vector<float> Product::readShared(const Thread &thread,
                                       uint64_t descriptor, unsigned rank,
                                       unsigned rows, Type type,
                                       bool transposes) const {
  std::optional<SharedMatrix> matrix =
      getTensorCoreMatrix(thread, descriptor, !transposes);
  if (!matrix)
    return std::vector<float>(size_t(rows) * k);
  // Sixteen fp6 or fp4 elements lie packed at the start of 16 bytes.
  unsigned bits = type.isFloat() && type.bits <= 8
                      ? 1 + type.format.exponentBits + type.format.mantissaBits
                      : type.bits;
  return matrix->read(thread, rank, rows, k, type, bits, k / 2);
}

void Product::readFromTensorMemory(const Thread &thread, Block &block,
                                   unsigned lane,
                                   llvm::MutableArrayRef<float> row) const {
  constexpr unsigned numWords = 8;
  const uint32_t *words = block.getTensorCells(thread, lane, a & UINT16_MAX,
                                               numWords, Access::Kind::Read);
  unsigned perWord = k / numWords;
  // An fp4 with a byte to itself starts at bit 2.
  unsigned shift = ofA.bits == 4 && !isDenseFp4() ? 2 : 0;
  ElementReader read(ofA);
  for (auto [index, value] : llvm::enumerate(row))
    value = read(words[index / perWord] >>
                 (index % perWord * 32 / perWord + shift));
}

/// The factors of row `index` are bytes of one cell, in lane `index` mod 32.
void Product::applyScales(const Thread &thread, Block &block, uint32_t address,
                          unsigned id, unsigned index,
                          llvm::MutableArrayRef<float> row) const {
  if (scaleBlock == 0)
    return;
  uint32_t factors = *block.getTensorCells(thread, index % 32,
                                           (address & UINT16_MAX) + index / 32,
                                           1, Access::Kind::Read) >>
                     8 * id;
  for (unsigned first = 0; first < k; first += scaleBlock, factors >>= 8) {
    auto factor = static_cast<float>(ofScale.toDouble(factors));
    for (float &value : row.slice(first, scaleBlock))
      value *= factor;
  }
}

void Product::runInBlock(const Thread &thread, Block &block,
                         const std::vector<float> &right) const {
  unsigned rows = m / group;
  // With fewer rows than lanes, either N is folded over the rest, or they idle.
  unsigned columns = usesHalf() ? n : n * rows / Block::kTensorLanes;
  std::vector<float> left =
      hasSharedA ? readShared(thread, a, block.rank, rows, ofA, transposesA)
                 : std::vector<float>();
  std::vector<float> row(k), sums(columns);
  for (unsigned lane = 0; lane < Block::kTensorLanes; ++lane) {
    unsigned word = block.rank % group * 4 + lane / 32;
    if ((usesHalf() && (lane & 16) != (d >> 16 & 16)) ||
        (word < disabledLanes.size() && (disabledLanes[word] >> lane % 32 & 1)))
      continue;
    unsigned index = usesHalf() ? lane / 32 * 16 + lane % 16 : lane % rows;
    if (hasSharedA)
      std::copy_n(&left[size_t(index) * k], k, row.begin());
    else
      readFromTensorMemory(thread, block, lane, row);
    applyScales(thread, block, scalesA, scaleIdA, index, row);
    llvm::fill(sums, 0);
    addProducts(sums, row, &right[usesHalf() ? 0 : lane / rows * columns], n);

    uint32_t *cells = block.getTensorCells(thread, lane, d & UINT16_MAX,
                                           columns, Access::Kind::Write);
    for (auto [column, sum] : llvm::enumerate(sums)) {
      uint32_t &cell = cells[column];
      if (ofD.isF32()) {
        cell = toBits((keepsD ? asFloat(cell) * scaleD : 0) +
                      (negates ? -sum : sum));
        continue;
      }
      double total =
          (keepsD ? ofD.toDouble(cell) * scaleD : 0) + (negates ? -sum : sum);
      cell =
          ofD.isFloat()
              ? ofD.fromDouble(total)
              : static_cast<int64_t>(
                    saturates ? std::clamp<double>(total, INT32_MIN, INT32_MAX)
                              : total);
    }
  }
}

void Product::run(const Thread &thread) const {
  SmallVector<Block *, 2> blocks;
  for (unsigned peer = 0; peer < group; ++peer)
    blocks.push_back(thread.findOwner(
        Space::SharedCluster, (thread.warp->block.rank / group * group + peer)
                                  << kRankShift));
  if (llvm::is_contained(blocks, nullptr))
    return;
  // Each CTA holds its share of B's columns, and the scale factors of all.
  std::vector<float> columns, right(size_t(k) * n);
  for (Block *block : blocks)
    llvm::append_range(columns, readShared(thread, b, block->rank, n / group,
                                           ofB, transposesB));
  for (Block *block : blocks) {
    for (unsigned column = 0; column < n; ++column) {
      SmallVector<float, 64> values(
          ArrayRef<float>(columns).slice(size_t(column) * k, k));
      applyScales(thread, *block, scalesB, scaleIdB, column, values);
      for (auto [step, value] : llvm::enumerate(values))
        right[step * n + column] = value;
    }
    runInBlock(thread, *block, right);
  }
}

Step tirxrt::sim::decodeTensorCoreMMA(Decoder &d, unsigned group) {
  StringRef kind = d.takePrefixed("kind::"),
            block = d.takeOneOf(
                "block16 block32 scale_vec::1X scale_vec::2X scale_vec::4X");
  bool scales = d.take("block_scale"),
       hasSharedA = d.getOperand(1).kind != Operand::Kind::Address;
  // A collector only saves reading the same operand again.
  while (!d.takePrefixed("collector::").empty())
    ;
  Product product{kind, group, d.take("ws"), hasSharedA,
                  !scales                                          ? 0U
                  : block == "block16" || block == "scale_vec::4X" ? 16U
                                                                   : 32U};

  auto getTensorAddress = [&](size_t index) {
    return d.getAddress(index, Space::TensorMemory);
  };
  Address result = getTensorAddress(0),
          a = hasSharedA ? Address{Space::Shared, d[1], 0, UINT64_MAX}
                         : getTensorAddress(1);
  Address scalesA = scales ? getTensorAddress(4) : result,
          scalesB = scales ? getTensorAddress(5) : result;
  size_t next = scales ? 6 : 4;
  SmallVector<Register, 4> disabled;
  if (d.getOperand(next).kind == Operand::Kind::List)
    disabled = d.getRegisters(d.getOperand(next++));
  Register keeps = d[next++];
  // In `ws`, the last operand says which columns of B are zero.
  Register zeroColumns = product.isStationary && next < d.getNumOperands()
                             ? d[next++]
                             : d.getConstant(0);
  if (next < d.getNumOperands())
    product.scaleD = std::ldexp(1.0F, -static_cast<int>(d.getInteger(next)));

  return forEachThread([=, b = d[2], descriptor = d[3]](Warp &warp,
                                                        Thread thread) {
    unsigned lane = thread.lane;
    Product issued = product;
    if (const char *problem =
            warp[zeroColumns][lane] >> 39 != 0
                ? "the simulator does not have masks of zero columns"
                : issued.decode(warp[descriptor][lane]))
      return thread.fail(problem);
    std::tie(issued.a, issued.b, issued.d) =
        std::tuple(a.get(warp, lane), warp[b][lane], result.get(warp, lane));
    std::tie(issued.scalesA, issued.scalesB, issued.keepsD) =
        std::tuple(scalesA.get(warp, lane), scalesB.get(warp, lane),
                   warp[keeps][lane] & 1);
    if (const char *problem = issued.findMisplacedOperand())
      return thread.fail(problem);
    for (Register word : disabled)
      issued.disabledLanes.push_back(warp[word][lane]);
    WorkRef work =
        makeWork(Work::Kind::TensorProduct, thread,
                 [issued](Work &self) { issued.run(self.getThread()); });
    work->accumulates = issued.keepsD;
    work->pipeline = uint64_t(issued.d) << 32 | issued.m << 16 | issued.n;
    issueToTensorCore(work, group);
  });
}
