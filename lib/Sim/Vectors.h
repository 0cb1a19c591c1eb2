//===- Vectors.h - A warp's lanes on the host's vector unit ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Loops over all 32 lanes are left to the compiler to vectorise. The results
// are the same bits on every host.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_VECTORS_H
#define TIRX_LIB_SIM_VECTORS_H

#include "HostVectors.h"
#include "Machine.h"

namespace tirxrt::sim {

/// For a lambda that a loop over lanes calls, however large it is.
#define TIRX_INLINE_LAMBDA __attribute__((always_inline))

#ifdef __clang__
// A loop that stays scalar, as under a sanitiser, is only slower.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

/// Runs `body(lane)` for every lane, active or not. No lane may read what
/// another writes. `Element` is what it mostly computes in.
template <typename Element, size_t Count = kWarpSize, typename Body>
LLVM_ATTRIBUTE_ALWAYS_INLINE void forAllLanes(Body body) {
  [[maybe_unused]] constexpr unsigned width = 32 / sizeof(Element);
#ifdef __clang__
#pragma clang loop vectorize(assume_safety) vectorize_width(width)             \
    interleave_count(8 / width)
#endif
  for (size_t lane = 0; lane < Count; ++lane)
    body(lane);
}

#ifdef __clang__
#pragma clang diagnostic pop
#endif

/// Copies the lanes in `lanes`, and leaves the others.
void copyLanes(Lanes &to, const Lanes &from, Mask lanes);
inline void fillLanes(Lanes &to, uint64_t value, Mask lanes) {
  if (lanes == ~Mask(0))
    to.fill(value);
  else
    forEachLaneOf(lanes, [&](unsigned lane) { to[lane] = value; });
}
/// The lanes whose `bits` are those that `lane` has.
Mask findEqualLanes(const Lanes &values, unsigned lane,
                    uint64_t bits = UINT64_MAX);

/// Has `compute(results, sources...)` give all lanes, and keeps the active
/// ones.
template <typename Compute, typename... Registers>
Step computeAllLanes(Compute compute, Register d, Registers... sources) {
  auto step = [=](Warp &warp) TIRX_INLINE_LAMBDA {
    Lanes spare;
    bool isWhole = warp.active == ~Mask(0);
    // What a copy has captured is read once, and not again for each lane.
    Compute copy = compute;
    copy(isWhole ? warp[d] : spare, warp[sources]...);
    if (!isWhole)
      copyLanes(warp[d], spare, warp.active);
  };
#ifdef __x86_64__
  if (detail::hasAVX2())
    return [step](Warp &warp) { detail::runWithAVX2(step, warp); };
#endif
  return [step](Warp &warp) { detail::runPlainly(step, warp); };
}

/// `d = function(a, …)` on raw registers, like `mapLanes`. This computes all
/// lanes at once, so `function` must be defined for any bits, and make no
/// calls.
template <typename Element = uint64_t, typename Function, typename... Registers>
Step mapAllLanes(Function function, Register d, Registers... sources) {
  return computeAllLanes(
      [=](Lanes &results, const auto &...inputs) TIRX_INLINE_LAMBDA {
        forAllLanes<Element>([&](size_t lane) TIRX_INLINE_LAMBDA {
          results[lane] = function(inputs[lane]...);
        });
      },
      d, sources...);
}

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_VECTORS_H
