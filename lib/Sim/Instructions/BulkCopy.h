//===- BulkCopy.h - What bulk and tensor copies share ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_BULKCOPY_H
#define TIRX_LIB_SIM_INSTRUCTIONS_BULKCOPY_H

#include "Decoder.h"

namespace tirxrt::sim {

/// The modifiers and trailing operands that say how a bulk copy ends.
class BulkCompletion {
public:
  /// `barrierOperand` is where the mbarrier is, if there is one.
  BulkCompletion(Decoder &d, Space destination, size_t barrierOperand);

  /// Makes a copy to the shared or global address that it is given, with the
  /// `bytes` that it counts for.
  using MakeCopy = llvm::function_ref<WorkRef(uint64_t destination)>;

  /// Issues one copy for each CTA or device that it goes to.
  void issue(Thread thread, uint64_t destination, MakeCopy makeCopy) const;

private:
  std::optional<Address> barrier;
  std::optional<Register> multicast;
  /// The bits of `multicast` that count.
  Mask multicastBits = UINT16_MAX;
  bool isOfPair, isMultimem;
};

/// Decodes what follows `cp` or `multimem.cp`.
Step decodeCopy(Decoder &d);
/// Decodes what follows `cp.async.bulk.tensor` or
/// `cp.reduce.async.bulk.tensor`.
Step decodeTensorCopy(Decoder &d, bool reduces);
/// Takes the modifiers that say which part of a tensor a hint is about.
void ignoreTensorBox(Decoder &d);

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_BULKCOPY_H
