//===- History.cpp - The accesses that each byte remembers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "History.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

static constexpr uint32_t kLeastMaxLength = 8;

/// A tensor map says the size of its elements, and the instruction does not.
static bool haveSameElements(const Ordering &a, const Ordering &b) {
  return a.elementBytes == b.elementBytes || a.elementBytes == 0 ||
         b.elementBytes == 0;
}

bool Use::isMorallyStrongWith(const Use &other) const {
  const Ordering &a = deed->source->ordering, &b = other.deed->source->ordering;
  return isStrong() && other.isStrong() && haveSameElements(a, b) &&
         deed->isInAsyncProxy() == other.deed->isInAsyncProxy() &&
         deed->cta->getScopeWith(*other.deed->cta) <=
             std::min(a.scope, b.scope);
}

/// Both are weak reads, or are strong in the same way.
static bool areOfAKind(const Use &a, const Use &b) {
  if (!a.isStrong() || !b.isStrong())
    return !a.isStrong() && !b.isStrong() && !a.writes() && !b.writes();
  MemoryScope scope = a.deed->source->ordering.scope;
  return a.isMorallyStrongWith(b) && scope == b.deed->source->ordering.scope;
}

bool Use::hasRoleOf(const Use &other) const {
  return writes() == other.writes() && isTensorMap == other.isTensorMap &&
         deed->isInAsyncProxy() == other.deed->isInAsyncProxy() &&
         (isStrong() || other.isStrong() ? areOfAKind(*this, other) : true);
}

History::History(Use use, Ref<History> earlier, bool isRepeat)
    : isRepeat(isRepeat),
      hasRepeats(isRepeat || (earlier && earlier->hasRepeats)),
      length(earlier ? earlier->length + 1 : 1),
      maxLength(earlier ? earlier->maxLength : kLeastMaxLength),
      use(std::move(use)), earlier(std::move(earlier)),
      nextKind(this->earlier && areOfAKind(this->use, this->earlier->use)
                   ? this->earlier->nextKind
                   : this->earlier.get()) {}

History::~History() {
  // Recursion would overflow the stack.
  while (earlier && earlier->UseCount() == 1)
    earlier = Ref<History>(std::move(earlier->earlier));
}

/// Whether whoever comes after `later` also comes after `earlier`, for each of
/// the bytes that both touch.
static bool standsFor(const Use &later, const Use &earlier) {
  const Deed &a = *later.deed, &b = *earlier.deed;
  bool isQueued = a.isOnTensorCore() || a.work == Work::Kind::WarpgroupProduct;
  return a.isInWarpOf(b) && a.lanes == b.lanes && a.work == b.work &&
         a.time >= b.time &&
         (isQueued || (!a.isAsynchronous && a.laneMap == b.laneMap)) &&
         later.hasRoleOf(earlier);
}

/// Whether nothing in this grid can ever come after it. All that conflicts with
/// it is then found without a record of any more like it.
static bool isOrphan(const Deed &deed, const Ref<GridOrder> &grid) {
  return !deed.cta->block && deed.cta->grid == grid &&
         deed.time > deed.cta->lastRelease;
}

static Ref<History> compact(const History &history, const Use &use,
                            llvm::function_ref<bool(const Use &)> isOrdered) {
  SmallVector<const History *, 32> kept;
  bool hasEndedRepeat = false;
  SmallVector<const Use *, 2> orphans;
  llvm::SmallDenseMap<std::tuple<const Cta *, unsigned, const uint8_t *>,
                      const Use *, 32>
      latest;
  for (const History *at = &history; at; at = at->earlier.get()) {
    const Deed &deed = *at->use.deed;
    // If all blocks store one value, a store from one that has ended stands for
    // those of the others.
    if (at->isRepeat && !deed.cta->block && std::exchange(hasEndedRepeat, true))
      continue;
    if (isOrphan(deed, use.deed->cta->grid)) {
      if (llvm::any_of(orphans, [&](const Use *other) {
            return other->hasRoleOf(at->use);
          }))
        continue;
      orphans.push_back(&at->use);
    }
    auto [entry, isNew] = latest.try_emplace(
        {deed.cta.get(), deed.warp, deed.laneMap.getStart()}, &at->use);
    if ((isNew || !standsFor(*entry->second, at->use)) &&
        !(use.hasRoleOf(at->use) && isOrdered(at->use)))
      kept.push_back(at);
  }
  Ref<History> result;
  for (const History *at : llvm::reverse(kept))
    result = new History(at->use, std::move(result), at->isRepeat);
  if (result)
    result->maxLength = std::max(kLeastMaxLength, 2 * result->length);
  return result;
}

Ref<History> History::extend(const Ref<History> &history, const Use &use,
                             bool isRepeat,
                             llvm::function_ref<bool(const Use &)> isOrdered) {
  if (!history)
    return new History(use, nullptr);
  const Use &latest = history->use;
  if (!isRepeat && use.hasRoleOf(latest) &&
      (latest.deed == use.deed ||
       (!use.observes() && isOrphan(*latest.deed, use.deed->cta->grid))))
    return history;
  if (standsFor(use, latest))
    return new History(use, history->earlier, isRepeat);
  return new History(use,
                     history->length < history->maxLength
                         ? history
                         : compact(*history, use, isOrdered),
                     isRepeat);
}

void History::forEachConflict(
    const Use &later, llvm::function_ref<void(const Use &)> body) const {
  for (const History *at = this; at;) {
    const Use &other = at->use;
    if (later.isMorallyStrongWith(other)) {
      // Those of its kind lie within its scope, but perhaps not within ours.
      at = other.deed->source->ordering.scope <=
                   later.deed->source->ordering.scope
               ? at->nextKind
               : at->earlier.get();
    } else if (!later.writes() && !other.writes()) {
      at = other.isStrong() ? at->earlier.get() : at->nextKind;
    } else {
      body(other);
      at = at->earlier.get();
    }
  }
}

const History *Shadow::find(uint64_t address) const {
  auto page = pages.find(address / kPageBytes);
  return page == pages.end()
             ? nullptr
             : page->second.cells[address % kPageBytes >> page->second.shift]
                   .get();
}

void Shadow::forget(uint64_t address, size_t size) {
  for (uint64_t end = address + size; !pages.empty() && address < end;) {
    uint64_t next = std::min(llvm::alignTo(address + 1, kPageBytes), end);
    if (pages.contains(address / kPageBytes))
      forEachCell(address, next - address,
                  [](Ref<History> &cell, size_t, size_t) { cell = nullptr; });
    address = next;
  }
}

void Shadow::refine(Page &page, unsigned shift) {
  SmallVector<Ref<History>, 0> cells;
  cells.reserve(kPageBytes >> shift);
  for (const Ref<History> &cell : page.cells)
    cells.append(size_t(1) << (page.shift - shift), cell);
  page = {shift, std::move(cells)};
}
