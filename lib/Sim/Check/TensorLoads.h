//===- TensorLoads.h - When a tcgen05.ld has ended ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_TENSORLOADS_H
#define TIRX_LIB_SIM_CHECK_TENSORLOADS_H

#include "Deed.h"

namespace tirxrt::sim::check {

/// The loads of one warp that may still be reading. Many kernels never wait for
/// them, but rely on a load having ended once one of its registers is used.
class TensorLoads : public Annotated::Note {
public:
  void add(const Ref<Deed> &load, const Operands &operands) {
    pending.push_back(load);
    for (Register result : operands.results)
      loadOf[result.slot] = load.get();
  }
  /// `tcgen05.wait::ld`
  void wait(Time now) {
    for (const Ref<Deed> &load : std::exchange(pending, {}))
      load->doneAt = now;
    loadOf.clear();
  }
  bool isEmpty() const { return pending.empty(); }
  /// The warp is about to run an instruction.
  void use(const Instruction &instruction, const Operands &operands, Time now);

private:
  SmallVector<Ref<Deed>, 4> pending;
  /// For each register that one of those is going to fill.
  llvm::DenseMap<uint32_t, Deed *> loadOf;
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_TENSORLOADS_H
