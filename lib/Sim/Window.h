//===- Window.h - Memory that needs no check of each access ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_WINDOW_H
#define TIRX_LIB_SIM_WINDOW_H

#include "Machine.h"

namespace tirxrt::sim {

/// Addresses that `Thread::locate` would all find in one piece of the host's
/// memory. What lies outside is left to that, which also words every error.
struct Window {
  /// The window that `address` is in, or else an empty one.
  static Window find(const Thread &thread, Space space, uint64_t address,
                     Access::Kind kind);

  bool holds(uint64_t address, uint64_t count) const {
    return count <= size && address - start <= size - count;
  }
  /// Does for `Thread::touch` what `locate` would.
  void touch(const Thread &thread, Access::Kind kind, uint8_t *bytes,
             size_t count) const {
    if (space != Space::Param)
      thread.touch(kind, space, owner, origin + (bytes - data), bytes, count);
  }

  /// The first address, as the instruction would write it.
  uint64_t start = 0, size = 0;
  uint8_t *data = nullptr;
  /// How far a lane's bytes are from those of the one before, in local memory.
  uint64_t laneStride = 0;
  /// Where listeners know `data` to be.
  Space space = Space::Generic;
  Block *owner = nullptr;
  uint64_t origin = 0;
};

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_WINDOW_H
