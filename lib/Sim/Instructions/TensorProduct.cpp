//===- TensorProduct.cpp - One product of tcgen05.mma ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TensorProduct.h"

#include "Products.h"
#include "SharedMatrix.h"
#include "Sparsity.h"

using namespace tirxrt::sim;

namespace {
/// The words of a factor that lie in tensor memory.
class Words {
public:
  Words(unsigned rows, unsigned perRow)
      : rows(rows), perRow(perRow), slices(rows / kPanelRows * perRow) {}

  uint32_t &at(unsigned row, unsigned index) {
    return slices[row / kPanelRows * perRow + index][row % kPanelRows];
  }
  Factor<float> decode(const Encoding &encoding) const {
    Factor<float> factor(rows, perRow * encoding.getPerWord());
    encoding.decode(slices, factor.slices.data());
    return factor;
  }

  const unsigned rows, perRow;

private:
  SmallVector<Slice<uint32_t>, 16> slices;
};

/// The first cell of the result in each of eight lanes, if it is written.
using Cells = Slice<uint32_t *>;

/// Has `multiplyPanel` add its sums to cells of f32. Most products are plain:
/// they keep what is there, and neither scale nor negate.
template <bool IsPlain>
struct CellSums {
  CellSums(const TensorProduct &product, const Cells &cells)
      : cells(cells), kept(product.keepsD ? UINT32_MAX : 0),
        sign(uint32_t(product.negates) << 31), scale(product.scaleD) {}

  void start(unsigned, unsigned, Vector<float> &) const {}
  LLVM_ATTRIBUTE_ALWAYS_INLINE void finish(unsigned tile, unsigned row,
                                           const Vector<float> &sums) const {
    using Bits = Vector<uint32_t>;
    using Floats = Vector<float>;
    if (!cells[row])
      return;
    Bits bits;
    memcpy(&bits, cells[row] + tile * kPanelRows, sizeof(bits));
    encodeF32(IsPlain ? Floats(bits) + sums
                      : Floats(bits & kept) * scale + Floats(Bits(sums) ^ sign),
              bits);
    memcpy(cells[row] + tile * kPanelRows, &bits, sizeof(bits));
  }

  Cells cells;
  uint32_t kept, sign;
  float scale;
};

/// What a product does in one CTA.
class Share {
public:
  Share(const TensorProduct &product, const Thread &thread, Block &block)
      : product(product), thread(thread), block(block),
        width(product.n / product.getNumBanks()) {}

  void run(const Factor<float> &unscaledB);

private:
  const uint32_t *read(unsigned lane, uint32_t address, unsigned offset,
                       unsigned count = 1) const {
    return block.getTensorCells(thread, lane, (address & UINT16_MAX) + offset,
                                count, Access::Kind::Read);
  }
  unsigned countScaleWords(unsigned id) const {
    return llvm::divideCeil(
        product.scaleBlock == 0 ? 0 : id + product.getNumScales(), 4);
  }
  unsigned getRowOfA(unsigned lane) const {
    return product.usesHalf() ? lane / 32 * 16 + lane % 16
                              : lane & (product.getRowsOfCTA() - 1);
  }
  void scaleB(Factor<float> &b) const;
  void readRowOfA(unsigned lane, Words &words) const;
  uint64_t readMetadata(unsigned lane) const;
  Factor<float> readPanel(unsigned firstLane, const Factor<float> &sharedA,
                          Cells &cells) const;
  template <typename GetSum>
  void accumulate(const Cells &cells, GetSum getSum) const;
  void multiply(const Factor<float> &a, const Slice<float> *b, bool areExact,
                const Cells &cells) const;

  const TensorProduct &product;
  const Thread &thread;
  Block &block;
  /// The columns of the result in each lane.
  const unsigned width;
};
} // namespace

/// The factors of a bank's columns start in its first lane, 32 to a column of
/// cells. Those that do not fit a cell go on after room for 128 or 256 of them.
void Share::scaleB(Factor<float> &b) const {
  Words words(b.rows, countScaleWords(product.scaleIdB));
  for (unsigned column = 0; column < b.rows; ++column) {
    unsigned lane =
        column / width * product.getRowsOfCTA() + column % width % 32;
    for (unsigned index = 0; index < words.perRow; ++index)
      words.at(column, index) =
          *read(lane, product.scalesB,
                column % width / 32 + index * (b.rows > 128 ? 8 : 4));
  }
  b.scale(words.decode(Encoding(product.ofScale)), product.scaleIdB,
          product.getNumScales());
}

void Share::readRowOfA(unsigned lane, Words &words) const {
  // Elements of 6 bits that straddle words get a byte each.
  bool straddles = getPackedBits(product.ofA) == 6 && !product.isPadded();
  const uint32_t *cells =
      read(lane, product.a, 0, straddles ? words.perRow / 4 * 3 : words.perRow);
  for (unsigned first = 0; first < words.perRow; first += 4) {
    std::array<uint32_t, 4> chunk;
    if (straddles)
      chunk = llvm::bit_cast<decltype(chunk)>(unpackToBytes(
          reinterpret_cast<const uint8_t *>(cells + first / 4 * 3), 6));
    else
      std::copy_n(cells + first, chunk.size(), chunk.begin());
    for (auto [index, word] : llvm::enumerate(chunk))
      words.at(lane % kPanelRows, first + index) = word;
  }
}

uint64_t Share::readMetadata(unsigned lane) const {
  if (product.ofA.bits < 16) {
    const uint32_t *cells = read(lane, product.metadata, 0, 2);
    return llvm::Make_64(cells[1], cells[0]);
  }
  // Two rows that are eight apart share their cells, one for each half of K.
  auto getHalf = [&](unsigned holder) {
    return *read(holder, product.metadata, product.sparsitySelector) >>
               (lane & 8) * 2 &
           UINT16_MAX;
  };
  uint32_t low = getHalf(lane & ~8U);
  return low | getHalf(lane | 8) << 16;
}

/// Gives the rows of A for eight lanes, and finds their results.
Factor<float> Share::readPanel(unsigned firstLane, const Factor<float> &sharedA,
                               Cells &cells) const {
  unsigned depth = product.getDepthOfA(),
           bits = product.isPadded() ? 8 : product.ofA.bits;
  Encoding encoding(product.ofA, bits,
                    product.isPadded() ? getShiftInByte(product.ofA.bits) : 0);
  Words words(kPanelRows,
              product.hasSharedA ? 0 : depth / encoding.getPerWord()),
      scales(kPanelRows, countScaleWords(product.scaleIdA));
  Slice<uint64_t> metadata;
  uint32_t disabled =
      product.disabledLanes[block.rank % product.group * 4 + firstLane / 32];
  for (unsigned row = 0, lane = firstLane; row < kPanelRows; ++row, ++lane) {
    if (disabled >> lane % 32 & 1)
      continue;
    if (!product.hasSharedA)
      readRowOfA(lane, words);
    if (product.isSparse)
      metadata[row] = readMetadata(lane);
    for (unsigned index = 0; index < scales.perRow; ++index)
      scales.at(row, index) =
          *read(lane % 32, product.scalesA, getRowOfA(lane) / 32 + 4 * index);
    cells[row] = block.getTensorCells(thread, lane, product.d & UINT16_MAX,
                                      width, Access::Kind::Write);
  }

  Factor<float> a = product.hasSharedA ? Factor<float>(kPanelRows, depth)
                                       : words.decode(encoding);
  if (product.hasSharedA)
    std::copy_n(sharedA.getPanel(getRowOfA(firstLane) / kPanelRows), depth,
                a.slices.begin());
  if (product.scaleBlock != 0)
    a.scale(scales.decode(Encoding(product.ofScale)), product.scaleIdA,
            product.getNumScales());
  for (unsigned row = 0; product.isSparse && row < kPanelRows; ++row)
    if (cells[row])
      placeSparseRow(thread, a, row, metadata[row], bits);
  return a;
}

template <typename GetSum>
void Share::accumulate(const Cells &cells, GetSum getSum) const {
  for (auto [row, first] : llvm::enumerate(cells)) {
    for (unsigned column = 0; first && column < width; ++column) {
      double old = product.keepsD
                       ? product.ofD.toDouble(first[column]) * product.scaleD
                       : 0,
             sum = getSum(row, column);
      first[column] = roundSum(old + (product.negates ? -sum : sum),
                               product.ofD, product.saturates);
    }
  }
}

void Share::multiply(const Factor<float> &a, const Slice<float> *b,
                     bool areExact, const Cells &cells) const {
  unsigned numTiles = width / kPanelRows;
  if (product.ofD.isF32()) {
    if (product.keepsD && product.scaleD == 1 && !product.negates)
      return multiplyPanel(a, 0, b, numTiles, areExact,
                           CellSums<true>(product, cells));
    return multiplyPanel(a, 0, b, numTiles, areExact,
                         CellSums<false>(product, cells));
  }
  // Only these sums have more bits than an f32.
  if (product.kind == TensorProduct::Kind::TI16)
    return accumulate(cells, [&](unsigned row, unsigned column) {
      const Slice<float> *right = b + column / kPanelRows * product.k;
      double sum = 0;
      for (unsigned step = 0; step < a.depth; ++step)
        sum += a.at(row, step) *
               right[a.getPosition(row, step)][column % kPanelRows];
      return sum;
    });
  SmallVector<Tile<float>, 32> sums(numTiles);
  multiplyPanel(a, 0, b, numTiles, areExact, TileSums<float>{sums.data()});
  accumulate(cells, [&](unsigned row, unsigned column) {
    return sums[column / kPanelRows][row * kPanelRows + column % kPanelRows];
  });
}

/// Reads `extent` of a matrix of `block` into `panels`, unless it fails.
static bool readShared(const TensorProduct &product, const Thread &thread,
                       const Block &block, bool isA,
                       SharedMatrix::Extent extent, Slice<float> *panels) {
  std::optional<SharedMatrix> matrix = SharedMatrix::getForTensorCore(
      thread, isA ? product.a : product.b,
      !(isA ? product.transposesA : product.transposesB));
  if (matrix)
    matrix->read(thread, block, extent, isA ? product.ofA : product.ofB,
                 product.isPadded(), panels);
  return matrix.has_value();
}

void Share::run(const Factor<float> &unscaledB) {
  std::optional<Factor<float>> scaledB;
  if (product.scaleBlock != 0)
    scaleB(scaledB.emplace(unscaledB));
  const Factor<float> &b = scaledB ? *scaledB : unscaledB;
  Factor<float> sharedA(product.hasSharedA ? product.getRowsOfCTA() : 0,
                        product.getDepthOfA());
  if (product.hasSharedA &&
      !readShared(product, thread, block, /*isA=*/true,
                  {0, sharedA.rows, sharedA.depth}, sharedA.slices.data()))
    return;

  auto isModerate = [&](const Factor<float> &factor, Type type) {
    return (isAlwaysModerate(type) &&
            (product.scaleBlock == 0 || isAlwaysModerate(product.ofScale))) ||
           factor.isModerate();
  };
  bool isBModerate = isModerate(b, product.ofB);
  for (unsigned lane = 0; lane < Block::kTensorLanes; lane += kPanelRows) {
    if (product.usesHalf() && (lane & 16) != (product.d >> 16 & 16))
      continue;
    Cells cells = {};
    Factor<float> a = readPanel(lane, sharedA, cells);
    unsigned firstColumn =
        lane * product.getNumBanks() / Block::kTensorLanes * width;
    multiply(a, b.getPanel(firstColumn / kPanelRows),
             isBModerate && isModerate(a, product.ofA), cells);
  }
}

void TensorProduct::run(const Thread &thread) const {
  SmallVector<Block *, 2> blocks;
  for (unsigned peer = 0; peer < group; ++peer)
    blocks.push_back(thread.findOwner(
        Space::SharedCluster, (thread.warp->block.rank / group * group + peer)
                                  << kRankShift));
  if (llvm::is_contained(blocks, nullptr))
    return;
  // Each CTA holds its share of B's columns, and the scale factors of all.
  Factor<float> columns(n, k);
  for (auto [peer, block] : llvm::enumerate(blocks))
    if (!readShared(*this, thread, *block, /*isA=*/false,
                    {zeroColumns.getShift(), n / group, k},
                    columns.getPanel(peer * n / group / kPanelRows)))
      return;
  unsigned width = n / getNumBanks();
  for (unsigned column = 0; zeroColumns.hasMask() && column < n; ++column)
    if (zeroColumns.isZero(column / width, column % width))
      for (unsigned step = 0; step < k; ++step)
        columns.at(column, step) = 0;
  for (Block *block : blocks)
    Share(*this, thread, *block).run(columns);
}
