//===- Warp.cpp - Shuffles, votes and other collectives -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;

/// The lanes that take part with `lane`, or none after a failure.
static Mask getMembers(Warp &warp, Register mask, unsigned lane) {
  auto members = static_cast<Mask>(warp[mask][lane]);
  if ((members >> lane & 1) != 0 && (members & warp.live & ~warp.active) == 0)
    return members & warp.active;
  warp.getThread(lane).fail(
      llvm::formatv("the lanes {0:x8} run an instruction whose mask "
                    "names the lanes {1:x8}",
                    warp.active, members));
  return 0;
}

/// Whether each active lane's mask has just the active lanes, as it mostly
/// does.
static bool namesActiveLanes(Warp &warp, Register mask) {
  return (warp.getUniform(mask) & warp.live) == warp.active &&
         (findEqualLanes(warp[mask], warp.getFirstLane(), UINT32_MAX) &
          warp.active) == warp.active;
}

/// The mask is the last operand.
static Register takeMask(Decoder &d) {
  d.take("sync");
  Register mask = d[d.getNumOperands() - 1];
  d.setConvergence(Convergence::Members, mask);
  return mask;
}

/// Runs `compute(warp, lane, members)`, which gives a value and a predicate,
/// for each active lane before any result is written.
template <typename Compute>
static Step collective(Decoder &d, const Compute &compute) {
  return [=, mask = takeMask(d),
          results = d.getRegisters(d.getOperand(0))](Warp &warp) {
    std::array<std::pair<uint64_t, bool>, kWarpSize> values;
    warp.forEachLane([&](unsigned lane) {
      if (Mask members = getMembers(warp, mask, lane))
        values[lane] = compute(warp, lane, members);
    });
    warp.forEachLane([&](unsigned lane) {
      warp[results.front()][lane] = values[lane].first;
      if (results.size() > 1)
        warp[results[1]][lane] = values[lane].second;
    });
  };
}

/// The same, where `compute(warp, members)` gives all members one value. The
/// predicate is for the lane whose number that is.
template <typename Compute>
static Step agree(Decoder &d, const Compute &compute) {
  Step ofEachLane = collective(d, [=](Warp &warp, unsigned lane, Mask members) {
    uint64_t value = compute(warp, members);
    return std::pair(value, value == lane);
  });
  return [=, mask = takeMask(d),
          results = d.getRegisters(d.getOperand(0))](Warp &warp) {
    if (!namesActiveLanes(warp, mask))
      return ofEachLane(warp);
    uint64_t value = compute(warp, warp.active);
    fillLanes(warp[results.front()], value, warp.active);
    if (results.size() > 1)
      warp.forEachLane([&, &isNamed = warp[results[1]]](unsigned lane) {
        isNamed[lane] = value == lane;
      });
  };
}

/// The lane that `own` reads in a shuffle, and whether that is in range.
static std::pair<unsigned, bool> findSource(char kind, int own, uint32_t b,
                                            uint32_t c) {
  int operand = static_cast<int>(b & 31),
      segment = static_cast<int>(c >> 8 & 31);
  int first = own & segment,
      last = first | (static_cast<int>(c & 31) & ~segment);
  int source = kind == 'u'   ? own - operand
               : kind == 'd' ? own + operand
               : kind == 'b' ? own ^ operand
                             : first | (operand & ~segment);
  bool isValid = kind == 'u' ? source >= last : source <= last;
  return {isValid ? source : own, isValid};
}

static Step shuffle(Decoder &d) {
  StringRef mode = d.takeOneOf("up down bfly idx");
  d.takeType();
  if (mode.empty())
    return d.unsupported();
  char kind = mode.front();
  Register a = d[1], b = d[2], c = d[3], mask = d[4];
  Step ofEachLane = collective(d, [=](Warp &warp, unsigned lane, Mask members) {
    auto [source, isValid] =
        findSource(kind, lane, warp[b][lane], warp[c][lane]);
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
  return [=, results = d.getRegisters(d.getOperand(0))](Warp &warp) {
    if (warp.active != ~Mask(0) || !namesActiveLanes(warp, mask))
      return ofEachLane(warp);
    std::array<unsigned, kWarpSize> sources;
    Lanes areValid, values = warp[a];
    runVectorised([&] {
      forAllLanes<uint32_t>([&, kind = kind, &operands = warp[b],
                             &limits = warp[c]](size_t lane) {
        std::tie(sources[lane], areValid[lane]) =
            findSource(kind, lane, operands[lane], limits[lane]);
      });
    });
    for (auto [result, source] : llvm::zip(warp[results.front()], sources))
      result = values[source];
    if (results.size() > 1)
      warp[results[1]] = areValid;
  };
}

static Step vote(Decoder &d) {
  StringRef mode = d.takeOneOf("all any uni ballot");
  d.takeType();
  return agree(d,
               [mode, predicate = d.getPredicate(1)](Warp &warp,
                                                     Mask members) -> uint64_t {
                 Mask yes = (warp.test(predicate.first) ^
                             -static_cast<Mask>(predicate.second)) &
                            members;
                 return mode == "ballot" ? yes
                        : mode == "any"
                            ? yes != 0
                            : yes == members || (mode == "uni" && yes == 0);
               });
}

static Step match(Decoder &d) {
  bool needsAll = d.takeOneOf("any all") == "all";
  return collective(d, [=, type = d.takeType(),
                        a = d[1]](Warp &warp, unsigned lane, Mask members) {
    Mask same = findEqualLanes(warp[a], lane, type.getMask()) & members;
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
  return agree(d, [=, a = d[1]](Warp &warp, Mask members) {
    std::optional<uint64_t> total;
    for (Mask rest = members; rest != 0; rest &= rest - 1) {
      uint64_t value = warp[a][llvm::countr_zero(rest)] & kept;
      if (keepsNaN && std::isnan(asFloat(value)))
        return toBits(NAN);
      total = total ? combine(*total, value) : value;
    }
    return *total;
  });
}

void tirxrt::sim::addWarpDecoders(Decoders &decoders) {
  decoders["shfl"] = shuffle;
  decoders["vote"] = vote;
  decoders["match"] = match;
  decoders["redux"] = reduce;
  decoders["elect"] = [](Decoder &d) {
    return agree(d, [](Warp &, Mask members) -> uint64_t {
      return llvm::countr_zero(members);
    });
  };
  decoders["activemask"] = [](Decoder &d) -> Step {
    d.takeType();
    d.setConvergence(Convergence::Opportunistic);
    return [result = d[0]](Warp &warp) {
      fillLanes(warp[result], warp.active, warp.active);
    };
  };
}
