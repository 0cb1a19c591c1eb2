//===- RegisterFile.h - Where a warp keeps each slot ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_REGISTERFILE_H
#define TIRX_LIB_SIM_REGISTERFILE_H

#include "Program.h"

namespace tirxrt::sim {

/// One way that a branch may go, between instructions.
struct Jump {
  uint32_t source, target;
};

/// Lays out both register files of a program that has been decoded.
void layOutRegisters(Program &program, std::vector<Jump> jumps);

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_REGISTERFILE_H
