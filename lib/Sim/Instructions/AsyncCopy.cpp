//===- AsyncCopy.cpp - cp.async and bulk copies ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "BulkCopy.h"

using namespace tirxrt::sim;

BulkCompletion::BulkCompletion(Decoder &d, Space destination,
                               size_t barrierOperand)
    : isOfPair(d.takePrefixed("cta_group::") == "2") {
  d.take("bulk_group");
  if (d.take("mbarrier::complete_tx::bytes"))
    barrier = d.getAddress(barrierOperand,
                           isOfPair ? Space::SharedCluster : destination);
  if (d.take("multicast::cluster"))
    multicast = d[barrierOperand + 1];
}

void BulkCompletion::start(Warp &warp, Thread thread, uint64_t destination,
                           const Copy &copy) const {
  thread = thread.later();
  if (!barrier)
    return warp.bulkGroups[thread.lane].add([=] { copy(thread, destination); });
  uint64_t barrierAddress = barrier->get(warp, thread.lane);
  auto send = [&](uint64_t to, uint64_t signal) {
    MBarrier *signalled = thread.findMBarrier(barrier->space, signal);
    warp.block.cluster.defer(
        signalled, [=] { thread.update(signalled, 0, -copy(thread, to)); });
  };
  if (!multicast)
    return send(destination, barrierAddress);

  constexpr uint64_t offsetBits = (1 << kRankShift) - 1;
  for (Mask rest = warp[*multicast][thread.lane] & UINT16_MAX; rest != 0;
       rest &= rest - 1) {
    // In a pair, the barrier is in the even or odd CTA, as its address says.
    uint64_t rank = llvm::countr_zero(rest),
             signalledRank =
                 isOfPair ? (rank & ~1) | (barrierAddress >> kRankShift & 1)
                          : rank;
    send((destination & offsetBits) | rank << kRankShift,
         (barrierAddress & offsetBits) | signalledRank << kRankShift);
  }
}

static Step copyInBulk(Decoder &d, bool reduces) {
  Space to = d.takeSpace(), from = d.takeSpace();
  Type type;
  Update update;
  if (reduces) {
    d.ignore("noftz");
    StringRef operation = d.takeOneOf(kUpdates);
    type = d.takeType();
    if (!(update = getUpdate(operation, type)))
      return d.unsupported();
  }
  return forEachThread([=, completion = BulkCompletion(d, to, 3),
                        destination = d.getAddress(0, to),
                        source = d.getAddress(1, from),
                        count = d[2]](Warp &warp, Thread thread) {
    auto size = static_cast<uint32_t>(warp[count][thread.lane]);
    if (size % 16 != 0)
      return thread.fail("a bulk copy moves a multiple of 16 bytes, not " +
                         Twine(size));
    completion.start(
        warp, thread, destination.get(warp, thread.lane),
        [=, origin = source.get(warp, thread.lane)](const Thread &actor,
                                                    uint64_t target) {
          const uint8_t *input =
              size == 0
                  ? nullptr
                  : actor.locate(from, origin, size, 16, Access::Kind::Read);
          if (uint8_t *output = input
                                    ? actor.locate(to, target, size, 16,
                                                   update ? Access::Kind::Atomic
                                                          : Access::Kind::Write)
                                    : nullptr)
            update ? reduceInto(output, input, size, type, update)
                   : (void)memmove(output, input, size);
          return static_cast<int32_t>(size);
        });
  });
}

static Step copyPiece(Decoder &d) {
  bool hasPolicy = d.take("L2::cache_hint");
  d.ignoreCacheHints();
  Space to = d.takeSpace(), from = d.takeSpace();
  auto size = static_cast<size_t>(d.getInteger(2));
  // The fourth operand is how much to read, or a predicate for reading nothing.
  Register limit =
      d.getNumOperands() > 3U + hasPolicy ? d[3] : d.getConstant(size);
  return forEachThread([=, isPredicate = d.getBits(limit) == 1,
                        destination = d.getAddress(0, to),
                        source = d.getAddress(1, from)](Warp &warp,
                                                        Thread thread) {
    uint64_t raw = warp[limit][thread.lane];
    size_t numRead = isPredicate
                         ? (raw & 1 ? 0 : size)
                         : std::min<size_t>(static_cast<uint32_t>(raw), size);
    warp.copyGroups[thread.lane].add(
        [=, actor = thread.later(), target = destination.get(warp, thread.lane),
         origin = source.get(warp, thread.lane)] {
          uint8_t *output =
              actor.locate(to, target, size, size, Access::Kind::Write);
          if (output)
            memset(output, 0, size);
          if (output && numRead != 0)
            actor.read(from, origin, output, numRead, size);
        });
  });
}

static Step arriveAfterCopies(Decoder &d) {
  d.ignore("arrive b64");
  return forEachThread(
      [addsArrival = !d.take("noinc"),
       address = d.getAddress(0, d.takeSpace())](Warp &warp, Thread thread) {
        MBarrier *barrier =
            thread.findMBarrier(address.space, address.get(warp, thread.lane));
        if (barrier)
          barrier->pending += addsArrival;
        warp.block.cluster.defer(
            barrier, [=, copies = warp.copyGroups[thread.lane].share()] {
              copies();
              thread.update(barrier, 1, 0);
            });
      });
}

static Step decodeCopy(Decoder &d) {
  d.take("async");
  bool reduces = d.take("reduce"), isBulk = d.take("bulk");
  if (StringRef action = d.takeOneOf("commit_group wait_group wait_all");
      !action.empty()) {
    d.take("read");
    return forEachThread([=, numLeft = action == "wait_group"
                                           ? d.getInteger(0)
                                           : 0](Warp &warp, Thread thread) {
      AsyncGroups &groups =
          (isBulk ? warp.bulkGroups : warp.copyGroups)[thread.lane];
      if (action != "wait_group")
        groups.commit();
      if (action != "commit_group")
        groups.wait(numLeft);
    });
  }
  if (!isBulk)
    return d.take("mbarrier") ? arriveAfterCopies(d) : copyPiece(d);
  d.ignoreCacheHints();
  if (d.take("prefetch")) {
    d.ignore("tensor 1d 2d 3d 4d 5d L2 global tile tile::gather4");
    return [](Warp &) {};
  }
  return d.take("tensor") ? decodeTensorCopy(d, reduces)
                          : copyInBulk(d, reduces);
}

void tirxrt::sim::addAsyncCopyDecoders(Decoders &decoders) {
  decoders["cp"] = decodeCopy;
}
