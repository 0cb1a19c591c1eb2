//===- Races.h - Compare accesses with those before them ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_RACES_H
#define TIRX_LIB_SIM_CHECK_RACES_H

#include "Run.h"

namespace tirxrt::sim::check {

/// Which link between two accesses is missing.
enum class Gap : uint8_t {
  None,
  /// Nothing says that the earlier has run, or has ended.
  Unordered,
  /// Something does, but it is relaxed or its scope is too narrow.
  Unpublished,
  /// Only that the lanes of a warp run together would order them.
  Lockstep,
  ProxyFence,
  MapFence,
  TensorFence,
  /// The two run in order on the tensor core, which the ISA does not promise.
  Unpipelined,
  EarlierGrid,
  NonCoherent,
  /// Lanes of one instruction write the same byte.
  SameInstruction,
};

struct Conflict {
  /// In the order in which they touched the byte, each with the lanes that did.
  const Use &earlier, &later;
  Mask earlierLanes, laterLanes;
  Gap gap;
  Space space;
  uint64_t address;
};

/// Judges what `deed` touches, and adds it to the history of those bytes. Work
/// has the viewpoint of its start, and lanes have their own.
void checkAccesses(Run &run, const Ref<Deed> &deed, const Footprint &footprint,
                   const Viewpoint *start);

/// The lanes of `deed` whose part in it is over, as known by `way`. With
/// `anyLane`, one lane of its warp speaks for all.
Mask getEndedLanes(const Viewpoint &viewpoint, Clock::Way way, const Deed &deed,
                   bool onlyReading, bool anyLane);

/// Adds the finding, unless it is there.
void explain(Run &run, const Conflict &conflict);

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_RACES_H
