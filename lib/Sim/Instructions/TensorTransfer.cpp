//===- TensorTransfer.cpp - tcgen05.ld and tcgen05.st ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TensorCore.h"

using namespace tirxrt::sim;

/// The lane and column that register `index` of a thread's fragment lies at.
static std::pair<unsigned, unsigned> place(StringRef shape, unsigned lane,
                                           unsigned index) {
  if (shape == "32x32b")
    return {lane, index};
  if (shape == "16x32bx2")
    return {lane % 16, index};
  if (shape == "16x64b")
    return {lane / 4 + lane % 2 * 8, lane / 2 % 2 + 2 * index};
  if (shape == "16x128b")
    return {lane / 4 + index % 2 * 8, lane % 4 + index / 2 * 4};
  return {lane / 4 + index / 2 % 2 * 8,
          lane % 4 * 2 + index % 2 + index / 4 * 8};
}

namespace {
/// The cells that a warp's `tcgen05.ld` or `st` reaches, from its address.
class Fragment {
public:
  /// The second half of the warp lies `split` columns after the first.
  Fragment(StringRef shape, size_t numRegisters, unsigned numHalves,
           int64_t split);

  /// Runs `body(value, cells)` for each register of each lane.
  template <typename GetRegister, typename Body>
  void forEach(const Thread &thread, unsigned lane, unsigned column,
               Access::Kind kind, GetRegister getRegister, Body body) const {
    std::array<uint32_t *, kWarpSize> starts;
    for (auto [start, run] : llvm::zip(starts, runs))
      start = thread.warp->block.getTensorCells(
          thread, lane + run.row, column + run.column, width, kind);
    const auto *cell = cells.begin();
    for (size_t index = 0; cell != cells.end(); ++index) {
      Lanes &values = getRegister(index);
      for (uint64_t &value : values) {
        body(value, starts[cell->first] + cell->second);
        ++cell;
      }
    }
  }

private:
  /// `width` cells in a row, all of which are used.
  struct Run {
    unsigned row, column;
  };
  SmallVector<Run, 0> runs;
  unsigned width = 0;
  /// For each register and lane, the run and the place in it.
  SmallVector<std::pair<unsigned, unsigned>, 0> cells;
};

/// How `tcgen05.ld.red` finds the least or greatest of a thread's values.
class Extreme {
public:
  explicit Extreme(Decoder &d)
      : isMax(d.take("max")), isAbsolute(d.take("abs")),
        keepsNaN(d.take("NaN")), type(d.takeType()), result(d[1]) {
    if ((!isMax && !d.take("min")) || type.bits != 32)
      d.unsupported("for this reduction");
  }

  void find(Warp &warp, ArrayRef<Register> sources) const;

private:
  /// A number that grows with the value. -0 is less than +0.
  int64_t getRank(uint32_t bits) const {
    if (!type.isFloat())
      return static_cast<int64_t>(type.extend(bits));
    if (std::isnan(asFloat(bits)))
      return keepsNaN == isMax ? INT64_MAX : INT64_MIN;
    return bits >> 31 ? -1 - int64_t(bits & INT32_MAX) : bits;
  }

  bool isMax, isAbsolute, keepsNaN;
  Type type;
  Register result;
};
} // namespace

void Extreme::find(Warp &warp, ArrayRef<Register> sources) const {
  uint32_t mask = isAbsolute ? INT32_MAX : UINT32_MAX;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    uint32_t best = warp[sources.front()][lane] & mask;
    for (Register source : sources.drop_front()) {
      uint32_t bits = warp[source][lane] & mask;
      if (isMax ? getRank(bits) > getRank(best) : getRank(bits) < getRank(best))
        best = bits;
    }
    warp[result][lane] = type.isFloat() ? toBits(asFloat(best)) : best;
  }
}

Fragment::Fragment(StringRef shape, size_t numRegisters, unsigned numHalves,
                   int64_t split) {
  bool isSplit = shape == "16x32bx2";
  for (unsigned run = 0; run < (shape == "32x32b" || isSplit ? 32 : 16); ++run)
    runs.push_back({isSplit ? run % 16 : run, unsigned(run / 16 * split)});
  for (unsigned index = 0; index < numRegisters; ++index) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      auto [row, column] = place(shape, lane, index);
      cells.emplace_back(isSplit ? lane : row, column * numHalves);
      width = std::max(width, (column + 1) * numHalves);
    }
  }
}

/// A load happens at once, since the ISA respects a true dependency on it.
Step tirxrt::sim::decodeTensorTransfer(Decoder &d, bool isLoad) {
  if (d.take("spcompress"))
    return d.unsupported("with .spcompress");
  std::optional<Extreme> extreme;
  if (isLoad && d.take("red"))
    extreme.emplace(d);
  size_t addressIndex = isLoad + extreme.has_value();
  StringRef shape = d.takeOneOf("32x32b 16x32bx2 16x64b 16x128b 16x256b");
  d.takePrefixed("x");
  d.take("b32");
  bool packs = d.take(isLoad ? "pack::16b" : "unpack::16b"),
       isSplit = shape == "16x32bx2";
  SmallVector<Register, 4> registers =
      d.getRegisters(d.getOperand(isLoad ? 0 : 1 + isSplit));
  if (shape.empty() || registers.empty() || registers.size() > 128)
    return d.unsupported("for this shape");
  Fragment fragment(shape, registers.size(), packs ? 2 : 1,
                    isSplit ? d.getInteger(addressIndex + 1) : 0);

  return [=, address =
                 d.getAddress(addressIndex, Space::TensorMemory)](Warp &warp) {
    if (!warp.requireAllLanes())
      return;
    // Kernels in use name the first quarter of the lanes to mean their own.
    uint64_t base = address.get(warp, 0);
    unsigned named = base >> 16, own = warp.index % kWarpsInGroup * kWarpSize,
             height = shape == "32x32b" ? kWarpSize : kWarpSize / 2;
    if (named % height != 0 || (named >= kWarpSize && named - own >= kWarpSize))
      return warp.getFirstThread().fail(
          "this warp reaches only the lanes " + Twine(own) + " to " +
          Twine(own + kWarpSize - 1) + " of tensor memory, in steps of " +
          Twine(height) + ", but names lane " + Twine(named));
    unsigned row = own + named % kWarpSize, column = base & UINT16_MAX;
    if (isLoad) {
      fragment.forEach(
          warp.getFirstThread(), row, column, Access::Kind::Read,
          [&](size_t index) -> Lanes & { return warp[registers[index]]; },
          [packs](uint64_t &value, const uint32_t *cells) {
            value = packs ? (cells[0] & UINT16_MAX) | cells[1] << 16 : cells[0];
          });
      if (extreme)
        extreme->find(warp, registers);
      return;
    }

    WorkRef store = makeWork(
        Work::Kind::TensorStore, warp.getThreads(), [=, &fragment](Work &work) {
          fragment.forEach(
              work.getThread(), row, column, Access::Kind::Write,
              [&](size_t index) -> Lanes & { return work.inputs[index]; },
              [packs](uint32_t value, uint32_t *cells) {
                cells[0] = packs ? value & UINT16_MAX : value;
                if (packs)
                  cells[1] = value >> 16;
              });
        });
    store->inputs.reserve(registers.size());
    for (Register source : registers)
      store->capture(warp[source]);
    warp.tensorStores.add(store);
    warp.block.cluster.issue(store);
  };
}
