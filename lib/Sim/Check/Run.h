//===- Run.h - What the checks of order share -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_RUN_H
#define TIRX_LIB_SIM_CHECK_RUN_H

#include "Findings.h"
#include "History.h"
#include "Order.h"

namespace tirxrt::sim::check {

/// A location that strong accesses synchronise through.
struct Flag {
  Signal signal;
  /// A store of another thread's ends the chain of what has been released.
  Stamp lastWriter = {};
};

/// The state of one memory.
struct Memory {
  Shadow shadow;
  /// By the host's address.
  llvm::DenseMap<const uint8_t *, std::unique_ptr<Flag>> flags;
};

struct ClusterNote : Annotated::Note {
  /// When it last released something that other clusters may acquire.
  Time lastRelease = 0;
  Signal sequentialFences;
};

struct BlockNote : Annotated::Note {
  ~BlockNote() override { cta->block = nullptr; }

  Ref<Cta> cta;
  Memory shared, tensor;
};

struct WarpNote : Annotated::Note, WarpOrder {
  /// These two only serve to explain a finding: its last few arrivals, and the
  /// write that it last saw in a flag.
  std::deque<std::pair<Ref<Deed>, const Barrier *>> arrivals;
  Ref<Deed> seenFlag;
};

struct WorkNote : Annotated::Note {
  Ref<Deed> deed;
  Viewpoint start;
};

struct Run {
  explicit Run(Findings &findings) : findings(findings) {}

  Ref<Deed> makeDeed(const Threads &threads) const {
    auto deed = llvm::makeIntrusiveRefCnt<Deed>();
    deed->warp = threads.warp->index;
    deed->lanes = threads.lanes;
    deed->source = &findings.getSource(*threads.instruction);
    deed->cta = threads.warp->getNote<WarpNote>().cta;
    deed->time = now;
    return deed;
  }
  Memory &getMemory(const Touch &touch) {
    if (touch.space == Space::Global)
      return global;
    auto &note = touch.owner->getNote<BlockNote>();
    return touch.space == Space::Shared ? note.shared : note.tensor;
  }
  /// Global memory goes by the host's address, as views of it may overlap.
  static uint64_t getKey(const Touch &touch) {
    return touch.space == Space::Global
               ? reinterpret_cast<uintptr_t>(touch.data)
               : touch.address;
  }

  Findings &findings;
  /// The one whose turn it is.
  const Launch *launch = nullptr;
  Time now = 0;
  Memory global;
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_RUN_H
