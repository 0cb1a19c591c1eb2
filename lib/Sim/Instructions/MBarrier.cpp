//===- MBarrier.cpp - mbarriers, and cluster launch control ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;

/// Fails unless the barrier at a generic or shared address is this CTA's.
static Space getOwnSpace(Space space, uint64_t &address) {
  Thread::classify(space, address);
  return space == Space::SharedCluster ? Space::Shared : space;
}

static Step initialise(Decoder &d, Space written, bool invalidates) {
  return forEachThread([=, address = d.getAddress(0, written),
                        count = invalidates ? d.getConstant(1)
                                            : d[1]](Warp &warp, Thread thread) {
    uint64_t at = address.get(warp, thread.lane);
    Space space = getOwnSpace(written, at);
    auto expected = static_cast<int32_t>(warp[count][thread.lane]);
    if (space != Space::Shared || at >> kRankShift != warp.block.rank ||
        expected < 1 || expected >= 1 << 20)
      return thread.fail("an mbarrier is set up in the CTA's own shared "
                         "memory, for 1 to 2^20 - 1 arrivals");
    if (!thread.locate(space, at, sizeof(uint64_t), sizeof(uint64_t),
                       Access::Kind::Write))
      return;
    // Work in flight may still point at it, so one that is given up stays, with
    // no arrivals allowed.
    warp.block.mbarriers[at & ((1 << kRankShift) - 1)] =
        invalidates ? MBarrier() : MBarrier{expected, expected};
  });
}

static Step arrive(Decoder &d, Space space, bool drops) {
  bool expectsBytes = d.take("expect_tx");
  d.take("noComplete");
  return forEachThread(
      [=, state = d[0], address = d.getAddress(1, space),
       amount = d.getNumOperands() > 2 ? d[2] : d.getConstant(1)](
          Warp &warp, Thread thread) {
        MBarrier *barrier =
            thread.findMBarrier(space, address.get(warp, thread.lane));
        if (!barrier)
          return;
        auto number = static_cast<int32_t>(warp[amount][thread.lane]),
             arrivals = expectsBytes ? 1 : number;
        warp[state][thread.lane] =
            uint64_t(barrier->pending) << 32 | barrier->phase;
        barrier->expected -= drops ? arrivals : 0;
        thread.update(barrier, arrivals, expectsBytes ? number : 0);
      });
}

static Step countBytes(Decoder &d, Space space, int32_t sign) {
  return forEachThread([=, address = d.getAddress(0, space),
                        bytes = d[1]](Warp &warp, Thread thread) {
    thread.update(thread.findMBarrier(space, address.get(warp, thread.lane)), 0,
                  sign * static_cast<int32_t>(warp[bytes][thread.lane]));
  });
}

static Step testPhase(Decoder &d, Space written) {
  d.take("parity");
  return forEachThread([=, result = d[0], address = d.getAddress(1, written),
                        phase = d[2]](Warp &warp, Thread thread) {
    uint64_t at = address.get(warp, thread.lane);
    Space space = getOwnSpace(written, at);
    MBarrier *barrier = thread.findMBarrier(space, at);
    bool isComplete =
        barrier && ((barrier->phase ^ warp[phase][thread.lane]) & 1);
    warp[result][thread.lane] = isComplete;
    if (isComplete) {
      thread.observe(Synchronisation::Kind::Wait, barrier);
    } else if (barrier) {
      barrier->isAwaited = true;
      warp.poll(barrier->pending != 0 ? "arrivals at an mbarrier"
                                      : "bytes that an mbarrier expects");
    }
  });
}

static Step decodeMBarrier(Decoder &d) {
  StringRef action = d.takeOneOf(
      "init inval arrive arrive_drop test_wait try_wait pending_count");
  d.takeOrdering();
  d.take("b64");
  Space space = d.takeSpace();
  if (action.empty())
    return d.take("expect_tx")     ? countBytes(d, space, 1)
           : d.take("complete_tx") ? countBytes(d, space, -1)
                                   : d.unsupported();
  if (action == "pending_count")
    return mapLanes([](uint64_t state) { return state >> 32; }, d[0], d[1]);
  if (action.ends_with("wait"))
    return testPhase(d, space);
  return action.starts_with("arrive") ? arrive(d, space, action != "arrive")
                                      : initialise(d, space, action == "inval");
}

/// The response holds the first CTA's coordinates, and then whether there is
/// one.
static Step cancelCluster(Decoder &d) {
  d.ignore("async mbarrier::complete_tx::bytes b128");
  bool isMulticast = d.take("multicast::cluster::all");
  Space space = d.takeSpace();
  return forEachThread(
      [=, response = d.getAddress(0, space),
       barrier = d.getAddress(1, space)](Warp &warp, Thread thread) {
        std::array<uint32_t, 4> words{};
        if (std::optional<uint64_t> number = warp.launch.takeCluster()) {
          Dim3 id = warp.launch.getClusterId(*number),
               shape = warp.launch.clusterShape;
          words = {id[0] * shape[0], id[1] * shape[1], id[2] * shape[2], 1};
        }
        for (const Block &block : warp.block.cluster.blocks) {
          if (!isMulticast && &block != &warp.block)
            continue;
          auto inBlock = [&](const Address &address) {
            return (address.get(warp, thread.lane) & ((1 << kRankShift) - 1)) |
                   block.rank << kRankShift;
          };
          MBarrier *signalled =
              thread.findMBarrier(Space::SharedCluster, inBlock(barrier));
          warp.block.cluster.defer(signalled, [=, target = inBlock(response)] {
            thread.later().write(Space::SharedCluster, target, words.data(),
                                 sizeof(words), sizeof(words));
            thread.update(signalled, 0, -static_cast<int32_t>(sizeof(words)));
          });
        }
      });
}

static Step queryCancellation(Decoder &d) {
  d.ignore("pred b32 b128 v4");
  StringRef axis = d.takePrefixed("get_first_ctaid::");
  size_t first = d.take("is_canceled")       ? 3
                 : d.take("get_first_ctaid") ? 0
                                             : StringRef("xyz").find(axis);
  SmallVector<Register, 4> results = d.getRegisters(d.getOperand(0));
  if (first + results.size() > 4)
    return d.unsupported();
  return forEachThread([=, response = d[1]](Warp &warp, Thread thread) {
    uint64_t halves[] = {warp[response][thread.lane],
                         warp[response.high()][thread.lane]};
    for (auto [index, result] : llvm::enumerate(results))
      warp[result][thread.lane] =
          halves[(first + index) / 2] >> (first + index) % 2 * 32 & UINT32_MAX;
  });
}

void tirxrt::sim::addMBarrierDecoders(Decoders &decoders) {
  decoders["mbarrier"] = decodeMBarrier;
  decoders["clusterlaunchcontrol"] = [](Decoder &d) {
    return d.takeOneOf("try_cancel query_cancel") == "try_cancel"
               ? cancelCluster(d)
               : queryCancellation(d);
  };
}
