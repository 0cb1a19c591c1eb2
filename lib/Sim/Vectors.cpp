//===- Vectors.cpp - A warp's lanes on the host's vector unit -------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Vectors.h"

using namespace tirxrt::sim;

void tirxrt::sim::copyLanes(Lanes &to, const Lanes &from, Mask lanes) {
  forEachLaneOf(lanes, [&](unsigned lane) { to[lane] = from[lane]; });
}

Mask tirxrt::sim::findEqualLanes(const Lanes &values, unsigned lane,
                                 uint64_t bits) {
  return runVectorised([&] {
    Mask equal = 0;
    forAllLanes([&, own = values[lane], bits = bits](unsigned other) {
      equal |= Mask(((values[other] ^ own) & bits) == 0) << other;
    });
    return equal;
  });
}

Mask Warp::test(Register predicate) {
  return active & runVectorised([&values = (*this)[predicate]] {
           Mask holds = 0;
           forAllLanes(
               [&](unsigned lane) { holds |= Mask(values[lane] & 1) << lane; });
           return holds;
         });
}
