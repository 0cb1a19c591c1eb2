//===- History.h - The accesses that each byte remembers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// A history is a list that never changes, so the bytes that one instruction
// touches can share it, and what it means for the next is worked out once.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_HISTORY_H
#define TIRX_LIB_SIM_CHECK_HISTORY_H

#include "Deed.h"

namespace tirxrt::sim::check {

/// An access, as far as it is the same for all its bytes.
struct Use {
  bool writes() const { return kind != Access::Kind::Read; }
  /// A bulk reduction is only strong where it writes.
  bool isStrong() const {
    return deed->source->ordering.isStrong() &&
           (!deed->isAsynchronous || kind == Access::Kind::Atomic);
  }
  /// Whether it tells its thread which strong writes there have been.
  bool observes() const {
    return isStrong() && kind != Access::Kind::Write && !deed->isAsynchronous &&
           !deed->source->ordering.isBlind;
  }
  /// In the ISA's sense, for two uses of one byte.
  bool isMorallyStrongWith(const Use &other) const;
  /// Whether what conflicts with one of the two conflicts with the other.
  bool hasRoleOf(const Use &other) const;

  Ref<Deed> deed;
  Access::Kind kind;
  bool isTensorMap = false;
};

/// The last plain write to some bytes and all uses since, from the latest.
struct History : llvm::RefCountedBase<History> {
  History(Use use, Ref<History> earlier, bool isRepeat = false);
  ~History();

  /// Adds `use`, and now and then drops what has become redundant: what
  /// `isOrdered` says comes before it, and what a later use stands for.
  static Ref<History> extend(const Ref<History> &history, const Use &use,
                             bool isRepeat,
                             llvm::function_ref<bool(const Use &)> isOrdered);
  /// Gives each use that would race with `use`, unless it were ordered.
  void forEachConflict(const Use &use,
                       llvm::function_ref<void(const Use &)> body) const;

  /// Whether this wrote what another thread had, and whether any since the last
  /// plain write did.
  bool isRepeat, hasRepeats;
  uint32_t length, maxLength;
  Use use;
  Ref<History> earlier;
  /// The first that is not of a kind with this, so that a million atomics need
  /// not each be compared with all the others.
  const History *nextKind;
};

/// The history of each byte of one memory.
class Shadow {
public:
  /// Runs `body(history, offset, size)` for pieces of the bytes at `address`.
  template <typename Body>
  void forEachCell(uint64_t address, size_t size, Body body) {
    for (size_t offset = 0; offset < size;) {
      size_t first = (address + offset) % kPageBytes,
             count = std::min(size - offset, kPageBytes - first);
      Page &page = getPage((address + offset) / kPageBytes, first | count);
      size_t step = size_t(1) << page.shift;
      for (Ref<History> &cell :
           llvm::MutableArrayRef(page.cells)
               .slice(first >> page.shift, count >> page.shift))
        body(cell, std::exchange(offset, offset + step), step);
    }
  }
  const History *find(uint64_t address) const;
  void forget(uint64_t address, size_t size);

private:
  static constexpr size_t kPageBytes = 512;

  /// Its cells are as large as all accesses so far allow.
  struct Page {
    unsigned shift = llvm::ConstantLog2<kPageBytes>();
    SmallVector<Ref<History>, 0> cells{1};
  };
  /// The lowest bit of `bounds` says how small the cells must be.
  Page &getPage(uint64_t number, size_t bounds) {
    if (!last || number != lastNumber)
      std::tie(last, lastNumber) = std::pair(&pages[number], number);
    if (unsigned shift = llvm::countr_zero(bounds); shift < last->shift)
      refine(*last, shift);
    return *last;
  }
  static void refine(Page &page, unsigned shift);

  llvm::DenseMap<uint64_t, Page> pages;
  Page *last = nullptr;
  uint64_t lastNumber = 0;
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_HISTORY_H
