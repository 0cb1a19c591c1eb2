//===- SpecialRegisters.h - %tid and the like -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_SPECIALREGISTERS_H
#define TIRX_LIB_SIM_SPECIALREGISTERS_H

#include "Program.h"

namespace tirxrt::sim {

/// Whether `name`, such as `%tid.x`, has one value for the life of a thread.
bool isSpecialRegister(StringRef name);
void readSpecialRegister(StringRef name, const Warp &warp, Lanes &values);

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_SPECIALREGISTERS_H
