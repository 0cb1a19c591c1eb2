//===- Flags.h - Synchronisation through memory ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_FLAGS_H
#define TIRX_LIB_SIM_CHECK_FLAGS_H

#include "Run.h"

namespace tirxrt::sim::check {

/// Strong reads acquire what has been released to their bytes, or leave it for
/// a fence to acquire.
void readFlags(Run &run, const Threads &threads, const Footprint &footprint);
/// Strong writes release, if they say so or follow a fence.
void writeFlags(Run &run, const Threads &threads, const Footprint &footprint);

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_FLAGS_H
