//===- RegisterPool.cpp - setmaxnreg --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using llvm::formatv;

/// What each thread starts with, or 0 where ptxas ignores `setmaxnreg`. If
/// ptxas has not said, it is the most that the launch bounds allow.
static unsigned countRegisters(const Program &program) {
  if (!program.hasRegisterPool || program.registers != 0)
    return program.hasRegisterPool ? program.registers : 0;
  const Function &kernel = *program.kernel;
  auto multiply = [&](StringRef directive) {
    SmallVector<unsigned, 3> numbers = kernel.directives.lookup(directive);
    return std::accumulate(numbers.begin(), numbers.end(), uint64_t(1),
                           std::multiplies<>());
  };
  uint64_t threads = std::max(multiply(".maxntid"), multiply(".reqntid"));
  if (kernel.directives.contains(".maxnreg"))
    return multiply(".maxnreg");
  if (threads <= 1 || !kernel.directives.contains(".minnctapersm"))
    return 0;
  threads = llvm::alignTo(threads, kWarpsInGroup * kWarpSize) *
            std::max<uint64_t>(multiply(".minnctapersm"), 1);
  return std::min<uint64_t>(llvm::alignDown((64 << 10) / threads, 8), 256);
}

/// Gives registers to the CTA's pool, or takes them if it has enough.
static bool tryToResize(Warp &warp, unsigned wanted) {
  if (warp.numRegisters == 0)
    return true;
  if (wanted > warp.numRegisters + warp.block.freeRegisters)
    return false;
  warp.block.freeRegisters += std::exchange(warp.numRegisters, wanted) - wanted;
  ++warp.launch.effects;
  return true;
}

/// All warps of a warpgroup must run it or exit, which is what a barrier
/// checks.
static Step changeRegisterCount(Decoder &d) {
  bool increases = d.takeOneOf("inc dec") == "inc";
  d.take("u32");
  d.takeAligned();
  return [=, wanted = static_cast<unsigned>(d.getInteger(0))](Warp &warp) {
    if (!warp.requireAllLanes())
      return;
    const Program &program = warp.launch.program;
    if (warp.numRegisters == 0)
      warp.numRegisters = countRegisters(program);
    if (program.hasRegisterPool && program.registers != 0 &&
        wanted != warp.numRegisters &&
        increases != (wanted > warp.numRegisters))
      return warp.getFirstThread().fail(formatv(
          "cannot {0} to {1} registers, as this warp has {2}",
          increases ? "increase" : "decrease", wanted, warp.numRegisters));
    if (!tryToResize(warp, wanted)) {
      return warp.retry({"registers beyond the CTA's pool", [=, &warp] {
                           return formatv("it has {0} and asks for {1}, with "
                                          "{2} more to be had",
                                          warp.numRegisters, wanted,
                                          warp.block.freeRegisters)
                               .str();
                         }});
    }
    ++warp.launch.effects;
    ++warp.numRegisterChanges;
    warp.waitUntil({"the rest of its warpgroup to run this too"}, [&warp] {
      auto isBehind = [&](const Warp &other) {
        return other.index / kWarpsInGroup == warp.index / kWarpsInGroup &&
               other.live != 0 &&
               other.numRegisterChanges < warp.numRegisterChanges;
      };
      return llvm::none_of(warp.block.warps, isBehind);
    });
  };
}

void tirxrt::sim::addRegisterPoolDecoders(Decoders &decoders) {
  decoders["setmaxnreg"] = changeRegisterCount;
}
