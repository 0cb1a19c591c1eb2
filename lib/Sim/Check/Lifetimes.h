//===- Lifetimes.h - Uses of a CTA that must come before its end ----------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_LIFETIMES_H
#define TIRX_LIB_SIM_CHECK_LIFETIMES_H

#include "Run.h"
#include "llvm/ADT/MapVector.h"

namespace tirxrt::sim::check {

/// A CTA's shared memory is there from some time before its first instruction
/// until its last thread exits.
class Lifetime : public Annotated::Note {
public:
  /// Another CTA uses it, or a bulk copy does.
  void use(const Ref<Deed> &deed, uint64_t address, bool onlyReads);
  void exit(const Run &run, const Threads &threads);
  /// Its cluster has ended, so nothing more will be waited for.
  void end(Run &run, Block &block);

private:
  struct Visit {
    Ref<Deed> deed;
    uint64_t address;
    bool onlyReads;
  };
  /// The last of each warp at each instruction.
  llvm::MapVector<std::pair<const Source *, uint32_t>, Visit> visits;
  /// What its threads knew when they exited.
  Viewpoint atExit;
};

/// `deed` uses the memory of another CTA. Work has the viewpoint of its start.
void checkStarted(Run &run, const Deed &deed, Block &owner,
                  const Viewpoint *start);

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_LIFETIMES_H
