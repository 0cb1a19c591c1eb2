//===- TensorCore.h - What the instructions of tcgen05 share --------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_TENSORCORE_H
#define TIRX_LIB_SIM_INSTRUCTIONS_TENSORCORE_H

#include "Decoder.h"

namespace tirxrt::sim {

/// Whether the kernel is for the family of sm_107.
inline bool isRubin(const Program &program) {
  return program.capability >= 107 && program.capability < 110;
}
/// Whether its tensor cores multiply fp4 with K = 96.
inline bool hasDepth96(const Program &program) {
  return program.capability == 103 || isRubin(program);
}

/// Issues `tcgen05.mma`, `cp` or `shift`, which acts on `group` CTAs.
void issueToTensorCore(const WorkRef &work, unsigned group);

/// Each decodes what follows the instruction's name.
Step decodeTensorCoreMMA(Decoder &d, unsigned group);
Step decodeTensorCoreCopy(Decoder &d, unsigned group);
Step decodeTensorCoreShift(Decoder &d, unsigned group);
/// `tcgen05.ld` and `st`
Step decodeTensorTransfer(Decoder &d, bool isLoad);

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_TENSORCORE_H
