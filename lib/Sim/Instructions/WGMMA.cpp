//===- WGMMA.cpp - Matrix products of a warpgroup -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Each warp computes its own 16 rows, when it waits for them. Until then, a
// result register holds a NaN, with a ticket above its 32 bits. A `mov` copies
// the ticket, as ptxas renames the register; any other use sees the NaN.
//
//===----------------------------------------------------------------------===//

#include "Matrix.h"

using namespace tirxrt::sim;

static constexpr uint64_t kTicket = uint64_t(0x5A) << 56;

static std::optional<size_t> getTicket(const Warp &warp, uint64_t raw) {
  size_t number = (raw ^ kTicket) >> 32;
  return number < warp.mmaResults.size() ? std::optional(number) : std::nullopt;
}

namespace {
struct Product {
  void run(Warp &warp, const Thread &thread) const;

  unsigned n, k;
  Type ofD, ofA, ofB;
  float sign;
  bool transposesA, transposesB, saturates;

  // These are read when the instruction is issued.
  std::vector<Lanes> accumulators = {}, a = {};
  uint64_t descriptorA = 0, descriptorB = 0;
  bool keepsD = false;
  size_t firstTicket = 0;
};
} // namespace

static SharedMatrix getMatrix(uint64_t descriptor, bool transposes) {
  uint64_t mode = descriptor >> 62;
  return {descriptor, mode == 0 ? 0 : 256U >> mode, /*hasWideAtoms=*/false,
          !transposes};
}

void Product::run(Warp &warp, const Thread &thread) const {
  constexpr unsigned rows = 16;
  unsigned perWord = 32 / ofA.bits, rank = warp.block.rank;
  std::vector<float> left(size_t(rows) * k),
      right = getMatrix(descriptorB, transposesB)
                  .read(thread, rank, n, k, ofB, ofB.bits, 4 * perWord);
  if (a.empty())
    std::copy_n(&getMatrix(descriptorA, transposesA)
                     .read(thread, rank, 4 * rows, k, ofA, ofA.bits,
                           4 * perWord)[warp.index % 4 * left.size()],
                left.size(), left.begin());
  ElementReader readA(ofA);
  for (auto [index, words] : llvm::enumerate(a))
    for (unsigned lane = 0; lane < kWarpSize; ++lane)
      for (unsigned part = 0; part < perWord; ++part)
        left[(lane / 4 + index % 2 * 8) * k +
             (index / 2 * 4 + lane % 4) * perWord + part] =
            readA(words[lane] >> part * ofA.bits);

  unsigned perRegister = 32 / ofD.bits;
  for (auto [index, given] : llvm::enumerate(accumulators)) {
    std::optional<size_t> earlier = getTicket(warp, given[0]);
    const Lanes &old = earlier && warp.mmaResults[*earlier]
                           ? *warp.mmaResults[*earlier]
                           : given;
    Lanes result{};
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      for (unsigned part = 0; part < perRegister; ++part) {
        size_t element = index * perRegister + part;
        const float *
            row = &left[(lane / 4 + element / 2 % 2 * 8) * k],
           *column = &right[(element / 4 * 8 + lane % 4 * 2 + element % 2) * k];
        double sum = (keepsD ? ofD.toDouble(old[lane] >> part * 16) : 0) +
                     sign * std::inner_product(row, row + k, column, 0.0);
        uint64_t bits =
            ofD.isF32() ? toBits(static_cast<float>(sum))
            : ofD.isFloat()
                ? ofD.fromDouble(sum)
                : static_cast<uint32_t>(static_cast<int64_t>(
                      saturates ? std::clamp<double>(sum, INT32_MIN, INT32_MAX)
                                : sum));
        result[lane] |= bits << part * 16;
      }
    }
    warp.mmaResults[firstTicket + index] = result;
  }
}

static Step multiply(Decoder &d) {
  auto [m, n, k] = takeShape(d);
  bool saturates = d.take("satfinite");
  Type ofD = d.takeType(), ofA = d.takeType(), ofB = d.takeType();
  if (m != 64 || ofA.bits < 8 || k * ofA.bits != 256 || ofD.bits > 32)
    return d.unsupported("for this shape and type");
  bool hasRegisters = d.getOperand(1).kind == Operand::Kind::List,
       scales = ofA.isFloat(), mayTranspose = ofA.bits == 16;
  Product product{n,
                  k,
                  ofD,
                  ofA,
                  ofB,
                  scales ? static_cast<float>(d.getInteger(4) * d.getInteger(5))
                         : 1,
                  mayTranspose && !hasRegisters && d.getInteger(6) != 0,
                  mayTranspose && d.getInteger(hasRegisters ? 6 : 7) != 0,
                  saturates};
  return [=, results = d.getRegisters(0, n * ofD.bits / 64),
          a = d.getRegisters(1, hasRegisters ? 4 : 1), b = d[2],
          keeps = d[3]](Warp &warp) {
    if (!warp.requireAllLanes())
      return;
    if ((warp.index / 4 + 1) * 4 * kWarpSize >
        getVolume(warp.launch.blockShape))
      return warp.getFirstThread().fail(
          "this needs a whole warpgroup of 128 threads");
    Product issued = product;
    for (Register reg : hasRegisters ? ArrayRef(a) : ArrayRef<Register>())
      issued.a.push_back(warp[reg]);
    issued.descriptorA = warp.getUniform(a.front());
    issued.descriptorB = warp.getUniform(b);
    issued.keepsD = warp.getUniform(keeps) & 1;
    issued.firstTicket = warp.mmaResults.size();
    for (Register reg : results) {
      issued.accumulators.push_back(warp[reg]);
      warp[reg].fill(kTicket | warp.mmaResults.size() << 32 | 0x7FFF7FFF);
      warp.mmaResults.emplace_back();
    }
    warp.mmaGroups.add(
        [&warp, thread = warp.getFirstThread().later(),
         issued = std::move(issued)] { issued.run(warp, thread); });
  };
}

static void waitForProducts(Warp &warp, size_t numLeft) {
  warp.mmaGroups.wait(numLeft);
  for (auto [lanes, bits] :
       llvm::zip_equal(warp.registers, warp.launch.program.slotBits))
    if (std::optional<size_t> ticket =
            bits == 32 ? getTicket(warp, lanes[0]) : std::nullopt;
        ticket && warp.mmaResults[*ticket])
      lanes = *warp.mmaResults[*ticket];
  if (warp.mmaResults.empty() || warp.mmaResults.back())
    warp.mmaResults.clear();
}

void tirxrt::sim::addWGMMADecoders(Decoders &decoders) {
  decoders["wgmma"] = [](Decoder &d) -> Step {
    StringRef action = d.takeOneOf("mma_async fence commit_group wait_group");
    d.takeAligned();
    if (action == "mma_async")
      return multiply(d);
    if (action == "wait_group")
      return [numLeft = d.getInteger(0)](Warp &warp) {
        waitForProducts(warp, numLeft);
      };
    return [commits = action == "commit_group"](Warp &warp) {
      if (warp.requireAllLanes() && commits)
        warp.mmaGroups.commit();
    };
  };
}
