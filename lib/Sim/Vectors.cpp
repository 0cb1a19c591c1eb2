//===- Vectors.cpp - A warp's lanes on the host's vector unit -------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Vectors.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

using namespace tirxrt::sim;

void tirxrt::sim::copyLanes(Lanes &to, const Lanes &from, Mask lanes) {
  forEachLaneOf(lanes, [&](unsigned lane) { to[lane] = from[lane]; });
}

Mask tirxrt::sim::findEqualLanes(const Lanes &values, unsigned lane,
                                 uint64_t bits) {
  return runVectorised([&] {
    Mask equal = 0;
    forAllLanes<uint32_t>([&, own = values[lane], bits = bits](unsigned other) {
      equal |= Mask(((values[other] ^ own) & bits) == 0) << other;
    });
    return equal;
  });
}

Mask Warp::test(Register predicate) {
  const Lanes &values = (*this)[predicate];
  Mask holds = 0;
#ifdef __SSE2__
  // Every branch waits for this, and the vectoriser does not find `movmskps`.
  const auto *words = reinterpret_cast<const float *>(values.data());
#pragma GCC unroll 8
  for (unsigned lane = 0; lane < kWarpSize; lane += 4) {
    __m128 lowWords = _mm_shuffle_ps(_mm_loadu_ps(words + 2 * lane),
                                     _mm_loadu_ps(words + 2 * lane + 4),
                                     _MM_SHUFFLE(2, 0, 2, 0));
    holds |= Mask(_mm_movemask_ps(_mm_castsi128_ps(
                 _mm_slli_epi32(_mm_castps_si128(lowWords), 31))))
             << lane;
  }
#else
  forAllLanes<uint32_t>(
      [&](unsigned lane) { holds |= Mask(values[lane] & 1) << lane; });
#endif
  return holds & active;
}
