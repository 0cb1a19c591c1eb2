//===- Warp.cpp - Shuffles, votes and other collectives -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;

/// Runs `compute(warp, lane, members)`, which gives a value and a predicate,
/// for each active lane before any result is written. The last operand is the
/// mask.
template <typename Compute>
static Step collective(Decoder &d, Compute compute) {
  d.take("sync");
  Register mask = d[d.getNumOperands() - 1];
  d.setConvergence(Convergence::Members, mask);
  return [=, results = d.getRegisters(d.getOperand(0))](Warp &warp) {
    std::array<std::pair<uint64_t, bool>, kWarpSize> values;
    warp.forEachLane([&](unsigned lane) {
      auto members = static_cast<Mask>(warp[mask][lane]);
      if ((members >> lane & 1) == 0 ||
          (members & warp.live & ~warp.active) != 0)
        warp.getThread(lane).fail(
            llvm::formatv("the lanes {0:x8} run an instruction whose mask "
                          "names the lanes {1:x8}",
                          warp.active, members));
      else
        values[lane] = compute(warp, lane, members & warp.active);
    });
    warp.forEachLane([&](unsigned lane) {
      warp[results.front()][lane] = values[lane].first;
      if (results.size() > 1)
        warp[results[1]][lane] = values[lane].second;
    });
  };
}

static Step shuffle(Decoder &d) {
  StringRef mode = d.takeOneOf("up down bfly idx");
  d.takeType();
  if (mode.empty())
    return d.unsupported();
  return collective(d, [kind = mode.front(), a = d[1], b = d[2], c = d[3],
                        mask = d[4]](Warp &warp, unsigned lane, Mask members) {
    int own = static_cast<int>(lane),
        operand = static_cast<int>(warp[b][lane] & 31),
        segment = static_cast<int>(warp[c][lane] >> 8 & 31);
    int first = own & segment,
        last = first | (static_cast<int>(warp[c][lane] & 31) & ~segment);
    int source = kind == 'u'   ? own - operand
                 : kind == 'd' ? own + operand
                 : kind == 'b' ? own ^ operand
                               : first | (operand & ~segment);
    bool isValid = kind == 'u' ? source >= last : source <= last;
    source = isValid ? source : own;
    if (members >> source & 1)
      return std::pair(warp[a][source], isValid);
    // A lane that the CTA never had is not an omission of the author's.
    if ((warp[mask][lane] >> source & 1) &&
        warp.index * kWarpSize + source < getVolume(warp.launch.blockShape))
      warp.getThread(lane).fail(llvm::formatv(
          "only the lanes {0:x8} reach a shuffle that reads lane {1}",
          warp.active, source));
    uint64_t garbage = llvm::stable_hash_combine(warp.launch.simulation.seed,
                                                 warp.steps, lane);
    return std::pair(garbage & UINT32_MAX, isValid);
  });
}

static Step vote(Decoder &d) {
  StringRef mode = d.takeOneOf("all any uni ballot");
  d.takeType();
  return collective(d, [mode, predicate = d.getPredicate(1)](
                           Warp &warp, unsigned, Mask members) {
    Mask yes =
        (warp.test(predicate.first) ^ -static_cast<Mask>(predicate.second)) &
        members;
    return std::pair<uint64_t, bool>(
        mode == "ballot" ? yes
        : mode == "any"  ? yes != 0
                         : yes == members || (mode == "uni" && yes == 0),
        false);
  });
}

static Step match(Decoder &d) {
  bool needsAll = d.takeOneOf("any all") == "all";
  return collective(d, [=, type = d.takeType(),
                        a = d[1]](Warp &warp, unsigned lane, Mask members) {
    Mask same = 0;
    for (unsigned other = 0; other < kWarpSize; ++other)
      same |= Mask(type.extend(warp[a][other] ^ warp[a][lane]) == 0) << other &
              members;
    return std::pair<uint64_t, bool>(needsAll && same != members ? 0 : same,
                                     same == members);
  });
}

static Step reduce(Decoder &d) {
  StringRef operation = d.takeOneOf(kUpdates);
  uint64_t kept = d.take("abs") ? INT32_MAX : UINT32_MAX;
  bool keepsNaN = d.take("NaN");
  Update combine = getUpdate(operation, d.takeType());
  if (!combine)
    return d.unsupported();
  return collective(d, [=, a = d[1]](Warp &warp, unsigned, Mask members) {
    std::optional<uint64_t> total;
    for (Mask rest = members; rest != 0; rest &= rest - 1) {
      uint64_t value = warp[a][llvm::countr_zero(rest)] & kept;
      if (keepsNaN && std::isnan(asFloat(value)))
        return std::pair(toBits(NAN), false);
      total = total ? combine(*total, value) : value;
    }
    return std::pair(*total, false);
  });
}

void tirxrt::sim::addWarpDecoders(Decoders &decoders) {
  decoders["shfl"] = shuffle;
  decoders["vote"] = vote;
  decoders["match"] = match;
  decoders["redux"] = reduce;
  decoders["elect"] = [](Decoder &d) {
    return collective(d, [](Warp &, unsigned lane, Mask members) {
      unsigned leader = llvm::countr_zero(members);
      return std::pair<uint64_t, bool>(leader, lane == leader);
    });
  };
  decoders["activemask"] = [](Decoder &d) -> Step {
    d.takeType();
    d.setConvergence(Convergence::Opportunistic);
    return [result = d[0]](Warp &warp) {
      warp.forEachLane(
          [&](unsigned lane) { warp[result][lane] = warp.active; });
    };
  };
}
